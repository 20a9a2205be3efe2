//! Behind the gateway, a connection outlives the game. Its link is then [`Resumable`], and the gateway keeps its state.
//!
//! A feature lists the values that belong to that state as [`Kept`]. All else is read from the storage again.

use std::any::Any;

use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::{RawValue, to_raw_value};

use super::Values;
use crate::rules::Id;

/// What a link through the gateway has beyond any other.
pub trait Resumable: Send {
    /// Takes the state that an earlier game has left of this connection, if any.
    fn take_state(&mut self) -> Option<String>;

    /// Says that the connection is as it was, so the pause is over.
    fn note_resumption(&mut self);

    /// Returns the line that was received last.
    fn line(&self) -> NumberedLine;

    /// Queues the state for the gateway to keep, unless it is the same as before.
    fn keep(&mut self, state: String, language: Option<Id>);

    /// Sends what is queued, and says that the last line has been dealt with. The gateway gets all of that or none.
    fn answer(&mut self);

    /// Says that the current line is about to be heard by others, so that it isn't heard again after a crash.
    fn note_speech(&mut self);

    /// Sends what is queued, and says that the connection is not to be resumed.
    fn end(&mut self);

    /// Returns whether the game is stopping only to make way for another.
    fn is_suspending(&self) -> bool;

    /// Waits until the other connections that are being resumed or suspended have come as far.
    fn wait_for_others(&mut self) -> BoxFuture<'_, ()>;
}

/// What tells one line from all others.
#[derive(Clone, Copy, Default)]
pub struct NumberedLine {
    pub connection: u64,
    pub number: u64,
    pub attempt: Attempt,
}

/// Whether an earlier game has been sent the same line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Attempt {
    #[default]
    First,
    Again,
    /// Other players have heard it already.
    AgainAfterSpeech,
}

/// A type whose value in a connection's `values` or `screen_values` outlasts the game.
pub struct Kept {
    /// A later version of the server finds the value by this name. If it can't read it, it does without.
    pub name: &'static str,
    pub print: fn(&Values) -> Option<Box<RawValue>>,
    pub restore: fn(&mut Values, &RawValue),
}

impl Kept {
    pub const fn of<T: Any + Send + Sync + Serialize + DeserializeOwned>(name: &'static str) -> Self {
        Self {
            name,
            print: |values| to_raw_value(values.get::<T>()?).ok(),
            restore: |values, json| {
                if let Ok(value) = serde_json::from_str::<T>(json.get()) {
                    values.set(value);
                }
            },
        }
    }
}
