//! `ignore` and `unignore`, and taking a deleted player off everyone's list.

use std::sync::Arc;

use crate::{
    account::{Account, IGNORING},
    framework::{
        self, Call, Command, Context, Draft, Fields, InHelp, Outcome, Reply, Section, Services, View, arguments,
        handler,
    },
    rules::Nickname,
    storage::{Query, StorageError, Transaction},
    text::{Canvas, Tone, fact, say},
};

pub const IGNORE: Command = Command::running("ignore", handler!(ignore)).everywhere(19, InHelp::Social);
pub const UNIGNORE: Command = Command::running("unignore", handler!(unignore)).everywhere(20, InHelp::Social);

const MAX_IGNORED: u64 = 50;

struct Ignored(Vec<Nickname>);

pub async fn forget(services: &Services, player: &Nickname, transaction: &mut Transaction) -> Result<(), StorageError> {
    let unignore = |account: &mut Account| Arc::make_mut(&mut account.radio).ignored.remove(player.key()).is_some();
    framework::change_listed(services, Query::of(IGNORING, player.key()), transaction, unignore).await
}

pub async fn rename(
    services: &Services,
    renaming: framework::Renaming<'_>,
    transaction: &mut Transaction,
) -> Result<(), StorageError> {
    let follow = |account: &mut Account| renaming.apply_to_list(&mut Arc::make_mut(&mut account.radio).ignored);
    framework::change_listed(services, Query::of(IGNORING, renaming.old.key()), transaction, follow).await
}

/// Without a nickname, this lists those who are ignored.
async fn ignore(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let account = context.account()?.clone();
    let (ignored, mut draft) = (&account.radio.ignored, Draft::of(&account));
    if call.arguments.is_empty() {
        return Ok(Ignored(ignored.values().cloned().collect()).into());
    }
    let typed = arguments::nickname(call.arguments).ok_or(call.usage())?;
    let other = match ignored.get(typed.key()) {
        Some(known) => known.clone(),
        None if ignored.len() as u64 >= MAX_IGNORED => return Err(fact!("too_many_ignored", most = MAX_IGNORED).into()),
        None => {
            draft.transaction.expect_exists::<Account>(typed.key().clone());
            context.other_player(&typed).await?.nickname.clone()
        }
    };
    draft.radio_mut().friends.remove(other.key());
    draft.radio_mut().ignored.insert(other.key().clone(), other.clone());
    framework::commit(context, draft).await?;
    Ok(Reply::line(Tone::Plain, fact!("ignoring", nickname = &other, on = true)))
}

async fn unignore(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (typed, mut draft) = (arguments::nickname(call.arguments).ok_or(call.usage())?, Draft::of(context.account()?));
    let other = draft.radio_mut().ignored.remove(typed.key()).ok_or(fact!("not_ignored"))?;
    framework::commit(context, draft).await?;
    Ok(Reply::line(Tone::Plain, fact!("ignoring", nickname = &other, on = false)))
}

impl Section for Ignored {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        canvas.line(Tone::Plain, &say!(view.words(), "ignored", count = self.0.len() as u64, others = &self.0[..]));
    }

    fn json(&self, _: &View, json: &mut Fields) {
        json.add("ignored", &self.0).add("page", &1).add("pages", &1);
    }
}
