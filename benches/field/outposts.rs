//! The part `outposts`: what a step and a round cost, early and late in a season, and a thousand slow nights at once.

use std::time::Duration;

use anyhow::{Context, ensure};
use serde_json::Value;
use tokio::time::Instant;

use crate::{
    client::Client,
    load::{self, Player, closed_loop, median},
    ours::{Home, Ours, nickname},
    report::{Goal, Report},
    script::Script,
};

const PLAYERS: usize = 1000;
const CREW: usize = 10;
const ROUNDS: usize = 3;
const ROUND_TIME: Duration = Duration::from_secs(2);
const LATE_NIGHTS: u64 = 12;
const BYSTANDERS: usize = 100;
const BYSTANDER_INTERVAL: Duration = Duration::from_millis(200);
const BYSTANDER_TURNS: u32 = 50;
const DAY_MS: u64 = 24 * 3_600_000;
const WAYS: [(&str, &str); 4] =
    [("north\n", "south\n"), ("east\n", "west\n"), ("south\n", "north\n"), ("west\n", "east\n")];

/// What one command has cost the server.
struct Cost {
    cpu_us: f64,
    bytes: f64,
}

pub async fn run(report: &mut Report) -> anyhow::Result<()> {
    moves(report).await?;
    slow_nights(report).await
}

async fn moves(report: &mut Report) -> anyhow::Result<()> {
    let base = Home::with_players(PLAYERS, |_, _| {}).await?.start()?;
    let mut hunters = load::players(base.log_in_all(PLAYERS).await?, Script::HUNT);
    let server = tireless_world().await?.start()?;
    let mut members = Vec::new();
    for index in 0..PLAYERS {
        let mut client = server.log_in_bot(index).await?;
        let entry =
            if index % CREW == 0 { "fast".to_owned() } else { format!("join {}", nickname(index - index % CREW)) };
        for line in [&format!("outposts {entry}\n"), "1\n"] {
            client.ask_past_pushes(line).await?;
        }
        members.push(client);
    }
    let mut members = load::players(members, Script::Repeat(""));
    for hunter in &mut hunters {
        hunter.client.switch_to_json().await?;
    }

    let ways = scatter(&mut members).await?;
    let (mut hunts, mut steps) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        hunts.push(closed_loop(&base.process, &mut hunters, ROUND_TIME).await?.server_cpu_us);
        steps.push(measure(&server, &mut members, ways.clone()).await?);
    }
    for _ in 0..LATE_NIGHTS {
        for member in &mut members {
            ask(&mut member.client, "home\n").await?;
            ask(&mut member.client, "sleep\n").await?;
        }
        for member in &mut members {
            while ask(&mut member.client, "look\n").await?["screen"] == "perk" {
                ask(&mut member.client, "1\n").await?;
            }
            ask(&mut member.client, "out\n").await?;
        }
    }
    ensure!(
        ask(&mut members[0].client, "look\n").await?["outpost"]["nights"] == LATE_NIGHTS,
        "the nights have not fallen"
    );
    let ways = scatter(&mut members).await?;
    let (mut late, mut rounds) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        late.push(measure(&server, &mut members, ways.clone()).await?);
    }
    for member in &mut members {
        ensure!(ask(&mut member.client, "search\n").await?["screen"] == "clash", "a search has drawn nobody");
    }
    for _ in 0..ROUNDS {
        rounds.push(measure(&server, &mut members, vec![["guard\n"; 2]; PLAYERS]).await?);
        hunts.push(closed_loop(&base.process, &mut hunters, ROUND_TIME).await?.server_cpu_us);
    }

    let hunt_us = median(hunts);
    for (work, costs) in [("a step", &steps), ("a round", &rounds)] {
        let (cpu_us, bytes) =
            (median(costs.iter().map(|cost| cost.cpu_us)), median(costs.iter().map(|cost| cost.bytes)));
        let figures = format!("{cpu_us:.0} µs of CPU and {bytes:.0} bytes written; a hunt's command {hunt_us:.0} µs");
        report.row(
            &format!("1,000 players in 100 outposts: {work}, against a hunt's command"),
            figures,
            cpu_us / hunt_us,
            Goal::AtMost(2.0),
        );
    }
    let [early, late] = [steps, late].map(|costs| median(costs.iter().map(|cost| cost.bytes)));
    report.row(
        "the same: bytes written for a step before night 13, against night 1",
        format!("{early:.0}, then {late:.0}"),
        late / early,
        Goal::AtMost(1.0),
    );
    Ok(())
}

/// Makes a world whose survivors neither tire nor fall, in an empty city where every search draws enemies.
async fn tireless_world() -> anyhow::Result<Home> {
    let home = Home::with_players(PLAYERS, |_, _| {}).await?;
    let numbers = [
        ("base", "{ max_hp = 9000, absorb = 99, carry = 16, daylight = 9000, wall = 9000 }"),
        ("occupied_percent", "0"),
        ("scenes", "0"),
        ("ambush_percent", "100"),
        ("refill_percent", "0"),
    ];
    home.write("data/outposts/numbers.toml", &with_values(include_str!("../../data/outposts/numbers.toml"), &numbers))?;
    // Some other kinds end a fight by themselves.
    let districts = with_values(include_str!("../../data/outposts/districts.toml"), &[("enemies", r#"["shambler"]"#)]);
    home.write("data/outposts/districts.toml", &districts)?;
    Ok(home)
}

fn with_values(toml: &str, values: &[(&str, &str)]) -> String {
    let set = |line: &str| {
        let value = values.iter().find(|(key, _)| line.split_once(" = ").is_some_and(|(own, _)| own == *key));
        value.map_or_else(|| line.to_owned(), |(key, value)| format!("{key} = {value}"))
    };
    toml.lines().map(set).collect::<Vec<_>>().join("\n")
}

/// Walks each member to a place of their own, and returns the step back from it and the step to it.
async fn scatter(members: &mut [Player]) -> anyhow::Result<Vec<[&'static str; 2]>> {
    let mut ways = Vec::new();
    for (index, Player { client, .. }) in members.iter_mut().enumerate() {
        let (mut reply, mut dice) = (ask(client, "look\n").await?, index as u64);
        loop {
            dice = dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            let (there, back) = WAYS[(dice >> 62) as usize];
            if reply["place"]["signs"][there.trim()]["lair"] == false {
                reply = ask(client, there).await?;
                if reply["place"]["number"] != 0 && reply["place"]["players"].as_array().is_some_and(Vec::is_empty) {
                    break ways.push([back, there]);
                }
            }
        }
    }
    Ok(ways)
}

/// Has each member send their two lines in turn, as fast as the server answers.
async fn measure(server: &Ours, members: &mut Vec<Player>, lines: Vec<[&'static str; 2]>) -> anyhow::Result<Cost> {
    let (start, cpu_before, bytes_before) =
        (Instant::now(), server.process.cpu_time()?, server.process.written_bytes()?);
    let play = |index: usize, mut member: Player| {
        let (lines, mut count) = (lines[index], 0);
        async move {
            while start.elapsed() < ROUND_TIME {
                for line in lines {
                    member.client.ask_past_pushes(line).await?;
                    count += 1;
                }
            }
            Ok((member, count))
        }
    };
    let count = f64::from(load::each(members, play).await?.into_iter().sum::<u32>());
    let cpu_us = (server.process.cpu_time()? - cpu_before).as_secs_f64() * 1e6 / count;
    Ok(Cost { cpu_us, bytes: (server.process.written_bytes()? - bytes_before) / count })
}

async fn slow_nights(report: &mut Report) -> anyhow::Result<()> {
    let mut home = Home::with_players(BYSTANDERS + PLAYERS, |_, _| {}).await?;
    let set_clock = |home: &Home, days: u64| {
        home.write("clock.next", &((20_000 + days) * DAY_MS).to_string())?;
        std::fs::rename(home.path("clock.next"), home.path("clock"))
    };
    set_clock(&home, 0)?;
    home.setup = "set -- --clock clock";
    let server = home.start()?;
    for index in BYSTANDERS..BYSTANDERS + PLAYERS {
        let mut founder = server.log_in_bot(index).await?;
        for line in ["outposts found slow\n", "1\n", "home\n"] {
            founder.ask_past_pushes(line).await?;
        }
    }
    let mut bystanders = load::players(server.log_in_all(BYSTANDERS).await?, Script::HUNT);
    let (mut quiet, mut busy) = (Vec::new(), Vec::new());
    for day in 1..=ROUNDS as u64 {
        quiet.push(load::paced(&mut bystanders, BYSTANDER_INTERVAL, BYSTANDER_TURNS).await?);
        // Nights that are due together fall in the order of their numbers as text, so that of outpost 999 is the last.
        let mut last = server.log_in_bot(BYSTANDERS + PLAYERS - 2).await?;
        set_clock(server.home(), day)?;
        let began = Instant::now();
        let mut worst: f64 = 0.0;
        while worst == 0.0 || ask(&mut last, "look\n").await?["outpost"]["nights"] != day {
            ensure!(began.elapsed() < Duration::from_secs(120), "the nights have not fallen");
            worst = worst.max(load::paced(&mut bystanders, BYSTANDER_INTERVAL, BYSTANDER_TURNS).await?);
        }
        busy.push(worst);
    }
    let (quiet, busy) = (median(quiet), median(busy));
    let figures = format!("{busy:.1} ms in the worst 10 seconds, quiet {quiet:.1} ms");
    report.row(
        "100 players' p99 while 1,000 slow nights fall, against a quiet server",
        figures,
        busy / quiet,
        Goal::AtMost(3.0),
    );
    Ok(())
}

/// Asks in JSON mode, and returns the reply.
async fn ask(client: &mut Client, line: &str) -> anyhow::Result<Value> {
    client.ask_past_pushes(line).await?;
    let reply = client.reply.split(|byte| *byte == b'\n').find(|line| line.starts_with(br#"{"type":"reply""#));
    Ok(serde_json::from_slice(reply.context("no reply")?)?)
}
