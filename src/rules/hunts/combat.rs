//! Fighting a [`Zombie`]. On a hunt the hero can [`Shoot`], [`Retreat`] or [`Panic`], and the siege uses the same
//! shots.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{
    hunt::{self, CrateOutcome, Encounter},
    risen::RisenIdentity,
};
use crate::rules::{
    Action, Hero, Id, Ratio, Refusal, Rules, Situation, Span, Survivor, Turn,
    hero::NO_AMMO,
    named,
    number::product,
    tables::{HuntKind, ZombieKind},
};

pub const WEAPON_BROKEN: Refusal = Refusal::Plain("weapon_broken");
pub const CAN_STILL_RETREAT: Refusal = Refusal::Plain("can_still_retreat");

/// What happens in a fight with a zombie, on a hunt or on the wall.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum CombatEvent {
    Zombie { kind: Id },
    Hit { part: BodyPart, damage: u64, left: u64 },
    InstantKill,
    DoubleShot,
    Miss,
    Struck { damage: u64 },
    Kill { xp: u64 },
    Retreated,
    RetreatFailed,
    Panicked,
}

named! {
    /// Where a shot lands, which sets its damage.
    BodyPart { Head, Body, Limb }
}

impl BodyPart {
    pub fn multiplier(self, rules: &Rules) -> Ratio {
        match self {
            Self::Head => rules.hunts.combat.head,
            Self::Body => rules.hunts.combat.body,
            Self::Limb => rules.hunts.combat.limb,
        }
    }
}

/// A zombie that a hero is fighting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zombie {
    pub kind: Id,
    pub hp: u64,
    pub risen: Option<RisenIdentity>,
}

pub(in crate::rules) fn check_shoot(hero: &Hero, rules: &Rules) -> Result<(), Refusal> {
    check_bullet(hero)?;
    hero.check_energy(rules.hunts.combat.shoot_energy)
}

pub(in crate::rules) fn check_medkit(hero: &Hero, rules: &Rules) -> Result<(), Refusal> {
    hero.check_medkit(rules)?;
    hero.check_energy(rules.hunts.combat.medkit_energy)
}

/// Uses a medkit in a fight, where it costs energy.
pub(in crate::rules) fn use_medkit(hero: &mut Hero, turn: &mut Turn) {
    hero.energy = hero.energy.saturating_sub(turn.rules.hunts.combat.medkit_energy);
    hero.use_medkit(turn);
}

fn check_bullet(hero: &Hero) -> Result<(), Refusal> {
    NO_AMMO.unless(hero.ammo > 0)?;
    WEAPON_BROKEN.unless(hero.durability() > 0)
}

fn spend_bullet(hero: &mut Hero) {
    hero.ammo = hero.ammo.saturating_sub(1);
    hero.weapons.insert(hero.weapon, hero.durability().saturating_sub(1));
}

pub(super) fn strike_damage(roll: u64, kind: &ZombieKind, hero: &Hero, rules: &Rules) -> u64 {
    product(roll, &[kind.multiplier, Ratio::ONE.minus(hero.absorption(rules))]).max(1)
}

impl Zombie {
    pub(super) fn appear(hunt: &HuntKind, turn: &mut Turn) -> Option<Self> {
        Self::roll(Some(hunt), turn).inspect(|zombie| turn.tell(CombatEvent::Zombie { kind: zombie.kind }))
    }

    /// Makes a zombie for a hunt, or with none, for the wall.
    pub(in crate::rules) fn roll(hunt: Option<&HuntKind>, turn: &mut Turn) -> Option<Self> {
        let kind = *turn.dice.pick(&turn.rules.hunts.pool(hunt))?;
        Some(Self { kind: kind.id, hp: turn.rules.hunts.hp_of(kind), risen: None })
    }

    /// Returns what one strike would cost this hero.
    pub fn threat(&self, hero: &Hero, rules: &Rules) -> Span {
        let kind = rules.hunts.zombies.get(self.kind);
        kind.damage.map(|roll| strike_damage(roll, kind, hero, rules))
    }

    pub(in crate::rules) fn shoot(&mut self, hero: &mut Hero, turn: &mut Turn) -> CrateOutcome {
        let (combat, weapon) = (&turn.rules.hunts.combat, hero.held(turn.rules));
        hero.energy = hero.energy.saturating_sub(combat.shoot_energy);
        spend_bullet(hero);
        if !turn.dice.chance(hero.hit_chance(weapon, turn.rules)) {
            turn.tell(CombatEvent::Miss);
            self.strike(hero, turn);
            return CrateOutcome::Undecided;
        }
        self.take_hit(hero, turn);
        if self.hp > 0 && check_bullet(hero).is_ok() && turn.dice.chance(weapon.double_shot) {
            spend_bullet(hero);
            turn.tell(CombatEvent::DoubleShot);
            self.take_hit(hero, turn);
        }
        if self.hp > 0 {
            return CrateOutcome::Undecided;
        }
        let xp = turn.dice.roll(combat.kill_xp);
        hero.gain_xp(xp);
        turn.tell(CombatEvent::Kill { xp });
        CrateOutcome::Opened { items: 1 }
    }

    fn retreat(&self, hero: &mut Hero, turn: &mut Turn) -> CrateOutcome {
        let combat = &turn.rules.hunts.combat;
        hero.energy = hero.energy.saturating_sub(combat.retreat_energy);
        if turn.dice.chance(combat.retreat_chance) {
            turn.tell(CombatEvent::Retreated);
            return CrateOutcome::Lost;
        }
        turn.tell(CombatEvent::RetreatFailed);
        self.strike(hero, turn);
        CrateOutcome::Undecided
    }

    fn panic(&self, hero: &mut Hero, turn: &mut Turn) -> CrateOutcome {
        turn.tell(CombatEvent::Panicked);
        hero.backpack.empty_out();
        self.strike(hero, turn);
        CrateOutcome::LeftHunt
    }

    fn take_hit(&mut self, hero: &Hero, turn: &mut Turn) {
        let part = turn.dice.pick(BodyPart::VARIANTS).copied().unwrap_or(BodyPart::Body);
        let damage = hero.damage(part.multiplier(turn.rules), turn.rules);
        let instant = turn.dice.chance(hero.instant_kill(turn.rules));
        self.hp = if instant { 0 } else { self.hp.saturating_sub(damage) };
        turn.tell(CombatEvent::Hit { part, damage, left: self.hp });
        if instant {
            turn.tell(CombatEvent::InstantKill);
        }
    }

    fn strike(&self, hero: &mut Hero, turn: &mut Turn) {
        let kind = turn.rules.hunts.zombies.get(self.kind);
        let damage = strike_damage(turn.dice.roll(kind.damage), kind, hero, turn.rules);
        hero.hp = hero.hp.saturating_sub(damage);
        turn.tell(CombatEvent::Struck { damage });
    }
}

/// Plays one round against the zombie that guards the hunt's crate.
fn fight(survivor: &mut Survivor, turn: &mut Turn, round: fn(&mut Zombie, &mut Hero, &mut Turn) -> CrateOutcome) {
    hunt::act(survivor, turn, |hunt, hero, turn| match &mut hunt.encounter {
        Some(Encounter::Fight(zombie)) => round(zombie, hero, turn),
        _ => CrateOutcome::Undecided,
    });
}

/// Fires at the zombie, which strikes back only after a miss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shoot;

impl Action for Shoot {
    fn check(&self, survivor: &Survivor, rules: &Rules, _: u64) -> Result<(), Refusal> {
        survivor.check_in(&[Situation::Combat])?;
        check_shoot(&survivor.hero, rules)
    }

    fn perform(&self, survivor: &mut Survivor, turn: &mut Turn) {
        fight(survivor, turn, Zombie::shoot);
    }
}

/// Tries to back away, giving up the crate. A failure costs a strike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Retreat;

impl Action for Retreat {
    fn check(&self, survivor: &Survivor, rules: &Rules, _: u64) -> Result<(), Refusal> {
        survivor.check_in(&[Situation::Combat])?;
        survivor.hero.check_energy(rules.hunts.combat.retreat_energy)
    }

    fn perform(&self, survivor: &mut Survivor, turn: &mut Turn) {
        fight(survivor, turn, |zombie, hero, turn| zombie.retreat(hero, turn));
    }
}

/// Drops the backpack, takes a strike and runs home. It is only for a hero who is too tired to retreat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Panic;

impl Action for Panic {
    fn check(&self, survivor: &Survivor, rules: &Rules, _: u64) -> Result<(), Refusal> {
        survivor.check_in(&[Situation::Combat])?;
        CAN_STILL_RETREAT.unless(survivor.hero.energy < rules.hunts.combat.retreat_energy)
    }

    fn perform(&self, survivor: &mut Survivor, turn: &mut Turn) {
        fight(survivor, turn, |zombie, hero, turn| zombie.panic(hero, turn));
    }
}
