//! A [`Collection`] lets a back end handle documents without knowing their type.

use std::{any::Any, collections::BTreeMap, io, path::Path, sync::Arc};

use super::{AnyDocument, Document, Entry, FileDocument, Key};
use crate::textfile::{self, Problem};

/// No larger document is committed, and no larger file is written or read.
pub(super) const DOCUMENT_MAX_BYTES: usize = 16 << 20;
const USUAL_BYTES: usize = 1024;
const ROW_REMEDY: &str =
    "If a newer server has written it, upgrade this one. Otherwise correct its row in harvest_documents.";

type Erased = dyn Any + Send + Sync;
type Decoded = Result<AnyDocument, Problem>;
type Patched = Result<(AnyDocument, usize), Problem>;
type Object<T> = BTreeMap<String, T>;

/// The functions of one [`Document`] type.
#[derive(Clone, Copy)]
pub struct Collection {
    pub name: &'static str,
    pub(super) encode: fn(&Erased, &mut Vec<u8>) -> io::Result<()>,
    pub(super) decode: fn(&Path, &str) -> Decoded,
    /// Says what is wrong with a document that lies three objects deep, so that the problem names the keys above it.
    pub(super) check_nested: fn(&Path, &str) -> Option<Problem>,
    pub(super) entries: fn(&Erased, &str) -> Vec<Entry>,
    pub(super) files: Option<FileFunctions>,
    pub(super) is_mirrored: bool,
    pub(super) is_transient: bool,
}

/// The functions of one [`FileDocument`] type. Its files are in a folder with the collection's name.
#[derive(Clone, Copy)]
pub(super) struct FileFunctions {
    pub key_of: fn(&str) -> Option<Key>,
    pub file_stem: fn(&Erased) -> String,
    pub entries_of_unreadable: fn(&str) -> Vec<Entry>,
    pub sequence: fn(&Erased) -> u64,
    pub print: fn(&Erased) -> io::Result<Vec<u8>>,
    pub parse: fn(&Path, &str, &str) -> Decoded,
    /// The arguments are the state after, the state before, and where to write.
    pub write_patch: fn(&Erased, &Erased, &mut Vec<u8>) -> bool,
    pub apply_patches: fn(&Path, &str, &[&str]) -> Patched,
}

impl Collection {
    /// Describes the collection of a type that lives in the database alone.
    pub const fn of<D: Document>() -> Self {
        Self {
            name: D::COLLECTION,
            encode: |document, json| Ok(serde_json::to_writer(json, typed::<D>(document)?)?),
            decode: |origin, json| Ok(Arc::new(textfile::from_json::<D>(origin, json)?)),
            check_nested: |origin, json| textfile::from_json::<Object<Object<Object<D>>>>(origin, json).err(),
            entries: |document, key| typed::<D>(document).map(|document| document.entries(key)).unwrap_or_default(),
            files: None,
            is_mirrored: false,
            is_transient: false,
        }
    }

    /// Describes the collection of a type that has a file for each document.
    pub const fn of_files<D: FileDocument>() -> Self {
        let files = FileFunctions {
            key_of: D::key_of,
            file_stem: |document| typed(document).map(D::file_stem).unwrap_or_default(),
            entries_of_unreadable: D::entries_of_unreadable,
            sequence: |document| typed(document).map_or(0, D::sequence),
            print: |document| textfile::print_json(typed::<D>(document)?),
            parse: |file, key, text| Ok(Arc::new(D::parse(file, key, text)?)),
            write_patch: |after, before, json| match (typed::<D>(after), typed(before)) {
                (Ok(after), Ok(before)) => after.write_patch(before, json),
                _ => false,
            },
            apply_patches: |journal, whole, patches| {
                let (document, applied) = D::apply_patches(journal, whole, patches)?;
                Ok((Arc::new(document), applied))
            },
        };
        Self { files: Some(files), ..Self::of::<D>() }
    }

    /// Has every server of the world told of each write, because they all keep these documents in memory.
    pub const fn mirrored(self) -> Self {
        Self { is_mirrored: true, ..self }
    }

    /// Makes each document last only as long as the server that has written it last is part of the world.
    pub const fn transient(self) -> Self {
        Self { is_transient: true, ..self }
    }

    /// Returns a document as a row of PostgreSQL holds it.
    pub(super) fn print_row(&self, document: &AnyDocument) -> io::Result<String> {
        let mut json = Vec::with_capacity(USUAL_BYTES);
        (self.encode)(&**document, &mut json)?;
        if json.len() > DOCUMENT_MAX_BYTES {
            return Err(too_large());
        }
        String::from_utf8(json).map_err(io::Error::other)
    }

    pub(super) fn read_row(&self, key: &str, body: &str) -> Decoded {
        let origin = format!("the database's document {}/{key}", self.name);
        (self.decode)(Path::new(&origin), body).map_err(|problem| problem.line(None).with_remedy(ROW_REMEDY))
    }
}

pub(super) fn named<'a>(collections: &'a [Collection], name: &str) -> io::Result<&'a Collection> {
    collections.iter().find(|collection| collection.name == name).ok_or_else(|| unknown(name))
}

pub(super) fn unknown(collection: &str) -> io::Error {
    io::Error::other(format!("this version of the server has no collection `{collection}`"))
}

pub(super) fn too_large() -> io::Error {
    io::Error::new(
        io::ErrorKind::FileTooLarge,
        format!("a document is over the limit of {} MiB", DOCUMENT_MAX_BYTES >> 20),
    )
}

fn typed<D: Document>(document: &Erased) -> io::Result<&D> {
    document.downcast_ref().ok_or_else(|| io::Error::other(format!("two types share the collection {}", D::COLLECTION)))
}
