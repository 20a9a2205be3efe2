//! A hero has one writer, whatever happens to the server that they were on.

use std::time::Duration;

use rustix::process::Signal;
use serde_json::json;

use super::*;
use crate::{
    outposts::{crew, standing},
    support::eventually,
    world::column,
};

#[test]
fn a_frozen_server_wakes_to_find_its_hero_gone_and_changes_nothing() {
    let Some(home) = Home::on_a_database() else { return };
    let frozen = home.start();
    let (other, mut bernard) = (frozen.another(), frozen.register("Bernard"));
    for lines in ["hunt safe\nsearch\n", "give Bernard 100\n"] {
        let mut old = if lines.starts_with("hunt") { frozen.register("Annette") } else { frozen.login("Annette") };
        frozen.freeze();
        old.terminal.write(lines);
        // Without a move of the new holder's, only the login itself stands in the old one's way.
        let mut new = other.login("Annette");
        // The old server is left to find out from its commit.
        frozen.home.sql("DELETE FROM harvest_messages");
        frozen.signal(Signal::CONT);
        assert_eq!(old.next_reply().unwrap()["error"], "taken_over");
        assert_eq!((&old.push()["event"], old.try_push()), (&json!("taken_over"), None));
        assert_eq!(other.player_file("Annette")["hero"]["revision"], new.ok("look")["hero"]["revision"]);
    }
    assert_eq!((bernard.ok("stats").hero("coins"), &other.player_file("Annette")["hero"]["coins"]), (500, &json!(500)));
}

#[test]
fn a_frozen_server_cannot_move_a_member_of_an_outpost_either() {
    let Some(home) = Home::on_a_database() else { return };
    let (frozen, [mut old]) = crew(home.peaceful(), "fast");
    let other = frozen.another();
    frozen.freeze();
    old.terminal.write("north\n");
    let mut new = other.login("Annette");
    let before = new.last.clone();
    frozen.home.sql("DELETE FROM harvest_messages");
    frozen.signal(Signal::CONT);
    assert_eq!(old.next_reply().unwrap()["error"], "taken_over");
    assert_eq!(standing(&new.ok("look")), standing(&before));
}

#[test]
fn a_frozen_server_cannot_found_an_outpost_for_a_hero_who_has_gone() {
    let Some(home) = Home::on_a_database() else { return };
    let frozen = home.start();
    let (other, mut old) = (frozen.another(), frozen.register("Annette"));
    frozen.freeze();
    old.terminal.write("outposts fast\n");
    let _new = other.login("Annette");
    frozen.home.sql("DELETE FROM harvest_messages");
    frozen.signal(Signal::CONT);
    assert_eq!(old.next_reply().unwrap()["error"], "taken_over");
    assert_eq!(counted(&frozen.home, "SELECT count(*) FROM harvest_documents WHERE collection = 'outposts'"), 0);
}

#[test]
fn logins_on_three_servers_at_once_leave_one_connection() {
    let Some(home) = Home::on_a_database() else { return };
    let first = home.start();
    first.register("Annette");
    let servers = [first.another(), first.another(), first];
    for _ in 0..10 {
        let mut bots = servers.each_ref().map(|server| server.visitor());
        bots.iter_mut().for_each(|bot| drop(bot.ok("Annette")));
        bots.iter_mut().for_each(|bot| bot.terminal.write(format!("{}\n", crate::support::PASSWORD)));
        bots.iter_mut().for_each(|bot| drop(bot.next_reply()));
        let changes = |bot: &mut Bot| {
            ["hunt safe", "leave"].iter().all(|line| bot.try_send(line).is_some_and(|reply| reply["ok"] == true))
        };
        assert_eq!(bots.iter_mut().map(changes).filter(|is_playing| *is_playing).count(), 1);
    }
}

#[test]
fn a_killed_servers_player_goes_on_elsewhere_at_once_and_its_restart_clears_its_ghosts() {
    let Some(home) = Home::on_a_database() else { return };
    let ([mut killed, other], [mut anna, mut bernard]) = apart(home, [json!({}), json!({})]);
    let _ghost = killed.register("Claudia");
    let last = anna.play(&["hunt safe", "search"]);
    killed.kill();
    let mut anna = other.login("Annette");
    assert_eq!(anna.last.state(), last.state());
    anna.ok("search");
    bernard.ok("tell Claudia are you there");
    killed.start_again();
    assert_eq!(column(&bernard.ok("who")["players"], "nickname"), ["Annette", "Bernard"]);
    let mut claudia = other.login("Claudia");
    eventually("the tell is in the mail", || column(&claudia.ok("mail")["mail"], "message") == ["are you there"]);
}

#[test]
fn a_server_that_was_taken_for_dead_catches_up_and_keeps_the_players_who_stayed() {
    let Some(home) = Home::on_a_database() else { return };
    let ([frozen, other], [mut stayed, mut bernard]) = apart(home, [json!({}), json!({})]);
    let [mut left, mut banned] = ["Claudia", "Dimitri"].map(|name| frozen.register(name));
    frozen.freeze();
    bernard.ok("tell Annette while frozen");
    eventually("the others drop it", || {
        std::thread::sleep(Duration::from_millis(200));
        bernard.ok("who")["online"] == 1
    });
    other.login("Claudia").play(&["hunt safe", "leave", "exit"]);
    bernard.ok("give Annette 7");
    other.admin("ban Dimitri");
    frozen.signal(Signal::CONT);

    assert_eq!(stayed.await_push("gift_received")["coins"], 7);
    assert_eq!((&left.push()["event"], &banned.push()["event"]), (&json!("taken_over"), &json!("banned")));
    eventually("its player is online again", || column(&bernard.ok("who")["players"], "nickname") == NAMES[..2]);
    bernard.ok("tell Annette awake");
    assert_eq!(stayed.await_push("tell")["message"], "awake");
    assert_eq!(column(&stayed.ok("mail")["mail"], "message"), ["while frozen"]);
}
