//! Measuring outposts, for `simulate outposts`. [`run`] lets bots play whole seasons, and returns the [`Findings`]: each
//! property that the game should have, with its figure. The bots see only a member's sight, and give only orders.

mod bot;
mod camp;
mod findings;
mod map;
mod random;
mod report;
mod season;
mod street;
mod tactics;
#[cfg(test)]
mod tests;
mod worth;

use rayon::prelude::*;

use crate::rules::outposts::{crew::MAX_MEMBERS, tables::Tables};
pub use findings::Findings;
pub use report::{chart, table};
use season::{Record, Setup};
use tactics::Style;

/// The fights of one in so many of the lone planner's seasons are replayed.
const SEASONS_PER_REPLAY: u64 = 3;

/// The seasons that have been played, by who played them.
struct Records {
    alone: Vec<Record>,
    rusher: Vec<Record>,
    last_tier: Vec<Record>,
    /// Each crew has its members, and how many of them never came back.
    crews: Vec<((usize, usize), Vec<Record>)>,
    random: Vec<Record>,
}

/// Measures outposts. The lone planner plays `seasons`, and the others a share of that by what their seasons cost. The
/// same content always gives the same result. `progress` is told of each further piece of work, and of how many there are.
pub fn run(tables: &Tables, seasons: u64, progress: impl Fn(u64, u64) + Sync) -> Findings {
    let [half, quarter, tenth, random] =
        [seasons.div_ceil(2), seasons.div_ceil(4), seasons.div_ceil(10), seasons * 5 / 2];
    let crews = [(4, 0, quarter), (4, 2, quarter), (MAX_MEMBERS, 0, tenth), (MAX_MEMBERS, MAX_MEMBERS / 2, tenth)];
    let in_crews: u64 = crews.iter().map(|(members, absent, count)| (members - absent) as u64 * count).sum();
    let whole = seasons + 2 * half + in_crews + random;
    let play = |style, tier, (members, absent): (usize, usize), count: u64| {
        let is_alone = (style, tier, members) == (Style::Planner, 1, 1);
        let setup = |number| Setup {
            number,
            style,
            tier,
            members,
            absent,
            replays: is_alone && number % SEASONS_PER_REPLAY == 0,
        };
        let records = (0..count).into_par_iter().map(|number| season::play(setup(number), tables));
        records.inspect(|_| progress((members - absent) as u64, whole)).collect()
    };
    let crew = |(members, absent, count)| ((members, absent), play(Style::Planner, 1, (members, absent), count));
    let at_random = (0..random).into_par_iter().map(|number| random::play(number, tables));
    let records = Records {
        alone: play(Style::Planner, 1, (1, 0), seasons),
        rusher: play(Style::Rusher, 1, (1, 0), half),
        last_tier: play(Style::Planner, tables.tiers.iter().len() as i64, (1, 0), half),
        crews: crews.into_iter().map(crew).collect(),
        random: at_random.inspect(|_| progress(1, whole)).collect(),
    };
    Findings::of(&records, tables)
}
