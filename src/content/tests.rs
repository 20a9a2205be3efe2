//! Tests how mods are merged, and that the merged text means the same to another server.

use std::fs;

use super::*;

/// Loads the built-in content under mods, each of which is one file.
fn load(mods: &[(&str, &str)]) -> Result<Content, String> {
    let (folder, mut directories) = (tempfile::tempdir().unwrap(), Vec::new());
    for (number, (name, text)) in mods.iter().enumerate() {
        let directory = folder.path().join(number.to_string());
        fs::create_dir_all(directory.join(name).parent().unwrap()).unwrap();
        fs::write(directory.join(name), text).unwrap();
        directories.push(directory);
    }
    Content::with_mods(None, &directories).map_err(|problem| problem.to_string())
}

#[test]
fn several_mods_edit_one_list() {
    let safe = |edit: &str| format!("[[hunt]]\nid = \"Safe\"\n{edit}");
    let edits = [safe("loot.add = [\"crystal\"]"), safe("loot = { add = \"artifact\", remove = [\"rag\"] }")];
    let content = load(&edits.each_ref().map(|edit| ("hunts.toml", &**edit))).unwrap();
    let hunt = &content.rules.hunts.kinds[0];
    assert_eq!((hunt.crates, &hunt.loot[..]), (5, &["scrap", "battery", "crystal", "artifact"].map(Id::of)[..]));
    assert_eq!(content.version, built_in().version, "the catacombs are untouched");
}

#[test]
fn the_mod_that_made_a_mistake_is_blamed_and_not_a_later_one() {
    let later = ("hunts.toml", "[[hunt]]\nid = \"safe\"\ncrates = 2");
    for (text, said) in [
        ("[[hunt]]\nid = \"safe\"\ndanger_chance = 2", "line 3, key `hunt.safe.danger_chance`: use a number"),
        ("[[hunt]]\nid = \"safe\"\nloot.remove = [\"rug\"]", "line 3, key `hunt.safe.loot`: the list has no \"rug\""),
        ("[[hunt]]\nid = \"save\"\nremove = true", "line 3, key `hunt.save`: there is no such thing"),
        ("[[hunt]]\nid = \"safe\"\n[[hunt]]\nid = \"safe\"", "line 3, key `hunt.safe`: this id is used twice"),
    ] {
        let message = load(&[("hunts.toml", text), later]).err().unwrap();
        assert!(message.contains(&format!("0/hunts.toml, {said}")), "{message}");
    }
}

#[test]
fn the_sources_of_modded_content_load_as_the_same_content() {
    let outposts = "[numbers.camp]\nbraces_per_day = 9\n[[enemy]]\nid = \"dog\"\nhp = 99\n\
                    [[name]]\ntext = { en = \"Last\", ru = \"Последний\" }";
    let content = load(&[
        ("outposts/any.toml", outposts),
        ("catacombs.toml", "[enemies.bat]\nhp = 1\nmax_damage = 1\ncoins = 1"),
        ("difficulty.json", r#"{"$schema": "x", "EASY": {"board_min": 6.0}}"#),
        ("locales/en/z.ftl", "screen-hunt = First"),
        ("locales/en/a.ftl", "screen-hunt = Second"),
    ])
    .unwrap();
    let again = content.sources.load().unwrap();
    assert!(again.sources == content.sources && content.sources.is_modded);
    assert_eq!((again.outposts.id, &again.version), (content.outposts.id, &content.version));

    let (tables, plain) = (&again.outposts.tables, &built_in().outposts.tables);
    assert!(tables.enemies.ids().eq(plain.enemies.ids()) && tables.names.len() == plain.names.len() + 1);
    assert_eq!((tables.enemies.get(Id::of("dog")).unwrap().hp, tables.numbers.camp.braces_per_day), (99, 9));
    assert_eq!(tables.numbers.night, plain.numbers.night);
    let english = again.locale(Id::of("en")).unwrap();
    assert_eq!((english.plain("screen-hunt"), english.attributes("screen-hunt")), (Some("Second"), vec!["title"]));
}

/// A message that a mod leaves parts of is written out again with them, which must not change any of them.
#[test]
fn every_built_in_message_can_be_completed() {
    let english = built_in().locale(Id::of("en")).unwrap();
    let ids = english
        .keys()
        .filter(|key| !key.contains('.') && !locale::LIST_PREFIXES.iter().any(|list| key.starts_with(list)));
    let text: String = ids.map(|id| format!("{id} =\n    .words = x\n")).collect();
    let content = load(&[("locales/en/a.ftl", &text)]).unwrap();
    let modded = content.locale(Id::of("en")).unwrap();
    for key in english.keys().filter(|key| !key.ends_with(".words")) {
        assert_eq!(modded.format(key, None), english.format(key, None), "{key}");
    }
}
