//! One change of an outpost is one transaction: the parts that differ, the memberships that it ends, and the pushes.

use std::sync::Arc;

use super::{
    Live, MembershipDraft, Snapshot,
    documents::{Head, StoredContent, StoredPart},
    relay,
};
use crate::{
    features::outposts::{
        ending,
        update::{self, Tidings},
    },
    framework::{self, CommandError, Services},
    rules::{
        NOT_NOW, Nickname,
        outposts::{Founding, MemberId, Now, Outpost, Pace, Part, PartKey, Play, Told, timers},
    },
    storage::{StorageError, Stored, Transaction, key_of},
};

/// What a committed change has come to.
pub struct Changed<T> {
    pub value: T,
    /// What the player who has made the change is to be told. Everyone else has had it as pushes.
    pub tidings: Vec<Tidings>,
    pub snapshot: Snapshot,
}

/// Commits a new outpost with its founder in it, together with `transaction`.
pub async fn found(
    services: &Services,
    founding: Founding,
    mut transaction: Transaction,
    enrol: impl FnOnce(&mut Play) -> Result<MemberId, CommandError>,
) -> Result<Arc<Live>, CommandError> {
    let (content, now, key) =
        (services.content.outposts.clone(), Now { ms: services.now_ms(), present: &[] }, key_of(founding.id));
    let mut outpost = Outpost::found(founding, &content.tables, now.ms);
    enrol(&mut Play::new(&mut outpost, &content.tables, now))?;
    if !services.storage.exists::<StoredContent>(&key_of(content.id)).await? {
        transaction.put::<StoredContent>(key_of(content.id), StoredContent(content.sources.clone()));
    }
    for part in outpost.parts_not_in(None) {
        transaction.put::<StoredPart>(StoredPart::key(founding.id, part.key()), StoredPart(part));
    }
    let document = Arc::new(Head::next(&mut outpost, &content.tables));
    transaction.insert::<Head>(key.clone(), document.clone());
    let version = services.storage.commit(transaction).await?;
    Ok(super::keep(services, Live::new(Stored { key, version, document }, outpost, content)))
}

/// Lets `act` change an outpost, and commits that together with `transaction`. After a conflict the outpost has been read
/// again, so the caller can start over.
pub async fn change<T>(
    services: &Services,
    live: &Live,
    (actor, mut transaction): (Option<&Nickname>, Transaction),
    act: impl FnOnce(&mut Play) -> Result<T, CommandError>,
) -> Result<Changed<T>, CommandError> {
    let _turn = services.storage.wait_for(&live.turn).await?;
    let ((before, head), now_ms) =
        (Some(live.for_a_change()).filter(|_| !live.is_gone()).ok_or(NOT_NOW)?, services.now_ms());
    let (tables, mut outpost) = (&before.content.tables, Outpost::clone(&before.outpost));
    let mut play = Play::new(&mut outpost, tables, Now { ms: now_ms, present: &before.present });
    let (value, told) = (act(&mut play)?, play.told);
    live.wake_at(timers::next_due_ms(&outpost, tables, now_ms).unwrap_or(u64::MAX));
    let parts = outpost.parts_not_in(Some(&before.outpost));
    let is_gone = outpost.verdict().is_some() || outpost.members().next().is_none();
    if parts.is_empty() && told.is_empty() && !is_gone {
        framework::commit_alone(services, transaction).await?;
        return Ok(Changed { value, tidings: Vec::new(), snapshot: before });
    }

    let document = Arc::new(Head::next(&mut outpost, tables));
    let snapshot = Snapshot { outpost: Arc::new(outpost), ..before.clone() };
    let mut tidings: Vec<_> =
        told.into_iter().map(|Told { to, what }| (to, Tidings::Happening(Arc::new(what)))).collect();
    for (id, member) in before.outpost.members().filter(|(id, _)| snapshot.outpost.member(*id).is_none()) {
        transaction.discard::<StoredPart>(StoredPart::key(live.id, ("member", id)));
        release(services, &mut transaction, &snapshot.outpost, id, member.daylight).await?;
    }
    let mut end = None;
    if is_gone {
        transaction.remove(&head);
        for part in snapshot.outpost.parts_not_in(None) {
            transaction.discard::<StoredPart>(StoredPart::key(live.id, part.key()));
        }
        end = Box::pin(ending::close(services, &mut transaction, &snapshot)).await?;
        let crew = snapshot.outpost.members().map(|(id, _)| id).collect();
        tidings.extend(end.clone().map(|told| (crew, Tidings::End(told))));
    } else {
        transaction.replace::<Head>(&head, document.clone());
        write_parts(&mut transaction, &before.outpost, parts);
    }
    let own = update::send(&mut transaction, &snapshot, &tidings, actor);
    relay::send(
        &mut transaction,
        (before.outpost.clone(), snapshot.outpost.clone()),
        (document.clone(), is_gone),
        tidings,
    );
    ending::announce(&mut transaction, end);
    match services.storage.commit(transaction).await {
        Ok(version) => live.take_on(Stored { key: head.key, version, document }, &snapshot.outpost),
        // Another server's message may have brought the latest state already.
        Err(StorageError::Conflict) if live.for_a_change().1.version == head.version => {
            Box::pin(super::read_again(services, live)).await?;
            return Err(StorageError::Conflict.into());
        }
        Err(error) => return Err(error.into()),
    }
    if is_gone {
        live.mark_gone();
    }
    Ok(Changed { value, tidings: own, snapshot })
}

fn write_parts(transaction: &mut Transaction, before: &Outpost, parts: Vec<Part>) {
    for part in parts {
        let key: PartKey = part.key();
        let has_new_entries = match part {
            Part::Charter(_) => true,
            Part::Member(id, _) => before.member(id).is_none(),
            _ => false,
        };
        let (key, document) = (StoredPart::key(before.charter().id, key), StoredPart(part));
        if has_new_entries {
            transaction.put::<StoredPart>(key, document)
        } else {
            transaction.overwrite(key, document)
        }
    }
}

/// Ends the membership of someone who has left before the season's end.
async fn release(
    services: &Services,
    transaction: &mut Transaction,
    outpost: &Outpost,
    id: MemberId,
    daylight: i64,
) -> Result<(), StorageError> {
    let (Some(player), pace) = (outpost.charter().nickname(id), outpost.charter().pace) else { return Ok(()) };
    let mut membership = MembershipDraft::read(services, player).await?;
    membership.next.set(pace, None);
    if pace == Pace::Slow {
        membership.next.resigned = Some((services.now_ms(), daylight));
    }
    if framework::expect_player(services, transaction, player).await? {
        membership.write(transaction);
    }
    Ok(())
}
