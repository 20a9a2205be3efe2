//! What replays, dailies and sieges rest on: the world's [`Founding`], and every version of the content that runs have
//! been played under. [`Archive`] holds both in memory.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{
    content::ContentVersion,
    framework,
    framework::{Feature, Services},
    rules::{
        catacombs::{ContentId, RecordedItem, Replay, daily::Day},
        dice::Seed,
    },
    storage::{self, Collection, Document, Entry, Key, List, Query, StorageError, Transaction},
};

pub static FEATURE: Feature = Feature {
    collections: &[Collection::of::<Founding>(), Collection::of::<ArchivedContent>()],
    configure: Some(|services| Box::pin(configure(services))),
    observe: Some(|services, write, _| {
        if write.collection == ArchivedContent::COLLECTION {
            services.derived::<State>().is_stored.store(true, Ordering::Relaxed);
        }
    }),
    // Whatever a start could not store goes with the first commit that succeeds, so a start needs no room on the disk.
    amend: Some((
        |services, _, _| !services.derived::<State>().is_stored.load(Ordering::Relaxed),
        |services, _, draft| {
            of(services).store(services, &mut draft.transaction);
            Box::pin(async { Ok(()) })
        },
    )),
    ..Feature::NONE
};

const ALL_VERSIONS: List = List::plain("content_versions");
const FOUNDING_KEY: &str = "0";

/// The document that is made once for a world.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Founding {
    /// Sieges are counted from this Unix time.
    pub at_ms: u64,
    /// Each day's seed is made from this.
    #[serde(with = "hex")]
    secret: Seed,
}

/// One version of the content, as it is stored and as a replay's file has it.
#[derive(Clone, Deserialize, Serialize)]
pub struct ArchivedContent(#[serde(with = "ContentText")] pub ContentVersion);

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, remote = "ContentVersion")]
struct ContentText {
    catacombs: String,
    difficulty: String,
}

/// All of the archive. Only a reload changes it.
#[derive(Default)]
pub struct Archive {
    pub founding: Founding,
    /// This is the number of the document that holds the content in use.
    pub current: u64,
    /// A version that has been edited gets another id, under which no replay looks for it.
    versions: BTreeMap<ContentId, (u64, ArchivedContent)>,
}

#[derive(Default)]
struct State {
    archive: OnceLock<Arc<Archive>>,
    is_stored: AtomicBool,
}

impl Document for Founding {
    const COLLECTION: &'static str = "founding";
}

impl Document for ArchivedContent {
    const COLLECTION: &'static str = "editions";

    fn entries(&self, key: &str) -> Vec<Entry> {
        vec![ALL_VERSIONS.entry("", &[storage::id_of(key)])]
    }
}

pub fn of(services: &Services) -> Arc<Archive> {
    services.derived::<State>().archive.get().cloned().unwrap_or_default()
}

impl Founding {
    /// One day's seed tells nothing of another's.
    pub fn seed_of(&self, day: Day) -> Seed {
        Sha256::new().chain_update(self.secret).chain_update(day.0.to_le_bytes()).finalize().into()
    }
}

impl Archive {
    /// Returns the id of the content that the document with this number holds.
    pub fn content_id(&self, number: u64) -> Option<ContentId> {
        self.versions.iter().find(|(_, (known, _))| *known == number).map(|(id, _)| *id)
    }

    /// Returns the versions that a replay was played under.
    pub fn content_of(&self, replay: &Replay) -> Vec<ArchivedContent> {
        let named = |item| if let RecordedItem::Content(id) = item { Some(id) } else { None };
        let used: BTreeSet<ContentId> = RecordedItem::all(&replay.moves).filter_map(named).collect();
        used.iter().filter_map(|id| Some(self.versions.get(id)?.1.clone())).collect()
    }

    fn store(&self, services: &Services, transaction: &mut Transaction) {
        transaction.put::<Founding>(FOUNDING_KEY.into(), self.founding);
        transaction
            .put::<ArchivedContent>(storage::key_of(self.current), ArchivedContent(services.content.version.clone()));
    }
}

async fn configure(services: &Services) -> anyhow::Result<()> {
    // Of servers that start together on one database, one founds the world and the others read that.
    let (archive, is_stored) = loop {
        let (archive, missing) = read(services).await?;
        match framework::commit_alone(services, missing).await {
            Err(StorageError::Conflict) => {}
            Err(error) if services.cluster.is_some() => return Err(error.into()),
            outcome => break (archive, outcome.is_ok()),
        }
    };
    let parsed =
        ContentVersion::parse_all(archive.versions.values().map(|(_, version)| &version.0), &services.content.rules);
    for failure in parsed.failures() {
        tracing::warn!("some replays can't be played: {failure}");
    }
    services.content_versions.get_or_init(|| Arc::new(parsed));
    let state = services.derived::<State>();
    state.archive.get_or_init(|| Arc::new(archive));
    state.is_stored.store(is_stored, Ordering::Relaxed);
    Ok(())
}

/// Returns the archive with the content in use, and the transaction that stores what is not stored of it.
async fn read(services: &Services) -> Result<(Archive, Transaction), StorageError> {
    let (storage, content, mut missing) = (&services.storage, &services.content, Transaction::default());
    let founding = storage.get::<Founding>(&Key::from(FOUNDING_KEY)).await?.map(|stored| *stored.document);
    let stored = storage.documents::<ArchivedContent>(Query::of(ALL_VERSIONS, "")).await?;
    let mut versions: BTreeMap<_, _> =
        stored.iter().map(|version| (version.0.id(), (version.id(), (*version.document).clone()))).collect();
    let unused = stored.last().map_or(1, |last| last.id() + 1);
    let (current, _) = *versions.entry(content.version.id()).or_insert_with(|| {
        missing.insert::<ArchivedContent>(storage::key_of(unused), ArchivedContent(content.version.clone()));
        (unused, ArchivedContent(content.version.clone()))
    });
    let founding = founding.unwrap_or_else(|| {
        let founding = Founding { at_ms: services.now_ms(), secret: rand::random() };
        missing.insert::<Founding>(FOUNDING_KEY.into(), founding);
        founding
    });
    Ok((Archive { founding, current, versions }, missing))
}
