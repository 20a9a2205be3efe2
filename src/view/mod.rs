//! Events and screens as text for people, and as JSON for bots.

mod choice;
mod crafting;
mod denial;
mod event;
mod goal;
mod help;
pub mod html;
pub mod json;
mod lists;
mod map;
mod map_sentences;
mod market;
mod memo;
mod notice;
mod page;
mod push;
mod radio;
mod screen;
mod spectate;
mod stats;
pub mod text;
mod topic;
mod wall;
mod words;
mod wrap;

pub use market::Browsing;
pub use notice::Notice;
pub use push::{Farewell, Message};
pub use spectate::Showing;

use crate::{
    content::{Content, LANGUAGES, Locale},
    rules::{Nickname, Rules, Survivor, catacombs::Run},
    session::{self, Choice, Denial, Screen},
    world::{Frame, World},
};
use words::Words;

/// How one client wants to be spoken to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// Until a visitor chooses a language, they get a second one too.
    pub all_languages: bool,
    pub width: usize,
    pub color: bool,
    pub reader: bool,
    /// The client draws screens itself, and is sent their parts apart from the story.
    pub detailed: bool,
    pub plain_telnet: bool,
}

/// All that a reply may draw on.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub content: &'a Content,
    /// A daily try or a replay may be under older ones than those of `content`.
    pub rules: &'a Rules,
    pub locale: &'a Locale,
    pub style: Style,
    pub screen: Screen,
    pub player: Option<(&'a Nickname, &'a Survivor)>,
    pub search_ms: u64,
    /// Unix time.
    pub now_ms: u64,
    pub world: Option<&'a World>,
    pub sight: Option<Sight<'a>>,
}

/// What the screen shows besides the player's own hero.
#[derive(Clone, Copy)]
pub enum Sight<'a> {
    Market(Browsing),
    Player(&'a Frame),
    Replay(&'a Showing),
}

/// The answer to one line.
#[derive(Debug, Default)]
pub struct Reply {
    pub denial: Option<Denial>,
    pub notices: Vec<Notice>,
    /// The screen is new to the player, or they asked to see it.
    pub draw: bool,
}

impl From<Notice> for Reply {
    fn from(notice: Notice) -> Self {
        Self { notices: vec![notice], ..Self::default() }
    }
}

impl From<Denial> for Reply {
    fn from(denial: Denial) -> Self {
        Self { denial: Some(denial), ..Self::default() }
    }
}

impl<'a> Scene<'a> {
    fn words(&self) -> Words<'a> {
        Words(self.locale)
    }

    fn survivor(&self) -> Option<&'a Survivor> {
        self.player.map(|(_, survivor)| survivor)
    }

    fn run(&self) -> Option<&'a Run> {
        self.survivor()?.current_run()
    }

    fn choices(&self) -> Vec<Choice> {
        session::choices(self.screen, self.survivor(), self.content)
    }

    /// This scene in each language that the reader might know.
    fn translations(self) -> impl Iterator<Item = Self> {
        let mut others = self.content.locales().iter().rev().filter(|other| LANGUAGES.contains(&&*other.language));
        let second = self.style.all_languages.then(|| others.find(|other| other.language != self.locale.language));
        [self].into_iter().chain(second.flatten().map(|locale| Self { locale, ..self }))
    }
}
