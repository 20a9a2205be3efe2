//! Writes the key reference, `docs/modders/keys.md`, from the schemas of the content.

use serde_json::Value;

use super::schema;

const INTRODUCTION: &str = r#"# The keys of the content

This page lists every key of every content file. The guide `modding.md` explains how to change them. The page is made from the
program's own definitions by `undead-harvest content DIR`, which writes it as `DIR/keys.md`, so don't edit it by hand.

A mod leaves out every key that it doesn't change. A thing that a mod adds needs all the keys that are marked as required.
A chance or a share is a number such as `0.05`, which means 5%, unless the name of its key has the word `percent`. In
outposts, every number is whole and is at most 10,000.

| kind of value | how it is written |
|---|---|
| id | It is the name by which files refer to a thing, such as `"gold_chain"`. It has up to 24 Latin letters, digits and `_`, and begins with a letter. |
| range | It is the smallest and the largest whole number that the dice may roll, such as `[10, 25]`. |
| text | It is one line in each language, such as `{ en = "Rat", ru = "Крыса" }`. English and Russian are required. |
| goods | It is a count for each item, such as `{ planks = 2, wire = 1 }`. |
| stats | It is an amount for each stat that is raised or lowered, such as `{ max_hp = 5 }`. The guide `outposts.md` lists the stats. |
| condition | It is a whole number, a name in quotes, `true`, `false`, or bounds such as `{ min = 1, max = 5 }`. |
"#;

/// The tables of one file, in the order in which they are first mentioned. Tables with the same keys share a section.
struct Sections<'a> {
    file: &'a str,
    tables: Vec<(String, &'a Value)>,
}

pub fn key_reference() -> String {
    let mut page = INTRODUCTION.to_owned();
    for (file, schema) in &schema::of_whole_files() {
        let mut sections = Sections { file, tables: vec![(String::new(), schema)] };
        let mut done = 0;
        while let Some((path, table)) = sections.tables.get(done).cloned() {
            page += &sections.write(&path, table);
            done += 1;
        }
    }
    page
}

impl<'a> Sections<'a> {
    fn write(&mut self, path: &str, table: &'a Value) -> String {
        let heading = if path.is_empty() { format!("## {}", self.file) } else { format!("### {}", self.heading(path)) };
        let mut section = format!("\n{heading}\n\n| key | value | if left out | meaning |\n|---|---|---|---|\n");
        let required = table.get("required").and_then(Value::as_array);
        let keys = table.get("properties").and_then(Value::as_object).into_iter().flatten();
        for (key, schema) in keys {
            let absence = match schema.get("default") {
                _ if required.is_some_and(|keys| keys.iter().any(|name| name == key)) => "required".to_owned(),
                Some(default @ (Value::Number(_) | Value::Bool(_))) => format!("`{default}`"),
                _ => "none".to_owned(),
            };
            let meaning = schema.get("description").and_then(Value::as_str).unwrap_or_default();
            section += &format!("| `{key}` | {} | {absence} | {meaning} |\n", self.kind(&within(path, key), schema));
        }
        if let Some(other) = table.get("additionalProperties").filter(|other| other.is_object()) {
            let kind = self.kind(&within(path, "ID"), other);
            section += &format!("| any other id | {kind} | none | One thing, which has that id. |\n");
        }
        section
    }

    fn heading(&self, path: &str) -> String {
        format!("{}: {path}", self.file)
    }

    /// Says what kind of value a schema takes.
    fn kind(&mut self, path: &str, schema: &'a Value) -> String {
        let text = |keyword: &str| schema.get(keyword).and_then(Value::as_str);
        if let Some(title) = text("title") {
            return title.to_owned();
        }
        if let Some(names) = schema.get("enum").and_then(Value::as_array) {
            return format!("one of {}", listed(names.iter().filter_map(Value::as_str)));
        }
        if let Some(item) = schema.get("items") {
            return format!("list, each entry: {}", self.kind(path, item));
        }
        match (text("type"), schema.get("properties").and_then(Value::as_object)) {
            (Some("integer"), _) => format!("whole number{}", bounds(schema)),
            (Some("number"), _) => format!("number{}", bounds(schema)),
            (Some("boolean"), _) => "true or false".to_owned(),
            (_, Some(keys)) if keys.values().any(|key| key.get("description").is_some()) => self.link(path, schema),
            (_, Some(keys)) => format!("a whole number for any of {}", listed(keys.keys().map(String::as_str))),
            (_, None) => {
                let entry = schema.get("additionalProperties").map(|entry| self.kind(&within(path, "ID"), entry));
                format!("for each id: {}", entry.unwrap_or_default())
            }
        }
    }

    fn link(&mut self, path: &str, table: &'a Value) -> String {
        let known = self.tables.iter().find(|(_, known)| known.get("properties") == table.get("properties"));
        let path = known.map(|(path, _)| path.clone()).unwrap_or_else(|| {
            self.tables.push((path.to_owned(), table));
            path.to_owned()
        });
        format!("[table](#{})", self.heading(&path).replace([':', '.'], "").replace(' ', "-").to_lowercase())
    }
}

fn within(path: &str, key: &str) -> String {
    if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") }
}

fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

fn bounds(schema: &Value) -> String {
    match ["minimum", "maximum", "exclusiveMinimum"].map(|keyword| schema.get(keyword)) {
        [Some(least), Some(most), _] => format!(" from {least} to {most}"),
        [Some(least), ..] => format!(", {least} or more"),
        [.., Some(floor)] => format!(" above {floor}"),
        _ => String::new(),
    }
}
