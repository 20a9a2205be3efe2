//! The fighters' half of a round. Those who set others up act first, so that the order of joining doesn't matter.

use arrayvec::ArrayVec;

use super::{Act, Blow, Fighter, FoeId, MAX_FIGHTERS, MAX_FOES, Round, Who, foes};
use crate::rules::outposts::{
    Stat,
    tables::{Effect, Power, Range},
};

/// What a hit is made with, which decides the traits that count against it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Means {
    Shot,
    Hand,
    Other,
}

pub(super) fn play_all(round: &mut Round) {
    let chosen = round.fight.fighters.iter().filter_map(|fighter| Some((fighter.who, fighter.act?)));
    let mut chosen: ArrayVec<(Who, Act), MAX_FIGHTERS> = chosen.collect();
    chosen.sort_by_key(|(_, act)| match act {
        Act::Guard(_) | Act::Skill | Act::Use(_) => 0,
        Act::Strike(_) => 1,
        Act::Shove(_) => 2,
        Act::Shoot(_) | Act::Flee => 3,
    });
    for (who, act) in chosen {
        play(round, who, act);
        foes::bury(round);
    }
}

fn play(round: &mut Round, by: Who, chosen: Act) -> Option<()> {
    let (tables, nearest) = (round.tables, round.fight.nearest()?.id);
    // Whoever finds their target gone turns on the nearest, or else guards.
    let instead = match chosen {
        Act::Shoot(_) => Act::Shoot(nearest),
        Act::Strike(_) => Act::Strike(nearest),
        Act::Shove(_) => Act::Shove(nearest),
        _ => Act::Guard(None),
    };
    let act = [chosen, instead].into_iter().find(|act| round.fight.check(by, *act, tables).is_ok());
    let (act, fighter) =
        (act.unwrap_or(Act::Guard(None)), round.fight.fighter_mut(by).filter(|fighter| fighter.hp > 0)?);
    (fighter.act, fighter.is_reloading) = (Some(act), false);
    fighter.skill_uses -= i64::from(act == Act::Skill);
    let fighter = &fighter.clone();
    let stat = |stat| fighter.bonuses.get(stat);
    round.blows.push(Blow::Acted { by, act });
    match act {
        Act::Shoot(foe) => shoot(round, fighter, foe)?,
        Act::Strike(foe) => {
            let beside = round.fight.foes.iter().find(|other| other.id != foe && other.range == Range::Close);
            let beside = beside.map(|other| other.id).filter(|_| stat(Stat::Cleave) > 0);
            touch(round, by, foe);
            hit(round, Some(fighter), foe, stat(Stat::Strike), Means::Hand);
            hit(round, Some(fighter), beside?, stat(Stat::Cleave), Means::Other);
        }
        Act::Shove(foe) => {
            touch(round, by, foe);
            unbalance(round, fighter, foe, stat(Stat::Shove), Means::Hand);
            spoil(round, foe, 1 + stat(Stat::Hurl));
        }
        Act::Guard(other) => round.guards.try_push((other.unwrap_or(by), by, stat(Stat::Guard))).ok()?,
        Act::Skill => use_power(round, fighter, tables.professions.get(fighter.profession)?.skill, stat(Stat::Skill)),
        Act::Use(item) => {
            let power = tables.items.get(item)?.power?;
            use_power(round, fighter, power, stat(if power.heal > 0 { Stat::Medicine } else { Stat::Blast }));
        }
        Act::Flee => {}
    }
    Some(())
}

fn shoot(round: &mut Round, fighter: &Fighter, target: FoeId) -> Option<()> {
    let (weapon, shooter) = (round.tables.weapons.get(fighter.weapon)?, round.fight.fighter_mut(fighter.who)?);
    let cartridges = i64::from(shooter.free_shots == 0);
    shooter.free_shots -= 1 - cartridges;
    shooter.is_reloading = weapon.is_slow;
    spend(round, fighter.who, cartridges, weapon.noise - fighter.bonuses.get(Stat::Quiet));
    let mut targets: ArrayVec<(FoeId, Range), MAX_FOES> =
        round.fight.foes.iter().map(|foe| (foe.id, foe.range)).collect();
    targets.sort_by_key(|(id, range)| (*id != target, *range));
    for (id, range) in targets.into_iter().take(weapon.targets as usize) {
        let damage = weapon.damage.get(&range).copied().unwrap_or(0) + fighter.bonuses.get(Stat::Shot);
        hit(round, Some(fighter), id, damage, Means::Shot);
        let foe = round.fight.foes.iter_mut().find(|foe| foe.id == id)?;
        let (traits, is_advancing) = (
            &round.tables.enemies.get(foe.kind)?.traits,
            foe.intent.is_some_and(|intent| intent.effect == Effect::Advance),
        );
        foe.rage += traits.fury;
        if let Some(kind) = traits.sheds {
            foes::summon(round, kind, Some(range));
        }
        if weapon.stops && is_advancing {
            spoil(round, id, 0);
        }
    }
    Some(())
}

/// `more` is added to each of the power's amounts.
fn use_power(round: &mut Round, fighter: &Fighter, power: Power, more: i64) {
    let raised = |amount: i64| if amount > 0 { amount + more } else { 0 };
    spend(round, fighter.who, power.cartridges, power.noise);
    let standing = round.fight.fighters.iter().filter(|other| other.hp > 0);
    if let Some(patient) = standing.max_by_key(|other| other.max_hp() - other.hp).map(|other| other.who) {
        heal(round, patient, raised(power.heal));
    }
    for other in &mut round.fight.fighters {
        other.shield += raised(power.shield);
    }
    if let Some(nearest) = round.fight.nearest().map(|foe| foe.id) {
        hit(round, Some(fighter), nearest, raised(power.damage), Means::Other);
    }
    for foe in round.fight.foes.iter().map(|foe| foe.id).collect::<ArrayVec<FoeId, MAX_FOES>>() {
        hit(round, Some(fighter), foe, raised(power.blast), Means::Other);
        if power.spoil || power.push > 0 {
            spoil(round, foe, power.push);
        }
    }
    for foe in &mut round.fight.foes {
        foe.is_exposed |= power.expose;
    }
}

fn spend(round: &mut Round, by: Who, cartridges: i64, noise: i64) {
    if let Some(fighter) = round.fight.fighter_mut(by).filter(|_| cartridges > 0 || noise > 0) {
        fighter.cartridges -= cartridges;
        round.blows.push(Blow::Spent { by, cartridges, noise: noise.max(0) });
    }
}

fn heal(round: &mut Round, who: Who, amount: i64) -> Option<()> {
    let fighter = round.fight.fighter_mut(who).filter(|fighter| fighter.hp > 0)?;
    let hp = Some(amount.min(fighter.max_hp() - fighter.hp)).filter(|hp| *hp > 0)?;
    fighter.hp += hp;
    round.blows.push(Blow::Healed { who, hp });
    Some(())
}

/// Lets a foe's spines hurt whoever lays hands on it.
fn touch(round: &mut Round, who: Who, foe: FoeId) -> Option<()> {
    let kind = round.fight.foe(foe)?.kind;
    let spines = Some(round.tables.enemies.get(kind)?.traits.spines).filter(|spines| *spines > 0)?;
    foes::hurt(round, who, (foe, kind), None, spines);
    Some(())
}

/// Exposes a foe. It hurts only one that was not exposed yet, so that shoves and ripostes alone kill nothing for free.
pub(super) fn unbalance(round: &mut Round, by: &Fighter, id: FoeId, damage: i64, means: Means) -> Option<()> {
    if !round.fight.foe(id)?.is_exposed {
        hit(round, Some(by), id, damage, means);
    }
    round.fight.foes.iter_mut().find(|foe| foe.id == id)?.is_exposed = true;
    Some(())
}

/// Takes a foe's action away, and drives it back.
fn spoil(round: &mut Round, id: FoeId, ranges: i64) -> Option<()> {
    let foe = round.fight.foes.iter_mut().find(|foe| foe.id == id && foe.hp > 0)?;
    round.tables.enemies.get(foe.kind).filter(|enemy| !enemy.traits.steady)?;
    if foe.intent.take().is_some_and(|intent| !matches!(intent.effect, Effect::Advance | Effect::Swell)) {
        foe.step += 1;
    }
    foe.range = foe.range.moved(ranges);
    round.blows.push(Blow::Spoiled { foe: id, kind: foe.kind, range: foe.range });
    foes::let_go(round, id);
    Some(())
}

/// Deals damage to a foe, with all that the attacker's bonuses add and the foe's traits take off.
pub(super) fn hit(round: &mut Round, by: Option<&Fighter>, id: FoeId, base: i64, means: Means) -> Option<()> {
    let (is_first_round, has_company) =
        (round.fight.round == 1, round.fight.foes.iter().any(|other| other.id != id && other.hp > 0));
    let foe = round.fight.foes.iter_mut().find(|foe| foe.id == id && foe.hp > 0 && base > 0)?;
    let traits = &round.tables.enemies.get(foe.kind)?.traits;
    let stat = |stat, applies: bool| by.filter(|_| applies).map_or(0, |fighter| fighter.bonuses.get(stat));
    let is_swelling = foe.intent.is_some_and(|intent| intent.effect == Effect::Swell);
    let added = stat(Stat::Opener, is_first_round)
        + stat(Stat::Finisher, foe.hp * 2 <= foe.max_hp)
        + stat(Stat::Desperate, by.is_some_and(|fighter| fighter.hp * 2 <= fighter.max_hp()))
        + stat(Stat::Exploit, std::mem::take(&mut foe.is_exposed))
        + traits.open * i64::from(is_swelling);
    let armour = match means {
        Means::Shot => traits.plating,
        Means::Hand => traits.padding,
        Means::Other => 0,
    };
    let armour = (armour + traits.sheltered * i64::from(has_company) - stat(Stat::Pierce, true)).max(0);
    let through = (base + added - armour).max(1);
    let damage = (through - foe.shell).clamp(0, foe.hp);
    foe.shell = (foe.shell - through).max(0);
    foe.hp -= damage;
    let (left, who) = (foe.hp, by.map(|fighter| fighter.who));
    round.blows.push(Blow::Hit { by: who, foe: id, kind: foe.kind, damage, left });
    heal(round, who?, stat(Stat::SecondWind, left == 0))
}
