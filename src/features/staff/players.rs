//! The orders that change a player's standing: `role`, `disqualify`, `requalify` and `erase`.

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::order::{Author, Writing, word};
use crate::{
    account::{Account, Role},
    features::{monuments, news, outposts},
    framework::{
        self, Audience, Push, Relayed, Services, View, cluster,
        orders::{Answer, NOT_SAVED, account_of, check_known, commit_planned, failure},
    },
    rules::{Named, Nickname},
    storage::Transaction,
    text::{Fact, Tone, fact},
};

/// Tells a player of their new role.
#[derive(Deserialize, Serialize)]
pub struct RoleChanged(Option<Role>);

impl Relayed for RoleChanged {
    const KIND: &'static str = "role_changed";
}

impl Push for RoleChanged {
    fn describe(&self, _: &View) -> (Tone, Fact) {
        (Tone::Loot, fact!("role_changed", role = self.0.map_or("none", Role::name)))
    }
}

pub async fn appoint(services: &Services, player: &Nickname, role: Option<Role>) -> anyhow::Result<Answer> {
    let plan = || async {
        let (read, mut transaction) = (account_of(services, player).await?, Transaction::default());
        let mut account = Account::clone(&read);
        account.status_mut().role = role;
        framework::replace_account(&mut transaction, &read, account);
        if read.status.role != role {
            framework::notify(&mut transaction, Audience::Player(read.nickname.clone()), RoleChanged(role));
        }
        Ok(transaction)
    };
    commit_planned(services, plan).await?;
    cluster::settle(services).await;
    let done = fact!("role_given", nickname = player, role = role.map_or("none", Role::name));
    Ok(Answer::new(done, json!({"nickname": player, "role": role})))
}

pub async fn set_disqualified(services: &Services, player: &Nickname, disqualified: bool) -> anyhow::Result<Answer> {
    let plan = || async {
        let (read, mut transaction) = (account_of(services, player).await?, Transaction::default());
        let in_vain = if disqualified { "disqualified_already" } else { "not_disqualified" };
        ensure!(read.status.disqualified != disqualified, failure!(in_vain, nickname = player));
        let mut account = Account::clone(&read);
        account.status_mut().disqualified = disqualified;
        framework::replace_account(&mut transaction, &read, account);
        let seasons = outposts::players::set_disqualified(services, player, disqualified, &mut transaction).await?;
        news::set_hidden(services, (player, &seasons), disqualified, &mut transaction).await?;
        Ok(transaction)
    };
    commit_planned(services, plan).await?;
    cluster::settle(services).await;
    let done = fact!(if disqualified { "disqualified" } else { "requalified" }, nickname = player);
    Ok(Answer::new(done, json!({"nickname": player, "disqualified": disqualified})))
}

pub async fn erase(services: &Services, what: Writing, author: Author) -> anyhow::Result<Answer> {
    let (player, outpost) = match (author, what) {
        (Author::Player(player), _) => (player, None),
        (Author::NamerOf(id), Writing::Names) => {
            let namer = outposts::players::namer_of(services, id).await?;
            (namer.with_context(|| failure!("no_named_outpost", id))?, Some(id))
        }
        (Author::NamerOf(_), _) => bail!(failure!("no_author")),
    };
    check_known(services, &player).await?;
    let erased = match what {
        Writing::Notes => outposts::players::erase_notes(services, &player).await,
        Writing::Names => outposts::players::erase_names(services, &player, outpost).await,
        Writing::Inscriptions => {
            let mut transaction = Transaction::default();
            let count = monuments::erase_inscriptions(services, &player, &mut transaction).await?;
            framework::commit_alone(services, transaction).await.map(|()| count)
        }
    };
    let erased = erased.context(NOT_SAVED)?;
    cluster::settle(services).await;
    Ok(Answer::new(
        fact!("erased", what = word(&what), nickname = &player, count = erased as u64),
        json!({"nickname": player, "erased": erased}),
    ))
}
