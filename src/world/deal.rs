//! One all-or-nothing change of the shelves, and perhaps of one hero.

use std::{io, sync::Arc};

use super::{Push, World, commons::Commons, post::Mailing};
use crate::{
    rules::{Nickname, nickname::Key, trade::Parcel},
    store::{Account, Edit, Entry, Shelf, entry::Delivery},
};

/// What it takes off a shelf is nobody else's to take, and goes back unless the deal is committed.
/// What it puts there shows only once it is.
pub struct Deal<'w> {
    pub(super) world: &'w World,
    pub(super) draft: Draft,
}

#[derive(Default)]
pub(super) struct Draft {
    edits: Vec<Edit>,
    taken: Vec<(u64, Entry)>,
    pub reserved: Option<(Key, Mailing)>,
    /// Goes to everyone once the deal is durable.
    pub announcement: Option<Box<Push>>,
}

impl Draft {
    pub fn put(&mut self, id: u64, entry: Entry) {
        self.edits.push(Edit::put(id, entry));
    }

    pub fn add(&mut self, commons: &mut Commons, entry: Entry) -> u64 {
        let id = commons.new_id(entry.shelf());
        self.put(id, entry);
        id
    }

    /// It stays in sight until the deal is committed.
    pub fn remove(&mut self, shelf: Shelf, id: u64) {
        self.edits.push(Edit::Remove(shelf, id));
    }

    /// It is removed, unless it is put again.
    pub fn take(&mut self, commons: &mut Commons, shelf: Shelf, id: u64) -> Option<Entry> {
        let entry = commons.remove(shelf, id)?;
        self.remove(shelf, id);
        self.taken.push((id, entry.clone()));
        Some(entry)
    }

    pub fn take_all(&mut self, commons: &mut Commons, shelf: Shelf, ids: Vec<u64>) {
        ids.into_iter().for_each(|id| drop(self.take(commons, shelf, id)));
    }

    pub fn deliver(&mut self, commons: &mut Commons, to: Nickname, parcel: Parcel) {
        self.add(commons, Entry::Delivery(Delivery { to, parcel }));
    }
}

impl World {
    pub fn deal(&self) -> Deal<'_> {
        Deal { world: self, draft: Draft::default() }
    }
}

impl Deal<'_> {
    /// Only the holder of the player's seat may call it.
    pub async fn commit_with(&mut self, account: Arc<Account>) -> Result<Arc<Account>, Arc<io::Error>> {
        let account = self.world.store.commit(account, self.edits_to_store()).await?;
        self.publish();
        Ok(account)
    }

    pub async fn commit(&mut self) -> Result<(), Arc<io::Error>> {
        if !self.draft.edits.is_empty() {
            self.world.store.commit_edits(self.edits_to_store()).await?;
            self.publish();
        }
        Ok(())
    }

    fn edits_to_store(&self) -> Vec<Edit> {
        [self.world.archive.unstored(), &self.draft.edits].concat()
    }

    fn publish(&mut self) {
        let Self { world, draft } = self;
        world.archive.mark_stored();
        if draft.edits.is_empty() {
            return;
        }
        draft.taken.clear();
        let mut commons = world.commons.lock();
        draft.edits.iter().for_each(|edit| commons.apply(edit));
        draft.reserved.take().into_iter().for_each(|place| commons.release(place));
        drop(commons);
        draft.announcement.take().into_iter().for_each(|push| world.online.broadcast(*push, None));
        for edit in std::mem::take(&mut draft.edits) {
            if let Edit::Put(_, entry) = edit
                && let Entry::Delivery(delivery) = &*entry
            {
                world.online.send(&delivery.to, Push::Post);
            }
        }
    }
}

impl Drop for Deal<'_> {
    fn drop(&mut self) {
        let Draft { taken, reserved, .. } = &mut self.draft;
        if !taken.is_empty() || reserved.is_some() {
            let mut commons = self.world.commons.lock();
            taken.drain(..).for_each(|(id, entry)| commons.put(id, entry));
            reserved.take().into_iter().for_each(|place| commons.release(place));
        }
    }
}
