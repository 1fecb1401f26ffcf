//! Pairs the values of an update with the values that they replace.

use std::collections::HashMap;

use super::lists::Identity;
use super::report::ValuePath;
use crate::model::{Json, ListType, Schema};

/// The items of an old list, by their keys. Only the items of a map list can be paired.
pub(super) struct OldItems<'a> {
    keys: &'a [String],
    items: HashMap<Vec<Identity<'a>>, &'a Json>,
}

impl<'a> OldItems<'a> {
    pub(super) fn of(old: Option<&'a Json>, list: &'a Schema) -> Option<Self> {
        let (Some(Json::Array(items)), Some(ListType::Map)) = (old, list.list_type) else {
            return None;
        };
        let keys = list.list_map_keys.as_slice();
        // Backwards, so that the first of two items with one key stays.
        let mut by_key = HashMap::with_capacity(items.len());
        for item in items.iter().rev() {
            if let Some(key) = key_of(item, keys) {
                by_key.insert(key, item);
            }
        }
        Some(Self { keys, items: by_key })
    }

    pub(super) fn replaced_by(&self, new: &'a Json) -> Option<&'a Json> {
        self.items.get(&key_of(new, self.keys)?).copied()
    }
}

fn key_of<'a>(item: &'a Json, keys: &[String]) -> Option<Vec<Identity<'a>>> {
    let is_scalar = |value: &&Json| !matches!(value, Json::Null | Json::Array(_) | Json::Object(_));
    let mut identities = Vec::with_capacity(keys.len());
    for key in keys {
        identities.push(Identity::of(item.get(key).filter(is_scalar)?));
    }
    Some(identities)
}

/// The old object has been converted by the time it is compared, so its type proves nothing.
pub(super) fn can_be_forgiven(parent: &ValuePath, key: &str) -> bool {
    !matches!((parent, key), (ValuePath::Top, "apiVersion" | "kind"))
}

/// Whether an update leaves a value as it was, so that its faults are forgiven.
///
/// The order of a map list does not count. A field that the schema does not declare has no old
/// value to be paired with, so it always counts as a change.
pub(super) fn is_unchanged(new: &Json, old: &Json, schema: &Schema) -> bool {
    match (new, old) {
        (Json::Object(fields), Json::Object(old_fields)) => {
            fields.len() == old_fields.len()
                && fields.iter().all(|(key, new)| {
                    let pair = old_fields.get(key).zip(schema.member(key));
                    pair.is_some_and(|(old, member)| is_unchanged(new, old, member))
                })
        }
        (Json::Array(items), Json::Array(old_items)) if items.len() == old_items.len() => {
            let (Some(old_items), Some(item)) = (OldItems::of(Some(old), schema), &schema.items)
            else {
                return new == old;
            };
            (items.iter()).all(|new| {
                old_items.replaced_by(new).is_some_and(|old| is_unchanged(new, old, item))
            })
        }
        _ => new == old,
    }
}
