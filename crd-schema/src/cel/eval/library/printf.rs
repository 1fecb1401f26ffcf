//! `'%s has %d'.format([name, count])`, in American English as on the server.

use super::conversions::to_string;
use super::strings::quote;
use crate::cel::eval::Stop;
use crate::cel::eval::collections::List;
use crate::cel::eval::meter::Meter;
use crate::cel::eval::value::{Value, error};
use crate::model::text::grouped;
use crate::model::{CollectVec, Release, Since};

/// More digits than a double has.
const MAX_PRECISION: usize = 1100;

pub(super) fn format(
    template: &str,
    values: &List,
    target: Release,
    meter: &mut Meter,
) -> Result<String, Stop> {
    let (mut text, mut rest, mut values) = (String::new(), template, values.iter());
    while let Some((plain, clause)) = rest.split_once('%') {
        text.push_str(plain);
        if let Some(after) = clause.strip_prefix('%') {
            text.push('%');
            rest = after;
            continue;
        }
        let malformed = || error("the template of `format` has a malformed clause");
        let (precision, clause) = match clause.strip_prefix('.') {
            Some(clause) => {
                let after = clause.trim_start_matches(|c: char| c.is_ascii_digit());
                (clause[..clause.len() - after.len()].parse().map_err(|_| malformed())?, after)
            }
            None => (6, clause),
        };
        let mut clause = clause.chars();
        let verb = clause.next().ok_or_else(malformed)?;
        let value = values.next().ok_or_else(|| error("`format` has too few values"))??;
        let precision = MAX_PRECISION.min(precision);
        let mut written = write(verb, precision, &value, meter)?;
        if verb == 'e' && !Since::UnspacedExponent.holds_on(target) {
            written = written.replace('×', "\u{202f}×\u{202f}");
        }
        if verb == 'e' {
            // The server takes the precision of `%e` for a width.
            written = format!("{written:>precision$}");
        }
        meter.build_bytes(written.len())?;
        text.push_str(&written);
        rest = clause.as_str();
    }
    Ok(text + rest)
}

fn write(verb: char, precision: usize, value: &Value, meter: &mut Meter) -> Result<String, Stop> {
    let whole = match value {
        Value::Int(int) => Some(i128::from(*int)),
        Value::Uint(uint) => Some(i128::from(*uint)),
        Value::EmptySum => Some(0),
        _ => None,
    };
    let signed = whole.map(|number| (if number < 0 { "-" } else { "" }, number.unsigned_abs()));
    Ok(match (verb, value, signed) {
        ('s', ..) => plain(value, meter)?,
        ('X', ..) => write('x', precision, value, meter)?.to_uppercase(),
        ('d', _, Some((sign, digits))) => format!("{sign}{digits}"),
        ('b', _, Some((sign, digits))) => format!("{sign}{digits:b}"),
        ('o', _, Some((sign, digits))) => format!("{sign}{digits:o}"),
        ('x', _, Some((sign, digits))) => format!("{sign}{digits:x}"),
        ('b', Value::Bool(flag), _) => u8::from(*flag).to_string(),
        ('x', Value::String(text), _) => hex(text.as_bytes()),
        ('x', Value::Bytes(bytes), _) => hex(bytes),
        ('f' | 'e', Value::EmptySum, _) => write(verb, precision, &Value::Double(0.0), meter)?,
        ('f' | 'e', Value::String(name), _)
            if matches!(&**name, "NaN" | "Infinity" | "-Infinity") =>
        {
            name.replace("Infinity", "∞")
        }
        ('f' | 'e', Value::Double(number), _) if !number.is_finite() => {
            number.to_string().replace("inf", "∞")
        }
        ('f', Value::Double(double), _) => grouped(format!("{double:.precision$}")),
        ('e', Value::Double(double), _) => scientific(*double),
        _ => return Err(error(format!("`%{verb}` cannot format a {}", value.type_name()))),
    })
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn scientific(double: f64) -> String {
    let text = format!("{double:.6e}");
    let (digits, power) = text.split_once('e').unwrap_or((&text, "0"));
    let (sign, power) = power.strip_prefix('-').map_or(("", power), |power| ("⁻", power));
    let raise = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize);
    let power: String = format!("{power:0>2}").chars().filter_map(raise).collect();
    format!("{digits}×10{sign}{power}")
}

fn plain(value: &Value, meter: &mut Meter) -> Result<String, Stop> {
    let text = match value {
        Value::Null => "null".into(),
        Value::Type(name) => (*name).into(),
        Value::List(list) => {
            let items = list.iter().map(|item| literal(&item?, meter));
            format!("[{}]", items.try_collect_vec()?.join(", "))
        }
        Value::Map(map) => {
            let mut entries = Vec::new();
            for (key, value) in map.entries(meter)? {
                entries.push([literal(&key, meter)?, literal(&value, meter)?]);
            }
            let entries = crate::model::order::sorted_by(&entries, Clone::clone);
            format!("{{{}}}", entries.iter().map(|entry| entry.join(":")).collect_vec().join(", "))
        }
        Value::Ip(_) | Value::Cidr(_) => return Err(error("`%s` cannot format an address")),
        _ => match to_string(value)? {
            Value::String(text) => text.to_string(),
            _ => String::new(),
        },
    };
    meter.visit_members(1).and(meter.build_bytes(text.len())).map(|()| text)
}

/// A member of a list or map is written as it would be in a rule.
fn literal(value: &Value, meter: &mut Meter) -> Result<String, Stop> {
    let text = plain(value, meter)?;
    Ok(match value {
        Value::Double(double) if double.is_finite() => format!("{double:.6}"),
        Value::Double(_) | Value::String(_) => quote(&text),
        Value::Bytes(_) => format!("b{}", quote(&text)),
        Value::Timestamp(_) => format!("timestamp({})", quote(&text)),
        Value::Duration(_) => format!("duration({})", quote(&text)),
        _ => text,
    })
}
