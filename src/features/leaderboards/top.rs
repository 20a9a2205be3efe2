//! `top`: a page of a leaderboard, which [`Top`] shows in text and in JSON.

use serde::Serialize;

use crate::{
    account::{Account, Standing},
    features::outposts,
    framework::{
        self, Call, Command, Context, FIXED, Fields, InHelp, Outcome, Page, Section, Services, View, arguments, handler,
    },
    rules::{
        Named, Nickname,
        catacombs::{
            Difficulty, Leaderboard,
            daily::{DAYS_KEPT, Day},
        },
        nickname::fold,
    },
    storage::StorageError,
    text::{Canvas, TableRow, Tone, Words, coins, mode, say},
};

pub const TOP: Command = Command::running("top", handler!(top)).everywhere(6, InHelp::Row);

pub const PER_PAGE: u64 = 10;

/// A page of a leaderboard, each row with its rank.
pub struct Top {
    pub leaderboard: Leaderboard,
    pub rows: Page<(u64, Standing)>,
    pub replays_are_out: bool,
    /// This is the row of whoever has asked.
    own: Option<(u64, Standing)>,
}

/// One of the `rows` of a reply.
#[derive(Serialize)]
pub struct WireRow<'a> {
    rank: u64,
    nickname: &'a Nickname,
    max_level: u64,
    coins: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    verified: Option<bool>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    bot: bool,
}

/// Reads the name of a leaderboard as a player types it.
pub fn parse_name(context: &Context, word: &str) -> Option<Leaderboard> {
    let (word, vocabulary, today) = (fold(word), &context.services.content.vocabulary, context.services.today());
    let runs = Difficulty::all().find(|level| vocabulary.means(&word, "difficulty", level.name()));
    let others = [
        ("daily", Leaderboard::Daily(today)),
        ("yesterday", Leaderboard::Daily(today.earlier_by(1))),
        ("builders", Leaderboard::Builders),
    ];
    let named = || others.into_iter().find(|(id, _)| context.means(&word, id)).map(|(_, leaderboard)| leaderboard);
    runs.map(Leaderboard::Runs).or_else(named).or_else(|| word.parse().ok().map(Leaderboard::Daily))
}

pub fn title(words: Words, leaderboard: Leaderboard) -> String {
    match leaderboard {
        Leaderboard::Runs(difficulty) => say!(words, "top", difficulty = mode(difficulty)),
        Leaderboard::Daily(day) => say!(words, "top-daily", day),
        Leaderboard::Builders => say!(words, "top-builders"),
    }
}

/// Says why a leaderboard has no rows.
pub fn why_empty(view: &View, leaderboard: Leaderboard) -> String {
    let (words, today) = (view.words(), Day::of(view.now_ms));
    match leaderboard {
        Leaderboard::Daily(day) if day < today.oldest_kept() => say!(words, "top_gone", days = u64::from(DAYS_KEPT)),
        Leaderboard::Daily(day) if day < today => say!(words, "top_unplayed"),
        Leaderboard::Daily(day) if day > today => say!(words, "top_not_yet"),
        _ => say!(words, "top.empty"),
    }
}

/// Puts a row's result into words.
pub fn result(words: Words, row: &Standing) -> String {
    let (level, given) = (row.score.max_level, coins(row.score.coins));
    let result = match row.leaderboard {
        Leaderboard::Builders => say!(words, "top-builders.row", coins = given),
        _ if row.verified => say!(words, "top.row", level, coins = given),
        _ => say!(words, "top-unverified", result = say!(words, "top.row", level, coins = given)),
    };
    if row.is_bot { say!(words, "marked_as_bot", text = result) } else { result }
}

/// Takes a leaderboard, a page, both or neither. Without a leaderboard, it shows the difficulty last played.
async fn top(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (account, (name, rest)) = (context.account()?.clone(), arguments::split_word(call.arguments));
    if let Some(pace) = outposts::pace_named(context, name) {
        return outposts::top(context.services, pace, arguments::page(rest).ok_or(call.usage())?).await;
    }
    let last_played = Leaderboard::Runs(account.survivor.last_difficulty.unwrap_or(Difficulty::Easy));
    let (leaderboard, page) = match arguments::page(call.arguments) {
        Some(page) => (last_played, page),
        None => parse_name(context, name).zip(arguments::page(rest)).ok_or(call.usage())?,
    };
    Ok(Top::read(context.services, leaderboard, (page, PER_PAGE), Some(&account)).await?.into())
}

impl Top {
    pub async fn read(
        services: &Services,
        leaderboard: Leaderboard,
        (page, size): (u64, u64),
        asker: Option<&Account>,
    ) -> Result<Self, StorageError> {
        let replays_are_out = super::is_published(services, leaderboard);
        if !super::is_kept(services, leaderboard) {
            return Ok(Self {
                leaderboard,
                rows: Page::of(std::iter::empty(), 0, 1, size),
                replays_are_out,
                own: None,
            });
        }
        let rows =
            framework::read_page(&services.storage, super::rows_of(services, leaderboard), false, (page, size)).await?;
        let mut ranks = (rows.number - 1) * size + 1..;
        let rows = rows.filter_map(|row| ranks.next().zip(Standing::of_row(leaderboard, &row)));
        let own =
            match asker.and_then(|asker| asker.standing(leaderboard)).filter(|own| replays_are_out || !own.under_way) {
                Some(own) => Some((super::rank_of(services, &own).await?, own)),
                None => None,
            };
        Ok(Self { leaderboard, rows, replays_are_out, own })
    }

    pub fn wire_rows(&self) -> Vec<WireRow<'_>> {
        self.rows.rows.iter().map(wire_row).collect()
    }
}

impl Section for Top {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let words = view.words();
        canvas.title(&title(words, self.leaderboard));
        let row =
            |(rank, row): &(u64, Standing)| TableRow::new(format!("{rank:2} {}", row.nickname), result(words, row));
        canvas.table(&self.rows.rows.iter().map(row).collect::<Vec<_>>());
        let own = match (self.own.as_ref().map(|(rank, row)| (*rank, row.score)), self.leaderboard) {
            (Some((rank, score)), Leaderboard::Builders) => {
                say!(words, "top-builders.own", rank, coins = coins(score.coins))
            }
            (Some((rank, score)), _) => {
                say!(words, "top.own", rank, level = score.max_level, coins = coins(score.coins))
            }
            (None, Leaderboard::Builders) => say!(words, "top-builders.absent"),
            (None, _) if self.rows.total == 0 => why_empty(view, self.leaderboard),
            (None, Leaderboard::Daily(_)) if self.replays_are_out => say!(words, "top_missed"),
            (None, _) => say!(words, "top.absent"),
        };
        canvas.line(Tone::Plain, &own);
        let name = match self.leaderboard {
            Leaderboard::Runs(difficulty) => words.lower_label("difficulty", difficulty.name()),
            Leaderboard::Daily(day) => day.to_string(),
            Leaderboard::Builders => words.lower_label(FIXED, "builders"),
        };
        if self.rows.rows.iter().any(|(_, row)| row.verified) {
            canvas.line(Tone::Quiet, &say!(words, "top-replays", chart = name.clone(), out = self.replays_are_out));
        }
        self.rows.write_footer(canvas, words, format!("{} {name}", words.lower_label(FIXED, "top")));
    }

    fn json(&self, _: &View, json: &mut Fields) {
        match self.leaderboard {
            Leaderboard::Daily(day) => json.add("difficulty", "daily").add("day", &day),
            other => json.add("difficulty", &other.to_string()),
        };
        self.rows.add_numbers(json.add("rows", &self.wire_rows()).add("own", &self.own.as_ref().map(wire_row)));
    }
}

fn wire_row((rank, row): &(u64, Standing)) -> WireRow<'_> {
    let verified = (row.leaderboard != Leaderboard::Builders).then_some(row.verified);
    WireRow {
        rank: *rank,
        nickname: &row.nickname,
        max_level: row.score.max_level,
        coins: row.score.coins,
        verified,
        bot: row.is_bot,
    }
}
