//! What every player of one server is served with.

use std::{io, time::Duration};

use sha2::{Digest, Sha256};

use super::passwords::Passwords;
use crate::{
    config::Config,
    content::Content,
    metrics::Metrics,
    rate::{LogBudget, Origin, Quota, Rate},
    rules::{Dice, Nickname, Rules, Survivor, nickname::Key},
    world::World,
};

pub const COMMAND_BURST: u32 = 100;
const MINUTE: Duration = Duration::from_secs(60);

pub struct Services {
    pub config: Config,
    pub content: Content,
    pub world: World,
    /// `None` unless something can read them.
    pub metrics: Option<Metrics>,
    pub log_budget: LogBudget,
    /// Apart, so that no client can crowd a failing disk out of the log.
    pub(super) disk_log_budget: LogBudget,
    pub passwords: Passwords,
    pub(super) pace: Option<Rate>,
    pub(super) registrations: Quota<Origin>,
    pub(super) failed_logins: Quota<Origin>,
    /// By nickname, so that connecting again doesn't refill it.
    pub(super) messages: Quota<Key>,
    seed: Option<u64>,
}

impl Services {
    pub fn new(config: Config, content: Content, world: World, seed: Option<u64>) -> io::Result<Self> {
        let limits = &config.limits;
        Ok(Self {
            passwords: Passwords::start(&config.auth)?,
            pace: limits.commands_per_second.get().map(|count| Rate::new(count, Duration::from_secs(1), COMMAND_BURST)),
            registrations: Quota::new(limits.registrations_per_hour.get(), 60 * MINUTE),
            failed_logins: Quota::new(limits.failed_logins_per_minute.get(), MINUTE),
            messages: Quota::new(limits.messages_per_minute.get(), MINUTE),
            metrics: config.metrics.listen.0.map(|_| Metrics::new()).transpose().map_err(io::Error::other)?,
            log_budget: LogBudget::default(),
            disk_log_budget: LogBudget::default(),
            config,
            content,
            world,
            seed,
        })
    }

    pub(super) fn rules_for(&self, survivor: &Survivor) -> &Rules {
        self.world.archive.rules_of_try(survivor).unwrap_or(&self.content.rules)
    }

    pub fn count_dropped(&self, reason: &'static str) {
        self.metrics.iter().for_each(|metrics| metrics.dropped_client(reason));
    }

    pub(super) fn dice_for(&self, nickname: &Nickname) -> Dice {
        Dice::new(match self.seed {
            Some(seed) => {
                Sha256::new().chain_update(seed.to_le_bytes()).chain_update(nickname.key().as_bytes()).finalize().into()
            }
            None => rand::random(),
        })
    }
}
