//! The page's scripts and styles, built into the binary.

use axum::{
    extract::Path,
    http::{StatusCode, header},
    response::IntoResponse,
};

macro_rules! embed {
    ($($name:literal),+ $(,)?) => { &[$(($name, include_str!(concat!("../../../web/", $name)))),+] };
}

const FILES: &[(&str, &str)] = embed![
    "base.css",
    "game.css",
    "scene.css",
    "icon.svg",
    "board.js",
    "choices.js",
    "connection.js",
    "dom.js",
    "hero.js",
    "keys.js",
    "login.js",
    "outposts.js",
    "play.js",
    "replay.js",
    "scene.js",
    "story.js",
    "words.js",
];

pub async fn get(Path(name): Path<String>) -> Result<impl IntoResponse, StatusCode> {
    let (_, text) = FILES.iter().find(|(known, _)| *known == name).ok_or(StatusCode::NOT_FOUND)?;
    let kind = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        _ => "image/svg+xml",
    };
    Ok(([(header::CONTENT_TYPE, kind)], *text))
}
