//! Asks an enum of unit variants what it writes and reads. A derive cannot see whether serde's
//! own derives stand beside it, or serde_repr's, strum's or a hand-written impl.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Probe, Written, write};

pub struct Probed {
    /// For each variant, in order. Empty if the type is not `Serialize`.
    pub written: Vec<Written>,
    /// Whether the type reads this JSON, if it is `Deserialize`.
    pub reads: Option<fn(&str) -> bool>,
}

impl<T: Serialize> Probe<T> {
    pub fn write_each(variants: &[T]) -> Vec<Written> {
        variants.iter().map(write).collect()
    }
}

impl<T: DeserializeOwned> Probe<T> {
    pub const READS: Option<fn(&str) -> bool> =
        Some(|json| serde_json::from_str::<T>(json).is_ok());
}

/// Answers for a type that lacks one of the two traits.
pub trait NotSerde<T> {
    const READS: Option<fn(&str) -> bool> = None;

    fn write_each(_: &[T]) -> Vec<Written> {
        Vec::new()
    }
}

impl<T> NotSerde<T> for Probe<T> {}
