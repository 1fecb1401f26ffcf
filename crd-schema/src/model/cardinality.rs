//! How many values of one schema node the server expects to fit in an object. It multiplies the
//! cost of a rule by that number.

use std::collections::HashSet;

use super::{MAX_REQUEST_BYTES, RESOURCE_FIELDS, Schema, Type};

/// How often one schema node can occur in an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cardinality {
    AtMost(u64),
    /// A list or map above the node has no limit.
    Unbounded,
}

impl Cardinality {
    pub(crate) const ONCE: Self = Self::AtMost(1);

    /// The cardinality of the members of a list or map with this limit.
    pub(crate) fn within(self, limit: Option<i64>) -> Self {
        match (self, limit) {
            (Self::AtMost(outer), Some(limit)) => {
                Self::AtMost(outer.saturating_mul(limit.max(0).unsigned_abs()))
            }
            _ => Self::Unbounded,
        }
    }

    /// The factor that the server applies to the cost of a rule on `node`.
    pub(crate) fn factor(self, node: &Schema) -> u64 {
        match self {
            Self::AtMost(count) => count,
            Self::Unbounded => MAX_REQUEST_BYTES / (node.min_json_size() + 1),
        }
    }
}

impl Schema {
    /// The server's estimate of the shortest JSON text of a value.
    pub(crate) fn min_json_size(&self) -> u64 {
        match (self.ty, self.format.as_deref()) {
            _ if self.int_or_string => 1,
            (None | Some(Type::Integer | Type::Number), _) => 1,
            (Some(Type::Boolean), _) => 4,
            (Some(Type::String), Some("duration")) => 3,
            (Some(Type::String), Some("date")) => 12,
            (Some(Type::String), Some("date-time")) => 21,
            (Some(Type::String | Type::Array), _) => 2,
            (Some(Type::Object), _) if self.values().is_some() => 2,
            (Some(Type::Object), _) => 2 + self.min_size_of_required_fields(),
        }
    }

    fn min_size_of_required_fields(&self) -> u64 {
        let is_supplied = self.embedded_resource && !self.declares_resource_fields();
        let (mut seen, mut size) = (HashSet::new(), 0);
        for name in &self.required {
            let value = match self.properties.get(name) {
                _ if !seen.insert(name.as_str()) => continue,
                _ if is_supplied && RESOURCE_FIELDS.contains(&name.as_str()) => 2,
                Some(field) if field.applied_default().is_none() && field.is_visible_to_cel() => {
                    field.min_json_size()
                }
                _ => continue,
            };
            size += name.len() as u64 + value + r#""":,"#.len() as u64;
        }
        size
    }
}
