//! Reviews the messages that a data directory or a mod supplies. It finds those that the game would never say, which
//! are probably misspelt, and measures each language's [`Coverage`].

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    path::Path,
};

use super::{
    LANGUAGES, Locale, OutpostContent, consistency,
    files::{BUILT_IN, FALLBACK_LANGUAGE, Files},
    locale::{self, LIST_PREFIXES},
};
use crate::{
    rules::Rules,
    textfile::{Problem, nearest},
};

/// A thing that is named by a message of the first group may have messages of the others too.
const COMPANIONS: [(&str, &[&str]); 5] = [
    ("item", &["remark"]),
    ("hunt", &["places", "sights"]),
    ("zombie", &["beast"]),
    ("enemy", &["beast"]),
    ("find", &["portion"]),
];
/// Any name may have these attributes.
const COMMON_ATTRIBUTES: [&str; 2] = ["words", "usage"];
/// The search for a near name is slow, so a file with many mistakes gets only this many warnings.
const MAX_WARNINGS: usize = 50;

/// How much of one language has been translated.
pub struct Coverage {
    code: String,
    translated: usize,
    total: usize,
}

/// All that the game can say under some content.
#[derive(Default)]
struct Repertoire {
    built_in: BTreeSet<String>,
    /// The built-in messages, and those that belong to the content's things.
    messages: BTreeSet<String>,
    /// The attributes that the built-in messages of each group have.
    attributes: BTreeMap<String, BTreeSet<String>>,
}

/// Returns the warnings and the coverage. The files must have been loaded into `locales` without an error.
pub fn review(
    rules: &Rules,
    outposts: &OutpostContent,
    locales: &[Locale],
    files: &Files,
) -> (Vec<Problem>, Vec<Coverage>) {
    if files.messages.is_empty() {
        return Default::default();
    }
    let known = Repertoire::of(rules, outposts, locales);
    let texts =
        || files.messages.iter().flat_map(|(language, files)| files.values().map(move |file| (*language, file)));
    let referred_to: BTreeSet<&str> =
        texts().flat_map(|(_, file)| file.text.split('{').skip(1).map(first_name)).collect();
    let (mut warnings, mut written) = (Vec::new(), BTreeMap::<_, BTreeSet<String>>::new());
    for (language, file) in texts() {
        let text = locale::tidy(&file.text, files);
        let Ok(resource) = locale::parse(&file.path, &text) else { continue };
        for (id, message) in locale::messages(&resource) {
            if known.has(id) {
                written.entry(language).or_default().insert(id.to_owned());
            }
            if warnings.len() < MAX_WARNINGS && !referred_to.contains(id) {
                let fault = known.fault_of(id, message.attributes.iter().map(|part| part.id.name));
                warnings.extend(fault.map(|(key, cause)| {
                    let line = text.lines().position(|line| line.starts_with(id) && first_name(line) == id);
                    Problem::new(&file.path, cause).key(key).line(line.map(|index| index + 1))
                }));
            }
        }
    }
    // A language names itself, and the others borrow that name.
    let is_a_language =
        |id: &&String| locales.iter().any(|locale| id.strip_prefix("choice-") == Some(&locale.language));
    let wanted: BTreeSet<&String> =
        known.built_in.iter().chain(written.values().flatten()).filter(|id| !is_a_language(id)).collect();
    let coverage = |locale: &Locale| {
        let (is_built_in, own) = (LANGUAGES.contains(&&*locale.language), written.get(&locale.language));
        let has = |id: &str| (is_built_in && known.built_in.contains(id)) || own.is_some_and(|own| own.contains(id));
        Coverage { code: locale.code(), translated: wanted.iter().filter(|id| has(id)).count(), total: wanted.len() }
    };
    (warnings, locales.iter().map(coverage).collect())
}

fn first_name(text: &str) -> &str {
    text.trim_start().split(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_').next().unwrap_or_default()
}

fn group_of(id: &str) -> &str {
    id.split('-').next().unwrap_or_default()
}

impl Repertoire {
    fn of(rules: &Rules, outposts: &OutpostContent, locales: &[Locale]) -> Self {
        let (mut known, folder) = (Self::default(), format!("locales/{FALLBACK_LANGUAGE}/"));
        for (name, text) in BUILT_IN.iter().filter(|(name, _)| name.starts_with(&folder)) {
            let Ok(resource) = locale::parse(Path::new(name), text) else { continue };
            for (id, message) in locale::messages(&resource) {
                known.built_in.insert(id.to_owned());
                let attributes = message.attributes.iter().map(|part| part.id.name.to_owned());
                known.attributes.entry(group_of(id).to_owned()).or_default().extend(attributes);
            }
        }
        known.messages.clone_from(&known.built_in);
        let things = consistency::named_things(rules).into_iter().map(|(group, _, ids)| (group, ids));
        let languages = locales.iter().map(|locale| locale.language).collect();
        for (group, ids) in things.chain([("item", outposts.tables.trophies.ids().collect()), ("choice", languages)]) {
            let companions = COMPANIONS.iter().filter(|(main, _)| *main == group).flat_map(|(_, others)| *others);
            for group in companions.chain([&group]) {
                known.messages.extend(ids.iter().map(|id| format!("{group}-{id}")));
            }
        }
        known
    }

    fn has(&self, id: &str) -> bool {
        self.messages.contains(id)
            || id.strip_prefix("seen-").is_some_and(|usual| self.messages.contains(usual))
            || id.strip_prefix("wordings-").is_some_and(|event| self.messages.contains(&format!("event-{event}")))
    }

    /// Returns the key and the cause, if the game would never say a message or one of its attributes.
    fn fault_of<'a>(&self, id: &str, mut attributes: impl Iterator<Item = &'a str>) -> Option<(String, String)> {
        if !self.has(id) {
            let near = nearest(id, self.messages.iter().map(String::as_str))?;
            return Some((id.to_owned(), format!("the game has no such message; the nearest known one is `{near}`")));
        }
        if LIST_PREFIXES.iter().any(|list| id.starts_with(list)) {
            return None;
        }
        let of_the_group = self.attributes.get(group_of(id.trim_start_matches("seen-"))).into_iter().flatten();
        let usual: Vec<&str> = of_the_group.map(String::as_str).chain(COMMON_ATTRIBUTES).collect();
        let unknown = attributes.find(|name| !usual.contains(name))?;
        let near = nearest(unknown, usual)?;
        Some((format!("{id}.{unknown}"), format!("the game has no such attribute; the nearest known one is `.{near}`")))
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { code, translated, total } = self;
        write!(
            f,
            "language {code}: {translated} of {total} messages are translated ({}%)",
            translated * 100 / total.max(&1)
        )
    }
}
