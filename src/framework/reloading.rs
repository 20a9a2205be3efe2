//! A reload makes new [`Services`] around the same storage and players. [`Current`] has the latest.
//!
//! A connection moves on to them between two lines, so no command sees two versions of the content.

use std::sync::Arc;

use anyhow::Context as _;
use tokio::{
    sync::{Mutex, watch},
    task::spawn_blocking,
};

use super::{Context, Push, Services, View, backing, cluster};
use crate::{
    config::{self, Config},
    content::Content,
    text::{Fact, Tone, fact},
};

/// The services that are in use now.
#[derive(Clone)]
pub struct Current {
    services: watch::Sender<Arc<Services>>,
    /// One reload at a time holds this.
    turn: Arc<Mutex<()>>,
}

/// What a reload has done.
pub struct Reloaded {
    pub changed_keys: Vec<String>,
    pub has_new_content: bool,
    /// These keys have changed in the file, and keep their old values.
    pub needs_restart: Vec<&'static str>,
    pub warnings: Vec<String>,
}

/// Wakes an idle connection, so that it lets go of the old content.
struct Nudge;

impl Current {
    pub fn new(services: Arc<Services>) -> Self {
        Self { services: watch::Sender::new(services), turn: Arc::default() }
    }

    pub fn get(&self) -> Arc<Services> {
        self.services.borrow().clone()
    }

    pub fn subscribe(&self) -> watch::Receiver<Arc<Services>> {
        self.services.subscribe()
    }

    /// Reads the config and the content again, and applies both or neither. On a database, it publishes the content.
    pub async fn reload(&self) -> anyhow::Result<Reloaded> {
        let _turn = self.turn.lock().await;
        let before = self.get();
        let flags = before.config.flags.clone();
        let read = move || config::load(flags).and_then(|config| Ok((config.content()?, config)));
        let (mut content, mut config) = spawn_blocking(read).await??;
        let needs_restart = config::keep_fixed_keys(&mut config, &before.config);
        anyhow::ensure!(
            !config.web_needs_a_certificate() || !config.tls.certificate.as_os_str().is_empty(),
            "`web.https_only` needs `tls.certificate`, which only a full restart can add"
        );
        let mut to_publish = None;
        if let Some(cluster) = &before.cluster {
            let (published, own) = (cluster.backend.content().await?, serde_json::to_string(&content.sources)?);
            if backing::may_replace(&config, published.as_deref()) {
                to_publish = Some(own).filter(|own| published.as_ref() != Some(own));
            } else {
                content = backing::published_content(published.as_deref(), content, &config)?;
            }
        }
        let after = before.succeeded_by(config, content).await?;
        if let Some(content) = to_publish {
            cluster::publish_content(&before, &content).await.context("the content could not be published")?;
        }
        let reloaded = Reloaded {
            changed_keys: config::changed_keys(&before.config, &after.config),
            has_new_content: before.content.sources != after.content.sources,
            needs_restart,
            warnings: after.content.warnings.iter().map(ToString::to_string).collect(),
        };
        self.replace(after);
        Ok(reloaded)
    }

    /// Takes on the content that other servers publish, until it is cancelled.
    pub async fn follow_the_database(&self) {
        let Some(cluster) = self.get().cluster.clone() else { return };
        loop {
            cluster.content_may_be_new.notified().await;
            let _turn = self.turn.lock().await;
            let before = self.get();
            // If the database is away, this server hears of a gap when it is back.
            let Ok(Some(published)) = cluster.backend.content().await else { continue };
            let take_on = async {
                let Some(content) = parse_if_new(&before, &published).await? else { return Ok(()) };
                self.replace(before.succeeded_by(Config::clone(&before.config), content).await?);
                tracing::info!("took on the content that another server has published");
                anyhow::Ok(())
            };
            if let Err(error) = take_on.await {
                tracing::error!("another server has published content that this one can't use: {error:#}");
            }
        }
    }

    fn replace(&self, after: Arc<Services>) {
        let before = self.services.send_replace(after.clone());
        before.retire_for(&after);
        for reloaded in after.registry.hooks(|feature| feature.reloaded) {
            reloaded(&before, &after);
        }
        after.online.broadcast(&(Arc::new(Nudge) as _), None);
    }
}

async fn parse_if_new(services: &Services, published: &str) -> anyhow::Result<Option<Content>> {
    let sources: crate::content::Sources = serde_json::from_str(published)?;
    if sources == services.content.sources {
        return Ok(None);
    }
    Ok(Some(spawn_blocking(move || sources.load()).await??))
}

impl Push for Nudge {
    fn describe(&self, _: &View) -> (Tone, Fact) {
        (Tone::Quiet, fact!("reloaded"))
    }

    fn arrive(&self, _: &mut Context) -> bool {
        false
    }
}
