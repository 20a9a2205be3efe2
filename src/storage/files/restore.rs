//! A [`Restorer`] makes a new state directory from the documents of another back end.

use std::{io, path::Path, sync::Arc};

use super::{FileBackend, OnDamage};
use crate::{
    storage::{Backend, Census, Collection, RawDocument, StorageError, Transaction, Write, collection},
    textfile::Problem,
};

/// A checkpoint follows this much JSON, which bounds the memory and the journal.
const CHECKPOINT_BYTES: usize = 32 << 20;

/// A state directory that is being filled.
pub struct Restorer {
    backend: Arc<FileBackend>,
    collections: Vec<Collection>,
    unfiled_bytes: usize,
}

impl Restorer {
    pub fn begin(root: &Path, collections: Vec<Collection>) -> Result<Self, Problem> {
        let (backend, _) = FileBackend::open(root, collections.clone(), OnDamage::Refuse)?;
        Ok(Self { backend, collections, unfiled_bytes: 0 })
    }

    pub async fn add(&mut self, documents: Vec<RawDocument>) -> Result<(), StorageError> {
        let mut transaction = Transaction::default();
        for RawDocument { collection, key, body } in documents {
            let collection = collection::named(&self.collections, &collection)?;
            let document = Some(collection.read_row(&key, &body)?);
            transaction.writes.push(Write {
                collection: collection.name,
                key: key.into(),
                document,
                same_entries: false,
            });
            self.unfiled_bytes += body.len();
        }
        self.backend.commit(transaction).await?;
        if self.unfiled_bytes >= CHECKPOINT_BYTES {
            self.unfiled_bytes = 0;
            self.backend.checkpoint().await?;
        }
        Ok(())
    }

    /// Closes the directory, once it has every document that the census has counted.
    pub async fn finish(self, census: &Census) -> Result<(), StorageError> {
        self.backend.raise_last_ids(&census.last_ids)?;
        self.backend.close().await?;
        let (has, wants) = (super::census(self.backend.directory().root(), &self.collections)?.total(), census.total());
        if has != wants {
            return Err(io::Error::other(format!("the copy has {has} documents of {wants}")).into());
        }
        Ok(())
    }
}
