//! Bounds, multiples and enums, with the server's arithmetic.
//!
//! The server holds a bound as a float, and casts it to an integer whenever the value is written as
//! one. That drops the bound's fraction, and turns a bound outside `i64` into `i64::MIN`.

use std::cmp::Ordering;

use super::keywords::KeywordPass;
use super::report::ValuePath;
use crate::go::float::cast;
use crate::go::number_format::NumberFormat;
use crate::model::{Code, Json, Release, Schema, Since};

/// Whether the server takes a float for a whole number. It forgives a tiny error.
pub(super) fn is_nearly_whole(float: f64, target: Release) -> bool {
    const LARGEST_EXACT: f64 = ((1_u64 << 53) - 1) as f64;
    let excess = float.fract();
    let is_near = match Since::RoundedWholeness.holds_on(target) {
        true => (float - float.round()).abs() < 1e-9 * float.round().abs(),
        false => float > 1.0 && excess / (float + float.trunc()) < 1e-9,
    };
    float.abs() <= LARGEST_EXACT && (excess == 0.0 || is_near)
}

/// The server converts the value to the type of each entry before it compares them.
pub(super) fn matches_enum_entry(value: &Json, entry: &Json) -> bool {
    match (value, entry) {
        (Json::Null, _) => false,
        (Json::Float(float), Json::Integer(entry)) => cast(*float) == *entry,
        (Json::Float(float), Json::Float(entry)) => match Json::number(*entry) {
            Json::Integer(entry) => cast(*float) == entry,
            _ => float == entry,
        },
        (Json::Integer(integer), Json::Float(entry)) => *integer as f64 == *entry,
        (Json::Integer(code), Json::String(entry)) => entry.chars().eq([as_character(*code)]),
        _ => value == entry,
    }
}

pub(super) fn as_character(code: i64) -> char {
    u32::try_from(code).ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}

impl KeywordPass<'_> {
    pub(super) fn number(&mut self, value: &Json, float: f64, schema: &Schema, place: &ValuePath) {
        let bounds = [
            (schema.minimum, schema.exclusive_minimum, Ordering::Less, ["at least", "more than"]),
            (schema.maximum, schema.exclusive_maximum, Ordering::Greater, ["at most", "less than"]),
        ];
        for (bound, is_exclusive, outside, words) in bounds {
            let Some(bound) = bound else { continue };
            let order = match value {
                Json::Integer(integer) => Some(integer.cmp(&cast(bound))),
                _ => float.partial_cmp(&bound),
            };
            if order == Some(outside) || (is_exclusive && order == Some(Ordering::Equal)) {
                self.report(|| {
                    let wanted = words[usize::from(is_exclusive)];
                    let wanted = format!("{wanted} {}", Json::number(bound));
                    let message = format!("{value} is out of range: it must be {wanted}");
                    let help = cast_note(value, bound, "bound")
                        .unwrap_or_else(|| format!("write a number that is {wanted}"));
                    place.error(Code::OutOfRange, message, help)
                });
            }
        }
        if let Some(factor) =
            schema.multiple_of.filter(|&factor| !is_multiple(value, float, factor, self.target))
        {
            self.report(|| {
                let shown = Json::number(factor);
                let message = format!("the server does not take {value} as a multiple of {shown}");
                let help = cast_note(value, factor, "factor")
                    .unwrap_or_else(|| format!("write a multiple of {shown}"));
                place.error(Code::NotAMultiple, message, help)
            });
        }
        if Since::NumberFormats.holds_on(self.target) {
            self.fit(value, float, schema, place);
        }
    }

    /// The server holds the schema's own numbers to the format too, whatever the value.
    fn fit(&mut self, value: &Json, float: f64, schema: &Schema, place: &ValuePath) {
        let Some(format) = NumberFormat::of(schema) else { return };
        // An integer may be too near the end of `i64` to survive as a float.
        let is_int64 = format == NumberFormat::Int64 && matches!(value, Json::Integer(_));
        if !is_int64 && !format.holds(float) {
            self.report(|| {
                let message = format!("{value} does not fit the format `{format}`");
                place.error(Code::OutOfRange, message, format!("write {}", format.range()))
            });
        }
        for (keyword, limit) in format.unfit_limits(schema) {
            self.report(|| {
                let (limit, since) = (Json::number(limit), Since::NumberFormats.release());
                let message = format!(
                    "the CRD's `{keyword}` of {limit} does not fit the format `{format}`, so from \
                     Kubernetes {since} the server refuses every value"
                );
                let help = "fix the CRD: `crd-schema check` says how";
                place.error(Code::BoundOutsideFormat, message, help)
            });
        }
    }
}

fn is_multiple(value: &Json, float: f64, factor: f64, target: Release) -> bool {
    match value {
        Json::Integer(integer) => cast(factor) > 0 && integer % cast(factor) == 0,
        _ if factor < 1.0 => factor > 0.0 && is_nearly_whole(1.0 / factor * float, target),
        _ => is_nearly_whole(float / factor, target),
    }
}

/// Explains a refusal that the cast may have caused.
fn cast_note(value: &Json, limit: f64, noun: &str) -> Option<String> {
    let whole = cast(limit);
    (matches!(value, Json::Integer(_)) && whole as f64 != limit).then(|| {
        format!("for a whole value the server reads the {noun} as {whole}; a CEL rule in the CRD would be exact")
    })
}
