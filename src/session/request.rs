//! What a line asks for, and the reasons for saying no.

use super::{Password, Screen, Topic, typo::Suggestion};
use crate::session::Command;
use crate::{
    rules::{
        Amount, Id, Nickname, Refusal, catacombs::Difficulty, catacombs::daily::Day, nickname::NicknameError,
        trade::Offer,
    },
    world::{Aisle, Rebuff, Term},
};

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
    Radio(Radio),
    Trade(Trade),
    Wall(Wall),
    Daily,
    Top {
        chart: Option<Chart>,
        page: u64,
    },
    Replay {
        chart: Chart,
        rank: u64,
    },
    Wind(Wind),
    Watch(Nickname),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Radio {
    Who {
        page: u64,
    },
    Say(String),
    Tell(Nickname, String),
    Mail {
        page: u64,
    },
    ClearMail,
    News {
        page: u64,
    },
    Ignored,
    Ignore(Nickname, bool),
    Quiet(bool),
    /// With `None`, only asks who is watching.
    Watchers(Option<bool>),
    Report(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trade {
    Give(Nickname, Offer),
    Sell {
        item: Id,
        amount: Amount,
        price: u64,
    },
    Buy {
        lot: u64,
    },
    Cancel {
        lot: u64,
    },
    Browse(Aisle),
    /// With `None`, the next.
    Page(Option<u64>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wall {
    Shoot,
    Medkit,
    /// With `None`, the neighbour who is worst off.
    Aid(Option<Nickname>),
    Fortify(u64),
}

/// A leaderboard as a player names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chart {
    Runs(Difficulty),
    Today,
    Yesterday,
    Day(Day),
    Builders,
}

/// How far to go on with a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wind {
    Move,
    Level,
    Play,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Language(Id),
    Json(bool),
    DetailedJson,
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

impl crate::rules::Named for Encoding {}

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
    World(Rebuff),
    Banned(Term),
    Muted(Term),
    NoSuchPlayer,
    NotYourself,
    /// The hero is on a hunt or in the catacombs.
    AwayFromBase,
    TooManyIgnored {
        most: u64,
    },
    NotIgnored,
    WatchingForbidden,
    GiftRefused,
    OwnLot,
    NotYourLot,
    NoNeighbour,
    NeighbourIsStocked,
}

impl From<Refusal> for Denial {
    fn from(refusal: Refusal) -> Self {
        Self::Rules(refusal)
    }
}

impl From<Rebuff> for Denial {
    fn from(rebuff: Rebuff) -> Self {
        Self::World(rebuff)
    }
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
