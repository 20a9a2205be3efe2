//! Behind the gate: the outpost's own screen, the building site, the stores and the posts.

use super::{Teller, scene};
use crate::{
    features::outposts::seen::Seen,
    framework::{Call, Context, Outcome, Section, View},
    rules::{
        Id, Named,
        outposts::{Forecast, Goods, Outlook, Pace, Prospect, Sight, Verb, tables::ItemKind},
    },
    text::{Canvas, TableRow, Tone, Value, say},
};

/// A project names those that it opens, if they are no more than this.
const OPENED_NAMED: usize = 3;
/// The outpost warns of the horde that is this many nights away.
const NIGHTS_AHEAD: i64 = 3;

/// The latest of what members have taken from the stores, put into them and made of them.
struct Log;

pub fn title(view: &View) -> Option<String> {
    let (teller, sight) = scene(view)?;
    Some(say!(
        teller.words,
        "camp",
        name = teller.outpost_name(),
        day = sight.day(),
        days = sight.tables.numbers.nights()
    ))
}

pub fn intro(canvas: &mut Canvas, view: &View) {
    let Some(((teller, sight), seen)) = scene(view).zip(Seen::of(view)) else { return };
    let (words, camp, tables) = (teller.words, sight.camp(), teller.tables);
    let left = Value::Duration { ms: camp.night_at_ms.unwrap_or(0).saturating_sub(view.now_ms) };
    let (pace, whole) = (sight.charter().pace.name(), tables.numbers.night.integrity);
    canvas.line(Tone::Plain, &say!(words, "camp.state", integrity = camp.integrity, whole, pace, left));
    write_outlook(canvas, &teller, &sight, &sight.forecast());
    let (_, parts) = sight.evacuation_lacks();
    let unbuilt = tables.projects.iter().filter(|it| tables.leads_to_the_mast(it) && !camp.built.contains(&it.id));
    let projects: Vec<String> = unbuilt.map(|project| teller.text(&project.name)).collect();
    let (mast, lairs) = (projects.join(", "), sight.lairs().count() as u64);
    canvas.line(
        Tone::Plain,
        &say!(words, "camp.evacuation", projects = projects.len() as u64, mast, parts = parts.len() as u64, lairs),
    );
    for notice in sight.talk().notices.iter().filter(|notice| seen.shows(notice)) {
        canvas.quote(
            Tone::Chat,
            &say!(
                words,
                "camp.notice",
                from = teller.member(notice.by),
                day = notice.day,
                message = notice.text.clone()
            ),
        );
    }
    if let Some(advice) = advice(&sight) {
        canvas.line(Tone::Good, &say!(words, advice));
    }
}

/// Returns the message that says what is best done now.
fn advice(sight: &Sight) -> Option<&'static str> {
    let (me, numbers, next) = (sight.member, &sight.tables.numbers, sight.next_project());
    let cartridge = numbers.fight.cartridge;
    Some(if me.is_asleep {
        "advice.asleep"
    } else if next.is_none() && !sight.candidates(Verb::Plan).is_empty() {
        "advice.plan"
    } else if next.is_some_and(|next| next.lacks.is_empty()) && me.daylight >= numbers.camp.shift_daylight {
        "advice.work"
    } else if me.daylight < numbers.camp.shift_daylight {
        if sight.charter().pace == Pace::Fast { "advice.sleep" } else { "advice.tomorrow" }
    } else if me.pack.count(cartridge) < 2 && sight.camp().stores.count(cartridge) > 0 {
        "advice.cartridges"
    } else {
        return None;
    })
}

/// Says plainly whether tonight will hold and what it may cost, or else how soon the walls will be too low.
fn write_outlook(canvas: &mut Canvas, teller: &Teller, sight: &Sight, forecast: &[Forecast]) {
    let worst = forecast.iter().map(Forecast::outlook).max().unwrap_or(Outlook::Holds);
    let weak = forecast.iter().filter(|side| side.outlook() != Outlook::Holds);
    let sides = weak.map(|side| {
        say!(teller.words, "camp.short", side = teller.label("side", side.side), short = side.most - side.defence)
    });
    let tone = if worst == Outlook::Holds { Tone::Good } else { Tone::Bad };
    let (sides, wound) = (sides.collect::<Vec<_>>().join(", "), sight.worst_wound(forecast));
    let mut outlook = vec![say!(teller.words, "camp.tonight", outlook = worst.name(), sides)];
    let night = (sight.day() + NIGHTS_AHEAD).min(sight.tables.numbers.nights());
    let (wave, defence) = (sight.hardest_wave(night), forecast.iter().map(|side| side.defence).min().unwrap_or(0));
    if wound > 0 {
        outlook.push(say!(teller.words, "camp.risk", wound, falls = wound >= sight.camp().integrity));
    } else if night > sight.day() && wave > defence {
        outlook.push(say!(teller.words, "camp.ahead", night, wave, defence));
    }
    canvas.line(tone, &outlook.join(" "));
}

pub fn about_build(view: &View, _: Id) -> Option<String> {
    let (teller, sight) = scene(view)?;
    Some(sight.next_project().map_or_else(|| say!(teller.words, "project.none"), |next| progress(&teller, &next)))
}

pub fn about_post(view: &View, _: Id) -> Option<String> {
    let (teller, sight) = scene(view)?;
    Some(say!(teller.words, "camp.post", side = teller.label("side", sight.member.post)))
}

fn progress(teller: &Teller, next: &Prospect) -> String {
    let (project, lacks) = (teller.text(&next.project.name), teller.list(&next.lacks));
    say!(teller.words, "project.next", project, shifts = next.shifts, any = !next.lacks.is_empty(), lacks)
}

/// Says what a project gives and what it takes.
pub fn project(teller: &Teller, prospect: &Prospect) -> String {
    let (words, tables, project) = (teller.words, teller.tables, prospect.project);
    let mut gives = vec![teller.bonuses(&project.bonus)];
    gives.extend(
        project.night.iter().map(|(wave, defence)| say!(words, "project.trap", wave = wave.name(), defence = *defence)),
    );
    let made =
        tables.items.iter().filter(|item| item.recipe.as_ref().is_some_and(|recipe| recipe.at == project.id)).count();
    gives.extend(
        teller.amounts("project", &[("mast", tables.leads_to_the_mast(project).into()), ("recipes", made as i64)]),
    );
    let opened: Vec<String> = tables.opened_by(project).map(|later| teller.text(&later.name)).collect();
    gives.extend(match opened.len() {
        0 => None,
        1..=OPENED_NAMED => Some(say!(words, "project.next_up", projects = opened.join(", "))),
        size => Some(say!(words, "project.opens", size = size as u64)),
    });
    gives.retain(|phrase| !phrase.is_empty());
    let state = if prospect.is_wrecked {
        "wrecked"
    } else if prospect.lacks.is_empty() {
        "ready"
    } else {
        "lacking"
    };
    let material = |(item, needed): (Id, i64)| {
        say!(words, "project.material", item = teller.item(item), stored = needed - prospect.lacks.count(item), needed)
    };
    say!(
        words,
        "project",
        gives = gives.join(", "),
        cost = teller.list(&prospect.cost),
        stock = prospect.cost.iter().map(material).collect::<Vec<_>>().join(", "),
        shifts = prospect.shifts,
        state,
        votes = prospect.votes
    )
}

pub fn intro_build(canvas: &mut Canvas, view: &View) {
    let Some((teller, sight)) = scene(view) else { return };
    write_materials(canvas, &teller, &sight);
    match sight.next_project() {
        Some(next) => {
            canvas.line(Tone::Good, &say!(teller.words, "intro-build.next", progress = progress(&teller, &next)))
        }
        None => canvas.line(Tone::Good, &say!(teller.words, "intro-build")),
    }
}

fn write_materials(canvas: &mut Canvas, teller: &Teller, sight: &Sight) {
    let is_for_building =
        |(item, _): &(Id, i64)| matches!(sight.tables.kind_of(*item), Some(ItemKind::Material | ItemKind::Part));
    let materials: Goods = sight.camp().stores.iter().filter(is_for_building).collect();
    canvas.line(
        Tone::Plain,
        &say!(teller.words, "camp.materials", any = !materials.is_empty(), items = teller.list(&materials)),
    );
}

pub fn intro_stores(canvas: &mut Canvas, view: &View) {
    if let Some((teller, sight)) = scene(view) {
        write_materials(canvas, &teller, &sight);
        super::survivor::intro_pack(canvas, view);
    }
}

pub fn intro_post(canvas: &mut Canvas, view: &View) {
    let Some((teller, sight)) = scene(view) else { return };
    let (words, forecast) = (teller.words, sight.forecast());
    let row = |side: &Forecast| {
        let Forecast { least, most, defence, ref defenders, .. } = *side;
        let (wave, outlook, any, players) =
            (side.wave.name(), side.outlook().name(), !defenders.is_empty(), teller.members(defenders));
        TableRow::new(
            format!("  {}", teller.label("side", side.side)),
            say!(words, "intro-post.side", least, most, exact = least == most, wave, defence, outlook, any, players),
        )
    };
    canvas.line(Tone::Plain, &say!(words, "intro-post", noise = sight.noise_percent()));
    canvas.table(&forecast.iter().map(row).collect::<Vec<_>>());
    write_outlook(canvas, &teller, &sight, &forecast);
}

pub async fn show_log(_: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments().map(|()| Log.into())
}

impl Section for Log {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let Some((teller, sight)) = scene(view) else { return };
        canvas.line(Tone::Plain, &say!(teller.words, "camp.log", any = !sight.ledger().is_empty()));
        for line in sight.ledger() {
            let (nickname, transfer, item) = (teller.member(line.by), line.transfer.name(), teller.item(line.item));
            canvas.line(
                Tone::Plain,
                &say!(teller.words, "camp.dealing", day = line.day, nickname, transfer, item, count = line.count),
            );
        }
    }
}
