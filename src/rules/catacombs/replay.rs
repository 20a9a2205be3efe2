//! Playing a recorded run again.

use std::{collections::BTreeMap, fmt, str::FromStr, sync::Arc};

use super::{Cue, Difficulty, EditionId, Run, Score};
use crate::rules::{Dice, Event, Named, Rules, daily::Day, dice::Seed};

/// The rules as they have been at any time.
pub type Editions = BTreeMap<EditionId, Arc<Rules>>;

/// A leaderboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Ladder {
    Runs(Difficulty),
    Daily(Day),
    /// Those who gave most to the wall. Only a score's coins count.
    Builders,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub difficulty: Difficulty,
    pub seed: Seed,
    /// The text of a [`super::Tape`].
    pub moves: Arc<str>,
}

/// A result that may earn a row.
#[derive(Debug, PartialEq, Eq)]
pub struct Finish {
    pub ladder: Ladder,
    pub score: Score,
    pub replay: Option<Replay>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("move {0} can't be read")]
    Garbled(u64),
    #[error("move {0} is against the rules")]
    Refused(u64),
    #[error("the content {0:016x} that it was played under is missing or altered")]
    UnknownEdition(EditionId),
}

pub struct Playback {
    pub run: Run,
    pub played: u64,
    /// Those of the latest move.
    pub rules: Arc<Rules>,
    moves: Arc<str>,
    bytes_read: usize,
    editions: Arc<Editions>,
}

/// As in the web's paths: `easy`, `2026-12-25` or `builders`.
impl fmt::Display for Ladder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Runs(difficulty) => f.write_str(difficulty.name()),
            Self::Daily(day) => day.fmt(f),
            Self::Builders => f.write_str("builders"),
        }
    }
}

impl FromStr for Ladder {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut named = Difficulty::all().map(Self::Runs).chain([Self::Builders]);
        let named = named.find(|ladder| ladder.to_string().eq_ignore_ascii_case(text));
        named.or_else(|| text.parse().ok().map(Self::Daily)).ok_or("use easy, normal, hard or a day like 2026-12-25")
    }
}

impl Replay {
    pub fn count_moves(&self) -> u64 {
        Cue::all(&self.moves).filter(|cue| matches!(cue, Cue::Move(_))).count() as u64
    }

    /// The run as the last move leaves it.
    pub fn play_out(&self, editions: &Arc<Editions>) -> Result<Run, Fault> {
        let (mut playback, _) = Playback::start(self, editions)?;
        while !playback.is_over() {
            playback.step()?;
        }
        Ok(playback.run)
    }
}

impl Playback {
    pub fn start(replay: &Replay, editions: &Arc<Editions>) -> Result<(Self, Vec<Event>), Fault> {
        let Some((Cue::Edition(id), rest)) = Cue::read(&replay.moves) else { return Err(Fault::Garbled(1)) };
        let (rules, mut events) = (editions.get(&id).ok_or(Fault::UnknownEdition(id))?.clone(), Vec::new());
        let run = Run { tape: None, ..Run::start(replay.difficulty, Dice::new(replay.seed), &rules, &mut events) };
        let (moves, bytes_read) = (replay.moves.clone(), replay.moves.len() - rest.len());
        Ok((Self { run, played: 0, moves, bytes_read, editions: editions.clone(), rules }, events))
    }

    pub fn is_over(&self) -> bool {
        self.bytes_read >= self.moves.len()
    }

    pub fn step(&mut self) -> Result<Vec<Event>, Fault> {
        self.played += 1;
        loop {
            let unread = self.moves.get(self.bytes_read..).unwrap_or_default();
            let (cue, rest) = Cue::read(unread).ok_or(Fault::Garbled(self.played))?;
            self.bytes_read = self.moves.len() - rest.len();
            match cue {
                Cue::Edition(id) => self.rules = self.editions.get(&id).ok_or(Fault::UnknownEdition(id))?.clone(),
                Cue::Move(step) if self.run.runner.hp > 0 && self.run.check(&step, &self.rules).is_ok() => {
                    let mut events = Vec::new();
                    self.run.perform(&step, &self.rules, &mut events);
                    events.extend((self.run.runner.hp == 0).then_some(Event::RunnerFell));
                    return Ok(events);
                }
                Cue::Move(_) => return Err(Fault::Refused(self.played)),
            }
        }
    }
}

impl Run {
    pub fn replay(&self) -> Option<Replay> {
        Some(Replay { difficulty: self.difficulty, seed: self.dice.seed, moves: self.tape.as_ref()?.text().into() })
    }

    /// Whether its recorded moves lead here. They don't if it has been edited.
    pub fn follows_from_its_tape(&self, editions: &Arc<Editions>) -> bool {
        let played = self.replay().and_then(|replay| replay.play_out(editions).ok());
        played.is_some_and(|run| Self { tape: self.tape.clone(), ..run } == *self)
    }

    pub(in crate::rules) fn finish(&self, ladder: Ladder) -> Arc<Finish> {
        Arc::new(Finish { ladder, score: self.score(), replay: self.replay() })
    }
}
