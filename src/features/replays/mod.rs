//! Replays of leaderboard rows: showing one in the game and on the web, and [`verify`], which plays them all again.

mod certificate;
mod pages;
mod screen;
mod showing;
pub mod verify;

use super::leaderboards;
use crate::{
    account::{Account, Standing},
    framework::{CommandError, Feature, Services, Topic, View, menu},
    rules::{
        Nickname,
        catacombs::{Leaderboard, Replay},
    },
    text::{Canvas, Tone, fact, say},
};

pub static FEATURE: Feature = Feature {
    commands: &[screen::OPEN, screen::WIND],
    topics: &[Topic { position: 21, id: "replays", write: explain }],
    kept: &[screen::KEPT],
    routes: Some(pages::routes),
    json: Some(screen::add_fields),
    ..Feature::NONE
};

/// A row, as a player or a route names it.
enum Wanted {
    Rank(u64),
    Player(Nickname),
}

const HIDDEN: &str = "replay_hidden";

fn check_published(services: &Services, leaderboard: Leaderboard) -> Result<(), CommandError> {
    if leaderboards::is_published(services, leaderboard) { Ok(()) } else { Err(fact!(HIDDEN).into()) }
}

/// This is the only way to a replay, so that today's daily is shown to nobody.
async fn find(
    services: &Services,
    leaderboard: Leaderboard,
    wanted: Wanted,
) -> Result<(Standing, Replay), CommandError> {
    check_published(services, leaderboard)?;
    let player = match wanted {
        Wanted::Player(player) => player,
        Wanted::Rank(rank) => {
            leaderboards::at_rank(services, leaderboard, rank).await?.ok_or(fact!("no_such_row"))?.nickname
        }
    };
    let account = services.storage.get::<Account>(player.key()).await.map_err(|_| fact!("no_replay"))?;
    let account = account.filter(|_| leaderboards::is_kept(services, leaderboard)).ok_or(fact!("no_such_row"))?;
    let row = account.standing(leaderboard).ok_or(fact!("no_such_row"))?;
    let proof = account.proof(leaderboard).filter(|_| row.verified).ok_or(fact!("no_replay"))?;
    Ok((row, proof.replay.clone()))
}

fn explain(canvas: &mut Canvas, view: &View) {
    canvas.line(Tone::Plain, &say!(view.words(), "manual-replays"));
    canvas.table(&menu::command_rows(view.words(), &["top", "replay"]));
}
