//! The budgets of CEL rules, and how many values the server reckons to fit in one request.

use super::{Json, RESOURCE_FIELDS, Schema, Type};

/// The largest request body that the server takes.
pub(crate) const MAX_REQUEST_BYTES: u64 = 3 * 1024 * 1024;

/// What one rule may cost over all the values that it can meet, and one message expression once.
pub(crate) const RULE_BUDGET: u64 = 10_000_000;
/// What all the rules and message expressions of one version may cost together.
pub(crate) const SCHEMA_BUDGET: u64 = 100_000_000;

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
    /// Whether CEL has a type for this node.
    pub(crate) fn is_visible_to_cel(&self) -> bool {
        match self.ty {
            _ if self.int_or_string => true,
            None => false,
            Some(Type::Array) => self.items.as_deref().is_some_and(Self::is_visible_to_cel),
            Some(Type::Object) => self.values().is_none_or(Self::is_visible_to_cel),
            Some(_) => true,
        }
    }

    /// Unless a resource declares all that rules see of its [`RESOURCE_FIELDS`], the server replaces
    /// them with its own, which have no limits.
    pub(crate) fn declares_resource_fields(&self) -> bool {
        let has = |parent: &Self, name: &str, ty| {
            parent.properties.get(name).is_some_and(|child| child.ty == Some(ty))
        };
        let is_named =
            |metadata| ["name", "generateName"].iter().all(|it| has(metadata, it, Type::String));
        has(self, "apiVersion", Type::String)
            && has(self, "kind", Type::String)
            && has(self, "metadata", Type::Object)
            && self.properties.get("metadata").is_some_and(is_named)
    }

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
            (Some(Type::Object), _) => {
                let required: std::collections::HashSet<_> = self.required.iter().collect();
                let is_supplied = self.embedded_resource && !self.declares_resource_fields();
                let fields = required.into_iter().filter_map(|name| {
                    if is_supplied && RESOURCE_FIELDS.contains(&name.as_str()) {
                        return Some(name.len() as u64 + 2 + 4);
                    }
                    let field = self.properties.get(name)?;
                    (matches!(field.default, None | Some(Json::Null)) && field.is_visible_to_cel())
                        .then(|| name.len() as u64 + field.min_json_size() + 4)
                });
                2 + fields.sum::<u64>()
            }
        }
    }
}
