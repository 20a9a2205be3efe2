//! A [`Screen`] is where a player is. Screens are never stored, so no save can disagree with its screen.

use std::fmt;

use futures_util::future::BoxFuture;

use super::{CommandError, Context, Encoding, Handler, Outcome, Reply, Values, View};
use crate::{
    rules::{Event, Situation},
    text::Canvas,
};

type Writer = fn(&mut Canvas, &View);
type Interceptor = for<'a> fn(&'a mut Context<'_>, Line<'a>) -> BoxFuture<'a, Option<Outcome>>;
type Reaction = for<'a> fn(&'a mut Context<'_>) -> BoxFuture<'a, ()>;
type Reopen = for<'a> fn(&'a mut Context<'_>) -> BoxFuture<'a, Result<(), CommandError>>;
type IsAnswer = fn(&View, &str) -> bool;
type WaitForChange = fn(&mut Values) -> BoxFuture<'_, ()>;
type EncodedLines = Vec<(Option<Encoding>, String)>;

/// One screen. Each is a `static`, and two are equal only if they are the same one.
pub struct Screen {
    /// JSON's `screen`, and the id in the messages `screen-NAME`, `intro-NAME` and `help-NAME`.
    pub name: &'static str,
    /// A connection's kept state calls it this. It is the name, unless another screen has that too.
    pub id: &'static str,
    /// The situations in which a hero can be on it. With none, any hero can.
    pub situations: &'static [Situation],
    /// Whether it lies over the screen that it interrupts, which is kept as it was.
    pub is_overlay: bool,
    /// Whether what is typed there is a password.
    pub is_secret: bool,
    /// Whether the connection ends once it is reached.
    pub is_final: bool,
    /// Whether a hero who is on it has left the base, though their situation doesn't say so.
    pub is_away: bool,
    /// Whether its commands work at the base and in all the other menus there.
    pub shares_its_menu: bool,
    /// Whether it comes unasked, as a fight does. A line of several commands stops when it begins or ends.
    pub is_a_surprise: bool,
    /// Whether JSON's `choices` list every action, each with its whole line. Those that need free text are then left out.
    pub spells_out_commands: bool,
    /// What `who` says of a player who is on it, if their hero's situation doesn't tell.
    pub whereabouts: Option<&'static str>,

    /// The menu that `back` leads to.
    pub above: Option<&'static Screen>,
    /// What `back` does, if it does more than open the menu above.
    pub back: Option<Handler>,
    /// Whether `help` and the page offer `back`.
    pub offers_back: bool,
    /// Whether its menu ends with a row for `back`.
    pub lists_back: bool,
    /// Whether it asks one question, so that playing an answer leads to the menu above.
    pub is_question: bool,

    /// Sees each line before the commands do, and may answer it.
    pub intercept: Option<Interceptor>,
    /// Answers the lines that no menu can list, such as amounts. The function says whether a line is one of them.
    pub free_form: Option<(IsAnswer, Handler)>,
    /// Waits for the screen to change by itself, and shows that change. Nothing is lost if the wait is cancelled.
    pub live: Option<(WaitForChange, Reaction)>,
    /// Makes ready what the screen needs when another game resumes the connection. If it fails, the player is at the base.
    pub reopen: Option<Reopen>,
    /// Runs when a line has arrived, before anything is done about it.
    pub on_input: Option<fn(&mut Context)>,

    /// Returns its title, if that is not the message `screen-NAME`.
    pub title: Option<fn(&View) -> Option<String>>,
    /// Writes what a player is told on arriving, if that is not the message `intro-NAME`.
    pub intro: Option<Writer>,
    /// Whether its menu leaves out the choices that have no number.
    pub lists_only_numbered: bool,
    /// Says whether these events have changed its menu so much that it should be drawn again.
    pub is_outdated: Option<fn(&View, &[Event]) -> bool>,
    /// Writes what follows a reply's text, if that is not just the screen whenever it is new or outdated.
    pub after_reply: Option<fn(&mut Canvas, &View, &Reply)>,
    /// Returns lines, some in encodings of their own, that stand in for the whole of a reply that would draw it.
    pub raw_lines: Option<fn(&View) -> EncodedLines>,
    pub figures: Figures,
    /// Returns its prompt, if that is not the usual one.
    pub prompt: Option<fn(&View) -> Option<String>>,
}

/// Whose numbers a screen's prompt shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Figures {
    Hero,
    /// The screen shows a run, and JSON's `run` is set on it.
    Runner,
    Nobody,
}

/// One line of input.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub typed: &'a str,
    /// The line without control characters, spare spaces and a leading `/`.
    pub clean: &'a str,
}

impl Screen {
    /// Declares a screen that a hero can be on in these situations.
    pub const fn new(name: &'static str, situations: &'static [Situation]) -> Self {
        Self {
            name,
            id: name,
            reopen: None,
            situations,
            is_overlay: false,
            is_secret: false,
            is_final: false,
            is_away: false,
            shares_its_menu: false,
            is_a_surprise: false,
            spells_out_commands: false,
            whereabouts: None,
            above: None,
            back: None,
            offers_back: false,
            lists_back: false,
            is_question: false,
            intercept: None,
            free_form: None,
            live: None,
            on_input: None,
            title: None,
            intro: None,
            lists_only_numbered: false,
            is_outdated: None,
            after_reply: None,
            raw_lines: None,
            figures: Figures::Hero,
            prompt: None,
        }
    }

    /// Returns the screen that playing one of this screen's choices leads to.
    pub fn after_answer(&'static self) -> &'static Self {
        self.above.filter(|_| self.is_question).unwrap_or(self)
    }

    /// Returns whether it is the base or one of the menus there.
    pub fn is_at_the_base(&self) -> bool {
        self.situations.first() == Some(&Situation::Base) && !self.is_away && !self.is_secret
    }

    /// Declares a menu at the base, from which `back` leads to `above`.
    pub const fn below(above: &'static Self, name: &'static str) -> Self {
        Self { above: Some(above), offers_back: true, lists_back: true, ..Self::new(name, &[Situation::Base]) }
    }

    /// Declares such a menu, whose commands also work in the others.
    pub const fn shared_below(above: &'static Self, name: &'static str) -> Self {
        Self { shares_its_menu: true, ..Self::below(above, name) }
    }

    /// Declares a screen that comes unasked.
    pub const fn surprise(name: &'static str, situations: &'static [Situation]) -> Self {
        Self { is_a_surprise: true, ..Self::new(name, situations) }
    }
}

impl PartialEq for Screen {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
