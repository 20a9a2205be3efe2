//! What happens in outposts and chronicles when a player is deleted, renamed or disqualified, or their words are erased.

use super::store::{
    self,
    documents::{CHARTERS_NAMING, CHRONICLES_NAMING, Ended, Membership},
};
use crate::{
    account::Account,
    framework::{self, CommandError, PersonalData, Renaming, Services},
    rules::{
        Nickname,
        outposts::{Play, crew, moderation},
    },
    storage::{Query, StorageError, Transaction, id_of, key_of},
};

pub(super) async fn forget(
    services: &Services,
    player: &Nickname,
    transaction: &mut Transaction,
) -> Result<(), StorageError> {
    change_each(services, player, None, |play| crew::forget(play, player).map_or(0, |()| 1)).await?;
    let unname = |ended: &mut Ended| ended.0.forget(player);
    framework::rewrite_listed(services, (CHRONICLES_NAMING, player), transaction, unname).await?;
    if services.storage.exists::<Membership>(player.key()).await? {
        transaction.discard::<Membership>(player.key().clone());
    }
    Ok(())
}

pub(super) async fn rename(
    services: &Services,
    renaming: Renaming<'_>,
    transaction: &mut Transaction,
) -> Result<(), StorageError> {
    // An outpost commits by itself, so it must wait until the renaming can't be refused any more.
    if !services.storage.exists::<Account>(renaming.old.key()).await? {
        let follow = |play: &mut Play| {
            moderation::rename(play, renaming.old, renaming.new);
            1
        };
        change_each(services, renaming.old, None, follow).await?;
    }
    let follow = |ended: &mut Ended| ended.0.roster.iter_mut().flatten().for_each(|name| renaming.apply(name));
    framework::rewrite_listed(services, (CHRONICLES_NAMING, renaming.old), transaction, follow).await?;
    renaming.move_own::<Membership>(services, transaction).await
}

pub(super) async fn export(
    services: &Services,
    player: &Nickname,
    data: &mut PersonalData,
) -> Result<(), StorageError> {
    let mut outposts = Vec::new();
    for id in under_way(services, player).await? {
        let Some(snapshot) = store::load(services, id).await?.map(|live| live.latest()) else { continue };
        let (outpost, member) = (&*snapshot.outpost, snapshot.outpost.charter().id_of(player));
        let words = Vec::from_iter(member.into_iter().flat_map(|member| moderation::words_of(outpost, member)));
        let survivor = outpost.members().find(|(id, _)| Some(*id) == member).map(|(_, survivor)| survivor);
        outposts
            .push(serde_json::json!({"id": id, "name": outpost.charter().name, "survivor": survivor, "words": words}));
    }
    data.add("outposts", &outposts);
    data.add("membership", &services.storage.get::<Membership>(player.key()).await?.as_deref());
    data.add_listed::<Ended>(services, ("chronicles", CHRONICLES_NAMING), player).await
}

/// Adds to a transaction what takes a player's seasons off the leaderboards or puts them back, and returns those that move.
pub async fn set_disqualified(
    services: &Services,
    player: &Nickname,
    is_disqualified: bool,
    transaction: &mut Transaction,
) -> Result<Vec<u64>, StorageError> {
    let mut moved = Vec::new();
    for ended in services.storage.documents::<Ended>(Query::of(CHRONICLES_NAMING, player.key())).await? {
        let (mut chronicle, member) = (ended.0.clone(), ended.0.id_of(player));
        chronicle.disqualified.retain(|other| Some(*other) != member);
        moved.extend(chronicle.disqualified.is_empty().then(|| ended.id()));
        chronicle.disqualified.extend(member.filter(|_| is_disqualified));
        transaction.replace::<Ended>(&ended, Ended(chronicle));
    }
    Ok(moved)
}

/// Erases a player's messages, notices and chalked notes in every outpost, and returns how many they were.
pub async fn erase_notes(services: &Services, player: &Nickname) -> Result<u64, StorageError> {
    let erase = |play: &mut Play| moderation::member(play, player).map_or(0, |id| moderation::erase_words(play, id));
    change_each(services, player, None, erase).await
}

/// Takes away the names that a player has given to outposts, or to `only` one, and returns how many they were.
pub async fn erase_names(services: &Services, player: &Nickname, only: Option<u64>) -> Result<u64, StorageError> {
    let erase =
        |play: &mut Play| moderation::member(play, player).is_some_and(|id| moderation::erase_name(play, id)).into();
    let (mut erased, mut transaction) = (change_each(services, player, only, erase).await?, Transaction::default());
    for ended in services.storage.documents::<Ended>(Query::of(CHRONICLES_NAMING, player.key())).await? {
        let mut chronicle = ended.0.clone();
        if only.is_none_or(|only| only == ended.id())
            && ended.0.id_of(player).is_some_and(|id| chronicle.name.forget(id))
        {
            transaction.replace::<Ended>(&ended, Ended(chronicle));
            erased += 1;
        }
    }
    framework::commit_alone(services, transaction).await.map(|()| erased)
}

/// Returns who has named an outpost, whether its season is under way or over.
pub async fn namer_of(services: &Services, id: u64) -> Result<Option<Nickname>, StorageError> {
    if let Some(ended) = services.storage.get::<Ended>(&key_of(id)).await? {
        return Ok(ended.0.name.chosen_by().and_then(|member| ended.0.nickname(member)).cloned());
    }
    let Some(snapshot) = store::load(services, id).await?.map(|live| live.latest()) else { return Ok(None) };
    let charter = snapshot.outpost.charter();
    Ok(charter.name.chosen_by().and_then(|member| charter.nickname(member)).cloned())
}

async fn under_way(services: &Services, player: &Nickname) -> Result<Vec<u64>, StorageError> {
    let rows = services.storage.rows(Query::of(CHARTERS_NAMING, player.key())).await?;
    Ok(rows.iter().map(|row| id_of(row.key.split('/').next().unwrap_or_default())).collect())
}

/// Commits a change of each outpost that names a player, or of `only` one, and returns the sum of what the changes return.
async fn change_each(
    services: &Services,
    player: &Nickname,
    only: Option<u64>,
    act: impl Fn(&mut Play) -> u64,
) -> Result<u64, StorageError> {
    let mut sum = 0;
    for id in under_way(services, player).await?.into_iter().filter(|id| only.is_none_or(|only| only == *id)) {
        while let Some(live) = store::load(services, id).await? {
            match store::change(services, &live, (None, Transaction::default()), |play| Ok(act(play))).await {
                Err(CommandError::Storage(StorageError::Conflict)) => continue,
                Err(CommandError::Storage(error)) => return Err(error),
                changed => sum += changed.map_or(0, |changed| changed.value),
            }
            break;
        }
    }
    Ok(sum)
}
