//! Lays a mod's file over the content, key by key, and traces a mistake in the result back to the mod.
//!
//! A table is merged with its namesake, and a `[[row]]` with the row that has its `id`. Any other value replaces the
//! earlier one. `remove = true` takes a table or a row away, and `{ add = [...], remove = [...] }` edits a list.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use toml::Value;

use crate::{
    rules::Id,
    textfile::{MAX_BYTES, Node, Problem, Shape, UNDER_A_TABLE},
};

const ADD: &str = "add";
const REMOVE: &str = "remove";

type Entries = BTreeMap<String, Node>;

/// Changes `content` as the mod's file `changes` says.
pub fn apply(content: &mut Node, changes: Node) -> Result<(), Problem> {
    content.place = changes.place;
    let (Shape::Table(entries), Shape::Table(changes)) = (&mut content.shape, changes.shape) else { return Ok(()) };
    for (key, change) in changes {
        check_for_strays(entries, &key, &change)?;
        let earlier = entries.remove(&key);
        let merged = match change.shape {
            Shape::List(rows) if matches!(rows.first(), Some(Node { shape: Shape::Table(_), .. })) => {
                Some(merge_rows(earlier, rows, &key)?)
            }
            _ => merge(earlier, change, &key)?,
        };
        entries.extend(merged.map(|merged| (key, merged)));
    }
    Ok(())
}

/// Writes merged values as the text of the file `name`, which must fit the limit of any other file.
pub fn print(name: &str, value: &Value, mod_file: &Path) -> Result<String, Problem> {
    let printed = match name.ends_with(".json") {
        true => serde_json::to_string_pretty(value).map_err(|error| error.to_string()),
        false => toml::to_string(value).map_err(|error| error.to_string()),
    };
    let text = printed.map_err(|cause| Problem::new(mod_file, cause))?;
    if text.len() as u64 > MAX_BYTES {
        return Err(Problem::new(mod_file, format!("takes {name} over the limit of {} MiB", MAX_BYTES >> 20)));
    }
    Ok(text)
}

/// Makes a problem that was found in the merged `content` name the mod that last touched its key, and the line there.
pub fn blame(content: &Node, problem: Problem) -> Problem {
    let Some(key) = problem.named_key().map(str::to_owned) else { return content.take_blame(problem) };
    let (mut node, mut culprit, mut shown) = (Some(content), content, String::new());
    for step in key.split(['.', '[']) {
        let index = step.strip_suffix(']').and_then(|index| index.parse().ok());
        node = node.and_then(|node| match index {
            Some(index) => items(node).get::<usize>(index),
            None => {
                child(node, step).or_else(|| entries(node).find_map(|table| child(table, step)).filter(|_| key == step))
            }
        });
        culprit = node.filter(|node| node.place.is_some()).unwrap_or(culprit);
        // A row has another number in the mod's file than in the merged one, so it goes by its id.
        shown += &match (index, node.and_then(Node::id).filter(|id| id.parse::<Id>().is_ok())) {
            (Some(_), Some(id)) => format!(".{id}"),
            (Some(_), None) => format!("[{step}"),
            (None, _) => format!(".{step}"),
        };
    }
    culprit.take_blame(problem.key(shown.trim_start_matches('.')))
}

fn items(node: &Node) -> &[Node] {
    if let Shape::List(items) = &node.shape { items } else { &[] }
}

fn entries(node: &Node) -> impl Iterator<Item = &Node> {
    (if let Shape::Table(table) = &node.shape { Some(table.values()) } else { None }).into_iter().flatten()
}

fn child<'a>(node: &'a Node, name: &str) -> Option<&'a Node> {
    node.get(name).or_else(|| items(node).iter().find(|row| row.id().is_some_and(|id| id == name)))
}

fn refuse(node: &Node, key: &str, cause: &str) -> Problem {
    node.take_blame(Problem::new(node.file(), cause).key(key))
}

/// Some tables take any key, so they would accept one that was meant for the file as a whole.
fn check_for_strays(content: &Entries, key: &str, change: &Node) -> Result<(), Problem> {
    let is_top_key = |name: &str| {
        content.get(name).is_some_and(|top| matches!(top.shape, Shape::Plain(_)))
            && content.get(key).is_some_and(|table| table.get(name).is_none())
    };
    let Shape::Table(table) = &change.shape else { return Ok(()) };
    match table.iter().find(|(name, _)| is_top_key(name)) {
        Some((name, stray)) => Err(refuse(stray, &format!("{key}.{name}"), UNDER_A_TABLE)),
        None => Ok(()),
    }
}

/// Returns what a value becomes, or `None` if it is removed.
fn merge(earlier: Option<Node>, change: Node, key: &str) -> Result<Option<Node>, Problem> {
    let Shape::Table(mut changes) = change.shape else { return Ok(Some(change)) };
    let placed = |shape| Node { place: change.place.clone(), shape };
    if let Some(flag @ Node { shape: Shape::Plain(Value::Boolean(removes)), .. }) = changes.get(REMOVE) {
        match (removes, &earlier) {
            (true, Some(_)) => return Ok(None),
            (true, None) => return Err(refuse(flag, key, "there is no such thing to remove")),
            (false, _) => drop(changes.remove(REMOVE)),
        }
    }
    let edits_a_list = [ADD, REMOVE].iter().filter_map(|name| changes.get(*name)).any(|edit| !items(edit).is_empty());
    let mut entries = match earlier.map(|earlier| earlier.shape) {
        Some(Shape::List(list)) => return Ok(Some(placed(edit_list(list, changes, key)?))),
        None if edits_a_list => return Ok(Some(placed(edit_list(Vec::new(), changes, key)?))),
        Some(Shape::Table(entries)) => entries,
        Some(Shape::Plain(_)) | None => Entries::new(),
    };
    for (name, change) in changes {
        let merged = merge(entries.remove(&name), change, &format!("{key}.{name}"))?;
        entries.extend(merged.map(|merged| (name, merged)));
    }
    Ok(Some(placed(Shape::Table(entries))))
}

fn edit_list(mut list: Vec<Node>, mut edits: Entries, key: &str) -> Result<Shape, Problem> {
    let mut listed = |name: &str| match edits.remove(name) {
        Some(Node { shape: Shape::List(items), .. }) => items,
        single => Vec::from_iter(single),
    };
    let (added, removed) = (listed(ADD), listed(REMOVE));
    if let Some((name, other)) = edits.first_key_value() {
        let cause = match list.first().map(|first| &first.shape) {
            Some(Shape::Table(_)) => format!("`{key}` is a list, so write its heading with double brackets"),
            _ => format!("`{key}` is a list, so give it a whole new list, or use `{ADD}` and `{REMOVE}`"),
        };
        return Err(refuse(other, &format!("{key}.{name}"), &cause));
    }
    let folded = |node: &Node| node.value().to_string().to_ascii_lowercase();
    for unwanted in &removed {
        let (length, name) = (list.len(), folded(unwanted));
        list.retain(|item| folded(item) != name);
        if list.len() == length {
            return Err(refuse(unwanted, key, &format!("the list has no {name} to remove")));
        }
    }
    list.extend(added);
    Ok(Shape::List(list))
}

/// A new row goes after the others, so that the numbers of a menu stay as they were.
fn merge_rows(earlier: Option<Node>, changes: Vec<Node>, key: &str) -> Result<Node, Problem> {
    let mut rows: Vec<Option<Node>> = earlier.iter().flat_map(items).cloned().map(Some).collect();
    let places: BTreeMap<String, usize> =
        rows.iter().flatten().enumerate().filter_map(|(index, row)| Some((row.id()?, index))).collect();
    let (mut seen, first) = (BTreeSet::new(), changes.first().and_then(|row| row.place.clone()));
    for change in changes {
        let id = change.id();
        let row_key = id.as_ref().map_or_else(|| key.to_owned(), |id| format!("{key}.{id}"));
        if id.as_ref().is_some_and(|id| !seen.insert(id.clone())) {
            return Err(refuse(&change, &row_key, "this id is used twice in this file; rename one"));
        }
        match id.and_then(|id| rows.get_mut(*places.get(&id)?)) {
            Some(row) => *row = merge(row.take(), change, &row_key)?,
            None => rows.push(merge(None, change, &row_key)?),
        }
    }
    // The mod answers for its own rows, and for the whole list only if it has begun it.
    let place = if places.is_empty() { first } else { None };
    Ok(Node { place, shape: Shape::List(rows.into_iter().flatten().collect()) })
}
