//! Gifts, the market, and claiming what has come by post.

use super::{Link, Player, pastime::Pastime};
use crate::rules::trade::TradeEvent;
use crate::{
    rules::{
        Event, Refusal,
        number::COUNTER_MAX,
        trade::{Goods, Lot, Parcel},
    },
    session::{Denial, Screen, Trade},
    view::{Browsing, Message, Reply},
};

impl<L: Link> Player<'_, L> {
    pub(super) async fn trade(&mut self, request: Trade) -> Result<Reply, Denial> {
        let (world, rules, account) = (&self.services.world, &self.services.content.rules, self.at_base()?.clone());
        let (me, survivor, mut deal) = (&account.nickname, &account.survivor, world.deal());
        let (next, events) = match request {
            Trade::Browse(aisle) => return Ok(self.browse(Browsing { aisle, page: 1 })),
            Trade::Page(page) => {
                let Browsing { aisle, page: shown } = self.browsing();
                let lots = world.lots(aisle, me, shown);
                return Ok(self.browse(Browsing { aisle, page: page.unwrap_or(lots.page % lots.pages + 1) }));
            }
            Trade::Give(to, offer) => {
                let to = Some(self.other_player(&to).await?)
                    .filter(|to| !to.radio.ignores(me))
                    .ok_or(Denial::GiftRefused)?
                    .nickname
                    .clone();
                let given = crate::rules::trade::give(survivor, &to, offer, rules)?;
                self.spend_a_message()?;
                let Goods { coins, items } = given.outcome;
                deal.send_gift(&to, me, Parcel::Gift { from: me.clone(), coins, items })?;
                return self.conclude(given.survivor, given.events, &mut deal).await;
            }
            Trade::Sell { price: price @ ..=COUNTER_MAX, item, amount } => {
                let consigned = crate::rules::trade::consign(survivor, item, amount, rules)?;
                let lot = Lot { seller: me.clone(), items: consigned.outcome, price };
                let (id, proceeds) = (deal.list_lot(lot.clone())?, lot.proceeds(rules));
                (
                    consigned.survivor,
                    [vec![Event::Trade(TradeEvent::LotListed { id, lot, proceeds })], consigned.events].concat(),
                )
            }
            Trade::Sell { .. } => return Err(Refusal::TooMany { most: COUNTER_MAX }.into()),
            Trade::Buy { lot: id } => {
                let lot = Some(world.lot(id)?).filter(|lot| !lot.seller.is(me)).ok_or(Denial::OwnLot)?;
                let bought = crate::rules::trade::buy_lot(survivor, id, &lot, rules)?;
                deal.close_lot(id, Some(me))?;
                (bought.survivor, bought.events)
            }
            Trade::Cancel { lot: id } => {
                let lot = Some(world.lot(id)?).filter(|lot| lot.seller.is(me)).ok_or(Denial::NotYourLot)?;
                let withdrawn = crate::rules::trade::withdraw_lot(survivor, id, &lot, rules)?;
                deal.close_lot(id, None)?;
                (withdrawn.survivor, withdrawn.events)
            }
        };
        let reply = self.conclude(next, events, &mut deal).await?;
        self.open(Screen::Market);
        Ok(reply)
    }

    pub(super) fn has_post(&self) -> bool {
        self.post_waiting && self.at_base().is_ok()
    }

    /// Claims what is waiting and pushes word of it. Returns whether there was any.
    pub(super) async fn collect_post(&mut self) -> bool {
        let received = if self.has_post() { Box::pin(self.claim_post()).await } else { return false };
        received.iter().for_each(|event| self.push(Message::Event(event)));
        !received.is_empty()
    }

    /// What can't be claimed now is tried again with the next command.
    pub(super) async fn claim_post(&mut self) -> Vec<Event> {
        let (world, Ok(account)) = (&self.services.world, self.account().cloned()) else { return Vec::new() };
        let (parcels, mut deal) = (world.parcels_for(&account.nickname), world.deal());
        self.post_waiting = !parcels.is_empty();
        let listed = parcels.iter().map(|(id, parcel)| (*id, parcel));
        let received = self
            .post_waiting
            .then(|| crate::rules::trade::receive(&account.survivor, listed, &self.services.content.rules).ok());
        let Some(received) = received.flatten().filter(|received| !received.outcome.is_empty()) else {
            return Vec::new();
        };
        let all_fit = received.outcome.len() == parcels.len();
        deal.claim_parcels(received.outcome);
        if self.settle(account.with(received.survivor).into(), &[], &mut deal).await.is_err() {
            return Vec::new();
        }
        self.post_waiting = !all_fit;
        self.show_on_the_wall();
        received.events
    }

    fn browsing(&self) -> Browsing {
        match self.pastime.as_deref() {
            Some(Pastime::Market(browsing)) => *browsing,
            _ => Browsing::default(),
        }
    }

    fn browse(&mut self, browsing: Browsing) -> Reply {
        self.pastime = Some(Box::new(Pastime::Market(browsing)));
        self.open(Screen::Market)
    }
}
