//! Reads the latest committed state from a [`Store`]. Every call blocks.

use std::io;

use rusqlite::Connection;

use super::{
    database::{documents, documents::Content, lists},
    disk::Stamp,
    folder::Folder,
    slot::{Index, Slot, State},
    store::Store,
};
use crate::storage::{AnyDocument, Listing, Query, StorageError, Version, Wanted};

/// A document with its version, or `None` if there is no such document.
pub type Found = Option<(Version, AnyDocument)>;

/// Reads a document of any collection.
pub fn get(store: &Store, collection: &str, key: &str) -> Result<Found, StorageError> {
    if let Some(folder) = store.folder(collection) {
        return get_from_folder(store, folder, key);
    }
    let collection = store.collection(collection)?;
    let Some((version, body)) = query(store, |connection| documents::body(connection, collection.name, key))? else {
        return Ok(None);
    };
    Ok(Some((version, documents::decode(&store.directory.database(), collection, key, &body)?)))
}

/// Answers for a file document from its slot, if that takes no reading.
pub fn get_from_memory(slot: Option<&Slot>) -> Option<Found> {
    match slot {
        None | Some(Slot { state: State::Removed, .. }) => Some(None),
        Some(Slot { state: State::Unfiled { document, .. }, version, .. }) => Some(Some((*version, document.clone()))),
        Some(_) => None,
    }
}

/// Returns whether a document that has no file exists.
pub fn exists(store: &Store, collection: &str, key: &str) -> Result<bool, StorageError> {
    let name = store.collection(collection)?.name;
    Ok(query(store, |connection| documents::version(connection, name, key))?.is_some())
}

pub fn list(store: &Store, stretch: &Query, wanted: Wanted) -> Result<Listing, StorageError> {
    let (found, bodies, total) = query(store, |connection| {
        let (found, mut bodies) = (lists::rows(connection, stretch, &store.collections)?, Vec::new());
        if wanted.documents {
            for (row, collection) in found.iter().filter(|(_, collection)| collection.files.is_none()) {
                bodies.extend(documents::body(connection, collection.name, &row.key)?);
            }
        }
        Ok((found, bodies, if wanted.total { lists::count(connection, stretch)? } else { 0 }))
    })?;
    if wanted.documents && bodies.len() != found.len() {
        let cause = format!("the list {} has entries whose documents are not in the database", stretch.list.name);
        return Err(io::Error::other(cause).into());
    }
    let (file, mut bodies, mut rows) = (store.directory.database(), bodies.into_iter(), Vec::new());
    for (mut row, collection) in found {
        if let Some((version, body)) = bodies.next() {
            row.document = Some((version, documents::decode(&file, collection, &row.key, &body)?));
        }
        rows.push(row);
    }
    Ok(Listing { rows, total })
}

fn query<T>(store: &Store, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> io::Result<T> {
    let answer = store.readers.read(work);
    // Whoever has seen a batch in the database must find it in the slots too.
    drop(store.publishing.lock());
    answer
}

fn get_from_folder(store: &Store, folder: &Folder, key: &str) -> Result<Found, StorageError> {
    loop {
        let was_blocked = folder.unblock(key)?;
        let Some(before) = folder.slot(key) else { return Ok(None) };
        if let Some(found) = get_from_memory(Some(&before)) {
            if was_blocked && let Some((version, document)) = &found {
                index_again(store, folder, key, *version, None, document);
            }
            return Ok(found);
        }
        let read = folder.read(key, before.name.as_deref());
        // If a commit has come in between, the file may belong to another version.
        if let Some(after) =
            folder.slot(key).filter(|after| after.version == before.version && !after.is_ahead_of_file())
        {
            let (stamp, document) = read?;
            if after.stamp != Some(stamp) {
                index_again(store, folder, key, before.version, Some(stamp), &document);
            }
            return Ok(Some((before.version, document)));
        }
    }
}

/// Gives the lists the entries of a file that was edited or corrected while the server ran.
///
/// The version stays, so that a player who is logged in can go on, and their file is written from memory.
fn index_again(
    store: &Store,
    folder: &Folder,
    key: &str,
    version: Version,
    stamp: Option<Stamp>,
    document: &AnyDocument,
) {
    let mut writer = store.writer.lock();
    match folder.slots.lock().get_mut(key).filter(|slot| slot.version == version) {
        Some(slot) => {
            (slot.stamp, slot.index) = (None, Index::Doubtful);
            if matches!(slot.state, State::Blocked(None)) {
                slot.state = State::Filed;
            }
        }
        None => return,
    }
    let (name, entries) = (folder.collection.name, (folder.collection.entries)(&**document, key));
    let put = |connection: &Connection| documents::put(connection, name, key, Content::File(stamp), &entries);
    // If this fails, the next read, commit or start does it.
    if writer.database.transact(put).is_ok()
        && let Some(slot) = folder.slots.lock().get_mut(key)
    {
        slot.stamp = stamp;
    }
}
