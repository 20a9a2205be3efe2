//! What a bot does in the city: it reads the signs, picks the place that pays best, and keeps enough daylight to get home.

use super::{
    bot::{Bot, allows, best, health_percent},
    map::{Map, Way},
    worth,
};
use crate::rules::{
    Named,
    outposts::{Direction, Order, Sight, Stat},
};

/// A bot with less than this share of its HP goes home.
const HOME_HP_PERCENT: i64 = 35;
/// The HP that one point of danger is expected to cost, and the weight of one find.
const HP_PER_DANGER: f64 = 1.2;
const FIND_WEIGHT: f64 = 1.6;
/// The searches that an unknown place is expected to have, and the worth of seeing it or a scene.
const UNKNOWN_SEARCHES: i64 = 3;
const DISCOVERY: f64 = 4.0;
const SCENE: f64 = 8.0;

pub fn decide(bot: &mut Bot, sight: &Sight) -> Option<Order> {
    if let Some(order) = repack(bot, sight) {
        return Some(order);
    }
    if sight.scene().is_some_and(|scene| !bot.declined.contains(&scene.id)) {
        return Some(Order::Approach);
    }
    for signs in Direction::all().filter_map(|direction| sight.signs(direction)) {
        let worst = signs.enemies.first().and_then(|id| sight.tables.enemies.get(*id)).map_or(0, |enemy| enemy.danger);
        let danger = worst as f64 + 1.4 * signs.count.saturating_sub(1) as f64;
        bot.dangers.insert(signs.to, danger / (1 + signs.fighters.len()) as f64);
    }
    let map = read_map(bot, sight);
    let raid = bot.raid.and_then(|lair| map.towards(lair)).filter(|way| spare_daylight(way, sight) >= 0);
    bot.raid = bot.raid.filter(|_| raid.is_some());
    if raid.is_none() && allows(sight, Order::Alone) {
        return Some(Order::Alone);
    }
    let Some(way) = raid.or_else(|| choose(bot, &map, sight)) else {
        bot.stays_in |= sight.way_home(sight.member.place) == 0;
        return Some(Order::Home);
    };
    bot.goal = Some(way.to);
    // A fight that is full is waited for.
    Some(way.first.map_or(Order::Search, Order::Step)).filter(|order| allows(sight, *order))
}

/// Returns whether there is anywhere to go from the gate.
pub fn is_worth_a_trip(bot: &Bot, sight: &Sight) -> bool {
    choose(bot, &read_map(bot, sight), sight).is_some()
}

fn read_map<'a>(bot: &Bot, sight: &Sight<'a>) -> Map<'a> {
    Map::read(sight, &bot.dangers, caution(sight))
}

/// Returns what one point of danger costs, in daylight.
fn caution(sight: &Sight) -> f64 {
    HP_PER_DANGER * worth::hp_price(sight) / sight.party().len() as f64
}

/// Returns the daylight that is left after going somewhere, and home from there.
fn spare_daylight(way: &Way, sight: &Sight) -> i64 {
    sight.member.daylight - way.steps - (way.depth - sight.stat(Stat::Shortcut)).max(1)
}

/// Returns the way to the place that gives most for the daylight, which may be this one.
fn choose<'a>(bot: &Bot, map: &'a Map, sight: &Sight) -> Option<&'a Way> {
    let (tables, room, caution) = (sight.tables, sight.room() as f64, caution(sight));
    let here = map.ways.first().filter(|_| room >= 2.0 && health_percent(sight) >= HOME_HP_PERCENT)?;
    let districts: Vec<_> = tables.districts.iter().map(|own| (own.id, bot.prices.of_a_find(&own.loot))).collect();
    let by_depth = &tables.numbers.city.finds_by_depth;
    let rate = |way: &'a Way| {
        let spare = Some(spare_daylight(way, sight) - bot.reserve).filter(|spare| *spare >= 0 && !way.is_lair)?;
        let (place, before) = (map.place(way.to), map.place(way.by)?);
        let district = place.unwrap_or(before).district;
        let usual = districts.iter().find(|(id, _)| Some(*id) == district).map_or(2.0, |(_, worth)| *worth);
        let find = place.map_or(usual, |place| (usual + bot.prices.of_a_find(&place.kind.loot)) / 2.0);
        let finds = *by_depth.get((way.depth - 1).max(0) as usize).or(by_depth.last())? as f64;
        let searches = place.map_or(UNKNOWN_SEARCHES, |place| place.searches).min(spare) as f64;
        let searches = searches.min((room / FIND_WEIGHT / finds.max(1.0)).ceil());
        let more = match place {
            None => DISCOVERY,
            Some(_) if way.steps == 0 => 0.0,
            Some(place) => {
                let share = (room / tables.weight(place.ground).max(1) as f64).min(1.0);
                let has_a_scene = place.scene.is_some_and(|scene| !bot.declined.contains(&scene.id));
                bot.prices.of_goods(place.ground) * share + SCENE * f64::from(has_a_scene)
            }
        };
        let gain = (searches * finds).min(room / FIND_WEIGHT + 1.0) * find + more;
        // The walk is shared by all that the trip will bring, so only a part of it is counted against this place.
        let walk = (way.steps + way.depth - here.depth).max(way.steps) as f64;
        let loyalty = if bot.goal == Some(way.to) { 1.25 } else { 1.0 };
        Some((way, loyalty * gain / (1.0 + searches + 0.6 * walk + way.danger * caution))).filter(|_| gain > 0.0)
    };
    best(map.ways.iter().filter_map(rate)).filter(|(_, rate)| *rate > 0.6).map(|(way, _)| way)
}

/// Swaps what is in the pack for anything better that lies here.
fn repack(bot: &Bot, sight: &Sight) -> Option<Order> {
    let ground = Some(sight.here()?.ground).filter(|ground| !ground.is_empty())?;
    let (load, pack) = (bot.prices.best_load(sight, ground), &sight.member.pack);
    let (item, count) = pack.lacks(&load).iter().next()?;
    let get = Some(Order::Get(Some(item), Some(count))).filter(|order| allows(sight, *order));
    get.or_else(|| load.lacks(pack).iter().next().map(|(item, count)| Order::Drop(item, Some(count))))
}
