//! The [`Runner`] and what they carry.

use std::collections::BTreeMap;

use super::{Bonus, Find, Kit, RunEvent, Thing, Weapon, WeaponKind};
use crate::rules::{
    Refusal, Turn,
    hero::{CANNOT_CARRY_MORE, FULL_HEALTH, HeroEvent, NO_AMMO, NO_MEDKIT},
    number::{COUNTER_MAX, top_up},
    tables::{AddedBonus, Benefit, CatacombRules},
};

/// The character who goes down in a hero's place. Every run begins with a new one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Runner {
    pub hp: u64,
    pub max_hp: u64,
    pub coins: u64,
    pub weapons: BTreeMap<WeaponKind, Weapon>,
    /// The kit, and the ammunition that still waits for its weapon. No count is zero.
    pub pockets: BTreeMap<Bonus, u64>,
}

impl Runner {
    pub(super) fn new(rules: &CatacombRules) -> Self {
        let fist = Weapon { kind: WeaponKind::Fist, max_damage: rules.runner.fist_damage, uses: 0 };
        Self {
            hp: rules.runner.hp,
            max_hp: rules.runner.hp,
            coins: 0,
            weapons: BTreeMap::from([(fist.kind, fist)]),
            pockets: BTreeMap::new(),
        }
    }

    pub fn count(&self, kit: Kit) -> u64 {
        self.pockets.get(&kit.bonus()).copied().unwrap_or(0)
    }

    pub fn usable(&self, kind: WeaponKind) -> Result<&Weapon, Refusal> {
        let weapon = self.weapons.get(&kind).ok_or(Refusal::NoWeapon(kind))?;
        NO_AMMO.unless(kind == WeaponKind::Fist || weapon.uses > 0)?;
        Ok(weapon)
    }

    pub(super) fn spend(&mut self, kit: Kit) {
        match self.count(kit) {
            0 | 1 => self.pockets.remove(&kit.bonus()),
            count => self.pockets.insert(kit.bonus(), count - 1),
        };
    }

    pub(super) fn check_medkit(&self) -> Result<(), Refusal> {
        NO_MEDKIT.unless(self.count(Kit::Medkit) > 0)?;
        FULL_HEALTH.unless(self.hp < self.max_hp)
    }

    pub(super) fn use_medkit(&mut self, turn: &mut Turn) {
        self.spend(Kit::Medkit);
        let hp = top_up(&mut self.hp, turn.rules.catacombs.bonuses.medkit_hp, self.max_hp);
        turn.tell(HeroEvent::Healed { hp });
    }

    pub(super) fn check_buy(&self, kit: Kit, rules: &CatacombRules) -> Result<(), Refusal> {
        CANNOT_CARRY_MORE.unless(self.count(kit) < rules.kit(kit).carry)?;
        Refusal::unless_affordable(rules.kit(kit).price, self.coins)
    }

    pub(super) fn buy(&mut self, kit: Kit, turn: &mut Turn) {
        let coins = turn.rules.catacombs.kit(kit).price;
        self.coins = self.coins.saturating_sub(coins);
        self.stow(kit.bonus(), 1, &turn.rules.catacombs);
        turn.tell(RunEvent::KitBought { kit, coins });
    }

    /// Takes what fits of `thing`, and returns what stays on its cell.
    pub(super) fn pick_up(&mut self, thing: Thing, turn: &mut Turn) -> Option<Thing> {
        let rules = &turn.rules.catacombs;
        let (find, offered, amount) = match thing {
            Thing::Weapon(weapon) => (Find::Weapon(weapon.kind), weapon.uses, self.arm(weapon, rules)),
            // A bonus that the content has lost is worth nothing, and leaves its cell.
            Thing::Bonus(bonus @ Bonus::Added(_), amount) => {
                (Find::Bonus(bonus), amount, self.benefit(rules.bonuses.added.get(&bonus)?, amount, rules))
            }
            Thing::Bonus(bonus, amount) => (Find::Bonus(bonus), amount, self.stow(bonus, amount, rules)),
            Thing::Enemy(_) | Thing::Tower { .. } => return Some(thing),
        };
        if amount > 0 {
            turn.tell(RunEvent::Found { find, amount });
        }
        let left = Some(offered - amount).filter(|left| *left > 0)?;
        match thing {
            Thing::Weapon(weapon) => Some(Thing::Weapon(Weapon { uses: left, ..weapon })),
            Thing::Bonus(bonus, _) => Some(Thing::Bonus(bonus, left)),
            other => Some(other),
        }
    }

    fn arm(&mut self, found: Weapon, rules: &CatacombRules) -> u64 {
        let held = self.weapons.entry(found.kind).or_insert_with(|| {
            let kept = found.kind.ammunition().and_then(|ammunition| self.pockets.remove(&ammunition));
            Weapon { uses: kept.unwrap_or(0), ..found }
        });
        top_up(&mut held.uses, found.uses, rules.runner.max_uses)
    }

    /// Takes what fits of a bonus that the content has added, and returns how much that was.
    fn benefit(&mut self, bonus: &AddedBonus, amount: u64, rules: &CatacombRules) -> u64 {
        match bonus.gives {
            Benefit::Hp => top_up(&mut self.hp, amount, self.max_hp),
            Benefit::MaxHp => {
                let gained = top_up(&mut self.max_hp, amount, COUNTER_MAX);
                top_up(&mut self.hp, gained, self.max_hp);
                gained
            }
            Benefit::Uses => {
                let held = bonus.weapon.and_then(|kind| self.weapons.get_mut(&kind));
                held.map_or(0, |held| top_up(&mut held.uses, amount, rules.runner.max_uses))
            }
            Benefit::Coins => self.stow(Bonus::Coins, amount, rules),
            Benefit::Medkit => self.stow(Bonus::Medkit, amount, rules),
            Benefit::Rage => self.stow(Bonus::Rage, amount, rules),
            Benefit::Accuracy => self.stow(Bonus::Accuracy, amount, rules),
        }
    }

    fn stow(&mut self, bonus: Bonus, amount: u64, rules: &CatacombRules) -> u64 {
        let cap = match bonus {
            Bonus::Coins => return top_up(&mut self.coins, amount, COUNTER_MAX),
            Bonus::Medkit => rules.kit(Kit::Medkit).carry,
            Bonus::Rage => rules.kit(Kit::Rage).carry,
            Bonus::Accuracy => rules.kit(Kit::Accuracy).carry,
            Bonus::Arrows | Bonus::Bullets => rules.runner.max_uses,
            Bonus::Added(_) => return 0,
        };
        let fires_it = |weapon: &&mut Weapon| weapon.kind.ammunition() == Some(bonus);
        match self.weapons.values_mut().find(fires_it) {
            Some(weapon) => top_up(&mut weapon.uses, amount, cap),
            None if amount > 0 => top_up(self.pockets.entry(bonus).or_default(), amount, cap),
            None => 0,
        }
    }
}
