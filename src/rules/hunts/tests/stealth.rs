//! The four ways past a lurking zombie.

use super::repeat;
use crate::rules::{
    Situation, Survivor,
    hunts::{
        hunt::HuntEvent::Crate,
        stealth::{
            Evade, STONE_THROWN,
            StealthEvent::*,
            Tactic::{self, *},
        },
    },
    tests::{Game, Step, all, assert_chance, has, id, span},
};

fn attempts(armour: &'static str, tactic: Tactic) -> Vec<Step> {
    repeat(&mut Game::tireless(armour, "pistol"), "stealth", &Evade { tactic }, 600)
}

fn succeeded(step: &Step) -> bool {
    has!(step, Stealth(Evaded { .. }))
}

fn threat(survivor: &Survivor) -> u64 {
    survivor.hunt.as_ref().unwrap().threat
}

#[test]
fn each_tactic_has_its_odds_and_its_prize_and_every_success_gives_a_kills_xp() {
    for (tactic, chance, items) in [(Flee, 0.85, 0), (Hide, 0.65, 1), (Stone, 0.5, 1), (Sneak, 0.45, 2)] {
        let steps = attempts("starter", tactic);
        assert_chance(steps.iter().map(succeeded), chance);
        assert_eq!(span(steps.iter().flat_map(|step| all!(step, Stealth(Evaded { xp, .. }) => xp))), (20, 50));
        for step in &steps {
            let found: u64 = all!(step, Hunt(Crate { loot, .. }) => loot.count).sum();
            assert_eq!(found, if succeeded(step) { items } else { 0 }, "{tactic:?}");
            if tactic == Flee && succeeded(step) {
                assert_eq!(
                    (step.after.situation(), &step.after.hero.backpack),
                    (Situation::Base, &step.before.hero.backpack)
                );
            }
        }
    }
}

#[test]
fn being_caught_costs_more_each_time_and_no_armour_absorbs_it() {
    let steps = attempts("heavy", Hide);
    assert_chance(steps.iter().map(succeeded), 0.45);
    let mut rolls = Vec::new();
    for step in steps.iter().filter(|step| !succeeded(step)) {
        let (damage, before) = (all!(step, Stealth(Caught { damage }) => damage).sum::<u64>(), threat(&step.before));
        assert_eq!((step.spent(|hero| hero.hp), damage % (2 * before)), (damage, 0));
        assert!(step.after.situation() == Situation::Base || threat(&step.after) == before + 1);
        rolls.push(damage / (2 * before));
    }
    assert_eq!(span(rolls), (10, 40));
}

#[test]
fn a_stone_that_misses_raises_the_threat_and_is_gone() {
    let mut game = Game::new();
    for step in attempts("starter", Stone).into_iter().filter(|step| !succeeded(step)) {
        assert_eq!((step.after.situation(), step.spent(|hero| hero.hp)), (Situation::Stealth, 0));
        assert_eq!(threat(&step.after), threat(&step.before) + 1);
        game.survivor = step.after;
        game.refused(&Evade { tactic: Stone }, STONE_THROWN);
    }
}

#[test]
fn a_suppressor_helps_to_hide() {
    let mut game = Game::tireless("starter", "ak47");
    game.hero.attachments.insert(id("suppressor"));
    assert_chance(repeat(&mut game, "stealth", &Evade { tactic: Hide }, 600).iter().map(succeeded), 0.75);
}
