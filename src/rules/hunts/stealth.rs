//! Getting past a zombie unseen. The hero tries to [`Evade`] it with a [`Tactic`].

use serde::{Deserialize, Serialize};

use super::hunt::{self, CrateOutcome, Encounter, Hunt};
use crate::rules::{
    Action, Hero, Ratio, Refusal, Rules, Situation, Survivor, Turn, named,
    number::{add, product, times},
};

pub const STONE_THROWN: Refusal = Refusal::Plain("stone_thrown");

/// What happens when a zombie lurks by a crate.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum StealthEvent {
    Lurker,
    Evaded { tactic: Tactic, xp: u64 },
    StoneMissed { threat: u64 },
    Caught { damage: u64 },
}

named! {
    /// A way to deal with a lurking zombie. Each has its own odds and its own prize.
    Tactic { Flee, Hide, Stone, Sneak }
}

impl Tactic {
    pub fn chance(self, hero: &Hero, rules: &Rules) -> Ratio {
        let stealth = &rules.hunts.stealth;
        let plain = match self {
            Self::Flee => stealth.flee,
            Self::Hide => stealth.hide,
            Self::Stone => stealth.stone,
            Self::Sneak => stealth.sneak,
        };
        plain.plus(hero.stealth(rules)).as_chance()
    }
}

/// Returns what being caught costs on this hunt, for a roll of the dice.
pub fn caught_damage(hunt: &Hunt, roll: u64, rules: &Rules) -> u64 {
    product(times(roll, hunt.threat), &[rules.hunts.stealth.caught_multiplier])
}

fn evade(hunt: &mut Hunt, tactic: Tactic, hero: &mut Hero, turn: &mut Turn) -> CrateOutcome {
    let hunts = &turn.rules.hunts;
    if turn.dice.chance(tactic.chance(hero, turn.rules)) {
        let xp = turn.dice.roll(hunts.combat.kill_xp);
        hero.gain_xp(xp);
        turn.tell(StealthEvent::Evaded { tactic, xp });
        return match tactic {
            Tactic::Flee => CrateOutcome::LeftHunt,
            Tactic::Hide | Tactic::Stone => CrateOutcome::Opened { items: 1 },
            Tactic::Sneak => CrateOutcome::Opened { items: hunts.stealth.sneak_items },
        };
    }
    if tactic == Tactic::Stone {
        hunt.threat = add(hunt.threat, 1);
        hunt.encounter = Some(Encounter::Stealth { stone_thrown: true });
        turn.tell(StealthEvent::StoneMissed { threat: hunt.threat });
        return CrateOutcome::Undecided;
    }
    let damage = caught_damage(hunt, turn.dice.roll(hunts.stealth.caught_damage), turn.rules);
    hero.hp = hero.hp.saturating_sub(damage);
    hunt.threat = add(hunt.threat, 1);
    turn.tell(StealthEvent::Caught { damage });
    CrateOutcome::Lost
}

/// Tries to get past the lurking zombie. A stone can be thrown only once at each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Evade {
    pub tactic: Tactic,
}

impl Action for Evade {
    fn check(&self, survivor: &Survivor, _: &Rules, _: u64) -> Result<(), Refusal> {
        survivor.check_in(&[Situation::Stealth])?;
        let stone_is_gone = survivor.encounter() == Some(&Encounter::Stealth { stone_thrown: true });
        STONE_THROWN.unless(self.tactic != Tactic::Stone || !stone_is_gone)
    }

    fn perform(&self, survivor: &mut Survivor, turn: &mut Turn) {
        hunt::act(survivor, turn, |hunt, hero, turn| evade(hunt, self.tactic, hero, turn));
    }
}
