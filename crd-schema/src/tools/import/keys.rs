//! The keys of `#[crd(..)]` that say what a recovered set does of the value itself.

use super::model::Key;
use crate::generate::limits_of_format;
use crate::meaning::ValueSet;
use crate::meaning::limits::{Bound, Limits, Side, Width};
use crate::model::text::is_shown;
use crate::model::{Json, ListType, Number, Rule, Schema, Step, Types};

/// `json!` reaches the compiler's recursion limit on a value with more parts.
const MAX_JSON_PARTS: usize = 24;

/// Narrowest first. Of two that are as wide, the one that Go's APIs use.
const INTEGERS: [(&str, i128, i128); 8] = [
    ("u8", 0, u8::MAX as i128),
    ("i8", i8::MIN as i128, i8::MAX as i128),
    ("u16", 0, u16::MAX as i128),
    ("i16", i16::MIN as i128, i16::MAX as i128),
    ("i32", i32::MIN as i128, i32::MAX as i128),
    ("u32", 0, u32::MAX as i128),
    ("u64", 0, i64::MAX as i128),
    ("i64", i64::MIN as i128, i64::MAX as i128),
];

impl Key {
    pub(super) fn flag(name: &str) -> Self {
        Self::Bare(name.to_owned())
    }

    pub(super) fn text(name: &'static str, text: &str) -> Self {
        Self::Is(name, literal(text))
    }

    pub(super) fn keywords(schema: &Schema) -> Self {
        Self::text("keywords", &serde_json::to_string(schema).unwrap_or_default())
    }

    /// The keys for what one step leads to. `None` if `at` cannot spell the step.
    pub(super) fn below(step: &Step, keys: Vec<Self>) -> Option<Vec<Self>> {
        let start = match step {
            _ if keys.is_empty() => return Some(keys),
            Step::Property(name) if is_spellable(name) => name.as_str(),
            Step::Property(_) => return None,
            Step::Items => "[*]",
            _ => return Some(vec![Self::Call("values", keys)]),
        };
        let (mut own, mut deeper) = (vec![], vec![]);
        for key in keys {
            match key {
                Self::Call("at", mut arguments) => {
                    if let Some(Self::Bare(path)) = arguments.first_mut() {
                        let dot = if path.starts_with("\"[") { "" } else { "." };
                        path.insert_str(1, &format!("{start}{dot}"));
                    }
                    deeper.push(Self::Call("at", arguments));
                }
                other => own.push(other),
            }
        }
        let own = (!own.is_empty()).then(|| match step {
            Step::Items => Self::Call("items", own),
            _ => Self::Call("at", [vec![Self::Bare(literal(start))], own].concat()),
        });
        Some(own.into_iter().chain(deeper).collect())
    }
}

pub(super) fn is_spellable(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
}

/// A Rust string literal, raw if that saves escapes.
pub(super) fn literal(text: &str) -> String {
    if !text.contains(['"', '\\']) || !text.chars().all(is_shown) || text.contains("\"##") {
        return format!("{text:?}");
    }
    let hashes = "#".repeat(usize::from(text.contains('"')) + usize::from(text.contains("\"#")));
    format!("r{hashes}\"{text}\"{hashes}")
}

/// A Rust expression that serde writes as this value.
pub(super) fn expression(value: &Json) -> String {
    match value {
        Json::Array(items) if items.is_empty() => "[]".to_owned(),
        Json::Null | Json::Array(_) | Json::Object(_) if parts(value) > MAX_JSON_PARTS => {
            format!(
                "serde_json::from_str::<serde_json::Value>({}).ok()",
                literal(&value.to_string())
            )
        }
        Json::Null | Json::Array(_) | Json::Object(_) => {
            format!("serde_json::json!({})", tokens(value))
        }
        Json::Integer(whole) => integer((*whole).into()),
        scalar => tokens(scalar),
    }
}

fn parts(value: &Json) -> usize {
    1 + match value {
        Json::Array(items) => items.iter().map(parts).sum(),
        Json::Object(entries) => entries.values().map(parts).sum(),
        _ => 0,
    }
}

fn tokens(value: &Json) -> String {
    match value {
        Json::Integer(whole) if i32::try_from(*whole).is_err() => format!("{whole}_i64"),
        Json::Float(float) => format!("{float:?}"),
        Json::String(text) => literal(text),
        Json::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(tokens)).join(", ")),
        Json::Object(entries) => {
            let entries =
                entries.iter().map(|(key, value)| format!("{}: {}", literal(key), tokens(value)));
            format!("{{{}}}", Vec::from_iter(entries).join(", "))
        }
        other => other.to_string(),
    }
}

/// With its digits in groups of three, if it is long.
fn integer(whole: i128) -> String {
    let mut text = whole.unsigned_abs().to_string();
    if text.len() > 5 {
        (1..text.len()).rev().skip(2).step_by(3).for_each(|at| text.insert(at, '_'));
    }
    if whole < 0 { format!("-{text}") } else { text }
}

/// The narrowest type for every integer that the limits and the format admit, and its own limits.
pub(super) fn integer_type(limits: &Limits) -> (&'static str, Limits) {
    let of_format = limits.format_names().first().and_then(|name| limits_of_format(name));
    let end = |side, step: i128, otherwise: i64| {
        let bound = limits.bound(side).or_else(|| of_format.as_ref()?.bound(side));
        let whole = bound
            .and_then(|bound| Some(bound.value.whole()? + step * i128::from(bound.is_exclusive)));
        whole.unwrap_or(otherwise.into()).clamp(i64::MIN.into(), i64::MAX.into())
    };
    let ends = [end(Side::Lower, 1, i64::MIN), end(Side::Upper, -1, i64::MAX)];
    // A bound that is exclusive must be a value of the type too.
    let written = [limits.minimum, limits.maximum].map(|bound| bound?.value.whole());
    let stored = i128::from(i64::MIN)..=i64::MAX.into();
    let all = Vec::from_iter(
        ends.into_iter().chain(written.into_iter().flatten().filter(|end| stored.contains(end))),
    );
    let fits = |(_, min, max): &(_, i128, i128)| all.iter().all(|end| (min..=max).contains(&end));
    let (name, min, max) = INTEGERS.into_iter().find(fits).unwrap_or(INTEGERS[7]);
    let [minimum, maximum] = [min, max].map(|end| Some(Bound::inclusive(Number::Integer(end))));
    (name, Limits { minimum, maximum, ..Limits::default() })
}

/// The keys for those limits of a value of these types that its Rust type has not `already`.
/// `None` if the derive would refuse a key, or read it in another way than the server does.
pub(super) fn limits(limits: &Limits, types: Types, already: &Limits) -> Option<Vec<Key>> {
    let counts = [limits.length, limits.items, limits.properties];
    let is_odd = limits.contradiction().is_some()
        || !limits.miscast.is_empty() && !types.meets(Types::FRACTION)
        || limits.multiples.iter().any(|factor| factor.whole().is_none_or(|whole| whole < 1))
        || counts.iter().any(|count| count.min.into_iter().chain(count.max).any(i64::is_negative));
    if is_odd {
        return None;
    }
    let mut keys = vec![];
    if types.meets(Types::NUMBER) {
        let names = [
            (Side::Lower, ["minimum", "exclusive_minimum"]),
            (Side::Upper, ["maximum", "exclusive_maximum"]),
        ];
        for (side, names) in names {
            let is_new = |own: &Bound| {
                already.bound(side).is_none_or(|known| known.sorted(*own, side).0 != known)
            };
            if let Some(bound) = limits.bound(side).filter(is_new) {
                keys.push(Key::Is(names[usize::from(bound.is_exclusive)], number(bound.value)));
            }
        }
        let is_held =
            |factor: &Number| already.maximum.is_none_or(|most| most.admits(*factor, Side::Upper));
        limits.multiples.iter().all(is_held).then_some(())?;
        keys.extend(limits.multiples.first().map(|factor| Key::Is("multiple_of", number(*factor))));
    }
    for (of, own, known, names) in [
        (Types::STRING, limits.length, already.length, ["min_length", "max_length"]),
        (Types::LIST, limits.items, already.items, ["min_items", "max_items"]),
        (
            Types::OBJECT,
            limits.properties,
            already.properties,
            ["min_properties", "max_properties"],
        ),
    ] {
        for ((own, known), name) in
            [(own.min, known.min), (own.max, known.max)].into_iter().zip(names)
        {
            let own = own.filter(|_| types.meets(of) && own != known);
            keys.extend(own.map(|count| Key::Is(name, integer(count.into()))));
        }
    }
    if types.meets(Types::STRING) {
        for (name, own, known) in [
            ("format", &limits.formats, &already.formats),
            ("pattern", &limits.patterns, &already.patterns),
        ] {
            keys.extend(
                own.iter().find(|text| !known.contains(text)).map(|text| Key::text(name, text)),
            );
        }
    }
    if let Some(allowed) = limits.allowed.as_ref().filter(|_| limits.allowed != already.allowed) {
        let is_held = |value: &&Json| match **value {
            Json::Integer(whole) => [Side::Lower, Side::Upper].into_iter().all(|side| {
                types.meets(Types::INTEGER)
                    && already
                        .bound(side)
                        .is_none_or(|end| end.admits(Number::Integer(whole.into()), side))
            }),
            _ => types.meets(Types::of_stored(value)),
        };
        let values = Vec::from_iter(allowed.iter().filter(is_held).map(expression));
        values.first()?;
        keys.push(Key::Is("enum_values", format!("[{}]", values.join(", "))));
    }
    Some(keys)
}

/// Whether [`limits`] leaves some unsaid, since each key appears only once.
pub(super) fn has_further_limits(limits: &Limits) -> bool {
    limits.is_non_zero
        || [limits.patterns.len(), limits.formats.len(), limits.multiples.len()]
            .iter()
            .any(|count| *count > 1)
}

fn number(value: Number) -> String {
    match value {
        Number::Integer(whole) => integer(whole),
        float => float.to_string(),
    }
}

pub(super) fn float_type(limits: &Limits) -> &'static str {
    let is_f32 = |bound: Bound| (bound.value.approximate() as f32).is_finite();
    let fits = limits.minimum.into_iter().chain(limits.maximum).all(is_f32);
    if limits.width == Some(Width::Float) && fits { "f32" } else { "f64" }
}

pub(super) fn rule(rule: &Rule) -> Key {
    let texts = [
        ("message", rule.message.as_deref()),
        ("message_expression", rule.message_expression.as_deref()),
        ("reason", rule.reason.map(|reason| reason.as_str())),
        ("field_path", rule.field_path.as_deref()),
    ];
    let mut options =
        Vec::from_iter(texts.into_iter().filter_map(|(name, text)| Some(Key::text(name, text?))));
    options.extend((rule.optional_old_self == Some(true)).then(|| Key::flag("optional_old_self")));
    // A block of YAML ends with a line break.
    let expression = rule.expression.trim();
    match options.is_empty() {
        true => Key::text("rule", expression),
        false => Key::Call("rule", [vec![Key::text("expr", expression)], options].concat()),
    }
}

pub(super) fn topology(set: &ValueSet) -> Vec<Key> {
    let topology = &set.topology;
    let list_type = topology.list_type.filter(|ty| *ty != ListType::Map);
    let keys = topology.list_keys.iter().map(|key| Key::text("list_map_key", key));
    let map_type = topology.map_type.map(|ty| Key::text("map_type", ty.as_str()));
    let embedded = set.is_embedded.then(|| Key::flag("embedded_resource"));
    let list_type = list_type.map(|ty| Key::text("list_type", ty.as_str()));
    list_type.into_iter().chain(keys).chain(map_type).chain(embedded).collect()
}

/// What is for people, but for the description.
pub(super) fn notes(set: &ValueSet) -> Vec<Key> {
    let docs = &set.docs;
    let title = docs.title.as_deref().map(|title| Key::text("title", title));
    // The server takes an example of any type, and the derive does not.
    let example = docs.example.as_ref().map(|value| match value {
        Json::String(_) | Json::Bool(_) if set.types.meets(Types::of_value(value)) => {
            Key::Is("example", expression(value))
        }
        Json::Array(_) | Json::Object(_) if parts(value) > 1 => {
            Key::Is("example", expression(value))
        }
        _ => Key::Is("example", format!("serde_json::json!({})", tokens(value))),
    });
    let link = docs.external_docs.as_ref().map(|link| match &link.description {
        Some(text) => Key::Call(
            "external_docs",
            vec![Key::text("url", &link.url), Key::text("description", text)],
        ),
        None => Key::text("external_docs", &link.url),
    });
    [title, example, link].into_iter().flatten().collect()
}
