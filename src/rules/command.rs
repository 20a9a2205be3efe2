//! What a player can do.

use super::{
    Id,
    catacombs::{Difficulty, Move},
    crafting::Haul,
    farm::Chore,
    levels::Gift,
    stealth::Tactic,
    workshop::Supply,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Buy(Supply, Amount),
    Repair,
    Wear(Id),
    Wield(Id),
    Sell,
    Rest,
    Unpack,
    Attach(Id),
    Farm(Chore),
    /// To the stash or from it; with no item, everything.
    Haul(Haul, Option<Id>, Amount),
    TakeGift(Gift),
    StartHunt(Id),
    Search,
    Medkit,
    LeaveHunt,
    Shoot,
    Retreat,
    Panic,
    Evade(Tactic),
    StartRun(Difficulty),
    ReturnToRun,
    Run(Move),
    Surface,
    AbandonRun,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    /// As many as fit and are affordable.
    All,
    Exactly(u64),
}

impl Amount {
    pub fn of(self, all: u64) -> u64 {
        match self {
            Self::All => all,
            Self::Exactly(count) => count,
        }
    }
}
