//! [`Services`] is what all the connections and jobs of one server share.

use std::{
    any::Any,
    sync::{
        Arc, OnceLock, Weak,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use anyhow::Context as _;
use futures_util::future::join_all;
use parking_lot::RwLock;

use super::{
    Feature, Purpose, Registry, Screen, Terminal, Values, View,
    backing::Backing,
    cluster::{self, Cluster},
    metrics::Metrics,
    online::Online,
    push::Addressed,
};
use crate::{
    account::{Account, Preferences},
    config::{Config, Limits},
    content::Content,
    rate::{LogBudget, Quota, Rate},
    rules::{
        Rules, Survivor,
        catacombs::{ContentVersions, daily::Day},
        nickname::Key,
    },
    storage::{
        Committed, Storage, Stored,
        files::{Directory, FileBackend, Findings},
    },
    text::Style,
};

/// A client may send this many commands at once before it is slowed down.
pub const COMMAND_BURST: u32 = 100;

/// One server's settings, content, storage, players and features. A reload makes new services, which share all but the
/// settings, the content and what follows from those.
pub struct Services {
    pub config: Arc<Config>,
    pub content: Content,
    pub registry: Arc<Registry>,
    pub storage: Storage,
    /// The back end behind `storage`, if the world is in the state directory.
    pub files: Option<Arc<FileBackend>>,
    /// This server's part in the world, if that is on a database.
    pub cluster: Option<Arc<Cluster>>,
    pub state_dir: Directory,
    /// The players on this server. [`super::presence`] knows of those on the others too.
    pub online: Online,
    /// Every version of the content that runs have been played under. The archive sets it.
    pub content_versions: OnceLock<Arc<ContentVersions>>,
    /// The counters are kept only if something can read them.
    pub metrics: Option<Arc<Metrics>>,
    pub log_budget: Arc<LogBudget>,
    /// The disk has a budget of its own, so that no client can crowd its failures out of the log.
    pub disk_log_budget: Arc<LogBudget>,
    /// The rate at which one connection's commands are run.
    pub pace: Option<Rate>,
    /// Messages are counted by nickname, so that connecting again doesn't refill the allowance.
    pub(super) messages: Quota<Key>,
    states: Arc<RwLock<Values>>,
    derived: RwLock<Values>,
    /// Whatever outlasts a reload finds the services that are in use here.
    pub(super) latest: Arc<RwLock<Weak<Self>>>,
    is_outdated: AtomicBool,
}

impl Services {
    /// Takes the state directory for this process, joins the database if there is one, and starts every feature.
    pub async fn open(
        config: Config,
        content: Content,
        features: &'static [&'static Feature],
        purpose: Purpose,
    ) -> anyhow::Result<(Arc<Self>, Findings)> {
        let registry = Arc::new(Registry::new(features));
        let mut collections = registry.collections();
        collections.extend(if config.database.url().is_some() { cluster::COLLECTIONS } else { &[] });
        let metrics = config.metrics.listen.0.map(|_| Metrics::new().map(Arc::new)).transpose()?;
        let Backing { storage, files, cluster, content, findings } =
            Backing::open(&config, content, collections, purpose).await?;
        let services = Arc::new(Self {
            registry,
            storage,
            state_dir: files
                .as_ref()
                .map_or_else(|| Directory::at(&config.state_dir), |files| files.directory().clone()),
            files,
            cluster,
            online: Online::default(),
            content_versions: OnceLock::new(),
            metrics,
            log_budget: Arc::default(),
            disk_log_budget: Arc::default(),
            pace: pace(&config.limits),
            messages: messages(&config.limits),
            states: Arc::default(),
            derived: RwLock::default(),
            latest: Arc::default(),
            is_outdated: AtomicBool::new(false),
            config: config.into(),
            content,
        });
        let subscriber = services.latest.clone();
        *subscriber.write() = Arc::downgrade(&services);
        services.storage.subscribe(Box::new(move |committed| {
            let services = subscriber.read().upgrade();
            if let Some(services) = services {
                services.publish(committed);
            }
        }));
        if services.files.is_some() && !findings.stopped_cleanly {
            let players_recovered = findings.replayed;
            tracing::warn!(players_recovered, "the last run did not stop cleanly, so its journal has been read back");
        }
        let start = async {
            services.configure().await?;
            for start in features.iter().filter_map(|feature| feature.start) {
                start(&services, &findings).await?;
            }
            anyhow::Ok(cluster::listen(&services).await?)
        };
        let started = start.await;
        if let (Err(_), Some(cluster)) = (&started, &services.cluster) {
            drop(cluster.backend.leave().await);
        }
        started.map(|()| (services, findings))
    }

    /// Makes the services that are to follow these after a reload. Nothing uses them yet.
    pub(super) async fn succeeded_by(&self, config: Config, content: Content) -> anyhow::Result<Arc<Self>> {
        let next = Self {
            registry: self.registry.clone(),
            storage: self.storage.clone(),
            files: self.files.clone(),
            cluster: self.cluster.clone(),
            state_dir: self.state_dir.clone(),
            online: self.online.clone(),
            metrics: self.metrics.clone(),
            log_budget: self.log_budget.clone(),
            disk_log_budget: self.disk_log_budget.clone(),
            states: self.states.clone(),
            latest: self.latest.clone(),
            content_versions: OnceLock::new(),
            pace: pace(&config.limits),
            messages: messages(&config.limits),
            derived: RwLock::default(),
            is_outdated: AtomicBool::new(false),
            config: config.into(),
            content,
        };
        next.configure().await?;
        Ok(Arc::new(next))
    }

    pub(super) fn retire_for(&self, next: &Arc<Self>) {
        *self.latest.write() = Arc::downgrade(next);
        self.is_outdated.store(true, Ordering::Release);
    }

    /// Returns whether a reload has made newer services.
    pub fn is_outdated(&self) -> bool {
        self.is_outdated.load(Ordering::Acquire)
    }

    async fn configure(&self) -> anyhow::Result<()> {
        for feature in self.registry.features {
            if let Some(configure) = feature.configure {
                configure(self).await?;
            }
        }
        Ok(())
    }

    /// Runs every feature's job. It is safe to cancel at any moment.
    pub async fn run_jobs(&self) {
        join_all(self.registry.hooks(|feature| feature.job).map(|job| job(self))).await;
    }

    /// Leaves the database, or leaves the files alone as the truth.
    pub async fn close(&self) -> anyhow::Result<()> {
        if let Some(cluster) = &self.cluster {
            drop(tokio::time::timeout(cluster::PATIENCE, cluster.missed.make_up_for_all(self)).await);
            if let Err(error) = cluster.backend.leave().await {
                tracing::warn!(%error, "the other servers could not be told of this stop, and will notice it by themselves");
            }
        }
        let Some(files) = &self.files else { return Ok(()) };
        let close = async {
            // Whoever is still here may yet commit a record that the leaderboard's file would lack.
            let mut is_clean = Ok(self.online.count() == 0);
            for stop in self.registry.features.iter().filter_map(|feature| feature.stop) {
                let outcome = stop(self).await;
                is_clean = is_clean.and_then(|so_far| outcome.map(|clean| clean && so_far));
            }
            files.close().await?;
            if is_clean? {
                files.mark_stopped().await?;
            }
            anyhow::Ok(())
        };
        close.await.context(
            "the files could not be brought up to date. Nothing is lost: keep the journal with them, and the next \
             start will finish the job. The cause",
        )
    }

    /// Returns what a feature keeps in memory for the whole server. There is one value of each type.
    pub fn state<T: Any + Default + Send + Sync>(&self) -> Arc<T> {
        one_of(&self.states)
    }

    /// Does the same for what a feature works out from the settings or the content. A reload begins with none of it.
    pub fn derived<T: Any + Default + Send + Sync>(&self) -> Arc<T> {
        one_of(&self.derived)
    }

    pub fn now_ms(&self) -> u64 {
        self.config.clock.now_ms()
    }

    pub fn today(&self) -> Day {
        Day::of(self.now_ms())
    }

    /// A daily try keeps the content that it began under, so that a retuning favours nobody.
    pub fn rules_for(&self, survivor: &Survivor) -> &Rules {
        let of_the_try = || {
            let recording = survivor.current_run().filter(|_| survivor.in_daily)?.recording.as_ref()?;
            self.content_versions.get()?.get(recording.content_id()?).ok()
        };
        of_the_try().map_or(&self.content.rules, |rules| rules)
    }

    /// Brings an account that was edited, or saved under other content, back within the rules. A run that has been edited
    /// goes on without its recording, so its row will be unverified.
    pub async fn fit_to_content(&self, mut account: Stored<Account>) -> Stored<Account> {
        // The original is in the heap of the thread that read it. Freed now, its room serves that thread's next read;
        // freed at the player's first move, it would stay a hole.
        account.document = Arc::new(Account::clone(&account));
        let survivor = &mut Arc::make_mut(&mut account.document).survivor;
        survivor.fit_to(&self.content.rules, self.now_ms());
        for run in survivor.runs_mut().filter(|run| run.recording.is_some()) {
            let (copy, versions) = (run.clone(), self.content_versions.get().cloned().unwrap_or_default());
            let follows = tokio::task::spawn_blocking(move || copy.follows_from_its_recording(&versions)).await;
            if follows.is_ok_and(|follows| !follows) {
                run.recording = None;
            }
        }
        account
    }

    /// Returns the view of someone who has not logged in.
    pub fn view(&self, terminal: Terminal, preferences: Preferences, screen: &'static Screen) -> View<'_> {
        static NOTHING: Values = Values::new();
        View {
            registry: &self.registry,
            config: &self.config,
            content: &self.content,
            rules: &self.content.rules,
            locale: self.content.locale_or_default(preferences.language, self.config.language),
            style: Style {
                all_languages: preferences.language.is_none(),
                width: terminal.width,
                color: preferences.color.unwrap_or(terminal.color),
                reader: preferences.reader.unwrap_or(terminal.reader),
                detailed: false,
                plain_telnet: terminal.plain_telnet,
            },
            screen,
            player: None,
            career: None,
            radio: None,
            status: None,
            is_watching: false,
            search_ms: self.config.game.search_ms.into(),
            now_ms: self.now_ms(),
            values: &NOTHING,
        }
    }

    pub fn count_dropped(&self, reason: &str) {
        if let Some(metrics) = &self.metrics {
            metrics.dropped_client(reason);
        }
    }

    /// Tells the features, and then the players, of a transaction that has become durable.
    fn publish(&self, Committed { version, writes, notices }: Committed) {
        for observe in self.registry.hooks(|feature| feature.observe) {
            for write in &writes {
                observe(self, write, version);
            }
        }
        for Addressed(audience, push) in notices.iter().filter_map(|notice| notice.downcast_ref()) {
            audience.deliver(&self.online, push);
        }
    }
}

fn pace(limits: &Limits) -> Option<Rate> {
    limits.commands_per_second.get().map(|count| Rate::new(count, Duration::from_secs(1), COMMAND_BURST))
}

fn messages(limits: &Limits) -> Quota<Key> {
    Quota::new(limits.messages_per_minute.get(), Duration::from_secs(60))
}

fn one_of<T: Any + Default + Send + Sync>(values: &RwLock<Values>) -> Arc<T> {
    if let Some(value) = values.read().get::<Arc<T>>() {
        return value.clone();
    }
    let mut values = values.write();
    let value = values.get::<Arc<T>>().cloned().unwrap_or_default();
    values.set(value.clone());
    value
}
