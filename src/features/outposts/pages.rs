//! Chronicles and the two leaderboards on the web, as pages and as JSON.

use std::sync::Arc;

use axum::{
    Router,
    extract::Path,
    http::StatusCode,
    response::{IntoResponse, Response},
    routing::get,
};
use maud::{Markup, html};
use serde::Serialize;

use super::{
    chronicle::RankedChronicle,
    ranking::{self, PER_PAGE, Ranking, WireRow},
};
use crate::{
    framework::{
        self, Services, View, arguments,
        web::{self, Visit, link, word},
    },
    rules::{Named, outposts::Pace},
    text::say,
};

#[derive(Serialize)]
struct WireChronicle {
    #[serde(flatten)]
    row: WireRow,
    pace: Pace,
    days: Vec<String>,
}

pub fn routes() -> Router<Arc<Services>> {
    Router::new().route("/outpost/{id}", get(show_chronicle)).route("/api/outpost/{id}", get(show_chronicle))
}

/// Prints a chronicle as JSON.
pub fn print(view: &View, told: &RankedChronicle) -> String {
    let days = told.days(view).into_iter().map(|(day, text)| format!("{day}: {text}")).collect();
    framework::print_json(&WireChronicle { row: ranking::wire_row(view, told), pace: told.ended.0.pace, days })
}

/// Returns the links to the two leaderboards.
pub fn leaderboard_tabs(view: &View, current: Option<Pace>) -> Markup {
    html! { @for pace in Pace::all() {
        a href=(link(view, &format!("/leaderboard/{}", pace.name()), None)) aria-current=[(Some(pace) == current).then_some("page")] {
            (say!(view.words(), "outposts-top", pace = pace.name()))
        }
    } }
}

pub async fn leaderboard_page(visit: &Visit, pace: Pace) -> Response {
    let ranking = match Ranking::read(&visit.services, pace, (visit.query.page.unwrap_or(1), PER_PAGE)).await {
        Ok(ranking) => ranking,
        Err(error) => return visit.refuse(StatusCode::SERVICE_UNAVAILABLE, &error.into()),
    };
    let (view, list, path) = (&visit.view(), &ranking.page, format!("/leaderboard/{}", pace.name()));
    if visit.is_api {
        let numbers = [("x-page", list.number.to_string()), ("x-pages", list.pages.to_string())];
        return (numbers, web::json(framework::print_json(&ranking.wire_rows(view)))).into_response();
    }
    let body = html! {
        h1 { (ranking.title(view)) }
        nav.tabs aria-label=(word(view, "leaderboards")) {
            a href=(link(view, "/leaderboard", None)) { (view.words().label("choice", "catacombs")) }
            (leaderboard_tabs(view, Some(pace)))
        }
        @if list.total == 0 { p.empty { (say!(view.words(), "top.empty")) } }
        table.ranks { tbody { @for told in &list.rows { tr {
            td { (told.rank) }
            th scope="row" { a href=(link(view, &format!("/outpost/{}", told.id), None)) { (told.teller(view).outpost_name()) } }
            td { (ranking::result(view, told)) }
        } } } }
        (web::page_links(view, &path, list))
    };
    web::page(visit, &ranking.title(view), &word(view, "pitch"), None, &body).into_response()
}

async fn show_chronicle(visit: Visit, Path(id): Path<String>) -> Response {
    let told = match RankedChronicle::read(&visit.services, arguments::number(&id).unwrap_or(0)).await {
        Ok(Some(told)) => told,
        Ok(None) => return visit.not_found(),
        Err(error) => return visit.refuse(StatusCode::SERVICE_UNAVAILABLE, &error.into()),
    };
    let view = &visit.view();
    if visit.is_api {
        return web::json(print(view, &told));
    }
    let title = say!(view.words(), "chronicle", name = told.teller(view).outpost_name());
    let table = |rows: Vec<(String, String)>| {
        html! {
            table.ranks.chronicle { tbody { @for (lead, text) in rows { tr { th scope="row" { (lead) } td { (text) } } } } }
        }
    };
    let body = html! {
        h1 { (title) }
        p { (told.verdict(view)) }
        p { b { (told.result(view)) } }
        (table(told.days(view)))
        h2 { (view.words().label("screen", "crew")) }
        (table(told.crew(view)))
        nav.tabs aria-label=(word(view, "leaderboards")) { (leaderboard_tabs(view, None)) }
    };
    web::page(&visit, &title, &told.verdict(view), None, &body).into_response()
}
