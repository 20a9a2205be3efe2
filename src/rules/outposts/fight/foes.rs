//! The foes' half of a round. Each does exactly what it has shown, and the dice only choose what it shows next.

use arrayvec::ArrayVec;

use super::{
    Act, Blow, Fighter, Foe, FoeId, MAX_FIGHTERS, MAX_FOES, Roll, Round, Who,
    acts::{self, Means},
};
use crate::rules::{
    Id,
    outposts::{
        Stat,
        tables::{Effect, Enemy, Move, Range},
    },
};

pub(super) fn choose_intent(foe: &mut Foe, enemy: &Enemy, fighters: &[Fighter], roll: Roll) {
    let moves = enemy.pattern.len().max(1);
    foe.step = if enemy.is_erratic { roll(moves) } else { foe.step % moves };
    let advance = Move { effect: Effect::Advance, amount: enemy.speed, calls: None };
    // A foe swells only where the move that follows could reach.
    let reach = |next: &Move| match next.effect {
        Effect::Swell => foe.next_move(enemy).map_or(Range::Far, |after| after.effect.reach()),
        effect => effect.reach(),
    };
    let intent = enemy.pattern.get(foe.step).copied().filter(|next| foe.range <= reach(next)).unwrap_or(advance);
    foe.intent = Some(intent);
    foe.target = match fighters {
        _ if !intent.effect.hits_one() => None,
        [alone] => Some(alone.who),
        _ => fighters.get(roll(fighters.len())).map(|fighter| fighter.who),
    };
}

/// `hp_before` has each foe that was there when the round began.
pub(super) fn play_all(round: &mut Round, hp_before: &[(FoeId, i64)]) {
    for foe in &mut round.fight.foes {
        foe.shell = 0;
    }
    // Rage is added last, so that every blow of this round is as hard as it was shown.
    let shown: ArrayVec<Foe, MAX_FOES> = round.fight.foes.clone();
    for foe in &shown {
        let was_hurt = hp_before.iter().all(|(id, hp)| *id != foe.id || foe.hp < *hp);
        play(round, foe);
        let regrows = round.tables.enemies.get(foe.kind).map_or(0, |enemy| enemy.traits.regrows);
        if !was_hurt && regrows > 0 {
            mend(round, foe, foe.id, regrows);
        }
        bury(round);
    }
}

fn play(round: &mut Round, shown: &Foe) -> Option<()> {
    let (Move { effect, amount, calls }, enemy) = (shown.intent?, round.tables.enemies.get(shown.kind)?);
    let foe = round.fight.foes.iter_mut().find(|foe| foe.id == shown.id)?;
    foe.step += usize::from(enemy.pattern.get(foe.step).is_some_and(|planned| planned.effect == effect));
    match effect {
        Effect::Advance => foe.range = foe.range.moved(-amount),
        Effect::Retreat => foe.range = foe.range.moved(amount),
        Effect::Lunge => foe.range = Range::Close,
        Effect::Harden => foe.shell = amount,
        Effect::Burst => foe.hp = 0,
        _ => {}
    }
    let moved = Blow::Moved { foe: shown.id, kind: shown.kind, effect, amount, range: foe.range };
    match effect {
        Effect::Bite | Effect::Lunge | Effect::Spit | Effect::Grab | Effect::Sweep | Effect::Burst => {
            attack(round, shown, effect);
        }
        Effect::Mend => {
            let patient = round.fight.foes.iter().max_by_key(|other| other.max_hp - other.hp)?.id;
            mend(round, shown, patient, amount);
        }
        Effect::Scream => {
            round.blows.push(moved);
            for _ in 0..amount.min(MAX_FOES as i64) {
                summon(round, calls?, None);
            }
        }
        Effect::Rage => {
            round.blows.push(moved);
            for foe in &mut round.fight.foes {
                foe.rage += amount;
            }
        }
        Effect::Retreat => {
            round.blows.push(moved);
            let_go(round, shown.id);
        }
        Effect::Advance | Effect::Swell | Effect::Harden => round.blows.push(moved),
    }
    Some(())
}

fn attack(round: &mut Round, foe: &Foe, effect: Effect) {
    let is_hit = |fighter: &&Fighter| {
        let has_slipped = fighter.act == Some(Act::Flee) && fighter.bonuses.get(Stat::Slip) > 0;
        (effect.hits_all() || foe.target == Some(fighter.who)) && !has_slipped
    };
    let victims = round.fight.fighters.iter().filter(is_hit).map(|fighter| (fighter.who, foe.damage_to(fighter)));
    for (who, damage) in victims.collect::<ArrayVec<_, MAX_FIGHTERS>>() {
        let is_hurt = hurt(round, who, (foe.id, foe.kind), Some(effect), damage.unwrap_or(0));
        if let Some(victim) = round.fight.fighter_mut(who).filter(|_| is_hurt && effect == Effect::Grab) {
            victim.held_by = Some(foe.id);
        }
        let guard = round.guards.iter().find(|(guarded, ..)| *guarded == who && effect != Effect::Spit);
        if let Some(guard) = guard.and_then(|(_, by, _)| round.fight.fighter(*by)).cloned() {
            acts::unbalance(round, &guard, foe.id, guard.bonuses.get(Stat::Riposte), Means::Other);
        }
    }
    if effect == Effect::Burst {
        let beside = round.fight.foes.iter().filter(|other| other.range == Range::Close).map(|other| other.id);
        for other in beside.collect::<ArrayVec<FoeId, MAX_FOES>>() {
            acts::hit(round, None, other, foe.intent.map_or(0, |intent| intent.amount), Means::Other);
        }
        let_go(round, foe.id);
        // It has spent its blast.
        round.fight.foes.retain(|other| other.id != foe.id);
    }
}

/// Takes damage off a fighter's guards, then their shield, and then their HP. It returns whether any reached the HP.
pub(super) fn hurt(
    round: &mut Round,
    who: Who,
    (foe, kind): (FoeId, Id),
    effect: Option<Effect>,
    mut damage: i64,
) -> bool {
    let Some(fighter) = round.fight.fighter_mut(who).filter(|fighter| fighter.hp > 0) else { return false };
    let guards = round.guards.iter_mut().filter(|(guarded, ..)| *guarded == who).map(|(.., left)| left);
    for left in guards.chain([&mut fighter.shield]) {
        let spared = damage.min(*left).max(0);
        (*left, damage) = (*left - spared, damage - spared);
    }
    let damage = damage.min(fighter.hp);
    fighter.hp -= damage;
    round.blows.push(Blow::Hurt { who, foe, kind, effect, damage });
    damage > 0
}

fn mend(round: &mut Round, by: &Foe, patient: FoeId, most: i64) -> Option<()> {
    let foe = round.fight.foes.iter_mut().find(|foe| foe.id == patient && foe.hp > 0)?;
    let amount = Some(most.min(foe.max_hp - foe.hp)).filter(|amount| *amount > 0)?;
    foe.hp += amount;
    round.blows.push(Blow::Moved { foe: by.id, kind: by.kind, effect: Effect::Mend, amount, range: by.range });
    Some(())
}

pub(super) fn summon(round: &mut Round, kind: Id, range: Option<Range>) -> Option<()> {
    let enemy = round.tables.enemies.get(kind)?;
    let foe = round.fight.add_foe(enemy, range.unwrap_or(enemy.starts), (enemy.hp, enemy.hp))?;
    round.blows.push(Blow::Joined { foe, kind });
    Some(())
}

pub(super) fn let_go(round: &mut Round, foe: FoeId) {
    for fighter in &mut round.fight.fighters {
        fighter.held_by.take_if(|holder| *holder == foe);
    }
}

/// Removes the dead, who may blow up or fall apart.
pub(super) fn bury(round: &mut Round) {
    while let Some(foe) = round.fight.foes.iter().position(|foe| foe.hp <= 0).and_then(|at| round.fight.foes.pop_at(at))
    {
        let_go(round, foe.id);
        let Some(Enemy { traits, .. }) = round.tables.enemies.get(foe.kind) else { continue };
        if traits.blast > 0 && foe.range == Range::Close {
            for who in round.fight.fighters.iter().map(|fighter| fighter.who).collect::<ArrayVec<Who, MAX_FIGHTERS>>() {
                hurt(round, who, (foe.id, foe.kind), None, traits.blast);
            }
        }
        for kind in &traits.splits {
            summon(round, *kind, Some(foe.range));
        }
    }
}
