//! [`Seen`] is what the screens of an outpost are drawn from, and what a typed number is looked up in.

use std::sync::{Arc, OnceLock};

use strum::VariantArray;

use super::store::Snapshot;
use crate::{
    account::Radio,
    framework::View,
    rules::{
        Id, Refusal,
        outposts::{MemberId, Order, Sight, Verb, talk::Message},
    },
};

type Checked = Vec<(Order, Option<Refusal>)>;

/// One member's picture of their outpost.
pub struct Seen {
    pub snapshot: Snapshot,
    pub me: MemberId,
    /// Whom the player ignores. A watcher has none, and is shown nobody's words.
    pub radio: Option<Arc<Radio>>,
    /// The kinds of enemy in this fight that the connection has not met before.
    pub strangers: Vec<Id>,
    /// Each verb's orders are listed and checked once, however many menus ask.
    orders: [OnceLock<Checked>; Verb::VARIANTS.len()],
}

impl Seen {
    pub fn new(snapshot: Snapshot, me: MemberId, radio: Option<Arc<Radio>>, strangers: Vec<Id>) -> Self {
        Self { snapshot, me, radio, strangers, orders: std::array::from_fn(|_| OnceLock::new()) }
    }

    pub fn of<'a>(view: &View<'a>) -> Option<&'a Self> {
        view.values.get::<Arc<Self>>().map(|seen| &**seen)
    }

    pub fn sight(&self, view: &View) -> Option<Sight<'_>> {
        self.snapshot.sight(self.me, view.now_ms)
    }

    pub fn orders(&self, view: &View, verb: Verb) -> &[(Order, Option<Refusal>)] {
        let check_all =
            |sight: Sight| sight.candidates(verb).into_iter().map(|order| (order, sight.check(order).err())).collect();
        self.orders
            .get(verb as usize)
            .map_or(&[], |known| known.get_or_init(|| self.sight(view).map(check_all).unwrap_or_default()))
    }

    /// Returns whether the player wants to read a member's words.
    pub fn shows(&self, message: &Message) -> bool {
        let author = self.snapshot.outpost.charter().nickname(message.by);
        self.radio.as_ref().zip(author).is_some_and(|(radio, author)| !radio.ignores(author))
    }
}
