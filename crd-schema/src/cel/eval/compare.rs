//! Equality and order.

use std::cmp::Ordering;

use super::Stop;
use super::collections::{List, Map};
use super::library::Context;
use super::meter::Meter;
use super::pairing::Pairing;
use super::value::{Outcome, Value, error, no_overload};
use crate::cel::types::SchemaType;
use crate::model::{Json, Since};

pub(super) fn order(left: &Value, right: &Value, meter: &mut Meter) -> Result<Ordering, Stop> {
    use Value::{Bool, Bytes, Double, Duration, EmptySum, Int, String, Timestamp, Uint};
    let order = match (left, right) {
        (EmptySum, _) => return order(&right.zero(), right, meter),
        (_, EmptySum) => return order(left, &left.zero(), meter),
        (Bool(a), Bool(b)) => Some(a.cmp(b)),
        (Int(a), Int(b)) | (Duration(a), Duration(b)) => Some(a.cmp(b)),
        (Uint(a), Uint(b)) => Some(a.cmp(b)),
        (Int(a), Uint(b)) => Some(i128::from(*a).cmp(&(*b).into())),
        (Double(a), Double(b)) => a.partial_cmp(b),
        (Double(a), Int(b)) => a.partial_cmp(&(*b as f64)),
        (Double(a), Uint(b)) => a.partial_cmp(&(*b as f64)),
        (Uint(_), Int(_)) | (Int(_) | Uint(_), Double(_)) => {
            Some(order(right, left, meter)?.reverse())
        }
        (String(a), String(b)) => Some(order_bytes(a.as_bytes(), b.as_bytes(), meter)?),
        (Bytes(a), Bytes(b)) => Some(order_bytes(a, b, meter)?),
        (Timestamp(a), Timestamp(b)) => Some(a.nanos.cmp(&b.nanos)),
        _ => return Err(no_overload(&[left.clone(), right.clone()])),
    };
    order.ok_or_else(|| error("NaN has no order"))
}

fn order_bytes(left: &[u8], right: &[u8], meter: &mut Meter) -> Result<Ordering, Stop> {
    meter.read_bytes(left.len().min(right.len()))?;
    Ok(left.cmp(right))
}

/// Numbers of different types can be equal. Other values of different types are not.
pub(super) fn equal(left: &Value, right: &Value, call: &mut Context) -> Result<bool, Stop> {
    use Value as V;
    call.meter.visit_members(1)?;
    Ok(match (left, right) {
        (V::Null, _) | (_, V::Null) => matches!((left, right), (V::Null, V::Null)),
        (V::List(a), V::List(b)) => a.len() == b.len() && equal_lists(a, b, call)?,
        (V::Map(a), V::Map(b)) => a.len() == b.len() && equal_maps(a, b, call)?,
        (V::Optional(Some(a)), V::Optional(Some(b))) => {
            equal_members(&(**a).clone()?, (**b).clone(), call)?
        }
        (V::Optional(None), V::Optional(None)) => true,
        (V::Type(a), V::Type(b)) => a == b,
        (V::Unseen(a), V::Unseen(b)) => equal_unseen(a, b, call.meter)?,
        (V::Url(a), V::Url(b)) => order_bytes(a.as_bytes(), b.as_bytes(), call.meter)?.is_eq(),
        (V::Quantity(a), V::Quantity(b)) => a.order(b).is_eq(),
        (V::Ip(a), V::Ip(b)) => a == b,
        (V::Cidr(a), V::Cidr(b)) => a == b,
        (V::Format(a), V::Format(b)) => std::ptr::eq(*a, *b),
        (V::Semver(a), V::Semver(b)) => a == b,
        (V::List(List::Stored(..)) | V::Map(Map::Stored(..)), _) => {
            return Err(no_overload(&[left.clone(), right.clone()]));
        }
        _ => match order(left, right, call.meter) {
            Err(Stop::Error(_)) => false,
            order => order?.is_eq(),
        },
    })
}

/// A member that cannot be read is an error on the left, but only a difference on the right.
fn equal_members(left: &Value, right: Outcome, call: &mut Context) -> Result<bool, Stop> {
    match (left, right) {
        // Only the operator itself tests for null first.
        (Value::List(List::Stored(..)) | Value::Map(Map::Stored(..)), Ok(Value::Null)) => {
            Err(no_overload(&[left.clone(), Value::Null]))
        }
        (_, right) => right.map_or(Ok(false), |right| equal(left, &right, call)),
    }
}

/// In a list or map that a rule has built, only `false` is a difference.
fn equal_in_built(left: &Value, right: &Value, call: &mut Context) -> Result<bool, Stop> {
    match equal(left, right, call) {
        Err(Stop::Error(_)) => Ok(true),
        outcome => outcome,
    }
}

fn equal_lists(left: &List, right: &List, call: &mut Context) -> Result<bool, Stop> {
    let base = left.base(call.target);
    let pairing = base.and_then(Pairing::of).map(|pairing| pairing.for_equality(left));
    let positions = pairing.map(|pairing| pairing.positions(left, call.meter)).transpose()?;
    let mut is_paired = vec![false; pairing.map_or(0, |_| left.len())];
    for (index, item) in right.iter().enumerate() {
        let item = match item {
            Ok(item) => item,
            Err(_) if pairing.is_some() => return Ok(false),
            Err(_) => return left.item(index).map(|_| false),
        };
        let is_same = match pairing.zip(positions.as_ref()) {
            None if base.is_none() => equal_in_built(&left.item(index)?, &item, call)?,
            None => equal_members(&left.item(index)?, Ok(item), call)?,
            Some((pairing, positions)) => match positions.get(&pairing.key(&item, call.meter)?) {
                Some(&position) => {
                    is_paired[position] = true;
                    pairing.is_set() || equal(&left.item(position)?, &item, call)?
                }
                None => false,
            },
        };
        if !is_same {
            return Ok(false);
        }
    }
    // Older servers do not notice that the right side repeats one item and lacks another.
    let must_all_pair = positions.filter(|_| Since::PairingByValue.holds_on(call.target));
    Ok(must_all_pair.is_none_or(|positions| positions.values().all(|&at| is_paired[at])))
}

fn equal_maps(left: &Map, right: &Map, call: &mut Context) -> Result<bool, Stop> {
    if let (Map::Stored(fields, node), Map::Stored(others, other_node)) = (left, right)
        && matches!((node.kind(), other_node.kind()), (SchemaType::Object, SchemaType::Object))
    {
        for (name, value) in *fields {
            let other = others.get(name);
            let is_same = match (node.property(name), other) {
                // The server unescapes the stored name, and then finds the field on neither side.
                (Some(_), _) if looks_escaped(name) => Since::NullEquality.holds_on(call.target),
                (Some(_), None | Some(Json::Null)) if *value == Json::Null => {
                    Since::NullEquality.holds_on(call.target)
                }
                // A null field counts as absent, so at first an object that had one differed from itself.
                (Some(_), None | Some(Json::Null)) => false,
                (Some(node), Some(other)) => {
                    equal_members(&Value::stored(value, node)?, Value::stored(other, node), call)?
                }
                (None, Some(other)) => equal_unseen(value, other, call.meter)?,
                (None, None) => !node.schema.properties.contains_key(name),
            };
            if !is_same {
                return Ok(false);
            }
        }
        return Ok(true);
    }
    for (key, value) in left.entries(call.meter)? {
        let is_same = match (left, right.get(&key)) {
            (_, None) => false,
            (Map::Built(_), Some(Ok(other))) => equal_in_built(&value, &other, call)?,
            (_, Some(other)) => equal_members(&value, other, call)?,
        };
        if !is_same {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the name holds a word with two underscores on each side.
fn looks_escaped(name: &str) -> bool {
    name.match_indices('_').any(|(at, _)| {
        let Some(rest) = name[at..].strip_prefix("__") else { return false };
        let after = rest.trim_start_matches(|character| character != '_');
        after.len() < rest.len() && after.starts_with("__")
    })
}

/// Compares data to which the schema gives no CEL type.
fn equal_unseen(left: &Json, right: &Json, meter: &mut Meter) -> Result<bool, Stop> {
    fn weigh(json: &Json, meter: &mut Meter) -> Result<(), Stop> {
        meter.visit_members(1)?;
        match json {
            Json::String(text) => meter.read_bytes(text.len()),
            Json::Array(items) => items.iter().try_for_each(|item| weigh(item, meter)),
            Json::Object(fields) => fields.values().try_for_each(|value| weigh(value, meter)),
            _ => Ok(()),
        }
    }
    weigh(left, meter).map(|()| left == right)
}

/// `in`. A list that a rule has built puts `wanted` on the left of `==`, and overlooks errors.
pub(super) fn contains(list: &List, wanted: &Value, call: &mut Context) -> Result<bool, Stop> {
    let is_built = list.base(call.target).is_none();
    let mut outcome = Ok(false);
    for item in list.iter() {
        let is_same = item.and_then(|item| match is_built {
            true => equal(wanted, &item, call),
            false => equal_members(&item, Ok(wanted.clone()), call),
        });
        match is_same {
            Ok(true) => return Ok(true),
            Ok(false) => {}
            Err(Stop::Error(_)) if is_built => {}
            Err(failure @ Stop::Error(_)) => outcome = outcome.and(Err(failure)),
            Err(limit) => return Err(limit),
        }
    }
    outcome
}

/// The place of the first item that equals `wanted`. An item that cannot be read matters only if
/// no other is equal.
pub(super) fn position<'a>(
    items: impl Iterator<Item = Outcome<'a>>,
    wanted: &Value,
    call: &mut Context,
) -> Result<Option<usize>, Stop> {
    let mut outcome = Ok(None);
    for (index, item) in items.enumerate() {
        match item.and_then(|item| equal(&item, wanted, call)) {
            Ok(true) => return Ok(Some(index)),
            Ok(false) => {}
            Err(failure @ Stop::Error(_)) => outcome = outcome.and(Err(failure)),
            Err(limit) => return Err(limit),
        }
    }
    outcome
}
