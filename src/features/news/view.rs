//! A [`NewsPage`] in text and in JSON.

use std::sync::Arc;

use super::{News, Story};
use crate::{
    framework::{FIXED, Fields, Page, Section, View},
    rules::Named,
    text::{Canvas, Fact, TableRow, Tone, coins, fact, mode, say},
};

/// Some stories, the newest last.
pub struct NewsPage {
    pub news: Page<Arc<News>>,
    /// Whether these are what a player has missed since their last login.
    pub is_missed: bool,
}

impl Section for NewsPage {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let (words, news) = (view.words(), &self.news);
        if self.is_missed {
            canvas.line(Tone::Plain, &say!(words, "news.missed", more = news.total - news.rows.len() as u64));
        } else {
            canvas.title(&say!(words, "news"));
        }
        let row = |news: &Arc<News>| {
            TableRow::new(format!("  {}", view.ago(news.at_ms)), words.fact("news", &describe(&news.story)))
        };
        canvas.table(&news.rows.iter().map(row).collect::<Vec<_>>());
        if news.total == 0 {
            canvas.line(Tone::Plain, &say!(words, "news.empty"));
        }
        if !self.is_missed {
            news.write_footer(canvas, words, words.lower_label(FIXED, "news"));
        }
    }

    fn json(&self, view: &View, json: &mut Fields) {
        let wire = |news: &Arc<News>| {
            let mut fact = describe(&news.story);
            let text = view.words().fact("news", &fact);
            fact.fields.extend([("text", text.into()), ("at_ms", news.at_ms.into())]);
            fact
        };
        self.news.add_numbers(json.add("news", &self.news.rows.iter().map(wire).collect::<Vec<_>>()));
    }
}

fn describe(story: &Story) -> Fact {
    match *story {
        Story::Record { ref nickname, difficulty, score } => {
            let (difficulty, max_level) = (mode(difficulty), score.max_level);
            fact!("record", nickname, difficulty, max_level, coins = coins(score.coins))
        }
        Story::DailyRecord { ref nickname, day, score } => {
            fact!("daily_record", nickname, day, max_level = score.max_level, coins = coins(score.coins))
        }
        Story::Death { ref nickname, worth } => fact!("death", nickname, worth),
        Story::RisenSlain { ref nickname, ref owner } => fact!("risen_slain", nickname, owner, own = nickname == owner),
        Story::OutpostRecord { outpost, pace, tier, score } => {
            fact!("outpost_record", outpost, pace = pace.name(), tier, score)
        }
        Story::Siege { won, defenders, ref best } => {
            fact!("siege", won, defenders, best = best.as_slice(), anyone = best.is_some())
        }
    }
}
