//! What replays and dailies rest on: every edition of the rules, and the secret behind each day's seed.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use sha2::{Digest, Sha256};

use super::Deal;
use crate::{
    content::{Content, ContentVersion},
    rules::{
        Rules, Survivor,
        catacombs::daily::Day,
        catacombs::{ContentId, ContentVersions, RecordedItem, Replay},
        dice::Seed,
    },
    store::{
        Contents, Edit, Entry, Shelf, Shelves,
        entry::{Descent, Founding},
    },
};

pub struct Archive {
    pub editions: Arc<ContentVersions>,
    pub founding: Founding,
    /// As they were written, each with its number on the shelf.
    texts: BTreeMap<ContentId, (u64, ContentVersion)>,
    /// The entry of the content in use.
    current: u64,
    /// As the start found it.
    descent: Option<Descent>,
    descent_id: u64,
    /// These go with every commit until one succeeds, so that a start needs no room on the disk.
    additions: Vec<Edit>,
    stored: AtomicBool,
}

impl Archive {
    /// An edition that has been edited is filed under another id, where no replay looks for it.
    pub fn of(shelves: &Shelves, content: &Content, now_ms: u64) -> Self {
        let Contents { mut last_id, entries } = shelves.contents.get(&Shelf::Archive).cloned().unwrap_or_default();
        let (mut founding, mut texts, mut additions) = (None, BTreeMap::new(), Vec::new());
        let (mut descent, mut descent_id) = (None, None);
        for (id, entry) in entries {
            match &*entry {
                Entry::Founding(stored) => founding = Some(*stored),
                Entry::Edition(edition) => drop(texts.insert(edition.id(), (id, edition.clone()))),
                Entry::Descent(stored) => (descent, descent_id) = (Some(*stored), Some(id)),
                _ => {}
            }
        }
        let mut add = |entry| {
            last_id += 1;
            additions.push(Edit::put(last_id, entry));
            last_id
        };
        let founding = founding.unwrap_or_else(|| {
            let founding = Founding { at_ms: now_ms, secret: rand::random() };
            add(Entry::Founding(founding));
            founding
        });
        let edition = &content.version;
        let (current, _) =
            *texts.entry(edition.id()).or_insert_with(|| (add(Entry::Edition(edition.clone())), edition.clone()));
        let descent_id = descent_id.unwrap_or(last_id + 1);
        let editions = Arc::new(ContentVersion::parse_all(texts.values().map(|(_, text)| text), &content.rules));
        for error in editions.failures() {
            tracing::warn!(%error, "replays under an archived version of the content can't be played");
        }
        Self { editions, founding, texts, current, descent, descent_id, additions, stored: AtomicBool::new(false) }
    }

    pub fn editions_of(&self, replay: &Replay) -> Vec<ContentVersion> {
        let used = RecordedItem::all(&replay.moves)
            .filter_map(|cue| if let RecordedItem::Content(id) = cue { Some(id) } else { None });
        used.collect::<BTreeSet<_>>().iter().filter_map(|id| Some(self.texts.get(id)?.1.clone())).collect()
    }

    /// An edit that changes nothing, and is larger than a move.
    pub(super) fn probe(&self) -> Vec<Edit> {
        self.texts.values().take(1).map(|(id, edition)| Edit::put(*id, Entry::Edition(edition.clone()))).collect()
    }

    /// One day's seed tells nothing of another's.
    pub fn seed_of(&self, day: Day) -> Seed {
        Sha256::new().chain_update(self.founding.secret).chain_update(day.0.to_le_bytes()).finalize().into()
    }

    /// A daily try keeps the content that it began under, so that a retuning favours nobody.
    pub fn rules_of_try(&self, survivor: &Survivor) -> Option<&Rules> {
        let run = survivor.current_run().filter(|_| survivor.in_daily)?;
        Some(self.editions.get(run.recording.as_ref()?.content_id()?).ok()?)
    }

    pub(super) fn unstored(&self) -> &[Edit] {
        if self.stored.load(Ordering::Relaxed) { &[] } else { &self.additions }
    }

    pub(super) fn mark_stored(&self) {
        if !self.unstored().is_empty() {
            self.stored.store(true, Ordering::Relaxed);
        }
    }
}

impl<'w> Deal<'w> {
    /// The content for a try that begins on `day`. The day's first try settles it.
    pub fn join_descent(&mut self, day: Day) -> &'w Rules {
        let archive = &self.world.archive;
        let settled = archive.descent.filter(|descent| descent.day == day);
        let descent = settled.unwrap_or(Descent { day, edition: archive.current });
        self.draft.put(archive.descent_id, Entry::Descent(descent));
        let edition = archive.texts.iter().find(|(_, (entry, _))| *entry == descent.edition);
        edition.and_then(|(id, _)| archive.editions.get(*id).ok()).map_or(&self.world.rules, |rules| rules)
    }
}
