//! The key by which SSH clients know the server. It is a document, so the servers of one database have the same.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::{
    framework::Services,
    storage::{Document, Key, StorageError, Transaction},
};

/// The seed of an Ed25519 key.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct HostKey {
    #[serde(with = "hex")]
    seed: [u8; 32],
}

impl Document for HostKey {
    const COLLECTION: &'static str = "ssh_host_key";
}

/// Returns the seed, if SSH is on.
pub fn host_key(services: &Services) -> Option<[u8; 32]> {
    services.state::<OnceLock<HostKey>>().get().map(|key| key.seed)
}

/// Reads the key, or makes it. Of servers that start together, one makes it and the others read that.
pub async fn start(services: &Services) -> Result<(), StorageError> {
    let (key, known) = (Key::from("0"), services.state::<OnceLock<HostKey>>());
    while services.config.ssh.listen.0.is_some() && known.get().is_none() {
        if let Some(stored) = services.storage.get::<HostKey>(&key).await? {
            known.get_or_init(|| *stored);
            break;
        }
        let mut transaction = Transaction::default();
        transaction.insert::<HostKey>(key.clone(), HostKey { seed: rand::random() });
        match services.storage.commit(transaction).await {
            Ok(_) | Err(StorageError::Conflict) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
