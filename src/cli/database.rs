//! `database import` and `database export`: moving a whole world between the state directory and PostgreSQL.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use tokio::runtime::Runtime;

use super::{complain, copying, progress_bar, tell};
use crate::{
    account::Account,
    config::{Config, Database},
    features,
    framework::{Purpose, Registry, Services, backing},
    storage::{
        Document,
        files::{self, Directory},
        postgres::{Loader, Snapshot, Target},
    },
};

/// What `undead-harvest database` can do.
#[derive(clap::Subcommand)]
pub enum Action {
    /// Copy the state directory's world into an empty database; stop the server first
    Import,
    /// Write the database's world as a state directory, as it is at one moment; servers may go on running
    Export {
        /// New or empty
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

pub fn run(action: Action, config: Config) -> anyhow::Result<()> {
    let unset = "no database is named. Set `url` under [database] in the config, or UNDEAD_HARVEST_DATABASE_URL.";
    let (target, runtime) = (backing::database(&config)?.context(unset)?, Runtime::new()?);
    match action {
        Action::Import => import(&target, config, &runtime).context("nothing was imported"),
        Action::Export { folder } => export(&target, &folder, config, &runtime),
    }
}

fn import(target: &Target, config: Config, runtime: &Runtime) -> anyhow::Result<()> {
    let (root, content) = (config.state_dir.clone(), config.content()?);
    let state = root.display();
    ensure!(Directory::at(&root).has_a_world(), "there is no world in {state}. Name its directory with --state-dir.");
    let mut loader = runtime.block_on(Loader::begin(target, Account::COLLECTION))?;
    // A start migrates the directory, replays its journal and takes in hand edits. It also keeps servers out from here on.
    let on_files = Config { database: Database::default(), ..config };
    let (services, _) = runtime.block_on(Services::open(on_files, content, features::ALL, Purpose::Tool))?;
    runtime.block_on(services.close())?;
    let collections = Registry::new(features::ALL).collections();
    let census = files::census(&root, &collections)?;
    let (progress, mut loaded) = (progress_bar("importing [{bar:40}] {pos}/{len} documents", census.total()), Ok(()));
    let findings = files::inspect(&root, &collections, &mut |name, key, document| {
        if let (Ok(()), Some(collection)) = (&loaded, collections.iter().find(|collection| collection.name == name)) {
            loaded = runtime.block_on(loader.add(collection, key, &document));
            progress.inc(1);
        }
    })?;
    progress.finish_and_clear();
    for problem in &findings.bad_files {
        complain(&format!("error: {problem}"));
    }
    ensure!(findings.bad_files.is_empty(), "files in {state} that would be left behind: {}", findings.bad_files.len());
    loaded?;
    runtime.block_on(loader.finish(&census))?;
    let (players, documents) = (findings.file_documents, census.total());
    tell(&format!(
        "imported {state} into {target}; players: {players}, documents: {documents}. The directory is no longer used."
    ));
    Ok(())
}

fn export(target: &Target, folder: &Path, config: Config, runtime: &Runtime) -> anyhow::Result<()> {
    copying::prepare(folder, &config)?;
    let mut snapshot =
        runtime.block_on(Snapshot::take(target))?.with_context(|| format!("the database {target} has no world"))?;
    let (census, content) = (snapshot.census.clone(), snapshot.content.clone());
    let next_documents = || Ok(runtime.block_on(snapshot.next_documents())?);
    let players =
        copying::write_world(folder, config, (census, content), next_documents).context("nothing was exported")?;
    let shown = folder.display();
    tell(&format!(
        "exported {target} to {shown}; players: {players}. To serve it, empty `database.url` and use --state-dir {shown}"
    ));
    Ok(())
}
