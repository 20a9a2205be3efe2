//! Resting.

use crate::rules::{
    base::rest::{ALREADY_RESTED, HomeEvent, Rest},
    hunts::hunt::{LeaveHunt, Search, StartHunt},
    tests::{Game, id},
};

#[test]
fn rest_refills_energy_and_rewards_exhaustion() {
    for (energy, gained) in [(5, 10), (6, 0)] {
        let mut game = Game::new();
        game.hero.energy = energy;
        assert_eq!(game.play(&Rest).events, [HomeEvent::Rested { energy: 100 + gained, gained }.into()]);
        assert_eq!([game.hero.energy, game.hero.max_energy], [100 + gained; 2]);
    }
}

#[test]
fn it_takes_a_searched_crate_to_rest_again() {
    let mut game = Game::new();
    game.play(&Rest);
    game.refused(&Rest, ALREADY_RESTED);
    game.play(&StartHunt { kind: id("safe") });
    game.play(&LeaveHunt);
    game.refused(&Rest, ALREADY_RESTED);
    game.play(&StartHunt { kind: id("safe") });
    game.play(&Search);
    game.play(&LeaveHunt);
    game.play(&Rest);
}
