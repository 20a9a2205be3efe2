//! Letters and parcels, which wait for their player.

use super::{Deal, Paged, Rebuff, World, commons::Commons};
use crate::{
    rules::{Nickname, nickname::Key, tables::PostCap, trade::Parcel},
    store::{
        Account, Entry, Shelf,
        entry::{Letter, Report},
    },
};

const LETTERS_PER_PAGE: usize = 10;
const READ_LETTERS_LAST_MS: u64 = 30 * 24 * 3_600_000;
const UNREAD_LETTERS_LAST_MS: u64 = 365 * 24 * 3_600_000;
const REPORTS_PER_PLAYER: usize = 5;
const REPORTS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mailing {
    Letter,
    Gift,
}

impl Commons {
    pub(super) fn release(&mut self, place: (Key, Mailing)) {
        match self.in_the_post.get_mut(&place) {
            Some(count @ 2..) => *count -= 1,
            _ => drop(self.in_the_post.remove(&place)),
        }
    }

    fn letters_for<'a>(&'a self, reader: &'a Account) -> impl DoubleEndedIterator<Item = (u64, &'a Letter)> + Clone {
        self.letters.of(&reader.nickname).filter(|(_, letter)| !reader.radio.ignores(&letter.from))
    }
}

impl World {
    pub fn unread_letters(&self, reader: &Account) -> u64 {
        self.commons.lock().letters_for(reader).filter(|(_, letter)| !letter.read).count() as u64
    }

    pub fn parcels_for(&self, player: &Nickname) -> Vec<(u64, Parcel)> {
        self.commons.lock().deliveries.of(player).map(|(id, delivery)| (id, delivery.parcel.clone())).collect()
    }
}

impl Deal<'_> {
    /// Letters that have been read, or whose sender is ignored, make room for it.
    pub fn send_letter(&mut self, to: &Account, from: &Nickname, message: String) -> Result<(), Rebuff> {
        let (cap, commons) = (self.world.rules.world.post.letters, &mut *self.world.commons.lock());
        let unread = commons.letters_for(to).filter(|(_, letter)| !letter.read);
        let senders: Vec<bool> = unread.map(|(_, letter)| letter.from.is(from)).collect();
        self.reserve(commons, &to.nickname, Mailing::Letter, &senders, cap)?;
        let all = commons.letters.of(&to.nickname);
        let surplus = (all.clone().count() + 1).saturating_sub(cap.total as usize);
        let done_with = all.filter(|(_, letter)| letter.read || to.radio.ignores(&letter.from));
        let done_with = done_with.map(|(id, _)| id).take(surplus).collect();
        self.draft.take_all(commons, Shelf::Mail, done_with);
        let (to, from, sent_at_ms) = (to.nickname.clone(), from.clone(), self.world.clock.now_ms());
        self.draft.add(commons, Entry::Letter(Letter { to, from, message, sent_at_ms, read: false }));
        Ok(())
    }

    /// The first page has the newest. Those on this one are read once the deal is committed.
    pub fn read_letters(&mut self, reader: &Account, page: u64) -> Paged<Letter> {
        let commons = self.world.commons.lock();
        let letters = commons.letters_for(reader).rev();
        Paged::of(letters.clone(), letters.count(), page, LETTERS_PER_PAGE).reversed().filter_map(|(id, letter)| {
            if !letter.read {
                self.draft.put(id, Entry::Letter(Letter { read: true, ..letter.clone() }));
            }
            Some(letter.clone())
        })
    }

    /// Returns how many had been read, and so are thrown away.
    pub fn clear_letters(&mut self, reader: &Nickname) -> u64 {
        let commons = &mut *self.world.commons.lock();
        let read: Vec<u64> = commons.letters.of(reader).filter(|(_, letter)| letter.read).map(|(id, _)| id).collect();
        let count = read.len() as u64;
        self.draft.take_all(commons, Shelf::Mail, read);
        count
    }

    pub(super) fn clear_old_letters(&mut self, now_ms: u64) {
        let commons = &mut *self.world.commons.lock();
        let old = |letter: &Letter| {
            now_ms.saturating_sub(letter.sent_at_ms)
                > if letter.read { READ_LETTERS_LAST_MS } else { UNREAD_LETTERS_LAST_MS }
        };
        let old = commons.letters.iter().filter(|(_, letter)| old(letter)).map(|(id, _)| id).collect();
        self.draft.take_all(commons, Shelf::Mail, old);
    }

    pub fn send_gift(&mut self, to: &Nickname, from: &Nickname, parcel: Parcel) -> Result<(), Rebuff> {
        let (cap, commons) = (self.world.rules.world.post.gifts, &mut *self.world.commons.lock());
        let sender = |parcel: &Parcel| match parcel {
            Parcel::Gift { from: sender, .. } | Parcel::Medkit { from: sender } => Some(sender.is(from)),
            _ => None,
        };
        let senders: Vec<bool> = commons.deliveries.of(to).filter_map(|(_, waiting)| sender(&waiting.parcel)).collect();
        self.reserve(commons, to, Mailing::Gift, &senders, cap)?;
        self.draft.deliver(commons, to.clone(), parcel);
        Ok(())
    }

    pub fn claim_parcels(&mut self, ids: Vec<u64>) {
        self.draft.take_all(&mut self.world.commons.lock(), Shelf::Parcels, ids);
    }

    pub fn report(&mut self, from: &Nickname, message: String) -> Result<(), Rebuff> {
        let commons = &mut *self.world.commons.lock();
        if commons.reports.of(from).count() >= REPORTS_PER_PLAYER || commons.reports.iter().len() >= REPORTS {
            return Err(Rebuff::TooManyReports);
        }
        let report = Report { from: from.clone(), message, at_ms: self.world.clock.now_ms() };
        self.draft.add(commons, Entry::Report(report));
        Ok(())
    }

    /// `waiting` tells of each that is waiting whether it is from this sender.
    fn reserve(
        &mut self,
        commons: &mut Commons,
        to: &Nickname,
        mailing: Mailing,
        waiting: &[bool],
        cap: PostCap,
    ) -> Result<(), Rebuff> {
        let place = (to.key().clone(), mailing);
        if waiting.iter().filter(|own| **own).count() as u64 >= cap.from_one {
            return Err(Rebuff::PostFull { mailing, own: true, most: cap.from_one });
        }
        if waiting.len() as u64 + commons.in_the_post.get(&place).copied().unwrap_or(0) >= cap.total {
            return Err(Rebuff::PostFull { mailing, own: false, most: cap.total });
        }
        *commons.in_the_post.entry(place.clone()).or_default() += 1;
        self.draft.reserved = Some(place);
        Ok(())
    }
}
