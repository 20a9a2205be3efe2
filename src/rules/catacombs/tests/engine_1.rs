//! Pins engine 1, the first release. The files in `tests/fixtures/engine-1` are its content, and runs that it played.
//! They stand for the replays that servers have stored, so they are never edited or made again.

use std::{collections::BTreeSet, sync::Arc};

use sha2::{Digest, Sha256};

use crate::{
    content::{ContentVersion, built_in},
    rules::{
        Event, Named,
        catacombs::{ContentVersions, Difficulty, Playback, Replay, Run, RunEvent::*, Thing},
        hero::HeroEvent::Healed,
    },
};

const RUNS: &str = include_str!("../../../../tests/fixtures/engine-1/runs.txt");

const DO_NOT_CHANGE: &str = "Engine 1 no longer plays as it did when it was released, so stored replays would fail. \
    Don't change this test or its fixtures. Keep the old behaviour for engine 1, and put the new one in a new engine \
    version in src/rules/catacombs/engine.rs, as docs/contributors/engines.md describes.";

fn released() -> ContentVersion {
    ContentVersion {
        catacombs: include_str!("../../../../tests/fixtures/engine-1/catacombs.toml").into(),
        difficulty: include_str!("../../../../tests/fixtures/engine-1/difficulty.json").into(),
    }
}

/// Returns the released content with a runner who gets deep, and with less room in their pockets.
fn retuned() -> ContentVersion {
    let catacombs = released().catacombs.replace("hp = 150", "hp = 30000").replace("carry = 5", "carry = 2");
    ContentVersion { catacombs, ..released() }
}

fn versions() -> Arc<ContentVersions> {
    Arc::new(ContentVersion::parse_all(&[released(), retuned()], &built_in().rules))
}

/// Writes an event out by hand, so that renaming a type or adding a field changes no digest.
fn describe_event(event: &Event) -> String {
    let Event::Run(event) = event else {
        let Event::Hero(Healed { hp, .. }) = event else { panic!("{event:?} is new. {DO_NOT_CHANGE}") };
        return format!("healed {hp}");
    };
    match event {
        LevelEntered { depth, .. } => format!("level_entered {depth}"),
        Explored { cells, .. } => format!("explored {cells}"),
        Bumped => "bumped".into(),
        Found { find, amount, .. } => format!("found {} {amount}", find.id()),
        LeftBehind { find, .. } => format!("left_behind {}", find.id()),
        Tower => "tower".into(),
        Enemy { kind, keeper, .. } => format!("enemy {} {keeper}", kind.name()),
        Blow { weapon, damage, left, .. } => format!("blow {} {damage} {left}", weapon.name()),
        WeaponSpent { weapon, .. } => format!("weapon_spent {}", weapon.name()),
        Boosted { kit, .. } => format!("boosted {}", kit.name()),
        Bitten { kind, damage, .. } => format!("bitten {} {damage}", kind.name()),
        Afflicted { kind, damage, turns, .. } => format!("afflicted {} {damage} {turns}", kind.name()),
        Suffered { kind, damage, .. } => format!("suffered {} {damage}", kind.name()),
        Slain { kind, coins, .. } => format!("slain {} {coins}", kind.name()),
        SteppedBack => "stepped_back".into(),
        LevelCleared { depth, max_hp, healed, xp, .. } => format!("level_cleared {depth} {max_hp} {healed} {xp}"),
        KitBought { kit, coins, .. } => format!("kit_bought {} {coins}", kit.name()),
        RunnerFell => "runner_fell".into(),
        _ => panic!("{event:?} is new. {DO_NOT_CHANGE}"),
    }
}

/// Adds the runner, the fight and every cell of the board to `digest`, fog or no fog.
fn digest_run(digest: &mut Sha256, run: &Run) {
    let mut add = |name: &str, numbers: &[u64]| {
        digest.update(name);
        for number in numbers {
            digest.update(number.to_le_bytes());
        }
    };
    let runner = &run.runner;
    add("run", &[run.depth, run.dice.position, runner.hp, runner.max_hp, runner.coins]);
    for weapon in runner.weapons.values() {
        add(weapon.kind.name(), &[weapon.max_damage, weapon.uses]);
    }
    for (bonus, count) in &runner.pockets {
        add(bonus.name(), &[*count]);
    }
    if let Some(fight) = &run.fight {
        add("fight", &[fight.came_from.row.into(), fight.came_from.column.into(), fight.boosts.len() as u64]);
    }
    let Some(board) = &run.board else { return };
    add("board", &[board.rows, board.columns, board.position.row, board.position.column].map(u64::from));
    for at in board.cells() {
        add(["?", "-", "+"][board.sight(at) as usize], &[]);
        match board.things.get(at) {
            Some(Thing::Enemy(it)) => add(it.kind.name(), &[it.level, it.hp, it.max_hp, it.max_damage, it.coins]),
            Some(Thing::Weapon(weapon)) => add(weapon.kind.name(), &[weapon.max_damage, weapon.uses]),
            Some(Thing::Bonus(bonus, amount)) => add(bonus.name(), &[*amount]),
            Some(Thing::Tower { radius }) => add("tower", &[*radius]),
            None => {}
        }
    }
}

/// Plays a replay, and returns its level, its coins and a digest of the events and the state after every move.
/// The names of its events are added to `seen`.
fn outcome(replay: &Replay, seen: &mut BTreeSet<String>) -> String {
    let failed = |error| format!("{error}. {DO_NOT_CHANGE}");
    let (mut playback, mut events) = Playback::start(replay, &versions()).map_err(failed).unwrap();
    let mut digest = Sha256::new();
    loop {
        for text in events.iter().map(describe_event) {
            digest.update(&text);
            seen.extend(text.split(' ').next().map(str::to_owned));
        }
        digest_run(&mut digest, &playback.run);
        if playback.is_over() {
            let score = playback.run.score();
            return format!("{} {} {}", score.max_level, score.coins, hex::encode(&digest.finalize()[..16]));
        }
        events = playback.step().map_err(failed).unwrap();
    }
}

#[test]
fn the_released_content_keeps_its_name_and_always_parses() {
    assert_eq!(
        format!("{:016x}", released().id()),
        "08547aed89df866d",
        "The name of a content version may never change."
    );
    if let Some(error) = versions().failures().next() {
        panic!(
            "{error}\nServers keep this content for their replays, so it must parse for ever. Give a new key a \
             #[serde(default)] under which engine 1 plays as before, and never remove, rename or narrow a key."
        );
    }
}

#[test]
fn the_released_runs_play_exactly_as_they_did() {
    let (mut seen, mut difficulties) = (BTreeSet::new(), BTreeSet::new());
    for line in RUNS.lines().filter(|line| !line.starts_with('#')) {
        let [difficulty, seed, level, coins, digest, moves] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let difficulty = Difficulty::all().find(|known| known.name() == difficulty).unwrap();
        let replay = Replay { difficulty, seed: [seed.parse().unwrap(); 32], moves: moves.into() };
        assert_eq!(replay.engine(), 1, "A recording without a mark belongs to engine 1.");
        assert_eq!(outcome(&replay, &mut seen), [level, coins, digest].join(" "), "Seed {seed}: {DO_NOT_CHANGE}");
        difficulties.insert(difficulty);
    }
    assert_eq!((difficulties.len(), seen.len()), (3, 19), "The runs cover every difficulty and event: {seen:?}");
}
