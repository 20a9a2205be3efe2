//! Why the rules say no.

use super::{
    Id,
    catacombs::{Kit, WeaponKind},
    crafting::Haul,
};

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
    NotEnoughItems { item: Id, short_by: u64 },
    NothingToMove(Haul),
    NothingToUnpack,
    AlreadyFitted,
    WeaponNotOwned(Id),
    NoRig,
    FarmComplete,
    FarmCharged,
    NothingMined,
    DailyDone,
    Downed,
    NoSiege,
    UnderSiege,
}

impl Refusal {
    pub(super) fn unless(self, allowed: bool) -> Result<(), Self> {
        if allowed { Ok(()) } else { Err(self) }
    }

    pub(super) fn unless_affordable(price: u64, coins: u64) -> Result<(), Self> {
        Self::NotEnoughCoins { short_by: price.saturating_sub(coins) }.unless(price <= coins)
    }
}
