//! The codes with which newcomers register while `accounts.registration` is `invite`.

use std::time::Duration;

use anyhow::{Context as _, ensure};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::code::Code;
use crate::{
    config::Registration,
    features::timekeeper,
    framework::{
        CommandError, Services,
        orders::{Answer, NOT_SAVED, date, failure},
    },
    rules::number::COUNTER_MAX,
    storage::{Document, Entry, List, Stored, Transaction},
    text::fact,
};

pub const BY_EXPIRY: List = List::plain("invitations_by_expiry");

const GROUPS: usize = 3;

/// Its key is the hash of its code.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Invitation {
    uses_left: u32,
    until_ms: u64,
}

/// The hash of the code that a visitor has given.
#[derive(Clone, Deserialize, Serialize)]
pub struct Presented(pub String);

impl Document for Invitation {
    const COLLECTION: &'static str = "invitations";

    fn entries(&self, _: &str) -> Vec<Entry> {
        vec![BY_EXPIRY.entry("", &[self.until_ms])]
    }
}

pub async fn invite(services: &Services, uses: u32, time: Duration) -> anyhow::Result<Answer> {
    ensure!(uses > 0 && time.as_secs() > 0, failure!("empty_invitation"));
    let (code, mut transaction) = (Code::invent(GROUPS), Transaction::default());
    let until_ms = (u128::from(timekeeper::stamp_ms(services)) + time.as_millis()).min(COUNTER_MAX.into()) as u64;
    transaction.insert::<Invitation>(Code::hash(&code).into(), Invitation { uses_left: uses, until_ms });
    services.storage.commit(transaction).await.context(NOT_SAVED)?;
    let is_needed = services.config.accounts.registration == Registration::Invite;
    let done = fact!("invitation", is_needed, uses = u64::from(uses), date = date(until_ms), code = code.clone());
    Ok(Answer::new(done, json!({"code": code, "uses": uses, "until_ms": until_ms})))
}

pub async fn find(services: &Services, Presented(hash): &Presented) -> Result<Stored<Invitation>, CommandError> {
    let found = services.storage.get::<Invitation>(&hash.as_str().into()).await?;
    let valid = found.filter(|found| found.until_ms > services.now_ms());
    Ok(valid.ok_or(fact!("registration_closed", why = "wrong_code"))?)
}

pub fn spend(transaction: &mut Transaction, invitation: &Stored<Invitation>) {
    match invitation.uses_left.saturating_sub(1) {
        0 => transaction.remove(invitation),
        uses_left => transaction.replace::<Invitation>(invitation, Invitation { uses_left, ..**invitation }),
    }
}
