//! What happens in the catacombs: the [`RunEvent`].

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{AilmentKind, Difficulty, EnemyKind, Find, Kit, RunResult, Score, WeaponKind};

/// What happens in a run: on a board, in a fight, on the stairs, and at its end.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum RunEvent {
    LevelEntered {
        depth: u64,
    },
    Explored {
        cells: u64,
    },
    Bumped,
    Found {
        find: Find,
        amount: u64,
    },
    LeftBehind {
        find: Find,
    },
    Tower,
    Enemy {
        kind: EnemyKind,
        keeper: bool,
    },
    Blow {
        weapon: WeaponKind,
        damage: u64,
        left: u64,
    },
    WeaponSpent {
        weapon: WeaponKind,
    },
    Boosted {
        kit: Kit,
    },
    Bitten {
        kind: EnemyKind,
        damage: u64,
    },
    Afflicted {
        kind: AilmentKind,
        damage: u64,
        turns: u64,
    },
    Suffered {
        kind: AilmentKind,
        damage: u64,
    },
    Slain {
        kind: EnemyKind,
        coins: u64,
    },
    SteppedBack,
    LevelCleared {
        depth: u64,
        max_hp: u64,
        healed: u64,
        xp: u64,
    },
    KitBought {
        kit: Kit,
        coins: u64,
    },
    Surfaced,
    RunnerFell,
    RunEnded {
        difficulty: Difficulty,
        score: Score,
        record: bool,
        daily: bool,
        #[serde(skip)]
        finish: Option<Arc<RunResult>>,
    },
}
