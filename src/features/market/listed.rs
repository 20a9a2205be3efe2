//! The document [`ListedLot`] and its lists.

use serde::{Deserialize, Serialize};

use crate::{
    account::format::stacks,
    rules::{Nickname, backpack::Backpack, trade::Lot},
    storage::{Document, Entry, List, id_of},
};

/// The lots of each item, the oldest first. The group without a name has every lot.
pub const BY_ITEM: List = List::counted("lots");
pub const BY_SELLER: List = List::plain("lots_by_seller");

/// A lot on the market. Its key is the number that players know it by.
#[derive(Clone, Deserialize, Serialize)]
pub struct ListedLot(#[serde(with = "StoredLot")] pub Lot);

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, remote = "Lot")]
struct StoredLot {
    seller: Nickname,
    #[serde(with = "stacks")]
    items: Backpack,
    price: u64,
}

impl Document for ListedLot {
    const COLLECTION: &'static str = "lots";

    fn entries(&self, key: &str) -> Vec<Entry> {
        let (lot, order) = (&self.0, [id_of(key)]);
        let mut entries = vec![BY_ITEM.entry("", &order), BY_SELLER.entry(lot.seller.key(), &order)];
        entries.extend((!lot.items.is_empty()).then(|| BY_ITEM.entry(&lot.item(), &order)));
        entries
    }
}
