//! The parts `stats` and `changes`: commands a second with 1,000 players, each sending a line as soon as the last is
//! answered.

use std::time::Duration;

use crate::{
    floor,
    load::{self, Player, Speed, closed_loop, median},
    ours::{Home, Ours, put_on_stairs},
    process::Process,
    report::{Goal, Report},
    script::Script,
    tinymux,
};

const PLAYERS: usize = 1000;
const ROUNDS: usize = 5;
const ROUND_TIME: Duration = Duration::from_secs(4);
const WARM_UP_TIME: Duration = Duration::from_secs(1);
const LATE_LEVEL: u64 = 50;

/// One server in a comparison, with its players and its speed in each round.
struct Entrant<'a> {
    name: &'static str,
    process: &'a Process,
    players: &'a mut Vec<Player>,
    rounds: Vec<Speed>,
}

impl<'a> Entrant<'a> {
    fn new(name: &'static str, process: &'a Process, players: &'a mut Vec<Player>) -> Self {
        Self { name, process, players, rounds: Vec::new() }
    }

    /// Returns the median of the rounds' ratios. In each round the two ran within seconds of each other.
    fn ratio_to(&self, other: &Self) -> f64 {
        median(self.rounds.iter().zip(&other.rounds).map(|(own, other)| own.per_second / other.per_second))
    }

    fn figures(&self) -> String {
        let cpu = median(self.rounds.iter().map(|round| round.server_cpu_us));
        format!("{} {:.0}/s at {cpu:.0} µs of CPU", self.name, self.per_second())
    }

    fn per_second(&self) -> f64 {
        median(self.rounds.iter().map(|round| round.per_second))
    }
}

async fn race(report: &mut Report, title: &str, entrants: &mut [Entrant<'_>]) -> anyhow::Result<()> {
    for _ in 0..ROUNDS {
        for entrant in entrants.iter_mut() {
            entrant.rounds.push(closed_loop(entrant.process, entrant.players, ROUND_TIME).await?);
        }
    }
    report.chart(title, entrants.iter().map(|entrant| (entrant.name, entrant.per_second())));
    Ok(())
}

/// Starts a floor whose reply is as long as these players' mean one.
async fn floor_for(server: &Process, players: &mut Vec<Player>) -> anyhow::Result<(Process, Vec<Player>, usize)> {
    closed_loop(server, players, WARM_UP_TIME).await?;
    let reply_bytes = load::mean_reply_bytes(players);
    let (process, clients) = floor::start(reply_bytes, PLAYERS).await?;
    Ok((process, load::players(clients, Script::Repeat("line\n")), reply_bytes))
}

pub async fn stats(report: &mut Report) -> anyhow::Result<()> {
    let ours = Home::with_players(PLAYERS, |_, _| {}).await?.start()?;
    let mut players = load::players(ours.log_in_all(PLAYERS).await?, Script::Repeat("stats\n"));
    let (floor, mut floor_players, reply_bytes) = floor_for(&ours.process, &mut players).await?;
    let mut rival =
        tinymux::start(PLAYERS).await?.map(|(mux, clients)| (mux, load::players(clients, Script::Repeat("score\n"))));
    let mut entrants =
        vec![Entrant::new("floor", &floor, &mut floor_players), Entrant::new("ours", &ours.process, &mut players)];
    entrants.extend(rival.as_mut().map(|(mux, players)| Entrant::new("TinyMUX", &mux.process, players)));
    race(report, "stats, read-only: commands a second, 1,000 players", &mut entrants).await?;

    let (floor, ours) = (&entrants[0], &entrants[1]);
    let figures = format!("{}; {}; {reply_bytes} bytes a reply", ours.figures(), floor.figures());
    report.row("`stats`, against the floor", figures, ours.ratio_to(floor), Goal::AtLeast(0.7));
    match entrants.get(2) {
        Some(rival) => {
            let figures = format!("{}; {} bytes a reply", rival.figures(), load::mean_reply_bytes(rival.players));
            report.row("`stats`, against TinyMUX's `score`", figures, ours.ratio_to(rival), Goal::AtLeast(1.0));
        }
        None => report.skip("`stats`, against TinyMUX's `score`", "TinyMUX is not installed"),
    }
    Ok(())
}

pub async fn changes(report: &mut Report) -> anyhow::Result<()> {
    let at_base = || Home::with_players(PLAYERS, |_, _| {});
    let (text, json) = (at_base().await?.start()?, at_base().await?.start()?);
    let mut text_players = load::players(text.log_in_all(PLAYERS).await?, Script::HUNT);
    let mut json_players = load::players(json.log_in_all(PLAYERS).await?, Script::HUNT);
    for player in &mut json_players {
        player.client.switch_to_json().await?;
    }
    let (early, mut early_players) = crawlers(1).await?;
    let (late, mut late_players) = crawlers(LATE_LEVEL).await?;
    let (floor, mut floor_players, text_bytes) = floor_for(&text.process, &mut text_players).await?;
    let (json_floor, mut json_floor_players, json_bytes) = floor_for(&json.process, &mut json_players).await?;
    let mut entrants = [
        Entrant::new("floor", &floor, &mut floor_players),
        Entrant::new("ours, hunts", &text.process, &mut text_players),
        Entrant::new("ours, catacombs, level 1", &early.process, &mut early_players),
        Entrant::new("ours, catacombs, level 50", &late.process, &mut late_players),
        Entrant::new("floor, JSON's size", &json_floor, &mut json_floor_players),
        Entrant::new("ours, hunts in JSON", &json.process, &mut json_players),
    ];
    race(report, "changes, each synced before its reply: commands a second, 1,000 players", &mut entrants).await?;

    let [floor, hunts, first_level, late_level, json_floor, json_hunts] = &entrants;
    for (work, ours, floor, bytes) in [("text", hunts, floor, text_bytes), ("JSON", json_hunts, json_floor, json_bytes)]
    {
        let figures = format!("{}; {}; {bytes} bytes a reply", ours.figures(), floor.figures());
        report.row(&format!("changes in {work}, against the floor"), figures, ours.ratio_to(floor), Goal::AtLeast(0.6));
    }
    for (level, crawl) in [(1, first_level), (LATE_LEVEL, late_level)] {
        let figures = format!("{}; {} bytes a reply", crawl.figures(), load::mean_reply_bytes(crawl.players));
        report.row(
            &format!("cost on hard, level {level}, against hunts"),
            figures,
            hunts.ratio_to(crawl),
            Goal::AtMost(1.5),
        );
    }
    for (server, players, before) in
        [(text, text_players, 0), (json, json_players, 0), (early, early_players, 1), (late, late_players, 1)]
    {
        server.stop()?.expect_changes(&players, before)?;
    }
    Ok(())
}

/// Starts a server whose players can't die, and puts them on boards of this level that the server has made.
async fn crawlers(level: u64) -> anyhow::Result<(Ours, Vec<Player>)> {
    // The fist keeps up with the enemies, so that fights are as long on every level.
    let fist_damage = (20.0 * 1.18_f64.powi(level as i32 - 1)) as u64;
    let place = |_, file: &mut _| {
        if level > 1 {
            put_on_stairs(file, "hard", level - 1, fist_damage);
        }
    };
    let home = Home::with_players(PLAYERS, place).await?;
    home.write("data/catacombs.toml", &include_str!("../../data/catacombs.toml").replace("hp = 150", "hp = 1000000"))?;
    let server = home.start()?;
    let mut players = load::players(server.log_in_all(PLAYERS).await?, Script::CRAWL);
    for player in &mut players {
        player.client.ask(if level > 1 { "start\n" } else { "catacombs hard\n" }).await?;
    }
    Ok((server, players))
}
