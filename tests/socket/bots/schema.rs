//! `/api/schema` and `/api/status`. Every other test holds its messages to the schema too, through `support::schema`.

use std::{collections::BTreeSet, fs, path::Path};

use serde_json::{Value, json};

use crate::{
    public::with_web,
    support::{
        Server, list,
        schema::{SCHEMA, check, misfits},
        source,
    },
};

/// Returns the text of all the files under a directory.
fn read_all(path: &Path) -> String {
    if path.is_dir() {
        list(path).iter().map(|entry| read_all(entry)).collect()
    } else {
        fs::read_to_string(path).unwrap()
    }
}

/// Returns each id that follows `lead` in `text`.
fn ids_after(text: &str, lead: &str) -> BTreeSet<String> {
    let id = |rest: &str| rest.chars().take_while(|letter| matches!(letter, 'a'..='z' | '_')).collect::<String>();
    let ids: BTreeSet<String> = text.split(lead).skip(1).map(id).filter(|id| !id.is_empty()).collect();
    assert!(!ids.is_empty(), "nothing follows {lead:?}");
    ids
}

fn is_a_sentence(meaning: &Value) -> bool {
    meaning.as_str().is_some_and(|text| text.ends_with('.') && text.split(' ').count() > 2)
}

#[test]
fn the_status_and_the_schema_are_served_to_anyone() {
    let server = with_web().set("motd", "Mind the gate.").start();
    assert_eq!(server.get("/api/status").json()["online"], 0);
    let (_player, _visitor) = (server.register("Survivor"), server.visitor());
    let (status, schema) = (server.get("/api/status"), server.get("/api/schema"));
    for answer in [&status, &schema] {
        assert_eq!((answer.status, answer.headers["access-control-allow-origin"].as_bytes()), (200, &b"*"[..]));
    }
    let status = status.json();
    assert_eq!((&status["version"], &status["online"]), (&json!(env!("CARGO_PKG_VERSION")), &json!(1)));
    assert_eq!((&status["registration"], &status["motd"]), (&json!("open"), &json!("Mind the gate.")));
    assert_eq!(misfits("status", &status), [""; 0]);
    assert!(schema.json() == *SCHEMA, "the server has another schema than the files in schema/ describe");
}

#[test]
fn every_error_event_and_push_of_the_game_has_a_meaning() {
    let (messages, code) = (read_all(&source("data/locales/en")), read_all(&source("src")));
    let definitions = SCHEMA["$defs"].as_object().unwrap();
    let errors = definitions["error"]["anyOf"].as_array().unwrap();
    let mut missing = Vec::new();

    let mut known =
        [ids_after(&messages, "\nerror-"), ids_after(&messages, "\nreason-"), ids_after(&code, "Refusal::Plain(\"")];
    known[0].insert("ambiguous".to_owned());
    let known: BTreeSet<String> = known.into_iter().flatten().collect();
    missing.extend(
        known.iter().filter(|id| errors.iter().all(|error| error["const"] != **id)).map(|id| format!("errors.{id}")),
    );
    for (lead, prefix, table) in [
        ("\nevent-", "event", "events"),
        ("\npush-", "push", "pushes"),
        ("\ntold-", "outpost_event", "outpost_events"),
        ("\nblow-", "outpost_event", "outpost_events"),
    ] {
        let ids =
            ids_after(&messages, lead).into_iter().filter(|id| !definitions.contains_key(&format!("{prefix}.{id}")));
        missing.extend(ids.map(|id| format!("{table}.{id}")));
    }
    assert!(missing.is_empty(), "the files in schema/ lack {missing:?}");

    for error in errors {
        assert!(known.contains(error["const"].as_str().unwrap()), "the game has no such error: {error}");
    }
    let objects = definitions.values().filter(|definition| definition["type"] == "object");
    for described in objects.chain(errors).chain(definitions["screen"]["anyOf"].as_array().unwrap()) {
        assert!(is_a_sentence(&described["description"]), "{described}");
    }
}

#[test]
fn the_schema_refuses_what_the_server_never_sends() {
    let reply = Server::start().register("Survivor").last.0;
    assert_eq!(misfits("reply", &reply), [""; 0]);
    for (pointer, value, complaint) in [
        ("/error", json!("out_of_cheese"), "\"out_of_cheese\" is not in the schema"),
        ("/screen", json!("attic"), "\"attic\" is not in the schema"),
        ("/events", json!([{"event": "sneezed"}]), "\"sneezed\" is not in the schema"),
        ("/events", json!([{"event": "kill"}]), "xp"),
        ("/events", json!([{"event": "miss", "by": 3}]), "by"),
        ("/hero/coins", json!("many"), "/hero/coins"),
        ("/choices/0/enabled", json!(1), "/choices/0/enabled"),
    ] {
        let mut wrong = reply.clone();
        *wrong.pointer_mut(pointer).unwrap() = value;
        let found = misfits("reply", &wrong);
        assert!(found.len() == 1 && found[0].contains(complaint), "{pointer}: {found:?}");
        // The rest of this reply has fitted before, and the suite's shortcut must not hide the one part that is new.
        if std::env::vars()
            .all(|(name, _)| !["UNDEAD_HARVEST_TEST_MISFITS", "UNDEAD_HARVEST_TEST_BINARY"].contains(&&*name))
        {
            assert!(std::panic::catch_unwind(|| check(&wrong)).is_err(), "{pointer}");
        }
    }
    assert_eq!(misfits("push", &json!({"type": "push", "event": "idle", "text": ""})), [""; 0]);
    assert_eq!(misfits("push", &json!({"type": "push", "event": "idle", "text": "", "for": 3})).len(), 1);
}

#[test]
fn the_schema_and_the_server_agree_on_what_an_input_is() {
    let server = Server::start();
    let mut bot = server.register("Survivor");
    for (input, is_valid) in [
        (json!({"command": "look"}), true),
        (json!({"command": "look", "id": "a", "if_revision": 7, "if_screen": "base", "if_turn": "1"}), true),
        (json!({"command": "Hello", "speech": "say", "language": "en", "id": null}), true),
        (json!({"command": "", "session": "keep"}), true),
        (json!({"command": "", "session": "resume"}), true),
        (json!({"command": "", "session": "take_over"}), true),
        (json!({"command": "", "session": "forget"}), false),
        (json!({"command": "look", "if_revision": "7"}), false),
        (json!({"command": "look", "loudly": true}), false),
        (json!({"id": "b"}), false),
    ] {
        assert_eq!(misfits("input", &input).is_empty(), is_valid, "{input}");
        assert_eq!(bot.send(&input.to_string())["error"] != "bad_json", is_valid, "{input}");
    }
}
