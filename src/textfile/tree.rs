//! A file's values as a tree of [`Node`]s, each of which remembers where it was written. Trees of several files can be
//! combined, and a mistake in the result can still be traced to its own file and line.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde_json::value::RawValue;
use toml::{Spanned, Value, de::DeValue};

use super::{Problem, from_json, from_toml, line_at};

/// One value of a file.
#[derive(Clone)]
pub struct Node {
    /// A value that is not to be blamed for anything has no place.
    pub place: Option<Place>,
    pub shape: Shape,
}

/// What a [`Node`] holds.
#[derive(Clone)]
pub enum Shape {
    Table(BTreeMap<String, Node>),
    List(Vec<Node>),
    Plain(Value),
}

/// Where a value was written.
#[derive(Clone)]
pub struct Place {
    source: Arc<Source>,
    /// The file as a whole has no offset.
    offset: Option<usize>,
}

struct Source {
    path: PathBuf,
    text: String,
}

impl Node {
    /// Parses a file that holds a table, as JSON if its name says so and else as TOML. Keys are put in lower case.
    pub fn parse(path: &Path, text: &str) -> Result<Self, Problem> {
        let source = Arc::new(Source { path: path.to_owned(), text: text.to_owned() });
        let shape = if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json")) {
            // This parse limits the depth, and names the line of a mistake.
            from_json::<serde_json::Map<String, serde_json::Value>>(path, text)?;
            of_json(source.text.trim(), &source)?.shape
        } else {
            let spans = super::toml::parse(path, text)?;
            let spans = Spanned::new(spans.span(), DeValue::Table(spans.into_inner()));
            of_toml(Value::Table(from_toml(path, text)?), Some(&spans), &source).shape
        };
        Ok(Self { place: Some(Place { source, offset: None }), shape })
    }

    /// Makes a tree in which nothing has a place.
    pub fn unplaced(value: Value) -> Self {
        let shape = match value {
            Value::Table(table) => {
                Shape::Table(table.into_iter().map(|(key, value)| (key, Self::unplaced(value))).collect())
            }
            Value::Array(items) => Shape::List(items.into_iter().map(Self::unplaced).collect()),
            plain => Shape::Plain(plain),
        };
        Self { place: None, shape }
    }

    pub fn value(&self) -> Value {
        match &self.shape {
            Shape::Table(table) => Value::Table(table.iter().map(|(key, node)| (key.clone(), node.value())).collect()),
            Shape::List(items) => Value::Array(items.iter().map(Self::value).collect()),
            Shape::Plain(plain) => plain.clone(),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        if let Shape::Table(table) = &self.shape { table.get(key) } else { None }
    }

    /// Returns the `id` of a table that has one, in lower case.
    pub fn id(&self) -> Option<String> {
        let Shape::Plain(id) = &self.get("id")?.shape else { return None };
        Some(id.as_str()?.trim().to_ascii_lowercase())
    }

    /// Returns the file that this value was written in.
    pub fn file(&self) -> &Path {
        self.place.as_ref().map_or(Path::new(""), |place| &place.source.path)
    }

    /// Makes a problem name this value's file and line.
    pub fn take_blame(&self, problem: Problem) -> Problem {
        let line = self.place.as_ref().and_then(|place| Some(line_at(&place.source.text, place.offset?)));
        problem.moved_to(self.file()).line(line)
    }
}

fn of_toml(value: Value, spans: Option<&Spanned<DeValue>>, source: &Arc<Source>) -> Node {
    let inner = spans.map(Spanned::get_ref);
    let shape = match value {
        Value::Table(table) => {
            let entry = |(key, value): (String, Value)| {
                let node = of_toml(value, inner.and_then(|table| table.get(key.as_str())), source);
                (key, node)
            };
            Shape::Table(table.into_iter().map(entry).collect())
        }
        Value::Array(items) => {
            let item = |(index, value): (usize, Value)| of_toml(value, inner.and_then(|list| list.get(index)), source);
            Shape::List(items.into_iter().enumerate().map(item).collect())
        }
        plain => Shape::Plain(plain),
    };
    Node { place: Some(Place { source: source.clone(), offset: spans.map(|spans| spans.span().start) }), shape }
}

/// `part` is a slice of the source's text, so its address says where it was written.
fn of_json(part: &str, source: &Arc<Source>) -> Result<Node, Problem> {
    let offset = part.as_ptr().addr().saturating_sub(source.text.as_ptr().addr());
    let problem = |cause: &str| Problem::new(&source.path, cause).line(Some(line_at(&source.text, offset)));
    let shape = if let Ok(entries) = serde_json::from_str::<BTreeMap<String, &RawValue>>(part) {
        let mut table = BTreeMap::new();
        // `$schema` is for editors.
        for (key, value) in entries.into_iter().filter(|(key, _)| key != "$schema") {
            if table.insert(key.to_ascii_lowercase(), of_json(value.get(), source)?).is_some() {
                return Err(problem("is set twice; remove one").key(key));
            }
        }
        Shape::Table(table)
    } else if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(part) {
        Shape::List(items.into_iter().map(|item| of_json(item.get(), source)).collect::<Result<_, _>>()?)
    } else {
        Shape::Plain(
            serde_json::from_str(part).map_err(|_| problem(&format!("{part} can't be used; leave the key out")))?,
        )
    };
    Ok(Node { place: Some(Place { source: source.clone(), offset: Some(offset) }), shape })
}
