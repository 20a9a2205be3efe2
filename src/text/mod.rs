//! Text in and out, apart from any feature.
//!
//! [`Words`] fills in the messages of one language, and a [`Canvas`] lays them out for a terminal. [`typed`] makes what a
//! player has typed safe to show, and [`typo`] guesses what a mistyped word was meant to be.

mod canvas;
pub mod memo;
pub mod typed;
pub mod typo;
mod value;
mod words;
mod wrap;

pub use canvas::{Canvas, Style, TableRow, Tone, bar, unbroken_list};
pub use value::{Fact, Field, Items, Value, coins, mode, name};
pub(crate) use value::{fact, fields};
pub(crate) use words::say;
pub use words::{Words, key, pick};
pub use wrap::{columns, wrap};
