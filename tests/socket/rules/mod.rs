//! The numbers of the game, as a player meets them. The dice are seeded, so no sample varies.

mod base;
mod catacombs;
mod combat;
mod home;
mod hunts;
mod records;
mod stealth;

use crate::support::{Bot, Reply, number};

/// One command, with the state before it.
struct Step {
    command: &'static str,
    before: Reply,
    after: Reply,
}

impl Step {
    fn spent(&self, field: &str) -> u64 {
        self.before.hero(field) - self.after.hero(field)
    }
}

/// Hunts until `tactic` has been used `turns` times, and returns every step.
fn hunt(bot: &mut Bot, kind: &'static str, tactic: &'static str, turns: usize) -> Vec<Step> {
    let (mut steps, mut left) = (Vec::new(), turns);
    while left > 0 {
        let command = match bot.screen() {
            "base" => "hunt",
            "hunts" => kind,
            "hunt" => "search",
            _ if bot.last.enabled(tactic) => tactic,
            "combat" => "shoot",
            _ => "hide",
        };
        left -= usize::from(command == tactic);
        steps.push(Step { command, before: bot.last.clone(), after: bot.ok(command) });
    }
    steps
}

fn only<'a>(steps: &'a [Step], command: &str) -> Vec<&'a Step> {
    steps.iter().filter(|step| step.command == command).collect()
}

/// One field of every event of this name.
fn values(steps: &[Step], event: &str, field: &str) -> Vec<u64> {
    steps.iter().flat_map(|step| step.after.events(event)).map(|event| number(&event[field])).collect()
}

fn span(values: &[u64]) -> (u64, u64) {
    (*values.iter().min().unwrap(), *values.iter().max().unwrap())
}

/// The share of `outcomes` that are true is within three standard deviations of `chance`.
#[track_caller]
fn assert_chance(outcomes: impl IntoIterator<Item = bool>, chance: f64) {
    let outcomes: Vec<bool> = outcomes.into_iter().collect();
    let (tries, hits) = (outcomes.len() as f64, outcomes.iter().filter(|hit| **hit).count() as f64);
    assert!(tries >= 100.0, "only {tries} tries");
    let spread = 3.0 * (tries * chance * (1.0 - chance)).sqrt();
    assert!((hits - tries * chance).abs() <= spread, "{hits} of {tries} is not {chance}");
}
