use std::thread;

use serde_json::{Value, json};

use super::*;
use crate::support::{nickname, stage::*};

fn stocked() -> Value {
    let crystals = |count, price| json!({"item": "crystal", "count": count, "price": price});
    json!({"hero": {"backpack": [crystals(1, 600), crystals(1, 300)], "stash": [crystals(2, 300), {"item": "rag", "count": 50, "price": 5}]}})
}

#[test]
fn a_gift_reaches_a_player_who_is_at_the_base_in_a_fight_or_offline() {
    let (server, [mut anna, mut bernard, mut claudia]) =
        company(Home::new(), [stocked(), json!({}), hunting("risky", zombie())]);
    anna.ok("give bernard 120");
    assert_eq!((&bernard.push()["event"], bernard.ok("look").hero("coins")), (&json!("gift_received"), 620));

    assert_eq!(anna.ok("дать Claudia кристалл 3")["hero"]["backpack"], json!([]));
    assert_eq!(claudia.ok("stats")["stash"], json!([]));
    while claudia.screen() != "base" {
        claudia.ok(["retreat", "leave", "panic"].into_iter().find(|line| claudia.last.enabled(line)).unwrap());
    }
    assert!(claudia.last.event("gift_received").is_some());
    assert_eq!(
        claudia.ok("stats")["stash"],
        json!([{"item": "crystal", "count": 1, "price": 600}, {"item": "crystal", "count": 2, "price": 300}])
    );

    bernard.ok("exit");
    anna.play(&["give Bernard 80 coins", "give Bernard rag"]);
    let mut bernard = server.login("Bernard");
    assert_eq!((bernard.hero("coins"), count(&bernard.ok("stats")["stash"], "rag"), anna.hero("coins")), (700, 1, 300));
}

#[test]
fn a_gift_that_cannot_be_made_changes_nothing() {
    let home = Home::new().retune("world.toml", "total = 200, from_one = 50", "total = 3, from_one = 2");
    let (_server, [mut anna, mut bernard, mut claudia]) = company(home, [stocked(), json!({}), json!({})]);
    for (line, error) in [
        ("give Bernard 501", "not_enough_coins"),
        ("give Bernard 99999999999999999999999", "not_enough_coins"),
        ("give Bernard crystal 5", "not_enough_items"),
        ("give Bernard scrap all", "not_enough_items"),
        ("give Bernard 0", "bad_argument"),
        ("give Bernard -5", "bad_argument"),
        ("give Bernard", "bad_argument"),
        ("give Bernard rag 0", "bad_amount"),
        ("give Bernard unicorn", "unknown_item"),
        ("give Nobody 5", "no_such_player"),
        ("give Annette 5", "not_yourself"),
    ] {
        anna.refused(line, error);
    }
    bernard.ok("ignore Annette");
    anna.refused("give Bernard 1", "gift_refused");
    claudia.ok("hunt safe");
    claudia.refused("give Annette 5", "away_from_base");
    anna.play(&["give Claudia 1", "give Claudia 1"]);
    anna.refused("give Claudia 1", "too_many_gifts");
    bernard.ok("give Claudia 1");
    bernard.refused("give Claudia 1", "too_many_gifts");
    assert_eq!(claudia.ok("leave").hero("coins"), 503);
}

#[test]
fn a_gift_that_would_overflow_a_purse_waits_until_it_fits() {
    let most = (1_u64 << 53) - 1;
    let (_server, [mut anna, mut bernard]) = company(Home::new(), [json!({}), json!({"hero": {"coins": most - 5}})]);
    anna.ok("give Bernard 10");
    assert_eq!(bernard.ok("look").hero("coins"), most - 5);
    assert_eq!(bernard.ok("fortify 100").hero("coins"), most - 95);
}

#[test]
fn a_lot_is_held_until_it_is_bought_with_a_fee_or_cancelled() {
    let (mut server, [mut anna, _]) = company(Home::new(), [stocked(), json!({})]);
    let listed = anna.play(&["market", "sell crystal 2 410", "sell rag all 501"]);
    assert_eq!(
        listed["lots"][1],
        json!({"id": 1, "seller": "Annette", "item": "crystal", "count": 2, "price": 410, "worth": 900})
    );
    for (line, error) in [
        ("sell crystal 3 1", "not_enough_items"),
        ("sell crystal 1 0", "bad_argument"),
        ("sell crystal 5", "bad_argument"),
        ("sell crystal 1 99999999999999999", "too_many"),
        ("buy 1", "own_lot"),
        ("cancel 7", "no_such_lot"),
    ] {
        anna.refused(line, error);
    }
    server.kill();
    server.start_again();
    let mut bernard = server.login("Bernard");
    bernard.ok("11");
    bernard.refused("cancel 1", "not_your_lot");
    bernard.refused("buy 2", "not_enough_coins");
    assert_eq!((bernard.ok("buy #1").hero("coins"), count(&bernard.ok("stats")["stash"], "crystal")), (90, 2));
    let mut anna = server.login("Annette");
    assert_eq!(anna.hero("coins"), 500 + 410 - 21);
    assert_eq!((&anna.ok("market cancel 2")["lots"], count(&anna.ok("stats")["stash"], "rag")), (&json!([]), 50));
    server.stop();
    server.start_again();
    assert_eq!(server.login("Annette").ok("market sell rag 1 1")["lots"][0]["id"], 3, "no number is used twice");
}

#[test]
fn lots_are_capped_paged_and_found() {
    let (_server, [mut anna, mut bernard]) = company(Home::new(), [stocked(), stocked()]);
    anna.ok("market");
    (0..10).for_each(|_| drop(anna.ok("sell rag 1 9")));
    anna.refused("sell rag 1 9", "too_many_lots");
    bernard.play(&["market", "sell crystal 1 9"]);
    let shown = ["page", "page", "2", "find crystals", "mine", "find all"]
        .map(|line| bernard.ok(line)["lots"].as_array().unwrap().len());
    assert_eq!(shown, [1, 10, 1, 1, 1, 10]);
}

#[test]
fn a_page_past_the_end_of_hundreds_of_lots_is_the_last() {
    let home = Home::new().retune("world.toml", "lots_per_player = 10", "lots_per_player = 1000");
    let stash = ["battery", "rag"].map(|item| json!({"item": item, "count": 300, "price": 5}));
    let (mut server, [mut anna, _]) = company(home, [json!({"hero": {"stash": stash}}), json!({})]);
    anna.ok("market");
    for price in 1..=253 {
        anna.ok(&format!("sell battery 1 {price}"));
        if price % 5 == 1 {
            anna.ok("sell rag 1 1000");
        }
    }
    anna.ok("cancel 3");
    for _ in 0..2 {
        let mut bernard = server.login("Bernard");
        bernard.ok("market");
        for (aisle, pages, prices) in
            [("battery", 26, vec![3, 1]), ("rag", 6, vec![1000]), ("all", 31, vec![3, 1000, 1])]
        {
            let last = bernard.play(&[&format!("find {aisle}"), "page 99999"]);
            let shown: Vec<u64> = last["lots"].as_array().unwrap().iter().map(|lot| number(&lot["price"])).collect();
            assert_eq!((number(&last["page"]), number(&last["pages"]), shown), (pages, pages, prices), "{aisle}");
            assert_eq!(bernard.ok(&format!("page {pages}"))["lots"], last["lots"]);
            assert_eq!(bernard.ok("page")["page"], 1);
        }
        server.stop();
        server.start_again();
    }
}

#[test]
fn of_many_who_buy_one_lot_at_once_exactly_one_pays() {
    let (server, [mut anna]) = company(Home::new(), [stocked()]);
    let mut buyers: Vec<Bot> = (0..8).map(|index| server.register(&nickname(index))).collect();
    for lot in 1..=20 {
        anna.ok(if lot == 1 { "market sell rag 1 20" } else { "sell rag 1 20" });
        let line = &format!("market buy {lot}");
        let bought = thread::scope(|scope| {
            let tries: Vec<_> = buyers
                .iter_mut()
                .map(|bot| scope.spawn(move || (bot.send(line)["ok"] == true, bot.send("back")).0))
                .collect();
            tries.into_iter().map(|attempt| attempt.join().unwrap()).filter(|bought| *bought).count()
        });
        assert_eq!(bought, 1);
    }
    assert_eq!(
        (buyers.iter().map(|bot| bot.hero("coins")).sum::<u64>(), anna.ok("look").hero("coins")),
        (8 * 500 - 400, 500 + 380)
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_transfer_that_cannot_be_saved_leaves_both_sides_and_the_lot_as_they_were() {
    let home = Home::new().retune("world.toml", "total = 200, from_one = 50", "total = 1, from_one = 1");
    let (server, [mut anna, mut bernard]) = company(home, [stocked(), json!({})]);
    let lots = anna.play(&["market", "sell rag 5 100"])["lots"].clone();
    bernard.ok("market");
    server.limit_files(Some(0));
    for line in ["give Bernard 5", "sell rag 1 1", "cancel 1", "fortify 5"] {
        assert_eq!(anna.refused(line, "save_failed")["lots"], lots);
    }
    assert_eq!((&bernard.refused("buy 1", "save_failed")["lots"], anna.ok("look").hero("coins")), (&lots, 500));
    server.limit_files(None);
    anna.ok("give Bernard 5");
    assert_eq!((bernard.ok("buy 1").hero("coins"), anna.ok("look").hero("coins")), (405, 590));
}
