//! Reads a state directory without locking or changing it, so it is safe beside a running server.
//!
//! The journal is always read first, because what leaves it in the meantime is in the files and the database by then.

use std::{path::Path, sync::Arc};

use rusqlite::Connection;

use super::{
    Directory, SALVAGE_REMEDY,
    database::{self, connection, documents, failure, numbers},
    folder::Folder,
    journal::JournalState,
    migration::{self, Layout},
    scan::{Findings, Latest, Scan},
};
use crate::{
    storage::{AnyDocument, Census, Collection, FileDocument},
    textfile::Problem,
};

type Visit<'a> = &'a mut dyn FnMut(&'static str, &str, AnyDocument);

/// Shows `visit` the latest state of every document of these collections, with its collection and key. It works on
/// format 1, on a killed server's directory and on a read-only one. A damaged database is an error.
pub fn inspect(root: &Path, collections: &[Collection], visit: Visit) -> Result<Findings, Problem> {
    let directory = Directory::at(root);
    directory.refuse_draft()?;
    let mut replay = JournalState::of(&directory, collections)?;
    let mut findings = Findings::of(&directory, &mut replay)?;
    let folders: Vec<Folder> = collections.iter().filter_map(|collection| Folder::of(&directory, collection)).collect();
    let mut stamps = Vec::new();
    let file = match migration::layout(&directory)? {
        Layout::Current => Some(directory.database()),
        Layout::Imported(file) => Some(file),
        Layout::Shelves => None,
    };
    if let Some(file) = file {
        let unreadable = |error| connection::unreadable(&file, &error);
        let snapshot = connection::open_snapshot(&file).map_err(unreadable)?;
        database::check_format(&file, &snapshot)?;
        check_structure(&snapshot).map_err(failure).map_err(unreadable)?;
        for collection in collections.iter().filter(|collection| collection.files.is_none()) {
            visit_rows(&file, &snapshot, collection, &mut replay, visit).map_err(failure).map_err(unreadable)??;
        }
        for folder in &folders {
            stamps.push(documents::stamps(&snapshot, folder.collection.name).map_err(failure).map_err(unreadable)?);
        }
    } else {
        visit_shelves(&directory, collections, &mut replay, visit)?;
    }
    let mut stamps = stamps.into_iter();
    for folder in &folders {
        let (name, stamps) = (folder.collection.name, stamps.next().unwrap_or_default());
        let scan =
            Scan { directory: &directory, folder, journaled: replay.take(name), stamps, reads_unchanged_files: true };
        scan.run(&mut findings, |scanned| {
            if let Latest::InFile(_, document) | Latest::InJournal(document) | Latest::Unreadable(Some(document)) =
                scanned.latest
            {
                visit(name, &scanned.key, document);
            }
        })?;
    }
    Ok(findings)
}

/// Counts what the directory of a server that has stopped cleanly holds.
pub fn census(root: &Path, collections: &[Collection]) -> Result<Census, Problem> {
    let file = Directory::at(root).database();
    let count = || {
        let snapshot = connection::open_snapshot(&file)?;
        let mut census = Census { documents: documents::count_all(&snapshot).map_err(failure)?, ..Census::default() };
        for Collection { name, .. } in collections {
            let id = numbers::last_id(&snapshot, name).map_err(failure)?;
            census.last_ids.extend((id > 0).then(|| ((*name).to_owned(), id)));
        }
        Ok(census)
    };
    count().map_err(|error| connection::unreadable(&file, &error))
}

/// Reads the latest state of one document, without the others.
pub fn look_up<D: FileDocument>(root: &Path, key: &str) -> Result<Option<Arc<D>>, Problem> {
    let (directory, collection) = (Directory::at(root), Collection::of_files::<D>());
    directory.refuse_draft()?;
    let mut replay = JournalState::of(&directory, &[collection])?;
    if let Some(damage) = replay.damage.pop() {
        return Err(damage.with_remedy(SALVAGE_REMEDY));
    }
    let Some(folder) = Folder::of(&directory, &collection) else { return Ok(None) };
    let latest = match replay.take(collection.name).remove(key) {
        Some(journaled) if journaled.was_ever_removed => journaled.document,
        journaled => {
            let name = folder.list()?.into_iter().find(|(owner, _)| &**owner == key);
            let filed = name.map(|(_, name)| folder.read(key, Some(&name))).transpose()?.map(|(_, filed)| filed);
            match (journaled.and_then(|journaled| journaled.document), filed) {
                (Some(journaled), Some(filed)) if folder.is_newer(&journaled, &filed) => Some(journaled),
                (journaled, filed) => filed.or(journaled),
            }
        }
    };
    Ok(latest.and_then(|document| document.downcast().ok()))
}

/// Has SQLite look at every page, so that damage shows even where no document is read.
fn check_structure(snapshot: &Connection) -> rusqlite::Result<()> {
    let verdict: String = snapshot.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict == "ok" { Ok(()) } else { Err(connection::corrupt(&verdict)) }
}

/// Visits a collection in the database, with what the journal has beyond it. An inner error is about one document.
fn visit_rows(
    file: &Path,
    snapshot: &Connection,
    collection: &Collection,
    replay: &mut JournalState,
    visit: Visit,
) -> rusqlite::Result<Result<(), Problem>> {
    let (applied, mut newer) = (numbers::applied(snapshot)?, replay.take(collection.name));
    newer.retain(|_, journaled| journaled.position > applied);
    let visited = documents::visit_bodies(snapshot, collection.name, |key, body| {
        if !newer.contains_key(key) {
            visit(collection.name, key, documents::decode(file, collection, key, body)?);
        }
        Ok(())
    })?;
    for (key, journaled) in newer {
        if let Some(document) = journaled.document {
            visit(collection.name, &key, document);
        }
    }
    Ok(visited)
}

/// Visits the collections that format 1 keeps on shelves, with what the journal has of them.
fn visit_shelves(
    directory: &Directory,
    collections: &[Collection],
    replay: &mut JournalState,
    visit: Visit,
) -> Result<(), Problem> {
    let without_files = collections.iter().filter(|collection| collection.files.is_none());
    let newer: Vec<_> = without_files.map(|collection| (collection.name, replay.take(collection.name))).collect();
    migration::read_shelves(directory, collections, &mut |shelved| {
        let name = shelved.collection.name;
        if !newer.iter().any(|(collection, documents)| *collection == name && documents.contains_key(&shelved.key)) {
            visit(name, &shelved.key, shelved.document);
        }
        Ok(())
    })?;
    for (name, documents) in newer {
        for (key, journaled) in documents {
            if let Some(document) = journaled.document {
                visit(name, &key, document);
            }
        }
    }
    Ok(())
}
