//! The order in which goals are suggested.

use crate::rules::{
    Survivor,
    base::goal::{self, Goal},
    catacombs::{Difficulty, Score},
    tests::{Game, HOUR, id},
};

const BEST: Score = Score { max_level: 3, coins: 200 };

/// A goal, and a change that reaches it.
type Stage = (Goal, fn(&mut Survivor));

#[test]
fn upkeep_comes_first_and_then_the_nearest_long_goal() {
    let mut game = Game::new();
    let hero = &mut game.hero;
    (hero.hp, hero.energy, hero.ammo) = (50, 33, 10);
    hero.weapons.insert(id("pistol"), 33);
    (hero.farm.rigs, hero.farm.worked_ms) = (1, 2 * HOUR);
    let stages: [Stage; 11] = [
        (Goal::Heal, |survivor| survivor.hero.hp += 1),
        (Goal::Rest, |survivor| survivor.hero.energy += 1),
        (Goal::Restock, |survivor| survivor.hero.ammo += 1),
        (Goal::Repair, |survivor| survivor.hero.coins = 249),
        (Goal::Collect { coins: 2400 }, |survivor| survivor.hero.farm.worked_ms = HOUR),
        (Goal::Charge, |survivor| survivor.hero.farm.rigs = 0),
        (Goal::Weapon { weapon: id("lr300"), short_by: 3351 }, |survivor| {
            survivor.hero.weapons.extend([(id("ak47"), 1)])
        }),
        (Goal::Rig, |survivor| (survivor.hero.farm.rigs, survivor.hero.farm.charge_ms) = (1, u64::MAX)),
        (Goal::FirstRecord, |survivor| survivor.records.extend([(Difficulty::Hard, BEST)])),
        (Goal::Attachment(id("sight")), |survivor| {
            survivor.hero.attachments = ["sight", "suppressor", "barrel"].map(id).into()
        }),
        (Goal::Rig, |survivor| survivor.hero.farm.rigs = 10),
    ];
    for (expected, reach) in stages {
        assert_eq!(goal::next(&game, &game.rules, 0), expected);
        reach(&mut game);
    }
    assert_eq!(goal::next(&game, &game.rules, 0), Goal::Record { difficulty: Difficulty::Hard, best: BEST });
}
