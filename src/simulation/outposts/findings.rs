//! The [`Findings`] of the seasons that were played: a [`Row`] for each property, and the [`Share`]s behind them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Records, season::Record};
use crate::rules::{
    Id,
    outposts::{Milestone, tables::Tables},
};

/// Everything that was measured. It serializes to the output of `simulate outposts --json`.
#[derive(Serialize)]
pub struct Findings {
    pub rows: Vec<Row>,
    /// The seasons that end in an evacuation, by who plays them.
    pub evacuations: Vec<Share>,
    /// The same for the lone planner, by weapon, armour and profession.
    pub loadouts: Vec<Share>,
    /// The lone planner's acts in fights.
    pub acts: Vec<Share>,
    /// How a season goes, for which there is no rule.
    pub notes: Vec<String>,
}

/// One property that should hold.
#[derive(Serialize)]
pub struct Row {
    pub property: &'static str,
    pub wanted: &'static str,
    pub measured: String,
    pub holds: bool,
}

/// How many of some seasons or rounds were of one kind.
#[derive(Clone, Serialize)]
pub struct Share {
    pub name: String,
    pub percent: f64,
    pub of: u64,
}

impl Findings {
    pub(super) fn of(records: &Records, tables: &Tables) -> Self {
        let alone = &records.alone;
        let [planner, rusher, last_tier] = [
            evacuated("planner", alone.iter()),
            evacuated("rusher", records.rusher.iter()),
            evacuated("planner at the last tier", records.last_tier.iter()),
        ];
        let crews = records.crews.iter().map(|((members, absent), records)| match absent {
            0 => evacuated(&format!("{members} planners"), records.iter()),
            _ => evacuated(&format!("{members} planners, {absent} of them gone"), records.iter()),
        });
        let crews: Vec<Share> = crews.collect();
        let (loadouts, acts) = (loadouts(alone, tables), acts(alone));
        let rounds = acts.first().map_or(0, |act| act.of);
        let decisions = percent(alone.iter().map(|record| record.decisions).sum(), rounds);
        let rows = vec![
            thought_pays(alone),
            Row {
                property: "a season is a contest",
                wanted: "the planner evacuates in 60-90%, the rusher in under 10%, the planner at the last tier in 5-30%",
                measured: format!("{:.0}%, {:.0}%, {:.0}%", planner.percent, rusher.percent, last_tier.percent),
                holds: (60.0..=90.0).contains(&planner.percent)
                    && rusher.percent < 10.0
                    && (5.0..=30.0).contains(&last_tier.percent),
            },
            any_crew(&planner, &crews),
            no_best_choice(planner.percent, &loadouts, &acts),
            Row {
                property: "decisions",
                wanted: "in at least 40% of rounds the planner's choice is not the rusher's",
                measured: format!("{decisions:.0}% of {rounds} rounds"),
                holds: decisions >= 40.0,
            },
            variety(alone, tables),
            no_dead_ends(&records.random),
        ];
        let evacuations = [planner, rusher, last_tier].into_iter().chain(crews).collect();
        Self { rows, evacuations, loadouts, acts, notes: notes(records, tables) }
    }
}

fn percent(part: u64, whole: u64) -> f64 {
    (part as f64 * 1000.0 / whole.max(1) as f64).round() / 10.0
}

fn share(name: &str, cases: impl Iterator<Item = bool>) -> Share {
    let (part, of) = cases.fold((0, 0), |(part, of), holds| (part + u64::from(holds), of + 1));
    Share { name: name.to_owned(), percent: percent(part, of), of }
}

fn evacuated<'a>(name: &str, records: impl Iterator<Item = &'a Record>) -> Share {
    share(name, records.map(Record::is_evacuated))
}

fn loadouts(alone: &[Record], tables: &Tables) -> Vec<Share> {
    let kinds: [Vec<Id>; 3] =
        [tables.weapons.ids().collect(), tables.armours.ids().collect(), tables.professions.ids().collect()];
    let choices = kinds.into_iter().enumerate().flat_map(|(slot, ids)| ids.into_iter().map(move |id| (slot, id)));
    let rate =
        |(slot, id): (usize, Id)| evacuated(&id, alone.iter().filter(|record| record.loadout.get(slot) == Some(&id)));
    choices.map(rate).filter(|share| share.of > 0).collect()
}

fn acts(alone: &[Record]) -> Vec<Share> {
    let mut counts = BTreeMap::<&str, u64>::new();
    for (act, count) in alone.iter().flat_map(|record| &record.acts) {
        *counts.entry(act).or_default() += count;
    }
    let of = counts.values().sum();
    let share = |(name, count): (&str, u64)| Share { name: name.to_owned(), percent: percent(count, of), of };
    let mut acts: Vec<Share> = counts.into_iter().map(share).collect();
    acts.sort_by(|one, other| other.percent.total_cmp(&one.percent));
    acts
}

fn thought_pays(alone: &[Record]) -> Row {
    let replays: Vec<_> = alone.iter().flat_map(|record| &record.replays).collect();
    let mean = |cost: fn(&[(i64, i64); 2]) -> i64| {
        replays.iter().map(|replay| cost(replay)).sum::<i64>() as f64 / replays.len().max(1) as f64
    };
    let (planner, rusher) = (mean(|[(hp, _), _]| *hp), mean(|[_, (hp, _)]| *hp));
    Row {
        property: "thought pays",
        wanted: "in the same fights the planner loses at most half the HP that the rusher does",
        measured: format!(
            "{:.0}%: {planner:.1} HP and {:.1} cartridges a fight against {rusher:.1} and {:.1}, in {} fights",
            100.0 * planner / rusher.max(f64::MIN_POSITIVE),
            mean(|[(_, cartridges), _]| *cartridges),
            mean(|[_, (_, cartridges)]| *cartridges),
            replays.len()
        ),
        holds: rusher > 0.0 && planner * 2.0 <= rusher,
    }
}

fn any_crew(alone: &Share, crews: &[Share]) -> Row {
    let rates = || crews.iter().chain([alone]).map(|share| share.percent);
    let (least, most) = (rates().fold(100.0, f64::min), rates().fold(0.0, f64::max));
    Row {
        property: "any crew",
        wanted: "with 1, 4 and 30 members the rate differs by at most 20 points, also when half never come back",
        measured: format!("{:.0} points, from {least:.0}% to {most:.0}%", most - least),
        holds: most - least <= 20.0,
    }
}

fn no_best_choice(mean: f64, loadouts: &[Share], acts: &[Share]) -> Row {
    let gaps = loadouts.iter().map(|share| (share.name.as_str(), share.percent - mean));
    let (name, gap) = gaps.max_by(|one, other| one.1.abs().total_cmp(&other.1.abs())).unwrap_or_default();
    let (act, most) = acts.first().map(|act| (act.name.as_str(), act.percent)).unwrap_or_default();
    Row {
        property: "no best choice",
        wanted: "each weapon, armour and profession is within 15 points of the mean; no act is over half of all",
        measured: format!("the farthest is {name}, at {gap:+.0} points; {act} is {most:.0}%"),
        holds: gap.abs() <= 15.0 && most <= 50.0,
    }
}

fn variety(alone: &[Record], tables: &Tables) -> Row {
    let most = |count: fn(&Record) -> usize| alone.iter().map(count).max().unwrap_or(0);
    let (scenes, bosses) = (most(|record| record.scenes.len()), most(|record| record.bosses.len()));
    let line = alone.iter().flat_map(|record| record.lines.values().copied()).max().unwrap_or(0);
    let (all_scenes, all_bosses) = (tables.scenes.iter().len(), tables.enemies.iter().filter(|it| it.is_boss).count());
    Row {
        property: "variety",
        wanted: "a season shows at most half of the scenes and bosses, and no line of flavour more than ten times",
        measured: format!(
            "at most {scenes} of {all_scenes} scenes, {bosses} of {all_bosses} bosses, a line {line} times"
        ),
        holds: scenes * 2 <= all_scenes && bosses * 2 <= all_bosses && line <= 10,
    }
}

fn no_dead_ends(random: &[Record]) -> Row {
    let ended = random.iter().filter(|record| record.chronicle.is_some()).count();
    let [refusals, miscounts] = [|record: &Record| record.refusals, |record: &Record| record.miscounts]
        .map(|count| random.iter().map(count).sum::<u64>());
    Row {
        property: "no dead ends",
        wanted: "bots that choose at random finish every season with no refusal, and every item is accounted for",
        measured: format!(
            "{ended} of {} seasons ended, with {refusals} refusals and {miscounts} miscounts",
            random.len()
        ),
        holds: ended == random.len() && refusals + miscounts == 0,
    }
}

fn notes(records: &Records, tables: &Tables) -> Vec<String> {
    let (alone, seasons) = (&records.alone, records.alone.len().max(1));
    let fights = alone.iter().flat_map(|record| &record.fights);
    let usual = share("", fights.map(|rounds| (3..=6).contains(rounds)));
    let commands = alone.iter().map(|record| record.commands).sum::<u64>() / seasons as u64;
    let count = |record: &Record, last_day: i64, is_meant: fn(&Milestone) -> bool| {
        let milestones = record.chronicle.iter().flat_map(|chronicle| &chronicle.milestones);
        milestones.filter(|(day, milestone)| *day <= last_day && is_meant(milestone)).count()
    };
    let (is_built, is_down) =
        (|it: &Milestone| matches!(it, Milestone::Built { .. }), |it: &Milestone| matches!(it, Milestone::Down { .. }));
    let planned = alone.iter().chain(records.crews.iter().flat_map(|(_, records)| records));
    let built = planned.map(|record| count(record, i64::MAX, is_built)).max().unwrap_or(0);
    let on_day_one = |is_meant| share("", records.rusher.iter().map(|record| count(record, 1, is_meant) > 0)).percent;
    vec![
        format!("A lone planner gives {commands} commands and wins {} fights in a season.", usual.of / seasons as u64),
        format!("{:.0}% of those fights take 3 to 6 rounds.", usual.percent),
        format!("No crew has built more than {built} of the {} projects.", tables.projects.iter().len()),
        format!(
            "On the first day the rusher goes down in {:.0}% of seasons, and finishes a project in {:.0}%.",
            on_day_one(is_down),
            on_day_one(is_built)
        ),
    ]
}
