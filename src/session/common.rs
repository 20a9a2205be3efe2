//! The commands that belong to no one screen.

use super::{
    Denial, FIXED, Request, Screen, Setting,
    parse::{Parser, split_word},
    text, typo,
};
use crate::game::{Command, Id, Named, Nickname, Survivor, catacombs::Difficulty, named, nickname::fold};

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
    Exit
});

named! {
    /// What `help` can explain.
    Topic {
        Hunts, Combat, Stealth, Death, Levels, Hospital, Rest, Armour, Weapons, Bench, Attachments, Buyer, Stash, Farm,
        Catacombs, Enemies, Finds, Records,
    }
}

impl Common {
    pub fn works_before_login(self) -> bool {
        use Common::{Back, Color, Encoding, Exit, Help, Json, Look, Reader, Text};
        matches!(self, Help | Look | Json | Text | Color | Reader | Encoding | Back | Exit)
    }

    fn usage(self) -> Denial {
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
        let switch = || [("on", true), ("off", false)].into_iter().find(|(id, _)| self.means(&argument, id));
        let request = match (common, arguments) {
            (Common::Help, "") => Some(Request::Help),
            (Common::Help, _) => return self.topic(&argument),
            (Common::Look, "") => Some(Request::Look),
            (Common::Stats, "") => Some(Request::Stats),
            (Common::Save, "") => Some(Request::Save),
            (Common::Who, "") => Some(Request::Who { page: 1 }),
            (Common::Who, page) => page.parse().ok().filter(|page| *page > 0).map(|page| Request::Who { page }),
            (Common::Top, "") => Some(Request::Top(None)),
            (Common::Top, _) => Difficulty::all()
                .find(|level| self.content.vocabulary.means(&argument, "difficulty", level.name()))
                .map(|level| Request::Top(Some(level))),
            (Common::Say, message) => text::chat(message).map(Request::Say),
            (Common::Tell, _) => {
                let (name, message) = split_word(arguments);
                let to = Nickname::parse(name.trim_end_matches([',', ':'])).ok();
                to.zip(text::chat(message)).map(|(to, message)| Request::Tell(to, message))
            }
            (Common::Json, "") => Some(Request::Set(Setting::Json(true))),
            (Common::Text, "") => Some(Request::Set(Setting::Json(false))),
            (Common::Color, _) => switch().map(|(_, on)| Request::Set(Setting::Color(on))),
            (Common::Reader, _) => switch().map(|(_, on)| Request::Set(Setting::Reader(on))),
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
