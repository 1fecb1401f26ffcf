//! Reads `metadata` into the fixed form that it has in every resource.

use super::report::{Place, shown};
use crate::go::formats::time;
use crate::model::{Code, Diagnostic, Json};

#[derive(Clone, Copy)]
enum Form {
    Text,
    Integer,
    Flag,
    Time,
    Anything,
    List(&'static Form),
    TextMap,
    Fields(&'static [(&'static str, Form, Empty)]),
}

/// What becomes of a field that is `""`, `0`, `false`, `[]` or `{}`.
#[derive(Clone, Copy, PartialEq)]
enum Empty {
    Dropped,
    Kept,
}

const OWNER: Form = Form::Fields(&[
    ("apiVersion", Form::Text, Empty::Kept),
    ("kind", Form::Text, Empty::Kept),
    ("name", Form::Text, Empty::Kept),
    ("uid", Form::Text, Empty::Kept),
    ("controller", Form::Flag, Empty::Kept),
    ("blockOwnerDeletion", Form::Flag, Empty::Kept),
]);

const MANAGER: Form = Form::Fields(&[
    ("manager", Form::Text, Empty::Dropped),
    ("operation", Form::Text, Empty::Dropped),
    ("apiVersion", Form::Text, Empty::Dropped),
    ("time", Form::Time, Empty::Kept),
    ("fieldsType", Form::Text, Empty::Dropped),
    ("fieldsV1", Form::Anything, Empty::Kept),
    ("subresource", Form::Text, Empty::Dropped),
]);

const METADATA: Form = Form::Fields(&[
    ("name", Form::Text, Empty::Dropped),
    ("generateName", Form::Text, Empty::Dropped),
    ("namespace", Form::Text, Empty::Dropped),
    ("labels", Form::TextMap, Empty::Dropped),
    ("annotations", Form::TextMap, Empty::Dropped),
    ("finalizers", Form::List(&Form::Text), Empty::Dropped),
    ("ownerReferences", Form::List(&OWNER), Empty::Dropped),
    ("uid", Form::Text, Empty::Dropped),
    ("resourceVersion", Form::Text, Empty::Dropped),
    ("generation", Form::Integer, Empty::Dropped),
    ("creationTimestamp", Form::Time, Empty::Kept),
    ("deletionTimestamp", Form::Time, Empty::Kept),
    ("deletionGracePeriodSeconds", Form::Integer, Empty::Kept),
    ("managedFields", Form::List(&MANAGER), Empty::Dropped),
    ("selfLink", Form::Text, Empty::Dropped),
]);

/// Leaves only known fields with values of the right type, and reports the rest.
pub(super) fn read(metadata: &mut Json, place: &Place, found: &mut Vec<Diagnostic>) {
    read_as(metadata, METADATA, place, found);
}

/// Gives whether the value was of the right type.
fn read_as(value: &mut Json, form: Form, place: &Place, found: &mut Vec<Diagnostic>) -> bool {
    match (form, &mut *value) {
        (Form::Text, Json::String(_)) | (Form::Flag, Json::Bool(_)) | (Form::Anything, _) => {}
        (Form::Integer, Json::Integer(_) | Json::Float(_)) => {
            super::normalise::rewrite_numbers(value);
            if matches!(value, Json::Float(_)) {
                found.push(place.wrong_type(value, "an integer"));
            }
        }
        (Form::Time, Json::String(text)) => match time::timestamp(text) {
            Some(moment) => *text = moment.in_utc_seconds().to_string(),
            None => {
                let message = format!("{} is not a time", shown(value));
                found.push(place.error(
                    Code::WrongFormat,
                    message,
                    "write it like `2030-01-31T09:30:00Z`",
                ));
            }
        },
        (Form::Text, Json::Null) => *value = "".into(),
        (Form::Fields(_), Json::Null) => *value = Json::Object(Default::default()),
        (Form::List(item), Json::Array(items)) => {
            for (index, value) in items.iter_mut().enumerate() {
                read_as(value, *item, &place.index(index), found);
            }
        }
        (Form::TextMap, Json::Object(entries)) => {
            entries.retain(|key, value| read_as(value, Form::Text, &place.key(key), found));
        }
        (Form::Fields(known), Json::Object(fields)) => fields.retain(|key, value| {
            let Some((_, form, empty)) = known.iter().find(|(name, ..)| name == key) else {
                found.push(place.unknown_field(key, known.iter().map(|(name, ..)| *name)));
                return false;
            };
            *value != Json::Null
                && read_as(value, *form, &place.key(key), found)
                && (*empty == Empty::Kept || !is_empty(value))
        }),
        _ => {
            let wanted = match form {
                Form::Text | Form::Time => "a string",
                Form::Integer => "an integer",
                Form::Flag => "a boolean",
                Form::List(_) => "a list",
                Form::TextMap | Form::Fields(_) | Form::Anything => "an object",
            };
            found.push(place.wrong_type(value, wanted));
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
