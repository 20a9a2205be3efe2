//! What the orders of the operator and the staff share: their [`Answer`], the ways in which they fail, and a few checks.
//!
//! The staff are answered in their own language. The operator's scripts read what `admin` prints, so that is always the
//! built-in English.

use std::{fmt, time::Duration};

use anyhow::Context;
use serde_json::{Map, Value};

use super::Services;
use crate::{
    account::Account,
    content::Locale,
    rules::Nickname,
    storage::{StorageError, Stored, Transaction},
    text::{self, Fact, Words, fact, typed},
};

pub const NOT_SAVED: Failure = Failure(Fact { name: "not_saved", fields: Vec::new() });

/// What an order has to say: lines for a person, and the same as JSON fields.
pub struct Answer {
    pub lines: Vec<Line>,
    pub fields: Value,
}

/// One line of an [`Answer`].
pub enum Line {
    /// The sentence is the message `order-NAME`.
    Sentence(Fact),
    /// This is the same in every language.
    Verbatim(String),
}

/// Why an order was not carried out. The sentence is the message `order_failure-NAME`.
#[derive(Debug)]
pub struct Failure(pub Fact);

/// `failure!("name", a = 1, b)` makes a [`Failure`].
macro_rules! failure {
    ($($fact:tt)*) => { $crate::framework::orders::Failure($crate::text::fact!($($fact)*)) };
}

pub(crate) use failure;

impl Answer {
    pub fn new(line: impl Into<Line>, fields: Value) -> Self {
        Self { lines: vec![line.into()], fields }
    }

    /// Prints the answer for the operator.
    pub fn print(self, as_json: bool) -> String {
        let text = Vec::from_iter(self.lines.iter().map(Line::to_string)).join("\n");
        if !as_json {
            return text;
        }
        let mut object = Map::from_iter([("ok".to_owned(), true.into())]);
        object.extend(if let Value::Object(fields) = self.fields { fields } else { Map::new() });
        object.insert("text".to_owned(), text.into());
        Value::Object(object).to_string()
    }
}

impl Line {
    pub fn text(&self, words: Words) -> String {
        match self {
            Self::Sentence(fact) => words.fact("order", fact),
            Self::Verbatim(text) => text.clone(),
        }
    }
}

impl From<Fact> for Line {
    fn from(fact: Fact) -> Self {
        Self::Sentence(fact)
    }
}

impl From<String> for Line {
    fn from(text: String) -> Self {
        Self::Verbatim(text)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&in_english(|words| self.text(words)))
    }
}

impl Failure {
    pub fn text(&self, words: Words) -> String {
        words.fact("order_failure", &self.0)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&in_english(|words| self.text(words)))
    }
}

impl std::error::Error for Failure {}

pub fn in_english(say: impl FnOnce(Words) -> String) -> String {
    Locale::built_in_english().map(|english| say(Words(english, None))).unwrap_or_default()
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
    anyhow::bail!(failure!("conflicts"))
}

/// Prints a Unix time to the second, in UTC.
pub fn date(unix_ms: u64) -> String {
    jiff::Timestamp::from_second((unix_ms / 1000).cast_signed()).map(|time| time.to_string()).unwrap_or_default()
}

fn unknown(nickname: &Nickname) -> Failure {
    failure!("no_player", nickname)
}

/// Returns the rows, or the message `if_none` in their place.
pub fn listed(rows: impl Iterator<Item = impl Into<Line>>, if_none: &'static str) -> Vec<Line> {
    let lines = Vec::from_iter(rows.map(Into::into));
    if lines.is_empty() { vec![fact!(if_none).into()] } else { lines }
}

/// Returns the end of a line that gives a reason, if there is one.
pub fn noted(reason: Option<&str>) -> String {
    reason.map(|reason| format!(": {}", typed::clean(reason))).unwrap_or_default()
}

/// Returns a length of time, rounded down to whole seconds.
pub fn span(ms: u64) -> text::Value {
    text::Value::ExactDuration { ms: ms - ms % 1000 }
}

pub fn exactly(time: Duration) -> text::Value {
    text::Value::ExactDuration { ms: time.as_millis().try_into().unwrap_or(u64::MAX) }
}
