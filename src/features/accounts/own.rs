//! What players can do about their own accounts: the commands `account` and `bot`, and the notes that a login shows.

use serde::{Deserialize, Serialize};

use super::{
    deletion::{self, GRACE_DAYS},
    download, recovery,
    screens::{NEW_PASSWORD, PASSWORD},
};
use crate::{
    features::base::BASE,
    framework::{
        self, Call, Command, Context, Draft, FIXED, Fields, InHelp, Outcome, Part, Reply, Section, View, arguments,
        handler,
    },
    text::{Canvas, Tone, fact, say, typed},
};

pub const ACCOUNT: Command = Command::running("account", handler!(account)).everywhere(15, InHelp::Hidden);
pub const BOT: Command = Command::running("bot", handler!(bot)).everywhere(15, InHelp::Hidden);

/// From this level on, a hero is worth a reminder that they have no recovery code.
const REMINDED_FROM_LEVEL: u64 = 3;

/// What a player is to be let do once they have given their password. Without one, they are changing the password.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Errand {
    Recovery,
    Deletion,
}

struct Overview;

/// The operator's message of the day.
pub struct Motd;

/// Takes `recovery`, `download [PAGE]` or `delete`. Alone, it says what those do.
async fn account(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (word, rest) = arguments::split_word(call.arguments);
    let errand = match word {
        "" => return Ok(Overview.into()),
        _ if context.means(word, "download") => {
            return download::download(context, arguments::page(rest).ok_or(call.usage())?).await;
        }
        _ if rest.is_empty() && context.means(word, "recovery") => Errand::Recovery,
        _ if rest.is_empty() && context.means(word, "delete") => Errand::Deletion,
        _ => return Err(call.usage()),
    };
    if context.screen() != &BASE {
        return Err(fact!("not_at_base").into());
    }
    // A role is given up by an order, so that the audit log shows it.
    if matches!(errand, Errand::Deletion) && context.account()?.status.role.is_some() {
        return Err(fact!("staff_cannot_leave").into());
    }
    let reply = context.open(&PASSWORD);
    context.screen_values.set(errand);
    Ok(reply)
}

/// Goes on after a player has given their password.
pub async fn run_errand(context: &mut Context<'_>) -> Outcome {
    match context.screen_values.get().copied() {
        Some(Errand::Recovery) => recovery::issue(context).await,
        Some(Errand::Deletion) => deletion::request(context).await,
        None => Ok(context.open(&NEW_PASSWORD)),
    }
}

async fn bot(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (on, mut draft) =
        (arguments::switch(context, call.arguments).ok_or(call.usage())?, Draft::of(context.account()?));
    if !on && draft.account.status.bot {
        return Err(fact!("bot_for_good").into());
    }
    draft.account_mut().status_mut().bot = on;
    framework::commit(context, draft).await?;
    Ok(Reply::line(Tone::Plain, fact!("bot", on)))
}

pub async fn arrive(context: &mut Context<'_>) -> Vec<Part> {
    let mut parts = Vec::from_iter(deletion::call_off(context).await);
    if let Ok(account) = context.account()
        && account.status.recovery_hash.is_none()
        && !account.status.bot
        && account.survivor.hero.level >= REMINDED_FROM_LEVEL
    {
        parts.push(Part::Line(Tone::Quiet, fact!("recovery_reminder")));
    }
    parts
}

/// Writes a text of the operator's, which may have several lines.
pub fn write_notice(canvas: &mut Canvas, tone: Tone, text: &str) {
    text.trim().lines().for_each(|line| canvas.line(tone, &typed::clean(line)));
}

impl Section for Overview {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let has_code = view.status.is_some_and(|status| status.recovery_hash.is_some());
        canvas.line(Tone::Plain, &say!(view.words(), "account_overview", has_code));
        // A page has a button for each command.
        if !view.style.detailed {
            canvas.line(Tone::Plain, &say!(view.words(), "account_commands", days = GRACE_DAYS));
        }
    }

    fn json(&self, view: &View, json: &mut Fields) {
        let action = |id| (view.words().label(FIXED, id).into_owned(), format!("account {id}"));
        json.add("has_recovery_code", &view.status.is_some_and(|status| status.recovery_hash.is_some()));
        json.add_actions(view, ["recovery", "download", "delete"].map(action));
    }
}

impl Section for Motd {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        write_notice(canvas, Tone::Loot, &view.config.motd);
    }

    fn json(&self, view: &View, json: &mut Fields) {
        if !view.config.motd.is_empty() {
            json.add("motd", &view.config.motd);
        }
    }

    fn is_translated(&self) -> bool {
        false
    }
}
