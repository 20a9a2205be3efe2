//! Why the rules say no.

use super::catacombs::{Kit, WeaponKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Refusal {
    NotNow,
    NotEnoughCoins { short_by: u64 },
    NotEnoughEnergy { need: u64 },
    TooMany { most: u64 },
    CannotCarryMore,
    FullHealth,
    WeaponIntact,
    WeaponBroken,
    NoAmmo,
    NoMedkit,
    AlreadyRested,
    NoWayOut,
    CanStillRetreat,
    StoneThrown,
    Wall,
    NothingSafe,
    NotVisited,
    AlreadyThere,
    NoWeapon(WeaponKind),
    NoBoost(Kit),
    AlreadyBoosted,
}

impl Refusal {
    pub(super) fn unless(self, allowed: bool) -> Result<(), Self> {
        if allowed { Ok(()) } else { Err(self) }
    }

    pub(super) fn unless_affordable(price: u64, coins: u64) -> Result<(), Self> {
        Self::NotEnoughCoins { short_by: price.saturating_sub(coins) }.unless(price <= coins)
    }
}
