//! The survivor: choosing a profession and a perk, and the sheet that `pack` shows.

use super::scene;
use crate::{
    framework::{Call, Context, Outcome, Section, View},
    rules::{Id, outposts::Stat},
    text::{Canvas, TableRow, Tone, say},
};

/// All that a survivor is and carries.
struct Sheet;

pub fn intro_profession(canvas: &mut Canvas, view: &View) {
    if let Some((teller, sight)) = scene(view) {
        let (others, days) = (sight.members().count() as u64 - 1, sight.tables.numbers.nights());
        canvas.line(
            Tone::Plain,
            &say!(teller.words, "intro-profession", name = teller.outpost_name(), day = sight.day(), days, others),
        );
    }
}

pub fn intro_perk(canvas: &mut Canvas, view: &View) {
    if let Some((teller, sight)) = scene(view) {
        let perks: Vec<String> = sight.member.perks.iter().map(|id| teller.name(&teller.tables.perks, *id)).collect();
        canvas.line(Tone::Plain, &say!(teller.words, "intro-perk", any = !perks.is_empty(), perks = perks.join(", ")));
    }
}

pub fn intro_pack(canvas: &mut Canvas, view: &View) {
    if let Some((teller, sight)) = scene(view) {
        let (pack, carry) = (&sight.member.pack, sight.stat(Stat::Carry));
        canvas.line(
            Tone::Plain,
            &say!(
                teller.words,
                "sheet.pack",
                load = sight.load(),
                carry,
                any = !pack.is_empty(),
                items = teller.list(pack)
            ),
        );
    }
}

pub async fn show(_: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments().map(|()| Sheet.into())
}

impl Section for Sheet {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let Some((teller, sight)) = scene(view) else { return };
        let (me, tables) = (sight.member, teller.tables);
        let row = |name: String, terms: String| TableRow::new(format!("  {name}"), terms);
        let mut rows = Vec::from_iter(
            me.profession
                .and_then(|id| tables.professions.get(id))
                .map(|own| row(teller.text(&own.name), teller.profession(own))),
        );
        rows.extend(tables.weapons.get(me.weapon).map(|own| row(teller.text(&own.name), teller.weapon(own))));
        rows.extend(tables.armours.get(me.armour).map(|own| row(teller.text(&own.name), teller.bonuses(&own.bonus))));
        rows.extend(
            me.perks
                .iter()
                .filter_map(|id| tables.perks.get(*id))
                .map(|own| row(teller.text(&own.name), teller.bonuses(&own.bonus))),
        );
        rows.extend(me.pack.items().filter_map(|id: Id| Some(row(teller.name(&tables.items, id), teller.use_of(id)?))));
        let [max_hp, strike, guard] = [Stat::MaxHp, Stat::Strike, Stat::Guard].map(|stat| sight.stat(stat));
        canvas.line(
            Tone::Plain,
            &say!(
                teller.words,
                "sheet",
                hp = me.hp,
                max_hp,
                strike,
                guard,
                daylight = me.daylight,
                debt = -me.daylight
            ),
        );
        canvas.table(&rows);
        intro_pack(canvas, view);
    }
}
