//! The game's events, as facts and as sentences.

use std::collections::BTreeMap;

use super::{
    page::{Page, Row, Tone},
    words::{Fact, Value, Words, coins, fact, key, mode, name, say},
};
use crate::rules::base::buyer::BuyerEvent;
use crate::rules::base::crafting::CraftingEvent;
use crate::rules::base::farm::FarmEvent;
use crate::rules::base::rest::HomeEvent;
use crate::rules::base::workshop::WorkshopEvent;
use crate::rules::catacombs::RunEvent;
use crate::rules::catacombs::daily::DailyEvent;
use crate::rules::hero::HeroEvent;
use crate::rules::hunts::combat::CombatEvent;
use crate::rules::hunts::hunt::HuntEvent;
use crate::rules::hunts::risen::RisenEvent;
use crate::rules::hunts::stealth::StealthEvent;
use crate::rules::levels::LevelEvent;
use crate::rules::siege::SiegeEvent;
use crate::rules::trade::TradeEvent;
use crate::rules::{
    Event, Named,
    backpack::Stack,
    base::crafting::StashDirection,
    base::workshop::Supply,
    catacombs::Find,
    number::add,
    trade::{Lot, Parcel},
};

/// The names and fields here are JSON mode's, so they may only be added to.
pub fn describe(event: &Event, words: Words) -> Fact {
    use Value::{Count, Name};
    let find = |find: Find| Name("find", crate::rules::Id::of(find.name()));
    match *event {
        Event::Workshop(WorkshopEvent::Bought { supply, count, coins: paid }) => {
            fact!("bought", supply = supply.name(), count = Count(unit(supply), count), coins = coins(paid))
        }
        Event::Workshop(WorkshopEvent::Repaired { weapon, coins: paid }) => {
            fact!("repaired", weapon = Name("weapon", weapon), coins = coins(paid))
        }
        Event::Workshop(WorkshopEvent::ArmourWorn { armour }) => {
            fact!("armour_worn", armour = Value::LowerName("armour", armour))
        }
        Event::Workshop(WorkshopEvent::WeaponBought { weapon, coins: paid }) => {
            fact!("weapon_bought", weapon = Name("weapon", weapon), coins = coins(paid))
        }
        Event::Workshop(WorkshopEvent::WeaponTaken { weapon }) => {
            fact!("weapon_taken", weapon = Name("weapon", weapon))
        }
        Event::Buyer(BuyerEvent::Sold { coins: paid, remark, .. }) => {
            let line = words.0.remark(remark.topic, remark.index).unwrap_or_default().into_owned();
            fact!("sold", coins = coins(paid), line)
        }
        Event::Home(HomeEvent::Rested { energy, gained }) => fact!("rested", energy, gained),
        Event::Level(LevelEvent::LevelUp { level }) => fact!("level_up", level),
        Event::Level(LevelEvent::GiftTaken { gift }) => fact!("gift", gift = name("gift", gift)),
        Event::Crafting(CraftingEvent::Unpacked { item, packs, supply, count }) => {
            let (item, count) = (Value::LowerName("item", item), Count(unit(supply), count));
            fact!("unpacked", item, packs, supply = supply.name(), count)
        }
        Event::Crafting(CraftingEvent::Attached { attachment, weapon, coins: paid }) => {
            let attachment = Value::LowerName("attachment", attachment);
            fact!("attached", attachment, weapon = Name("weapon", weapon), coins = coins(paid))
        }
        Event::Crafting(CraftingEvent::Hauled { haul, stack: Stack { item, count, price } }) => {
            let stashed = fact!("stashed", item = Value::LowerName("item", item), count, price);
            if haul == StashDirection::Put { stashed } else { Fact { name: "unstashed", ..stashed } }
        }
        Event::Crafting(CraftingEvent::StashAdvice { item }) => {
            fact!("stash_advice", item = Value::LowerName("item", item))
        }
        Event::Farm(FarmEvent::RigBuilt { rigs, coins: paid }) => fact!("rig_built", rigs, coins = coins(paid)),
        Event::Farm(FarmEvent::FarmCharged { batteries, lasts_ms: ms }) => {
            fact!("farm_charged", batteries, lasts_ms = Value::Duration { ms })
        }
        Event::Farm(FarmEvent::Collected { coins: mined }) => fact!("collected", coins = coins(mined)),

        Event::Hunt(HuntEvent::HuntStarted { hunt }) => fact!("hunt_started", hunt = Name("hunt", hunt)),
        Event::Hunt(HuntEvent::ZombiesActive) => fact!("zombies_active"),
        Event::Hunt(HuntEvent::Crate { loot: Stack { item, count, price }, xp, number }) => {
            fact!("crate", item = Name("item", item), count, price = coins(price), xp, number)
        }
        Event::Hero(HeroEvent::Healed { hp }) => fact!("healed", hp),
        Event::Hunt(HuntEvent::HuntEnded { backpack_worth }) => fact!("hunt_ended", backpack_worth),
        Event::Combat(CombatEvent::Zombie { kind }) => fact!("zombie", kind = Name("zombie", kind)),
        Event::Combat(CombatEvent::Hit { part, damage, left }) => fact!("hit", part = part.name(), damage, left),
        Event::Combat(CombatEvent::InstantKill) => fact!("instant_kill"),
        Event::Combat(CombatEvent::DoubleShot) => fact!("double_shot"),
        Event::Combat(CombatEvent::Miss) => fact!("miss"),
        Event::Combat(CombatEvent::Struck { damage }) => fact!("struck", damage),
        Event::Combat(CombatEvent::Kill { xp }) => fact!("kill", xp),
        Event::Combat(CombatEvent::Retreated) => fact!("retreated"),
        Event::Combat(CombatEvent::RetreatFailed) => fact!("retreat_failed"),
        Event::Combat(CombatEvent::Panicked) => fact!("panicked"),
        Event::Stealth(StealthEvent::Lurker) => fact!("lurker"),
        Event::Stealth(StealthEvent::Evaded { tactic, xp }) => fact!("evaded", action = tactic.name(), xp),
        Event::Stealth(StealthEvent::StoneMissed { threat }) => fact!("stone_missed", threat),
        Event::Stealth(StealthEvent::Caught { damage }) => fact!("caught", damage),
        Event::Hero(HeroEvent::Death { coins_lost }) => fact!("death", coins_lost = coins(coins_lost)),

        Event::Run(RunEvent::LevelEntered { depth }) => fact!("level_entered", level = depth),
        Event::Run(RunEvent::Explored { cells }) => fact!("explored", cells = Count("cells", cells)),
        Event::Run(RunEvent::Bumped) => fact!("bumped"),
        Event::Run(RunEvent::Found { find: thing, amount }) => fact!("found", thing = find(thing), amount),
        Event::Run(RunEvent::LeftBehind { find: thing }) => fact!("left_behind", thing = find(thing)),
        Event::Run(RunEvent::Tower) => fact!("tower"),
        Event::Run(RunEvent::Enemy { kind, keeper }) => fact!("enemy", kind = name("enemy", kind), keeper),
        Event::Run(RunEvent::Blow { weapon, damage, left }) => fact!("blow", weapon = weapon.name(), damage, left),
        Event::Run(RunEvent::WeaponSpent { weapon }) => fact!("weapon_spent", weapon = weapon.name()),
        Event::Run(RunEvent::Boosted { kit }) => fact!("boosted", thing = kit.name()),
        Event::Run(RunEvent::Bitten { kind, damage }) => fact!("bitten", kind = name("enemy", kind), damage),
        Event::Run(RunEvent::Afflicted { kind, damage, turns }) => {
            fact!("afflicted", kind = name("ailment", kind), damage, turns = Count("turns", turns))
        }
        Event::Run(RunEvent::Suffered { kind, damage }) => fact!("suffered", kind = name("ailment", kind), damage),
        Event::Run(RunEvent::Slain { kind, coins: loot }) => {
            fact!("slain", kind = name("enemy", kind), coins = coins(loot))
        }
        Event::Run(RunEvent::SteppedBack) => fact!("stepped_back"),
        Event::Run(RunEvent::LevelCleared { depth, max_hp, healed, xp }) => {
            fact!("level_cleared", level = depth, max_hp, healed, xp)
        }
        Event::Run(RunEvent::KitBought { kit, coins: paid }) => {
            fact!("kit_bought", thing = name("find", kit), coins = coins(paid))
        }
        Event::Run(RunEvent::Surfaced) => fact!("surfaced"),
        Event::Run(RunEvent::RunnerFell) => fact!("runner_fell"),
        Event::Run(RunEvent::RunEnded { difficulty, score, record, daily, .. }) => fact!(
            "run_ended",
            difficulty = mode(difficulty),
            max_level = score.max_level,
            coins = coins(score.coins),
            record,
            daily
        ),

        Event::Daily(DailyEvent::DailyStarted { day, left_ms: ms }) => {
            fact!("daily_started", day, left_ms = Value::Duration { ms })
        }
        Event::Daily(DailyEvent::DayClosed { day, ref finish }) => {
            fact!("day_closed", day, max_level = finish.score.max_level, coins = coins(finish.score.coins))
        }
        Event::Hero(HeroEvent::Rose { ref loot }) => fact!("rose", items = loot),
        Event::Risen(RisenEvent::RisenMet { ref name, worth }) => fact!("risen", nickname = name, worth = coins(worth)),
        Event::Risen(RisenEvent::RisenSlain { ref name, own, ref loot }) => {
            fact!("risen_slain", nickname = name, own, items = loot)
        }
        Event::Trade(TradeEvent::Gave { ref to, ref goods }) => {
            fact!("gave", to, coins = coins(goods.coins), items = &goods.items, in_coins = goods.items.is_empty())
        }
        Event::Trade(TradeEvent::LotListed { id, ref lot, proceeds }) => {
            let mut listed = lot_fact("lot_listed", id, lot);
            listed.fields.push(("proceeds", coins(proceeds)));
            listed
        }
        Event::Trade(TradeEvent::LotBought { id, ref lot }) => lot_fact("lot_bought", id, lot),
        Event::Trade(TradeEvent::LotCancelled { id, ref lot }) => lot_fact("lot_cancelled", id, lot),
        Event::Trade(TradeEvent::Received(ref parcel)) => receipt_of(parcel),
        Event::Siege(SiegeEvent::Climber { kind }) => fact!("climber", kind = Name("zombie", kind)),
        Event::Siege(SiegeEvent::Downed) => fact!("downed"),
        Event::Siege(SiegeEvent::Aided { ref to }) => fact!("aided", to),
        Event::Siege(SiegeEvent::Fortified { coins: given, total }) => {
            fact!("fortified", coins = coins(given), total = coins(total))
        }
    }
}

fn lot_fact(name: &'static str, id: u64, lot: &Lot) -> Fact {
    let (item, seller) = (Value::LowerName("item", lot.item()), &lot.seller);
    Fact { name, ..fact!("", lot = id, seller, item, count = lot.count(), price = coins(lot.price)) }
}

fn receipt_of(parcel: &Parcel) -> Fact {
    match *parcel {
        Parcel::Gift { ref from, coins: given, ref items } => {
            fact!("gift_received", from, coins = coins(given), items, in_coins = items.is_empty())
        }
        Parcel::Sale { ref buyer, item, count, coins: paid } => {
            fact!("lot_sold", buyer, item = Value::LowerName("item", item), count, coins = coins(paid))
        }
        Parcel::Remains { ref killer, ref items } => fact!("remains_received", killer, items, any = !items.is_empty()),
        Parcel::Medkit { ref from } => fact!("medkit_received", from),
        Parcel::Bounty { damage, coins: paid } => fact!("bounty", damage, coins = coins(paid)),
        Parcel::Refund { ref rounds, medkits } => {
            fact!("refund", rounds = rounds.values().copied().fold(0, add), medkits)
        }
    }
}

pub fn unit(supply: Supply) -> &'static str {
    match supply {
        Supply::Health => "hp",
        Supply::Ammo => "rounds",
        Supply::Medkits => "medkits",
    }
}

pub fn write(page: &mut Page, words: Words, events: &[Event]) {
    if let [explored @ Event::Run(RunEvent::Explored { .. }), finds @ ..] = events {
        return exploration(page, words, explored, finds);
    }
    let meets_the_risen = events.iter().any(|event| matches!(event, Event::Risen(RisenEvent::RisenMet { .. })));
    for event in events {
        match event {
            Event::Combat(CombatEvent::Zombie { .. }) if meets_the_risen => continue,
            Event::Buyer(BuyerEvent::Sold { receipt, coins: total, .. }) if !receipt.is_empty() => {
                write_receipt(page, words, receipt, *total)
            }
            Event::Run(RunEvent::Found { find, amount }) => {
                page.line(Tone::Loot, &say!(words, "found", things = portion(words, *find, *amount)));
                continue;
            }
            _ => {}
        }
        page.line(tone(event), &words.fact("event", &describe(event, words)));
    }
}

fn write_receipt(page: &mut Page, words: Words, receipt: &[Stack], total: u64) {
    let row = |stack: &Stack| {
        let sum = say!(words, "receipt.row", count = stack.count, price = stack.price, worth = stack.worth());
        Row::new(format!("  {}", words.label("item", &stack.item)), sum)
    };
    page.table(&receipt.iter().map(row).collect::<Vec<_>>());
    page.line(Tone::Loot, &say!(words, "receipt.total", coins = coins(total)));
}

/// One paragraph, however many cells it took.
fn exploration(page: &mut Page, words: Words, explored: &Event, finds: &[Event]) {
    let mut sentences = vec![words.fact("event", &describe(explored, words))];
    let (mut totals, mut others) = (BTreeMap::new(), Vec::new());
    for event in finds {
        match event {
            Event::Run(RunEvent::Found { find, amount }) => {
                let total = totals.entry(*find).or_insert(0);
                *total = add(*total, *amount);
            }
            // The map marks them.
            Event::Run(RunEvent::LeftBehind { .. }) => {}
            _ if others.contains(&event) => {}
            _ => others.push(event),
        }
    }
    if !totals.is_empty() {
        let things: Vec<String> = totals.into_iter().map(|(find, amount)| portion(words, find, amount)).collect();
        sentences.push(say!(words, "found", things = things.join(", ")));
    }
    sentences.extend(others.into_iter().map(|event| words.fact("event", &describe(event, words))));
    page.line(Tone::Loot, &sentences.join(" "));
}

pub fn portion(words: Words, find: Find, amount: u64) -> String {
    say!(words, &key(["portion-", find.name()]), n = amount)
}

pub fn tone(event: &Event) -> Tone {
    use Event as E;
    match event {
        E::Hunt(HuntEvent::Crate { .. })
        | E::Workshop(WorkshopEvent::WeaponBought { .. })
        | E::Run(RunEvent::Tower)
        | E::Run(RunEvent::RunEnded { .. }) => Tone::Loot,
        E::Combat(CombatEvent::Kill { .. })
        | E::Stealth(StealthEvent::Evaded { .. })
        | E::Run(RunEvent::Slain { .. })
        | E::Hero(HeroEvent::Healed { .. })
        | E::Combat(CombatEvent::InstantKill) => Tone::Good,
        E::Level(LevelEvent::LevelUp { .. })
        | E::Run(RunEvent::LevelCleared { .. })
        | E::Home(HomeEvent::Rested { .. }) => Tone::Good,
        E::Combat(CombatEvent::Struck { .. })
        | E::Stealth(StealthEvent::Caught { .. })
        | E::Run(RunEvent::Bitten { .. })
        | E::Run(RunEvent::Afflicted { .. })
        | E::Run(RunEvent::Suffered { .. }) => Tone::Bad,
        E::Hero(HeroEvent::Death { .. })
        | E::Run(RunEvent::RunnerFell)
        | E::Hunt(HuntEvent::ZombiesActive)
        | E::Combat(CombatEvent::Zombie { .. })
        | E::Stealth(StealthEvent::Lurker)
        | E::Run(RunEvent::Enemy { .. }) => Tone::Bad,
        E::Buyer(BuyerEvent::Sold { .. }) | E::Crafting(CraftingEvent::StashAdvice { .. }) => Tone::Chat,
        E::Crafting(CraftingEvent::Attached { .. })
        | E::Farm(FarmEvent::RigBuilt { .. })
        | E::Farm(FarmEvent::Collected { .. }) => Tone::Loot,
        E::Trade(TradeEvent::Received(_))
        | E::Risen(RisenEvent::RisenSlain { .. })
        | E::Trade(TradeEvent::LotBought { .. }) => Tone::Loot,
        E::Hero(HeroEvent::Rose { .. })
        | E::Risen(RisenEvent::RisenMet { .. })
        | E::Siege(SiegeEvent::Climber { .. })
        | E::Siege(SiegeEvent::Downed) => Tone::Bad,
        _ => Tone::Plain,
    }
}
