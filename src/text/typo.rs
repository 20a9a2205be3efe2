//! Guessing what a mistyped word was meant to be. A guess is only offered, never run.

use arrayvec::ArrayString;

use crate::rules::nickname::fold;

/// These are the same keys of a keyboard in its two layouts.
const LATIN_KEYS: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`";
const RUSSIAN_KEYS: &str = "йцукенгшщзхъфывапролджэячсмитьбюе";

/// A word that is offered in place of a mistyped one.
pub type Suggestion = ArrayString<48>;

/// Returns the word of `known` that is nearest, in either layout, if it is near enough to be a slip.
pub fn nearest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<Suggestion> {
    closest(typed, known, true)
}

/// Does the same for words of another language than the player's. Nobody slips in such a word and in the layout at once.
pub fn nearest_foreign<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<Suggestion> {
    closest(typed, known, false)
}

fn closest<'a>(typed: &str, known: impl Iterator<Item = &'a str>, may_do_both: bool) -> Option<Suggestion> {
    let typed = Suggestion::from(&fold(typed)).ok()?;
    let swapped: String = typed.chars().map(in_the_other_layout).collect();
    let length = typed.chars().count();
    let allowed_slips = match length {
        0..=2 => 0,
        3..=5 => 1,
        _ => 2,
    };
    let slips = |word: &str| {
        let from =
            |typed: &str| if length > 2 && word.starts_with(typed) { 1 } else { strsim::osa_distance(typed, word) };
        if word == swapped {
            0
        } else if may_do_both {
            from(&typed).min(from(&swapped))
        } else {
            from(&typed)
        }
    };
    let close = known.filter(|word| word.chars().count() > 1).map(|word| (slips(word), word));
    close.filter(|(slips, _)| *slips <= allowed_slips).min_by_key(|(slips, _)| *slips)?.1.try_into().ok()
}

fn in_the_other_layout(letter: char) -> char {
    let mut keys = LATIN_KEYS.chars().zip(RUSSIAN_KEYS.chars());
    keys.find_map(|(latin, russian)| (letter == latin).then_some(russian).or((letter == russian).then_some(latin)))
        .unwrap_or(letter)
}
