//! `top slow` and `top fast`. A [`Ranking`] is one page of a pace's leaderboard.

use serde::Serialize;

use super::{
    chronicle::RankedChronicle,
    screens::GROUP,
    store::documents::{Ended, RANKS},
};
use crate::{
    framework::{self, Context, FIXED, Fields, Outcome, Page, Section, Services, View},
    rules::{
        Named,
        nickname::fold,
        outposts::{Chronicle, Pace, Verdict},
    },
    storage::{Query, StorageError},
    text::{Canvas, TableRow, Tone, say},
};

pub const PER_PAGE: u64 = 10;
/// A row names so many of its crew.
const NAMED: usize = 3;

/// A page of one pace's leaderboard.
pub struct Ranking {
    pub pace: Pace,
    pub page: Page<RankedChronicle>,
}

/// One of the `rows` of a reply.
#[derive(Serialize)]
pub struct WireRow {
    rank: u64,
    id: u64,
    name: String,
    outcome: Verdict,
    tier: i64,
    nights: i64,
    score: i64,
    members: Vec<String>,
}

pub fn pace_named(context: &Context, word: &str) -> Option<Pace> {
    Pace::all().find(|pace| context.services.content.vocabulary.means(&fold(word), GROUP, pace.name()))
}

pub async fn top(services: &Services, pace: Pace, page: u64) -> Outcome {
    Ok(Ranking::read(services, pace, (page, PER_PAGE)).await?.into())
}

impl Ranking {
    pub async fn read(services: &Services, pace: Pace, (number, size): (u64, u64)) -> Result<Self, StorageError> {
        let Page { rows, number, pages, total } =
            framework::read_page(&services.storage, Query::of(RANKS, pace.name()), true, (number, size)).await?;
        let mut told = Vec::new();
        for (rank, row) in ((number - 1) * size + 1..).zip(rows) {
            let ended = row.into_stored::<Ended>()?;
            told.push(RankedChronicle { id: ended.id(), content: None, ended: ended.document, rank });
        }
        Ok(Self { pace, page: Page { rows: told, number, pages, total } })
    }

    pub fn title(&self, view: &View) -> String {
        say!(view.words(), "outposts-top", pace = self.pace.name())
    }

    pub fn wire_rows(&self, view: &View) -> Vec<WireRow> {
        self.page.rows.iter().map(|told| wire_row(view, told)).collect()
    }
}

pub fn wire_row(view: &View, told: &RankedChronicle) -> WireRow {
    let (teller, &Chronicle { verdict, tier, nights, score, ref crew, .. }) = (told.teller(view), &told.ended.0);
    let members = crew.iter().map(|veteran| teller.member(veteran.id)).collect();
    WireRow {
        rank: told.rank,
        id: told.id,
        name: teller.outpost_name(),
        outcome: verdict,
        tier,
        nights,
        score,
        members,
    }
}

/// Puts a row's result and its crew into words.
pub fn result(view: &View, told: &RankedChronicle) -> String {
    let WireRow { outcome, tier, nights, score, members, .. } = wire_row(view, told);
    let (more, crew) =
        (members.len().saturating_sub(NAMED) as u64, members.into_iter().take(NAMED).collect::<Vec<_>>().join(", "));
    say!(
        view.words(),
        "outposts-top.row",
        outcome = outcome.name(),
        tier,
        nights,
        score,
        crew,
        more,
        outpost = told.id.to_string()
    )
}

impl Section for Ranking {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let words = view.words();
        canvas.title(&self.title(view));
        let row = |told: &RankedChronicle| {
            TableRow::new(format!("{:2} {}", told.rank, told.teller(view).outpost_name()), result(view, told))
        };
        canvas.table(&self.page.rows.iter().map(row).collect::<Vec<_>>());
        canvas.line(Tone::Plain, &say!(words, if self.page.total == 0 { "top.empty" } else { "outposts-top.footer" }));
        self.page.write_footer(
            canvas,
            words,
            format!("{} {}", words.lower_label(FIXED, "top"), words.lower_label(GROUP, self.pace.name())),
        );
    }

    fn json(&self, view: &View, json: &mut Fields) {
        self.page
            .add_numbers(json.add("difficulty", &self.pace).add("pace", &self.pace).add("rows", &self.wire_rows(view)));
    }
}
