//! What replays and dailies rest on: every edition of the rules, and the secret behind each day's seed.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use sha2::{Digest, Sha256};

use crate::{
    content::Content,
    game::{catacombs::Editions, daily::Day, dice::Seed},
    store::{Edit, Entry, Shelf, Shelves, entry::Founding},
};

pub struct Archive {
    pub editions: Arc<Editions>,
    pub founding: Founding,
    /// These go with every commit until one succeeds, so that a start needs no room on the disk.
    additions: Vec<Edit>,
    stored: AtomicBool,
}

impl Archive {
    /// An edition that has been edited is filed under another id, where no replay looks for it.
    pub fn of(shelves: &Shelves, content: &Content, now_ms: u64) -> Self {
        let (mut editions, mut founding, mut additions) = (Editions::new(), None, Vec::new());
        for entry in shelves.entries(Shelf::Archive) {
            match entry {
                Entry::Founding(stored) => founding = Some(*stored),
                Entry::Edition(edition) => {
                    editions.extend(edition.rules(&content.rules).map(|rules| (rules.edition, Arc::new(rules))));
                }
                _ => {}
            }
        }
        let founding = founding.unwrap_or_else(|| {
            let founding = Founding { at_ms: now_ms, secret: rand::random() };
            additions.push(Entry::Founding(founding));
            founding
        });
        if editions.insert(content.rules.edition, Arc::new(content.rules.clone())).is_none() {
            additions.push(Entry::Edition(content.edition.clone()));
        }
        let first_id = shelves.contents.get(&Shelf::Archive).map_or(0, |contents| contents.last_id) + 1;
        let additions = (first_id..).zip(additions).map(|(id, entry)| Edit::put(id, entry)).collect();
        Self { editions: Arc::new(editions), founding, additions, stored: AtomicBool::new(false) }
    }

    /// One day's seed tells nothing of another's.
    pub fn seed_of(&self, day: Day) -> Seed {
        Sha256::new().chain_update(self.founding.secret).chain_update(day.0.to_le_bytes()).finalize().into()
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
