//! The versions of the code that plays a run. An [`EngineVersion`] names one in a recording, and an [`Engine`] holds
//! all that differs between them.
//!
//! A released version never changes, because stored replays must keep leading to their results. To change what a
//! move does or how the dice are used, add an entry to [`ENGINES`], make it [`Engine::CURRENT`], and let the code
//! that changes ask its `Engine`. `docs/contributors/engines.md` has the steps.

use super::{Bonus, EnemyKind, ReplayError, WeaponKind};

/// The number of one version of the engine.
pub type EngineVersion = u32;

/// The version under which moves are played now.
pub const ENGINE_VERSION: EngineVersion = Engine::CURRENT.version;

/// The version of the first release, which a recording names by having no mark.
pub(super) const UNMARKED: EngineVersion = 1;

/// One version of the engine. Its lists are what the dice pick from, so their order and length are part of it.
/// They are written out, since the enums may grow. The kinds that the content adds follow them, in the order of their ids.
pub(super) struct Engine {
    pub version: EngineVersion,
    pub enemies: &'static [EnemyKind],
    pub bonuses: &'static [Bonus],
    pub weapons: &'static [WeaponKind],
}

const ENGINE_1: Engine = Engine {
    version: 1,
    enemies: &[EnemyKind::Rat, EnemyKind::Spider, EnemyKind::Skeleton],
    bonuses: &[Bonus::Medkit, Bonus::Rage, Bonus::Accuracy, Bonus::Arrows, Bonus::Bullets, Bonus::Coins],
    weapons: &[WeaponKind::Stick, WeaponKind::Bow, WeaponKind::Revolver],
};

/// An engine that stands in for a later version in tests.
#[cfg(test)]
pub(super) const RATS_ONLY: Engine = Engine { version: 900, enemies: &[EnemyKind::Rat], ..ENGINE_1 };

/// Every version that has been released.
const ENGINES: &[Engine] = &[
    ENGINE_1,
    #[cfg(test)]
    RATS_ONLY,
];

impl Engine {
    pub const CURRENT: &Self = &ENGINE_1;

    pub fn of(version: EngineVersion) -> Result<&'static Self, ReplayError> {
        ENGINES.iter().find(|engine| engine.version == version).ok_or(ReplayError::UnknownEngine(version))
    }
}

/// Says whether this program can play moves that were made under `version`.
pub fn check_engine(version: EngineVersion) -> Result<(), ReplayError> {
    Engine::of(version).map(drop)
}
