//! Changes to the keywords that limit one value.

use super::{Log, PROSE, code, kinds, missing};
use crate::go::formats::Format;
use crate::go::regex::widens;
use crate::model::text::counted;
use crate::model::{Json, Release, Schema, Type, Types};
use crate::server::validate::admits;

/// Only the types that both sides admit are compared: a type that came or went is reported apart.
pub(super) fn compare(old: &Schema, new: &Schema, log: &mut Log) {
    choices(old, new, log);
    let mut others = Log::default();
    ranges(old, new, &mut others);
    // Beside a list of values that all meet it, a limit refuses nothing more.
    let settled = |node: &Schema| !node.choices().is_empty() && admits(node, node.choices());
    let settled = !others.versions_by_change.is_empty() && settled(old) && settled(new);
    for (kind, _, message) in others.versions_by_change.into_keys() {
        match settled {
            true => log.note(kinds::HARMLESS, format!("{message}; every listed value fits")),
            false => log.note(kind, message),
        }
    }
}

fn ranges(old: &Schema, new: &Schema, log: &mut Log) {
    let shared = old.own_kinds() & new.own_kinds();
    if shared.has(Type::Integer) {
        bounds(old, new, shared, log);
        factor(old.multiple_of, new.multiple_of, shared, log);
    }
    for (ty, unit, least, most) in [
        (
            Type::String,
            "character",
            [old.min_length, new.min_length],
            [old.max_length, new.max_length],
        ),
        (Type::Array, "item", [old.min_items, new.min_items], [old.max_items, new.max_items]),
        (
            Type::Object,
            "key",
            [old.min_properties, new.min_properties],
            [old.max_properties, new.max_properties],
        ),
    ] {
        if shared.has(ty) {
            let words = |count: Option<i64>| count.map(|count| counted(count, unit));
            let [before, after] = least.map(|count| count.unwrap_or(0).max(0));
            moved("minimum", least.map(words), after > before, after == before, log);
            let [before, after] = most.map(|count| count.unwrap_or(i64::MAX));
            moved("maximum", most.map(words), after < before, after == before, log);
        }
    }
    if shared.has(Type::String) {
        pattern(old.pattern.as_deref(), new.pattern.as_deref(), log);
    }
    format(old.format.as_deref(), new.format.as_deref(), shared, log);
}

fn moved(what: &str, words: [Option<String>; 2], tighter: bool, same: bool, log: &mut Log) {
    let message = match words {
        [before, after] if before == after => return,
        [Some(before), Some(after)] => format!("the {what} went from {before} to {after}"),
        [None, after] => format!("new {what} of {}", after.unwrap_or_default()),
        [Some(before), None] => format!("the {what} of {before} is gone"),
    };
    match (same, tighter) {
        (true, _) => log.note(kinds::HARMLESS, format!("{message}, which allows the same values")),
        (_, true) => log.note(kinds::TIGHTENED, message),
        (_, false) => log.note(kinds::LOOSENED, message),
    }
}

fn choices(old: &Schema, new: &Schema, log: &mut Log) {
    let (before, after) = (old.choices(), new.choices());
    if before.is_empty() != after.is_empty() {
        return match after {
            [] => log.note(
                kinds::VALUES_ADDED,
                format!("is no longer limited to {}", PROSE.values(before, "and")),
            ),
            _ => log.note(
                kinds::TIGHTENED,
                format!("is now limited to {}", PROSE.values(after, "and")),
            ),
        };
    }
    for (kind, lead, values) in [
        (kinds::TIGHTENED, "may no longer be", missing(before, after)),
        (kinds::VALUES_ADDED, "may now be", missing(after, before)),
    ] {
        if !values.is_empty() {
            log.note(kind, format!("{lead} {}", PROSE.values(values, "or")));
        }
    }
    let refuses_null = |node: &Schema| !node.enum_values.is_empty();
    if old.nullable && new.nullable && refuses_null(old) != refuses_null(new) {
        match refuses_null(new) {
            true => log.note(kinds::TIGHTENED, "`enum` now stands where it refuses null"),
            false => log.note(kinds::LOOSENED, "`enum` no longer refuses null"),
        }
    }
}

fn bounds(old: &Schema, new: &Schema, shared: Types, log: &mut Log) {
    let lower = [old, new].map(|node| node.minimum.map(|bound| (bound, node.exclusive_minimum)));
    let upper = [old, new].map(|node| node.maximum.map(|bound| (bound, node.exclusive_maximum)));
    for (what, sign, pair) in [("minimum", 1.0, lower), ("maximum", -1.0, upper)] {
        // Turned so that more is tighter. Among integers, "more than 0" is "at least 1".
        let [before, after] = pair.map(|bound| match bound {
            None => (f64::NEG_INFINITY, false),
            Some((bound, exclusive)) if shared.has(Type::Number) => (sign * bound, exclusive),
            Some((bound, exclusive)) => ((sign * bound).trunc() + f64::from(exclusive), false),
        });
        let words = pair.map(|bound| {
            let (bound, exclusive) = bound?;
            Some(format!("{}{}", Json::number(bound), if exclusive { " (exclusive)" } else { "" }))
        });
        moved(what, words, after > before, after == before, log);
    }
}

fn factor(old: Option<f64>, new: Option<f64>, shared: Types, log: &mut Log) {
    let [before, after] = [old, new].map(|it| it.or((!shared.has(Type::Number)).then_some(1.0)));
    let divides = |part: f64, whole: f64| {
        let times = whole / part;
        times >= 1.0 && (times - times.round()).abs() < 1e-9
    };
    let tighter = after.is_some_and(|after| !before.is_some_and(|before| divides(after, before)));
    let words = [old, new].map(|factor| factor.map(|factor| Json::number(factor).to_string()));
    moved("`multipleOf`", words, tighter, before == after, log);
}

fn pattern(old: Option<&str>, new: Option<&str>, log: &mut Log) {
    match (old, new) {
        _ if old == new => {}
        (Some(old), Some(new)) => {
            let kind = match widens(old, new) {
                true if widens(new, old) => kinds::HARMLESS,
                true => kinds::LOOSENED,
                false => kinds::TIGHTENED,
            };
            log.note(kind, format!("the pattern went from {} to {}", code(old), code(new)));
        }
        (_, Some(new)) => log.note(kinds::TIGHTENED, format!("must now match {}", code(new))),
        (old, None) => {
            log.note(
                kinds::LOOSENED,
                format!("need no longer match {}", code(old.unwrap_or_default())),
            );
        }
    }
}

fn format(old: Option<&str>, new: Option<&str>, shared: Types, log: &mut Log) {
    // The format as far as some server checks it. Every integer is an `int64` anyway.
    let [before, after] = [old, new].map(|format| {
        let name = format?.replace('-', "");
        let enforced = match name.as_str() {
            "int32" => shared.has(Type::Integer) && !shared.has(Type::Number),
            "float" => shared.has(Type::Number),
            "password" => false,
            _ => shared.has(Type::String) && Format::named(&name, Release::NEWEST).is_some(),
        };
        enforced.then_some(name)
    });
    let words = [old, new].map(|format| format.map(code));
    moved("format", words, after.is_some(), before == after, log);
}
