//! The web's pages. Every value is escaped by the templates; the scripts and styles are in `web/`.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{
    Scene, denial, lists,
    words::{key, say},
};
use crate::{
    rules::{
        Named,
        catacombs::daily::{DAYS_KEPT, Day},
        catacombs::{Difficulty, Leaderboard},
    },
    store::Standing,
    world::{Rebuff, Top},
};

const ART: PreEscaped<&str> = PreEscaped(include_str!("../../web/art.svg"));
/// Its script fills it in, in whichever language the player goes on to choose.
const GAME: PreEscaped<&str> = PreEscaped(include_str!("../../web/game.html"));

pub fn game(scene: &Scene) -> String {
    let body = html! { noscript { p.notice { (word(scene, "no_script")) } } (GAME) };
    document(scene, None, &word(scene, "pitch"), Some("play"), &body)
}

pub fn leaderboard(scene: &Scene, top: &Top) -> String {
    let (words, today, list) = (scene.words(), Day::of(scene.now_ms), &top.rows);
    let (title, is_runs) = (lists::ladder_title(words, top.ladder), top.ladder != Leaderboard::Builders);
    let replays_are_out = scene.world.is_some_and(|world| world.check_published(top.ladder).is_ok());
    let tab = |ladder: Leaderboard, label: &str, current: bool| html! { a href=(link(scene, &path(ladder), None)) aria-current=[current.then_some("page")] { (label) } };
    let body = html! {
        h1 { (title) }
        nav.tabs aria-label=(word(scene, "leaderboards")) {
            @for difficulty in Difficulty::all() {
                (tab(Leaderboard::Runs(difficulty), &words.label("difficulty", difficulty.name()), Leaderboard::Runs(difficulty) == top.ladder))
            }
            (tab(Leaderboard::Daily(today), &words.label("choice", "daily"), matches!(top.ladder, Leaderboard::Daily(_))))
            (tab(Leaderboard::Builders, &words.label("choice", "builders"), !is_runs))
        }
        @if matches!(top.ladder, Leaderboard::Daily(_)) {
            nav.tabs.days aria-label=(word(scene, "days")) {
                @for day in (0..DAYS_KEPT).map(|days| today.earlier_by(days)) {
                    (tab(Leaderboard::Daily(day), &day.to_string(), top.ladder == Leaderboard::Daily(day)))
                }
            }
        }
        @if list.total == 0 {
            p.empty { (say!(words, "top.empty")) }
        } @else {
            table.ranks {
                thead { tr {
                    th scope="col" { "#" }
                    th scope="col" { (word(scene, "player")) }
                    @if is_runs { th.figure scope="col" { (word(scene, "level")) } }
                    th.figure scope="col" { (word(scene, "coins")) }
                    @if is_runs { td {} }
                } }
                tbody { @for row in &list.rows { tr {
                    @let Standing { nickname, score, verified, .. } = &row.standing;
                    td { (row.rank) }
                    th scope="row" { (nickname) }
                    @if is_runs { td.figure { (score.max_level) } }
                    td.figure { (score.coins) }
                    @if is_runs { td.proof {
                        @if !verified { (word(scene, "unverified")) }
                        @else if replays_are_out { a href=(link(scene, &replay_path(&row.standing), None)) { (word(scene, "replay")) } }
                    } }
                } } }
            }
            @if !replays_are_out { p.muted { (say!(words, "top-replays", chart = "", out = false)) } }
        }
        nav.tabs aria-label=(word(scene, "pages")) {
            @if list.page > 1 { a rel="prev" href=(link(scene, &path(top.ladder), Some(list.page - 1))) { (word(scene, "previous")) } }
            @if list.page < list.pages { a rel="next" href=(link(scene, &path(top.ladder), Some(list.page + 1))) { (word(scene, "next")) } }
        }
    };
    let leader = list
        .rows
        .first()
        .map(|row| format!("{}. {}: {}", row.rank, row.standing.nickname, lists::result(words, &row.standing)));
    public(scene, &title, &leader.unwrap_or_else(|| word(scene, "pitch")), None, &body)
}

pub fn replay(scene: &Scene, row: &Standing) -> String {
    let words = scene.words();
    let (title, source) =
        (format!("{}: {}", row.nickname, lists::result(words, row)), format!("/api{}", replay_path(row)));
    let board = lists::ladder_title(words, row.ladder);
    let button = |id: &str, label: &str| html! { button id=(id) type="button" { (word(scene, label)) } };
    let body = html! {
        h1 { (title) }
        p { a href=(link(scene, &path(row.ladder), None)) { (board) } }
        section #replay .panel data-source=(source) {
            div #scene {}
            div.transport {
                (button("previous", "previous")) (button("play", "watch")) (button("next", "next"))
                input #position type="range" min="0" max="0" value="0" aria-label=(word(scene, "move"));
                output #counter for="position" {}
            }
            p #story aria-live="polite" {}
            noscript { (word(scene, "no_script")) }
        }
        p.muted { (word(scene, "check_it")) " " a href=(source) download="replay.json" { "replay.json" } ", " code { "undead-harvest verify replay.json" } }
    };
    public(scene, &title, &board, Some("replay"), &body)
}

/// With `None`, there is no such page.
pub fn refusal(scene: &Scene, rebuff: Option<Rebuff>) -> String {
    let text = match rebuff {
        Some(Rebuff::ReplayHidden) => say!(scene.words(), "top-replays", chart = "", out = false),
        Some(rebuff) => scene.words().fact("error", &denial::describe_rebuff(rebuff)),
        None => say!(scene.words(), "error-not_found"),
    };
    public(scene, &text, "", None, &html! { h1 { (text) } })
}

fn path(ladder: Leaderboard) -> String {
    match ladder {
        Leaderboard::Daily(day) => format!("/daily/{day}"),
        _ => format!("/leaderboard/{ladder}"),
    }
}

fn replay_path(row: &Standing) -> String {
    format!("/replay/{}/{}", row.ladder, row.nickname)
}

fn link(scene: &Scene, path: &str, page: Option<u64>) -> String {
    format!("{path}?lang={}{}", scene.locale.language, page.map(|page| format!("&page={page}")).unwrap_or_default())
}

fn word(scene: &Scene, id: &str) -> String {
    say!(scene.words(), &key(["web-", id]))
}

fn public(scene: &Scene, title: &str, description: &str, script: Option<&str>, content: &Markup) -> String {
    let body = html! {
        header.top {
            a.brand href=(link(scene, "/", None)) { svg aria-hidden="true" { use href="#skull" {} } "Undead Harvest" }
            nav {
                a href=(link(scene, "/leaderboard", None)) { (word(scene, "leaderboards")) }
                @for other in scene.content.locales().iter().filter(|other| other.language != scene.locale.language) {
                    a href={ "?lang=" (other.language) } { (scene.words().label("choice", &other.language)) }
                }
                a.call href=(link(scene, "/", None)) { (word(scene, "play")) }
            }
        }
        main.public { (content) }
    };
    document(scene, Some(title), description, script, &body)
}

fn document(scene: &Scene, title: Option<&str>, description: &str, script: Option<&str>, body: &Markup) -> String {
    let title = title.map_or_else(|| "Undead Harvest".to_owned(), |title| format!("{title} · Undead Harvest"));
    let page = html! {
        (DOCTYPE)
        html lang=(scene.locale.language.replace('_', "-")) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content";
                meta name="theme-color" content="#0d1210";
                meta name="description" content=(description);
                meta property="og:title" content=(title);
                meta property="og:description" content=(description);
                title { (title) }
                link rel="icon" href="/assets/icon.svg";
                @for sheet in ["base", "scene", "game"] { link rel="stylesheet" href={ "/assets/" (sheet) ".css" }; }
                @if let Some(script) = script { script type="module" src={ "/assets/" (script) ".js" } {} }
            }
            body { (ART) (body) }
        }
    };
    page.into_string()
}
