//! The scripts that leave a release's state directories, and those that visit all that is in them.

use std::{fs, path::Path, time::Duration};

use serde_json::json;

use super::record::Recorder;
use crate::{
    support::{Bot, Home, PASSWORD, Server, copy, eventually, list, source, stage::*},
    world::{HOUR, MINUTE, crawl, go_home},
};

/// The players of one day.
struct Cast {
    runner: &'static str,
    trader: &'static str,
    /// This player dies, and is sent letters and parcels while away.
    sleeper: &'static str,
    fighter: &'static str,
    guard: &'static str,
    outlaw: &'static str,
    network: &'static str,
    /// Past five deaths, the sleeper's oldest risen and news are removed.
    deaths: usize,
    /// A run is given up after about so many moves, which keeps the journal small.
    moves: usize,
    /// The runner is the first to be ranked on it.
    difficulty: &'static str,
}

/// The killed state has the first day in its files, and the second only in its journal.
const DAYS: [Cast; 2] = [
    Cast {
        runner: "Annette",
        trader: "Семёнов",
        sleeper: "Claudia",
        fighter: "Bernard",
        guard: "Dominic",
        outlaw: "Ёжиков",
        network: "203.0.113.0/24",
        deaths: 3,
        moves: 1000,
        difficulty: "hard",
    },
    Cast {
        runner: "Алёнушка",
        trader: "Eleanor",
        sleeper: "Фёдоров",
        fighter: "Gregory",
        guard: "Harriet",
        outlaw: "Isidore",
        network: "2001:db8::5",
        deaths: 6,
        moves: 15,
        difficulty: "normal",
    },
];

pub fn leave_states(release: &Path) {
    let keep = |server: &Server, name: &str| {
        let kept = release.join("states").join(name);
        copy(&server.home.path("state"), &kept.join("state"));
        copy(&server.home.path("clock"), &kept.join("clock"));
        // A killed server leaves this behind, and it names a port that anything may have by now.
        drop(fs::remove_file(kept.join("state/admin.json")));
    };

    // Past its first hundred lines a connection is held for a second, which `aid_a_busy_neighbour` needs.
    let home = Home::new().with_clock().set("web.listen", "127.0.0.1:0").set("limits.commands_per_second", 1);
    let home = home.retune("world.toml", "chance = 0.25", "chance = 1").retune("hunts.toml", "hide = 0.65", "hide = 0");
    let mut server = home.start();
    for cast in &DAYS {
        let stash = ["rag", "battery", "scrap", "crystal", "blueprint", "weapon_part"];
        let stash = stash.map(|item| json!({"item": item, "count": 20, "price": 5}));
        for (name, patch) in [
            (cast.trader, json!({"hero": {"coins": 60_000, "stash": stash}})),
            (cast.fighter, with(tireless("heavy", "awp"), json!({"hero": {"medkits": 3, "hp": 5000}}))),
            (cast.sleeper, json!({})),
            (cast.guard, json!({"hero": {"hp": 900, "gifts": {"hp": 900}}})),
        ] {
            server.register(name);
            server.edit(name, |file| merge(file, patch));
        }
    }
    let _online = live_a_day(&server, &DAYS[0]);
    server.stop();

    let retuned = fs::read_to_string(source("data/catacombs.toml")).unwrap().replace("hp = 150", "hp = 170");
    server.home.write("data/catacombs.toml", retuned);
    server.home.pass(14 * HOUR + 10 * MINUTE);
    server.start_again();
    let files = || list(&server.home.path("state/journal"));
    begin_the_second_day(&server);
    let before = files();
    let _online = live_a_day(&server, &DAYS[1]);
    assert!(files() == before, "a checkpoint came before the kill; record on a quieter machine");
    server.kill();
    keep(&server, "killed");

    server.start_again();
    fs::write(release.join("replay.json"), server.get("/api/replay/easy/Annette").body).unwrap();
    server.stop();
    keep(&server, "stopped");

    let mut server = Home::new().with_clock().start();
    let mut first = server.register("Пётрович");
    let loot = first.play(&["hunt safe", "all"])["hero"]["backpack"][0]["item"].clone();
    first.play(&[&format!("market sell {} 1 7", loot.as_str().unwrap()), "back", "fortify 50", "daily", "s"]);
    server.kill();
    keep(&server, "newborn");
}

/// Ends in the middle of a siege, and returns those who must stay online until the server is gone.
fn live_a_day(server: &Server, cast: &Cast) -> [Bot; 2] {
    run(server, cast);
    die(server, cast);
    open_shop(server, cast);
    defend(server, cast);
    send_parcels(server, cast);
    for order in [
        format!("ban {} --for 30d --reason спам", cast.outlaw),
        format!("ban {}", cast.network),
        format!("mute {}", cast.runner),
        format!("mute {} --for 3d", cast.network),
    ] {
        server.admin(&order);
    }
    let [mut fighter, mut trader] = [cast.fighter, cast.trader].map(|name| server.login(name));
    await_the_horde(server, &mut fighter);
    fighter.play(&["wall", "shoot", "shoot", "medkit"]);
    trader.play(&["wall", "shoot"]);
    aid_a_busy_neighbour(&mut fighter, &mut trader);
    meet_a_risen(&mut fighter);
    [trader, fighter]
}

/// Waits for the first day's siege to end, and removes an entry from each shelf that the second day's play removes none from.
fn begin_the_second_day(server: &Server) {
    let cast = &DAYS[0];
    eventually("the siege ends", || !server.admin("status").contains("HP"));
    let mut trader = server.login(cast.trader);
    trader.play(&["mail", "mail clear", "market cancel 3", "back"]);
    leave(trader);
    server.admin(&format!("unmute {}", cast.network));
    server.admin("reports --clear");
}

fn leave(mut bot: Bot) {
    bot.ok("exit");
    bot.terminal.read_to_end();
}

/// Leaves ranked rows, a finished daily, an open one, and a run in the middle of a fight.
fn run(server: &Server, cast: &Cast) {
    server.register(cast.runner);
    for start in ["catacombs easy", &format!("catacombs {}", cast.difficulty), "daily"] {
        let mut runner = server.login(cast.runner);
        runner.ok(start);
        let mut lines = 0;
        while !runner.last["run"].is_null() {
            if lines >= cast.moves && runner.screen() == "board" {
                runner.ok("base");
                go_home(&mut runner);
                runner.play(&[start.split(' ').next().unwrap(), "new", "yes"]);
                runner.send("back");
                break;
            }
            runner.ok(crawl(&runner));
            lines += 1;
            // A new connection has a new allowance of lines.
            if lines % 80 == 0 {
                runner = server.login(cast.runner);
            }
        }
        go_home(&mut runner);
    }
    let mut outlaw = server.register(cast.outlaw);
    outlaw.play(&["ru", "color on", "reader on", "daily"]);
    while outlaw.last.run("level") < 2 {
        outlaw.ok(crawl(&outlaw));
    }
    let mut runner = server.login(cast.runner);
    runner.play(&[&format!("ignore {}", cast.outlaw), &format!("ignore {}", cast.guard), "quiet on", "watchers off"]);
    runner.play(&[&format!("tell {} Have you any batteries?", cast.trader), "catacombs normal"]);
    while runner.screen() != "fight" {
        runner.ok(crawl(&runner));
    }
}

fn die(server: &Server, cast: &Cast) {
    for _ in 0..cast.deaths {
        let mut sleeper = server.login(cast.sleeper);
        sleeper.play(&["hunt safe", "all"]);
        while sleeper.last.event("rose").is_none() {
            sleeper.ok(match sleeper.screen() {
                "base" => "hunt stealth",
                "stealth" => "hide",
                _ => "1",
            });
        }
        go_home(&mut sleeper);
        leave(sleeper);
    }
}

fn open_shop(server: &Server, cast: &Cast) {
    let mut trader = server.login(cast.trader);
    trader.play(&["home farm build", "charge", "back", "back", "workshop weapons ak47", "back"]);
    trader.play(&["bench attachments sight", "back", "back"]);
    trader.play(&["market", "sell crystal 2 700", "sell battery 3 90", "sell rag 1 4", "back", "fortify 300"]);
    trader.play(&[&format!("tell {} This one gets read.", cast.sleeper), "report Ёлки: somebody \"cheats\""]);
    trader.ok(&format!("give {} rag 3", cast.sleeper));
    leave(trader);
    let mut sleeper = server.login(cast.sleeper);
    sleeper.play(&["mail", "market sell rag 3 40"]);
    leave(sleeper);
}

fn await_the_horde(server: &Server, witness: &mut Bot) {
    let calm = witness.ok("wall")["siege"]["next_in_ms"].as_u64().unwrap();
    witness.ok("back");
    server.home.pass(Duration::from_millis(calm));
    while witness.await_push("siege")["phase"] != "start" {}
}

/// The guard is left a bounty for a siege that is won, and the sleeper a refund for one that is lost.
fn defend(server: &Server, cast: &Cast) {
    for (name, won) in [(cast.guard, true), (cast.sleeper, false)] {
        let mut fighter = server.login(cast.fighter);
        await_the_horde(server, &mut fighter);
        let mut defender = server.login(name);
        defender.play(&["wall", "shoot"]);
        while won && defender.ok("shoot")["siege"]["damage"] == 0 {}
        leave(defender);
        if won {
            fighter.ok("wall");
            while fighter.ok("shoot")["siege"]["active"] == true {}
        } else {
            server.home.pass(5 * MINUTE);
        }
        fighter.await_push("siege");
    }
}

fn send_parcels(server: &Server, cast: &Cast) {
    let Cast { sleeper, runner, .. } = cast;
    let mut trader = server.login(cast.trader);
    let lot = trader.ok("market")["lots"][0]["id"].clone();
    trader.play(&[&format!("buy {lot}"), &format!("tell {sleeper} Ещё не прочитано, {{$x}}")]);
    trader.play(&[&format!("give {sleeper} 120"), &format!("give {sleeper} scrap 2"), &format!("give {runner} 9")]);
    let mut fighter = server.login(cast.fighter);
    meet_a_risen(&mut fighter);
    while fighter.ok("shoot").event("kill").is_none() {}
    fighter.send("leave");
}

fn meet_a_risen(fighter: &mut Bot) {
    while fighter.last["hunt"]["zombie"]["risen"].is_null() {
        fighter.ok(match fighter.screen() {
            "wall" => "back",
            "base" => "hunt risky",
            _ => "1",
        });
    }
}

/// A medkit is claimed the moment it lands, unless the neighbour's connection is being held for sending too much.
fn aid_a_busy_neighbour(helper: &mut Bot, neighbour: &mut Bot) {
    neighbour.terminal.write("look\n".repeat(110));
    neighbour.terminal.read_until("\"slowed\"");
    helper.ok("aid");
}

/// Sees every document through the game or `admin`, and then goes on from each.
pub fn visit_the_world(tape: &mut Recorder) {
    let checks = |tape: &mut Recorder| {
        tape.run("check", &[]);
        tape.run("verify", &[" verified: 7", "unverified: 0"]);
    };
    tape.configure(&[("siege.every_seconds", 7200)]);
    tape.retune("world.toml", &[("chance = 0.25", "chance = 1")]);
    checks(tape);
    tape.start();
    checks(tape);
    tape.run(
        "admin bans",
        &["Ёжиков", "Isidore", "Annette", "Алёнушка", "203.0.113.0/24", "2001:db8::/64", "спам", "29days"],
    );
    tape.run("admin reports", &["Eleanor", "2030-01-16T", "Ёлки: somebody \"cheats\""]);
    for board in ["easy", "normal", "hard", "builders", "daily", "yesterday"] {
        tape.get(&[&format!("/api/leaderboard/{board}")]);
    }
    tape.get(&["/api/replay/easy/1", "/api/replay/easy/2", "/api/replay/yesterday/2", "/api/replay/daily/1"]);

    for cast in &DAYS {
        tape.connect(cast.outlaw);
        tape.play(cast.outlaw, &[cast.outlaw, PASSWORD]);
        tape.hang_up(cast.outlaw);
        tape.run(&format!("admin unban {}", cast.outlaw), &[]);
        for name in [cast.runner, cast.trader, cast.sleeper, cast.fighter, cast.guard, cast.outlaw] {
            tape.login(name);
            tape.play(name, &["stats", "mail", "ignore", "say Hello again."]);
            if !tape.bot(name).last["run"].is_null() {
                tape.crawl(name, 4);
                tape.play_on(name, |bot| (bot.screen() == "fight").then_some("attack"));
                tape.send(name, "base");
            }
            if name == cast.runner {
                tape.send(name, "daily");
            }
            tape.hang_up(name);
        }
    }

    // The day's first try has settled its content, under which a runner has more HP than under the built-in one.
    tape.register("Newcomer");
    tape.play("Newcomer", &["daily", "base", "news", "news 2", "top daily"]);
    tape.play("Newcomer", &["replay hard 1", "level", "back", "replay easy 2", "play", "replay yesterday 2", "play"]);
    tape.login("Annette");
    tape.play("Newcomer", &["watch Annette", "tell annette Are you quiet?", "market", "buy 1", "buy 2", "back"]);
    tape.send("Annette", "mail");
    tape.hang_up("Annette");
    tape.play("Newcomer", &["market sell battery 1 5", "back", "wall"]);
    tape.hang_up("Newcomer");

    // The fighter meets each of the risen in turn.
    let fighter = DAYS[1].fighter;
    tape.login(fighter);
    tape.play_on(fighter, |bot| match bot.screen() {
        "combat" if bot.last["hunt"]["zombie"]["risen"].is_null() => None,
        "combat" => Some("shoot"),
        "base" => Some("hunt risky"),
        _ => Some("all"),
    });
    tape.play_on(fighter, |bot| ["shoot", "leave"].into_iter().find(|line| bot.last.enabled(line)));
    tape.hang_up(fighter);

    tape.stop();
    checks(tape);
    tape.start();
    tape.login(fighter);
    tape.send(fighter, "wall");
    tape.pass(5 * MINUTE);
    tape.await_reply(fighter, "look");
    tape.hang_up(fighter);
    for name in ["СЕМЕНОВ", "Eleanor", "Claudia", "федоров"] {
        tape.login(name);
        tape.play(name, &["stats", "mail"]);
        tape.hang_up(name);
    }
}

/// This world was killed before its first checkpoint, so even its founding is only in the journal.
pub fn visit_the_newborn(tape: &mut Recorder) {
    tape.configure(&[("siege.every_seconds", 7200)]);
    tape.run("check", &[]);
    tape.run("verify", &["unverified: 0"]);
    tape.start();
    tape.login("Пётрович");
    tape.crawl("Пётрович", 3);
    tape.register("Newcomer");
    tape.play("Newcomer", &["market", "wall", "back", "top builders", "daily", "s"]);
    tape.stop();
    tape.run("check", &[]);
    tape.run("verify", &["unverified: 0"]);
    tape.start();
    tape.login("Пётрович");
}
