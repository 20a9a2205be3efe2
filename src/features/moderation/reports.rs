//! `report`, and the document [`Report`] that it leaves for the operator.

use serde::{Deserialize, Serialize};

use crate::{
    framework::{self, Call, Command, Context, InHelp, Outcome, Reply, handler, receipts},
    rules::Nickname,
    storage::{Document, Entry, List, Query, Transaction, id_of},
    text::{Tone, fact, typed},
};

pub const REPORT: Command = Command::running("report", handler!(report)).everywhere(22, InHelp::Social).taking_text();

/// One player's reports, the oldest first. The group without a name has everyone's.
pub const BY_AUTHOR: List = List::plain("reports");

const MAX_PER_PLAYER: u64 = 5;
const MAX_IN_ALL: u64 = 10_000;

/// What a player has told the operator.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Report {
    pub from: Nickname,
    pub message: String,
    pub at_ms: u64,
}

impl Document for Report {
    const COLLECTION: &'static str = "reports";

    fn entries(&self, key: &str) -> Vec<Entry> {
        ["", self.from.key()].map(|group| BY_AUTHOR.entry(group, &[id_of(key)])).into()
    }
}

async fn report(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let message = typed::chat(call.arguments).ok_or(call.usage())?;
    let (services, from, mut transaction) =
        (context.services, context.account()?.nickname.clone(), Transaction::default());
    for (group, most) in [(&**from.key(), MAX_PER_PLAYER), ("", MAX_IN_ALL)] {
        if services.storage.count(Query::of(BY_AUTHOR, group)).await? >= most {
            return Err(fact!("too_many_reports").into());
        }
    }
    let report = Report { from: from.clone(), message: message.clone(), at_ms: services.now_ms() };
    services.storage.add(&mut transaction, report).await?;
    receipts::sign(context, &mut transaction, None);
    framework::commit_alone(services, transaction).await?;
    tracing::warn!(nickname = %from, report = message, "a player has made a report");
    Ok(Reply::line(Tone::Good, fact!("reported")))
}
