//! The night: its [`Forecast`], what it does, and the morning's [`Report`].

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Deeds, Goods, Happening, Member, MemberId, Milestone, Outpost, Pace, PlaceId, Play, Sight, Stat, Verdict, WHOLE,
    building, ceiling, city, clash, crew, ending, entry,
    order::NO_DAYLIGHT,
    outpost::own_bonuses,
    packs, percent_of,
    tables::{ItemKind, Side, Tables, Topic, Wave},
    timers,
    votes::Motion,
};
use crate::rules::{Dice, Id, Named, Refusal, named};

const FULLY_BRACED: Refusal = Refusal::Plain("fully_braced");

named! {
    /// Whether a side will hold.
    Outlook { Holds, Doubtful, Breaks }
}

/// What is known of tonight at one side. The dice are rolled only at nightfall, so nothing more is there to know.
#[derive(Clone, Debug)]
pub struct Forecast {
    pub side: Side,
    pub wave: Wave,
    pub least: i64,
    pub most: i64,
    pub defence: i64,
    pub defenders: Vec<MemberId>,
}

/// What one night has done.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Report {
    pub night: i64,
    pub sides: Vec<Assault>,
    /// What the outpost has lost of its integrity, what has been mended, and what it has now.
    pub wound: i64,
    pub mended: i64,
    pub integrity: i64,
    pub wrecked: Option<Id>,
    pub spoiled: Goods,
    /// What those who played did on the day before.
    pub deeds: Vec<(MemberId, Deeds)>,
    /// The places in which a story goes on.
    pub sequels: Vec<PlaceId>,
}

/// What has come at one side, and who held it.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Assault {
    pub side: Side,
    pub wave: Wave,
    pub strength: i64,
    pub defence: i64,
    pub defenders: Vec<MemberId>,
}

impl Forecast {
    pub fn outlook(&self) -> Outlook {
        match self.defence {
            defence if defence >= self.most => Outlook::Holds,
            defence if defence >= self.least => Outlook::Doubtful,
            _ => Outlook::Breaks,
        }
    }
}

pub fn deal_waves(tables: &Tables, dice: &mut Dice) -> Vec<(Wave, i64)> {
    let (mut shares, mut waves) = (tables.numbers.night.side_percent.to_vec(), Wave::all().collect());
    Side::all().filter_map(|_| dice.draw(&mut waves).zip(dice.draw(&mut shares))).collect()
}

/// Returns what the day's noise adds to the horde, in percent.
pub fn noise_percent(outpost: &Outpost, tables: &Tables) -> i64 {
    let heard =
        percent_of(outpost.pulse.noise.iter().sum(), (100 - outpost.common_bonuses(tables).get(Stat::Muffle)).max(0));
    heard / (WHOLE * tables.numbers.night.noise_per_percent.max(1))
}

/// Returns what a member's post is worth against a wave. The posts together count as the whole crew.
pub fn watch_of(outpost: &Outpost, member: &Member, wave: Wave, common_watch: i64, tables: &Tables) -> i64 {
    let against = [
        tables.weapons.get(member.weapon).map(|weapon| &weapon.night),
        member.profession.and_then(|id| Some(&tables.professions.get(id)?.night)),
    ];
    let own: i64 = own_bonuses(member, tables).map(|bonuses| bonuses.get(Stat::Watch)).sum();
    let strength =
        (common_watch + own + against.into_iter().flatten().filter_map(|night| night.get(&wave)).sum::<i64>()).max(0);
    let played: i64 = outpost.members().map(|(_, other)| outpost.share_of(other, tables)).sum();
    let weight = (outpost.share_of(member, tables) * played.max(WHOLE)).checked_div(played);
    let weight = weight.unwrap_or(WHOLE / outpost.members.len().max(1) as i64);
    (strength * weight + WHOLE / 2) / WHOLE + member.braces * tables.numbers.camp.brace_defence
}

/// Returns the horde of a night in thousandths, with `more` percent added to it.
fn horde(outpost: &Outpost, night: i64, more: i64, tables: &Tables) -> i64 {
    let (size, swell) = (outpost.crew(tables), 100 + outpost.common_bonuses(tables).get(Stat::Horde) + more);
    let horde = percent_of(entry(&tables.numbers.night.horde, night - 1) * size, swell.max(0));
    percent_of(horde, crew::interpolate(size, &tables.numbers.crew.horde_percent, tables))
}

/// Returns about how many will come at the hardest side on a later night, if the crew stays as it is.
pub fn hardest_wave(outpost: &Outpost, night: i64, tables: &Tables) -> i64 {
    let share = tables.numbers.night.side_percent.iter().copied().max().unwrap_or(0);
    percent_of(horde(outpost, night, 0, tables), share) / WHOLE
}

/// Returns the size of the breach when so many break in, for a crew of one, and what it would cost the outpost tonight.
pub fn breach(outpost: &Outpost, broken_in: i64, tables: &Tables) -> (i64, i64) {
    let (breach, camp) = (ceiling(broken_in * WHOLE, outpost.crew(tables)), &outpost.camp);
    let is_last = camp.nights + 1 >= tables.numbers.nights();
    (breach, if is_last { breach } else { breach.min(tables.numbers.night.worst_wound) }.min(camp.integrity))
}

pub fn forecast(outpost: &Outpost, tables: &Tables) -> Vec<Forecast> {
    let (camp, numbers, common, size) =
        (&outpost.camp, &tables.numbers, outpost.common_bonuses(tables), outpost.crew(tables));
    let horde = horde(outpost, camp.nights + 1, camp.horde_shift + noise_percent(outpost, tables), tables);
    let spread = (numbers.night.spread_percent - common.get(Stat::Forecast)).clamp(0, 100);
    let at = |(side, &(wave, percent)): (Side, &(Wave, i64))| {
        let own = match side {
            Side::Gate => Stat::Gate,
            Side::Yard => Stat::Yard,
            Side::River => Stat::River,
        };
        let traps: i64 = camp.standing().filter_map(|id| tables.projects.get(id)?.night.get(&wave)).sum();
        let posted = outpost.members().filter(|(_, member)| member.post == side);
        let watch = posted.map(|(id, member)| (id, watch_of(outpost, member, wave, common.get(Stat::Watch), tables)));
        let (defenders, watch): (Vec<MemberId>, Vec<i64>) = watch.filter(|(_, watch)| *watch > 0).unzip();
        let defence =
            (common.get(Stat::Wall) + common.get(own) + traps).max(0) * size / WHOLE + watch.iter().sum::<i64>();
        let [least, most] = [-spread, spread].map(|error| percent_of(percent_of(horde, percent), 100 + error) / WHOLE);
        Forecast { side, wave, least, most, defence, defenders }
    };
    Side::all().zip(&camp.waves).map(at).collect()
}

pub fn check_brace(sight: &Sight) -> Result<(), Refusal> {
    let numbers = &sight.tables.numbers.camp;
    FULLY_BRACED.unless(sight.member.braces < numbers.braces_per_day)?;
    NO_DAYLIGHT.unless(sight.member.daylight >= numbers.brace_daylight)
}

pub fn brace(play: &mut Play, me: MemberId) -> Option<()> {
    let (daylight, member) = (play.tables.numbers.camp.brace_daylight, play.member(me)?);
    member.spend(daylight);
    member.braces += 1;
    Some(())
}

pub fn sleep(play: &mut Play, who: MemberId) -> Option<()> {
    let was_asleep = std::mem::replace(&mut play.member(who)?.is_asleep, true);
    play.tell(play.members_who(|id, _| id == who || (!was_asleep && play.is_present(id))), Happening::Asleep { who });
    Some(())
}

/// Plays one night, and either ends the season or begins the next day.
pub fn fall(play: &mut Play) {
    let (tables, mut report) = (play.tables, assault(play));
    let is_last = report.night >= tables.numbers.nights();
    let deeds = play.outpost.members().map(|(id, member)| (id, member.today));
    report.deeds = deeds.filter(|(_, deeds)| *deeds != Deeds::default()).collect();
    if report.integrity > 0 && !is_last {
        report.sequels = stir_the_city(play).unwrap_or_default();
    }
    let (charter, dice) = (&play.outpost.charter, &mut play.outpost.pulse.dice);
    let night_at_ms = (charter.pace == Pace::Slow).then(|| timers::night_after(charter.hour, play.now.ms));
    let (waves, camp) = (deal_waves(tables, dice), play.camp());
    (camp.nights, camp.night_at_ms, camp.waves, camp.horde_shift) = (report.night, night_at_ms, waves, 0);
    let report = Arc::new(report);
    Arc::make_mut(&mut play.outpost.annals).report = Some(report.clone());
    play.tell_everyone(Happening::Night(report.clone()));
    if report.integrity <= 0 || is_last {
        let is_rescued =
            report.integrity > 0 && ending::evacuation_lacks(play.outpost, tables) == (Vec::new(), Vec::new());
        return ending::end(play, if is_rescued { Verdict::Evacuated } else { Verdict::Fallen });
    }
    for id in play.members_who(|_, _| true) {
        wake(play, id, &report);
    }
    building::finish_if_ready(play);
}

fn assault(play: &mut Play) -> Report {
    let (tables, night) = (play.tables, play.outpost.camp.nights + 1);
    let (numbers, common, forecast) =
        (&tables.numbers.night, play.outpost.common_bonuses(tables), forecast(play.outpost, tables));
    let dice = &mut play.outpost.pulse.dice;
    let roll = |Forecast { side, wave, least, most, defence, defenders }| Assault {
        side,
        wave,
        strength: least + city::below(dice, (most - least + 1) as usize) as i64,
        defence,
        defenders,
    };
    let sides: Vec<Assault> = forecast.into_iter().map(roll).collect();
    let broken_in = sides.iter().map(|side| (side.strength - side.defence).max(0)).sum();
    let (breach, wound) = breach(play.outpost, broken_in, tables);
    // What the next project needs is at the building site already, and is not lost.
    let next = building::next_project(play.outpost, tables);
    let on_site = next.map(|project| building::prospect(play.outpost, project, 1, tables).cost).unwrap_or_default();

    let (camp, dice) = (Arc::make_mut(&mut play.outpost.camp), &mut play.outpost.pulse.dice);
    let can_be_wrecked = |id: &Id| tables.projects.get(*id).is_some_and(|project| !project.is_mast);
    let wrecked = dice
        .draw(&mut camp.standing().filter(can_be_wrecked).collect())
        .filter(|_| breach >= numbers.wreck_from.max(1));
    camp.wrecked.extend(wrecked);
    let trampled = (breach * numbers.spoiled_percent_per_point).min(numbers.spoiled_percent_at_most);
    let percent = percent_of(trampled + common.get(Stat::Rot), (100 - common.get(Stat::Cellar)).max(0)).clamp(0, 100);
    let stored = on_site.lacks(&camp.stores);
    let perishable =
        stored.iter().filter(|(item, _)| matches!(tables.kind_of(*item), Some(ItemKind::Material | ItemKind::Supply)));
    let spoiled: Goods =
        perishable.map(|(item, count)| (item, (count * percent + city::below(dice, 100) as i64) / 100)).collect();
    camp.stores.take_all(&spoiled);
    camp.integrity -= wound;
    let mended =
        if camp.integrity > 0 { common.get(Stat::Repair).min(numbers.integrity - camp.integrity).max(0) } else { 0 };
    camp.integrity += mended;
    let report =
        Report { night, sides, wound, mended, integrity: camp.integrity, wrecked, spoiled, ..Report::default() };
    play.used.add_all(&report.spoiled);
    if wound > 0 {
        play.record(Milestone::Breach { wound, wrecked });
    }
    report
}

/// Fills empty places again, heals the bosses and lets the noise fade. It returns where a story goes on.
fn stir_the_city(play: &mut Play) -> Option<Vec<PlaceId>> {
    let (tables, city, more) = (play.tables, play.outpost.city.clone(), clash::added_danger(play));
    let numbers = &tables.numbers.city;
    for (id, site) in (0..).zip(&city.sites).skip(1) {
        let (place, is_occupied) =
            (play.outpost.place(id)?, play.outpost.members().any(|(_, member)| member.place == id));
        let chance =
            numbers.refill_percent + packs::noise_at(play.outpost, id) * numbers.refill_percent_per_noise / WHOLE;
        if place.lair.is_some_and(|lair| lair.wounds > 0) && place.clash.is_none() {
            let lair = play.place(id)?.lair.as_mut()?;
            lair.wounds = (lair.wounds - percent_of(WHOLE, numbers.boss_heals_percent)).max(0);
        } else if place.found_by.is_some() && !place.is_hostile() && !is_occupied && play.happens(chance) {
            play.place(id)?.enemies = city::group(&city, site, more, tables, &mut play.outpost.pulse.dice);
        }
    }
    let is_echoing = play.outpost.common_bonuses(tables).get(Stat::Echo) > 0;
    for noise in &mut play.outpost.pulse.noise {
        *noise = if is_echoing { *noise / 2 } else { 0 };
    }
    let (night, mut appeared) = (play.outpost.camp.nights + 1, Vec::new());
    for (scene, id, _) in play.camp().sequels.extract_if(.., |(.., after)| *after <= night).collect::<Vec<_>>() {
        let place = play.place(id)?;
        (place.scene, place.scene_is_known) = (Some(scene), true);
        appeared.push(id);
    }
    Some(appeared)
}

/// Begins a member's day. Only those who have slept behind the gate are healed.
fn wake(play: &mut Play, id: MemberId, report: &Report) -> Option<()> {
    let (numbers, bonuses, is_present) = (&play.tables.numbers.survivor, play.bonuses(id)?, play.is_present(id));
    let (daily, bank) =
        (bonuses.get(Stat::Daylight), crew::bank(play.outpost, bonuses.get(Stat::Daylight), play.tables));
    let member = play.member(id)?;
    member.spare = (member.spare + (member.daylight + daily - bank).max(0)).min(daily);
    member.daylight = (member.daylight + daily).min(bank);
    member.spent.rotate_right(1);
    *member.spent.first_mut()? = member.today.daylight;
    member.earlier = member.season();
    (member.today, member.taken, member.made, member.braces, member.is_asleep) = Default::default();
    member.motions.retain(|motion| *motion != Motion::Nightfall);
    if is_present {
        member.report_seen = report.night;
    }
    if member.is_inside {
        play.change_hp(id, bonuses.get(Stat::Rest).max(0));
    }
    if is_present {
        play.remark(id, if report.wound > 0 { Topic::Breach } else { Topic::Held });
    } else if play.outpost.members.len() > 1 {
        packs::set_down_parts(play, id);
    }
    play.grant_perks(id, numbers.perk_mornings.contains(&report.night).into())
}
