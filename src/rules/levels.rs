//! Experience, and the [`Gift`] that each level brings. [`TakeGift`] adds one to the hero's [`Gifts`].

use serde::{Deserialize, Serialize};

use super::{
    Action, Hero, NOT_NOW, Named, Ratio, Refusal, Rules, Situation, Survivor, Turn, named,
    number::{add, times},
};

/// What happens as a hero gains levels.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum LevelEvent {
    LevelUp { level: u64 },
    GiftTaken { gift: Gift },
}

named! {
    /// A reward that a hero may choose for a new level.
    Gift { Hp, Coins, Damage, LootSpeed, InstantKill, Absorption }
}

/// What the gifts taken so far add up to, and those still to be chosen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Gifts {
    pub hp: u64,
    pub damage: Ratio,
    pub loot_speed: Ratio,
    pub instant_kill: Ratio,
    pub absorption: Ratio,
    /// The number of levels whose gift has not been taken.
    pub waiting: u64,
    /// The gifts to choose from for the first level that is waiting.
    pub offer: Vec<Gift>,
}

impl Hero {
    /// Returns the experience that the next level takes.
    pub fn xp_next(&self, rules: &Rules) -> u64 {
        let levels = &rules.hero.levels;
        let per_level = add(levels.xp_per_level, times(self.level, levels.xp_per_level_squared));
        times(self.level, per_level).max(1)
    }

    pub(super) fn gain_xp(&mut self, xp: u64) {
        self.xp = add(self.xp, xp);
    }

    /// Turns experience into levels, and keeps an offer open while a gift is waiting.
    pub(super) fn settle_levels(&mut self, turn: &mut Turn) {
        let before = self.level;
        while let Some(left) = self.xp.checked_sub(self.xp_next(turn.rules)) {
            self.xp = left;
            self.level = add(self.level, 1);
            self.gifts.waiting = add(self.gifts.waiting, 1);
        }
        if self.level > before {
            turn.tell(LevelEvent::LevelUp { level: self.level });
        }
        if self.gifts.waiting > 0 && self.gifts.offer.is_empty() {
            let mut useful = Gift::all().filter(|gift| !self.is_capped(*gift, turn.rules)).collect();
            let offered = 0..turn.rules.hero.levels.gifts_offered;
            self.gifts.offer = offered.filter_map(|_| turn.dice.draw(&mut useful)).collect();
        }
    }

    fn is_capped(&self, gift: Gift, rules: &Rules) -> bool {
        match gift {
            Gift::InstantKill => self.instant_kill(rules) >= rules.hero.gifts.instant_kill_cap,
            Gift::Absorption => self.absorption(rules) >= rules.hero.gifts.absorption_cap,
            Gift::Hp | Gift::Coins | Gift::Damage | Gift::LootSpeed => false,
        }
    }
}

/// Takes one of the gifts that are on offer for a new level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TakeGift {
    pub gift: Gift,
}

impl Action for TakeGift {
    fn check(&self, survivor: &Survivor, _: &Rules, _: u64) -> Result<(), Refusal> {
        survivor.check_in(&[Situation::Gift])?;
        NOT_NOW.unless(survivor.hero.gifts.offer.contains(&self.gift))
    }

    fn perform(&self, Survivor { hero, .. }: &mut Survivor, turn: &mut Turn) {
        let gift = self.gift;
        let (gifts, step) = (&mut hero.gifts, &turn.rules.hero.gifts);
        match gift {
            Gift::Hp => {
                gifts.hp = add(gifts.hp, step.hp);
                hero.hp = add(hero.hp, step.hp);
            }
            Gift::Coins => hero.coins = add(hero.coins, step.coins),
            Gift::Damage => gifts.damage = gifts.damage.plus(step.damage),
            Gift::LootSpeed => gifts.loot_speed = gifts.loot_speed.plus(step.loot_speed),
            Gift::InstantKill => gifts.instant_kill = gifts.instant_kill.plus(step.instant_kill),
            Gift::Absorption => gifts.absorption = gifts.absorption.plus(step.absorption),
        }
        gifts.waiting = gifts.waiting.saturating_sub(1);
        gifts.offer.clear();
        turn.tell(LevelEvent::GiftTaken { gift });
    }
}
