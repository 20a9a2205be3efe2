//! What passes between players: [`Goods`] as a gift, a [`Lot`] on the market, and a [`Parcel`] in the post.
//!
//! Each side of a transfer is a change of one hero. The shared world commits it together with whatever holds the
//! goods in between.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Amount, Changed, Hero, Id, Nickname, Refusal, Rules, Survivor,
    action::ANY_TIME,
    backpack::Backpack,
    hero::CANNOT_CARRY_MORE,
    number::{COUNTER_MAX, add, product, top_up},
};

/// What happens when goods change hands. A lot's `id` is its number on the market.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum TradeEvent {
    Gave { to: Nickname, goods: Goods },
    LotListed { id: u64, lot: Lot, proceeds: u64 },
    LotBought { id: u64, lot: Lot },
    LotCancelled { id: u64, lot: Lot },
    Received(Box<Parcel>),
}

/// Coins and items that a hero has parted with.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct Goods {
    pub coins: u64,
    pub items: Backpack,
}

/// What a player asks to give away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    Coins(u64),
    Items(Id, Amount),
}

/// Items of one kind that the market holds for sale, at one price for all of them.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Lot {
    pub seller: Nickname,
    pub items: Backpack,
    pub price: u64,
}

/// Something that waits for a hero until they are at the base.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Parcel {
    Gift {
        from: Nickname,
        coins: u64,
        items: Backpack,
    },
    Sale {
        buyer: Nickname,
        item: Id,
        count: u64,
        coins: u64,
    },
    /// The owner's half of what their risen carried.
    Remains {
        killer: Nickname,
        items: Backpack,
    },
    Medkit {
        from: Nickname,
    },
    Bounty {
        damage: u64,
        coins: u64,
    },
    /// What was spent on a siege that was lost. The rounds are counted by the weapon that they wore down.
    Refund {
        rounds: BTreeMap<Id, u64>,
        medkits: u64,
    },
    /// What a member takes home from a season in the outpost that has this number.
    Spoils {
        outpost: u64,
        xp: u64,
        coins: u64,
        items: Backpack,
    },
}

impl Lot {
    pub fn item(&self) -> Id {
        self.items.stacks().first().map(|stack| stack.item).unwrap_or_default()
    }

    pub fn count(&self) -> u64 {
        self.items.total_count()
    }

    /// Returns what the seller gets after the market's fee.
    pub fn proceeds(&self, rules: &Rules) -> u64 {
        self.price.saturating_sub(product(self.price, &[rules.world.market.fee]))
    }
}

/// Takes a gift from its giver, and returns the goods to send.
pub fn give(survivor: &Survivor, to: &Nickname, offer: Offer, rules: &Rules) -> Result<Changed<Goods>, Refusal> {
    survivor.check_at_base()?;
    survivor.change(rules, ANY_TIME, |next, turn| {
        let goods = part_with(&mut next.hero, offer)?;
        turn.tell(TradeEvent::Gave { to: to.clone(), goods: goods.clone() });
        Ok(goods)
    })
}

/// Takes the items for a lot. The market gives the lot its number, and so makes its event.
pub fn consign(survivor: &Survivor, item: Id, amount: Amount, rules: &Rules) -> Result<Changed<Backpack>, Refusal> {
    survivor.check_at_base()?;
    survivor.change(rules, ANY_TIME, |next, _| Ok(part_with(&mut next.hero, Offer::Items(item, amount))?.items))
}

/// Pays for a lot and puts its items in the buyer's stash.
pub fn buy_lot(survivor: &Survivor, id: u64, lot: &Lot, rules: &Rules) -> Result<Changed, Refusal> {
    survivor.check_at_base()?;
    survivor.change(rules, ANY_TIME, |next, turn| {
        part_with(&mut next.hero, Offer::Coins(lot.price))?;
        accept(&mut next.hero, 0, &lot.items)?;
        turn.tell(TradeEvent::LotBought { id, lot: lot.clone() });
        Ok(())
    })
}

/// Puts a lot's items back in its seller's stash.
pub fn withdraw_lot(survivor: &Survivor, id: u64, lot: &Lot, rules: &Rules) -> Result<Changed, Refusal> {
    survivor.check_at_base()?;
    survivor.change(rules, ANY_TIME, |next, turn| {
        accept(&mut next.hero, 0, &lot.items)?;
        turn.tell(TradeEvent::LotCancelled { id, lot: lot.clone() });
        Ok(())
    })
}

/// Opens parcels, and returns the numbers of those taken. A parcel that would overflow a counter has to wait.
pub fn receive<'a>(
    survivor: &Survivor,
    parcels: impl IntoIterator<Item = (u64, &'a Parcel)>,
    rules: &Rules,
) -> Result<Changed<Vec<u64>>, Refusal> {
    survivor.check_at_base()?;
    survivor.change(rules, ANY_TIME, |next, turn| {
        let mut taken = Vec::new();
        for (id, parcel) in parcels {
            if open_parcel(&mut next.hero, parcel, rules).is_ok() {
                turn.tell(TradeEvent::Received(Box::new(parcel.clone())));
                taken.push(id);
            }
        }
        Ok(taken)
    })
}

/// Takes what is offered from the hero. Items come from the backpack and then the stash, the cheapest first.
pub(super) fn part_with(hero: &mut Hero, offer: Offer) -> Result<Goods, Refusal> {
    match offer {
        Offer::Coins(coins) => {
            Refusal::unless_affordable(coins, hero.coins)?;
            hero.coins -= coins;
            Ok(Goods { coins, ..Goods::default() })
        }
        Offer::Items(item, amount) => {
            let (owned, count) = (hero.owned(item), amount.of(hero.owned(item)).max(1));
            Refusal::NotEnoughItems { item, short_by: count.saturating_sub(owned) }.unless(count <= owned)?;
            Ok(Goods { coins: 0, items: hero.use_up(item, count) })
        }
    }
}

/// Gives a hero coins, and items for their stash, unless that would overflow a counter.
pub(super) fn accept(hero: &mut Hero, coins: u64, items: &Backpack) -> Result<(), Refusal> {
    let fits = |have: u64, more: u64| have.saturating_add(more) <= COUNTER_MAX;
    let room = items.stacks().iter().all(|stack| fits(hero.stash.count(stack.item), stack.count));
    CANNOT_CARRY_MORE.unless(room && fits(hero.coins, coins))?;
    hero.coins += coins;
    for stack in items.stacks() {
        hero.stash.put(*stack);
    }
    Ok(())
}

fn open_parcel(hero: &mut Hero, parcel: &Parcel, rules: &Rules) -> Result<(), Refusal> {
    match *parcel {
        Parcel::Gift { coins, ref items, .. } => accept(hero, coins, items)?,
        Parcel::Remains { ref items, .. } => accept(hero, 0, items)?,
        Parcel::Sale { coins, .. } | Parcel::Bounty { coins, .. } => accept(hero, coins, &Backpack::default())?,
        Parcel::Spoils { xp, coins, ref items, .. } => accept(hero, coins, items).map(|()| hero.gain_xp(xp))?,
        // The sender was refused if there was no room, so this passes the cap only in a race.
        Parcel::Medkit { .. } => hero.medkits = add(hero.medkits, 1),
        // The refund is in kind, even past the caps, because a refund in coins could be had at a profit.
        Parcel::Refund { ref rounds, medkits } => {
            (hero.ammo, hero.medkits) = (rounds.values().copied().fold(hero.ammo, add), add(hero.medkits, medkits));
            for (weapon, durability) in &mut hero.weapons {
                top_up(durability, rounds.get(weapon).copied().unwrap_or(0), rules.base.bench.durability);
            }
        }
    }
    Ok(())
}
