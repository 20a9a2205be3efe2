//! Reading the arguments of commands: numbers, pages, nicknames, switches and items.

use super::{CommandError, Context, FIXED, Hint, View, menu};
use crate::{
    rules::{Amount, Id, Nickname, nickname::fold},
    text::fact,
};

/// Splits a clean line into its first word and the rest.
pub fn split_word(line: &str) -> (&str, &str) {
    line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

/// A number too large to hold is still a number, and gets the refusal that names the largest.
pub fn number(text: &str) -> Option<u64> {
    let digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    digits.then(|| text.parse().unwrap_or(u64::MAX))
}

pub fn positive(text: &str) -> Option<u64> {
    number(text).filter(|count| *count > 0)
}

/// Reads the number of a page, which is 1 if it is left out.
pub fn page(text: &str) -> Option<u64> {
    if text.is_empty() { Some(1) } else { positive(text) }
}

pub fn amount(text: &str) -> Result<Amount, CommandError> {
    Ok(positive(text).map(Amount::Exactly).ok_or(fact!("bad_amount"))?)
}

pub fn nickname(word: &str) -> Option<Nickname> {
    Nickname::parse(word.trim_end_matches([',', ':'])).ok()
}

/// Returns whether `word` is one of the program's own words for `id`, or names one of `things` of a group.
pub fn names<'a>(
    view: &View,
    word: &str,
    id: &str,
    (group, things): (&str, impl IntoIterator<Item = &'a str>),
) -> bool {
    let (word, vocabulary) = (fold(word), &view.content.vocabulary);
    vocabulary.means(&word, FIXED, id) || things.into_iter().any(|thing| vocabulary.means(&word, group, thing))
}

/// Reads `on` or `off`.
pub fn switch(context: &Context, word: &str) -> Option<bool> {
    [("on", true), ("off", false)].into_iter().find(|(id, _)| context.means(word, id)).map(|(_, on)| on)
}

/// Reads `ITEM`, `ITEM N` or `ITEM all`.
pub fn item_and_amount(context: &Context, arguments: &str) -> Result<(Id, Option<Amount>), CommandError> {
    let (arguments, content) = (fold(arguments), &context.services.content);
    // What the content has lost is still the hero's.
    let heroes = context.survivor().into_iter().map(|survivor| &survivor.hero);
    let held = heroes.flat_map(|hero| hero.backpack.stacks().iter().chain(hero.stash.stacks()));
    let trophies = content.outposts.tables.trophies.iter().map(|trophy| &trophy.id);
    let contracts = &content.rules.career.contracts;
    let trophies = trophies.chain([&contracts.pay.trophy.item, &contracts.streak.prize.item]);
    let items: Vec<&Id> =
        content.rules.hunts.prices.keys().chain(trophies).chain(held.map(|stack| &stack.item)).collect();
    let named = |name: &str| items.iter().find(|item| content.vocabulary.means(name, "item", item)).map(|item| **item);
    match (named(&arguments), arguments.rsplit_once(' ').and_then(|(name, count)| Some((named(name)?, count)))) {
        (Some(item), _) => Ok((item, None)),
        (_, Some((item, count))) if context.means(count, "all") => Ok((item, Some(Amount::All))),
        (_, Some((item, count))) => Ok((item, Some(amount(count)?))),
        _ => {
            let name = arguments.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == ' ');
            let known: Vec<_> = items.iter().map(|item| ("item", **item)).collect();
            Err(CommandError::unknown("unknown_item", menu::suggest(&context.view(), name, &known), Hint::Nothing))
        }
    }
}
