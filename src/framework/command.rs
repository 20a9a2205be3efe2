//! A [`Command`] is declared once, beside the function that runs it. The parser, the menus, `help` and JSON's `choices`
//! all come from that declaration.

use futures_util::future::BoxFuture;

use super::{CommandError, Context, Offers, Reply, Screen, View};
use crate::rules::{Action, Id, Refusal};

/// The group of the words that are part of the program, not of its content.
pub const FIXED: &str = "choice";

/// What running a command comes to.
pub type Outcome = Result<Reply, CommandError>;

/// A function that runs a command. If it fails with a conflict, it is called again.
pub type Handler = for<'a> fn(&'a mut Context<'_>, Call<'a>) -> BoxFuture<'a, Outcome>;

/// `handler!(name)` turns `async fn name(&mut Context, Call) -> Outcome` into a [`Handler`].
macro_rules! handler {
    ($function:expr) => {
        |context, call| Box::pin($function(context, call))
    };
}

pub(crate) use handler;

/// Something that a player can type. Its label and its words are in the message `GROUP-ID`.
#[derive(Clone, Copy)]
pub struct Command {
    pub group: &'static str,
    pub ids: Ids,
    pub behaviour: Behaviour,
    /// The screen whose menu offers it, and its position there.
    pub menu: Option<(&'static Screen, u8)>,
    /// Whether a menu gives it a number as its key.
    pub numbered: bool,
    /// If it works on every screen, this is its position among such commands, and how `help` lists it.
    pub everywhere: Option<(u8, InHelp)>,
    pub before_login: bool,
    /// Whether it works at the base and in all the menus there. So does every command of a screen that `shares_its_menu`.
    pub is_direct: bool,
    /// The verb after which it can be named at the base, as in `buy ammo`. Its words are in the message `verb-ID`.
    pub verb: Option<&'static str>,
    /// Whether its arguments are a player's own words, in which a `;` is only a letter.
    pub takes_text: bool,
    /// Says whether its arguments only name what it applies to anyway, as in `kill zombie`.
    pub is_implied: Option<fn(&View, &str) -> bool>,
    /// Whether it is of no use without arguments.
    pub needs_arguments: bool,
    /// Whether a drawn menu only names it, on one line with the others of its kind.
    pub is_minor: bool,
    /// What lists and describes its choices, if they depend on more than the hero.
    pub offers: Option<&'static dyn Offers>,
    pub is_shown: Option<fn(&View) -> bool>,
    pub check: Option<Check>,
    pub about: Option<fn(&View, Id) -> Option<String>>,
    pub price: Option<fn(&View, Id) -> Option<u64>>,
    /// The screen that it leads to once its action is played.
    pub then: Option<&'static Screen>,
}

type Check = fn(&View, Id) -> Result<(), Refusal>;

/// The ids by which a command is typed.
#[derive(Clone, Copy)]
pub enum Ids {
    One(&'static str),
    /// The command is one choice for each of several things, such as each armour.
    Each(fn(&View) -> Vec<Id>),
}

/// What a command does.
#[derive(Clone, Copy)]
pub enum Behaviour {
    /// It opens a screen. Any arguments are that screen's answer, given early.
    Open(&'static Screen),
    /// It plays an action of the rules, which also says when it is available. It takes no arguments.
    Play(fn(Id) -> Option<Box<dyn Action>>),
    Run(Handler),
}

/// How the general `help` lists a command that works everywhere.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InHelp {
    /// It has a row with its explanation.
    Row,
    /// It explains itself, so after login it is only named, and only where it is available.
    Brief,
    /// It is named among those that are about other players. A topic explains it.
    Social,
    Hidden,
}

/// One use of a command.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub group: &'static str,
    pub id: Id,
    /// What follows the command's word, cleaned and trimmed.
    pub arguments: &'a str,
    /// Which of its command's offers it is, if it was chosen by its number.
    pub offer: Option<usize>,
    /// The screen that it answers. In `workshop bench repair`, that is the bench, wherever the player is.
    pub screen: &'static Screen,
}

impl Command {
    pub const fn opening(id: &'static str, screen: &'static Screen) -> Self {
        Self::new(id, Behaviour::Open(screen))
    }

    pub const fn playing(id: &'static str, action: fn(Id) -> Option<Box<dyn Action>>) -> Self {
        Self::new(id, Behaviour::Play(action))
    }

    pub const fn running(id: &'static str, handler: Handler) -> Self {
        Self::new(id, Behaviour::Run(handler))
    }

    /// Declares one choice for each id that `ids` returns.
    pub const fn for_each(group: &'static str, ids: fn(&View) -> Vec<Id>, behaviour: Behaviour) -> Self {
        Self { group, ids: Ids::Each(ids), ..Self::new("", behaviour) }
    }

    pub const fn in_group(self, group: &'static str) -> Self {
        Self { group, ..self }
    }

    /// Offers the command in a screen's menu. Choices are sorted by position, and then numbered from 1.
    pub const fn on(self, screen: &'static Screen, position: u8) -> Self {
        Self { menu: Some((screen, position)), ..self }
    }

    pub const fn without_number(self) -> Self {
        Self { numbered: false, ..self }
    }

    /// Makes a command one that has no number, and that a drawn menu only names.
    pub const fn minor(self) -> Self {
        Self { numbered: false, is_minor: true, ..self }
    }

    pub const fn offered_by(self, offers: &'static dyn Offers) -> Self {
        Self { offers: Some(offers), ..self }
    }

    pub const fn everywhere(self, position: u8, help: InHelp) -> Self {
        Self { everywhere: Some((position, help)), ..self }
    }

    pub const fn also_before_login(self) -> Self {
        Self { before_login: true, ..self }
    }

    pub const fn direct(self) -> Self {
        Self { is_direct: true, ..self }
    }

    pub const fn after_verb(self, verb: &'static str) -> Self {
        Self { verb: Some(verb), ..self }
    }

    pub const fn taking_text(self) -> Self {
        Self { takes_text: true, ..self }
    }

    pub const fn implying(self, is_implied: fn(&View, &str) -> bool) -> Self {
        Self { is_implied: Some(is_implied), ..self }
    }

    pub const fn needing_arguments(self) -> Self {
        Self { needs_arguments: true, ..self }
    }

    /// Leaves the command out of its menu unless `is_shown` says so.
    pub const fn shown_if(self, is_shown: fn(&View) -> bool) -> Self {
        Self { is_shown: Some(is_shown), ..self }
    }

    /// Sets what a menu asks to find out whether the command is available, and why not.
    pub const fn checked_by(self, check: Check) -> Self {
        Self { check: Some(check), ..self }
    }

    /// Sets what a menu says beside the command. Without it, that is the message `about-ID` or `GROUP-ID.about`.
    pub const fn about(self, about: fn(&View, Id) -> Option<String>) -> Self {
        Self { about: Some(about), ..self }
    }

    /// Sets the coins that JSON gives as the `price` of a choice. The function returns `None` if the choice is free.
    pub const fn priced(self, price: fn(&View, Id) -> Option<u64>) -> Self {
        Self { price: Some(price), ..self }
    }

    pub const fn leading_to(self, screen: &'static Screen) -> Self {
        Self { then: Some(screen), ..self }
    }

    const fn new(id: &'static str, behaviour: Behaviour) -> Self {
        Self {
            group: FIXED,
            ids: Ids::One(id),
            behaviour,
            menu: None,
            numbered: true,
            everywhere: None,
            before_login: false,
            is_direct: false,
            verb: None,
            takes_text: false,
            is_implied: None,
            needs_arguments: false,
            is_minor: false,
            offers: None,
            is_shown: None,
            check: None,
            about: None,
            price: None,
            then: None,
        }
    }
}

impl Call<'_> {
    /// Returns the error that shows how this command is typed.
    pub fn usage(&self) -> CommandError {
        CommandError::Usage { group: self.group, id: self.id }
    }

    /// Fails with the command's usage if anything follows its word.
    pub fn expect_no_arguments(&self) -> Result<(), CommandError> {
        if self.arguments.is_empty() { Ok(()) } else { Err(self.usage()) }
    }
}
