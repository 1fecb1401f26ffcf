//! Whether the parts of a type can share one schema node.

use super::field::{MIXED_TUPLE, looks_the_same};
use super::search::Search;
use super::{Fault, bail_on, fault};
use crate::model::Types;
use crate::shape::{Body, Fact, Field, Kind, Named, Shape, Tagging, Variant, each, has};

#[inline]
pub(super) const fn fault(shape: &'static Shape) -> Fault {
    let Kind::Named(named) = &shape.kind else { return None };
    let Body::Enum(tagging, variants) = named.body else { return body_fault(named) };
    let mut rest = variants;
    while let [variant, later @ ..] = rest {
        rest = later;
        bail_on!(body_fault(&variant.content));
        bail_on!(variant_fault(variant, tagging, variants));
    }
    None
}

#[inline]
const fn body_fault(named: &'static Named) -> Fault {
    match named.body {
        Body::Tuple([first, rest @ ..]) if has!(rest, other if !looks_the_same(first.shape, other.shape)) =>
        {
            fault!("`", named.name, "` is a tuple of mixed types, ", MIXED_TUPLE)
        }
        Body::Struct(fields) => {
            each!(flattened in fields => {
                if has!(flattened.facts, Fact::Flattened) {
                    bail_on!(clash(flattened, fields));
                }
            });
            None
        }
        _ => None,
    }
}

#[inline]
const fn clash(flattened: &Field, siblings: &[Field]) -> Fault {
    each!(sibling in siblings => {
        if !has!(sibling.facts, Fact::Flattened) && Search::declares(flattened.shape, sibling.name) {
            return fault!(
                "the flattened `", flattened.name, "` also has a field `", sibling.name,
                "`, so serde writes that key twice\nhelp: rename one of them"
            );
        }
    });
    None
}

#[inline]
const fn variant_fault(
    variant: &'static Variant,
    tagging: Tagging,
    all: &'static [Variant],
) -> Fault {
    let Body::Wrapper(Field { shape, .. }) = variant.content.body else { return None };
    let name = variant.content.name;
    match variant.tagging(tagging) {
        Tagging::External => None,
        Tagging::Internal { tag } => {
            let why = match why_not_mergeable(shape) {
                None if shape.is_option() => {
                    "serde cannot put a tag into an `Option`\n\
                                              help: give the variant a named field"
                }
                None if Search::declares(shape, tag) => {
                    "it has a field of the tag's name\nhelp: rename the field or the tag"
                }
                None => return None,
                Some(why) => why,
            };
            fault!(
                "the content of `",
                name,
                "` cannot share an object with the tag `",
                tag,
                "`: ",
                why
            )
        }
        Tagging::Adjacent { .. } | Tagging::Untagged => {
            let Some(values) = typed_values(shape) else { return None };
            each!(other in all => {
                let shares_node = matches!(other.tagging(tagging), Tagging::Untagged)
                    == matches!(variant.tagging(tagging), Tagging::Untagged);
                if shares_node && is_other_object(&other.content.body, values) {
                    return fault!(
                        "`", name, "` holds a map and `", other.content.name, "` another kind of \
                         object, but Kubernetes cannot check a map's values for one variant \
                         alone\nhelp: put the map in a named field of the variant"
                    );
                }
            });
            None
        }
    }
}

/// The values of a map that has string keys and is not free-form.
#[inline]
const fn typed_values(shape: &'static Shape) -> Option<&'static Shape> {
    match shape.core().kind {
        Kind::Map { keys, values } if !has_fixed_keys(keys) => match values.core().kind {
            Kind::Any => None,
            _ if values.is_opaque() => None,
            _ => Some(values),
        },
        _ => None,
    }
}

#[inline]
const fn has_fixed_keys(keys: &'static Shape) -> bool {
    matches!(keys.core().kind, Kind::Boolean | Kind::Named(_))
}

#[inline]
const fn is_other_object(body: &'static Body, values: &'static Shape) -> bool {
    match body {
        Body::Struct(fields) => !fields.is_empty(),
        Body::Wrapper(field) => match (typed_values(field.shape), &field.shape.core().kind) {
            (Some(other), _) => !looks_the_same(values, other),
            (None, Kind::Named(named)) => is_other_object(&named.body, values),
            _ => false,
        },
        _ => false,
    }
}

/// Why the keys of this shape cannot appear in another object, with the way out.
#[inline]
pub(super) const fn why_not_mergeable(shape: &'static Shape) -> Option<&'static str> {
    if typed_values(shape).is_some() {
        return Some(
            "Kubernetes cannot check a map's values beside named fields\nhelp: give the map a \
             field of its own, or make its values `serde_json::Value`",
        );
    }
    // serde writes a unit variant as a key with a null value.
    let is_enum = matches!(shape.core().kind, Kind::Named(Named { body: Body::Enum(..), .. }));
    let types = shape.types();
    if is_enum || types.meets(Types::OBJECT) || !types.non_null().meets(Types::ALL) {
        return None;
    }
    Some("it is not a struct, an enum or a map\nhelp: make it a named field")
}
