//! The words that players may type, from every language at once.

use foldhash::HashMap;

use super::Locale;
use crate::game::nickname::fold;

/// A message `group-id` that has a `.words` attribute names a choice: its text and each of its
/// comma-separated words mean `id` wherever `group` is on offer.
pub struct Vocabulary {
    meanings: HashMap<String, Vec<(String, String)>>,
}

impl Vocabulary {
    pub(super) fn of(locales: &[Locale]) -> Self {
        let mut meanings: HashMap<String, Vec<(String, String)>> = HashMap::default();
        for locale in locales {
            for key in locale.keys() {
                let Some(message) = key.strip_suffix(".words") else { continue };
                let Some((group, id)) = message.split_once('-') else { continue };
                let label = locale.format(message, None).unwrap_or_default();
                let words = locale.format(key, None).unwrap_or_default();
                for word in words.split(',').chain([&*label]) {
                    meanings.entry(fold(word.trim())).or_default().push((group.to_owned(), id.to_owned()));
                }
            }
        }
        Self { meanings }
    }

    /// `word` has been through [`fold`].
    pub fn means(&self, word: &str, group: &str, id: &str) -> bool {
        let listed = |meanings: &Vec<(String, String)>| meanings.iter().any(|m| m.0 == group && m.1 == id);
        word == id || self.meanings.get(word).is_some_and(listed)
    }
}
