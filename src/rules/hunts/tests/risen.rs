//! Meeting one of the risen, and sharing its loot.

use crate::rules::{
    Event, Ratio,
    backpack::Backpack,
    hunts::{
        combat::{CombatEvent::Kill, Retreat, Shoot},
        hunt::{Encounter, HuntEvent::HuntEnded},
        risen::{self, RisenEvent::*, RisenIdentity},
    },
    tests::{Game, all, assert_chance, has, name, stacks},
};

fn loot() -> Backpack {
    stacks(&[("blueprint", 3, 2400), ("crystal", 1, 300), ("rag", 4, 5)])
}

/// Returns a game in which every shot hits, and whose hero faces Annette's risen at the last crate.
fn facing_annette() -> Game {
    let (mut game, mut events) = (Game::in_combat(), Vec::new());
    game.rules.hunts.combat.hit_chance = Ratio::ONE;
    game.hunt.as_mut().unwrap().crates_done = 4;
    assert_eq!(risen::opponent(&game), None);
    risen::face(&mut game.survivor, RisenIdentity { id: 7, name: name("Annette") }, 7520, &game.rules, &mut events);
    assert_eq!(events, [RisenMet { name: name("Annette"), worth: 7520 }.into()]);
    game
}

#[test]
fn it_takes_the_place_of_one_zombie_in_four() {
    let mut game = Game::in_combat();
    assert_chance((0..1000).map(|_| risen::appears(&mut game.survivor, &game.rules)), 0.25);
}

#[test]
fn it_has_twice_the_health_and_is_the_opponent_until_the_fight_ends() {
    let mut game = facing_annette();
    assert!(matches!(game.encounter(), Some(Encounter::Fight(zombie)) if zombie.hp == 200));
    assert_eq!(risen::opponent(&game.play(&Shoot).after).map(|risen| risen.id), Some(7));
    game.rules.hunts.combat.retreat_chance = Ratio::ONE;
    assert_eq!(risen::opponent(&game.play(&Retreat).after), None);
}

#[test]
fn the_killer_takes_the_dearer_half() {
    let mut game = facing_annette();
    let mut kill = std::iter::repeat_with(|| game.play(&Shoot)).find(|step| has!(step, Combat(Kill { .. }))).unwrap();
    let from_the_crate = game.hero.backpack.worth();
    let owners = risen::loot(&mut game, &name("Annette"), false, &loot(), &mut kill.events);
    assert_eq!(owners, stacks(&[("blueprint", 1, 2400), ("crystal", 1, 300), ("rag", 4, 5)]));

    let taken = stacks(&[("blueprint", 2, 2400)]);
    assert_eq!(game.hero.backpack.worth(), from_the_crate + taken.worth());
    assert!(all!(kill, Hunt(HuntEnded { backpack_worth }) => backpack_worth).eq([game.hero.backpack.worth()]));
    let after_the_kill = kill.events.iter().skip_while(|event| !matches!(event, Event::Combat(Kill { .. }))).nth(1);
    assert_eq!(after_the_kill, Some(&RisenSlain { name: name("Annette"), own: false, loot: taken }.into()));
}

#[test]
fn its_owner_takes_everything() {
    let mut game = Game::new();
    assert!(risen::loot(&mut game, &name("Annette"), true, &loot(), &mut Vec::new()).is_empty());
    assert_eq!(game.hero.backpack, loot());
}
