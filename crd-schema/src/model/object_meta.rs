//! The fields that the server gives every resource: `apiVersion`, `kind` and ObjectMeta.

use std::sync::LazyLock;

use super::{Additional, Schema, Type};

/// The names of the fields of [`Schema::of_resource_fields`].
pub(crate) const RESOURCE_FIELDS: [&str; 3] = ["apiVersion", "kind", "metadata"];

/// The annotation in which client-side apply keeps its copy of a manifest.
pub(crate) const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// The Go type of a value in `metadata`.
#[derive(Clone, Copy)]
pub(crate) enum MetaType {
    String,
    Integer,
    Boolean,
    Time,
    /// Any JSON, kept as it is.
    Raw,
    List(&'static MetaType),
    StringMap,
    Struct(&'static [MetaField]),
}

pub(crate) struct MetaField {
    pub(crate) name: &'static str,
    pub(crate) ty: MetaType,
    /// Whether the server drops the field if it is `""`, `0`, `[]` or `{}`.
    pub(crate) omits_empty: bool,
}

const fn always(name: &'static str, ty: MetaType) -> MetaField {
    MetaField { name, ty, omits_empty: false }
}

const fn unless_empty(name: &'static str, ty: MetaType) -> MetaField {
    MetaField { name, ty, omits_empty: true }
}

const OWNER_REFERENCE: MetaType = MetaType::Struct(&[
    always("apiVersion", MetaType::String),
    always("kind", MetaType::String),
    always("name", MetaType::String),
    always("uid", MetaType::String),
    always("controller", MetaType::Boolean),
    always("blockOwnerDeletion", MetaType::Boolean),
]);

const MANAGED_FIELDS_ENTRY: MetaType = MetaType::Struct(&[
    unless_empty("manager", MetaType::String),
    unless_empty("operation", MetaType::String),
    unless_empty("apiVersion", MetaType::String),
    always("time", MetaType::Time),
    unless_empty("fieldsType", MetaType::String),
    always("fieldsV1", MetaType::Raw),
    unless_empty("subresource", MetaType::String),
]);

/// The type of `metadata`.
pub(crate) const OBJECT_META: MetaType = MetaType::Struct(&[
    unless_empty("name", MetaType::String),
    unless_empty("generateName", MetaType::String),
    unless_empty("namespace", MetaType::String),
    unless_empty("labels", MetaType::StringMap),
    unless_empty("annotations", MetaType::StringMap),
    unless_empty("finalizers", MetaType::List(&MetaType::String)),
    unless_empty("ownerReferences", MetaType::List(&OWNER_REFERENCE)),
    unless_empty("uid", MetaType::String),
    unless_empty("resourceVersion", MetaType::String),
    unless_empty("generation", MetaType::Integer),
    always("creationTimestamp", MetaType::Time),
    always("deletionTimestamp", MetaType::Time),
    always("deletionGracePeriodSeconds", MetaType::Integer),
    unless_empty("managedFields", MetaType::List(&MANAGED_FIELDS_ENTRY)),
    unless_empty("selfLink", MetaType::String),
]);

const RESOURCE: MetaType = MetaType::Struct(&[
    always(RESOURCE_FIELDS[0], MetaType::String),
    always(RESOURCE_FIELDS[1], MetaType::String),
    always(RESOURCE_FIELDS[2], OBJECT_META),
]);

impl MetaType {
    /// `None` for a value of any type.
    pub(crate) fn json_type(self) -> Option<Type> {
        match self {
            Self::String | Self::Time => Some(Type::String),
            Self::Integer => Some(Type::Integer),
            Self::Boolean => Some(Type::Boolean),
            Self::List(_) => Some(Type::Array),
            Self::StringMap | Self::Struct(_) => Some(Type::Object),
            Self::Raw => None,
        }
    }

    fn schema(self) -> Schema {
        let mut schema = Schema { ty: self.json_type(), ..Schema::default() };
        match self {
            Self::String | Self::Integer | Self::Boolean => {}
            Self::Time => schema.format = Some("date-time".to_owned()),
            Self::Raw => schema.preserve_unknown_fields = true,
            Self::List(item) => schema.items = Some(Box::new(item.schema())),
            Self::StringMap => {
                let values = Box::new(Self::String.schema());
                schema.additional_properties = Some(Additional::Schema(values));
            }
            Self::Struct(fields) => {
                for field in fields {
                    schema.properties.insert(field.name.to_owned(), field.ty.schema());
                }
            }
        }
        schema
    }
}

impl Schema {
    /// Unless a resource declares all that rules see of its [`RESOURCE_FIELDS`], the server replaces
    /// them with its own, which have no limits.
    pub(crate) fn declares_resource_fields(&self) -> bool {
        let has = |parent: &Self, name: &str, ty| {
            parent.properties.get(name).is_some_and(|child| child.ty == Some(ty))
        };
        let is_named = |metadata| {
            has(metadata, "name", Type::String) && has(metadata, "generateName", Type::String)
        };
        has(self, "apiVersion", Type::String)
            && has(self, "kind", Type::String)
            && has(self, "metadata", Type::Object)
            && self.properties.get("metadata").is_some_and(is_named)
    }

    /// An object with the [`RESOURCE_FIELDS`], as the server knows them whatever a CRD declares.
    pub(crate) fn of_resource_fields() -> &'static Self {
        static SCHEMA: LazyLock<Schema> = LazyLock::new(|| RESOURCE.schema());
        &SCHEMA
    }
}
