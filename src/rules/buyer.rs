//! The buyer, who takes the whole backpack and has an opinion of it.

use super::{Event, Hero, Id, Turn, number::add};

pub const EMPTY: &str = "empty";
pub const HUGE: &str = "huge";
pub const PITIFUL: &str = "pitiful";
/// For an item that has no lines of its own.
pub const OTHER: &str = "other";

/// One of the buyer's lines: the same one in every language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Remark {
    pub topic: Id,
    pub index: u64,
}

impl Hero {
    pub(super) fn sell(&mut self, turn: &mut Turn) {
        let remark = self.choose_remark(turn);
        let coins = self.backpack.worth();
        self.coins = add(self.coins, coins);
        self.last_remark = Some(remark);
        turn.tell(Event::Sold { receipt: self.backpack.empty_out(), coins, remark });
    }

    fn choose_remark(&self, turn: &mut Turn) -> Remark {
        let (lines, buyer) = (&turn.rules.buyer_lines, &turn.rules.base.buyer);
        let mut topics = Vec::new();
        if let Some(best) = self.backpack.stacks().first() {
            let worth = self.backpack.worth();
            topics.push(if lines.contains_key(&best.item) { best.item } else { Id::of(OTHER) });
            topics.extend((worth >= buyer.huge_from).then(|| Id::of(HUGE)));
            topics.extend((worth <= buyer.pitiful_up_to).then(|| Id::of(PITIFUL)));
        } else {
            topics.push(Id::of(EMPTY));
        }
        let on_topic =
            |topic: Id| (0..lines.get(&topic).copied().unwrap_or(0)).map(move |index| Remark { topic, index });
        let fresh = |remark: &Remark| Some(*remark) != self.last_remark;
        let mut remarks = topics.into_iter().flat_map(on_topic).filter(fresh).collect();
        turn.dice.draw(&mut remarks).unwrap_or_default()
    }
}
