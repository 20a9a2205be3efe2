//! The rules. No I/O, no clock and no player-facing text.
//!
//! Every refusal comes from [`Survivor::check`], which cannot change anything. Menus ask it what is
//! available, and [`Survivor::apply`] asks it before acting, so the two always agree.

pub mod backpack;
pub mod buyer;
pub mod catacombs;
pub mod combat;
mod command;
pub mod crafting;
pub mod daily;
pub mod dice;
mod event;
pub mod farm;
pub mod goal;
pub mod hero;
pub mod hunt;
mod id;
pub mod levels;
pub mod nickname;
pub mod number;
mod refusal;
pub mod risen;
pub mod siege;
pub mod stealth;
mod survivor;
pub mod tables;
pub mod trade;
pub mod workshop;

pub use command::{Amount, Command};
pub use dice::Dice;
pub use event::Event;
pub use hero::Hero;
pub(crate) use id::named;
pub use id::{Id, Named};
pub use nickname::Nickname;
pub use number::{Ratio, Span};
pub use refusal::Refusal;
pub use survivor::{Changed, Situation, Survivor};
pub use tables::Rules;

/// What a command works with besides the state that it changes.
struct Turn<'a> {
    rules: &'a Rules,
    dice: &'a mut Dice,
    events: &'a mut Vec<Event>,
}

impl Turn<'_> {
    fn tell(&mut self, event: Event) {
        self.events.push(event);
    }
}
