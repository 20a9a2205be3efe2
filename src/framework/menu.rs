//! A screen's menu is a list of [`Choice`]s, which the parser, the drawn menu, `help` and JSON all use.

pub use super::error::reason;
use super::{Behaviour, Command, FIXED, Ids, Screen, View};
use crate::{
    rules::{Id, Refusal, nickname::fold},
    text::{
        TableRow, Words, key, memo, say,
        typo::{self, Suggestion},
        unbroken_list,
    },
};

/// One command as a menu offers it.
#[derive(Clone, Copy)]
pub struct Choice {
    /// The number that chooses it, if it has one.
    pub key: Option<usize>,
    pub id: Id,
    pub command: &'static Command,
    /// Which of its command's [`Offers`] it is.
    pub offer: usize,
}

/// Lists and describes the choices of a command that can be applied to several things, such as `shoot 1` and `shoot 2`.
pub trait Offers: Sync {
    /// Returns the id and the number of each choice. An id is the command's own, or that of a thing which is typed alone.
    fn list(&self, view: &View) -> Vec<(Id, usize)>;

    /// Returns what follows the id in the line that plays a choice.
    fn arguments(&self, view: &View, choice: &Choice) -> String;

    /// Returns what a choice is applied to, as the player's language has it.
    fn subject(&self, view: &View, choice: &Choice) -> String;

    fn refusal(&self, view: &View, choice: &Choice) -> Option<Refusal>;

    fn about(&self, view: &View, choice: &Choice) -> Option<String>;

    /// Returns whether a drawn menu leaves out a choice that is refused for this reason.
    fn hides(&self, view: &View, refusal: Refusal) -> bool;
}

/// Returns the menu of the view's screen.
pub fn choices(view: &View) -> Vec<Choice> {
    let menu = view.registry.menu(view.screen);
    let mut choices = Vec::with_capacity(menu.len());
    for &command in menu.iter().filter(|command| command.is_shown.is_none_or(|is_shown| is_shown(view))) {
        let mut add = |(id, offer)| {
            choices.push(Choice { key: command.numbered.then_some(choices.len() + 1), id, command, offer });
        };
        match (command.offers, command.ids) {
            (Some(offers), _) => offers.list(view).into_iter().for_each(add),
            (None, Ids::One(id)) => add((Id::of(id), 0)),
            (None, Ids::Each(ids)) => ids(view).into_iter().for_each(|id| add((id, 0))),
        }
    }
    choices
}

/// Returns the choice that a number or a word stands for.
pub fn find(view: &View, choices: &[Choice], typed: &str) -> Option<Choice> {
    if let Ok(key) = typed.trim_end_matches(['.', ')']).parse::<usize>() {
        return choices.iter().find(|choice| choice.key == Some(key)).copied();
    }
    let word = fold(typed);
    choices.iter().find(|choice| choice.is_spelt(view, &word)).copied()
}

/// Returns what a mistyped word was probably meant to be, in the player's language. `things` are pairs of a group and an id.
pub fn suggest(view: &View, typed: &str, things: &[(&str, Id)]) -> Option<Suggestion> {
    let (vocabulary, language) = (&view.content.vocabulary, view.locale.language);
    typo::nearest(typed, things.iter().flat_map(|(group, id)| vocabulary.words_in(language, group, id))).or_else(|| {
        let foreign = typo::nearest_foreign(typed, things.iter().flat_map(|(group, id)| vocabulary.words(group, id)))?;
        let (group, id) = things.iter().find(|(group, id)| vocabulary.means(&foreign, group, id))?;
        Suggestion::from(&view.words().lower_label(group, id)).ok()
    })
}

/// Returns the commands that this player can use on every screen, apart from those that are several choices.
pub fn everywhere(view: &View) -> impl Iterator<Item = (&'static str, &'static Command)> {
    let usable = view.registry.everywhere.iter().filter(|command| command.before_login || view.player.is_some());
    usable.filter_map(|command| if let Ids::One(id) = command.ids { Some((id, *command)) } else { None })
}

impl Choice {
    /// Makes the choice of a command that is typed outside any menu.
    pub fn unlisted(id: Id, command: &'static Command) -> Self {
        Self { key: None, id, command, offer: 0 }
    }

    /// Returns whether `word`, which has been folded, is one of the choice's spellings.
    pub fn is_spelt(&self, view: &View, word: &str) -> bool {
        view.content.vocabulary.means(word, self.command.group, &self.id)
    }

    pub fn label(&self, view: &View) -> String {
        let label = || view.words().label(self.command.group, &self.id);
        match self.command.offers.map(|offers| offers.subject(view, self)).filter(|subject| !subject.is_empty()) {
            Some(subject) if self.is_a_thing() => subject,
            Some(subject) => format!("{} {subject}", label()),
            None => label().into(),
        }
    }

    /// Returns the whole line that plays the choice, in any language.
    pub fn line(&self, view: &View) -> String {
        match self.command.offers.map(|offers| offers.arguments(view, self)).filter(|arguments| !arguments.is_empty()) {
            Some(arguments) => format!("{} {arguments}", self.id),
            None => self.id.to_string(),
        }
    }

    /// Returns whether a drawn menu leaves the choice out.
    pub fn is_hidden(&self, view: &View) -> bool {
        let is_hidden =
            |refusal| self.command.is_minor || self.command.offers.is_some_and(|offers| offers.hides(view, refusal));
        (self.command.is_minor || self.command.offers.is_some()) && self.refusal(view).is_some_and(is_hidden)
    }

    /// Returns how the choice is typed in the player's language.
    fn typed(&self, view: &View) -> String {
        let word = || view.words().lower_label(self.command.group, &self.id);
        match self.command.offers.map(|offers| offers.subject(view, self)) {
            Some(subject) if self.is_a_thing() => subject.to_lowercase(),
            Some(subject) if !subject.is_empty() => format!("{} {subject}", word()),
            _ if self.key.is_none() && self.command.offers.is_none() => self.usage(view.words()),
            _ => word(),
        }
    }

    fn is_a_thing(&self) -> bool {
        matches!(self.command.ids, Ids::One(own) if *own != *self.id)
    }

    /// Returns why the choice is unavailable. It asks the same rule that would refuse the command.
    pub fn refusal(&self, view: &View) -> Option<Refusal> {
        if let Some(offers) = self.command.offers {
            return offers.refusal(view, self);
        }
        match (self.command.check, self.command.behaviour) {
            (Some(check), _) => check(view, self.id).err(),
            (None, Behaviour::Play(action)) => view.check(&*action(self.id)?).err(),
            (None, _) => None,
        }
    }

    /// Returns the coins that the choice costs this player, if it costs any.
    pub fn price(&self, view: &View) -> Option<u64> {
        self.command.price?(view, self.id)
    }

    /// Returns the choice's price, odds and so on, as they stand for this player.
    pub fn about(&self, view: &View) -> Option<String> {
        view.player?;
        if let Some(about) = self.command.offers.and_then(|offers| offers.about(view, self)) {
            return Some(about);
        }
        let message = match (self.command.about, self.command.group) {
            (Some(about), _) => return about(view, self.id),
            (None, FIXED) => key(["about-", &self.id]),
            (None, group) => key([group, "-", &self.id, ".about"]),
        };
        view.words().optional(&message).map(Into::into)
    }

    pub fn usage(&self, words: Words) -> String {
        usage(words, self.command.group, &self.id)
    }

    pub(super) fn row(&self, view: &View) -> TableRow {
        let (words, group) = (view.words(), self.command.group);
        let lead = match self.key {
            Some(key) if self.command.offers.is_some() => format!("{key:2} {}", self.label(view)),
            Some(key) => memo::recall(("lead", words.0.serial, key, group, self.id), || {
                format!("{key:2} {}", words.label(group, &self.id))
            }),
            None => format!("   {}", self.typed(view)),
        };
        let reason = self.refusal(view).map(|refusal| say!(words, "unavailable", reason = reason(words, refusal)));
        let available = reason.is_none();
        let text = match (self.about(view), reason) {
            (Some(about), Some(reason)) => [about, reason].join(" "),
            (about, reason) => about.or(reason).unwrap_or_default(),
        };
        TableRow { lead, text, available }
    }
}

/// Returns how a command is typed, with its arguments.
pub fn usage(words: Words, group: &str, id: &str) -> String {
    words.optional(&key([group, "-", id, ".usage"])).map_or_else(|| words.lower_label(group, id), Into::into)
}

/// Returns what would be accepted here, on one line.
pub fn typable(view: &View) -> String {
    let words = view.words();
    let available = choices(view).into_iter().filter(|choice| choice.refusal(view).is_none());
    let mut all: Vec<String> =
        words.optional(&key(["answer-", view.screen.name])).into_iter().map(Into::into).collect();
    all.extend(available.map(|choice| match choice.key {
        Some(key) if !choice.command.needs_arguments => format!("{key} {}", choice.typed(view)),
        _ => choice.usage(words),
    }));
    all.dedup();
    all.extend(view.screen.offers_back.then(|| format!("0 {}", usage(words, FIXED, "back"))));
    all.push(usage(words, FIXED, "help"));
    unbroken_list(all)
}

/// Makes a row of a help topic about one named thing.
pub fn topic_row(view: &View, group: &str, id: &str, text: String) -> TableRow {
    TableRow::new(format!("  {}", view.words().label(group, id)), text)
}

/// Makes the rows with which a help topic explains a screen's menu.
pub fn menu_rows(view: &View, screen: &'static Screen) -> Vec<TableRow> {
    let view = &view.on(screen);
    let row =
        |choice: &Choice| topic_row(view, choice.command.group, &choice.id, choice.about(view).unwrap_or_default());
    choices(view).iter().map(row).collect()
}

/// Makes the rows with which help explains commands that work everywhere.
pub fn command_rows(words: Words, ids: &[&str]) -> Vec<TableRow> {
    let row = |id: &&str| TableRow::new(format!("  {}", usage(words, FIXED, id)), say!(words, &key(["common-", id])));
    ids.iter().map(row).collect()
}
