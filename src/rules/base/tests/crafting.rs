//! The stash, unpacking and attachments.

use crate::rules::{
    Amount::{self, All, Exactly},
    Ratio, Refusal,
    base::{
        buyer::Sell,
        crafting::{
            self, ALREADY_FITTED, Attach,
            CraftingEvent::StashAdvice,
            MoveItems, NOTHING_TO_UNPACK,
            StashDirection::{self, Put, Take},
            Unpack,
        },
        workshop::Wield,
    },
    hero::CANNOT_CARRY_MORE,
    hunts::{
        hunt::{LeaveHunt, StartHunt},
        stealth::Tactic,
    },
    tests::{Game, all, id, ratio, stacks},
};

fn move_items(direction: StashDirection, item: &'static str, amount: Amount) -> MoveItems {
    MoveItems { direction, item: Some(id(item)), amount }
}

#[test]
fn the_stash_takes_the_cheapest_first_and_is_safe_from_the_buyer() {
    let mut game = Game::new();
    game.hero.backpack = stacks(&[("crystal", 2, 600), ("crystal", 2, 300), ("gold_chain", 1, 150), ("rag", 3, 5)]);
    game.play(&move_items(Put, "crystal", Exactly(3)));
    assert_eq!(game.hero.stash, stacks(&[("crystal", 1, 600), ("crystal", 2, 300)]));
    game.refused(&move_items(Put, "rag", Exactly(4)), Refusal::TooMany { most: 3 });
    game.refused(&move_items(Take, "rag", All), Refusal::NothingToMove(Take));
    game.play(&move_items(Put, "gold_chain", All));
    game.play(&move_items(Take, "crystal", Exactly(1)));
    assert_eq!(game.play(&Sell).after.hero.coins, 500 + 600 + 300 + 15);

    game.refused(&MoveItems { direction: Put, item: None, amount: All }, Refusal::NothingToMove(Put));
    assert_eq!(game.play(&MoveItems { direction: Take, item: None, amount: All }).events.len(), 3);
    assert_eq!(game.hero.backpack, stacks(&[("crystal", 1, 600), ("crystal", 1, 300), ("gold_chain", 1, 150)]));
    assert!(game.hero.stash.is_empty());
}

#[test]
fn a_hero_hears_of_the_stash_once_on_coming_home_with_a_material() {
    let mut game = Game::new();
    for (item, advised) in [("rag", false), ("scrap", true), ("battery", false)] {
        game.hero.backpack = stacks(&[(item, 1, 5)]);
        game.play(&StartHunt { kind: id("safe") });
        let step = game.play(&LeaveHunt);
        assert_eq!(all!(step, Crafting(StashAdvice { item }) => item).next(), advised.then_some(id(item)));
    }
}

#[test]
fn unpacking_takes_all_that_fits_whole_from_the_backpack_and_then_the_stash() {
    let mut game = Game::new();
    game.refused(&Unpack, NOTHING_TO_UNPACK);
    (game.hero.ammo, game.hero.medkits) = (19, 2);
    game.hero.backpack = stacks(&[("first_aid", 1, 50), ("ammo_box", 9, 40)]);
    game.hero.stash = stacks(&[("first_aid", 5, 50)]);
    game.play(&Unpack);
    assert_eq!([game.hero.ammo, game.hero.medkits, game.hero.coins], [27, 5, 500]);
    assert_eq!(game.hero.backpack, stacks(&[("ammo_box", 7, 40)]));
    assert_eq!(game.hero.stash, stacks(&[("first_aid", 3, 50)]));
    game.refused(&Unpack, CANNOT_CARRY_MORE);
}

#[test]
fn an_attachment_needs_its_weapon_its_materials_and_its_coins() {
    let (mut game, sight) = (Game::new(), Attach { attachment: id("sight") });
    game.hero.stash = stacks(&[("weapon_part", 1, 100)]);
    let cost = game.rules.home.attachment(id("sight")).unwrap().cost();
    assert!(crafting::lacking(&game.hero, cost).eq([(id("blueprint"), 1), (id("weapon_part"), 2)]));
    game.refused(&sight, Refusal::WeaponNotOwned(id("ak47")));
    game.hero.weapons.insert(id("ak47"), 100);
    game.refused(&sight, Refusal::NotEnoughItems { item: id("blueprint"), short_by: 1 });
    game.hero.backpack = stacks(&[("blueprint", 1, 1200), ("weapon_part", 2, 100)]);
    game.refused(&sight, Refusal::NotEnoughCoins { short_by: 14_500 });
}

#[test]
fn attachments_work_while_their_weapon_is_in_hand() {
    let mut game = Game::tireless("starter", "ak47");
    game.hero.coins = 45_001;
    game.hero.backpack = stacks(&[("blueprint", 1, 2400), ("weapon_part", 4, 100)]);
    game.hero.stash = stacks(&[("blueprint", 3, 1200), ("weapon_part", 6, 100)]);
    game.play(&Attach { attachment: id("sight") });
    assert_eq!(game.hero.backpack, stacks(&[("weapon_part", 1, 100)]));
    game.refused(&Attach { attachment: id("sight") }, ALREADY_FITTED);
    game.play(&Attach { attachment: id("suppressor") });
    game.play(&Attach { attachment: id("barrel") });
    assert_eq!((game.hero.coins, &game.hero.stash), (1, &stacks(&[("blueprint", 1, 1200), ("weapon_part", 1, 100)])));

    for (weapon, hit_chance, damage, hide) in [("ak47", 0.7, 80, 0.75), ("pistol", 0.6, 40, 0.65)] {
        game.play(&Wield { weapon: id(weapon) });
        let (hero, rules) = (&game.hero, &game.rules);
        assert_eq!(hero.hit_chance(hero.held(rules), rules), ratio(hit_chance));
        assert_eq!((hero.damage(Ratio::ONE, rules), Tactic::Hide.chance(hero, rules)), (damage, ratio(hide)));
    }
}
