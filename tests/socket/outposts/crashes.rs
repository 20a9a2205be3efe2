//! Kills and a failing disk in the middle of a season.

use std::time::Duration;

use super::{parties::party_in_a_fight, *};
use crate::support::eventually;

#[test]
fn a_kill_in_mid_round_keeps_each_choice_and_plays_the_round_whole_or_not_at_all() {
    let (mut server, mut bots) = party_in_a_fight::<2>();
    let cartridges = |bot: &mut Bot| number(&bot.ok("look")["survivor"]["cartridges"]);
    for delay in 0..4 {
        let (round, before) = (number(&bots[0].last["clash"]["round"]), bots[1].last["clash"].clone());
        bots[0].ok("guard");
        bots[1].terminal.write("guard\n");
        std::thread::sleep(Duration::from_micros(400 * delay));
        server.kill();
        server.start_again();
        // The second may not have chosen, so with them back first nothing is played meanwhile.
        let second = server.login(NAMES[1]);
        let clash = second.last["clash"].clone();
        if clash["round"] == round {
            assert_eq!((&clash["enemies"], &clash["fighters"][0]["choice"]), (&before["enemies"], &"guard".into()));
        } else {
            assert_eq!((&clash["round"], &clash["fighters"][0]["choice"]), (&(round + 1).into(), &Value::Null));
        }
        bots = [server.login(NAMES[0]), second];
        for (bot, fighter) in bots.iter_mut().zip(clash["fighters"].as_array().unwrap()) {
            assert_eq!(bot.ok("look")["survivor"]["hp"], fighter["hp"]);
        }
    }
    assert_eq!(cartridges(&mut bots[0]), cartridges(&mut bots[1]));
}

#[test]
fn a_slow_night_is_played_exactly_once_however_the_server_is_killed() {
    let (mut server, [_]) = crew(Home::new().peaceful().with_number("horde", "[1, 1, 1, 1, 1, 1, 1, 1]"), "slow");
    for night in 1..=6 {
        server.home.pass(Duration::from_secs(24 * 3600));
        std::thread::sleep(Duration::from_millis(25 * night));
        server.kill();
        server.start_again();
        let mut bot = server.login(NAMES[0]);
        eventually("the night has fallen", || nights(&mut bot) >= night);
        server.kill();
        server.start_again();
        assert_eq!(nights(&mut server.login(NAMES[0])), night);
    }
}

#[test]
fn a_fast_night_that_was_answered_is_there_after_a_kill() {
    let (mut server, [mut bot]) = crew(Home::new().peaceful(), "fast");
    let morning = bot.play(&["north", "search", "home", "sleep"]);
    server.kill();
    server.start_again();
    assert_eq!(
        (standing(&server.login(NAMES[0]).last), number(&morning["outpost"]["nights"])),
        (standing(&morning), 1)
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_move_that_cannot_be_saved_has_not_happened_for_anyone() {
    let (server, [mut one, mut other]) = crew(Home::new().peaceful(), "fast");
    let before = one.ok("look");
    other.heard();
    server.limit_files(Some(0));
    assert_eq!(standing(&one.refused("north", "save_failed")), standing(&before));
    assert_eq!(other.heard(), [] as [Value; 0]);
    server.limit_files(None);
    eventually("the disk works again", || one.send("north")["ok"] == true);
    assert_eq!(number(&one.last["survivor"]["daylight"]) + 1, number(&before["survivor"]["daylight"]));
}
