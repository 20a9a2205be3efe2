//! Why the rules say no: the [`Refusal`].

use super::{
    Id,
    base::crafting::StashDirection,
    catacombs::{Kit, WeaponKind},
};

/// The action makes no sense in the survivor's situation, or names something that the content lacks.
pub const NOT_NOW: Refusal = Refusal::Plain("not_now");

/// The reason why an action is not possible. Only a reason that carries values has a variant of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Refusal {
    /// A reason without values, which is declared as a constant beside its rule. The text is the name of the
    /// error in JSON mode, so it may never change.
    Plain(&'static str),
    NotEnoughCoins {
        short_by: u64,
    },
    NotEnoughEnergy {
        need: u64,
    },
    LevelTooLow {
        level: u64,
    },
    TooMany {
        most: u64,
    },
    NoWeapon(WeaponKind),
    NoBoost(Kit),
    NotEnoughItems {
        item: Id,
        short_by: u64,
    },
    NothingToMove(StashDirection),
    WeaponNotOwned(Id),
}

impl Refusal {
    pub(super) fn unless(self, allowed: bool) -> Result<(), Self> {
        if allowed { Ok(()) } else { Err(self) }
    }

    pub(super) fn unless_affordable(price: u64, coins: u64) -> Result<(), Self> {
        Self::NotEnoughCoins { short_by: price.saturating_sub(coins) }.unless(price <= coins)
    }
}
