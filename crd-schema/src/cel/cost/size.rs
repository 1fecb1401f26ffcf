//! How large the server takes a value to be.

use crate::cel::node::{Kind, Node};
use crate::model::{MAX_REQUEST_BYTES, Release, Schema, Since, Type};

/// Bounds on a count of characters, bytes, items or entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Size {
    pub(super) min: u64,
    pub(super) max: u64,
}

impl Size {
    pub(super) const UNKNOWN: Self = Self::up_to(u64::MAX);

    pub(super) const fn up_to(max: u64) -> Self {
        Self { min: 0, max }
    }

    pub(super) const fn exactly(count: u64) -> Self {
        Self { min: count, max: count }
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self { min: self.min.saturating_add(other.min), max: self.max.saturating_add(other.max) }
    }

    pub(super) fn times(self, other: Self) -> Self {
        Self { min: self.min.saturating_mul(other.min), max: self.max.saturating_mul(other.max) }
    }

    /// The upper bound times a factor, rounded up in floats as the server does it.
    pub(super) fn scaled(self, factor: f64) -> u64 {
        (self.max as f64 * factor).ceil() as u64
    }
}

/// The keyword that limits the size of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keyword {
    Length,
    Items,
    Properties,
}

impl Keyword {
    pub(super) fn of(schema: &Schema) -> Self {
        match schema.ty {
            Some(Type::Array) => Self::Items,
            Some(Type::Object) => Self::Properties,
            _ => Self::Length,
        }
    }
}

/// The limits of a schema, with some replaced in order to try what they would cost.
#[derive(Clone, Copy, Default)]
pub(super) struct Limits<'t>(pub(super) &'t [(&'t Schema, i64)]);

impl Limits<'_> {
    pub(super) fn on(self, schema: &Schema) -> Option<i64> {
        let tried = self.0.iter().find(|(node, _)| std::ptr::eq(*node, schema));
        tried.map(|(_, limit)| *limit).or(match Keyword::of(schema) {
            Keyword::Length => schema.max_length,
            Keyword::Items => schema.max_items,
            Keyword::Properties => schema.max_properties,
        })
    }

    pub(super) fn size_of(self, node: Node<'_>, target: Release) -> u64 {
        // All of a request but a pair of quotes or brackets.
        const ROOM: u64 = MAX_REQUEST_BYTES - 2;
        let limit = self.on(node.schema).filter(|_| takes_limit(node, target));
        let limit = limit.map(|limit| limit.max(0).unsigned_abs());
        let in_bytes = limit.map(|characters| characters.wrapping_mul(4));
        match node.kind() {
            Kind::Bool | Kind::Int | Kind::Double | Kind::Object => 0,
            Kind::Date => 12,
            Kind::Duration | Kind::Timestamp => 32,
            Kind::Bytes => limit.unwrap_or(ROOM),
            Kind::IntOrString => in_bytes.unwrap_or(ROOM),
            Kind::String => in_bytes.unwrap_or_else(|| {
                let lengths =
                    node.schema.enum_values.iter().map(|it| it.as_str().map_or(0, str::len));
                lengths.max().map_or(ROOM, |longest| longest as u64)
            }),
            Kind::List(items) => limit.unwrap_or_else(|| ROOM / (items.schema.min_json_size() + 1)),
            Kind::Map(values) => {
                limit.unwrap_or_else(|| ROOM / (values.schema.min_json_size() + 6))
            }
        }
    }
}

/// Whether a limit on the node changes its size.
pub(super) fn takes_limit(node: Node<'_>, target: Release) -> bool {
    match node.kind() {
        Kind::String | Kind::Bytes | Kind::List(_) | Kind::Map(_) => true,
        Kind::IntOrString => Since::IntOrStringLength.holds_on(target),
        _ => false,
    }
}
