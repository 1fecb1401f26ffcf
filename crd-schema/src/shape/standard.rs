//! The shapes of primitives, wrappers and collections.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::marker::PhantomData;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::{CustomResourceSchema, Float, Integer, Kind, Marker, Shape, Uniqueness};
use crate::model::Number;

/// Implements the trait: `[generics] Type => kind;`.
macro_rules! shapes {
    ($([$($generics:tt)*] $ty:ty => $kind:expr;)+) => {
        // Without this, a missing impl lists every type here as a suggestion.
        $(#[diagnostic::do_not_recommend]
        impl<$($generics)*> $crate::shape::CustomResourceSchema for $ty {
            const SHAPE: &'static $crate::shape::Shape = &$crate::shape::Shape { kind: $kind };
        })+
    };
}
pub(super) use shapes;

macro_rules! integers {
    ($($ty:ident)+) => {
        $(shapes! {
            [] $ty => Kind::Integer(Integer {
                name: stringify!($ty),
                min: $ty::MIN as i128,
                max: $ty::MAX as i128,
                non_zero: false,
            });
            [] NonZero<$ty> => Kind::Integer(Integer {
                name: concat!("NonZero<", stringify!($ty), ">"),
                min: NonZero::<$ty>::MIN.get() as i128,
                max: $ty::MAX as i128,
                non_zero: true,
            });
        })+
    };
}
integers!(i8 i16 i32 i64 u8 u16 u32 u64);

/// The machine that generates a CRD must not change it, so sizes always have 64 bits.
const fn size(name: &'static str, min: i128, max: i128, non_zero: bool) -> Kind {
    Kind::Integer(Integer { name, min, max, non_zero })
}

const TOO_WIDE: Kind = Kind::Refused(
    "a 128-bit integer, but Kubernetes stores integers in 64 bits\n\
     help: use `i64` or `u64`, or write it as text and add `#[crd(with = String)]`",
);

const ONE: Number = Number::Integer(1);

shapes! {
    [] isize => size("isize", i64::MIN as i128, i64::MAX as i128, false);
    [] usize => size("usize", 0, u64::MAX as i128, false);
    [] NonZero<isize> => size("NonZero<isize>", i64::MIN as i128, i64::MAX as i128, true);
    [] NonZero<usize> => size("NonZero<usize>", 1, u64::MAX as i128, true);
    [] i128 => TOO_WIDE;
    [] u128 => TOO_WIDE;
    [] NonZero<i128> => TOO_WIDE;
    [] NonZero<u128> => TOO_WIDE;
    [] f32 => Kind::Float(Float::F32);
    [] f64 => Kind::Float(Float::F64);
    [] bool => Kind::Boolean;
    [] String => Kind::Text;
    [] str => Kind::Text;
    [] PathBuf => Kind::Text;
    [] Path => Kind::Text;
    [] char => Kind::Limited(str::SHAPE, &[Marker::MinLength(ONE), Marker::MaxLength(ONE)]);
    [] () => Kind::Null;
    [T: ?Sized] PhantomData<T> => Kind::Null;
    [] serde_json::Value => Kind::Any;
    [] serde_json::Map<String, serde_json::Value> =>
        Kind::Map { keys: str::SHAPE, values: super::ANY };
}

/// As `shapes!`, for a type with parameters. A missing impl then names the parameter at fault.
macro_rules! containers {
    ($([$($generics:tt)*] $ty:ty => $shape:expr;)+) => {
        $(impl<$($generics)*> $crate::shape::CustomResourceSchema for $ty {
            const SHAPE: &'static $crate::shape::Shape = $shape;
        })+
    };
}
pub(super) use containers;

/// `&Shape { kind }`, for a kind that holds other shapes.
///
/// The compiler walks all that a constant points to. It would make a second constant of a borrowed
/// literal, and so walk twice, but it does not for a variable.
macro_rules! holding {
    ($kind:expr) => {
        &{
            let kind = $kind;
            Shape { kind }
        }
    };
}

macro_rules! list {
    ($uniqueness:ident) => {
        holding!(Kind::List(T::SHAPE, Uniqueness::$uniqueness))
    };
}

containers! {
    [T: CustomResourceSchema + ?Sized] &T => T::SHAPE;
    [T: CustomResourceSchema + ?Sized] &mut T => T::SHAPE;
    [T: CustomResourceSchema + ?Sized] Box<T> => T::SHAPE;
    [T: CustomResourceSchema + ?Sized] Rc<T> => T::SHAPE;
    [T: CustomResourceSchema + ?Sized] Arc<T> => T::SHAPE;
    [T: CustomResourceSchema + ToOwned + ?Sized] Cow<'_, T> => T::SHAPE;
    [T: CustomResourceSchema] Option<T> => holding!(Kind::Option(T::SHAPE));
    [T: CustomResourceSchema] Vec<T> => list!(Repeats);
    [T: CustomResourceSchema] VecDeque<T> => list!(Repeats);
    [T: CustomResourceSchema] LinkedList<T> => list!(Repeats);
    [T: CustomResourceSchema] BinaryHeap<T> => list!(Repeats);
    [T: CustomResourceSchema] [T] => list!(Repeats);
    [T: CustomResourceSchema] BTreeSet<T> => list!(Unique);
    [T: CustomResourceSchema, S] HashSet<T, S> => list!(UniqueUnordered);
    [T: CustomResourceSchema, const N: usize] [T; N] => &Shape {
        kind: Kind::Limited(<[T]>::SHAPE, &[
            Marker::MinItems(Number::Integer(N as i128)),
            Marker::MaxItems(Number::Integer(N as i128)),
        ]),
    };
    [K: CustomResourceSchema, V: CustomResourceSchema] BTreeMap<K, V> =>
        holding!(Kind::Map { keys: K::SHAPE, values: V::SHAPE });
    [K: CustomResourceSchema, V: CustomResourceSchema, S] HashMap<K, V, S> =>
        holding!(Kind::Map { keys: K::SHAPE, values: V::SHAPE });
}

macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        containers! {
            [$first: CustomResourceSchema, $($rest: CustomResourceSchema),*] ($first, $($rest),*) =>
                &Shape { kind: Kind::Tuple(&[$first::SHAPE, $($rest::SHAPE),*]) };
        }
        tuples!($($rest)*);
    };
}
tuples!(A B C D E F G H I J K L);
