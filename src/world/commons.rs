//! The shelves as players see them: all that is durable, less what a deal under way has taken.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::{indexed::Indexed, post::Mailing, siege::Watchtower};
use crate::{
    rules::{Id, nickname::Key, number::add, trade::Lot},
    store::{
        Edit, Entry, Shelf, Shelves,
        entry::{Delivery, Effort, Gate, Letter, News, Report, Risen, Sanction, Target},
    },
};

pub struct Commons {
    pub lots: Indexed<Lot>,
    pub lots_by_item: BTreeMap<Id, BTreeSet<u64>>,
    pub letters: Indexed<Letter>,
    pub deliveries: Indexed<Delivery>,
    /// What is being committed counts against a recipient's cap too.
    pub in_the_post: HashMap<(Key, Mailing), u64>,
    pub risen: Indexed<Risen>,
    /// Those of them that have no opponent.
    pub roaming: BTreeSet<u64>,
    pub gate: Gate,
    pub efforts: Indexed<Effort>,
    /// The sum of the efforts.
    pub horde_damage: u64,
    pub watchtower: Watchtower,
    pub news: Indexed<News>,
    pub reports: Indexed<Report>,
    pub sanctions: Indexed<Sanction>,
    last_ids: BTreeMap<Shelf, u64>,
}

impl Commons {
    pub fn of(shelves: &Shelves) -> Self {
        let mut commons = Self {
            lots: Indexed::by(|lot| Some(&lot.seller)),
            lots_by_item: BTreeMap::new(),
            letters: Indexed::by(|letter| Some(&letter.to)),
            deliveries: Indexed::by(|delivery| Some(&delivery.to)),
            in_the_post: HashMap::default(),
            risen: Indexed::by(|risen| Some(&risen.owner)),
            roaming: BTreeSet::new(),
            gate: Gate::default(),
            efforts: Indexed::by(|effort| Some(&effort.defender)),
            horde_damage: 0,
            watchtower: Watchtower::default(),
            news: Indexed::by(|news| news.story.subject()),
            reports: Indexed::by(|report| Some(&report.from)),
            sanctions: Indexed::by(|sanction| match &sanction.target {
                Target::Player(nickname) => Some(nickname),
                Target::Address(_) => None,
            }),
            last_ids: shelves.contents.iter().map(|(shelf, contents)| (*shelf, contents.last_id)).collect(),
        };
        let entries = shelves.contents.values().flat_map(|contents| &contents.entries);
        entries.for_each(|(id, entry)| commons.put(*id, (**entry).clone()));
        commons
    }

    pub fn last_id(&self, shelf: Shelf) -> u64 {
        self.last_ids.get(&shelf).copied().unwrap_or(0)
    }

    pub fn new_id(&mut self, shelf: Shelf) -> u64 {
        *self.last_ids.entry(shelf).and_modify(|last| *last += 1).or_insert(1)
    }

    pub fn apply(&mut self, edit: &Edit) {
        match edit {
            Edit::Put(id, entry) => self.put(*id, (**entry).clone()),
            Edit::Remove(shelf, id) => drop(self.remove(*shelf, *id)),
        }
    }

    pub fn put(&mut self, id: u64, entry: Entry) {
        self.remove(entry.shelf(), id);
        match entry {
            Entry::Lot(lot) => {
                self.lots_by_item.entry(lot.item()).or_default().insert(id);
                self.lots.put(id, lot);
            }
            Entry::Letter(letter) => drop(self.letters.put(id, letter)),
            Entry::Delivery(delivery) => drop(self.deliveries.put(id, delivery)),
            Entry::Risen(risen) => {
                self.roaming.extend(risen.opponent.is_none().then_some(id));
                self.risen.put(id, risen);
            }
            Entry::Gate(gate) => self.gate = gate,
            Entry::Effort(effort) => {
                self.horde_damage = add(self.horde_damage, effort.damage);
                self.efforts.put(id, effort);
            }
            Entry::News(news) => drop(self.news.put(id, news)),
            Entry::Report(report) => drop(self.reports.put(id, report)),
            Entry::Sanction(sanction) => drop(self.sanctions.put(id, sanction)),
            Entry::Founding(_) | Entry::Edition(_) | Entry::Descent(_) => {}
        }
    }

    pub fn remove(&mut self, shelf: Shelf, id: u64) -> Option<Entry> {
        match shelf {
            Shelf::Market => {
                let lot = self.lots.remove(id)?;
                self.lots_by_item.entry(lot.item()).or_default().remove(&id);
                Some(Entry::Lot(lot))
            }
            Shelf::Mail => self.letters.remove(id).map(Entry::Letter),
            Shelf::Parcels => self.deliveries.remove(id).map(Entry::Delivery),
            Shelf::Risen => {
                self.roaming.remove(&id);
                self.risen.remove(id).map(Entry::Risen)
            }
            Shelf::Siege => {
                let effort = self.efforts.remove(id)?;
                self.horde_damage = self.horde_damage.saturating_sub(effort.damage);
                Some(Entry::Effort(effort))
            }
            Shelf::News => self.news.remove(id).map(Entry::News),
            Shelf::Reports => self.reports.remove(id).map(Entry::Report),
            Shelf::Sanctions => self.sanctions.remove(id).map(Entry::Sanction),
            Shelf::Archive => None,
        }
    }
}
