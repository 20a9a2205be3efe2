//! A [`Fight`] on a board, in which the runner acts and then the enemy does. A [`Duel`] plays one round of it.

use std::collections::BTreeSet;

use super::{
    Board, Enemy, Kit, Move, Position, RunEvent, Runner, Thing, Weapon, WeaponKind, engine::Engine, generate, walk,
};
use crate::rules::{
    Ratio, Span, Turn, named,
    number::{add, grown, product},
    tables::CatacombRules,
};

named! {
    /// A kind of lasting harm that a bite can cause.
    AilmentKind { Infection, Poison }
}

/// Harm that the runner takes on each of the enemy's turns, until it wears off or the fight ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ailment {
    pub kind: AilmentKind,
    pub damage: u64,
    pub turns: u64,
}

/// What lasts only as long as the fight. The enemy stays on the board, under the runner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fight {
    pub came_from: Position,
    pub boosts: BTreeSet<Kit>,
    pub ailment: Option<Ailment>,
}

/// Returns the range of a blow with this maximum, whether the runner or an enemy deals it.
pub fn blow_span(max_damage: u64, rules: &CatacombRules) -> Span {
    let min = product(max_damage, &[rules.runner.weakest_blow]);
    Span { min, max: max_damage.max(min) }
}

impl Fight {
    pub(super) fn new(came_from: Position) -> Self {
        Self { came_from, boosts: BTreeSet::new(), ailment: None }
    }

    /// Returns the damage of a blow of `weapon` that rolled `damage`, with the boosts now in force.
    pub fn boosted(&self, weapon: &Weapon, damage: u64, rules: &CatacombRules) -> u64 {
        let boosted = self.boosts.contains(&weapon.kind.boosted_by(rules));
        if boosted { product(damage, &[rules.bonuses.boost]) } else { damage }
    }

    pub fn strongest<'a>(&self, runner: &'a Runner, rules: &CatacombRules) -> Option<&'a Weapon> {
        let usable = runner.weapons.keys().filter_map(|kind| runner.usable(*kind).ok());
        usable.max_by_key(|weapon| self.boosted(weapon, weapon.max_damage, rules))
    }
}

/// A fight together with all that a round of it can change.
pub(super) struct Duel<'a> {
    pub board: &'a mut Board,
    pub runner: &'a mut Runner,
    pub state: Fight,
    pub growth: Ratio,
    pub engine: &'a Engine,
}

impl Duel<'_> {
    /// Plays one move, and returns the fight unless the move ended it.
    pub fn play(mut self, step: &Move, turn: &mut Turn) -> Option<Fight> {
        let mut enemy = *self.board.enemy(self.board.position)?;
        match *step {
            Move::Attack(choice) => {
                self.attack(choice, &mut enemy, turn);
                if enemy.hp == 0 {
                    self.win(&enemy, turn);
                    return None;
                }
                self.board.things.insert(self.board.position, Thing::Enemy(enemy));
                self.enemy_turn(&enemy, turn);
            }
            Move::Use(Kit::Medkit) => {
                self.runner.use_medkit(turn);
                self.enemy_turn(&enemy, turn);
            }
            Move::Use(kit) => {
                self.runner.spend(kit);
                self.state.boosts.insert(kit);
                turn.tell(RunEvent::Boosted { kit });
            }
            Move::Retreat => {
                self.bite(&enemy, turn);
                if self.runner.hp > 0 {
                    self.board.position = self.state.came_from;
                    turn.tell(RunEvent::SteppedBack);
                    return None;
                }
            }
            _ => {}
        }
        Some(self.state)
    }

    fn attack(&mut self, choice: Option<WeaponKind>, enemy: &mut Enemy, turn: &mut Turn) {
        let rules = &turn.rules.catacombs;
        let weapon = match choice {
            Some(kind) => self.runner.usable(kind).ok(),
            None => self.state.strongest(self.runner, rules),
        };
        let Some(&weapon) = weapon else { return };
        let damage = self.state.boosted(&weapon, turn.dice.roll(blow_span(weapon.max_damage, rules)), rules);
        enemy.hp = enemy.hp.saturating_sub(damage);
        turn.tell(RunEvent::Blow { weapon: weapon.kind, damage, left: enemy.hp });

        let Some(uses) = weapon.uses.checked_sub(1) else { return };
        self.runner.weapons.insert(weapon.kind, Weapon { uses, ..weapon });
        if uses == 0 {
            turn.tell(RunEvent::WeaponSpent { weapon: weapon.kind });
            // An empty bow can be refilled; a broken stick cannot.
            if !weapon.kind.is_ranged(rules) {
                self.runner.weapons.remove(&weapon.kind);
            }
        }
    }

    fn win(&mut self, enemy: &Enemy, turn: &mut Turn) {
        let (at, rules) = (self.board.position, &turn.rules.catacombs);
        self.runner.coins = add(self.runner.coins, enemy.coins);
        turn.tell(RunEvent::Slain { kind: enemy.kind, coins: enemy.coins });
        self.board.things.remove(at);
        if turn.dice.chance(rules.enemy(enemy.kind).map_or(Ratio::ZERO, |terms| terms.drops_weapon)) {
            self.board.things.extend(generate::weapon(turn.dice, rules, self.engine).map(|weapon| (at, weapon)));
        }
        walk::enter(self.board, self.runner, at, turn);
    }

    fn enemy_turn(&mut self, enemy: &Enemy, turn: &mut Turn) {
        if let Some(Ailment { kind, damage, turns }) = self.state.ailment.take() {
            self.runner.hp = self.runner.hp.saturating_sub(damage);
            self.state.ailment = (turns > 1).then(|| Ailment { kind, damage, turns: turns - 1 });
            turn.tell(RunEvent::Suffered { kind, damage });
        }
        if self.runner.hp > 0 {
            self.bite(enemy, turn);
        }
        if let Some(venom) = turn.rules.catacombs.enemy(enemy.kind).and_then(|terms| terms.ailment.as_ref())
            && self.runner.hp > 0
            && turn.dice.chance(venom.chance)
        {
            let (kind, turns) = (venom.kind, venom.turns);
            let damage = grown(venom.damage, Ratio::ONE, self.growth, enemy.level.saturating_sub(1));
            self.state.ailment = Some(Ailment { kind, damage, turns });
            turn.tell(RunEvent::Afflicted { kind, damage, turns });
        }
    }

    fn bite(&mut self, enemy: &Enemy, turn: &mut Turn) {
        let damage = turn.dice.roll(blow_span(enemy.max_damage, &turn.rules.catacombs));
        self.runner.hp = self.runner.hp.saturating_sub(damage);
        turn.tell(RunEvent::Bitten { kind: enemy.kind, damage });
    }
}
