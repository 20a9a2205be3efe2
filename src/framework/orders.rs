//! What the operator's orders share: a check of the nickname that they name, and ways to put their answers.

use std::time::Duration;

use super::Services;
use crate::{account::Account, rules::Nickname, text::typed};

pub const NOT_SAVED: &str = "it could not be saved, so it was not done";

pub async fn check_known(services: &Services, nickname: &Nickname) -> anyhow::Result<()> {
    let is_known = services.storage.exists::<Account>(nickname.key()).await?;
    anyhow::ensure!(is_known, "there is no player {nickname}. Check the spelling.");
    Ok(())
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
