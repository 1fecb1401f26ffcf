//! The shapes of library types that have a form of their own on the wire.
//!
//! A pattern here admits nothing that the type's parser refuses. Stored objects rest on it, so a
//! later release may loosen it but never tighten it.

#[cfg(feature = "kube")]
mod kube;
#[cfg(feature = "schemars")]
pub(crate) mod kubernetes;
pub(crate) mod network;
pub(crate) mod others;
pub(crate) mod time;

/// A string with these limits.
macro_rules! text {
    ($($marker:ident($value:expr)),+ $(,)?) => {
        $crate::shape::Kind::Limited(
            <str as $crate::shape::CustomResourceSchema>::SHAPE,
            &[$($crate::shape::Marker::$marker($value)),+],
        )
    };
}
use text;

/// A string with these limits, which its type may write back in another spelling.
macro_rules! respelt {
    ($how:ident; $($limits:tt)+) => {
        $crate::shape::library::text!(
            Respelt($crate::meaning::annotations::Respelling::$how), $($limits)+
        )
    };
}
use respelt;

macro_rules! field {
    ($name:literal: $shape:expr) => {
        $crate::shape::Field {
            name: $name,
            line: 0,
            docs: "",
            shape: $shape,
            facts: &[$crate::shape::Fact::Deferred],
            markers: &[],
        }
    };
}
use field;

use super::{Body, Fact, Named};

/// The checks are deferred to the holder, which is where a float argument must be allowed.
const fn named(name: &'static str, body: Body) -> Named {
    let facts = &[Fact::Deferred, Fact::DeniesUnknownFields];
    Named { name, file: "", line: 0, docs: "", facts, markers: &[], body }
}
