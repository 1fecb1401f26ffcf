//! Reads `metadata` into the fixed form that it has in every resource.

use super::normalise::{retain, rewrite_numbers};
use super::report::{ValuePath, shown};
use crate::go::formats::time;
use crate::model::{Code, CollectVec, Findings, Json, MetaType, OBJECT_META, Release, Types};

/// Leaves only known fields with values of the right type, and reports the rest.
pub(super) fn read(metadata: &mut Json, place: &ValuePath, found: &mut Findings) {
    read_as(metadata, OBJECT_META, place, found);
}

/// Gives whether the value was of the right type.
fn read_as(value: &mut Json, ty: MetaType, place: &ValuePath, found: &mut Findings) -> bool {
    match (ty, &mut *value) {
        (MetaType::String, Json::String(_))
        | (MetaType::Boolean, Json::Bool(_))
        | (MetaType::Raw, _) => {}
        (MetaType::Integer, Json::Integer(_) | Json::Float(_)) => {
            rewrite_numbers(value);
            if matches!(value, Json::Float(_)) {
                found.error(|| place.wrong_type(value, Types::INTEGER));
            }
        }
        (MetaType::Time, Json::String(text)) => match time::timestamp(text, Release::NEWEST) {
            Some(moment) => *text = moment.in_utc_seconds().to_string(),
            None => {
                found.error(|| {
                    place.error(
                        Code::WrongFormat,
                        format!("{} is not a time", shown(value)),
                        "write it like `2030-01-31T09:30:00Z`",
                    )
                });
            }
        },
        (MetaType::String, Json::Null) => *value = "".into(),
        (MetaType::Struct(_), Json::Null) => *value = Json::Object(Default::default()),
        (MetaType::List(item), Json::Array(items)) => {
            for (index, value) in items.iter_mut().enumerate() {
                read_as(value, *item, &place.index(index), found);
            }
        }
        (MetaType::StringMap, Json::Object(entries)) => {
            retain(entries, &mut |key, value| {
                read_as(value, MetaType::String, &place.key(key), found)
            });
        }
        (MetaType::Struct(known), Json::Object(fields)) => retain(fields, &mut |key, value| {
            let Some(field) = known.iter().find(|field| field.name == key) else {
                let names = known.iter().map(|field| field.name).collect_vec();
                found.error(|| place.unknown_field(key, &names));
                return false;
            };
            *value != Json::Null
                && read_as(value, field.ty, &place.key(key), found)
                && !(field.omits_empty && is_empty(value))
        }),
        _ => {
            found.error(|| place.wrong_type(value, ty.json_type().map_or(Types::ALL, Types::of)));
            return false;
        }
    }
    true
}

fn is_empty(value: &Json) -> bool {
    match value {
        Json::String(text) => text.is_empty(),
        Json::Array(items) => items.is_empty(),
        Json::Object(entries) => entries.is_empty(),
        _ => *value == Json::Integer(0),
    }
}
