//! The rules of the game. They do no I/O, read no clock and hold no text for players.
//!
//! A [`Survivor`] is everything that one player has, and an [`Action`] is something that the player does.
//! [`Survivor::apply`] turns the two, with the content's [`Rules`] and the time, into a new survivor and
//! the [`Event`]s that happened, or into a [`Refusal`]. Menus call [`Survivor::check`] to learn what is
//! available, and `apply` makes the same check first, so the two always agree.
//!
//! Each area keeps its actions, events and refusals beside its rules: [`base`], [`hunts`], [`catacombs`],
//! [`trade`], [`siege`] and [`career`]. The other modules are the basics that the areas share.

mod action;
pub mod backpack;
pub mod base;
pub mod career;
pub mod catacombs;
pub mod dice;
mod event;
pub mod hero;
pub mod hunts;
mod id;
pub mod levels;
pub mod nickname;
pub mod number;
pub mod outposts;
mod refusal;
pub mod siege;
mod survivor;
pub mod tables;
#[cfg(test)]
mod tests;
pub mod trade;

pub use action::{Action, Amount, Turn};
pub use dice::Dice;
pub use event::Event;
pub use hero::Hero;
pub(crate) use id::named;
pub use id::{Id, Named};
pub use nickname::Nickname;
pub use number::{Ratio, Span};
pub use refusal::{NOT_NOW, Refusal};
pub use survivor::{Changed, Situation, Survivor};
pub use tables::Rules;
