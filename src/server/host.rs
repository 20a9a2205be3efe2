//! The [`Host`] is the game without its listeners: the services, the features' jobs and the admin server.

use std::net::SocketAddr;

use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use super::setup_of;
use crate::{
    admin::{AdminServer, Site},
    clock::Clock,
    config::Config,
    content::Content,
    features::{self, countdown},
    framework::{Current, Purpose, Services, cluster},
    net,
};

/// An open world.
pub struct Host {
    pub current: Current,
    admin: Option<(AdminServer, TcpListener)>,
}

impl Host {
    pub async fn open(config: Config, content: Content, site: Site) -> anyhow::Result<Self> {
        let (services, findings) = Services::open(config, content, features::ALL, Purpose::Serve).await?;
        let config = &services.config;
        for problem in services.content.warnings.iter().chain(&findings.bad_files).chain(&findings.torn_journal) {
            tracing::warn!("{problem}");
        }
        if let Some(seed) = config.seed {
            tracing::warn!(seed, "--seed is for tests: whoever knows it can predict every new hero's dice");
        }
        if let Clock::File(file) = &config.clock {
            tracing::warn!(file = %file.display(), "--clock is for tests: the game's time is whatever that file says");
        }
        let (players, replayed) = (findings.file_documents, findings.replayed);
        match &services.cluster {
            Some(cluster) => tracing::info!(players, database = %cluster.backend.target(), "joined the world"),
            None => tracing::info!(players, replayed, state_dir = %config.state_dir.display(), "opened the state"),
        }
        if let Some(seed) = setup_of(&services).host_key {
            tracing::info!(fingerprint = net::host_fingerprint(&seed), "SSH clients will see this host key");
        }
        let current = Current::new(services);
        let admin = AdminServer::open(current.clone(), site);
        let admin = admin.inspect_err(|error| tracing::warn!(%error, "`admin` won't reach this server")).ok();
        Ok(Self { current, admin })
    }

    pub fn admin_address(&self) -> Option<SocketAddr> {
        self.admin.as_ref()?.1.local_addr().ok()
    }

    /// Runs until `stop` is cancelled and `players` has returned, and then closes the world. The jobs begin after `seated`.
    /// `stop_all` is called when a countdown has run out.
    pub async fn run(
        self,
        players: impl Future<Output = ()>,
        seated: impl Future<Output = ()>,
        stop: &CancellationToken,
        stop_all: impl FnOnce(),
    ) -> anyhow::Result<()> {
        // Nothing that these use of the services is changed by a reload.
        let (current, services) = (&self.current, self.current.get());
        let run_jobs = async {
            seated.await;
            let mut reloads = current.subscribe();
            loop {
                let services = reloads.borrow_and_update().clone();
                tokio::select! {
                    _ = async { tokio::join!(services.run_jobs(), std::future::pending::<()>()) } => {}
                    _ = reloads.changed() => {}
                }
            }
        };
        let count_down = async {
            countdown::run_out(&services).await;
            tracing::info!("stopping, as `admin stop` has ordered");
            stop_all();
        };
        let work = async {
            let all =
                async { tokio::join!(run_jobs, count_down, cluster::run(&services), current.follow_the_database()) };
            stop.run_until_cancelled(all).await;
            if let Some(files) = &services.files {
                files.prepare_to_close();
            }
        };
        let take_orders = async {
            if let Some((admin, listener)) = self.admin {
                admin.serve(listener, stop).await;
            }
        };
        let stop_if_dismissed = async {
            let cause = stop.run_until_cancelled(services.cluster.as_ref()?.backend.dismissal()).await;
            stop.cancel();
            cause
        };
        let (dismissal, ..) = tokio::join!(stop_if_dismissed, players, work, take_orders);
        current.get().close().await?;
        dismissal.map_or(Ok(()), |cause| Err(cause.into()))
    }
}
