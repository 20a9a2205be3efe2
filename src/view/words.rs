//! Filling in Fluent messages.

use std::borrow::Cow;

use arrayvec::ArrayString;
use fluent_bundle::{FluentArgs, FluentValue};
use serde::{Serialize, Serializer};

use super::memo;
use crate::{
    content::Locale,
    rules::{
        Id, Named, Nickname, Ratio, Span, backpack::Backpack, catacombs::Difficulty, catacombs::daily::Day,
        number::COUNTER_MAX,
    },
};

/// A value that can go into a sentence or into JSON.
#[derive(Clone, Debug, Hash)]
pub enum Value {
    Number(u64),
    /// A number with the right plural of the message `unit-NAME`.
    Count(&'static str, u64),
    /// The label of the message `GROUP-ID`; in JSON, the id.
    Name(&'static str, Id),
    /// The same, for the middle of a sentence.
    LowerName(&'static str, Id),
    Flag(bool),
    Percent(Ratio),
    Factor(Ratio),
    Range(Span),
    Seconds {
        ms: u64,
    },
    /// In hours and minutes.
    Duration {
        ms: u64,
    },
    Text(Cow<'static, str>),
    /// In JSON, an array of strings.
    List(Vec<String>),
    /// In JSON, as a backpack is.
    Items(Backpack),
}

pub type Field = (&'static str, Value);

/// Something to tell: the same fields fill its sentence and its JSON object.
pub struct Fact {
    pub name: &'static str,
    pub fields: Vec<Field>,
}

/// `fields![a = 1, b]` is `a` with 1 and `b` with the variable of that name.
macro_rules! fields {
    ($($name:ident $(= $value:expr)?),* $(,)?) => {
        [$((stringify!($name), $crate::view::words::Value::from($crate::view::words::fields!(@value $name $($value)?)))),*]
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}

macro_rules! fact {
    ($name:literal $(, $($fields:tt)*)?) => {
        $crate::view::words::Fact { name: $name, fields: $crate::view::words::fields![$($($fields)*)?].into() }
    };
}

macro_rules! say {
    ($words:expr, $key:expr $(, $($fields:tt)*)?) => {
        $words.fill($key, &$crate::view::words::fields![$($($fields)*)?])
    };
}

pub(super) use {fact, fields, say};

/// A message's key from its parts. None is long enough to lose one.
pub fn key<const N: usize>(parts: [&str; N]) -> ArrayString<96> {
    let mut key = ArrayString::new();
    parts.into_iter().for_each(|part| key.try_push_str(part).unwrap_or_default());
    key
}

pub fn coins(count: u64) -> Value {
    Value::Count("coins", count)
}

pub fn name(group: &'static str, thing: impl Named) -> Value {
    Value::Name(group, Id::of(thing.name()))
}

pub fn mode(difficulty: Difficulty) -> Value {
    Value::LowerName("difficulty", Id::of(difficulty.name()))
}

#[derive(Clone, Copy)]
pub struct Words<'a>(pub &'a Locale);

impl<'a> Words<'a> {
    pub fn optional(self, key: &str) -> Option<Cow<'a, str>> {
        self.0.plain(key).map(Cow::Borrowed)
    }

    /// A missing message shows as `{key}`, as Fluent shows a missing argument.
    pub fn fill(self, key: &str, fields: &[Field]) -> String {
        memo::recall((self.0.serial, key, fields), || {
            let args: FluentArgs = fields.iter().map(|(name, value)| (*name, self.argument(value))).collect();
            self.0.format(key, Some(&args)).map_or_else(|| format!("{{{key}}}"), Cow::into_owned)
        })
    }

    pub fn fact(self, group: &str, fact: &Fact) -> String {
        self.fill(&key([group, "-", fact.name]), &fact.fields)
    }

    /// Content that nobody has named yet goes by its id.
    pub fn label(self, group: &str, id: &str) -> Cow<'a, str> {
        self.optional(&key([group, "-", id])).unwrap_or_else(|| id.to_owned().into())
    }

    /// For the middle of a sentence.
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

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number)
            | Self::Count(_, number)
            | Self::Seconds { ms: number }
            | Self::Duration { ms: number } => number.serialize(serializer),
            Self::Name(_, id) | Self::LowerName(_, id) => id.serialize(serializer),
            Self::Flag(flag) => flag.serialize(serializer),
            Self::Percent(ratio) | Self::Factor(ratio) => ratio.serialize(serializer),
            Self::Range(span) => [span.min, span.max].serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::List(texts) => texts.serialize(serializer),
            Self::Items(items) => super::json::wire_stacks(items).serialize(serializer),
        }
    }
}

macro_rules! values_from {
    ($($source:ty => $make:expr),+ $(,)?) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                ($make)(value)
            }
        }
    )+};
}

values_from! {
    u64 => Self::Number,
    u8 => |number: u8| Self::Number(number.into()),
    bool => Self::Flag,
    Ratio => Self::Percent,
    Span => Self::Range,
    String => |text: String| Self::Text(text.into()),
    &'static str => |text: &'static str| Self::Text(text.into()),
    Day => |day: Day| Self::Text(day.to_string().into()),
    &Backpack => |items: &Backpack| Self::Items(items.clone()),
    &[Nickname] => |names: &[Nickname]| Self::List(names.iter().map(Nickname::to_string).collect()),
    &Nickname => |nickname: &Nickname| Self::Text(nickname.to_string().into()),
}
