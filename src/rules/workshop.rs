//! What the hero buys at the base: gear, repairs, supplies and health.

use super::{Amount, Event, Hero, Id, Refusal, Rules, Turn, named, number::times};

named! {
    /// Whatever is bought by the piece.
    Supply { Health, Ammo, Medkits }
}

/// The terms on which one hero can buy a supply.
#[derive(Clone, Copy, Debug)]
pub struct Quote {
    pub price: u64,
    pub have: u64,
    pub cap: u64,
    /// As many as fit and are affordable.
    pub most: u64,
}

impl Hero {
    pub fn quote(&self, supply: Supply, rules: &Rules) -> Quote {
        let bench = &rules.base.bench;
        let (price, have, cap) = match supply {
            Supply::Health => (rules.base.hospital.coins_per_hp, self.hp, self.max_hp(rules)),
            Supply::Ammo => (bench.ammo_price, self.ammo, bench.ammo_max),
            Supply::Medkits => (bench.medkit_price, self.medkits, bench.medkit_max),
        };
        let affordable = self.coins.checked_div(price).unwrap_or(u64::MAX);
        Quote { price, have, cap, most: cap.saturating_sub(have).min(affordable) }
    }

    pub fn check_buy(&self, supply: Supply, amount: Amount, rules: &Rules) -> Result<(), Refusal> {
        let Quote { price, have, cap, most } = self.quote(supply, rules);
        let full = if supply == Supply::Health { Refusal::FullHealth } else { Refusal::CannotCarryMore };
        full.unless(have < cap)?;
        Refusal::unless_affordable(price, self.coins)?;
        Refusal::TooMany { most }.unless(amount.of(most) <= most)
    }

    pub(super) fn buy(&mut self, supply: Supply, amount: Amount, turn: &mut Turn) {
        let quote = self.quote(supply, turn.rules);
        let count = amount.of(quote.most);
        let coins = times(count, quote.price);
        self.coins = self.coins.saturating_sub(coins);
        *self.stock(supply) += count;
        turn.tell(Event::Bought { supply, count, coins });
    }

    pub(super) fn stock(&mut self, supply: Supply) -> &mut u64 {
        match supply {
            Supply::Health => &mut self.hp,
            Supply::Ammo => &mut self.ammo,
            Supply::Medkits => &mut self.medkits,
        }
    }

    pub(super) fn check_repair(&self, rules: &Rules) -> Result<(), Refusal> {
        Refusal::WeaponIntact.unless(self.durability() < rules.base.bench.durability)?;
        Refusal::unless_affordable(rules.base.bench.repair_price, self.coins)
    }

    pub(super) fn repair(&mut self, turn: &mut Turn) {
        let bench = &turn.rules.base.bench;
        self.coins = self.coins.saturating_sub(bench.repair_price);
        self.weapons.insert(self.weapon, bench.durability);
        turn.tell(Event::Repaired { weapon: self.weapon, coins: bench.repair_price });
    }

    pub(super) fn wear(&mut self, armour: Id, turn: &mut Turn) {
        self.armour = armour;
        self.hp = self.hp.min(self.max_hp(turn.rules));
        turn.tell(Event::ArmourWorn { armour });
    }

    pub(super) fn check_wield(&self, weapon: Id, rules: &Rules) -> Result<(), Refusal> {
        let price = rules.base.weapons.find(weapon).ok_or(Refusal::NotNow)?.price;
        if self.weapons.contains_key(&weapon) {
            return Ok(());
        }
        Refusal::unless_affordable(price, self.coins)
    }

    pub(super) fn wield(&mut self, weapon: Id, turn: &mut Turn) {
        self.weapon = weapon;
        if self.weapons.contains_key(&weapon) {
            return turn.tell(Event::WeaponTaken { weapon });
        }
        let coins = self.held(turn.rules).price;
        self.coins = self.coins.saturating_sub(coins);
        self.weapons.insert(weapon, turn.rules.base.bench.durability);
        turn.tell(Event::WeaponBought { weapon, coins });
    }
}
