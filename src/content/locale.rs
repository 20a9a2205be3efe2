//! Loads, checks and formats one language's Fluent messages, as a [`Locale`].

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    path::Path,
    sync::{Arc, LazyLock},
};

use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};
use fluent_syntax::ast::{
    Attribute, Entry, Expression, Identifier, InlineExpression, Message, Pattern, PatternElement, Resource,
};

use super::{
    expansion,
    files::{BUILT_IN, FALLBACK_LANGUAGE, Files, LANGUAGES, MOD_MARK},
    prescan,
};
use crate::{
    rules::Id,
    textfile::{Problem, syntax_error},
};

const REMARK_PREFIX: &str = "remark-";
const WORDINGS_PREFIX: &str = "wordings-";
/// The attributes of these messages are a list, which a mod may make longer or shorter.
pub(super) const LIST_PREFIXES: [&str; 4] = [REMARK_PREFIX, WORDINGS_PREFIX, "places-", "sights-"];

/// The arguments used by each message, and by each attribute as `message.attribute`.
type Outline = BTreeMap<String, BTreeSet<String>>;

/// One language's messages: the built-in ones, with the data directory's laid over them.
pub struct Locale {
    pub language: Id,
    /// This number differs for every locale ever loaded, so that it can stand for this one in a cache.
    pub serial: u64,
    bundle: FluentBundle<Arc<FluentResource>>,
    /// The messages without arguments are formatted once, and kept here.
    plain: foldhash::HashMap<String, String>,
    outline: Outline,
    /// The messages that the data directory has added or worded otherwise.
    changed: BTreeSet<String>,
}

impl Locale {
    /// Loads a language. The data directory's messages go over the built-in ones, so its files outlive an upgrade.
    pub(super) fn load(language: Id, files: &Files) -> Result<Self, Problem> {
        let mut bundle = FluentBundle::new_concurrent(language.parse().into_iter().collect());
        bundle.set_use_isolating(false);
        let mut locale = Self {
            language,
            serial: rand::random(),
            bundle,
            plain: Default::default(),
            outline: Outline::new(),
            changed: BTreeSet::new(),
        };
        let base = LANGUAGES.into_iter().find(|built_in| **built_in == *language).unwrap_or(FALLBACK_LANGUAGE);
        let folder = format!("locales/{base}/");
        let mut resources = Vec::new();
        for (name, text) in BUILT_IN.iter().filter(|(name, _)| name.starts_with(&folder)) {
            resources.push((Path::new(name), locale.add(Path::new(name), parse(Path::new(name), text)?)?));
        }
        let built_in = resources.len();
        let layers = [Some(Id::of(base)), Some(language).filter(|language| **language != *base)];
        for layer in layers.iter().flatten().filter_map(|layer| files.messages.get(layer)) {
            let mut in_order: Vec<_> = layer.iter().map(|(name, file)| (name.starts_with(MOD_MARK), file)).collect();
            in_order.sort_by_key(|(is_a_mod, _)| *is_a_mod);
            for (is_a_mod, file) in in_order {
                let text = tidy(&file.text, files);
                let mut resource = parse(&file.path, &text)?;
                if is_a_mod {
                    resource = parse(&file.path, &format!("{text}\n{}", locale.completed(&resource)))?;
                }
                resources.push((&file.path, locale.add(&file.path, resource)?));
            }
        }
        expansion::check(resources.iter().map(|(path, resource)| (*path, &**resource)))?;
        for (path, resource) in resources.iter().skip(built_in) {
            outline(resource).keys().try_for_each(|key| locale.check_references(path, key))?;
        }
        let (own, laid_over) = resources.split_at(built_in);
        let own: BTreeMap<&str, _> = own.iter().flat_map(|(_, resource)| messages(resource)).collect();
        let is_changed = |(id, message): &(&str, &Message<&str>)| {
            own.get(id).is_none_or(|own| (&own.value, &own.attributes) != (&message.value, &message.attributes))
        };
        let changed = laid_over.iter().flat_map(|(_, resource)| messages(resource)).filter(is_changed);
        locale.changed = changed.map(|(id, _)| id.to_owned()).collect();
        let plain = locale.outline.iter().filter(|(_, arguments)| arguments.is_empty());
        locale.plain =
            plain.filter_map(|(key, _)| Some((key.clone(), locale.format(key, None)?.into_owned()))).collect();
        Ok(locale)
    }

    /// Returns English as it is built in, whatever a mod has made of it.
    pub fn built_in_english() -> Option<&'static Self> {
        static ENGLISH: LazyLock<Option<Locale>> =
            LazyLock::new(|| Locale::load(Id::of(FALLBACK_LANGUAGE), &Files::default()).ok());
        ENGLISH.as_ref()
    }

    /// Returns the language's code as people write it, such as `pt-BR`.
    pub fn code(&self) -> String {
        self.bundle.locales.first().map_or_else(|| self.language.to_string(), ToString::to_string)
    }

    pub fn has(&self, message: &str) -> bool {
        self.bundle.has_message(message)
    }

    /// Formats the text at `key`, which is `message` or `message.attribute`.
    pub fn format(&self, key: &str, args: Option<&FluentArgs>) -> Option<Cow<'_, str>> {
        Some(self.bundle.format_pattern(self.pattern(key)?, args, &mut Vec::new()))
    }

    /// Adds another language's name for itself, unless this language has a name for it.
    pub(super) fn borrow_name(&mut self, key: &str, name: &str) {
        self.plain.entry(key.to_owned()).or_insert_with(|| name.to_owned());
    }

    /// Returns the text of a message that takes no arguments.
    pub fn plain(&self, key: &str) -> Option<&str> {
        self.plain.get(key).map(String::as_str)
    }

    /// Returns one of the buyer's lines on a topic.
    pub fn remark(&self, topic: Id, index: u64) -> Option<Cow<'_, str>> {
        let message = self.bundle.get_message(&format!("{REMARK_PREFIX}{topic}"))?;
        let line = message.attributes().nth(usize::try_from(index).ok()?)?;
        Some(self.bundle.format_pattern(line.value(), None, &mut Vec::new()))
    }

    /// Returns the names of a message's attributes, in order.
    pub fn attributes(&self, message: &str) -> Vec<&str> {
        self.bundle
            .get_message(message)
            .map(|message| message.attributes().map(|part| part.id()).collect())
            .unwrap_or_default()
    }

    /// Returns whether `other` is a message that may be said in place of `key`. It may not if a mod has reworded or
    /// translated only `key`.
    pub fn has_stand_in(&self, key: &str, other: &str) -> bool {
        self.bundle.has_message(other) && (!self.changed.contains(key) || self.changed.contains(other))
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.outline.keys().map(String::as_str)
    }

    fn pattern(&self, key: &str) -> Option<&Pattern<&str>> {
        match key.split_once('.') {
            Some((id, attribute)) => Some(self.bundle.get_message(id)?.get_attribute(attribute)?.value()),
            None => self.bundle.get_message(key)?.value(),
        }
    }

    /// Writes a mod's messages again, each with the parts that it leaves out taken from the message that it replaces.
    fn completed(&self, resource: &FluentResource) -> String {
        let mut body = Vec::new();
        for (id, message) in messages(resource).filter(|(id, _)| !LIST_PREFIXES.iter().any(|list| id.starts_with(list)))
        {
            let Some(earlier) = self.bundle.get_message(id) else { continue };
            let mut whole = message.clone();
            whole.value = whole.value.or_else(|| earlier.value().cloned());
            for part in
                earlier.attributes().filter(|part| message.attributes.iter().all(|own| own.id.name != part.id()))
            {
                whole.attributes.push(Attribute { id: Identifier { name: part.id() }, value: part.value().clone() });
            }
            body.extend((whole != *message).then_some(Entry::Message(whole)));
        }
        fluent_syntax::serializer::serialize(&Resource { body })
    }

    /// Lays a file's messages over the earlier ones, whose arguments and attributes they must fit.
    fn add(&mut self, path: &Path, resource: Arc<FluentResource>) -> Result<Arc<FluentResource>, Problem> {
        let outline = outline(&resource);
        let message_of = |key: &String| key.split('.').next().unwrap_or_default().to_owned();
        let messages: BTreeSet<String> = outline.keys().map(message_of).collect();
        for (key, supplied) in self.outline.iter().filter(|(key, _)| messages.contains(&message_of(key))) {
            let cause = match outline.get(key).map(|used| used.difference(supplied).next()) {
                Some(Some(unknown)) => format!("there is no ${unknown} here; it may use {supplied:?}"),
                None if !LIST_PREFIXES.iter().any(|prefix| key.starts_with(prefix)) && !key.ends_with(".words") => {
                    "is missing from its message".to_owned()
                }
                _ => continue,
            };
            return Err(Problem::new(path, cause).key(key));
        }
        for (key, used) in &outline {
            self.outline.entry(key.clone()).or_insert_with(|| used.clone());
        }
        self.bundle.add_resource_overriding(resource.clone());
        Ok(resource)
    }

    /// Finds references to messages, terms and functions that don't exist.
    fn check_references(&self, path: &Path, key: &str) -> Result<(), Problem> {
        // Another wording of an event is given that event's arguments.
        let event = key
            .strip_prefix(WORDINGS_PREFIX)
            .and_then(|rest| rest.split('.').next())
            .map(|name| format!("event-{name}"));
        let args: FluentArgs =
            self.outline.get(event.as_deref().unwrap_or(key)).into_iter().flatten().map(|name| (name, 1)).collect();
        let mut errors = Vec::new();
        if let Some(pattern) = self.pattern(key) {
            self.bundle.format_pattern(pattern, Some(&args), &mut errors);
        }
        errors.first().map_or(Ok(()), |error| Err(Problem::new(path, error).key(key)))
    }
}

/// Empties the lines that only look empty, and spells `choice-pt-BR` as the id `choice-pt_br`.
pub(super) fn tidy(text: &str, files: &Files) -> String {
    let line = |line: &str| {
        let named = line.strip_prefix("choice-").and_then(|rest| rest.split_once('='));
        match named.and_then(|(code, name)| Some((Id::language(code).ok()?, name))) {
            Some((language, name)) if files.messages.contains_key(&language) => format!("choice-{language} ={name}\n"),
            _ if line.trim().is_empty() => "\n".to_owned(),
            _ => format!("{line}\n"),
        }
    };
    text.lines().map(line).collect()
}

pub(super) fn parse(path: &Path, text: &str) -> Result<Arc<FluentResource>, Problem> {
    prescan::check(path, text)?;
    FluentResource::try_new(text.to_owned()).map(Arc::new).map_err(|(resource, errors)| {
        let (cause, offset) = errors.first().map(|error| (error.to_string(), error.pos.start)).unwrap_or_default();
        syntax_error(path, resource.source(), offset, &cause)
    })
}

/// Counts, for each topic, the lines that the buyer has in every language.
pub(super) fn buyer_lines(locales: &[Locale]) -> BTreeMap<Id, u64> {
    let topic = |key: &str| key.strip_prefix(REMARK_PREFIX)?.split('.').next()?.parse().ok();
    let count = |topic: Id| {
        let everywhere = |index: &u64| locales.iter().all(|locale| locale.remark(topic, *index).is_some());
        (topic, (0..).take_while(everywhere).count() as u64)
    };
    let topics: BTreeSet<Id> = locales.iter().flat_map(Locale::keys).filter_map(topic).collect();
    topics.into_iter().map(count).filter(|(_, lines)| *lines > 1).collect()
}

pub(super) fn messages(resource: &FluentResource) -> impl Iterator<Item = (&str, &Message<&str>)> {
    resource
        .entries()
        .filter_map(|entry| if let Entry::Message(message) = entry { Some((message.id.name, message)) } else { None })
}

fn outline(resource: &FluentResource) -> Outline {
    let mut outline = Outline::new();
    for (id, message) in messages(resource) {
        let value = message.value.iter().map(|pattern| (id.to_owned(), pattern));
        let attributes = message.attributes.iter().map(|part| (format!("{id}.{}", part.id.name), &part.value));
        for (key, pattern) in value.chain(attributes) {
            collect_arguments(pattern, outline.entry(key).or_default());
        }
    }
    outline
}

fn collect_arguments(pattern: &Pattern<&str>, arguments: &mut BTreeSet<String>) {
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else { continue };
        let (Expression::Inline(head) | Expression::Select { selector: head, .. }) = expression;
        if let InlineExpression::VariableReference { id } = head {
            arguments.insert(id.name.to_owned());
        }
        if let Expression::Select { variants, .. } = expression {
            for variant in variants {
                collect_arguments(&variant.value, arguments);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{content::built_in, rules::base::buyer};

    #[test]
    fn both_languages_have_the_same_messages_and_arguments() {
        let [russian, english] = built_in().locales() else { panic!("two languages are built in") };
        for key in russian.keys().chain(english.keys()) {
            assert_eq!(russian.outline.get(key), english.outline.get(key), "{key}");
        }
    }

    #[test]
    fn the_buyer_has_lines_for_every_item_and_every_kind_of_haul() {
        let rules = &built_in().rules;
        let hauls = [buyer::EMPTY, buyer::HUGE, buyer::PITIFUL, buyer::OTHER].map(crate::rules::Id::of);
        for topic in rules.hunts.prices.keys().chain(&hauls) {
            assert!(rules.buyer_lines[topic] >= 2, "{topic}");
        }
        for locale in built_in().locales() {
            let on_topic = |(topic, count): (_, &u64)| (0..*count).map(move |index| (topic, index));
            let remarks = rules.buyer_lines.iter().flat_map(on_topic);
            let lines: std::collections::BTreeSet<_> =
                remarks.map(|(topic, index)| locale.remark(*topic, index).unwrap()).collect();
            assert_eq!(lines.len() as u64, rules.buyer_lines.values().sum::<u64>());
            assert!(lines.len() > 20);
        }
    }
}
