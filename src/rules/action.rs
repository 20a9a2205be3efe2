//! What a player can do. Each command that has rules is a small type that implements [`Action`], and is
//! performed within a [`Turn`].

use super::{Dice, Event, Refusal, Rules, Survivor};

/// The time that is given to the rules that never look at it: those of trade, the siege and a run's moves.
pub(super) const ANY_TIME: u64 = 0;

/// Something that a player does to their own survivor. Callers pass it to [`Survivor::check`] or
/// [`Survivor::apply`].
pub trait Action: Send + Sync {
    /// Says whether the action is possible now. Every refusal comes from here.
    fn check(&self, survivor: &Survivor, rules: &Rules, now_ms: u64) -> Result<(), Refusal>;

    /// Carries out an action that has passed [`Self::check`].
    fn perform(&self, survivor: &mut Survivor, turn: &mut Turn);
}

/// What an action works with besides the state that it changes. Only the rules can make one.
pub struct Turn<'a> {
    pub(super) rules: &'a Rules,
    pub(super) dice: &'a mut Dice,
    pub(super) events: &'a mut Vec<Event>,
    /// The Unix time in milliseconds.
    pub(super) now_ms: u64,
}

impl Turn<'_> {
    /// Adds an event of any area to those that the player will be told of.
    pub(super) fn tell(&mut self, event: impl Into<Event>) {
        self.events.push(event.into());
    }
}

/// How many of something a player asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    /// The player wants as many as there are, or as fit and are affordable.
    All,
    Exactly(u64),
}

impl Amount {
    /// Returns the number asked for, given how many "all" would be.
    pub fn of(self, all: u64) -> u64 {
        match self {
            Self::All => all,
            Self::Exactly(count) => count,
        }
    }
}
