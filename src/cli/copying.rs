//! Making a new state directory, for `admin backup` and `database export`. Until it is whole, nothing there can be taken for one.

use std::{fs, io, path::Path};

use anyhow::{anyhow, ensure};
use tokio::runtime::Runtime;

use super::{block_on, complain, progress_bar, tell};
use crate::{
    config::{Config, Database},
    content::Content,
    features,
    framework::{Purpose, Registry, Services, backing},
    storage::{
        Census, RawDocument,
        files::{Restorer, backup::DRAFT},
    },
};

/// Makes sure that a folder is empty, can be written to, and is no part of the state directory.
pub fn prepare(folder: &Path, config: &Config) -> anyhow::Result<()> {
    let shown = folder.display();
    ensure!(!folder.as_os_str().is_empty(), "the backup's directory has no name.");
    let is_vacant = !folder.exists() || folder.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    ensure!(is_vacant, "{shown} is not an empty directory. Name a new one.");
    let existing = std::path::absolute(folder)?.ancestors().find_map(|path| path.canonicalize().ok());
    let is_inside =
        existing.zip(config.state_dir.canonicalize().ok()).is_some_and(|(path, state)| path.starts_with(state));
    ensure!(!is_inside, "{shown} is inside the state directory. Name one outside it.");
    let made = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    made.map(drop).map_err(|error| anyhow!("{shown} can't be written to: {error}. Name another directory."))
}

/// Lets `copy` fill a draft, starts and stops a server on that, and moves it into the folder. It returns the number of players.
pub fn fill(
    folder: &Path,
    config: Config,
    content: Content,
    copy: impl FnOnce(&Path) -> anyhow::Result<()>,
) -> anyhow::Result<usize> {
    let draft = folder.join(DRAFT);
    let make = || {
        copy(&draft)?;
        let findings = block_on(async {
            let copy = Config { state_dir: draft.clone(), database: Database::default(), ..config };
            let (services, findings) = Services::open(copy, content, features::ALL, Purpose::Tool).await?;
            services.close().await.map(|()| findings)
        })?;
        for problem in &findings.bad_files {
            complain(&format!("warning: copied as it is: {problem}"));
        }
        for entry in draft.read_dir()?.collect::<io::Result<Vec<_>>>()? {
            fs::rename(entry.path(), folder.join(entry.file_name()))?;
        }
        fs::remove_dir(&draft)?;
        #[cfg(unix)]
        fs::File::open(folder)?.sync_all()?;
        anyhow::Ok(findings.file_documents)
    };
    make().inspect_err(|_| drop(fs::remove_dir_all(&draft)))
}

/// Writes a database's world, given its census, its published content and a function that returns documents until there are
/// no more. It returns the number of players.
pub fn write_world(
    folder: &Path,
    config: Config,
    (census, published): (Census, Option<String>),
    mut next_documents: impl FnMut() -> anyhow::Result<Vec<RawDocument>>,
) -> anyhow::Result<usize> {
    let content = backing::published_content(published.as_deref(), config.content()?, &config)?;
    let (modded, runtime) = (content.sources.is_modded.then(|| content.sources.clone()), Runtime::new()?);
    let players = fill(folder, config, content, |draft| {
        let mut restorer = Restorer::begin(draft, Registry::new(features::ALL).collections())?;
        let progress = progress_bar("exporting [{bar:40}] {pos}/{len} documents", census.total());
        while let Some(documents) = Some(next_documents()?).filter(|documents| !documents.is_empty()) {
            progress.inc(documents.len() as u64);
            runtime.block_on(restorer.add(documents))?;
        }
        runtime.block_on(restorer.finish(&census))?;
        progress.finish_and_clear();
        Ok(modded.as_ref().map_or(Ok(()), |sources| sources.write_to(&draft.join("data")))?)
    })?;
    if modded.is_some() {
        tell(&format!(
            "the world is played under a mod, which is now in {}; name that with --data-dir",
            folder.join("data").display()
        ));
    }
    Ok(players)
}
