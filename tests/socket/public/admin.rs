use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use super::*;
use crate::{
    support::{Bot, PASSWORD, Terminal, eventually},
    world::{HOUR, column, company},
};

fn pair() -> (Server, [Bot; 2]) {
    company(Home::new(), [json!({"hero": {"stash": [{"item": "rag", "count": 5, "price": 5}]}}), json!({})])
}

fn try_login(server: &Server, nickname: &str, password: &str) -> Value {
    let mut bot = server.visitor();
    bot.ok(nickname);
    bot.send(password)["error"].clone()
}

#[test]
fn only_whoever_can_read_the_state_can_give_orders() {
    let (mut server, [mut anna, _]) = pair();
    assert_eq!(server.home.path("state/admin.json").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let pass = server.home.json("state/admin.json");
    for token in ["", "wrong", &pass["token"].as_str().unwrap()[1..]] {
        let mut stranger = Terminal::connect(pass["address"].as_str().unwrap().parse().unwrap());
        stranger.write(json!({"token": token, "order": {"Announce": {"words": ["pwned"]}}}).to_string() + "\n");
        assert!(stranger.read_to_end().starts_with(b"{\"Err\""));
    }
    assert_eq!(anna.heard(), [] as [Value; 0]);
    server.kill();
    assert!(failure(&server.home, "admin status", 1).contains("no server is running"));
    server.start_again();
    server.stop();
    assert!(failure(&server.home, "admin status", 1).contains("no server is running"));
    failure(&server.home, "admin ban no!such", 2);
}

#[test]
fn status_who_announce_kick_and_reports_work_and_are_logged() {
    let (server, [mut anna, mut bernard]) = pair();
    anna.play(&["report Bernard cheats", "hunt safe"]);
    let status = server.admin("status");
    assert!(
        ["online       2", "registered   2", "saving       works", "reports      1"]
            .iter()
            .all(|row| status.contains(row)),
        "{status}"
    );
    assert_eq!(
        server.admin("who").lines().next().unwrap().split_whitespace().collect::<Vec<_>>(),
        ["Annette", "level", "1", "hunt", "127.0.0.1"]
    );
    bernard.ok("quiet on");
    server.admin("announce Restart at \x1b[2Jnoon");
    assert_eq!(bernard.push()["message"], "Restart at noon");
    assert_eq!(
        server.admin("reports --clear"),
        "2030-01-15T12:00:00Z  Annette: Bernard cheats  (report 1, about Bernard)\n"
    );
    assert_eq!(server.admin("reports"), "there are no reports\n");
    server.admin("kick annette");
    anna.await_push("kicked");
    anna.expect_close();
    assert!(failure(&server.home, "admin kick Annette", 1).contains("is not online"));
    assert_eq!(server.login("Annette").screen(), "hunt");
    eventually("each is logged", || {
        ["status", "who", "announce", "reports", "kick"]
            .iter()
            .all(|action| server.log().contains(&format!("admin action=\"{action}\"")))
    });
    assert!(!server.log().contains('\x1b'));
}

#[test]
fn a_ban_or_mute_of_a_nickname_outlives_a_kill_and_runs_out_on_time() {
    let (mut server, [mut anna, _]) = pair();
    server.admin("ban Annette --for 2h --reason spam");
    server.admin("mute Bernard");
    anna.await_push("banned");
    assert!(failure(&server.home, "admin ban Nobody", 1).contains("there is no player Nobody"));
    server.kill();
    server.start_again();
    assert_eq!(server.admin("bans"), "ban   Annette for another 2h: spam\nmute  Bernard for good\n");
    assert_eq!(try_login(&server, "Annette", PASSWORD), "banned");
    let mut bernard = server.login("Bernard");
    bernard.refused("say hello", "muted");
    bernard.refused("tell Annette hello", "muted");
    server.home.pass(2 * HOUR);
    server.admin("unmute bernard");
    let mut anna = server.login("Annette");
    bernard.ok("say hello");
    anna.await_push("say");
    assert!(failure(&server.home, "admin unban Bernard", 1).contains("there is no ban on Bernard"));
}

#[test]
fn a_ban_of_an_address_disconnects_it_and_keeps_it_out_until_it_is_lifted() {
    let (mut server, [mut anna, _bernard]) = pair();
    let mut visitor = server.visitor();
    assert!(server.admin("ban 127.0.0.1").ends_with("players disconnected: 2\n"));
    anna.await_push("banned");
    visitor.refused("Newcomer", "banned");
    server.stop();
    server.start_again();
    assert!(String::from_utf8_lossy(&server.terminal().read_to_end()).contains("banned you"));
    server.admin("unban 127.0.0.1");
    server.login("Annette");
    assert!(server.admin("ban 2001:db8::5").starts_with("banned 2001:db8::/64 for good"));
}

#[test]
fn a_reset_password_ends_the_session_and_only_the_new_one_works() {
    let (mut server, [mut anna, _]) = pair();
    let printed = server.admin("reset-password Annette");
    let password = printed.trim().rsplit_once("password: ").unwrap().1;
    anna.await_push("password_reset");
    server.kill();
    server.start_again();
    assert_eq!(
        [PASSWORD, password].map(|password| try_login(&server, "Annette", password)),
        [json!("wrong_password"), Value::Null]
    );
    assert!(!server.log().contains(password));
}

#[test]
fn a_deleted_player_leaves_nothing_behind_and_does_not_come_back() {
    let (mut server, [mut anna, mut bernard]) = pair();
    anna.play(&[
        "catacombs easy",
        "base",
        "catacombs",
        "new",
        "yes",
        "back",
        "fortify 5",
        "market sell rag 1 1",
        "back",
        "quiet on",
        "hunt safe",
    ]);
    bernard.play(&["give Annette 7", "tell Annette hello"]);
    server.admin("delete annette");
    anna.await_push("deleted");
    for _ in 0..2 {
        let mut bernard = server.login("Bernard");
        for (line, list) in [("top easy", "rows"), ("top builders", "rows"), ("news", "news"), ("market", "lots")] {
            assert_eq!(bernard.ok(line)[list], json!([]), "{line}");
        }
        server.kill();
        server.start_again();
    }
    let mut namesake = server.register("Annette");
    assert_eq!((namesake.hero("coins"), column(&namesake.ok("mail")["mail"], "from")), (500, vec![]));
}
