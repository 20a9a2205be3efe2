//! Measuring whole runs. Each [`Style`] of play gets a [`Row`] on each difficulty. The players go by the map alone,
//! as a person would.

use rayon::prelude::*;
use serde::Serialize;

use super::{Settings, Trial, per_minute};
use crate::rules::{
    Named, Rules,
    catacombs::{Board, Difficulty, Direction, Kit, Move, Position, Run, Score, StartRun, Tile},
    named,
};

/// Giving a run up takes going to the base, going back to the catacombs, `new` and `yes`.
const COMMANDS_TO_GIVE_UP: u64 = 4;

named! {
    /// A way to play a run. `Rushing` walks straight to the stairs. `Careful` first loots whatever is proven safe,
    /// and shops. `Skimming` loots what is proven safe at the start and gives the run up.
    Style { Rushing, Careful, Skimming }
}

/// How deep one style gets on one difficulty, and what it earns.
#[derive(Serialize)]
pub struct Row {
    pub difficulty: Difficulty,
    pub style: Style,
    pub median_depth: u64,
    /// Eight runs in ten end within these.
    pub usual_depths: [u64; 2],
    pub coins_per_run: f64,
    pub coins_per_minute: f64,
}

pub fn measure(difficulty: Difficulty, style: Style, rules: &Rules, settings: Settings) -> Row {
    let play = |number| descend(Trial::new(number, rules, settings), difficulty, style);
    let mut results: Vec<(Score, u64)> = (0..settings.trials).into_par_iter().filter_map(play).collect();
    results.sort_unstable();
    let depth = |tenths: usize| results.get(results.len() * tenths / 10).map_or(0, |(score, _)| score.max_level);
    let (coins, ms) =
        results.iter().fold((0.0, 0.0), |(coins, time), (score, ms)| (coins + score.coins as f64, time + *ms as f64));
    Row {
        difficulty,
        style,
        median_depth: depth(5),
        usual_depths: [depth(1), depth(9)],
        coins_per_run: (coins / settings.trials as f64).round(),
        coins_per_minute: per_minute(coins, ms),
    }
}

fn descend(mut trial: Trial, difficulty: Difficulty, style: Style) -> Option<(Score, u64)> {
    trial.play(&StartRun { difficulty })?;
    if style == Style::Skimming {
        trial.play(&Move::Explore);
        return Some((trial.survivor.run?.score(), trial.ms + COMMANDS_TO_GIVE_UP * trial.settings.command_ms));
    }
    while let Some(run) = &trial.survivor.run {
        let (score, wishes) = (run.score(), wishes(run, style, trial.rules));
        if !wishes.iter().any(|wish| trial.play(wish).is_some()) {
            return Some((score, trial.ms));
        }
    }
    Some((*trial.survivor.records.get(&difficulty)?, trial.ms))
}

/// Returns the moves that the player would like, the best first. The first that the rules allow is played.
fn wishes(run: &Run, style: Style, rules: &Rules) -> Vec<Move> {
    let (runner, careful) = (&run.runner, style == Style::Careful);
    let mut wishes = Vec::new();
    match (&run.board, run.opponent()) {
        (Some(_), Some(enemy)) => {
            let medkit_hp = rules.catacombs.bonuses.medkit_hp;
            if runner.hp <= enemy.max_damage && enemy.max_damage < medkit_hp {
                wishes.push(Move::Use(Kit::Medkit));
            }
            let strongest = run.fight.as_ref().and_then(|fight| fight.strongest(runner, &rules.catacombs));
            if let Some(weapon) = strongest
                && careful
                && enemy.hp > 2 * weapon.max_damage
            {
                wishes.push(Move::Use(weapon.kind.boosted_by(&rules.catacombs)));
            }
            wishes.push(Move::Attack(None));
        }
        (board, _) => {
            let wastes_none = runner.max_hp - runner.hp >= rules.catacombs.bonuses.medkit_hp;
            if wastes_none {
                wishes.push(Move::Use(Kit::Medkit));
            }
            if careful {
                wishes.extend([Move::Explore, Move::Buy(Kit::Medkit)]);
            }
            wishes.extend(board.as_ref().map_or(Some(Move::Descend), |board| step_toward_stairs(board, careful)));
        }
    }
    wishes
}

/// Returns a step into the unvisited cell that is nearest to the stairs, or first the way to the visited cell beside
/// it.
fn step_toward_stairs(board: &Board, careful: bool) -> Option<Move> {
    let is_visited = |at: Position| matches!(board.tile(at), Tile::Visited { .. });
    let footholds = board.cells().filter(|at| if careful { is_visited(*at) } else { *at == board.position });
    let steps =
        footholds.flat_map(|from| Direction::all().filter_map(move |way| Some((from, way, board.beside(from, way)?))));
    let cost = |(from, _, to): &(Position, Direction, Position)| {
        let (rows, columns) = (board.rows - to.row, board.columns - to.column);
        let known_enemy = careful && board.tile(*to) == Tile::Enemy;
        (rows + columns + if known_enemy { 3 } else { 0 }, rows.max(columns), *from != board.position)
    };
    let (from, way, _) = steps.filter(|(_, _, to)| !is_visited(*to)).min_by_key(cost)?;
    Some(if from == board.position { Move::Walk(vec![way]) } else { Move::Go(from) })
}
