//! Walking, exploring and picking things up.

use super::{at, board, map, on_board, play, run};
use crate::rules::{
    Situation,
    catacombs::{
        Bonus, Difficulty, Direction, GoTo, Move, RunEvent, StartRun, Thing, Weapon, WeaponKind, hostile_cells,
        run::{NOTHING_SAFE, WALL},
        walk::{ALREADY_THERE, NOT_VISITED},
    },
    tests::Game,
};

#[test]
fn the_map_shows_counts_and_a_tower_shows_a_square_of_five() {
    let mut game = on_board(&[".T.$.r", "r..b..", "..T...", "r....r"]);
    assert_eq!(map(&game), "1????? ?????? ?????? ?????>");
    game.refused(&Move::Walk(vec![Direction::Up]), WALL);
    assert_eq!(play(&mut game, "d").events, [RunEvent::Tower.into()]);
    assert_eq!(map(&game), "10.B?? E..W?? ..T.?? ?????>");
}

#[test]
fn a_path_stops_at_whatever_happens_and_go_walks_over_visited_cells() {
    let mut game = on_board(&["..$..", ".....", "....r"]);
    play(&mut game, "(dddd)");
    assert_eq!((board(&game).position, run(&game).runner.coins), (at(1, 3), 260));
    assert_eq!(play(&mut game, "(saaas)").events, [RunEvent::Bumped.into()]);
    assert_eq!(board(&game).position, at(2, 1));
    play(&mut game, "g1,3;");
    assert_eq!(board(&game).position, at(1, 3));
    game.refused(&Move::Go(at(1, 3)), ALREADY_THERE);
    game.refused(&Move::Go(at(3, 3)), NOT_VISITED);
    game.refused(&Move::Go(at(0, 200)), NOT_VISITED);
}

#[test]
fn explore_takes_what_is_proven_safe_and_never_a_risk() {
    let mut game = on_board(&[".$.r.", "..m..", "r....", "....r"]);
    assert_eq!(play(&mut game, "e").events[0], RunEvent::Explored { cells: 16 }.into());
    assert_eq!((game.situation(), map(&game).as_str()), (Situation::Board, "001?1 10010 ?1001 1001>"));
    let runner = &run(&game).runner;
    assert_eq!((runner.coins, runner.hp, &runner.pockets), (260, 150, &[(Bonus::Medkit, 1)].into()));
    game.refused(&Move::Explore, NOTHING_SAFE);
    on_board(&[".r.", "...", "..r"]).refused(&Move::Explore, NOTHING_SAFE);
}

#[test]
fn what_is_in_the_fog_makes_no_difference_to_the_map_or_to_exploring() {
    for rows in [[".r..", "....", "...r"], [".$Tb", "SRRm", "aRRS"]] {
        let game = on_board(&rows);
        assert_eq!(map(&game), "1??? ???? ???>");
        game.refused(&Move::Explore, NOTHING_SAFE);
    }
}

#[test]
fn ammunition_waits_for_its_weapon_and_what_cannot_be_carried_stays() {
    let mut game = on_board(&[".abbbggggg", ".........r"]);
    play(&mut game, "d");
    assert_eq!(run(&game).runner.pockets, [(Bonus::Arrows, 5)].into());
    for uses in [17, 29, 40] {
        play(&mut game, "d");
        assert_eq!(run(&game).runner.weapons[&WeaponKind::Bow].uses, uses);
    }
    play(&mut game, "dddd");
    assert_eq!(run(&game).runner.pockets, [(Bonus::Rage, 3)].into());
    let bow = Thing::Weapon(Weapon { kind: WeaponKind::Bow, max_damage: 35, uses: 1 });
    assert_eq!(
        [5, 9].map(|column| board(&game).things.get(at(1, column))),
        [Some(&bow), Some(&Thing::Bonus(Bonus::Rage, 1))]
    );
}

#[test]
fn go_takes_one_step_beyond_the_visited_cells_and_is_recorded_as_its_moves() {
    let mut game = on_board(&["..$.", ".r..", "...."]);
    play(&mut game, "d");
    game.play(&GoTo(at(1, 1)));
    game.refused(&GoTo(at(1, 4)), crate::rules::catacombs::walk::NOT_VISITED);
    game.play(&GoTo(at(1, 3)));
    assert_eq!((board(&game).position, run(&game).runner.coins), (at(1, 3), 260));
    game.play(&GoTo(at(2, 2)));
    assert_eq!(run(&game).fight.as_ref().map(|fight| fight.came_from), Some(at(1, 2)));

    let [mut one, mut other] = [(); 2].map(|()| Game::new());
    for game in [&mut one, &mut other] {
        game.play(&StartRun { difficulty: Difficulty::Easy });
        play(game, "d");
    }
    one.play(&GoTo(at(2, 1)));
    other.play(&Move::Go(at(1, 1)));
    play(&mut other, "s");
    assert_eq!(one.run, other.run);
}

#[test]
fn only_fog_that_the_numbers_prove_hostile_is_marked() {
    let mut game = on_board(&[".r..", "....", "...."]);
    assert_eq!(hostile_cells(board(&game)), []);
    play(&mut game, "s");
    assert_eq!(hostile_cells(board(&game)), [at(1, 2)]);
}
