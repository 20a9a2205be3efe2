//! What the server says without being asked.

use super::{
    Scene, event,
    page::{Page, Tone},
    spectate, wall,
    words::{Fact, coins, fact, key, mode},
};
use crate::{
    rules::{Event, Named, Nickname, catacombs::Leaderboard, named},
    store::Standing,
    world::{Dismissal, Frame, Push, SiegeCall},
};

named! {
    /// Why the server is closing a connection.
    Farewell { TakenOver, Shutdown, Idle, LoginTimeout, TooSlow, ServerFull, TooManyConnections, Kicked, Banned, PasswordReset, Deleted }
}

impl From<Dismissal> for Farewell {
    fn from(cause: Dismissal) -> Self {
        match cause {
            Dismissal::TakenOver => Self::TakenOver,
            Dismissal::Kicked => Self::Kicked,
            Dismissal::Banned => Self::Banned,
            Dismissal::PasswordReset => Self::PasswordReset,
            Dismissal::Deleted => Self::Deleted,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Message<'a> {
    Push(&'a Push),
    Farewell(Farewell),
    /// Says nothing new: sending it finds out whether anyone is still there.
    StillSearching,
    /// Commands are being held back to the allowed rate.
    Slowed,
    /// What has happened to the hero between two commands.
    Event(&'a Event),
    Frame {
        frame: &'a Frame,
        before: &'a Frame,
    },
    /// The watcher has fallen behind.
    Skipped {
        moves: u64,
    },
    WatchEnded {
        nickname: &'a Nickname,
        left: bool,
    },
}

pub fn describe(scene: &Scene, message: Message) -> Fact {
    match message {
        Message::Push(Push::Record(Standing { ladder, nickname, score, .. })) => {
            let (max_level, coins) = (score.max_level, coins(score.coins));
            match *ladder {
                Leaderboard::Runs(difficulty) => {
                    fact!("record", nickname, difficulty = mode(difficulty), max_level, coins)
                }
                Leaderboard::Daily(day) => fact!("daily_record", nickname, day, max_level, coins),
                Leaderboard::Builders => fact!("builder", nickname, coins),
            }
        }
        Message::Push(Push::Say { from, message }) => fact!("say", from, message = message.clone()),
        Message::Push(Push::Tell { from, message }) => fact!("tell", from, message = message.clone()),
        Message::Push(Push::Announcement(message)) => fact!("announcement", message = message.clone()),
        Message::Push(Push::Post) => fact!("post"),
        Message::Push(Push::Siege(call)) => wall::describe_call(call),
        Message::Push(Push::Wall(bulletin)) => wall::describe_bulletin(scene, bulletin),
        Message::Push(Push::Watched { by, watchers }) => fact!("watched", nickname = by, watchers = *watchers),
        Message::Farewell(farewell) => Fact { name: farewell.name(), fields: Vec::new() },
        Message::StillSearching => fact!("searching"),
        Message::Slowed => fact!("slowed"),
        Message::Event(happened) => event::describe(happened, scene.words()),
        Message::Frame { .. } => fact!("watch"),
        Message::Skipped { moves } => fact!("watch_skipped", moves),
        Message::WatchEnded { nickname, left } => fact!("watch_ended", nickname, left),
    }
}

pub fn write(page: &mut Page, scene: &Scene, message: Message) {
    let (tone, variant) = match message {
        Message::Frame { frame, before } => return spectate::frame(page, scene, frame, before),
        Message::Event(happened) => return event::write(page, scene.words(), std::slice::from_ref(happened)),
        Message::Push(Push::Siege(SiegeCall::Warning { .. })) => (Tone::Bad, ".warning"),
        Message::Push(Push::Siege(SiegeCall::Start { .. })) => (Tone::Bad, ".start"),
        Message::Push(Push::Siege(SiegeCall::End { won: true, .. })) => (Tone::Good, ".won"),
        Message::Push(Push::Siege(SiegeCall::End { .. })) => (Tone::Bad, ".lost"),
        Message::Push(Push::Record(_) | Push::Announcement(_)) => (Tone::Loot, ""),
        Message::Push(_) => (Tone::Chat, ""),
        Message::Farewell(_) => (Tone::Bad, ""),
        Message::StillSearching | Message::Slowed | Message::Skipped { .. } | Message::WatchEnded { .. } => {
            (Tone::Quiet, "")
        }
    };
    let Fact { name, fields } = describe(scene, message);
    scene
        .translations()
        .for_each(|scene| page.quote(tone, scene.words().fill(&key(["push-", name, variant]), &fields).trim()));
}
