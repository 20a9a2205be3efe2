//! Keeping loot, and making things of it: the stash, unpacking and attachments.

use std::collections::BTreeMap;

use super::{
    Amount, Event, Hero, Id, Refusal, Rules, Turn,
    backpack::Backpack,
    named,
    number::{add, times},
    tables::{Attachment, Contents},
};

named!(Haul { Put, Take });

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

impl Hero {
    /// In the backpack and the stash together.
    pub fn owned(&self, item: Id) -> u64 {
        add(self.backpack.count(item), self.stash.count(item))
    }

    /// Each material that is short, and by how many.
    pub fn lacking(&self, cost: Cost) -> impl Iterator<Item = (Id, u64)> {
        let short = |(item, needed): (&Id, &u64)| (*item, needed.saturating_sub(self.owned(*item)));
        cost.materials.iter().map(short).filter(|(_, short_by)| *short_by > 0)
    }

    /// The attachments that are working now.
    pub fn fitted<'a>(&self, rules: &'a Rules) -> impl Iterator<Item = &'a Attachment> {
        self.fitted_to(self.weapon, rules)
    }

    pub fn fitted_to<'a>(&self, weapon: Id, rules: &'a Rules) -> impl Iterator<Item = &'a Attachment> {
        self.attachments.iter().filter_map(|id| rules.home.attachment(*id)).filter(move |made| made.weapon == weapon)
    }

    pub(super) fn check_cost(&self, cost: Cost) -> Result<(), Refusal> {
        self.lacking(cost).next().map_or(Ok(()), |(item, short_by)| Err(Refusal::NotEnoughItems { item, short_by }))?;
        Refusal::unless_affordable(cost.coins, self.coins)
    }

    pub(super) fn pay(&mut self, cost: Cost) {
        self.coins = self.coins.saturating_sub(cost.coins);
        cost.materials.iter().for_each(|(item, count)| drop(self.use_up(*item, *count)));
    }

    /// From the backpack, then the stash.
    pub(super) fn use_up(&mut self, item: Id, count: u64) -> Backpack {
        let from_backpack = count.min(self.backpack.count(item));
        let taken = self.backpack.take(item, from_backpack);
        taken.into_iter().chain(self.stash.take(item, count - from_backpack)).collect()
    }

    /// `None` is every item.
    pub(super) fn check_haul(&self, haul: Haul, item: Option<Id>, amount: Amount) -> Result<(), Refusal> {
        let source = if haul == Haul::Put { &self.backpack } else { &self.stash };
        let most = item.map_or(source.stacks().len() as u64, |item| source.count(item));
        Refusal::NothingToMove(haul).unless(most > 0)?;
        Refusal::TooMany { most }.unless(amount.of(most) <= most)
    }

    pub(super) fn haul(&mut self, haul: Haul, item: Option<Id>, amount: Amount, turn: &mut Turn) {
        let (source, target) = match haul {
            Haul::Put => (&mut self.backpack, &mut self.stash),
            Haul::Take => (&mut self.stash, &mut self.backpack),
        };
        let moved = match item {
            Some(item) => source.take(item, amount.of(source.count(item))),
            None => source.empty_out(),
        };
        for stack in moved {
            target.put(stack);
            turn.tell(Event::Hauled { haul, stack });
        }
        self.knows_of_stash = true;
    }

    /// Once, when the hero first comes home with something that is worth keeping from the buyer.
    pub(super) fn mention_stash(&mut self, turn: &mut Turn) {
        let material = self.backpack.stacks().iter().find(|stack| turn.rules.home.is_material(stack.item));
        if let Some(stack) = material.filter(|_| !self.knows_of_stash) {
            turn.tell(Event::StashAdvice { item: stack.item });
            self.knows_of_stash = true;
        }
    }

    pub(super) fn check_unpack(&self, rules: &Rules) -> Result<(), Refusal> {
        let mut at_hand = rules.home.unpack.iter().filter(|(item, _)| self.owned(**item) > 0).peekable();
        Refusal::NothingToUnpack.unless(at_hand.peek().is_some())?;
        Refusal::CannotCarryMore.unless(at_hand.any(|(item, contents)| self.unpackable(*item, *contents, rules) > 0))
    }

    pub(super) fn unpack(&mut self, turn: &mut Turn) {
        for (&item, &contents) in &turn.rules.home.unpack {
            let packs = self.unpackable(item, contents, turn.rules);
            if packs > 0 {
                let (supply, count) = (contents.supply(), times(packs, contents.count));
                self.use_up(item, packs);
                *self.stock(supply) += count;
                turn.tell(Event::Unpacked { item, packs, supply, count });
            }
        }
    }

    pub(super) fn check_attach(&self, id: Id, rules: &Rules) -> Result<(), Refusal> {
        let attachment = rules.home.attachment(id).ok_or(Refusal::NotNow)?;
        Refusal::AlreadyFitted.unless(!self.attachments.contains(&id))?;
        Refusal::WeaponNotOwned(attachment.weapon).unless(self.weapons.contains_key(&attachment.weapon))?;
        self.check_cost(attachment.cost())
    }

    pub(super) fn attach(&mut self, id: Id, turn: &mut Turn) {
        let Some(attachment) = turn.rules.home.attachment(id) else { return };
        self.pay(attachment.cost());
        self.attachments.insert(id);
        turn.tell(Event::Attached { attachment: id, weapon: attachment.weapon, coins: attachment.recipe.coins });
    }

    /// Only those whose contents fit whole.
    fn unpackable(&self, item: Id, contents: Contents, rules: &Rules) -> u64 {
        let quote = self.quote(contents.supply(), rules);
        self.owned(item).min(quote.cap.saturating_sub(quote.have) / contents.count)
    }
}
