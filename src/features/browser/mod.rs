//! The game in a browser: the page at `/`, and the words that its script draws with. It plays through the WebSocket.

mod assets;

use std::{collections::BTreeMap, sync::Arc};

use axum::{
    Router,
    response::{Html, Response},
    routing::get,
};
use maud::{PreEscaped, html};
use serde::Serialize;

use crate::{
    framework::{
        self, Feature, Services,
        web::{self, Visit, word},
    },
    rules::Id,
};

pub static FEATURE: Feature = Feature { routes: Some(routes), ..Feature::NONE };

/// The script fills this in, in whichever language the player goes on to choose.
const GAME: PreEscaped<&str> = PreEscaped(include_str!("../../../web/game.html"));
const FIGURES: PreEscaped<&str> = PreEscaped(include_str!("../../../web/outposts/figures.svg"));
/// The page draws with the messages whose keys begin with these.
const PAGE_WORDS: [&str; 12] = [
    "web-",
    "item-",
    "weapon-",
    "armour-",
    "enemy-",
    "zombie-",
    "find-",
    "difficulty-",
    "tile-",
    "stats-",
    "choice-",
    "topic-",
];

#[derive(Serialize)]
struct WireWords<'a> {
    language: Id,
    languages: BTreeMap<Id, String>,
    words: BTreeMap<&'a str, &'a str>,
}

fn routes() -> Router<Arc<Services>> {
    Router::new().route("/", get(game)).route("/api/words", get(words)).route("/assets/{*name}", get(assets::get))
}

async fn game(visit: Visit) -> Html<String> {
    let view = &visit.view();
    let body = html! {
        // Without these, a browser would learn of the scripts one level of imports at a time.
        @for script in assets::scripts() { link rel="modulepreload" href={ "/assets/" (script) }; }
        noscript { p.notice { (word(view, "no_script")) } }
        // The script takes this away. If it never runs, the styles show it after a while.
        p.notice #unloaded role="alert" { (word(view, "not_loaded")) " " a href="" { (word(view, "reload")) } }
        (FIGURES)
        (GAME)
    };
    web::document(&visit, None, &word(view, "pitch"), Some("play"), &body)
}

async fn words(visit: Visit) -> Response {
    let view = visit.view();
    let wanted = view.locale.keys().filter(|key| PAGE_WORDS.iter().any(|prefix| key.starts_with(prefix)));
    let words = wanted.filter_map(|key| Some((key, view.locale.plain(key)?))).collect();
    let name = |language: Id| (language, view.words().label("choice", &language).into());
    let languages = view.content.locales().iter().map(|locale| name(locale.language)).collect();
    web::json(framework::print_json(&WireWords { language: view.locale.language, languages, words }))
}
