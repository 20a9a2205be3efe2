//! What `content` writes out: the built-in files, their JSON Schemas and the key reference.

use std::path::Path;

use serde_json::{Value, json};

use super::{mods::the_guides_mod, printed};
use crate::support::{Home, list, source};

fn fits(home: &Home, schema: &str, file: &Value) -> Result<(), String> {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("urn:content", home.json(&format!("out/schemas/{schema}.json"))).unwrap();
    let index = compiler.compile("urn:content", &mut schemas).unwrap();
    schemas.validate(file, index).map_err(|error| format!("{error:#}"))
}

/// Validates the files of numbers in a directory, and returns how many there were.
fn validate_all(home: &Home, directory: &Path, schema: Option<&str>) -> usize {
    let validate = |path: &std::path::PathBuf| {
        let (name, text) = (path.file_stem().unwrap().to_str().unwrap(), std::fs::read_to_string(path));
        let file: Value = match path.extension().and_then(|ending| ending.to_str()) {
            Some("toml") => toml::from_str(&text.unwrap()).unwrap(),
            Some("json") => serde_json::from_str(&text.unwrap()).unwrap(),
            None if name == "outposts" || schema.is_some() => return validate_all(home, path, Some("outposts")),
            _ => return 0,
        };
        fits(home, schema.unwrap_or(name), &file).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        1
    };
    list(directory).iter().map(validate).sum()
}

#[test]
fn the_schemas_fit_the_built_in_files_and_mods_and_refuse_mistakes() {
    let home = the_guides_mod();
    printed(&home, &["content", "out"]);
    let counts =
        [home.path("out"), source("mods/example"), home.path("mods/mine")].map(|it| validate_all(&home, &it, None));
    assert!(counts[0] > 40 && counts[1] > 5 && counts[2] > 4, "{counts:?}");
    fits(&home, "hunts", &json!({"prices": {"rag": {"remove": true}}, "hunt": [{"id": "safe", "remove": true}]}))
        .unwrap();
    for (schema, mistake) in [
        ("world", json!({"market": {"fee": 5}})),
        ("world", json!({"market": {"fees": 0.5}})),
        ("hunts", json!({"hunt": [{"crates": 1}]})),
        ("hunts", json!({"hunt": [{"id": "safe", "danger": "some"}]})),
        ("catacombs", json!({"enemies": {"bat": {"hp": 0}}})),
        ("outposts", json!({"perk": [{"id": "tall", "bonus": {"height": 1}}]})),
    ] {
        assert!(fits(&home, schema, &mistake).is_err(), "{mistake}");
    }
}

#[test]
fn the_written_content_is_the_built_in_one_and_the_key_reference_is_current() {
    let home = Home::new();
    printed(&home, &["content", "out"]);
    assert_eq!(home.read("out/catacombs.toml"), include_str!("../../../data/catacombs.toml"));
    assert_eq!(printed(&home, &["check", "--data-dir", "out"]).1, "");
    let reference = home.read("out/keys.md");
    assert!(!reference.contains("|  |"), "every key needs a doc comment");
    assert!(
        reference == std::fs::read_to_string(source("docs/modders/keys.md")).unwrap(),
        "run `undead-harvest content DIR`, and copy DIR/keys.md to docs/modders"
    );
}
