use super::*;

#[test]
fn orders_go_only_downwards_and_each_is_in_the_audit_log() {
    let (server, [mut anna, mut bernard, mut claudia]) = moderated(Home::new());
    bernard.refused("staff ban Claudia", "not_staff");
    anna.ok("staff mute Bernard --for 1h --reason don't shout");
    bernard.refused("say hello", "muted");
    anna.refused("staff role Bernard moderator", "beyond_your_role");
    anna.refused("staff frobnicate", "bad_order");
    anna.refused("staff kick Nobody", "order_failed");

    server.admin("role Claudia admin");
    for order in ["ban Claudia", "inspect Claudia", "unmute Annette", "ban 127.0.0.1", "rename Claudia Other"] {
        anna.refused(&format!("staff {order}"), "outranked");
    }
    claudia.refused("staff ban 127.0.0.0/8", "outranked");
    claudia.refused("staff role Bernard admin", "beyond_your_role");
    claudia.refused("staff backup /tmp", "beyond_your_role");
    assert_eq!(claudia.ok("staff status")["staff"]["online"], 3);
    assert!(claudia.ok("staff reload").text().contains("nothing has changed"));
    claudia.ok("staff role Annette none");
    anna.refused("staff unmute Bernard", "not_staff");

    let log = server.admin_json("audit Annette")["entries"].clone();
    let deed = |at: usize| {
        ["by", "order", "target", "details", "outcome"].map(|field| log[at][field].as_str().unwrap_or("-")).join("|")
    };
    assert_eq!(deed(0), "(operator)|role|Annette|moderator|done");
    assert_eq!(deed(1), "Annette|mute|Bernard|for 1h: don't shout|done");
    assert_eq!(deed(2), "Annette|role|Bernard|moderator|refused");
    assert_eq!(deed(3), "Annette|kick|Nobody|-|failed");
    assert_eq!((deed(9).as_str(), &log[10]), ("Claudia|role|Annette|none|done", &Value::Null));
    server.admin("delete Bernard");
    let log = server.admin("audit");
    assert!(
        log.contains("Annette mute (deleted)\n") && log.contains("Annette role (deleted Bernard) moderator"),
        "{log}"
    );
}

#[test]
fn the_staff_and_bots_are_marked() {
    let (server, [mut anna, mut bernard, mut claudia]) = moderated(Home::new());
    anna.ok("say hello");
    let said = claudia.await_push("say");
    assert_eq!((&said["role"], &said["text"]), (&json!("moderator"), &json!("[moderator] Annette says: hello")));
    bernard.play(&["say [moderator] hello", "bot on", "catacombs easy"]);
    assert_eq!(claudia.await_push("say")["text"], "Bernard says: [moderator] hello");
    crawl_to_the_end(&mut bernard);
    go_home(&mut bernard);
    bernard.refused("bot off", "bot_for_good");

    let who = claudia.ok("who")["players"].clone();
    assert_eq!((&who[0]["role"], &who[1]["bot"], &who[2]["bot"]), (&json!("moderator"), &json!(true), &Value::Null));
    assert_eq!(claudia.ok("top easy")["rows"][0]["bot"], true);
    assert_eq!(server.login("Claudia").ok("profile Annette")["profile"]["role"], "moderator");
}

#[test]
fn a_sanction_is_shortened_only_when_that_is_asked_for() {
    let (server, _bots) = moderated(Home::new());
    server.admin("ban Bernard");
    assert!(refusal(&server, "ban Bernard --for 1s").contains("--shorten"));
    assert_eq!(server.admin_json("bans")["sanctions"][0]["until_ms"], Value::Null);
    server.admin("ban Bernard --for 2h --shorten");
    refusal(&server, "ban Bernard --for 1h");
    server.admin("ban Bernard --for 3h");
    assert_eq!(server.admin("bans"), "ban   Bernard for another 3h\n");
}

#[test]
fn a_sanction_is_changed_only_by_a_role_as_high_as_its_imposer() {
    let (server, [mut anna, _bernard, mut claudia]) = moderated(Home::new());
    server.admin("role Claudia admin");
    claudia.ok("staff mute Bernard --for 1h");
    anna.refused("staff mute Bernard --for 1m --shorten", "beyond_your_role");
    anna.refused("staff mute Bernard", "beyond_your_role");
    assert!(anna.refused("staff unmute Bernard", "beyond_your_role").text().contains("admins"));
    claudia.ok("staff unmute Bernard");
    anna.play(&["staff mute Bernard", "staff unmute Bernard"]);

    server.admin("ban Bernard --for 1m");
    assert!(claudia.refused("staff unban Bernard", "beyond_your_role").text().contains("operator"));
    server.home.pass(HOUR / 30);
    anna.play(&["staff ban Bernard", "staff unban Bernard"]);

    // A ban outlasts its player, so a renaming can bring two together.
    anna.ok("staff ban Bernard");
    server.register("Dorothy");
    for order in ["delete Bernard", "ban Dorothy", "rename Dorothy Bernard"] {
        server.admin(order);
    }
    anna.refused("staff unban Bernard", "beyond_your_role");
}

#[test]
fn the_staff_are_answered_in_their_language_and_the_operator_in_english() {
    let (server, [_, mut bernard, _]) = moderated(Home::new().set("language", "ru"));
    bernard.play(&["give Claudia 5", "report Claudia cheats"]);
    let mut admin = server.terminal().register("ru", "Хозяйка");
    server.admin("role Хозяйка admin");
    admin.read_until("Теперь вы админ");
    admin.screen();
    for (order, answer) in [
        ("mute Bernard --for 36h", "Bernard — запрет писать на 1 дн. 12 ч"),
        ("mute Bernard --for 1h", "уже действует запрет писать ещё на 1 дн. 12 ч"),
        ("inspect Bernard", "Bernard дарит игроку Claudia монет: 5"),
        ("reports 1", "(жалоба 1 на игрока Claudia)"),
        ("status", "Сохранение: работает"),
        ("kick Nobody", "Не выполнено: Nobody не в игре"),
        ("audit", "не удалось: Хозяйка kick Nobody"),
        ("delete Claudia", "введите: staff delete Claudia Claudia"),
        ("inspect Claudia", "Жалоб на игрока: 1"),
        ("delete Claudia claudia", "Аккаунт Claudia удалён"),
    ] {
        let screen = admin.ask(&format!("staff {order}"));
        let text = Vec::from_iter(screen.split_whitespace()).join(" ");
        assert!(text.contains(answer), "{order}: {screen}");
    }
    assert_eq!(server.admin("bans"), "mute  Bernard for another 1day 12h\n");
}

#[test]
fn a_disqualified_player_leaves_the_leaderboard_and_the_news_and_can_come_back() {
    let (mut server, [mut anna, mut bernard, _]) = moderated(Home::new());
    bernard.ok("catacombs easy");
    crawl_to_the_end(&mut bernard);
    go_home(&mut bernard);
    let seen = |bot: &mut Bot| (bot.ok("top easy")["rows"].clone(), bot.ok("news")["news"].clone());
    let before = seen(&mut anna);
    assert_eq!((&before.0[0]["verified"], &before.1[0]["event"]), (&json!(true), &json!("record")));
    anna.ok("staff disqualify Bernard");
    // A worse run must not take the place of the hidden row.
    bernard.play(&["catacombs easy", "base", "catacombs", "new", "yes"]);
    server.stop();
    server.start_again();
    let mut anna = server.login("Annette");
    assert_eq!(seen(&mut anna), (json!([]), json!([])));
    anna.ok("staff requalify Bernard");
    assert_eq!(seen(&mut anna), before);
}

#[test]
fn inspect_shows_transfers_and_shared_addresses_for_a_month() {
    let (mut server, [mut anna, mut bernard, _]) = moderated(Home::new());
    bernard.play(&["give Claudia 300", "give Claudia 1"]);
    let account = anna.ok("staff inspect claudia")["staff"].clone();
    assert_eq!(
        ["from", "coins_given", "gifts"].map(|field| &account["transfers"][0][field]),
        [&json!("Bernard"), &json!(301), &json!(2)]
    );
    let mut shared: Vec<String> = serde_json::from_value(account["addresses"][0]["shared_with"].clone()).unwrap();
    shared.sort();
    assert_eq!(shared, ["Annette", "Bernard"]);

    after_days(&mut server, 31);
    eventually("both are forgotten", || {
        let account = server.admin_json("inspect Claudia");
        account["transfers"] == json!([]) && account["addresses"] == json!([])
    });
}

#[test]
fn notes_names_and_inscriptions_can_be_erased() {
    let (server, [mut anna, mut bernard]) = company(
        Home::new().peaceful(),
        [json!({}), json!({"hero": {"coins": 1_000_000, "stash": [{"item": "trophy_tag", "count": 3, "price": 5}]}})],
    );
    server.admin("role Annette moderator");
    bernard.play(&["raise plaque something rude"]);
    assert!(anna.ok("monuments").to_string().contains("rude"));
    assert_eq!(anna.ok("staff erase inscriptions Bernard")["staff"]["erased"], 1);
    assert!(!anna.ok("monuments").to_string().contains("rude"));

    let id = bernard.play(&["outposts", "fast", "1", "home", "name Rude", "notice rude", "team rude"])["outpost"]["id"]
        .clone();
    assert_eq!(anna.ok(&format!("staff erase name {id}"))["staff"]["erased"], 1);
    assert_eq!(anna.ok("staff erase notes Bernard")["staff"]["erased"], 2);
    assert!(!bernard.ok("look").to_string().to_lowercase().contains("rude"));
}

#[test]
fn every_order_has_fields_of_its_own_in_json() {
    let (server, [_anna, mut bernard, _claudia]) = moderated(Home::new());
    bernard.ok("report Claudia cheats");
    let orders = "status, reload, who, announce hi, mute Bernard, unmute Bernard, kick Bernard, ban Bernard, bans, unban Bernard, \
        reports, reports 1, close 1 thanks, inspect Bernard, disqualify Bernard, requalify Bernard, erase notes Bernard, invite, \
        role Bernard admin, reset-password Bernard, rename Bernard Bertram, delete Bertram, audit, stop --in 1h, stop --cancel";
    for order in orders.split(", ") {
        let answer = server.admin_json(order);
        assert!(
            answer["ok"] == true && answer["text"].is_string() && answer.as_object().unwrap().len() > 2,
            "{order}: {answer}"
        );
        assert!(!answer["text"].as_str().unwrap().contains('{'), "a message or its argument is missing: {answer}");
    }
    assert!(server.log().contains("registered") && !server.log().contains("omitted=0"));
}
