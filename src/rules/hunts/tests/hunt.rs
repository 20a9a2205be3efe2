//! The three kinds of hunt, and their loot.

use std::collections::BTreeSet;

use super::repeat;
use crate::rules::{
    Situation,
    hero::NO_MEDKIT,
    hunts::{
        combat::CombatEvent::Zombie,
        hunt::{HuntEvent::*, LeaveHunt, NO_WAY_OUT, Search, StartHunt, UseMedkit},
        stealth::{Evade, Tactic},
    },
    levels::TakeGift,
    tests::{Game, Step, all, assert_chance, has, id, span},
};

/// Returns every kind of item that was found, with its price.
fn loot<'a>(steps: impl IntoIterator<Item = &'a Step>) -> String {
    let found = |step: &'a Step| all!(step, Hunt(Crate { loot, .. }) => (loot.price, loot.item));
    let kinds: BTreeSet<_> = steps.into_iter().flat_map(found).collect();
    kinds.iter().map(|(price, item)| format!("{item} {price}")).collect::<Vec<_>>().join(", ")
}

#[test]
fn the_safe_hunt_is_five_crates_of_junk_and_nothing_else() {
    let mut game = Game::tireless("starter", "pistol");
    let steps = repeat(&mut game, "safe", &Search, 200);
    assert_eq!(loot(&steps), "rag 5, scrap 10, battery 25");
    let crates: Vec<_> =
        steps.iter().flat_map(|step| all!(step, Hunt(Crate { loot, xp, number }) => (loot, xp, number))).collect();
    assert!(crates.iter().map(|(loot, _, number)| (loot.count, *number)).eq((0..200).map(|n| (1, n % 5 + 1))));
    assert_eq!(steps.iter().filter(|step| has!(step, Hunt(HuntEnded { .. }))).count(), 40);
    assert_chance(crates.iter().map(|(loot, ..)| loot.item == id("rag")), 1.0 / 3.0);
    let xp = crates.iter().map(|(_, xp, _)| *xp);
    assert_eq!((span(xp.clone()), xp.sum()), ((1, 10), game.hero.xp));
    assert_eq!((game.hero.backpack.stacks().len(), game.hero.backpack.total_count()), (3, 200));
}

#[test]
fn the_risky_hunt_has_a_zombie_at_four_crates_in_ten() {
    let steps = repeat(&mut Game::tireless("starter", "awp"), "risky", &Search, 1000);
    assert_eq!(loot(&steps), "ammo_box 40, first_aid 50, weapon_part 100, gold_chain 150");
    assert_chance(steps.iter().map(|step| step.after.situation() == Situation::Combat), 0.4);
    assert_chance(steps.iter().flat_map(|step| all!(step, Combat(Zombie { kind }) => kind == id("fast"))), 0.5);
    assert!(steps.iter().map(|step| step.before.hunt.as_ref().unwrap().crates_done).eq((0..1000).map(|n| n % 5)));
}

#[test]
fn the_stealth_hunt_is_the_most_dangerous_and_pays_double_when_zombies_are_active() {
    let mut game = Game::tireless("starter", "pistol");
    let starts = repeat(&mut game, "stealth", &StartHunt { kind: id("stealth") }, 300);
    assert_chance(starts.iter().map(|step| has!(step, Hunt(ZombiesActive))), 0.35);
    let searches = repeat(&mut game, "stealth", &Search, 750);
    let hidings = repeat(&mut game, "stealth", &Evade { tactic: Tactic::Hide }, 200);
    for (active, danger, prices) in [
        (false, 0.7, "crystal 300, artifact 800, blueprint 1200"),
        (true, 1.0, "crystal 600, artifact 1600, blueprint 2400"),
    ] {
        let alike = |step: &&Step| step.before.hunt.as_ref().unwrap().zombies_active == active;
        assert_eq!(loot(searches.iter().chain(&hidings).filter(alike)), prices);
        assert_chance(searches.iter().filter(alike).map(|step| step.after.situation() == Situation::Stealth), danger);
    }
    assert_eq!(game.hero.backpack.stacks().len(), 6);
}

#[test]
fn a_new_level_interrupts_a_hunt_until_its_gift_is_taken() {
    let mut game = Game::new();
    game.hero.xp = 204;
    game.play(&StartHunt { kind: id("safe") });
    assert_eq!(game.play(&Search).after.situation(), Situation::Gift);
    let gift = game.hero.gifts.offer[0];
    assert_eq!(game.play(&TakeGift { gift }).after.situation(), Situation::Hunt);
}

#[test]
fn only_the_stealth_hunt_cannot_be_left() {
    let mut game = Game::new();
    for kind in ["safe", "risky"] {
        game.play(&StartHunt { kind: id(kind) });
        assert_eq!(game.play(&LeaveHunt).events, [HuntEnded { backpack_worth: 0 }.into()]);
    }
    game.play(&StartHunt { kind: id("stealth") });
    game.refused(&LeaveHunt, NO_WAY_OUT);
}

#[test]
fn a_medkit_between_crates_costs_no_energy() {
    let mut game = Game::new();
    (game.hero.hp, game.hero.energy, game.hero.medkits) = (10, 3, 1);
    game.play(&StartHunt { kind: id("safe") });
    game.play(&UseMedkit);
    assert_eq!((game.hero.hp, game.hero.energy), (45, 3));
    game.refused(&UseMedkit, NO_MEDKIT);
}
