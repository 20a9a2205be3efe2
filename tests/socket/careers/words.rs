//! Advice, variety, and what watchers are told.

use std::collections::BTreeMap;

use super::*;

#[test]
fn the_hunt_menu_and_a_death_give_the_odds_and_the_armour_and_a_change_warns_of_lost_hp() {
    let doomed = with(hunting("risky", zombie()), json!({"hero": {"hp": 1, "coins": 0}}));
    let home = Home::new().retune("hunts.toml", "retreat_chance = 0.7", "retreat_chance = 0");
    let (_server, [mut anna, mut bernard]) = company(home, [json!({"hero": {"armour": "heavy", "hp": 120}}), doomed]);
    let about = anna.play(&["json full", "hunt"])["detail"]["about"].clone();
    assert!(
        about["risky"].as_str().unwrap().contains("suits it best")
            && about["stealth"].as_str().unwrap().contains("in the light"),
        "{about}"
    );
    assert!(anna.ok("armour")["detail"]["about"]["light"].as_str().unwrap().contains("LOSE 20 HP"));
    assert_eq!(anna.ok("light").event("armour_worn").unwrap()["hp_lost"], 20);
    let death = bernard.ok("retreat").text().to_owned();
    assert!(
        death.contains("% of the time; in the heavy") && !death.contains("coins") && !death.contains("loot"),
        "{death}"
    );
}

#[test]
fn a_death_with_loot_tells_one_story() {
    let (_server, [anna, ..]) = crate::world::risen::graveyard("chance = 1");
    let text = anna.last.text();
    assert!(
        text.contains("kept 250 coins") && text.contains("walked off with your loot") && !text.contains("backpack"),
        "{text}"
    );
}

#[test]
fn in_forty_hunts_no_line_is_heard_often_and_hunts_are_in_named_places() {
    for language in ["en", "ru"] {
        let (_server, mut bot) =
            stage(with(tireless("heavy", "pistol"), json!({"preferences": {"language": language}})));
        let (mut heard, mut places) = (BTreeMap::<(String, String), u64>::new(), std::collections::BTreeSet::new());
        for hunt in ["stealth", "risky"].repeat(20) {
            places.insert(bot.ok(&format!("hunt {hunt}")).text().lines().nth(1).unwrap().to_owned());
            while bot.screen() != "base" {
                let reply =
                    bot.ok(["search", "hide", "shoot"].into_iter().find(|line| bot.last.enabled(line)).unwrap());
                for (event, line) in reply["events"].as_array().unwrap().iter().zip(reply.text().lines()) {
                    let words = line.chars().filter(|letter| letter.is_alphabetic()).take(20).collect();
                    *heard.entry((event["event"].as_str().unwrap().to_owned(), words)).or_default() += 1;
                }
            }
        }
        for event in ["lurker", "evaded", "miss", "struck", "kill", "hunt_ended", "crate", "zombie", "hit"] {
            let counts: Vec<u64> =
                heard.iter().filter(|((name, _), _)| name == event).map(|(_, count)| *count).collect();
            assert!(
                counts.len() >= 5 && counts.iter().max().unwrap() * 5 <= counts.iter().sum::<u64>() * 2,
                "{language}, {event}: {counts:?}"
            );
        }
        assert!(places.len() >= 10, "{places:?}");
    }
}

#[test]
fn a_mod_that_rewords_an_event_is_not_mixed_with_the_built_in_wordings() {
    let home = Home::new().retune("hunts.toml", "hit_chance = 0.6", "hit_chance = 0");
    home.write("data/locales/en/mod.ftl", "event-miss = Whoops.\nwordings-struck =\n    .a = Ouch { $damage }.\n");
    let (_server, mut bot) = home.stage(with(tireless("heavy", "pistol"), hunting("risky", zombie())));
    let texts: Vec<String> = (0..8).map(|_| bot.ok("shoot").text().to_owned()).collect();
    assert!(
        texts.iter().all(|text| text.starts_with("Whoops.\n")) && texts.iter().any(|text| text.contains("Ouch")),
        "{texts:?}"
    );
}

#[test]
fn a_watcher_is_told_about_the_player_and_never_spoken_to_as_them() {
    for (language, second_person) in [
        ("en", &["you", "your", "yourself"][..]),
        ("ru", &["вы", "вас", "вам", "ваш", "ваша", "ваше", "вашей", "герою"]),
    ] {
        let watcher = json!({"preferences": {"language": language}});
        let (_server, [mut anna, mut bernard]) = company(Home::new(), [json!({"hero": {"medkits": 5}}), watcher]);
        bernard.ok("watch Annette");
        let mut seen = String::new();
        for outing in ["hunt risky", "hunt stealth", "catacombs hard"].repeat(3) {
            let mut line = outing;
            loop {
                anna.ok(line);
                let frame = bernard.await_push("watch");
                seen += &format!("{}\n", frame["text"].as_str().unwrap());
                if frame["screen"] == "base" {
                    break;
                }
                bernard.ok("watchers");
                let on_a_hunt = ["medkit", "search", "hide", "shoot", "retreat", "panic"]
                    .into_iter()
                    .find(|line| anna.last.enabled(line));
                line = if anna.last["run"].is_null() { on_a_hunt.unwrap_or("1") } else { crate::world::crawl(&anna) };
            }
            crate::world::go_home(&mut anna);
        }
        for line in seen.lines().filter(|line| !line.contains("is at the base") && !line.contains("на базе")) {
            assert!(
                !line
                    .to_lowercase()
                    .split(|letter: char| !letter.is_alphabetic())
                    .any(|word| second_person.contains(&word)),
                "{line}"
            );
        }
        assert!(language == "ru" || seen.contains("The run of Annette is over") && seen.contains("Annette dies"));
    }
}
