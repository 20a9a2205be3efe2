//! Walking: through the gate, a step, a known way, and home. A party walks behind its leader.

use super::{
    Direction, GATE, Goods, Happening, MemberId, Phase, PlaceId, Play, Sight, Stat, building, clash,
    fight::MAX_FIGHTERS,
    order::NO_DAYLIGHT,
    party, scenes,
    tables::{ItemKind, Topic},
};
use crate::rules::{Refusal, outposts::Outpost};

const NO_STREET: Refusal = Refusal::Plain("no_street");
const UNKNOWN_PLACE: Refusal = Refusal::Plain("unknown_place");
const ALREADY_THERE: Refusal = Refusal::Plain("already_there");
pub const CROWDED: Refusal = Refusal::Plain("crowded");

/// Returns the daylight that the best known way home takes from a place.
pub fn way_home(outpost: &Outpost, from: PlaceId, shortcut: i64) -> i64 {
    let steps = outpost.city.steps_from(GATE, |id| outpost.place(id).is_some_and(|place| place.found_by.is_some()));
    let steps = steps.to(from).unwrap_or(0);
    (steps - shortcut).max(steps.min(1))
}

/// Returns the first step of the best known way, and that way's length. It keeps out of known danger where it can.
pub fn route(outpost: &Outpost, from: PlaceId, to: PlaceId) -> Option<(Direction, i64)> {
    outpost.place(to)?.found_by.filter(|_| from != to)?;
    [true, false].into_iter().find_map(|is_careful| {
        let is_open = |id| {
            let is_safe = |place: &super::city::Place| !place.is_feared && place.lair.is_none();
            outpost.place(id).is_some_and(|place| place.found_by.is_some() && (!is_careful || is_safe(place)))
        };
        let steps = outpost.city.steps_from(to, is_open);
        let ways = outpost.city.site(from)?.exits().filter(|(_, next)| *next == to || is_open(*next));
        ways.filter_map(|(direction, next)| Some((direction, steps.to(next)? + 1))).min_by_key(|(_, length)| *length)
    })
}

pub fn check_step(sight: &Sight, direction: Direction) -> Result<(), Refusal> {
    let next = sight.outpost.city.site(sight.member.place).and_then(|site| site.exit(direction)).ok_or(NO_STREET)?;
    NO_DAYLIGHT.unless(sight.member.daylight > 0)?;
    let clash = sight.outpost.place(next).and_then(|place| place.clash.as_ref());
    CROWDED.unless(clash.is_none_or(|clash| clash.fight.fighters.len() < MAX_FIGHTERS))
}

pub fn check_go(sight: &Sight, place: PlaceId) -> Result<(), Refusal> {
    ALREADY_THERE.unless(place != sight.member.place)?;
    check_step(sight, route(sight.outpost, sight.member.place, place).ok_or(UNKNOWN_PLACE)?.0)
}

pub fn out(play: &mut Play, me: MemberId) -> Option<()> {
    let mut walkers = party::gather(play, me, None);
    walkers.retain(|id| play.outpost.member(*id).is_some_and(|member| !member.is_asleep));
    relocate(play, &walkers, (GATE, false), None)
}

pub fn step(play: &mut Play, me: MemberId, direction: Direction) -> Option<()> {
    let to = play.outpost.city.site(play.outpost.member(me)?.place)?.exit(direction)?;
    let fighting = play.outpost.place(to)?.clash.as_ref().map_or(0, |clash| clash.fight.fighters.len());
    let mut walkers = Vec::new();
    for id in party::gather(play, me, Some(to)) {
        let needs = 1 + way_home(play.outpost, to, play.bonuses(id)?.get(Stat::Shortcut));
        if id == me || (play.outpost.member(id)?.daylight >= needs && fighting + walkers.len() < MAX_FIGHTERS) {
            play.member(id)?.spend(1);
            walkers.push(id);
        } else {
            play.tell([id, me], Happening::StayedBehind { leader: me, who: id, direction: Some(direction) });
        }
    }
    party::walk_borrowed(play, me);
    relocate(play, &walkers, (to, false), Some(direction));
    if play.outpost.place(to)?.is_hostile() {
        clash::enter(play, to, &walkers, false)
    } else {
        scenes::come_upon(play, me)
    }
}

/// Walks until the place is reached, or until something needs the walker's attention.
pub fn go(play: &mut Play, me: MemberId, to: PlaceId) -> Option<()> {
    for _ in 0..play.outpost.places.len() {
        let sight = play.sight(me).filter(|sight| sight.phase == Phase::Street && check_go(sight, to).is_ok())?;
        let (direction, _) = route(play.outpost, sight.member.place, to)?;
        let heard = play.told.len();
        step(play, me, direction);
        if play.told.iter().skip(heard).any(|told| matches!(told.what, Happening::StayedBehind { .. })) {
            break;
        }
    }
    Some(())
}

pub fn home(play: &mut Play, me: MemberId) -> Option<()> {
    let (from, mut walkers) = (play.outpost.member(me)?.place, Vec::new());
    for id in party::gather(play, me, Some(GATE)) {
        let cost = way_home(play.outpost, from, play.bonuses(id)?.get(Stat::Shortcut));
        if id == me || play.outpost.member(id)?.daylight >= cost {
            walkers.push((id, cost));
        } else {
            play.tell([id, me], Happening::StayedBehind { leader: me, who: id, direction: None });
        }
    }
    relocate(play, &walkers.iter().map(|(id, _)| *id).collect::<Vec<_>>(), (GATE, true), None);
    for (id, cost) in walkers {
        let (tables, member) = (play.tables, play.member(id)?);
        let debt = (cost - member.daylight.max(0)).max(0);
        member.spend(cost);
        let is_stored = |item: &(_, i64)| matches!(tables.kind_of(item.0), Some(ItemKind::Material | ItemKind::Part));
        let stored: Goods = member.pack.iter().filter(is_stored).collect();
        member.today.brought += member.pack.take_all(&stored).total();
        if !stored.is_empty() {
            play.camp().stores.add_all(&stored);
        }
        let hp = -play.change_hp(id, -debt * tables.numbers.survivor.hp_per_step_in_the_dark)?;
        if from != GATE {
            play.remark(id, Topic::Home);
        }
        play.tell([id], Happening::CameHome { hp, debt, stored });
        party::end_loan(play, id);
    }
    building::finish_if_ready(play)
}

/// Puts some members who are together in another place, or behind the gate, and tells whoever sees them go or come.
pub fn relocate(
    play: &mut Play,
    walkers: &[MemberId],
    (to, is_inside): (PlaceId, bool),
    direction: Option<Direction>,
) -> Option<()> {
    let first = *walkers.first()?;
    let others = |play: &Play| Vec::from_iter(play.company(first).into_iter().filter(|id| !walkers.contains(id)));
    let (left_behind, is_new) = (others(play), play.outpost.place(to)?.found_by.is_none());
    if is_new {
        play.place(to)?.found_by = Some(first);
        play.member(first)?.today.found += 1;
    }
    for id in walkers {
        let member = play.member(*id)?;
        (member.came_from, member.place, member.is_inside, member.is_in_scene) = (member.place, to, is_inside, false);
    }
    let met = others(play);
    for who in walkers.iter().copied() {
        play.tell(left_behind.clone(), Happening::Left { who, direction });
        play.tell(met.clone(), Happening::Arrived { who });
    }
    if !is_inside {
        play.tell(walkers, Happening::Walked { place: to, is_new });
    }
    Some(())
}
