//! Finding gear that nobody has a reason to choose. Each piece is reported as a [`Finding`].

use serde::Serialize;

use crate::rules::{Id, Ratio, Rules};

/// An armour or a weapon, and another that beats it.
#[derive(Serialize)]
pub struct Finding {
    pub gear: Id,
    /// This gear is better in some respect and worse in none, its price included.
    pub by: Id,
}

pub fn find(rules: &Rules) -> Vec<Finding> {
    let ratios = |ratios: [Ratio; 4]| ratios.map(|ratio| i128::from(ratio.millionths())).into_iter();
    let armours = rules.base.armours.iter().map(|row| {
        (row.id, ratios([row.absorption, row.damage, row.loot_speed, row.stealth]).chain([row.max_hp.into()]).collect())
    });
    let weapons = rules.base.weapons.iter().map(|row| {
        let slots = rules.home.attachments().iter().filter(|attachment| attachment.weapon == row.id).count();
        let counts = [row.accuracy.into(), -i128::from(row.price), slots as i128];
        (row.id, ratios([row.damage, row.loot_speed, row.instant_kill, row.double_shot]).chain(counts).collect())
    });
    [armours.collect::<Vec<_>>(), weapons.collect()].iter().flat_map(|kind| among(kind)).collect()
}

/// Compares gear of one kind, each with its list of qualities. More is better in each of them.
fn among(gear: &[(Id, Vec<i128>)]) -> impl Iterator<Item = Finding> {
    gear.iter().filter_map(|(id, own)| {
        let beats = |other: &[i128]| other != own && other.iter().zip(own).all(|(other, own)| other >= own);
        gear.iter().find(|(_, other)| beats(other)).map(|(by, _)| Finding { gear: *id, by: *by })
    })
}
