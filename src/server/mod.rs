//! Putting the parts together. A [`Server`] is bound ports and the [`Host`] of the game, in one process.
//!
//! With the gateway, the host runs alone in the child, and [`LocalGame`] answers what comes over the link.

mod host;
mod local;

use std::sync::Arc;

use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

pub use host::Host;
pub use local::{LocalGame, setup_of};

use crate::{
    admin::Site,
    config::Config,
    net::{self, Listeners},
};

/// A server that is ready to run.
pub struct Server {
    pub listeners: Listeners,
    pub host: Host,
}

impl Server {
    /// Clients can connect once this returns, and are answered once the server runs.
    pub async fn open(config: Config) -> anyhow::Result<Self> {
        let content = config.content()?;
        let listeners = Listeners::bind(&config)?;
        let host = Host::open(config, content, Site { listeners: listeners.describe(), gateway: None }).await?;
        Ok(Self { listeners, host })
    }

    pub async fn run(self, stop: CancellationToken) -> anyhow::Result<()> {
        let current = self.host.current.clone();
        let (setup, mut reloads) = (watch::Sender::new(Arc::new(setup_of(&current.get()))), current.subscribe());
        let follow_reloads = async {
            while reloads.changed().await.is_ok() {
                setup.send_replace(Arc::new(setup_of(&current.get())));
            }
        };
        let players = async {
            let game = Arc::new(LocalGame(current.clone()));
            tokio::join!(
                net::serve(self.listeners, game, setup.subscribe(), &stop),
                stop.run_until_cancelled(follow_reloads)
            );
        };
        self.host.run(players, async {}, &stop, || stop.cancel()).await
    }
}
