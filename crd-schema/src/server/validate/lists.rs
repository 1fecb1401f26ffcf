//! Sets and map lists hold nothing twice.

use std::collections::HashMap;

use super::normalise::rewrite_numbers;
use super::report::{ValuePath, listed, shown};
use crate::model::{Code, Diagnostic, Findings, Json, ListType, Schema, Types, tree_of};

/// What makes two items or keys the same. On their own, `1` and `1.0` differ.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Identity<'a> {
    Absent,
    Integer(i64),
    FloatBits(u64),
    String(&'a str),
    Written(String),
}

impl<'a> Identity<'a> {
    pub(super) fn of(value: &'a Json) -> Self {
        match value {
            Json::Integer(integer) => Self::Integer(*integer),
            // Adding zero takes the sign off a negative zero.
            Json::Float(float) => Self::FloatBits((float + 0.0).to_bits()),
            Json::String(text) => Self::String(text),
            _ => Self::written(value.clone()),
        }
    }

    fn written(mut value: Json) -> Self {
        rewrite_numbers(&mut value);
        Self::Written(value.to_string())
    }

    fn of_keys(item: &'a Json, keys: &[String]) -> Self {
        match keys {
            [key] => item.get(key).map_or(Self::Absent, Self::of),
            _ => {
                let entry = |key: &String| Some((key.clone(), item.get(key)?.clone()));
                Self::written(Json::Object(tree_of(keys.iter().filter_map(entry))))
            }
        }
    }
}

pub(super) fn check(value: &Json, schema: &Schema, place: &ValuePath, found: &mut Findings) {
    match (value, &schema.items) {
        (Json::Object(fields), _) => {
            for (key, value) in fields {
                if let (Json::Object(_) | Json::Array(_), Some(member)) =
                    (value, schema.member(key))
                {
                    check(value, member, &place.key(key), found);
                }
            }
        }
        (Json::Array(items), Some(item_schema)) => {
            check_unique(items, schema, place, found);
            for (index, item) in items.iter().enumerate() {
                check(item, item_schema, &place.index(index), found);
            }
        }
        _ => {}
    }
}

fn check_unique(items: &[Json], list: &Schema, place: &ValuePath, found: &mut Findings) {
    let keys = match list.list_type {
        Some(ListType::Set) => None,
        Some(ListType::Map) => Some(list.list_map_keys.as_slice()),
        Some(ListType::Atomic) | None => return,
    };
    let mut seen = HashMap::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        if keys.is_some() && !matches!(item, Json::Object(_) | Json::Null) {
            return found.error(|| place.index(index).wrong_type(item, Types::OBJECT));
        }
        let identity =
            keys.map_or_else(|| Identity::of(item), |keys| Identity::of_keys(item, keys));
        let first = *seen.entry(identity).or_insert(index);
        if first != index {
            found.error(|| duplicate(item, first, keys, &place.index(index)));
        }
    }
}

fn duplicate(item: &Json, first: usize, keys: Option<&[String]>, place: &ValuePath) -> Diagnostic {
    let (message, help) = match keys {
        None => {
            (format!("{} is already item {first} of this set", shown(item)), "remove it".into())
        }
        Some(keys) => {
            let values = keys.iter().filter_map(|key| Some((key, shown(item.get(key)?))));
            let values = listed(values.map(|(key, value)| format!("{key}: {value}")), "and");
            let message = format!("item {first} of this list has the same key {values}");
            (message, format!("merge the two, or change {}", listed(keys.iter(), "or")))
        }
    };
    place.error(Code::DuplicateItem, message.trim_end(), help)
}
