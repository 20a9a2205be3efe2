//! What the hero buys and makes at the base: health, armour, weapons, and all that the screen [`BENCH`] offers.

mod bench;
mod gear;
mod supplies;

pub use bench::{ATTACHMENTS, BENCH};

use super::base::BASE;
use crate::{
    framework::{Command, Feature, Screen},
    rules::{Event, base::workshop::WorkshopEvent},
    text::{Fact, Tone, Value, Words, coins, fact},
};

pub static FEATURE: Feature = Feature {
    commands: &[
        Command::opening("workshop", &WORKSHOP).on(&BASE, 3),
        gear::OPEN_ARMOUR,
        gear::WEAR,
        gear::OPEN_WEAPONS,
        gear::WIELD,
        gear::WEAR_ANYWHERE,
        gear::WIELD_OWNED,
        bench::OPEN,
        bench::REPAIR,
        bench::UNPACK,
        bench::OPEN_ATTACHMENTS,
        bench::ATTACH,
        supplies::OPEN_HOSPITAL,
        supplies::ALL_HEALTH,
        supplies::OPEN_AMMO,
        supplies::ALL_AMMO,
        supplies::OPEN_MEDKITS,
        supplies::ALL_MEDKITS,
    ],
    topics: &[supplies::TOPIC, gear::ARMOUR_TOPIC, gear::WEAPONS_TOPIC, bench::TOPIC, bench::ATTACHMENTS_TOPIC],
    describe_event: Some(describe),
    ..Feature::NONE
};

static WORKSHOP: Screen = Screen::shared_below(&BASE, "workshop");

fn describe(event: &Event, _: Words) -> Option<(Tone, Fact)> {
    let event = match event {
        Event::Workshop(event) => event,
        Event::Crafting(event) => return bench::describe(event),
        _ => return None,
    };
    Some(match *event {
        WorkshopEvent::Bought { supply, count, coins: paid } => {
            let count = supplies::count(supply, count);
            (Tone::Plain, fact!("bought", supply = <&str>::from(supply), count, coins = coins(paid)))
        }
        WorkshopEvent::Repaired { weapon, coins: paid } => {
            (Tone::Plain, fact!("repaired", weapon = Value::Name("weapon", weapon), coins = coins(paid)))
        }
        WorkshopEvent::ArmourWorn { armour, hp_lost } => {
            (Tone::Plain, fact!("armour_worn", armour = Value::LowerName("armour", armour), hp_lost))
        }
        WorkshopEvent::WeaponBought { weapon, coins: paid } => {
            (Tone::Loot, fact!("weapon_bought", weapon = Value::Name("weapon", weapon), coins = coins(paid)))
        }
        WorkshopEvent::WeaponTaken { weapon } => {
            (Tone::Plain, fact!("weapon_taken", weapon = Value::Name("weapon", weapon)))
        }
    })
}
