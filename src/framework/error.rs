//! A [`CommandError`] says why a line was not carried out, and what to type instead.

use super::{Screen, View, menu};
use crate::{
    rules::{Id, Refusal, base::crafting::StashDirection},
    storage::StorageError,
    text::{Canvas, Fact, Tone, Value, Words, fact, key, name, say, typo::Suggestion, unbroken_list},
};

/// Why a line has changed nothing. Each error has a name, which is JSON mode's `error` and so may never change.
#[derive(Clone, Debug)]
pub enum CommandError {
    /// The rules have refused. The sentence is the message `reason-NAME`.
    Refused(Refusal),
    /// The word was understood, and what followed it was not.
    Usage {
        group: &'static str,
        id: Id,
    },
    Storage(StorageError),
    /// The line could mean any of these, so the player is asked which.
    Ambiguous {
        name: &'static str,
        lines: Box<[String]>,
    },
    /// The sentence of any other error is the message `error-NAME`.
    Other {
        fact: Fact,
        suggestion: Option<Box<Suggestion>>,
        hint: Hint,
    },
}

/// What is written under an error, to show the way on.
#[derive(Clone, Copy, Debug)]
pub enum Hint {
    Nothing,
    /// The hint lists what can be typed here.
    Choices,
    /// The hint lists what may follow the word that opens this screen.
    Answers(&'static Screen),
    Custom(fn(&mut Canvas, &View)),
}

impl CommandError {
    pub fn hinting(fact: Fact, hint: Hint) -> Self {
        Self::Other { fact, suggestion: None, hint }
    }

    /// Makes the error for a word that means nothing, with the nearest that does.
    pub fn unknown(name: &'static str, suggestion: Option<Suggestion>, hint: Hint) -> Self {
        Self::Other { fact: fact!(name), suggestion: suggestion.map(Box::new), hint }
    }

    pub fn is_conflict(&self) -> bool {
        matches!(self, Self::Storage(StorageError::Conflict))
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Refused(refusal) => describe_refusal(*refusal).name,
            Self::Usage { .. } => "bad_argument",
            Self::Storage(StorageError::Unreadable(_)) => "account_unreadable",
            Self::Storage(_) => "save_failed",
            Self::Ambiguous { name, .. } => name,
            Self::Other { fact, .. } => fact.name,
        }
    }

    pub fn suggestion(&self) -> Option<&str> {
        if let Self::Other { suggestion: Some(word), .. } = self { Some(word) } else { None }
    }

    /// Returns the error as one sentence, without its hint.
    pub fn sentence(&self, words: Words) -> String {
        match self {
            Self::Refused(refusal) => say!(words, "refused", reason = reason(words, *refusal)),
            Self::Usage { group, id } => {
                let forms = words.optional(&key(["forms-", id])).map(String::from);
                say!(words, "error-bad_argument", usage = forms.unwrap_or_else(|| menu::usage(words, group, id)))
            }
            Self::Storage(_) => words.fact("error", &fact!(self.name())),
            Self::Ambiguous { lines, .. } => say!(words, "which_one", lines = lines.join(", ")),
            Self::Other { fact, .. } => words.fact("error", fact),
        }
    }

    pub(super) fn write(&self, canvas: &mut Canvas, view: &View) {
        let words = view.words();
        let guess = self.suggestion().map(|word| say!(words, "refused.guess", word = word.to_owned()));
        canvas.line(Tone::Bad, &[self.sentence(words)].into_iter().chain(guess).collect::<Vec<_>>().join(" "));
        let hint = match self {
            Self::Refused(_) => Hint::Choices,
            Self::Other { hint, .. } => *hint,
            Self::Usage { .. } | Self::Storage(_) | Self::Ambiguous { .. } => Hint::Nothing,
        };
        match hint {
            Hint::Choices if !view.screen.is_final && !view.style.detailed => {
                canvas.list(Tone::Plain, &say!(words, "refused.hint", choices = menu::typable(view)));
            }
            Hint::Answers(screen) => {
                let choices = unbroken_list(menu::choices(&view.on(screen)).iter().map(|choice| choice.usage(words)));
                canvas.list(Tone::Plain, &say!(words, "refused.after", choices));
            }
            Hint::Custom(write) => write(canvas, view),
            Hint::Choices | Hint::Nothing => {}
        }
    }
}

impl From<Refusal> for CommandError {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Fact> for CommandError {
    fn from(fact: Fact) -> Self {
        Self::hinting(fact, Hint::Nothing)
    }
}

impl From<StorageError> for CommandError {
    fn from(error: StorageError) -> Self {
        Self::Storage(error)
    }
}

/// Puts a refusal into a few words, to stand beside a choice or in a sentence.
pub fn reason(words: Words, refusal: Refusal) -> String {
    words.fact("reason", &describe_refusal(refusal))
}

pub(super) fn describe_refusal(refusal: Refusal) -> Fact {
    match refusal {
        Refusal::Plain(name) => fact!(name),
        Refusal::NotEnoughCoins { short_by } => fact!("not_enough_coins", short_by),
        Refusal::NotEnoughEnergy { need } => fact!("not_enough_energy", need),
        Refusal::TooMany { most } => fact!("too_many", most),
        Refusal::LevelTooLow { level } => fact!("level_too_low", level),
        Refusal::NoWeapon(weapon) => fact!("no_weapon", weapon = Value::Name("find", weapon.id())),
        Refusal::NoBoost(kit) => fact!("no_boost", thing = name("find", kit)),
        Refusal::NotEnoughItems { item, short_by } => {
            fact!("not_enough_items", item = Value::LowerName("item", item), short_by)
        }
        Refusal::NothingToMove(direction) => {
            fact!("nothing_to_move", from = if direction == StashDirection::Put { "backpack" } else { "stash" })
        }
        Refusal::WeaponNotOwned(weapon) => fact!("weapon_not_owned", weapon = Value::Name("weapon", weapon)),
    }
}
