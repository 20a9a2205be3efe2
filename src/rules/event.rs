//! What a command made happen, in order.

use std::sync::Arc;

use super::{
    Id, Nickname,
    backpack::{Backpack, Stack},
    buyer::Remark,
    catacombs::{AilmentKind, Difficulty, EnemyKind, Find, Finish, Kit, Score, WeaponKind},
    combat::BodyPart,
    crafting::Haul,
    daily::Day,
    levels::Gift,
    stealth::Tactic,
    trade::{Goods, Lot, Parcel},
    workshop::Supply,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Bought { supply: Supply, count: u64, coins: u64 },
    Repaired { weapon: Id, coins: u64 },
    ArmourWorn { armour: Id },
    WeaponBought { weapon: Id, coins: u64 },
    WeaponTaken { weapon: Id },
    Sold { receipt: Vec<Stack>, coins: u64, remark: Remark },
    Rested { energy: u64, gained: u64 },
    LevelUp { level: u64 },
    GiftTaken { gift: Gift },
    Unpacked { item: Id, packs: u64, supply: Supply, count: u64 },
    Attached { attachment: Id, weapon: Id, coins: u64 },
    Hauled { haul: Haul, stack: Stack },
    StashAdvice { item: Id },
    RigBuilt { rigs: u64, coins: u64 },
    FarmCharged { batteries: u64, lasts_ms: u64 },
    Collected { coins: u64 },

    HuntStarted { hunt: Id },
    ZombiesActive,
    Crate { loot: Stack, xp: u64, number: u64 },
    Healed { hp: u64 },
    HuntEnded { backpack_worth: u64 },
    Zombie { kind: Id },
    Hit { part: BodyPart, damage: u64, left: u64 },
    InstantKill,
    DoubleShot,
    Miss,
    Struck { damage: u64 },
    Kill { xp: u64 },
    Retreated,
    RetreatFailed,
    Panicked,
    Lurker,
    Evaded { tactic: Tactic, xp: u64 },
    StoneMissed { threat: u64 },
    Caught { damage: u64 },
    Death { coins_lost: u64 },

    LevelEntered { depth: u64 },
    Explored { cells: u64 },
    Bumped,
    Found { find: Find, amount: u64 },
    LeftBehind { find: Find },
    Tower,
    Enemy { kind: EnemyKind, keeper: bool },
    Blow { weapon: WeaponKind, damage: u64, left: u64 },
    WeaponSpent { weapon: WeaponKind },
    Boosted { kit: Kit },
    Bitten { kind: EnemyKind, damage: u64 },
    Afflicted { kind: AilmentKind, damage: u64, turns: u64 },
    Suffered { kind: AilmentKind, damage: u64 },
    Slain { kind: EnemyKind, coins: u64 },
    SteppedBack,
    LevelCleared { depth: u64, max_hp: u64, healed: u64, xp: u64 },
    KitBought { kit: Kit, coins: u64 },
    Surfaced,
    RunnerFell,
    RunEnded { difficulty: Difficulty, score: Score, record: bool, daily: bool, finish: Option<Arc<Finish>> },

    DailyStarted { day: Day, left_ms: u64 },
    DayClosed { day: Day, finish: Arc<Finish> },
    Rose { loot: Backpack },
    RisenMet { name: Nickname, worth: u64 },
    RisenSlain { name: Nickname, own: bool, loot: Backpack },
    Gave { to: Nickname, goods: Goods },
    LotListed { id: u64, lot: Lot, proceeds: u64 },
    LotBought { id: u64, lot: Lot },
    LotCancelled { id: u64, lot: Lot },
    Received(Box<Parcel>),
    Climber { kind: Id },
    Downed,
    Aided { to: Nickname },
    Fortified { coins: u64, total: u64 },
}

impl Event {
    /// The result that it brings to a leaderboard.
    pub fn finish(&self) -> Option<&Finish> {
        match self {
            Self::RunEnded { finish, .. } => finish.as_deref(),
            Self::DayClosed { finish, .. } => Some(finish),
            _ => None,
        }
    }
}
