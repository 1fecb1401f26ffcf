//! Works out defaults, examples and enum values.

use std::time::{Duration, UNIX_EPOCH};

use crate::meaning::ValueSet;
use crate::meaning::limits::Width;
use crate::meaning::value_set::DefaultValue;
use crate::model::{Code, Json, Number, tree_of};
use crate::shape::Written;

/// What serde writes, in a form that is the same on every run. `None` if it writes nothing.
pub(super) fn evaluate(
    node: &mut ValueSet,
    key: &str,
    compute: &dyn Fn() -> Written,
) -> Option<Json> {
    let run = || compute().0.map(|value| value.map(|value| tidied(value, node)));
    let way_out = match key {
        "default" => "keep it out of the schema with `#[crd(no_default)]`, or give a fixed value",
        _ => "give a fixed value",
    };
    let first = run();
    if matches!(&first, Ok(Some(value)) if may_tell_the_time(value)) {
        // A clock that counts whole seconds gives the same value twice in a row.
        std::thread::sleep(Duration::from_millis(1100));
    }
    match (first, run()) {
        (Ok(first), Ok(second)) if first == second => return first,
        (Err(error), _) | (_, Err(error)) => {
            node.fail(
                Code::UnwritableValue,
                format!("serde cannot write the {key}: {error}"),
                way_out,
            );
        }
        _ => {
            let what =
                format!("the {key} differs between two calls, as a clock or a random id does");
            node.fail(Code::UnstableDefault, what, way_out);
        }
    }
    None
}

/// Whether the value holds the present Unix time in seconds, or a timestamp of about this year.
fn may_tell_the_time(value: &Json) -> bool {
    const SECONDS_A_YEAR: u64 = 31_556_952;
    let now = || UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
    let is_this_year = |year: u64| year.abs_diff(1970 + now() / SECONDS_A_YEAR) <= 1;
    match value {
        Json::Integer(seconds) => seconds.unsigned_abs().abs_diff(now()) < 60,
        Json::String(text) => {
            let date = text.split_once('-').filter(|(_, rest)| rest.contains(':'));
            date.is_some_and(|(year, _)| year.parse().is_ok_and(is_this_year))
        }
        Json::Array(items) => items.iter().any(may_tell_the_time),
        Json::Object(entries) => entries.values().any(may_tell_the_time),
        _ => false,
    }
}

pub(super) fn set(node: &mut ValueSet, compute: &dyn Fn() -> Written, is_marked: bool) {
    node.default = match evaluate(node, "default", compute) {
        Some(Json::Null) if is_marked || !node.is_nullable() && !reads_none(node) => {
            let what = "the default is written as null, which the server drops (so is a float that is not finite)";
            node.fail(Code::UnwritableValue, what, "give another value, or no default");
            None
        }
        Some(Json::Null) | None => None,
        Some(value) => Some(DefaultValue { value, is_marked }),
    };
}

/// The server fills the default in for a value that serde leaves out, which changes that value
/// unless it is `None` or the default itself.
pub(super) fn refuse_overwriting(node: &mut ValueSet, left_out: &dyn Fn() -> Written) {
    let (Ok(Some(value)), Some(default)) = (left_out().0, &node.default) else { return };
    let value = tidied(value, node);
    if value != Json::Null && value != default.value {
        let what = format!(
            "serde leaves {value} out, so the server would turn it into the default, {}",
            default.value
        );
        let help = "remove `skip_serializing_if`, or make the field an `Option`";
        node.fail(Code::DefaultOverwritesValue, what, help);
    }
}

/// Only a number turns into null by accident; elsewhere null is a `None` that serde leaves out.
fn reads_none(node: &ValueSet) -> bool {
    !node.types.meets(crate::model::Types::FRACTION)
}

fn tidied(value: Json, node: &ValueSet) -> Json {
    let layers = node.layers();
    match value {
        // schemars widens an `f32`, which turns 0.1 into 0.10000000149011612.
        Json::Float(float)
            if node.limits.width == Some(Width::Float) && f64::from(float as f32) == float =>
        {
            Json::number(Number::F32(float as f32).as_written().approximate())
        }
        Json::Float(float) => Json::number(float),
        Json::Array(mut items) => {
            if let Some(item) = layers.iter().find_map(|layer| layer.items.as_deref()) {
                items = items.into_iter().map(|value| tidied(value, item)).collect();
            }
            if layers.iter().any(|layer| layer.notes.is_unordered) {
                items.sort_by_cached_key(|item| match item {
                    Json::Integer(integer) => (*integer, String::new()),
                    other => (0, other.to_string()),
                });
            }
            Json::Array(items)
        }
        Json::Object(entries) => {
            let values = layers.iter().find_map(|layer| layer.values.as_deref());
            let entries = entries.into_iter().filter_map(|(key, value)| {
                let member = layers.iter().find_map(|layer| layer.members.get(&key));
                match (member, values) {
                    // `kubectl apply` drops nulls, and then sees a difference on every run.
                    (Some(member), _)
                        if value == Json::Null
                            && member.reads_absent
                            && member.node.default.is_none() =>
                    {
                        None
                    }
                    (Some(member), _) => Some((key, tidied(value, &member.node))),
                    (_, Some(values)) => Some((key, tidied(value, values))),
                    _ => Some((key, value)),
                }
            });
            Json::Object(tree_of(entries))
        }
        scalar => scalar,
    }
}
