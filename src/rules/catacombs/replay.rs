//! Playing a recorded run again. A [`Replay`] is all that is stored of a run, and a [`Playback`] steps through it
//! under the content and the engine that its moves name, or stops with a [`ReplayError`].

use std::sync::Arc;

use super::{
    ContentId, ContentVersions, Difficulty, ENGINE_VERSION, EngineVersion, Leaderboard, RecordedItem, Run, RunEvent,
    RunResult, check_engine, engine::Engine, recording,
};
use crate::rules::{Dice, Event, Rules, dice::Seed};

/// All that is needed to play a run again, besides the content that its moves name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub difficulty: Difficulty,
    pub seed: Seed,
    /// The text of a [`super::Recording`].
    pub moves: Arc<str>,
}

/// Why a replay can't be played. Moves are counted from 1.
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
    #[error(
        "it was played under engine {0}, and the newest in this program is {ENGINE_VERSION}. Upgrade undead-harvest."
    )]
    UnknownEngine(EngineVersion),
}

/// A replay that is being played, one move at a time.
pub struct Playback {
    pub run: Run,
    /// The number of moves played so far.
    pub played: u64,
    /// The rules under which the latest move was played.
    pub rules: Arc<Rules>,
    engine: &'static Engine,
    moves: Arc<str>,
    bytes_read: usize,
    versions: Arc<ContentVersions>,
}

impl Replay {
    /// Returns the newest engine that any of its moves was played under, which a program must have to play it.
    pub fn engine(&self) -> EngineVersion {
        recording::newest_engine(&self.moves)
    }

    pub fn count_moves(&self) -> u64 {
        RecordedItem::all(&self.moves).filter(|item| matches!(item, RecordedItem::Move(_))).count() as u64
    }

    /// Returns the run as the last move leaves it.
    pub fn play_out(&self, versions: &Arc<ContentVersions>) -> Result<Run, ReplayError> {
        let (mut playback, _) = Playback::start(self, versions)?;
        while !playback.is_over() {
            playback.step()?;
        }
        Ok(playback.run)
    }
}

impl Playback {
    /// Makes the first level, and returns the events of entering it.
    pub fn start(replay: &Replay, versions: &Arc<ContentVersions>) -> Result<(Self, Vec<Event>), ReplayError> {
        // A newer engine comes first among the errors, because its content may not parse here either.
        check_engine(replay.engine())?;
        let (id, version, rest) = recording::read_heading(&replay.moves).ok_or(ReplayError::Garbled(1))?;
        let (engine, rules, mut events) = (Engine::of(version)?, versions.get(id)?.clone(), Vec::new());
        let mut run = Run::start(replay.difficulty, Dice::new(replay.seed), &rules, engine, &mut events);
        run.recording = None;
        let (moves, bytes_read) = (replay.moves.clone(), replay.moves.len() - rest.len());
        Ok((Self { run, played: 0, moves, bytes_read, versions: versions.clone(), rules, engine }, events))
    }

    pub fn is_over(&self) -> bool {
        self.bytes_read >= self.moves.len()
    }

    /// Plays the next move, and returns its events.
    pub fn step(&mut self) -> Result<Vec<Event>, ReplayError> {
        self.played += 1;
        while let Some((id, version, rest)) = recording::read_heading(self.unread()) {
            self.bytes_read = self.moves.len() - rest.len();
            self.engine = Engine::of(version)?;
            self.rules = self.versions.get(id)?.clone();
        }
        let Some((RecordedItem::Move(step), rest)) = RecordedItem::read(self.unread()) else {
            return Err(ReplayError::Garbled(self.played));
        };
        self.bytes_read = self.moves.len() - rest.len();
        if self.run.runner.hp == 0 || self.run.check(&step, &self.rules).is_err() {
            return Err(ReplayError::Refused(self.played));
        }
        let mut events = Vec::new();
        self.run.perform(&step, &self.rules, self.engine, &mut events);
        if self.run.runner.hp == 0 {
            events.push(RunEvent::RunnerFell.into());
        }
        Ok(events)
    }

    fn unread(&self) -> &str {
        self.moves.get(self.bytes_read..).unwrap_or_default()
    }
}

impl Run {
    /// Returns the replay of the run so far, if all its moves are known.
    pub fn replay(&self) -> Option<Replay> {
        Some(Replay {
            difficulty: self.difficulty,
            seed: self.dice.seed,
            moves: self.recording.as_ref()?.text().into(),
        })
    }

    /// Says whether the recorded moves lead to this run. They don't if it has been edited.
    pub fn follows_from_its_recording(&self, versions: &Arc<ContentVersions>) -> bool {
        match self.replay().map(|replay| replay.play_out(versions)) {
            Some(Ok(run)) => Self { recording: self.recording.clone(), ..run } == *self,
            // This server can't tell, and a later one may.
            Some(Err(ReplayError::UnknownEngine(_) | ReplayError::UnreadableContent { .. })) => true,
            _ => false,
        }
    }

    pub(super) fn result(&self, leaderboard: Leaderboard) -> Arc<RunResult> {
        Arc::new(RunResult { leaderboard, score: self.score(), replay: self.replay() })
    }
}
