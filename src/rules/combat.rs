//! Fighting a zombie.

use strum::VariantArray;

use super::{
    Event, Hero, Id, Ratio, Refusal, Rules, Span, Turn, hunt::Outcome, named, number::product, risen::Revenant,
    tables::ZombieKind,
};

named!(BodyPart { Head, Body, Limb });

impl BodyPart {
    pub fn multiplier(self, rules: &Rules) -> Ratio {
        match self {
            Self::Head => rules.hunts.combat.head,
            Self::Body => rules.hunts.combat.body,
            Self::Limb => rules.hunts.combat.limb,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zombie {
    pub kind: Id,
    pub hp: u64,
    pub revenant: Option<Revenant>,
}

pub(super) fn check_shoot(hero: &Hero, rules: &Rules) -> Result<(), Refusal> {
    check_bullet(hero)?;
    hero.check_energy(rules.hunts.combat.shoot_energy)
}

fn check_bullet(hero: &Hero) -> Result<(), Refusal> {
    Refusal::NoAmmo.unless(hero.ammo > 0)?;
    Refusal::WeaponBroken.unless(hero.durability() > 0)
}

fn spend_bullet(hero: &mut Hero) {
    hero.ammo = hero.ammo.saturating_sub(1);
    hero.weapons.insert(hero.weapon, hero.durability().saturating_sub(1));
}

fn strike_damage(roll: u64, kind: &ZombieKind, hero: &Hero, rules: &Rules) -> u64 {
    product(roll, &[kind.multiplier, Ratio::ONE.minus(hero.absorption(rules))]).max(1)
}

impl Zombie {
    pub(super) fn appear(turn: &mut Turn) -> Option<Self> {
        Self::roll(turn).inspect(|zombie| turn.tell(Event::Zombie { kind: zombie.kind }))
    }

    pub(super) fn climb(turn: &mut Turn) -> Option<Self> {
        Self::roll(turn).inspect(|zombie| turn.tell(Event::Climber { kind: zombie.kind }))
    }

    fn roll(turn: &mut Turn) -> Option<Self> {
        let kind = turn.dice.pick(&turn.rules.hunts.zombies)?.id;
        Some(Self { kind, hp: turn.rules.hunts.combat.zombie_hp, revenant: None })
    }

    /// What one strike would cost this hero.
    pub fn threat(&self, hero: &Hero, rules: &Rules) -> Span {
        let kind = rules.hunts.zombies.get(self.kind);
        kind.damage.map(|roll| strike_damage(roll, kind, hero, rules))
    }

    pub(super) fn shoot(&mut self, hero: &mut Hero, turn: &mut Turn) -> Outcome {
        let (combat, weapon) = (&turn.rules.hunts.combat, hero.held(turn.rules));
        hero.energy = hero.energy.saturating_sub(combat.shoot_energy);
        spend_bullet(hero);
        if !turn.dice.chance(hero.hit_chance(weapon, turn.rules)) {
            turn.tell(Event::Miss);
            self.strike(hero, turn);
            return Outcome::Undecided;
        }
        self.take_hit(hero, turn);
        if self.hp > 0 && check_bullet(hero).is_ok() && turn.dice.chance(weapon.double_shot) {
            spend_bullet(hero);
            turn.tell(Event::DoubleShot);
            self.take_hit(hero, turn);
        }
        if self.hp > 0 {
            return Outcome::Undecided;
        }
        let xp = turn.dice.roll(combat.kill_xp);
        hero.gain_xp(xp);
        turn.tell(Event::Kill { xp });
        Outcome::Opened { items: 1 }
    }

    pub(super) fn retreat(&self, hero: &mut Hero, turn: &mut Turn) -> Outcome {
        let combat = &turn.rules.hunts.combat;
        hero.energy = hero.energy.saturating_sub(combat.retreat_energy);
        if turn.dice.chance(combat.retreat_chance) {
            turn.tell(Event::Retreated);
            return Outcome::Lost;
        }
        turn.tell(Event::RetreatFailed);
        self.strike(hero, turn);
        Outcome::Undecided
    }

    pub(super) fn panic(&self, hero: &mut Hero, turn: &mut Turn) -> Outcome {
        turn.tell(Event::Panicked);
        hero.backpack.empty_out();
        self.strike(hero, turn);
        Outcome::LeftHunt
    }

    fn take_hit(&mut self, hero: &Hero, turn: &mut Turn) {
        let part = turn.dice.pick(BodyPart::VARIANTS).copied().unwrap_or(BodyPart::Body);
        let damage = hero.damage(part.multiplier(turn.rules), turn.rules);
        let instant = turn.dice.chance(hero.instant_kill(turn.rules));
        self.hp = if instant { 0 } else { self.hp.saturating_sub(damage) };
        turn.tell(Event::Hit { part, damage, left: self.hp });
        if instant {
            turn.tell(Event::InstantKill);
        }
    }

    fn strike(&self, hero: &mut Hero, turn: &mut Turn) {
        let kind = turn.rules.hunts.zombies.get(self.kind);
        let damage = strike_damage(turn.dice.roll(kind.damage), kind, hero, turn.rules);
        hero.hp = hero.hp.saturating_sub(damage);
        turn.tell(Event::Struck { damage });
    }
}
