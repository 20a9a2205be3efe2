//! Two habits of those who play MUDs: `!` repeats the last line, and `;` joins several commands in text mode.

use serde::{Deserialize, Serialize};

use super::{dispatch, interpret, resuming};
use crate::{
    account::Receipt,
    framework::{CommandError, Context, Kept, Outcome, Part, Reply, arguments, output, receipts, wait},
    text::{fact, typed},
};

pub const KEPT: Kept = Kept::of::<LastLine>("last_line");

const COMMANDS_PER_LINE: usize = 20;

/// The last line that a player has typed, apart from passwords and empty ones.
#[derive(Deserialize, Serialize)]
struct LastLine(String);

/// Runs a line. With a `receipt`, it only runs what an earlier game has left of it.
pub async fn line(context: &mut Context<'_>, mut line: String, receipt: Option<Box<Receipt>>) -> Outcome {
    if context.seat.is_none() || context.screen().is_secret {
        return command(context, &line, receipt).await;
    }
    if line.trim() == "!" {
        line.clone_from(&context.values.get::<LastLine>().ok_or(fact!("nothing_to_repeat"))?.0);
    }
    let is_a_chain = !context.is_json() && line.contains(';');
    let is_secret = is_a_chain && may_hold_a_password(context, &line);
    let outcome = if is_a_chain {
        Box::pin(chain(context, &line, is_secret, receipt)).await
    } else {
        command(context, &line, receipt).await
    };
    if is_secret {
        context.values.set(LastLine(String::new()));
    } else if !line.trim().is_empty() {
        context.values.set(LastLine(line));
    }
    outcome
}

async fn command(context: &mut Context<'_>, typed: &str, receipt: Option<Box<Receipt>>) -> Outcome {
    match receipt {
        Some(receipt) => Ok(Box::pin(resuming::finish(context, typed, &receipt)).await),
        None => dispatch::line(context, typed).await,
    }
}

/// Someone may type `password;old;new;new`. That line is neither echoed nor kept.
fn may_hold_a_password(context: &Context, line: &str) -> bool {
    let names_it =
        |command: &str| context.means(arguments::split_word(dispatch::without_slash(command.trim())).0, "password");
    typed::clean(line).split(';').any(names_it)
}

/// Runs commands one after another, until one is refused or leads to a surprise.
async fn chain(context: &mut Context<'_>, line: &str, is_secret: bool, mut receipt: Option<Box<Receipt>>) -> Outcome {
    let cleaned = typed::clean(line);
    let mut rest = trimmed(&cleaned);
    if rest.is_empty() {
        return Ok(Reply::screen());
    }
    let last = |bytes: usize| cleaned.get(cleaned.len().saturating_sub(bytes)..).unwrap_or_default();
    for count in 1.. {
        let (left, before) = (rest.len(), context.screen());
        let (typed, chain) = match receipt.as_ref().and_then(|receipt| receipt.chain) {
            Some([left, then_left]) => {
                rest = last(then_left);
                (last(left).split(';').next().unwrap_or_default(), [left, then_left])
            }
            None => (take_a_command(context, &mut rest), [left, rest.len()]),
        };
        receipts::begin(context);
        if let Some(progress) = &mut context.progress {
            progress.chain = Some(chain);
        }
        context.message_is_paid = false;
        let mut reply = command(context, typed, receipt.take()).await.unwrap_or_else(Reply::from);
        let (after, is_cut_short) =
            (context.screen(), reply.parts.iter().any(|part| matches!(part, Part::CutShort(_))));
        let (has_moved, is_refused) = (after != before, reply.error.is_some() || is_cut_short);
        let is_suspended = context.ending.is_some_and(|ending| resuming::is_suspension(context, ending));
        if rest.is_empty() || after.is_final || is_suspended {
            return Ok(Reply { draw: reply.draw || has_moved, ..reply });
        }
        let is_surprised =
            has_moved && (before.is_a_surprise || after.is_a_surprise) || after.is_secret || context.is_json();
        let not_run = Part::Quote(fact!("not_run", rest = if is_secret { "..." } else { rest }.to_owned()));
        if is_surprised || count == COMMANDS_PER_LINE {
            return Ok(Reply { draw: reply.draw || has_moved, ..reply.with(not_run) });
        }
        // A menu that is only passed through is not drawn.
        reply.draw &= !has_moved;
        if let Some(CommandError::Storage(error)) = &reply.error {
            output::log_failure(context, error);
        }
        output::narrate(context, &reply);
        if is_refused || wait::pay_for_another_command(context).await.is_err() {
            return Ok(not_run.into());
        }
        let screen = context.screen();
        super::catch_up(context).await;
        if context.screen() != screen {
            return Ok(not_run.into());
        }
    }
    Ok(Reply::screen())
}

/// Takes the next command off a line. One with a player's own words in it takes all the rest.
fn take_a_command<'a>(context: &Context, rest: &mut &'a str) -> &'a str {
    let (first, others) = rest.split_once(';').unwrap_or((rest, ""));
    // The words may begin with the semicolon, as in `say ;)`.
    let with_its_semicolon = rest.split_inclusive(';').next().unwrap_or_default();
    if interpret::has_text(&context.view(), dispatch::without_slash(with_its_semicolon)) {
        return std::mem::take(rest);
    }
    *rest = trimmed(others);
    first
}

fn trimmed(commands: &str) -> &str {
    commands.trim_start_matches([';', ' '])
}
