//! [`Sources`] is the text of all that decides how the game plays, so that a database can hand it to every server.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Component, Path},
};

use serde::{Deserialize, Serialize};

use super::{
    Content, OutpostContent,
    files::{BUILT_IN, Files, OUTPOSTS},
};
use crate::textfile::Problem;

/// Every file of numbers, and those files of messages that a data directory has supplied. The built-in messages are left out,
/// because they go with the code that fills them in.
#[derive(Clone, PartialEq, Eq, Deserialize, Serialize)]
pub struct Sources {
    /// Whether any file differed from the built-in one, in the server that has read them.
    pub is_modded: bool,
    /// The text of each file, by its path within a data directory.
    files: BTreeMap<String, String>,
}

impl Sources {
    pub(super) fn of(found: &Files, outposts: &OutpostContent) -> Result<Self, Problem> {
        let is_built_in =
            |name: &str, text: &str| BUILT_IN.iter().chain(OUTPOSTS).any(|built_in| *built_in == (name, text));
        let mut files: BTreeMap<String, String> = outposts.sources.iter().cloned().collect();
        for (name, _) in BUILT_IN.iter().filter(|(name, _)| !name.ends_with(".ftl")) {
            files.insert((*name).to_owned(), found.parse(name, |_, text| Ok(text.to_owned()))?);
        }
        for (language, messages) in &found.messages {
            let named = messages.iter().map(|(name, file)| (format!("locales/{language}/{name}"), file.text.clone()));
            files.extend(named.filter(|(name, text)| !is_built_in(name, text)));
        }
        Ok(Self { is_modded: files.iter().any(|(name, text)| !is_built_in(name, text)), files })
    }

    /// Loads the content, as it would be loaded from a data directory with these files.
    pub fn load(&self) -> Result<Content, Problem> {
        let written = tempfile::tempdir().and_then(|folder| self.write_to(folder.path()).map(|()| folder));
        let folder = written.map_err(|error| {
            Problem::new(&std::env::temp_dir(), format!("can't be written to: {error}"))
                .remedy("Set TMPDIR to another directory.")
        })?;
        Content::load(Some(folder.path()))
    }

    /// Writes the files as a data directory.
    pub fn write_to(&self, folder: &Path) -> io::Result<()> {
        for (name, text) in &self.files {
            if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
                return Err(io::Error::other(format!("{name:?} is no path within a data directory")));
            }
            let file = folder.join(name);
            fs::create_dir_all(file.parent().unwrap_or(folder))?;
            fs::write(file, text)?;
        }
        Ok(())
    }
}
