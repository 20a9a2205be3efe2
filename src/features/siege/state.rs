//! [`Siege`] is what is kept in memory: a copy of the siege's documents, which every shot needs, and what a restart may
//! forget. The copy follows the commits, and a transaction that was planned on an outdated one conflicts.

use std::{collections::BTreeMap, ops::Bound};

use foldhash::HashMap;
use parking_lot::Mutex;

use super::{
    defenders::Defender,
    documents::{Effort, GATE_KEY, Gate, Horde},
    pushes::Bulletin,
};
use crate::{
    framework::Services,
    rules::{Nickname, number::add},
    storage::{Document, Key, Stored, Transaction, Version, Write},
};

const NEIGHBOURS: usize = 4;

/// The lock under which the server keeps its [`Siege`].
pub type Shared = Mutex<Siege>;

/// All that is known of the siege that is on, or of the next.
#[derive(Default)]
pub struct Siege {
    pub gate: Option<Stored<Gate>>,
    /// The efforts are kept by their defender's key.
    pub efforts: HashMap<Key, Stored<Effort>>,
    /// This finds the defender's key by the key of their effort.
    authors: HashMap<Key, Key>,
    /// This is the sum of the efforts' damage.
    damage: u64,
    pub next_at_ms: Option<u64>,
    pub is_announced: bool,
    pub bulletin: Bulletin,
    pub defenders: BTreeMap<Key, Defender>,
    /// Whether the defenders on other servers may be others than `defenders` has.
    pub others_have_changed: bool,
}

/// How things stand at the gate.
#[derive(Clone, Copy)]
pub enum Outlook {
    Calm { next_in_ms: Option<u64>, is_announced: bool, fortified: u64 },
    Siege { hp: u64, max_hp: u64, full_hp: u64, left_ms: u64 },
}

pub fn outlook(services: &Services) -> Outlook {
    let now_ms = services.now_ms();
    services.state::<Shared>().lock().outlook(now_ms)
}

pub fn observe(services: &Services, write: &Write, version: Version) {
    if write.collection == Gate::COLLECTION {
        services.state::<Shared>().lock().gate = write.stored(version);
    } else if write.collection == Effort::COLLECTION {
        let shared = services.state::<Shared>();
        match write.stored(version) {
            Some(effort) => shared.lock().record(effort),
            None => shared.lock().remove(&write.key),
        }
    }
}

/// A deleted defender is not paid, and the horde does not get back what they took from it.
pub fn forget(services: &Services, player: &Nickname, transaction: &mut Transaction) {
    let shared = services.state::<Shared>();
    let siege = shared.lock();
    if let Some(effort) = siege.efforts.get(player.key()) {
        transaction.remove(effort);
        let horde = siege.gate().horde.map(|horde| Horde { hp: horde.hp.saturating_sub(effort.damage), ..horde });
        siege.change_gate(transaction, Gate { horde, ..siege.gate() });
    }
}

impl Siege {
    pub fn gate(&self) -> Gate {
        self.gate.as_deref().copied().unwrap_or_default()
    }

    pub fn outlook(&self, now_ms: u64) -> Outlook {
        match self.gate() {
            Gate { horde: Some(Horde { hp, full_hp, leaves_at_ms }), .. } => Outlook::Siege {
                hp: hp.saturating_sub(self.damage),
                max_hp: hp,
                full_hp,
                left_ms: leaves_at_ms.saturating_sub(now_ms),
            },
            Gate { fortified, .. } => {
                let next_in_ms = self.next_at_ms.map(|at_ms| at_ms.saturating_sub(now_ms));
                Outlook::Calm { next_in_ms, is_announced: self.is_announced, fortified }
            }
        }
    }

    /// Makes a transaction depend on the gate being as it is now.
    pub fn expect_gate(&self, transaction: &mut Transaction) {
        transaction.expect_version::<Gate>(GATE_KEY.into(), self.gate.as_ref().map(|gate| gate.version));
    }

    pub fn change_gate(&self, transaction: &mut Transaction, gate: Gate) {
        self.expect_gate(transaction);
        transaction.put::<Gate>(GATE_KEY.into(), gate);
    }

    /// Takes on the documents as they are stored.
    pub fn replace(&mut self, gate: Option<Stored<Gate>>, efforts: Vec<Stored<Effort>>) {
        (self.gate, self.efforts, self.authors, self.damage) = (gate, HashMap::default(), HashMap::default(), 0);
        for effort in efforts {
            self.record(effort);
        }
    }

    fn record(&mut self, effort: Stored<Effort>) {
        self.damage = add(self.damage, effort.damage);
        self.authors.insert(effort.key.clone(), effort.defender.key().clone());
        if let Some(earlier) = self.efforts.insert(effort.defender.key().clone(), effort) {
            self.damage = self.damage.saturating_sub(earlier.damage);
        }
    }

    /// Returns the few who stand next to this player.
    pub fn neighbours(&self, player: &Key) -> Vec<Defender> {
        let after = self.defenders.range::<Key, _>((Bound::Excluded(player), Bound::Unbounded));
        after.chain(self.defenders.range::<Key, _>(..player)).take(NEIGHBOURS).map(|(_, other)| other.clone()).collect()
    }

    fn remove(&mut self, key: &Key) {
        if let Some(removed) = self.authors.remove(key).and_then(|defender| self.efforts.remove(&defender)) {
            self.damage = self.damage.saturating_sub(removed.damage);
        }
    }
}
