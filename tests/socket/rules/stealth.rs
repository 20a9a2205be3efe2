use super::{Step, assert_chance, hunt, only, span, values};
use crate::support::{number, stage::*};

fn attempts(armour: &str, tactic: &'static str) -> Vec<Step> {
    let (_server, mut bot) = stage(tireless(armour, "pistol"));
    hunt(&mut bot, "stealth", tactic, 400).into_iter().filter(|step| step.command == tactic).collect()
}

fn succeeded(step: &Step) -> bool {
    step.after.event("evaded").is_some()
}

fn threat(hunt: &serde_json::Value) -> u64 {
    number(&hunt["threat"])
}

#[test]
fn there_are_four_actions_and_no_exit() {
    let (_server, mut bot) = stage(hunting("stealth", lurker()));
    assert_eq!(bot.last.choices(), ["flee", "hide", "stone", "sneak"]);
    let labels: Vec<_> = (0..4).map(|key| bot.ok("ru")["choices"][key]["label"].clone()).collect();
    assert_eq!(labels, ["Убежать", "Затаиться", "Отвлечь камнем", "Обойти за спину"]);
    bot.refused("exit", "in_combat");
}

#[test]
fn each_action_has_its_odds_and_its_prize_and_every_success_gives_a_kills_xp() {
    for (tactic, chance, items) in [("flee", 0.85, 0), ("hide", 0.65, 1), ("stone", 0.5, 1), ("sneak", 0.45, 2)] {
        let steps = attempts("starter", tactic);
        assert_chance(steps.iter().map(succeeded), chance);
        assert_eq!(span(&values(&steps, "evaded", "xp")), (20, 50), "{tactic}");
        for step in only(&steps, tactic) {
            let found = step.after.event("crate").map_or(0, |found| number(&found["count"]));
            assert_eq!(found, if succeeded(step) { items } else { 0 }, "{tactic}");
            if tactic == "flee" && succeeded(step) {
                assert_eq!(
                    (step.after.screen(), &step.after["hero"]["backpack"]),
                    ("base", &step.before["hero"]["backpack"])
                );
            }
        }
    }
}

#[test]
fn being_caught_costs_more_each_time_and_no_armour_absorbs_it() {
    let steps = attempts("heavy", "hide");
    assert_chance(steps.iter().map(succeeded), 0.45);
    let mut rolls = Vec::new();
    for step in steps.iter().filter(|step| !succeeded(step)) {
        let (damage, before) = (number(&step.after.event("caught").unwrap()["damage"]), threat(&step.before["hunt"]));
        assert_eq!((step.spent("hp"), damage % (2 * before)), (damage, 0));
        assert!(step.after.screen() == "base" || threat(&step.after["hunt"]) == before + 1);
        rolls.push(damage / (2 * before));
    }
    assert_eq!(span(&rolls), (10, 40));
}

#[test]
fn a_stone_that_misses_raises_the_threat_and_is_gone() {
    for step in attempts("starter", "stone").iter().filter(|step| !succeeded(step)) {
        assert_eq!((step.after.screen(), step.spent("hp"), step.after.enabled("stone")), ("stealth", 0, false));
        assert_eq!(threat(&step.after["hunt"]), threat(&step.before["hunt"]) + 1);
    }
}
