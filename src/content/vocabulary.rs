//! The words that players may type, from every language at once.

use foldhash::HashMap;

use super::Locale;
use crate::rules::nickname::fold;

/// What `data/` can add, and so can be typed by its name without `.words`.
const CONTENT_GROUPS: [&str; 5] = ["item", "hunt", "armour", "weapon", "attachment"];

/// A message `group-id` that has a `.words` attribute names a choice: its text and each of its
/// comma-separated words mean `id` wherever `group` is on offer.
pub struct Vocabulary {
    /// By id, with the group of each.
    spellings: HashMap<String, Vec<(String, String)>>,
}

impl Vocabulary {
    pub(super) fn of(locales: &[Locale]) -> Self {
        let mut spellings: HashMap<String, Vec<(String, String)>> = HashMap::default();
        for locale in locales {
            for message in locale.keys().filter(|key| !key.contains('.')) {
                let Some((group, id)) = message.split_once('-') else { continue };
                let words = locale.plain(&format!("{message}.words"));
                if words.is_some() || CONTENT_GROUPS.contains(&group) || id == &*locale.language {
                    let all =
                        locale.plain(message).into_iter().chain(words.into_iter().flat_map(|words| words.split(',')));
                    spellings
                        .entry(id.to_owned())
                        .or_default()
                        .extend(all.map(|word| (group.to_owned(), fold(word.trim()))));
                }
            }
        }
        Self { spellings }
    }

    /// `word` has been through [`fold`].
    pub fn means(&self, word: &str, group: &str, id: &str) -> bool {
        self.words(group, id).any(|known| known == word)
    }

    pub fn words<'a>(&'a self, group: &'a str, id: &'a str) -> impl Iterator<Item = &'a str> {
        let listed = std::iter::once_with(move || self.spellings.get(id)).flatten().flatten();
        [id].into_iter().chain(listed.filter(move |(own, _)| own == group).map(|(_, word)| word.as_str()))
    }
}
