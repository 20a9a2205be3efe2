//! Whatever state play leads to comes back the same from the file and from the journal.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use super::{disk::SimulatedDisk, newcomer, recover, wander};
use crate::session::Command;
use crate::{
    content::built_in,
    rules::{
        Dice, Named, Situation,
        catacombs::{Difficulty, Direction, Move, Position},
    },
    store::{OnDamage, backup::Hold, committer::Committer, filer::Filer, format},
};

#[test]
fn every_state_of_a_long_game_survives_its_file_and_the_journal() {
    let (mut account, mut dice, mut situations) = (Arc::new(newcomer("Wanderer")), Dice::new([2; 32]), BTreeSet::new());
    for _ in 0..400 {
        let disk = SimulatedDisk::new(0);
        let (ledger, _) = recover(&disk, OnDamage::Refuse).unwrap();
        for _ in 0..12 {
            account = wander(&account, &mut dice);
            situations.insert(account.survivor.situation());
            ledger.commit(std::slice::from_ref(&account), &[]).unwrap();
            let text = String::from_utf8(format::player::print(&account).unwrap()).unwrap();
            let mut read = format::player::parse(Path::new("file"), &text).unwrap();
            read.survivor.fit_to(&built_in().rules, 1);
            assert_eq!(read, *account);
        }
        assert_eq!(recover(&disk, OnDamage::Refuse).unwrap().0.load(&account.nickname).unwrap(), account);
    }
    assert!(Situation::all().eq(situations));
}

#[test]
fn a_step_on_a_large_board_does_not_write_the_board_again() {
    let (ledger, _) = recover(&SimulatedDisk::new(0), OnDamage::Refuse).unwrap();
    let account = newcomer("Wanderer");
    let below = Arc::new(
        account
            .with(account.survivor.apply(&Command::StartRun(Difficulty::Hard), &built_in().rules, 1).unwrap().survivor),
    )
    .next();
    ledger.commit(std::slice::from_ref(&below), &[]).unwrap();
    let whole = ledger.journal_bytes();
    let step = Command::Run(Move::Walk(vec![Direction::Down]));
    let moved = Arc::new(below.with(below.survivor.apply(&step, &built_in().rules, 1).unwrap().survivor)).next();
    ledger.commit(&[moved], &[]).unwrap();
    assert!(ledger.journal_bytes() - whole < whole / 5, "{whole}, then {}", ledger.journal_bytes());
    ledger.checkpoint().unwrap();
    assert_eq!(ledger.journal_bytes(), 0);
}

#[tokio::test]
async fn the_journal_keeps_to_its_limit_whether_or_not_checkpoints_work() {
    const LIMIT: u64 = 20_000;
    let disk = SimulatedDisk::new(0);
    let ledger = Arc::new(recover(&disk, OnDamage::Refuse).unwrap().0);
    let filer = Filer::start(ledger.clone()).unwrap();
    let committer = Committer::with_limit(ledger.clone(), filer.clone(), LIMIT).unwrap();
    let account = Arc::new(newcomer("Wanderer")).next();
    for checkpoints_work in [true, false, true] {
        disk.state().refuses_removals = false;
        filer.checkpoint().await.unwrap();
        disk.state().refuses_removals = !checkpoints_work;
        let mut refused = 0;
        for _ in 0..200 {
            refused += u32::from(committer.commit(Some(account.clone()), Vec::new()).await.is_err());
            assert!(ledger.journal_bytes() < LIMIT + 2000);
        }
        assert_eq!(refused == 0, checkpoints_work);
    }
}

#[test]
fn a_move_late_in_a_long_run_writes_no_more_than_an_early_one() {
    let disk = SimulatedDisk::new(0);
    let (ledger, rules) = (recover(&disk, OnDamage::Refuse).unwrap().0, &built_in().rules);
    let mut account = Arc::new(newcomer("Wanderer"));
    let mut play = |command: Command| {
        let before = ledger.journal_bytes();
        account = Arc::new(account.with(account.survivor.apply(&command, rules, 1).ok()?.survivor)).next();
        ledger.commit(std::slice::from_ref(&account), &[]).unwrap();
        Some(ledger.journal_bytes() - before)
    };
    play(Command::StartRun(Difficulty::Easy));
    let there_and_back = || Command::Run(Move::Walk(vec![Direction::Down, Direction::Up]));
    play(there_and_back());
    play(Command::Run(Move::Go(Position::START)));
    let sizes: Vec<u64> = (0..3000).map(|_| play(there_and_back()).unwrap()).collect();
    assert!(sizes[2999] < sizes[0] + 16, "{}, then {}", sizes[0], sizes[2999]);
    let mut long_run = account.survivor.run.clone().unwrap();
    let before = ledger.journal_bytes();
    (long_run.board, Arc::make_mut(&mut Arc::make_mut(&mut account).radio).quiet) = (None, true);
    Arc::make_mut(&mut account).survivor.run = Some(long_run);
    let on_the_stairs = account.clone().next();
    ledger.commit(std::slice::from_ref(&on_the_stairs), &[]).unwrap();
    assert!(ledger.journal_bytes() - before < 1000);
    assert_eq!(recover(&disk, OnDamage::Refuse).unwrap().0.load(&account.nickname).unwrap(), on_the_stairs);
    assert!(account.survivor.run.as_ref().unwrap().replay().unwrap().count_moves() > 3000);
}

#[test]
fn no_checkpoint_cuts_the_journal_while_a_backup_holds_it() {
    let ledger = Arc::new(recover(&SimulatedDisk::new(0), OnDamage::Refuse).unwrap().0);
    ledger.commit(&[Arc::new(newcomer("Wanderer")).next()], &[]).unwrap();
    let (bytes, hold) = (ledger.journal_bytes(), Hold::on(ledger.clone()));
    ledger.checkpoint().unwrap();
    assert_eq!(hold.segments().iter().map(|segment| segment.bytes).sum::<u64>(), bytes);
    drop(hold);
    ledger.checkpoint().unwrap();
    assert_eq!(ledger.journal_bytes(), 0);
}
