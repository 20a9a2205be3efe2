//! The crew: who is where, who lives in the outpost, and resigning.

use super::scene;
use crate::{
    features::outposts::seen::Seen,
    framework::View,
    rules::outposts::{Member, MemberId, WHOLE},
    text::{Canvas, TableRow, Tone, say},
};

pub fn has_company(view: &View) -> bool {
    Seen::of(view).is_some_and(|seen| seen.snapshot.outpost.members().count() > 1)
}

pub fn is_the_founder(view: &View) -> bool {
    Seen::of(view).is_some_and(|seen| seen.snapshot.outpost.charter().founder == seen.me)
}

pub fn intro(canvas: &mut Canvas, view: &View) {
    let Some((teller, sight)) = scene(view) else { return };
    let (words, tables) = (teller.words, teller.tables);
    let row = |(id, member): (MemberId, &Member)| {
        let profession = member.profession.map(|own| teller.name(&tables.professions, own).to_lowercase());
        let place = sight.place(member.place).filter(|_| !member.is_inside).map(|place| teller.text(&place.kind.name));
        let state = say!(
            words,
            "crew.member",
            hp = member.hp,
            daylight = member.daylight,
            side = teller.label("side", member.post)
        );
        let flags = [
            ("away", !sight.is_present(id)),
            ("asleep", member.is_asleep),
            ("awaited", member.is_waited_for),
            ("lends", member.lends),
        ];
        let leader = member.leader.map(|leader| say!(words, "crew.follows", nickname = teller.member(leader)));
        let terms = profession
            .into_iter()
            .chain([state])
            .chain(place)
            .chain(leader)
            .chain(teller.amounts("crew", &flags.map(|(name, is_set)| (name, is_set.into()))));
        TableRow::new(format!("  {}", teller.member(id)), terms.collect::<Vec<_>>().join(", "))
    };
    canvas.table(&sight.members().map(row).collect::<Vec<_>>());
    for resident in sight.camp().residents.iter().filter_map(|id| tables.residents.get(*id)) {
        canvas.line(
            Tone::Quiet,
            &format!(
                "{} {} ({})",
                teller.text(&resident.name) + ".",
                teller.text(&resident.text),
                teller.bonuses(&resident.bonus)
            ),
        );
    }
    let size = format!("{:.1}", sight.crew as f64 / WHOLE as f64).replace('.', &words.label("unit", "decimal_mark"));
    canvas.line(Tone::Plain, &say!(words, "crew", size, tier = sight.charter().tier, me = teller.member(sight.me)));
}

pub fn confirm_title(view: &View) -> Option<String> {
    Some(say!(view.words(), "resigning"))
}

pub fn intro_confirm(canvas: &mut Canvas, view: &View) {
    canvas.line(Tone::Plain, &say!(view.words(), "resigning.terms", company = has_company(view)));
}
