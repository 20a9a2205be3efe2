//! The shared map: a drawing for terminals, and a sentence for each place for everyone else.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Teller, json, scene};
use crate::{
    framework::{Call, Context, Fields, Outcome, Section, View},
    rules::{
        Id,
        outposts::{Direction, GATE, Goods, KnownPlace, Sight},
    },
    text::{Canvas, Tone, say},
};

/// All that the crew knows of the city.
struct Map;

#[derive(Serialize)]
struct WirePlace<'a> {
    id: u64,
    number: u16,
    kind: Id,
    name: String,
    x: i64,
    y: i64,
    exits: Vec<Direction>,
    found_by: String,
    searches: i64,
    ground: &'a Goods,
    enemies: bool,
    boss: Option<Id>,
    scene: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    about: Option<String>,
}

pub async fn show(_: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments().map(|()| Map.into())
}

/// Says where a known place is, and what is known to be in it.
pub fn summary(teller: &Teller, sight: &Sight, place: &KnownPlace) -> String {
    let (words, steps) = (teller.words, sight.route(place.id).map_or(0, |(_, steps)| steps));
    let mut terms = vec![say!(words, "map-place", name = teller.text(&place.kind.name), steps)];
    terms.extend(
        (place.searches > 0).then(|| {
            say!(words, "map-place.searches", size = place.searches, finds = teller.typical_finds(place.kind))
        }),
    );
    terms.extend((place.is_feared && place.boss.is_none()).then(|| say!(words, "map-place.enemies")));
    terms.extend(place.boss.map(|(boss, hp, max_hp)| {
        say!(words, "map-place.lair", boss = teller.name(&teller.tables.enemies, boss), hp, max_hp)
    }));
    terms.extend(place.scene.map(|scene| teller.text(&scene.name)));
    terms.extend(place.pack_of.map(|owner| say!(words, "map-place.pack", nickname = teller.member(owner))));
    terms.extend((!place.ground.is_empty()).then(|| teller.list(place.ground)));
    terms.extend(
        (place.found_by != sight.me && place.id != GATE)
            .then(|| say!(words, "map-place.finder", nickname = teller.member(place.found_by))),
    );
    terms.join("; ")
}

pub fn mark(sight: &Sight, place: &KnownPlace) -> (Tone, char) {
    let has_company =
        sight.members().any(|(id, other)| other.place == place.id && !other.is_inside && sight.is_present(id));
    match place {
        _ if place.id == sight.member.place => (Tone::Title, '@'),
        _ if place.id == GATE => (Tone::Key, 'H'),
        _ if place.boss.is_some() => (Tone::Bad, 'L'),
        _ if place.is_feared => (Tone::Bad, '!'),
        _ if has_company => (Tone::Chat, '&'),
        _ if place.pack_of.is_some() => (Tone::Loot, '$'),
        _ if place.scene.is_some() => (Tone::Loot, '*'),
        _ if place.searches > 0 || !place.ground.is_empty() => (Tone::Good, '+'),
        _ => (Tone::Quiet, '.'),
    }
}

/// Each place takes three columns and a street one, so the widest city takes 35.
fn draw(canvas: &mut Canvas, sight: &Sight) {
    let (mut cells, mut streets) = (BTreeMap::new(), Vec::new());
    cells.extend(sight.lairs().map(|position| (position, (Tone::Bad, " L ".to_owned()))));
    for place in sight.places() {
        let (position, (tone, mark)) = ((place.site.x, place.site.y), mark(sight, &place));
        cells.insert(
            position,
            (tone, if place.id == GATE { format!("[{mark}]") } else { format!("{mark}{:02}", place.id) }),
        );
        for next in place.site.exits().map(|(direction, _)| direction.step(position)) {
            cells.entry(next).or_insert((Tone::Plain, " ? ".to_owned()));
            streets.push((position.min(next), position.max(next)));
        }
    }
    let span = |along: fn(&(i64, i64)) -> i64| {
        cells.keys().map(along).min().unwrap_or(0)..=cells.keys().map(along).max().unwrap_or(0)
    };
    let (columns, rows) = (span(|position| position.0), span(|position| position.1));
    for y in rows.clone().rev() {
        for x in columns.clone() {
            let (tone, text) = cells.get(&(x, y)).map_or((Tone::Plain, "   "), |(tone, text)| (*tone, text));
            canvas.paint(tone, text);
            canvas.paint(Tone::Plain, if streets.contains(&((x, y), (x + 1, y))) { "-" } else { " " });
        }
        canvas.end_line();
        if y > *rows.start() {
            for x in columns.clone() {
                canvas.paint(Tone::Plain, if streets.contains(&((x, y - 1), (x, y))) { " |  " } else { "    " });
            }
            canvas.end_line();
        }
    }
}

fn write_sentences(canvas: &mut Canvas, teller: &Teller, sight: &Sight) {
    let here = sight.here().map_or((0, 0), |here| (here.site.x, here.site.y));
    let bearing = |(x, y): (i64, i64)| {
        let (north, east) = (y - here.1, x - here.0);
        teller
            .amounts(
                "bearing",
                &[("north", north.max(0)), ("south", north.min(0)), ("east", east.max(0)), ("west", east.min(0))],
            )
            .join(", ")
    };
    for position in sight.lairs().filter(|position| *position != here) {
        canvas.line(Tone::Bad, &say!(teller.words, "bearing", bearing = bearing(position)));
    }
    for place in sight.places() {
        let unknown = place.site.exits().filter(|(_, next)| sight.place(*next).is_none()).count() as u64;
        canvas.line(
            Tone::Plain,
            &say!(
                teller.words,
                "map-place.sentence",
                number = u64::from(place.id),
                summary = summary(teller, sight, &place),
                unknown
            ),
        );
    }
}

impl Section for Map {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let Some((teller, sight)) = scene(view) else { return };
        if canvas.reader {
            return write_sentences(canvas, &teller, &sight);
        }
        draw(canvas, &sight);
        canvas.line(Tone::Quiet, &say!(teller.words, "map-city"));
    }

    fn json(&self, view: &View, fields: &mut Fields) {
        let Some((teller, sight)) = scene(view) else { return };
        let places = sight.places().map(|place| WirePlace {
            id: json::public_number(&sight, place.id),
            number: place.id,
            kind: place.kind.id,
            name: teller.text(&place.kind.name),
            x: place.site.x,
            y: place.site.y,
            exits: place.site.exits().map(|(direction, _)| direction).collect(),
            found_by: teller.member(place.found_by),
            searches: place.searches,
            ground: place.ground,
            enemies: place.is_feared,
            boss: place.boss.map(|(boss, ..)| boss),
            scene: place.scene.map(|scene| scene.id),
            about: view.style.detailed.then(|| summary(&teller, &sight, &place)),
        });
        fields.add("map", &places.collect::<Vec<_>>()).add("lairs", &sight.lairs().collect::<Vec<_>>());
    }
}
