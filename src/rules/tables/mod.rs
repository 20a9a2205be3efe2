//! The numbers of the game. [`Rules`] holds them all, and each file of `data/` has a module here with the types that
//! it is read into.

mod base;
mod career;
mod catacombs;
mod checked;
mod hero;
mod home;
mod hunts;
mod schemas;
mod world;

pub use base::{Armour, BaseRules, Weapon};
pub use career::{
    Achievement, AchievementFile, CareerRules, ContractRules, ContractTerms, MonumentKind, MonumentRules, Need, Site,
    Trophy,
};
pub use catacombs::{AddedBonus, Benefit, CatacombRules, Layout, PerDifficulty};
pub use checked::weighted;
pub use hero::HeroRules;
pub use home::{Attachment, Contents, FarmRules, HomeRules, Recipe};
pub use hunts::{Danger, HuntKind, HuntRules, ZombieKind};
pub use world::{SiegeRules, WorldRules};

/// All the content that the rules use, already validated.
#[derive(Clone, Debug)]
pub struct Rules {
    pub hero: HeroRules,
    pub base: BaseRules,
    pub home: HomeRules,
    pub hunts: HuntRules,
    pub catacombs: CatacombRules,
    pub layouts: PerDifficulty<Layout>,
    /// The version of `catacombs` and `layouts`, which are all the content that a replay needs.
    pub content_id: super::catacombs::ContentId,
    pub world: WorldRules,
    pub career: std::sync::Arc<CareerRules>,
    /// The number of lines that the buyer knows on each topic.
    pub buyer_lines: std::collections::BTreeMap<super::Id, u64>,
}
