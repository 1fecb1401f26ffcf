//! A catalogue of Rust types, with random values and near misses of each. For tests only.
//!
//! The cluster tests include this folder too, so it uses only the public API, as `crd_schema`.

#[macro_use]
pub mod random;

/// A CRD with an optional field of `spec` and `status` for each type, and one where all are immutable.
macro_rules! shelf {
    (@shape #[crd(schemars $($rest:tt)*)] $ty:ty) => {
        <$ty as crd_schema::__private::Bridged>::SHAPE
    };
    (@shape $(#[$($marker:tt)+])* $ty:ty) => { <$ty as crd_schema::CustomResourceSchema>::SHAPE };
    ($kind:ident { $($(#[$($marker:tt)+])* $field:ident: $ty:ty,)+ }) => {{
        #[derive(crd_schema::CustomResourceSchema)]
        #[crd(group = "catalogue.example.com", version = "v1", status = $kind)]
        #[expect(dead_code, reason = "each field is written and read on its own")]
        struct $kind {
            $($(#[$($marker)+])* #[serde(default)] #[crd(no_default)] $field: $ty,)+
        }
        const KIND: &str = stringify!($kind);
        #[derive(crd_schema::CustomResourceSchema)]
        #[crd(group = "frozen.example.com", version = "v1", kind = KIND, status = Frozen)]
        #[expect(dead_code, reason = "each field is written and read on its own")]
        struct Frozen {
            $($(#[$($marker)+])* #[serde(default)] #[crd(no_default, immutable)] $field: $ty,)+
        }
        Shelf::of::<$kind, Frozen>(vec![$(
            Entry::of::<$ty>(stringify!($field), shelf!(@shape $(#[$($marker)+])* $ty))
        ),+])
    }};
}

#[cfg(feature = "schemars")]
mod bridged;
pub mod compositions;
pub mod enums;
mod hand_spelt;
mod near_miss;
mod second_writes;
pub mod sequences;
pub mod structs;
pub mod trial;
mod values;

use crd_schema::{Crd, CustomResourceSchema, Shape, crd_for};
use fastrand::Rng;
use random::{Random, any};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

/// Every type that needs no crate but serde, serde_json and schemars.
pub fn shelves() -> Vec<Shelf> {
    let topics = [
        #[cfg(feature = "schemars")]
        bridged::shelves,
        values::shelves,
        structs::shelves,
        enums::shelves,
        compositions::shelves,
        second_writes::shelves,
    ];
    topics.iter().flat_map(|shelves| shelves()).collect()
}

/// Types that share a CRD.
pub struct Shelf {
    pub crd: Crd,
    pub frozen: Crd,
    /// The shape of `spec`. Its fields hold the markers that the shelf adds to the entries.
    #[allow(dead_code, reason = "only tests of private code can read a shape")]
    pub shape: &'static Shape,
    pub entries: Vec<Entry>,
}

impl Shelf {
    #[track_caller]
    pub fn of<Spec: CustomResourceSchema, Frozen: CustomResourceSchema>(
        entries: Vec<Entry>,
    ) -> Self {
        let [crd, frozen] = [crd_for::<Spec>(), crd_for::<Frozen>()]
            .map(|crd| crd.unwrap_or_else(|error| panic!("{error}")));
        Self { crd, frozen, shape: Spec::SHAPE, entries }
    }
}

/// A type. A seed stands for the random value that it gives.
pub struct Entry {
    /// The field of `spec` that has this type. No two entries share a name.
    pub name: &'static str,
    #[allow(dead_code, reason = "only tests of private code can read a shape")]
    pub shape: &'static Shape,
    write: fn(u64) -> String,
    /// Whether the text decodes to the value of the seed.
    read: fn(&str, u64) -> serde_json::Result<bool>,
    rewrite: fn(&str) -> serde_json::Result<String>,
    /// Whether two texts decode to one value.
    compare: fn(&str, &str) -> serde_json::Result<bool>,
}

impl Entry {
    pub fn of<T>(name: &'static str, shape: &'static Shape) -> Self
    where
        T: Random + Serialize + DeserializeOwned + PartialEq,
    {
        Self {
            name,
            shape,
            write: |seed| serde_json::to_string(&any::<T>(&mut Rng::with_seed(seed))).unwrap(),
            read: |text, seed| {
                Ok(serde_json::from_str::<T>(text)? == any(&mut Rng::with_seed(seed)))
            },
            rewrite: |text| serde_json::to_string(&serde_json::from_str::<T>(text)?),
            compare: |left, right| {
                Ok(serde_json::from_str::<T>(left)? == serde_json::from_str::<T>(right)?)
            },
        }
    }

    /// What serde writes for a random value.
    pub fn value(&self, seed: u64) -> Value {
        serde_json::from_str(&(self.write)(seed)).unwrap()
    }

    /// Whether `value` decodes to the value of the seed.
    pub fn decodes_to(&self, value: &Value, seed: u64) -> bool {
        (self.read)(&value.to_string(), seed).unwrap_or(false)
    }

    pub fn decodes(&self, value: &Value) -> serde_json::Result<()> {
        (self.read)(&value.to_string(), 0).map(drop)
    }

    /// What a controller writes back once it has read `value`.
    pub fn rewritten(&self, value: &Value) -> Option<Value> {
        serde_json::from_str(&(self.rewrite)(&value.to_string()).ok()?).ok()
    }

    pub fn reads_the_same(&self, left: &Value, right: &Value) -> bool {
        (self.compare)(&left.to_string(), &right.to_string()).unwrap_or(false)
    }

    /// Random values with one mistake each. Most are mistakes that serde fails on.
    pub fn near_misses(&self, count: usize, rng: &mut Rng) -> Vec<Value> {
        let values: Vec<_> = (0..count.max(16)).map(|_| self.value(rng.u64(..))).collect();
        let misses = values[..count].iter().map(|value| {
            loop {
                let miss = near_miss::near_miss(value.clone(), &values, rng);
                if self.decodes(&miss).is_err() || rng.u8(..4) == 0 {
                    break miss;
                }
            }
        });
        misses.collect()
    }
}
