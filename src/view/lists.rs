//! `top` and `who`.

use super::{
    page::{Page, Row, Tone},
    words::{Words, coins, mode, say},
};
use crate::{
    rules::{Named, catacombs::Leaderboard},
    session::FIXED,
    store::Standing,
    world::{self, Listing, Paged, Top},
};

pub fn ladder_title(words: Words, ladder: Leaderboard) -> String {
    match ladder {
        Leaderboard::Runs(difficulty) => say!(words, "top", difficulty = mode(difficulty)),
        Leaderboard::Daily(day) => say!(words, "top-daily", day),
        Leaderboard::Builders => say!(words, "top-builders"),
    }
}

pub fn result(words: Words, row: &Standing) -> String {
    let (level, given) = (row.score.max_level, coins(row.score.coins));
    match row.ladder {
        Leaderboard::Builders => say!(words, "top-builders.row", coins = given),
        _ if row.verified => say!(words, "top.row", level, coins = given),
        _ => say!(words, "top-unverified", result = say!(words, "top.row", level, coins = given)),
    }
}

pub fn top(page: &mut Page, words: Words, top: &Top, replays_are_out: bool) {
    page.title(&ladder_title(words, top.ladder));
    let row =
        |row: &world::Row| Row::new(format!("{:2} {}", row.rank, row.standing.nickname), result(words, &row.standing));
    page.table(&top.rows.rows.iter().map(row).collect::<Vec<_>>());
    let own = match (&top.own, top.ladder) {
        (Some(own), Leaderboard::Builders) => {
            say!(words, "top-builders.own", rank = own.rank, coins = coins(own.standing.score.coins))
        }
        (Some(world::Row { rank, standing }), _) => {
            say!(words, "top.own", rank = *rank, level = standing.score.max_level, coins = coins(standing.score.coins))
        }
        (None, Leaderboard::Builders) => say!(words, "top-builders.absent"),
        (None, _) if top.rows.total == 0 => say!(words, "top.empty"),
        (None, _) => say!(words, "top.absent"),
    };
    page.line(Tone::Plain, &own);
    let chart = match top.ladder {
        Leaderboard::Runs(difficulty) => words.lower_label("difficulty", difficulty.name()),
        Leaderboard::Daily(day) => day.to_string(),
        Leaderboard::Builders => words.lower_label(FIXED, "builders"),
    };
    if top.rows.rows.iter().any(|row| row.standing.verified) {
        page.line(Tone::Quiet, &say!(words, "top-replays", chart = chart.clone(), out = replays_are_out));
    }
    turn_the_page(page, words, &top.rows, format!("{} {chart}", words.lower_label(FIXED, "top")));
}

pub fn who(page: &mut Page, words: Words, who: &Paged<Listing>) {
    page.title(&say!(words, "who", online = who.total));
    let rows = who.rows.iter().map(|player| {
        Row::new(
            format!("  {}", player.nickname),
            say!(words, "who.row", level = player.level, place = player.place.name()),
        )
    });
    page.table(&rows.collect::<Vec<_>>());
    turn_the_page(page, words, who, words.lower_label(FIXED, "who"));
}

/// Says how to see the other pages, if there are any.
pub fn turn_the_page<T>(page: &mut Page, words: Words, list: &Paged<T>, command: String) {
    if list.pages > 1 {
        page.line(
            Tone::Plain,
            &say!(words, "page", page = list.page, pages = list.pages, command, next = list.page % list.pages + 1),
        );
    }
}
