//! A database that is away, refuses, or loses an answer or a notification.

use std::sync::atomic::Ordering;

use serde_json::json;

use super::{
    proxy::{CUTS, LATE_BY, Proxy},
    *,
};
use crate::support::{
    PASSWORD, eventually,
    postgres::{Postgres, sql},
};

#[test]
fn while_the_database_is_away_changes_are_refused_nobody_is_dropped_and_play_resumes() {
    let Some(postgres) = Postgres::for_one_test() else { return };
    let home = Home::new().on(&postgres.new_database()).set("web.listen", "127.0.0.1:0");
    let (mut servers, [mut anna, mut bernard]) = apart(home, [json!({}), json!({})]);
    let (mut neighbour, last) = (servers[0].register("Claudia"), anna.play(&["hunt safe", "search"]));
    postgres.crash();
    for server in &servers {
        eventually("/healthz says so", || server.get("/healthz").body == "saving fails: the database is away\n");
        assert_eq!((server.get("/healthz").status, server.get("/api/leaderboard/easy").status), (503, 503));
    }
    anna.refused("search", "save_failed");
    bernard.refused("give Annette 5", "save_failed");
    bernard.refused("tell Annette hello", "save_failed");
    servers[1].visitor().refused("Annette", "save_failed");
    assert_eq!(anna.play(&["say still here", "who", "stats"])["hero"], last["hero"]);
    assert_eq!(neighbour.await_push("say")["message"], "still here");
    assert!(servers[0].admin("status").contains("FAILS; the database is away"));
    drop(neighbour);

    postgres.start_again();
    servers.iter().for_each(|server| eventually("it is healthy again", || server.get("/healthz").status == 200));
    assert_eq!(anna.ok("search").hero("revision"), last.hero("revision") + 1);
    bernard.ok("tell Annette it is back");
    assert_eq!(anna.await_push("tell")["message"], "it is back");
    eventually("whoever left meanwhile is offline", || bernard.ok("who")["online"] == 2);

    postgres.crash();
    servers[0].stop();
    assert_eq!(anna.await_push("shutdown")["event"], "shutdown");
}

#[test]
fn a_database_that_refuses_commits_changes_nothing_and_is_reported() {
    let Some(home) = Home::on_a_database() else { return };
    let server = home.set("web.listen", "127.0.0.1:0").start();
    let mut bot = server.register("Annette");
    server.home.sql("ALTER TABLE harvest_documents ADD CONSTRAINT refusal CHECK (false) NOT VALID");
    bot.refused("hunt safe", "save_failed");
    assert_eq!(server.get("/healthz").status, 503);
    server.home.sql("ALTER TABLE harvest_documents DROP CONSTRAINT refusal");
    eventually("it is healthy again", || server.get("/healthz").status == 200);
    assert_eq!(bot.ok("hunt safe").hero("revision"), 1);
    assert!(server.log().contains("refusal") && !server.log().contains("argon2"), "{}", server.log());
}

#[test]
fn a_commit_whose_answer_was_lost_happens_exactly_once() {
    let Some(url) = Postgres::shared().map(Postgres::new_database) else { return };
    let (proxy, through) = Proxy::to(&url);
    let server = Home::new().on(&through).start();
    let [mut anna, mut bernard] = ["Annette", "Bernard"].map(|name| server.register(name));
    bernard.ok("exit");
    bernard.expect_close();
    for cut in CUTS {
        // A hunt goes through the solo lane, and the others through the ordered one. A letter expects no version.
        for line in ["hunt safe", "leave", "give Bernard 10", "tell Bernard once"] {
            *proxy.cut.lock().unwrap() = Some(cut);
            let before = anna.hero("revision");
            assert_eq!(
                anna.ok(line).hero("revision"),
                before + u64::from(!line.starts_with("tell")),
                "{cut:?}, {line}"
            );
            assert!(proxy.has_cut());
        }
    }
    std::thread::sleep(2 * LATE_BY);
    let stored = "SELECT body::json -> 'hero' ->> 'revision' FROM harvest_documents WHERE collection = 'players' AND key = 'annette'";
    assert_eq!((sql(&url, stored), anna.hero("coins")), ("9".into(), 470));
    let mut bernard = server.visitor();
    assert_eq!(bernard.play(&["Bernard", PASSWORD, "mail"])["mail"].as_array().unwrap().len(), 3);
    assert_eq!(bernard.hero("coins"), 530);
}

#[test]
fn a_server_that_missed_notifications_catches_up_in_order() {
    let Some(url) = Postgres::shared().map(Postgres::new_database) else { return };
    let (proxy, through) = Proxy::to(&url);
    let (deaf, other) = (Home::new().on(&through).start(), Home::new().on(&url).start());
    let (mut anna, mut bernard) = (deaf.register("Annette"), other.register("Bernard"));
    proxy.swallows_notifications.store(true, Ordering::SeqCst);
    (0..300).for_each(|number| drop(bernard.ok(&format!("say {number}"))));
    other.admin("mute Annette");
    bernard.ok("tell Annette last");
    (0..300).for_each(|number| assert_eq!(anna.push()["message"], number.to_string()));
    assert_eq!(anna.push()["message"], "last");
    anna.refused("say hello", "muted");
}

#[test]
fn calls_that_wait_for_a_lock_give_up_and_leave_no_connections_behind() {
    let Some(url) = Postgres::shared().map(Postgres::new_database) else { return };
    let server = Home::new().on(&url).start();
    let mut bot = server.register("Annette");
    let lock = "BEGIN; LOCK harvest_documents; SELECT pg_sleep(7); COMMIT";
    let others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()";
    std::thread::scope(|scope| {
        scope.spawn(|| sql(&url, lock));
        eventually("the table is locked", || {
            sql(&url, &format!("SELECT count(*) {others} AND wait_event = 'PgSleep'")) == "1"
        });
        bot.refused("hunt safe", "save_failed");
        assert_eq!(
            sql(
                &url,
                &format!("SELECT count(*) {others} AND query LIKE 'CALL harvest_commit_solo%' AND state = 'active'")
            ),
            "0"
        );
    });
    assert_eq!(bot.ok("hunt safe").hero("revision"), 1);
}
