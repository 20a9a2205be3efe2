//! The [`Hero`], who lives at the base and goes on hunts, and the numbers that follow from their gear and gifts.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{
    Id, Ratio, Refusal, Rules, Turn,
    backpack::Backpack,
    base::{buyer::Remark, farm::Farm},
    levels::Gifts,
    number::{add, product, quotient, top_up},
    tables::{Armour, Attachment, Weapon},
};

pub const CANNOT_CARRY_MORE: Refusal = Refusal::Plain("cannot_carry_more");
pub const FULL_HEALTH: Refusal = Refusal::Plain("full_health");
pub const NO_AMMO: Refusal = Refusal::Plain("no_ammo");
pub const NO_MEDKIT: Refusal = Refusal::Plain("no_medkit");

/// What can happen to a hero anywhere.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum HeroEvent {
    /// A medkit restored `hp`, to the hero or to their runner in the catacombs.
    Healed {
        hp: u64,
    },
    Death {
        coins_lost: u64,
        medkits_lost: u64,
    },
    /// The hero died with this loot, and one of the risen carries it now.
    Rose {
        loot: Backpack,
    },
}

/// A player's lasting character, with all that they own. In the catacombs a runner stands in for them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hero {
    pub level: u64,
    pub xp: u64,
    pub hp: u64,
    pub energy: u64,
    pub max_energy: u64,
    pub coins: u64,
    pub ammo: u64,
    pub medkits: u64,
    pub base_damage: u64,
    pub armour: Id,
    pub weapon: Id,
    /// Every weapon owned, with its durability.
    pub weapons: BTreeMap<Id, u64>,
    pub backpack: Backpack,
    /// The loot that is kept at home, where neither the buyer nor death takes it.
    pub stash: Backpack,
    /// This is set once the hero has used the stash or been advised to.
    pub knows_of_stash: bool,
    pub attachments: BTreeSet<Id>,
    pub farm: Farm,
    pub gifts: Gifts,
    /// This is set from a rest until the hero next searches a crate or shoots from the wall.
    pub rested: bool,
    pub last_remark: Option<Remark>,
    /// All the coins ever given to the wall.
    pub fortified: u64,
}

impl Hero {
    pub fn new(rules: &Rules) -> Self {
        let start = &rules.hero.start;
        Self {
            level: 1,
            xp: 0,
            hp: rules.base.armours.get(start.armour).max_hp,
            energy: start.energy,
            max_energy: start.energy,
            coins: start.coins,
            ammo: start.ammo,
            medkits: start.medkits,
            base_damage: start.base_damage,
            armour: start.armour,
            weapon: start.weapon,
            weapons: BTreeMap::from([(start.weapon, rules.base.bench.durability)]),
            backpack: Backpack::default(),
            stash: Backpack::default(),
            knows_of_stash: false,
            attachments: BTreeSet::new(),
            farm: Farm::default(),
            gifts: Gifts::default(),
            rested: false,
            last_remark: None,
            fortified: 0,
        }
    }

    pub fn worn<'a>(&self, rules: &'a Rules) -> &'a Armour {
        rules.base.armours.get(self.armour)
    }

    pub fn held<'a>(&self, rules: &'a Rules) -> &'a Weapon {
        rules.base.weapons.get(self.weapon)
    }

    pub fn durability(&self) -> u64 {
        self.weapons.get(&self.weapon).copied().unwrap_or(0)
    }

    pub fn max_hp(&self, rules: &Rules) -> u64 {
        add(self.worn(rules).max_hp, self.gifts.hp)
    }

    pub fn absorption(&self, rules: &Rules) -> Ratio {
        let total = self.worn(rules).absorption.plus(self.gifts.absorption);
        total.min(rules.hero.gifts.absorption_cap)
    }

    pub fn instant_kill(&self, rules: &Rules) -> Ratio {
        let total = self.held(rules).instant_kill.plus(self.gifts.instant_kill);
        total.min(rules.hero.gifts.instant_kill_cap)
    }

    pub fn damage(&self, body_part: Ratio, rules: &Rules) -> u64 {
        let gifts = Ratio::ONE.plus(self.gifts.damage);
        let factors = [body_part, self.worn(rules).damage, self.weapon_damage(self.held(rules), rules), gifts];
        product(self.base_damage, &factors).max(1)
    }

    /// Returns a weapon's damage multiplier, with this hero's attachments for it.
    pub fn weapon_damage(&self, weapon: &Weapon, rules: &Rules) -> Ratio {
        let attachments = self.fitted_to(weapon.id, rules).fold(Ratio::ONE, |total, made| total.plus(made.damage));
        weapon.damage.scaled(attachments)
    }

    /// Returns a weapon's chance to hit, with this hero's attachments for it.
    pub fn hit_chance(&self, weapon: &Weapon, rules: &Rules) -> Ratio {
        let combat = &rules.hunts.combat;
        let accuracy = self.fitted_to(weapon.id, rules).map(|made| made.accuracy).fold(weapon.accuracy, add);
        combat.hit_chance.plus(combat.hit_chance_per_accuracy.times(accuracy)).as_chance()
    }

    pub fn stealth(&self, rules: &Rules) -> Ratio {
        self.fitted(rules).fold(self.worn(rules).stealth, |total, made| total.plus(made.stealth))
    }

    /// Returns how long one crate takes, given how long it takes at a loot speed of 100%.
    pub fn search_ms(&self, standard_ms: u64, rules: &Rules) -> u64 {
        let gifts = Ratio::ONE.plus(self.gifts.loot_speed);
        quotient(standard_ms, &[self.worn(rules).loot_speed, self.held(rules).loot_speed, gifts])
    }

    /// Returns the attachments that are working now, which are those of the weapon in hand.
    pub fn fitted<'a>(&self, rules: &'a Rules) -> impl Iterator<Item = &'a Attachment> {
        self.fitted_to(self.weapon, rules)
    }

    fn fitted_to<'a>(&self, weapon: Id, rules: &'a Rules) -> impl Iterator<Item = &'a Attachment> {
        self.attachments.iter().filter_map(|id| rules.home.attachment(*id)).filter(move |made| made.weapon == weapon)
    }

    /// Counts an item in the backpack and the stash together.
    pub fn owned(&self, item: Id) -> u64 {
        add(self.backpack.count(item), self.stash.count(item))
    }

    /// Takes items from the backpack and then from the stash, and returns them.
    pub(super) fn use_up(&mut self, item: Id, count: u64) -> Backpack {
        let from_backpack = count.min(self.backpack.count(item));
        let taken = self.backpack.take(item, from_backpack);
        taken.into_iter().chain(self.stash.take(item, count - from_backpack)).collect()
    }

    pub(super) fn check_energy(&self, need: u64) -> Result<(), Refusal> {
        Refusal::NotEnoughEnergy { need }.unless(self.energy >= need)
    }

    pub(super) fn check_medkit(&self, rules: &Rules) -> Result<(), Refusal> {
        NO_MEDKIT.unless(self.medkits > 0)?;
        FULL_HEALTH.unless(self.hp < self.max_hp(rules))
    }

    pub(super) fn use_medkit(&mut self, turn: &mut Turn) {
        self.medkits = self.medkits.saturating_sub(1);
        let max_hp = self.max_hp(turn.rules);
        let hp = top_up(&mut self.hp, turn.rules.hunts.medkit_hp, max_hp);
        turn.tell(HeroEvent::Healed { hp });
    }

    pub(super) fn die(&mut self, turn: &mut Turn) {
        let death = &turn.rules.hero.death;
        let kept = product(self.coins, &[death.coins_kept]);
        turn.tell(HeroEvent::Death { coins_lost: self.coins.saturating_sub(kept), medkits_lost: self.medkits });
        self.coins = kept;
        self.medkits = 0;
        if !self.backpack.is_empty() {
            turn.tell(HeroEvent::Rose { loot: std::mem::take(&mut self.backpack) });
        }
        self.hp = product(self.max_hp(turn.rules), &[death.wakes_with_hp]).max(1);
    }
}
