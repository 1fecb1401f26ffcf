//! The keywords that are about a value itself.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use super::Bridge;
use crate::generate::lower::description::from_docs;
use crate::generate::lower::{defaults, formats};
use crate::go::formats::Format;
use crate::meaning::ValueSet;
use crate::meaning::limits::{Bound, Count, Side, Width, add_new};
use crate::meaning::value_set::SetRule;
use crate::model::{
    Code, ExternalDocs, Json, Keyword, ListType, MapType, Number, Release, Type, Types,
};
use crate::server::decode::decode_rule;
use crate::shape::{CustomResourceSchema, Shape, Written, library};

/// These narrow a value in ways that sets cannot hold. Any other unknown keyword is a remark.
const UNSUPPORTED: &[&str] = &[
    "$dynamicRef",
    "$recursiveRef",
    "contains",
    "dependencies",
    "dependentRequired",
    "dependentSchemas",
    "if",
    "unevaluatedItems",
];

impl Bridge<'_> {
    pub(super) fn own_keywords(&mut self, set: &mut ValueSet, schema: &Json) {
        if *schema == Json::Bool(false) {
            return set.fail(Code::NoValueFits, "this type has no values", &self.way_out());
        }
        let types = types(schema);
        let format = get(schema, Keyword::Format).and_then(Json::as_str).unwrap_or_default();
        if let Some(shape) =
            shape_of(types, format).filter(|_| get(schema, Keyword::Type).is_some())
        {
            *set = self.lowering.shape(shape);
        } else if types.is_only(Types::STRING)
            && Format::named(format, Release::default()).is_some()
        {
            set.limits.formats.push(format.to_owned());
        }
        set.types = types;
        allowed_values(set, schema);
        if is_set(schema, Keyword::Nullable.as_str()) {
            set.types = set.types.or(Types::NULL);
        }
        limits(set, schema);

        for keyword in UNSUPPORTED.iter().filter(|keyword| schema.get(keyword).is_some()) {
            self.refuse(set, &format!("`{keyword}`"));
        }
        match get(schema, Keyword::Not) {
            None | Some(Json::Bool(false)) => {}
            Some(refused) if sole_value(refused) == Some(&Json::Integer(0)) => {
                set.limits.is_non_zero = true
            }
            Some(refused) if sole_value(refused) == Some(&Json::Null) => {
                set.types = set.types.non_null()
            }
            Some(_) => self.refuse(set, "`not`"),
        }
    }
}

fn get(schema: &Json, keyword: Keyword) -> Option<&Json> {
    schema.get(keyword.as_str())
}

pub(super) fn is_set(schema: &Json, flag: &str) -> bool {
    schema.get(flag) == Some(&Json::Bool(true))
}

fn types(schema: &Json) -> Types {
    let named = |name: &Json| match name.as_str() {
        Some("null") => Types::NULL,
        name => name.and_then(Type::parse).map_or(Types::ALL, Types::of),
    };
    let declared = get(schema, Keyword::Type).map(|names| match names {
        Json::Array(names) => names.iter().map(named).fold(Types::NONE, Types::or),
        name => named(name),
    });
    if is_set(schema, Keyword::IntOrString.as_str()) {
        return Types::INT_OR_STRING.or(declared.unwrap_or_default().and(Types::NULL));
    }
    declared.unwrap_or(Types::ALL)
}

/// The type for which schemars writes this format.
fn shape_of(types: Types, format: &str) -> Option<&'static Shape> {
    if types.meets(Types::FRACTION) {
        return Some(if format == "float" { f32::SHAPE } else { f64::SHAPE });
    }
    if types.meets(Types::INTEGER) {
        return Some(match format {
            "int128" | "uint128" => i128::SHAPE,

            _ => formats::integer_of(format).unwrap_or(i64::SHAPE),
        });
    }
    Some(match format {
        _ if !types.is_only(Types::STRING) => return None,
        "ip" => IpAddr::SHAPE,
        "ipv4" => Ipv4Addr::SHAPE,
        "ipv6" => Ipv6Addr::SHAPE,
        "byte" => library::others::BYTES,
        // chrono reads all that jiff does, and the schema does not tell which it is.
        "date-time" => &Shape { kind: library::time::JIFF_TIMESTAMP },
        "partial-time" => &Shape { kind: library::time::civil::TIME },
        "partial-date-time" => &Shape { kind: library::time::civil::DATE_TIME },
        "uri" => &Shape { kind: library::network::URL_TEXT },
        "uuid" => &Shape { kind: library::others::UUID },
        _ => return None,
    })
}

fn allowed_values(set: &mut ValueSet, schema: &Json) {
    let values = match (schema.get("const"), get(schema, Keyword::Enum)) {
        (Some(only), _) => std::slice::from_ref(only),
        (_, Some(Json::Array(values))) => values,
        _ => return,
    };
    let values = values.iter().map(|value| match value {
        Json::Float(float) => Json::number(*float),
        other => other.clone(),
    });
    let mut values: Vec<_> = values.collect();
    let type_of = |value: &Json| match value {
        Json::Null => Types::NULL,
        other => Types::of_value(other),
    };
    set.types = set.types.and(values.iter().map(type_of).fold(Types::NONE, Types::or));
    values.retain(|value| *value != Json::Null);
    set.limits.allowed = (set.types != Types::NULL).then_some(values);
}

fn limits(set: &mut ValueSet, schema: &Json) {
    let limits = &mut set.limits;
    let is_f32 = limits.width == Some(Width::Float);
    let number = |key| match *get(schema, key)? {
        // schemars widens an `f32`, which turns 0.1 into 0.10000000149011612.
        Json::Float(float) if is_f32 && f64::from(float as f32) == float => {
            Some(Number::F32(float as f32))
        }
        ref other => other.as_number(),
    };
    for (side, key, exclusive) in [
        (Side::Lower, Keyword::Minimum, Keyword::ExclusiveMinimum),
        (Side::Upper, Keyword::Maximum, Keyword::ExclusiveMaximum),
    ] {
        // OpenAPI 3.0 has a flag where JSON Schema has a bound.
        let plain =
            if is_set(schema, exclusive.as_str()) { Bound::exclusive } else { Bound::inclusive };
        let bounds =
            number(key).map(plain).into_iter().chain(number(exclusive).map(Bound::exclusive));
        bounds.for_each(|bound| limits.add_bound(side, bound));
    }
    add_new(&mut limits.multiples, number(Keyword::MultipleOf).map(Number::as_written));
    add_new(&mut limits.patterns, text(schema, Keyword::Pattern.as_str()));

    let count = |key| i64::try_from(number(key)?.whole()?).ok();
    let range = |min, max| Count { min: count(min), max: count(max) };
    limits.length.tighten(range(Keyword::MinLength, Keyword::MaxLength));
    limits.items.tighten(range(Keyword::MinItems, Keyword::MaxItems));
    limits.properties.tighten(range(Keyword::MinProperties, Keyword::MaxProperties));
}

fn text(schema: &Json, key: &str) -> Option<String> {
    schema.get(key)?.as_str().map(str::to_owned)
}

/// The `x-kubernetes-*` keywords. The error names one that cannot be read.
pub(super) fn extensions(set: &mut ValueSet, schema: &Json) -> Result<(), String> {
    fn word<T>(
        schema: &Json,
        key: Keyword,
        parse: fn(&str) -> Option<T>,
    ) -> Result<Option<T>, String> {
        let parsed = |word: &Json| word.as_str().and_then(parse).ok_or(format!("`{key}: {word}`"));
        get(schema, key).map(parsed).transpose()
    }
    // A map keeps every key as it is.
    set.keeps_unknown |=
        is_set(schema, Keyword::PreserveUnknownFields.as_str()) && set.values.is_none();
    set.is_embedded |= is_set(schema, Keyword::EmbeddedResource.as_str());

    let topology = &mut set.topology;
    if let Some(list_type) = word(schema, Keyword::ListType, ListType::parse)? {
        (topology.list_type, topology.is_marked) = (Some(list_type), true);
        topology.list_keys.clear();
    }
    if let keys @ [_, ..] = schema.items_at(Keyword::ListMapKeys.as_str()) {
        topology.list_keys = keys.iter().filter_map(Json::as_str).map(str::to_owned).collect();
    }
    if let Some(map_type) = word(schema, Keyword::MapType, MapType::parse)? {
        (topology.map_type, topology.is_marked) = (Some(map_type), true);
    }
    let unreadable =
        |entry| format!("`x-kubernetes-validations` with `{entry}`, which is not a rule");
    match get(schema, Keyword::Validations) {
        Some(Json::Array(rules)) => rules.iter().try_for_each(|rule| {
            set.rules.push(SetRule::from(decode_rule(rule).ok_or_else(|| unreadable(rule))?));
            Ok(())
        }),
        Some(other) => Err(format!("`x-kubernetes-validations: {other}`, which is not a list")),
        None => Ok(()),
    }
}

/// These replace what a referenced type says. Kubernetes' descriptions are not rustdoc.
pub(super) fn annotations(set: &mut ValueSet, schema: &Json, is_plain_text: bool) {
    let docs = &mut set.docs;
    let description = text(schema, Keyword::Description.as_str());
    let description =
        if is_plain_text { description } else { description.and_then(|text| from_docs(&text)) };
    docs.description = description.or(docs.description.take());
    docs.title = text(schema, Keyword::Title.as_str()).or(docs.title.take());
    let example = get(schema, Keyword::Example).or(schema.items_at("examples").first());
    docs.example = example.cloned().or(docs.example.take());
    if let Some(link) = get(schema, Keyword::ExternalDocs) {
        let description = text(link, "description");
        docs.external_docs = text(link, "url").map(|url| ExternalDocs { url, description });
    }
    match get(schema, Keyword::Default) {
        // A `None`, where `schema_with` hides the `Option`. schemars also writes null for NaN.
        Some(Json::Null) if !set.types.meets(Types::FRACTION) => {
            set.types = set.types.or(Types::NULL);
        }
        Some(Json::Null) | None => {}
        Some(value) => defaults::set(set, &|| Written::of(Ok(Some(value.clone()))), false),
    }
}

/// The one value that a schema of one keyword admits.
fn sole_value(schema: &Json) -> Option<&Json> {
    let Json::Object(keywords) = schema else { return None };
    let (keyword, value) = keywords.first_key_value().filter(|_| keywords.len() == 1)?;
    match (keyword.as_str(), value) {
        ("const", only) => Some(only),
        ("enum", Json::Array(values)) if values.len() == 1 => values.first(),
        ("type", Json::String(name)) if name == "null" => Some(&Json::Null),
        _ => None,
    }
}
