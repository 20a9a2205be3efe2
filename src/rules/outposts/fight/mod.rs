//! A [`Fight`] between up to four [`Fighter`]s and up to six [`Foe`]s. It holds no dice and nothing hidden, so a screen or a
//! bot can copy it and play a round ahead. Each fighter chooses an [`Act`], and a round is told as [`Blow`]s.

mod acts;
pub mod advice;
mod foes;
#[cfg(test)]
mod tests;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{
    Bonuses, MemberId, Stat,
    tables::{Effect, Enemy, Move, Range, Tables},
};
use crate::rules::{Id, NOT_NOW, Refusal, hero::NO_AMMO};

pub const MAX_FOES: usize = 6;
pub const MAX_FIGHTERS: usize = 4;

const NO_SUCH_ENEMY: Refusal = Refusal::Plain("no_such_enemy");
const OUT_OF_REACH: Refusal = Refusal::Plain("out_of_reach");
const HELD: Refusal = Refusal::Plain("held");
const RELOADING: Refusal = Refusal::Plain("reloading");
const IMMOVABLE: Refusal = Refusal::Plain("immovable");
const SKILL_SPENT: Refusal = Refusal::Plain("skill_spent");

/// The number by which players name a foe. No two foes of one fight have the same.
pub type FoeId = u16;

/// Returns a number below its argument. A look ahead passes one that does not use the outpost's dice.
pub type Roll<'a> = &'a mut dyn FnMut(usize) -> usize;

/// A fight between two rounds.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Fight {
    /// The round that is being chosen. The first is 1.
    pub round: i64,
    pub foes: ArrayVec<Foe, MAX_FOES>,
    pub fighters: ArrayVec<Fighter, MAX_FIGHTERS>,
    last_foe: FoeId,
}

/// Who a fighter is: a member, or the survivor that a member has lent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Who {
    pub member: MemberId,
    pub is_lent: bool,
}

/// A survivor in a fight.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Fighter {
    pub who: Who,
    pub hp: i64,
    pub weapon: Id,
    pub profession: Id,
    pub bonuses: Bonuses,
    pub cartridges: i64,
    pub free_shots: i64,
    pub skill_uses: i64,
    /// The damage that they will yet be spared in this fight.
    pub shield: i64,
    pub is_reloading: bool,
    pub held_by: Option<FoeId>,
    /// What they have chosen for this round.
    pub act: Option<Act>,
}

/// An enemy in a fight.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Foe {
    pub id: FoeId,
    pub kind: Id,
    pub hp: i64,
    pub max_hp: i64,
    pub range: Range,
    /// What it will do at the end of this round. It has none once that is spoiled.
    pub intent: Option<Move>,
    pub target: Option<Who>,
    /// This is added to its damage.
    pub rage: i64,
    /// The damage that it is spared in this round.
    pub shell: i64,
    /// Whether the next hit on it is harder.
    pub is_exposed: bool,
    /// Its place in its pattern.
    step: usize,
}

/// What a fighter does in one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    Shoot(FoeId),
    Strike(FoeId),
    Shove(FoeId),
    /// Without a name, the fighter guards themselves.
    Guard(Option<Who>),
    Skill,
    Use(Id),
    Flee,
}

/// One thing that has happened in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Blow {
    /// A fighter has begun an act. The blows that follow are its results.
    Acted {
        by: Who,
        act: Act,
    },
    Spent {
        by: Who,
        cartridges: i64,
        noise: i64,
    },
    Hit {
        by: Option<Who>,
        foe: FoeId,
        kind: Id,
        damage: i64,
        left: i64,
    },
    Spoiled {
        foe: FoeId,
        kind: Id,
        range: Range,
    },
    Healed {
        who: Who,
        hp: i64,
    },
    /// Without an effect, the fighter was hurt by spines, or by a foe that blew up as it died.
    Hurt {
        who: Who,
        foe: FoeId,
        kind: Id,
        effect: Option<Effect>,
        damage: i64,
    },
    /// A foe has done something that hurts nobody.
    Moved {
        foe: FoeId,
        kind: Id,
        effect: Effect,
        amount: i64,
        range: Range,
    },
    Joined {
        foe: FoeId,
        kind: Id,
    },
    /// A fighter is out of the fight. With no HP they are down, and otherwise they have fled.
    Left {
        who: Who,
        hp: i64,
    },
}

/// One round while it is being played.
struct Round<'a> {
    fight: &'a mut Fight,
    tables: &'a Tables,
    blows: &'a mut Vec<Blow>,
    /// Each guard of this round: who is guarded, by whom, and how much damage it can still take.
    guards: ArrayVec<(Who, Who, i64), MAX_FIGHTERS>,
}

impl Fight {
    /// Adds a foe if there is room, and returns its number. It has no intent before [`Self::choose_intents`].
    pub fn add_foe(&mut self, enemy: &Enemy, range: Range, (hp, max_hp): (i64, i64)) -> Option<FoeId> {
        // The lowest numbers are the easiest to type, so they are used again once a long fight has run through them.
        let mut numbers = (self.last_foe + 1..100).chain(1..100);
        let (id, kind) = (numbers.find(|id| self.foe(*id).is_none())?, enemy.id);
        let (intent, target, rage, shell, is_exposed, step) = Default::default();
        self.foes.try_push(Foe { id, kind, hp, max_hp, range, intent, target, rage, shell, is_exposed, step }).ok()?;
        self.last_foe = id;
        Some(id)
    }

    pub fn foe(&self, id: FoeId) -> Option<&Foe> {
        self.foes.iter().find(|foe| foe.id == id)
    }

    pub fn fighter(&self, who: Who) -> Option<&Fighter> {
        self.fighters.iter().find(|fighter| fighter.who == who)
    }

    pub fn fighter_mut(&mut self, who: Who) -> Option<&mut Fighter> {
        self.fighters.iter_mut().find(|fighter| fighter.who == who)
    }

    /// Returns the nearest foe, and of several the weakest.
    pub fn nearest(&self) -> Option<&Foe> {
        self.foes.iter().filter(|foe| foe.hp > 0).min_by_key(|foe| (foe.range, foe.hp))
    }

    pub fn is_over(&self) -> bool {
        self.foes.is_empty() || self.fighters.is_empty()
    }

    /// Says whether a fighter can choose an act. The caller checks that they have any item that it uses.
    pub fn check(&self, who: Who, act: Act, tables: &Tables) -> Result<(), Refusal> {
        let fighter = self.fighter(who).ok_or(NOT_NOW)?;
        let foe = |id| self.foe(id).filter(|foe| foe.hp > 0).ok_or(NO_SUCH_ENEMY);
        let within_reach = |id| OUT_OF_REACH.unless(foe(id)?.range as i64 <= fighter.bonuses.get(Stat::Reach).min(1));
        match act {
            Act::Shoot(id) => {
                foe(id)?;
                NO_AMMO.unless(fighter.cartridges + fighter.free_shots > 0)?;
                HELD.unless(fighter.held_by.is_none()).and(RELOADING.unless(!fighter.is_reloading))
            }
            Act::Strike(id) => within_reach(id),
            Act::Shove(id) => {
                within_reach(id)?;
                IMMOVABLE.unless(tables.enemies.get(foe(id)?.kind).is_some_and(|enemy| !enemy.traits.steady))
            }
            Act::Guard(other) => {
                NOT_NOW.unless(other.is_none_or(|other| other != who && self.fighter(other).is_some()))
            }
            Act::Skill => {
                SKILL_SPENT.unless(fighter.skill_uses > 0)?;
                NO_AMMO.unless(
                    tables.professions.get(fighter.profession).ok_or(NOT_NOW)?.skill.cartridges <= fighter.cartridges,
                )
            }
            Act::Use(item) => {
                let power = tables.items.get(item).and_then(|item| item.power);
                NOT_NOW.unless(power.is_some_and(|power| power.works_in_a_fight()))
            }
            Act::Flee => HELD.unless(fighter.held_by.is_none()),
        }
    }

    /// Plays a round with the acts that have been chosen, adds what happened to `blows`, and shows the next intents.
    pub fn play(&mut self, tables: &Tables, roll: Roll, blows: &mut Vec<Blow>) {
        let mut round = Round { fight: self, tables, blows, guards: ArrayVec::new() };
        let hp_before: ArrayVec<(FoeId, i64), MAX_FOES> = round.fight.foes.iter().map(|foe| (foe.id, foe.hp)).collect();
        acts::play_all(&mut round);
        foes::play_all(&mut round, &hp_before);
        let is_won = self.foes.is_empty();
        self.fighters.retain(|fighter| {
            let leaves = fighter.hp <= 0 || (fighter.act == Some(Act::Flee) && !is_won);
            blows.extend(leaves.then_some(Blow::Left { who: fighter.who, hp: fighter.hp.max(0) }));
            fighter.act = None;
            !leaves
        });
        self.choose_intents(tables, roll);
    }

    /// Begins the next round.
    pub fn choose_intents(&mut self, tables: &Tables, roll: Roll) {
        self.round += 1;
        for foe in &mut self.foes {
            if let Some(enemy) = tables.enemies.get(foe.kind) {
                foes::choose_intent(foe, enemy, &self.fighters, roll);
            }
        }
    }

    /// Returns what a round would come to if `who` chose `act`, and the others did only what they have chosen so far.
    pub fn preview(&self, who: Who, act: Act, tables: &Tables) -> Vec<Blow> {
        let (mut fight, mut blows) = (self.clone(), Vec::new());
        if let Some(fighter) = fight.fighter_mut(who) {
            fighter.act = Some(act);
        }
        fight.play(tables, &mut |_| 0, &mut blows);
        blows
    }
}

impl Fighter {
    pub fn max_hp(&self) -> i64 {
        self.bonuses.get(Stat::MaxHp).max(1)
    }
}

impl Foe {
    /// Returns the damage that its intent would do to a fighter who is neither guarded nor shielded.
    pub fn damage_to(&self, fighter: &Fighter) -> Option<i64> {
        let intent = self.intent.filter(|intent| intent.effect.hits_one() || intent.effect.hits_all())?;
        Some((intent.amount + self.rage - fighter.bonuses.get(Stat::Absorb)).max(1))
    }

    /// Returns the move that follows a swelling, unless the dice will pick it.
    pub fn next_move(&self, enemy: &Enemy) -> Option<Move> {
        enemy.pattern.get((self.step + 1) % enemy.pattern.len().max(1)).copied().filter(|_| !enemy.is_erratic)
    }
}
