//! The tables of `data/hunts.toml`. [`HuntRules`] has each [`HuntKind`] and [`ZombieKind`], the prices of loot, and
//! the odds of combat and stealth.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::checked::{Table, chance, factor, one, positive, positive_if_set, rows, up_to, weighted};
use crate::rules::{Id, Ratio, Span, named};

/// All of `hunts.toml`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HuntRules {
    /// The HP that a medkit heals.
    #[serde(deserialize_with = "positive")]
    #[schemars(range(min = 1))]
    pub medkit_hp: u64,
    /// The items, each with what the buyer pays for one. The message `item-ID` names one.
    pub prices: BTreeMap<Id, u64>,
    /// The hunts, in the order of their menu.
    #[serde(rename = "hunt")]
    pub kinds: Table<HuntKind>,
    /// The numbers of a fight with a zombie.
    pub combat: Combat,
    /// The kinds of zombie.
    #[serde(rename = "zombie")]
    pub zombies: Table<ZombieKind>,
    /// The numbers of slipping past a zombie.
    pub stealth: Stealth,
}

named! {
    /// What guards the crates of a hunt.
    Danger { None, Fight, Stealth }
}

/// One hunt that a hero can go on.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HuntKind {
    /// Its id. The message `hunt-ID` names it.
    pub id: Id,
    /// How many crates it has.
    #[serde(deserialize_with = "up_to::<_, 1, 100>")]
    #[schemars(range(min = 1, max = 100))]
    pub crates: u64,
    /// The XP for opening one crate.
    pub crate_xp: Span,
    /// The items that its crates hold. One that is listed twice is twice as likely.
    pub loot: Vec<Id>,
    /// What guards its crates: nothing, a zombie to fight, or one to slip past.
    pub danger: Danger,
    /// The chance that one crate is guarded.
    #[serde(default, deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub danger_chance: Ratio,
    /// The chance that the zombies are active, and guard every crate of the hunt.
    #[serde(default, deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub active_chance: Ratio,
    /// The zombies of its fights. One that is listed twice is twice as likely. With none listed, all appear by their
    /// `frequency`.
    #[serde(default)]
    pub zombies: Vec<Id>,
    /// The level that a hero needs to go on it.
    #[serde(default)]
    pub min_level: u64,
}

/// The odds and the costs of a fight with a zombie.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Combat {
    /// The HP of a zombie that has no `hp` of its own.
    #[serde(deserialize_with = "positive")]
    #[schemars(range(min = 1))]
    pub zombie_hp: u64,
    /// The XP for killing a zombie, or for slipping past one.
    pub kill_xp: Span,
    /// The energy that a shot takes.
    pub shoot_energy: u64,
    /// The chance of a hit, before accuracy.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub hit_chance: Ratio,
    /// What each point of accuracy adds to that chance.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub hit_chance_per_accuracy: Ratio,
    /// A hit on the head multiplies the damage by this.
    #[serde(deserialize_with = "factor")]
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub head: Ratio,
    /// A hit on the body multiplies the damage by this.
    #[serde(deserialize_with = "factor")]
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub body: Ratio,
    /// A hit on a limb multiplies the damage by this.
    #[serde(deserialize_with = "factor")]
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub limb: Ratio,
    /// The energy that a retreat takes.
    pub retreat_energy: u64,
    /// The chance that a retreat succeeds.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub retreat_chance: Ratio,
    /// The energy that a medkit takes in a fight.
    pub medkit_energy: u64,
}

/// One kind of zombie, and how hard it strikes.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ZombieKind {
    /// Its id. The message `zombie-ID` names it.
    pub id: Id,
    /// The damage of its strike, before the multiplier.
    pub damage: Span,
    /// Its damage is multiplied by this.
    #[serde(deserialize_with = "factor")]
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub multiplier: Ratio,
    /// Its HP. Without this, it has `zombie_hp`.
    #[serde(default, deserialize_with = "positive_if_set")]
    #[schemars(range(min = 1))]
    hp: Option<u64>,
    /// How often it appears, compared with the others. With 0, it appears only in the hunts that list it.
    #[serde(default = "one", deserialize_with = "up_to::<_, 0, 100>")]
    #[schemars(range(min = 0, max = 100))]
    pub frequency: u64,
}

/// The odds and the prizes of each tactic, and the damage for being caught.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stealth {
    /// While the zombies are active, the price of loot is multiplied by this.
    #[serde(deserialize_with = "factor")]
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub active_price: Ratio,
    /// The damage for being caught, before the multiplier and the threat.
    pub caught_damage: Span,
    /// That damage is multiplied by this.
    #[serde(deserialize_with = "factor")]
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub caught_multiplier: Ratio,
    /// The chance of fleeing.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub flee: Ratio,
    /// The chance of hiding.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub hide: Ratio,
    /// The chance that a thrown stone works.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub stone: Ratio,
    /// The chance of sneaking behind the zombie.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub sneak: Ratio,
    /// How many items a crate holds after sneaking.
    #[serde(deserialize_with = "positive")]
    #[schemars(range(min = 1))]
    pub sneak_items: u64,
}

rows!(HuntKind, ZombieKind);

impl HuntRules {
    /// Returns the zombies that the dice pick from on a hunt, or on the wall. Each is listed as often as it is likely.
    pub fn pool(&self, hunt: Option<&HuntKind>) -> Vec<&ZombieKind> {
        match hunt.filter(|hunt| !hunt.zombies.is_empty()) {
            Some(hunt) => hunt.zombies.iter().map(|id| self.zombies.get(*id)).collect(),
            None => weighted(self.zombies.iter().map(|kind| (kind, kind.frequency))),
        }
    }

    pub fn hp_of(&self, kind: &ZombieKind) -> u64 {
        kind.hp.unwrap_or(self.combat.zombie_hp)
    }
}
