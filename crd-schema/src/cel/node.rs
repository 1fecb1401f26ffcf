//! A schema node as CEL sees it.

use std::sync::LazyLock;

use super::names::{escape, unescape};
use crate::model::{RESOURCE_FIELDS, Schema, Type};

static STRING: LazyLock<Schema> = LazyLock::new(|| Schema::of_type(Type::String));

/// The part of `metadata` that rules can read.
static METADATA: LazyLock<Schema> = LazyLock::new(|| Schema {
    properties: ["name", "generateName"].map(|name| (name.to_owned(), STRING.clone())).into(),
    ..Schema::of_type(Type::Object)
});

/// A schema node that has a CEL type.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<'s> {
    pub(crate) schema: &'s Schema,
    role: Role<'s>,
}

#[derive(Clone, Copy, Debug)]
enum Role<'s> {
    Declared,
    /// A resource whose [`RESOURCE_FIELDS`] the server supplies, in place of any that it declares.
    Resource,
    /// One of those fields of this resource.
    Supplied(&'s Schema),
}

/// The CEL type of a [`Node`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind<'s> {
    Bool,
    Int,
    Double,
    String,
    Bytes,
    Duration,
    /// A timestamp written as a day.
    Date,
    Timestamp,
    /// `dyn` to the type checker.
    IntOrString,
    List(Node<'s>),
    Map(Node<'s>),
    Object,
}

impl<'s> Node<'s> {
    /// `None` if CEL cannot see the node. `is_root` is for the top of a version's schema.
    pub(crate) fn new(schema: &'s Schema, is_root: bool) -> Option<Self> {
        let is_resource = is_root || schema.embedded_resource;
        let supplied = is_resource && !schema.declares_resource_fields();
        let role = if supplied { Role::Resource } else { Role::Declared };
        schema.is_visible_to_cel().then_some(Self { schema, role })
    }

    pub(crate) fn kind(self) -> Kind<'s> {
        let member = |schema: Option<&'s Schema>| Self::new(schema?, false);
        match (self.schema.ty, self.schema.format.as_deref()) {
            _ if self.schema.int_or_string => Kind::IntOrString,
            (Some(Type::Boolean), _) => Kind::Bool,
            (Some(Type::Integer), _) => Kind::Int,
            (Some(Type::Number), _) => Kind::Double,
            (Some(Type::String), Some("byte")) => Kind::Bytes,
            (Some(Type::String), Some("duration")) => Kind::Duration,
            (Some(Type::String), Some("date")) => Kind::Date,
            (Some(Type::String), Some("date-time")) => Kind::Timestamp,
            (Some(Type::String), _) => Kind::String,
            (Some(Type::Array), _) => {
                member(self.schema.items.as_deref()).map_or(Kind::Object, Kind::List)
            }
            (Some(Type::Object) | None, _) => {
                member(self.schema.values()).map_or(Kind::Object, Kind::Map)
            }
        }
    }

    /// False for what the server supplies, on which the author can set no limit.
    pub(super) fn is_declared(self) -> bool {
        !matches!(self.role, Role::Supplied(_))
    }

    /// The property with this JSON name.
    pub(crate) fn property(self, name: &str) -> Option<Self> {
        if matches!(self.role, Role::Resource) && RESOURCE_FIELDS.contains(&name) {
            let schema = if name == "metadata" { &*METADATA } else { &*STRING };
            return Some(Self { schema, role: Role::Supplied(self.schema) });
        }
        let child = Self::new(self.schema.properties.get(name)?, false)?;
        Some(if self.is_declared() { child } else { Self { role: self.role, ..child } })
    }

    /// The property that a rule spells `field`.
    pub(crate) fn field(self, field: &str) -> Option<Self> {
        self.property(&unescape(field)?)
    }

    /// Every name that [`Self::field`] knows.
    pub(crate) fn fields(self) -> Vec<String> {
        let declared = self.schema.properties.keys().map(String::as_str);
        let supplied = RESOURCE_FIELDS.into_iter();
        let names =
            declared.chain(supplied.filter(|name| !self.schema.properties.contains_key(*name)));
        names.filter(|name| self.property(name).is_some()).filter_map(escape).collect()
    }
}

/// Objects at two places of a schema are two types, however alike they are.
impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.schema, other.schema)
            && match (self.role, other.role) {
                (Role::Supplied(left), Role::Supplied(right)) => std::ptr::eq(left, right),
                _ => true,
            }
    }
}
