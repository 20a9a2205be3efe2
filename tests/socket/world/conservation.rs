//! Traders give, sell, buy, cancel and reconnect while the server is killed at random.

use std::{
    net::SocketAddr,
    sync::atomic::{AtomicU64, Ordering},
    thread,
};

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use serde_json::json;

use super::*;
use crate::support::{PASSWORD, Terminal, eventually, nickname};

const TRADERS: usize = 8;
const COINS: u64 = 100_000;
const RAGS: u64 = 300;
/// Every lot has this price and every gift is a multiple of it, so no lost transfer can pass for a few fees.
const PRICE: u64 = 100;
const FEE: u64 = 5;

/// What the buyers know of a round's sales.
#[derive(Default)]
struct Sales {
    confirmed: AtomicU64,
    /// The server died before it had answered these, so each may have happened or not.
    unanswered: AtomicU64,
}

fn next_line(dice: &mut ChaCha8Rng, bot: &Bot) -> String {
    // All go for the newest lots, so that they collide.
    let (lot, other) = (&bot.last["lots"][dice.random_range(0..2)], nickname(dice.random_range(0..TRADERS)));
    match (bot.screen(), dice.random_range(0..12)) {
        ("hunt", _) => "leave".into(),
        ("base", 0..=2) => "hunt safe".into(),
        ("base", _) => "market".into(),
        (_, 0) => "back".into(),
        (_, 1) => format!("give {other} {}", PRICE * dice.random_range(1..5)),
        (_, 2) => format!("give {other} rag {}", dice.random_range(1..4)),
        (_, 3..=6) => format!("sell rag {} {PRICE}", dice.random_range(1..4)),
        _ if lot["seller"] == bot.last["hero"]["nickname"] => format!("cancel {}", lot["id"]),
        _ => format!("buy {}", lot["id"]),
    }
}

/// Until the server dies.
fn trade(mut bot: Bot, name: &str, address: SocketAddr, seed: u64, replies: &AtomicU64, sales: &Sales) {
    let mut dice = ChaCha8Rng::seed_from_u64(seed);
    loop {
        let line = next_line(&mut dice, &bot);
        let Some(reply) = bot.try_send(&line) else {
            sales.unanswered.fetch_add(line.starts_with("buy").into(), Ordering::Relaxed);
            return;
        };
        sales.confirmed.fetch_add(reply.event("lot_bought").is_some().into(), Ordering::Relaxed);
        replies.fetch_add(1, Ordering::Relaxed);
        if dice.random_ratio(1, 25) {
            let again = Terminal::try_connect(address).and_then(Bot::try_over);
            let Some(again) =
                again.and_then(|mut again| again.try_send(name).and(again.try_send(PASSWORD)).map(|_| again))
            else {
                return;
            };
            bot = again;
        }
    }
}

#[test]
fn coins_and_items_add_up_exactly_after_every_kill() {
    let (mut server, mut dice) = (Server::start(), ChaCha8Rng::seed_from_u64(1));
    let names: Vec<String> = (0..TRADERS).map(nickname).collect();
    for name in &names {
        server.register(name);
        let goods = json!({"hero": {"coins": COINS, "stash": [{"item": "rag", "count": RAGS, "price": 5}]}});
        server.edit(name, |file| merge(file, goods));
    }
    let mut fees = 0;
    for round in 0..25 {
        let (replies, enough, address) = (&AtomicU64::new(0), dice.random_range(1..500), server.address);
        let sales = &Sales::default();
        thread::scope(|scope| {
            for (name, seed) in names.iter().zip(round * 100..) {
                let bot = server.login(name);
                scope.spawn(move || trade(bot, name, address, seed, replies, sales));
            }
            eventually("the bots trade", || replies.load(Ordering::Relaxed) >= enough);
            server.kill();
        });
        server.start_again();

        let (mut coins, mut rags) = (0, 0);
        for name in &names {
            let mut bot = server.login(name);
            bot.send("leave");
            let stats = bot.ok("stats");
            coins += stats.hero("coins");
            rags += count(&stats["stash"], "rag") + count(&stats["hero"]["backpack"], "rag");
            rags += count(&bot.ok("market mine")["lots"], "rag");
        }
        let [confirmed, unanswered] = [&sales.confirmed, &sales.unanswered].map(|count| count.load(Ordering::Relaxed));
        let mut possible_fees = (confirmed..=confirmed + unanswered).map(|sales| fees + FEE * sales);
        fees = possible_fees
            .find(|fees| coins + fees == TRADERS as u64 * COINS)
            .unwrap_or_else(|| panic!("round {round}: {coins} coins after {fees} in fees and {confirmed} sales"));
        assert_eq!(rags, TRADERS as u64 * RAGS, "round {round}");
        // The next kill comes after a clean start in one round, and after a recovery in the other.
        if round % 2 == 0 {
            server.stop();
            server.start_again();
        }
    }
    assert!(fees > FEE * 200, "{fees}");
}
