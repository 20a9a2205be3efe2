//! Finds the words that Tab offers, on clients whose lines the server edits.

use crate::{
    framework::{Behaviour, Choice, Context, Ids, View, arguments::split_word, menu},
    rules::{Id, nickname::fold},
    text::typed,
};

const MOST_WORDS: usize = 60;

/// Returns the words that the last one of `line` could be the beginning of, in order.
pub fn words(context: &Context, line: &str) -> Vec<String> {
    let (view, command) = (context.view(), line.rsplit(';').next().unwrap_or_default());
    let (before, last) = command.rsplit_once(' ').unwrap_or(("", command));
    let (before, begun) = (typed::clean(before), fold(last));
    let first = fold(split_word(&before).0);
    let mut things: Vec<(&str, Id)> = Vec::new();
    let mut words = Vec::new();
    match commands(&view)
        .into_iter()
        .find(|choice| choice.is_spelt(&view, &first))
        .map(|choice| choice.command.behaviour)
    {
        _ if view.screen.is_secret => {}
        _ if first.is_empty() => things.extend(commands(&view).iter().map(named)),
        Some(Behaviour::Open(screen)) => things.extend(menu::choices(&view.on(screen)).iter().map(named)),
        _ if context.means(&first, "help") => {
            things.extend(view.registry.topics.iter().map(|topic| ("topic", Id::of(topic.id))));
        }
        _ => {
            if let Some(hero) = view.hero() {
                let players = context.services.online.beginning_with(&begun, MOST_WORDS);
                words.extend(players.iter().map(ToString::to_string));
                let held = hero.backpack.stacks().iter().chain(hero.stash.stacks());
                things.extend(held.map(|stack| ("item", stack.item)));
            }
        }
    }
    // One spelling of each thing is enough, and the player's own language comes first.
    let vocabulary = &view.content.vocabulary;
    for (group, id) in &things {
        let others = vocabulary.words(group, id).filter(|_| !begun.is_empty());
        let mut spellings = vocabulary.words_in(view.locale.language, group, id).chain(others);
        words.extend(spellings.find(|word| word.starts_with(&begun)).map(str::to_owned));
    }
    words.sort();
    words.dedup();
    words.truncate(MOST_WORDS);
    words
}

/// Lists what can begin a line here.
fn commands(view: &View) -> Vec<Choice> {
    let mut choices = menu::choices(view);
    choices.extend(menu::everywhere(view).map(|(id, command)| Choice::unlisted(Id::of(id), command)));
    for command in view.registry.direct.iter().filter(|_| view.screen.is_at_the_base()) {
        if let Ids::One(id) = command.ids {
            choices.push(Choice::unlisted(Id::of(id), command));
        }
    }
    choices.retain(|choice| choice.command.is_shown.is_none_or(|is_shown| is_shown(view)));
    choices
}

fn named(choice: &Choice) -> (&'static str, Id) {
    (choice.command.group, choice.id)
}
