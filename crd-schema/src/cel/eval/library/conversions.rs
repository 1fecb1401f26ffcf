//! The functions that are named for a type.

use super::clock::shifted;
use super::operators::fits;
use super::{Function, overloads};
use crate::cel::eval::meter::traversal;
use crate::cel::eval::value::Value::{
    Bool, Bytes, Cidr, Double, Duration, EmptySum, Int, Ip, String, Timestamp, Type, Uint,
};
use crate::cel::eval::value::{Outcome, Value, error, invalid, no_overload};
use crate::go::formats::time;
use crate::go::formats::time::SECOND;

const TWO_TO_63: f64 = (1_u64 << 63) as f64;
const EPOCH: time::Timestamp = time::Timestamp { nanos: 0, offset_seconds: 0 };

pub(super) fn named(name: &str) -> Option<Function> {
    Some(match name {
        "type" => overloads!([it] => Type(it.type_name())),
        "dyn" => overloads!([it] => it.clone()),
        "bool" => overloads! {
            [Bool(it)] => Bool(*it),
            [String(it)] => match &**it {
                "1" | "t" | "T" | "true" | "True" | "TRUE" => Bool(true),
                "0" | "f" | "F" | "false" | "False" | "FALSE" => Bool(false),
                _ => return Err(invalid(it, "a boolean")),
            },
        },
        "int" => overloads! {
            [Int(it) | Duration(it)] => Int(*it),
            [Uint(it)] => Int(fits(i64::try_from(*it).ok())?),
            [Double(it)] => Int(fits((it.abs() < TWO_TO_63).then_some(*it as i64))?),
            [String(it)] => Int(it.parse().map_err(|_| invalid(it, "an integer"))?),
            [Timestamp(it)] => Int(it.nanos.div_euclid(SECOND.into()) as i64),
            [EmptySum] => Int(0),
        },
        "uint" => overloads! {
            [Uint(it)] => Uint(*it),
            [Int(it)] => Uint(fits(u64::try_from(*it).ok())?),
            [Double(it)] => Uint(fits((0.0..2.0 * TWO_TO_63).contains(it).then_some(*it as u64))?),
            [String(it)] => {
                let uint = it.parse().ok().filter(|_| !it.starts_with('+'));
                Uint(uint.ok_or_else(|| invalid(it, "an unsigned integer"))?)
            },
            [EmptySum] => Uint(0),
        },
        "double" => overloads! {
            [Double(it)] => Double(*it),
            [Int(it)] => Double(*it as f64),
            [Uint(it)] => Double(*it as f64),
            [String(it)] => Double(parse_double(it).ok_or_else(|| invalid(it, "a number"))?),
            [EmptySum] => Double(0.0),
        },
        "bytes" => overloads! { in call;
            [Bytes(it)] => Bytes(it.clone()),
            [String(it)] => Bytes(call.read(it)?.as_bytes().into()),
        },
        "string" => overloads!(in call; [it] => {
            if let Bytes(bytes) = it {
                call.pay(traversal(bytes.len()))?;
            }
            to_string(it)?
        }),
        "duration" => overloads! {
            [Duration(it)] => Duration(*it),
            [String(it)] => Duration(time::duration(it).ok_or_else(|| invalid(it, "a duration"))?),
            [EmptySum] => Duration(0),
        },
        "timestamp" => overloads! {
            [Timestamp(it)] => Timestamp(*it),
            [Int(seconds)] => shifted(EPOCH, i128::from(*seconds) * i128::from(SECOND))?,
            [String(it)] => shifted(time::timestamp(it).ok_or_else(|| invalid(it, "a time in RFC 3339"))?, 0)?,
        },
        _ => return None,
    })
}

pub(super) fn to_string<'a>(value: &Value<'a>) -> Outcome<'a> {
    Ok(Value::text(match value {
        String(_) => return Ok(value.clone()),
        Bool(it) => it.to_string(),
        Int(it) => it.to_string(),
        Uint(it) => it.to_string(),
        EmptySum => "0".into(),
        Double(it) => crate::go::float::general(*it),
        Bytes(it) => str::from_utf8(it).map_err(|_| error("the bytes are not UTF-8"))?.into(),
        Duration(it) => format!("{}s", (it / SECOND) as f64 + (it % SECOND) as f64 / 1e9),
        Timestamp(it) => it.to_string(),
        Ip(it) => it.to_string(),
        Cidr(it) => it.to_string(),
        _ => return Err(no_overload(std::slice::from_ref(value))),
    }))
}

/// Go refuses a number too large to hold, and a sign on NaN.
fn parse_double(text: &str) -> Option<f64> {
    let double: f64 = text.parse().ok()?;
    let is_overflow = double.is_infinite() && text.contains(|c: char| c.is_ascii_digit());
    let is_signed_nan = double.is_nan() && text.starts_with(['+', '-']);
    (!is_overflow && !is_signed_nan).then_some(double)
}
