//! Orders, tools, content and the schema, on a database.

use std::thread;

use serde_json::json;

use super::*;
use crate::{
    public::failure,
    support::{eventually, postgres::Postgres},
    world::column,
};

#[test]
fn an_order_to_one_server_holds_on_all() {
    let Some(home) = Home::on_a_database() else { return };
    let ([first, second], [_anna, mut bernard]) = apart(home, [json!({}), json!({})]);
    let status = first.admin("status");
    assert!(
        status.contains("online       2")
            && status.contains("online here  1")
            && status.matches("\nserver ").count() == 2,
        "{status}"
    );
    assert!(first.admin("who").contains("Bernard"));
    assert_eq!(first.admin("announce the end is near"), "announced; players online: 2\n");
    assert_eq!(bernard.await_push("announcement")["message"], "the end is near");
    bernard.ok("report something");
    assert!(first.admin("reports").contains("Bernard: something"));

    first.admin("mute Bernard");
    eventually("the mute arrives", || bernard.send("say hello")["error"] == "muted");
    assert!(second.admin("bans").contains("Bernard") && second.admin("unmute Bernard").contains("unmuted"));
    for (order, farewell) in [("kick Bernard", "kicked"), ("kick 127.0.0.1", "kicked"), ("ban Bernard", "banned")] {
        assert!(first.admin(order).contains("players disconnected: "));
        assert_eq!(bernard.await_push(farewell)["event"], farewell);
        bernard = second.visitor();
        bernard.ok("Bernard");
        assert_eq!(bernard.send(crate::support::PASSWORD)["error"] == "banned", farewell == "banned");
    }
    second.admin("unban Bernard");
    let mut bernard = second.login("Bernard");
    let password = first.admin("reset-password Bernard").rsplit(' ').next().unwrap().trim().to_owned();
    bernard.await_push("password_reset");
    let mut bernard = second.visitor();
    bernard.play(&["Bernard", &password, "tell Annette a letter"]);

    first.admin("delete Bernard");
    bernard.await_push("deleted");
    let naming = "SELECT count(*) FROM harvest_documents WHERE key || body ILIKE '%bernard%'";
    assert_eq!((counted(&first.home, naming), second.register("Bernard").screen()), (0, "base"));
}

#[test]
fn the_tools_work_on_the_database_beside_a_running_server() {
    let Some(home) = Home::on_a_database() else { return };
    let printed = |home: &Home, line: &str| {
        let output = home.run(&line.split(' ').collect::<Vec<_>>());
        assert!(output.status.success(), "{line}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    assert!(printed(&home, "check").contains("has no world yet"));
    assert_eq!(home.sql("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"), "0");
    let server = home.start();
    let (home, run) = (&server.home, server.register("Annette").ok("catacombs easy")["run"].clone());
    printed(home, "export annette out");
    let password = printed(home, "import --nickname Traveller out").rsplit(' ').next().unwrap().trim().to_owned();
    assert_eq!(server.visitor().play(&["Traveller", &password, "catacombs", "start"])["run"]["map"], run["map"]);
    assert!(printed(home, "check").contains("(players: 2, records: 0)") && printed(home, "verify").starts_with("ok"));
    assert!(failure(home, "export Nobody out", 1).contains("no player \"Nobody\" in the database"));
    assert!(failure(home, "salvage", 1).contains("no journal"));
    assert_eq!(
        (counted(home, "SELECT count(*) FROM harvest_servers"), home.path("state/players").exists()),
        (1, false)
    );

    home.sql(
        "UPDATE harvest_documents SET body = replace(body, '\"coins\":500', '\"coins\":-1') WHERE key = 'annette'",
    );
    assert!(failure(home, "check", 1).contains("players/annette, key `hero.coins`"));
    server.visitor().refused("Annette", "account_unreadable");
}

#[test]
fn servers_that_start_together_make_one_schema_and_one_world() {
    let Some(home) = Home::on_a_database() else { return };
    let homes = [home.beside(), home.beside(), home.beside(), home];
    let servers = homes.map(|home| thread::spawn(|| home.start())).map(|start| start.join().unwrap());
    let dailies = [0, 1, 2, 3].map(|index| {
        let mut bot = servers[index].register(&crate::support::nickname(index));
        bot.ok("daily");
        crate::world::crawl_to_the_end(&mut bot).into_iter().map(|reply| reply["run"].clone()).collect::<Vec<_>>()
    });
    assert!(dailies.iter().all(|daily| *daily == dailies[0]));
    assert_eq!(servers.iter().filter(|server| server.log().contains("made the database's schema")).count(), 1);
}

#[test]
fn a_server_works_with_the_next_schema_and_refuses_the_one_after() {
    let Some(home) = Home::on_a_database() else { return };
    let mut running = home.start();
    let mut bot = running.register("Annette");
    running.home.sql("UPDATE harvest_world SET schema_version = 2");
    assert_eq!(running.another().register("Bernard").ok("who")["online"], 2);
    assert_eq!(running.home.sql("SELECT schema_version FROM harvest_world"), "2");

    running.home.sql("UPDATE harvest_world SET schema_version = 3");
    let why =
        "has schema 3, which a newer server has made, and this one works with schemas up to 2. Upgrade this server.";
    assert!(["", "check"].iter().all(|line| failure(&running.home.beside(), line, 1).contains(why)));
    bot.await_push("shutdown");
    assert!(running.exit_code() == Some(1) && running.log().contains(why), "{}", running.log());
}

#[test]
fn all_servers_play_by_the_content_that_the_first_has_published() {
    let Some(home) = Home::on_a_database() else { return };
    let with_coins = |home: Home, coins: u64| home.retune("hero.toml", "coins = 500", &format!("coins = {coins}"));
    let mut names = (0..).map(crate::support::nickname);
    let mut coins = |server: &Server| server.register(&names.next().unwrap()).hero("coins");
    let mut first = with_coins(home, 777).retune("locales/en/session.ftl", "\nsaved = ", "\nsaved = Modded. ").start();
    let (mut plain, mut other) = (first.another(), with_coins(first.home.beside(), 888).start());
    assert_eq!([&first, &plain, &other].map(&mut coins), [777; 3]);
    assert!(plain.register("Annette").ok("save").text().starts_with("Modded."));
    assert!(other.log().contains("its own differs") && !plain.log().contains("its own differs"));
    [&mut first, &mut plain, &mut other].into_iter().for_each(Server::stop);

    plain.start_again();
    assert_eq!(coins(&plain), 777, "a server without a data directory takes no mod away");
    // It is out of touch while another publishes.
    plain.freeze();
    plain.home.sql("UPDATE harvest_servers SET seen_at = now() - interval '1 minute'");
    other.start_again();
    assert_eq!(coins(&other), 888);
    plain.signal(rustix::process::Signal::CONT);
    assert!(plain.exit_code() == Some(1) && plain.log().contains("has been given other content"), "{}", plain.log());
    plain.start_again();
    assert_eq!(coins(&plain), 888);
}

#[test]
fn the_first_schema_opens_with_all_that_it_held() {
    let Some(url) = Postgres::shared().map(Postgres::new_database) else { return };
    let home = Home::new().on(&url).with_clock();
    home.sql(&std::fs::read_to_string(crate::support::source("tests/fixtures/postgres-1/world.sql")).unwrap());
    assert_eq!(crate::world::verify(&home), (Some(0), "ok: verified: 1, unverified: 0, failed: 0\n".into()));
    let server = home.start();
    let [mut anna, mut bernard] = ["Annette", "Борислав"].map(|name| server.login(name));
    assert_eq!(column(&anna.ok("top hard")["rows"], "nickname"), ["Annette"]);
    assert_eq!(column(&anna.ok("market")["lots"], "seller"), ["Annette"]);
    assert_eq!((bernard.screen(), &bernard.last["outpost"]["pace"]), ("street", &json!("fast")));
    assert_eq!(column(&bernard.ok("mail")["mail"], "message"), ["привет"]);
    assert_eq!(bernard.play(&["home", "base", "stats"]).hero("coins"), 507);
    bernard.refused("say hello", "muted");
}

#[test]
#[ignore = "it records a new fixture"]
fn record_a_stored_database() {
    let (name, url) =
        (std::env::var("UNDEAD_HARVEST_TEST_RECORD").unwrap(), Postgres::shared().unwrap().new_database());
    let stash = json!({"hero": {"stash": [{"item": "rag", "count": 5, "price": 5}]}});
    let (mut server, [mut anna]) = company(Home::new().on(&url), [stash]);
    let mut bernard = server.register("Борислав");
    anna.ok("catacombs hard");
    crate::world::crawl_to_the_end(&mut anna);
    crate::world::go_home(&mut anna);
    bernard.play(&["outposts", "fast", "1", "exit"]);
    bernard.expect_close();
    anna.play(&["tell Борислав привет", "give Борислав 7", "market", "sell rag 2 40", "back", "exit"]);
    server.admin("mute Борислав");
    server.stop();
    let file = crate::support::source(&format!("tests/fixtures/{name}/world.sql"));
    assert!(!file.exists(), "a fixture is never changed");
    let dump =
        std::process::Command::new("pg_dump").args(["--no-owner", "--no-privileges", "--inserts"]).arg(url).output();
    let text = String::from_utf8(dump.unwrap().stdout).unwrap();
    // Comments and psql's own commands differ between versions of pg_dump.
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with("--") && !line.starts_with('\\'));
    std::fs::create_dir_all(file.parent().unwrap()).unwrap();
    std::fs::write(
        file,
        lines
            .map(|line| {
                format!(
                    "{line}
"
                )
            })
            .collect::<String>(),
    )
    .unwrap();
}
