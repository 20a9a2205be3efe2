//! Reads the [`Deed`]s out of one change of a survivor, and the enemies that it has met.

use super::{
    Deed, Habitat, Tally, deed,
    tally::{HuntTally, LevelTally, ZombieTally},
};
use crate::rules::{
    Event, Id, Named, Rules, Survivor,
    base::{buyer::BuyerEvent, farm::FarmEvent},
    catacombs::{Run, RunEvent, WeaponKind},
    hero::HeroEvent,
    hunts::{
        combat::{BodyPart, CombatEvent},
        hunt::HuntEvent,
        risen::RisenEvent,
        stealth::{StealthEvent, Tactic},
    },
    number::add,
    siege::SiegeEvent,
    trade::{Parcel, TradeEvent},
};

/// These are in the bestiary, though the content does not list them as kinds.
pub const LURKER: &str = "lurker";
pub const RISEN: &str = "risen";
pub const KEEPER: &str = "keeper";

/// What one change has shown.
#[derive(Default)]
pub struct Witnessed {
    pub tally: Tally,
    pub deeds: Vec<Deed>,
    pub met: Vec<(Habitat, Id)>,
}

/// One change, while its events are gone through.
struct Witness<'a> {
    before: &'a Survivor,
    after: &'a Survivor,
    events: &'a [Event],
    seen: Witnessed,
}

/// Returns whether [`witness`] could make anything of an event. The commonest ones are passed over.
pub fn is_noteworthy(event: &Event) -> bool {
    match event {
        Event::Hunt(event) => matches!(event, HuntEvent::HuntEnded { .. }),
        Event::Run(event) => !matches!(event, RunEvent::Found { .. } | RunEvent::LeftBehind { .. } | RunEvent::Bumped),
        Event::Workshop(_) | Event::Home(_) | Event::Crafting(_) | Event::Level(_) | Event::Career(_) => false,
        _ => true,
    }
}

pub fn witness((before, after): (&Survivor, &Survivor), events: &[Event], tally: Tally, rules: &Rules) -> Witnessed {
    let mut witness = Witness { before, after, events, seen: Witnessed { tally, ..Witnessed::default() } };
    for event in events {
        match event {
            Event::Combat(event) => witness.combat(event),
            Event::Stealth(event) => witness.stealth(event),
            Event::Run(event) => witness.run(event, rules),
            &Event::Hunt(HuntEvent::HuntEnded { backpack_worth }) => witness.end_of_hunt(backpack_worth, rules),
            other => witness.other(other),
        }
    }
    witness.seen
}

/// Returns the deeds that a survivor's state proves, whenever they were done.
pub fn past_deeds(survivor: &Survivor) -> Vec<Deed> {
    let depths = survivor
        .records
        .iter()
        .map(|(on, best)| deed!(Depth, difficulty = on.name(), depth = best.max_level, daily = false));
    let (rigs, total) = (survivor.hero.farm.rigs, survivor.hero.fortified);
    depths.chain((rigs > 0).then(|| deed!(Farm, rigs))).chain((total > 0).then(|| deed!(Fortify, total))).collect()
}

fn count(counter: &mut u64) {
    *counter = add(*counter, 1);
}

impl Witness<'_> {
    fn combat(&mut self, event: &CombatEvent) {
        let (tally, hero, is_on_a_hunt) = (&mut self.seen.tally, &self.after.hero, self.before.hunt.is_some());
        let mut on_the_wall = HuntTally::default();
        let (hunt, zombie) =
            if is_on_a_hunt { (&mut tally.hunt, &mut tally.zombie) } else { (&mut on_the_wall, &mut tally.climber) };
        match *event {
            CombatEvent::Zombie { kind } => {
                *zombie = ZombieTally { kind: Some(kind), shots: 0 };
                self.seen.met.push((Habitat::Hunts, kind));
            }
            CombatEvent::Miss => [&mut hunt.misses, &mut hunt.shots, &mut zombie.shots].into_iter().for_each(count),
            CombatEvent::Hit { .. } => [&mut hunt.shots, &mut zombie.shots].into_iter().for_each(count),
            CombatEvent::Retreated => count(&mut hunt.retreats),
            CombatEvent::Kill { .. } => {
                count(&mut hunt.kills);
                let ZombieTally { kind, shots } = std::mem::take(zombie);
                let hit = |event: &Event| {
                    if let Event::Combat(CombatEvent::Hit { part, .. }) = event { Some(*part) } else { None }
                };
                self.seen.deeds.push(deed!(
                    Kill,
                    place = if is_on_a_hunt { "hunt" } else { "wall" },
                    zombie = kind.unwrap_or_default(),
                    weapon = hero.weapon,
                    armour = hero.armour,
                    part = self.events.iter().rev().find_map(hit).unwrap_or(BodyPart::Body).name(),
                    shots,
                    rounds = hero.ammo,
                    hp = hero.hp,
                    double = self.events.contains(&CombatEvent::DoubleShot.into()),
                ));
            }
            _ => {}
        }
    }

    fn stealth(&mut self, event: &StealthEvent) {
        let (hunt, hero) = (&mut self.seen.tally.hunt, &self.after.hero);
        match *event {
            StealthEvent::Lurker => self.seen.met.push((Habitat::Hunts, Id::of(LURKER))),
            StealthEvent::Caught { .. } => count(&mut hunt.caught),
            StealthEvent::Evaded { tactic, .. } => {
                hunt.sneaks = add(hunt.sneaks, (tactic == Tactic::Sneak).into());
                hunt.stones = add(hunt.stones, (tactic == Tactic::Stone).into());
                let threat = self.before.hunt.as_ref().map_or(1, |hunt| hunt.threat);
                self.seen.deeds.push(deed!(Evade, tactic = tactic.name(), armour = hero.armour, threat, hp = hero.hp));
            }
            StealthEvent::StoneMissed { .. } => {}
        }
    }

    fn end_of_hunt(&mut self, worth: u64, rules: &Rules) {
        let HuntTally { kills, shots, misses, retreats, caught, sneaks, stones } =
            std::mem::take(&mut self.seen.tally.hunt);
        self.seen.tally.zombie = ZombieTally::default();
        let (Some(hunt), hero) = (&self.before.hunt, &self.after.hero) else { return };
        let is_the_last = |event: &Event| matches!(*event, Event::Hunt(HuntEvent::Crate { number, .. }) if number >= hunt.terms(rules).crates);
        let is_flight =
            |event: &Event| matches!(event, Event::Stealth(StealthEvent::Evaded { tactic: Tactic::Flee, .. }));
        self.seen.deeds.push(deed!(
            Hunt,
            hunt = hunt.kind,
            armour = hero.armour,
            hp = hero.hp,
            active = hunt.zombies_active,
            complete = self.events.iter().any(is_the_last),
            fled = self.events.iter().any(is_flight),
            kills,
            shots,
            misses,
            retreats,
            caught,
            sneaks,
            stones,
            worth,
        ));
    }

    fn run(&mut self, event: &RunEvent, rules: &Rules) {
        let (daily, tally) = (self.before.in_daily || self.after.in_daily, &mut self.seen.tally);
        let level = if daily { &mut tally.daily } else { &mut tally.run };
        match (event, self.before.current_run(), self.after.current_run()) {
            (&RunEvent::LevelEntered { depth }, _, Some(run)) => {
                *level = LevelTally::default();
                self.seen.deeds.push(deed!(Depth, difficulty = run.difficulty.name(), depth, daily));
            }
            (RunEvent::Explored { .. }, ..) => level.explored = true,
            (&RunEvent::Enemy { kind, keeper }, _, run) => {
                // An enemy that is wounded already has traded at least one blow with the runner.
                let earlier = run.and_then(Run::opponent).is_some_and(|enemy| enemy.hp < enemy.max_hp).into();
                (level.fight_blows, level.fight_hurt) = (earlier, earlier);
                let names = [kind.id()].into_iter().chain(keeper.then_some(Id::of(KEEPER)));
                self.seen.met.extend(names.map(|name| (Habitat::Catacombs, name)));
            }
            (RunEvent::Blow { weapon, .. }, ..) => {
                count(&mut level.fight_blows);
                level.armed |= *weapon != WeaponKind::Fist;
            }
            (&(RunEvent::Bitten { damage, .. } | RunEvent::Suffered { damage, .. }), ..) => {
                (level.hurt, level.fight_hurt) = (add(level.hurt, damage), add(level.fight_hurt, damage));
            }
            (RunEvent::Slain { kind, .. }, Some(run @ Run { board: Some(board), fight: Some(fight), .. }), _) => {
                count(&mut level.kills);
                let blow = |event: &Event| {
                    if let Event::Run(RunEvent::Blow { weapon, .. }) = event { Some(*weapon) } else { None }
                };
                let weapon = self.events.iter().find_map(blow).unwrap_or(WeaponKind::Fist);
                self.seen.deeds.push(deed!(
                    Slay,
                    difficulty = run.difficulty.name(),
                    depth = run.depth,
                    enemy = kind.id(),
                    weapon = weapon.id(),
                    hp = run.runner.hp,
                    hurt = level.fight_hurt,
                    blows = level.fight_blows,
                    keeper = board.position == board.stairs(),
                    boosted = fight.boosts.contains(&weapon.boosted_by(&rules.catacombs)),
                    ailing = fight.ailment.is_some(),
                    last_use = self.events.contains(&RunEvent::WeaponSpent { weapon }.into()),
                ));
            }
            (&RunEvent::LevelCleared { depth, .. }, Some(run @ Run { board: Some(board), .. }), _) => {
                let LevelTally { kills, hurt, armed, explored, .. } = std::mem::take(level);
                let enemies_left =
                    board.cells().filter(|at| *at != board.stairs() && board.enemy(*at).is_some()).count() as u64;
                let difficulty = run.difficulty.name();
                self.seen.deeds.push(deed!(Level, difficulty, depth, kills, hurt, enemies_left, armed, explored));
            }
            (RunEvent::RunEnded { .. }, ..) => *level = LevelTally::default(),
            _ => {}
        }
    }

    fn other(&mut self, event: &Event) {
        let (Witnessed { tally, deeds, met }, hero) = (&mut self.seen, &self.after.hero);
        match *event {
            Event::Hero(HeroEvent::Death { .. }) => {
                (tally.hunt, tally.zombie) = Default::default();
                let carried = |event: &Event| {
                    if let Event::Hero(HeroEvent::Rose { loot }) = event { Some(loot.worth()) } else { None }
                };
                deeds.push(deed!(Death, worth = self.events.iter().find_map(carried).unwrap_or(0)));
            }
            Event::Risen(RisenEvent::RisenMet { .. }) => met.push((Habitat::Hunts, Id::of(RISEN))),
            Event::Risen(RisenEvent::RisenSlain { own, .. }) => deeds.push(deed!(Risen, own)),
            Event::Siege(SiegeEvent::Climber { kind }) => {
                tally.climber = ZombieTally { kind: Some(kind), shots: 0 };
                met.push((Habitat::Hunts, kind));
            }
            Event::Siege(SiegeEvent::Aided { .. }) => deeds.push(deed!(Aid, medkits = hero.medkits, hp = hero.hp)),
            Event::Siege(SiegeEvent::Fortified { total, .. }) => deeds.push(deed!(Fortify, total)),
            Event::Buyer(BuyerEvent::Sold { coins, .. }) => deeds.push(deed!(Sale, coins)),
            Event::Farm(FarmEvent::RigBuilt { rigs, .. }) => deeds.push(deed!(Farm, rigs)),
            Event::Trade(TradeEvent::Received(ref parcel)) => {
                if let Parcel::Bounty { damage, .. } = **parcel {
                    deeds.push(deed!(Siege, damage));
                }
            }
            _ => {}
        }
    }
}
