//! Several servers as one world, on a real PostgreSQL. Without one, each test says that it is skipped.

mod balancer;
mod connecting;
mod faults;
mod moving;
mod operator;
mod outages;
mod outposts;
mod proxy;
mod seats;
mod together;

use serde_json::Value;

use crate::{
    support::{Bot, Home, Server},
    world::{NAMES, company},
};

/// Leaves the first of these players where they are, and moves each of the others to a new server of their own.
fn spread<const N: usize>((first, bots): (Server, [Bot; N])) -> ([Server; N], [Bot; N]) {
    let others: Vec<Server> = (1..N).map(|_| first.another()).collect();
    let servers: [Server; N] = Vec::from_iter([first].into_iter().chain(others)).try_into().ok().unwrap();
    let mut bots = bots;
    for index in 1..N {
        let mut before = std::mem::replace(&mut bots[index], servers[index].login(NAMES[index]));
        before.await_push("taken_over");
        before.expect_close();
    }
    (servers, bots)
}

/// The players of [`NAMES`], each with a patch of their file and on a server of their own.
fn apart<const N: usize>(home: Home, patches: [Value; N]) -> ([Server; N], [Bot; N]) {
    spread(company(home, patches))
}

/// Returns a number that the test can compare, from SQL.
#[track_caller]
fn counted(home: &Home, statement: &str) -> u64 {
    home.sql(statement).parse().unwrap()
}
