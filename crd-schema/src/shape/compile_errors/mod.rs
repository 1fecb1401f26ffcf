//! The compile errors: const functions over shapes.
//!
//! The derive calls each from a `const _` of its own, spanned at the user's token, so that every
//! mistake is reported in one run of `cargo check`, at the place to fix. They are `#[inline]` because
//! only the compiler runs them, and so no build should generate their code.

#![allow(missing_docs)]

mod enums;
mod field;
mod limits;
mod marker;
mod message;
mod names;
mod path;
mod resource;
mod search;

pub(crate) use field::{FLOAT_HELP, FLOAT_RISK};
pub use marker::{at_of, items_of, values_of};
use message::{Fault, raise};
pub(crate) use path::{PathStep, next_step};

use crate::shape::{Fact, Kind, Marker, NO_FACTS, NO_MARKERS, Setting, Shape, each};

/// Checks that a schema can describe the field's type, and that it holds no float.
#[track_caller]
#[inline]
pub const fn check_field(name: &str, shape: &'static Shape) {
    if !field::is_harmless(shape) {
        check_field_with(name, shape, NO_FACTS);
    }
}

/// As [`check_field`], for a field that allows floats, is flattened, or may be left out.
#[track_caller]
#[inline]
pub const fn check_field_with(name: &str, shape: &'static Shape, facts: &[Fact]) {
    raise(field::fault(name, shape, facts));
}

/// Checks the type and the markers of each field whose position is a set bit of `which`.
#[track_caller]
#[inline]
pub const fn check_fields(shape: &'static Shape, mut which: u64) {
    let Kind::Named(named) = &shape.kind else { return };
    each!(field in named.body.fields() => {
        if which & 1 == 1 {
            raise(field::fault_with_markers(field));
        }
        which >>= 1;
    });
}

/// Checks a marker against the type.
#[track_caller]
#[inline]
pub const fn check_marker(shape: &'static Shape, marker: Marker) {
    raise(marker::fault(shape, &marker, NO_FACTS, NO_MARKERS));
}

/// Checks a marker against the type, the field's facts, and other markers on it.
#[track_caller]
#[inline]
pub const fn check_marker_among<const N: usize>(
    shape: &'static Shape,
    marker: Marker,
    facts: &[Fact],
    others: [Marker; N],
) {
    raise(marker::fault(shape, &marker, facts, &others));
}

/// Checks what only the whole struct or enum shows.
#[track_caller]
#[inline]
pub const fn check_type(shape: &'static Shape) {
    raise(enums::fault(shape));
}

/// Checks that `allow_dangerous_types` on a type or variant has a float to allow.
#[track_caller]
#[inline]
pub const fn check_consent(fields: &[&'static Shape]) {
    raise(field::idle_consent(fields));
}

/// Checks a field that a one-of group names.
#[track_caller]
#[inline]
pub const fn check_group_member(name: &str, shape: &'static Shape, facts: &[Fact]) {
    raise(field::group_member_fault(name, shape, facts));
}

/// Checks one resource key. `layout` holds `root` and `status`, if the resource has them.
#[track_caller]
#[inline]
pub const fn check_setting(spec: &'static Shape, layout: &[Setting], setting: &Setting) {
    raise(resource::fault(spec, layout, setting));
}

/// Returns a fault, if the expression has one. `?` is not available in const code.
macro_rules! bail_on {
    ($fault:expr) => {
        if let Some(fault) = $fault {
            return Some(fault);
        }
    };
}
use bail_on;

/// A fault whose message is these pieces of text.
macro_rules! fault {
    ($($part:expr),+ $(,)?) => {
        Some($crate::shape::compile_errors::message::Message::of(&[$($part),+]))
    };
}
use fault;
