//! Carrying out the operator's orders.

use std::{net::Ipv4Addr, sync::Arc, time::Duration};

use anyhow::{Context, bail, ensure};

use super::{Desk, Order, Sentence, Whom};
use crate::{
    rules::{Named, Nickname, number::COUNTER_MAX},
    session::{Password, text},
    store::{
        Claim,
        entry::{Penalty, Sanction, Target},
    },
    world::{Dismissal, Outlook, Push, Seat, Term},
};

const NOT_SAVED: &str = "it could not be saved, so it was not done";

impl Order {
    /// For the log.
    pub(super) fn summary(&self) -> (&'static str, Option<String>) {
        let sentence = |Sentence { whom, time, reason }: &Sentence| {
            Some(format!(
                "{} {}{}",
                name(&whom.target),
                time.map_or("for good".into(), lasting),
                noted(reason.as_deref())
            ))
        };
        match self {
            Self::Status => ("status", None),
            Self::Who => ("who", None),
            Self::Announce { words } => ("announce", Some(words.join(" "))),
            Self::Kick(whom) => ("kick", Some(name(&whom.target))),
            Self::Mute(muted) => ("mute", sentence(muted)),
            Self::Unmute(whom) => ("unmute", Some(name(&whom.target))),
            Self::Ban(banned) => ("ban", sentence(banned)),
            Self::Unban(whom) => ("unban", Some(name(&whom.target))),
            Self::Bans => ("bans", None),
            Self::ResetPassword { nickname } => ("reset-password", Some(nickname.to_string())),
            Self::Delete { nickname } => ("delete", Some(nickname.to_string())),
            Self::Reports { clear } => ("reports", clear.then(|| "clear".into())),
            Self::Backup { folder } => ("backup", Some(folder.clone())),
        }
    }
}

impl Desk {
    pub(super) async fn carry_out(&self, order: Order) -> anyhow::Result<String> {
        let world = &self.services.world;
        Ok(match order {
            Order::Status => self.status(),
            Order::Who => {
                let row = |(player, address): (crate::world::Listing, _)| {
                    format!(
                        "{:17}  level {:<4} {:9}  {address}",
                        player.nickname.as_str(),
                        player.level,
                        player.place.name()
                    )
                };
                listed(world.online.everyone().into_iter().map(row), "nobody is online")
            }
            Order::Announce { words } => {
                let message = text::clean(&words.join(" "));
                ensure!(!message.is_empty(), "there is nothing to announce");
                world.online.broadcast(Push::Announcement(message), None);
                format!("announced; players online: {}", world.online.count())
            }
            Order::Kick(Whom { target }) => match world.online.dismiss(&target, Dismissal::Kicked) {
                0 => bail!("{} is not online. `admin who` lists those who are.", name(&target)),
                players => format!("kicked {}; players disconnected: {players}", name(&target)),
            },
            Order::Mute(sentence) => format!("muted {}", self.impose(Penalty::Mute, sentence).await?),
            Order::Ban(sentence) => {
                let target = sentence.whom.target.clone();
                let banned = self.impose(Penalty::Ban, sentence).await?;
                format!("banned {banned}; players disconnected: {}", world.online.dismiss(&target, Dismissal::Banned))
            }
            Order::Unmute(Whom { target }) => format!("unmuted {}", self.lift(Penalty::Mute, &target).await?),
            Order::Unban(Whom { target }) => format!("unbanned {}", self.lift(Penalty::Ban, &target).await?),
            Order::Bans => listed(
                world.sanctions().iter().filter_map(|sanction| self.describe(sanction)),
                "nobody is banned or muted",
            ),
            Order::ResetPassword { nickname } => self.reset_password(&nickname).await?,
            Order::Delete { nickname } => {
                let _no_backup = self.files.lock().await;
                let seat = self.seat_of(&nickname, Dismissal::Deleted).await?;
                world
                    .delete(seat)
                    .await
                    .context("the player could not be deleted whole. Run this again when saving works. The cause")?;
                format!("deleted {nickname}")
            }
            Order::Reports { clear } => {
                let (reports, mut deal) = (world.reports(), world.deal());
                deal.clear_reports(reports.iter().map(|(id, _)| *id).filter(|_| clear));
                deal.commit().await.context(NOT_SAVED)?;
                // The file may have been edited, and this goes to a terminal.
                let rows = reports.iter().map(|(_, report)| {
                    format!("{}  {}: {}", date(report.at_ms), report.from, text::clean(&report.message))
                });
                listed(rows, "there are no reports")
            }
            Order::Backup { .. } => bail!("a backup is not a single order"),
        })
    }

    fn status(&self) -> String {
        let world = &self.services.world;
        let siege = match world.outlook() {
            Outlook::Siege { hp, max_hp, left_ms } => format!("on, {hp} of {max_hp} HP, {} left", span(left_ms)),
            Outlook::Calm { next_in_ms, .. } => next_in_ms.map_or("never".into(), |ms| format!("in {}", span(ms))),
        };
        let rows = [
            ("version", env!("CARGO_PKG_VERSION").to_owned()),
            ("running for", span(self.opened_at.elapsed().as_millis() as u64)),
            ("online", world.online.count().to_string()),
            ("registered", world.store.count_players().to_string()),
            ("saving", if world.store.saving_fails() { "FAILS; the log says why" } else { "works" }.to_owned()),
            ("journal", format!("{} bytes", world.store.journal_bytes())),
            ("reports", world.reports().len().to_string()),
            ("siege", siege),
        ];
        let rows = rows.into_iter().map(|(name, value)| format!("{name:13}{value}"));
        self.listeners.iter().cloned().chain(rows).collect::<Vec<_>>().join("\n")
    }

    async fn impose(
        &self,
        penalty: Penalty,
        Sentence { whom: Whom { target }, time, reason }: Sentence,
    ) -> anyhow::Result<String> {
        let world = &self.services.world;
        if let Target::Player(nickname) = &target {
            self.check_known(nickname)?;
        }
        ensure!(
            time.is_none_or(|time| time.as_secs() > 0),
            "--for is a second at least. Leave it out to mean for good."
        );
        let until_ms =
            time.map(|time| (u128::from(world.clock.now_ms()) + time.as_millis()).min(COUNTER_MAX.into()) as u64);
        let (summary, mut deal) =
            (format!("{} {}", name(&target), time.map_or("for good".into(), lasting)), world.deal());
        deal.impose(Sanction { penalty, target, until_ms, reason });
        deal.commit().await.context(NOT_SAVED).map(|()| summary)
    }

    async fn lift(&self, penalty: Penalty, target: &Target) -> anyhow::Result<String> {
        let mut deal = self.services.world.deal();
        ensure!(
            deal.lift(penalty, target),
            "there is no {} on {}. `admin bans` lists them.",
            penalty.name(),
            name(target)
        );
        deal.commit().await.context(NOT_SAVED).map(|()| name(target))
    }

    fn describe(&self, sanction: &Sanction) -> Option<String> {
        let term = match sanction.term(self.services.world.clock.now_ms())? {
            Term::Left { ms } => format!("for another {}", span(ms)),
            Term::ForGood => "for good".to_owned(),
        };
        Some(format!(
            "{:5} {} {term}{}",
            sanction.penalty.name(),
            name(&sanction.target),
            noted(sanction.reason.as_deref())
        ))
    }

    async fn reset_password(&self, nickname: &Nickname) -> anyhow::Result<String> {
        let password = Password::invent();
        let hash = self.services.passwords.hash(Password::new(&password)).await.context("can't hash a password")?;
        let (world, mut seat) = (&self.services.world, self.seat_of(nickname, Dismissal::PasswordReset).await?);
        let mut account = seat.account.clone();
        Arc::make_mut(&mut account).password_hash = hash.into();
        seat.advance(world.deal().commit_with(account).await.context(NOT_SAVED)?, &[]);
        world.store.update_file(nickname).await;
        Ok(format!("{nickname} can change it with the command `password` at the base\npassword: {password}"))
    }

    /// The operator too changes a hero only from their seat.
    async fn seat_of(&self, nickname: &Nickname, cause: Dismissal) -> anyhow::Result<Seat> {
        self.check_known(nickname)?;
        let world = &self.services.world;
        let known = world.store.load(nickname).await?;
        let seat =
            world.online.take_seat(&known, Ipv4Addr::LOCALHOST.into(), cause, world.store.load(nickname)).await?;
        seat.context("the player logged in at that very moment. Try again.")
    }

    fn check_known(&self, nickname: &Nickname) -> anyhow::Result<()> {
        ensure!(
            self.services.world.store.claim(nickname) == Claim::Registered,
            "there is no player {nickname}. Check the spelling."
        );
        Ok(())
    }
}

fn name(target: &Target) -> String {
    match target {
        Target::Player(nickname) => nickname.to_string(),
        Target::Address(network) if network.prefix_len() == network.max_prefix_len() => network.addr().to_string(),
        Target::Address(network) => network.to_string(),
    }
}

fn listed(rows: impl Iterator<Item = String>, if_none: &str) -> String {
    Some(rows.collect::<Vec<_>>().join("\n")).filter(|text| !text.is_empty()).unwrap_or_else(|| if_none.to_owned())
}

fn noted(reason: Option<&str>) -> String {
    reason.map(|reason| format!(": {}", text::clean(reason))).unwrap_or_default()
}

fn lasting(time: Duration) -> String {
    format!("for {}", humantime::format_duration(time))
}

fn span(ms: u64) -> String {
    humantime::format_duration(Duration::from_secs(ms / 1000)).to_string()
}

fn date(unix_ms: u64) -> String {
    jiff::Timestamp::from_second((unix_ms / 1000).cast_signed()).map(|time| time.to_string()).unwrap_or_default()
}
