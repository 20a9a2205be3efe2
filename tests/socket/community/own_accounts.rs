use super::*;

#[test]
fn a_recovery_code_sets_a_new_password_once() {
    let server = Server::start();
    let mut owner = server.register("Annette");
    owner.ok("account recovery");
    owner.refused("not the password", "wrong_password");
    let code = owner.ok(PASSWORD)["recovery_code"].as_str().unwrap().to_owned();
    assert!(
        !owner.ok("save").to_string().contains(&code) && !server.player_file("Annette").to_string().contains(&code)
    );

    let mut visitor = server.visitor();
    visitor.ok("Annette");
    assert!(visitor.refused("a bad guess", "wrong_password").text().contains("recovery code"));
    assert_eq!(visitor.ok(&code.to_uppercase().replace('-', " ")).screen(), "new_password");
    let back = visitor.play(&["a new password", "a new password"]);
    assert!(back.screen() == "base" && back["recovery_code"].as_str().is_some_and(|next| next != code));
    owner.await_push("taken_over");

    let mut thief = server.visitor();
    thief.ok("Annette");
    thief.refused(&code, "wrong_password");
    thief.refused(PASSWORD, "wrong_password");
    assert_eq!(thief.ok("a new password").screen(), "base");

    thief.play(&["password", "a new password", PASSWORD, PASSWORD]);
    let mut holder = server.visitor();
    holder.ok("Annette");
    holder.refused(back["recovery_code"].as_str().unwrap(), "wrong_password");
}

#[test]
fn a_recovery_that_is_left_half_way_gives_no_other_account() {
    let server = Server::start();
    let code = server.register("Annette").play(&["account recovery", PASSWORD])["recovery_code"].clone();
    let mut visitor = server.visitor();
    visitor.play(&["Annette", code.as_str().unwrap(), "back", "en", "Bernard", "a new password", "a new password"]);
    assert_eq!(visitor.last["hero"]["nickname"], "Bernard");
    server.login("Annette");
}

#[test]
fn the_download_has_what_is_stored_and_no_secret() {
    let (server, [_, mut bernard, _]) = moderated(Home::new());
    drop(server.register("Absentee").ok("exit"));
    bernard.play(&[
        "tell Absentee a letter",
        "give Claudia 7",
        "report a complaint",
        "outposts",
        "fast",
        "1",
        "team a plan",
        "home",
        "base",
    ]);
    bernard.ok("catacombs easy");
    bernard.refused("account download 2", "no_download");
    let mut text = String::new();
    for page in 1..=bernard.ok("account download")["pages"].as_u64().unwrap() {
        text += bernard.ok(&format!("account download {page}"))["data"].as_str().unwrap();
    }
    let data: Value = serde_json::from_str(&text).unwrap();
    assert_eq!((&data["player"]["hero"]["coins"], &data["transfers"][0]["coins_given"]), (&json!(493), &json!(7)));
    for part in ["a letter", "a complaint", "a plan", "127.0.0.1"] {
        assert!(text.contains(part), "{part}");
    }
    bernard.ok("save");
    let file = server.player_file("Bernard");
    for secret in [&file["password_hash"], &file["hero"]["dice"]["seed"], &file["save"]["player"]["dice"]["seed"]] {
        assert!(!text.contains(secret.as_str().unwrap()));
    }
    assert!(file["save"]["board"].is_object() && data["player"]["save"]["board"].is_null());
}

#[test]
fn an_account_is_deleted_a_week_after_its_player_asks_unless_they_come_back() {
    let (mut server, [mut anna, mut bernard, mut claudia]) = moderated(Home::new());
    anna.refused("account delete", "staff_cannot_leave");
    for bot in [&mut bernard, &mut claudia] {
        assert_eq!(bot.play(&["account delete", PASSWORD]).screen(), "bye");
        bot.expect_close();
    }
    after_days(&mut server, 6);
    assert!(server.login("Claudia").last.text().contains("will not be deleted"));
    assert!(server.admin_json("inspect Bernard")["deletion_at_ms"].is_u64());
    after_days(&mut server, 2);
    eventually("Bernard is deleted", || server.log().contains("deleted a player"));
    assert!(!server.home.path("state/players/bernard.json").exists());
    assert_eq!(server.login("Claudia").screen(), "base");
}
