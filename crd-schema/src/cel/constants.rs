//! The server works out conversions of constants, and compiles constant regexes, when it compiles
//! a rule. One that fails refuses the CRD.

use cel::common::ast::{LiteralValue, operators as op};

use super::show::show;
use super::site::excerpt;
use super::types::{Form, Typed};
use crate::go::formats::time;
use crate::go::regex::Pattern;
use crate::model::{Code, Diagnostic, Release};

/// The years 1 to 9999.
const TIMESTAMP_SECONDS: std::ops::RangeInclusive<i64> = -62_135_596_800..=253_402_300_799;

#[derive(Clone)]
enum Constant {
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    Text(String),
    Bytes(Vec<u8>),
    /// In nanoseconds.
    Duration(i64),
    Timestamp(time::Timestamp),
    /// Null, a type, a list or a map, which nothing converts.
    Other,
}

pub(super) fn check(root: &Typed<'_>, target: Release) -> Result<(), Diagnostic> {
    fold(root, target).map(drop)
}

/// The value of the expression, if the server takes it for a constant.
fn fold(expr: &Typed<'_>, target: Release) -> Result<Option<Constant>, Diagnostic> {
    let parts = expr.parts.iter().map(|part| fold(part, target)).collect::<Result<Vec<_>, _>>()?;
    let all_constant = parts.iter().all(Option::is_some);
    let fault = |problem: &str, help: &str| {
        let message = format!("`{}` {problem}", show(expr.source));
        Diagnostic::error(Code::RuleConstant, message).with_help(help)
    };
    let function = match &expr.form {
        Form::Literal(value) => return Ok(Some(literal(value))),
        Form::Map(_)
            if all_constant
                && parts.iter().step_by(2).any(|it| matches!(it, Some(Constant::Bytes(_)))) =>
        {
            return Err(fault("has bytes for a key", "use strings as keys"));
        }
        Form::TypeName | Form::List(_) | Form::Map(_) => {
            return Ok(all_constant.then_some(Constant::Other));
        }
        Form::Call { function, is_method, .. } => {
            // The server means to test the pattern here, and for the function takes the text.
            if let ("matches", false, Some(text)) =
                (&**function, is_method, expr.parts.first().and_then(Typed::text_literal))
            {
                compile_regex(text, target)?;
            }
            function.as_str()
        }
        _ => return Ok(None),
    };
    match (function, parts.as_slice()) {
        ("matches" | "find" | "findAll", [_, Some(Constant::Text(regex)), ..]) => {
            compile_regex(regex, target).map(|()| None)
        }
        (op::INDEX | op::OPT_INDEX, [_, Some(index)]) => match index {
            Constant::Bytes(_)
            | Constant::Duration(_)
            | Constant::Timestamp(_)
            | Constant::Other => {
                Err(fault("has an index that cannot be one", "index with a number or a string"))
            }
            _ => Ok(None),
        },
        ("dyn", [constant]) => Ok(constant.clone()),
        ("type", [Some(_)]) => Ok(Some(Constant::Other)),
        (
            "bool" | "bytes" | "double" | "duration" | "int" | "string" | "timestamp" | "uint",
            [Some(constant)],
        ) => convert(function, constant.clone()).map(Some).ok_or_else(|| {
            let help = match function {
                "duration" => "write it like `duration('1h30m')`: the longest unit is the hour",
                "timestamp" => "write it like `timestamp('2030-01-31T12:00:00Z')`",
                _ => "write a value that the type can hold",
            };
            fault(&format!("is not a valid {function}"), help)
        }),
        _ => Ok(None),
    }
}

fn compile_regex(regex: &str, target: Release) -> Result<(), Diagnostic> {
    Pattern::compile_for(regex, target).map(drop).map_err(|error| {
        let message = format!("the regex `{}` is not valid: {}", excerpt(regex), error.problem());
        Diagnostic::error(Code::RuleConstant, message).with_help(error.fix())
    })
}

fn literal(value: &LiteralValue) -> Constant {
    match value {
        LiteralValue::Boolean(value) => Constant::Bool(**value),
        LiteralValue::Bytes(value) => Constant::Bytes(value.to_vec()),
        LiteralValue::Double(value) => Constant::Double(**value),
        LiteralValue::Int(value) => Constant::Int(**value),
        LiteralValue::UInt(value) => Constant::Uint(**value),
        LiteralValue::String(value) => Constant::Text(value.inner().to_owned()),
        LiteralValue::Null => Constant::Other,
    }
}

fn convert(to: &str, from: Constant) -> Option<Constant> {
    use Constant::*;
    const INT_END: f64 = -(i64::MIN as f64);
    let nanos_a_second = i128::from(time::SECOND);
    let seconds = |moment: time::Timestamp| moment.nanos.div_euclid(nanos_a_second) as i64;
    let in_range =
        |moment| TIMESTAMP_SECONDS.contains(&seconds(moment)).then_some(Timestamp(moment));
    Some(match (to, from) {
        ("bool", same @ Bool(_))
        | ("bytes", same @ Bytes(_))
        | ("double", same @ Double(_))
        | ("duration", same @ Duration(_))
        | ("int", same @ Int(_))
        | ("string", same @ Text(_))
        | ("timestamp", same @ Timestamp(_))
        | ("uint", same @ Uint(_)) => same,
        ("bool", Text(text)) => match text.as_str() {
            "1" | "t" | "T" | "true" | "True" | "TRUE" => Bool(true),
            "0" | "f" | "F" | "false" | "False" | "FALSE" => Bool(false),
            _ => return None,
        },
        ("bytes", Text(text)) => Bytes(text.into_bytes()),
        ("double", Int(value)) => Double(value as f64),
        ("double", Uint(value)) => Double(value as f64),
        ("double", Text(text)) => {
            let overflows = |value: &f64| value.is_infinite() && text.contains(char::is_numeric);
            Double(text.parse().ok().filter(|value| !overflows(value))?)
        }
        ("duration", Text(text)) => Duration(time::duration(&text)?),
        ("int", Uint(value)) => Int(value.try_into().ok()?),
        ("int", Double(value)) if value.abs() < INT_END => Int(value as i64),
        ("int", Text(text)) => Int(text.parse().ok()?),
        ("int", Duration(nanos)) => Int(nanos),
        ("int", Timestamp(moment)) => Int(seconds(moment)),
        ("uint", Int(value)) => Uint(value.try_into().ok()?),
        ("uint", Double(value)) if (0.0..2.0 * INT_END).contains(&value) => Uint(value as u64),
        ("uint", Text(text)) if !text.starts_with('+') => Uint(text.parse().ok()?),
        ("string", Bool(value)) => Text(value.to_string()),
        ("string", Int(value)) => Text(value.to_string()),
        ("string", Uint(value)) => Text(value.to_string()),
        // From here on Go writes an exponent, which no conversion to an integer reads back.
        ("string", Double(value)) if value.abs() >= 1e6 => Text(format!("{value:e}")),
        ("string", Double(value)) => Text(value.to_string()),
        ("string", Bytes(bytes)) => Text(String::from_utf8(bytes).ok()?),
        ("string", Duration(nanos)) => Text(format!("{}s", nanos as f64 / time::SECOND as f64)),
        ("string", Timestamp(moment)) => Text(moment.to_string()),
        ("timestamp", Text(text)) => in_range(time::timestamp(&text)?)?,
        ("timestamp", Int(seconds)) => in_range(time::Timestamp {
            nanos: i128::from(seconds) * nanos_a_second,
            offset_seconds: 0,
        })?,
        _ => return None,
    })
}
