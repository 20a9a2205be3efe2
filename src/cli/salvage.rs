//! `salvage`: going on from a damaged journal, which a start refuses to do unasked.

use super::tell;
use crate::{
    account::Account,
    config::Config,
    features,
    framework::{Purpose, Services},
};

pub async fn run(config: Config) -> anyhow::Result<()> {
    anyhow::ensure!(
        config.database.url().is_none(),
        "the world is on a database, which has no journal of ours to salvage."
    );
    let state = config.state_dir.display();
    anyhow::ensure!(config.state_dir.is_dir(), "there is no state in {state}. Name it with --state-dir.");
    let content = config.content()?;
    let (services, findings) = Services::open(config, content, features::ALL, Purpose::Salvage).await?;
    let mut set_back = Vec::new();
    for key in &findings.set_back {
        let account = services.storage.get::<Account>(&key.as_str().into()).await.ok().flatten();
        set_back.push(account.map_or_else(|| key.clone(), |account| account.nickname.to_string()));
    }
    services.close().await?;
    if findings.damaged_journal.is_empty() {
        tell("the journal has no damage; all of it is now in the players' files");
        return Ok(());
    }
    for damage in &findings.damaged_journal {
        tell(&format!("skipped {damage}"));
    }
    if !set_back.is_empty() {
        tell(&format!("these players may have lost later moves too: {}", set_back.join(", ")));
    }
    tell("the rest is now in the players' files; copies of the journal are beside it, as *.damaged-*");
    Ok(())
}
