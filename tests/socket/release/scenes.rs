//! The scripts of the transcripts. Together they reach every screen and command, and nearly every event and error.

use serde_json::json;

use super::{
    record::{Recorder, Script},
    transcript::Step,
};
use crate::{
    support::{PASSWORD, nickname, stage::*},
    world::{HOUR, MINUTE, NAMES},
};

pub const ALL: [(&str, Script); 11] = [
    ("login", login),
    ("base", base),
    ("hunts", hunts),
    ("catacombs", catacombs),
    ("radio", radio),
    ("market", market),
    ("risen", risen),
    ("siege", siege),
    ("contests", contests),
    ("moderation", moderation),
    ("page", page),
];

const ANNA: &str = NAMES[0];
const BERNARD: &str = NAMES[1];
const CLAUDIA: &str = NAMES[2];

fn stacks(items: &[(&str, u64, u64)]) -> serde_json::Value {
    items.iter().map(|(item, count, price)| json!({"item": item, "count": count, "price": price})).collect()
}

fn login(tape: &mut Recorder) {
    tape.configure(&[("limits.registrations_per_hour", 4), ("limits.line_bytes", 200)]);
    tape.start();
    tape.connect("first");
    tape.play("first", &["help", "back", "who", "Anna42", "Annaнна", "Артём", "Артёмка", "back", "Артёмка", "3", "1"]);
    tape.play("first", &["short", PASSWORD, "another password", PASSWORD, PASSWORD]);
    tape.play("first", &["охота", "назад", "/ЛАЗАРЕТ", "0", "  статистика  ", "помощь", "охта", "", "en"]);
    tape.play(
        "first",
        &["color on", "color", "color off", "reader on", "reader off", "encoding", "utf-8", "encoding latin"],
    );
    tape.play("first", &["{", r#"{"command":"buyer","if_revision":99}"#, r#"{"command":"buyer","if_revision":0}"#]);
    tape.play("first", &[r#"{"command":"look"}"#, &"x".repeat(201), "json full", "json", "json brief"]);
    tape.step(Step::SendBytes("first".into(), b"\xc3\x28\xff\xff\n".to_vec()));
    tape.step(Step::Detour("first".into()));
    tape.play("first", &["help farm", "help frm", "home", "password", "back"]);
    tape.play("first", &["password", "wrong one", PASSWORD, "a new password", "a new password"]);

    tape.connect("second");
    tape.play("second", &["en", "артемка", PASSWORD, "a new password", "save", "exit"]);
    tape.connect("guesser");
    tape.play("guesser", &["Артёмка", "one guess", "two guesses", "three guesses"]);

    tape.connect("slow");
    tape.play("slow", &["en", "Kopeka", PASSWORD]);
    tape.register("Kopeka");
    tape.play("slow", &[PASSWORD, "Корека"]);
    tape.register(ANNA);
    tape.play("slow", &[BERNARD, "exit"]);

    tape.stop();
    tape.configure(&[("limits.failed_logins_per_minute", 1)]);
    tape.start();
    tape.step(Step::Write("state/players/kopeka.json".into(), "damaged".into()));
    tape.connect("guesser");
    tape.play("guesser", &["Kopeka", ANNA, "one guess", PASSWORD]);
}

fn base(tape: &mut Recorder) {
    let backpack = stacks(&[("first_aid", 2, 50), ("ammo_box", 3, 40), ("crystal", 1, 600), ("gold_chain", 2, 150)]);
    let stash = stacks(&[("scrap", 6, 10), ("battery", 8, 25), ("crystal", 1, 300), ("weapon_part", 3, 100)]);
    let worn = json!({"hero": {
        "coins": 60_000, "hp": 20, "energy": 4, "ammo": 3, "durability": {"pistol": 40},
        "backpack": backpack, "stash": stash,
    }});
    let builder =
        json!({"hero": {"coins": 70_000, "stash": stacks(&[("blueprint", 2, 1200), ("weapon_part", 6, 100)])}});
    tape.configure(&[]);
    tape.retune("home.toml", &[("max_rigs = 10", "max_rigs = 2")]);
    tape.cast(&[(ANNA, worn)]);
    tape.play(ANNA, &["stats", "back", "13", "hospital", "0x", "999", "30", "2", "all", "hospital all", "workshop"]);
    tape.play(ANNA, &["armour", "heavy", "light", "medium", "4", "back", "weapons", "lr300", "mp5", "awp", "pistol"]);
    tape.play(ANNA, &["back", "bench", "repair", "repair", "unpack", "unpack", "ammo", "99", "5", "ammo all", "ammo"]);
    tape.play(ANNA, &["medkits", "back", "medkits 1", "attachments", "sight", "back", "back", "weapons ak47", "back"]);
    tape.play(ANNA, &["bench attachments sight", "back", "home", "rest", "rest", "stash", "put", "put crystal"]);
    tape.play(ANNA, &["put unicorn", "put rag", "take crystal 1", "take scrap 99", "take scrap x", "put all"]);
    tape.play(ANNA, &["put all", "take gold_chain", "back", "farm", "charge", "collect", "build", "collect", "charge"]);
    tape.play(ANNA, &["charge", "build", "build", "charge"]);
    tape.pass(5 * HOUR);
    tape.play(ANNA, &["look", "collect", "back", "back", "buyer", "buyer", "save", "ru", "stats", "8"]);
    tape.stop();
    tape.cast(&[(BERNARD, builder)]);
    tape.play(
        BERNARD,
        &["workshop weapons ak47", "awp", "mp5", "back", "bench attachments barrel", "attachments", "3"],
    );
    tape.play(BERNARD, &["suppressor", "stats"]);
    for topic in ["hunts", "combat", "stealth", "catacombs", "daily", "sieges", "market"] {
        tape.send(BERNARD, &format!("help {topic}"));
    }
}

fn hunts(tape: &mut Recorder) {
    tape.configure(&[]);
    tape.start();
    tape.register(ANNA);
    tape.play(ANNA, &["hunt", "safe", "medkit", "back", "search", "all", "buyer", "hunt safe", "leave"]);
    for (hunt, tactic) in [("risky", ""), ("risky", ""), ("stealth", "hide"), ("stealth", "sneak"), ("stealth", "flee")]
    {
        tape.send(ANNA, &format!("hunt {hunt}"));
        tape.play_on(ANNA, |bot| match bot.screen() {
            "base" => None,
            "hunt" => Some("all"),
            "stealth" => Some(if bot.last.enabled("stone") && tactic == "hide" { "stone" } else { tactic }),
            "combat" => ["shoot", "retreat", "panic"].into_iter().find(|line| bot.last.enabled(line)),
            _ => Some("2"),
        });
        tape.play(ANNA, &["buyer", "home rest", "back"]);
    }
    tape.stop();

    tape.retune("hunts.toml", &[("stone = 0.5", "stone = 0")]);
    let cornered = |hero| with(hunting("risky", zombie()), json!({"hero": hero}));
    let sturdy = json!({"hero": {"hp": 5000, "medkits": 2, "gifts": {"hp": 9000, "instant_kill": 0.15}}});
    let players = [
        ("Drained", cornered(json!({"energy": 0, "backpack": stacks(&[("rag", 2, 5)])}))),
        ("Unarmed", cornered(json!({"ammo": 0, "hp": 60, "medkits": 1}))),
        ("Luckless", cornered(json!({"durability": {"pistol": 0}}))),
        ("Thrower", with(hunting("stealth", lurker()), sturdy.clone())),
        ("Veteran", with(tireless("medium", "mp5"), sturdy)),
    ];
    tape.cast(&players);
    tape.play("Drained", &["shoot", "retreat", "exit", "back", "panic"]);
    tape.play("Unarmed", &["shoot", "panic", "medkit", "medkit", "retreat"]);
    tape.send("Luckless", "shoot");
    tape.play("Thrower", &["leave", "exit", "stone", "stone", "sneak"]);
    for (name, _) in &players[..4] {
        tape.hang_up(name);
    }
    let mut moves = 0..45;
    tape.play_on("Veteran", |bot| {
        moves.next().map(|number| match bot.screen() {
            "base" => "hunt risky",
            "hunt" => "all",
            _ if number % 3 == 0 => "retreat",
            _ => "shoot",
        })
    });
}

fn catacombs(tape: &mut Recorder) {
    tape.configure(&[]);
    let board = with(running(&["$bamg", "T...S", "r...r"]), json!({"save": {"player": {"hp": 90}}}));
    tape.cast(&[(ANNA, board)]);
    tape.play(ANNA, &["start", "w", "go 3 3", "go 1 1", "go", "medkit", "d", "d", "d", "d", "medkit", "s", "exit"]);
    tape.play(ANNA, &["revolver", "accuracy", "rage", "bow", "attack fist", "1", "retreat", "go 1 1", "s", "s"]);
    tape.play(ANNA, &["attack", "explore", "explore", "base", "catacombs", "new", "no", "start", "go 3 1", "dddd"]);
    tape.play_on(ANNA, |bot| match bot.screen() {
        "board" => Some("d"),
        "fight" => Some("attack"),
        _ => None,
    });
    tape.play(ANNA, &["buy", "buy rage", "buy rage", "buy accuracy", "buy medkit", "medkit", "base", "catacombs"]);
    tape.play(ANNA, &["buy 3", "start"]);
    tape.play_on(ANNA, |bot| (bot.screen() != "fight").then(|| crate::world::crawl(bot)));
    tape.play(ANNA, &["rage", "rage", "accuracy"]);
    tape.play_on(ANNA, |bot| (bot.screen() == "fight").then_some("attack"));
    tape.play(ANNA, &["base", "catacombs", "new", "yes", "back", "top", "replay easy 1"]);
    tape.hang_up(ANNA);

    tape.register(BERNARD);
    tape.play(BERNARD, &["catacombs", "2"]);
    tape.crawl(BERNARD, 40);
    tape.step(Step::Kill);
    tape.start();
    tape.login(BERNARD);
    tape.crawl(BERNARD, 400);
    tape.go_home(BERNARD);
    tape.play(BERNARD, &["top", "top normal 9", "top hard", "top nowhere", "stats"]);
}

fn radio(tape: &mut Recorder) {
    tape.configure(&[]);
    tape.retune("world.toml", &[("total = 100, from_one = 20", "total = 12, from_one = 11")]);
    tape.start();
    for name in NAMES {
        tape.register(name);
    }
    tape.play(ANNA, &["who", "who 2", "say Hello, \u{1b}[2Jвсем", "say", "tell bernard, psst", "tell Annette me"]);
    tape.play(ANNA, &["tell Nobody hello", "tell Bernard"]);
    tape.play(BERNARD, &["ignore annette", "ignore Nobody", "ignore Bernard", "unignore Claudia", "ignore"]);
    tape.play(CLAUDIA, &["quiet on", "quiet"]);
    tape.play(
        ANNA,
        &["say Anyone?", "tell Bernard Anyone?", "tell Claudia Anyone?", "give Bernard 1", "watch Bernard"],
    );
    tape.play(BERNARD, &["mail", "unignore Annette"]);
    tape.play(CLAUDIA, &["mail", "mail", "mail clear", "quiet off", "exit"]);
    for number in 1..=12 {
        tape.send(ANNA, &format!("tell Claudia Letter {number}"));
    }
    tape.pass(HOUR);
    tape.play(BERNARD, &["tell Claudia The last one", "tell Claudia One too many"]);
    tape.login(CLAUDIA);
    tape.play(CLAUDIA, &["mail", "mail 2", "news"]);
    for _ in 0..6 {
        tape.send(ANNA, "report Bernard is rude");
    }

    tape.play(BERNARD, &["watch Nobody", "watch Bernard", "watch annette", "look", "who"]);
    tape.play(ANNA, &["watchers", "hunt safe", "watch Claudia", "search", "who", "leave", "catacombs easy"]);
    tape.crawl(ANNA, 8);
    tape.play(BERNARD, &["look", "stop", "watch Annette"]);
    tape.send(ANNA, "watchers off");
    tape.send(BERNARD, "watch Annette");
    tape.send(ANNA, "watchers on");
    tape.send(BERNARD, "watch Annette");
    tape.hang_up(ANNA);
    tape.send(BERNARD, "look");

    tape.stop();
    tape.configure(&[("limits.messages_per_minute", 1)]);
    tape.pass(31 * 24 * HOUR);
    tape.start();
    tape.login(CLAUDIA);
    tape.await_reply(CLAUDIA, "mail");
    tape.play(CLAUDIA, &["say One", "say Two"]);
}

fn market(tape: &mut Recorder) {
    let stocked = || {
        let stash = stacks(&[("crystal", 2, 300), ("rag", 50, 5), ("battery", 9, 25)]);
        json!({"hero": {"backpack": stacks(&[("crystal", 1, 600)]), "stash": stash}})
    };
    tape.configure(&[]);
    tape.retune("world.toml", &[("total = 200, from_one = 50", "total = 3, from_one = 2")]);
    tape.cast(&[(ANNA, stocked()), (BERNARD, stocked()), (CLAUDIA, json!({}))]);
    tape.play(ANNA, &["give bernard 120", "give Bernard rag 2", "give Bernard 999", "give Bernard crystal 9"]);
    tape.play(ANNA, &["give Bernard 0", "give Bernard rag 0", "give Nobody 5", "give Annette 5", "give Bernard yeti"]);
    tape.play(CLAUDIA, &["hunt safe", "give Annette 5"]);
    tape.play(ANNA, &["give Claudia 5 coins", "дать Claudia кристалл", "give Claudia 1"]);
    tape.play(CLAUDIA, &["leave", "stats"]);

    tape.play(
        ANNA,
        &["market", "sell crystal 2 410", "sell crystal 1 1", "sell rag 5", "sell rag 1 99999999999999999"],
    );
    for price in 1..=10 {
        tape.send(ANNA, &format!("sell rag 2 {}", price * 70));
    }
    tape.play(ANNA, &["buy 1", "cancel 77", "cancel 2", "who"]);
    tape.play(BERNARD, &["11", "sell battery all 200", "sell rag 1 3", "page", "page", "2", "page 99", "find battery"]);
    tape.play(
        BERNARD,
        &["find rag", "find yeti", "mine", "find all", "cancel 1", "buy 10", "buy #1", "buy 1", "stats"],
    );
    tape.hang_up(ANNA);
    tape.play(CLAUDIA, &["market buy 3", "back"]);
    tape.step(Step::Kill);
    tape.start();
    tape.login(ANNA);
    tape.play(ANNA, &["market mine", "sell rag 1 1", "stats"]);
}

fn risen(tape: &mut Recorder) {
    let doomed = || {
        let backpack = stacks(&[("blueprint", 3, 2400), ("rag", 4, 5)]);
        with(hunting("stealth", lurker()), json!({"hero": {"hp": 1, "backpack": backpack}}))
    };
    let hunt_down = |tape: &mut Recorder, name| {
        tape.play_on(name, |bot| match bot.screen() {
            _ if bot.last.event("risen_slain").is_some() => None,
            "base" => Some("hunt risky"),
            "hunt" => Some("all"),
            _ => Some("1"),
        });
    };
    tape.configure(&[]);
    tape.retune("world.toml", &[("chance = 0.25", "chance = 1")]);
    tape.retune("hunts.toml", &[("hide = 0.65", "hide = 0")]);
    let phoenix = with(tireless("light", "awp"), with(doomed(), json!({"hero": {"gifts": {"hp": 9000}}})));
    let phoenix = with(phoenix, json!({"hero": {"hunt": {"threat": 9}}}));
    tape.cast(&[(ANNA, doomed()), (BERNARD, tireless("heavy", "awp")), (CLAUDIA, phoenix)]);
    tape.play_on(ANNA, |bot| (bot.screen() == "stealth").then_some("hide"));
    hunt_down(tape, BERNARD);
    tape.play_on(CLAUDIA, |bot| (bot.screen() == "stealth").then_some("hide"));
    hunt_down(tape, CLAUDIA);
    tape.play(ANNA, &["stats", "news", "exit"]);
    tape.login(ANNA);
}

fn siege(tape: &mut Recorder) {
    tape.configure(&[("siege.every_seconds", 7200)]);
    let frail = json!({"hero": {"hp": 5, "medkits": 5, "coins": 3000}});
    let fighter = with(tireless("heavy", "awp"), json!({"hero": {"medkits": 2}}));
    tape.cast(&[(ANNA, fighter), (BERNARD, frail), (CLAUDIA, json!({"hero": {"hp": 60}}))]);
    tape.play(BERNARD, &["fortify 9999", "fortify", "fortify 2000", "wall", "shoot", "aid", "fortify 500"]);
    tape.play(CLAUDIA, &["fortify 100", "top builders", "workshop"]);
    tape.pass(115 * MINUTE);
    tape.pass(5 * MINUTE);
    tape.play(ANNA, &["wall", "fortify 5", "aid Claudia", "aid Bernard", "aid Annette"]);
    tape.play(CLAUDIA, &["wall", "aid", "medkit", "who"]);
    tape.play(ANNA, &["aid", "give Claudia medkit"]);
    while tape.note(&Step::Send(ANNA.into(), "shoot".into()))["siege"]["kills"] == 0 {}
    tape.note(&Step::Hear(CLAUDIA.into(), "wall".into()));
    tape.play_on(BERNARD, |bot| bot.last.event("downed").is_none().then_some("shoot"));
    tape.play(BERNARD, &["shoot", "medkit", "retreat"]);
    tape.pass(MINUTE);
    tape.step(Step::Kill);
    tape.start();
    for name in NAMES {
        tape.login(name);
    }
    tape.play(CLAUDIA, &["wall"]);
    tape.send(ANNA, "wall");
    tape.play_on(ANNA, |bot| (bot.last["siege"]["active"] == true).then_some("shoot"));
    tape.play(ANNA, &["shoot", "back"]);

    tape.pass(119 * MINUTE);
    tape.play(CLAUDIA, &["shoot", "medkit", "shoot"]);
    tape.pass(5 * MINUTE);
    tape.await_reply(CLAUDIA, "look");
    tape.send(CLAUDIA, "news");
    tape.get(&["/api/leaderboard/builders"]);
}

/// The daily, the leaderboards, replays and the routes under `/api`.
fn contests(tape: &mut Recorder) {
    tape.configure(&[]);
    tape.found();
    tape.retune("catacombs.toml", &[("hp = 150", "hp = 60")]);
    tape.start();
    for name in [ANNA, BERNARD] {
        tape.register(name);
    }
    tape.send(ANNA, "daily");
    tape.crawl(ANNA, 300);
    tape.go_home(ANNA);
    tape.play(ANNA, &["daily", "top daily", "replay daily 1", "catacombs hard"]);
    tape.crawl(ANNA, 300);
    tape.go_home(ANNA);
    tape.send(BERNARD, "10");
    tape.crawl(BERNARD, 3);
    tape.play(ANNA, &["who", "watch Bernard", "back"]);
    tape.get(&["/api/daily", "/api/replay/daily/1", "/api/replay/2030-01-15/Annette/frames"]);
    tape.pass(12 * HOUR);
    tape.await_reply(ANNA, "top yesterday");
    tape.crawl(BERNARD, 1);
    tape.play_on(BERNARD, |bot| (bot.screen() == "fight").then_some("attack"));
    tape.play(BERNARD, &["base", "daily", "new", "yes", "daily", "base", "news"]);
    tape.play(BERNARD, &["replay hard 2", "replay builders", "replay hard", "", "next", "look", "level", "back"]);
    tape.play(BERNARD, &["replay 2030-01-15 1", "play", "top 2030-01-15", "top daily", "top 2029-01-01"]);
    tape.hang_up(ANNA);
    tape.hang_up(BERNARD);

    for name in (0..11).map(nickname) {
        tape.register(&name);
        tape.play(&name, &["catacombs easy", "base"]);
        tape.play_on(&name, |bot| match bot.screen() {
            "base" => Some("catacombs"),
            "resume" => Some("new"),
            "confirm" => Some("yes"),
            _ => None,
        });
        tape.hang_up(&name);
    }
    tape.login(ANNA);
    tape.play(ANNA, &["top easy", "top easy 2", "top 2"]);
    tape.get(&["/api/leaderboard", "/api/leaderboard/easy?page=2", "/api/leaderboard/easy?page=9"]);
    tape.get(&["/api/leaderboard/normal", "/api/leaderboard/hard", "/api/leaderboard/yesterday", "/api/daily"]);
    tape.get(&["/api/daily/2030-01-15", "/api/leaderboard/nowhere", "/api/nothing", "/api/words?lang=en", "/healthz"]);
    tape.get(&[
        "/api/replay/hard/1",
        "/api/replay/2030-01-15/bernard",
        "/api/replay/hard/9",
        "/api/replay/easy/Nobody",
    ]);
    tape.get(&["/api/replay/hard/Annette/frames?from=105&lang=en", "/api/replay/yesterday/2/frames?from=2"]);
    tape.get(&["/api/replay/hard/1/frames?from=999999"]);
    tape.run("verify", &["unverified: 0"]);
}

fn moderation(tape: &mut Recorder) {
    tape.configure(&[]);
    tape.start();
    for name in NAMES {
        tape.register(name);
    }
    tape.send(ANNA, "report Bernard cheats");
    tape.run("admin who", &NAMES);
    tape.run("admin reports --clear", &["Annette", "Bernard cheats"]);
    tape.run("admin announce Restart at noon", &[]);
    tape.run("admin mute Bernard --for 30m", &[]);
    tape.play(BERNARD, &["say Hello", "tell Annette Hello", "report I am muted"]);
    tape.run("admin ban Annette --for 2h --reason spam", &[]);
    tape.run("admin ban Nobody", &["Nobody"]);
    tape.run("admin bans", &["Annette", "Bernard", "spam"]);
    tape.login(ANNA);
    tape.pass(2 * HOUR);
    tape.send(ANNA, PASSWORD);
    tape.send(BERNARD, "say Hello");
    tape.run("admin unmute Claudia", &["Claudia"]);
    tape.run("admin kick Bernard", &[]);
    tape.run("admin delete Claudia", &[]);
    tape.send(ANNA, "give Claudia 1");
    tape.register(CLAUDIA);
    tape.run("admin ban 127.0.0.1", &[]);
    tape.run("admin unban 127.0.0.1", &[]);
    tape.login(ANNA);
}

/// `json full`, which the web page draws its screens from.
fn page(tape: &mut Recorder) {
    tape.configure(&[("game.search_ms", 5)]);
    tape.cast(&[(ANNA, with(running(&[]), json!({"hero": {"hp": 50, "xp": 200, "stash": stacks(&[("rag", 2, 5)])}})))]);
    tape.play(
        ANNA,
        &["json full", "start", "s", "base", "hospital", "back", "workshop", "armour", "0", "weapons", "0"],
    );
    tape.play(ANNA, &["bench", "medkits", "0", "attachments", "0", "0", "0", "home", "farm", "0", "stash", "0", "0"]);
    tape.play(ANNA, &["market", "sell rag 1 5", "0", "wall", "0", "catacombs", "new", "yes", "back", "hunt", "safe"]);
    tape.play(ANNA, &["all", "1", "all", "ru", "hunt risky", "all", "nonsense"]);
    tape.connect("visitor");
    tape.play("visitor", &["json full", "encoding", "1", BERNARD, "en", PASSWORD, PASSWORD, "watch Annette"]);
    tape.hang_up("visitor");
    tape.stop();
    let last_arrow = json!({"save": {"board": {"objects": {"1,2": {"attrs": {"ammo": 1}}}}}});
    tape.cast(&[(CLAUDIA, with(running(&[".b", ".r"]), last_arrow))]);
    tape.play(CLAUDIA, &["json full", "start", "d", "s", "bow", "buy rage"]);
}
