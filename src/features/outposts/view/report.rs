//! The morning report.

use super::{Teller, scene};
use crate::{
    framework::{Call, Context, Outcome, Section, View},
    rules::{Named, outposts::Report},
    text::{Canvas, TableRow, Tone, say},
};

/// The last morning's report, read again.
struct Morning;

pub fn exists(view: &View) -> bool {
    scene(view).is_some_and(|(_, sight)| sight.report().is_some())
}

pub async fn show(_: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments().map(|()| Morning.into())
}

pub fn write(canvas: &mut Canvas, teller: &Teller, report: &Report) {
    let (words, mut rows) = (teller.words, Vec::new());
    canvas.gap();
    canvas.title(&say!(words, "morning", name = teller.outpost_name(), night = report.night));
    for side in &report.sides {
        let (strength, defence, any, players) =
            (side.strength, side.defence, !side.defenders.is_empty(), teller.members(&side.defenders));
        let text = say!(
            words,
            "morning.side",
            strength,
            wave = side.wave.name(),
            defence,
            through = strength - defence,
            any,
            players
        );
        rows.push(TableRow::new(format!("  {}", teller.label("side", side.side)), text));
    }
    canvas.table(&rows);
    canvas.line(
        if report.wound > 0 { Tone::Bad } else { Tone::Good },
        &say!(words, "morning.wound", wound = report.wound, mended = report.mended, integrity = report.integrity),
    );
    let goes_on = report.integrity > 0 && report.night < teller.tables.numbers.nights();
    if let Some(project) = report.wrecked.filter(|_| goes_on) {
        canvas
            .line(Tone::Bad, &say!(words, "morning.wrecked", project = teller.name(&teller.tables.projects, project)));
    }
    if !report.spoiled.is_empty() {
        canvas.line(Tone::Bad, &say!(words, "morning.spoiled", items = teller.list(&report.spoiled)));
    }
    for (id, deeds) in &report.deeds {
        canvas.line(
            Tone::Plain,
            &say!(words, "morning.deeds", nickname = teller.member(*id), deeds = teller.deeds(*deeds)),
        );
    }
    for place in report.sequels.iter().filter_map(|id| teller.sight()?.place(*id)) {
        canvas.line(
            Tone::Loot,
            &say!(words, "morning.sequel", place = teller.text(&place.kind.name), number = u64::from(place.id)),
        );
    }
}

impl Section for Morning {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        match scene(view).and_then(|(teller, sight)| Some((teller, sight.report()?))) {
            Some((teller, report)) => write(canvas, &teller, report),
            None => canvas.line(Tone::Plain, &say!(view.words(), "morning.none")),
        }
    }
}
