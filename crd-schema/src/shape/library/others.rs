//! Ranges, results, cells, identifiers and ordered collections.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::num::{Saturating, Wrapping};
use std::ops::{Bound, Range, RangeFrom, RangeInclusive, RangeTo};
use std::sync::{Mutex, RwLock};

use super::{field, named};
use crate::shape::standard::{containers, shapes};
use crate::shape::{Body, CustomResourceSchema, Float, Kind, Role, Shape, Tagging, Variant};

macro_rules! range {
    ($($end:literal)+) => {
        &Shape { kind: Kind::Named(named("Range", Body::Struct(&[$(field!($end: T::SHAPE)),+]))) }
    };
}

const fn variant(name: &'static str, body: Body) -> Variant {
    Variant { name, role: Role::Tagged, content: named(name, body) }
}

const fn enumeration(name: &'static str, variants: &'static [Variant]) -> Shape {
    Shape { kind: Kind::Named(named(name, Body::Enum(Tagging::External, variants))) }
}

containers! {
    [T: CustomResourceSchema] Wrapping<T> => T::SHAPE;
    [T: CustomResourceSchema] Saturating<T> => T::SHAPE;
    [T: CustomResourceSchema] Reverse<T> => T::SHAPE;
    [T: CustomResourceSchema] Cell<T> => T::SHAPE;
    [T: CustomResourceSchema + ?Sized] RefCell<T> => T::SHAPE;
    [T: CustomResourceSchema + ?Sized] Mutex<T> => T::SHAPE;
    [T: CustomResourceSchema + ?Sized] RwLock<T> => T::SHAPE;
    [T: CustomResourceSchema] Range<T> => range!("start" "end");
    [T: CustomResourceSchema] RangeInclusive<T> => range!("start" "end");
    [T: CustomResourceSchema] RangeFrom<T> => range!("start");
    [T: CustomResourceSchema] RangeTo<T> => range!("end");
    [T: CustomResourceSchema] Bound<T> => &enumeration("Bound", const { &[
        variant("Unbounded", Body::Unit),
        variant("Included", Body::Wrapper(field!("": T::SHAPE))),
        variant("Excluded", Body::Wrapper(field!("": T::SHAPE))),
    ] });
    [T: CustomResourceSchema, E: CustomResourceSchema] Result<T, E> => &enumeration("Result", const { &[
        variant("Ok", Body::Wrapper(field!("": T::SHAPE))),
        variant("Err", Body::Wrapper(field!("": E::SHAPE))),
    ] });
}

shapes! {
    [] serde_json::Number => Kind::Float(Float::F64);
}

/// In `format: uuid` each dash is optional.
#[cfg(any(feature = "uuid", feature = "schemars"))]
pub(crate) const UUID: Kind = super::respelt!(
    LowerCase;
    Format("uuid"),
    MaxLength(crate::model::Number::Integer(36)),
    Pattern(r"^[\da-fA-F]{8}(-[\da-fA-F]{4}){4}[\da-fA-F]{8}$"),
);

#[cfg(feature = "uuid")]
shapes! {
    [] uuid::Uuid => UUID;
}

#[cfg(feature = "indexmap")]
containers! {
    [T: CustomResourceSchema, S] indexmap::IndexSet<T, S> => std::collections::BTreeSet::<T>::SHAPE;
    [K: CustomResourceSchema, V: CustomResourceSchema, S] indexmap::IndexMap<K, V, S> =>
        std::collections::BTreeMap::<K, V>::SHAPE;
}

/// Padded base64 with no stray bits in its last digit. `format: byte` refuses the empty string.
#[cfg(any(feature = "schemars", feature = "tools"))]
pub(crate) const BYTES: &Shape = &Shape {
    kind: super::text!(Pattern(
        "^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/][AQgw]==|[A-Za-z0-9+/]{2}[AEIMQUYcgkosw048]=)?$"
    )),
};

#[cfg(any(feature = "schemars", feature = "tools"))]
pub(crate) const QUANTITY_PATTERN: &str =
    r"^[+-]?(\d+(\.\d*)?|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$";
