//! `salvage`: going on from a damaged journal, which a start refuses to do unasked.

use super::tell;
use crate::{config::Config, features, framework::Services, storage::files::OnDamage};

pub async fn run(config: Config) -> anyhow::Result<()> {
    let state = config.state_dir.display();
    anyhow::ensure!(config.state_dir.is_dir(), "there is no state in {state}. Name it with --state-dir.");
    let content = config.content()?;
    let (services, findings) = Services::open(config, content, features::ALL, OnDamage::Skip).await?;
    services.close().await?;
    if findings.damaged_journal.is_empty() {
        tell("the journal has no damage; all of it is now in the players' files");
        return Ok(());
    }
    findings.damaged_journal.iter().for_each(|damage| tell(&format!("skipped {damage}")));
    if !findings.set_back.is_empty() {
        tell(&format!("these players may have lost later moves too: {}", findings.set_back.join(", ")));
    }
    tell("the rest is now in the players' files; copies of the journal are beside it, as *.damaged-*");
    Ok(())
}
