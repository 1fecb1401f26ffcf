//! Optional values.

use std::rc::Rc;

use super::{Function, overloads};
use crate::cel::eval::collections::{List, Map};
use crate::cel::eval::value::Value::{Bool, Optional};
use crate::cel::eval::value::{Value, error, no_overload};
use crate::go::formats::time::{SECOND, SECONDS_A_DAY, day_number};
use crate::model::CollectVec;

pub(super) fn named(name: &str) -> Option<Function> {
    Some(match name {
        "optional.none" => overloads!([] => Optional(None)),
        "optional.of" => overloads!([value] => Value::optional(Some(value.clone()))),
        "optional.ofNonZeroValue" => {
            overloads!([value] => Value::optional((!is_zero(value)).then(|| value.clone())))
        }
        "hasValue" => overloads!([Optional(inner)] => Bool(inner.is_some())),
        "value" => overloads! {
            [Optional(inner)] => inner.as_deref().cloned().ok_or_else(|| error("the optional has no value"))??,
        },
        "first" => overloads!([Value::List(list)] => Optional(list.iter().next().map(Rc::new))),
        "last" => {
            overloads!([Value::List(list)] => Optional(list.iter().next_back().map(Rc::new)))
        }
        "optional.unwrap" | "unwrapOpt" => overloads!(in call; [Value::List(list)] => {
            let present = list.to_vec(call.meter)?.into_iter().filter_map(|item| match item {
                Optional(value) => value.as_deref().cloned(),
                other => Some(Err(no_overload(&[other]))),
            });
            Value::list(present.try_collect_vec()?)
        }),
        _ => return None,
    })
}

/// A list or map from the object never counts, even if it is empty.
fn is_zero(value: &Value) -> bool {
    match value {
        Value::Null | Value::EmptySum | Bool(false) => true,
        Value::Int(0) | Value::Uint(0) | Value::Duration(0) => true,
        Value::Double(number) => *number == 0.0,
        Value::Timestamp(instant) => {
            instant.nanos == i128::from(day_number(1, 1, 1) * SECONDS_A_DAY) * i128::from(SECOND)
        }
        Value::String(_)
        | Value::Bytes(_)
        | Value::List(List::Built(_, None))
        | Value::Map(Map::Built(_)) => value.size() == 0,
        _ => false,
    }
}
