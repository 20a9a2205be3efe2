//! Holds every JSON message that the tests read to the schema that `/api/schema` serves.
//!
//! Validating takes long, so a message is passed over if each of its parts has a shape that has fitted before.

#[path = "../../../src/features/api/schema.rs"]
mod notation;

use std::{
    fs::{self, File},
    io::Write,
    sync::{
        LazyLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use boon::{Compiler, ErrorKind, SchemaIndex, Schemas, ValidationError};
use serde_json::Value;

use super::{OTHER_BINARY, list, source};

/// If this variable names a file, a misfit is added to that file and fails no test. So one run lists them all.
const MISFITS: &str = "UNDEAD_HARVEST_TEST_MISFITS";
const SLOTS: usize = 1 << 20;

pub static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    let files = list(&source("schema")).into_iter().filter(|path| path.extension().is_some_and(|end| end == "toml"));
    notation::expand(&files.map(|path| fs::read_to_string(path).unwrap()).collect::<String>()).unwrap()
});

/// The hashes of the shapes that have fitted. One that has lost its slot to another is only validated again.
static FITTED: [AtomicU64; SLOTS] = [const { AtomicU64::new(0) }; SLOTS];

/// Fails unless a reply or a push fits the schema. Another binary's messages are exempt.
#[track_caller]
pub fn check(message: &Value) {
    static IS_EXEMPT: LazyLock<bool> = LazyLock::new(|| std::env::var_os(OTHER_BINARY).is_some());
    if *IS_EXEMPT {
        return;
    }
    let mut shapes = Vec::new();
    find_new_shapes(message, 0, &mut shapes);
    if shapes.is_empty() {
        return;
    }
    let misfits = misfits(if message["type"] == "reply" { "reply" } else { "push" }, &without_known_items(message));
    if !misfits.is_empty() {
        let name = message.get("event").unwrap_or(&message["screen"]);
        let report: String = misfits.iter().map(|misfit| format!("{} {name}: {misfit}\n", message["type"])).collect();
        let Some(path) = std::env::var_os(MISFITS) else {
            panic!("This message doesn't fit the files in schema/:\n{report}{message}")
        };
        File::options().create(true).append(true).open(path).unwrap().write_all(report.as_bytes()).unwrap();
    }
    for shape in shapes {
        slot(shape).store(shape, Relaxed);
    }
}

/// Says in what ways a value differs from the definition `reply`, `push`, `input` or `status`.
pub fn misfits(definition: &str, value: &Value) -> Vec<String> {
    static COMPILED: LazyLock<(Schemas, [(&str, SchemaIndex); 4])> = LazyLock::new(|| {
        let (mut compiler, mut schemas) = (Compiler::new(), Schemas::new());
        compiler.add_resource("urn:messages", SCHEMA.clone()).unwrap();
        let roots = ["reply", "push", "input", "status"].map(|name| {
            let root = compiler.compile(&format!("urn:messages#/$defs/{name}"), &mut schemas);
            (name, root.unwrap_or_else(|error| panic!("{error:#}")))
        });
        (schemas, roots)
    });
    let (schemas, roots) = &*COMPILED;
    let (_, root) = roots.iter().find(|(name, _)| *name == definition).unwrap();
    schemas.validate(value, *root).err().map(|error| explain(&error, value)).unwrap_or_default()
}

/// Of the alternatives that a value has failed, only those that it was meant to be are of interest.
fn explain(error: &ValidationError, whole: &Value) -> Vec<String> {
    let place = error.instance_location.to_string();
    let value = whole.pointer(&place).unwrap_or(whole);
    if error.causes.is_empty() {
        return vec![format!("at '{place}': {}", error.kind)];
    }
    let is_union = matches!(error.kind, ErrorKind::AnyOf);
    let causes = error.causes.iter().filter(|cause| !is_union || !is_another_alternative(cause, &place));
    let lines: Vec<String> = causes.flat_map(|cause| explain(cause, whole)).collect();
    if lines.is_empty() {
        return vec![format!("at '{place}': {} is not in the schema", value.get("event").unwrap_or(value))];
    }
    lines
}

fn is_another_alternative(error: &ValidationError, place: &str) -> bool {
    let at = error.instance_location.to_string();
    match error.kind {
        ErrorKind::Const { .. } => at == place || at == format!("{place}/event"),
        ErrorKind::Type { .. } => at == place,
        ErrorKind::AnyOf => false,
        _ => error.causes.iter().any(|cause| is_another_alternative(cause, place)),
    }
}

/// Leaves out the items of a message's lists that have fitted before, such as most of its choices.
fn without_known_items(message: &Value) -> Value {
    let (mut rest, root) = (message.clone(), named(0, message));
    for (key, field) in rest.as_object_mut().into_iter().flatten() {
        if let Value::Array(items) = field {
            items.retain(|item| {
                let mut shapes = Vec::new();
                find_new_shapes(item, mix(mix(root, key), "[]"), &mut shapes);
                !shapes.is_empty()
            });
        }
    }
    rest
}

/// A shape is a place in a message with what the schema can see there: an object's keys, an id, or else only a type.
fn find_new_shapes(value: &Value, place: u64, new: &mut Vec<u64>) {
    let shape = match value {
        Value::Object(fields) => {
            let place = named(place, value);
            let mut shape = mix(place, "{}");
            for (key, field) in fields {
                shape = mix(shape, key);
                find_new_shapes(field, mix(place, key), new);
            }
            shape
        }
        Value::Array(items) => {
            let place = mix(place, "[]");
            for item in items {
                find_new_shapes(item, place, new);
            }
            place
        }
        Value::String(text) if text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'_')) => {
            mix(mix(place, "'"), text)
        }
        Value::String(_) => mix(place, "<text>"),
        Value::Number(number) if number.is_f64() => mix(place, "<fraction>"),
        Value::Number(_) => mix(place, "<integer>"),
        Value::Bool(_) => mix(place, "<boolean>"),
        Value::Null => mix(place, "<null>"),
    };
    if slot(shape).load(Relaxed) != shape {
        new.push(shape);
    }
}

/// What an object may hold depends on its `event`.
fn named(place: u64, object: &Value) -> u64 {
    let event = object.as_object().into_iter().flatten().take(2).find(|(key, _)| *key == "event");
    event.and_then(|(_, name)| name.as_str()).map_or(place, |name| mix(place, name))
}

/// This is FNV-1a, which stays quick in a build without optimisation.
fn mix(hash: u64, text: &str) -> u64 {
    let (mut hash, mut rest) = (hash.rotate_left(23) ^ 0xcbf2_9ce4_8422_2325, text.as_bytes());
    while let [byte, tail @ ..] = rest {
        (hash, rest) = ((hash ^ *byte as u64).wrapping_mul(0x100_0000_01b3), tail);
    }
    hash
}

fn slot(shape: u64) -> &'static AtomicU64 {
    &FITTED[(shape >> 24) as usize % SLOTS]
}
