//! What a bot takes things to be worth, in daylight: bonuses, the choices of a scene, and with [`Prices`] each item.

use foldhash::HashMap;

use crate::rules::{
    Id,
    outposts::{
        Bonuses, Goods, Sight, Stat, WHOLE,
        tables::{Consequence, Item, ItemKind, SceneChoice},
    },
};

const HP: f64 = 0.4;
/// Gear is carried if each unit of its weight is worth this much.
const GEAR_PER_WEIGHT: f64 = 2.5;

/// The worth of one of each item, as it was when the bot last saw the stores.
#[derive(Default)]
pub struct Prices(HashMap<Id, f64>);

impl Prices {
    /// `needs` is what the next projects cost.
    pub fn new(sight: &Sight, needs: &Goods) -> Self {
        let price = |item: &Item| match item.kind {
            ItemKind::Part => 100.0,
            ItemKind::Gear => of_bonuses(&item.bonus, sight).max(0.0),
            ItemKind::Supply if item.id == sight.tables.numbers.fight.cartridge => 0.6,
            ItemKind::Supply => 2.0 * item.weight.max(1) as f64,
            ItemKind::Material => {
                match (needs.count(item.id) - sight.camp().stores.count(item.id)) * WHOLE / sight.crew {
                    4.. => 4.0,
                    1.. => 3.0,
                    -4.. => 1.0,
                    _ => 0.4,
                }
            }
        };
        Self(sight.tables.items.iter().map(|item| (item.id, price(item))).collect())
    }

    pub fn of(&self, item: Id) -> f64 {
        self.0.get(&item).copied().unwrap_or(0.0)
    }

    /// Returns the worth of one find from a list of loot.
    pub fn of_a_find(&self, loot: &[Id]) -> f64 {
        loot.iter().map(|item| self.of(*item).clamp(1.0, 4.0)).sum::<f64>() / loot.len().max(1) as f64
    }

    pub fn of_goods(&self, goods: &Goods) -> f64 {
        goods.iter().map(|(item, count)| self.of(item) * count as f64).sum()
    }

    /// Returns the best load that the pack can take from itself and from the ground. Of equals it keeps what it has.
    pub fn best_load(&self, sight: &Sight, ground: &Goods) -> Goods {
        let (tables, mut room, mut load) = (sight.tables, sight.stat(Stat::Carry), Goods::default());
        let density = |item: Id| self.of(item) / (tables.weight_of(item) as f64).max(0.01);
        let mut stacks: Vec<(Id, i64)> = sight.member.pack.iter().chain(ground.iter()).collect();
        stacks.sort_by(|one, other| density(other.0).total_cmp(&density(one.0)));
        for (item, count) in stacks {
            let most = if tables.kind_of(item) == Some(ItemKind::Gear) { 1 - load.count(item) } else { count };
            let count = most.min(room.checked_div(tables.weight_of(item)).unwrap_or(count));
            room -= count * tables.weight_of(item);
            load.add(item, count);
        }
        load
    }

    /// Returns how many of an item are worth taking out of the gate.
    pub fn to_carry(&self, item: &Item, is_raid: bool, sight: &Sight) -> i64 {
        match (item.kind, item.power) {
            (ItemKind::Gear, _) => i64::from(self.of(item.id) >= GEAR_PER_WEIGHT * item.weight as f64),
            (ItemKind::Supply, _) if item.id == sight.tables.numbers.fight.cartridge => 20,
            (ItemKind::Supply, Some(_)) if is_raid => 2,
            (ItemKind::Supply, Some(power)) => i64::from(item.weight == 0 || (item.weight == 1 && power.heal >= 5)),
            _ => 0,
        }
    }

    pub fn of_choice(&self, choice: &SceneChoice, sight: &Sight) -> f64 {
        let chance = sight.chance(choice) as f64 / 100.0;
        let failure = choice.failure.as_ref().map_or(0.0, |outcome| self.of_outcome(outcome, sight));
        let price = choice.daylight as f64 + choice.hp as f64 * hp_price(sight) + self.of_goods(&choice.pay);
        chance * self.of_outcome(&choice.success, sight) + (1.0 - chance) * failure - price
    }

    fn of_outcome(&self, outcome: &Consequence, sight: &Sight) -> f64 {
        let danger: i64 = outcome.fight.iter().filter_map(|id| Some(sight.tables.enemies.get(*id)?.danger)).sum();
        let hp = outcome.hp.min(sight.stat(Stat::MaxHp) - sight.member.hp) - 2 * danger;
        let lasting = 18.0 * f64::from(outcome.perk)
            + 14.0 * f64::from(outcome.resident.is_some())
            + 8.0 * f64::from(outcome.sequel.is_some());
        self.of_goods(&outcome.items) + hp as f64 * hp_price(sight) + lasting * season_left(sight)
            - 0.2 * (outcome.noise + outcome.horde) as f64
            + 0.4 * (outcome.reveal + outcome.integrity) as f64
            + outcome.daylight as f64
    }
}

/// HP are dearer to whoever has few.
pub fn hp_price(sight: &Sight) -> f64 {
    HP * sight.stat(Stat::MaxHp) as f64 / sight.member.hp.max(1) as f64
}

/// Returns the share of the season that is still to come.
fn season_left(sight: &Sight) -> f64 {
    1.0 - sight.camp().nights as f64 / sight.tables.numbers.nights() as f64
}

pub fn of_bonuses(bonuses: &Bonuses, sight: &Sight) -> f64 {
    bonuses.listed().map(|(stat, amount)| amount as f64 * of_stat(stat, season_left(sight))).sum()
}

/// Defence counts in full to the end, since the last night is the worst. All else counts for the days that are left.
pub fn of_stat(stat: Stat, left: f64) -> f64 {
    use Stat::*;
    match stat {
        Wall => 8.0,
        Watch => 3.0,
        Gate | Yard | River => 2.4,
        Horde => -3.0,
        Muffle | Forecast => 0.15,
        Absorb | Reach => 16.0 * left,
        Thrift | SecondWind | SkillUses | Shortcut => 11.0 * left,
        Strike | Daylight | Mend => 8.0 * left,
        Shot | Shield | Repair => 4.5 * left,
        Riposte | Finisher | Exploit | Hurl | Skill | Carry => 3.0 * left,
        Shove | Opener | Cleave | Slip | SoftStep | Scouting => 2.0 * left,
        Guard | Quiet | Desperate | Pierce | Rest => 1.5 * left,
        MaxHp | Medicine => left,
        Blast | Finds | Work => 0.4 * left,
        Luck | Cellar => 0.1 * left,
        Echo | Rot | HeadStart | Escort => 0.0,
    }
}
