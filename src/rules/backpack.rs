//! Loot. A [`Backpack`] holds a [`Stack`] for each item and price.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{
    Id,
    number::{add, times},
};

/// A number of items of one kind and one price.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Stack {
    pub item: Id,
    pub count: u64,
    /// The price of one item, which was fixed when it was found.
    pub price: u64,
}

impl Stack {
    pub fn worth(&self) -> u64 {
        times(self.count, self.price)
    }
}

/// Any heap of loot: a hero's backpack or stash, a lot or a parcel. The most valuable item comes first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Backpack(Vec<Stack>);

impl Backpack {
    pub fn put(&mut self, loot: Stack) {
        let order = |stack: &Stack| (Reverse(stack.price), stack.item);
        let place = self.0.partition_point(|stack| order(stack) < order(&loot));
        match self.0.get_mut(place) {
            Some(stack) if order(stack) == order(&loot) => stack.count = add(stack.count, loot.count),
            _ if loot.count > 0 => self.0.insert(place, loot),
            _ => {}
        }
    }

    pub fn stacks(&self) -> &[Stack] {
        &self.0
    }

    pub fn count(&self, item: Id) -> u64 {
        self.0.iter().filter(|stack| stack.item == item).map(|stack| stack.count).fold(0, add)
    }

    /// Removes up to `count` of an item, the cheapest first, and returns them.
    pub fn take(&mut self, item: Id, mut count: u64) -> Vec<Stack> {
        let mut taken = Vec::new();
        for stack in self.0.iter_mut().rev().filter(|stack| stack.item == item) {
            let part = count.min(stack.count);
            (stack.count, count) = (stack.count - part, count - part);
            taken.extend((part > 0).then_some(Stack { count: part, ..*stack }));
        }
        self.0.retain(|stack| stack.count > 0);
        taken
    }

    pub fn total_count(&self) -> u64 {
        self.0.iter().map(|stack| stack.count).fold(0, add)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn worth(&self) -> u64 {
        self.0.iter().map(Stack::worth).fold(0, add)
    }

    pub fn empty_out(&mut self) -> Vec<Stack> {
        std::mem::take(&mut self.0)
    }
}

impl FromIterator<Stack> for Backpack {
    fn from_iter<I: IntoIterator<Item = Stack>>(stacks: I) -> Self {
        let mut backpack = Self::default();
        for stack in stacks {
            backpack.put(stack);
        }
        backpack
    }
}
