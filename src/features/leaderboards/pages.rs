//! The leaderboards on the web, as pages and as JSON.

use std::sync::Arc;

use axum::{
    Router,
    extract::Path,
    http::StatusCode,
    response::{Html, IntoResponse, Response},
    routing::get,
};
use maud::html;

use super::top::{PER_PAGE, Top, result, title, why_empty};
use crate::{
    account::Standing,
    features::outposts,
    framework::{
        self, Services,
        web::{self, Visit, link, word},
    },
    rules::{
        Named,
        catacombs::{
            Difficulty, Leaderboard,
            daily::{DAYS_KEPT, Day},
        },
        outposts::Pace,
    },
    text::say,
};

const ROWS_PER_WEB_PAGE: u64 = 50;

pub fn routes() -> Router<Arc<Services>> {
    let named = async |visit: Visit, Path(name): Path<String>| show(visit, &name).await;
    let under = |root: &str| {
        Router::new()
            .route(&format!("{root}/leaderboard"), get(async |visit: Visit| show(visit, "easy").await))
            .route(&format!("{root}/leaderboard/{{board}}"), get(named))
            .route(&format!("{root}/daily"), get(async |visit: Visit| show(visit, "daily").await))
            .route(&format!("{root}/daily/{{day}}"), get(named))
    };
    under("").merge(under("/api"))
}

/// Reads the name of a leaderboard as a route has it.
pub fn leaderboard_named(services: &Services, name: &str) -> Option<Leaderboard> {
    match name {
        "daily" => Some(Leaderboard::Daily(services.today())),
        "yesterday" => Some(Leaderboard::Daily(services.today().earlier_by(1))),
        _ => name.parse().ok(),
    }
}

pub fn path(leaderboard: Leaderboard) -> String {
    match leaderboard {
        Leaderboard::Daily(day) => format!("/daily/{day}"),
        _ => format!("/leaderboard/{leaderboard}"),
    }
}

pub fn replay_path(row: &Standing) -> String {
    format!("/replay/{}/{}", row.leaderboard, row.nickname)
}

async fn show(visit: Visit, name: &str) -> Response {
    if let Some(pace) = Pace::called(name) {
        return outposts::leaderboard_page(&visit, pace).await;
    }
    let Some(leaderboard) = leaderboard_named(&visit.services, name) else { return visit.not_found() };
    let page = (visit.query.page.unwrap_or(1), if visit.is_api { PER_PAGE } else { ROWS_PER_WEB_PAGE });
    match Top::read(&visit.services, leaderboard, page, None).await {
        Ok(top) if visit.is_api => {
            let numbers = [("x-page", top.rows.number.to_string()), ("x-pages", top.rows.pages.to_string())];
            (numbers, web::json(framework::print_json(&top.wire_rows()))).into_response()
        }
        Ok(top) => draw(&visit, &top).into_response(),
        Err(error) => visit.refuse(StatusCode::SERVICE_UNAVAILABLE, &error.into()),
    }
}

fn draw(visit: &Visit, top: &Top) -> Html<String> {
    let view = &visit.view();
    let (words, today, list) = (view.words(), Day::of(view.now_ms), &top.rows);
    let (title, is_runs) = (title(words, top.leaderboard), top.leaderboard != Leaderboard::Builders);
    let replays_are_out = top.replays_are_out;
    let tab = |leaderboard: Leaderboard, label: &str, current: bool| html! { a href=(link(view, &path(leaderboard), None)) aria-current=[current.then_some("page")] { (label) } };
    let body = html! {
        h1 { (title) }
        nav.tabs aria-label=(word(view, "leaderboards")) {
            @for difficulty in Difficulty::all() {
                (tab(Leaderboard::Runs(difficulty), &words.label("difficulty", difficulty.name()), Leaderboard::Runs(difficulty) == top.leaderboard))
            }
            (tab(Leaderboard::Daily(today), &words.label("choice", "daily"), matches!(top.leaderboard, Leaderboard::Daily(_))))
            (tab(Leaderboard::Builders, &words.label("choice", "builders"), !is_runs))
            (outposts::leaderboard_tabs(view, None))
        }
        @if matches!(top.leaderboard, Leaderboard::Daily(_)) {
            nav.tabs.days aria-label=(word(view, "days")) {
                @for day in (0..DAYS_KEPT).map(|days| today.earlier_by(days)) {
                    (tab(Leaderboard::Daily(day), &day.to_string(), top.leaderboard == Leaderboard::Daily(day)))
                }
            }
        }
        @if list.total == 0 {
            p.empty { (why_empty(view, top.leaderboard)) }
        } @else {
            table.ranks {
                thead { tr {
                    th scope="col" { "#" }
                    th scope="col" { (word(view, "player")) }
                    @if is_runs { th.figure scope="col" { (word(view, "level")) } }
                    th.figure scope="col" { (word(view, "coins")) }
                    @if is_runs { td {} }
                } }
                tbody { @for (rank, row) in &list.rows { tr {
                    @let Standing { nickname, score, verified, .. } = row;
                    td { (rank) }
                    th scope="row" { a href=(link(view, &format!("/player/{nickname}"), None)) { (nickname) } }
                    @if is_runs { td.figure { (score.max_level) } }
                    td.figure { (score.coins) }
                    @if is_runs { td.proof {
                        @if !verified { (word(view, "unverified")) }
                        @else if replays_are_out { a href=(link(view, &replay_path(row), None)) { (word(view, "replay")) } }
                    } }
                } } }
            }
            @if !replays_are_out { p.muted { (say!(words, "top-replays", chart = "", out = false)) } }
        }
        (web::page_links(view, &path(top.leaderboard), list))
    };
    let leader = list.rows.first().map(|(rank, row)| format!("{rank}. {}: {}", row.nickname, result(words, row)));
    web::page(visit, &title, &leader.unwrap_or_else(|| word(view, "pitch")), None, &body)
}
