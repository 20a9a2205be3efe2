//! Putting the parts together: a server is bound ports, an open store and a signal to stop.

use std::{net::SocketAddr, sync::Arc};

use anyhow::Context;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use crate::{
    admin::Desk,
    clock::Clock,
    config::Config,
    net::{self, Listeners},
    player::Services,
    store::OnDamage,
    world::World,
};

pub struct Server {
    pub address: SocketAddr,
    pub listeners: Listeners,
    desk: Option<(Desk, TcpListener)>,
    services: Arc<Services>,
}

impl Server {
    /// Clients can connect once this returns; they are answered once it runs.
    pub fn open(config: Config, seed: Option<u64>) -> anyhow::Result<Self> {
        let content = config.content()?;
        let listeners = Listeners::bind(&config)?;
        let (world, findings) = World::open(&config, &content, OnDamage::Refuse)?;
        for problem in content.warnings.iter().chain(findings.warnings()) {
            tracing::warn!("{problem}");
        }
        if let Some(seed) = seed {
            tracing::warn!(seed, "--seed is for tests: whoever knows it can predict every new hero's dice");
        }
        if let Clock::File(file) = &config.clock {
            tracing::warn!(file = %file.display(), "--clock is for tests: the game's time is whatever that file says");
        }
        let (players, replayed) = (findings.players, findings.replayed);
        tracing::info!(players, replayed, state_dir = %config.state_dir.display(), "opened the state");
        let services =
            Services::new(config, content, world, seed).context("can't start the threads that hash passwords")?;
        let services = Arc::new(services);
        let desk = Desk::open(services.clone(), listeners.describe());
        let desk = desk.inspect_err(|error| tracing::warn!(%error, "`admin` won't reach this server")).ok();
        Ok(Self { address: listeners.game_address()?, listeners, desk, services })
    }

    pub async fn run(self, stop: CancellationToken) -> anyhow::Result<()> {
        let world = &self.services.world;
        let keep_the_files = async {
            world.keep_up(&stop).await;
            world.store.prepare_to_close();
        };
        let take_orders = async {
            if let Some((desk, listener)) = self.desk {
                desk.serve(listener, &stop).await;
            }
        };
        tokio::join!(net::serve(self.listeners, self.services.clone(), &stop), keep_the_files, take_orders);
        world.close().await
    }
}
