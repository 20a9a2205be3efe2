//! Recording a run and playing it again, across versions of the content and of the engine.

use std::sync::Arc;

use super::{crawl, run};
use crate::{
    content::{ContentVersion, built_in},
    rules::{
        Dice, Event,
        catacombs::{
            ContentVersions, Difficulty, Direction, ENGINE_VERSION, EnemyKind, Move, Playback, Replay, ReplayError,
            Run, StartRun,
            engine::{Engine, RATS_ONLY},
        },
        tests::Game,
    },
};

fn parse(versions: &[&ContentVersion]) -> Arc<ContentVersions> {
    Arc::new(ContentVersion::parse_all(versions.iter().copied(), &built_in().rules))
}

fn retuned(from: &str, to: &str) -> ContentVersion {
    let version = built_in().version.clone();
    assert!(version.catacombs.contains(from));
    ContentVersion { catacombs: version.catacombs.replace(from, to), ..version }
}

/// Returns a replay of these moves, in which `@` stands for the heading of `version`.
fn replay(moves: &str, version: &ContentVersion) -> Replay {
    let moves = moves.replace('@', &format!("{{{:016x}}}", version.id())).into();
    Replay { difficulty: Difficulty::Easy, seed: [3; 32], moves }
}

#[test]
fn a_run_follows_from_its_recording_through_a_retuning_and_not_after_an_edit() {
    let (mut game, harder) = (Game::new(), retuned("max_damage = 1", "max_damage = 3"));
    let versions = parse(&[&built_in().version, &harder]);
    let mut told = game.play(&StartRun { difficulty: Difficulty::Normal }).events;
    for played in 0.. {
        let Some(run) = &game.run else { break };
        assert!(run.follows_from_its_recording(&versions));
        assert!(!Run { depth: run.depth + 1, ..run.clone() }.follows_from_its_recording(&versions));
        if played == 10 {
            game.rules = harder.rules(&game.rules).unwrap();
        }
        told.extend(crawl(&mut game, Direction::Down).events);
    }
    let result = told.iter().find_map(Event::run_result).unwrap();
    let replay = result.replay.as_ref().unwrap();
    let (mut playback, mut retold) = Playback::start(replay, &versions).unwrap();
    while !playback.is_over() {
        retold.extend(playback.step().unwrap());
    }
    assert_eq!((playback.run.score(), playback.played), (result.score, replay.count_moves()));
    assert_eq!((&retold[..], replay.engine()), (&told[..told.len() - 1], ENGINE_VERSION));
    assert_eq!(replay.play_out(&parse(&[&built_in().version])), Err(ReplayError::UnknownContent(harder.id())));
    let after_the_fall = Replay { moves: format!("{}x", replay.moves).into(), ..replay.clone() };
    assert_eq!(after_the_fall.play_out(&versions), Err(ReplayError::Refused(playback.played + 1)));
}

#[test]
fn a_path_that_was_cut_short_is_recorded_as_far_as_it_went() {
    let mut game = Game::new();
    game.play(&StartRun { difficulty: Difficulty::Easy });
    game.play(&Move::Walk(vec![Direction::Down; 1000]));
    assert!(run(&game).replay().unwrap().moves.len() < 40);
    assert!(run(&game).follows_from_its_recording(&parse(&[&built_in().version])));
}

#[test]
fn moves_that_cannot_be_read_or_played_are_named() {
    let version = &built_in().version;
    for (moves, error) in [
        ("", ReplayError::Garbled(1)),
        ("s", ReplayError::Garbled(1)),
        ("[1]@s", ReplayError::Garbled(1)),
        ("@[one]s", ReplayError::Garbled(1)),
        ("@s?", ReplayError::Garbled(2)),
        ("@s[1]x", ReplayError::Garbled(2)),
        ("@s@", ReplayError::Garbled(2)),
        ("@w", ReplayError::Refused(1)),
        ("@[0]s", ReplayError::UnknownEngine(0)),
    ] {
        assert_eq!(replay(moves, version).play_out(&parse(&[version])), Err(error), "{moves}");
    }
}

#[test]
fn content_that_cannot_be_parsed_is_kept_and_names_the_cause() {
    let broken = retuned("tower_radius", "tower_range");
    let versions = parse(&[&built_in().version, &broken]);
    let error = replay("@s", &broken).play_out(&versions).unwrap_err();
    let text = error.to_string();
    assert!(text.contains("catacombs.toml") && text.contains("tower_range") && !text.contains("altered"), "{text}");
    assert!(versions.failures().eq([error]) && versions.ids().count() == 2);
}

#[test]
fn a_newer_engine_asks_for_an_upgrade_whatever_else_is_new() {
    let newer = retuned("tower_radius", "tower_range");
    for moves in ["@[77]s", "@s@[77]!?", "@[900]!@[977]s"] {
        let replay = replay(moves, &newer);
        let error = replay.play_out(&parse(&[&newer])).unwrap_err();
        assert_eq!((replay.engine() % 100, &error), (77, &ReplayError::UnknownEngine(replay.engine())));
        assert!(error.to_string().contains("Upgrade"), "{error}");
    }
}

#[test]
fn each_move_is_played_again_under_the_engine_that_played_it() {
    let sturdy = retuned("hp = 150", "hp = 100000");
    let (versions, rules) = (parse(&[&sturdy]), sturdy.rules(&built_in().rules).unwrap());
    let only_rats = |run: &Run| {
        let board = run.board.as_ref().unwrap();
        board.cells().filter_map(|at| board.enemy(at)).all(|enemy| enemy.kind == EnemyKind::Rat)
    };
    let first = Engine::of(1).unwrap();
    for (at_the_start, later) in [(first, &RATS_ONLY), (&RATS_ONLY, &RATS_ONLY), (&RATS_ONLY, first)] {
        let mut run = Run::start(Difficulty::Normal, Dice::new([3; 32]), &rules, at_the_start, &mut Vec::new());
        assert_eq!(only_rats(&run), at_the_start.version == RATS_ONLY.version);
        while run.depth < 2 {
            let [down, right] = [Direction::Down, Direction::Right].map(|direction| Move::Walk(vec![direction]));
            let wishes = [Move::Attack(None), Move::Descend, down, right];
            let step = wishes.iter().find(|wish| run.check(wish, &rules).is_ok()).unwrap();
            run.perform(step, &rules, later, &mut Vec::new());
        }
        assert_eq!(only_rats(&run), later.version == RATS_ONLY.version);
        assert!(run.follows_from_its_recording(&versions));
        assert_eq!(run.replay().unwrap().engine(), RATS_ONLY.version);
    }
}
