//! The page's scripts, styles and pictures, built into the binary. Each is compressed once, when the first is asked for.

use std::{collections::HashMap, io::Read, sync::LazyLock};

use axum::{
    extract::Path,
    http::{HeaderMap, HeaderName, StatusCode, header},
    response::{AppendHeaders, IntoResponse, Response},
};
use flate2::{Compression, read::GzEncoder};

use crate::framework::web;

macro_rules! embed {
    ($($name:literal),+ $(,)?) => { &[$(($name, include_bytes!(concat!("../../../web/", $name)))),+] };
}

const FILES: &[(&str, &[u8])] = embed![
    "accounts/download.js",
    "accounts/login.js",
    "accounts/session.js",
    "app.webmanifest",
    "base.css",
    "catacombs/board.js",
    "core/choices.js",
    "core/connection.js",
    "core/controls.js",
    "core/dialogs.js",
    "core/dom.js",
    "core/input.js",
    "core/keys.js",
    "core/scene.js",
    "core/story.js",
    "core/words.js",
    "game.css",
    "hero/hero.js",
    "icon.svg",
    "market/market.js",
    "outposts/camp.js",
    "outposts/city.js",
    "outposts/clash.js",
    "outposts/controls.js",
    "outposts/figure.js",
    "outposts/invitation.js",
    "outposts/outposts.css",
    "outposts/scene.js",
    "people/lists.js",
    "people/menu.js",
    "pictures/card.png",
    "pictures/icon-192.png",
    "pictures/icon-512.png",
    "play.js",
    "radio/radio.js",
    "replay.js",
    "scene.css",
    "staff/staff.js",
];

/// One file, ready to be sent.
struct Asset {
    plain: &'static [u8],
    /// This is left out if it would be no smaller.
    gzip: Option<Vec<u8>>,
    tag: String,
}

static ASSETS: LazyLock<HashMap<&str, Asset>> =
    LazyLock::new(|| FILES.iter().map(|(name, bytes)| (*name, Asset::of(bytes))).collect());

impl Asset {
    fn of(plain: &'static [u8]) -> Self {
        let mut gzip = Vec::new();
        let is_smaller =
            GzEncoder::new(plain, Compression::best()).read_to_end(&mut gzip).is_ok_and(|size| size < plain.len());
        Self {
            plain,
            gzip: is_smaller.then_some(gzip),
            tag: format!("W/\"{:08x}-{}\"", crc32fast::hash(plain), plain.len()),
        }
    }
}

/// Returns the names of the scripts that the game's page needs.
pub fn scripts() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|(name, _)| *name).filter(|name| name.ends_with(".js") && *name != "replay.js")
}

pub async fn get(Path(name): Path<String>, headers: HeaderMap) -> Response {
    let Some(asset) = LazyLock::force(&ASSETS).get(name.as_str()) else { return StatusCode::NOT_FOUND.into_response() };
    let list = |name: HeaderName| headers.get(name).and_then(|line| line.to_str().ok()).unwrap_or_default();
    let validators = [(header::ETAG, asset.tag.as_str()), (header::VARY, "accept-encoding")];
    if list(header::IF_NONE_MATCH).contains(&asset.tag) {
        return (StatusCode::NOT_MODIFIED, validators).into_response();
    }
    let kind = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("png") => "image/png",
        Some("webmanifest") => "application/manifest+json",
        _ => "image/svg+xml",
    };
    let takes_gzip = web::by_weight(list(header::ACCEPT_ENCODING)).any(|coding| coding == "gzip");
    let gzip = asset.gzip.as_deref().filter(|_| takes_gzip);
    let coding = AppendHeaders(gzip.map(|_| (header::CONTENT_ENCODING, "gzip")));
    (validators, [(header::CONTENT_TYPE, kind)], coding, gzip.unwrap_or(asset.plain)).into_response()
}
