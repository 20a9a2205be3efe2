//! Collects the words that players may type, from every language at once, into a [`Vocabulary`].

use foldhash::HashMap;

use super::Locale;
use crate::rules::{Id, nickname::fold};

/// A longer text is a sentence, and nothing that a menu calls a thing.
const LABEL_MAX_LETTERS: usize = 40;
/// A mod can add to these groups, and their names can be typed however long they are.
const CONTENT_GROUPS: [&str; 6] = ["find", "item", "hunt", "armour", "weapon", "attachment"];

/// Every spelling of every choice.
///
/// The text of a message `group-id`, and each of the comma-separated words of its attribute `.words`, mean `id` wherever
/// `group` is on offer.
pub struct Vocabulary {
    spellings: HashMap<String, Vec<Spelling>>,
}

/// One way to type an id.
struct Spelling {
    group: String,
    language: Id,
    word: String,
}

impl Vocabulary {
    pub(super) fn of(locales: &[Locale]) -> Self {
        let mut spellings: HashMap<String, Vec<Spelling>> = HashMap::default();
        for locale in locales {
            if locale.language.contains('_') {
                let code =
                    Spelling { group: "choice".to_owned(), language: locale.language, word: fold(&locale.code()) };
                spellings.entry(locale.language.to_string()).or_default().push(code);
            }
            for message in locale.keys().filter(|key| !key.contains('.')) {
                let Some((group, id)) = message.split_once('-') else { continue };
                let words = locale.plain(&format!("{message}.words"));
                let is_a_name = words.is_some() || CONTENT_GROUPS.contains(&group);
                let label =
                    locale.plain(message).filter(|label| is_a_name || label.chars().count() <= LABEL_MAX_LETTERS);
                for word in label.into_iter().chain(words.into_iter().flat_map(|words| words.split(','))) {
                    let spelling =
                        Spelling { group: group.to_owned(), language: locale.language, word: fold(word.trim()) };
                    spellings.entry(id.to_owned()).or_default().push(spelling);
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
        [id].into_iter().chain(self.listed(group, id).map(|spelling| spelling.word.as_str()))
    }

    /// Lists the spellings that one language has for a choice. Ids count as English.
    pub fn words_in<'a>(&'a self, language: Id, group: &'a str, id: &'a str) -> impl Iterator<Item = &'a str> {
        let own = self.listed(group, id).filter(move |spelling| spelling.language == language);
        (&*language == "en").then_some(id).into_iter().chain(own.map(|spelling| spelling.word.as_str()))
    }

    fn listed<'a>(&'a self, group: &'a str, id: &'a str) -> impl Iterator<Item = &'a Spelling> {
        let all = std::iter::once_with(move || self.spellings.get(id)).flatten().flatten();
        all.filter(move |spelling| spelling.group == group)
    }
}
