//! Thousands of random lines, junk included, against the three laws of the game: a refusal changes
//! nothing and says why; every state has a way forward; and hanging up changes nothing either.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};
use serde_json::{Value, json};

use crate::support::{Bot, Home, Reply, number, stage::*};

const STEPS: usize = 3000;
const WORDS: &str = "0 1 2 3 4 5 7 9 12 -1 99999999999999999999 all back look stats help top save ru en ddss ssdd \
                     shoot attack medkit buy go hunt risky easy new yes start rag blueprint give sell mail news replay wall \
                     fortify builders всё назад {} { $x } \\ \" % 💀 \x1b[A";

/// Returns the line that each choice is typed as.
fn lines(reply: &Reply) -> Vec<&str> {
    reply["choices"].as_array().unwrap().iter().map(line_of).collect()
}

fn line_of(choice: &Value) -> &str {
    choice.get("command").unwrap_or(&choice["id"]).as_str().unwrap()
}

fn next_line(dice: &mut ChaCha8Rng, reply: &Reply) -> String {
    let (words, choices): (Vec<&str>, _) = (WORDS.split(' ').collect(), lines(reply));
    let line = match (dice.random_range(0..10), choices.choose(dice)) {
        (0, _) | (_, None) => words.sample(dice, 2).copied().collect::<Vec<_>>().join(" "),
        (1, _) => words.choose(dice).unwrap().to_string(),
        (2, Some(choice)) => format!("{choice} {}", words.choose(dice).unwrap()),
        (3..=5, _) if reply.screen() == "board" => ["s", "d"].choose(dice).unwrap().to_string(),
        (_, Some(choice)) => choice.to_string(),
    };
    if line.starts_with("exit") { "back".into() } else { line }
}

fn check(before: &Reply, line: &str, after: &Reply) {
    let context = || format!("{line:?} after {}\ngave {}", **before, **after);
    let own_state = |reply: &Reply| [&reply["hero"], &reply["hunt"]].map(Value::clone);
    if after["ok"] == false {
        assert!(after.state() == before.state() && !after.text().is_empty(), "{}", context());
    } else if after.hero("revision") == before.hero("revision") {
        assert!(own_state(after) == own_state(before), "{}", context());
    }
    if let Some(choice) = before["choices"].as_array().unwrap().iter().find(|choice| line_of(choice) == line)
        && !["go", "buy", "put", "take", "sell", "cancel", "fortify", "gild"].contains(&line)
    {
        assert_eq!(after["ok"], choice["enabled"], "{}", context());
    }
    let way_forward = after.choices().iter().any(|choice| after.enabled(choice));
    assert!(
        way_forward
            || ["hospital", "amount", "attachments", "farm", "stash", "join", "contracts", "mason"]
                .contains(&after.screen()),
        "{}",
        context()
    );
    assert!((1..=after.hero("max_hp")).contains(&after.hero("hp")), "{}", context());
    assert!(after.hero("energy") <= after.hero("max_energy") && after.hero("xp") < after.hero("xp_next"));
    for (field, most) in [("ammo", 30), ("medkits", 5), ("durability", 100), ("coins", (1 << 53) - 1)] {
        assert!(after.hero(field) <= most, "{}", context());
    }
    assert!(after["run"].is_null() || (1..=after.run("max_hp")).contains(&after.run("hp")), "{}", context());
    // That is how a missing message or argument shows.
    assert!(!after.text().contains('{'), "{}", context());
}

/// Of two twins, one is never reloaded, and the other's server is stopped or killed at random.
fn play(seed: u64, start: Value) -> BTreeSet<String> {
    let [(steady_server, mut steady), (mut shaken_server, mut shaken)] = [(); 2].map(|()| {
        let home = Home::new().with_clock();
        // The twins share the secret behind the daily.
        let founding = json!({"founding": {"at_ms": 0, "secret": "07".repeat(32)}});
        home.write("state/world/archive.json", json!({"format": 1, "entries": {"1": founding}}).to_string());
        home.stage(start.clone())
    });
    let (mut dice, mut screens) = (ChaCha8Rng::seed_from_u64(seed), BTreeSet::new());
    for _ in 0..STEPS {
        if dice.random_range(0..40) == 0 {
            drop(shaken);
            if dice.random() {
                shaken_server.stop()
            } else {
                shaken_server.kill()
            }
            shaken_server.start_again();
            let seen = steady.last.clone();
            (steady, shaken) = (steady_server.login(HERO), shaken_server.login(HERO));
            assert_eq!((&steady.last["hero"], shaken.last.state()), (&seen["hero"], steady.last.state()));
        }
        let before = steady.last.clone();
        let line = next_line(&mut dice, &before);
        let [after, twin] = [&mut steady, &mut shaken].map(|bot: &mut Bot| bot.send(&line));
        assert_eq!(after, twin, "{line:?}");
        check(&before, &line, &after);
        assert!(number(&after["hero"]["revision"]) >= before.hero("revision"));
        screens.insert(after.screen().to_owned());
    }
    screens
}

#[test]
fn the_laws_hold_for_a_newcomer_and_for_a_hero_at_the_limit_of_every_counter() {
    let most = (1_u64 << 53) - 1;
    let backpack = json!([{"item": "blueprint", "count": most, "price": most}]);
    let extreme = json!({"hero": {"coins": most, "max_energy": most, "base_damage": most, "backpack": backpack}});
    let screens: BTreeSet<_> = [json!({}), json!({"hero": {"coins": 20_000}}), extreme]
        .into_iter()
        .zip(1..)
        .flat_map(|(start, seed)| play(seed, start))
        .collect();
    let all = "amount armour attachments base bench board build clash combat confirm contracts crew difficulty drop farm \
               fight home hospital hunt hunts join level_up market mason outpost outposts post profession resume routes \
               scene square stairs stash stealth stores street wall weapons workshop";
    let missed: Vec<_> = all.split(' ').filter(|screen| !screens.contains(*screen)).collect();
    assert_eq!(missed, [""; 0], "the walk must reach these screens too");
}
