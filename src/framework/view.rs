//! A [`View`] is all that a reply may be drawn from. It holds values that have been read, and no way to read more.

use super::{Registry, Screen, Values};
use crate::{
    account::{Radio, Status},
    config::Config,
    content::{Content, LANGUAGES, Locale},
    rules::{Action, Event, Hero, NOT_NOW, Nickname, Refusal, Rules, Survivor, career::Career, catacombs::Run},
    text::{Fact, Style, Words, say},
};

/// One client's picture of the game at one moment.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub registry: &'a Registry,
    pub config: &'a Config,
    pub content: &'a Content,
    /// A daily try or a replay may be under older rules than those of `content`.
    pub rules: &'a Rules,
    pub locale: &'a Locale,
    pub style: Style,
    pub screen: &'static Screen,
    pub player: Option<(&'a Nickname, &'a Survivor)>,
    pub career: Option<&'a Career>,
    pub radio: Option<&'a Radio>,
    pub status: Option<&'a Status>,
    /// Whether the reader is someone else than `player`, and so is told about them.
    pub is_watching: bool,
    /// How long a crate takes at a loot speed of 100%.
    pub search_ms: u64,
    /// The game's time, in Unix milliseconds.
    pub now_ms: u64,
    /// What the screen keeps, and what its readers have read.
    pub values: &'a Values,
}

impl<'a> View<'a> {
    pub fn words(&self) -> Words<'a> {
        Words(self.locale, self.player.filter(|_| self.is_watching).map(|(nickname, _)| nickname))
    }

    pub fn survivor(&self) -> Option<&'a Survivor> {
        self.player.map(|(_, survivor)| survivor)
    }

    pub fn hero(&self) -> Option<&'a Hero> {
        self.survivor().map(|survivor| &survivor.hero)
    }

    pub fn run(&self) -> Option<&'a Run> {
        self.survivor()?.current_run()
    }

    /// Describes events as JSON has them.
    pub fn facts<'e>(&self, events: impl IntoIterator<Item = &'e Event>) -> Vec<Fact> {
        events.into_iter().map(|event| self.registry.describe(event, self.words()).1).collect()
    }

    /// Says how long ago a Unix time was.
    pub fn ago(&self, then_ms: u64) -> String {
        let minutes = self.now_ms.saturating_sub(then_ms) / 60_000;
        say!(self.words(), "ago", days = minutes / (24 * 60), hours = minutes / 60, minutes)
    }

    /// Asks the rules whether the hero could play an action now.
    pub fn check(&self, action: &dyn Action) -> Result<(), Refusal> {
        self.survivor().ok_or(NOT_NOW)?.check(action, self.rules, self.now_ms)
    }

    /// Returns this view as it would be on another screen.
    pub fn on(&self, screen: &'static Screen) -> Self {
        Self { screen, ..*self }
    }

    /// Returns this view as another player has it, on the screen that their situation calls for.
    pub fn of_player(&self, nickname: &'a Nickname, survivor: &'a Survivor) -> Self {
        static NOTHING: Values = Values::new();
        let screen = self.registry.default_screen(survivor).unwrap_or(self.screen);
        let (player, rules) = (Some((nickname, survivor)), &self.content.rules);
        Self { screen, player, career: None, is_watching: true, rules, values: &NOTHING, ..*self }
    }

    /// Returns this view in each language that the reader might know.
    pub fn translations(self) -> impl Iterator<Item = Self> {
        let mut others = self.content.locales().iter().rev().filter(|other| LANGUAGES.contains(&&*other.language));
        let second = self.style.all_languages.then(|| others.find(|other| other.language != self.locale.language));
        [self].into_iter().chain(second.flatten().map(|locale| Self { locale, ..self }))
    }
}
