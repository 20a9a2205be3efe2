//! The topics of `help` about outposts. Their numbers are those of the season that the player is in, if any.

use super::{seen::Seen, view::Teller};
use crate::{
    framework::{Topic, View},
    rules::outposts::{Stat, crew::MAX_MEMBERS, fight::MAX_FIGHTERS, tables::Tier},
    text::{Canvas, TableRow, Tone, say},
};

pub const TOPICS: &[Topic] = &[
    Topic { position: 40, id: "outposts", write: outposts },
    Topic { position: 41, id: "city", write: city },
    Topic { position: 42, id: "clashes", write: clashes },
    Topic { position: 43, id: "kit", write: kit },
    Topic { position: 44, id: "projects", write: projects },
    Topic { position: 45, id: "nights", write: nights },
    Topic { position: 46, id: "crew", write: crew },
];

fn teller<'a>(view: &View<'a>) -> Teller<'a> {
    Seen::of(view).map_or_else(|| Teller::general(view), |seen| Teller::at(view, seen))
}

fn outposts(canvas: &mut Canvas, view: &View) {
    let (teller, numbers) = (teller(view), &teller(view).tables.numbers);
    let (nights, last_to_join, members) = (numbers.nights(), numbers.last_night_to_join(), MAX_MEMBERS as u64);
    let (xp, coins, parts) =
        (numbers.end.xp_per_night, numbers.end.coins_per_night, teller.tables.parts().count() as u64);
    canvas.line(Tone::Plain, &say!(view.words(), "manual-outposts", nights, last_to_join, members, parts, xp, coins));
    let tiers = (1..).zip(teller.tables.tiers.iter()).skip(1);
    let row = |(number, tier): (u64, &Tier)| {
        TableRow::new(format!("  {number} {}", teller.text(&tier.name)), teller.bonuses(&tier.bonus))
    };
    canvas.table(&tiers.map(row).collect::<Vec<_>>());
}

fn city(canvas: &mut Canvas, view: &View) {
    let numbers = &teller(view).tables.numbers;
    let (survivor, city) = (&numbers.survivor, &numbers.city);
    let text = say!(
        view.words(),
        "manual-city",
        daylight = survivor.base.get(Stat::Daylight),
        carry = survivor.base.get(Stat::Carry),
        bank = survivor.bank_days,
        dark_hp = survivor.hp_per_step_in_the_dark,
        ambush = city.ambush_percent,
        per_noise = city.ambush_percent_per_noise,
        heals = city.boss_heals_percent
    );
    canvas.line(Tone::Plain, &text);
}

fn clashes(canvas: &mut Canvas, view: &View) {
    let numbers = &teller(view).tables.numbers;
    let [strike, shove, guard, exposed] =
        [Stat::Strike, Stat::Shove, Stat::Guard, Stat::Exploit].map(|stat| numbers.survivor.base.get(stat));
    let (auto, down) = (numbers.fight.auto_hp_percent, numbers.survivor.down_daylight);
    canvas.line(Tone::Plain, &say!(view.words(), "manual-clashes", strike, shove, guard, exposed, auto, down));
}

fn kit(canvas: &mut Canvas, view: &View) {
    let teller = teller(view);
    let row = |name, terms| TableRow::new(format!("  {}", teller.text(name)), terms);
    let weapons = teller.tables.weapons.iter().map(|weapon| row(&weapon.name, teller.weapon(weapon)));
    let armours = teller.tables.armours.iter().map(|armour| row(&armour.name, teller.bonuses(&armour.bonus)));
    let professions =
        teller.tables.professions.iter().map(|profession| row(&profession.name, teller.profession(profession)));
    canvas.line(Tone::Plain, &say!(view.words(), "manual-kit"));
    canvas.table(&weapons.chain(armours).chain(professions).collect::<Vec<_>>());
}

fn projects(canvas: &mut Canvas, view: &View) {
    let (tables, camp) = (teller(view).tables, &teller(view).tables.numbers.camp);
    let (projects, shift, makes) = (tables.projects.iter().len() as u64, camp.shift_daylight, camp.makes_per_day);
    canvas.line(
        Tone::Plain,
        &say!(view.words(), "manual-projects", projects, shift, makes, rebuild = camp.rebuild_percent),
    );
}

fn nights(canvas: &mut Canvas, view: &View) {
    let numbers = &teller(view).tables.numbers;
    let (night, camp) = (&numbers.night, &numbers.camp);
    let text = say!(
        view.words(),
        "manual-nights",
        first = night.horde.first().copied().unwrap_or(0),
        last = night.horde.last().copied().unwrap_or(0),
        spread = night.spread_percent,
        integrity = night.integrity,
        worst = night.worst_wound,
        wreck = night.wreck_from,
        brace = camp.brace_defence,
        brace_daylight = camp.brace_daylight,
        rest = numbers.survivor.base.get(Stat::Rest),
        countdown = night.countdown_seconds
    );
    canvas.line(Tone::Plain, &text);
}

fn crew(canvas: &mut Canvas, view: &View) {
    let seconds = teller(view).tables.numbers.fight.round_seconds;
    canvas.line(Tone::Plain, &say!(view.words(), "manual-crew", party = MAX_FIGHTERS as u64, seconds));
}
