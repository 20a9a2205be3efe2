//! The operator's orders about sanctions and reports. Each returns what to print.

use std::time::Duration;

use anyhow::{Context, bail, ensure};

use super::{
    Penalty, Target,
    reports::{BY_AUTHOR, Report},
    sanctions::{self, Sanction, Term},
};
use crate::{
    account::Sessions,
    features::timekeeper,
    framework::{
        self, Farewell, Services,
        orders::{NOT_SAVED, check_known, lasting, listed, noted, span},
        presence,
    },
    rules::{Named, number::COUNTER_MAX},
    storage::{Query, StorageError, Transaction},
    text::typed,
};

pub async fn kick(services: &Services, target: &Target) -> anyhow::Result<String> {
    match evict(services, target, Farewell::Kicked).await? {
        0 => bail!("{target} is not online. `admin who` lists those who are."),
        players => Ok(format!("kicked {target}; players disconnected: {players}")),
    }
}

/// Imposes a sanction, in place of an earlier one of its kind. Without a time, it is for good.
pub async fn impose(
    services: &Services,
    penalty: Penalty,
    target: Target,
    time: Option<Duration>,
    reason: Option<String>,
) -> anyhow::Result<String> {
    if let Target::Player(nickname) = &target {
        check_known(services, nickname).await?;
    }
    ensure!(time.is_none_or(|time| time.as_secs() > 0), "--for is a second at least. Leave it out to mean for good.");
    let since_ms = timekeeper::stamp_ms(services);
    let until_ms = time.map(|time| (u128::from(since_ms) + time.as_millis()).min(COUNTER_MAX.into()) as u64);
    let mut transaction = lifting(services, penalty, &target);
    if let (Penalty::Ban, Target::Player(player)) = (penalty, &target) {
        transaction.discard::<Sessions>(player.key().clone());
    }
    let sanction = Sanction { penalty, target: target.clone(), since_ms: Some(since_ms), until_ms, reason };
    services.storage.add(&mut transaction, sanction).await?;
    services.storage.commit(transaction).await.context(NOT_SAVED)?;
    Ok(match penalty {
        Penalty::Mute => format!("muted {target} {}", lasting(time)),
        Penalty::Ban => {
            format!(
                "banned {target} {}; players disconnected: {}",
                lasting(time),
                evict(services, &target, Farewell::Banned)
                    .await
                    .context("the ban is stored, but nobody was disconnected")?
            )
        }
    })
}

pub async fn lift(services: &Services, penalty: Penalty, target: &Target) -> anyhow::Result<String> {
    let transaction = lifting(services, penalty, target);
    ensure!(!transaction.is_empty(), "there is no {} on {target}. `admin bans` lists them.", penalty.name());
    services.storage.commit(transaction).await.context(NOT_SAVED)?;
    Ok(format!("{} {target}", if penalty == Penalty::Ban { "unbanned" } else { "unmuted" }))
}

pub fn list_sanctions(services: &Services) -> String {
    let rows = sanctions::all(services).into_iter().filter_map(|sanction| {
        let term = match sanction.term(services.now_ms())? {
            Term::Left { ms } => format!("for another {}", span(ms)),
            Term::ForGood => "for good".to_owned(),
        };
        Some(format!("{:5} {} {term}{}", sanction.penalty.name(), sanction.target, noted(sanction.reason.as_deref())))
    });
    listed(rows, "nobody is banned or muted")
}

pub async fn count_reports(services: &Services) -> anyhow::Result<u64> {
    Ok(services.storage.count(Query::of(BY_AUTHOR, "")).await?)
}

/// With `clear`, the reports that are listed are thrown away.
pub async fn list_reports(services: &Services, clear: bool) -> anyhow::Result<String> {
    let (reports, mut transaction) =
        (services.storage.documents::<Report>(Query::of(BY_AUTHOR, "")).await?, Transaction::default());
    for report in reports.iter().filter(|_| clear) {
        transaction.discard::<Report>(report.key.clone());
    }
    framework::commit_alone(services, transaction).await.context(NOT_SAVED)?;
    // A stored report may have been edited, and this goes to a terminal.
    let rows = reports
        .iter()
        .map(|report| format!("{}  {}: {}", date(report.at_ms), report.from, typed::clean(&report.message)));
    Ok(listed(rows, "there are no reports"))
}

fn lifting(services: &Services, penalty: Penalty, target: &Target) -> Transaction {
    let mut transaction = Transaction::default();
    for sanction in sanctions::all(services).iter().filter(|known| known.penalty == penalty && known.target.is(target))
    {
        transaction.discard::<Sanction>(sanction.key.clone());
    }
    transaction
}

async fn evict(services: &Services, target: &Target, cause: Farewell) -> Result<usize, StorageError> {
    let only = if let Target::Player(player) = target { Some(player) } else { None };
    presence::evict(services, only, |player, address| target.covers(Some(player), address), cause).await
}

fn date(unix_ms: u64) -> String {
    jiff::Timestamp::from_second((unix_ms / 1000).cast_signed()).map(|time| time.to_string()).unwrap_or_default()
}
