//! What ties a [`Run`] to its survivor. [`StartRun`], [`ReturnToRun`], [`Surface`] and [`AbandonRun`] go in and out
//! of the catacombs, and each [`Move`] is an action too.

use super::{Difficulty, Leaderboard, Move, Position, Run, RunEvent, engine::Engine, walk};
use crate::rules::{Action, NOT_NOW, Refusal, Rules, Situation, Survivor, Turn, number::add};

/// Begins a run and goes down to its first level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StartRun {
    pub difficulty: Difficulty,
}

impl Action for StartRun {
    fn check(&self, survivor: &Survivor, _: &Rules, _: u64) -> Result<(), Refusal> {
        // A new run straight after an abandoned one leaves the hero's gifts waiting.
        survivor.check_in(&[Situation::Base, Situation::Gift])?;
        NOT_NOW.unless(survivor.run.is_none() && survivor.hunt.is_none())
    }

    fn perform(&self, survivor: &mut Survivor, turn: &mut Turn) {
        survivor.run = Some(Run::start(self.difficulty, turn.dice.fork(), turn.rules, Engine::CURRENT, turn.events));
        survivor.last_difficulty = Some(self.difficulty);
        survivor.in_catacombs = true;
    }
}

/// Goes back to the run that was kept for later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReturnToRun;

impl Action for ReturnToRun {
    fn check(&self, survivor: &Survivor, _: &Rules, _: u64) -> Result<(), Refusal> {
        survivor.check_at_base()?;
        NOT_NOW.unless(survivor.run.is_some())
    }

    fn perform(&self, survivor: &mut Survivor, _: &mut Turn) {
        survivor.in_catacombs = true;
    }
}

impl Action for Move {
    fn check(&self, survivor: &Survivor, rules: &Rules, _: u64) -> Result<(), Refusal> {
        survivor.check_in(&[Situation::Board, Situation::Fight, Situation::Stairs])?;
        survivor.current_run().ok_or(NOT_NOW)?.check(self, rules)
    }

    fn perform(&self, survivor: &mut Survivor, turn: &mut Turn) {
        let daily = survivor.daily.as_mut().map(|daily| &mut daily.run);
        let Some(run) = (if survivor.in_daily { daily } else { survivor.run.as_mut() }) else { return };
        survivor.hero.gain_xp(run.perform(self, turn.rules, Engine::CURRENT, turn.events));
        if run.runner.hp == 0 {
            turn.tell(RunEvent::RunnerFell);
            end_run(survivor, turn);
        }
    }
}

/// Walks to a cell that is visited, or beside one that is. It is recorded as the moves that it is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GoTo(pub Position);

impl GoTo {
    fn moves(self, survivor: &Survivor) -> Result<Vec<Move>, Refusal> {
        survivor.check_in(&[Situation::Board])?;
        walk::approach(survivor.current_run().and_then(|run| run.board.as_ref()).ok_or(NOT_NOW)?, self.0)
    }
}

impl Action for GoTo {
    fn check(&self, survivor: &Survivor, _: &Rules, _: u64) -> Result<(), Refusal> {
        self.moves(survivor).map(drop)
    }

    fn perform(&self, survivor: &mut Survivor, turn: &mut Turn) {
        for step in self.moves(survivor).unwrap_or_default() {
            step.perform(survivor, turn);
        }
    }
}

/// Goes up to the base and keeps the run for later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surface;

impl Action for Surface {
    fn check(&self, survivor: &Survivor, _: &Rules, _: u64) -> Result<(), Refusal> {
        survivor.check_in(&[Situation::Board, Situation::Stairs])
    }

    fn perform(&self, survivor: &mut Survivor, turn: &mut Turn) {
        (survivor.in_catacombs, survivor.in_daily) = (false, false);
        turn.tell(RunEvent::Surfaced);
    }
}

/// Ends the run as it stands. It pays and is ranked as if the runner had fallen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AbandonRun;

impl Action for AbandonRun {
    fn check(&self, survivor: &Survivor, _: &Rules, _: u64) -> Result<(), Refusal> {
        survivor.check_in(&[Situation::Board, Situation::Stairs])
    }

    fn perform(&self, survivor: &mut Survivor, turn: &mut Turn) {
        end_run(survivor, turn);
    }
}

/// Pays the hero the run's coins and notes a record. A daily try sets no record, and brings no result if its day
/// has already ranked it.
fn end_run(survivor: &mut Survivor, turn: &mut Turn) {
    let daily = std::mem::take(&mut survivor.in_daily);
    let ended = if daily {
        survivor.daily.take().map(|daily| ((!daily.ranked).then_some(Leaderboard::Daily(daily.day)), daily.run))
    } else {
        survivor.run.take().map(|run| (Some(Leaderboard::Runs(run.difficulty)), run))
    };
    let Some((leaderboard, run)) = ended else { return };
    let (difficulty, score) = (run.difficulty, run.score());
    let record = !daily && survivor.records.get(&difficulty).is_none_or(|best| score > *best);
    if record {
        survivor.records.insert(difficulty, score);
    }
    survivor.hero.coins = add(survivor.hero.coins, score.coins);
    survivor.in_catacombs = false;
    let finish = leaderboard.map(|leaderboard| run.result(leaderboard));
    turn.tell(RunEvent::RunEnded { difficulty, score, record, daily, finish });
}
