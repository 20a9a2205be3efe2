//! The buyer, who takes the whole backpack when the hero chooses to [`Sell`], and makes a [`Remark`] on it.

use serde::{Deserialize, Serialize};

use crate::rules::{Action, Hero, Id, Refusal, Rules, Survivor, Turn, backpack::Stack, number::add};

pub const EMPTY: &str = "empty";
pub const HUGE: &str = "huge";
pub const PITIFUL: &str = "pitiful";
/// The topic for an item that has no lines of its own.
pub const OTHER: &str = "other";

/// What happens at the buyer's.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum BuyerEvent {
    Sold { receipt: Vec<Stack>, coins: u64, remark: Remark },
}

/// One of the buyer's lines. It is the same line in every language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Remark {
    pub topic: Id,
    pub index: u64,
}

/// Sells everything in the backpack. An empty backpack earns only a remark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sell;

impl Action for Sell {
    fn check(&self, survivor: &Survivor, _: &Rules, _: u64) -> Result<(), Refusal> {
        survivor.check_at_base()
    }

    fn perform(&self, Survivor { hero, .. }: &mut Survivor, turn: &mut Turn) {
        let remark = choose_remark(hero, turn);
        let coins = hero.backpack.worth();
        hero.coins = add(hero.coins, coins);
        hero.last_remark = Some(remark);
        turn.tell(BuyerEvent::Sold { receipt: hero.backpack.empty_out(), coins, remark });
    }
}

/// Picks a line about the best item or the size of the sale, but never the same line twice in a row.
fn choose_remark(hero: &Hero, turn: &mut Turn) -> Remark {
    let (lines, buyer) = (&turn.rules.buyer_lines, &turn.rules.base.buyer);
    let mut topics = Vec::new();
    if let Some(best) = hero.backpack.stacks().first() {
        let worth = hero.backpack.worth();
        topics.push(if lines.contains_key(&best.item) { best.item } else { Id::of(OTHER) });
        if worth >= buyer.huge_from {
            topics.push(Id::of(HUGE));
        }
        if worth <= buyer.pitiful_up_to {
            topics.push(Id::of(PITIFUL));
        }
    } else {
        topics.push(Id::of(EMPTY));
    }
    let on_topic = |topic: Id| (0..lines.get(&topic).copied().unwrap_or(0)).map(move |index| Remark { topic, index });
    let fresh = |remark: &Remark| Some(*remark) != hero.last_remark;
    let mut remarks = topics.into_iter().flat_map(on_topic).filter(fresh).collect();
    turn.dice.draw(&mut remarks).unwrap_or_default()
}
