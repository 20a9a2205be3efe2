//! Which differences from a release's answer are breaks.
//!
//! A new field, choice or event is none. Other wording is none either, unless [`SAME_WORDING`] is 1.

use serde_json::{Value, json};

const SAME_WORDING: &str = "UNDEAD_HARVEST_TEST_WORDING";

/// These fields are written for people. `content` is the text of the content's files, comments included.
const WORDING: [&str; 12] = [
    "text",
    "label",
    "reason",
    "line",
    "suggestion",
    "title",
    "intro",
    "about",
    "usage",
    "words",
    "printed",
    "content",
];

/// Leaving one of these fields out says something, so it may not appear where the release had none.
const TELLING_BY_ABSENCE: [&str; 4] = ["unread_mail", "news", "risen", "daily"];

/// The events and pushes that have been released. A bot passes over any other.
const RELEASED_EVENTS: &str = "\
    hunt_started zombies_active crate healed hunt_ended death zombie hit instant_kill double_shot miss struck kill \
    retreated retreat_failed panicked lurker evaded stone_missed caught bought repaired weapon_bought weapon_taken \
    armour_worn sold rested level_up gift stashed unstashed stash_advice unpacked attached rig_built farm_charged \
    collected level_entered explored bumped found left_behind tower level_cleared kit_bought surfaced runner_fell \
    run_ended enemy blow weapon_spent boosted bitten suffered afflicted slain stepped_back daily_started day_closed \
    rose risen risen_slain gave lot_listed lot_bought lot_cancelled climber downed aided fortified gift_received \
    lot_sold remains_received medkit_received bounty refund record daily_record say tell announcement siege wall \
    watch watch_skipped watch_ended watched slowed searching taken_over shutdown idle login_timeout too_slow kicked \
    banned password_reset deleted";

/// These lines meant nothing on these screens of a release, and are choices now.
const NEW_CHOICES: [(&str, &str); 3] = [("base", "13"), ("base", "14"), ("base", "15")];

/// Such a line changed nothing in the release, so a transcript goes on without it.
pub fn has_gained_a_meaning(line: &str, released: &Value) -> bool {
    released["error"] == "unknown_command"
        && NEW_CHOICES.iter().any(|known| released["screen"] == known.0 && line == known.1)
}

/// After one of these events has come out otherwise than in a release, the paths with these parts may differ too.
const CORRECTED: [(&str, &[&str]); 2] = [
    // A release split a risen's loot by the count of its items, and not by their value.
    ("risen_slain", &[".backpack", ".stash", ".items"]),
    // A release paid less for a horde that fortifying had weakened.
    ("bounty", &[".coins"]),
];

/// The results that a release had wrong, as far as a transcript has met them.
#[derive(Default)]
pub struct Corrections(Vec<&'static str>);

impl Corrections {
    pub fn take_out_of(&mut self, breaks: &mut Vec<String>, released: &Value) {
        let events = || released["events"].as_array().into_iter().flatten().chain([released]);
        for (name, parts) in CORRECTED {
            if !breaks.is_empty() && events().any(|event| event["event"] == name) {
                self.0.extend(parts);
            }
        }
        // A release took coins for fortifying even when no siege could come.
        let sieges_are_off = released["siege"]["active"] == false && released["siege"]["next_in_ms"].is_null();
        breaks.retain(|line| {
            let path = line.split(' ').next().unwrap();
            !(self.0.iter().any(|part| path.contains(part)) || sieges_are_off && path == ".choices[4].enabled")
        });
    }
}

pub fn is_released(event: &Value) -> bool {
    RELEASED_EVENTS.split(' ').any(|name| event["event"] == name)
}

/// Each break, as a line that says where in the answer it is.
pub fn differences(released: &Value, now: &Value) -> Vec<String> {
    Comparison::of(released, now, std::env::var_os(SAME_WORDING).is_some_and(|value| value == "1"))
}

struct Comparison {
    same_wording: bool,
    breaks: Vec<String>,
}

impl Comparison {
    fn of(released: &Value, now: &Value, same_wording: bool) -> Vec<String> {
        let mut comparison = Self { same_wording, breaks: Vec::new() };
        comparison.values("", released, now);
        comparison.breaks
    }

    fn values(&mut self, path: &str, released: &Value, now: &Value) {
        match (released, now) {
            (Value::Object(released), Value::Object(now)) => {
                for (key, value) in released {
                    self.field(&format!("{path}.{key}"), key, value, now.get(key));
                }
                for key in TELLING_BY_ABSENCE.into_iter().filter(|key| !released.contains_key(*key)) {
                    if let Some(value) = now.get(key) {
                        self.breaks.push(format!("{path}.{key} was absent, and is {value}"));
                    }
                }
            }
            (Value::Array(items), Value::Array(all)) => {
                let kept: Vec<&Value> = all.iter().filter(|item| !is_an_addition(path, items, item)).collect();
                if kept.len() != items.len() {
                    return self.note(path, released, now);
                }
                for (index, (released, now)) in items.iter().zip(kept).enumerate() {
                    self.values(&format!("{path}[{index}]"), released, now);
                }
            }
            _ if released != now => self.note(path, released, now),
            _ => {}
        }
    }

    fn field(&mut self, path: &str, key: &str, released: &Value, now: Option<&Value>) {
        let Some(now) = now else { return self.breaks.push(format!("{path} was {released}, and is absent")) };
        match (released, now) {
            _ if self.same_wording => self.values(path, released, now),
            // A message that is missing, or lacks an argument, shows as a name in braces.
            (Value::String(before), Value::String(words)) if WORDING.contains(&key) => {
                if words.contains('{') && !before.contains('{') {
                    self.note(path, released, now);
                }
            }
            (Value::Object(_), Value::Object(_)) | (Value::Array(_), Value::Array(_)) if WORDING.contains(&key) => {}
            (Value::String(before), Value::String(moves)) if key == "moves" => {
                self.values(path, &without_versions(before), &without_versions(moves));
            }
            _ => self.values(path, released, now),
        }
    }

    fn note(&mut self, path: &str, released: &Value, now: &Value) {
        self.breaks.push(format!("{path} was {released}, and is {now}"));
    }
}

/// Whether an item of a list is a choice or an event that the release did not have.
fn is_an_addition(path: &str, released: &[Value], item: &Value) -> bool {
    if path.ends_with(".choices") {
        released.iter().all(|choice| choice["id"] != item["id"])
    } else {
        item["event"].is_string() && !is_released(item)
    }
}

/// The moves of a replay name their content in braces, by a hash that even a new comment changes.
fn without_versions(moves: &str) -> Value {
    moves.split(['{', '}']).step_by(2).collect::<String>().into()
}

#[test]
fn additions_and_wording_are_no_break_and_anything_else_is() {
    let [hunt, exit] = ["hunt", "exit"].map(|id| json!({"id": id, "label": id, "enabled": true}));
    let released = json!({"text": "Hit.", "run": null, "events": [{"event": "miss"}], "choices": [hunt, exit]});
    let breaks = |key: &str, value: Option<Value>, same_wording| {
        let mut now = released.clone();
        match value {
            Some(value) => now[key] = value,
            None => drop(now.as_object_mut().unwrap().remove(key)),
        }
        !Comparison::of(&released, &now, same_wording).is_empty()
    };
    for (key, value) in [
        ("motd", json!("Welcome.")),
        ("events", json!([{"event": "achievement"}, {"event": "miss", "by": 3}])),
        ("choices", json!([hunt, exit, {"id": "outposts"}])),
    ] {
        assert!(!breaks(key, Some(value), true), "{key}");
    }
    assert_eq!([false, true].map(|strict| breaks("text", Some(json!("A hit.")), strict)), [false, true]);
    for (key, value) in [
        ("run", None),
        ("text", Some(json!("{event-hit}"))),
        ("unread_mail", Some(json!(1))),
        ("events", Some(json!([{"event": "miss"}, {"event": "miss"}]))),
        ("events", Some(json!([{"event": "missed"}]))),
        ("choices", Some(json!([exit, hunt]))),
        ("choices", Some(json!([hunt, {"id": "exit", "label": "exit", "enabled": false}]))),
    ] {
        assert!(breaks(key, value.clone(), false), "{key}: {value:?}");
    }
}
