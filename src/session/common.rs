//! The commands that belong to no one screen.

use super::{Denial, FIXED, Request, Screen, Setting, parse::Parser, typo};
use crate::rules::{Id, Named, Survivor, named, nickname::fold};
use crate::session::Command;

named!(Common {
    Help,
    Look,
    Stats,
    Save,
    Who,
    Top,
    Say,
    Tell,
    Json,
    Text,
    Color,
    Reader,
    Encoding,
    Password,
    Back,
    Exit,
    Mail,
    News,
    Ignore,
    Unignore,
    Quiet,
    Report,
    Watch,
    Watchers,
    Replay,
    Give,
    Fortify
});

named! {
    /// What `help` can explain.
    Topic {
        Hunts, Combat, Stealth, Death, Levels, Hospital, Rest, Armour, Weapons, Bench, Attachments, Buyer, Stash, Farm,
        Catacombs, Enemies, Finds, Records, Radio, Daily, Replays, Watching, Risen, Sieges, Market,
    }
}

impl Common {
    pub fn works_before_login(self) -> bool {
        use Common::{Back, Color, Encoding, Exit, Help, Json, Look, Reader, Text};
        matches!(self, Help | Look | Json | Text | Color | Reader | Encoding | Back | Exit)
    }

    /// The general help only names these; their topics explain them.
    pub fn is_social(self) -> bool {
        self > Self::Exit
    }

    pub(super) fn usage(self) -> Denial {
        Denial::Usage { group: FIXED, id: Id::of(self.name()) }
    }
}

impl Parser<'_> {
    /// `None` if `word` is not a common command.
    pub(super) fn common(&self, word: &str, arguments: &str) -> Option<Result<Request, Denial>> {
        let mut languages = self.content.locales().iter().map(|locale| locale.language);
        if let Some(language) = languages.find(|language| arguments.is_empty() && self.means(word, language)) {
            return Some(Ok(Request::Set(Setting::Language(language))));
        }
        let common = self.usable_commons().find(|common| self.means(word, common.name()))?;
        Some(self.perform_common(common, arguments))
    }

    pub(super) fn usable_commons(&self) -> impl Iterator<Item = Common> {
        Common::all().filter(|common| self.survivor.is_some() || common.works_before_login())
    }

    fn topic(&self, word: &str) -> Result<Request, Denial> {
        let words = |topic: Topic| self.content.vocabulary.words("topic", topic.name());
        match Topic::all().find(|topic| words(*topic).any(|known| known == word)) {
            Some(topic) => Ok(Request::Explain(topic)),
            // The general help lists these.
            None if self.usable_commons().any(|common| self.means(word, common.name())) => Ok(Request::Help),
            None => Err(Denial::UnknownTopic(typo::nearest(word, Topic::all().flat_map(words)))),
        }
    }

    pub(super) fn perform_common(&self, common: Common, arguments: &str) -> Result<Request, Denial> {
        let argument = fold(arguments);
        let request = match (common, arguments) {
            (Common::Help, "") => Some(Request::Help),
            (Common::Help, _) => return self.topic(&argument),
            (Common::Look, "") => Some(Request::Look),
            (Common::Stats, "") => Some(Request::Stats),
            (Common::Save, "") => Some(Request::Save),
            (Common::Who | Common::Top | Common::Say | Common::Tell, _) => return self.social(common, arguments),
            _ if common.is_social() => return self.social(common, arguments),
            (Common::Json, "") => Some(Request::Set(Setting::Json(true))),
            (Common::Json, _) if argument == "full" => Some(Request::Set(Setting::DetailedJson)),
            (Common::Text, "") => Some(Request::Set(Setting::Json(false))),
            (Common::Color, _) => self.switch(&argument).map(|on| Request::Set(Setting::Color(on))),
            (Common::Reader, _) => self.switch(&argument).map(|on| Request::Set(Setting::Reader(on))),
            (Common::Encoding, "") => Some(Request::Open(Screen::Encoding)),
            (Common::Encoding, name) => self.on(Screen::Encoding).choice(name).and_then(Result::ok),
            (Common::Password, "") if self.screen == Screen::Base => Some(Request::Open(Screen::Password)),
            (Common::Password, "") => return Err(Denial::NotAtBase),
            (Common::Back, "") => return self.back(),
            (Common::Exit, "") if self.survivor.is_some_and(in_combat) => return Err(Denial::InCombat),
            (Common::Exit, "") => Some(Request::Exit),
            _ => None,
        };
        request.ok_or(common.usage())
    }

    pub(super) fn switch(&self, word: &str) -> Option<bool> {
        [("on", true), ("off", false)].into_iter().find(|(id, _)| self.means(word, id)).map(|(_, on)| on)
    }

    fn back(&self) -> Result<Request, Denial> {
        match self.screen {
            Screen::Nickname => Err(Denial::NoWayBack),
            _ if self.survivor.is_none() => Ok(Request::Open(Screen::Nickname)),
            Screen::Confirm => Ok(Request::Open(Screen::Resume)),
            Screen::Resume | Screen::Board | Screen::Stairs => {
                Ok(Request::Play { command: Command::Surface, then: Screen::Base })
            }
            screen => screen.above().map(Request::Open).ok_or(Denial::NoWayBack),
        }
    }
}

fn in_combat(survivor: &Survivor) -> bool {
    survivor.situation().is_combat()
}
