//! A [`Run`] is a row of levels, one below another, until the runner falls. Each [`Move`] is checked and played here,
//! and the run ends with a [`Score`].

use serde::{Deserialize, Serialize};

use super::{
    Board, Direction, Enemy, Fight, Kit, Position, Recording, RunEvent, Runner, WeaponKind, engine::Engine, explore,
    fight::Duel, generate, walk,
};
use crate::rules::{
    Dice, Event, NOT_NOW, Refusal, Rules, Situation, Turn,
    action::ANY_TIME,
    named,
    number::{add, product, times, top_up},
};

pub const WALL: Refusal = Refusal::Plain("wall");
pub const NOTHING_SAFE: Refusal = Refusal::Plain("nothing_safe");
pub const ALREADY_BOOSTED: Refusal = Refusal::Plain("already_boosted");

named! {
    /// How hard a run is, which sets the size of its boards and how fast its enemies grow.
    Difficulty { Easy, Normal, Hard }
}

/// How far a run got. Scores are ordered as records are, by level and then by coins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub struct Score {
    pub max_level: u64,
    pub coins: u64,
}

/// One thing that a runner does, on a board, in a fight or on the stairs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    Walk(Vec<Direction>),
    Go(Position),
    Explore,
    Use(Kit),
    /// The runner attacks with the strongest usable weapon, unless one is named.
    Attack(Option<WeaponKind>),
    Retreat,
    Buy(Kit),
    Descend,
}

/// A run that is under way. It has dice of its own, so nothing that the hero does changes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub difficulty: Difficulty,
    /// The level being played or, on the stairs, the one just cleared.
    pub depth: u64,
    pub runner: Runner,
    /// A run on the stairs has no board.
    pub board: Option<Board>,
    pub fight: Option<Fight>,
    pub dice: Dice,
    /// A run whose moves are not all known has no recording.
    pub recording: Option<Recording>,
}

impl Run {
    pub(super) fn start(
        difficulty: Difficulty,
        dice: Dice,
        rules: &Rules,
        engine: &Engine,
        events: &mut Vec<Event>,
    ) -> Self {
        let runner = Runner::new(&rules.catacombs);
        let mut run = Self { difficulty, depth: 0, runner, board: None, fight: None, dice, recording: None };
        run.perform(&Move::Descend, rules, engine, events);
        Self { recording: Some(Recording::blank(rules.content_id, engine.version)), ..run }
    }

    pub fn situation(&self) -> Situation {
        match (&self.board, &self.fight) {
            (None, _) => Situation::Stairs,
            (Some(_), None) => Situation::Board,
            (Some(_), Some(_)) => Situation::Fight,
        }
    }

    pub fn score(&self) -> Score {
        Score { max_level: self.depth, coins: self.runner.coins }
    }

    /// Returns the level that going on leads to.
    pub fn resumes_at(&self) -> u64 {
        add(self.depth, self.board.is_none().into())
    }

    pub fn opponent(&self) -> Option<&Enemy> {
        let board = self.board.as_ref().filter(|_| self.fight.is_some())?;
        board.enemy(board.position)
    }

    pub(super) fn check(&self, step: &Move, rules: &Rules) -> Result<(), Refusal> {
        match (&self.board, &self.fight, step) {
            (_, _, Move::Use(Kit::Medkit)) => self.runner.check_medkit(),
            (Some(board), None, Move::Walk(path)) => {
                let first = path.first().and_then(|direction| board.beside(board.position, *direction));
                WALL.unless(first.is_some())
            }
            (Some(board), None, Move::Go(target)) => walk::route(board, *target).map(drop),
            (Some(board), None, Move::Explore) => NOTHING_SAFE.unless(!explore::safe_cells(board).is_empty()),
            (Some(_), Some(fight), Move::Use(boost)) => {
                ALREADY_BOOSTED.unless(!fight.boosts.contains(boost))?;
                Refusal::NoBoost(*boost).unless(self.runner.count(*boost) > 0)
            }
            (Some(_), Some(_), Move::Attack(Some(kind))) => self.runner.usable(*kind).map(drop),
            (None, _, Move::Buy(kit)) => self.runner.check_buy(*kit, &rules.catacombs),
            (Some(_), Some(_), Move::Attack(None) | Move::Retreat) | (None, _, Move::Descend) => Ok(()),
            _ => Err(NOT_NOW),
        }
    }

    /// Plays a move that passed [`Self::check`], and returns the XP that it earned the hero.
    pub(super) fn perform(&mut self, step: &Move, rules: &Rules, engine: &Engine, events: &mut Vec<Event>) -> u64 {
        let Self { difficulty, depth, runner, board, fight, dice, recording } = self;
        let mut cut_short = None;
        let turn = &mut Turn { rules, dice, events, now_ms: ANY_TIME };
        match (board.as_mut(), fight.take(), step) {
            (Some(board), Some(state), _) => {
                let growth = *rules.catacombs.growth.get(*difficulty);
                *fight = Duel { board, runner, state, growth, engine }.play(step, turn);
            }
            (Some(board), None, Move::Walk(path)) => {
                let mut steps = path.iter();
                *fight = walk::walk(board, runner, &mut steps, turn);
                cut_short = (steps.len() > 0)
                    .then(|| Move::Walk(path.iter().take(path.len() - steps.len()).copied().collect()));
            }
            (Some(board), None, Move::Go(target)) => walk::go(board, runner, *target, turn),
            (Some(board), None, Move::Explore) => explore::explore(board, runner, turn),
            (_, _, Move::Use(_)) => runner.use_medkit(turn),
            (_, _, Move::Buy(kit)) => runner.buy(*kit, turn),
            (_, _, Move::Descend) => {
                *depth = add(*depth, 1);
                *board = Some(generate::level(*difficulty, *depth, &mut turn.dice.for_level(*depth), rules, engine));
                turn.tell(RunEvent::LevelEntered { depth: *depth });
            }
            _ => {}
        }
        *recording = recording.take().and_then(|recording| {
            recording.record(cut_short.as_ref().unwrap_or(step), rules.content_id, engine.version)
        });
        let unopposed = fight.is_none() && runner.hp > 0;
        if board.take_if(|board| unopposed && board.position == board.stairs()).is_none() {
            return 0;
        }
        let stairs = &rules.catacombs.stairs;
        runner.max_hp = add(runner.max_hp, stairs.max_hp_gain);
        let healed = top_up(&mut runner.hp, product(runner.max_hp, &[stairs.heals]), runner.max_hp);
        let xp = times(*depth, stairs.xp_per_depth);
        turn.tell(RunEvent::LevelCleared { depth: *depth, max_hp: stairs.max_hp_gain, healed, xp });
        xp
    }
}
