//! Works out defaults, examples and enum values.

use super::clock;

use crate::meaning::ValueSet;
use crate::meaning::limits::Width;
use crate::meaning::value_set::DefaultValue;
use crate::model::order::sorted_by;
use crate::model::{Code, CollectVec, Json, Number, tree_of};
use crate::shape::Written;

/// What serde writes, in a form that is the same on every run. `None` if it writes nothing.
pub(super) fn evaluate(
    set: &mut ValueSet,
    key: &str,
    compute: &dyn Fn() -> Written,
) -> Option<Json> {
    let run = || compute().json.map(|value| value.map(|value| tidied(value, set)));
    let way_out = match key {
        "default" => "keep it out of the schema with `#[crd(no_default)]`, or give a fixed value",
        _ => "give a fixed value",
    };
    match (run(), run()) {
        // A clock that counts whole seconds gives the same value twice in a row.
        (Ok(Some(first)), Ok(_)) if clock::is_in(&first) => {
            let what = format!("the {key} comes from a clock, so it would differ on every run");
            set.fail(Code::UnstableDefault, what, way_out);
        }
        (Ok(first), Ok(second)) if first == second => return first,
        (Err(error), _) | (_, Err(error)) => {
            set.fail(
                Code::UnwritableValue,
                format!("serde cannot write the {key}: {error}"),
                way_out,
            );
        }
        _ => {
            let what =
                format!("the {key} differs between two calls, as a clock or a random id does");
            set.fail(Code::UnstableDefault, what, way_out);
        }
    }
    None
}

pub(super) fn set(set: &mut ValueSet, compute: &dyn Fn() -> Written, is_marked: bool) {
    set.default = match evaluate(set, "default", compute) {
        Some(Json::Null) if is_marked || !set.is_nullable() && !reads_none(set) => {
            let what = "the default is written as null, which the server drops (so is a float that is not finite)";
            set.fail(Code::UnwritableValue, what, "give another value, or no default");
            None
        }
        Some(Json::Null) | None => None,
        Some(value) => Some(DefaultValue { value, is_marked }),
    };
}

/// The server fills the default in for a value that serde leaves out, which changes that value
/// unless it is `None` or the default itself.
pub(super) fn refuse_overwriting(set: &mut ValueSet, left_out: &dyn Fn() -> Written) {
    let (Some(value), Some(default)) = (left_out().left_out, &set.default) else { return };
    let value = tidied(value, set);
    if value != Json::Null && value != default.value {
        let what = format!(
            "serde leaves {value} out, so the server would turn it into the default, {}",
            default.value
        );
        let help = "remove `skip_serializing_if`, or make the field an `Option`";
        set.fail(Code::DefaultOverwritesValue, what, help);
    }
}

/// The default that serde leaves out, unless that is `None`.
pub(super) fn left_out(set: &ValueSet, compute: &dyn Fn() -> Written) -> Option<Json> {
    compute().left_out.filter(|value| *value != Json::Null).map(|value| tidied(value, set))
}

/// Only a number turns into null by accident; elsewhere null is a `None` that serde leaves out.
fn reads_none(set: &ValueSet) -> bool {
    !set.types.meets(crate::model::Types::FRACTION)
}

fn tidied(value: Json, set: &ValueSet) -> Json {
    let layers = set.layers();
    match value {
        // schemars widens an `f32`, which turns 0.1 into 0.10000000149011612.
        Json::Float(float)
            if set.limits.width == Some(Width::Float) && f64::from(float as f32) == float =>
        {
            Json::number(Number::F32(float as f32).as_written().approximate())
        }
        Json::Float(float) => Json::number(float),
        Json::Array(mut items) => {
            if let Some(item) = layers.iter().find_map(|layer| layer.items.as_deref()) {
                items = items.into_iter().map(|value| tidied(value, item)).collect_vec();
            }
            if layers.iter().any(|layer| layer.rust.is_unordered) {
                items = sorted_by(&items, |item| match item {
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
                            && member.set.default.is_none() =>
                    {
                        None
                    }
                    (Some(member), _) => Some((key, tidied(value, &member.set))),
                    (_, Some(values)) => Some((key, tidied(value, values))),
                    _ => Some((key, value)),
                }
            });
            Json::Object(tree_of(entries))
        }
        scalar => scalar,
    }
}
