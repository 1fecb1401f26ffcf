//! How server-side apply reads an object, where that differs from a create.

use super::normalise::{fill_defaults, prune_applied, retain, rewrite_numbers};
use super::report::ValuePath;
use super::request::{METADATA, TOP};
use super::{lists, metadata, object_meta};
use crate::model::{
    Additional, Code, Diagnostic, Findings, Json, ListType, RESOURCE_FIELDS, Schema, Type, Types,
};

/// Unlike a create, it drops no null, makes up no name, and looks at a status that it will drop.
#[inline]
pub(super) fn decode(
    object: &mut Json,
    schema: &Schema,
    found: &mut Findings,
) -> Result<(), Diagnostic> {
    if let Json::Object(fields) = object
        && let Some(metadata) = fields.get_mut("metadata")
    {
        if metadata.get("managedFields").is_some_and(|entries| *entries != Json::Null) {
            let message = "server-side apply works out `managedFields` by itself";
            found.push(METADATA.key("managedFields").error(
                Code::NotApplicable,
                message,
                "remove it",
            ));
        }
        object_meta::read(metadata, &METADATA, found);
        if metadata.get("name").is_none() {
            found.push(METADATA.missing_field("name"));
        }
    }
    // The body is read as YAML, where 1.0 is 1.
    rewrite_numbers(object);
    prune_applied(object, schema, found);
    check_mergeable(object, schema, &TOP, found);
    metadata::read_embedded(object, schema, found);
    fill_defaults(object, schema)?;
    lists::check(object, schema, &TOP, found);
    Ok(())
}

/// Apply sorts each value by how it merges: as a scalar, a list or a map. Null passes for any.
#[inline]
fn check_mergeable(value: &mut Json, schema: &Schema, place: &ValuePath, found: &mut Findings) {
    let wanted = match schema.ty {
        Some(Type::Integer) => Types::NUMBER,
        Some(Type::String)
            if schema.format.as_deref().is_some_and(|format| !matches!(format, "" | "byte")) =>
        {
            Types::BOOLEAN | Types::NUMBER | Types::STRING
        }
        ty => ty.map_or(Types::ALL, Types::of),
    };
    match value {
        Json::Null => {}
        _ if !wanted.meets(Types::of_value(value)) => {
            found.error(|| place.wrong_type(value, schema.ty.map_or(wanted, Types::of)));
        }
        Json::Array(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                let place = place.index(index);
                let (message, help) = match (schema.list_type, &*item) {
                    (Some(ListType::Set | ListType::Map), Json::Null) => {
                        ("cannot merge null into a list", "remove it")
                    }
                    (Some(ListType::Set), Json::Array(_) | Json::Object(_)) => (
                        "cannot merge a set of objects or lists",
                        "make it a keyed or a plain list in the CRD",
                    ),
                    _ => {
                        let Some(each) = &schema.items else { continue };
                        let keys =
                            schema.list_map_keys.iter().filter(|_| matches!(item, Json::Object(_)));
                        for key in keys.filter(|key| item.get(key).is_none()) {
                            let has_default =
                                each.member(key).is_some_and(|key| key.default.is_some());
                            if !has_default {
                                found.error(|| place.missing_field(key));
                            }
                        }
                        check_mergeable(item, each, &place, found);
                        continue;
                    }
                };
                found.error(|| {
                    place.error(Code::NotApplicable, format!("server-side apply {message}"), help)
                });
            }
        }
        Json::Object(fields) => retain(fields, &mut |key, value| {
            match (schema.member(key), &schema.additional_properties) {
                (Some(member), _) => check_mergeable(value, member, &place.key(key), found),
                (None, Some(Additional::Allowed(false))) => {
                    found.error(|| place.unknown_field(key, &[]))
                }
                (None, _) => {}
            }
            !(schema.embedded_resource && RESOURCE_FIELDS.contains(&key) && *value == Json::Null)
        }),
        _ => {}
    }
}
