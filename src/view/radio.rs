//! Mail and news.

use super::{
    Scene, lists,
    page::{Page, Row, Tone},
    words::{Fact, Words, coins, fact, mode, say},
};
use crate::{
    rules::Nickname,
    session::FIXED,
    store::entry::{Letter, News, Story},
    world::Paged,
};

/// The names and fields here are JSON mode's, so they may only be added to.
pub fn describe(story: &Story) -> Fact {
    match *story {
        Story::Record { ref nickname, difficulty, score } => {
            fact!(
                "record",
                nickname,
                difficulty = mode(difficulty),
                max_level = score.max_level,
                coins = coins(score.coins)
            )
        }
        Story::DailyRecord { ref nickname, day, score } => {
            fact!("daily_record", nickname, day, max_level = score.max_level, coins = coins(score.coins))
        }
        Story::Death { ref nickname, worth } => fact!("death", nickname, worth),
        Story::RisenSlain { ref nickname, ref owner } => fact!("risen_slain", nickname, owner, own = nickname == owner),
        Story::Siege { won, defenders, ref best } => {
            fact!("siege", won, defenders, best = best.as_slice(), anyone = best.is_some())
        }
    }
}

pub fn mail(page: &mut Page, scene: &Scene, letters: &Paged<Letter>) {
    let words = scene.words();
    page.title(&say!(words, "mail", letters = letters.total));
    for Letter { from, message, sent_at_ms, read, .. } in &letters.rows {
        let (ago, message) = (ago(scene, *sent_at_ms), message.clone());
        page.quote(
            if *read { Tone::Plain } else { Tone::Chat },
            &say!(words, "mail.letter", from, ago, read = *read, message),
        );
    }
    page.line(Tone::Quiet, &say!(words, "mail.footer", letters = letters.total));
    lists::turn_the_page(page, words, letters, words.lower_label(FIXED, "mail"));
}

pub fn news(page: &mut Page, scene: &Scene, news: &Paged<News>) {
    let words = scene.words();
    page.title(&say!(words, "news"));
    stories(page, scene, news);
    if news.total == 0 {
        page.line(Tone::Plain, &say!(words, "news.empty"));
    }
    lists::turn_the_page(page, words, news, words.lower_label(FIXED, "news"));
}

pub fn missed(page: &mut Page, scene: &Scene, news: &Paged<News>) {
    page.line(Tone::Plain, &say!(scene.words(), "news.missed", more = news.total - news.rows.len() as u64));
    stories(page, scene, news);
}

pub fn ignored(words: Words, others: &[Nickname]) -> String {
    say!(words, "ignored", count = others.len() as u64, others)
}

fn stories(page: &mut Page, scene: &Scene, news: &Paged<News>) {
    let row = |news: &News| {
        Row::new(format!("  {}", ago(scene, news.at_ms)), scene.words().fact("news", &describe(&news.story)))
    };
    page.table(&news.rows.iter().map(row).collect::<Vec<_>>());
}

fn ago(scene: &Scene, then_ms: u64) -> String {
    let minutes = scene.now_ms.saturating_sub(then_ms) / 60_000;
    say!(scene.words(), "ago", days = minutes / (24 * 60), hours = minutes / 60, minutes)
}
