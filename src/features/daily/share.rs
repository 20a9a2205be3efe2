//! `share`: the player's latest daily result, as a few lines to paste to friends. It gives nothing of the levels away.

use futures_util::future::BoxFuture;

use super::medals::{self, Placing};
use crate::{
    account::{Account, Standing},
    framework::{
        Call, Command, CommandError, Context, Draft, Fields, InHelp, Outcome, Part, Section, Services, View, handler,
    },
    rules::{
        Event,
        catacombs::{Leaderboard, RunEvent},
    },
    text::{Canvas, Tone, coins, fact, say},
};

pub const SHARE: Command = Command::running("share", handler!(share)).everywhere(40, InHelp::Hidden);

/// The picture of a deeper run begins with dots.
const LEVELS_DRAWN: u64 = 15;

struct Card {
    row: Standing,
    placing: Option<Placing>,
    is_final: bool,
}

/// Says how to get the card.
struct Mention;

/// Returns how English ends an ordinal number.
pub fn ordinal_suffix(number: u64) -> &'static str {
    match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    }
}

pub fn ends_a_try(_: &Services, _: &Account, draft: &Draft) -> bool {
    draft.events.iter().any(|event| matches!(event, Event::Run(RunEvent::RunEnded { daily: true, .. })))
}

/// A try that its day has ranked already gets no new row, so its end recalls the one that it has.
pub fn mention<'a>(
    services: &'a Services,
    before: &'a Account,
    draft: &'a mut Draft,
) -> BoxFuture<'a, Result<(), CommandError>> {
    if let Some(daily) = before.survivor.daily.as_ref().filter(|daily| daily.ranked && daily.day < services.today())
        && let Some(row) = before.standing(Leaderboard::Daily(daily.day))
    {
        let is_yesterday = daily.day == services.today().earlier_by(1);
        draft.parts.push(Part::Line(
            Tone::Plain,
            fact!("ranked_already", day = daily.day, level = row.score.max_level, is_yesterday),
        ));
    }
    draft.parts.push(Mention.into());
    Box::pin(async { Ok(()) })
}

async fn share(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments()?;
    let (services, account) = (context.services, context.account()?.clone());
    let today = services.today();
    let result = |row: Standing| match row.leaderboard {
        Leaderboard::Daily(day) if day < today || day == today && !row.under_way => Some((day, row)),
        _ => None,
    };
    let (day, row) =
        account.standings().filter_map(result).max_by_key(|(day, _)| *day).ok_or(fact!("nothing_to_share"))?;
    Ok(Card { placing: medals::placing(services, &row).await?, row, is_final: day < today }.into())
}

impl Card {
    fn text(&self, view: &View) -> String {
        let (words, Standing { leaderboard, nickname, score, .. }) = (view.words(), &self.row);
        let cleared = score.max_level.saturating_sub(1);
        let picture =
            [if cleared > LEVELS_DRAWN { "..." } else { "" }, &"#>".repeat(cleared.min(LEVELS_DRAWN) as usize), "X"]
                .concat();
        let result = say!(
            words,
            "share_card",
            day = leaderboard.to_string(),
            nickname,
            level = score.max_level,
            coins = coins(score.coins),
            picture
        );
        let place = self.placing.as_ref().map(|&Placing { rank, players }| {
            say!(words, "share_place", rank, players, suffix = ordinal_suffix(rank), is_final = self.is_final)
        });
        [result].into_iter().chain(place).collect::<Vec<_>>().join("\n")
    }
}

impl Section for Card {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        canvas.line(Tone::Plain, &self.text(view));
    }

    fn json(&self, view: &View, json: &mut Fields) {
        json.add("share", &self.text(view));
    }
}

impl Section for Mention {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        if !view.style.detailed {
            canvas.line(Tone::Quiet, &say!(view.words(), "share_hint"));
        }
    }

    fn json(&self, view: &View, json: &mut Fields) {
        json.add_actions(view, [(view.words().label("choice", "share").into(), "share".to_owned())]);
    }
}
