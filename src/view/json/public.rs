//! The JSON under `/api`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    WireFact, lists, print,
    shared::{self, WireReplay},
    wire_events,
};
use crate::{
    rules::{Event, Id, catacombs::Playback},
    view::{Scene, Showing, denial, page::Page, spectate, words::fact},
    world::{Rebuff, Top},
};

/// The messages that the page draws with.
const PAGE_WORDS: [&str; 10] =
    ["web-", "item-", "weapon-", "armour-", "enemy-", "zombie-", "find-", "difficulty-", "tile-", "stats-"];

#[derive(Serialize)]
struct WireWords<'a> {
    language: Id,
    languages: BTreeMap<Id, String>,
    words: BTreeMap<&'a str, &'a str>,
}

#[derive(Serialize)]
struct WireFrame<'a> {
    #[serde(flatten)]
    replay: WireReplay<'a>,
    events: Vec<WireFact>,
    text: &'a str,
}

#[derive(Serialize)]
struct WireError {
    error: &'static str,
    text: String,
}

pub fn rows(top: &Top) -> String {
    print(&top.rows.rows.iter().map(lists::row).collect::<Vec<_>>())
}

pub fn words(scene: &Scene) -> String {
    let locale = scene.locale;
    let wanted = locale.keys().filter(|key| PAGE_WORDS.iter().any(|prefix| key.starts_with(prefix)));
    let words = wanted.filter_map(|key| Some((key, locale.plain(key)?))).collect();
    let name = |language: Id| (language, scene.words().label("choice", &language).into());
    let languages = scene.content.locales().iter().map(|locale| name(locale.language)).collect();
    print(&WireWords { language: locale.language, languages, words })
}

/// An array of up to `count` frames, from that of move `from`. Frame 0 is the start, with `events`.
pub fn frames(
    scene: &Scene,
    mut showing: Showing,
    mut playback: Playback,
    mut events: Vec<Event>,
    from: u64,
    count: usize,
) -> String {
    let mut frames = Vec::new();
    while frames.len() < count {
        if playback.played >= from {
            let (is_new, mut page) = (showing.advance(&playback), Page::unwrapped());
            spectate::replayed(&mut page, scene, &showing, &events, is_new);
            let (replay, events) = (shared::replay(scene, &showing), wire_events(scene, &events).collect());
            frames.push(print(&WireFrame { replay, events, text: page.finish().trim_end() }));
        }
        let Ok(next) = playback.step() else { break };
        events = next;
    }
    format!("[{}]", frames.join(","))
}

/// With `None`, there is no such route.
pub fn refusal(scene: &Scene, rebuff: Option<Rebuff>) -> String {
    let fact = rebuff.map_or(fact!("not_found"), denial::describe_rebuff);
    print(&WireError { error: fact.name, text: scene.words().fact("error", &fact) })
}
