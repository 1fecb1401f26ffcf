//! The functions that are named for a type.

use super::clock::shifted;
use super::operators::fits;
use super::{Function, double, overloads};
use crate::cel::eval::meter::traversal;
use crate::cel::eval::value::Value::{
    Bool, Bytes, Cidr, Double, Duration, EmptySum, Int, Ip, String, Timestamp, Type, Uint,
};
use crate::cel::eval::value::{Outcome, Value, error, invalid, no_overload};
use crate::go::float;
use crate::go::formats::time;
use crate::go::formats::time::SECOND;

const TWO_TO_63: f64 = (1_u64 << 63) as f64;
const EPOCH: time::Timestamp = time::Timestamp { nanos: 0, offset_seconds: 0 };

/// The server applies these to a constant when it compiles the rule.
pub(in crate::cel) fn is_conversion(name: &str) -> bool {
    named(name).is_some()
}

pub(super) fn named(name: &str) -> Option<Function> {
    Some(match name {
        "type" => overloads!([value] => Type(value.type_name())),
        "dyn" => overloads!([value] => value.clone()),
        "bool" => overloads! {
            [Bool(flag)] => Bool(*flag),
            [String(text)] => match &**text {
                "1" | "t" | "T" | "true" | "True" | "TRUE" => Bool(true),
                "0" | "f" | "F" | "false" | "False" | "FALSE" => Bool(false),
                _ => return Err(invalid(text, "a boolean")),
            },
        },
        "int" => overloads! {
            [Int(number) | Duration(number)] => Int(*number),
            [Uint(number)] => Int(fits(i64::try_from(*number).ok())?),
            [Double(number)] => Int(fits((number.abs() < TWO_TO_63).then_some(*number as i64))?),
            [String(text)] => Int(text.parse().map_err(|_| invalid(text, "an integer"))?),
            [Timestamp(instant)] => Int(instant.nanos.div_euclid(SECOND.into()) as i64),
            [EmptySum] => Int(0),
        },
        "uint" => overloads! {
            [Uint(number)] => Uint(*number),
            [Int(number)] => Uint(fits(u64::try_from(*number).ok())?),
            [Double(number)] => Uint(fits((0.0..2.0 * TWO_TO_63).contains(number).then_some(*number as u64))?),
            [String(text)] => {
                let uint = text.parse().ok().filter(|_| !text.starts_with('+'));
                Uint(uint.ok_or_else(|| invalid(text, "an unsigned integer"))?)
            },
            [EmptySum] => Uint(0),
        },
        "double" => overloads! {
            [Double(number)] => Double(*number),
            [Int(number)] => Double(*number as f64),
            [Uint(number)] => Double(*number as f64),
            [String(text)] => Double(double::parse(text).ok_or_else(|| invalid(text, "a number"))?),
            [EmptySum] => Double(0.0),
        },
        "bytes" => overloads! { in call;
            [Bytes(bytes)] => Bytes(bytes.clone()),
            [String(text)] => Bytes(call.read(text)?.as_bytes().into()),
        },
        "string" => overloads!(in call; [value] => {
            if let Bytes(bytes) = value {
                call.pay(traversal(bytes.len()))?;
            }
            to_string(value)?
        }),
        "duration" => overloads! {
            [Duration(nanos)] => Duration(*nanos),
            [String(text)] => Duration(time::duration(text).ok_or_else(|| invalid(text, "a duration"))?),
            [EmptySum] => Duration(0),
        },
        "timestamp" => overloads! { in call;
            [Timestamp(instant)] => Timestamp(*instant),
            [Int(seconds)] => shifted(EPOCH, i128::from(*seconds) * i128::from(SECOND))?,
            [String(text)] => shifted(time::timestamp(text, call.target).ok_or_else(|| invalid(text, "a time in RFC 3339"))?, 0)?,
        },
        _ => return None,
    })
}

pub(super) fn to_string<'a>(value: &Value<'a>) -> Outcome<'a> {
    Ok(Value::text(match value {
        String(_) => return Ok(value.clone()),
        Bool(flag) => flag.to_string(),
        Int(number) => number.to_string(),
        Uint(number) => number.to_string(),
        EmptySum => "0".into(),
        Double(number) => float::general(*number),
        Bytes(bytes) => str::from_utf8(bytes).map_err(|_| error("the bytes are not UTF-8"))?.into(),
        Duration(nanos) => format!("{}s", (nanos / SECOND) as f64 + (nanos % SECOND) as f64 / 1e9),
        Timestamp(instant) => instant.to_string(),
        Ip(address) => address.to_string(),
        Cidr(network) => network.to_string(),
        _ => return Err(no_overload(std::slice::from_ref(value))),
    }))
}
