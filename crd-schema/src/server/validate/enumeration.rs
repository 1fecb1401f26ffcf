//! The keyword `enum`.

use std::collections::HashMap;
use std::sync::Arc;

use super::keywords::KeywordPass;
use super::numbers::{as_character, matches_enum_entry};
use super::report::{ValuePath, cut, listed, shown};
use crate::go::float::cast;
use crate::model::order::sorted_by;
use crate::model::text::{nearest, neighbours};
use crate::model::{Code, Json, Schema};

/// A shorter list is quicker to go through than to look up.
const INDEXED_ENTRIES: usize = 32;

/// A long `enum`, arranged so that a value is not compared with each entry.
pub(super) struct EnumIndex {
    /// The position of each entry, by its JSON text.
    positions: HashMap<String, usize>,
    sorted_words: Vec<String>,
}

impl EnumIndex {
    fn of(entries: &[Json]) -> Self {
        let (mut positions, mut words) = (HashMap::new(), Vec::new());
        for (position, entry) in entries.iter().enumerate() {
            positions.insert(entry.to_string(), position);
            words.extend(entry.as_str().map(str::to_owned));
        }
        Self { positions, sorted_words: sorted_by(&words, String::clone) }
    }

    fn has(&self, value: &Json, entries: &[Json]) -> bool {
        let converted = match *value {
            Json::Integer(integer) => {
                vec![Json::Float(integer as f64), Json::String(as_character(integer).into())]
            }
            Json::Float(float) => vec![Json::Integer(cast(float)), Json::Float(cast(float) as f64)],
            _ => Vec::new(),
        };
        std::iter::once(value).chain(&converted).any(|form| {
            let position = self.positions.get(&form.to_string());
            position.is_some_and(|position| matches_enum_entry(value, &entries[*position]))
        })
    }
}

impl KeywordPass<'_> {
    pub(super) fn enumeration(&mut self, value: &Json, schema: &Schema, place: &ValuePath) {
        let entries = &schema.enum_values;
        let index = (entries.len() >= INDEXED_ENTRIES)
            .then(|| self.compiled.enums.get(entries, &|| Arc::new(EnumIndex::of(entries))));
        let is_allowed = match &index {
            Some(index) => index.has(value, entries),
            None => entries.iter().any(|entry| matches_enum_entry(value, entry)),
        };
        if is_allowed || entries.is_empty() {
            return;
        }
        self.report(|| {
            let allowed = entries.iter().filter(|entry| **entry != Json::Null);
            let allowed =
                listed(allowed.map(|entry| entry.as_str().map_or_else(|| shown(entry), cut)), "or");
            let meant = value.as_str().and_then(|text| match &index {
                Some(index) => nearest(text, neighbours(&index.sorted_words, text)),
                None => nearest(text, entries.iter().filter_map(Json::as_str)),
            });
            let help = match meant {
                Some(meant) => format!("did you mean `{meant}`?"),
                None if *value == Json::Null => format!("leave it out, or write {allowed}"),
                None => format!("write {allowed}"),
            };
            place.error(Code::NotInEnum, format!("{} is not an allowed value", shown(value)), help)
        });
    }
}
