//! What the operator's orders share: a check of the nickname that they name, and ways to put their answers.

use std::time::Duration;

use anyhow::Context;
use serde_json::{Map, Value};

use super::Services;
use crate::{
    account::Account,
    rules::Nickname,
    storage::{StorageError, Stored, Transaction},
    text::typed,
};

pub const NOT_SAVED: &str = "it could not be saved, so it was not done";

/// What an order has to say: text for a person, and the same as JSON fields.
pub struct Answer {
    pub text: String,
    pub fields: Value,
}

impl Answer {
    pub fn new(text: impl Into<String>, fields: Value) -> Self {
        Self { text: text.into(), fields }
    }

    pub fn print(self, as_json: bool) -> String {
        if !as_json {
            return self.text;
        }
        let mut object = Map::from_iter([("ok".to_owned(), true.into())]);
        object.extend(if let Value::Object(fields) = self.fields { fields } else { Map::new() });
        object.insert("text".to_owned(), self.text.into());
        Value::Object(object).to_string()
    }
}

pub async fn check_known(services: &Services, nickname: &Nickname) -> anyhow::Result<()> {
    let is_known = services.storage.exists::<Account>(nickname.key()).await?;
    is_known.then_some(()).with_context(|| unknown(nickname))
}

pub async fn account_of(services: &Services, nickname: &Nickname) -> anyhow::Result<Stored<Account>> {
    services.storage.get(nickname.key()).await?.with_context(|| unknown(nickname))
}

/// Commits the transaction that `plan` makes, and has it make another after a conflict.
pub async fn commit_planned<F: Future<Output = anyhow::Result<Transaction>>>(
    services: &Services,
    plan: impl Fn() -> F,
) -> anyhow::Result<()> {
    const TRIES: usize = 100;
    for _ in 0..TRIES {
        match super::commit_alone(services, plan().await?).await {
            Err(StorageError::Conflict) => {}
            outcome => return outcome.context(NOT_SAVED),
        }
    }
    anyhow::bail!("others kept changing the same things, so it was not done. Try again.")
}

/// Prints a Unix time to the second, in UTC.
pub fn date(unix_ms: u64) -> String {
    jiff::Timestamp::from_second((unix_ms / 1000).cast_signed()).map(|time| time.to_string()).unwrap_or_default()
}

fn unknown(nickname: &Nickname) -> String {
    format!("there is no player {nickname}. Check the spelling.")
}

/// Puts each row on a line of its own.
pub fn listed(rows: impl Iterator<Item = String>, if_none: &str) -> String {
    Some(rows.collect::<Vec<_>>().join("\n")).filter(|text| !text.is_empty()).unwrap_or_else(|| if_none.to_owned())
}

/// Returns the end of a line that gives a reason, if there is one.
pub fn noted(reason: Option<&str>) -> String {
    reason.map(|reason| format!(": {}", typed::clean(reason))).unwrap_or_default()
}

pub fn lasting(time: Option<Duration>) -> String {
    time.map_or_else(|| "for good".to_owned(), |time| format!("for {}", humantime::format_duration(time)))
}

/// Puts a length of time into whole seconds and larger units.
pub fn span(ms: u64) -> String {
    humantime::format_duration(Duration::from_secs(ms / 1000)).to_string()
}
