//! Changes to the limits on one value.

use std::collections::BTreeSet;

use super::{Log, Note, PROSE, code, kinds, missing};
use crate::generate::limits_of_format;
use crate::go::formats::Format;
use crate::go::regex::widens;
use crate::meaning::Membership;
use crate::meaning::limits::{Bound, Limits, Miscast, Side, Width, add_new};
use crate::model::text::{counted, series};
use crate::model::{Json, Number, Release, Types};
use crate::tools::quantity;

/// Tells whether the old schema's rules and junctors kept every value within some limits.
type Implied<'a> = &'a dyn Fn(&Limits) -> bool;

/// Only the `shared` types are compared: a type that came or went is reported apart.
pub(super) fn compare(
    old: &Limits,
    new: &Limits,
    shared: Types,
    implied: Implied<'_>,
    log: &mut Log,
) {
    if old == new {
        return;
    }
    let held = held_to_format(old, new, shared, log);
    let old = held.as_ref().unwrap_or(old);
    let listed = log.draft(|log| allowed_values(old, new, log));
    let others = log.draft(|log| ranges(old, new, shared, log));
    // If the values were listed, a limit that they all meet refuses nothing.
    let is_settled = !others.is_empty()
        && old.allowed.as_ref().is_some_and(|values| {
            let mut membership = Membership::default();
            let mut meets = |limits, value| membership.meets_limits(limits, value);
            let gone = BTreeSet::from_iter(
                new.allowed.iter().flat_map(|kept| missing(values, kept)).map(Json::to_string),
            );
            values.iter().all(|value| {
                meets(new, value) && meets(old, value) || gone.contains(&value.to_string())
            })
        });
    let others = others.into_iter().map(|note| {
        if is_settled && (note.is_breaking() || new.allowed.is_some()) {
            note.excused("every listed value fits")
        } else {
            note
        }
    });
    let notes: Vec<_> = listed.into_iter().chain(others).collect();
    let is_implied = notes.iter().any(Note::is_breaking) && implied(&only_new(old, new));
    for note in notes {
        let is_excused = is_implied && note.is_breaking();
        log.add(if is_excused { note.excused("the old schema allowed no more") } else { note });
    }
}

/// Without what a proof cannot read, as far as the old limits have that too.
fn only_new(old: &Limits, new: &Limits) -> Limits {
    let mut fresh = new.clone();
    fresh.width = new.width.filter(|width| old.width != Some(*width) && *width != Width::Int64);
    fresh.formats.retain(|format| !old.formats.contains(format));
    fresh
}

/// The old limits, with those of the new that only spell out the old format.
fn held_to_format(old: &Limits, new: &Limits, shared: Types, log: &mut Log) -> Option<Limits> {
    // Go and k8s-openapi read 32 bits of an int-or-string.
    let implied = (shared.non_null() == Types::INT_OR_STRING).then_some(Width::Int32.as_str());
    let format = old.format_names().first().copied().or(implied)?;
    let own = limits_of_format(format)?;
    let mut held = old.clone();
    for side in [Side::Lower, Side::Upper] {
        let is_no_tighter =
            |bound: &Bound| own.bound(side).is_some_and(|own| own.sorted(*bound, side).0 == own);
        if let Some(bound) = new.bound(side).filter(is_no_tighter) {
            held.add_bound(side, bound);
        }
    }
    add_new(
        &mut held.patterns,
        own.patterns.into_iter().filter(|pattern| new.patterns.contains(pattern)),
    );
    let is_narrower = held != *old;
    if own.width.is_some() && own.width == new.width && old.width.is_none() {
        (held.width, held.formats) = (own.width, vec![]);
        if !is_narrower {
            log.note(
                kinds::HARMLESS,
                format!("the format {} has a name that the server knows", code(format)),
            );
        }
    }
    if is_narrower {
        let message = match old.format_names().is_empty() {
            true => {
                "is now limited to the 32 bits of an `IntOrString`, if that is its type".to_owned()
            }
            false => format!("is now limited to its format, {}", code(format)),
        };
        let kind = if held.patterns == old.patterns {
            kinds::HELD_TO_RANGE
        } else {
            kinds::HELD_TO_PATTERN
        };
        log.note(kind, message);
    }
    Some(held)
}

fn ranges(old: &Limits, new: &Limits, shared: Types, log: &mut Log) {
    if shared.meets(Types::NUMBER) {
        bounds(old, new, shared, log);
        factors(&old.multiples, &new.multiples, shared, log);
        zero(old, new, log);
        miscast(&old.miscast, &new.miscast, log);
    }
    for (types, unit, keyword, counts) in [
        (Types::STRING, "character", "Length", [old.length, new.length]),
        (Types::LIST, "item", "Items", [old.items, new.items]),
        (Types::OBJECT, "key", "Properties", [old.properties, new.properties]),
    ] {
        if shared.meets(types) {
            let (least, most) = (counts.map(|count| count.min), counts.map(|count| count.max));
            let words = |count: Option<i64>| count.map(|count| counted(count, unit));
            let [before, after] = least.map(|count| count.unwrap_or(0).max(0));
            let tighter = (after > before).then(|| format!("min{keyword}: {after}"));
            moved("minimum", least.map(words), tighter, after == before, log);
            let [before, after] = most.map(|count| count.unwrap_or(i64::MAX));
            let tighter = (after < before).then(|| format!("max{keyword}: {after}"));
            moved("maximum", most.map(words), tighter, after == before, log);
        }
    }
    if shared.meets(Types::STRING) {
        patterns(&old.patterns, &new.patterns, log);
    }
    formats(old, new, shared, log);
}

/// `tighter` spells the new limit, if it refuses more.
fn moved(
    what: &str,
    words: [Option<String>; 2],
    tighter: Option<String>,
    same: bool,
    log: &mut Log,
) {
    let message = match words {
        [before, after] if before == after => return,
        [Some(before), Some(after)] => format!("the {what} went from {before} to {after}"),
        [None, after] => format!("new {what} of {}", after.unwrap_or_default()),
        [Some(before), None] => format!("the {what} of {before} is gone"),
    };
    match (same, tighter) {
        (true, _) => log.note(kinds::HARMLESS, format!("{message}, which allows the same values")),
        (_, Some(to)) => log.note_to(kinds::TIGHTENED, message, to),
        (_, None) => log.note(kinds::LOOSENED, message),
    }
}

/// `None` for an empty list.
fn together(parts: Vec<String>) -> Option<String> {
    (!parts.is_empty()).then(|| series(parts, "and"))
}

fn allowed_values(old: &Limits, new: &Limits, log: &mut Log) {
    let (before, after) = match (&old.allowed, &new.allowed) {
        (Some(before), Some(after)) => (before, after),
        (Some(before), None) => {
            return log.note(
                kinds::VALUES_ADDED,
                format!("is no longer limited to {}", PROSE.values(before, "and")),
            );
        }
        (None, Some(after)) => {
            let message = format!("is now limited to {}", PROSE.values(after, "and"));
            return log.note_to(kinds::TIGHTENED, message, format!("enum: {}", sorted(after)));
        }
        (None, None) => return,
    };
    for (kind, lead, values) in [
        (kinds::TIGHTENED, "may no longer be", missing(before, after)),
        (kinds::VALUES_ADDED, "may now be", missing(after, before)),
    ] {
        if !values.is_empty() {
            let to = format!("not: {}", sorted(values.iter().copied()));
            log.note_to(kind, format!("{lead} {}", PROSE.values(values, "or")), to);
        }
    }
}

fn sorted<'a>(values: impl IntoIterator<Item = &'a Json>) -> String {
    let texts = BTreeSet::from_iter(values.into_iter().map(Json::to_string));
    Vec::from_iter(texts).join(", ")
}

fn bounds(old: &Limits, new: &Limits, shared: Types, log: &mut Log) {
    for (what, side, inward) in [("minimum", Side::Lower, 1), ("maximum", Side::Upper, -1)] {
        let pair = [old.bound(side), new.bound(side)];
        // Among integers, "more than 0" is "at least 1".
        let [before, after] = pair.map(|bound| match bound? {
            bound if shared.meets(Types::FRACTION) => Some(bound),
            Bound { value, is_exclusive } => {
                let whole = value.whole().unwrap_or(value.approximate() as i128);
                Some(Bound::inclusive(Number::Integer(
                    whole.saturating_add(inward * i128::from(is_exclusive)),
                )))
            }
        });
        let is_tighter = after
            .is_some_and(|after| before.is_none_or(|before| after.sorted(before, side).0 == after));
        let words = pair.map(|bound| {
            let Bound { value, is_exclusive } = bound?;
            Some(format!("{}{}", value.to_json(), if is_exclusive { " (exclusive)" } else { "" }))
        });
        let tighter = after.filter(|_| is_tighter).map(|Bound { value, is_exclusive }| {
            format!("{what}: {}{}", value.to_json(), if is_exclusive { ", exclusive" } else { "" })
        });
        moved(what, words, tighter, before == after, log);
    }
}

fn factors(old: &[Number], new: &[Number], shared: Types, log: &mut Log) {
    let divides = |part: &Number, whole: &Number| {
        if let Some((part, whole)) = part.whole().zip(whole.whole()) {
            return whole.checked_rem(part) == Some(0);
        }
        let times = whole.approximate() / part.approximate();
        times >= 1.0 && (times - times.round()).abs() < 1e-9
    };
    let of_every_value = (!shared.meets(Types::FRACTION)).then_some(Number::Integer(1));
    let adds_any = |known: &[Number], factors: &[Number]| {
        factors
            .iter()
            .any(|factor| !known.iter().chain(&of_every_value).any(|whole| divides(factor, whole)))
    };
    let is_tighter = adds_any(old, new);
    let words = [old, new].map(|factors| {
        together(factors.iter().map(|factor| factor.to_json().to_string()).collect())
    });
    let factors = Vec::from_iter(new.iter().map(|factor| factor.to_json()));
    let tighter = is_tighter.then(|| format!("multipleOf: {}", sorted(&factors)));
    moved("`multipleOf`", words, tighter, !is_tighter && !adds_any(new, old), log);
}

fn zero(old: &Limits, new: &Limits, log: &mut Log) {
    let takes_zero = |limits| Membership::default().meets_limits(limits, &Json::Integer(0));
    match (old.is_non_zero, new.is_non_zero) {
        (false, true) if takes_zero(old) => {
            log.note_to(kinds::TIGHTENED, "may no longer be `0`", "not: 0")
        }
        (true, false) if takes_zero(new) => log.note(kinds::LOOSENED, "may now be `0`"),
        _ => {}
    }
}

fn miscast(old: &[Miscast], new: &[Miscast], log: &mut Log) {
    for (kind, lead, these, those) in
        [(kinds::TIGHTENED, "now", new, old), (kinds::LOOSENED, "no longer", old, new)]
    {
        for refused in these.iter().filter(|refused| !those.contains(refused)) {
            let (which, to) = match refused {
                Miscast::Every => ("every whole number".to_owned(), "not: integer".to_owned()),
                Miscast::NotMultipleOf(factor) => (
                    format!("whole numbers that {factor} does not divide"),
                    format!("multipleOf: {factor}"),
                ),
                Miscast::Only(number) => (number.to_string(), format!("not: {number}")),
            };
            log.note_to(
                kind,
                format!("the server casts a limit to an integer, and {lead} refuses {which}"),
                to,
            );
        }
    }
}

fn patterns(old: &[String], new: &[String], log: &mut Log) {
    let (gone, fresh) = (missing(old, new), missing(new, old));
    if let ([old], [new]) = (&*gone, &*fresh) {
        let is_quantity = quantity::is_pattern(old) && quantity::is_pattern(new);
        if is_quantity && *new == quantity::PATTERN {
            let message = "now refuses a quantity with a fraction in its exponent, such as `1e1.5`";
            return log.note_to(kinds::HELD_TO_PATTERN, message, format!("pattern: {new}"));
        }
        let kind = match widens(old, new) {
            _ if is_quantity => kinds::LOOSENED,
            true if widens(new, old) => kinds::HARMLESS,
            true => kinds::LOOSENED,
            false => kinds::TIGHTENED,
        };
        let message = format!("the pattern went from {} to {}", code(old), code(new));
        return log.note_to(kind, message, format!("pattern: {new}"));
    }
    for pattern in fresh {
        let message = format!("must now match {}", code(pattern));
        log.note_to(kinds::TIGHTENED, message, format!("pattern: {pattern}"));
    }
    for pattern in gone {
        log.note(kinds::LOOSENED, format!("need no longer match {}", code(pattern)));
    }
}

fn formats(old: &Limits, new: &Limits, shared: Types, log: &mut Log) {
    let is_int32_anyway = [old, new].iter().all(|limits| {
        let ends =
            [limits.minimum, limits.maximum].map(|bound| i32::try_from(bound?.value.whole()?).ok());
        ends.iter().all(Option::is_some)
    });
    // The formats as far as some server checks them. Every integer is an `int64` anyway.
    let [before, after] = [old, new].map(|limits| {
        let width = limits.width.filter(|width| match width {
            Width::Int32 => shared.non_null() == Types::INTEGER && !is_int32_anyway,
            Width::Float => shared.meets(Types::FRACTION),
            Width::Int64 | Width::Double => false,
        });
        let mut names: Vec<_> = limits.formats.iter().map(|name| name.replace('-', "")).collect();
        names.retain(|name| {
            shared.meets(Types::STRING)
                && name != "password"
                && Format::named(name, Release::NEWEST).is_some()
        });
        names.extend(width.map(|width| width.as_str().to_owned()));
        names
    });
    let is_tighter = !missing(&after, &before).is_empty();
    let words =
        [old, new].map(|limits| together(limits.format_names().into_iter().map(code).collect()));
    let tighter = is_tighter.then(|| format!("format: {}", after.join(", ")));
    moved("format", words, tighter, !is_tighter && missing(&before, &after).is_empty(), log);
}
