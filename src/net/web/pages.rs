//! The routes that anyone may read: each as a page, and as JSON under `/api`.

use axum::{
    Router,
    extract::{FromRequestParts, Path, Query},
    http::{HeaderMap, StatusCode, header, request::Parts},
    response::{Html, IntoResponse, Response},
    routing::get,
};
use serde::Deserialize;

use super::Site;
use crate::{
    player::{Services, public_scene},
    rules::{
        Id, Nickname,
        catacombs::{Leaderboard, Playback, Replay},
    },
    store::{Certificate, Standing},
    view::{Scene, Showing, html, json::public},
    world::Rebuff,
};

const ROWS_PER_PAGE: usize = 50;
/// As many as `top` has.
const ROWS_PER_API_PAGE: usize = 10;
const FRAMES_PER_ANSWER: usize = 250;

/// A request for one of these routes.
struct Visit {
    site: Site,
    language: Option<Id>,
    is_api: bool,
    query: Parameters,
}

#[derive(Deserialize)]
struct Parameters {
    lang: Option<String>,
    page: Option<u64>,
    from: Option<u64>,
}

type Answer = Result<Response, Response>;

pub fn routes() -> Router<Site> {
    let named = async |visit: Visit, Path(board): Path<String>| visit.leaderboard(&board);
    let under = |root: &str| {
        Router::new()
            .route(&format!("{root}/leaderboard"), get(async |visit: Visit| visit.leaderboard("easy")))
            .route(&format!("{root}/leaderboard/{{board}}"), get(named))
            .route(&format!("{root}/daily"), get(async |visit: Visit| visit.leaderboard("daily")))
            .route(&format!("{root}/daily/{{day}}"), get(named))
            .route(&format!("{root}/replay/{{board}}/{{player}}"), get(replay))
    };
    under("")
        .merge(under("/api"))
        .route("/", get(async |visit: Visit| Html(html::game(&visit.scene()))))
        .route("/api/words", get(async |visit: Visit| json(public::words(&visit.scene()))))
        .route("/api/replay/{board}/{player}/frames", get(frames))
        .fallback(async |visit: Visit| visit.refuse(None))
}

/// The one asked for, else the browser's first that the server speaks.
pub fn language(services: &Services, headers: &HeaderMap, asked: Option<&str>) -> Option<Id> {
    let accepted = headers.get(header::ACCEPT_LANGUAGE).and_then(|line| line.to_str().ok()).unwrap_or_default();
    let tags = asked.into_iter().chain(accepted.split(',').filter_map(|entry| entry.split(';').next()));
    let codes = tags.flat_map(|tag| [tag, tag.split('-').next().unwrap_or(tag)]);
    codes.filter_map(|code| code.replace('-', "_").parse().ok()).find(|code| services.content.locale(*code).is_some())
}

impl FromRequestParts<Site> for Visit {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, Response> {
        let Query(query) = Query::<Parameters>::try_from_uri(&parts.uri).map_err(IntoResponse::into_response)?;
        let language = language(&site.port.services, &parts.headers, query.lang.as_deref());
        Ok(Self { site: site.clone(), language, is_api: parts.uri.path().starts_with("/api/"), query })
    }
}

impl Visit {
    fn services(&self) -> &Services {
        &self.site.port.services
    }

    fn scene(&self) -> Scene<'_> {
        public_scene(self.services(), self.language)
    }

    fn ladder(&self, board: &str) -> Option<Leaderboard> {
        let today = self.services().world.today();
        match board {
            "daily" => Some(Leaderboard::Daily(today)),
            "yesterday" => Some(Leaderboard::Daily(today.earlier_by(1))),
            _ => board.parse().ok(),
        }
    }

    fn leaderboard(&self, board: &str) -> Response {
        let Some(ladder) = self.ladder(board) else { return self.refuse(None) };
        let rows = if self.is_api { ROWS_PER_API_PAGE } else { ROWS_PER_PAGE };
        let top = self.services().world.leaderboard.top(ladder, self.query.page.unwrap_or(1), rows, None);
        if self.is_api {
            ([("x-page", top.rows.page.to_string()), ("x-pages", top.rows.pages.to_string())], json(public::rows(&top)))
                .into_response()
        } else {
            Html(html::leaderboard(&self.scene(), &top)).into_response()
        }
    }

    /// `player` is a nickname or a rank.
    async fn find_replay(&self, board: &str, player: &str) -> Result<(Standing, Replay), Response> {
        let (world, ladder) = (&self.services().world, self.ladder(board).ok_or_else(|| self.refuse(None))?);
        let ranked = || Some(world.leaderboard.at_rank(ladder, player.parse().ok()?)?.nickname);
        let found = match Nickname::parse(player).ok().or_else(ranked) {
            Some(player) => world.replay(ladder, &player).await,
            None => world.check_published(ladder).and(Err(Rebuff::NoSuchRow)),
        };
        found.map_err(|rebuff| self.refuse(Some(rebuff)))
    }

    /// With `None`, there is no such page.
    fn refuse(&self, rebuff: Option<Rebuff>) -> Response {
        let status = if rebuff == Some(Rebuff::ReplayHidden) { StatusCode::FORBIDDEN } else { StatusCode::NOT_FOUND };
        if self.is_api {
            (status, json(public::refusal(&self.scene(), rebuff))).into_response()
        } else {
            (status, Html(html::refusal(&self.scene(), rebuff))).into_response()
        }
    }
}

async fn replay(visit: Visit, Path((board, player)): Path<(String, String)>) -> Answer {
    let (row, replay) = visit.find_replay(&board, &player).await?;
    if !visit.is_api {
        return Ok(Html(html::replay(&visit.scene(), &row)).into_response());
    }
    let (Standing { ladder, nickname, score, .. }, editions) =
        (row, visit.services().world.archive.editions_of(&replay));
    Certificate { ladder, nickname, score, replay, editions }
        .print()
        .map(json)
        .map_err(|_| visit.refuse(Some(Rebuff::NoReplay)))
}

async fn frames(visit: Visit, Path((board, player)): Path<(String, String)>) -> Answer {
    let failed = |_| StatusCode::INTERNAL_SERVER_ERROR.into_response();
    let turn = visit.site.projector.clone().acquire_owned().await.map_err(|_| failed(()))?;
    let (row, replay) = visit.find_replay(&board, &player).await?;
    let project = move || {
        let (_turn, services) = (turn, visit.services());
        let Ok((playback, events)) = Playback::start(&replay, &services.world.archive.editions) else {
            return visit.refuse(Some(Rebuff::NoReplay));
        };
        let showing = Showing::new(row, &playback, replay.count_moves());
        json(public::frames(
            &visit.scene(),
            showing,
            playback,
            events,
            visit.query.from.unwrap_or(0),
            FRAMES_PER_ANSWER,
        ))
    };
    tokio::task::spawn_blocking(project).await.map_err(|_| failed(()))
}

/// It is public, so any site's page may read it.
fn json(body: impl IntoResponse) -> Response {
    ([(header::CONTENT_TYPE, "application/json"), (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")], body).into_response()
}
