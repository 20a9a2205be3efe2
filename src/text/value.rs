//! A [`Value`] can go into a sentence or into JSON, and a [`Fact`] is a named set of them.

use std::borrow::Cow;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::rules::{
    Id, Named, Nickname, Ratio, Span,
    backpack::Backpack,
    catacombs::{Difficulty, daily::Day},
};

/// One argument of a message, or one field of a JSON object.
#[derive(Clone, Debug, Hash)]
pub enum Value {
    Number(u64),
    /// A sentence shows this number with the right plural of the message `unit-NAME`.
    Count(&'static str, u64),
    /// A sentence shows the label of the message `GROUP-ID`, and JSON has the id.
    Name(&'static str, Id),
    /// This is a [`Self::Name`] for the middle of a sentence.
    LowerName(&'static str, Id),
    Flag(bool),
    Percent(Ratio),
    Factor(Ratio),
    Range(Span),
    Seconds {
        ms: u64,
    },
    /// A sentence shows this in hours and minutes.
    Duration {
        ms: u64,
    },
    /// A sentence shows every unit of this, as in `1day 2h 5s`.
    ExactDuration {
        ms: u64,
    },
    Text(Cow<'static, str>),
    /// JSON has this as an array of strings.
    List(Vec<String>),
    Items(Backpack),
    /// A sentence shows `text`, and JSON has `json`, which is printed already.
    Shown {
        text: String,
        json: String,
    },
}

/// A value with the name that a message or a JSON object knows it by.
pub type Field = (&'static str, Value);

/// Something to tell. The same fields fill its sentence and its JSON object, so their names may only be added to.
#[derive(Clone, Debug)]
pub struct Fact {
    pub name: &'static str,
    pub fields: Vec<Field>,
}

/// A backpack or a stash, as JSON shows it.
pub struct Items<'a>(pub &'a Backpack);

/// `fields![a = 1, b]` gives `a` the value 1, and `b` the value of the variable of that name.
macro_rules! fields {
    ($($name:ident $(= $value:expr)?),* $(,)?) => {
        [$((stringify!($name), $crate::text::Value::from($crate::text::fields!(@value $name $($value)?)))),*]
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}

/// `fact!("name", a = 1, b)` makes a [`Fact`].
macro_rules! fact {
    ($name:expr $(, $($fields:tt)*)?) => {
        $crate::text::Fact { name: $name, fields: $crate::text::fields![$($($fields)*)?].into() }
    };
}

pub(crate) use fact;
pub(crate) use fields;

pub fn coins(count: u64) -> Value {
    Value::Count("coins", count)
}

pub fn name(group: &'static str, thing: impl Named) -> Value {
    Value::Name(group, Id::of(thing.name()))
}

/// Names a difficulty in the middle of a sentence.
pub fn mode(difficulty: Difficulty) -> Value {
    Value::LowerName("difficulty", Id::of(difficulty.name()))
}

impl Serialize for Fact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = ("event", Value::from(self.name));
        serializer.collect_map([&name].into_iter().chain(&self.fields).map(|(key, value)| (key, value)))
    }
}

impl Serialize for Items<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct WireStack {
            item: Id,
            count: u64,
            price: u64,
        }
        let stacks = self.0.stacks().iter();
        serializer.collect_seq(stacks.map(|stack| WireStack {
            item: stack.item,
            count: stack.count,
            price: stack.price,
        }))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number)
            | Self::Count(_, number)
            | Self::Seconds { ms: number }
            | Self::Duration { ms: number }
            | Self::ExactDuration { ms: number } => number.serialize(serializer),
            Self::Name(_, id) | Self::LowerName(_, id) => id.serialize(serializer),
            Self::Flag(flag) => flag.serialize(serializer),
            Self::Percent(ratio) | Self::Factor(ratio) => ratio.serialize(serializer),
            Self::Range(span) => [span.min, span.max].serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::List(texts) => texts.serialize(serializer),
            Self::Shown { json, .. } => {
                serde_json::from_str::<&RawValue>(json).map_err(serde::ser::Error::custom)?.serialize(serializer)
            }
            Self::Items(items) => Items(items).serialize(serializer),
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
    i64 => |number: i64| Self::Number(number.max(0).unsigned_abs()),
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
