//! Running the command that a line means, which [`interpret`] finds.

use super::interpret::{Meaning, Understood, interpret};
use crate::{
    features::BASE,
    framework::{self, Behaviour, Context, Line, Outcome, Reply, Retries},
    rules::NOT_NOW,
    text::typed,
};

/// Runs a line's command, and runs it again on fresh documents for as long as it conflicts.
pub async fn line(context: &mut Context<'_>, typed: &str) -> Outcome {
    let mut retries = Retries::default();
    loop {
        let outcome = once(context, typed).await;
        if !retries.wants_another(&outcome) {
            return outcome;
        }
    }
}

/// Returns a clean line without the `/` that some people begin a command with.
pub fn without_slash(clean: &str) -> &str {
    clean.strip_prefix('/').map_or(clean, str::trim_start)
}

async fn once(context: &mut Context<'_>, typed: &str) -> Outcome {
    let cleaned = typed::clean(typed);
    let (clean, origin) = (without_slash(&cleaned), context.screen());
    if let Some(intercept) = origin.intercept
        && let Some(outcome) = intercept(context, Line { typed, clean }).await
    {
        return outcome;
    }
    if clean.is_empty() {
        return Ok(Reply::screen());
    }
    let Understood { meaning, is_from_elsewhere } = interpret(&context.view(), clean)?;
    // What is done in another menu leaves the player where they were, unless that screen can't be opened anew.
    let stay = if origin.live.is_some() { &BASE } else { origin };
    if let Some(progress) = &mut context.progress {
        progress.led_to = None;
        progress.stays_at = (is_from_elsewhere && matches!(meaning, Meaning::Run(..))).then_some(stay);
    }
    match meaning {
        Meaning::Open(screen) => Ok(context.open(screen)),
        Meaning::Run(handler, call, _) => {
            let reply = handler(context, call).await?;
            if is_from_elsewhere
                && reply.last_events().is_some()
                && context.screen() != origin
                && context.screen().is_at_the_base()
            {
                context.open(stay);
            }
            Ok(reply)
        }
        Meaning::Play(command, call) => {
            let Behaviour::Play(action) = command.behaviour else { return Err(NOT_NOW.into()) };
            let then = command.then.unwrap_or(if is_from_elsewhere { stay } else { call.screen.after_answer() });
            Box::pin(framework::play(context, &*action(call.id).ok_or(NOT_NOW)?, then)).await
        }
    }
}
