//! One hero's side of gifts, lots and parcels.

use super::{Game, id, name, stacks};
use crate::rules::{
    Amount, NOT_NOW, Refusal,
    hero::CANNOT_CARRY_MORE,
    number::COUNTER_MAX,
    trade::{self, Goods, Lot, Offer, Parcel, TradeEvent},
};

fn stocked() -> Game {
    let mut game = Game::new();
    game.hero.backpack = stacks(&[("crystal", 1, 600), ("crystal", 1, 300)]);
    game.hero.stash = stacks(&[("crystal", 2, 300), ("rag", 50, 5)]);
    game
}

fn give(game: &mut Game, offer: Offer) -> Result<Goods, Refusal> {
    let (step, goods) = game.accept(trade::give(game, &name("Bernard"), offer, &game.rules)?);
    assert_eq!(step.events, [TradeEvent::Gave { to: name("Bernard"), goods: goods.clone() }.into()]);
    Ok(goods)
}

/// Offers the parcels, numbered from 1, and returns the numbers of those that were taken.
fn receive(game: &mut Game, parcels: &[Parcel]) -> Vec<u64> {
    let changed = trade::receive(game, (1..).zip(parcels), &game.rules).unwrap();
    let (step, taken) = game.accept(changed);
    assert_eq!(step.events.len(), taken.len());
    taken
}

fn crystals(price: u64) -> Lot {
    Lot { seller: name("Annette"), items: stacks(&[("crystal", 1, 600), ("crystal", 1, 300)]), price }
}

#[test]
fn a_gift_comes_from_the_backpack_and_then_the_stash_and_keeps_its_prices() {
    let mut game = stocked();
    assert_eq!((give(&mut game, Offer::Coins(120)).unwrap().coins, game.hero.coins), (120, 380));
    let goods = give(&mut game, Offer::Items(id("crystal"), Amount::Exactly(3))).unwrap();
    assert_eq!(goods, Goods { coins: 0, items: stacks(&[("crystal", 1, 600), ("crystal", 2, 300)]) });
    assert_eq!(give(&mut game, Offer::Items(id("rag"), Amount::All)).unwrap().items, stacks(&[("rag", 50, 5)]));
    assert_eq!((&game.hero.backpack, &game.hero.stash), (&stacks(&[]), &stacks(&[("crystal", 1, 300)])));
}

#[test]
fn nobody_gives_what_they_lack() {
    let short = |item, short_by| Refusal::NotEnoughItems { item: id(item), short_by };
    for (offer, refusal) in [
        (Offer::Coins(501), Refusal::NotEnoughCoins { short_by: 1 }),
        (Offer::Coins(u64::MAX), Refusal::NotEnoughCoins { short_by: u64::MAX - 500 }),
        (Offer::Items(id("crystal"), Amount::Exactly(5)), short("crystal", 1)),
        (Offer::Items(id("scrap"), Amount::All), short("scrap", 1)),
    ] {
        assert_eq!(give(&mut stocked(), offer), Err(refusal));
    }
}

#[test]
fn all_trade_is_done_at_the_base() {
    let (game, lot) = (Game::in_combat(), crystals(1));
    let refusals = [
        trade::give(&game, &name("Bernard"), Offer::Coins(1), &game.rules).err(),
        trade::consign(&game, id("rag"), Amount::All, &game.rules).err(),
        trade::buy_lot(&game, 1, &lot, &game.rules).err(),
        trade::withdraw_lot(&game, 1, &lot, &game.rules).err(),
        trade::receive(&game, [], &game.rules).err(),
    ];
    assert_eq!(refusals, [Some(NOT_NOW); 5]);
}

#[test]
fn a_lot_leaves_its_seller_and_goes_to_the_stash_of_whoever_buys_or_withdraws_it() {
    let (seller, buyer, lot) = (stocked(), Game::new(), crystals(410));
    let rules = &seller.rules;
    let consigned = trade::consign(&seller, id("crystal"), Amount::Exactly(2), rules).unwrap();
    assert_eq!((&consigned.outcome, consigned.survivor.hero.owned(id("crystal"))), (&lot.items, 2));
    assert_eq!((lot.item(), lot.count(), lot.proceeds(rules)), (id("crystal"), 2, 410 - 21));

    let bought = trade::buy_lot(&buyer, 7, &lot, rules).unwrap();
    assert_eq!((bought.survivor.hero.coins, &bought.survivor.hero.stash), (90, &lot.items));
    assert_eq!(bought.events, [TradeEvent::LotBought { id: 7, lot: lot.clone() }.into()]);
    assert_eq!(trade::buy_lot(&buyer, 7, &crystals(501), rules).err(), Some(Refusal::NotEnoughCoins { short_by: 1 }));

    let withdrawn = trade::withdraw_lot(&consigned.survivor, 7, &lot, rules).unwrap();
    assert_eq!((withdrawn.survivor.hero.coins, withdrawn.survivor.hero.stash.count(id("crystal"))), (500, 4));
    assert_eq!(withdrawn.events, [TradeEvent::LotCancelled { id: 7, lot }.into()]);
}

#[test]
fn each_kind_of_parcel_goes_where_it_belongs() {
    let (mut game, from) = (Game::new(), || name("Annette"));
    let parcels = [
        Parcel::Gift { from: from(), coins: 1, items: stacks(&[("rag", 1, 5)]) },
        Parcel::Sale { buyer: from(), item: id("crystal"), count: 2, coins: 20 },
        Parcel::Remains { killer: from(), items: stacks(&[("rag", 2, 5)]) },
        Parcel::Medkit { from: from() },
        Parcel::Bounty { damage: 75, coins: 300 },
    ];
    assert_eq!(receive(&mut game, &parcels), [1, 2, 3, 4, 5]);
    assert_eq!((game.hero.coins, game.hero.medkits, &game.hero.stash), (821, 1, &stacks(&[("rag", 3, 5)])));
}

#[test]
fn what_would_overflow_a_counter_waits_until_it_fits() {
    let mut game = Game::new();
    game.hero.coins = COUNTER_MAX - 5;
    let parcels = [10, 5].map(|coins| Parcel::Gift { from: name("Annette"), coins, items: stacks(&[("rag", 1, 5)]) });
    assert_eq!(receive(&mut game, &parcels), [2]);
    assert_eq!((game.hero.coins, game.hero.stash.total_count()), (COUNTER_MAX, 1));
    game.hero.coins -= 10;
    assert_eq!(receive(&mut game, &parcels[..1]), [1]);

    game.hero.stash = stacks(&[("crystal", COUNTER_MAX, 300)]);
    assert_eq!(trade::buy_lot(&game, 1, &crystals(1), &game.rules).err(), Some(CANNOT_CARRY_MORE));
}
