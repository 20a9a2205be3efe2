//! Running a community. The operator gives an [`Order`] with `admin`, and a player who has a role gives it with `staff`.
//!
//! Either way it goes through [`give`], which checks the giver's authority, writes the audit log, and passes the order to the
//! feature that it belongs to.

mod addresses;
mod audit;
mod authority;
mod command;
mod help;
mod inspect;
mod order;
mod players;

use std::sync::{OnceLock, Weak};

use anyhow::{Context, bail};
use futures_util::future::BoxFuture;
use serde_json::json;

pub use authority::Giver;
pub use order::Order;

use super::{
    accounts, chat, countdown,
    moderation::{self, Penalty},
    timekeeper::keep_for,
};
use crate::{
    framework::{
        Feature, Renaming, Services,
        orders::{Answer, failure, listed},
        presence,
    },
    storage::Collection,
    text::fact,
};
use order::{SanctionTerms, Whom};

pub static FEATURE: Feature = Feature {
    commands: &[command::STAFF],
    topics: help::TOPICS,
    collections: &[Collection::of::<audit::AuditEntry>(), Collection::of::<addresses::AddressUse>()],
    json_detail: Some(|view, json| {
        json.add("role", &view.status.and_then(|status| status.role));
    }),
    receptions: &[crate::framework::Reception::of_push::<players::RoleChanged>()],
    job: Some(|services| {
        let entries = keep_for::<audit::AuditEntry>(services, audit::BY_AGE, audit::DAYS_KEPT);
        let visits = keep_for::<addresses::AddressUse>(services, addresses::BY_AGE, addresses::DAYS_KEPT);
        Box::pin(async { tokio::join!(entries, visits).0 })
    }),
    arrive: Some(|context| {
        Box::pin(async {
            addresses::note(context).await;
            Vec::from_iter(command::greet(context).await)
        })
    }),
    forget: Some(|services, player, transaction| {
        Box::pin(async {
            addresses::forget(services, player, transaction).await?;
            audit::forget(services, player, transaction).await
        })
    }),
    rename: Some(|services, renaming, transaction| {
        Box::pin(async move {
            addresses::rename(services, renaming, transaction).await?;
            audit::rename(services, renaming, transaction).await
        })
    }),
    export: Some(|services, player, data| {
        Box::pin(async {
            data.add_listed::<addresses::AddressUse>(services, ("addresses", addresses::BY_PLAYER), player).await?;
            audit::export(services, player, data).await
        })
    }),
    ..Feature::NONE
};

/// In the game, a list has no more rows than this, so that it fits any connection's outbox.
const ROWS_IN_THE_GAME: usize = 40;

/// What only the process around the features can do.
pub trait Host: Send + Sync {
    fn status(&self) -> BoxFuture<'_, Answer>;

    fn reload(&self) -> BoxFuture<'_, anyhow::Result<Answer>>;
}

type Hosted = OnceLock<Weak<dyn Host>>;

pub fn set_host(services: &Services, host: Weak<dyn Host>) {
    services.state::<Hosted>().get_or_init(|| host);
}

/// Carries out an order, if its giver may give it.
pub async fn give(services: &Services, giver: &Giver, order: Order) -> anyhow::Result<Answer> {
    let target = authority::target_of(services, &order).await?;
    let allowed = authority::check(services, giver, &order, target.as_ref()).await;
    let record = audit::begin(services, giver, &order, target, allowed.is_ok()).await?;
    allowed?;
    let outcome = Box::pin(carry_out(services, giver, order)).await;
    if let (Err(_), Some(record)) = (&outcome, record) {
        audit::note_failure(services, record).await;
    }
    outcome
}

/// Writes into the audit log an order of the operator's that is carried out elsewhere.
pub async fn note(services: &Services, order: &Order, has_failed: bool) {
    if let (Ok(Some(record)), true) = (audit::begin(services, &Giver::Operator, order, None, true).await, has_failed) {
        audit::note_failure(services, record).await;
    }
}

/// Logs an order's name and subject, and what has come of it.
pub fn log<T>(giver: &Giver, (action, subject): &(&str, Option<String>), outcome: &anyhow::Result<T>) {
    let by = giver.nickname().map(|nickname| nickname.as_str());
    match outcome {
        Ok(_) => tracing::info!(action, subject, by, "admin"),
        Err(error) => tracing::warn!(action, subject, by, error = format!("{error:#}"), "admin: not done"),
    }
}

async fn carry_out(services: &Services, giver: &Giver, order: Order) -> anyhow::Result<Answer> {
    let host = || services.state::<Hosted>().get().and_then(Weak::upgrade).context(failure!("not_ready"));
    let impose = |penalty, SanctionTerms { whom, time, shorten, reason }| {
        moderation::orders::impose(services, (penalty, whom.target), giver.role(), (time, shorten), reason)
    };
    let most = giver.role().map_or(u32::MAX as usize, |_| ROWS_IN_THE_GAME);
    match order {
        Order::Status => Ok(host()?.status().await),
        Order::Reload => host()?.reload().await,
        Order::Restart => {
            bail!("a restart needs the gateway. Set `gateway.enabled = true`, and start the server again.")
        }
        Order::Backup { .. } => bail!("a backup is not a single order"),
        Order::Stop { cancel: true, .. } => countdown::cancel(services),
        Order::Stop { time, reason, .. } => countdown::begin(services, time.unwrap_or_default(), reason.as_deref()),
        Order::Who => Ok(who(services, giver, most).await),
        Order::Announce { words } => chat::announce(services, &words.join(" ")).await,
        Order::Kick(Whom { target }) => moderation::orders::kick(services, &target).await,
        Order::Mute(terms) => impose(Penalty::Mute, terms).await,
        Order::Ban(terms) => impose(Penalty::Ban, terms).await,
        Order::Unmute(Whom { target }) => moderation::orders::lift(services, Penalty::Mute, &target).await,
        Order::Unban(Whom { target }) => moderation::orders::lift(services, Penalty::Ban, &target).await,
        Order::Bans => Ok(moderation::orders::list_sanctions(services, None, most)),
        Order::Reports { id: Some(id), .. } => moderation::orders::show_report(services, id).await,
        Order::Reports { clear, .. } => moderation::orders::list_reports(services, giver.role(), most, clear).await,
        Order::Close { id, words } => moderation::orders::close_report(services, id, &words.join(" ")).await,
        Order::ResetPassword { nickname } => accounts::orders::reset_password(services, &nickname).await,
        Order::Delete { nickname } => accounts::orders::delete(services, &nickname).await,
        Order::Rename { old, new } => {
            accounts::orders::rename(services, Renaming { old: &old, new: &new }, giver.role().is_none()).await
        }
        Order::Invite { uses, time } => accounts::orders::invite(services, uses, time).await,
        Order::Inspect { nickname } => inspect::inspect(services, giver, &nickname).await,
        Order::Disqualify { nickname } => players::set_disqualified(services, &nickname, true).await,
        Order::Requalify { nickname } => players::set_disqualified(services, &nickname, false).await,
        Order::Erase { what, author } => players::erase(services, what, author).await,
        Order::Role { nickname, role } => players::appoint(services, &nickname, role.role()).await,
        Order::Audit { nickname, page } => audit::list(services, giver, nickname.as_ref(), page).await,
    }
}

/// The address of an equal or a better is left out.
async fn who(services: &Services, giver: &Giver, most: usize) -> Answer {
    let page = presence::page(services, 1, most as u64).await;
    let unlisted = page.total.saturating_sub(page.rows.len() as u64);
    let (rows, players): (Vec<_>, Vec<_>) = (page.rows.iter())
        .map(|crate::framework::OnlinePlayer { nickname, level, place, address, status, .. }| {
            let address = giver.outranks(status.role).then_some(address);
            let shown = address.map(ToString::to_string).unwrap_or_default();
            (
                fact!(
                    "online_player",
                    nickname = format!("{:17}", nickname.as_str()),
                    level = format!("{level:<4}"),
                    place = place.to_string(),
                    address = " ".repeat(9_usize.saturating_sub(place.len())) + &shown,
                ),
                json!({"nickname": nickname, "level": level, "place": place, "address": address, "role": status.role, "bot": status.bot}),
            )
        })
        .unzip();
    let rows = rows.into_iter().chain((unlisted > 0).then(|| fact!("more", count = unlisted)));
    Answer { lines: listed(rows, "nobody_online"), fields: json!({"online": page.total, "players": players}) }
}
