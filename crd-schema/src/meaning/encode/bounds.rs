//! Bounds that mean on the server what they say in Rust.
//!
//! The server keeps a bound as a 64-bit float. When the value under test is whole, it casts the
//! bound to a 64-bit integer first, which cuts off a fraction and wrecks a bound past 2^63.

use super::junctors::any_of;
use crate::cel::compose;
use crate::go::number_format::NumberFormat;
use crate::meaning::limits::{Bound, Side};
use crate::model::{Keyword, Number, Rule, Schema, Types};

/// The greatest float below 2^63.
const LAST_CASTABLE: f64 = 9_223_372_036_854_774_784.0;

/// Nearly as great, and the server writes it back with the same digits, so that `kubectl apply`
/// and GitOps tools see no difference.
const LAST_STABLE: f64 = 9_223_372_030_000_000_000.0;

/// What the keywords leave to be said: as a rule, which has the better message, or as junctors.
pub(super) struct Remainder {
    pub(super) rule: Rule,
    pub(super) junctor: Option<Schema>,
}

/// The server's estimate for a comparison of `self` with a constant.
pub(super) const COMPARISON_COST: u64 = 2;

pub(super) fn set_keyword(schema: &mut Schema, side: Side, value: f64, is_exclusive: bool) {
    match side {
        Side::Lower => (schema.minimum, schema.exclusive_minimum) = (Some(value), is_exclusive),
        Side::Upper => (schema.maximum, schema.exclusive_maximum) = (Some(value), is_exclusive),
    }
}

fn keyword(side: Side, value: f64, is_exclusive: bool) -> Schema {
    let mut schema = Schema::default();
    set_keyword(&mut schema, side, value, is_exclusive);
    schema
}

/// Newer servers refuse every value beside a limit that the format does not hold. In `allOf` a
/// limit has no format, and means the same.
pub(super) fn move_unfit_limits(schema: &mut Schema) {
    let Some(format) = NumberFormat::of(schema) else { return };
    for (key, limit) in format.unfit_limits(schema) {
        let moved = match key {
            Keyword::Minimum => {
                schema.minimum = None;
                keyword(Side::Lower, limit, std::mem::take(&mut schema.exclusive_minimum))
            }
            Keyword::Maximum => {
                schema.maximum = None;
                keyword(Side::Upper, limit, std::mem::take(&mut schema.exclusive_maximum))
            }
            _ => Schema { multiple_of: schema.multiple_of.take(), ..Schema::default() },
        };
        schema.all_of.push(moved);
    }
}

/// Writes the keyword if it refuses nothing valid, and returns what it lets through wrongly.
pub(super) fn write_bound(
    schema: &mut Schema,
    side: Side,
    bound: Bound,
    types: Types,
) -> Option<Remainder> {
    if types.meets(Types::FRACTION) {
        float_bound(schema, side, bound, types)
    } else {
        integer_bound(schema, side, bound, types)
    }
}

fn integer_bound(schema: &mut Schema, side: Side, bound: Bound, types: Types) -> Option<Remainder> {
    let approximate = bound.value.approximate();
    let inward = if side == Side::Lower { approximate.ceil() } else { approximate.floor() };
    let (whole, is_exclusive) =
        bound.value.whole().map_or((inward as i128, false), |whole| (whole, bound.is_exclusive));
    let step = i128::from(is_exclusive);
    let last =
        if side == Side::Lower { whole.saturating_add(step) } else { whole.saturating_sub(step) };
    // The server stores no integer outside `i64`.
    if if side == Side::Lower { last <= i64::MIN.into() } else { last >= i64::MAX.into() } {
        return None;
    }
    let float = whole as f64;
    if float as i128 == whole && float.abs() <= LAST_CASTABLE {
        set_keyword(schema, side, float, is_exclusive);
        return None;
    }
    let outward = match side {
        Side::Lower if last as f64 as i128 > last => (last as f64).next_down(),
        Side::Upper if (last as f64 as i128) < last => (last as f64).next_up(),
        _ => last as f64,
    };
    if outward.abs() <= LAST_CASTABLE {
        set_keyword(schema, side, outward, false);
    }
    Some(Remainder { rule: comparison(side, false, &last.to_string(), types), junctor: None })
}

fn float_bound(schema: &mut Schema, side: Side, bound: Bound, types: Types) -> Option<Remainder> {
    let (value, is_exclusive) = (bound.value.approximate(), bound.is_exclusive);
    let outward = if side == Side::Lower { -1.0 } else { 1.0 };
    // Whether the cast moves the bound away from the values that it admits, or into them.
    let cast_loosens = value.signum() != outward;
    let cast = value.trunc().clamp(-LAST_STABLE, LAST_STABLE);

    let junctor = if value == f64::MAX * outward && !is_exclusive {
        return None;
    } else if value > LAST_CASTABLE && side == Side::Upper {
        // On x86-64 the cast wraps around, and the keyword would refuse every whole number.
        any_of(vec![keyword(side, value, is_exclusive), keyword(side, cast, false)])
    } else if value > LAST_CASTABLE {
        set_keyword(schema, side, value, is_exclusive);
        keyword(side, cast, true)
    } else if value.fract() == 0.0 || cast_loosens == is_exclusive {
        set_keyword(schema, side, value, is_exclusive);
        return None;
    } else if cast_loosens {
        set_keyword(schema, side, value, false);
        keyword(side, cast, true)
    } else {
        set_keyword(schema, side, value, false);
        any_of(vec![keyword(side, value, true), keyword(side, cast, false)])
    };
    Some(Remainder {
        rule: comparison(side, is_exclusive, &format!("{value:?}"), types),
        junctor: Some(junctor),
    })
}

fn comparison(side: Side, is_exclusive: bool, literal: &str, types: Types) -> Rule {
    let (operator, words) = match (side, is_exclusive) {
        (Side::Lower, false) => (">=", "at least"),
        (Side::Lower, true) => (">", "greater than"),
        (Side::Upper, false) => ("<=", "at most"),
        (Side::Upper, true) => ("<", "less than"),
    };
    number_rule(format!("self {operator} {literal}"), format!("must be {words} {literal}"), types)
}

fn number_rule(test: String, message: String, types: Types) -> Rule {
    let guard = if types.meets(Types::STRING) { "type(self) == string || " } else { "" };
    compose::rule(format!("{guard}{test}"), message)
}

/// How `multiple_of` is said exactly.
pub(super) enum Multiple {
    Keyword(f64),
    Rule(Rule),
}

/// `None` if nothing is exact.
pub(super) fn multiple(factor: Number, types: Types) -> Option<Multiple> {
    let test = match factor.whole() {
        Some(whole) if whole as f64 as i128 == whole && whole as f64 <= LAST_CASTABLE => {
            return Some(Multiple::Keyword(whole as f64));
        }
        Some(whole) if !types.meets(Types::FRACTION) && i64::try_from(whole).is_ok() => {
            format!("self % {whole} == 0")
        }
        None if types.meets(Types::FRACTION) => decimal_multiple(factor.approximate())?,
        _ => return None,
    };
    Some(Multiple::Rule(number_rule(test, format!("must be a multiple of {factor}"), types)))
}

/// Whether `self` is the float that is read from a decimal multiple of `factor`. Division cannot
/// tell: 0.29 / 0.01 is not whole. So this counts in units of the factor's last digit.
fn decimal_multiple(factor: f64) -> Option<String> {
    let text = factor.to_string();
    let (whole, decimals) = text.split_once('.').filter(|_| text.len() <= 11)?;
    let units: u64 = format!("{whole}{decimals}").parse().ok()?;
    let scale = 10_f64.powi(decimals.len() as i32);
    // Past this, floats lie further apart than the factor's last digit.
    let limit = 2_f64.powi(53) / scale;
    let counted = format!("int(self * {scale:?} + (self < 0.0 ? -0.5 : 0.5))");
    let whole_units =
        if units == 1 { String::new() } else { format!(" && {counted} % {units} == 0") };
    Some(format!(
        "self > {limit:?} || self < -{limit:?} || double({counted}) / {scale:?} == self{whole_units}"
    ))
}
