//! The keyword `enum`.

use super::keywords::KeywordPass;
use super::numbers::matches_enum_entry;
use super::report::{ValuePath, listed, shown};
use crate::model::text::nearest;
use crate::model::{Code, Json, Schema};

impl KeywordPass<'_> {
    pub(super) fn enumeration(&mut self, value: &Json, schema: &Schema, place: &ValuePath) {
        let entries = &schema.enum_values;
        if entries.is_empty() || entries.iter().any(|entry| matches_enum_entry(value, entry)) {
            return;
        }
        self.report(|| {
            let words = entries.iter().filter_map(Json::as_str);
            let allowed = entries.iter().filter(|entry| **entry != Json::Null);
            let allowed = listed(
                allowed.map(|entry| entry.as_str().map_or_else(|| shown(entry), String::from)),
                "or",
            );
            let help = match value.as_str().and_then(|text| nearest(text, words)) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None if *value == Json::Null => format!("leave it out, or write {allowed}"),
                None => format!("write {allowed}"),
            };
            place.error(Code::NotInEnum, format!("{} is not an allowed value", shown(value)), help)
        });
    }
}
