//! The document [`Sanction`], which is a ban or a mute. Every new connection is checked against all of them, so they are
//! also kept in memory.

use std::{collections::BTreeMap, fmt, net::IpAddr};

use ipnet::IpNet;
use parking_lot::RwLock;
use serde::{Deserialize, Serialize};

use crate::{
    account::Role,
    features::timekeeper::{self, Sweeps},
    framework::{self, Farewell, OnlinePlayer, Services},
    rules::{Nickname, named},
    storage::{self, Document, Entry, List, Query, StorageError, Stored, Transaction, Version, Write},
    text::Value,
};

const ALL: List = List::plain("sanctions");

named! {
    /// What a sanction forbids: a ban keeps its target out, and a mute keeps it from chat and mail.
    Penalty { Ban, Mute }
}

/// A penalty on a player or on a network.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Sanction {
    pub penalty: Penalty,
    pub target: Target,
    /// This is the Unix time at which it was imposed, if that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since_ms: Option<u64>,
    /// A sanction that has no end is for good.
    pub until_ms: Option<u64>,
    pub reason: Option<String>,
    /// A lower role can't lift or replace it. Without a role, it is the operator's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub imposed_by: Option<Role>,
}

/// Whom an order of the operator's is about.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Player(Nickname),
    Address(IpNet),
}

/// How long a sanction has yet to run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Term {
    Left { ms: u64 },
    ForGood,
}

/// The copy in memory has the sanctions by their number.
type Sanctions = RwLock<BTreeMap<u64, Stored<Sanction>>>;

impl Document for Sanction {
    const COLLECTION: &'static str = "sanctions";

    fn entries(&self, _: &str) -> Vec<Entry> {
        vec![ALL.entry("", &[])]
    }
}

impl Sanction {
    /// Returns `None` once the sanction has run out.
    pub fn term(&self, now_ms: u64) -> Option<Term> {
        let Some(until_ms) = self.until_ms else { return Some(Term::ForGood) };
        (until_ms > now_ms).then(|| Term::Left { ms: until_ms - now_ms })
    }
}

impl Target {
    pub fn covers(&self, player: Option<&Nickname>, address: IpAddr) -> bool {
        match self {
            Self::Player(nickname) => player.is_some_and(|player| player.is(nickname)),
            Self::Address(network) => network.contains(&address),
        }
    }

    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Player(own), Self::Player(other)) => own.is(other),
            (Self::Address(own), Self::Address(other)) => own == other,
            _ => false,
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Player(nickname) => nickname.fmt(f),
            Self::Address(network) if network.prefix_len() == network.max_prefix_len() => network.addr().fmt(f),
            Self::Address(network) => network.fmt(f),
        }
    }
}

impl From<&Target> for Value {
    fn from(target: &Target) -> Self {
        target.to_string().into()
    }
}

/// Returns every sanction, the oldest first, also those that have run out.
pub fn all(services: &Services) -> Vec<Stored<Sanction>> {
    services.state::<Sanctions>().read().values().cloned().collect()
}

/// Returns the longest term of this penalty that applies to a player or their address.
pub fn term(services: &Services, penalty: Penalty, player: Option<&Nickname>, address: IpAddr) -> Option<Term> {
    let sanctions = services.state::<Sanctions>();
    let sanctions = sanctions.read();
    let applying =
        sanctions.values().filter(|sanction| sanction.penalty == penalty && sanction.target.covers(player, address));
    applying.filter_map(|sanction| sanction.term(services.now_ms())).max()
}

/// Reads every sanction, and disconnects whoever was banned while this server was out of touch.
pub async fn read(services: &Services) -> Result<(), StorageError> {
    let stored = services.storage.documents::<Sanction>(Query::of(ALL, "")).await?;
    *services.state::<Sanctions>().write() = stored.into_iter().map(|sanction| (sanction.id(), sanction)).collect();
    let is_banned =
        |player: &OnlinePlayer| term(services, Penalty::Ban, Some(&player.nickname), player.address).is_some();
    services.online.evict(is_banned, Farewell::Banned);
    Ok(())
}

pub fn observe(services: &Services, write: &Write, version: Version) {
    if write.collection == Sanction::COLLECTION {
        let (sanctions, id) = (services.state::<Sanctions>(), storage::id_of(&write.key));
        match write.stored(version) {
            Some(sanction) => sanctions.write().insert(id, sanction),
            None => sanctions.write().remove(&id),
        };
    }
}

/// Deletes the sanctions that have surely run out, and gives one that was imposed under a clock that was ahead its own length
/// from now. Whatever fails is found again by the next sweep.
pub async fn keep_up(services: &Services) {
    let mut sweeps = Sweeps::of(services);
    loop {
        sweeps.next().await;
        let (trusted_ms, horizon_ms) = (timekeeper::trusted_ms(services), timekeeper::horizon_ms(services));
        let (now_ms, mut transaction) = (timekeeper::stamp_ms(services), Transaction::default());
        for sanction in all(services) {
            if sanction.term(trusted_ms).is_none() {
                transaction.remove(&sanction);
            } else if let Some(since_ms) = sanction.since_ms.filter(|since_ms| *since_ms > horizon_ms) {
                let until_ms =
                    sanction.until_ms.map(|until_ms| now_ms.saturating_add(until_ms.saturating_sub(since_ms)));
                transaction.replace::<Sanction>(
                    &sanction,
                    Sanction { since_ms: Some(now_ms), until_ms, ..Sanction::clone(&sanction) },
                );
            }
        }
        drop(framework::commit_alone(services, transaction).await);
    }
}

/// Returns whether a player is muted or banned by name.
pub fn is_silenced(services: &Services, player: &Nickname) -> bool {
    !on_player(services, player).is_empty()
}

/// Returns the sanctions in force that name a player.
pub fn on_player(services: &Services, player: &Nickname) -> Vec<Stored<Sanction>> {
    let is_theirs = |sanction: &&Stored<Sanction>| {
        matches!(&sanction.target, Target::Player(target) if target.is(player))
            && sanction.term(services.now_ms()).is_some()
    };
    services.state::<Sanctions>().read().values().filter(is_theirs).cloned().collect()
}

pub fn rename(services: &Services, renaming: framework::Renaming, transaction: &mut Transaction) {
    for sanction in on_player(services, renaming.old) {
        let target = Target::Player(renaming.new.clone());
        transaction.replace::<Sanction>(&sanction, Sanction { target, ..Sanction::clone(&sanction) });
    }
}
