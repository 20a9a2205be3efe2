//! Fights on a board.

use super::{at, board, map, on_board, play, run, runner};
use crate::rules::{
    Ratio, Refusal, Situation,
    catacombs::{
        AilmentKind, Bonus, Kit, Move,
        RunEvent::*,
        Weapon,
        WeaponKind::{self, *},
        run::ALREADY_BOOSTED,
    },
    hero::NO_AMMO,
    tests::{Game, PLENTY, all, assert_chance, has, span},
};

/// Returns a game whose runner can't die, in a fight with a spider that can't either.
fn endless_fight() -> Game {
    let mut game = on_board(&[".S", ".r"]);
    let runner = runner(&mut game);
    (runner.hp, runner.max_hp) = (PLENTY, PLENTY);
    play(&mut game, "d");
    game
}

/// Attacks 150 times, requires that every blow is of this weapon, and returns the weakest and the strongest.
fn blows(game: &mut Game, attack: &str, expected: WeaponKind) -> (u64, u64) {
    span((0..150).map(|_| {
        let step = play(game, attack);
        let (weapon, damage) = all!(step, Run(Blow { weapon, damage, .. }) => (weapon, damage)).next().unwrap();
        assert_eq!(weapon, expected);
        damage
    }))
}

#[test]
fn a_blow_does_from_half_its_maximum_up_and_attack_takes_the_strongest() {
    let mut game = endless_fight();
    runner(&mut game).weapons.insert(Bow, Weapon { kind: Bow, max_damage: 35, uses: 150 });
    runner(&mut game).pockets.insert(Bonus::Rage, 2);
    game.refused(&Move::Attack(Some(Revolver)), Refusal::NoWeapon(Revolver));
    game.refused(&Move::Use(Kit::Accuracy), Refusal::NoBoost(Kit::Accuracy));
    assert_eq!(blows(&mut game, "f", Fist), (10, 20));
    assert_eq!(blows(&mut game, "x", Bow), (18, 35));
    game.refused(&Move::Attack(Some(Bow)), NO_AMMO);
    assert_eq!(play(&mut game, "r").events, [Boosted { kit: Kit::Rage }.into()]);
    game.refused(&Move::Use(Kit::Rage), ALREADY_BOOSTED);
    assert_eq!(blows(&mut game, "x", Fist), (15, 30));
}

#[test]
fn a_broken_stick_is_gone() {
    let mut game = endless_fight();
    runner(&mut game).weapons.insert(Stick, Weapon { kind: Stick, max_damage: 25, uses: 1 });
    assert!(has!(play(&mut game, "t"), Run(WeaponSpent { weapon: Stick })));
    game.refused(&Move::Attack(Some(Stick)), Refusal::NoWeapon(Stick));
}

#[test]
fn one_bite_in_ten_of_a_spider_poisons_for_two_turns() {
    let mut game = endless_fight();
    let steps: Vec<_> = (0..1000).map(|_| play(&mut game, "x")).collect();
    let poisoned =
        steps.iter().map(|step| has!(step, Run(Afflicted { kind: AilmentKind::Poison, damage: 6, turns: 2 })));
    assert_chance(poisoned.clone(), 0.1);
    let poisoned: Vec<bool> = poisoned.collect();
    for (before, step) in poisoned.windows(2).zip(&steps[2..]) {
        assert_eq!(has!(step, Run(Suffered { damage: 6, .. })), before.contains(&true));
    }
}

#[test]
fn a_medkit_in_a_fight_costs_the_turn() {
    let mut game = endless_fight();
    game.rules.catacombs.runner.weakest_blow = Ratio::ONE;
    (runner(&mut game).hp, runner(&mut game).pockets) = (10, [(Bonus::Medkit, 1)].into());
    play(&mut game, "m");
    assert_eq!((run(&game).runner.hp, run(&game).runner.count(Kit::Medkit)), (10 + 40 - 2, 0));
}

#[test]
fn a_retreat_takes_one_blow_and_the_enemy_stays_seen_and_wounded() {
    let mut game = endless_fight();
    play(&mut game, "x");
    let wounded = *run(&game).opponent().unwrap();
    assert!(wounded.hp < wounded.max_hp);
    assert_eq!(all!(play(&mut game, "z"), Run(Bitten { .. }) => ()).count(), 1);
    assert_eq!((game.situation(), map(&game).as_str(), board(&game).position), (Situation::Board, "1E ?>", at(1, 1)));
    play(&mut game, "d");
    assert_eq!(run(&game).opponent(), Some(&wounded));
}
