//! `top` and `who`.

use super::{
    page::{Page, Row, Tone},
    words::{Words, coins, mode, say},
};
use crate::{
    game::Named,
    world::{self, Top, Who},
};

pub fn top(page: &mut Page, words: Words, top: &Top) {
    page.title(&say!(words, "top", difficulty = mode(top.difficulty)));
    let row = |row: &world::Row| {
        let result = say!(words, "top.row", level = row.score.max_level, coins = coins(row.score.coins));
        Row::new(format!("{:2} {}", row.rank, row.nickname), result)
    };
    page.table(&top.rows.iter().map(row).collect::<Vec<_>>());
    let own = match &top.own {
        Some(own) => {
            say!(words, "top.own", rank = own.rank, level = own.score.max_level, coins = coins(own.score.coins))
        }
        None if top.rows.is_empty() => say!(words, "top.empty"),
        None => say!(words, "top.absent"),
    };
    page.line(Tone::Plain, &own);
}

pub fn who(page: &mut Page, words: Words, who: &Who) {
    page.title(&say!(words, "who", online = who.online));
    let rows = who.players.iter().map(|player| {
        Row::new(
            format!("  {}", player.nickname),
            say!(words, "who.row", level = player.level, place = player.place.name()),
        )
    });
    page.table(&rows.collect::<Vec<_>>());
    if who.pages > 1 {
        page.line(
            Tone::Plain,
            &say!(words, "who.page", page = who.page, pages = who.pages, next = who.page % who.pages + 1),
        );
    }
}
