//! How large the server takes a value to be.

use crate::cel::types::{SchemaType, TypedSchema};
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

/// What limits the size of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::cel) enum LimitKind {
    Length,
    Items,
    Properties,
}

impl LimitKind {
    pub(in crate::cel) fn of(schema: &Schema) -> Self {
        match schema.ty {
            Some(Type::Array) => Self::Items,
            Some(Type::Object) => Self::Properties,
            _ => Self::Length,
        }
    }
}

/// The limits of a schema, with some replaced in order to try what they would cost.
#[derive(Clone, Copy, Default)]
pub(in crate::cel) struct Limits<'t>(pub(in crate::cel) &'t [(&'t Schema, i64)]);

impl Limits<'_> {
    pub(in crate::cel) fn on(self, schema: &Schema) -> Option<i64> {
        let tried = self.0.iter().find(|(node, _)| std::ptr::eq(*node, schema));
        tried.map(|(_, limit)| *limit).or(match LimitKind::of(schema) {
            LimitKind::Length => schema.max_length,
            LimitKind::Items => schema.max_items,
            LimitKind::Properties => schema.max_properties,
        })
    }

    pub(super) fn size_of(self, node: TypedSchema<'_>, target: Release) -> u64 {
        // All of a request but a pair of quotes or brackets.
        const ROOM: u64 = MAX_REQUEST_BYTES - 2;
        let limit = self.on(node.schema).filter(|_| takes_limit(node, target));
        let limit = limit.or(node.name_length().filter(|_| Since::NameSizes.holds_on(target)));
        let limit = limit.map(|limit| limit.max(0).unsigned_abs());
        let in_bytes = limit.map(|characters| characters.wrapping_mul(4));
        match node.kind() {
            SchemaType::Bool | SchemaType::Int | SchemaType::Double | SchemaType::Object => 0,
            SchemaType::Date => 12,
            SchemaType::Duration | SchemaType::Timestamp => 32,
            SchemaType::Bytes => limit.unwrap_or(ROOM),
            SchemaType::IntOrString => in_bytes.unwrap_or(ROOM),
            SchemaType::String => in_bytes.unwrap_or_else(|| {
                let mut longest = None;
                for value in &node.schema.enum_values {
                    longest = longest.max(Some(value.as_str().map_or(0, str::len) as u64));
                }
                longest.unwrap_or(ROOM)
            }),
            SchemaType::List(items) => {
                limit.unwrap_or_else(|| ROOM / (items.schema.min_json_size() + 1))
            }
            SchemaType::Map(values) => {
                limit.unwrap_or_else(|| ROOM / (values.schema.min_json_size() + 6))
            }
        }
    }
}

/// Whether a limit on the node changes its size.
pub(in crate::cel) fn takes_limit(node: TypedSchema<'_>, target: Release) -> bool {
    match node.kind() {
        SchemaType::String | SchemaType::Bytes | SchemaType::List(_) | SchemaType::Map(_) => true,
        SchemaType::IntOrString => Since::IntOrStringLength.holds_on(target),
        _ => false,
    }
}
