//! Turns the short notation of the files in `schema/` into a JSON Schema. `schema/README.md` explains the notation.
//!
//! The socket tests compile this file too, so it uses nothing else of the crate.

use std::collections::BTreeMap;

use anyhow::Context;
use serde::Deserialize;
use serde_json::{Map, Value, json};

const ABOUT: &str = "Every JSON message of this version of the server. A client sends an input, and the server sends a reply or \
    a push. Later versions add fields, screens, events, pushes and errors, so a client should pass over those that it doesn't know.";

type Shapes = BTreeMap<String, Shape>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
    types: Shapes,
    events: Shapes,
    outpost_events: Shapes,
    pushes: Shapes,
    news: Shapes,
    errors: BTreeMap<String, String>,
    screens: BTreeMap<String, String>,
}

/// One kind of JSON object.
#[derive(Deserialize)]
struct Shape {
    means: String,
    /// The object also has all the fields of this type.
    includes: Option<String>,
    /// Whether this event can also come as a push.
    #[serde(default)]
    pushed: bool,
    #[serde(flatten)]
    fields: BTreeMap<String, String>,
}

/// Returns the JSON Schema that the text of the files describes.
pub fn expand(text: &str) -> anyhow::Result<Value> {
    let source: Source = toml::from_str(text)?;
    let mut definitions = Map::new();
    for (name, shape) in &source.types {
        definitions.insert(name.clone(), source.object(shape, None, None)?);
    }
    // Each row is a union, the prefix of its members' names, the members, and a type whose fields they all have.
    let families = [
        ("event", "event", &source.events, None),
        ("event", "outpost_event", &source.outpost_events, None),
        ("push", "push", &source.pushes, Some("any_push")),
        ("push", "pushed_event", &source.events, Some("any_push")),
        ("push", "outpost_push", &source.outpost_events, Some("any_outpost_push")),
        ("news", "news", &source.news, Some("any_news")),
    ];
    let mut unions: BTreeMap<&str, Vec<Value>> = BTreeMap::new();
    for (union, prefix, shapes, common) in families {
        for (event, shape) in shapes.iter().filter(|(_, shape)| prefix != "pushed_event" || shape.pushed) {
            let name = format!("{prefix}.{event}");
            unions.entry(union).or_default().push(reference(&name));
            definitions.insert(name, source.object(shape, Some(event), common)?);
        }
    }
    definitions.extend(unions.into_iter().map(|(name, members)| (name.to_owned(), json!({ "anyOf": members }))));
    for (name, meanings) in [("error", &source.errors), ("screen", &source.screens)] {
        let members = meanings.iter().map(|(id, meaning)| json!({ "const": id, "description": meaning }));
        definitions.insert(name.to_owned(), json!({ "anyOf": Vec::from_iter(members) }));
    }
    definitions.sort_keys();
    Ok(json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "The JSON mode of Undead Harvest",
        "description": ABOUT,
        "anyOf": (["reply", "push", "input"].map(reference)),
        "$defs": definitions,
    }))
}

impl Source {
    fn object(&self, shape: &Shape, event: Option<&str>, common: Option<&str>) -> anyhow::Result<Value> {
        let (mut properties, mut required) = (Map::new(), Vec::new());
        if let Some(event) = event {
            properties.insert("event".to_owned(), json!({ "const": event }));
            required.push("event");
        }
        let mut parts = vec![shape];
        for name in shape.includes.as_deref().into_iter().chain(common) {
            parts.push(self.types.get(name).with_context(|| format!("there is no type {name}"))?);
        }
        for (name, field) in parts.into_iter().flat_map(|part| &part.fields) {
            if properties.contains_key(name) {
                continue;
            }
            let (kind, meaning) = field.split_once(": ").map_or((&**field, None), |(kind, text)| (kind, Some(text)));
            let optional = kind.strip_prefix("optional ");
            let mut property = schema_of(optional.unwrap_or(kind));
            if let Some((property, meaning)) = property.as_object_mut().zip(meaning) {
                property.insert("description".into(), meaning.into());
            }
            properties.insert(name.clone(), property);
            required.extend(optional.is_none().then_some(name.as_str()));
        }
        Ok(json!({
            "description": shape.means,
            "type": "object",
            "properties": properties,
            "required": required,
            "additionalProperties": false,
        }))
    }
}

fn schema_of(kind: &str) -> Value {
    if kind.contains(" | ") {
        json!({ "anyOf": Vec::from_iter(kind.split(" | ").map(schema_of)) })
    } else if let Some(item) = kind.strip_suffix("[]") {
        json!({ "type": "array", "items": schema_of(item) })
    } else if let Some(value) = kind.strip_suffix("{}") {
        json!({ "type": "object", "additionalProperties": schema_of(value) })
    } else if kind.starts_with('\'') {
        json!({ "const": kind.trim_matches('\'') })
    } else if kind == "any" {
        json!({})
    } else if ["string", "integer", "boolean", "null"].contains(&kind) {
        json!({ "type": kind })
    } else {
        reference(kind)
    }
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/$defs/{name}") })
}
