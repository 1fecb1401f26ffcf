//! Limits that the server takes, but that do nothing or that nothing meets.

use super::keywords::{range_of, traits, used};
use super::paths::fields_help;
use super::report::{Report, keyword, noun};
use crate::go::formats::Format;
use crate::go::number_format::NumberFormat;
use crate::meaning::shuts_out_lists;
use crate::model::{
    Code, Edge, I64_END, Json, Keyword, RESOURCE_FIELDS, Since, Type, Types, Visit,
};

pub(super) fn check(report: &mut Report, visit: &Visit) {
    let node = visit.node;
    if node.nullable && !node.enum_values.is_empty() {
        let message = "the server refuses null beside `enum`, although the value is nullable";
        let help = report.either(
            "add `#[serde(skip_serializing_if = \"Option::is_none\")]`",
            "move `enum` into `allOf`, or remove `nullable`",
        );
        report.mistake(Code::Unsatisfiable, keyword(visit, Keyword::Nullable), message, help);
    }
    let Some(ty) = node.ty.filter(|_| !node.int_or_string) else { return };
    idle_keywords(report, visit, ty);
    match ty {
        Type::Boolean => {}
        Type::Integer | Type::Number => {
            bounds(report, visit, ty);
            bounds_outside_format(report, visit);
        }
        Type::String => counts(report, visit, ty, node.min_length, node.max_length),
        Type::Array => counts(report, visit, ty, node.min_items, node.max_items),
        Type::Object => {
            counts(report, visit, ty, node.min_properties, node.max_properties);
            required(report, visit);
        }
    }
}

fn idle_keywords(report: &mut Report, visit: &Visit, ty: Type) {
    let node = visit.node;
    let mut keywords = used(node);
    if shuts_out_lists(node) {
        keywords = keywords.without(&[Keyword::MinItems, Keyword::MaxItems]);
    }
    for key in keywords.iter() {
        if !traits(key).acts_on.meets(Types::of(ty)) {
            let message = format!("{} has no effect on {}", report.spell(key), noun(node));
            let help = match same_limit_on(ty, key) {
                Some(meant) => format!("did you mean {}?", report.spell(meant)),
                None => "remove it, or move it to the value that it is meant for".to_owned(),
            };
            report.mistake(Code::IdleKeyword, keyword(visit, key), &message, &help);
        }
    }
}

/// If `key` is the lower or upper limit of some type, the keyword for that limit on `ty`.
fn same_limit_on(ty: Type, key: Keyword) -> Option<Keyword> {
    let [own_min, own_max] = range_of(ty)?;
    for &other in Type::ALL {
        match range_of(other) {
            Some([min, _]) if min == key => return Some(own_min),
            Some([_, max]) if max == key => return Some(own_max),
            _ => {}
        }
    }
    None
}

fn counts(report: &mut Report, visit: &Visit, ty: Type, min: Option<i64>, max: Option<i64>) {
    let Some(max) = max.filter(|max| *max < min.unwrap_or(0).max(0)) else { return };
    let Some([min_key, max_key]) = range_of(ty) else { return };
    let (below, help) = match min {
        Some(min) if max >= 0 => {
            (format!("{} of {min}", report.spell(min_key)), "swap or widen the limits")
        }
        _ => ("zero".to_owned(), "raise or remove it"),
    };
    let message =
        format!("{} of {max} is below {below}, so every value is refused", report.spell(max_key));
    report.mistake(Code::Unsatisfiable, keyword(visit, max_key), &message, help);
}

fn bounds(report: &mut Report, visit: &Visit, ty: Type) {
    let node = visit.node;
    if let Some(factor) = node.multiple_of.filter(|factor| !(1.0..I64_END).contains(factor)) {
        let refused = if factor > 0.0 && ty == Type::Number { "whole number" } else { "value" };
        let message = format!(
            "with {} of {}, the server refuses every {refused}",
            report.spell(Keyword::MultipleOf),
            Json::number(factor)
        );
        let help = "use a whole factor from 1 up, in a smaller unit if need be";
        report.mistake(Code::Unsatisfiable, keyword(visit, Keyword::MultipleOf), &message, help);
    }
    let Some(max) = node.maximum else { return };
    // The server casts a bound to `i64` to compare it with a whole number.
    let (message, help) = if max >= I64_END {
        let message = format!(
            "a maximum of {max:e} overflows on the server, which then refuses every whole number"
        );
        (message, "remove it: no integer above 9223372036854775807 is stored anyway")
    } else if let Some(min) = node.minimum {
        let exclusive_ends = u8::from(node.exclusive_minimum) + u8::from(node.exclusive_maximum);
        // The server drops the fraction of a bound when the value is whole.
        let is_empty = min > max
            || match ty {
                Type::Integer => max.trunc() - min.trunc() < f64::from(exclusive_ends),
                _ => min == max && exclusive_ends > 0,
            };
        if !is_empty {
            return;
        }
        let (min, max) = (Json::number(min), Json::number(max));
        (
            format!("no value lies between the minimum of {min} and the maximum of {max}"),
            "swap or widen the bounds",
        )
    } else {
        return;
    };
    report.mistake(Code::Unsatisfiable, keyword(visit, Keyword::Maximum), &message, help);
}

fn bounds_outside_format(report: &mut Report, visit: &Visit) {
    let node = visit.node;
    let Some(format) = NumberFormat::of(node) else { return };
    for (key, limit) in format.unfit_limits(node) {
        let is_unsatisfiable = match key {
            Keyword::MultipleOf => !(1.0..I64_END).contains(&limit),
            _ => key == Keyword::Maximum && limit >= I64_END,
        };
        if is_unsatisfiable {
            // That has a finding of its own, which holds on every release.
            continue;
        }
        let spelt = report.spell(key);
        let message = format!(
            "{spelt} of {} does not fit the format `{format}`, so from Kubernetes {} the server \
             refuses every value",
            Json::number(limit),
            Since::NumberFormats.release()
        );
        let help = match (format, key) {
            (NumberFormat::Float, _) => "change the format to `double`".to_owned(),
            _ if NumberFormat::Int64.holds(limit) => "change the format to `int64`".to_owned(),
            (_, Keyword::MultipleOf) => "use a whole factor".to_owned(),
            _ if limit.fract() == 0.0 => {
                "remove it: the server stores no integer beyond it".to_owned()
            }
            _ => {
                let whole = if key == Keyword::Minimum { limit.ceil() } else { limit.floor() };
                let wider = if format.holds(whole) { "" } else { "change the format to `int64`, " };
                format!(
                    "{wider}set {spelt} to {}, and do not make it exclusive",
                    Json::number(whole)
                )
            }
        };
        report.mistake(Code::BoundOutsideFormat, keyword(visit, key), &message, &help);
    }
}

fn required(report: &mut Report, visit: &Visit) {
    let node = visit.node;
    // A list that keeps unknown fields keeps those of its elements.
    let mut lists = visit.ancestors().take_while(|(_, edge)| *edge == Edge::Items);
    let keeps_unknown = node.preserve_unknown_fields
        || node.additional_properties.is_some()
        || lists.any(|(list, _)| list.node.preserve_unknown_fields);
    for (index, name) in node.required.iter().enumerate() {
        let is_implied = visit.is_resource() && RESOURCE_FIELDS.contains(&name.as_str());
        if !keeps_unknown && !is_implied && !node.properties.contains_key(name) {
            let message = format!(
                "`{name}` is required but not declared, so the server prunes it and then misses it"
            );
            let at = keyword(visit, Keyword::Required).index(index);
            report.mistake(Code::Unsatisfiable, at, &message, &fields_help(name, node));
        }
    }
}

/// A format that some release from the target on ignores, with a warning.
pub(super) fn check_format(report: &mut Report, visit: &Visit) {
    let node = visit.node;
    let Some(name) = node.format.as_deref() else { return };
    let ty = node.ty.unwrap_or(Type::String);
    let is_known_to = |release| Format::named(name, release).is_some();
    let first_with_names = Since::NameFormats.release();
    let help = match (ty, name) {
        (Type::Integer, "int32" | "int64") | (Type::Number, "float" | "double") | (_, "") => return,
        (Type::String, _) if is_known_to(report.target) => return,
        (Type::String, _) if is_known_to(first_with_names) => {
            format!(
                "use a pattern, or raise the target release: {}",
                first_with_names.how_to_target()
            )
        }
        (Type::String, _) => {
            "use a pattern, or a format such as `date-time`, `uri`, `uuid` or `hostname`".to_owned()
        }
        (Type::Integer, _) => "use `int32` or `int64`, with a minimum and a maximum".to_owned(),
        (Type::Number, _) => "use `float` or `double`".to_owned(),
        _ => "remove it".to_owned(),
    };
    let warns_from = match node.ty {
        Some(Type::String) => Since::StringFormatWarning.release(),
        _ => Since::AnyFormatWarning.release(),
    };
    let message = format!(
        "the server ignores the format `{name}` on {}, and warns of it from {warns_from}",
        noun(node)
    );
    report.mistake(Code::UnknownFormat, keyword(visit, Keyword::Format), &message, &help);
}
