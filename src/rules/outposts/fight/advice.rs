//! Choosing for a fighter, as `auto` does. It tries each act on a copy of the fight, plays the rest plainly, and takes the
//! act that has cost least.

use super::{Act, Blow, Fight, Who};
use crate::rules::outposts::{Stat, tables::Tables};

/// A look ahead plays no more rounds than this.
const HORIZON: usize = 8;
/// Putting a blow off can look best for ever. So from this round on, the only choices are the plainest act and flight.
const STALEMATE: usize = 50;

/// What things are taken to cost, in tenths of one HP.
const HP: i64 = 10;
const CARTRIDGE: i64 = 15;
const NOISE: i64 = 2;
const ROUND: i64 = 1;
const FOE_HP_LEFT: i64 = 12;
const GOING_DOWN: i64 = 1000;

/// Lists every act that needs no item, whether it is possible or not.
pub fn acts(fight: &Fight, who: Who) -> impl Iterator<Item = Act> {
    let at_each = |act: fn(_) -> Act| fight.foes.iter().map(move |foe| act(foe.id));
    let others = fight.fighters.iter().map(|other| other.who).filter(move |other| *other != who);
    let guards = [None].into_iter().chain(others.map(Some)).map(Act::Guard);
    at_each(Act::Shoot)
        .chain(at_each(Act::Strike))
        .chain(at_each(Act::Shove))
        .chain(guards)
        .chain([Act::Skill, Act::Flee])
}

/// Returns the plainest act: an attack on the nearest foe, with a cartridge only if `shoots`.
pub fn plain(fight: &Fight, who: Who, shoots: bool, tables: &Tables) -> Act {
    let nearest = fight.nearest().map_or(0, |foe| foe.id);
    let attacks = [Act::Strike(nearest)].into_iter().chain(shoots.then_some(Act::Shoot(nearest)));
    attacks.into_iter().find(|act| fight.check(who, *act, tables).is_ok()).unwrap_or(Act::Guard(None))
}

/// Returns what `auto` would choose. It uses no items, and flees only if the fighter is badly hurt and would go down.
pub fn best(fight: &Fight, who: Who, tables: &Tables) -> Act {
    let cost_of = |act: &Act| {
        let (mut fight, mut blows) = (fight.clone(), Vec::new());
        let now = try_round(&mut fight, Some((who, *act)), true, tables, &mut blows);
        // This round's cost is certain, and that of the rest is a guess.
        now * 3 / 2 + if *act == Act::Flee { GOING_DOWN / 2 } else { cost_of_the_rest(&fight, tables, &mut blows) }
    };
    let is_hurt = fight.fighter(who).is_some_and(|me| me.hp * 2 <= me.bonuses.get(Stat::MaxHp));
    let possible =
        acts(fight, who).filter(|act| fight.check(who, *act, tables).is_ok() && (is_hurt || *act != Act::Flee));
    let is_decisive = |act: &Act| [plain(fight, who, true, tables), Act::Flee].contains(act);
    let possible = possible.filter(|act| (fight.round as usize) < STALEMATE || is_decisive(act));
    possible.min_by_key(cost_of).unwrap_or(Act::Guard(None))
}

/// Plays a round in which whoever has not chosen acts plainly, and returns its cost. `blows` is only room to work in.
pub fn try_round(
    fight: &mut Fight,
    chosen: Option<(Who, Act)>,
    shoots: bool,
    tables: &Tables,
    blows: &mut Vec<Blow>,
) -> i64 {
    for index in 0..fight.fighters.len() {
        let Some((who, known)) = fight.fighters.get(index).map(|fighter| (fighter.who, fighter.act)) else { continue };
        let own = chosen.filter(|(chooser, _)| *chooser == who).map(|(_, act)| act);
        let act = own.or(known).unwrap_or_else(|| plain(fight, who, shoots, tables));
        if let Some(fighter) = fight.fighters.get_mut(index) {
            fighter.act = Some(act);
        }
    }
    blows.clear();
    let round = fight.round as usize;
    fight.play(tables, &mut |bound| round % bound.max(1), blows);
    let cost = |blow: &Blow| match *blow {
        Blow::Hurt { damage, .. } => damage * HP,
        Blow::Healed { hp, .. } => -hp * HP,
        Blow::Spent { cartridges, noise, .. } => cartridges * CARTRIDGE + noise * NOISE,
        Blow::Left { hp: 0, .. } => GOING_DOWN,
        _ => 0,
    };
    ROUND + blows.iter().map(cost).sum::<i64>()
}

/// Returns the cost of finishing a fight plainly, with cartridges or without, whichever is less.
pub fn cost_of_the_rest(fight: &Fight, tables: &Tables, blows: &mut Vec<Blow>) -> i64 {
    let finish = |shoots: bool| {
        let (mut fight, mut cost) = (fight.clone(), 0);
        for _ in 0..HORIZON {
            if !fight.is_over() {
                cost += try_round(&mut fight, None, shoots, tables, blows);
            }
        }
        cost + fight.foes.iter().map(|foe| foe.hp * FOE_HP_LEFT).sum::<i64>()
    };
    [true, false].into_iter().map(finish).min().unwrap_or(0)
}
