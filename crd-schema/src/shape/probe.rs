//! Asks an enum of unit variants what it writes and reads. A derive cannot see whether serde's
//! own derives are beside it, or serde_repr's, strum's or a hand-written impl.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Probe, Written, omitted, write};
use crate::model::CollectVec;

pub struct Probed {
    /// For each variant, in order. Empty if the type is not `Serialize`.
    pub written: Vec<Written>,
    /// Whether the type reads this JSON, if it is `Deserialize`.
    pub reads: Option<fn(&str) -> bool>,
}

impl<T: Serialize> Probe<T> {
    pub const IS_WRITTEN: bool = true;

    /// A hand-written impl may panic on a variant that the program never writes.
    pub fn write_each(variants: &[T]) -> Vec<Written> {
        let written = |variant| catch_unwind(AssertUnwindSafe(|| write(variant)));
        variants.iter().map(|variant| written(variant).unwrap_or_else(|_| omitted())).collect_vec()
    }
}

impl<T: DeserializeOwned> Probe<T> {
    pub const READS: Option<fn(&str) -> bool> =
        Some(|json| serde_json::from_str::<T>(json).is_ok());
}

/// Answers for a type that lacks one of the two traits.
pub trait NotSerde<T> {
    const IS_WRITTEN: bool = false;
    const READS: Option<fn(&str) -> bool> = None;

    fn write_each(_: &[T]) -> Vec<Written> {
        Vec::new()
    }
}

impl<T> NotSerde<T> for Probe<T> {}
