//! Opens the back end that the config names. A [`Backing`] is that back end, and the content that goes with it.

use std::{fs::File, sync::Arc};

use anyhow::Context as _;
use serde::{Deserialize, Serialize};

use super::cluster::Cluster;
use crate::{
    account,
    config::Config,
    content::{Content, Sources},
    storage::{
        Collection, Query, Storage,
        files::{Directory, FileBackend, Findings, OnDamage},
        postgres::{Applicant, PostgresBackend, Published, Target},
    },
};

/// Why the stored world is opened.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Serve,
    /// A subcommand changes the world. On a database it can do so beside running servers, and it replaces no content.
    Tool,
    /// A subcommand keeps what it can of a damaged journal.
    Salvage,
}

/// An open world.
pub struct Backing {
    pub storage: Storage,
    pub files: Option<Arc<FileBackend>>,
    pub cluster: Option<Arc<Cluster>>,
    pub content: Content,
    pub findings: Findings,
}

/// What `server.json` holds: the id of the last server that has run on this state directory.
#[derive(Deserialize, Serialize)]
struct LastServer {
    id: u64,
}

/// Returns the database that the config names, if it names one.
pub fn database(config: &Config) -> anyhow::Result<Option<Target>> {
    Ok(config.database.url().map(|url| Target::parse(url, config.file())).transpose()?)
}

/// Returns the content that a database has published, which is `own` unless that differs.
pub fn published_content(published: Option<&str>, own: Content, config: &Config) -> anyhow::Result<Content> {
    let unusable = "the content that the database has published can't be used. Upgrade this server, or stop all servers and \
                    start this one first";
    let Some(sources) = published.map(serde_json::from_str::<Sources>).transpose().context(unusable)? else {
        return Ok(own);
    };
    if sources == own.sources {
        return Ok(own);
    }
    let content = sources.load().context(unusable)?;
    config.check_language(&content)?;
    Ok(content)
}

/// Returns whether a server may publish its content in place of this. One that has none of its own doesn't take a mod away.
pub fn may_replace(config: &Config, published: Option<&str>) -> bool {
    let is_plain = |published| serde_json::from_str(published).is_ok_and(|sources: Sources| !sources.is_modded);
    config.data_dir.is_dir() || !config.mods.is_empty() || published.is_none_or(is_plain)
}

impl Backing {
    pub async fn open(
        config: &Config,
        content: Content,
        collections: Vec<Collection>,
        purpose: Purpose,
    ) -> anyhow::Result<Self> {
        if let Some(target) = database(config)? {
            return Self::join(target, config, content, collections, purpose).await;
        }
        let on_damage = if purpose == Purpose::Salvage { OnDamage::Skip } else { OnDamage::Refuse };
        let (files, findings) = FileBackend::open(&config.state_dir, collections, on_damage)?;
        Ok(Self { storage: Storage::new(files.clone()), files: Some(files), cluster: None, content, findings })
    }

    async fn join(
        target: Target,
        config: &Config,
        own: Content,
        collections: Vec<Collection>,
        purpose: Purpose,
    ) -> anyhow::Result<Self> {
        let (directory, id, serves) = (Directory::at(&config.state_dir), rand::random(), purpose == Purpose::Serve);
        let lock: Option<File> = serves.then(|| directory.take()).transpose()?;
        let id_file = config.state_dir.join("server.json");
        // Without this file, the other servers only take a little longer to notice that the last run has ended.
        let last = std::fs::read(&id_file).ok().and_then(|bytes| serde_json::from_slice::<LastServer>(&bytes).ok());
        let offer = serde_json::to_string(&own.sources)?;
        let publish = |Published { content, is_in_use }: &Published| {
            let Some(published) = content else { return Some(offer.clone()) };
            (serves && !is_in_use && may_replace(config, Some(published)) && *published != offer).then(|| offer.clone())
        };
        let role = if serves { format!("serving {}", config.listen) } else { "a subcommand".to_owned() };
        let description = format!("{role}, version {}, process {}", env!("CARGO_PKG_VERSION"), std::process::id());
        let predecessor = last.filter(|_| serves).map(|last| last.id);
        let (backend, published) =
            PostgresBackend::open(target, collections, Applicant { id, predecessor, description, publish: &publish })
                .await?;
        if serves {
            drop(directory.replace(&id_file, serde_json::to_vec_pretty(&LastServer { id })?));
        }
        let (storage, own_sources) = (Storage::new(backend.clone()), own.sources.clone());
        let settle = async {
            let content = published_content(published.as_deref(), own, config)?;
            anyhow::Ok((content, storage.count(Query::of(account::ALL, "")).await?))
        };
        let (content, players) = match settle.await {
            Ok(settled) => settled,
            Err(error) => {
                drop(backend.leave().await);
                return Err(error);
            }
        };
        if content.sources != own_sources && (own_sources.is_modded || !content.sources.is_modded) {
            tracing::warn!(
                "this server plays by the content that the database has published, and its own differs. To publish its own, \
                 run `undead-harvest admin reload`"
            );
        }
        if players == 0 && directory.has_players() {
            tracing::warn!(
                "the database has no players, and the state directory has some. To move them, stop this server before anyone \
                 registers, and run `undead-harvest database import`"
            );
        }
        let findings = Findings { file_documents: players as usize, ..Findings::default() };
        Ok(Self { cluster: Some(Arc::new(Cluster::new(backend, id, lock))), storage, files: None, content, findings })
    }
}
