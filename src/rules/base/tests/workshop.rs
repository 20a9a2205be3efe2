//! The hospital, the bench, armour and weapons.

use crate::rules::{
    Amount::{self, All, Exactly},
    Ratio, Refusal,
    base::workshop::{
        Buy, Repair,
        Supply::{self, *},
        WEAPON_INTACT, Wear, Wield, WorkshopEvent,
    },
    hero::{CANNOT_CARRY_MORE, FULL_HEALTH},
    tests::{Game, id, ratio},
};

fn buy(supply: Supply, amount: Amount) -> Buy {
    Buy { supply, amount }
}

#[test]
fn the_hospital_takes_two_coins_for_each_hp() {
    let mut game = Game::new();
    (game.hero.hp, game.hero.coins) = (10, 101);
    let healed = game.play(&buy(Health, Exactly(20)));
    assert_eq!(healed.events, [WorkshopEvent::Bought { supply: Health, count: 20, coins: 40 }.into()]);
    assert_eq!((game.hero.hp, game.hero.coins), (30, 61));
    game.refused(&buy(Health, Exactly(31)), Refusal::TooMany { most: 30 });
    game.play(&buy(Health, All));
    assert_eq!((game.hero.hp, game.hero.coins), (60, 1));
    game.refused(&buy(Health, All), Refusal::NotEnoughCoins { short_by: 1 });
}

#[test]
fn nobody_pays_for_nothing() {
    let game = Game::new();
    game.refused(&buy(Health, All), FULL_HEALTH);
    game.refused(&Repair, WEAPON_INTACT);
    game.refused(&buy(Ammo, Exactly(1)), CANNOT_CARRY_MORE);
}

#[test]
fn the_bench_has_its_prices_and_caps() {
    let mut game = Game::new();
    (game.hero.coins, game.hero.ammo, game.hero.weapons) = (249, 3, [(id("pistol"), 7)].into());
    game.refused(&Repair, Refusal::NotEnoughCoins { short_by: 1 });
    game.hero.coins = 2000;
    game.play(&Repair);
    assert_eq!((game.hero.durability(), game.hero.coins), (100, 1750));
    for (supply, amount, expected) in
        [(Ammo, Exactly(12), [15, 0, 1630]), (Ammo, All, [30, 0, 1480]), (Medkits, Exactly(1), [30, 1, 1330])]
    {
        game.play(&buy(supply, amount));
        assert_eq!([game.hero.ammo, game.hero.medkits, game.hero.coins], expected);
    }
    game.refused(&buy(Medkits, Exactly(5)), Refusal::TooMany { most: 4 });
    game.play(&buy(Medkits, All));
    assert_eq!((game.hero.medkits, game.hero.coins), (5, 730));
}

#[test]
fn armour_is_free_and_trims_hp_but_never_heals() {
    let mut game = Game::new();
    (game.hero.armour, game.hero.hp) = (id("heavy"), 120);
    for (armour, hp, max_hp) in [("medium", 110, 110), ("light", 100, 100), ("heavy", 100, 120), ("starter", 100, 100)]
    {
        game.play(&Wear { armour: id(armour) });
        assert_eq!([game.hero.hp, game.hero.max_hp(&game.rules), game.hero.coins], [hp, max_hp, 500], "{armour}");
    }
}

#[test]
fn a_weapon_is_bought_once_and_keeps_its_own_wear() {
    let mut game = Game::new();
    (game.hero.coins, game.hero.weapons) = (22_799, [(id("pistol"), 7)].into());
    for (weapon, price) in [("awp", 8400), ("ak47", 5400), ("mp5", 5400), ("awp", 0)] {
        let spent = game.play(&Wield { weapon: id(weapon) }).spent(|hero| hero.coins);
        assert_eq!((spent, game.hero.weapon, game.hero.durability()), (price, id(weapon), 100));
    }
    game.refused(&Wield { weapon: id("lr300") }, Refusal::NotEnoughCoins { short_by: 1 });
    let taken = game.play(&Wield { weapon: id("pistol") });
    assert_eq!(
        (taken.events, game.hero.durability()),
        (vec![WorkshopEvent::WeaponTaken { weapon: id("pistol") }.into()], 7)
    );
}

#[test]
fn gear_sets_the_odds_the_damage_and_the_search_time() {
    for (armour, weapon, absorption, hit_chance, damage, search_ms) in [
        ("heavy", "pistol", 0.75, 0.6, 28, 120_000),
        ("medium", "pistol", 0.1, 0.6, 44, 54_545),
        ("starter", "pistol", -0.05, 0.6, 40, 75_000),
        ("light", "pistol", -0.25, 0.6, 44, 12_000),
        ("light", "ak47", -0.25, 0.6, 70, 10_909),
        ("light", "awp", -0.25, 0.65, 110, 24_000),
        ("light", "lr300", -0.25, 0.605, 62, 12_000),
        ("light", "mp5", -0.25, 0.605, 44, 10_435),
    ] {
        let game = Game::tireless(armour, weapon);
        let (hero, rules) = (&game.hero, &game.rules);
        assert_eq!(
            (hero.absorption(rules), hero.hit_chance(hero.held(rules), rules)),
            (ratio(absorption), ratio(hit_chance))
        );
        assert_eq!((hero.damage(Ratio::ONE, rules), hero.search_ms(60_000, rules)), (damage, search_ms));
    }
}
