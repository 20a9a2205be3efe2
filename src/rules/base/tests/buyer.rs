//! Selling, and what the buyer says.

use std::collections::BTreeSet;

use crate::rules::{
    base::buyer::{BuyerEvent::Sold, Sell},
    tests::{Game, all, id, stacks},
};

#[test]
fn the_buyer_takes_the_whole_backpack() {
    let (mut game, loot) = (Game::new(), stacks(&[("rag", 100, 5), ("gold_chain", 2, 150)]));
    game.hero.backpack = loot.clone();
    let sale = game.play(&Sell);
    assert!(all!(sale, Buyer(Sold { receipt, coins, .. }) => (receipt, coins)).eq([(loot.stacks().to_vec(), 800)]));
    assert_eq!((game.hero.coins, game.hero.backpack.is_empty()), (1300, true));
}

#[test]
fn the_buyer_speaks_of_the_dearest_item_or_the_sum_and_never_says_the_same_twice_in_a_row() {
    for (loot, topics) in [
        (&[][..], &["empty"][..]),
        (&[("rag", 100, 5), ("gold_chain", 2, 150)], &["gold_chain"]),
        (&[("rag", 8, 5)], &["rag", "pitiful"]),
        (&[("crystal", 10, 300)], &["crystal", "huge"]),
        (&[("unheard_of", 1, 41)], &["other"]),
    ] {
        let (mut game, mut said) = (Game::new(), Vec::new());
        for _ in 0..40 {
            game.hero.backpack = stacks(loot);
            said.extend(all!(game.play(&Sell), Buyer(Sold { remark, .. }) => remark));
        }
        assert!(said.windows(2).all(|pair| pair[0] != pair[1]), "{said:?}");
        let heard: BTreeSet<_> = said.iter().map(|remark| remark.topic).collect();
        assert_eq!(heard, topics.iter().copied().map(id).collect());
    }
}
