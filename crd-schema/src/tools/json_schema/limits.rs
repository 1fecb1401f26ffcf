//! The keywords that check a value without looking inside it.

use std::collections::BTreeSet;

use super::{Object, formats};
use crate::go::regex::for_json_schema;
use crate::meaning::ValueSet;
use crate::model::{CollectVec, Json, Types};

/// The value of `type`. `None` if every type is allowed.
#[inline]
pub(super) fn type_names(types: Types, with_null: bool) -> Option<Json> {
    let mut names: Vec<Json> = types.types().into_iter().map(|ty| ty.as_str().into()).collect_vec();
    names.extend(with_null.then(|| "null".into()));
    match names.len() {
        _ if types.covers(Types::NOT_NULL) && with_null => None,
        // The list may not be empty, and nothing but null gets past a set without a type.
        0 => Some("null".into()),
        1 => names.pop(),
        _ => Some(Json::Array(names)),
    }
}

#[inline]
pub(super) fn limits(set: &ValueSet, takes_null: bool) -> Object {
    let (limits, mut out) = (&set.limits, Object::default());
    if let Some(allowed) = &limits.allowed {
        // The metaschema wants no value twice, and at least one.
        let (mut values, mut seen) = (allowed.clone(), BTreeSet::new());
        values.retain(|value| seen.insert(value.to_string()));
        values.extend(takes_null.then_some(Json::Null));
        match values.is_empty() {
            true => out.append("allOf", vec![Json::Bool(false)]),
            false => out.append("enum", values),
        }
    }
    if set.types.meets(Types::NUMBER) {
        for (bound, inclusive, exclusive) in [
            (limits.minimum, "minimum", "exclusiveMinimum"),
            (limits.maximum, "maximum", "exclusiveMaximum"),
        ] {
            if let Some(bound) = bound {
                out.set(
                    if bound.is_exclusive { exclusive } else { inclusive },
                    bound.value.to_json(),
                );
            }
        }
        for factor in limits.multiples.iter().filter(|factor| factor.approximate() > 0.0) {
            out.and(Object::of("multipleOf", factor.to_json()));
        }
        if limits.is_non_zero {
            out.set("not", Object::of("const", Json::Integer(0)));
        }
    }
    for (types, count, min, max) in [
        (Types::STRING, limits.length, "minLength", "maxLength"),
        (Types::LIST, limits.items, "minItems", "maxItems"),
        (Types::OBJECT, limits.properties, "minProperties", "maxProperties"),
    ] {
        for (keyword, count) in [(min, count.min), (max, count.max)] {
            let count = count.filter(|_| set.types.meets(types));
            out.set_some(keyword, count.map(|count| Json::Integer(count.max(0))));
        }
    }
    if set.types.meets(Types::STRING) {
        for pattern in limits.patterns.iter().filter_map(|pattern| for_json_schema(pattern)) {
            out.and(Object::of("pattern", Json::String(pattern)));
        }
        for format in &limits.formats {
            out.and(formats::equivalent(format).unwrap_or_default());
        }
    }
    out
}
