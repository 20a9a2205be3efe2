//! Taking in what an operator has changed by hand, in `leaderboard.json` or in a player's records.
//!
//! An edit of a player's row is stored in their account. A row that has no readable player is an [`OrphanRow`].

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::{
    account::{Account, EDITED_RECORDS, ROWS, Standing, format::score},
    framework::{self, Context, Part, Services},
    rules::{
        Named, Nickname,
        catacombs::{Difficulty, Leaderboard, Score},
    },
    storage::{Document, Entry, Key, List, Query, StorageError, Transaction},
};

/// Rows of `leaderboard.json`, by player and difficulty.
pub type FileRows = HashMap<(Key, Difficulty), Standing>;

/// The orphans of each nickname.
const ORPHANS: List = List::plain("orphan_rows");
/// Edited records count without being settled, so a script that has edited every file needn't slow a start.
const MAX_SETTLED: u64 = 200;
const PLAYERS_PER_COMMIT: usize = 500;

/// A row that only `leaderboard.json` knew of.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct OrphanRow {
    nickname: Nickname,
    difficulty: Difficulty,
    #[serde(with = "score")]
    score: Score,
    place: u64,
}

impl OrphanRow {
    pub fn standing(&self) -> Standing {
        let (leaderboard, nickname) = (Leaderboard::Runs(self.difficulty), self.nickname.clone());
        Standing {
            leaderboard,
            nickname,
            score: self.score,
            set_at_ms: self.place,
            verified: false,
            under_way: false,
            is_bot: false,
        }
    }
}

impl Document for OrphanRow {
    const COLLECTION: &'static str = "orphan_rows";

    fn entries(&self, _: &str) -> Vec<Entry> {
        self.standing().entries().chain([ORPHANS.entry(self.nickname.key(), &[])]).collect()
    }
}

/// Gives an account the rows that the file has for it, if the file is current, and returns whether that has changed it. An
/// edited record outranks the file, and is settled, so that a later edit of its row counts too.
pub fn apply_edits(account: &mut Account, rows: &FileRows, is_current: bool) -> bool {
    // The file has no rows of a disqualified player, and that must not cost them their results.
    if account.status.disqualified {
        return false;
    }
    let mut is_changed = false;
    for difficulty in Difficulty::all() {
        let own = account.standing(Leaderboard::Runs(difficulty)).map(|own| own.score);
        let listed = rows.get(&(account.nickname.key().clone(), difficulty)).map(|row| row.score);
        let row = match account.record_was_edited(difficulty) {
            true => own,
            false if is_current && listed != own => listed,
            false => continue,
        };
        account.set_row(difficulty, row);
        is_changed = true;
    }
    is_changed
}

/// Makes the stored rows agree with the file. One that is not current can only add rows that have no player.
pub async fn adopt(services: &Services, rows: FileRows, is_current: bool) -> anyhow::Result<()> {
    let storage = &services.storage;
    let mut players: Vec<Key> = Vec::new();
    let (mut unmatched, mut owned) = (rows.clone(), foldhash::HashSet::default());
    for difficulty in Difficulty::all() {
        for stored in storage.rows(Query::of(ROWS, difficulty.name())).await? {
            let Some(row) = Standing::of_row(Leaderboard::Runs(difficulty), &stored) else { continue };
            let (player, is_orphan) = (row.nickname.key().clone(), stored.key != *row.nickname.key());
            let differs = unmatched.remove(&(player.clone(), difficulty)).map(|listed| listed.score) != Some(row.score);
            if is_orphan || differs && is_current {
                players.push(player.clone());
            }
            if !is_orphan {
                owned.insert((player, difficulty));
            }
        }
    }
    players.extend(unmatched.into_keys().map(|(player, _)| player));
    players.extend(storage.rows(Query::of(EDITED_RECORDS, "").take(MAX_SETTLED)).await?.into_iter().map(|row| row.key));
    players.sort_unstable();
    players.dedup();

    for players in players.chunks(PLAYERS_PER_COMMIT) {
        let mut transaction = Transaction::default();
        for player in players {
            let account = match storage.get::<Account>(player).await {
                Err(StorageError::Unreadable(_)) => None,
                account => account?,
            };
            for difficulty in Difficulty::all() {
                let (key, id) = (orphan_key(player, difficulty), (player.clone(), difficulty));
                let stored = storage.get::<OrphanRow>(&key).await?;
                let has_owner = account.is_some() || owned.contains(&id);
                match rows.get(&id).filter(|_| !has_owner) {
                    Some(row) if stored.as_ref().is_none_or(|stored| stored.score != row.score) => {
                        let (nickname, score, place) = (row.nickname.clone(), row.score, row.set_at_ms);
                        transaction.put::<OrphanRow>(key, OrphanRow { nickname, difficulty, score, place });
                    }
                    None if stored.is_some() && (has_owner || is_current) => transaction.discard::<OrphanRow>(key),
                    _ => {}
                }
            }
            if let Some(account) = account {
                let mut edited = Account::clone(&account);
                if apply_edits(&mut edited, &rows, is_current) {
                    transaction.replace::<Account>(&account, edited.next());
                }
            }
        }
        framework::commit_alone(services, transaction).await?;
    }
    Ok(())
}

pub async fn drop_orphans(
    services: &Services,
    player: &Nickname,
    transaction: &mut Transaction,
) -> Result<(), StorageError> {
    framework::discard_listed::<OrphanRow>(services, Query::of(ORPHANS, player.key()), transaction).await
}

/// A player's rows are their own, and not those of an earlier owner of the nickname. If this fails, the next login does it.
pub async fn drop_orphans_of_player(context: &mut Context<'_>) -> Vec<Part> {
    let (services, mut transaction) = (context.services, Transaction::default());
    if let Ok(account) = context.account().cloned()
        && drop_orphans(services, &account.nickname, &mut transaction).await.is_ok()
    {
        drop(framework::commit_alone(services, transaction).await);
    }
    Vec::new()
}

fn orphan_key(player: &str, difficulty: Difficulty) -> Key {
    format!("{player} {}", difficulty.name()).into()
}
