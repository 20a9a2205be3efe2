//! A deleted player leaves nothing to a namesake, and their name nowhere.

use std::{
    fs,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering},
    thread,
};

use serde_json::json;

use super::{
    risen::{graveyard, kill, meet},
    *,
};
use crate::support::{eventually, list, nickname};

const ROUNDS: usize = 40;

fn leave(mut bot: Bot) {
    bot.ok("exit");
    bot.terminal.read_to_end();
}

#[track_caller]
fn assert_nameless(reply: &Reply, name: &str) {
    assert!(!reply.to_string().to_lowercase().contains(&name.to_lowercase()), "{}", **reply);
}

/// Stops the server, and searches the files that people read.
#[track_caller]
fn assert_in_no_file(server: &mut Server, name: &str) {
    server.stop();
    if server.home.is_on_a_database() {
        let players = server.home.sql("SELECT body FROM harvest_documents WHERE collection = 'players'");
        return assert!(!players.to_lowercase().contains(&name.to_lowercase()), "{players}");
    }
    for file in list(&server.home.path("state/players")).iter().chain([&server.home.path("state/leaderboard.json")]) {
        let text = fs::read_to_string(file).unwrap().to_lowercase();
        assert!(!text.contains(&name.to_lowercase()), "{} still has {name}", file.display());
    }
}

#[test]
fn nothing_that_is_sent_during_a_deletion_reaches_a_namesake() {
    let roomy = "total = 1000, from_one = 1000";
    let home = Home::new().retune("hero.toml", "coins = 500", "coins = 1000000");
    let home = home.retune("world.toml", "total = 100, from_one = 20", roomy);
    let server = home.retune("world.toml", "total = 200, from_one = 50", roomy).start();
    let mut senders: Vec<Bot> = (0..6).map(|index| server.register(&nickname(index))).collect();
    let mut buyer = server.register("Shopper");
    buyer.ok("market");
    let mut victim = server.register("Victim");
    for round in 0..ROUNDS {
        victim.play(&["quiet on", "hunt safe", "all", "market"]);
        let mut lots = Vec::new();
        while let Some(item) = victim.last["hero"]["backpack"][0]["item"].as_str().map(str::to_owned) {
            lots.push(victim.ok(&format!("sell {item} 1 100")).event("lot_listed").unwrap()["lot"].clone());
        }
        let (sent, deleted) = (&AtomicUsize::new(0), &AtomicBool::new(false));
        let deletion = thread::scope(|scope| {
            for (sender, line) in senders.iter_mut().zip(["give Victim 1", "give Victim 1", "tell Victim Hi"].repeat(2))
            {
                scope.spawn(move || {
                    while !deleted.load(Ordering::Relaxed) {
                        sender.send(line);
                        sent.fetch_add(1, Ordering::Relaxed);
                    }
                });
            }
            // The lots are bought just as their seller is being removed.
            scope.spawn(|| {
                victim.await_push("deleted");
                for lot in &lots {
                    buyer.send(&format!("buy {lot}"));
                }
            });
            eventually("they are sending", || sent.load(Ordering::Relaxed) > 6);
            let deletion = server.home.run(&["admin", "delete", "Victim"]);
            deleted.store(true, Ordering::Relaxed);
            deletion
        });
        assert!(deletion.status.success(), "{deletion:?}");

        victim = server.register("Victim");
        let (mail, stats) = (victim.ok("mail"), victim.ok("stats"));
        let owned = (stats.hero("coins"), &stats["stash"], &mail["mail"], &buyer.ok("look")["lots"]);
        assert_eq!(owned, (1_000_000, &json!([]), &json!([]), &json!([])), "round {round}");
    }
}

#[test]
fn what_a_deleted_player_had_sent_still_arrives_from_nobody() {
    for killed in [false, true] {
        let (mut server, [mut anna, mut bernard, _]) = graveyard("chance = 1");
        let loot = anna.play(&["hunt safe", "all"])["hero"]["backpack"][0]["item"].clone();
        let coins = anna.ok(&format!("market sell {} 1 100", loot.as_str().unwrap())).hero("coins");
        leave(anna);
        bernard.play(&["market buy 1", "back", "give Annette 7", "tell Annette Keep the change."]);
        meet(&mut bernard);
        kill(&mut bernard);

        server.admin("delete Bernard");
        if killed {
            server.kill();
            server.start_again();
        }
        let mut anna = server.login("Annette");
        let login = anna.last.clone();
        assert_nameless(&login, "Bernard");
        for (parcel, sender) in [("gift_received", "from"), ("lot_sold", "buyer"), ("remains_received", "killer")] {
            assert_eq!(login.event(parcel).unwrap()[sender], "?", "{parcel}");
        }
        assert_eq!((login.hero("coins"), count(&anna.ok("stats")["stash"], "blueprint")), (coins + 95 + 7, 1));
        assert!(column(&anna.ok("mail")["mail"], "from").iter().all(|from| *from == "?"));
        for line in ["mail", "news"] {
            assert_nameless(&anna.ok(line), "Bernard");
        }
        assert_in_no_file(&mut server, "Bernard");
    }
}

#[test]
fn a_deleted_name_leaves_every_ignore_list_and_its_next_owner_is_heard() {
    for killed in [false, true] {
        let (mut server, [mut online, mut offline, _]) = company(Home::new(), [json!({}), json!({}), json!({})]);
        server.register("Фёдоров");
        for bot in [&mut online, &mut offline] {
            bot.play(&["ignore Фёдоров", "ignore Claudia"]);
        }
        leave(offline);

        server.admin("delete федоров");
        if killed {
            server.kill();
            server.start_again();
        } else {
            assert_eq!(online.ok("ignore")["ignored"], json!(["Claudia"]));
        }
        for spelling in ["Фёдоров", "Федоров"] {
            assert_in_no_file(&mut server, spelling);
            server.start_again();
        }
        let mut namesake = server.register("Фёдоров");
        for name in ["Annette", "Bernard"] {
            let mut bot = server.login(name);
            namesake.play(&[&format!("tell {name} Hello"), &format!("give {name} 1")]);
            assert_eq!(bot.await_push("tell")["from"], "Фёдоров");
            assert_eq!(bot.ok("ignore")["ignored"], json!(["Claudia"]));
        }
    }
}

#[test]
fn a_deleted_name_leaves_the_fight_with_its_risen() {
    for stays_online in [true, false] {
        let (mut server, [_, mut bernard, _]) = graveyard("chance = 1");
        assert_eq!(meet(&mut bernard), "Annette");
        if !stays_online {
            server.stop();
            server.start_again();
        }
        server.admin("delete Annette");
        if stays_online {
            assert_nameless(&bernard.ok("look"), "Annette");
        }
        assert_in_no_file(&mut server, "Annette");
        server.start_again();
        let mut namesake = server.register("Annette");
        assert_nameless(&kill(&mut server.login("Bernard")), "Annette");
        assert_eq!(namesake.ok("stats")["stash"], json!([]));
    }
}

#[test]
fn a_namesake_is_not_paid_for_the_deleted_players_part_in_a_siege() {
    let fighter = || crate::support::stage::tireless("starter", "pistol");
    let (server, [mut anna, mut bernard]) = siege::besieged(Home::new(), [fighter(), fighter()]);
    while number(&anna.ok("shoot")["siege"]["damage"]) < 600 {}
    server.admin("delete Annette");
    let mut namesake = server.register("Annette");
    assert_eq!(namesake.ok("wall")["siege"]["damage"], 0);
    while bernard.ok("shoot")["siege"]["active"] == true {}
    assert_eq!(namesake.await_push("siege")["best"], json!(["Bernard"]));
    assert_eq!(namesake.ok("look").hero("coins"), 500);
}
