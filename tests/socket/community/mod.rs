//! The staff, reports, registration, and what players can do about their own accounts.

mod own_accounts;
mod registration;
mod renaming;
mod reports;
mod staff;
mod stored;

use serde_json::{Value, json};

use crate::{
    support::{Bot, Home, PASSWORD, Server, eventually},
    world::{HOUR, column, company, crawl_to_the_end, go_home},
};

/// Annette is a moderator, and Bernard and Claudia are players.
fn moderated(home: Home) -> (Server, [Bot; 3]) {
    let server = home.with_clock().start();
    let bots = ["Annette", "Bernard", "Claudia"].map(|name| server.register(name));
    server.admin("role Annette moderator");
    (server, bots)
}

fn refusal(server: &Server, order: &str) -> String {
    let output = server.home.run(&[&["admin"], &order.split(' ').collect::<Vec<_>>()[..]].concat());
    assert_eq!(output.status.code(), Some(1), "{order}");
    String::from_utf8(output.stderr).unwrap()
}

/// Lets days pass while the server is stopped. It would doubt such a leap, so it is made to forget its trusted time.
fn after_days(server: &mut Server, days: u32) {
    const FORGET: &str = "WHERE collection = 'clock'";
    server.stop();
    if server.home.is_on_a_database() {
        server.home.sql(&format!("DELETE FROM harvest_documents {FORGET}"));
    } else {
        let world = rusqlite::Connection::open(server.home.path("state/world.sqlite")).unwrap();
        world.execute(&format!("DELETE FROM documents {FORGET}"), []).unwrap();
    }
    server.home.pass(HOUR * 24 * days);
    server.start_again();
}
