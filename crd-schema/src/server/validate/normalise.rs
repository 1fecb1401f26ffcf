//! What the server does to a value before it validates it: pruning and defaults.

use std::collections::BTreeMap;

use super::report::ValuePath;
use super::size::{MAX_STORED_BYTES, outgrown_by_defaults};
use crate::go::{go_string_size, go_value_size};
use crate::model::text::NEIGHBOURS;
use crate::model::{Diagnostic, Findings, Json, RESOURCE_FIELDS, Schema};

/// Makes a part of an object what a reader gets after the server has stored it.
#[cfg(feature = "convert")]
pub(crate) fn as_kept(value: &mut Json, schema: &Schema) {
    rewrite_numbers(value);
    prune(value, schema, false, &mut Findings::default());
    drop_nulls(value, schema);
    // What is there stays, even if its defaults have no room.
    drop(fill_defaults(value, schema));
}

/// Removes the fields that `schema` does not declare, and reports each.
pub(super) fn prune(value: &mut Json, schema: &Schema, is_resource: bool, found: &mut Findings) {
    let pruning = Pruning { schema: Some(schema), is_resource, preserves: false, is_apply: false };
    prune_in(value, pruning, &ValuePath::Top, found);
}

/// The same for server-side apply, which is silent below `additionalProperties: true`.
pub(super) fn prune_applied(object: &mut Json, schema: &Schema, found: &mut Findings) {
    let pruning =
        Pruning { schema: Some(schema), is_resource: true, preserves: false, is_apply: true };
    prune_in(object, pruning, &ValuePath::Top, found);
}

#[derive(Clone, Copy)]
struct Pruning<'a> {
    /// `None` below `additionalProperties: true`, where no field is known.
    schema: Option<&'a Schema>,
    is_resource: bool,
    /// A list that preserves unknown fields passes that on to its items.
    preserves: bool,
    is_apply: bool,
}

fn prune_in(value: &mut Json, pruning: Pruning, place: &ValuePath, found: &mut Findings) {
    let Pruning { schema, is_resource, preserves, is_apply } = pruning;
    let preserves = preserves || schema.is_some_and(|schema| schema.preserve_unknown_fields);
    let is_embedded = |schema: Option<&Schema>| schema.is_some_and(|node| node.embedded_resource);
    match value {
        Json::Array(items) => {
            let schema = schema.and_then(|schema| schema.items.as_deref());
            let pruning = Pruning { schema, is_resource: is_embedded(schema), preserves, is_apply };
            for (index, item) in items.iter_mut().enumerate() {
                prune_in(item, pruning, &place.index(index), found);
            }
        }
        Json::Object(fields) => retain(fields, &mut |key, value| {
            if is_resource && RESOURCE_FIELDS.contains(&key) {
                return true;
            }
            let member = schema.and_then(|schema| schema.member(key));
            if member.is_some() || schema.is_some_and(|node| node.additional_properties.is_some()) {
                let pruning = Pruning {
                    schema: member,
                    is_resource: is_embedded(member),
                    preserves: false,
                    is_apply,
                };
                prune_in(value, pruning, &place.key(key), found);
                return true;
            }
            if !preserves && (schema.is_some() || !is_apply) {
                found.error(|| match schema {
                    Some(schema) => unknown_field(key, schema, is_resource, place),
                    None => place.unknown_field(key, &[]),
                });
            }
            preserves
        }),
        _ => {}
    }
}

fn unknown_field(key: &str, schema: &Schema, is_resource: bool, place: &ValuePath) -> Diagnostic {
    let mut known = Vec::new();
    for implied in RESOURCE_FIELDS {
        if is_resource && !schema.properties.contains_key(implied) {
            known.push(implied);
        }
    }
    known.append(&mut schema.property_names_near(key));
    let finding = place.unknown_field(key, &known);
    for (name, sibling) in schema.properties.iter().take(2 * NEIGHBOURS) {
        if sibling.properties.contains_key(key) {
            let otherwise = finding.help().unwrap_or_default();
            let help = format!("if you mean `{name}.{key}`, indent it under `{name}`\n{otherwise}");
            return finding.with_help(help);
        }
    }
    finding
}

/// As `BTreeMap::retain`, which would compile much of the tree's code anew for each closure.
pub(super) fn retain(
    fields: &mut BTreeMap<String, Json>,
    keep: &mut dyn FnMut(&str, &mut Json) -> bool,
) {
    let mut dropped = Vec::new();
    for (key, value) in fields.iter_mut() {
        if !keep(key, value) {
            dropped.push(key.clone());
        }
    }
    for key in &dropped {
        fields.remove(key.as_str());
    }
}

/// Drops each field that is null but may not be, unless a default will take its place.
pub(super) fn drop_nulls(value: &mut Json, schema: &Schema) {
    match (value, &schema.items) {
        (Json::Array(items), Some(schema)) => {
            items.iter_mut().for_each(|item| drop_nulls(item, schema))
        }
        (Json::Object(fields), _) => retain(fields, &mut |key, value| {
            schema.member(key).is_none_or(|member| {
                drop_nulls(value, member);
                !matches!(value, Json::Null)
                    || member.nullable
                    || member.applied_default().is_some()
            })
        }),
        _ => {}
    }
}

/// Fills in absent fields and misplaced nulls, from the top down, while the object can be stored.
pub(super) fn fill_defaults(value: &mut Json, schema: &Schema) -> Result<(), Diagnostic> {
    fill_in(value, schema, &ValuePath::Top, &mut 0)
}

/// `added` is the least that the defaults so far take as JSON.
fn fill_in(
    value: &mut Json,
    schema: &Schema,
    place: &ValuePath,
    added: &mut usize,
) -> Result<(), Diagnostic> {
    let mut counted_default = |schema, key_bytes, place: &ValuePath| {
        let default = default_of(schema);
        *added += key_bytes + go_value_size(&default);
        if *added > MAX_STORED_BYTES {
            Err(outgrown_by_defaults().at(place.path()))
        } else {
            Ok(default)
        }
    };
    if matches!(value, Json::Null) && !schema.nullable && schema.applied_default().is_some() {
        *value = counted_default(schema, 0, place)?;
    }
    match (value, &schema.items) {
        (Json::Array(items), Some(schema)) => {
            for (index, item) in items.iter_mut().enumerate() {
                fill_in(item, schema, &place.index(index), added)?;
            }
        }
        (Json::Object(fields), _) => {
            for (name, property) in &schema.properties {
                if property.applied_default().is_some() && !fields.contains_key(name) {
                    let default =
                        counted_default(property, go_string_size(name), &place.key(name))?;
                    fields.insert(name.clone(), default);
                }
            }
            for (key, value) in fields {
                if let Some(member) = schema.member(key) {
                    fill_in(value, member, &place.key(key), added)?;
                }
            }
        }
        _ => {}
    }
    Ok(())
}

fn default_of(schema: &Schema) -> Json {
    let mut default = schema.default.clone().unwrap_or_default();
    rewrite_numbers(&mut default);
    prune(&mut default, schema, schema.embedded_resource, &mut Findings::default());
    default
}

/// Gives each number the kind that it has after the server has written it and read it again.
pub(crate) fn rewrite_numbers(value: &mut Json) {
    match value {
        Json::Float(float) if float.fract() == 0.0 => {
            // Through text, because the server writes only the digits that tell floats apart.
            if let Ok(integer) = float.to_string().parse() {
                *value = Json::Integer(integer);
            }
        }
        Json::Array(items) => items.iter_mut().for_each(rewrite_numbers),
        Json::Object(fields) => fields.values_mut().for_each(rewrite_numbers),
        _ => {}
    }
}
