//! Making a level. A [`Census`] says how many things it gets, and the dice say which and where. The order of the
//! rolls is part of the engine's version.

use super::{Board, Bonus, Difficulty, Enemy, EnemyKind, Position, Thing, Weapon, WeaponKind, engine::Engine};
use crate::rules::{
    Dice, Ratio, Rules, Span,
    number::{add, grown, product},
    tables::{CatacombRules, Layout, weighted},
};

/// How many of each thing a board holds.
pub struct Census {
    enemies: u64,
    bonuses: u64,
    weapons: u64,
    towers: u64,
}

impl Census {
    pub fn of(cells: u64, layout: &Layout) -> Self {
        let share = |share: Ratio| if share == Ratio::ZERO { 0 } else { product(cells, &[share]).max(1) };
        Self {
            enemies: share(layout.enemy_multiplier),
            bonuses: share(layout.bonus_multiplier),
            weapons: share(layout.weapon_multiplier),
            towers: share(layout.tower_multiplier),
        }
    }

    /// Returns how many cells all this takes. The start takes one, and so do the stairs, with or without a keeper.
    pub fn cells_needed(&self) -> u64 {
        1 + self.enemies.max(1) + self.bonuses + self.weapons + self.towers
    }
}

pub(super) fn level(difficulty: Difficulty, depth: u64, dice: &mut Dice, rules: &Rules, engine: &Engine) -> Board {
    let (layout, rules) = (rules.layouts.get(difficulty), &rules.catacombs);
    let sides = Span { min: layout.board_min, max: layout.board_max };
    let (rows, columns) = (dice.roll(sides), dice.roll(sides));
    let census = Census::of(rows * columns, layout);
    let mut board = Board::new(rows as u8, columns as u8);
    let stairs = board.stairs();

    let growth = *rules.growth.get(difficulty);
    if census.enemies > 0 {
        board.things.extend(enemy(depth, growth, rules.keeper_hp, dice, rules, engine).map(|keeper| (stairs, keeper)));
    }
    let mut things = Vec::new();
    things.extend((1..census.enemies).filter_map(|_| enemy(depth, growth, Ratio::ONE, dice, rules, engine)));
    things.extend((0..census.bonuses).filter_map(|_| bonus(dice, rules, engine)));
    things.extend((0..census.weapons).filter_map(|_| weapon(dice, rules, engine)));
    things.extend((0..census.towers).map(|_| Thing::Tower { radius: rules.tower_radius }));

    let mut free = board.cells().filter(|at| ![Position::START, stairs].contains(at)).collect();
    board.things.extend(things.into_iter().filter_map(|thing| Some((dice.draw(&mut free)?, thing))));
    board
}

fn enemy(
    depth: u64,
    growth: Ratio,
    toughness: Ratio,
    dice: &mut Dice,
    rules: &CatacombRules,
    engine: &Engine,
) -> Option<Thing> {
    let added = rules.enemy_kinds().filter(|kind| matches!(kind, EnemyKind::Added(_)));
    let kind = pick(dice, engine.enemies, added, |kind| Some(rules.enemy(kind)?.frequency))?;
    let level = add(depth, dice.roll(rules.enemies.above_depth));
    let at_level = |base: u64, factor: Ratio| grown(base, factor, growth, level.saturating_sub(1));
    let stats = rules.enemy(kind)?;
    let hp = at_level(stats.hp, toughness).max(1);
    let (max_damage, coins) = (at_level(stats.max_damage, Ratio::ONE), at_level(stats.coins, Ratio::ONE));
    Some(Thing::Enemy(Enemy { kind, level, hp, max_hp: hp, max_damage, coins }))
}

fn bonus(dice: &mut Dice, rules: &CatacombRules, engine: &Engine) -> Option<Thing> {
    let added = &rules.bonuses.added;
    let kind =
        pick(dice, engine.bonuses, added.keys().copied(), |kind| Some(added.get(&kind).map_or(1, |it| it.frequency)))?;
    let amount = match kind {
        Bonus::Medkit | Bonus::Rage | Bonus::Accuracy => 1,
        Bonus::Arrows => dice.roll(rules.bonuses.arrows),
        Bonus::Bullets => dice.roll(rules.bonuses.bullets),
        Bonus::Coins => dice.roll(rules.bonuses.coins),
        Bonus::Added(_) => dice.roll(added.get(&kind)?.amount),
    };
    Some(Thing::Bonus(kind, amount))
}

pub(super) fn weapon(dice: &mut Dice, rules: &CatacombRules, engine: &Engine) -> Option<Thing> {
    let added = rules.weapon_kinds().filter(|kind| matches!(kind, WeaponKind::Added(_)));
    let kind = pick(dice, engine.weapons, added, |kind| Some(rules.weapon(kind)?.frequency))?;
    let found = rules.weapon(kind)?;
    Some(Thing::Weapon(Weapon { kind, max_damage: found.max_damage, uses: dice.roll(found.uses) }))
}

/// Picks a kind with one roll, as often as its frequency says. A kind that the content lacks has none.
fn pick<T: Copy>(
    dice: &mut Dice,
    built_in: &[T],
    added: impl Iterator<Item = T>,
    frequency: impl Fn(T) -> Option<u64>,
) -> Option<T> {
    let kinds = built_in.iter().copied().chain(added);
    dice.pick(&weighted(kinds.filter_map(|kind| Some((kind, frequency(kind)?))))).copied()
}
