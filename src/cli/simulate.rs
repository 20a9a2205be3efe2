//! `simulate`: what the content's numbers come to.

use std::path::PathBuf;

use anyhow::Context;
use clap::value_parser;

use super::{complain, progress_bar, tell};
use crate::{
    config::Config,
    simulation::{self, Settings},
};

/// The options of `simulate`.
#[derive(clap::Args)]
pub struct Arguments {
    /// Print JSON in place of tables
    #[arg(long)]
    json: bool,
    /// Where to draw the chart
    #[arg(long, value_name = "FILE", default_value = "balance.svg")]
    svg: PathBuf,
    /// Hunts for each armour and weapon; the catacombs get a tenth as many runs
    #[arg(long, value_name = "N", default_value_t = 4000, value_parser = value_parser!(u64).range(1..=1_000_000))]
    trials: u64,
    /// How long a player takes over one command
    #[arg(long, value_name = "MS", default_value_t = 2000, value_parser = value_parser!(u64).range(1..=60_000))]
    command_ms: u64,
}

pub fn run(arguments: &Arguments, config: &Config) -> anyhow::Result<()> {
    let (content, bar) = (config.content()?, progress_bar("simulating  [{bar:40}] {pos}/{len}", 0));
    let settings = Settings {
        trials: arguments.trials,
        command_ms: arguments.command_ms,
        search_ms: config.game.search_ms.into(),
    };
    let balance = simulation::run(&content.rules, settings, |done, whole| {
        bar.set_length(whole);
        bar.inc(done);
    });
    bar.finish_and_clear();
    tell(&if arguments.json { serde_json::to_string_pretty(&balance)? } else { simulation::table(&balance) });
    let file = arguments.svg.display();
    std::fs::write(&arguments.svg, simulation::chart(&balance))
        .with_context(|| format!("{file} can't be written; choose another file with --svg"))?;
    complain(&format!("drew {file}"));
    Ok(())
}
