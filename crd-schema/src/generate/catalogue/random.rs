//! Random values of Rust types, made without a look at their schemas.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::Hash;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV6};
use std::num::NonZero;
use std::ops::{Bound, Range};
use std::time::{Duration, SystemTime};

use fastrand::Rng;
use serde_json::{Value, json};

pub trait Random {
    fn random(rng: &mut Rng) -> Self;
}

pub fn any<T: Random>(rng: &mut Rng) -> T {
    T::random(rng)
}

pub fn one_of<T: Clone>(rng: &mut Rng, values: &[T]) -> T {
    values[rng.usize(..values.len())].clone()
}

pub fn few<T: Random, C: FromIterator<T>>(rng: &mut Rng) -> C {
    (0..rng.u8(..4)).map(|_| any(rng)).collect()
}

/// `[parameters] Type => maker;`.
macro_rules! random {
    ($([$($parameter:ident $(: $bound:ident $(+ $more:ident)*)?),*] $ty:ty => $make:expr;)+) => {
        $(impl<$($parameter: Random $(+ $bound $(+ $more)*)?),*> Random for $ty {
            fn random(rng: &mut Rng) -> Self {
                let make: fn(&mut Rng) -> Self = $make;
                make(rng)
            }
        })+
    };
}

/// Declares types with the derives and [`Random`]. `= maker` after a field keeps it in its limits.
macro_rules! types {
    () => {};
    (@value $rng:ident, $ty:ty) => { any::<$ty>($rng) };
    (@value $rng:ident, $ty:ty, $make:expr) => { ($make as fn(&mut Rng) -> $ty)($rng) };
    (@derive $($item:tt)+) => {
        #[derive(crd_schema::CustomResourceSchema, serde::Serialize, serde::Deserialize, PartialEq)]
        $($item)+
    };
    (
        $(#[$($outer:tt)+])* struct $name:ident $(<$parameter:ident>)? {
            $($(#[$($inner:tt)+])* $field:ident: $ty:ty $(= $make:expr)?),* $(,)?
        }
        $($rest:tt)*
    ) => {
        types!(@derive $(#[$($outer)+])* pub struct $name $(<$parameter>)? {
            $($(#[$($inner)+])* $field: $ty),*
        });
        random! {
            [$($parameter)?] $name $(<$parameter>)? =>
                |_rng| Self { $($field: types!(@value _rng, $ty $(, $make)?)),* };
        }
        types!($($rest)*);
    };
    (
        $(#[$($outer:tt)+])* struct $name:ident($($(#[$($inner:tt)+])* $ty:ty $(= $make:expr)?),+);
        $($rest:tt)*
    ) => {
        types!(@derive $(#[$($outer)+])* pub struct $name($($(#[$($inner)+])* $ty),+););
        random! { [] $name => |rng| Self($(types!(@value rng, $ty $(, $make)?)),+); }
        types!($($rest)*);
    };
    (
        $(#[$($outer:tt)+])* enum $name:ident $(<$parameter:ident>)? {
            $(
                $(#[$($own:tt)+])* $variant:ident
                $(($($item:ty),+))?
                $({ $($(#[$($inner:tt)+])* $field:ident: $ty:ty $(= $make:expr)?),* $(,)? })?
            ),+ $(,)?
        }
        $($rest:tt)*
    ) => {
        types!(@derive $(#[$($outer)+])* pub enum $name $(<$parameter>)? {
            $($(#[$($own)+])* $variant $(($($item),+))? $({ $($(#[$($inner)+])* $field: $ty),* })?),+
        });
        random! {
            [$($parameter)?] $name $(<$parameter>)? => |rng| {
                let makers: &[fn(&mut Rng) -> Self] = &[$(|_rng| Self::$variant
                    $(($(any::<$item>(_rng)),+))?
                    $({ $($field: types!(@value _rng, $ty $(, $make)?)),* })?
                ),+];
                one_of(rng, makers)(rng)
            };
        }
        types!($($rest)*);
    };
}

/// Often an end of the range, which for the server stops at 2^63 - 1.
macro_rules! integers {
    ($($ty:ident)+) => {$(random! {
        [] $ty => |rng| {
            let max = $ty::try_from(i64::MAX).unwrap_or($ty::MAX);
            let (wide, small) = (rng.$ty(..=max), rng.$ty(0..10));
            one_of(rng, &[$ty::MIN, max, wide, small])
        };
        [] NonZero<$ty> => |rng| Self::new(any(rng)).unwrap_or(Self::MIN);
    })+};
}
integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

const WORDS: &[&str] = &[
    "",
    "a",
    "web",
    "null",
    "true",
    "12",
    "1e3",
    "on",
    " ",
    "a.b/c",
    "x\ny",
    "é世🦀",
    "\"'\\",
    "\0",
];

random! {
    [] () => |_| ();
    [] bool => Rng::bool;
    [] char => |rng| one_of(rng, &['a', '\n', 'é', '🦀']);
    [] String => |rng| one_of(rng, WORDS).to_owned();
    [] std::path::PathBuf => |rng| any::<String>(rng).into();
    [] std::borrow::Cow<'static, str> => |rng| any::<String>(rng).into();
    [] f32 => |rng| (rng.f32() - 0.5) * 10_f32.powi(rng.i32(-9..39));
    [] f64 => |rng| {
        let wide = (rng.f64() - 0.5) * 10_f64.powi(rng.i32(-30..30));
        one_of(rng, &[wide, wide, wide.round(), 0.1, f64::MAX, f64::MIN])
    };
    [] serde_json::Number => |rng| any::<i64>(rng).into();
    [] Value => |rng| match rng.u8(..8) {
        0 => Value::Null,
        1 => json!(rng.bool()),
        2 => json!(any::<i64>(rng)),
        3 => json!(f64::from(rng.i16(..)) + 0.5),
        4 => Value::Array(few(rng)),
        5 => Value::Object(any(rng)),
        _ => Value::String(any(rng)),
    };
    [] serde_json::Map<String, Value> => few::<(String, Value), _>;
    [T] Option<T> => |rng| (rng.u8(..3) > 0).then(|| any(rng));
    [T] Box<T> => |rng| Box::new(any(rng));
    [T] Vec<T> => few;
    [T] VecDeque<T> => few;
    [T] [T; 3] => |rng| [any(rng), any(rng), any(rng)];
    [A, B] (A, B) => |rng| (any(rng), any(rng));
    [T: Ord] BTreeSet<T> => few;
    [T: Hash + Eq] HashSet<T> => few;
    [K: Ord, V] BTreeMap<K, V> => few;
    [K: Hash + Eq, V] HashMap<K, V> => few;
    [T] Range<T> => |rng| any(rng)..any(rng);
    [T] Bound<T> => |rng| match rng.u8(..3) {
        0 => Self::Unbounded,
        1 => Self::Included(any(rng)),
        _ => Self::Excluded(any(rng)),
    };
    [T, E] Result<T, E> => |rng| if rng.bool() { Ok(any(rng)) } else { Err(any(rng)) };
    [] Ipv4Addr => |rng| any::<u32>(rng).into();
    [] Ipv6Addr => |rng| match rng.u8(..4) {
        0 => any::<Ipv4Addr>(rng).to_ipv6_mapped(),
        _ => [(); 8].map(|()| any::<u16>(rng)).into(),
    };
    [] IpAddr => |rng| if rng.bool() { Self::V4(any(rng)) } else { Self::V6(any(rng)) };
    [] SocketAddr => |rng| match any(rng) {
        IpAddr::V6(address) => SocketAddrV6::new(address, any(rng), 0, rng.u32(..3)).into(),
        address => Self::new(address, any(rng)),
    };
    [] Duration => |rng| Self::new(any(rng), rng.u32(..1_000_000_000));
    [] SystemTime => |rng| Self::UNIX_EPOCH + Duration::from_nanos(any(rng));
}
