//! A [`Showing`] is where a replay stands, drawn from what its player could see at that move.

use std::sync::Arc;

use serde::Serialize;

use crate::{
    account::Standing,
    features::catacombs::{self, WireRun},
    framework::{CommandError, Services, View, draw},
    rules::{
        Dice, Event, Nickname, Rules, Survivor,
        catacombs::{Playback, Replay},
    },
    text::{Canvas, fact},
};

/// A row's run after some of its moves.
#[derive(Clone)]
pub struct Showing {
    pub row: Standing,
    pub played: u64,
    pub moves: u64,
    /// Only this survivor's run means anything.
    survivor: Survivor,
    rules: Arc<Rules>,
}

/// The `replay` of a reply.
#[derive(Serialize)]
pub struct WireReplay<'a> {
    nickname: &'a Nickname,
    played: u64,
    moves: u64,
    screen: &'static str,
    run: Option<WireRun<'a>>,
}

impl Showing {
    /// Returns a replay at its start, the playback that moves it on, and the events of that start.
    pub fn start(
        services: &Services,
        row: Standing,
        replay: &Replay,
    ) -> Result<(Self, Playback, Vec<Event>), CommandError> {
        let versions = services.content_versions.get().cloned().unwrap_or_default();
        let (playback, events) = Playback::start(replay, &versions).map_err(|_| fact!("no_replay"))?;
        let (rules, run) = (playback.rules.clone(), Some(playback.run.clone()));
        let survivor = Survivor { in_catacombs: true, run, ..Survivor::new(Dice::new([0; 32]), &rules) };
        Ok((Self { row, played: playback.played, moves: replay.count_moves(), survivor, rules }, playback, events))
    }

    /// Catches up with the playback, and returns whether that is on another screen.
    pub fn advance(&mut self, playback: &Playback) -> bool {
        let before = self.survivor.situation();
        (self.survivor.run, self.played) = (Some(playback.run.clone()), playback.played);
        self.rules = playback.rules.clone();
        before != self.survivor.situation()
    }

    /// Returns what the replay's player saw, in the spectator's language and style.
    pub fn view<'a>(&'a self, spectator: &View<'a>) -> View<'a> {
        View { rules: &self.rules, ..spectator.of_player(&self.row.nickname, &self.survivor) }
    }

    /// Writes the events that have led here, and then where the run stands, unless it is over.
    pub fn write(&self, canvas: &mut Canvas, spectator: &View, events: &[Event], is_new: bool) {
        draw::events(canvas, &self.view(spectator), events);
        if self.played < self.moves {
            catacombs::write_for_spectator(canvas, &self.view(spectator), is_new);
        }
    }

    pub fn wire<'a>(&'a self, spectator: &View<'a>) -> WireReplay<'a> {
        let (view, &Self { played, moves, .. }) = (self.view(spectator), self);
        WireReplay {
            nickname: &self.row.nickname,
            played,
            moves,
            screen: view.screen.name,
            run: catacombs::wire_run(&view),
        }
    }
}
