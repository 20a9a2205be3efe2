use proptest::prelude::*;

use crate::rules::{
    Dice, Situation,
    backpack::{Backpack, Stack},
    hero::HeroEvent::Death,
    hunts::{
        combat::{Panic, Retreat, Shoot},
        halves,
        hunt::{Search, StartHunt},
        odds,
        stealth::{Evade, Tactic},
    },
    tests::*,
};

#[test]
fn the_odds_that_a_menu_shows_are_those_of_the_real_rules() {
    for (hunt, armour, weapon, hp, energy) in [
        ("risky", "starter", "pistol", 100, 100),
        ("risky", "heavy", "pistol", 120, 100),
        ("risky", "medium", "mp5", 60, 100),
        ("risky", "light", "awp", 100, 20),
        ("stealth", "light", "pistol", 100, 100),
        ("stealth", "heavy", "pistol", 70, 100),
    ] {
        let mut start = Game::new();
        let hero = &mut start.hero;
        (hero.armour, hero.weapon, hero.hp, hero.energy, hero.level) = (id(armour), id(weapon), hp, energy, 10_000);
        hero.weapons.insert(id(weapon), 100);
        let dies = |seed: u16| {
            let mut game = start.clone();
            game.dice = Dice { seed: [3; 32], position: u64::from(seed) << 20 };
            let mut step = game.play(&StartHunt { kind: id(hunt) });
            while game.situation() != Situation::Base {
                step = game.play_first(&[&Search, &Shoot, &Retreat, &Panic, &Evade { tactic: Tactic::Hide }]);
            }
            has!(step, Hero(Death { .. }))
        };
        let real = (0..1500).filter(|seed| dies(*seed)).count() as u64 / 15;
        let shown = odds::death_percent(&start.hero, start.rules.hunts.kinds.get(id(hunt)), &start.rules);
        assert!(shown.abs_diff(real) <= 5, "{hunt}, {armour}, {weapon}: {shown}% is shown, and {real}% die");
    }
}

#[test]
fn heavy_armour_suits_a_fight_and_light_armour_suits_stealth() {
    let game = Game::new();
    let safest = |hunt| odds::safest_armour(&game.hero, game.rules.hunts.kinds.get(id(hunt)), &game.rules);
    assert_eq!(["risky", "stealth", "safe"].map(safest), ["heavy", "light", "starter"].map(id));
}

#[test]
fn loot_is_split_by_value_and_the_killer_gets_the_dearer_part() {
    for (loot, dearer) in [
        (&[("gold_chain", 1, 150), ("first_aid", 2, 50), ("ammo_box", 1, 40)][..], 150),
        (&[("weapon_part", 2, 100), ("first_aid", 1, 50), ("ammo_box", 1, 40)], 150),
        (&[("blueprint", 1, 1200)], 1200),
        (&[("crystal", 1, 300), ("rag", 60, 5)], 300),
        (&[("scrap", 1_000_001, 10), ("rag", 2, 5)], 5_000_010),
        (&[], 0),
    ] {
        assert_eq!(halves::split(&stacks(loot)).0.worth(), dearer, "{loot:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_split_is_nearer_to_half_and_nothing_is_lost(prices in prop::collection::vec(1..40_u64, 0..10)) {
        let loot: Backpack = prices.iter().map(|price| Stack { item: id("rag"), count: 1, price: price * 5 }).collect();
        let part = |mask: u32| (0..).zip(&prices).filter(|(bit, _)| mask >> bit & 1 == 1).map(|(_, price)| price * 5).sum::<u64>();
        let best = (0..1 << prices.len()).map(part).filter(|part| 2 * part >= loot.worth()).min();
        let (dearer, cheaper) = halves::split(&loot);
        prop_assert_eq!(Some(dearer.worth()), best);
        prop_assert_eq!(dearer.stacks().iter().chain(cheaper.stacks()).copied().collect::<Backpack>(), loot);
    }
}
