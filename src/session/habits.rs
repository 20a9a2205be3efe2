//! Two habits of those who play MUDs: `!` repeats the last line, and `;` joins several commands in text mode.

use super::{dispatch, interpret};
use crate::{
    framework::{CommandError, Context, Outcome, Part, Reply, arguments, output, wait},
    text::{fact, typed},
};

const COMMANDS_PER_LINE: usize = 20;

/// The last line that a player has typed, apart from passwords and empty ones.
struct LastLine(String);

pub async fn line(context: &mut Context<'_>, mut line: String) -> Outcome {
    if context.seat.is_none() || context.screen().is_secret {
        return dispatch::line(context, &line).await;
    }
    if line.trim() == "!" {
        line.clone_from(&context.values.get::<LastLine>().ok_or(fact!("nothing_to_repeat"))?.0);
    }
    let is_a_chain = !context.is_json() && line.contains(';');
    let is_secret = is_a_chain && may_hold_a_password(context, &line);
    let outcome = if is_a_chain {
        Box::pin(chain(context, &line, is_secret)).await
    } else {
        dispatch::line(context, &line).await
    };
    if is_secret {
        context.values.set(LastLine(String::new()));
    } else if !line.trim().is_empty() {
        context.values.set(LastLine(line));
    }
    outcome
}

/// Someone may type `password;old;new;new`. That line is neither echoed nor kept.
fn may_hold_a_password(context: &Context, line: &str) -> bool {
    let names_it =
        |command: &str| context.means(arguments::split_word(dispatch::without_slash(command.trim())).0, "password");
    typed::clean(line).split(';').any(names_it)
}

/// Runs commands one after another, until one is refused or leads to a surprise.
async fn chain(context: &mut Context<'_>, line: &str, is_secret: bool) -> Outcome {
    let cleaned = typed::clean(line);
    let mut rest = trimmed(&cleaned);
    if rest.is_empty() {
        return Ok(Reply::screen());
    }
    for count in 1.. {
        let (command, before) = (take_a_command(context, &mut rest), context.screen());
        context.message_is_paid = false;
        let mut reply = dispatch::line(context, command).await.unwrap_or_else(Reply::from);
        let (after, is_cut_short) =
            (context.screen(), reply.parts.iter().any(|part| matches!(part, Part::CutShort(_))));
        let (has_moved, is_refused) = (after != before, reply.error.is_some() || is_cut_short);
        if rest.is_empty() || after.is_final {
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
