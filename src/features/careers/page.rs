//! A player's profile on the web, as a page and as JSON.

use std::sync::Arc;

use axum::{
    Router,
    extract::Path,
    http::StatusCode,
    response::{Html, IntoResponse, Response},
    routing::get,
};
use maud::html;

use super::{
    achievements,
    profile::{self, Profile},
};
use crate::{
    framework::{
        self, CommandError, FIXED, Services,
        web::{self, Visit, link},
    },
    rules::Nickname,
    text::{fact, say},
};

pub fn routes() -> Router<Arc<Services>> {
    Router::new().route("/player/{nickname}", get(show)).route("/api/player/{nickname}", get(show))
}

async fn show(visit: Visit, Path(name): Path<String>) -> Response {
    let read = async {
        let player = Nickname::parse(&name).map_err(|_| fact!("no_such_player"))?;
        let account = profile::read_account(&visit.services, &player).await?;
        Ok::<_, CommandError>(Profile::of(&visit.services, &account).await?)
    };
    match read.await {
        Ok(profile) if visit.is_api => web::json(framework::print_json(&profile)),
        Ok(profile) => draw(&visit, &profile).into_response(),
        Err(error) => visit.refuse(StatusCode::NOT_FOUND, &error),
    }
}

fn draw(visit: &Visit, profile: &Profile) -> Html<String> {
    let view = &visit.view();
    let (words, heading, rows) = (view.words(), profile.heading(view), profile.rows(view));
    let body = html! {
        h1 { (heading) }
        dl.facts { @for (label, text) in &rows { div { dt { (label) } dd { (text) } } } }
        @if !profile.seasons.latest.is_empty() {
            nav.tabs aria-label=(words.label("profile", "seasons")) {
                @for outpost in &profile.seasons.latest {
                    a href=(link(view, &format!("/outpost/{outpost}"), None)) { (say!(words, "profile_season", outpost = outpost.to_string())) }
                }
            }
        }
        @if !profile.achievements.is_empty() {
            h2 { (words.label(FIXED, "achievements")) }
            ul.honours {
                @for id in profile.achievements.iter().rev() {
                    li { b { (words.label("achievement", id)) } small { (achievements::about(view, *id)) } }
                }
            }
        }
    };
    let summary: Vec<String> = rows.iter().map(|(label, text)| format!("{label}: {text}.")).collect();
    web::page(visit, &heading, &summary.join(" "), None, &body)
}
