//! `cargo bench` measures this server beside a floor, TinyMUX and its own first release.
//!
//! Each [`Part`] adds rows to a [`Report`]. The method is in `docs/contributors/speed.md`.

#[path = "../../src/chart.rs"]
mod chart;
mod client;
mod company;
mod crowd;
mod floor;
mod gateway;
mod hostile;
mod load;
mod old_world;
mod ours;
mod outposts;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/socket/support/postgres.rs"]
mod postgres;
mod process;
mod report;
mod script;
mod servers;
mod throughput;
mod tinymux;

use clap::{Parser, ValueEnum};

use report::Report;

#[derive(Parser)]
struct Arguments {
    /// Run only these parts, and leave the docs as they are
    parts: Vec<Part>,
    /// How many players the part `crowd` has
    #[arg(long, default_value_t = crowd::USUAL_PLAYERS)]
    crowd: usize,
    /// Shrink the part `old-world` to try it out: 0.01 gives it a hundredth of the accounts, and less time
    #[arg(long, default_value_t = 1.0)]
    scale: f64,
    /// Serve as the floor, with replies of this many bytes
    #[arg(long, hide = true)]
    floor: Option<usize>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Stats,
    Changes,
    Crowd,
    OldWorld,
    Hostile,
    Company,
    Outposts,
    Servers,
    Gateway,
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    rlimit::increase_nofile_limit(u64::MAX)?;
    if let Some(reply_bytes) = arguments.floor {
        return floor::serve(reply_bytes);
    }
    // The generator has one thread, so that it takes the same share of the machine from every server.
    let generator = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let mut report = Report::default();
    for part in if arguments.parts.is_empty() { Part::value_variants() } else { &arguments.parts } {
        generator.block_on(async {
            match part {
                Part::Stats => throughput::stats(&mut report).await,
                Part::Changes => throughput::changes(&mut report).await,
                Part::Crowd => crowd::run(&mut report, arguments.crowd).await,
                Part::OldWorld => old_world::run(&mut report, arguments.scale).await,
                Part::Company => company::run(&mut report).await,
                Part::Outposts => outposts::run(&mut report).await,
                Part::Servers => servers::run(&mut report).await,
                Part::Gateway => gateway::run(&mut report).await,
                Part::Hostile => hostile::run(&mut report).await,
            }
        })?;
    }
    println!("\n{}", report.table());
    if arguments.parts.is_empty() && arguments.crowd == crowd::USUAL_PLAYERS && arguments.scale == 1.0 {
        report.write_docs()?;
    }
    Ok(())
}
