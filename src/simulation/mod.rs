//! Measuring the balance, for `simulate`. Simple players play the rules themselves, with no server. [`run`] takes the
//! [`Settings`], plays a [`Trial`] for each new hero, and returns the [`Balance`]. The long game is measured apart, by
//! [`outposts`].

mod catacombs;
mod dominance;
mod hunts;
pub mod outposts;
mod report;

use rayon::prelude::*;
use serde::Serialize;

use crate::rules::{Action, Dice, Event, Named, Rules, Survivor, catacombs::Difficulty, hunts::hunt::Search};
pub use report::{chart, table};

/// This many hunts are played for each run, because a run takes far longer.
const HUNTS_PER_RUN: u64 = 10;
/// A trial stops after this many commands, because content can be retuned so that nothing ever ends.
const MAX_COMMANDS: u64 = 50_000;

/// How many hunts to play for each row, and how long a command and a search are taken to last.
#[derive(Clone, Copy, Serialize)]
pub struct Settings {
    pub trials: u64,
    pub command_ms: u64,
    pub search_ms: u64,
}

/// Everything that was measured. It serializes to the output of `simulate --json`.
#[derive(Serialize)]
pub struct Balance {
    #[serde(flatten)]
    settings: Settings,
    hunts: Vec<hunts::Row>,
    catacombs: Vec<catacombs::Row>,
    dominated: Vec<dominance::Finding>,
}

/// Measures the balance. The same rules and settings always give the same result. `progress` is told of each further
/// piece of work that is done, and of how many there are in all.
pub fn run(rules: &Rules, settings: Settings, progress: impl Fn(u64, u64) + Sync) -> Balance {
    let setups = hunts::setups(rules);
    let descents: Vec<_> =
        Difficulty::all().flat_map(|on| catacombs::Style::all().map(move |style| (on, style))).collect();
    let (whole, runs) = ((setups.len() + descents.len()) as u64, settings.trials.div_ceil(HUNTS_PER_RUN));
    let hunt = |setup| hunts::measure(setup, rules, settings);
    let descend =
        |(difficulty, style)| catacombs::measure(difficulty, style, rules, Settings { trials: runs, ..settings });
    Balance {
        settings,
        hunts: setups.into_par_iter().map(hunt).inspect(|_| progress(1, whole)).collect(),
        catacombs: descents.into_iter().map(descend).inspect(|_| progress(1, whole)).collect(),
        dominated: dominance::find(rules),
    }
}

/// One new hero, and the time that their commands would have taken.
struct Trial<'a> {
    rules: &'a Rules,
    settings: Settings,
    survivor: Survivor,
    commands: u64,
    ms: u64,
}

impl<'a> Trial<'a> {
    fn new(number: u64, rules: &'a Rules, settings: Settings) -> Self {
        let survivor = Survivor::new(Dice::new([0; 32]).for_level(number), rules);
        Self { rules, settings, survivor, commands: 0, ms: 0 }
    }

    /// Plays an action and returns its events. It returns `None` if the rules refuse the action, or if the trial has
    /// gone on too long.
    fn play(&mut self, action: &dyn Action) -> Option<Vec<Event>> {
        if self.commands >= MAX_COMMANDS {
            return None;
        }
        let changed = self.survivor.apply(action, self.rules, 0).ok()?;
        self.ms = self.ms.saturating_add(self.settings.command_ms);
        (self.survivor, self.commands) = (changed.survivor, self.commands + 1);
        Some(changed.events)
    }

    /// Searches a crate, which takes its own time on top of the command's.
    fn search(&mut self) -> Option<Vec<Event>> {
        let wait_ms = self.survivor.hero.search_ms(self.settings.search_ms, self.rules);
        let events = self.play(&Search)?;
        self.ms = self.ms.saturating_add(wait_ms);
        Some(events)
    }
}

fn per_minute(coins: f64, ms: f64) -> f64 {
    (coins * 60_000.0 / ms.max(1.0)).round()
}
