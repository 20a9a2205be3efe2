//! A [`Reply`] is the answer to one line. It is made of [`Part`]s, and a feature adds its own kind as a [`Section`].

use super::{CommandError, Fields, View, draw};
use crate::{
    rules::Event,
    text::{Canvas, Fact, Tone},
};

/// What a command has to say. It is put into words only when it is sent.
#[derive(Default)]
pub struct Reply {
    pub error: Option<CommandError>,
    pub parts: Vec<Part>,
    /// Whether the screen is new to the player, or they have asked to see it.
    pub draw: bool,
    /// Whether JSON should have all of the hero's state, whatever the screen.
    pub shows_everything: bool,
}

/// One piece of a reply.
pub enum Part {
    /// An action was played, even if it has nothing to tell.
    Events(Vec<Event>),
    /// This is one message. The fact's name is the message's key.
    Line(Tone, Fact),
    /// This is one message with a player's words in it.
    Quote(Fact),
    /// This is why a command that did part of its work stopped there.
    CutShort(CommandError),
    Section(Box<dyn Section>),
}

/// A piece of a reply that has a layout, or JSON fields, of its own.
pub trait Section: Send + Sync {
    fn write(&self, canvas: &mut Canvas, view: &View);

    /// Adds the section's fields to a JSON reply.
    fn json(&self, _view: &View, _json: &mut Fields) {}

    /// Returns what the section adds to JSON's `events`.
    fn facts(&self, _view: &View) -> Vec<Fact> {
        Vec::new()
    }

    /// Returns whether a visitor who has not chosen a language gets the section in two.
    fn is_translated(&self) -> bool {
        true
    }
}

impl Reply {
    /// Makes a reply that only draws the screen.
    pub fn screen() -> Self {
        Self { draw: true, ..Self::default() }
    }

    /// Makes a reply of one message.
    pub fn line(tone: Tone, message: Fact) -> Self {
        Part::Line(tone, message).into()
    }

    pub fn with(mut self, part: impl Into<Part>) -> Self {
        self.parts.push(part.into());
        self
    }

    /// Returns the events of the last action that was played.
    pub fn last_events(&self) -> Option<&[Event]> {
        self.parts.iter().rev().find_map(|part| if let Part::Events(events) = part { Some(&events[..]) } else { None })
    }

    /// Writes what has happened, in each language that the reader might know.
    pub fn write(&self, canvas: &mut Canvas, view: &View) {
        for part in &self.parts {
            match part {
                Part::Section(section) if !section.is_translated() => section.write(canvas, view),
                _ => view.translations().for_each(|view| part.write(canvas, &view)),
            }
        }
        if let Some(error) = &self.error {
            for view in view.translations() {
                error.write(canvas, &view);
            }
        }
    }
}

impl Part {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        match self {
            Self::Events(events) => draw::events(canvas, view, events),
            Self::Line(tone, message) => canvas.line(*tone, &view.words().fill(message.name, &message.fields)),
            Self::Quote(message) => canvas.quote(Tone::Chat, &view.words().fill(message.name, &message.fields)),
            Self::CutShort(error) => error.write(canvas, view),
            Self::Section(section) => section.write(canvas, view),
        }
    }
}

impl<S: Section + 'static> From<S> for Part {
    fn from(section: S) -> Self {
        Self::Section(Box::new(section))
    }
}

impl From<Part> for Reply {
    fn from(part: Part) -> Self {
        Self { parts: vec![part], ..Self::default() }
    }
}

impl<S: Section + 'static> From<S> for Reply {
    fn from(section: S) -> Self {
        Part::from(section).into()
    }
}

impl From<CommandError> for Reply {
    fn from(error: CommandError) -> Self {
        Self { error: Some(error), ..Self::default() }
    }
}
