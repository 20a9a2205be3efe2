//! Levels and their gifts.

use std::collections::BTreeSet;

use super::{Game, all, id, ratio};
use crate::rules::{
    NOT_NOW, Named, Situation,
    base::{buyer::Sell, rest::Rest, workshop::Wear},
    levels::{Gift, LevelEvent::LevelUp, TakeGift},
};

#[test]
fn levels_come_several_at_once_and_each_offers_three_gifts() {
    let mut game = Game::new();
    game.hero.xp = 205 + 420 + 10;
    let step = game.play(&Sell);
    assert!(all!(step, Level(LevelUp { level }) => level).eq([3]));
    assert_eq!((game.hero.level, game.hero.xp, game.hero.xp_next(&game.rules)), (3, 10, 645));
    game.refused(&Rest, NOT_NOW);
    for next in [Situation::Gift, Situation::Base] {
        let offer: BTreeSet<Gift> = game.hero.gifts.offer.iter().copied().collect();
        assert_eq!(offer.len(), 3);
        game.refused(&TakeGift { gift: Gift::all().find(|gift| !offer.contains(gift)).unwrap() }, NOT_NOW);
        assert_eq!(game.play(&TakeGift { gift: *offer.first().unwrap() }).after.situation(), next);
    }
}

#[test]
fn gifts_add_up_until_their_caps() {
    let mut game = Game::new();
    (game.hero.armour, game.hero.xp) = (id("heavy"), 10_000_000);
    game.play(&Sell);
    let mut taken = Vec::new();
    while let Some(&first) = game.hero.gifts.offer.first() {
        let capped =
            [Gift::InstantKill, Gift::Absorption].into_iter().find(|gift| game.hero.gifts.offer.contains(gift));
        let gift = capped.unwrap_or(first);
        game.play(&TakeGift { gift });
        taken.push(gift);
    }
    let count = |gift| taken.iter().filter(|taken| **taken == gift).count() as u64;
    let (hero, rules) = (&game.hero, &game.rules);
    assert!(Gift::all().all(|gift| count(gift) > 0));
    assert_eq!((count(Gift::InstantKill), count(Gift::Absorption)), (15, 5));
    assert_eq!((hero.instant_kill(rules), hero.absorption(rules)), (ratio(0.15), ratio(0.85)));
    assert_eq!((hero.max_hp(rules), hero.hp), (120 + 10 * count(Gift::Hp), 100 + 10 * count(Gift::Hp)));
    assert_eq!(hero.coins, 500 + 1200 * count(Gift::Coins));
    assert_eq!(hero.gifts.damage, ratio(0.05).times(count(Gift::Damage)));
    assert_eq!(hero.gifts.loot_speed, ratio(0.1).times(count(Gift::LootSpeed)));
    game.play(&Wear { armour: id("light") });
    assert_eq!(game.hero.absorption(&game.rules), ratio(-0.15));
}
