//! A schema node as CEL sees it.

use std::sync::LazyLock;

use crate::cel::names::{escape, unescape};
use crate::model::{RESOURCE_FIELDS, Release, Schema, Type};

static STRING: LazyLock<Schema> = LazyLock::new(|| Schema::of_type(Type::String));

/// The part of `metadata` that rules can read.
static METADATA: LazyLock<Schema> = LazyLock::new(|| {
    let mut metadata = Schema::of_type(Type::Object);
    metadata.properties.insert("name".to_owned(), STRING.clone());
    metadata.properties.insert("generateName".to_owned(), STRING.clone());
    metadata
});

/// A schema node that has a CEL type.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TypedSchema<'s> {
    pub(crate) schema: &'s Schema,
    role: Role<'s>,
    /// The server that reads the values at and below this node.
    pub(in crate::cel) reader: Release,
}

#[derive(Clone, Copy, Debug)]
enum Role<'s> {
    Declared,
    /// A resource whose [`RESOURCE_FIELDS`] the server supplies, in place of any that it declares.
    Resource,
    /// One of those fields of this resource.
    Supplied(&'s Schema),
}

/// The CEL type of a [`TypedSchema`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum SchemaType<'s> {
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
    List(TypedSchema<'s>),
    Map(TypedSchema<'s>),
    Object,
}

impl<'s> TypedSchema<'s> {
    /// `None` if CEL cannot see the node. `is_root` is for the top of a version's schema.
    pub(crate) fn new(schema: &'s Schema, is_root: bool) -> Option<Self> {
        let is_resource = is_root || schema.embedded_resource;
        let supplied = is_resource && !schema.declares_resource_fields();
        let role = if supplied { Role::Resource } else { Role::Declared };
        schema.is_visible_to_cel().then_some(Self { schema, role, reader: Release::NEWEST })
    }

    pub(in crate::cel) fn read_by(self, reader: Release) -> Self {
        Self { reader, ..self }
    }

    fn child(self, schema: &'s Schema) -> Option<Self> {
        Some(Self::new(schema, false)?.read_by(self.reader))
    }

    pub(crate) fn kind(self) -> SchemaType<'s> {
        let member = |schema: Option<&'s Schema>| self.child(schema?);
        match (self.schema.ty, self.schema.format.as_deref()) {
            _ if self.schema.int_or_string => SchemaType::IntOrString,
            (Some(Type::Boolean), _) => SchemaType::Bool,
            (Some(Type::Integer), _) => SchemaType::Int,
            (Some(Type::Number), _) => SchemaType::Double,
            (Some(Type::String), Some("byte")) => SchemaType::Bytes,
            (Some(Type::String), Some("duration")) => SchemaType::Duration,
            (Some(Type::String), Some("date")) => SchemaType::Date,
            (Some(Type::String), Some("date-time")) => SchemaType::Timestamp,
            (Some(Type::String), _) => SchemaType::String,
            (Some(Type::Array), _) => {
                member(self.schema.items.as_deref()).map_or(SchemaType::Object, SchemaType::List)
            }
            (Some(Type::Object) | None, _) => {
                member(self.schema.values()).map_or(SchemaType::Object, SchemaType::Map)
            }
        }
    }

    /// False for what the server supplies, on which the author can set no limit.
    pub(in crate::cel) fn is_declared(self) -> bool {
        !matches!(self.role, Role::Supplied(_))
    }

    /// The most characters of a name that the server supplies: its own limit, or the resource's.
    pub(in crate::cel) fn name_length(self) -> Option<i64> {
        let Role::Supplied(resource) = self.role else { return None };
        // At least one character is added to a `generateName`.
        let (key, most) = [("name", 253), ("generateName", 252)]
            .into_iter()
            .find(|(key, _)| std::ptr::eq(self.schema, &METADATA.properties[*key]))?;
        let declared = || resource.properties.get("metadata")?.properties.get(key)?.max_length;
        Some(declared().map_or(most, |length| length.min(most)))
    }

    /// The property with this JSON name.
    pub(crate) fn property(self, name: &str) -> Option<Self> {
        if matches!(self.role, Role::Resource) && RESOURCE_FIELDS.contains(&name) {
            let schema = if name == "metadata" { &*METADATA } else { &*STRING };
            return Some(Self { schema, role: Role::Supplied(self.schema), ..self });
        }
        let child = self.child(self.schema.properties.get(name)?)?;
        Some(if self.is_declared() { child } else { Self { role: self.role, ..child } })
    }

    /// The property that a rule spells `field`.
    pub(crate) fn field(self, field: &str) -> Option<Self> {
        self.property(&unescape(field)?)
    }

    /// Every name that [`Self::field`] knows.
    pub(crate) fn fields(self) -> Vec<String> {
        let mut fields = Vec::new();
        let mut add = |name: &str| fields.extend(self.property(name).and(escape(name)));
        for name in self.schema.properties.keys() {
            add(name);
        }
        for name in &RESOURCE_FIELDS {
            if !self.schema.properties.contains_key(*name) {
                add(name);
            }
        }
        fields
    }
}

/// Objects at two places of a schema are two types, however alike they are.
impl PartialEq for TypedSchema<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.schema, other.schema)
            && match (self.role, other.role) {
                (Role::Supplied(left), Role::Supplied(right)) => std::ptr::eq(left, right),
                _ => true,
            }
    }
}
