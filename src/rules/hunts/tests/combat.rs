//! Shooting, retreating, panic and death.

use std::collections::BTreeSet;

use super::repeat;
use crate::rules::{
    Action, Hero, Named, Ratio, Refusal, Situation,
    catacombs::{Difficulty, StartRun},
    hero::{FULL_HEALTH, HeroEvent::*, NO_AMMO, NO_MEDKIT},
    hunts::{
        combat::{BodyPart, CAN_STILL_RETREAT, CombatEvent::*, Panic, Retreat, Shoot, WEAPON_BROKEN},
        hunt::{Encounter, HuntEvent::Crate, UseMedkit},
    },
    tests::{Game, Step, all, assert_chance, has, id, ratio, span, stacks},
};

fn shoot(armour: &'static str, weapon: &'static str, shots: usize) -> Vec<Step> {
    repeat(&mut Game::tireless(armour, weapon), "risky", &Shoot, shots)
}

/// Returns the weakest and the strongest strike of the normal zombies, and those of the fast ones.
fn strikes(steps: &[Step]) -> [(u64, u64); 2] {
    ["normal", "fast"].map(|kind| {
        let by_kind =
            |step: &&Step| matches!(step.before.encounter(), Some(Encounter::Fight(it)) if it.kind == id(kind));
        span(steps.iter().filter(by_kind).flat_map(|step| all!(step, Combat(Struck { damage }) => damage)))
    })
}

/// Returns the energy, the ammunition and the durability that a step cost.
fn price(step: &Step) -> [u64; 3] {
    [step.spent(|hero| hero.energy), step.spent(|hero| hero.ammo), step.spent(Hero::durability)]
}

#[test]
fn a_shot_has_its_price_and_a_miss_is_answered() {
    let shots = shoot("starter", "pistol", 2000);
    for shot in &shots {
        assert_eq!(price(shot), [5, 1, 1]);
        let struck = all!(shot, Combat(Struck { damage }) => damage).next();
        assert_eq!((struck.is_some(), struck.unwrap_or(0)), (has!(shot, Combat(Miss)), shot.spent(|hero| hero.hp)));
        assert_eq!(has!(shot, Combat(Kill { .. })), has!(shot, Hunt(Crate { .. })));
    }
    assert_chance(shots.iter().map(|shot| has!(shot, Combat(Hit { .. }))), 0.6);
    for wanted in BodyPart::all() {
        assert_chance(shots.iter().flat_map(|shot| all!(shot, Combat(Hit { part, .. }) => part == wanted)), 1.0 / 3.0);
    }
    assert_eq!(span(shots.iter().flat_map(|shot| all!(shot, Combat(Kill { xp }) => xp))), (20, 50));
    // The rolls are 10 to 40, and 5 to 30 doubled, and they pass through an absorption of -5%.
    assert_eq!(strikes(&shots), [(11, 42), (11, 63)]);
}

#[test]
fn damage_is_base_times_part_times_armour_times_weapon() {
    for (armour, weapon, head_body_and_limb) in [
        ("starter", "pistol", [80, 40, 20]),
        ("heavy", "ak47", [90, 45, 22]),
        ("light", "awp", [220, 110, 55]),
        ("medium", "lr300", [123, 62, 31]),
        ("starter", "mp5", [80, 40, 20]),
    ] {
        let shots = shoot(armour, weapon, 40);
        let hits = shots.iter().flat_map(|shot| all!(shot, Combat(Hit { part, damage, .. }) => (part, damage)));
        assert_eq!(
            hits.collect::<BTreeSet<_>>(),
            BodyPart::all().zip(head_body_and_limb).collect(),
            "{armour} {weapon}"
        );
    }
}

#[test]
fn the_awp_kills_at_once_with_one_hit_in_twenty_and_heavy_armour_absorbs_three_quarters() {
    let shots = shoot("heavy", "awp", 1500);
    assert_chance(shots.iter().map(|shot| has!(shot, Combat(Hit { .. }))), 0.65);
    let hits = || shots.iter().filter(|shot| has!(shot, Combat(Hit { .. })));
    assert_chance(hits().map(|shot| has!(shot, Combat(InstantKill))), 0.05);
    assert!(hits().all(|shot| !has!(shot, Combat(InstantKill)) || has!(shot, Combat(Kill { .. }))));
    assert_eq!(strikes(&shots), [(3, 10), (3, 15)]);
}

#[test]
fn the_mp5_fires_twice_after_one_hit_in_five_for_a_round_but_no_energy() {
    let shots = shoot("starter", "mp5", 1500);
    let survived = shots.iter().filter(|shot| has!(shot, Combat(Hit { left: 1.., .. })));
    assert_chance(survived.map(|shot| has!(shot, Combat(DoubleShot))), 0.2);
    for shot in shots.iter().filter(|shot| has!(shot, Combat(DoubleShot))) {
        assert_eq!((all!(shot, Combat(Hit { .. }) => ()).count(), price(shot)), (2, [5, 2, 2]));
    }
}

#[test]
fn accuracy_stops_at_a_certain_hit() {
    let mut game = Game::tireless("starter", "awp");
    game.rules.hunts.combat.hit_chance_per_accuracy = ratio(0.018);
    assert_eq!(game.hero.hit_chance(game.hero.held(&game.rules), &game.rules), Ratio::ONE);
    assert!(repeat(&mut game, "risky", &Shoot, 100).iter().all(|shot| has!(shot, Combat(Hit { .. }))));
}

#[test]
fn a_retreat_costs_fifteen_energy_and_the_crate_or_a_strike() {
    let retreats = repeat(&mut Game::tireless("starter", "pistol"), "risky", &Retreat, 200);
    assert_chance(retreats.iter().map(|step| has!(step, Combat(Retreated))), 0.7);
    for step in retreats {
        assert_eq!((price(&step), has!(step, Hunt(Crate { .. }))), ([15, 0, 0], false));
        let (escaped, last) = (has!(step, Combat(Retreated)), step.before.hunt.as_ref().unwrap().crate_number() == 5);
        let next = if last { Situation::Base } else { Situation::Hunt };
        assert_eq!(step.after.situation(), if escaped { next } else { Situation::Combat });
        assert_eq!([has!(step, Combat(Struck { .. })), step.spent(|hero| hero.hp) > 0], [!escaped; 2]);
    }
}

#[test]
fn a_medkit_costs_ten_energy_in_a_fight_and_heals_up_to_the_maximum() {
    let mut game = Game::in_combat();
    (game.hero.hp, game.hero.medkits) = (50, 3);
    for (hp, expected) in [(35, [85, 90, 2]), (15, [100, 80, 1])] {
        assert_eq!(game.play(&UseMedkit).events, [Healed { hp }.into()]);
        assert_eq!([game.hero.hp, game.hero.energy, game.hero.medkits], expected);
    }
    game.refused(&UseMedkit, FULL_HEALTH);
}

#[test]
fn what_the_hero_lacks_is_refused() {
    let check = |lack: fn(&mut Hero), action: &dyn Action, refusal| {
        let mut game = Game::in_combat();
        lack(&mut game.hero);
        game.refused(action, refusal);
    };
    check(|hero| hero.energy = 4, &Shoot, Refusal::NotEnoughEnergy { need: 5 });
    check(|hero| hero.ammo = 0, &Shoot, NO_AMMO);
    check(|hero| hero.weapons = [(id("pistol"), 0)].into(), &Shoot, WEAPON_BROKEN);
    check(|hero| hero.energy = 14, &Retreat, Refusal::NotEnoughEnergy { need: 15 });
    check(|hero| (hero.energy, hero.hp, hero.medkits) = (9, 1, 1), &UseMedkit, Refusal::NotEnoughEnergy { need: 10 });
    check(|hero| hero.hp = 1, &UseMedkit, NO_MEDKIT);
    check(|hero| hero.energy = 15, &Panic, CAN_STILL_RETREAT);
}

#[test]
fn panic_is_the_way_out_for_the_exhausted() {
    let mut game = Game::in_combat();
    (game.hero.energy, game.hero.backpack) = (14, stacks(&[("rag", 1, 5)]));
    let step = game.play(&Panic);
    assert_eq!((game.situation(), game.hero.backpack.is_empty()), (Situation::Base, true));
    assert!(all!(step, Combat(Struck { damage }) => damage).eq([100 - game.hero.hp]));
}

#[test]
fn death_takes_the_backpack_the_medkits_and_half_the_coins_but_not_the_stash_or_the_run() {
    let mut game = Game::in_combat();
    game.rules.hunts.combat.hit_chance = Ratio::ZERO;
    game.run = Game::new().play(&StartRun { difficulty: Difficulty::Easy }).after.run;
    let hero = &mut game.hero;
    (hero.hp, hero.coins, hero.medkits, hero.level, hero.armour) = (1, 501, 2, 7, id("medium"));
    (hero.backpack, hero.stash) = (stacks(&[("rag", 1, 5)]), stacks(&[("crystal", 1, 300)]));
    let Step { before, after, events } = game.play(&Shoot);
    assert!(
        events.ends_with(&[
            Death { coins_lost: 250, medkits_lost: 2 }.into(),
            Rose { loot: before.hero.backpack }.into()
        ])
    );
    assert_eq!([after.hero.coins, after.hero.medkits, after.hero.hp, after.hero.level], [251, 0, 55, 7]);
    assert_eq!((after.situation(), after.hero.backpack.is_empty()), (Situation::Base, true));
    assert_eq!((after.hero.stash, after.run), (before.hero.stash, before.run));
}

#[test]
fn a_hero_who_dies_with_nothing_does_not_rise() {
    let mut game = Game::in_combat();
    (game.hero.hp, game.hero.energy, game.hero.backpack) = (1, 0, stacks(&[("rag", 1, 5)]));
    let step = game.play(&Panic);
    assert!(has!(step, Hero(Death { .. })) && !has!(step, Hero(Rose { .. })));
}
