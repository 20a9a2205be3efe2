//! What the two [`Style`]s of bot choose in a fight, and a [`replay`] of one fight by either.

use crate::rules::{
    Dice, Span,
    outposts::{
        Goods,
        fight::{Act, Blow, Fight, Who, advice},
        tables::Tables,
    },
};

/// The planner tries a second round after this many of its best first acts.
const BEAM: usize = 3;
/// After that it plays so many rounds plainly.
const HORIZON: usize = 5;
/// A fight that has lasted this long is finished plainly, or left.
const PATIENCE: i64 = 40;

/// What things are taken to cost, in tenths of one HP.
const HP: i64 = 10;
const ROUND: i64 = 4;
const NOISE: i64 = 2;
const FOE_HP: i64 = 12;
const BOSS_HP: i64 = 16;
const ITEM: i64 = 70;
const FLEEING: i64 = 60;
const GOING_DOWN: i64 = 1000;

/// How a bot fights and builds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Planner,
    Rusher,
}

/// What one look ahead needs.
struct Search<'a> {
    who: Who,
    tables: &'a Tables,
    cartridge: i64,
    item: i64,
    blows: Vec<Blow>,
}

pub fn choose(style: Style, fight: &Fight, who: Who, pack: &Goods, tables: &Tables) -> Act {
    let plain = advice::plain(fight, who, true, tables);
    match style {
        _ if fight.round > 2 * PATIENCE && fight.check(who, Act::Flee, tables).is_ok() => Act::Flee,
        Style::Planner if fight.round <= PATIENCE => plan(fight, who, pack, tables).unwrap_or(plain),
        _ => plain,
    }
}

pub fn has_a_boss(fight: &Fight, tables: &Tables) -> bool {
    fight.foes.iter().any(|foe| tables.enemies.get(foe.kind).is_some_and(|enemy| enemy.is_boss))
}

/// Plays a lone fighter's fight to its end, with no items, and returns the HP and the cartridges that it has cost.
pub fn replay(style: Style, mut fight: Fight, who: Who, mut dice: Dice, tables: &Tables) -> (i64, i64) {
    let mut blows = Vec::new();
    while !fight.is_over() && fight.round < 3 * PATIENCE {
        let act = choose(style, &fight, who, &Goods::default(), tables);
        if let Some(fighter) = fight.fighter_mut(who) {
            fighter.act = Some(act);
        }
        let mut roll = |bound: usize| dice.roll(Span { min: 0, max: bound.saturating_sub(1) as u64 }) as usize;
        fight.play(tables, &mut roll, &mut blows);
    }
    blows.iter().fold((0, 0), |(hp, spent), blow| match blow {
        Blow::Hurt { damage, .. } => (hp + damage, spent),
        Blow::Spent { cartridges, .. } => (hp, spent + cartridges),
        _ => (hp, spent),
    })
}

fn plan(fight: &Fight, who: Who, pack: &Goods, tables: &Tables) -> Option<Act> {
    // Cartridges and items are saved for the lairs, and the last cartridges are the dearest.
    let (cartridge, item) = match fight.fighter(who)?.cartridges {
        _ if has_a_boss(fight, tables) => (8, ITEM / 2),
        left => ((36 - 2 * left).max(10), ITEM),
    };
    let mut search = Search { who, tables, cartridge, item, blows: Vec::new() };
    let acts = advice::acts(fight, who).chain(pack.items().map(Act::Use));
    let mut tried = Vec::new();
    for act in acts.filter(|act| fight.check(who, *act, tables).is_ok()) {
        let mut next = fight.clone();
        let now = search.round(&mut next, Some(act), true);
        tried.push((now + search.rest(&next), now, act, next));
    }
    // In company the second round depends on the others, so only a lone fighter plans it.
    if fight.fighters.len() == 1 {
        let mut order: Vec<_> = tried.iter_mut().collect();
        order.sort_by_key(|(cost, ..)| *cost);
        for (cost, now, _, next) in order.into_iter().filter(|(.., next)| !next.is_over()).take(BEAM) {
            for act in advice::acts(next, who).filter(|act| next.check(who, *act, tables).is_ok()) {
                let mut last = next.clone();
                *cost = (*cost).min(*now + search.round(&mut last, Some(act), true) + search.rest(&last));
            }
        }
    }
    tried.iter().min_by_key(|(cost, ..)| *cost).map(|(_, _, act, _)| *act)
}

impl Search<'_> {
    /// Plays one round, and returns its cost.
    fn round(&mut self, fight: &mut Fight, act: Option<Act>, shoots: bool) -> i64 {
        advice::try_round(fight, act.map(|act| (self.who, act)), shoots, self.tables, &mut self.blows);
        let cost = |blow: &Blow| match *blow {
            Blow::Hurt { damage, .. } => damage * HP,
            Blow::Healed { hp, .. } => -hp * HP,
            Blow::Spent { cartridges, noise, .. } => cartridges * self.cartridge + noise * NOISE,
            Blow::Acted { act: Act::Use(item), .. } => {
                // Medicine is worth as much after the fight, when using it takes no round.
                let power = self.tables.items.get(item).and_then(|item| item.power);
                self.item.max(power.map_or(0, |power| power.heal * HP))
            }
            Blow::Left { hp: 0, .. } => GOING_DOWN,
            Blow::Left { .. } => FLEEING,
            _ => 0,
        };
        ROUND + self.blows.iter().map(cost).sum::<i64>()
    }

    /// Returns the cost of going on plainly, with cartridges or without, whichever is less.
    fn rest(&mut self, fight: &Fight) -> i64 {
        if fight.is_over() {
            return self.left_standing(fight, true);
        }
        let can_shoot = fight.fighters.iter().any(|fighter| fighter.cartridges + fighter.free_shots > 0);
        let by_hand = self.finish(fight.clone(), false);
        if can_shoot { by_hand.min(self.finish(fight.clone(), true)) } else { by_hand }
    }

    fn finish(&mut self, mut fight: Fight, shoots: bool) -> i64 {
        let mut cost = 0;
        for _ in 0..HORIZON {
            if fight.is_over() {
                break;
            }
            // Whoever is nearly down runs while they can.
            let is_lost = fight.fighter(self.who).is_some_and(|me| {
                let aimed = fight.foes.iter().filter(|foe| foe.target.is_none_or(|target| target == me.who));
                me.hp + me.shield <= 5 + aimed.filter_map(|foe| foe.damage_to(me)).sum::<i64>()
            });
            let is_nearly_won = fight.foes.iter().map(|foe| foe.hp).sum::<i64>() <= 5;
            cost += self.round(&mut fight, (is_lost && !is_nearly_won).then_some(Act::Flee), shoots);
        }
        cost + self.left_standing(&fight, fight.is_over())
    }

    /// Once everyone has left, only a boss keeps its wounds.
    fn left_standing(&self, fight: &Fight, is_left: bool) -> i64 {
        let is_boss = |kind| self.tables.enemies.get(kind).is_some_and(|enemy| enemy.is_boss);
        let costs = fight.foes.iter().map(|foe| match is_boss(foe.kind) {
            true => foe.hp * BOSS_HP,
            false => FOE_HP * if is_left { foe.max_hp } else { foe.hp },
        });
        costs.sum()
    }
}
