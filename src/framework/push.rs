//! A [`Push`] is what reaches a player without their asking. A transaction can send one to an [`Audience`].

use std::sync::Arc;

use futures_util::future::BoxFuture;

use super::{Context, Fields, Services, View};
use crate::{
    account::Account,
    rules::Nickname,
    storage::Transaction,
    text::{Canvas, Fact, Tone},
};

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

    /// Returns what to do about a push whose player left before it was shown.
    fn missed<'a>(&'a self, _services: &'a Services, _player: &'a Account) -> Option<BoxFuture<'a, ()>> {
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
pub enum Audience {
    Everyone,
    Player(Nickname),
}

/// The notice that the storage hands back once its transaction is durable.
pub(super) struct Addressed(pub Audience, pub Arc<dyn Push>);

/// Has a push sent once `transaction` is durable.
pub fn notify(transaction: &mut Transaction, audience: Audience, push: impl Push + 'static) {
    transaction.notify(Addressed(audience, Arc::new(push)));
}
