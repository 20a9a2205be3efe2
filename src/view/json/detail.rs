//! What `json full` adds to a reply: the parts of the screen that text mode would have drawn.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{
    rules::{Id, Named, catacombs::Kit},
    session::{self, Action, Choice, Screen},
    view::{Scene, choice, market, page::Page, screen},
};

#[derive(Serialize)]
pub struct WireDetail {
    language: Id,
    title: String,
    intro: String,
    /// Whether `back` leads anywhere.
    back: bool,
    /// By choice: its price, odds and so on.
    about: BTreeMap<Id, String>,
    /// By choice, for those that need arguments.
    usage: BTreeMap<Id, String>,
    /// What `buy` sells on the stairs.
    wares: Vec<WireWare>,
    /// Whether the market has other pages.
    more_lots: bool,
    search_ms: Option<u64>,
}

#[derive(Serialize)]
struct WireWare {
    id: Id,
    price: u64,
    enabled: bool,
}

pub fn of(scene: &Scene) -> WireDetail {
    let (choices, mut intro) = (scene.choices(), Page::unwrapped());
    screen::intro(&mut intro, scene);
    let usage = |listed: &Choice| (listed.id, choice::usage(scene.words(), listed.group, &listed.id));
    let ware = |(ware, kit): (Choice, Kit)| WireWare {
        id: ware.id,
        price: scene.rules.catacombs.kit(kit).price,
        enabled: choice::refusal(scene, &ware).is_none(),
    };
    let has_shop = choices.iter().any(|listed| matches!(listed.action, Action::Shop));
    let searcher = scene.survivor().filter(|_| scene.screen == Screen::Hunt);
    WireDetail {
        language: scene.locale.language,
        title: screen::title(scene),
        intro: intro.finish().trim_end().to_owned(),
        back: scene.screen.has_way_back(),
        about: choices.iter().filter_map(|listed| Some((listed.id, choice::about(scene, listed)?))).collect(),
        usage: choices.iter().filter(|listed| listed.takes_arguments()).map(usage).collect(),
        wares: session::wares().into_iter().zip(Kit::all()).filter(|_| has_shop).map(ware).collect(),
        more_lots: scene.screen == Screen::Market && market::lots(scene).is_some_and(|lots| lots.pages > 1),
        search_ms: searcher.map(|survivor| survivor.hero.search_ms(scene.search_ms, scene.rules)),
    }
}
