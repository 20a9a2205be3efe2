//! What the server says without being asked.

use super::{
    Scene,
    page::{Page, Tone},
    words::{Fact, coins, fact, mode},
};
use crate::{game::Named, game::named, world::Push};

named! {
    /// Why the server is closing a connection.
    Farewell { TakenOver, Shutdown, Idle, LoginTimeout, TooSlow, ServerFull, TooManyConnections }
}

#[derive(Clone, Copy, Debug)]
pub enum Message<'a> {
    Push(&'a Push),
    Farewell(Farewell),
    /// Says nothing new: sending it finds out whether anyone is still there.
    StillSearching,
    /// Commands are being held back to the allowed rate.
    Slowed,
}

pub fn describe(message: Message) -> Fact {
    match message {
        Message::Push(Push::Record(standing)) => fact!(
            "record",
            nickname = &standing.nickname,
            difficulty = mode(standing.difficulty),
            max_level = standing.score.max_level,
            coins = coins(standing.score.coins)
        ),
        Message::Push(Push::Say { from, message }) => fact!("say", from, message = message.clone()),
        Message::Push(Push::Tell { from, message }) => fact!("tell", from, message = message.clone()),
        Message::Farewell(farewell) => Fact { name: farewell.name(), fields: Vec::new() },
        Message::StillSearching => fact!("searching"),
        Message::Slowed => fact!("slowed"),
    }
}

pub fn write(page: &mut Page, scene: &Scene, message: Message) {
    let tone = match message {
        Message::Push(Push::Record(_)) => Tone::Loot,
        Message::Push(Push::Say { .. } | Push::Tell { .. }) => Tone::Chat,
        Message::Farewell(_) => Tone::Bad,
        Message::StillSearching | Message::Slowed => Tone::Quiet,
    };
    let fact = describe(message);
    scene.translations().for_each(|scene| page.quote(tone, &scene.words().fact("push", &fact)));
}
