//! The JSON Schemas of the values that are read in a way of their own. The key reference calls a value by its `title`.

use std::{borrow::Cow, collections::BTreeMap};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::{Benefit, Danger, Need, Site, checked::Table, home::Unpacked};
use crate::rules::{
    Id, Named, Ratio, Span,
    career::{Condition, DeedKind},
    catacombs::{AilmentKind, Bonus, EnemyKind, WeaponKind},
    outposts::{
        self, Bonuses, Goods, Stat,
        tables::{Effect, ItemKind, Range, Text, Topic, Wave},
    },
};

macro_rules! schemas {
    ($($($type:ty $(where $row:ident)?),+ => $make:expr;)+) => {$($(
        impl $(<$row: JsonSchema>)? JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn inline_schema() -> bool {
                true
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                let make: fn(&mut SchemaGenerator) -> Schema = $make;
                make(generator)
            }
        }
    )+)+};
}

schemas! {
    Id, EnemyKind, WeaponKind, Bonus => |_| json_schema!({"title": "id", "type": "string", "minLength": 1, "maxLength": 24});
    Ratio => |_| json_schema!({"type": "number"});
    Span => |_| {
        json_schema!({"title": "range", "type": "array", "items": {"type": "integer", "minimum": 0}, "minItems": 2, "maxItems": 2})
    };
    Text => |_| {
        let words = json_schema!({"type": "string"});
        json_schema!({"title": "text", "type": "object", "properties": {"en": words, "ru": words}, "additionalProperties": words})
    };
    Goods => |generator| titled::<BTreeMap<Id, u16>>("goods", generator);
    Bonuses => |generator| titled::<BTreeMap<Stat, i16>>("stats", generator);
    Condition => |_| {
        let bound = json_schema!({"type": "integer", "minimum": 0});
        json_schema!({
            "title": "condition",
            "type": ["boolean", "integer", "string", "object"],
            "properties": {"min": bound, "max": bound},
            "additionalProperties": false,
        })
    };
    Table<T> where T, outposts::tables::Table<T> where T => Vec::<T>::json_schema;
    AilmentKind, Benefit, Danger, DeedKind, Effect, ItemKind, Need, Range, Site, Stat, Topic, Unpacked, Wave => |_| {
        json_schema!({"type": "string", "enum": Self::ids()})
    };
}

fn titled<T: JsonSchema>(title: &str, generator: &mut SchemaGenerator) -> Schema {
    let mut schema = T::json_schema(generator);
    schema.insert("title".to_owned(), title.into());
    schema
}
