//! The tables of `data/home.toml`. [`HomeRules`] has the farm, what can be unpacked, and each [`Attachment`].

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::checked::{Table, positive, rows, up_to};
use crate::rules::{Id, Ratio, base::workshop::Supply, named, number::times};

/// All of `home.toml`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HomeRules {
    /// The farm, whose rigs mine coins.
    pub farm: FarmRules,
    /// The items that the bench can unpack, each under its id.
    pub unpack: BTreeMap<Id, Contents>,
    /// The attachments, in the order of their menu.
    #[serde(default)]
    attachment: Option<Table<Attachment>>,
}

/// What rigs cost, and what batteries yield.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FarmRules {
    /// The most rigs that one hero can have.
    #[serde(deserialize_with = "up_to::<_, 1, 1000>")]
    #[schemars(range(min = 1, max = 1000))]
    pub max_rigs: u64,
    /// What the first rig costs. The second takes twice the coins, the third three times, and so on.
    pub rig: Recipe,
    /// The item that a rig runs on.
    pub battery: Id,
    /// How many hours one battery runs one rig.
    #[serde(deserialize_with = "up_to::<_, 1, 1000>")]
    #[schemars(range(min = 1, max = 1000))]
    pub battery_hours: u64,
    /// The coins that a rig mines from one battery.
    pub battery_coins: u64,
    /// How many batteries the farm holds for each rig.
    #[serde(deserialize_with = "up_to::<_, 1, 1000>")]
    #[schemars(range(min = 1, max = 1000))]
    pub batteries_per_rig: u64,
}

/// The coins and the materials that something is built from.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// The coins that it takes.
    pub coins: u64,
    /// How many of each item it takes.
    pub materials: BTreeMap<Id, u64>,
}

named! {
    /// The supplies that an item can be unpacked into.
    Unpacked { Medkits, Ammo }
}

/// What one item gives when it is unpacked.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Contents {
    /// What the item turns into.
    into: Unpacked,
    /// How many of those one item gives.
    #[serde(deserialize_with = "positive")]
    #[schemars(range(min = 1))]
    pub count: u64,
}

/// One attachment for one weapon, with its recipe and what it adds.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Attachment {
    /// Its id. The message `attachment-ID` names it.
    pub id: Id,
    /// The weapon that it fits. It works while that weapon is held.
    pub weapon: Id,
    /// What it costs.
    pub recipe: Recipe,
    /// This is added to the weapon's accuracy.
    #[serde(default)]
    pub accuracy: u64,
    /// This is added to every chance in stealth.
    #[serde(default)]
    pub stealth: Ratio,
    /// The share that it adds to damage.
    #[serde(default)]
    pub damage: Ratio,
}

rows!(Attachment);

impl HomeRules {
    pub fn attachments(&self) -> &[Attachment] {
        self.attachment.as_deref().unwrap_or_default()
    }

    pub fn attachment(&self, id: Id) -> Option<&Attachment> {
        self.attachment.as_ref()?.find(id)
    }

    /// Says whether an item has a use besides being sold.
    pub fn is_material(&self, item: Id) -> bool {
        let mut recipes = self.attachments().iter().map(|attachment| &attachment.recipe).chain([&self.farm.rig]);
        item == self.farm.battery
            || self.unpack.contains_key(&item)
            || recipes.any(|recipe| recipe.materials.contains_key(&item))
    }
}

impl FarmRules {
    pub fn battery_ms(&self) -> u64 {
        self.battery_hours * 60 * 60 * 1000
    }

    /// Returns what one rig mines in an hour.
    pub fn coins_per_hour(&self) -> u64 {
        self.battery_coins / self.battery_hours
    }

    /// Returns the price of the rig with this number, counted from 1.
    pub fn rig_coins(&self, number: u64) -> u64 {
        times(self.rig.coins, number)
    }
}

impl Contents {
    pub fn supply(self) -> Supply {
        match self.into {
            Unpacked::Medkits => Supply::Medkits,
            Unpacked::Ammo => Supply::Ammo,
        }
    }
}
