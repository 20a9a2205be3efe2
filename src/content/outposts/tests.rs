//! Tests the built-in content of outposts, and what a mod can and can't do to it.

use std::fs;

use super::*;
use crate::{
    content::{Content, built_in},
    rules::{
        Id, Named,
        outposts::{Stat, tables::Topic},
    },
};

const ENEMY: &str = r#"
[[enemy]]
id = "mime"
name = { en = "Mime", ru = "Мим" }
text = { en = "He says nothing.", ru = "Он молчит." }
sign = { en = "silence", ru = "тишина" }
hp = 7
danger = 1
starts = "near"
pattern = [{ do = "bite" }]
"#;

const PROJECT: &str = r#"
[[project]]
id = "sauna"
name = { en = "Sauna", ru = "Баня" }
text = { en = "It is hot.", ru = "Натоплено." }
shifts = 1
cost = { planks = 1 }
"#;

const SCENE: &str = r#"
[[scene]]
id = "puddle_of_tests"
name = { en = "Puddle", ru = "Лужа" }
text = { en = "It is deep.", ru = "Глубокая." }
[[scene.choice]]
text = { en = "Wade", ru = "Вброд" }
success = { hp = -1, text = { en = "Wet.", ru = "Мокро." } }
"#;

const DISTRICT: &str = r#"
[[district]]
id = "zoo"
name = { en = "Zoo", ru = "Зоопарк" }
enemies = ["rat"]
loot = ["planks"]
rare = []
"#;

const RESIDENT: &str = r#"
[[resident]]
id = "stoker_of_tests"
name = { en = "Stoker", ru = "Истопник" }
text = { en = "He stokes.", ru = "Топит." }
"#;

const ITEM: &str = r#"
[[item]]
id = "birch"
name = { en = "Birch", ru = "Веник" }
kind = "material"
weight = 1
"#;

fn load_mod(files: &[(&str, &str)]) -> Result<OutpostContent, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let real_path = folder.path().to_str().unwrap();
    OutpostContent::load(Some(folder.path())).map_err(|problem| problem.to_string().replace(real_path, "MOD"))
}

fn assert_refused(file: &str, text: &str, expected: &str) {
    let error = load_mod(&[(file, text)]).err().unwrap_or_else(|| panic!("accepted, in spite of: {expected}"));
    assert!(error.starts_with("MOD") && error.contains(file) && error.contains(expected), "{error}\nlacks: {expected}");
}

#[test]
fn every_file_of_the_folder_is_built_in() {
    let mut found = ModFiles::default();
    found.scan(&Path::new(env!("CARGO_MANIFEST_DIR")).join("data/outposts"), "outposts/", 1).unwrap();
    let mut listed: Vec<&str> = OUTPOSTS.iter().map(|(name, _)| *name).collect();
    listed.sort_unstable();
    assert_eq!(found.paths.keys().map(String::as_str).collect::<Vec<_>>(), listed);
}

#[test]
fn there_is_enough_of_everything() {
    let tables = &built_in().outposts.tables;
    let bosses = tables.enemies.iter().filter(|enemy| enemy.is_boss).count();
    for (kind, count, least) in [
        ("districts", tables.districts.iter().len(), 8),
        ("places", tables.places.iter().filter(|place| place.district.is_some()).count(), 64),
        ("scenes", tables.scenes.iter().len(), 40),
        ("enemies", tables.enemies.iter().len() - bosses, 18),
        ("bosses", bosses, 6),
        ("items", tables.items.iter().len(), 30),
        ("perks", tables.perks.iter().len(), 32),
        ("projects", tables.projects.iter().len(), 20),
    ] {
        assert!(count >= least, "there are only {count} {kind}");
    }
    for topic in Topic::all() {
        assert!(tables.lines_on(topic).count() >= 5, "{topic:?}");
    }
}

#[test]
fn stored_sources_parse_to_the_same_version() {
    let content = &built_in().outposts;
    let restored = OutpostContent::restore(content.id, content.sources.clone()).unwrap();
    assert!(restored.tables.items.ids().eq(content.tables.items.ids()));
    assert!(content.id < 1 << 53);
}

#[test]
fn a_mod_adds_an_enemy_and_replaces_a_perk() {
    let perk = "[[perk]]\nid = 'mule'\nname = { en = 'Ox', ru = 'Вол' }\nbonus = { carry = 99, daylight = -1 }";
    let data = tempfile::tempdir().unwrap();
    let folder = data.path().join("Outposts/Circus");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("Mime.TOML"), format!("{ENEMY}{perk}")).unwrap();
    let (content, plain) = (Content::load(Some(data.path())).unwrap(), &built_in().outposts);
    let tables = &content.outposts.tables;
    assert_eq!(tables.enemies.get(Id::of("mime")).unwrap().hp, 7);
    assert_eq!(tables.perks.get(Id::of("mule")).unwrap().bonus.get(Stat::Carry), 99);
    assert!(tables.perks.ids().eq(plain.tables.perks.ids()));
    assert_eq!(content.outposts.sources.last().unwrap().0, "outposts/circus/mime.toml");
    assert_ne!(content.outposts.id, plain.id);
}

#[test]
fn a_broken_thing_is_refused_with_its_cause() {
    load_mod(&[("sound.toml", [ENEMY, PROJECT, SCENE, RESIDENT, ITEM].concat().as_str())]).unwrap();
    let (with_resident, with_item) = (format!("{PROJECT}{RESIDENT}"), format!("{PROJECT}{ITEM}"));
    for (text, from, to, expected) in [
        (ENEMY, "hp = 7", "hp = 10001", "`enemy.mime.hp`: must be from 0 to 10000"),
        (ENEMY, "hp = 7", "hp = -1", "`enemy.mime.hp`: must be from 0 to 10000"),
        (ENEMY, "hp = 7", "hp = 0", "`enemy.mime.hp`: must be above 0"),
        (ENEMY, "danger = 1", "", "`enemy.mime.danger`: must be above 0"),
        (ENEMY, r#"{ do = "bite" }"#, "", "`enemy.mime.pattern`: must not be empty"),
        (ENEMY, "bite", "scream", "`enemy.mime.pattern[0].calls`: a scream must call"),
        (ENEMY, "hp = 7", "hp = 7\nescort = ['shamblr']", "`shamblr` is not defined; the nearest is `shambler`"),
        (ENEMY, "hp = 7", "hp = 7\ntraits.splits = ['mime']", "leads back to this enemy"),
        (ENEMY, r#", ru = "Мим""#, "", "`enemy.mime.name.ru`: the text is missing"),
        (ENEMY, "silence", " ", "`enemy.mime.sign.en`: the text is empty"),
        (ENEMY, "silence", r"\u001b[2J", "control character"),
        (PROJECT, "planks", "plank", "`project.sauna.cost`: `plank` is not defined"),
        (PROJECT, "shifts = 1", "shifts = 1\nafter = ['sauna']", "it comes after itself"),
        (with_resident.as_str(), "shifts = 1", "shifts = 1\nresident = 'stoker_of_tests'", "no scene rescues"),
        (with_item.as_str(), "planks", "birch", "nothing yields `birch`"),
        (ITEM, "weight = 1", "weight = 1\nrecipe = { at = 'shed', cost = {} }", "`item.birch.recipe.at`"),
        (SCENE, "[[scene.choice]]", "is_sequel = true\n[[scene.choice]]", "nothing leads to this sequel"),
        (SCENE, "success", "chance = 50\nsuccess", "both `chance` and `failure`"),
        (SCENE, "success", "hp = -1\nsuccess", "choice[0].hp`: must be from 0"),
        (SCENE, "hp = -1", "fight = ['yeti']", "choice[0].success.fight`: `yeti` is not defined"),
        (SCENE, r#", text = { en = "Wet.", ru = "Мокро." }"#, "", "success.text`: the text is missing"),
        (DISTRICT, r#""rat""#, "", "`district.zoo.enemies`: must not be empty"),
        (DISTRICT, r#""rat""#, r#""butcher""#, "a boss keeps to its lair"),
        (DISTRICT, "", "", "no place is in this district"),
    ] {
        assert_refused("extra.toml", &text.replacen(from, to, 1), expected);
    }
}

#[test]
fn broken_numbers_are_refused_with_their_cause() {
    let (_, numbers) = OUTPOSTS.iter().find(|(name, _)| name.ends_with("numbers.toml")).unwrap();
    for (key, value, expected) in [
        ("horde", "[]", "`numbers.night.horde`: must not be empty"),
        ("lair_depths", "[3]", "an entry for each of the 3 parts"),
        ("boss_percent", "[100]", "as long as `sizes`"),
        ("places_per_district", "99", "from 8 to 60"),
        ("base", "{ daylight = 1 }", "`numbers.survivor.base.max_hp`: must be above 0"),
        ("cartridge", "'cartridge'", "the nearest is `cartridges`"),
    ] {
        let start = format!("{key} = ");
        let edit =
            |line: &str| if line.starts_with(&start) { format!("{start}{value}\n") } else { format!("{line}\n") };
        assert_refused("numbers.toml", &numbers.lines().map(edit).collect::<String>(), expected);
    }
}

#[test]
fn a_file_that_takes_away_something_essential_is_refused() {
    assert_refused("gear.toml", "", "at least one weapon");
    assert_refused("bosses.toml", "", "a boss for each of the 3 parts");
    assert_refused("projects.toml", PROJECT, "a project with `is_mast`");
}

#[test]
fn a_folder_that_is_too_deep_or_too_large_is_refused() {
    let deep = format!("{}mod.toml", "a/".repeat(MAX_DEPTH));
    assert!(load_mod(&[(deep.as_str(), "")]).unwrap_err().contains("folders deep"));
    let comment = "#".repeat(textfile::MAX_BYTES as usize);
    let files = ["a.toml", "b.toml", "c.toml", "d.toml", "e.toml"].map(|name| (name, comment.as_str()));
    assert!(load_mod(&files).unwrap_err().contains("over the limit of 4 MiB"));
}
