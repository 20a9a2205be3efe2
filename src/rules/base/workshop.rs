//! What the hero buys at the base. [`Buy`] gets a [`Supply`] on the terms of a [`Quote`], and [`Repair`],
//! [`Wear`] and [`Wield`] see to the gear.

use serde::{Deserialize, Serialize};

use crate::rules::{
    Action, Amount, Hero, Id, NOT_NOW, Refusal, Rules, Survivor, Turn,
    hero::{CANNOT_CARRY_MORE, FULL_HEALTH},
    named,
    number::{add, times},
};

pub const WEAPON_INTACT: Refusal = Refusal::Plain("weapon_intact");

/// What happens in the workshop and the hospital. In each event, `coins` is what the hero paid.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum WorkshopEvent {
    Bought { supply: Supply, count: u64, coins: u64 },
    Repaired { weapon: Id, coins: u64 },
    ArmourWorn { armour: Id, hp_lost: u64 },
    WeaponBought { weapon: Id, coins: u64 },
    WeaponTaken { weapon: Id },
}

named! {
    /// Something that is bought by the piece.
    Supply { Health, Ammo, Medkits }
}

/// The terms on which one hero can buy a supply.
#[derive(Clone, Copy, Debug)]
pub struct Quote {
    pub price: u64,
    pub have: u64,
    pub cap: u64,
    /// The largest number that fits and is affordable.
    pub most: u64,
}

pub fn quote(hero: &Hero, supply: Supply, rules: &Rules) -> Quote {
    let bench = &rules.base.bench;
    let (price, have, cap) = match supply {
        Supply::Health => (rules.base.hospital.coins_per_hp, hero.hp, hero.max_hp(rules)),
        Supply::Ammo => (bench.ammo_price, hero.ammo, bench.ammo_max),
        Supply::Medkits => (bench.medkit_price, hero.medkits, bench.medkit_max),
    };
    let affordable = hero.coins.checked_div(price).unwrap_or(u64::MAX);
    Quote { price, have, cap, most: cap.saturating_sub(have).min(affordable) }
}

/// Says whether the hero could buy this, wherever they are now.
pub fn check_buy(hero: &Hero, supply: Supply, amount: Amount, rules: &Rules) -> Result<(), Refusal> {
    let Quote { price, have, cap, most } = quote(hero, supply, rules);
    let full = if supply == Supply::Health { FULL_HEALTH } else { CANNOT_CARRY_MORE };
    full.unless(have < cap)?;
    Refusal::unless_affordable(price, hero.coins)?;
    Refusal::TooMany { most }.unless(amount.of(most) <= most)
}

pub(super) fn check_repair(hero: &Hero, rules: &Rules) -> Result<(), Refusal> {
    WEAPON_INTACT.unless(hero.durability() < rules.base.bench.durability)?;
    Refusal::unless_affordable(rules.base.bench.repair_price, hero.coins)
}

/// Returns the hero's counter for a supply.
pub(super) fn stock(hero: &mut Hero, supply: Supply) -> &mut u64 {
    match supply {
        Supply::Health => &mut hero.hp,
        Supply::Ammo => &mut hero.ammo,
        Supply::Medkits => &mut hero.medkits,
    }
}

/// Buys health, ammunition or medkits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Buy {
    pub supply: Supply,
    pub amount: Amount,
}

impl Action for Buy {
    fn check(&self, survivor: &Survivor, rules: &Rules, _: u64) -> Result<(), Refusal> {
        survivor.check_at_base()?;
        check_buy(&survivor.hero, self.supply, self.amount, rules)
    }

    fn perform(&self, Survivor { hero, .. }: &mut Survivor, turn: &mut Turn) {
        let quote = quote(hero, self.supply, turn.rules);
        let count = self.amount.of(quote.most);
        let coins = times(count, quote.price);
        hero.coins = hero.coins.saturating_sub(coins);
        *stock(hero, self.supply) += count;
        turn.tell(WorkshopEvent::Bought { supply: self.supply, count, coins });
    }
}

/// Restores the durability of the weapon in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repair;

impl Action for Repair {
    fn check(&self, survivor: &Survivor, rules: &Rules, _: u64) -> Result<(), Refusal> {
        survivor.check_at_base()?;
        check_repair(&survivor.hero, rules)
    }

    fn perform(&self, Survivor { hero, .. }: &mut Survivor, turn: &mut Turn) {
        let bench = &turn.rules.base.bench;
        hero.coins = hero.coins.saturating_sub(bench.repair_price);
        hero.weapons.insert(hero.weapon, bench.durability);
        turn.tell(WorkshopEvent::Repaired { weapon: hero.weapon, coins: bench.repair_price });
    }
}

/// Puts on an armour, which is free and never heals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wear {
    pub armour: Id,
}

impl Action for Wear {
    fn check(&self, survivor: &Survivor, rules: &Rules, _: u64) -> Result<(), Refusal> {
        survivor.check_at_base()?;
        NOT_NOW.unless(rules.base.armours.find(self.armour).is_some())
    }

    fn perform(&self, Survivor { hero, .. }: &mut Survivor, turn: &mut Turn) {
        let hp_lost = self.trims(hero, turn.rules);
        (hero.armour, hero.hp) = (self.armour, hero.hp - hp_lost);
        turn.tell(WorkshopEvent::ArmourWorn { armour: self.armour, hp_lost });
    }
}

impl Wear {
    /// Returns the HP that the hero has above this armour's maximum.
    pub fn trims(self, hero: &Hero, rules: &Rules) -> u64 {
        hero.hp.saturating_sub(add(rules.base.armours.get(self.armour).max_hp, hero.gifts.hp))
    }
}

/// Takes a weapon in hand, but never buys it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WieldOwned(pub Wield);

impl Action for WieldOwned {
    fn check(&self, survivor: &Survivor, rules: &Rules, now_ms: u64) -> Result<(), Refusal> {
        Refusal::WeaponNotOwned(self.0.weapon).unless(survivor.hero.weapons.contains_key(&self.0.weapon))?;
        self.0.check(survivor, rules, now_ms)
    }

    fn perform(&self, survivor: &mut Survivor, turn: &mut Turn) {
        self.0.perform(survivor, turn);
    }
}

/// Takes a weapon in hand, and first buys it if the hero doesn't own it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wield {
    pub weapon: Id,
}

impl Action for Wield {
    fn check(&self, survivor: &Survivor, rules: &Rules, _: u64) -> Result<(), Refusal> {
        survivor.check_at_base()?;
        let price = rules.base.weapons.find(self.weapon).ok_or(NOT_NOW)?.price;
        if survivor.hero.weapons.contains_key(&self.weapon) {
            return Ok(());
        }
        Refusal::unless_affordable(price, survivor.hero.coins)
    }

    fn perform(&self, Survivor { hero, .. }: &mut Survivor, turn: &mut Turn) {
        let weapon = self.weapon;
        hero.weapon = weapon;
        if hero.weapons.contains_key(&weapon) {
            return turn.tell(WorkshopEvent::WeaponTaken { weapon });
        }
        let coins = hero.held(turn.rules).price;
        hero.coins = hero.coins.saturating_sub(coins);
        hero.weapons.insert(weapon, turn.rules.base.bench.durability);
        turn.tell(WorkshopEvent::WeaponBought { weapon, coins });
    }
}
