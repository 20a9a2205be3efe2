//! An outpost as bots see it, and a place as a mapper does. The fields are a contract: one may be added, and none renamed.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Teller, clash, rounds, scene};
use crate::{
    features::outposts::{seen::Seen, spelling::PLACES_PER_OUTPOST, update::Tale},
    framework::{Fields, Reply, View, print_json},
    rules::{
        Id, Named,
        outposts::{
            Direction, Forecast, Goods, Outlook, Pace, Phase, PlaceId, Sight, Stat,
            fight::{Fight, FoeId},
            tables::{Effect, Range, Side, Wave},
        },
    },
    text::Value,
};

#[derive(Serialize)]
struct WireOutpost<'a> {
    id: u64,
    name: String,
    pace: Pace,
    nights: i64,
    members: Vec<String>,
    stores: &'a Goods,
    tier: i64,
    integrity: i64,
    built: Vec<Id>,
    night_at_ms: Option<u64>,
    /// These two are there only behind the gate, as they are on the screen.
    #[serde(skip_serializing_if = "Option::is_none")]
    forecast: Option<Vec<WireSide>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    project: Option<WireProject>,
}

#[derive(Serialize)]
struct WireSide {
    side: Side,
    wave: Wave,
    least: i64,
    most: i64,
    defence: i64,
    outlook: Outlook,
}

#[derive(Serialize)]
struct WireProject {
    id: Id,
    shifts: i64,
    lacks: Goods,
}

#[derive(Serialize)]
struct WireSurvivor<'a> {
    profession: Option<Id>,
    hp: i64,
    max_hp: i64,
    daylight: i64,
    pack: &'a Goods,
    party: Vec<String>,
    full_daylight: i64,
    cartridges: i64,
    load: i64,
    carry: i64,
    way_home: i64,
    weapon: Id,
    armour: Id,
    perks: &'a [Id],
    post: Side,
}

#[derive(Serialize)]
struct WirePlace<'a> {
    id: u64,
    kind: Id,
    name: String,
    description: String,
    x: i64,
    y: i64,
    exits: Vec<Direction>,
    players: Vec<String>,
    number: PlaceId,
    district: Option<Id>,
    searches: i64,
    ground: &'a Goods,
    signs: BTreeMap<Direction, WireSigns>,
}

#[derive(Serialize)]
struct WireSigns {
    known: bool,
    enemies: usize,
    lair: bool,
}

#[derive(Serialize)]
struct WireClash {
    round: i64,
    enemies: Vec<WireEnemy>,
    fighters: Vec<WireFighter>,
    deadline_ms: Option<u64>,
}

#[derive(Serialize)]
struct WireEnemy {
    id: FoeId,
    kind: Id,
    hp: i64,
    max_hp: i64,
    range: Range,
    exposed: bool,
    intent: Option<WireIntent>,
}

#[derive(Serialize)]
struct WireIntent {
    kind: Effect,
    target: Option<String>,
    damage: i64,
    amount: i64,
}

#[derive(Serialize)]
struct WireFighter {
    nickname: String,
    hp: i64,
    max_hp: i64,
    lent: bool,
    choice: Option<Value>,
}

#[derive(Serialize)]
struct RoomInfo {
    num: u64,
    name: String,
    area: String,
    exits: BTreeMap<String, u64>,
}

/// Returns a place's number among all the places of all outposts.
pub fn public_number(sight: &Sight, place: PlaceId) -> u64 {
    sight.charter().id.saturating_mul(PLACES_PER_OUTPOST).saturating_add(place.into())
}

pub fn add_fields(view: &View, _: &Reply, json: &mut Fields) {
    if let Some((teller, sight)) = scene(view) {
        add_season(&teller, &sight, json);
    }
}

pub fn add_season(teller: &Teller, sight: &Sight, json: &mut Fields) {
    json.add("outpost", &outpost(teller, sight)).add("survivor", &survivor(teller, sight));
    json.add("place", &place(teller, sight)).add("clash", &sight.fight().map(|fight| fight_of(teller, sight, fight)));
}

/// Prints GMCP's `Room.Info`.
pub fn room_info(view: &View, tale: &Tale, id: PlaceId) -> Option<String> {
    let teller = Teller::of(view, &tale.snapshot, Some(tale.me));
    let (sight, place) = teller.sight().and_then(|sight| Some((sight, sight.place(id)?)))?;
    let exits = place
        .site
        .exits()
        .map(|(direction, next)| (direction.name().chars().take(1).collect(), public_number(&sight, next)));
    let area = place
        .district
        .map_or_else(|| teller.outpost_name(), |district| teller.name(&teller.tables.districts, district));
    Some(print_json(&RoomInfo {
        num: public_number(&sight, id),
        name: teller.text(&place.kind.name),
        area,
        exits: exits.collect(),
    }))
}

fn outpost<'a>(teller: &Teller, sight: &Sight<'a>) -> WireOutpost<'a> {
    let (charter, camp, is_inside) = (sight.charter(), sight.camp(), sight.member.is_inside);
    let sides = || {
        let wire = |side: &Forecast| WireSide {
            side: side.side,
            wave: side.wave,
            least: side.least,
            most: side.most,
            defence: side.defence,
            outlook: side.outlook(),
        };
        sight.forecast().iter().map(wire).collect()
    };
    let next = is_inside.then(|| sight.next_project()).flatten();
    WireOutpost {
        id: charter.id,
        name: teller.outpost_name(),
        pace: charter.pace,
        nights: camp.nights,
        members: sight.members().map(|(id, _)| teller.member(id)).collect(),
        stores: &camp.stores,
        tier: charter.tier,
        integrity: camp.integrity,
        built: camp.standing().collect(),
        night_at_ms: camp.night_at_ms,
        forecast: is_inside.then(sides),
        project: next.map(|next| WireProject { id: next.project.id, shifts: next.shifts, lacks: next.lacks }),
    }
}

fn survivor<'a>(teller: &Teller, sight: &Sight<'a>) -> WireSurvivor<'a> {
    let (me, carry) = (sight.member, sight.stat(Stat::Carry));
    WireSurvivor {
        profession: me.profession,
        hp: me.hp,
        max_hp: sight.stat(Stat::MaxHp),
        daylight: me.daylight.max(0),
        pack: &me.pack,
        party: sight.party().into_iter().map(|id| teller.member(id)).collect(),
        full_daylight: sight.stat(Stat::Daylight),
        cartridges: me.pack.count(sight.tables.numbers.fight.cartridge),
        load: sight.load(),
        carry,
        way_home: sight.way_home(me.place),
        weapon: me.weapon,
        armour: me.armour,
        perks: &me.perks,
        post: me.post,
    }
}

fn place<'a>(teller: &Teller, sight: &Sight<'a>) -> Option<WirePlace<'a>> {
    let here = sight.here().filter(|_| !sight.member.is_inside && sight.phase != Phase::Profession)?;
    let signs = Direction::all().filter_map(|direction| sight.signs(direction));
    Some(WirePlace {
        id: public_number(sight, here.id),
        kind: here.kind.id,
        name: teller.text(&here.kind.name),
        description: teller.text(&here.kind.text),
        x: here.site.x,
        y: here.site.y,
        exits: here.site.exits().map(|(direction, _)| direction).collect(),
        players: sight.beside().map(|id| teller.member(id)).collect(),
        number: here.id,
        district: here.district,
        searches: here.searches,
        ground: here.ground,
        signs: signs
            .map(|signs| {
                (signs.direction, WireSigns { known: signs.is_known, enemies: signs.count, lair: signs.is_lair })
            })
            .collect(),
    })
}

fn fight_of(teller: &Teller, sight: &Sight, fight: &Fight) -> WireClash {
    let enemies = fight.foes.iter().map(|foe| {
        let (target, damage) = (
            foe.target.map(|who| teller.member(who.member)),
            clash::aim(fight, foe, teller.me).map_or(0, |(_, damage)| damage),
        );
        let intent = foe.intent.map(|intent| WireIntent { kind: intent.effect, target, damage, amount: intent.amount });
        WireEnemy {
            id: foe.id,
            kind: foe.kind,
            hp: foe.hp,
            max_hp: foe.max_hp,
            range: foe.range,
            exposed: foe.is_exposed,
            intent,
        }
    });
    let fighters = fight.fighters.iter().map(|fighter| WireFighter {
        nickname: teller.member(fighter.who.member),
        hp: fighter.hp,
        max_hp: fighter.max_hp(),
        lent: fighter.who.is_lent,
        choice: fighter.act.map(|act| rounds::act(teller, act)),
    });
    WireClash {
        round: fight.round,
        enemies: enemies.collect(),
        fighters: fighters.collect(),
        deadline_ms: sight.deadline_ms(),
    }
}

/// In a season, a client's gauges show the member and not the hero.
pub fn add_vitals(view: &View, vitals: &mut serde_json::Map<String, serde_json::Value>) {
    let Some((seen, sight)) = Seen::of(view).and_then(|seen| Some((seen, seen.sight(view)?))) else { return };
    if let Some(member) = seen.snapshot.outpost.member(seen.me) {
        vitals.extend([("hp".into(), member.hp.into()), ("max_hp".into(), sight.stat(Stat::MaxHp).into())]);
    }
}
