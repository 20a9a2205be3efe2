//! Merges mods over the content of outposts, and writes the result as files that a data directory could hold.

use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::{ModFiles, count_bytes, values::id_of};
use crate::{
    content::{files::OUTPOSTS, merge},
    textfile::{self, Node, Problem},
};

/// Returns all the content as one tree, or `None` if the folders hold no file.
pub fn merge(sources: &[(String, String)], folders: &[PathBuf]) -> Result<Option<Node>, Problem> {
    let mut paths = Vec::new();
    for folder in folders {
        let mut found = ModFiles::default();
        found.scan(folder, "", 1)?;
        paths.extend(found.paths.into_values());
    }
    if paths.is_empty() {
        return Ok(None);
    }
    let (mut tree, mut total_bytes) = (Node::unplaced(combine(sources)?.into()), 0);
    for path in paths {
        let text = textfile::read(&path, textfile::MAX_BYTES)?;
        count_bytes(&mut total_bytes, &text, &path)?;
        merge::apply(&mut tree, Node::parse(&path, &text)?)?;
    }
    Ok(Some(tree))
}

/// Returns a file for each kind of thing. The built-in files are empty, since a mod may have removed some of theirs.
pub fn sources(tree: &Node) -> Result<Vec<(String, String)>, Problem> {
    let mut sources: Vec<_> = OUTPOSTS.iter().map(|(name, _)| ((*name).to_owned(), String::new())).collect();
    let (Value::Table(kinds), mut total_bytes) = (tree.value(), 0) else { return Ok(sources) };
    for (kind, things) in kinds {
        let name = format!("outposts/merged/{kind}.toml");
        let text = merge::print(&name, &Table::from_iter([(kind, things)]).into(), tree.file())?;
        count_bytes(&mut total_bytes, &text, tree.file())?;
        sources.push((name, text));
    }
    Ok(sources)
}

/// Puts the files into one table as the game reads them, where a thing replaces an earlier one as a whole.
fn combine(sources: &[(String, String)]) -> Result<Table, Problem> {
    let mut all = Table::new();
    for (name, text) in sources {
        for (kind, later) in textfile::from_toml::<Table>(Path::new(name), text)? {
            match (all.get_mut(&kind), later) {
                (Some(Value::Array(rows)), Value::Array(later)) => {
                    for row in later {
                        match id_of(&row).and_then(|id| rows.iter_mut().find(|known| id_of(known) == Some(id))) {
                            Some(earlier) => *earlier = row,
                            None => rows.push(row),
                        }
                    }
                }
                (_, later) => drop(all.insert(kind, later)),
            }
        }
    }
    Ok(all)
}
