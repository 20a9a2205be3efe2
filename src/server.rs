//! Putting the parts together. A [`Server`] is bound ports, open [`Services`] with every feature, and a signal to stop.

use std::{net::SocketAddr, sync::Arc};

use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use crate::{
    admin::AdminServer,
    clock::Clock,
    config::Config,
    features,
    framework::{Purpose, Services},
    net::{self, Listeners},
};

/// A server that is ready to run.
pub struct Server {
    pub address: SocketAddr,
    pub listeners: Listeners,
    admin: Option<(AdminServer, TcpListener)>,
    services: Arc<Services>,
}

impl Server {
    /// Clients can connect once this returns, and are answered once the server runs.
    pub async fn open(config: Config) -> anyhow::Result<Self> {
        let content = config.content()?;
        let listeners = Listeners::bind(&config)?;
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
        let admin = AdminServer::open(services.clone(), listeners.describe());
        let admin = admin.inspect_err(|error| tracing::warn!(%error, "`admin` won't reach this server")).ok();
        Ok(Self { address: listeners.game_address()?, listeners, admin, services })
    }

    pub async fn run(self, stop: CancellationToken) -> anyhow::Result<()> {
        let services = &self.services;
        let run_jobs = async {
            stop.run_until_cancelled(services.run_jobs()).await;
            stop.cancelled().await;
            if let Some(files) = &services.files {
                files.prepare_to_close();
            }
        };
        let take_orders = async {
            if let Some((admin, listener)) = self.admin {
                admin.serve(listener, &stop).await;
            }
        };
        let stop_if_dismissed = async {
            let cause = stop.run_until_cancelled(services.cluster.as_ref()?.backend.dismissal()).await;
            stop.cancel();
            cause
        };
        let (dismissal, ..) =
            tokio::join!(stop_if_dismissed, net::serve(self.listeners, services.clone(), &stop), run_jobs, take_orders);
        services.close().await?;
        dismissal.map_or(Ok(()), |cause| Err(cause.into()))
    }
}
