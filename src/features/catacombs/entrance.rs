//! Starting a run, coming back to one on the screen [`RESUME`], and giving it up.

use super::{BOARD, stairs, underground};
use crate::{
    account::Standing,
    features::base::BASE,
    framework::{self, Behaviour, Call, Command, Context, Outcome, Reading, Screen, View, handler},
    rules::{
        Id, Named, Situation, Span,
        catacombs::{AbandonRun, Difficulty, Leaderboard, Move, ReturnToRun, StartRun},
    },
    text::{Canvas, Tone, coins, say},
};

const BETWEEN_FIGHTS: &[Situation] = &[Situation::Board, Situation::Stairs];

/// A new run straight after an abandoned one leaves its gifts waiting.
pub static DIFFICULTY: Screen =
    Screen { situations: &[Situation::Base, Situation::Gift], ..Screen::below(&BASE, "difficulty") };
pub static RESUME: Screen =
    Screen { offers_back: true, intro: Some(intro_resume), ..underground("resume", BETWEEN_FIGHTS) };
pub static CONFIRM: Screen = Screen {
    back: Some(handler!(keep_run)),
    offers_back: true,
    intro: Some(intro_confirm),
    ..Screen::new("confirm", BETWEEN_FIGHTS)
};

pub const ENTER: Command = Command::opening("catacombs", &DIFFICULTY).on(&BASE, 9).shown_if(|view| !has_run(view));
pub const RETURN: Command = Command::playing("catacombs", |_| Some(Box::new(ReturnToRun)))
    .on(&BASE, 9)
    .shown_if(has_run)
    .leading_to(&RESUME)
    .about(|view, _| {
        Some(say!(view.words(), "about-catacombs.waiting", level = view.survivor()?.run.as_ref()?.resumes_at()))
    });
pub const START_RUN: Command = Command::for_each(
    "difficulty",
    |_| Difficulty::ids(),
    Behaviour::Play(|id| Some(Box::new(StartRun { difficulty: Difficulty::called(&id)? }))),
)
.on(&DIFFICULTY, 1)
.about(about_difficulty);
pub const START_ON_THE_BOARD: Command =
    Command::opening("start", &BOARD).on(&RESUME, 1).shown_if(|view| !stairs::is_on_the_stairs(view));
pub const START_ON_THE_STAIRS: Command = Command::playing("start", |_| Some(Box::new(Move::Descend)))
    .on(&RESUME, 1)
    .shown_if(stairs::is_on_the_stairs)
    .leading_to(&BOARD)
    .about(stairs::about_down);
pub const NEW: Command =
    Command::opening("new", &CONFIRM).on(&RESUME, 2).about(|view, _| about_ending(view, "about-new"));
pub const YES: Command =
    Command::running("yes", handler!(abandon)).on(&CONFIRM, 1).about(|view, _| about_ending(view, "about-yes"));
pub const NO: Command = Command::opening("no", &RESUME).on(&CONFIRM, 2);

async fn abandon(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments()?;
    let then = if context.account()?.survivor.in_daily { &BASE } else { &DIFFICULTY };
    framework::play(context, &AbandonRun, then).await
}

async fn keep_run(context: &mut Context<'_>, _: Call<'_>) -> Outcome {
    Ok(context.open(&RESUME))
}

fn has_run(view: &View) -> bool {
    view.survivor().is_some_and(|survivor| survivor.run.is_some())
}

/// A daily try has no new one after it, so ending it is described in words of its own.
fn about_ending(view: &View, usual: &str) -> Option<String> {
    view.words().optional(if view.survivor()?.in_daily { "about-daily.end" } else { usual }).map(Into::into)
}

fn about_difficulty(view: &View, id: Id) -> Option<String> {
    let (words, difficulty) = (view.words(), Difficulty::called(&id)?);
    let layout = view.rules.layouts.get(difficulty);
    let side = Span { min: layout.board_min, max: layout.board_max };
    let terms = say!(words, "about-difficulty", side, enemies = layout.enemy_multiplier);
    Some(match view.survivor()?.records.get(&difficulty) {
        Some(best) => say!(words, "about-difficulty.record", terms, level = best.max_level),
        None => terms,
    })
}

fn intro_resume(canvas: &mut Canvas, view: &View) {
    let Some((survivor, level)) = view.survivor().zip(view.run().map(|run| run.resumes_at())) else { return };
    let text = match survivor.daily.as_ref().filter(|_| survivor.in_daily) {
        Some(daily) => say!(view.words(), "intro-daily", day = daily.day, level),
        None => say!(view.words(), "intro-resume", level),
    };
    canvas.line(Tone::Plain, &text);
}

/// A daily try whose day is over counts as it stood at midnight, however far it has gone since.
pub fn read_ranked_result<'a>(context: &'a mut Context) -> Reading<'a> {
    let today = context.services.today();
    let ranked = context.account().ok().and_then(|account| {
        let daily = account.survivor.daily.as_ref().filter(|daily| account.survivor.in_daily && daily.day < today)?;
        account.standing(Leaderboard::Daily(daily.day))
    });
    if let Some(ranked) = ranked {
        context.screen_values.set(ranked);
    }
    framework::already_read()
}

fn intro_confirm(canvas: &mut Canvas, view: &View) {
    let (words, Some(run)) = (view.words(), view.run()) else { return };
    let coins = coins(run.runner.coins);
    let text = match view.values.get() {
        Some(&Standing { leaderboard: Leaderboard::Daily(day), score, .. }) => {
            say!(words, "confirm_ranked", day, level = score.max_level, coins)
        }
        _ => say!(words, "intro-confirm", level = run.depth, coins),
    };
    canvas.line(Tone::Plain, &text);
}
