//! Every lasting effect in an outpost is a number added to a [`Stat`]. Gear, professions, perks, projects, residents and
//! tiers each give some [`Bonuses`], and they add up.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::rules::{Named, named};

named! {
    /// Something that a bonus can raise or lower. `docs/modders/outposts.md` says what each one does.
    Stat {
        MaxHp, Absorb, Shot, Strike, Shove, Guard, Riposte, Quiet, Thrift, Opener, Finisher, Exploit, Desperate, Pierce,
        Reach, Cleave, Hurl, Blast, SecondWind, Mend, Medicine, Skill, SkillUses, Shield, Slip,
        Carry, Daylight, Finds, SoftStep, Shortcut, Scouting, Luck, Work, Rest, Watch,
        Wall, Gate, Yard, River, Forecast, Muffle, Repair, Cellar,
        Horde, Echo, Rot, HeadStart, Escort,
    }
}

/// A number for each stat. It is written as a table of those that are not 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(from = "BTreeMap<Stat, i16>", into = "BTreeMap<Stat, i16>")]
pub struct Bonuses([i16; Stat::VARIANTS.len()]);

impl Bonuses {
    pub fn get(&self, stat: Stat) -> i64 {
        self.0.get(stat as usize).copied().unwrap_or(0).into()
    }

    /// Returns the stats that are not 0.
    pub fn listed(&self) -> impl Iterator<Item = (Stat, i64)> {
        Stat::all().map(|stat| (stat, self.get(stat))).filter(|(_, amount)| *amount != 0)
    }
}

impl Default for Bonuses {
    fn default() -> Self {
        Self([0; Stat::VARIANTS.len()])
    }
}

impl<'a> std::iter::Sum<&'a Self> for Bonuses {
    fn sum<I: Iterator<Item = &'a Self>>(all: I) -> Self {
        let mut total = Self::default();
        for bonuses in all {
            for (sum, amount) in total.0.iter_mut().zip(bonuses.0) {
                *sum = sum.saturating_add(amount);
            }
        }
        total
    }
}

impl From<BTreeMap<Stat, i16>> for Bonuses {
    fn from(table: BTreeMap<Stat, i16>) -> Self {
        let mut bonuses = Self::default();
        for (slot, stat) in bonuses.0.iter_mut().zip(Stat::all()) {
            *slot = table.get(&stat).copied().unwrap_or(0);
        }
        bonuses
    }
}

impl From<Bonuses> for BTreeMap<Stat, i16> {
    fn from(bonuses: Bonuses) -> Self {
        Stat::all().zip(bonuses.0).filter(|(_, amount)| *amount != 0).collect()
    }
}
