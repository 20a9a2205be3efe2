//! The game's events, as facts and as sentences.

use std::collections::BTreeMap;

use super::{
    page::{Page, Row, Tone},
    words::{Fact, Value, Words, coins, fact, key, mode, name, say},
};
use crate::rules::{
    Event, Named,
    backpack::Stack,
    catacombs::Find,
    crafting::Haul,
    number::add,
    trade::{Lot, Parcel},
    workshop::Supply,
};

/// The names and fields here are JSON mode's, so they may only be added to.
pub fn describe(event: &Event, words: Words) -> Fact {
    use Value::{Count, Name};
    let find = |find: Find| Name("find", crate::rules::Id::of(find.name()));
    match *event {
        Event::Bought { supply, count, coins: paid } => {
            fact!("bought", supply = supply.name(), count = Count(unit(supply), count), coins = coins(paid))
        }
        Event::Repaired { weapon, coins: paid } => {
            fact!("repaired", weapon = Name("weapon", weapon), coins = coins(paid))
        }
        Event::ArmourWorn { armour } => fact!("armour_worn", armour = Value::LowerName("armour", armour)),
        Event::WeaponBought { weapon, coins: paid } => {
            fact!("weapon_bought", weapon = Name("weapon", weapon), coins = coins(paid))
        }
        Event::WeaponTaken { weapon } => fact!("weapon_taken", weapon = Name("weapon", weapon)),
        Event::Sold { coins: paid, remark, .. } => {
            let line = words.0.remark(remark.topic, remark.index).unwrap_or_default().into_owned();
            fact!("sold", coins = coins(paid), line)
        }
        Event::Rested { energy, gained } => fact!("rested", energy, gained),
        Event::LevelUp { level } => fact!("level_up", level),
        Event::GiftTaken { gift } => fact!("gift", gift = name("gift", gift)),
        Event::Unpacked { item, packs, supply, count } => {
            let (item, count) = (Value::LowerName("item", item), Count(unit(supply), count));
            fact!("unpacked", item, packs, supply = supply.name(), count)
        }
        Event::Attached { attachment, weapon, coins: paid } => {
            let attachment = Value::LowerName("attachment", attachment);
            fact!("attached", attachment, weapon = Name("weapon", weapon), coins = coins(paid))
        }
        Event::Hauled { haul, stack: Stack { item, count, price } } => {
            let stashed = fact!("stashed", item = Value::LowerName("item", item), count, price);
            if haul == Haul::Put { stashed } else { Fact { name: "unstashed", ..stashed } }
        }
        Event::StashAdvice { item } => fact!("stash_advice", item = Value::LowerName("item", item)),
        Event::RigBuilt { rigs, coins: paid } => fact!("rig_built", rigs, coins = coins(paid)),
        Event::FarmCharged { batteries, lasts_ms: ms } => {
            fact!("farm_charged", batteries, lasts_ms = Value::Duration { ms })
        }
        Event::Collected { coins: mined } => fact!("collected", coins = coins(mined)),

        Event::HuntStarted { hunt } => fact!("hunt_started", hunt = Name("hunt", hunt)),
        Event::ZombiesActive => fact!("zombies_active"),
        Event::Crate { loot: Stack { item, count, price }, xp, number } => {
            fact!("crate", item = Name("item", item), count, price = coins(price), xp, number)
        }
        Event::Healed { hp } => fact!("healed", hp),
        Event::HuntEnded { backpack_worth } => fact!("hunt_ended", backpack_worth),
        Event::Zombie { kind } => fact!("zombie", kind = Name("zombie", kind)),
        Event::Hit { part, damage, left } => fact!("hit", part = part.name(), damage, left),
        Event::InstantKill => fact!("instant_kill"),
        Event::DoubleShot => fact!("double_shot"),
        Event::Miss => fact!("miss"),
        Event::Struck { damage } => fact!("struck", damage),
        Event::Kill { xp } => fact!("kill", xp),
        Event::Retreated => fact!("retreated"),
        Event::RetreatFailed => fact!("retreat_failed"),
        Event::Panicked => fact!("panicked"),
        Event::Lurker => fact!("lurker"),
        Event::Evaded { tactic, xp } => fact!("evaded", action = tactic.name(), xp),
        Event::StoneMissed { threat } => fact!("stone_missed", threat),
        Event::Caught { damage } => fact!("caught", damage),
        Event::Death { coins_lost } => fact!("death", coins_lost = coins(coins_lost)),

        Event::LevelEntered { depth } => fact!("level_entered", level = depth),
        Event::Explored { cells } => fact!("explored", cells = Count("cells", cells)),
        Event::Bumped => fact!("bumped"),
        Event::Found { find: thing, amount } => fact!("found", thing = find(thing), amount),
        Event::LeftBehind { find: thing } => fact!("left_behind", thing = find(thing)),
        Event::Tower => fact!("tower"),
        Event::Enemy { kind, keeper } => fact!("enemy", kind = name("enemy", kind), keeper),
        Event::Blow { weapon, damage, left } => fact!("blow", weapon = weapon.name(), damage, left),
        Event::WeaponSpent { weapon } => fact!("weapon_spent", weapon = weapon.name()),
        Event::Boosted { kit } => fact!("boosted", thing = kit.name()),
        Event::Bitten { kind, damage } => fact!("bitten", kind = name("enemy", kind), damage),
        Event::Afflicted { kind, damage, turns } => {
            fact!("afflicted", kind = name("ailment", kind), damage, turns = Count("turns", turns))
        }
        Event::Suffered { kind, damage } => fact!("suffered", kind = name("ailment", kind), damage),
        Event::Slain { kind, coins: loot } => fact!("slain", kind = name("enemy", kind), coins = coins(loot)),
        Event::SteppedBack => fact!("stepped_back"),
        Event::LevelCleared { depth, max_hp, healed, xp } => fact!("level_cleared", level = depth, max_hp, healed, xp),
        Event::KitBought { kit, coins: paid } => fact!("kit_bought", thing = name("find", kit), coins = coins(paid)),
        Event::Surfaced => fact!("surfaced"),
        Event::RunnerFell => fact!("runner_fell"),
        Event::RunEnded { difficulty, score, record, daily, .. } => fact!(
            "run_ended",
            difficulty = mode(difficulty),
            max_level = score.max_level,
            coins = coins(score.coins),
            record,
            daily
        ),

        Event::DailyStarted { day, left_ms: ms } => fact!("daily_started", day, left_ms = Value::Duration { ms }),
        Event::DayClosed { day, ref finish } => {
            fact!("day_closed", day, max_level = finish.score.max_level, coins = coins(finish.score.coins))
        }
        Event::Rose { ref loot } => fact!("rose", items = loot),
        Event::RisenMet { ref name, worth } => fact!("risen", nickname = name, worth = coins(worth)),
        Event::RisenSlain { ref name, own, ref loot } => fact!("risen_slain", nickname = name, own, items = loot),
        Event::Gave { ref to, ref goods } => {
            fact!("gave", to, coins = coins(goods.coins), items = &goods.items, in_coins = goods.items.is_empty())
        }
        Event::LotListed { id, ref lot, proceeds } => {
            let mut listed = lot_fact("lot_listed", id, lot);
            listed.fields.push(("proceeds", coins(proceeds)));
            listed
        }
        Event::LotBought { id, ref lot } => lot_fact("lot_bought", id, lot),
        Event::LotCancelled { id, ref lot } => lot_fact("lot_cancelled", id, lot),
        Event::Received(ref parcel) => receipt_of(parcel),
        Event::Climber { kind } => fact!("climber", kind = Name("zombie", kind)),
        Event::Downed => fact!("downed"),
        Event::Aided { ref to } => fact!("aided", to),
        Event::Fortified { coins: given, total } => fact!("fortified", coins = coins(given), total = coins(total)),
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
    if let [explored @ Event::Explored { .. }, finds @ ..] = events {
        return exploration(page, words, explored, finds);
    }
    let meets_the_risen = events.iter().any(|event| matches!(event, Event::RisenMet { .. }));
    for event in events {
        match event {
            Event::Zombie { .. } if meets_the_risen => continue,
            Event::Sold { receipt, coins: total, .. } if !receipt.is_empty() => {
                write_receipt(page, words, receipt, *total)
            }
            Event::Found { find, amount } => {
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
            Event::Found { find, amount } => {
                let total = totals.entry(*find).or_insert(0);
                *total = add(*total, *amount);
            }
            // The map marks them.
            Event::LeftBehind { .. } => {}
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
        E::Crate { .. } | E::WeaponBought { .. } | E::Tower | E::RunEnded { .. } => Tone::Loot,
        E::Kill { .. } | E::Evaded { .. } | E::Slain { .. } | E::Healed { .. } | E::InstantKill => Tone::Good,
        E::LevelUp { .. } | E::LevelCleared { .. } | E::Rested { .. } => Tone::Good,
        E::Struck { .. } | E::Caught { .. } | E::Bitten { .. } | E::Afflicted { .. } | E::Suffered { .. } => Tone::Bad,
        E::Death { .. } | E::RunnerFell | E::ZombiesActive | E::Zombie { .. } | E::Lurker | E::Enemy { .. } => {
            Tone::Bad
        }
        E::Sold { .. } | E::StashAdvice { .. } => Tone::Chat,
        E::Attached { .. } | E::RigBuilt { .. } | E::Collected { .. } => Tone::Loot,
        E::Received(_) | E::RisenSlain { .. } | E::LotBought { .. } => Tone::Loot,
        E::Rose { .. } | E::RisenMet { .. } | E::Climber { .. } | E::Downed => Tone::Bad,
        _ => Tone::Plain,
    }
}
