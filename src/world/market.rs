//! Lots at fixed prices, held until they are bought or cancelled.

use super::{Deal, Paged, Rebuff, World, commons::Commons};
use crate::{
    rules::{
        Id, Nickname,
        trade::{Lot, Parcel},
    },
    store::{Entry, Shelf},
};

const LOTS_PER_PAGE: usize = 10;

/// Which lots a player is looking at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aisle {
    #[default]
    All,
    Own,
    Item(Id),
}

impl World {
    pub fn lot(&self, id: u64) -> Result<Lot, Rebuff> {
        self.commons.lock().lots.get(id).cloned().ok_or(Rebuff::NoSuchLot)
    }

    pub fn count_lots(&self) -> u64 {
        self.commons.lock().lots.iter().len() as u64
    }

    /// Newest first.
    pub fn lots(&self, aisle: Aisle, asker: &Nickname, page: u64) -> Paged<(u64, Lot)> {
        fn paged<'a>(lots: impl Iterator<Item = (u64, &'a Lot)>, total: usize, page: u64) -> Paged<(u64, Lot)> {
            Paged::of(lots, total, page, LOTS_PER_PAGE).filter_map(|(id, lot)| Some((id, lot.clone())))
        }
        let Commons { lots, lots_by_item, .. } = &*self.commons.lock();
        match aisle {
            Aisle::All => paged(lots.iter().rev(), lots.iter().len(), page),
            Aisle::Own => paged(lots.of(asker).rev(), lots.of(asker).count(), page),
            Aisle::Item(item) => {
                let ids = lots_by_item.get(&item);
                let found = ids.into_iter().flatten().rev().filter_map(|id| Some((*id, lots.get(*id)?)));
                paged(found, ids.map_or(0, |ids| ids.len()), page)
            }
        }
    }
}

impl Deal<'_> {
    /// Returns the lot's number.
    pub fn list_lot(&mut self, lot: Lot) -> Result<u64, Rebuff> {
        let (most, commons) = (self.world.rules.world.market.lots_per_player, &mut *self.world.commons.lock());
        if commons.lots.of(&lot.seller).count() as u64 >= most {
            return Err(Rebuff::TooManyLots { most });
        }
        Ok(self.draft.add(commons, Entry::Lot(lot)))
    }

    /// Of several who want one lot at once, one gets it. Without a buyer it is cancelled.
    pub fn close_lot(&mut self, id: u64, buyer: Option<&Nickname>) -> Result<(), Rebuff> {
        let commons = &mut *self.world.commons.lock();
        let Some(Entry::Lot(lot)) = self.draft.take(commons, Shelf::Market, id) else { return Err(Rebuff::NoSuchLot) };
        if let Some(buyer) = buyer.cloned() {
            let sale =
                Parcel::Sale { buyer, item: lot.item(), count: lot.count(), coins: lot.proceeds(&self.world.rules) };
            self.draft.deliver(commons, lot.seller, sale);
        }
        Ok(())
    }
}
