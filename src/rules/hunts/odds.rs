//! How likely a hunt is to kill a hero who sees it through, shooting or hiding at every crate and using no medkit.
//!
//! Menus ask for this, so the trials follow only the hero's HP and supplies, with quick dice of their own. A test holds them
//! to the real rules.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use strum::VariantArray;

use super::{
    combat::{BodyPart, strike_damage},
    stealth::Tactic,
};
use crate::rules::{
    Hero, Id, Ratio, Rules, Span,
    number::{product, times},
    tables::{Danger, HuntKind, ZombieKind},
};

const TRIALS: u64 = 1000;
/// A trial that has taken this many rounds counts as survived, whatever the content is.
const ROUNDS_MAX: u64 = 200;

/// The hero's numbers, which no trial changes.
struct Trials<'a> {
    hero: &'a Hero,
    rules: &'a Rules,
    hit_chance: Ratio,
    instant_kill: Ratio,
    hits: Vec<u64>,
    zombies: Vec<&'a ZombieKind>,
    dice: Xoshiro256PlusPlus,
}

/// What the hero has left in one trial.
struct Left {
    hp: u64,
    energy: u64,
    bullets: u64,
    rounds: u64,
}

/// Returns the share of such hunts that would kill the hero, in percent.
pub fn death_percent(hero: &Hero, hunt: &HuntKind, rules: &Rules) -> u64 {
    let mut trials = Trials {
        hero,
        rules,
        hit_chance: hero.hit_chance(hero.held(rules), rules),
        instant_kill: hero.instant_kill(rules),
        hits: BodyPart::VARIANTS.iter().map(|part| hero.damage(part.multiplier(rules), rules)).collect(),
        zombies: rules.hunts.pool(Some(hunt)),
        dice: Xoshiro256PlusPlus::seed_from_u64(0),
    };
    let deaths = match hunt.danger {
        Danger::None => 0,
        Danger::Fight => (0..TRIALS).filter(|_| trials.dies_fighting(hunt)).count(),
        Danger::Stealth => (0..TRIALS).filter(|_| trials.dies_hiding(hunt)).count(),
    };
    (deaths as u64 * 100).div_ceil(TRIALS)
}

/// Returns the armour in which a hero who is healed, rested and stocked dies least often. Among equals it is the one worn.
pub fn safest_armour(hero: &Hero, hunt: &HuntKind, rules: &Rules) -> Id {
    let risk = |armour: &Id| death_percent(&fresh(hero, *armour, rules), hunt, rules);
    let others = rules.base.armours.iter().map(|armour| armour.id).filter(|armour| *armour != hero.armour);
    [hero.armour].into_iter().chain(others).min_by_key(risk).unwrap_or(hero.armour)
}

/// Returns the hero as they would be after changing into an armour.
pub fn in_armour(hero: &Hero, armour: Id, rules: &Rules) -> Hero {
    let changed = Hero { armour, ..hero.clone() };
    Hero { hp: hero.hp.min(changed.max_hp(rules)), ..changed }
}

/// Returns the hero in an armour, with nothing wanting.
pub fn fresh(hero: &Hero, armour: Id, rules: &Rules) -> Hero {
    let (new, bench) = (Hero::new(rules), &rules.base.bench);
    let mut fresh = Hero {
        armour,
        weapon: hero.weapon,
        weapons: [(hero.weapon, bench.durability)].into(),
        attachments: hero.attachments.clone(),
        gifts: hero.gifts.clone(),
        base_damage: hero.base_damage,
        energy: hero.max_energy,
        ammo: bench.ammo_max,
        ..new
    };
    fresh.hp = fresh.max_hp(rules);
    fresh
}

impl Trials<'_> {
    fn chance(&mut self, chance: Ratio) -> bool {
        self.dice.random_range(0..Ratio::ONE.millionths()) < chance.millionths()
    }

    fn roll(&mut self, span: Span) -> u64 {
        self.dice.random_range(span.min..=span.max.max(span.min))
    }

    fn guarded_crates(&mut self, hunt: &HuntKind) -> u64 {
        let is_active = self.chance(hunt.active_chance);
        (0..hunt.crates).filter(|_| is_active || self.chance(hunt.danger_chance)).count() as u64
    }

    fn dies_hiding(&mut self, hunt: &HuntKind) -> bool {
        let (stealth, chance) = (&self.rules.hunts.stealth, Tactic::Hide.chance(self.hero, self.rules));
        let catches = (0..self.guarded_crates(hunt)).filter(|_| !self.chance(chance)).count() as u64;
        let hp = self.hero.hp;
        let damage = |threat| product(times(self.roll(stealth.caught_damage), threat), &[stealth.caught_multiplier]);
        (1..=catches).map(damage).fold(hp, u64::saturating_sub) == 0
    }

    fn dies_fighting(&mut self, hunt: &HuntKind) -> bool {
        let Hero { hp, energy, ammo, .. } = *self.hero;
        let mut left = Left { hp, energy, bullets: ammo.min(self.hero.durability()), rounds: ROUNDS_MAX };
        for _ in 0..self.guarded_crates(hunt) {
            let Some(&kind) = self.zombies.choose(&mut self.dice) else { break };
            if !self.fight(kind, &mut left) {
                break;
            }
        }
        left.hp == 0
    }

    /// Returns whether the hunt goes on. A hero who can't shoot retreats, and one who can't do that panics.
    fn fight(&mut self, kind: &ZombieKind, left: &mut Left) -> bool {
        let combat = &self.rules.hunts.combat;
        let mut zombie_hp = self.rules.hunts.hp_of(kind);
        while left.hp > 0 && left.rounds > 0 {
            left.rounds -= 1;
            if left.bullets > 0 && left.energy >= combat.shoot_energy {
                (left.bullets, left.energy) = (left.bullets - 1, left.energy - combat.shoot_energy);
                if self.chance(self.hit_chance) {
                    zombie_hp = self.hit(zombie_hp);
                    if zombie_hp > 0 && left.bullets > 0 && self.chance(self.hero.held(self.rules).double_shot) {
                        (zombie_hp, left.bullets) = (self.hit(zombie_hp), left.bullets - 1);
                    }
                    if zombie_hp == 0 {
                        return true;
                    }
                    continue;
                }
            } else if left.energy >= combat.retreat_energy {
                left.energy -= combat.retreat_energy;
                if self.chance(combat.retreat_chance) {
                    return true;
                }
            } else {
                left.rounds = 0;
            }
            left.hp = left.hp.saturating_sub(strike_damage(self.roll(kind.damage), kind, self.hero, self.rules));
        }
        false
    }

    fn hit(&mut self, zombie_hp: u64) -> u64 {
        let damage = self.hits.choose(&mut self.dice).copied().unwrap_or(0);
        if self.chance(self.instant_kill) { 0 } else { zombie_hp.saturating_sub(damage) }
    }
}
