//! `simulate`: what the content's numbers come to.

use std::path::PathBuf;

use anyhow::Context;
use clap::value_parser;

use super::{complain, progress_bar, tell};
use crate::{
    config::Config,
    simulation::{self, Settings, outposts},
};

/// The options of `simulate`.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    game: Option<Game>,
    /// Print JSON in place of tables
    #[arg(long, global = true)]
    json: bool,
    /// Where to draw the chart
    #[arg(long, global = true, value_name = "FILE", default_value = "balance.svg")]
    svg: PathBuf,
    /// Hunts for each armour and weapon; the catacombs get a tenth as many runs
    #[arg(long, value_name = "N", default_value_t = 4000, value_parser = value_parser!(u64).range(1..=1_000_000))]
    trials: u64,
    /// How long a player takes over one command
    #[arg(long, value_name = "MS", default_value_t = 2000, value_parser = value_parser!(u64).range(1..=60_000))]
    command_ms: u64,
}

#[derive(clap::Subcommand)]
enum Game {
    /// Let bots play whole seasons of outposts, and say which of the game's properties hold
    Outposts {
        /// Seasons for the lone planner; the other bots and the crews play in proportion
        #[arg(long, value_name = "N", default_value_t = 400, value_parser = value_parser!(u64).range(1..=20_000))]
        seasons: u64,
    },
}

pub fn run(arguments: &Arguments, config: &Config) -> anyhow::Result<()> {
    let (content, bar) = (config.content()?, progress_bar("simulating  [{bar:40}] {pos}/{len}", 0));
    let progress = |done, whole| {
        bar.set_length(whole);
        bar.inc(done);
    };
    let (json, table, chart) = if let Some(Game::Outposts { seasons }) = arguments.game {
        let findings = outposts::run(&content.outposts.tables, seasons, progress);
        (serde_json::to_string_pretty(&findings)?, outposts::table(&findings), outposts::chart(&findings))
    } else {
        let settings = Settings {
            trials: arguments.trials,
            command_ms: arguments.command_ms,
            search_ms: config.game.search_ms.into(),
        };
        let balance = simulation::run(&content.rules, settings, progress);
        (serde_json::to_string_pretty(&balance)?, simulation::table(&balance), simulation::chart(&balance))
    };
    bar.finish_and_clear();
    tell(if arguments.json { &json } else { &table });
    let file = arguments.svg.display();
    std::fs::write(&arguments.svg, chart)
        .with_context(|| format!("{file} can't be written; choose another file with --svg"))?;
    complain(&format!("drew {file}"));
    Ok(())
}
