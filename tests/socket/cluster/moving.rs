//! `database import`, `database export` and `admin backup`.

use std::collections::BTreeMap;

use serde_json::json;

use super::*;
use crate::{
    public::failure,
    support::{fixtures, list},
};

/// Returns all that a stopped server's state directory holds.
fn contents(home: &Home, folder: &str) -> BTreeMap<String, Value> {
    let files = list(&home.path(&format!("{folder}/players")))
        .into_iter()
        .chain([home.path(&format!("{folder}/leaderboard.json"))]);
    let read = |file: std::path::PathBuf| {
        (file.file_name().unwrap().to_str().unwrap().to_owned(), home.json(file.to_str().unwrap()))
    };
    let mut contents: BTreeMap<_, _> = files.map(read).collect();
    let world = rusqlite::Connection::open(home.path(&format!("{folder}/world.sqlite"))).unwrap();
    let sql = "SELECT collection || '/' || key, body FROM documents WHERE body IS NOT NULL
        UNION ALL SELECT 'last id of ' || name, '' || value FROM numbers WHERE name <> '/journal'
        UNION ALL SELECT hex(place), json_quote(summary) FROM entries";
    let mut select = world.prepare(sql).unwrap();
    let rows = select.query_map([], |row| Ok((row.get(0)?, serde_json::from_str(&row.get::<_, String>(1)?).unwrap())));
    contents.extend(rows.unwrap().map(Result::unwrap));
    contents
}

fn succeed(home: &Home, line: &str) -> String {
    let output = home.run(&line.split(' ').collect::<Vec<_>>());
    assert!(output.status.success(), "{line}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_worlds_of_every_stored_format_go_into_a_database_and_come_back_whole() {
    let worlds = [fixtures("format-1-world"), fixtures("outposts-2"), fixtures("community-")].concat();
    let released = ["release-1", "format-2"].into_iter().flat_map(|name| list(&fixtures(name)[0].join("states")));
    for state in worlds.into_iter().chain(released).map(|fixture| fixture.join("state")) {
        let Some(home) = Home::on_a_database() else { return };
        home.copy(&state, "state");
        succeed(&home, "database import");
        succeed(&home, "check");
        succeed(&home, "database export back");
        // The import has started and stopped a server on the directory, which has written each file in today's form.
        let (before, after) = (contents(&home, "state"), contents(&home, "back"));
        assert!(
            before.len() > 3 && before.keys().eq(after.keys()),
            "{state:?}: {:?}\n{:?}",
            before.keys(),
            after.keys()
        );
        for (name, value) in &before {
            assert!(crate::storage::contains(&after[name], value), "{state:?}, {name}: {value}\n{}", after[name]);
        }
    }
}

#[test]
fn an_import_that_would_lose_something_changes_nothing() {
    let Some(database) = Home::on_a_database() else { return };
    let mut on_files = Home::new().start();
    drop([on_files.register("Annette"), on_files.register("Bernard")]);
    let import = format!("database import --state-dir {}", on_files.home.path("state").display());
    assert!(failure(&on_files.home, "database import", 1).contains("no database is named"));
    assert!(failure(&database, "database import", 1).contains("there is no world in"));
    assert!(failure(&database, &import, 1).contains("is in use by another server"));
    on_files.stop();

    let whole = on_files.home.read("state/players/bernard.json");
    on_files.home.write("state/players/bernard.json", &whole[..100]);
    assert!(failure(&database, &import, 1).contains("bernard.json"));
    assert_eq!(counted(&database, "SELECT count(*) FROM harvest_documents"), 0);
    on_files.home.write("state/players/bernard.json", whole);

    let mut server = database.start();
    assert!(failure(&server.home, &import, 1).contains("is in use by a running server"));
    server.stop();
    assert!(succeed(&server.home, &import).contains("players: 2"));
    assert!(failure(&server.home, &import, 1).contains("has players already"));
    server.start_again();
    assert_eq!(server.login("Bernard").screen(), "base");
}

#[test]
fn a_backup_needs_no_url_and_serves_as_a_state_directory_with_its_mod() {
    let Some(home) = Home::on_a_database() else { return };
    let seller = json!({"hero": {"stash": [{"item": "rag", "count": 9, "price": 5}]}});
    let ([_first, second], [mut anna, _]) =
        apart(home.retune("hero.toml", "coins = 500", "coins = 777"), [seller, json!({})]);
    anna.play(&["market sell rag 1 10", "sell rag 2 10", "cancel 2"]);
    let restored = Home::new();
    let printed =
        succeed(&restored, &format!("admin backup state --state-dir {}", second.home.path("state").display()));
    assert!(printed.contains("players: 2") && printed.contains("--data-dir"), "{printed}");
    assert_eq!(restored.json("state/leaderboard.json")["format"], 1);

    let server = restored.set("data_dir", "state/data").start();
    assert_eq!(server.login("Annette").ok("market sell rag 1 10")["lots"].as_array().unwrap().len(), 2);
    assert_eq!(
        server.login("Annette").ok("market")["lots"][0]["id"],
        3,
        "the number of a cancelled lot is not used again"
    );
    assert_eq!(server.register("Claudia").hero("coins"), 777);
}
