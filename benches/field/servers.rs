//! The part `servers`: the hunts of `changes` on files, on one server with PostgreSQL, and spread over three.

use std::{
    fs,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};

use crate::{
    load::{self, Player, closed_loop, median},
    ours::{CONFIG, Home, Ours},
    postgres::{Postgres, sql},
    process,
    report::{Goal, Report},
    script::Script,
};

const PLAYERS: usize = 1000;
const ROUNDS: usize = 5;
const ROUND_TIME: Duration = Duration::from_secs(4);
const IDLE_TIME: Duration = Duration::from_secs(30);
/// Each of these lines changes a list, and so takes its turn in the one order of the whole world.
const SHARED_CHANGES: Script = Script::Cycle { lines: &["ignore aaabaaa\n", "unignore aaabaaa\n"], next: 0 };

/// Some servers of one world, and their players.
struct World {
    servers: Vec<Ours>,
    players: Vec<Player>,
    url: Option<String>,
}

/// What one round has come to. The times are for one change.
struct Round {
    per_second: f64,
    servers_us: f64,
    database_us: f64,
    log_bytes: f64,
}

pub async fn run(report: &mut Report) -> anyhow::Result<()> {
    // Its settings are the defaults, so each commit is synced, to the same disk as the files'.
    let Some(postgres) = Postgres::start(Path::new(env!("CARGO_TARGET_TMPDIR")), "") else {
        report.skip("changes on PostgreSQL", "PostgreSQL is not installed");
        return Ok(());
    };
    let mut worlds = [
        World::start(None, 1).await?,
        World::start(Some(&postgres), 1).await?,
        World::start(Some(&postgres), 3).await?,
    ];
    idle(report, &worlds[2]).await?;
    let mut rounds: [Vec<Round>; 3] = Default::default();
    for _ in 0..ROUNDS {
        for (world, rounds) in worlds.iter_mut().zip(&mut rounds) {
            rounds.push(world.play(&postgres).await?);
        }
    }
    let [files, one, three] = &rounds;
    let ratio = |own: &[Round], other: &[Round], figure: fn(&Round) -> f64| {
        median(own.iter().zip(other).map(|(own, other)| figure(own) / figure(other)))
    };
    let (speed, both) =
        (ratio(one, files, |round| round.per_second), format!("{}; files {}", figures(one), figures(files)));
    report.row("changes on PostgreSQL, against files", both, speed, Goal::AtLeast(0.3));
    let cost = ratio(three, one, |round| round.servers_us + round.database_us);
    report.row("CPU for a change on three servers, against one", figures(three), cost, Goal::AtMost(1.3));
    for world in &worlds[1..] {
        world.expect_changes()?;
    }

    let (world, mut shared) = (&mut worlds[2], Vec::new());
    world.players.iter_mut().for_each(|player| player.script = SHARED_CHANGES);
    for _ in 0..ROUNDS {
        shared.push(world.play(&postgres).await?);
    }
    world.expect_changes_of_the_radio()?;
    let cost = ratio(&shared, three, |round| round.database_us);
    report.note("PostgreSQL's CPU for a change of a list, against a move", figures(&shared), cost);
    Ok(())
}

/// Measures the connections of servers whose players are all online and do nothing.
async fn idle(report: &mut Report, world: &World) -> anyhow::Result<()> {
    let backends =
        "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'undead-harvest'";
    let backends = sql(world.url.as_ref().context("no database")?, backends);
    let cpu_time = || -> anyhow::Result<Duration> {
        let of = |pid: &str| {
            let nanoseconds = fs::read_to_string(format!("/proc/{pid}/schedstat"))?.split(' ').next().map(str::parse);
            anyhow::Ok(Duration::from_nanos(nanoseconds.context("no schedstat")??))
        };
        backends.lines().map(of).sum()
    };
    let (start, before) = (Instant::now(), cpu_time()?);
    tokio::time::sleep(IDLE_TIME).await;
    let percent = (cpu_time()? - before).div_duration_f64(start.elapsed()) * 100.0 / world.servers.len() as f64;
    let figures =
        format!("{:.1} ms a minute; {} connections for three servers", percent * 600.0, backends.lines().count());
    report.note("an idle server: % of one of PostgreSQL's cores", figures, percent);
    Ok(())
}

fn figures(rounds: &[Round]) -> String {
    let middle = |figure: fn(&Round) -> f64| median(rounds.iter().map(figure));
    let speed =
        format!("{:.0}/s at {:.0} µs of CPU", middle(|round| round.per_second), middle(|round| round.servers_us));
    match middle(|round| round.log_bytes) {
        0.0 => speed,
        bytes => format!(
            "{speed} and {:.0} µs of PostgreSQL's, with {bytes:.0} bytes of its log",
            middle(|round| round.database_us)
        ),
    }
}

impl World {
    /// One more player is made than plays, for the others to ignore.
    async fn start(postgres: Option<&Postgres>, servers: usize) -> anyhow::Result<Self> {
        let (url, mut homes) =
            (postgres.map(Postgres::new_database), vec![Home::with_players(PLAYERS + 1, |_, _| {}).await?]);
        if let Some(url) = &url {
            homes.extend((1..servers).map(|_| Home::new()).collect::<anyhow::Result<Vec<_>>>()?);
            for home in &homes {
                home.write("config.toml", &format!("{CONFIG}\n[database]\nurl = \"{url}\"\n"))?;
            }
            homes[0].run(&["database", "import"])?;
        }
        let (servers, mut clients) =
            (homes.into_iter().map(Home::start).collect::<anyhow::Result<Vec<_>>>()?, Vec::new());
        for (index, server) in (0..PLAYERS).zip(servers.iter().cycle()) {
            clients.push(server.log_in(index).await?);
        }
        Ok(Self { servers, players: load::players(clients, Script::HUNT), url })
    }

    async fn play(&mut self, postgres: &Postgres) -> anyhow::Result<Round> {
        let usage = |world: &Self| {
            let servers =
                world.servers.iter().map(|server| server.process.cpu_time()).sum::<anyhow::Result<Duration>>()?;
            let log =
                world.url.as_ref().map_or(Ok(0.0), |url| sql(url, "SELECT pg_current_wal_lsn() - '0/0'").parse())?;
            anyhow::Ok((servers, database_cpu_time(postgres)?, log, load::replies(&world.players)))
        };
        let before = usage(self)?;
        let speed = closed_loop(&self.servers[0].process, &mut self.players, ROUND_TIME).await?;
        let (servers, database, log, replies) = usage(self)?;
        let changes = (replies - before.3) as f64;
        Ok(Round {
            per_second: speed.per_second,
            servers_us: (servers - before.0).as_secs_f64() * 1e6 / changes,
            database_us: database.saturating_sub(before.1).as_secs_f64() * 1e6 / changes,
            log_bytes: (log - before.2) / changes,
        })
    }

    /// Fails unless the database holds one move for each reply.
    fn expect_changes(&self) -> anyhow::Result<()> {
        self.expect_sum("-> 'hero' ->> 'revision'", 0)
    }

    /// Fails unless the database holds one commit for each reply, and the one that has made each player.
    fn expect_changes_of_the_radio(&self) -> anyhow::Result<()> {
        self.expect_sum(
            "->> 'sequence'",
            self.servers[0].home().read(PLAYERS)?["sequence"].as_u64().context("no sequence")?,
        )
    }

    fn expect_sum(&self, field: &str, at_first: u64) -> anyhow::Result<()> {
        let query = format!(
            "SELECT sum((body::json {field})::bigint - {at_first}) FROM harvest_documents WHERE collection = 'players'"
        );
        let (stored, answered) = (sql(self.url.as_ref().context("no database")?, &query), load::replies(&self.players));
        ensure!(stored == answered.to_string(), "the database has {stored} changes, not {answered}");
        Ok(())
    }
}

/// Sums up every process of PostgreSQL, those that have ended too.
fn database_cpu_time(postgres: &Postgres) -> anyhow::Result<Duration> {
    let first: u32 = fs::read_to_string(postgres.path("postmaster.pid"))?.lines().next().context("no pid")?.parse()?;
    let stats =
        fs::read_dir("/proc")?.filter_map(|entry| process::stat(entry.ok()?.file_name().to_str()?.parse().ok()?).ok());
    Ok(stats
        .filter(|stat| first == stat.id || first == stat.parent)
        .map(|stat| stat.own_time + stat.childrens_time)
        .sum())
}
