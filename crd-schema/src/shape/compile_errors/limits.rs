//! Whether the numbers in markers fit the type and one another.

use super::message::Message;
use super::{Fault, bail_on, fault};
use crate::model::{Number, Types};
use crate::shape::{Body, Float, Kind, Marker, Named, Shape, each};

#[derive(Clone, Copy)]
pub(super) struct Limit {
    /// What is limited: the value itself, or the size of one of these types.
    of: Types,
    value: Number,
    is_lower: bool,
    is_exclusive: bool,
}

#[inline]
pub(super) const fn limit(marker: &Marker) -> Option<Limit> {
    let (value, is_lower, is_exclusive) = match marker {
        Marker::ExclusiveMinimum(n) => (n, true, true),
        Marker::ExclusiveMaximum(n) => (n, false, true),
        Marker::Minimum(n)
        | Marker::MinLength(n)
        | Marker::MinItems(n)
        | Marker::MinProperties(n) => (n, true, false),
        Marker::Maximum(n)
        | Marker::MaxLength(n)
        | Marker::MaxItems(n)
        | Marker::MaxProperties(n) => (n, false, false),
        _ => return None,
    };
    Some(Limit { of: marker.acts_on(), value: *value, is_lower, is_exclusive })
}

/// Checks a bound or a count, against the type and the `others` on the same value.
#[inline]
pub(super) const fn fault(
    shape: &'static Shape,
    marker: &Marker,
    own: Limit,
    others: &[Marker],
) -> Fault {
    match (own.value, &shape.kind) {
        // Well inside the type: the usual case, and the cheapest to see.
        (Number::Integer(value), Kind::Integer(range))
            if value > range.min && value < range.max / 2 => {}
        (Number::Integer(0..=0x7fff_ffff), Kind::Text | Kind::List(..)) => {}
        _ if own.of.meets(Types::NUMBER) => {
            bail_on!(number_fault(shape, marker.key(), own.value));
            bail_on!(edge_fault(shape, marker.key(), own));
        }
        _ => bail_on!(count_fault(marker.key(), own.value)),
    }
    if others.is_empty() && shape.wrapped().is_none() {
        return None;
    }

    let whole_only = !own.of.meets(Types::NUMBER) || !shape.types().meets(Types::FRACTION);
    bail_on!(conflict(marker, own, others, whole_only, ""));
    let mut wrapper = shape;
    while let Some(inner) = wrapper.wrapped() {
        const OF_TYPE: &str = " of the type";
        match &wrapper.kind {
            Kind::Limited(_, markers) => {
                bail_on!(conflict(marker, own, markers, whole_only, OF_TYPE))
            }
            Kind::Named(Named { markers, body: Body::Wrapper(field), .. }) => {
                bail_on!(conflict(marker, own, markers, whole_only, OF_TYPE));
                bail_on!(conflict(marker, own, field.markers, whole_only, OF_TYPE));
            }
            _ => {}
        }
        wrapper = inner;
    }
    None
}

#[inline]
pub(super) const fn count_fault(key: &str, count: Number) -> Fault {
    match count {
        Number::Integer(0..=0x7fff_ffff_ffff_ffff) => None,
        _ => fault!(
            "`",
            key,
            "` is a count, and ",
            Message::number(count).as_str(),
            " is not one\nhelp: write a whole number from 0 up"
        ),
    }
}

/// Checks that a value of the type can be exactly this number.
#[inline]
pub(super) const fn number_fault(shape: &'static Shape, key: &str, number: Number) -> Fault {
    if !number.approximate().is_finite() {
        return fault!("`", key, "` is not finite, and JSON has no such number\nhelp: remove it");
    }
    let (what, help) = match (&shape.core().kind, number.whole()) {
        (Kind::Integer(integer), Some(whole)) if whole < integer.min || whole > integer.max => (
            Message::of(&[
                "is outside `",
                integer.name,
                "`, which holds ",
                Message::integer(integer.min).as_str(),
                " to ",
                Message::integer(integer.max).as_str(),
            ]),
            "write a number in that range, or use a wider type",
        ),
        (Kind::Float(Float::F32), _) if !(number.approximate() as f32).is_finite() => {
            (Message::of(&["is outside `f32`, which ends at 3.4028235e38"]), "use `f64`")
        }
        (Kind::Float(_), Some(whole)) if whole as f64 as i128 != whole => (
            Message::of(&["has more digits than a float holds"]),
            "round it, or use an integer type",
        ),
        (_, None) if !shape.types().meets(Types::FRACTION) => (
            Message::of(&[if number.approximate().abs() < 1e38 {
                "has a fraction, but the value is an integer"
            } else {
                "is outside every integer type"
            }]),
            "write a whole number",
        ),
        _ => return None,
    };
    fault!("`", key, " = ", Message::number(number).as_str(), "` ", what.as_str(), "\nhelp: ", help)
}

/// Checks that the bound leaves an integer that both the type and the server can hold.
#[inline]
const fn edge_fault(shape: &'static Shape, key: &str, bound: Limit) -> Fault {
    let (Kind::Integer(integer), Some(whole)) = (&shape.core().kind, bound.value.whole()) else {
        return None;
    };
    let greatest = if integer.max > i64::MAX as i128 { i64::MAX as i128 } else { integer.max };
    let step = bound.is_exclusive as i128;
    if if bound.is_lower { whole + step <= greatest } else { whole - step >= integer.min } {
        return None;
    }
    fault!(
        "`",
        key,
        " = ",
        Message::integer(whole).as_str(),
        "` refuses every value: a stored `",
        integer.name,
        "` is from ",
        Message::integer(integer.min).as_str(),
        " to ",
        Message::integer(greatest).as_str(),
        "\nhelp: move the bound into that range"
    )
}

#[inline]
const fn conflict(
    marker: &Marker,
    own: Limit,
    others: &[Marker],
    whole: bool,
    place: &str,
) -> Fault {
    each!(other_marker in others => {
        let Some(other) = limit(other_marker) else { continue };
        if !own.of.meets(other.of) || own.is_lower == other.is_lower {
            continue;
        }
        let (lower, upper) = if own.is_lower { (own, other) } else { (other, own) };
        let exclusive_ends = lower.is_exclusive as i128 + upper.is_exclusive as i128;
        let is_empty = match (lower.value.whole(), upper.value.whole()) {
            (Some(low), Some(high)) if whole => low.saturating_add(exclusive_ends) > high,
            _ if exclusive_ends > 0 => lower.value.compare(upper.value).is_ge(),
            _ => lower.value.compare(upper.value).is_gt(),
        };
        if is_empty {
            return fault!(
                "no value meets both `", marker.key(), " = ", Message::number(own.value).as_str(),
                "` and `", other_marker.key(), " = ", Message::number(other.value).as_str(), "`",
                place, "\nhelp: put the minimum below the maximum"
            );
        }
    });
    None
}
