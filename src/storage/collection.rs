//! A [`Collection`] lets a back end handle documents without knowing their type.

use std::{any::Any, collections::BTreeMap, io, path::Path, sync::Arc};

use super::{AnyDocument, Document, Entry, FileDocument, Key};
use crate::textfile::{self, Problem};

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
}

fn typed<D: Document>(document: &Erased) -> io::Result<&D> {
    document.downcast_ref().ok_or_else(|| io::Error::other(format!("two types share the collection {}", D::COLLECTION)))
}
