//! Splitting loot into two parts, as nearly equal in value as its items allow.

use std::{cmp::Reverse, collections::BTreeMap};

use crate::rules::backpack::{Backpack, Stack};

/// Of a larger stack, the rest is shared out in pairs, and only about this many are tried on both sides.
const ITEMS_TRIED: u64 = 32;
/// The search remembers no more sums than this, so that no backpack makes it slow. It forgets the smallest.
const SUMS_KEPT: usize = 1024;

/// Returns the dearer part first.
pub fn split(loot: &Backpack) -> (Backpack, Backpack) {
    let stacks = loot.stacks();
    let worth = |counts: &[u64]| stacks.iter().zip(counts).map(|(stack, count)| value(stack, *count)).sum::<u128>();
    let whole: u128 = stacks.iter().map(|stack| value(stack, stack.count)).sum();
    // Each stack is halved, unless another way is fairer.
    let ways = [halve_each(stacks), nearest_below_half(stacks), dearest_first(stacks, whole / 2)].into_iter();
    let counts = ways.min_by_key(|counts| whole.abs_diff(2 * worth(counts))).unwrap_or_default();
    let part = |count: fn(&Stack, u64) -> u64| -> Backpack {
        stacks.iter().zip(&counts).map(|(stack, own)| Stack { count: count(stack, *own), ..*stack }).collect()
    };
    let (one, other) = (part(|_, own| own), part(|stack, own| stack.count - own));
    if 2 * worth(&counts) >= whole { (one, other) } else { (other, one) }
}

fn value(stack: &Stack, count: u64) -> u128 {
    u128::from(stack.price) * u128::from(count)
}

/// The odd items go to each side in turn.
fn halve_each(stacks: &[Stack]) -> Vec<u64> {
    let mut odd_one_is_taken = false;
    let half = |stack: &Stack| {
        odd_one_is_taken ^= stack.count % 2 == 1;
        if odd_one_is_taken { stack.count.div_ceil(2) } else { stack.count / 2 }
    };
    stacks.iter().map(half).collect()
}

/// Takes what fits into `room`, from the dearest item down. This suits a large stack that is best left whole.
fn dearest_first(stacks: &[Stack], mut room: u128) -> Vec<u64> {
    let mut counts = vec![0; stacks.len()];
    let mut by_price: Vec<_> = stacks.iter().zip(&mut counts).collect();
    by_price.sort_by_key(|(stack, _)| Reverse(stack.price));
    for (stack, count) in by_price {
        let fitting = room.checked_div(stack.price.into()).unwrap_or(0);
        *count = u64::try_from(fitting).unwrap_or(u64::MAX).min(stack.count);
        room -= value(stack, *count);
    }
    counts
}

/// Returns how many of each stack make the dearest part that is worth no more than half.
fn nearest_below_half(stacks: &[Stack]) -> Vec<u64> {
    let pairs = |stack: &Stack| stack.count.saturating_sub(ITEMS_TRIED) / 2;
    let tried = |stack: &Stack| stack.count - 2 * pairs(stack);
    let half = stacks.iter().map(|stack| value(stack, tried(stack))).sum::<u128>() / 2;
    // For each stack, this has the sums that can be reached with it, and how many of it each takes.
    let mut layers: Vec<BTreeMap<u128, u64>> = Vec::new();
    let start = BTreeMap::from([(0, 0)]);
    for stack in stacks {
        let mut sums = BTreeMap::new();
        for earlier in layers.last().unwrap_or(&start).keys() {
            let steps = (0..=tried(stack)).map(|count| (earlier + value(stack, count), count));
            sums.extend(steps.take_while(|(sum, _)| *sum <= half));
        }
        while sums.len() > SUMS_KEPT {
            sums.pop_first();
        }
        layers.push(sums);
    }
    let mut sum = layers.last().and_then(|sums| sums.keys().last()).copied().unwrap_or(0);
    let step_back = |(stack, sums): (&Stack, &BTreeMap<u128, u64>)| {
        let count = sums.get(&sum).copied().unwrap_or(0);
        sum -= value(stack, count);
        count + pairs(stack)
    };
    let mut counts: Vec<u64> = stacks.iter().zip(&layers).rev().map(step_back).collect();
    counts.reverse();
    counts
}
