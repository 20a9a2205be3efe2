//! Looking at others' play: leaderboards, replays, and players who are at it now.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::broadcast::error::{RecvError, TryRecvError},
    time::Instant,
};

use super::{
    Link, Player,
    pastime::{Cue, FRAME_INTERVAL, Pastime, Replaying, Watching},
};
use crate::{
    rules::{
        Event, Nickname,
        catacombs::{Difficulty, Leaderboard, Playback},
    },
    session::{Chart, Denial, Screen, Wind},
    view::{Message, Notice, Reply, Showing},
    world::{FRAMES_KEPT, Frame, Push, Rebuff},
};

const TOP_ROWS: usize = 10;
const MOVE_INTERVAL: Duration = Duration::from_millis(700);
/// Of a long stretch of a replay, a reply tells the end.
const EVENTS_TOLD_TO_A_BOT: usize = 100;
const EVENTS_TOLD_TO_A_PERSON: usize = 3;
const MOVES_PER_TURN: u64 = 128;
/// A player is told of each of their first few watchers, and then only as the crowd doubles.
const WATCHERS_NAMED: u64 = 4;

impl<L: Link> Player<'_, L> {
    pub(super) fn top(&self, chart: Option<Chart>, page: u64) -> Result<Reply, Denial> {
        let account = self.account()?;
        let chart = chart.unwrap_or(Chart::Runs(account.survivor.last_difficulty.unwrap_or(Difficulty::Easy)));
        Ok(Notice::Top(Box::new(self.services.world.leaderboard.top(
            self.ladder(chart),
            page,
            TOP_ROWS,
            Some(&account.nickname),
        )))
        .into())
    }

    pub(super) async fn open_replay(&mut self, chart: Chart, rank: u64) -> Result<Reply, Denial> {
        let (world, ladder) = (&self.services.world, self.ladder(chart));
        world.check_published(ladder)?;
        self.at_base()?;
        let row = world.leaderboard.at_rank(ladder, rank).ok_or(Rebuff::NoSuchRow)?;
        let (row, replay) = world.replay(ladder, &row.nickname).await?;
        let (playback, _) = Playback::start(&replay, &world.archive.editions).map_err(|_| Rebuff::NoReplay)?;
        let showing = Showing::new(row, &playback, replay.count_moves());
        self.pastime = Some(Box::new(Pastime::Replay(Box::new(Replaying { showing, playback, next_move_at: None }))));
        Ok(self.open(Screen::Replay))
    }

    /// For a person `play` goes on by itself; a bot gets its one reply at the end.
    pub(super) async fn wind(&mut self, wind: Wind) -> Result<Reply, Denial> {
        let Some(Pastime::Replay(replaying)) = self.pastime.as_deref_mut() else { return Err(Rebuff::NoReplay.into()) };
        let Replaying { showing, playback, next_move_at } = &mut **replaying;
        let (depth, first, mut events) = (playback.run.depth, playback.played, Vec::<Event>::new());
        while !playback.is_over() {
            let step = playback.step().map_err(|_| Rebuff::NoReplay)?;
            let kept = if self.json { EVENTS_TOLD_TO_A_BOT } else { EVENTS_TOLD_TO_A_PERSON };
            events.drain(..events.len().saturating_sub(kept));
            events.extend(step);
            if !(wind == Wind::Level && playback.run.depth == depth || wind == Wind::Play && self.json) {
                break;
            }
            if playback.played.is_multiple_of(MOVES_PER_TURN) {
                tokio::task::yield_now().await;
            }
        }
        // A long stretch counts as several commands.
        if let Some(rate) = self.services.pace {
            self.pace.reserve(rate, ((playback.played - first) / MOVES_PER_TURN) as u32, Instant::now());
        }
        *next_move_at = (wind == Wind::Play).then(|| Instant::now() + MOVE_INTERVAL);
        let is_new = showing.advance(playback);
        let mut notices = vec![Notice::Replayed { showing: Box::new(showing.clone()), events, is_new }];
        if playback.is_over() {
            notices.push(Notice::ReplayOver(Box::new(showing.row.clone())));
            self.open(Screen::Base);
        }
        Ok(Reply { notices, ..Reply::default() })
    }

    /// Any line does.
    pub(super) fn pause_the_replay(&mut self) {
        if let Some(Pastime::Replay(replaying)) = self.pastime.as_deref_mut() {
            replaying.next_move_at = None;
        }
    }

    pub(super) async fn watch(&mut self, player: &Nickname) -> Result<Reply, Denial> {
        let (world, watcher) = (&self.services.world, self.at_base()?.nickname.clone());
        if player.is(&watcher) {
            return Err(Denial::NotYourself);
        }
        let stage = world.online.stage_of(player).ok_or(Denial::NotOnline)?;
        self.spend_a_message()?;
        // In this order no move is missed.
        let (frames, watchers) = stage.admit();
        let shown = Arc::new(Frame::of(&*self.other_player(player).await?, &[]));
        if !shown.radio.admits_watcher(&watcher) {
            return Err(Denial::WatchingForbidden);
        }
        if watchers <= WATCHERS_NAMED || watchers.is_power_of_two() {
            world.online.send(player, Push::Watched { by: watcher, watchers });
        }
        self.pastime = Some(Box::new(Pastime::Watching(Watching { frames, shown, rests_until: Instant::now() })));
        Ok(self.open(Screen::Watching))
    }

    pub(super) async fn follow(&mut self, cue: Cue) {
        match cue {
            Cue::Frame(frame) => {
                self.show_frame(frame);
                self.show_waiting_frames();
            }
            Cue::NextMove => {
                self.pause_the_replay();
                let reply = self.wind(Wind::Play).await.unwrap_or_else(Reply::from);
                self.narrate(&Reply { draw: self.session.screen() != Screen::Replay, ..reply });
            }
        }
    }

    /// Takes only what is there already, so that a fast player can't hold their watcher here.
    pub(super) fn show_waiting_frames(&mut self) {
        let Some(Pastime::Watching(watching)) = self.pastime.as_deref_mut() else { return };
        let mut waiting = Vec::new();
        for _ in 0..=FRAMES_KEPT {
            match watching.frames.try_recv() {
                Ok(frame) => waiting.push(Ok(frame)),
                Err(TryRecvError::Lagged(skipped)) => waiting.push(Err(RecvError::Lagged(skipped))),
                Err(TryRecvError::Closed) => waiting.push(Err(RecvError::Closed)),
                Err(TryRecvError::Empty) => break,
            }
        }
        waiting.into_iter().for_each(|frame| self.show_frame(frame));
    }

    fn show_frame(&mut self, frame: Result<Arc<Frame>, RecvError>) {
        let (Some(Pastime::Watching(watching)), Some(seat)) = (self.pastime.as_deref_mut(), &self.seat) else { return };
        watching.rests_until = Instant::now() + FRAME_INTERVAL;
        let before = watching.shown.clone();
        match frame {
            Ok(frame) if frame.sequence <= before.sequence => {}
            Ok(frame) if frame.radio.admits_watcher(&seat.account.nickname) => {
                watching.shown = frame.clone();
                if frame.radio == before.radio || !frame.events.is_empty() {
                    self.push(Message::Frame { frame: &frame, before: &before });
                }
            }
            Err(RecvError::Lagged(moves)) => self.push(Message::Skipped { moves }),
            Ok(_) | Err(RecvError::Closed) => {
                self.push(Message::WatchEnded { nickname: &before.nickname, left: frame.is_err() });
                let base = self.open(Screen::Base);
                if !self.json {
                    self.narrate(&base);
                }
            }
        }
    }

    fn ladder(&self, chart: Chart) -> Leaderboard {
        match chart {
            Chart::Runs(difficulty) => Leaderboard::Runs(difficulty),
            Chart::Today => Leaderboard::Daily(self.services.world.today()),
            Chart::Yesterday => Leaderboard::Daily(self.services.world.today().earlier_by(1)),
            Chart::Day(day) => Leaderboard::Daily(day),
            Chart::Builders => Leaderboard::Builders,
        }
    }
}
