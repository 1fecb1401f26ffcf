//! The keywords that check a value without looking inside it.

use crate::go::float::cast;
use crate::go::formats::Format;
use crate::meaning::limits::{Bound, Count, Limits, Miscast, Width};
use crate::model::{I64_END, Json, Number, Release, Schema, Types};

/// The types that a schema admits, going by its own keywords.
///
/// A junctor cannot name a type. Schemas exclude one by a limit that no value of that type meets,
/// and exclude booleans by refusing both.
pub(super) fn admitted_types(schema: &Schema) -> Types {
    let no_number = schema.minimum.zip(schema.maximum).is_some_and(|(min, max)| min > max);
    let is_empty = |min, max| Count { min, max }.is_empty();
    let has_format = schema
        .format
        .as_deref()
        .is_some_and(|name| Format::named(name, Release::default()).is_some());
    let exclusions = [
        (excludes_booleans(schema) || schema.all_of.iter().any(excludes_booleans), Types::BOOLEAN),
        (no_number, Types::NUMBER),
        (schema.multiple_of == Some(1.0), Types::FRACTION),
        (is_empty(schema.min_length, schema.max_length), Types::STRING),
        (is_empty(schema.min_items, schema.max_items), Types::LIST),
        (is_empty(schema.min_properties, schema.max_properties), Types::OBJECT),
        // The server checks a format against values of other types too, but for lists.
        (has_format, Types::BOOLEAN | Types::NUMBER | Types::OBJECT),
    ];
    let mut types = schema.ty.map_or(Types::NOT_NULL, Types::of);
    for &(is_excluded, excluded) in &exclusions {
        if is_excluded {
            types = types.without(excluded);
        }
    }
    for holder in schema.all_of.iter().chain([schema]) {
        if let Some((_, guard)) = behind_hint(&holder.any_of) {
            types = types & admitted_types(guard);
        }
    }
    if !schema.enum_values.is_empty() {
        let mut listed = Types::NONE;
        for value in &schema.enum_values {
            listed = listed | Types::of_value(value);
        }
        types = types & listed;
    }
    types | Types::NULL
}

/// For an `anyOf` whose first arm only lends the server its words: those words, and the other arm.
pub(crate) fn behind_hint(arms: &[Schema]) -> Option<(&str, &Schema)> {
    let [hint, guard] = arms else { return None };
    let [Json::String(words)] = hint.enum_values.as_slice() else { return None };
    let refused = hint.not.as_deref().filter(|refused| refused.keywords().len() == 1)?;
    (refused.enum_values == hint.enum_values).then_some((words, guard))
}

fn excludes_booleans(schema: &Schema) -> bool {
    schema
        .not
        .as_deref()
        .is_some_and(|not| not.keywords().len() == 1 && lists_booleans(&not.enum_values))
}

pub(super) fn lists_booleans(values: &[Json]) -> bool {
    matches!(values, [Json::Bool(first), Json::Bool(second)] if first != second)
}

/// Whether `minItems` and `maxItems` are there to refuse lists, which beside a format the server
/// would take for a string.
pub(crate) fn shuts_out_lists(schema: &Schema) -> bool {
    schema.format.is_some() && Count { min: schema.min_items, max: schema.max_items }.is_empty()
}

/// The limits that concern values of these types.
pub(super) fn limits(schema: &Schema, types: Types) -> Limits {
    let mut limits = Limits::default();
    if types.meets(Types::NUMBER) {
        let has_fractions = types.meets(Types::FRACTION);
        let bound = |value: Option<f64>, is_exclusive| {
            // Before it compares an integer, the server cuts the fraction off the bound.
            let value = if has_fractions { value? } else { value?.trunc() };
            Some(Bound { value: number(value), is_exclusive })
        };
        limits.minimum = bound(schema.minimum, schema.exclusive_minimum);
        limits.maximum = bound(schema.maximum, schema.exclusive_maximum);
        let factor = schema.multiple_of.filter(|factor| *factor != 1.0 || has_fractions);
        if let Some(factor) = factor {
            limits.multiples.push(number(factor));
        }
    }
    if types.meets(Types::STRING) {
        limits.length = Count { min: schema.min_length, max: schema.max_length };
        limits.patterns.extend(schema.pattern.clone());
    }
    if types.meets(Types::LIST) {
        limits.items = Count { min: schema.min_items, max: schema.max_items };
    }
    if types.meets(Types::OBJECT) {
        limits.properties = Count { min: schema.min_properties, max: schema.max_properties };
    }
    if let Some(format) = &schema.format {
        let width = Width::ALL.into_iter().find(|width| width.as_str() == format);
        limits.width = width.filter(|_| types.is_only(Types::NUMBER));
        limits.formats.extend(limits.width.is_none().then(|| format.clone()));
    }
    if !schema.enum_values.is_empty() {
        // kube lists null for an `Option`, where the server never finds it.
        let mut allowed = schema.enum_values.clone();
        allowed.retain(|value| *value != Json::Null);
        limits.allowed = Some(allowed);
    }
    limits
}

pub(super) fn miscast(schema: &Schema, types: Types) -> Vec<Miscast> {
    let mut refused = vec![];
    if !types.meets(Types::NUMBER) {
        return refused;
    }
    if schema.maximum.is_some_and(|max| max >= I64_END) {
        refused.push(Miscast::Every);
    }
    match schema.multiple_of {
        Some(factor) if cast(factor) < 1 => refused.push(Miscast::Every),
        Some(factor) if factor.fract() != 0.0 => refused.push(Miscast::NotMultipleOf(cast(factor))),
        _ => {}
    }
    let lower = schema.minimum.filter(|min| schema.exclusive_minimum && *min < min.trunc());
    let upper = schema.maximum.filter(|max| schema.exclusive_maximum && *max > max.trunc());
    // Among integers, `limits` has cut the bound already.
    for bound in &[lower, upper] {
        if let (Some(bound), true) = (*bound, types.meets(Types::FRACTION)) {
            refused.push(Miscast::Only(cast(bound)));
        }
    }
    refused
}

fn number(value: f64) -> Number {
    match value.fract() == 0.0 && value.abs() < I64_END {
        true => Number::Integer(value as i128),
        false => Number::F64(value),
    }
}
