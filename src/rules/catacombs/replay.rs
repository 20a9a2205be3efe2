//! Playing a recorded run again.

use std::sync::Arc;

use super::{ContentId, ContentVersions, Difficulty, Leaderboard, RecordedItem, Run, RunEvent, RunResult};
use crate::rules::{Dice, Event, Rules, dice::Seed};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub difficulty: Difficulty,
    pub seed: Seed,
    /// The text of a [`super::Recording`].
    pub moves: Arc<str>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("move {0} can't be read")]
    Garbled(u64),
    #[error("move {0} is against the rules")]
    Refused(u64),
    #[error("the content {0:016x} that it was played under is missing or altered")]
    UnknownContent(ContentId),
    #[error("the content {id:016x} that it was played under can't be read: {cause}")]
    UnreadableContent { id: ContentId, cause: Arc<str> },
}

pub struct Playback {
    pub run: Run,
    pub played: u64,
    /// Those of the latest move.
    pub rules: Arc<Rules>,
    moves: Arc<str>,
    bytes_read: usize,
    versions: Arc<ContentVersions>,
}

impl Replay {
    pub fn count_moves(&self) -> u64 {
        RecordedItem::all(&self.moves).filter(|item| matches!(item, RecordedItem::Move(_))).count() as u64
    }

    /// The run as the last move leaves it.
    pub fn play_out(&self, versions: &Arc<ContentVersions>) -> Result<Run, ReplayError> {
        let (mut playback, _) = Playback::start(self, versions)?;
        while !playback.is_over() {
            playback.step()?;
        }
        Ok(playback.run)
    }
}

impl Playback {
    pub fn start(replay: &Replay, versions: &Arc<ContentVersions>) -> Result<(Self, Vec<Event>), ReplayError> {
        let Some((RecordedItem::Content(id), rest)) = RecordedItem::read(&replay.moves) else {
            return Err(ReplayError::Garbled(1));
        };
        let (rules, mut events) = (versions.get(id)?.clone(), Vec::new());
        let run = Run { recording: None, ..Run::start(replay.difficulty, Dice::new(replay.seed), &rules, &mut events) };
        let (moves, bytes_read) = (replay.moves.clone(), replay.moves.len() - rest.len());
        Ok((Self { run, played: 0, moves, bytes_read, versions: versions.clone(), rules }, events))
    }

    pub fn is_over(&self) -> bool {
        self.bytes_read >= self.moves.len()
    }

    pub fn step(&mut self) -> Result<Vec<Event>, ReplayError> {
        self.played += 1;
        loop {
            let unread = self.moves.get(self.bytes_read..).unwrap_or_default();
            let (item, rest) = RecordedItem::read(unread).ok_or(ReplayError::Garbled(self.played))?;
            self.bytes_read = self.moves.len() - rest.len();
            match item {
                RecordedItem::Content(id) => self.rules = self.versions.get(id)?.clone(),
                RecordedItem::Move(step) if self.run.runner.hp > 0 && self.run.check(&step, &self.rules).is_ok() => {
                    let mut events = Vec::new();
                    self.run.perform(&step, &self.rules, &mut events);
                    if self.run.runner.hp == 0 {
                        events.push(RunEvent::RunnerFell.into());
                    }
                    return Ok(events);
                }
                RecordedItem::Move(_) => return Err(ReplayError::Refused(self.played)),
            }
        }
    }
}

impl Run {
    pub fn replay(&self) -> Option<Replay> {
        Some(Replay {
            difficulty: self.difficulty,
            seed: self.dice.seed,
            moves: self.recording.as_ref()?.text().into(),
        })
    }

    /// Whether its recorded moves lead here. They don't if it has been edited.
    pub fn follows_from_its_recording(&self, versions: &Arc<ContentVersions>) -> bool {
        let played = self.replay().and_then(|replay| replay.play_out(versions).ok());
        played.is_some_and(|run| Self { recording: self.recording.clone(), ..run } == *self)
    }

    pub(in crate::rules) fn result(&self, leaderboard: Leaderboard) -> Arc<RunResult> {
        Arc::new(RunResult { leaderboard, score: self.score(), replay: self.replay() })
    }
}
