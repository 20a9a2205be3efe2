//! Keeping loot, and making things of it. [`MoveItems`] uses the stash, [`Unpack`] turns items into supplies,
//! and [`Attach`] builds an attachment for its [`Cost`].

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::workshop::{self, Supply};
use crate::rules::{
    Action, Amount, Hero, Id, NOT_NOW, Refusal, Rules, Survivor, Turn,
    backpack::Stack,
    hero::CANNOT_CARRY_MORE,
    named,
    number::times,
    tables::{Attachment, Contents},
};

pub const NOTHING_TO_UNPACK: Refusal = Refusal::Plain("nothing_to_unpack");
pub const ALREADY_FITTED: Refusal = Refusal::Plain("already_fitted");

/// What happens to the loot that a hero keeps.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum CraftingEvent {
    Unpacked { item: Id, packs: u64, supply: Supply, count: u64 },
    Attached { attachment: Id, weapon: Id, coins: u64 },
    Hauled { haul: StashDirection, stack: Stack },
    StashAdvice { item: Id },
}

named! {
    /// Whether items go into the stash or come out of it.
    StashDirection { Put, Take }
}

/// What it takes to build something.
#[derive(Clone, Copy, Debug)]
pub struct Cost<'a> {
    pub coins: u64,
    pub materials: &'a BTreeMap<Id, u64>,
}

impl Attachment {
    pub fn cost(&self) -> Cost<'_> {
        Cost { coins: self.recipe.coins, materials: &self.recipe.materials }
    }
}

/// Returns each material that the hero is short of, and by how many.
pub fn lacking(hero: &Hero, cost: Cost) -> impl Iterator<Item = (Id, u64)> {
    let short = |(item, needed): (&Id, &u64)| (*item, needed.saturating_sub(hero.owned(*item)));
    cost.materials.iter().map(short).filter(|(_, short_by)| *short_by > 0)
}

pub(in crate::rules) fn check_cost(hero: &Hero, cost: Cost) -> Result<(), Refusal> {
    if let Some((item, short_by)) = lacking(hero, cost).next() {
        return Err(Refusal::NotEnoughItems { item, short_by });
    }
    Refusal::unless_affordable(cost.coins, hero.coins)
}

pub(in crate::rules) fn pay(hero: &mut Hero, cost: Cost) {
    hero.coins = hero.coins.saturating_sub(cost.coins);
    for (item, count) in cost.materials {
        hero.use_up(*item, *count);
    }
}

/// Advises the stash once, when the hero first comes home with something that is worth keeping from the buyer.
pub(in crate::rules) fn mention_stash(hero: &mut Hero, turn: &mut Turn) {
    let material = hero.backpack.stacks().iter().find(|stack| turn.rules.home.is_material(stack.item));
    if let Some(stack) = material.filter(|_| !hero.knows_of_stash) {
        turn.tell(CraftingEvent::StashAdvice { item: stack.item });
        hero.knows_of_stash = true;
    }
}

/// Moves items between the backpack and the stash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveItems {
    pub direction: StashDirection,
    /// With no item, everything is moved.
    pub item: Option<Id>,
    pub amount: Amount,
}

impl Action for MoveItems {
    fn check(&self, survivor: &Survivor, _: &Rules, _: u64) -> Result<(), Refusal> {
        survivor.check_at_base()?;
        let source = match self.direction {
            StashDirection::Put => &survivor.hero.backpack,
            StashDirection::Take => &survivor.hero.stash,
        };
        let most = self.item.map_or(source.stacks().len() as u64, |item| source.count(item));
        Refusal::NothingToMove(self.direction).unless(most > 0)?;
        Refusal::TooMany { most }.unless(self.amount.of(most) <= most)
    }

    fn perform(&self, Survivor { hero, .. }: &mut Survivor, turn: &mut Turn) {
        let (source, target) = match self.direction {
            StashDirection::Put => (&mut hero.backpack, &mut hero.stash),
            StashDirection::Take => (&mut hero.stash, &mut hero.backpack),
        };
        let moved = match self.item {
            Some(item) => source.take(item, self.amount.of(source.count(item))),
            None => source.empty_out(),
        };
        for stack in moved {
            target.put(stack);
            turn.tell(CraftingEvent::Hauled { haul: self.direction, stack });
        }
        hero.knows_of_stash = true;
    }
}

/// Opens every pack of ammunition or medkits whose contents fit whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unpack;

impl Action for Unpack {
    fn check(&self, survivor: &Survivor, rules: &Rules, _: u64) -> Result<(), Refusal> {
        survivor.check_at_base()?;
        let hero = &survivor.hero;
        let mut at_hand = rules.home.unpack.iter().filter(|(item, _)| hero.owned(**item) > 0).peekable();
        NOTHING_TO_UNPACK.unless(at_hand.peek().is_some())?;
        CANNOT_CARRY_MORE.unless(at_hand.any(|(item, contents)| packs_that_fit(hero, *item, *contents, rules) > 0))
    }

    fn perform(&self, Survivor { hero, .. }: &mut Survivor, turn: &mut Turn) {
        for (&item, &contents) in &turn.rules.home.unpack {
            let packs = packs_that_fit(hero, item, contents, turn.rules);
            if packs > 0 {
                let (supply, count) = (contents.supply(), times(packs, contents.count));
                hero.use_up(item, packs);
                *workshop::stock(hero, supply) += count;
                turn.tell(CraftingEvent::Unpacked { item, packs, supply, count });
            }
        }
    }
}

fn packs_that_fit(hero: &Hero, item: Id, contents: Contents, rules: &Rules) -> u64 {
    let quote = workshop::quote(hero, contents.supply(), rules);
    hero.owned(item).min(quote.cap.saturating_sub(quote.have) / contents.count)
}

/// Builds an attachment and fits it to its weapon for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attach {
    pub attachment: Id,
}

impl Action for Attach {
    fn check(&self, survivor: &Survivor, rules: &Rules, _: u64) -> Result<(), Refusal> {
        survivor.check_at_base()?;
        let (hero, attachment) = (&survivor.hero, rules.home.attachment(self.attachment).ok_or(NOT_NOW)?);
        ALREADY_FITTED.unless(!hero.attachments.contains(&attachment.id))?;
        Refusal::WeaponNotOwned(attachment.weapon).unless(hero.weapons.contains_key(&attachment.weapon))?;
        check_cost(hero, attachment.cost())
    }

    fn perform(&self, Survivor { hero, .. }: &mut Survivor, turn: &mut Turn) {
        let Some(made) = turn.rules.home.attachment(self.attachment) else { return };
        pay(hero, made.cost());
        hero.attachments.insert(made.id);
        turn.tell(CraftingEvent::Attached { attachment: made.id, weapon: made.weapon, coins: made.recipe.coins });
    }
}
