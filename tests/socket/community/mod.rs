//! The staff, reports, registration, and what players can do about their own accounts.

mod own_accounts;
mod registration;
mod renaming;
mod reports;
mod staff;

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
