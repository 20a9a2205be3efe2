//! Tests of hunts. Most play many hunts with [`repeat`], and then look at the odds and the ranges.

mod combat;
mod hunt;
mod odds;
mod risen;
mod stealth;

use super::{
    combat::Shoot,
    hunt::{Search, StartHunt},
    stealth::{Evade, Tactic},
};
use crate::rules::{
    Action,
    tests::{Game, Step, id},
};

/// Hunts until `action` has been played `times` times, and returns those steps. Wherever it is not possible, the
/// hero searches, shoots or hides.
fn repeat(game: &mut Game, kind: &'static str, action: &dyn Action, times: usize) -> Vec<Step> {
    let mut steps = Vec::new();
    while steps.len() < times {
        if game.allows(action) {
            steps.push(game.play(action));
        } else {
            game.play_first(&[&StartHunt { kind: id(kind) }, &Search, &Shoot, &Evade { tactic: Tactic::Hide }]);
        }
    }
    steps
}
