//! Being someone: a player's profile, achievements, titles and bestiary.
//!
//! Each commit of a hero is looked through for deeds, so its achievements are saved with the move that has earned them.

mod achievements;
mod bestiary;
mod page;
mod profile;

use std::sync::Arc;

pub use profile::show as show_profile;

use super::monuments::SQUARE;
use crate::{
    account::Account,
    framework::{self, Command, Context, Draft, Feature, InHelp, Part, Services, Topic, View, handler, menu},
    rules::{
        Event,
        career::{self, CareerEvent},
    },
    text::{Canvas, Fact, Tone, Value, Words, fact, say},
};

pub static FEATURE: Feature = Feature {
    commands: &[
        Command::running("profile", handler!(profile::show)).on(&SQUARE, 4).everywhere(32, InHelp::Social),
        Command::running("achievements", handler!(achievements::list)).on(&SQUARE, 5).everywhere(33, InHelp::Hidden),
        Command::running("title", handler!(achievements::choose_title)).on(&SQUARE, 6).everywhere(34, InHelp::Hidden),
        Command::running("bestiary", handler!(bestiary::show)).on(&SQUARE, 7).everywhere(35, InHelp::Hidden),
    ],
    topics: &[Topic { position: 27, id: "profile", write: explain }],
    routes: Some(page::routes),
    describe_event: Some(describe),
    amend: Some((
        |_, _, draft| draft.events.iter().any(career::is_noteworthy),
        |services, before, draft| {
            witness(services, before, draft);
            Box::pin(async { Ok(()) })
        },
    )),
    arrive: Some(|context| Box::pin(honour_the_past(context))),
    ..Feature::NONE
};

fn witness(services: &Services, before: &Account, draft: &mut Draft) {
    let rules = services.rules_for(&before.survivor);
    let mut seen =
        career::witness((&before.survivor, &draft.account.survivor), &draft.events, *draft.account.tally, rules);
    let account = draft.account_mut();
    if seen.tally != *account.tally {
        account.tally = Arc::new(seen.tally);
    }
    seen.deeds
        .extend(seen.met.into_iter().filter_map(|(habitat, enemy)| career::meet(&mut account.career, habitat, enemy)));
    draft.record(services, seen.deeds);
}

/// A hero may be older than an achievement. If this can't be saved, the next login tries again.
async fn honour_the_past(context: &mut Context<'_>) -> Vec<Part> {
    let (rules, Ok(account)) = (&context.services.content.rules, context.account()) else { return Vec::new() };
    let mut draft = Draft::of(account);
    let Account { career, survivor, .. } = draft.account_mut();
    draft.events = career::honour_the_past(career, survivor, rules);
    if draft.events.is_empty() {
        return Vec::new();
    }
    framework::commit(context, draft).await.map(|reply| reply.parts).unwrap_or_default()
}

fn describe(event: &Event, words: Words) -> Option<(Tone, Fact)> {
    let &Event::Career(CareerEvent::Achieved { achievement, has_title }) = event else { return None };
    let title = if has_title { words.label("title", &achievement).into_owned() } else { String::new() };
    Some((Tone::Good, fact!("achievement", achievement = Value::Name("achievement", achievement), has_title, title)))
}

fn explain(canvas: &mut Canvas, view: &View) {
    canvas
        .line(Tone::Plain, &say!(view.words(), "manual-profile", count = view.rules.career.achievements.len() as u64));
    let commands = ["profile", "achievements", "title", "bestiary", "share", "friend", "unfriend", "friends"];
    canvas.table(&menu::command_rows(view.words(), &commands));
}
