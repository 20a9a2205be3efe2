//! The JSON Schemas of the content's files. They are made from the types that those files are read into.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::{Map, Value, json};

use super::files;
use crate::rules::{
    outposts::tables::Tables,
    tables::{
        AchievementFile, BaseRules, CatacombRules, ContractRules, HeroRules, HomeRules, HuntRules, Layout,
        MonumentRules, PerDifficulty, WorldRules,
    },
};

/// Returns each file's name, with the schema of a whole such file.
pub(super) fn of_whole_files() -> [(&'static str, Value); 11] {
    [
        (files::HERO, of::<HeroRules>()),
        (files::BASE, of::<BaseRules>()),
        (files::HUNTS, of::<HuntRules>()),
        (files::HOME, of::<HomeRules>()),
        (files::CATACOMBS, of::<CatacombRules>()),
        (files::DIFFICULTY, of::<PerDifficulty<Layout>>()),
        (files::WORLD, of::<WorldRules>()),
        (files::ACHIEVEMENTS, of::<AchievementFile>()),
        (files::CONTRACTS, of::<ContractRules>()),
        (files::MONUMENTS, of::<MonumentRules>()),
        ("outposts", of::<Tables>()),
    ]
}

/// Returns each file's name without its ending, with a schema that fits a mod's file as well as a whole one.
pub fn for_editors() -> impl Iterator<Item = (&'static str, Value)> {
    of_whole_files().into_iter().map(|(file, mut schema)| {
        visit(&mut schema, &allow_changes);
        if let Some(root) = schema.as_object_mut() {
            root.insert("title".to_owned(), format!("Undead Harvest: {file}").into());
            root.shift_remove("description");
        }
        if let Some(keys) = schema.get_mut("properties").and_then(Value::as_object_mut) {
            keys.shift_remove("remove");
            keys.extend(file.ends_with(".json").then(|| ("$schema".to_owned(), json!({"type": "string"}))));
        }
        (file.split('.').next().unwrap_or(file), schema)
    })
}

/// Editors of TOML understand draft 7.
fn of<T: JsonSchema>() -> Value {
    let generator = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true).into_generator();
    let mut schema = generator.into_root_schema_for::<T>().to_value();
    visit(&mut schema, &tidy);
    schema
}

/// Changes every schema within `schema`, and then that one itself.
fn visit(schema: &mut Value, change: &dyn Fn(&mut Map<String, Value>)) {
    let Some(schema) = schema.as_object_mut() else { return };
    for (keyword, inner) in schema.iter_mut() {
        match (keyword.as_str(), inner) {
            ("properties", Value::Object(keys)) => keys.values_mut().for_each(|key| visit(key, change)),
            ("items" | "additionalProperties", inner) => visit(inner, change),
            _ => {}
        }
    }
    change(schema);
}

/// TOML has no null, and editors know nothing of Rust's formats or of where a comment's lines end.
fn tidy(schema: &mut Map<String, Value>) {
    schema.retain(|keyword, value| keyword != "format" && !value.is_null());
    for (keyword, value) in schema {
        match (keyword.as_str(), &mut *value) {
            ("description", Value::String(text)) => *text = text.replace('\n', " "),
            ("enum", Value::Array(names)) => names.retain(|name| !name.is_null()),
            ("type", Value::Array(types)) => {
                types.retain(|name| name != "null");
                if let [only] = &types[..] {
                    *value = only.clone();
                }
            }
            _ => {}
        }
    }
}

/// Lets a mod leave keys out, remove things and edit lists.
fn allow_changes(schema: &mut Map<String, Value>) {
    let removal = json!({"type": "boolean", "description": "With `true`, a mod removes this from the content."});
    let needs_an_id = schema
        .shift_remove("required")
        .is_some_and(|keys| keys.as_array().is_some_and(|keys| keys.contains(&"id".into())));
    schema.extend(needs_an_id.then(|| ("required".to_owned(), json!(["id"]))));
    if let Some(keys) = schema.get_mut("properties").and_then(Value::as_object_mut) {
        keys.insert("remove".to_owned(), removal.clone());
    }
    if let Some(entry) =
        schema.get_mut("additionalProperties").filter(|entry| entry.get("type").is_some_and(|it| it == "integer"))
    {
        *entry = json!({"anyOf": [entry, {"type": "object", "properties": {"remove": removal}, "additionalProperties": false}]});
    }
    // A list may be written as a table of edits. A range may not, and neither may `[[rows]]`, which have their ids.
    if let Some(item) =
        schema.get("items").filter(|item| item.pointer("/properties/id").is_none() && !schema.contains_key("title"))
    {
        let edit = |description: &str| json!({"type": "array", "items": item, "description": description});
        let edits =
            json!({"add": edit("These are added to the list."), "remove": edit("These are taken out of the list.")});
        schema.insert("type".to_owned(), json!(["array", "object"]));
        schema.insert("properties".to_owned(), edits);
        schema.insert("additionalProperties".to_owned(), false.into());
    }
}
