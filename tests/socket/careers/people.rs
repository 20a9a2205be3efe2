//! Profiles, achievements, titles, the bestiary and friends.

use super::*;

#[test]
fn an_achievement_is_saved_with_its_move_and_its_title_shows_in_who_and_on_the_web() {
    let last_round = with(
        hunting("risky", json!({"type": "Zombie", "attrs": {"kind": "normal", "hp": 1}})),
        json!({"hero": {"ammo": 1}}),
    );
    let (mut server, [mut anna, _]) = company(sure_shots(with_web()), [last_round, json!({})]);
    anna.refused("title 1", "no_such_title");
    let earned =
        anna.ok("shoot").events("achievement").iter().map(|event| event["achievement"].clone()).collect::<Vec<_>>();
    assert_eq!(earned, ["first_blood", "one_shot", "last_round"]);
    server.kill();
    server.start_again();
    let [mut anna, mut bernard] = [NAMES[0], NAMES[1]].map(|name| server.login(name));
    assert_eq!(anna.ok("title")["titles"], json!(["last_round"]));
    let title = server.get("/player/Annette").status;
    let chosen = anna.ok("title 1").text().rsplit(": ").next().unwrap().trim_end_matches('.').to_owned();
    assert!(
        title == 200 && bernard.ok("who").text().contains(&format!("Annette: {chosen}, level 1")),
        "{}",
        bernard.last.text()
    );
    assert_eq!(bernard.last["players"][0]["title"], "last_round");

    let profile = bernard.ok("profile annette")["profile"].clone();
    assert_eq!(
        [&profile["nickname"], &profile["level"], &profile["title"]],
        [&json!("Annette"), &json!(1), &json!("last_round")]
    );
    assert_eq!((&profile["achievements"], server.get("/api/player/ANNETTE").json()), (&json!(earned), profile.clone()));
    assert!(server.get("/player/Annette?lang=en").body.contains(&format!("Annette, {chosen}, level 1")));
    assert_eq!(["/player/Nobodyhere", "/api/player/..%2Fx"].map(|path| server.get(path).status), [404, 404]);
    bernard.refused("profile Nobodyhere", "no_such_player");
    assert!(
        anna.play(&["title off", &format!("title {chosen}"), "title off", "profile"])["profile"]["title"].is_null()
    );
    assert_eq!(anna.ok("achievements hunts")["achievements"][0]["earned"], true);
}

#[test]
fn the_bestiary_fills_as_enemies_are_met_on_hunts_below_and_in_the_city() {
    let (_server, [mut anna]) =
        company(Home::new().infested(), [with(tireless("heavy", "awp"), running(&[".r", ".."]))]);
    let known = |bot: &mut Bot| column(&bot.ok("bestiary")["bestiary"], "habitat").join(" ");
    assert_eq!(known(&mut anna), "");
    anna.play(&["start", "d", "attack", "base"]);
    kill_a_zombie(&mut anna);
    assert_eq!(known(&mut anna), "hunts catacombs");
    anna.send("leave");
    anna.play(&["outposts", "fast", "1"]);
    while anna.screen() != "clash" {
        let step = ["north", "east", "west", "south"].into_iter().find(|step| anna.last.choices().contains(step));
        anna.ok(step.unwrap_or("1"));
    }
    assert!(known(&mut anna).starts_with("hunts catacombs outposts"));
}

#[test]
fn a_friend_is_announced_to_those_who_list_them_on_any_server_and_is_one_step_away() {
    let homes = [Some(Home::new()), Home::on_a_database()];
    for home in homes.into_iter().flatten() {
        let (server, [mut anna, mut bernard, mut claudia]) = company(home, [json!({}), json!({}), json!({})]);
        let other = server.home.is_on_a_database().then(|| server.another());
        anna.refused("friend Annette", "not_yourself");
        anna.refused("friend Nobodyhere", "no_such_player");
        anna.refused("unfriend Bernard", "not_a_friend");
        anna.play(&["friend bernard", "friend Claudia", "workshop"]);
        claudia.ok("friend Bernard");
        bernard.play(&["ignore Claudia", "outposts fast", "1", "exit"]);
        bernard.expect_close();
        let friends = anna.ok("friends")["friends"].clone();
        assert_eq!(
            friends,
            json!([{"nickname": "Claudia", "online": true, "place": "base"}, {"nickname": "Bernard", "online": false, "place": null}])
        );

        let _bernard = other.as_ref().unwrap_or(&server).login("Bernard");
        assert_eq!(anna.await_push("friend_online")["nickname"], "Bernard");
        assert!(claudia.heard().is_empty());
        assert_eq!(anna.ok("watch Bernard").screen(), "watching");
        assert_eq!(anna.ok("join Bernard").screen(), "profession");
        server.admin("delete Bernard");
        assert_eq!(column(&anna.ok("friends")["friends"], "nickname"), ["Claudia"]);
    }
}

#[test]
fn a_mod_adds_an_achievement_and_a_mistake_in_one_is_named() {
    let with_condition = |when: &str| {
        let home = Home::new();
        home.write(
            "data/achievements.toml",
            format!("[[achievement]]\nid = 'miser'\narea = 'base'\ndeed = 'sale'\ntimes = 2\nwhen = {when}"),
        );
        home
    };
    for (when, cause) in [
        ("{ coin = 0 }", "it has coins"),
        ("{ coins = 'none' }", "whole number"),
        ("{ coins = { min = 2, max = 1 } }", "min is above max"),
        ("{ coins = { mni = 2 } }", "a range like"),
    ] {
        let complaint = crate::public::failure(&with_condition(when), "check", 1);
        assert!(complaint.contains(cause) && complaint.contains("achievements.toml"), "{complaint}");
    }
    let (_server, mut bot) = with_condition("{ coins = 0 }").stage(json!({}));
    assert_eq!([(); 3].map(|()| bot.ok("buyer").events("achievement").len()), [0, 1, 0]);
}
