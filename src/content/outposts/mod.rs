//! Loads `data/outposts/`. A file of the data directory replaces its built-in namesake, or else is added after the
//! built-in ones. Mods are then merged over all of them.
//!
//! [`OutpostContent`] keeps the text of its files, so that a season can go on under the content that it began with.

mod check;
mod mods;
mod reach;
#[cfg(test)]
mod tests;
mod values;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use sha2::{Digest, Sha256};

use super::files::OUTPOSTS;
use crate::{
    rules::outposts::tables::Tables,
    textfile::{self, Problem},
};
use check::Checker;

/// These bound the search of a mod's folder, which may hold a link to itself or to something huge.
const MAX_DEPTH: usize = 8;
const MAX_ENTRIES: usize = 2000;
const MAX_TOTAL_BYTES: usize = 4 << 20;

/// One version of all the content of outposts, checked and ready to play with.
#[derive(Debug)]
pub struct OutpostContent {
    /// Any edit of the sources changes this. It is below 2^53, so that every reader of JSON keeps it whole.
    pub id: u64,
    /// The name and the text of each file, in the order in which they are merged.
    pub sources: Vec<(String, String)>,
    pub tables: Tables,
}

/// The `.toml` files of a mod's folder, by their names in lower case.
#[derive(Default)]
struct ModFiles {
    paths: BTreeMap<String, PathBuf>,
    entries_seen: usize,
}

impl OutpostContent {
    /// Reads a version that was stored with a season. It has passed the checks of its day, and later ones must not end that
    /// season, so only the bounds of its numbers are checked again.
    pub fn restore(id: u64, sources: Vec<(String, String)>) -> Result<Self, Problem> {
        let mut tables = Tables::default();
        for (name, text) in &sources {
            merge(&mut tables, Path::new(name), text)?;
        }
        Ok(Self { id, sources, tables })
    }

    /// Loads the built-in files together with those of the data directory's `outposts` folder.
    pub(super) fn load(folder: Option<&Path>) -> Result<Self, Problem> {
        let mut found = ModFiles::default();
        if let Some(folder) = folder {
            found.scan(folder, "outposts/", 1)?;
        }
        let mut sources: Vec<_> =
            OUTPOSTS.iter().map(|(name, text)| ((*name).to_owned(), (*text).to_owned())).collect();
        let mut total_bytes = 0;
        for (name, path) in &found.paths {
            let text = textfile::read(path, textfile::MAX_BYTES)?;
            count_bytes(&mut total_bytes, &text, path)?;
            match sources.iter_mut().find(|(known, _)| known == name) {
                Some((_, built_in)) => *built_in = text,
                None => sources.push((name.clone(), text)),
            }
        }
        let path_of =
            |name: &str| found.paths.get(name).cloned().unwrap_or_else(|| format!("the built-in {name}").into());
        Self::parse_from(sources, &path_of)
    }

    /// Merges the mods' `outposts` folders over this content.
    pub(super) fn with_mods(self, folders: &[PathBuf]) -> Result<Self, Problem> {
        let Some(tree) = mods::merge(&self.sources, folders)? else { return Ok(self) };
        let sources = mods::sources(&tree)?;
        Self::parse_from(sources, &|_| tree.file().to_owned()).map_err(|problem| super::merge::blame(&tree, problem))
    }

    fn parse_from(sources: Vec<(String, String)>, path_of: &dyn Fn(&str) -> PathBuf) -> Result<Self, Problem> {
        let (mut tables, mut origins, mut digest) = (Tables::default(), BTreeMap::new(), Sha256::new());
        for (name, text) in &sources {
            let file = merge(&mut tables, &path_of(name), text)?;
            origins.extend(values::things(&file).into_iter().map(|thing| (thing, name.as_str())));
            digest = digest.chain_update(name).chain_update([0]).chain_update(text).chain_update([0]);
        }
        let checker = Checker { tables: &tables, origins, path_of };
        checker.check()?;
        reach::check(&checker)?;
        let id = digest.finalize().first_chunk().copied().map_or(0, u64::from_be_bytes) >> 11;
        Ok(Self { id, sources, tables })
    }
}

/// Adds a file's size to the `total`, which has a limit.
fn count_bytes(total: &mut usize, text: &str, path: &Path) -> Result<(), Problem> {
    *total += text.len();
    if *total > MAX_TOTAL_BYTES {
        let cause = format!("takes the files of outposts over the limit of {} MiB", MAX_TOTAL_BYTES >> 20);
        return Err(Problem::new(path, cause).remedy("Remove some of them."));
    }
    Ok(())
}

/// Adds one file to the tables, and returns its values.
fn merge(tables: &mut Tables, path: &Path, text: &str) -> Result<toml::Table, Problem> {
    tables.merge(textfile::from_toml(path, text)?);
    let file: toml::Table = textfile::from_toml(path, text)?;
    values::check(path, &file)?;
    Ok(file)
}

impl ModFiles {
    fn scan(&mut self, folder: &Path, prefix: &str, depth: usize) -> Result<(), Problem> {
        if depth > MAX_DEPTH {
            return Err(Problem::new(folder, format!("is more than {MAX_DEPTH} folders deep")).remedy("Move it up."));
        }
        let unreadable = |error: std::io::Error| textfile::unreadable(folder, &error);
        for entry in folder.read_dir().map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            self.entries_seen += 1;
            if self.entries_seen > MAX_ENTRIES {
                let cause = format!("takes the folder of outposts over the limit of {MAX_ENTRIES} files");
                return Err(Problem::new(folder, cause).remedy("Remove some of them."));
            }
            let (path, own_name) = (entry.path(), entry.file_name().to_string_lossy().to_lowercase());
            // Editors and version control keep their own files under such names.
            if own_name.starts_with('.') {
                continue;
            }
            if path.is_dir() {
                self.scan(&path, &format!("{prefix}{own_name}/"), depth + 1)?;
            } else if own_name.ends_with(".toml")
                && let Some(twin) = self.paths.insert(format!("{prefix}{own_name}"), path)
            {
                let problem = Problem::new(&twin, "has a twin whose name differs only in letter case");
                return Err(problem.remedy("Remove one of them."));
            }
        }
        Ok(())
    }
}
