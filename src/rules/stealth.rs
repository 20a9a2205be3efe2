//! Getting past a zombie unseen.

use super::{
    Event, Hero, Ratio, Rules, Turn,
    hunt::{Encounter, Hunt, Outcome},
    named,
    number::{add, product, times},
};

named!(Tactic { Flee, Hide, Stone, Sneak });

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

impl Hunt {
    pub fn caught_damage(&self, roll: u64, rules: &Rules) -> u64 {
        product(times(roll, self.threat), &[rules.hunts.stealth.caught_multiplier])
    }

    pub(super) fn evade(&mut self, tactic: Tactic, hero: &mut Hero, turn: &mut Turn) -> Outcome {
        let hunts = &turn.rules.hunts;
        if turn.dice.chance(tactic.chance(hero, turn.rules)) {
            let xp = turn.dice.roll(hunts.combat.kill_xp);
            hero.gain_xp(xp);
            turn.tell(Event::Evaded { tactic, xp });
            return match tactic {
                Tactic::Flee => Outcome::LeftHunt,
                Tactic::Hide | Tactic::Stone => Outcome::Opened { items: 1 },
                Tactic::Sneak => Outcome::Opened { items: hunts.stealth.sneak_items },
            };
        }
        if tactic == Tactic::Stone {
            self.threat = add(self.threat, 1);
            self.encounter = Some(Encounter::Stealth { stone_thrown: true });
            turn.tell(Event::StoneMissed { threat: self.threat });
            return Outcome::Undecided;
        }
        let damage = self.caught_damage(turn.dice.roll(hunts.stealth.caught_damage), turn.rules);
        hero.hp = hero.hp.saturating_sub(damage);
        self.threat = add(self.threat, 1);
        turn.tell(Event::Caught { damage });
        Outcome::Lost
    }
}
