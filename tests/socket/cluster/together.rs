//! Each feature of the shared world, between players on different servers.

use serde_json::json;

use super::*;
use crate::{
    support::{eventually, number, stage::*},
    world::{MINUTE, column, crawl_to_the_end},
};

#[test]
fn who_chat_tells_and_mail_reach_across_servers() {
    let Some(home) = Home::on_a_database() else { return };
    let (servers, [mut anna, mut bernard, mut claudia]) = apart(home, [json!({}), json!({}), json!({})]);
    bernard.ok("hunt safe");
    claudia.ok("wall");
    let who = anna.ok("who");
    assert_eq!((column(&who["players"], "nickname"), &who["online"]), (NAMES.to_vec(), &json!(3)));
    assert_eq!(column(&who["players"], "place"), ["base", "hunt", "wall"]);

    claudia.ok("ignore Annette");
    anna.play(&["say привет", "tell bernard a secret", "tell Claudia unwanted"]);
    assert_eq!(bernard.await_push("say")["message"], "привет");
    assert_eq!((&bernard.await_push("tell")["message"], anna.heard()), (&json!("a secret"), vec![]));
    bernard.ok("say second");
    assert_eq!(claudia.push()["message"], "second");

    bernard.ok("quiet on");
    anna.ok("tell Bernard while quiet");
    bernard.ok("exit");
    bernard.expect_close();
    anna.ok("tell Bernard while away");
    assert_eq!(anna.ok("who")["online"], 2);
    assert_eq!(column(&servers[2].login("Bernard").ok("mail")["mail"], "message"), ["while quiet", "while away"]);
}

#[test]
fn a_server_hears_only_of_what_its_own_players_need() {
    let Some(home) = Home::on_a_database() else { return };
    let (servers, [mut anna, mut bernard, mut claudia]) = apart(home, [json!({}), json!({}), json!({})]);
    let home = &servers[0].home;
    home.sql(
        "CREATE TABLE heard (server bigint, kind text);
        CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS
            $$ BEGIN INSERT INTO heard VALUES (NEW.server, NEW.key); RETURN NEW; END $$;
        CREATE TRIGGER note AFTER INSERT ON harvest_messages FOR EACH ROW EXECUTE FUNCTION note()",
    );
    let heard_by_the_third = || {
        home.sql("SELECT kind FROM heard WHERE server = (SELECT owner FROM harvest_documents WHERE collection = 'seats' AND key = 'claudia')")
    };
    anna.play(&["tell Bernard hello", "give Bernard 5", "watch Bernard"]);
    bernard.play(&["hunt safe", "search", "leave", "buyer", "outposts fast", "1"]);
    anna.play(&["stop", "outposts join Bernard", "1", "team hello", "north"]);
    servers[1].register("Newcomer").ok("exit");
    assert!(counted(home, "SELECT count(*) FROM heard") > 8);
    assert_eq!(heard_by_the_third(), "");
    anna.ok("say everyone");
    claudia.await_push("say");
    assert_eq!(heard_by_the_third(), "speech");
}

#[test]
fn gifts_and_sales_arrive_and_a_lot_has_one_buyer() {
    let Some(home) = Home::on_a_database() else { return };
    let seller = json!({"hero": {"stash": [{"item": "rag", "count": 20, "price": 5}]}});
    let (_servers, [mut anna, mut bernard, mut claudia]) = apart(home, [seller, json!({}), json!({})]);
    anna.ok("give Bernard 70");
    assert_eq!(bernard.await_push("gift_received")["coins"], 70);
    for _ in 0..10 {
        let lot = anna.ok("market sell rag 1 20").event("lot_listed").unwrap()["lot"].clone();
        for buyer in [&mut bernard, &mut claudia] {
            buyer.terminal.write(format!("market buy {lot}\n"));
        }
        let mut errors = [&mut bernard, &mut claudia].map(|buyer| buyer.next_reply().unwrap()["error"].to_string());
        errors.sort();
        assert_eq!(errors, ["\"no_such_lot\"", "null"]);
        anna.await_push("lot_sold");
        [&mut anna, &mut bernard, &mut claudia].into_iter().for_each(|bot| drop(bot.send("back")));
    }
    assert_eq!(
        (anna.ok("stats").hero("coins"), bernard.hero("coins") + claudia.hero("coins")),
        (430 + 190, 1070 - 200)
    );
    anna.ok("market sell rag 1 20");
    bernard.ok("json full");
    eventually("the base's menu counts the lot", || {
        bernard.ok("look")["detail"]["about"]["market"].to_string().contains('1')
    });
}

#[test]
fn a_record_is_broadcast_and_the_daily_and_the_pages_are_the_same_everywhere() {
    let Some(home) = Home::on_a_database() else { return };
    let (servers, [mut anna, mut bernard]) = apart(home.set("web.listen", "127.0.0.1:0"), [json!({}), json!({})]);
    anna.ok("catacombs hard");
    let end = crawl_to_the_end(&mut anna).pop().unwrap().event("run_ended").unwrap().clone();
    let record = bernard.await_push("record");
    assert_eq!((&record["nickname"], &record["coins"]), (&json!("Annette"), &end["coins"]));
    assert_eq!(servers[1].get("/api/leaderboard/hard").json(), bernard.ok("top hard")["rows"]);
    assert_eq!(
        (bernard.last["rows"][0]["verified"].clone(), bernard.ok("replay hard 1").screen()),
        (json!(true), "replay")
    );
    bernard.ok("back");

    crate::world::go_home(&mut anna);
    assert_eq!(anna.ok("daily")["run"], bernard.ok("daily")["run"]);
    let [annas, bernards] = [&mut anna, &mut bernard].map(|bot| crawl_to_the_end(bot).pop().unwrap());
    assert_eq!(annas.event("run_ended").unwrap()["coins"], bernards.event("run_ended").unwrap()["coins"]);
    assert_eq!(column(&servers[0].get("/api/daily").json(), "nickname"), ["Annette", "Bernard"]);
    assert_eq!(crate::world::verify(&servers[1].home), (Some(0), "ok: verified: 3, unverified: 0, failed: 0\n".into()));
}

#[test]
fn a_watcher_follows_a_player_from_server_to_server_until_they_leave() {
    let Some(home) = Home::on_a_database() else { return };
    let (servers, [mut anna, mut bernard]) = apart(home, [json!({}), json!({})]);
    anna.ok("hunt safe");
    assert_eq!(bernard.ok("watch Annette")["watch"]["screen"], "hunt");
    assert_eq!(
        (&anna.await_push("watched")["watchers"], &anna.ok("watchers").text().contains('1')),
        (&json!(1), &true)
    );
    let events = anna.ok("search")["events"].clone();
    assert_eq!(bernard.await_push("watch")["events"], events);
    for server in [&servers[1], &servers[0]] {
        anna = server.login("Annette");
        let events = anna.ok("search")["events"].clone();
        assert_eq!(bernard.await_push("watch")["events"], events);
    }
    anna.ok("leave");
    bernard.await_push("watch");
    let moves = [anna.ok("catacombs easy"), anna.ok("d"), anna.ok("s")];
    for reply in moves {
        let frame = bernard.await_push("watch");
        assert_eq!((&frame["run"], &frame["events"]), (&reply["run"], &reply["events"]));
    }
    drop(anna);
    assert_eq!(bernard.await_push("watch_ended")["left"], true);
}

#[test]
fn watchers_are_no_longer_counted_once_their_server_is_gone() {
    let Some(home) = Home::on_a_database() else { return };
    let ([_first, mut second], [mut anna, mut bernard]) = apart(home, [json!({}), json!({})]);
    anna.ok("hunt safe");
    bernard.ok("watch Annette");
    anna.await_push("watched");
    assert!(anna.ok("watchers").text().contains('1'));
    second.kill();
    second.start_again();
    crate::support::eventually("nobody watches", || !anna.ok("watchers").text().contains('1'));
}

#[test]
fn a_tell_to_a_seat_that_this_server_has_yet_to_release_goes_to_the_mail() {
    let Some(home) = Home::on_a_database() else { return };
    let (server, [mut anna, mut bernard]) = company(home, [json!({}), json!({})]);
    server.home.sql(
        "CREATE FUNCTION keep() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE EXCEPTION 'kept'; END $$;
        CREATE TRIGGER keep BEFORE DELETE ON harvest_documents FOR EACH ROW WHEN (OLD.collection = 'seats')
        EXECUTE FUNCTION keep()",
    );
    bernard.ok("exit");
    bernard.expect_close();
    // The tell may share a batch with the release that is being refused.
    crate::support::eventually("it is told", || anna.send("tell Bernard wait")["ok"] == true);
    server.home.sql("DROP TRIGGER keep ON harvest_documents");
    let letters = "SELECT count(*) FROM harvest_documents WHERE collection = 'letters'";
    crate::support::eventually("it is mailed", || counted(&server.home, letters) == 1);
    assert_eq!(column(&server.login("Bernard").ok("mail")["mail"], "message"), ["wait"]);
}

#[test]
fn a_risen_from_one_server_is_slain_on_another() {
    let Some(home) = Home::on_a_database() else { return };
    let (_servers, [mut anna, mut bernard, _]) = spread(crate::world::risen::graveyard_in(home, "chance = 1"));
    assert_eq!(crate::world::risen::meet(&mut bernard), "Annette");
    crate::world::risen::kill(&mut bernard);
    assert_eq!(anna.await_push("remains_received")["killer"], "Bernard");
}

#[test]
fn three_servers_have_one_siege_which_begins_once_and_pays_once() {
    let Some(home) = Home::on_a_database() else { return };
    let fighter = || tireless("starter", "pistol");
    let (servers, mut bots) = apart(home, [fighter(), fighter(), json!({})]);
    for (time, phase) in [(115 * MINUTE, "warning"), (5 * MINUTE, "start")] {
        servers[0].home.pass(time);
        bots.iter_mut().for_each(|bot| assert_eq!(bot.await_push("siege")["phase"], phase));
    }
    let [anna, bernard, idle] = &mut bots;
    assert_eq!(anna.ok("wall")["siege"]["max_hp"], 300 + 3 * 400);
    assert_eq!(column(&bernard.ok("wall")["siege"]["neighbours"], "nickname"), ["Annette"]);
    while anna.ok("shoot").event("kill").is_none() {}
    assert_eq!(bernard.await_push("wall")["killers"], json!(["Annette"]));
    assert_eq!(bernard.ok("look")["siege"]["hp"], 1400);

    std::thread::scope(|scope| {
        for bot in [&mut *anna, &mut *bernard] {
            scope.spawn(|| while bot.send("shoot")["siege"]["active"] == true {});
        }
    });
    assert_eq!(
        (&idle.await_push("siege")["phase"], &idle.ok("wall")["siege"]["active"]),
        (&json!("won"), &json!(false))
    );
    let paid = |bot: &mut Bot| {
        eventually("the bounty is paid", || bot.ok("stats").hero("coins") > 500);
        bot.hero("coins") - 500
    };
    let pay = number(&toml_number(include_str!("../../../data/world.toml"), "coins_per_damage"));
    assert!((1500 * pay..=1600 * pay).contains(&(paid(anna) + paid(bernard))));
    // Another siege would begin within a tick of each server's clock.
    std::thread::sleep(std::time::Duration::from_millis(400));
    // The wall's last second of news may still reach whoever has just climbed it.
    let heard: Vec<_> = idle.heard().into_iter().filter(|push| push["event"] != "wall").collect();
    assert_eq!((heard, column(&idle.ok("news")["news"], "event")), (vec![], vec!["siege"]));
}

fn toml_number(file: &str, key: &str) -> Value {
    json!(file.parse::<toml::Table>().unwrap()["siege"][key].as_integer())
}

#[test]
fn changing_servers_does_not_refill_the_allowance_of_messages() {
    let Some(home) = Home::on_a_database() else { return };
    let first = home.set("limits.messages_per_minute", 2).start();
    let second = first.another();
    first.register("Annette").play(&["say one", "say two"]);
    second.login("Annette").refused("say three", "too_many_messages");
}
