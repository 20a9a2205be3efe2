//! A whole world on its way from one back end to another: a [`Census`], and then every [`RawDocument`].

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// What a world consists of.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Census {
    /// The number of documents in each collection.
    pub documents: BTreeMap<String, u64>,
    /// The highest id that each collection has given out.
    pub last_ids: BTreeMap<String, u64>,
}

/// A document as JSON.
#[derive(Deserialize, Serialize)]
pub struct RawDocument {
    pub collection: String,
    pub key: String,
    pub body: String,
}

impl Census {
    pub fn total(&self) -> u64 {
        self.documents.values().sum()
    }
}
