//! Bans, mutes, reports, and removing a player.

use std::{io, net::IpAddr, sync::Arc};

use super::{Deal, Seat, World, indexed::Indexed};
use crate::{
    rules::Nickname,
    store::{
        Entry, Shelf,
        entry::{Penalty, Report, Sanction, Story, Target},
    },
};

/// How long a sanction has yet to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Term {
    Left { ms: u64 },
    ForGood,
}

impl Target {
    pub fn covers(&self, player: Option<&Nickname>, address: IpAddr) -> bool {
        match self {
            Self::Player(nickname) => player.is_some_and(|player| player.is(nickname)),
            Self::Address(network) => network.contains(&address),
        }
    }

    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Player(own), Self::Player(other)) => own.is(other),
            _ => self == other,
        }
    }
}

impl Sanction {
    /// `None` once it has run out.
    pub fn term(&self, now_ms: u64) -> Option<Term> {
        self.until_ms
            .map_or(Some(Term::ForGood), |until_ms| (until_ms > now_ms).then(|| Term::Left { ms: until_ms - now_ms }))
    }
}

impl World {
    pub fn sanction_on(&self, penalty: Penalty, player: Option<&Nickname>, address: IpAddr) -> Option<Term> {
        let commons = self.commons.lock();
        let sanctions = commons.sanctions.iter().map(|(_, sanction)| sanction);
        let applying =
            sanctions.filter(|sanction| sanction.penalty == penalty && sanction.target.covers(player, address));
        applying.filter_map(|sanction| sanction.term(self.clock.now_ms())).max()
    }

    pub fn sanctions(&self) -> Vec<Sanction> {
        self.commons.lock().sanctions.iter().map(|(_, sanction)| sanction.clone()).collect()
    }

    pub fn reports(&self) -> Vec<(u64, Report)> {
        self.commons.lock().reports.iter().map(|(id, report)| (id, report.clone())).collect()
    }

    /// Removes the seat's player with their rows, lots, post and risen. No backup may be under way.
    pub async fn delete(&self, mut seat: Seat) -> Result<(), Arc<io::Error>> {
        let nickname = seat.account.nickname.clone();
        self.deal().purging(&nickname).commit().await?;
        // First, because a start keeps a row that has no player.
        self.leaderboard.forget_player(&nickname);
        self.write_leaderboard().await?;
        self.store.delete(&nickname).await?;
        seat.abandon();
        // What others have sent in the meantime.
        self.deal().purging(&nickname).commit().await
    }
}

impl Deal<'_> {
    /// Replaces an earlier one of its kind.
    pub fn impose(&mut self, sanction: Sanction) {
        self.lift(sanction.penalty, &sanction.target);
        self.draft.add(&mut self.world.commons.lock(), Entry::Sanction(sanction));
    }

    /// Returns whether there was one.
    pub fn lift(&mut self, penalty: Penalty, target: &Target) -> bool {
        let lifted = ids(&self.world.commons.lock().sanctions, |own| own.penalty == penalty && own.target.is(target));
        lifted.iter().for_each(|id| self.draft.remove(Shelf::Sanctions, *id));
        !lifted.is_empty()
    }

    pub(super) fn lift_expired_sanctions(&mut self, now_ms: u64) {
        let expired = ids(&self.world.commons.lock().sanctions, |sanction| sanction.term(now_ms).is_none());
        expired.into_iter().for_each(|id| self.draft.remove(Shelf::Sanctions, id));
    }

    pub fn clear_reports(&mut self, ids: impl Iterator<Item = u64>) {
        ids.for_each(|id| self.draft.remove(Shelf::Reports, id));
    }

    fn purging(mut self, player: &Nickname) -> Self {
        let commons = &mut *self.world.commons.lock();
        let names = |story: &Story| match story {
            Story::RisenSlain { owner: other, .. } | Story::Siege { best: Some(other), .. } if other.is(player) => true,
            _ => story.subject().is_some_and(|subject| subject.is(player)),
        };
        for (shelf, ids) in [
            (Shelf::Market, ids(&commons.lots, |lot| lot.seller.is(player))),
            (Shelf::Mail, ids(&commons.letters, |letter| letter.to.is(player) || letter.from.is(player))),
            (Shelf::Parcels, ids(&commons.deliveries, |delivery| delivery.to.is(player))),
            (Shelf::Risen, ids(&commons.risen, |risen| risen.owner.is(player))),
            (Shelf::News, ids(&commons.news, |news| names(&news.story))),
            (Shelf::Reports, ids(&commons.reports, |report| report.from.is(player))),
        ] {
            self.draft.take_all(commons, shelf, ids);
        }
        self
    }
}

fn ids<T>(entries: &Indexed<T>, wanted: impl Fn(&T) -> bool) -> Vec<u64> {
    entries.iter().filter(|(_, entry)| wanted(entry)).map(|(id, _)| id).collect()
}
