//! What passes between players. Each side of a transfer is a change of one hero; the world commits
//! it together with whatever holds the goods in between.

use std::collections::BTreeMap;

use super::{
    Amount, Changed, Event, Hero, Id, Nickname, Refusal, Rules, Situation, Survivor,
    backpack::Backpack,
    number::{COUNTER_MAX, add, product, top_up},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Goods {
    pub coins: u64,
    pub items: Backpack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    Coins(u64),
    Items(Id, Amount),
}

/// Items of one kind, held by the market.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lot {
    pub seller: Nickname,
    pub items: Backpack,
    pub price: u64,
}

/// What waits for a hero until they are at the base.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// What was spent on a siege that was lost: rounds, by the weapon that they wore, and medkits.
    Refund {
        rounds: BTreeMap<Id, u64>,
        medkits: u64,
    },
}

impl Lot {
    pub fn item(&self) -> Id {
        self.items.stacks().first().map(|stack| stack.item).unwrap_or_default()
    }

    pub fn count(&self) -> u64 {
        self.items.total_count()
    }

    pub fn proceeds(&self, rules: &Rules) -> u64 {
        self.price.saturating_sub(product(self.price, &[rules.world.market.fee]))
    }
}

impl Survivor {
    pub fn check_at_base(&self) -> Result<(), Refusal> {
        Refusal::NotNow.unless(self.situation() == Situation::Base)
    }

    pub fn give(&self, to: &Nickname, offer: Offer, rules: &Rules) -> Result<Changed<Goods>, Refusal> {
        self.check_at_base()?;
        self.change(rules, |next, turn| {
            let goods = next.hero.part_with(offer)?;
            turn.tell(Event::Gave { to: to.clone(), goods: goods.clone() });
            Ok(goods)
        })
    }

    /// Takes the items for a lot. Its number, and so its event, is the market's to give.
    pub fn consign(&self, item: Id, amount: Amount, rules: &Rules) -> Result<Changed<Backpack>, Refusal> {
        self.check_at_base()?;
        self.change(rules, |next, _| Ok(next.hero.part_with(Offer::Items(item, amount))?.items))
    }

    pub fn buy_lot(&self, id: u64, lot: &Lot, rules: &Rules) -> Result<Changed, Refusal> {
        self.check_at_base()?;
        self.change(rules, |next, turn| {
            next.hero.part_with(Offer::Coins(lot.price))?;
            next.hero.accept(0, &lot.items)?;
            turn.tell(Event::LotBought { id, lot: lot.clone() });
            Ok(())
        })
    }

    pub fn withdraw_lot(&self, id: u64, lot: &Lot, rules: &Rules) -> Result<Changed, Refusal> {
        self.check_at_base()?;
        self.change(rules, |next, turn| {
            next.hero.accept(0, &lot.items)?;
            turn.tell(Event::LotCancelled { id, lot: lot.clone() });
            Ok(())
        })
    }

    /// Returns the numbers of the parcels taken. One that would overflow a counter has to wait.
    pub fn receive<'a>(
        &self,
        parcels: impl IntoIterator<Item = (u64, &'a Parcel)>,
        rules: &Rules,
    ) -> Result<Changed<Vec<u64>>, Refusal> {
        self.check_at_base()?;
        self.change(rules, |next, turn| {
            let fitting = parcels.into_iter().filter(|(_, parcel)| next.hero.unwrap(parcel, rules).is_ok());
            let told = fitting.inspect(|(_, parcel)| turn.tell(Event::Received(Box::new((*parcel).clone()))));
            Ok(told.map(|(id, _)| id).collect())
        })
    }
}

impl Hero {
    /// Items come from the backpack, then the stash, cheapest first.
    pub(super) fn part_with(&mut self, offer: Offer) -> Result<Goods, Refusal> {
        match offer {
            Offer::Coins(coins) => {
                Refusal::unless_affordable(coins, self.coins)?;
                self.coins -= coins;
                Ok(Goods { coins, ..Goods::default() })
            }
            Offer::Items(item, amount) => {
                let (owned, count) = (self.owned(item), amount.of(self.owned(item)).max(1));
                Refusal::NotEnoughItems { item, short_by: count.saturating_sub(owned) }.unless(count <= owned)?;
                Ok(Goods { coins: 0, items: self.use_up(item, count) })
            }
        }
    }

    fn accept(&mut self, coins: u64, items: &Backpack) -> Result<(), Refusal> {
        let fits = |have: u64, more: u64| have.saturating_add(more) <= COUNTER_MAX;
        let room = items.stacks().iter().all(|stack| fits(self.stash.count(stack.item), stack.count));
        Refusal::CannotCarryMore.unless(room && fits(self.coins, coins))?;
        self.coins += coins;
        items.stacks().iter().for_each(|stack| self.stash.put(*stack));
        Ok(())
    }

    fn unwrap(&mut self, parcel: &Parcel, rules: &Rules) -> Result<(), Refusal> {
        match *parcel {
            Parcel::Gift { coins, ref items, .. } => self.accept(coins, items)?,
            Parcel::Remains { ref items, .. } => self.accept(0, items)?,
            Parcel::Sale { coins, .. } | Parcel::Bounty { coins, .. } => self.accept(coins, &Backpack::default())?,
            // The sender was refused if there was no room, so this passes the cap only in a race.
            Parcel::Medkit { .. } => self.medkits = add(self.medkits, 1),
            // In kind, even past the caps: coins for them could be had at a profit.
            Parcel::Refund { ref rounds, medkits } => {
                (self.ammo, self.medkits) = (rounds.values().copied().fold(self.ammo, add), add(self.medkits, medkits));
                for (weapon, durability) in &mut self.weapons {
                    top_up(durability, rounds.get(weapon).copied().unwrap_or(0), rules.base.bench.durability);
                }
            }
        }
        Ok(())
    }
}
