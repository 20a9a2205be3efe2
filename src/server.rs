//! Putting the parts together: a server is a bound port, an open store and a signal to stop.

use std::{net::SocketAddr, sync::Arc};

use anyhow::{Context, anyhow};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use crate::{clock::Clock, config::Config, net, player::Services, store::OnDamage, world::World};

pub struct Server {
    pub address: SocketAddr,
    listener: TcpListener,
    services: Arc<Services>,
}

impl Server {
    /// Clients can connect once this returns; they are answered once it runs.
    pub fn open(config: Config, seed: Option<u64>) -> anyhow::Result<Self> {
        let content = config.content()?;
        let listener = net::bind(config.listen.0).map_err(|error| {
            anyhow!(
                "can't listen on {}: {error}. Stop what is using it, or choose another address with --listen \
                 or the key `listen` in {}.",
                config.listen,
                config.file().display()
            )
        })?;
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
        Ok(Self { address: listener.local_addr()?, listener, services: Arc::new(services) })
    }

    pub async fn run(self, stop: CancellationToken) -> anyhow::Result<()> {
        let world = &self.services.world;
        let keep_the_files = async {
            world.keep_up(&stop).await;
            world.store.prepare_to_close();
        };
        tokio::join!(net::serve(self.listener, self.services.clone(), &stop), keep_the_files);
        world.close().await
    }
}
