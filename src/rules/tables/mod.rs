//! The tables that `data/` fills, one module a file.

mod base;
mod catacombs;
mod checked;
mod hero;
mod home;
mod hunts;
mod world;

pub use base::{Armour, BaseRules, Weapon};
pub use catacombs::{CatacombRules, Layout, PerDifficulty};
pub use hero::HeroRules;
pub use home::{Attachment, Contents, FarmRules, HomeRules, Recipe};
pub use hunts::{Danger, HuntKind, HuntRules, ZombieKind};
pub use world::{PostCap, SiegeRules, WorldRules};

#[derive(Clone, Debug)]
pub struct Rules {
    pub hero: HeroRules,
    pub base: BaseRules,
    pub home: HomeRules,
    pub hunts: HuntRules,
    pub catacombs: CatacombRules,
    pub layouts: PerDifficulty<Layout>,
    /// Names `catacombs` and `layouts`, which are all that a replay needs.
    pub content_id: super::catacombs::ContentId,
    pub world: WorldRules,
    /// How many lines the buyer knows on each topic.
    pub buyer_lines: std::collections::BTreeMap<super::Id, u64>,
}
