//! What `json full` adds for a client that draws a season: the city, the enemies' intents in words, and the outpost.

use serde::Serialize;

use super::{Teller, clash, map, scene};
use crate::{
    framework::{Fields, View},
    rules::{
        Id, Named,
        outposts::{Direction, PlaceId, Sight, fight::FoeId, tables::Side},
    },
};

/// All that is drawn of a season, beyond the fields that every bot gets.
#[derive(Serialize)]
struct Drawing {
    turn: String,
    /// The places that the crew knows. It is empty unless the player is in the street.
    city: Vec<Place>,
    lairs: Vec<(i64, i64)>,
    enemies: Vec<Enemy>,
    crew: Vec<Member>,
    buildings: Vec<Building>,
    sides: Vec<(Side, String)>,
    full_integrity: i64,
    last_night: Vec<Assault>,
}

#[derive(Serialize)]
struct Place {
    number: PlaceId,
    kind: Id,
    name: String,
    district: Option<String>,
    x: i64,
    y: i64,
    exits: Vec<Direction>,
    /// This is the sign that a terminal's map has for the place.
    mark: char,
}

#[derive(Serialize)]
struct Enemy {
    id: FoeId,
    name: String,
    range: String,
    intent: String,
    notes: String,
}

#[derive(Serialize)]
struct Member {
    nickname: String,
    profession: Option<Id>,
    post: Side,
    /// The place that they are in, if they are present and in the city.
    place: Option<PlaceId>,
}

#[derive(Serialize)]
struct Building {
    id: Id,
    name: String,
    stands: bool,
}

#[derive(Serialize)]
struct Assault {
    side: Side,
    strength: i64,
    defence: i64,
}

pub fn add_detail(view: &View, json: &mut Fields) {
    if let Some((teller, sight)) = scene(view) {
        json.add("season", &draw(&teller, &sight));
    }
}

/// Returns a text that changes with whatever a member's next move depends on, as a revision does for a hero.
pub fn turn(view: &View) -> Option<String> {
    scene(view).map(|(_, sight)| turn_of(&sight))
}

fn turn_of(sight: &Sight) -> String {
    let (me, round) = (sight.member, sight.fight().map_or(0, |fight| fight.round));
    format!("{}/{}/{round}/{}/{}", sight.day(), me.place, me.daylight, sight.load())
}

fn draw(teller: &Teller, sight: &Sight) -> Drawing {
    let (tables, is_in_the_street) = (teller.tables, !sight.member.is_inside && sight.fight().is_none());
    let city = sight.places().filter(|_| is_in_the_street).map(|place| Place {
        number: place.id,
        kind: place.kind.id,
        name: teller.text(&place.kind.name),
        district: place.district.map(|district| teller.name(&tables.districts, district)),
        x: place.site.x,
        y: place.site.y,
        exits: place.site.exits().map(|(direction, _)| direction).collect(),
        mark: map::mark(sight, &place).1,
    });
    let enemies = sight.fight().into_iter().flat_map(|fight| {
        fight.foes.iter().map(move |foe| Enemy {
            id: foe.id,
            name: teller.name(&tables.enemies, foe.kind),
            range: teller.label("range", foe.range),
            intent: clash::intent(teller, fight, foe),
            notes: tables.enemies.get(foe.kind).map(|kind| clash::notes(teller, kind, Some(foe))).unwrap_or_default(),
        })
    });
    let crew = sight.members().map(|(id, member)| Member {
        nickname: teller.member(id),
        profession: member.profession,
        post: member.post,
        place: (!member.is_inside && sight.is_present(id)).then_some(member.place),
    });
    let planned = sight.member.is_inside.then(|| sight.next_project()).flatten().map(|next| (next.project.id, false));
    let buildings = sight.camp().standing().map(|id| (id, true)).chain(planned);
    let assaults = sight.report().into_iter().flat_map(|report| &report.sides);
    Drawing {
        turn: turn_of(sight),
        city: city.collect(),
        lairs: sight.lairs().collect(),
        enemies: enemies.collect(),
        crew: crew.collect(),
        buildings: buildings
            .map(|(id, stands)| Building { id, name: teller.name(&tables.projects, id), stands })
            .collect(),
        sides: Side::all().map(|side| (side, teller.label("side", side))).collect(),
        full_integrity: tables.numbers.night.integrity,
        last_night: assaults.map(|it| Assault { side: it.side, strength: it.strength, defence: it.defence }).collect(),
    }
}
