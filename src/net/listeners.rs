//! The ports that the config asks for.

use std::{io, net::SocketAddr, sync::Arc};

use anyhow::anyhow;
use tokio::net::TcpListener;

use super::{Identity, bind};
use crate::config::Config;

/// The bound sockets that the config asks for.
pub struct Listeners {
    pub(super) game: TcpListener,
    pub(super) tls: Option<TcpListener>,
    pub(super) web: Option<TcpListener>,
    pub(super) ssh: Option<TcpListener>,
    pub(super) redirect: Option<TcpListener>,
    pub(super) metrics: Option<TcpListener>,
    pub(super) identity: Option<Arc<Identity>>,
    https_only: bool,
}

/// The numbers of the ports that clients are told of.
pub struct PortNumbers {
    pub game: Option<u16>,
    pub tls: Option<u16>,
    pub ssh: Option<u16>,
    pub web: Option<u16>,
}

impl Listeners {
    pub fn bind(config: &Config) -> anyhow::Result<Self> {
        let identity = Identity::load(config)?;
        let open = |address: SocketAddr, how: &str| {
            let file = config.file().display();
            bind(address).map_err(|error| anyhow!("can't listen on {address}: {error}. Stop what is using it, or choose another address with {how} in {file}."))
        };
        let optional = |address: Option<SocketAddr>, key: &str| {
            address.map(|address| open(address, &format!("the key `{key}`, or \"off\","))).transpose()
        };
        Ok(Self {
            game: open(config.listen.0, "--listen or the key `listen`")?,
            tls: optional(config.tls.listen.0, "tls.listen")?,
            web: optional(config.web.listen.0, "web.listen")?,
            ssh: optional(config.ssh.listen.0, "ssh.listen")?,
            redirect: optional(config.web.redirect_listen.0, "web.redirect_listen")?,
            metrics: optional(config.metrics.listen.0, "metrics.listen")?,
            https_only: config.web.https_only && identity.is_some(),
            identity,
        })
    }

    pub fn game_address(&self) -> io::Result<SocketAddr> {
        self.game.local_addr()
    }

    pub fn has_web(&self) -> bool {
        self.web.is_some()
    }

    pub(super) fn numbers(&self) -> PortNumbers {
        let number = |listener: Option<&TcpListener>| Some(listener?.local_addr().ok()?.port());
        let [game, tls, ssh, web] =
            [Some(&self.game), self.tls.as_ref(), self.ssh.as_ref(), self.web.as_ref()].map(number);
        PortNumbers { game, tls, ssh, web }
    }

    /// Programs wait for these lines, so they never change.
    pub fn describe(&self) -> Vec<String> {
        let lines = [
            ("listening on ", Some(&self.game)),
            ("web on http://", self.web.as_ref().filter(|_| !self.https_only)),
            ("web on https://", self.web.as_ref().filter(|_| self.identity.is_some())),
            ("tls on ", self.tls.as_ref()),
            ("ssh on ", self.ssh.as_ref()),
            ("redirect on http://", self.redirect.as_ref()),
            ("metrics on http://", self.metrics.as_ref()),
        ];
        lines
            .into_iter()
            .filter_map(|(lead, listener)| Some(format!("{lead}{}", listener?.local_addr().ok()?)))
            .collect()
    }
}
