use super::*;

fn renames_whole(home: Home) -> Server {
    let server = home.peaceful().start();
    let [mut anna, mut bernard, mut claudia] = ["Annette", "Bernard", "Claudia"].map(|name| server.register(name));
    bernard.ok("catacombs easy");
    crawl_to_the_end(&mut bernard);
    go_home(&mut bernard);
    let outpost = bernard.play(&["outposts", "fast", "1"])["outpost"]["id"].clone();
    anna.play(&["friend Bernard", "give Bernard 7", "report Bernard has a bad name"]);
    claudia.play(&["quiet on"]);
    bernard.ok("tell Claudia a letter");
    server.admin("mute Bernard");

    assert!(refusal(&server, "rename Bernard CIaudia").contains("taken"));
    bernard.ok("look");
    server.admin("rename Bernard Борислав");
    bernard.await_push("renamed");
    assert!(server.visitor().refused("Bernard", "renamed").text().contains("Борислав"));

    let mut boris = server.login("Борислав");
    assert_eq!((&boris.last["outpost"]["id"], &boris.last["outpost"]["members"]), (&outpost, &json!(["Борислав"])));
    boris.refused("say hello", "muted");
    assert_eq!(boris.play(&["home", "base", "look"]).hero("coins"), bernard.hero("coins") + 7);
    let row = anna.ok("top easy")["rows"].clone();
    assert_eq!((column(&row, "nickname"), &row[0]["verified"]), (vec!["Борислав"], &json!(true)));
    for seen in [anna.ok("friends").to_string(), anna.ok("news").to_string(), claudia.ok("mail").to_string()] {
        assert!(seen.contains("Борислав") && !seen.contains("Bernard"), "{seen}");
    }
    assert_eq!(server.admin_json("reports")["reports"][0]["about"], "Борислав");
    assert_eq!(server.admin_json("inspect Борислав")["transfers"][0]["to"], "Борислав");

    server.admin("rename Борислав Bernard");
    server.admin("rename Bernard BERNARD");
    assert_eq!(server.login("bernard").last["hero"]["nickname"], "BERNARD");
    server
}

#[test]
fn a_renamed_player_keeps_everything_and_their_record_verifies() {
    let mut server = renames_whole(Home::new());
    server.stop();
    assert!(server.home.run(&["verify"]).status.success());
    assert_eq!(server.home.json("state/leaderboard.json")["easy"].as_array().unwrap().len(), 1);
    assert!(!server.home.path("state/players/борислав.json").exists());
}

#[test]
fn so_it_is_on_a_database() {
    let Some(postgres) = crate::support::postgres::Postgres::shared() else { return };
    renames_whole(Home::new().on(&postgres.new_database()));
}

#[test]
fn a_lot_of_a_renamed_player_still_pays_them() {
    let seller = json!({"hero": {"stash": [{"item": "rag", "count": 5, "price": 5}]}});
    let (server, [mut anna, mut bernard]) =
        company(Home::new().retune("world.toml", "fee = 0.05", "fee = 0"), [seller, json!({})]);
    let coins = anna.play(&["market", "sell rag 5 100"]).hero("coins");
    server.admin("rename Annette Nanette");
    assert_eq!(bernard.ok("market")["lots"][0]["seller"], "Nanette");
    bernard.ok("buy 1");
    assert_eq!(server.login("Nanette").ok("look").hero("coins"), coins + 100);
}
