//! What a player can do.

use super::{
    Id,
    catacombs::{Difficulty, Move},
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
