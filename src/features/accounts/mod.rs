//! Accounts: registering, logging in, taking a hero over, passwords, saving and leaving, renaming and deleting.
//!
//! A connection begins with the [`Greeting`] on the screen [`NICKNAME`], and ends on [`BYE`]. [`orders`] has the staff's
//! side.

mod code;
mod deletion;
mod download;
mod hashing;
mod host_key;
mod invitations;
mod keys;
mod login;
mod names;
pub mod orders;
mod own;
mod password;
mod recovery;
mod registration;
mod screens;
mod sessions;

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

use anyhow::Context as _;

pub use deletion::FilesLock;
pub use hashing::Hashers;
pub use host_key::host_key;
pub use keys::{fingerprints, log_in as log_in_by_key};
pub use login::{Login, sit_down_again};
pub use own::write_notice;
pub use password::Password;
pub use registration::{create, is_command};
pub use screens::{BYE, Greeting, NICKNAME};
pub use sessions::{SessionStep, take_step as take_session_step};

use super::base::BASE;
use crate::{
    account::{Account, FORMER_NAMES, FormerName, Receipt, Sessions},
    framework::{
        Call, Command, CommandError, Context, Feature, Hint, InHelp, Kept, Outcome, Part, Reply, Services, handler,
    },
    rate::{Origin, Quota},
    rules::NOT_NOW,
    storage::Collection,
    text::{Tone, fact},
};

pub static FEATURE: Feature = Feature {
    commands: &[
        screens::CHOOSE_LANGUAGE,
        Command::running("save", handler!(save)).on(&BASE, 4).everywhere(4, InHelp::Brief),
        Command::running("password", handler!(change_password))
            .everywhere(14, InHelp::Brief)
            .checked_by(|view, _| if view.screen == &BASE { Ok(()) } else { Err(NOT_NOW) }),
        Command::running("exit", handler!(exit)).on(&BASE, 8).everywhere(16, InHelp::Brief).also_before_login(),
        keys::SSHKEY,
        own::ACCOUNT,
        own::BOT,
    ],
    other_screens: &[&NICKNAME, &screens::PASSWORD, &screens::NEW_PASSWORD, &screens::REPEAT_PASSWORD],
    kept: &[
        Kept::of::<screens::Candidate>("candidate"),
        Kept::of::<screens::FirstPassword>("first_password"),
        Kept::of::<login::WrongPasswords>("wrong_passwords"),
        Kept::of::<sessions::CameByCookie>("came_by_cookie"),
        Kept::of::<own::Errand>("errand"),
        Kept::of::<recovery::Recovering>("recovering"),
        Kept::of::<invitations::Presented>("invitation"),
    ],
    topics: &[keys::TOPIC],
    collections: &[
        Collection::of_files::<Account>(),
        Collection::of::<deletion::Deletion>(),
        Collection::of::<Sessions>(),
        Collection::of::<Receipt>(),
        Collection::of::<keys::Keys>(),
        Collection::of::<host_key::HostKey>(),
        Collection::of::<FormerName>(),
        Collection::of::<invitations::Invitation>(),
    ],
    json_detail: Some(|view, json| {
        json.add("errand", &view.values.get::<own::Errand>());
    }),
    routes: Some(sessions::routes),
    configure: Some(|services| Box::pin(std::future::ready(configure(services)))),
    start: Some(|services, _| Box::pin(start(services))),
    job: Some(|services| {
        let invitations = super::timekeeper::keep_for::<invitations::Invitation>(services, invitations::BY_EXPIRY, 0);
        Box::pin(async { tokio::join!(deletion::delete_the_leaving(services), invitations).0 })
    }),
    arrive: Some(|context| Box::pin(own::arrive(context))),
    forget: Some(|services, player, transaction| {
        let own = crate::storage::Query::of(FORMER_NAMES, player.key());
        Box::pin(crate::framework::discard_listed::<FormerName>(services, own, transaction))
    }),
    rename: Some(|services, renaming, transaction| Box::pin(deletion::rename(services, renaming, transaction))),
    export: Some(|services, player, data| Box::pin(download::export(services, player, data))),
    ..Feature::NONE
};

/// What all the logins of one server share.
struct Logins {
    hashers: Hashers,
    registrations: Quota<Origin>,
    failures: Quota<Origin>,
}

fn logins(services: &Services) -> Result<Arc<Logins>, CommandError> {
    Ok(services.derived::<OnceLock<Arc<Logins>>>().get().cloned().ok_or(fact!("login_failed"))?)
}

fn configure(services: &Services) -> anyhow::Result<()> {
    let limits = &services.config.limits;
    let logins = Logins {
        hashers: Hashers::start(&services.config.auth).context("can't start the threads that hash passwords")?,
        registrations: Quota::new(limits.registrations_per_hour.get(), Duration::from_secs(3600)),
        failures: Quota::new(limits.failed_logins_per_minute.get(), Duration::from_secs(60)),
    };
    services.derived::<OnceLock<Arc<Logins>>>().get_or_init(|| logins.into());
    Ok(())
}

async fn start(services: &Services) -> anyhow::Result<()> {
    host_key::start(services).await.context("the SSH host key can't be read or stored")?;
    if let Err(error) = deletion::finish_interrupted(services).await {
        tracing::warn!("a player's deletion can't be finished yet, so their nickname stays taken: {error:#}");
    }
    Ok(())
}

async fn save(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments()?;
    let (services, account) = (context.services, context.account()?.clone());
    services.storage.rewrite_file(&account).await?;
    Ok(Reply::line(Tone::Good, fact!("saved")))
}

async fn change_password(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments()?;
    if context.screen() == &BASE { Ok(context.open(&screens::PASSWORD)) } else { Err(fact!("not_at_base").into()) }
}

async fn exit(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments()?;
    if context.survivor().is_some_and(|survivor| survivor.situation().is_combat()) {
        return Err(CommandError::hinting(fact!("in_combat"), Hint::Choices));
    }
    let key = context.account().ok().map(|account| account.key.clone());
    if let Some(key) = &key {
        // The journal has the player, so if this fails a checkpoint makes up for it.
        drop(context.services.storage.update_file::<Account>(key).await);
    }
    Ok(context.open(&BYE).with(Part::Line(Tone::Plain, fact!("goodbye", playing = key.is_some()))))
}
