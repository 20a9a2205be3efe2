//! What a season's end commits besides removing its outpost: the chronicle, the rewards and any record.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    chronicle::RankedChronicle,
    store::{
        MembershipDraft, Snapshot,
        documents::{Ended, Membership, RANKS},
    },
};
use crate::{
    account::Account,
    features::{
        news::{self, Story},
        parcels,
    },
    framework::{self, Audience, Push, Relayed, Services, View},
    rules::{
        Id, Named, Nickname,
        backpack::{Backpack, Stack},
        outposts::{Chronicle, Name, Reward, Verdict, tables::Tables},
        trade::Parcel,
    },
    storage::{Query, StorageError, Transaction, key_of},
    text::{Fact, Tone, fact},
};

/// Tells everyone of a new first place.
#[derive(Deserialize, Serialize)]
pub struct Record(Arc<RankedChronicle>);

/// Returns the chronicle, of which the crew is yet to be told. An outpost that everyone has left ends without one.
pub async fn close(
    services: &Services,
    transaction: &mut Transaction,
    snapshot: &Snapshot,
) -> Result<Option<Arc<RankedChronicle>>, StorageError> {
    let (id, tables) = (snapshot.outpost.charter().id, &snapshot.content.tables);
    let Some(mut chronicle) = Chronicle::of(&snapshot.outpost, tables) else { return Ok(None) };
    for (id, player) in (0..).zip(&chronicle.roster) {
        if let Some(player) = player
            && let Ok(Some(account)) = services.storage.get::<Account>(player.key()).await
            && account.status.disqualified
        {
            chronicle.disqualified.push(id);
        }
    }
    let ended = Arc::new(Ended(chronicle));
    let chronicle = &ended.0;
    for veteran in &chronicle.crew {
        if let Some(player) = chronicle.nickname(veteran.id)
            && let Some(player) = &framework::expect_holder(services, transaction, player).await?
        {
            let mut membership = MembershipDraft::read(services, player).await?;
            honour(&mut membership.next, (id, chronicle), veteran.reward, tables);
            membership.next.has_missed_the_end = !snapshot.present.contains(&veteran.id);
            membership.write(transaction);
            parcels::send(services, transaction, player, spoils(id, veteran.reward, tables)).await?;
        }
    }
    transaction.put::<Ended>(key_of(id), ended.clone());
    let above = Query::of(RANKS, chronicle.pace.name()).before(&ended.order(id));
    let rank = services.storage.count(above.clone()).await? + 1;
    let told = Arc::new(RankedChronicle { id, ended: ended.clone(), content: Some(snapshot.content.clone()), rank });
    if is_a_record(&told) {
        transaction.expect_at_most(above, 0);
        let Chronicle { pace, tier, score, .. } = *chronicle;
        news::publish(services, transaction, Story::OutpostRecord { outpost: id, pace, tier, score }).await?;
    }
    Ok(Some(told))
}

/// Tells everyone of a record. It comes after the crew's own tidings, so that it doesn't give their end away.
pub fn announce(transaction: &mut Transaction, told: Option<Arc<RankedChronicle>>) {
    if let Some(told) = told.filter(|told| is_a_record(told)) {
        framework::notify(transaction, Audience::Everyone, Record(told));
    }
}

/// A crew that has not stood through one night has set no record, even on an empty leaderboard.
fn is_a_record(told: &RankedChronicle) -> bool {
    told.rank == 1
        && told.ended.0.disqualified.is_empty()
        && (told.ended.0.nights > 0 || told.ended.0.verdict == Verdict::Evacuated)
}

fn honour(membership: &mut Membership, (id, chronicle): (u64, &Chronicle), reward: Reward, tables: &Tables) {
    let rank = |title: &Option<Id>| tables.trophies.ids().position(|trophy| Some(trophy) == *title);
    membership.set(chronicle.pace, None);
    membership.last = Some(id);
    membership.title = std::cmp::max_by_key(reward.trophy, membership.title, rank);
    membership.tier_won = membership.tier_won.max(if reward.opens_a_tier { chronicle.tier } else { 0 });
}

fn spoils(outpost: u64, Reward { xp, coins, trophy, .. }: Reward, tables: &Tables) -> Parcel {
    let mut items = Backpack::default();
    if let Some(trophy) = trophy.and_then(|trophy| tables.trophies.get(trophy)) {
        items.put(Stack { item: trophy.id, count: 1, price: trophy.price.unsigned_abs() });
    }
    Parcel::Spoils { outpost, xp: xp.unsigned_abs(), coins: coins.unsigned_abs(), items }
}

impl Relayed for Record {
    const KIND: &'static str = "outpost_record";
}

impl Push for Record {
    fn describe(&self, view: &View) -> (Tone, Fact) {
        let (name, Chronicle { pace, tier, score, verdict, .. }) =
            (self.0.teller(view).outpost_name(), &self.0.ended.0);
        let (outpost, pace, outcome) = (self.0.id, pace.name(), verdict.name());
        (Tone::Loot, fact!("outpost_record", outpost, name, pace, tier = *tier, score = *score, outcome))
    }

    /// A name that a player has chosen is that player's words.
    fn speaker(&self) -> Option<&Nickname> {
        let chronicle = &self.0.ended.0;
        if let Name::Chosen { by, .. } = chronicle.name { chronicle.nickname(by) } else { None }
    }
}
