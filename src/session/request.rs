//! What a line asks for, and the reasons for saying no.

use super::{Password, Screen, Topic, typo::Suggestion};
use crate::game::{Command, Id, Nickname, Refusal, catacombs::Difficulty, nickname::NicknameError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Open(Screen),
    Look,
    Help,
    Explain(Topic),
    Exit,
    Set(Setting),

    Identify(Nickname),
    Verify(Password),
    /// A new password, typed twice.
    Adopt(Password),

    Play {
        command: Command,
        then: Screen,
    },
    SearchAll,
    Stats,
    Save,
    Who {
        page: u64,
    },
    Top(Option<Difficulty>),
    Say(String),
    Tell(Nickname, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Language(Id),
    Json(bool),
    Color(bool),
    Reader(bool),
    Encoding(Encoding),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum Encoding {
    #[default]
    #[strum(serialize = "utf-8")]
    Utf8,
    #[strum(serialize = "cp1251")]
    Cp1251,
    #[strum(serialize = "koi8-r")]
    Koi8R,
    #[strum(serialize = "cp866")]
    Cp866,
}

impl crate::game::Named for Encoding {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Denial {
    Rules(Refusal),
    Unknown(Option<Suggestion>),
    /// What followed a word means nothing on the screen that the word leads to.
    UnknownAnswer(Screen, Option<Suggestion>),
    UnknownItem(Option<Suggestion>),
    UnknownTopic(Option<Suggestion>),
    BadAmount,
    /// The word was understood and what followed it was not.
    Usage {
        group: &'static str,
        id: Id,
    },
    InCombat,
    NoWayBack,
    NotAtBase,
    LineTooLong {
        limit: u64,
    },
    BadEncoding,
    BadJson,
    Stale,
    SaveFailed,
    Interrupted,
    Nickname(NicknameError),
    NicknameTaken,
    AccountUnreadable,
    NoPassword,
    PasswordLength,
    PasswordsDiffer,
    WrongPassword,
    LoginFailed,
    TooManyLogins,
    TooManyRegistrations,
    TooManyMessages,
    NotOnline,
    TellSelf,
}

impl Denial {
    pub fn suggestion(self) -> Option<Suggestion> {
        match self {
            Self::Unknown(word) | Self::UnknownAnswer(_, word) | Self::UnknownItem(word) | Self::UnknownTopic(word) => {
                word
            }
            _ => None,
        }
    }
}
