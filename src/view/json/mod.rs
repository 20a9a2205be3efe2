//! JSON mode. These types are the wire's: a field may be added, and none renamed.

mod detail;
mod lists;
pub mod public;
mod shared;
mod state;

use std::borrow::Cow;

use serde::{Serialize, Serializer};

use super::{
    Message, Notice, Reply, Scene, choice, denial, event, goal, memo, notice,
    page::Page,
    push, screen,
    words::{Fact, Value},
};
use crate::{
    rules::{Event, Id, Refusal},
    session::{Choice, Denial, Screen},
};
use lists::WireList;
use shared::{WireShared, WireSight};
pub(super) use state::wire_stacks;
use state::{WireHero, WireHome, WireHunt, WireRun, wire_hero, wire_home, wire_hunt, wire_run};

const USUAL_BYTES: usize = 2048;

#[derive(Serialize)]
struct WireReply<'a> {
    r#type: &'static str,
    ok: bool,
    error: Option<&'static str>,
    screen: &'static str,
    text: &'a str,
    events: Vec<WireFact>,
    hero: Option<WireHero<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    suggestion: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<WireGoal>,
    hunt: Option<WireHunt>,
    run: Option<WireRun<'a>>,
    #[serde(flatten)]
    home: Option<WireHome>,
    #[serde(flatten)]
    list: Option<WireList<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unread_mail: Option<u64>,
    #[serde(flatten)]
    shared: Option<WireShared<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<detail::WireDetail>,
}

#[derive(Serialize)]
struct WireChoice<'a> {
    key: String,
    id: Id,
    label: Cow<'a, str>,
    enabled: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

#[derive(Serialize)]
struct WireGoal {
    id: &'static str,
    text: String,
}

struct WireFact(Fact);

#[derive(Serialize)]
struct WirePush<'a> {
    r#type: &'static str,
    #[serde(flatten)]
    fact: WireFact,
    #[serde(flatten)]
    sight: Option<WireSight<'a>>,
    text: &'a str,
}

impl Serialize for WireFact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = ("event", Value::from(self.0.name));
        serializer.collect_map([&name].into_iter().chain(&self.0.fields).map(|(key, value)| (key, value)))
    }
}

pub fn reply(scene: &Scene, reply: &Reply) -> String {
    let mut page = Page::unwrapped();
    notice::write_all(&mut page, scene, reply);
    if reply.draw && !scene.style.detailed {
        scene.translations().for_each(|scene| screen::intro(&mut page, &scene));
    }
    let (mut events, mut list, mut unread_mail) = (Vec::new(), None, None);
    for notice in &reply.notices {
        match notice {
            Notice::Played(played) | Notice::Replayed { events: played, .. } => {
                events.extend(wire_events(scene, played))
            }
            Notice::Unread { letters } => unread_mail = Some(*letters),
            _ => list = lists::of(scene, notice).or(list),
        }
    }
    let asks_for_stats = reply.notices.iter().any(|notice| matches!(notice, Notice::Stats));
    let shown_on = |screens: &[Screen]| {
        scene.survivor().filter(|_| asks_for_stats || scene.style.detailed || screens.contains(&scene.screen))
    };
    let goal = shown_on(&[Screen::Base]).map(|survivor| goal::describe(scene, survivor));
    let suggestion = reply.denial.and_then(Denial::suggestion);
    let mut json = print(&WireReply {
        r#type: "reply",
        ok: reply.denial.is_none(),
        error: reply.denial.map(|denial| error_name(scene, denial)),
        screen: scene.screen.name(),
        text: page.finish().trim_end(),
        events,
        hero: scene.player.map(|(nickname, survivor)| wire_hero(scene, nickname, survivor)),
        hunt: scene.survivor().and_then(|survivor| wire_hunt(scene, survivor)),
        run: wire_run(scene),
        suggestion: suggestion.as_deref(),
        goal: goal.map(|(id, text)| WireGoal { id, text }),
        home: shown_on(&[Screen::Home, Screen::Farm, Screen::Stash, Screen::Bench, Screen::Attachments])
            .map(|survivor| wire_home(scene, &survivor.hero)),
        shared: shared::of(scene, reply, list.is_some()),
        list,
        unread_mail,
        detail: scene.style.detailed.then(|| detail::of(scene)),
    });
    // The choices are half of a reply and seldom differ, so they are added ready-made.
    json.pop();
    json.extend([",\"choices\":", &choices(scene), "}"]);
    json
}

pub fn error_name(scene: &Scene, denial: Denial) -> &'static str {
    denial::describe(denial, scene).name
}

pub fn message(scene: &Scene, message: Message) -> String {
    print_push(scene, message, push::describe(scene, message))
}

/// A chat push, with the two fields that MUD clients look for.
pub fn channel(scene: &Scene, message: Message) -> String {
    let mut fact = push::describe(scene, message);
    let talker = fact.fields.iter().find(|(name, _)| *name == "from").map(|(_, from)| ("talker", from.clone()));
    fact.fields.extend(talker.into_iter().chain([("channel", fact.name.into())]));
    print_push(scene, message, fact)
}

fn print_push(scene: &Scene, message: Message, fact: Fact) -> String {
    let mut page = Page::unwrapped();
    push::write(&mut page, scene, message);
    let sight = if let Message::Frame { frame, .. } = message {
        Some(shared::watched(scene, frame, &frame.events))
    } else {
        None
    };
    print(&WirePush { r#type: "push", fact: WireFact(fact), sight, text: page.finish().trim_end() })
}

/// The `hero` of a reply, by itself.
pub fn hero(scene: &Scene) -> String {
    print(&scene.player.map(|(nickname, survivor)| wire_hero(scene, nickname, survivor)))
}

/// The `run` of a reply, by itself.
pub fn run(scene: &Scene) -> String {
    print(&wire_run(scene))
}

fn wire_events(scene: &Scene, events: &[Event]) -> impl Iterator<Item = WireFact> {
    events.iter().map(|happened| WireFact(event::describe(happened, scene.words())))
}

fn print(value: &impl Serialize) -> String {
    let mut json = Vec::with_capacity(USUAL_BYTES);
    // Only a map with keys that aren't strings can fail, and there is none.
    serde_json::to_writer(&mut json, value).ok().and_then(|()| String::from_utf8(json).ok()).unwrap_or_default()
}

fn choices(scene: &Scene) -> String {
    let words = scene.words();
    let outline = |choice: Choice| (choice.key, choice.group, choice.id, choice::refusal(scene, &choice));
    let choices: Vec<_> = scene.choices().into_iter().map(outline).collect();
    let wire = |&(key, group, id, refusal): &(Option<usize>, &str, Id, Option<Refusal>)| WireChoice {
        key: key.map_or_else(|| id.to_string(), |key| key.to_string()),
        id,
        label: words.label(group, &id),
        enabled: refusal.is_none(),
        reason: refusal.map(|refusal| denial::reason(words, refusal)),
    };
    memo::recall(("choices", words.0.serial, &choices), || print(&choices.iter().map(wire).collect::<Vec<_>>()))
}
