//! The lists that a reply adds: leaderboards, players, mail and news.

use serde::Serialize;

use super::WireFact;
use crate::{
    rules::{Named, Nickname, catacombs::Leaderboard, catacombs::daily::Day},
    store::entry::{Letter, News},
    view::{Notice, Scene, radio},
    world::{Listing, Paged, Row, Top},
};

#[derive(Serialize)]
pub struct WireList<'a> {
    #[serde(flatten)]
    rows: WireRows<'a>,
    page: u64,
    pages: u64,
}

#[derive(Serialize)]
#[serde(untagged)]
enum WireRows<'a> {
    Top {
        difficulty: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        day: Option<Day>,
        rows: Vec<WireRow<'a>>,
        own: Option<WireRow<'a>>,
    },
    Who {
        players: Vec<WirePlayer<'a>>,
        online: u64,
    },
    Mail {
        mail: Vec<WireLetter<'a>>,
    },
    News {
        news: Vec<WireNews>,
    },
    Ignored {
        ignored: &'a [Nickname],
    },
}

#[derive(Serialize)]
pub struct WireRow<'a> {
    rank: u64,
    nickname: &'a Nickname,
    max_level: u64,
    coins: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    verified: Option<bool>,
}

#[derive(Serialize)]
struct WirePlayer<'a> {
    nickname: &'a Nickname,
    level: u64,
    place: &'static str,
}

#[derive(Serialize)]
struct WireLetter<'a> {
    from: &'a Nickname,
    message: &'a str,
    sent_at_ms: u64,
    read: bool,
}

#[derive(Serialize)]
struct WireNews {
    #[serde(flatten)]
    fact: WireFact,
    text: String,
    at_ms: u64,
}

pub fn of<'a>(scene: &Scene, notice: &'a Notice) -> Option<WireList<'a>> {
    Some(match notice {
        Notice::Top(top) => self::top(top),
        Notice::Who(who) => {
            let player = |Listing { nickname, level, place }: &'a Listing| WirePlayer {
                nickname,
                level: *level,
                place: place.name(),
            };
            paged(who, WireRows::Who { players: who.rows.iter().map(player).collect(), online: who.total })
        }
        Notice::Mail(letters) => {
            let letter = |&Letter { ref from, ref message, sent_at_ms, read, .. }: &'a Letter| WireLetter {
                from,
                message,
                sent_at_ms,
                read,
            };
            paged(letters, WireRows::Mail { mail: letters.rows.iter().map(letter).collect() })
        }
        Notice::News(news) | Notice::Missed(news) => {
            let item = |News { at_ms, story }: &News| {
                let fact = radio::describe(story);
                WireNews { text: scene.words().fact("news", &fact), fact: WireFact(fact), at_ms: *at_ms }
            };
            paged(news, WireRows::News { news: news.rows.iter().map(item).collect() })
        }
        Notice::Ignored(ignored) => WireList { rows: WireRows::Ignored { ignored }, page: 1, pages: 1 },
        _ => return None,
    })
}

fn top(top: &Top) -> WireList<'_> {
    let (difficulty, day) = match top.ladder {
        Leaderboard::Runs(difficulty) => (difficulty.name(), None),
        Leaderboard::Daily(day) => ("daily", Some(day)),
        Leaderboard::Builders => ("builders", None),
    };
    let (rows, own) = (top.rows.rows.iter().map(row).collect(), top.own.as_ref().map(row));
    paged(&top.rows, WireRows::Top { difficulty, day, rows, own })
}

fn paged<'a, T>(list: &Paged<T>, rows: WireRows<'a>) -> WireList<'a> {
    WireList { rows, page: list.page, pages: list.pages }
}

pub fn row(Row { rank, standing }: &Row) -> WireRow<'_> {
    let (nickname, score, verified) = (&standing.nickname, standing.score, standing.verified);
    let verified = (standing.ladder != Leaderboard::Builders).then_some(verified);
    WireRow { rank: *rank, nickname, max_level: score.max_level, coins: score.coins, verified }
}
