//! Traders and a party play on three servers, and change between them, while servers are killed and frozen, the database is
//! crashed, and its connections are cut in mid-commit.

use std::{
    io::Write,
    net::SocketAddr,
    sync::atomic::{AtomicBool, AtomicU64, Ordering},
    thread,
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use rustix::process::Signal;
use serde_json::json;

use super::{
    outposts::into_a_fight,
    proxy::{CUTS, Proxy},
    *,
};
use crate::{
    outposts::crew,
    support::{
        PASSWORD, Reply, Terminal, eventually, nickname, number,
        postgres::{Postgres, fixed_port},
        stage::{merge, tireless},
    },
    world::count,
};

const TRADERS: usize = 6;
const COINS: u64 = 100_000;
const RAGS: u64 = 300;
const HUNTER: &str = "Hunter";
/// A bot gives up on a server that is silent for this long, and takes its hero to another.
const PATIENCE: Duration = Duration::from_millis(400);
/// This variable gives the faults another seed.
const SEED: &str = "UNDEAD_HARVEST_TEST_SEED";

struct World {
    addresses: [SocketAddr; 3],
    is_over: AtomicBool,
    accepted: AtomicU64,
    sales: AtomicU64,
}

/// A player who always finds their way back in.
struct Wanderer<'a> {
    world: &'a World,
    name: &'a str,
    dice: ChaCha8Rng,
    bot: Bot,
    /// The connections that were given up on stay open, so their servers still try to play the lines that they have.
    abandoned: Vec<Bot>,
}

impl<'a> Wanderer<'a> {
    fn new(world: &'a World, name: &'a str, seed: u64) -> Self {
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        Self { world, name, bot: log_in(world, name, &mut dice), dice, abandoned: Vec::new() }
    }

    /// Returns `None` if the line has got no answer. The player has then logged in again.
    fn send(&mut self, line: &str) -> Option<Reply> {
        let (is_sent, sent_at) =
            (self.bot.terminal.stream.write_all(format!("{line}\n").as_bytes()).is_ok(), Instant::now());
        while is_sent && !self.bot.terminal.is_readable() && sent_at.elapsed() < PATIENCE {
            thread::sleep(Duration::from_millis(2));
        }
        let Some(reply) = (is_sent && self.bot.terminal.is_readable()).then(|| self.bot.next_reply()).flatten() else {
            self.move_on();
            return None;
        };
        self.world.accepted.fetch_add((reply["ok"] == true).into(), Ordering::Relaxed);
        thread::sleep(Duration::from_millis(if reply["error"] == "save_failed" { 50 } else { 5 }));
        Some(reply)
    }

    fn move_on(&mut self) {
        let next = log_in(self.world, self.name, &mut self.dice);
        self.abandoned.push(std::mem::replace(&mut self.bot, next));
    }

    /// Returns whether the test goes on, and now and then changes servers for no reason.
    fn goes_on(&mut self) -> bool {
        if self.dice.random_ratio(1, 40) {
            self.move_on();
        }
        !self.world.is_over.load(Ordering::Relaxed)
    }
}

fn log_in(world: &World, name: &str, dice: &mut ChaCha8Rng) -> Bot {
    let mut found = None;
    eventually("a server lets the player in", || {
        thread::sleep(Duration::from_millis(10));
        found = Terminal::try_connect(world.addresses[dice.random_range(0..3)]).and_then(Bot::try_over);
        let accepts = |bot: &mut Bot, line| bot.try_send(line).is_some_and(|reply| reply["ok"] == true);
        found.as_mut().is_some_and(|bot| accepts(bot, name) && accepts(bot, PASSWORD))
    });
    found.unwrap()
}

/// Returns the highest revision that was acknowledged.
fn trade(mut me: Wanderer) -> u64 {
    let mut revision = 0;
    while me.goes_on() {
        assert!(me.bot.hero("revision") >= revision, "{} has lost a move", me.name);
        revision = me.bot.hero("revision");
        // All go for the newest lots, so that they collide.
        let (lot, other) =
            (&me.bot.last["lots"][me.dice.random_range(0..2)], nickname(me.dice.random_range(0..TRADERS)));
        let line = match (me.bot.screen(), me.dice.random_range(0..10)) {
            ("base", _) => "market".into(),
            (_, 0) => format!("give {other} {}", me.dice.random_range(1..500)),
            (_, 1) => format!("give {other} rag {}", me.dice.random_range(1..4)),
            (_, 2..=5) => format!("sell rag {} {}", me.dice.random_range(1..4), me.dice.random_range(1..500)),
            _ if lot["seller"] == me.name => format!("cancel {}", lot["id"]),
            _ => format!("buy {}", lot["id"]),
        };
        let reply = me.send(&line);
        me.world
            .sales
            .fetch_add(reply.is_some_and(|reply| reply.event("lot_bought").is_some()).into(), Ordering::Relaxed);
    }
    revision.max(me.bot.hero("revision"))
}

/// Nobody else changes this hero, so every move can be accounted for. Returns the last revision.
fn hunt(mut me: Wanderer) -> u64 {
    let mut revision = me.bot.hero("revision");
    while me.goes_on() {
        assert_eq!(
            me.bot.hero("revision"),
            revision,
            "a move was lost, or was made after it was refused or taken over"
        );
        let reply = me.send(if me.bot.screen() == "base" { "hunt safe" } else { "leave" });
        let made = me.bot.hero("revision").checked_sub(revision).expect("a move was lost");
        assert!(reply.map_or(made <= 1, |reply| made == u64::from(reply["ok"] == true)), "{made}: {}", *me.bot.last);
        revision += made;
    }
    revision
}

/// Returns the rounds that this member's own orders have completed.
fn fight(mut me: Wanderer) -> Vec<u64> {
    let (mut completed, mut chosen_in) = (Vec::new(), 0);
    while me.goes_on() {
        let clash = &me.bot.last["clash"];
        if let Some(fighters) = clash["fighters"].as_array() {
            let has_chosen =
                fighters.iter().any(|fighter| fighter["nickname"] == me.name && fighter["choice"] == "guard");
            assert!((number(&clash["round"]), has_chosen) >= (chosen_in, true), "a choice was lost: {clash}");
        } else {
            // The outpost could not be read at the login.
            me.move_on();
            continue;
        }
        if let Some(reply) = me.send("guard").filter(|reply| reply["ok"] == true) {
            let own = reply.event("round").map(|round| number(&round["number"]));
            let is_waiting = reply["clash"]["fighters"]
                .as_array()
                .unwrap()
                .iter()
                .any(|fighter| fighter["nickname"] == me.name && fighter["choice"] == "guard");
            chosen_in = own.or(is_waiting.then(|| number(&reply["clash"]["round"]))).unwrap_or(chosen_in);
            completed.extend(own);
        }
        thread::sleep(Duration::from_millis(150));
    }
    completed
}

/// Makes the players on files, where that is quicker, and returns the home that has them.
fn populate(names: &[String]) -> Home {
    let home = Home::new().infested().retune("world.toml", "fee = 0.05", "fee = 0");
    let (mut server, mut party) = crew::<3>(home, "fast");
    into_a_fight(&mut party);
    names.iter().map(String::as_str).chain([HUNTER]).for_each(|name| drop(server.register(name)));
    server.stop();
    let goods = json!({"hero": {"coins": COINS, "stash": [{"item": "rag", "count": RAGS, "price": 5}]}});
    for (name, patch) in
        names.iter().map(|name| (&**name, goods.clone())).chain([(HUNTER, tireless("heavy", "pistol"))])
    {
        let mut file = server.player_file(name);
        merge(&mut file, patch);
        server.home.write(&format!("state/players/{}.json", name.to_lowercase()), file.to_string());
    }
    let home = Home::new().with_clock();
    ["state", "data"].iter().for_each(|folder| home.copy(&server.home.path(folder), folder));
    home
}

#[test]
fn every_acknowledged_move_is_there_and_the_goods_add_up_after_every_kind_of_fault() {
    let Some(postgres) = Postgres::for_one_test() else { return };
    let (names, (proxy, url)) = (Vec::from_iter((0..TRADERS).map(nickname)), Proxy::to(&postgres.new_database()));
    let home = populate(&names).on(&url);
    assert!(home.run(&["database", "import"]).status.success());
    let start = |home: Home| home.set("listen", format!("127.0.0.1:{}", fixed_port())).start();
    let others = [home.beside(), home.beside()];
    let mut servers: Vec<Server> = [home].into_iter().chain(others).map(start).collect();
    let (addresses, (is_over, accepted, sales)) =
        (std::array::from_fn(|index| servers[index].address), Default::default());
    let world = &World { addresses, is_over, accepted, sales };
    let seed = std::env::var(SEED).map_or(1, |seed| seed.parse().unwrap());
    let mut dice = ChaCha8Rng::seed_from_u64(seed);

    let (revisions, hunted, mut rounds) = thread::scope(|scope| {
        let traders: Vec<_> = names
            .iter()
            .zip(seed * 100..)
            .map(|(name, seed)| scope.spawn(move || trade(Wanderer::new(world, name, seed))))
            .collect();
        let hunter = scope.spawn(move || hunt(Wanderer::new(world, HUNTER, seed)));
        let party: Vec<_> = NAMES
            .iter()
            .zip(seed * 1000..)
            .map(|(name, seed)| scope.spawn(move || fight(Wanderer::new(world, name, seed))))
            .collect();
        let faults = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            for fault in 0..18 {
                let enough = world.accepted.load(Ordering::Relaxed) + dice.random_range(30..150);
                eventually("the bots play", || world.accepted.load(Ordering::Relaxed) >= enough);
                let (server, pause) =
                    (&mut servers[dice.random_range(0..3)], Duration::from_millis(dice.random_range(300..900)));
                match fault % 6 {
                    0 => {
                        server.kill();
                        server.start_again();
                    }
                    2 => {
                        server.freeze();
                        thread::sleep(pause);
                        server.signal(Signal::CONT);
                    }
                    4 => {
                        postgres.crash();
                        thread::sleep(pause / 3);
                        postgres.start_again();
                    }
                    _ => {
                        for _ in 0..4 {
                            *proxy.cut.lock().unwrap() = Some(CUTS[dice.random_range(0..3)]);
                            eventually("a commit is cut", || proxy.has_cut());
                        }
                    }
                }
            }
        }));
        world.is_over.store(true, Ordering::Relaxed);
        faults.unwrap();
        let revisions: Vec<u64> = traders.into_iter().map(|trader| trader.join().unwrap()).collect();
        (
            revisions,
            hunter.join().unwrap(),
            party.into_iter().flat_map(|member| member.join().unwrap()).collect::<Vec<_>>(),
        )
    });

    let (mut coins, mut rags) = (0, 0);
    // Everyone has logged in before anything is counted, so no line that was given up on can still be played.
    names.iter().for_each(|name| drop(log_in(world, name, &mut dice)));
    for (name, revision) in names.iter().zip(revisions) {
        let mut bot = log_in(world, name, &mut dice);
        let stats = bot.ok("stats");
        assert!(stats.hero("revision") >= revision);
        coins += stats.hero("coins");
        rags += count(&stats["stash"], "rag") + count(&stats["hero"]["backpack"], "rag");
        rags += count(&bot.ok("market mine")["lots"], "rag");
    }
    assert_eq!((coins, rags), (TRADERS as u64 * COINS, TRADERS as u64 * RAGS));
    assert_eq!(log_in(world, HUNTER, &mut dice).hero("revision"), hunted);
    rounds.sort_unstable();
    assert!(rounds.is_sorted_by(|one, next| one < next), "a round was played twice: {rounds:?}");
    assert!(rounds.last() < Some(&number(&log_in(world, NAMES[0], &mut dice).last["clash"]["round"])));
    let sales = world.sales.load(Ordering::Relaxed);
    assert!(sales > 20 && hunted > 50 && rounds.len() > 5, "{sales} sales, {hunted} moves and the rounds {rounds:?}");
    assert!(servers[0].home.run(&["check"]).status.success());
}
