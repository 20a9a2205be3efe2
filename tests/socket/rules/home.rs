//! The stash, unpacking, attachments and the farm.

use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};

use crate::support::{Server, stage::*};

const HOUR_MS: u64 = 3_600_000;

fn stacks(stacks: &[(&str, u64, u64)]) -> Value {
    stacks.iter().map(|(item, count, price)| json!({"item": item, "count": count, "price": price})).collect()
}

#[test]
fn the_stash_takes_the_cheapest_first_and_is_safe_from_the_buyer_and_death() {
    let backpack = stacks(&[("crystal", 2, 600), ("crystal", 2, 300), ("gold_chain", 1, 150), ("rag", 3, 5)]);
    let (mut server, mut bot) = stage(json!({"hero": {"backpack": backpack}}));
    bot.ok("home stash");
    assert_eq!(bot.ok("put crystal 3")["stash"], stacks(&[("crystal", 1, 600), ("crystal", 2, 300)]));
    assert!(bot.refused("put rag 4", "too_many").text().contains("3 at most"));
    for (line, error) in [
        ("put rag -1", "bad_amount"),
        ("put hat", "unknown_item"),
        ("take rag", "nothing_to_move"),
        ("put", "bad_argument"),
    ] {
        bot.refused(line, error);
    }
    let kept = stacks(&[("crystal", 1, 600), ("crystal", 1, 300), ("gold_chain", 1, 150)]);
    assert_eq!(bot.play(&["положить Золотую цепочку", "take crystal 1"])["stash"], kept);
    assert_eq!(bot.play(&["back", "back", "buyer"]).hero("coins"), 500 + 600 + 300 + 15);

    let doomed = with(hunting("risky", zombie()), json!({"hero": {"hp": 1, "energy": 0}}));
    let mut bot = server.edit(HERO, |file| merge(file, doomed));
    assert_eq!(bot.ok("panic").events("death").len(), 1);
    let emptied = bot.ok("home stash take all");
    assert_eq!((&emptied["hero"]["backpack"], &emptied["stash"]), (&kept, &json!([])));
}

#[test]
fn a_player_hears_of_the_stash_once_and_before_the_first_sale() {
    let server = Server::start();
    let mut bot = server.register(HERO);
    let first = bot.play(&["hunt safe", "all"]);
    assert!(first.screen() == "base" && first.text().contains("the buyer takes all"), "{}", first.text());
    assert_eq!(server.login(HERO).play(&["hunt safe", "all"]).event("stash_advice"), None);
}

#[test]
fn unpacking_takes_all_that_fits_whole_from_the_backpack_and_then_the_stash() {
    let (backpack, stash) = (stacks(&[("first_aid", 1, 50), ("ammo_box", 9, 40)]), stacks(&[("first_aid", 5, 50)]));
    let (_server, mut bot) = stage(json!({"hero": {"ammo": 19, "medkits": 2, "backpack": backpack, "stash": stash}}));
    let reply = bot.play(&["workshop bench", "4"]);
    assert_eq!(["ammo", "medkits", "coins"].map(|field| reply.hero(field)), [27, 5, 500]);
    assert_eq!(
        (&reply["hero"]["backpack"], &reply["stash"]),
        (&stacks(&[("ammo_box", 7, 40)]), &stacks(&[("first_aid", 3, 50)]))
    );
    bot.refused("unpack", "cannot_carry_more");
}

#[test]
fn a_recipe_says_what_is_missing_and_where_it_is_found() {
    let (_server, mut bot) = stage(json!({"hero": {"stash": stacks(&[("weapon_part", 1, 100)])}}));
    let missing = "Missing: 14500 coins, attachment blueprint x1 (stealth hunt), weapon part x2 (risky hunt).";
    assert!(bot.ok("workshop bench attachments").text().ends_with(missing), "{}", bot.last.text());
    bot.refused("sight", "weapon_not_owned");
}

#[test]
fn attachments_work_while_the_ak47_is_in_hand() {
    let (backpack, stash) = (
        stacks(&[("blueprint", 1, 2400), ("weapon_part", 4, 100)]),
        stacks(&[("blueprint", 3, 1200), ("weapon_part", 6, 100)]),
    );
    let rich = json!({"hero": {"coins": 45_001, "backpack": backpack, "stash": stash}});
    let (_server, mut bot) = stage(with(tireless("starter", "ak47"), rich));
    let first = bot.play(&["workshop bench", "attachments sight"]);
    assert_eq!((first.screen(), &first["hero"]["backpack"]), ("bench", &stacks(&[("weapon_part", 1, 100)])));
    bot.refused("attachments sight", "already_fitted");
    let last = bot.play(&["обвесы глушитель", "5 3"]);
    assert_eq!((last.hero("coins"), &last["stash"]), (1, &stacks(&[("blueprint", 1, 1200), ("weapon_part", 1, 100)])));
    assert!(bot.play(&["back", "back", "stats"]).text().contains("hits 70%, damage 40-160"), "{}", bot.last.text());

    assert!(bot.ok("help stealth").text().contains("Hide: 75%"));
    assert!(bot.play(&["workshop weapons pistol", "help stealth"]).text().contains("Hide: 65%"));
}

#[test]
fn each_rig_costs_more_and_the_farm_holds_three_batteries_a_rig() {
    let stash = stacks(&[("crystal", 11, 300), ("battery", 40, 25), ("scrap", 33, 10)]);
    let (_server, mut bot) = stage(json!({"hero": {"coins": PLENTY, "stash": stash}}));
    bot.ok("home farm");
    bot.refused("charge", "no_rig");
    for rig in 1..=10 {
        let coins = bot.hero("coins");
        assert_eq!(coins - bot.ok("build").hero("coins"), rig * 5000);
    }
    bot.refused("build", "farm_complete");
    let charged = bot.ok("charge");
    assert_eq!(charged["stash"], stacks(&[("crystal", 1, 300), ("battery", 10, 25), ("scrap", 3, 10)]));
    assert_eq!(charged.event("farm_charged").unwrap()["lasts_ms"], 24 * HOUR_MS);
    assert_eq!(bot.send("charge")["error"], "farm_charged");
}

#[test]
fn the_farm_mines_while_its_owner_is_away_until_its_batteries_are_flat() {
    let last_week = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_millis() as u64 - 7 * 24 * HOUR_MS;
    let (_server, mut bot) =
        stage(json!({"hero": {"farm": {"rigs": 2, "charge_ms": 3 * 8 * HOUR_MS, "counted_to_ms": last_week}}}));
    assert!(bot.last.text().contains("Your farm has 28800 coins waiting"), "{}", bot.last.text());
    assert_eq!(bot.last["goal"]["id"], "collect");
    assert!(bot.ok("home farm").text().starts_with("Rigs: 2 of 10. Mined: 28800 coins. The batteries are flat."));
    assert_eq!(bot.ok("collect").hero("coins"), 29_300);
    bot.refused("collect", "nothing_mined");
    bot.refused("charge", "not_enough_items");
}
