//! Whether a marker can take effect on the type that it is on.

use super::message::Message;
use super::search::{KeyTarget, Search};
use super::{Fault, bail_on, fault, field, limits, path};
use crate::model::{ListType, Number, Types};
use crate::shape::{
    Body, Fact, Kind, Literal, Marker, Named, Shape, UNKNOWN, each, has, reads_absent, reads_null,
};

#[inline]
pub(super) const fn items_of_list(shape: &'static Shape) -> Option<&'static Shape> {
    match shape.core().kind {
        Kind::List(items, _) | Kind::Tuple(&[items, ..]) => Some(items),
        Kind::Named(Named { body: Body::Tuple([first, ..]), .. }) => Some(first.shape),
        // One of several variants is a list.
        Kind::Named(_) if shape.types().meets(Types::LIST) => Some(UNKNOWN),
        _ => None,
    }
}

/// What the markers in `items(...)` are on. The check of `items` itself reports a misfit.
#[inline]
pub const fn items_of(shape: &'static Shape) -> &'static Shape {
    match items_of_list(shape) {
        Some(items) => items,
        None => UNKNOWN,
    }
}

/// What the markers in `values(...)` are on.
#[inline]
pub const fn values_of(shape: &'static Shape) -> &'static Shape {
    match shape.core().kind {
        Kind::Map { values, .. } => values,
        _ => UNKNOWN,
    }
}

/// What the markers in `at(path, ...)` are on.
#[inline]
pub const fn at_of(shape: &'static Shape, path: &str) -> &'static Shape {
    match path::follow(path::Syntax::At, KeyTarget::Other(shape), path, path) {
        Ok(target) => target.member.shape(),
        Err(_) => UNKNOWN,
    }
}

/// The first fault among markers and those nested in them, for a generic type's holder.
#[inline]
pub(super) const fn first_fault(
    shape: &'static Shape,
    facts: &[Fact],
    markers: &[Marker],
) -> Fault {
    each!(marker in markers => {
        match marker {
            // Another argument may well bring a float.
            Marker::AllowDangerousTypes => {}
            _ => bail_on!(fault(shape, marker, facts, markers)),
        }
        match marker {
            Marker::Items(nested) => bail_on!(first_fault(items_of(shape), &[], nested)),
            Marker::Values(nested) => bail_on!(first_fault(values_of(shape), &[], nested)),
            _ => {}
        }
    });
    None
}

#[inline]
pub(super) const fn fault(
    shape: &'static Shape,
    marker: &Marker,
    facts: &[Fact],
    others: &[Marker],
) -> Fault {
    let (types, acts_on) = (shape.types(), marker.acts_on());
    if !types.meets(acts_on) {
        return misfit(shape, marker);
    }
    // Const evaluation pays for every message in a function that it enters, so the most common
    // markers stay out of the long one.
    match limits::limit(marker) {
        Some(limit) => limits::fault(shape, marker, limit, others),
        None if matches!(marker, Marker::Pattern(_)) => None,
        None => other_fault(shape, marker, facts, others),
    }
}

#[inline]
const fn other_fault(
    shape: &'static Shape,
    marker: &Marker,
    facts: &[Fact],
    markers: &[Marker],
) -> Fault {
    let types = shape.types();
    match marker {
        Marker::MultipleOf(factor) if factor.compare(Number::Integer(0)).is_le() => {
            fault!(
                "`multiple_of` must be above 0, or the server refuses every value\nhelp: write a positive number, or remove it"
            )
        }
        Marker::MultipleOf(factor) => limits::number_fault(shape, marker.key(), *factor),
        Marker::MaxDescLen(length) => limits::count_fault(marker.key(), *length),
        Marker::Default(value) | Marker::Example(value) => {
            literal_fault(shape, marker.key(), value)
        }
        Marker::EnumValues(values) => {
            each!(value in *values => {
                bail_on!(literal_fault(shape, marker.key(), value));
            });
            None
        }
        _ if shape.is_opaque() => None,
        Marker::AllowDangerousTypes => field::idle_consent(&[shape]),
        Marker::Items(_) if items_of_list(shape).is_none() => fault!(
            "`items` needs a list, but this value has no schema\nhelp: use a `Vec` of the items"
        ),
        Marker::Values(_) if types.is_only(Types::OBJECT) && !may_be_map(shape) => fault!(
            "`values` needs a map, but this is a struct\nhelp: reach one field with `at(\"name\", ...)`"
        ),
        Marker::At(path, _) => {
            match path::follow(path::Syntax::At, KeyTarget::Other(shape), path, path) {
                Ok(_) => None,
                Err(message) => Some(message),
            }
        }
        Marker::IntOrString if !types.meets(Types::INTEGER) || !types.meets(Types::STRING) => {
            fault!(
                "`int_or_string` lets in values that serde cannot read into ",
                types.describe(),
                "\nhelp: use an untagged enum of an integer and a string, or add `schemaless` if the \
             type reads both by itself"
            )
        }
        Marker::ListType(ListType::Set) => set_fault(items_of(shape), markers),
        Marker::ListMapKey(key) => list_key_fault(items_of(shape), key, markers),
        Marker::Optional if !reads_absent(shape, facts) && !has!(markers, Marker::Default(_)) => {
            fault!(
                "`optional` lets in objects that serde cannot read without this field\n\
             help: make the field an `Option`, or add `#[serde(default)]`"
            )
        }
        Marker::Nullable if !reads_null(shape, facts) => fault!(
            "`nullable` lets in null, which serde cannot read into ",
            types.describe(),
            "\nhelp: make the field an `Option`"
        ),
        Marker::SelectableField if !types.is_selectable() => fault!(
            "a selectable field is a string, an integer or a boolean, but this is ",
            types.describe(),
            "\nhelp: remove `selectable_field`"
        ),
        _ => None,
    }
}

#[inline]
const fn may_be_map(shape: &'static Shape) -> bool {
    matches!(shape.core().kind, Kind::Map { .. } | Kind::Named(Named { body: Body::Enum(..), .. }))
}

#[inline]
const fn misfit(shape: &'static Shape, marker: &Marker) -> Fault {
    let (key, types) = (marker.key(), shape.types());
    let is_size = matches!(key.as_bytes(), [b'm', b'i', b'n', ..] | [b'm', b'a', b'x', ..]);
    let bound = if matches!(key.as_bytes(), [b'm', b'i', ..]) { "min" } else { "max" };
    let own_size = match types.non_null() {
        Types::STRING => "_length",
        Types::LIST => "_items",
        Types::OBJECT => "_properties",
        _ => "imum",
    };
    let nested = match &shape.core().kind {
        Kind::Map { values, .. } if values.types().meets(marker.acts_on()) => "values",
        _ => match items_of_list(shape) {
            Some(items) if items.types().meets(marker.acts_on()) => "items",
            _ => "",
        },
    };

    let mut help = Message::of(&[]);
    if !nested.is_empty() {
        help.extend(&["to apply it to the ", nested, ", write `", nested, "(", key, " = ..)`"]);
    }
    if is_size && types.non_null().without(Types::BOOLEAN).meets(Types::ALL) {
        let lead = if nested.is_empty() { "to limit " } else { "; to limit " };
        help.extend(&[lead, types.describe(), ", write `", bound, own_size, "`"]);
    }
    if help.len() == 0 {
        help.extend(&[match marker {
            Marker::Format(_) if types.meets(Types::NUMBER) => {
                "remove it: the Rust type sets the format"
            }
            _ => "remove it, or change the type",
        }]);
    }
    fault!(
        "`",
        key,
        "` applies to ",
        marker.acts_on().describe(),
        ", but this is ",
        types.describe(),
        "\nhelp: ",
        help.as_str()
    )
}

#[inline]
const fn literal_fault(shape: &'static Shape, key: &str, value: &Literal) -> Fault {
    let given = match value {
        Literal::Bool(_) => Types::BOOLEAN,
        Literal::Number(_) => Types::NUMBER,
        Literal::Text(_) => Types::STRING,
        Literal::EmptyList => Types::LIST,
        Literal::Computed(_) => return None,
    };
    let types = shape.types();
    match value {
        _ if !types.meets(given) => fault!(
            "`",
            key,
            "` has ",
            given.describe(),
            ", but the value is ",
            types.describe(),
            "\nhelp: write it as a Rust value of the field's type"
        ),
        Literal::Number(number) => limits::number_fault(shape, key, *number),
        _ => None,
    }
}

#[inline]
const fn set_fault(items: &'static Shape, siblings: &[Marker]) -> Fault {
    let types = items.types();
    // `items(map_type = "atomic")` and the like are left to generation.
    if items.is_opaque() || has!(siblings, Marker::Items(_)) || !types.meets(Types::NULL) {
        return None;
    }
    fault!("the items of a set cannot be null\nhelp: take the `Option` off the items")
}

#[inline]
const fn list_key_fault(items: &'static Shape, key: &str, siblings: &[Marker]) -> Fault {
    if items.is_opaque() {
        return None;
    }
    if !items.types().is_only(Types::OBJECT) {
        return fault!(
            "`list_map_key` needs a list of structs, but an item is ",
            items.types().describe(),
            "\nhelp: for unique scalars, write `list_type = \"set\"`"
        );
    }
    let field = match Search::find(KeyTarget::Other(items), key) {
        Some(KeyTarget::Field(field)) if !field.shape.is_opaque() => field,
        Some(_) => return None,
        None => {
            let help = Search::candidates(KeyTarget::Other(items));
            return fault!("the items have no field `", key, "`\nhelp: ", help.as_str());
        }
    };
    if !field.shape.types().is_scalar() {
        return fault!(
            "a list key is a string, a number or a boolean, but `",
            key,
            "` is ",
            field.shape.types().describe(),
            "\nhelp: key the list on another field"
        );
    }
    let is_settled = has!(field.markers, Marker::Required | Marker::Default(_))
        || has!(field.facts, Fact::Defaulted(Some(_)))
        || has!(siblings, Marker::Items(_) | Marker::At(..));
    if reads_absent(field.shape, field.facts) && !is_settled {
        return fault!(
            "every item needs its list key, but `",
            key,
            "` is optional\n\
             help: take the `Option` off, or add `#[crd(required)]` or a default to `",
            key,
            "`"
        );
    }
    None
}
