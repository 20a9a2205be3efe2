//! What members write to each other. Each [`Channel`] keeps a bounded number of [`Message`]s.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Happening, MemberId, Name, Phase, Play, crew};
use crate::rules::{NOT_NOW, Refusal, named};

const HISTORY_KEPT: usize = 30;
const NOTICES_KEPT: usize = 5;
const NOTES_KEPT: usize = 3;

named! {
    /// Where a member's words go. `Name` is the founder's name for the outpost.
    Channel { Team, Notice, Chalk, Emote, Name }
}

/// One member's words.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Message {
    pub by: MemberId,
    pub day: i64,
    pub text: String,
}

/// The outpost's channel and its notice board, the oldest first.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Talk {
    pub history: Vec<Message>,
    pub notices: Vec<Message>,
}

impl Channel {
    /// Returns how many characters a message may have.
    pub fn limit(self) -> usize {
        match self {
            Self::Team | Self::Emote => 300,
            Self::Notice => 200,
            Self::Chalk => 100,
            Self::Name => 24,
        }
    }
}

/// A member has one notice, and one note in each place, so that nobody can crowd the others out. `text` is clean already.
pub fn say(play: &mut Play, who: MemberId, channel: Channel, text: &str) -> Result<(), Refusal> {
    let sight = play.sight(who).ok_or(NOT_NOW)?;
    Refusal::TooMany { most: channel.limit() as u64 }.unless(text.chars().count() <= channel.limit())?;
    let (here, message) = (sight.member.place, Message { by: who, day: sight.day(), text: text.to_owned() });
    let keep = |list: &mut Vec<Message>, most: usize| {
        list.retain(|other| other.by != who || channel == Channel::Team);
        list.push(message);
        list.drain(..list.len().saturating_sub(most));
    };
    match channel {
        Channel::Team => keep(&mut Arc::make_mut(&mut play.outpost.talk).history, HISTORY_KEPT),
        Channel::Notice => keep(&mut Arc::make_mut(&mut play.outpost.talk).notices, NOTICES_KEPT),
        Channel::Chalk => {
            NOT_NOW.unless(sight.phase == Phase::Street)?;
            keep(&mut play.place(here).ok_or(NOT_NOW)?.notes, NOTES_KEPT);
        }
        Channel::Name => {
            crew::check_founder(&sight)?;
            play.charter().name = Name::Chosen { text: text.to_owned(), by: who };
        }
        Channel::Emote => {}
    }
    let is_local = matches!(channel, Channel::Chalk | Channel::Emote);
    let listeners = if is_local { play.company(who) } else { play.members_who(|_, _| true) };
    play.tell(listeners, Happening::Said { channel, who, message: text.to_owned() });
    Ok(())
}
