//! A [`Push`] is what reaches a player without their asking. A transaction can send one to an [`Audience`].

use std::sync::Arc;

use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize};

use super::{Context, Fields, Relayed, Room, Services, View, cluster::relay::to_rooms, online::Online};
use crate::{
    account::Account,
    rules::Nickname,
    storage::{Message, Recipients, StorageError, Transaction},
    text::{Canvas, Fact, Tone},
};

/// The work of making up for a push that was not shown.
pub type MakeUp<'a> = BoxFuture<'a, Result<(), StorageError>>;

/// A message that is not a reply.
pub trait Push: Send + Sync {
    /// Returns the push as JSON has it. Its sentence is the message `push-NAME`.
    fn describe(&self, view: &View) -> (Tone, Fact);

    fn write(&self, canvas: &mut Canvas, view: &View) {
        let (tone, fact) = self.describe(view);
        for view in view.translations() {
            canvas.quote(tone, view.words().fact("push", &fact).trim());
        }
    }

    /// Adds any JSON fields that its fact doesn't have.
    fn json(&self, _view: &View, _json: &mut Fields) {}

    /// Returns whose words these are, if the push is chat. `quiet` and `ignore` hide chat.
    fn speaker(&self) -> Option<&Nickname> {
        None
    }

    /// Runs when the push reaches a player's connection, and returns whether to show it.
    fn arrive(&self, _context: &mut Context) -> bool {
        true
    }

    /// Returns whether [`Self::missed`] has something to do, so that the push must outlast a server that dies before it is shown.
    fn is_lasting(&self) -> bool {
        false
    }

    /// Returns what to do about a push whose player left before it was shown.
    fn missed<'a>(&'a self, _services: &'a Services, _player: &'a Account) -> Option<MakeUp<'a>> {
        None
    }
}

/// A fact is the simplest push.
impl Push for (Tone, Fact) {
    fn describe(&self, _: &View) -> (Tone, Fact) {
        self.clone()
    }
}

/// Who gets a push. Only players who are online get it.
#[derive(Clone, Deserialize, Serialize)]
pub enum Audience {
    Everyone,
    EveryoneBut(Nickname),
    Player(Nickname),
}

/// The notice that the storage hands back once its transaction is durable.
pub(super) struct Addressed(pub Audience, pub Arc<dyn Push>);

impl Audience {
    /// Hands a push to those of the audience who are on this server.
    pub(super) fn deliver(&self, online: &Online, push: &Arc<dyn Push>) {
        match self {
            Self::Everyone => online.broadcast(push, None),
            Self::EveryoneBut(speaker) => online.broadcast(push, Some(speaker)),
            Self::Player(player) => online.send(player, push),
        }
    }
}

/// Has a push sent, on every server, once `transaction` is durable. Its feature declares its [`super::Reception`].
pub fn notify(transaction: &mut Transaction, audience: Audience, push: impl Push + Relayed) {
    let push = Arc::new(push);
    transaction.notify(Addressed(audience.clone(), push.clone()));
    relay(transaction, audience, push);
}

/// Does the same on this server alone, for a push that other servers make for themselves.
pub fn notify_here(transaction: &mut Transaction, audience: Audience, push: impl Push + 'static) {
    transaction.notify(Addressed(audience, Arc::new(push)));
}

/// Has a push sent to those of its audience who are on other servers.
pub(super) fn relay<P: Push + Relayed>(transaction: &mut Transaction, audience: Audience, push: Arc<P>) {
    transaction.relay(move || {
        let (body, is_lasting) = ((&audience, &push), push.is_lasting());
        match &audience {
            Audience::Player(player) => Message { is_lasting, ..to_rooms(P::KIND, &[Room::seat_of(player)], &body) },
            _ => Message { to: Recipients::All, ..to_rooms(P::KIND, &[], &body) },
        }
    });
}

/// Takes in a push from another server. Its player may have left this one meanwhile.
pub(super) fn receive(services: &Services, audience: Audience, push: Arc<dyn Push>) {
    match (audience, &services.cluster) {
        // Making up for it takes a commit, which would wait for this call.
        (Audience::Player(player), Some(cluster)) if push.is_lasting() && !services.online.has(&player) => {
            cluster.missed.note(player, push);
        }
        (audience, _) => audience.deliver(&services.online, &push),
    }
}

/// Makes up for a push that a player has not seen. On a database, it is tried again later if that fails.
pub async fn make_up_for(services: &Services, player: &Account, push: Arc<dyn Push>) {
    let Some(make_up) = push.missed(services, player) else { return };
    if let (Err(_), Some(cluster)) = (make_up.await, &services.cluster) {
        cluster.missed.note(player.nickname.clone(), push);
    }
}
