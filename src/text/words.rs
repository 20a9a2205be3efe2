//! [`Words`] fills in the Fluent messages of one language.

use std::{borrow::Cow, time::Duration};

use arrayvec::ArrayString;
use fluent_bundle::{FluentArgs, FluentValue};

use super::{Fact, Field, Value, memo};
use crate::{
    content::Locale,
    rules::{Id, Nickname, Span, number::COUNTER_MAX},
};

/// `say!(words, "key", a = 1, b)` fills in a message.
macro_rules! say {
    ($words:expr, $key:expr $(, $($fields:tt)*)?) => {
        $words.fill($key, &$crate::text::fields![$($($fields)*)?])
    };
}

pub(crate) use say;

/// Joins the parts of a message's key. No key is too long for it.
pub fn key<const N: usize>(parts: [&str; N]) -> ArrayString<96> {
    let mut key = ArrayString::new();
    for part in parts {
        key.try_push_str(part).unwrap_or_default();
    }
    key
}

/// Picks one of `count` things by a counter. Each round begins one further on, so no habit of a player's always meets the same.
pub fn pick(count: usize, turn: u64) -> usize {
    let count = count.max(1) as u64;
    ((turn % count + turn / count + turn / count / count) % count) as usize
}

/// The messages of one language. With a nickname, they are for someone who is watching that player: a message `seen-KEY`
/// then stands in for `KEY`, and has the nickname as `$who`.
#[derive(Clone, Copy)]
pub struct Words<'a>(pub &'a Locale, pub Option<&'a Nickname>);

impl<'a> Words<'a> {
    /// Returns a message that has no arguments, if the language has it.
    pub fn optional(self, key: &str) -> Option<Cow<'a, str>> {
        self.0.plain(key).map(Cow::Borrowed)
    }

    /// A missing message shows as `{key}`, as Fluent shows a missing argument.
    pub fn fill(self, key: &str, fields: &[Field]) -> String {
        if let Some(who) = self.1
            && let seen = self::key(["seen-", key])
            && self.0.has_stand_in(key, &seen)
        {
            return Self(self.0, None).fill(&seen, &[fields, &[("who", who.into())]].concat());
        }
        memo::recall((self.0.serial, key, fields), || {
            let args: FluentArgs = fields.iter().map(|(name, value)| (*name, self.argument(value))).collect();
            self.0.format(key, Some(&args)).map_or_else(|| format!("{{{key}}}"), Cow::into_owned)
        })
    }

    pub fn fact(self, group: &str, fact: &Fact) -> String {
        self.fill(&key([group, "-", fact.name]), &fact.fields)
    }

    /// Fills in the message `event-NAME`, or one of the attributes of `wordings-NAME`. They take turns as `turn` grows.
    pub fn event(self, fact: &Fact, turn: u64) -> String {
        let (usual, others) = (key(["event-", fact.name]), key(["wordings-", fact.name]));
        let wordings = if self.1.is_none() && self.0.has_stand_in(&usual, &others) {
            self.0.attributes(&others)
        } else {
            Vec::new()
        };
        match pick(wordings.len() + 1, turn).checked_sub(1).and_then(|index| wordings.get(index)) {
            Some(wording) => self.fill(&key([&others, ".", wording]), &fact.fields),
            None => self.fill(&usual, &fact.fields),
        }
    }

    /// Content that nobody has named yet goes by its id.
    pub fn label(self, group: &str, id: &str) -> Cow<'a, str> {
        self.optional(&key([group, "-", id])).unwrap_or_else(|| id.to_owned().into())
    }

    /// Returns a label for the middle of a sentence.
    pub fn lower_label(self, group: &str, id: &str) -> String {
        memo::recall(("lower", self.0.serial, group, id), || self.label(group, id).to_lowercase())
    }

    fn argument<'v>(self, value: &'v Value) -> FluentValue<'v> {
        match value {
            // Fluent's plural rules panic on a number that a float can't hold.
            Value::Number(number) => COUNTER_MAX.min(*number).into(),
            Value::Count(unit, n) => say!(self, &key(["unit-", unit]), n = *n).into(),
            Value::Name(group, id) => self.label(group, id).into_owned().into(),
            Value::LowerName(group, id) => self.lower_label(group, id).into(),
            Value::Flag(flag) => if *flag { "yes" } else { "no" }.into(),
            Value::Percent(ratio) => (self.decimal(ratio.millionths() as f64 / 10_000.0) + "%").into(),
            Value::Factor(ratio) => say!(self, "unit-factor", n = self.decimal(ratio.as_f64())).into(),
            Value::Range(Span { min, max }) if min == max => min.to_string().into(),
            Value::Range(Span { min, max }) => say!(self, "unit-range", min = *min, max = *max).into(),
            Value::Seconds { ms } => {
                say!(self, "unit-seconds", n = self.decimal((*ms as f64 / 100.0).round() / 10.0)).into()
            }
            Value::Duration { ms } => {
                let minutes = ms.div_ceil(60_000);
                say!(self, "unit-duration", hours = minutes / 60, minutes = minutes % 60).into()
            }
            Value::ExactDuration { ms } => {
                let part = |part: &str| {
                    let unit = part.trim_start_matches(|letter: char| letter.is_ascii_digit());
                    say!(
                        self,
                        "unit-exact_duration",
                        n = part.trim_end_matches(unit).to_owned(),
                        unit = unit.to_owned()
                    )
                };
                let whole = humantime::format_duration(Duration::from_millis(*ms)).to_string();
                Vec::from_iter(whole.split(' ').map(part)).join(" ").into()
            }
            Value::Shown { text, .. } => text.as_str().into(),
            Value::Text(text) => (&**text).into(),
            Value::List(texts) => texts.join(", ").into(),
            Value::Items(items) => {
                let mut kinds: Vec<Id> = Vec::new();
                for stack in items.stacks() {
                    kinds.extend((!kinds.contains(&stack.item)).then_some(stack.item));
                }
                let portion = |item| {
                    say!(self, "recipe.portion", item = Value::LowerName("item", item), count = items.count(item))
                };
                kinds.into_iter().map(portion).collect::<Vec<_>>().join(", ").into()
            }
        }
    }

    fn decimal(self, number: f64) -> String {
        number.to_string().replace('.', &self.label("unit", "decimal_mark"))
    }
}
