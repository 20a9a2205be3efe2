//! Collects the words that players may type, from every language at once, into a [`Vocabulary`].

use foldhash::HashMap;

use super::Locale;
use crate::rules::nickname::fold;

/// A mod can add to these groups, so their members can be typed by name even without `.words`.
const CONTENT_GROUPS: [&str; 5] = ["item", "hunt", "armour", "weapon", "attachment"];

/// Every spelling of every choice.
///
/// A message `group-id` that has a `.words` attribute names a choice: its text and each of its
/// comma-separated words mean `id` wherever `group` is on offer.
pub struct Vocabulary {
    /// Each id maps to pairs of a group and a spelling.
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

    /// Says whether `word`, which has been through [`fold`], is a spelling of this choice.
    pub fn means(&self, word: &str, group: &str, id: &str) -> bool {
        self.words(group, id).any(|known| known == word)
    }

    /// Lists the spellings of a choice, beginning with its id.
    pub fn words<'a>(&'a self, group: &'a str, id: &'a str) -> impl Iterator<Item = &'a str> {
        let listed = std::iter::once_with(move || self.spellings.get(id)).flatten().flatten();
        [id].into_iter().chain(listed.filter(move |(own, _)| own == group).map(|(_, word)| word.as_str()))
    }
}
