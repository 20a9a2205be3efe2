use serde_json::{Value, json};

use super::*;
use crate::support::{eventually, nickname, stage::*};

fn hang_up(bot: Bot, witness: &mut Bot) {
    let online = witness.ok("who")["online"].clone();
    drop(bot);
    eventually("the player is offline", || witness.ok("who")["online"] != online);
}

#[test]
fn a_tell_waits_in_the_mail_through_a_kill_and_is_kept_after_reading() {
    let (mut server, [mut anna, bernard]) = company(Home::new(), [json!({}), json!({})]);
    hang_up(bernard, &mut anna);
    assert!(anna.ok("tell bernard first {$x}").text().starts_with("Bernard is not listening"));
    anna.ok("tell Bernard \x1b[2Jвторое");
    server.kill();
    server.start_again();
    let mut bernard = server.login("Bernard");
    assert_eq!(bernard.last["unread_mail"], 2);
    let mail = bernard.ok("mail")["mail"].clone();
    assert_eq!((column(&mail, "from"), column(&mail, "message")), (vec!["Annette"; 2], vec!["first {$x}", "второе"]));
    assert_eq!((&mail[0]["read"], &bernard.ok("почта")["mail"][0]["read"]), (&json!(false), &json!(true)));
    assert_eq!(server.login("Bernard").last["unread_mail"], Value::Null);
    assert_eq!(server.login("Bernard").play(&["mail clear", "mail"])["mail"], json!([]));
}

#[test]
fn a_mailbox_has_a_cap_for_each_sender_and_in_all_and_read_letters_make_room() {
    let home = Home::new().retune("world.toml", "total = 100, from_one = 20", "total = 12, from_one = 8");
    let (server, [mut anna, mut bernard, claudia]) = company(home, [json!({}), json!({}), json!({})]);
    hang_up(claudia, &mut anna);
    for (sender, letters, limit) in [(&mut anna, 8, "8 unread letters from you"), (&mut bernard, 4, "full: 12")] {
        (0..letters).for_each(|number| drop(sender.ok(&format!("tell Claudia {number}"))));
        assert!(sender.refused("tell Claudia more", "mailbox_full").text().contains(limit));
    }
    let mut claudia = server.login("Claudia");
    let pages = ["mail", "mail 2"].map(|line| claudia.ok(line)["mail"].as_array().unwrap().len());
    assert_eq!((pages, &claudia.last["pages"]), ([10, 2], &json!(2)));
    claudia.ok("quiet on");
    anna.ok("tell Claudia newest");
    assert_eq!(claudia.ok("mail")["mail"][9]["message"], "newest");
    assert_eq!(column(&claudia.ok("mail 2")["mail"], "message"), ["1", "2"]);
}

#[test]
fn ignore_and_quiet_hide_chat_and_outlive_a_restart() {
    let (mut server, [_, mut bernard, mut claudia]) = company(Home::new(), [json!({}), json!({}), json!({})]);
    bernard.ok("ignore annette");
    bernard.refused("ignore Nobody", "no_such_player");
    bernard.refused("ignore Bernard", "not_yourself");
    bernard.refused("unignore Claudia", "not_ignored");
    claudia.ok("quiet on");
    server.kill();
    server.start_again();
    let mut anna = server.login("Annette");
    anna.ok("tell Bernard while away");
    let [mut bernard, mut claudia] = ["Bernard", "Claudia"].map(|name| server.login(name));
    anna.play(&["say hello", "tell Bernard psst", "tell Claudia psst"]);
    assert_eq!((bernard.heard(), claudia.heard()), (vec![], vec![]));
    assert_eq!((&bernard.ok("mail")["mail"], &bernard.ok("ignore")["ignored"]), (&json!([]), &json!(["Annette"])));
    assert_eq!(column(&claudia.ok("mail")["mail"], "message"), ["psst"]);
    bernard.ok("unignore Annette");
    claudia.ok("quiet off");
    anna.ok("say again");
    assert_eq!((&bernard.push()["message"], &claudia.push()["message"]), (&json!("again"), &json!("again")));
}

#[test]
fn a_login_tells_once_of_what_others_did_and_nobody_can_crowd_the_news() {
    let doomed = with(hunting("risky", zombie()), json!({"hero": {"hp": 1, "energy": 0}}));
    let (mut server, [mut anna, mut bernard, _]) = company(Home::new(), [json!({}), doomed, json!({})]);
    bernard.ok("panic");
    for _ in 0..8 {
        // Each is the first place, as the row before it is taken away.
        anna.play(&["catacombs easy", "base", "catacombs", "new", "yes", "back"]);
        anna = server.edit("Annette", |file| file["records"] = json!({}));
    }
    let mut claudia = server.login("Claudia");
    assert_eq!(column(&claudia.last["news"], "event"), ["record"; 3]);
    assert!(claudia.last.text().contains("and 3 more in news"), "{}", claudia.last.text());
    let news = claudia.ok("news")["news"].clone();
    assert_eq!(column(&news, "event"), ["death", "record", "record", "record", "record", "record"]);
    assert_eq!(news[0]["text"], "Bernard died on a hunt, with nothing to show for it.");
    assert_eq!(
        (&server.login("Claudia").last["news"], &server.register("Newcomer").last["news"]),
        (&Value::Null, &Value::Null)
    );
}

#[test]
fn reports_are_kept_for_the_operator_up_to_a_cap() {
    let (mut server, [mut anna]) = company(Home::new(), [json!({})]);
    (0..5).for_each(|_| drop(anna.ok("report Bernard is \"rude\"")));
    anna.refused("report more", "too_many_reports");
    server.stop();
    server.start_again();
    assert_eq!(
        server.admin("reports").matches("2030-01-15T12:00:00Z  Annette: Bernard is \"rude\"  (report ").count(),
        5
    );
    server.login("Annette").refused("report more", "too_many_reports");
}

#[test]
fn a_leaderboard_is_paged() {
    let server = Server::start();
    let mut bots: Vec<Bot> = (0..12).map(|index| server.register(&nickname(index))).collect();
    (1..).zip(&mut bots).for_each(|(coins, bot)| drop(bot.ok(&format!("fortify {coins}"))));
    let last = bots[0].ok("top builders 2");
    assert_eq!(
        (column(&last["rows"], "nickname"), &last["own"]["rank"]),
        (vec![&*nickname(1), &nickname(0)], &json!(12))
    );
    assert_eq!((&last["rows"][0]["rank"], &bots[0].ok("top builders 99")["rows"]), (&json!(11), &last["rows"]));
}
