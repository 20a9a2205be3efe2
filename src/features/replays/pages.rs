//! Replays on the web: the page that shows one, the frames that it plays, and the file that anyone can verify.

use std::sync::{Arc, Weak};

use axum::{
    Router,
    extract::Path,
    http::StatusCode,
    response::{Html, IntoResponse, Response},
    routing::get,
};
use foldhash::HashMap;
use maud::html;
use serde::Serialize;
use tokio::sync::Mutex;

use super::{
    HIDDEN, Wanted,
    certificate::Certificate,
    showing::{Showing, WireReplay},
};
use crate::{
    account::Standing,
    features::{archive, leaderboards},
    framework::{
        self, CommandError, Services,
        web::{self, Visit, link, word},
    },
    rate::Origin,
    rules::{Nickname, catacombs::Replay},
    text::{Canvas, Fact, fact, say},
    textfile,
};

const FRAMES_PER_ANSWER: usize = 250;

/// Frames are worked out for one request at a time, so that they leave the processors to the players. Each address has only
/// one request in that queue, so nobody waits behind more than one of anyone else's.
#[derive(Default)]
struct Queues {
    shared: Arc<Mutex<()>>,
    by_origin: parking_lot::Mutex<HashMap<Option<Origin>, Weak<Mutex<()>>>>,
}

#[derive(Serialize)]
struct WireFrame<'a> {
    #[serde(flatten)]
    replay: WireReplay<'a>,
    events: Vec<Fact>,
    text: &'a str,
}

type Answer = Result<Response, Response>;

pub fn routes() -> Router<Arc<Services>> {
    Router::new()
        .route("/replay/{board}/{player}", get(replay))
        .route("/api/replay/{board}/{player}", get(replay))
        .route("/api/replay/{board}/{player}/frames", get(frames))
}

async fn replay(visit: Visit, Path(names): Path<(String, String)>) -> Answer {
    let (row, replay) = find(&visit, names).await?;
    if !visit.is_api {
        return Ok(draw(&visit, &row).into_response());
    }
    let content = archive::of(&visit.services).content_of(&replay);
    let file = textfile::print_json(&Certificate::new(row, replay, content));
    file.map(web::json).map_err(|_| refuse(&visit, fact!("no_replay").into()))
}

async fn frames(visit: Visit, Path(names): Path<(String, String)>) -> Answer {
    let queues = visit.services.state::<Queues>();
    let own_turn = queues.of(visit.address.map(Origin::from)).lock_owned().await;
    let turns = (queues.shared.clone().lock_owned().await, own_turn);
    let (row, replay) = find(&visit, names).await?;
    // The turns go with the work, which goes on even if the visitor hangs up.
    let work = move || {
        let answer = print_frames(&visit, row, &replay).map(web::json).map_err(|error| refuse(&visit, error));
        drop(turns);
        answer
    };
    tokio::task::spawn_blocking(work).await.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())?
}

impl Queues {
    fn of(&self, origin: Option<Origin>) -> Arc<Mutex<()>> {
        let mut by_origin = self.by_origin.lock();
        by_origin.retain(|_, queue| queue.strong_count() > 0);
        let queue = by_origin.get(&origin).and_then(Weak::upgrade).unwrap_or_default();
        by_origin.insert(origin, Arc::downgrade(&queue));
        queue
    }
}

/// The player is named by their nickname or by their rank.
async fn find(visit: &Visit, (board, player): (String, String)) -> Result<(Standing, Replay), Response> {
    let leaderboard = leaderboards::leaderboard_named(&visit.services, &board).ok_or_else(|| visit.not_found())?;
    let wanted = Nickname::parse(&player).map_or_else(|_| Wanted::Rank(player.parse().unwrap_or(0)), Wanted::Player);
    super::find(&visit.services, leaderboard, wanted).await.map_err(|error| refuse(visit, error))
}

fn refuse(visit: &Visit, error: CommandError) -> Response {
    match error.name() {
        HIDDEN if !visit.is_api => {
            visit.notice(StatusCode::FORBIDDEN, &say!(visit.view().words(), "top-replays", chart = "", out = false))
        }
        HIDDEN => visit.refuse(StatusCode::FORBIDDEN, &error),
        _ => visit.refuse(StatusCode::NOT_FOUND, &error),
    }
}

/// Prints an array of frames, from that of the move asked for. Frame 0 is the start.
fn print_frames(visit: &Visit, row: Standing, replay: &Replay) -> Result<String, CommandError> {
    let (mut showing, mut playback, mut events) = Showing::start(&visit.services, row, replay)?;
    let (view, from, mut frames) = (visit.view(), visit.query.from.unwrap_or(0), Vec::new());
    while from <= showing.moves && frames.len() < FRAMES_PER_ANSWER {
        if playback.played >= from {
            let (is_new, mut canvas) = (showing.advance(&playback), Canvas::unwrapped());
            showing.write(&mut canvas, &view, &events, is_new);
            let (replay, events) = (showing.wire(&view), view.facts(&events));
            frames.push(framework::print_json(&WireFrame { replay, events, text: canvas.finish().trim_end() }));
        }
        let Ok(next) = playback.step() else { break };
        events = next;
    }
    Ok(format!("[{}]", frames.join(",")))
}

fn draw(visit: &Visit, row: &Standing) -> Html<String> {
    let view = &visit.view();
    let words = view.words();
    let (title, source) = (
        format!("{}: {}", row.nickname, leaderboards::result(words, row)),
        format!("/api{}", leaderboards::replay_path(row)),
    );
    let board = leaderboards::title(words, row.leaderboard);
    let button = |id: &str, label: &str| html! { button id=(id) type="button" { (word(view, label)) } };
    let body = html! {
        h1 { (title) }
        p { a href=(link(view, &leaderboards::path(row.leaderboard), None)) { (board) } }
        section #replay .panel data-source=(source) {
            div #scene {}
            div.transport {
                (button("previous", "previous")) (button("play", "watch")) (button("next", "next"))
                input #position type="range" min="0" max="0" value="0" aria-label=(word(view, "move"));
                output #counter for="position" {}
            }
            p #story aria-live="polite" {}
            noscript { (word(view, "no_script")) }
        }
        p.muted { (word(view, "check_it")) " " a href=(source) download="replay.json" { "replay.json" } ", " code { "undead-harvest verify replay.json" } }
    };
    web::page(visit, &title, &board, Some("replay"), &body)
}
