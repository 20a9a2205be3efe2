//! Bots hunt, trade and fight as parties, while the game is restarted and killed at seeded moments.
//!
//! Each bot checks that its replies match its lines. A line that ran twice or not at all would show in a revision, a ledger or
//! the number of a round.

use std::{
    collections::BTreeMap,
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
    thread,
    time::Duration,
};

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use serde_json::json;

use super::*;
use crate::{
    support::{
        Bot, Reply, nickname,
        stage::{merge, tireless},
    },
    world::count,
};

const COINS: i64 = 100_000;
const RAGS: i64 = 300;

/// What all the bots share.
#[derive(Default)]
struct World {
    is_over: AtomicBool,
    replies: AtomicU64,
    /// The coins and the rags that each trader has gained, by the replies.
    ledger: Mutex<BTreeMap<String, [i64; 2]>>,
}

struct Player<'a> {
    world: &'a World,
    bot: Bot,
    name: String,
    dice: ChaCha8Rng,
    lines: u64,
}

impl Player<'_> {
    fn goes_on(&mut self) -> bool {
        thread::sleep(Duration::from_millis(self.dice.random_range(0..2000)));
        !self.world.is_over.load(Ordering::Relaxed)
    }

    /// Sends all the lines at once, and returns their replies.
    fn send(&mut self, lines: &[String]) -> Vec<Reply> {
        let numbered = |(id, command)| format!("{}\n", json!({"command": command, "id": format!("{id}")}));
        self.bot.terminal.write((self.lines..).zip(lines).map(numbered).collect::<String>());
        let read = |line| {
            let reply =
                self.bot.next_reply().unwrap_or_else(|| panic!("{} was closed: {:?}", self.name, self.bot.pushes));
            assert_eq!(reply["id"], self.lines.to_string(), "{line}");
            self.lines += 1;
            self.world.replies.fetch_add(1, Ordering::Relaxed);
            reply
        };
        lines.iter().map(read).collect()
    }

    fn hunt(&mut self) {
        while self.goes_on() {
            let (mut revision, lines) =
                (self.bot.hero("revision"), ["hunt safe", "search", "all", "buyer"].map(String::from));
            let (coins, replies) = (self.bot.hero("coins"), self.send(&lines));
            for (reply, moves) in replies.iter().zip([1, 1, 4, 1]) {
                revision += moves;
                assert_eq!((&reply["ok"], reply.hero("revision")), (&json!(true), revision), "{}", **reply);
            }
            let found = replies.iter().flat_map(|reply| reply.events("crate"));
            let worth: u64 = found.map(|found| number(&found["count"]) * number(&found["price"])).sum();
            assert_eq!(self.bot.hero("coins"), coins + worth, "{replies:?}");
        }
    }

    fn trade(&mut self, traders: usize) {
        self.send(&["market".into()]);
        while self.goes_on() {
            let (lot, other) = (
                self.bot.last["lots"][self.dice.random_range(0..3)].clone(),
                nickname(self.dice.random_range(0..traders)),
            );
            let (coins, rags) = (self.dice.random_range(1..100), self.dice.random_range(1..3));
            let seller = lot["seller"].as_str().unwrap_or_default().to_owned();
            let [price, count] = ["price", "count"].map(|field| lot[field].as_i64().unwrap_or(0));
            let verb = if seller == self.name { "cancel" } else { "buy" };
            let me = self.name.clone();
            let deals = [
                (format!("{verb} {}", lot["id"]), [(&me, [-price, count]), (&seller, [price, -count])]),
                (format!("give {other} {coins}"), [(&me, [-coins, 0]), (&other, [coins, 0])]),
                (format!("give {other} rag {rags}"), [(&me, [0, -rags]), (&other, [0, rags])]),
                (format!("sell rag {rags} {coins}"), [(&me, [0, 0]), (&me, [0, 0])]),
            ];
            let replies = self.send(&deals.each_ref().map(|(line, _)| line.clone()));
            let mut ledger = self.world.ledger.lock().unwrap();
            for ((_, entries), _) in deals.iter().zip(replies).filter(|(_, reply)| reply["ok"] == true) {
                for (name, [coins, rags]) in entries {
                    let balance = ledger.entry((*name).clone()).or_default();
                    *balance = [balance[0] + coins, balance[1] + rags];
                }
            }
        }
    }

    /// A round must wait for this member's order, and take just one. This returns the number of orders, or 0 if the clash ends.
    fn fight(&mut self) -> u64 {
        let mut guarded = 0;
        while self.goes_on() {
            let clash = self.send(&["look".into()]).remove(0)["clash"].clone();
            // Some enemies burst by themselves.
            let Some(fighters) = clash["fighters"].as_array() else { return 0 };
            let own = fighters.iter().find(|fighter| fighter["nickname"] == *self.name);
            let has_chosen = own.unwrap()["choice"] == "guard";
            assert_eq!(number(&clash["round"]), guarded + u64::from(!has_chosen), "{clash}");
            if !has_chosen {
                assert_eq!(self.send(&["guard".into()])[0]["ok"], true);
                guarded += 1;
            }
        }
        guarded
    }
}

/// Makes the players' files: first the traders, and then those who may hunt.
fn populate(traders: usize, all: usize) -> Home {
    let tuned = || {
        Home::new()
            .infested()
            .with_number("danger_by_depth", "[2]")
            .retune("world.toml", "fee = 0.05", "fee = 0")
            .with_clock()
    };
    let mut server = tuned().start();
    server.register(&nickname(0));
    server.stop();
    let goods = json!({"hero": {"coins": COINS, "stash": [{"item": "rag", "count": RAGS, "price": 5}]}});
    let (newcomer, home) = (server.player_file(&nickname(0)), tuned());
    for index in 0..all {
        let mut file = newcomer.clone();
        merge(&mut file, if index < traders { goods.clone() } else { tireless("heavy", "pistol") });
        merge(&mut file, json!({"nickname": nickname(index), "hero": {"dice": {"seed": format!("{index:064x}")}}}));
        home.write(&format!("state/players/{}.json", nickname(index).to_lowercase()), file.to_string());
    }
    gated(home)
}

fn soak(server: &Server, [traders, hunters, parties]: [usize; 3], ends: u64) {
    let world = &World::default();
    let enter = |index| {
        let (name, dice) = (nickname(index), ChaCha8Rng::seed_from_u64(index as u64));
        Player { world, bot: server.login(&name), name, dice, lines: 0 }
    };
    let mut players: Vec<Player> = (0..traders + hunters + 3 * parties).map(enter).collect();
    for party in players[traders + hunters..].chunks_mut(3) {
        let leader = party[0].name.clone();
        party[0].bot.play(&["outposts", "found fast", "1"]);
        for index in 1..3 {
            party[index].bot.play(&["outposts", &format!("join {leader}"), "1"]);
            let invite = format!("invite {}", party[index].name);
            party[0].bot.ok(&invite);
            party[index].bot.ok(&format!("follow {leader}"));
        }
        let mut reply = party[0].bot.ok("north");
        while reply["clash"].is_null() {
            reply = party[0].bot.ok(reply["place"]["exits"][0].as_str().unwrap());
        }
    }
    let (mut dice, still_fighting) = (ChaCha8Rng::seed_from_u64(1), &AtomicU64::new(0));
    thread::scope(|scope| {
        for (index, player) in players.iter_mut().enumerate() {
            scope.spawn(move || match index {
                _ if index < traders => player.trade(traders),
                _ if index < traders + hunters => player.hunt(),
                _ => drop(still_fighting.fetch_add((player.fight() >= 2).into(), Ordering::Relaxed)),
            });
        }
        let faults = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            for end in 0..ends {
                let (game, enough) =
                    (server.game(), world.replies.load(Ordering::Relaxed) + dice.random_range(1..hunters as u64 * 2));
                eventually("the bots play", || world.replies.load(Ordering::Relaxed) >= enough);
                if end % 3 == 2 { drop(server.admin("restart")) } else { kill_process(game, Signal::KILL).unwrap() }
            }
        }));
        world.is_over.store(true, Ordering::Relaxed);
        faults.unwrap();
    });

    let ledger = world.ledger.lock().unwrap().clone();
    for Player { bot, name, .. } in &mut players[..traders] {
        let (listed, stats) = (count(&bot.ok("mine")["lots"], "rag"), bot.ok("stats"));
        let rags = listed + count(&stats["stash"], "rag") + count(&stats["hero"]["backpack"], "rag");
        assert_eq!([stats.hero("coins") as i64 - COINS, rags as i64 - RAGS], ledger[name], "{name}");
    }
    assert!(still_fighting.load(Ordering::Relaxed) as usize * 2 > 3 * parties);
}

#[test]
fn two_hundred_bots_lose_no_connection_line_or_coin_through_fifty_restarts_and_kills() {
    soak(&populate(70, 200).start(), [70, 70, 20], 50);
}

#[test]
fn nor_do_fewer_on_a_database() {
    let Some(url) = crate::support::postgres::Postgres::shared().map(|postgres| postgres.new_database()) else {
        return;
    };
    let home = populate(10, 29).on(&url);
    assert!(home.run(&["database", "import"]).status.success());
    soak(&home.start(), [10, 10, 3], 9);
}
