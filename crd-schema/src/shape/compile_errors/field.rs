//! Whether a schema can describe a field's type: the float gate and the like.

use super::message::same_text;
use super::{Fault, bail_on, enums, fault, marker};
use crate::model::Types;
use crate::shape::{Body, Fact, Field, Kind, Named, Shape, each, has, reads_absent};

pub(crate) const FLOAT_RISK: &str = "tools such as Helm can change a float's digits";

pub(crate) const FLOAT_HELP: &str = "use an integer in a smaller unit, a quantity or a string, or \
    accept the risk with `#[crd(allow_dangerous_types)]` on the field or on the type that holds it";

#[inline]
pub(super) const fn fault(name: &str, shape: &'static Shape, facts: &[Fact]) -> Fault {
    if facts.is_empty() && is_harmless(shape) {
        return None;
    }
    full_fault(name, shape, facts)
}

/// For a check whose error is not at the field, so that the message has to name it.
#[inline]
pub(super) const fn fault_with_markers(field: &Field) -> Fault {
    bail_on!(fault(field.name, field.shape, field.facts));
    if field.markers.is_empty() {
        return None;
    }
    match marker::first_fault(field.shape, field.facts, field.markers) {
        Some(found) => fault!("in `", field.name, "`: ", found.as_str()),
        None => None,
    }
}

/// Const evaluation pays for every message in a function that it enters, so the usual shapes are
/// passed by one that has none.
#[inline]
pub(super) const fn is_harmless(mut shape: &Shape) -> bool {
    loop {
        shape = match &shape.kind {
            Kind::Text
            | Kind::Integer(_)
            | Kind::Boolean
            | Kind::Named(Named { facts: [], .. }) => return true,
            Kind::Option(inner) | Kind::List(inner, _) => inner,
            Kind::Map { keys: Shape { kind: Kind::Text }, values } => values,
            _ => return false,
        };
    }
}

#[inline]
const fn full_fault(name: &str, shape: &'static Shape, facts: &[Fact]) -> Fault {
    bail_on!(type_fault(name, shape, has!(facts, Fact::Consent)));
    if facts.is_empty()
        || shape.is_opaque() && (!shape.is_bridged() || has!(facts, Fact::Flattened))
    {
        return None;
    }
    if has!(facts, Fact::Flattened) {
        return match enums::why_not_mergeable(shape) {
            Some(why) => fault!("`", name, "` cannot be flattened: ", why),
            None => None,
        };
    }
    if has!(facts, Fact::Skippable(_)) && !reads_absent(shape, facts) {
        return fault!(
            "`",
            name,
            "` may be left out when it is written, but serde cannot read it when it \
             is absent\nhelp: add `#[serde(default)]` to the field"
        );
    }
    None
}

/// Looks through containers, but not into deriving types, which have had checks of their own.
#[inline]
const fn type_fault(name: &str, shape: &'static Shape, consent: bool) -> Fault {
    match &shape.kind {
        Kind::Float(float) if !consent => fault!(
            "`",
            name,
            "` holds an `",
            float.name(),
            "`, and ",
            FLOAT_RISK,
            "\nhelp: ",
            FLOAT_HELP
        ),
        Kind::Refused(why) => fault!("`", name, "` holds ", why),
        Kind::Option(inner) | Kind::List(inner, _) | Kind::Limited(inner, _) => {
            type_fault(name, inner, consent)
        }
        Kind::Tuple([first, rest @ ..]) => {
            each!(other in rest => {
                if !looks_the_same(first, other) {
                    return fault!("`", name, "` holds a tuple of mixed types, ", MIXED_TUPLE);
                }
            });
            type_fault(name, first, consent)
        }
        Kind::Map { keys, values } => {
            let types = keys.types();
            let is_text = types.is_scalar() && !types.meets(Types::NULL.or(Types::FRACTION));
            if !is_text && !keys.is_opaque() {
                return fault!(
                    "`",
                    name,
                    "` holds a map whose keys are not strings, integers or unit \
                     variants\nhelp: use a list of structs, with the key as a field"
                );
            }
            bail_on!(type_fault(name, keys, consent));
            type_fault(name, values, consent)
        }
        Kind::Named(named) if has!(named.facts, Fact::Deferred) => {
            bail_on!(deferred_fault(name, named, consent));
            match named.body {
                Body::Wrapper(Field { shape: inner, .. }) => {
                    marker::first_fault(inner, &[], named.markers)
                }
                _ => {
                    bail_on!(marker::first_fault(shape, &[], named.markers));
                    enums::fault(shape)
                }
            }
        }
        _ => None,
    }
}

pub(super) const MIXED_TUPLE: &str =
    "but all items of a list share one schema\nhelp: use a struct with named fields";

/// The checks that a generic type could not make before its arguments were known.
#[inline]
const fn deferred_fault(holder: &str, named: &'static Named, consent: bool) -> Fault {
    if let Body::Enum(_, variants) = named.body {
        each!(variant in variants => {
            bail_on!(deferred_fault(holder, &variant.content, consent));
        });
    }
    each!(field in named.body.fields() => {
        if !has!(field.facts, Fact::Deferred) {
            continue;
        }
        bail_on!(type_fault(holder, field.shape, consent || has!(field.facts, Fact::Consent)));
        let found = match marker::first_fault(field.shape, field.facts, field.markers) {
            None => presence_fault(field),
            found => found,
        };
        if let Some(found) = found {
            return fault!("in `", named.name, "`, as `", holder, "` uses it: ", found.as_str());
        }
    });
    None
}

#[inline]
const fn presence_fault(field: &Field) -> Fault {
    match (has!(field.facts, Fact::Flattened), has!(field.facts, Fact::Skippable(_))) {
        (true, _) => fault(field.name, field.shape, &[Fact::Consent, Fact::Flattened]),
        (_, true) if !reads_absent(field.shape, field.facts) => {
            fault(field.name, field.shape, &[Fact::Consent, Fact::Skippable(|| true)])
        }
        _ => None,
    }
}

/// A quick comparison. Lowering makes the full one.
#[inline]
pub(super) const fn looks_the_same(left: &'static Shape, right: &'static Shape) -> bool {
    if left.is_opaque() || right.is_opaque() {
        return true;
    }
    let (left_types, right_types) = (left.types(), right.types());
    if left_types.without(right_types).or(right_types.without(left_types)).meets(Types::ALL) {
        return false;
    }
    match (&left.core().kind, &right.core().kind) {
        (Kind::Integer(a), Kind::Integer(b)) => a.min == b.min && a.max == b.max,
        (Kind::Float(a), Kind::Float(b)) => same_text(a.name(), b.name()),
        (Kind::List(a, _), Kind::List(b, _))
        | (Kind::Map { values: a, .. }, Kind::Map { values: b, .. }) => looks_the_same(a, b),
        _ => true,
    }
}

/// Whether the gate would ask about a float in this shape, now or at generation.
#[inline]
const fn may_hold_float(shape: &'static Shape) -> bool {
    match &shape.kind {
        Kind::Float(_) => true,
        Kind::Option(inner) | Kind::List(inner, _) | Kind::Limited(inner, _) => {
            may_hold_float(inner)
        }
        Kind::Map { values, .. } => may_hold_float(values),
        Kind::Tuple(items) => has!(*items, item if may_hold_float(item)),
        Kind::Named(named) => defers_float(named),
        _ => shape.is_opaque(),
    }
}

#[inline]
const fn defers_float(named: &'static Named) -> bool {
    match named.body {
        Body::Enum(_, variants) => {
            has!(variants, variant if defers_float(&variant.content))
        }
        _ => has!(
            named.body.fields(),
            field if has!(field.facts, Fact::Deferred) && may_hold_float(field.shape)
        ),
    }
}

#[inline]
pub(super) const fn idle_consent(fields: &[&'static Shape]) -> Fault {
    if has!(fields, shape if may_hold_float(shape)) {
        return None;
    }
    fault!(
        "`allow_dangerous_types` has no float to allow here\nhelp: remove it; it \
         goes where `f32` or `f64` is written, and does not apply inside other deriving types"
    )
}

#[inline]
pub(super) const fn group_member_fault(name: &str, shape: &'static Shape, facts: &[Fact]) -> Fault {
    if reads_absent(shape, facts) || shape.is_opaque() && !shape.is_bridged() {
        return None;
    }
    fault!(
        "`",
        name,
        "` is required, so a one-of group cannot leave it out\n\
         help: make the field an `Option`"
    )
}
