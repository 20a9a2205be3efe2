use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
};

use super::*;
use crate::{
    support::nickname,
    world::{crawl, verify},
};

const PLAYERS: usize = 6;

/// Half of them pass coins round, which must add up in any copy, and half fill the leaderboard.
#[test]
fn a_backup_taken_under_load_is_one_moments_state_and_passes_check_and_verify() {
    let (server, done) = (Server::start(), &AtomicBool::new(false));
    let mut bots: Vec<_> = (0..2 * PLAYERS).map(|index| server.register(&nickname(index))).collect();
    bots[PLAYERS].play(&["catacombs hard", "base", "catacombs", "new", "yes", "back"]);
    let copies: Vec<Home> = (0..4).map(|_| Home::new()).collect();
    thread::scope(|scope| {
        for (index, mut bot) in bots.into_iter().enumerate() {
            scope.spawn(move || {
                for turn in (0..).take_while(|_| !done.load(Ordering::Relaxed)) {
                    bot.send(&match bot.screen() {
                        _ if turn % 5 == 0 => "save".to_owned(),
                        _ if index < PLAYERS => format!("give {} {}", nickname((index + turn) % PLAYERS), turn % 9 + 1),
                        "base" => "catacombs hard".to_owned(),
                        "level_up" => "1".to_owned(),
                        _ => crawl(&bot).to_owned(),
                    });
                }
            });
        }
        let outcomes: Vec<_> = copies
            .iter()
            .map(|copy| server.home.run(&["admin", "backup", copy.path("state").to_str().unwrap()]))
            .collect();
        done.store(true, Ordering::Relaxed);
        assert!(outcomes.iter().all(|outcome| outcome.status.success()), "{outcomes:?}");
    });
    assert!(failure(&server.home, "admin backup state", 1).contains("is not an empty directory"));
    assert!(failure(&server.home, "admin backup state/players/copy", 1).contains("inside the state directory"));
    assert!(failure(&server.home, "admin backup log/copy", 1).starts_with("error: log/copy can't be written to"));
    assert!(
        server.home.run(&["admin", "backup", ""]).status.code() == Some(1) && !server.home.path("players").exists()
    );
    let mut revisions = Vec::new();
    for copy in copies {
        assert!(copy.run(&["check"]).status.success() && !copy.path("state/admin.json").exists());
        let (code, printed) = verify(&copy);
        assert!(code == Some(0) && printed.contains("unverified: 0") && !printed.contains(" verified: 0"), "{printed}");
        let restored = copy.start();
        let heroes: Vec<_> = (0..PLAYERS).map(|index| restored.login(&nickname(index))).collect();
        assert_eq!(heroes.iter().map(|bot| bot.hero("coins")).sum::<u64>(), 500 * PLAYERS as u64);
        revisions.push(heroes.iter().map(|bot| bot.hero("revision")).sum::<u64>());
    }
    assert!(revisions.is_sorted() && revisions[0] < revisions[3], "{revisions:?}");
}
