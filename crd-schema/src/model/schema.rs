//! One node of an OpenAPI v3 schema, in the dialect of CRDs.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Included, Unbounded};

use super::text::NEIGHBOURS;
use super::{CollectVec, Json, Origin, Type, words};

words! {
    /// How server-side apply merges a list.
    pub enum ListType { Atomic = "atomic", Set = "set", Map = "map" }
}

words! {
    /// How server-side apply merges an object.
    pub enum MapType { Granular = "granular", Atomic = "atomic" }
}

words! {
    /// The machine-readable cause that a failed rule reports.
    pub enum Reason {
        Invalid = "FieldValueInvalid",
        Forbidden = "FieldValueForbidden",
        Required = "FieldValueRequired",
        Duplicate = "FieldValueDuplicate",
    }
}

/// The OpenAPI v3 schema of a type, in the dialect of CRDs. Serialise it to read it.
#[derive(Clone, Debug, Default)]
pub struct Schema {
    pub(crate) title: Option<String>,
    pub(crate) description: Option<String>,
    pub(crate) external_docs: Option<ExternalDocs>,
    pub(crate) example: Option<Json>,

    pub(crate) ty: Option<Type>,
    /// Open-ended: the server ignores a format that it does not know.
    pub(crate) format: Option<String>,
    pub(crate) nullable: bool,
    pub(crate) default: Option<Json>,
    pub(crate) enum_values: Vec<Json>,

    // Floats, because that is how the server keeps them.
    pub(crate) minimum: Option<f64>,
    pub(crate) exclusive_minimum: bool,
    pub(crate) maximum: Option<f64>,
    pub(crate) exclusive_maximum: bool,
    pub(crate) multiple_of: Option<f64>,

    // Signed, because the server accepts negative counts.
    pub(crate) min_length: Option<i64>,
    pub(crate) max_length: Option<i64>,
    pub(crate) pattern: Option<String>,

    pub(crate) items: Option<Box<Schema>>,
    pub(crate) min_items: Option<i64>,
    pub(crate) max_items: Option<i64>,
    pub(crate) list_type: Option<ListType>,
    pub(crate) list_map_keys: Vec<String>,

    pub(crate) properties: BTreeMap<String, Schema>,
    pub(crate) required: Vec<String>,
    pub(crate) additional_properties: Option<Additional>,
    pub(crate) min_properties: Option<i64>,
    pub(crate) max_properties: Option<i64>,
    pub(crate) map_type: Option<MapType>,

    pub(crate) all_of: Vec<Schema>,
    pub(crate) any_of: Vec<Schema>,
    pub(crate) one_of: Vec<Schema>,
    pub(crate) not: Option<Box<Schema>>,

    pub(crate) preserve_unknown_fields: bool,
    pub(crate) embedded_resource: bool,
    pub(crate) int_or_string: bool,
    pub(crate) rules: Vec<Rule>,

    /// The field or type that this node was derived from. Never written to a manifest.
    pub(crate) origin: Option<Origin>,
    /// The end of the description that only repeats the keywords. Never written apart from it.
    pub(crate) notes: Option<String>,
    /// It is nullable, but its Rust type leaves `None` out. Never written to a manifest.
    pub(crate) never_writes_null: bool,
    /// The Rust struct or enum that this node describes. Never written to a manifest.
    pub(crate) type_name: Option<String>,
}

/// The value of `additionalProperties`.
#[derive(Clone, Debug)]
pub(crate) enum Additional {
    Allowed(bool),
    Schema(Box<Schema>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ExternalDocs {
    pub(crate) url: String,
    pub(crate) description: Option<String>,
}

/// One entry of `x-kubernetes-validations`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rule {
    pub(crate) expression: String,
    pub(crate) message: Option<String>,
    pub(crate) message_expression: Option<String>,
    pub(crate) reason: Option<Reason>,
    pub(crate) field_path: Option<String>,
    /// The server tells `Some(false)` from `None`.
    pub(crate) optional_old_self: Option<bool>,
    /// The rule refuses nothing that the keywords admit. Never written to a manifest.
    pub(crate) only_explains: bool,
    /// Where the rule was written, which may differ from where its node was.
    pub(crate) origin: Option<Origin>,
}

impl Schema {
    pub(crate) fn of_type(ty: Type) -> Self {
        Self { ty: Some(ty), ..Self::default() }
    }

    /// The schema of an object's field `key`, whether that is a property or a map's entry.
    pub(crate) fn member(&self, key: &str) -> Option<&Self> {
        self.properties.get(key).or_else(|| self.values())
    }

    /// `kubectl explain` takes the type from a lone entry of `allOf`, and so would show `<Object>`.
    pub(crate) fn keep_type_for_explain(&mut self) {
        if self.all_of.len() == 1 && self.ty.is_some_and(|ty| ty != Type::Object) {
            self.all_of.push(Self::default());
        }
    }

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

    /// In their order, those that `name` may be a typo for. Of an ordinary schema, that is all.
    pub(crate) fn property_names_near(&self, name: &str) -> Vec<&str> {
        let before = self.properties.range::<str, _>((Unbounded, Excluded(name)));
        let first = before.rev().take(NEIGHBOURS).last().map_or(name, |(first, _)| first);
        let near = self.properties.range::<str, _>((Included(first), Unbounded));
        near.take(2 * NEIGHBOURS).map(|(name, _)| name.as_str()).collect_vec()
    }

    /// The default that the server fills in. It takes null for none.
    pub(crate) fn applied_default(&self) -> Option<&Json> {
        match &self.default {
            Some(Json::Null) => None,
            other => other.as_ref(),
        }
    }

    /// The schema of a field, of the items, or else of a map's values.
    #[cfg(feature = "tools")]
    pub(crate) fn child(&self, step: &super::Step) -> Option<&Self> {
        match step {
            super::Step::Property(name) => self.properties.get(name),
            super::Step::Items => self.items.as_deref(),
            _ => self.values(),
        }
    }

    /// The schema of a map's values.
    pub(crate) fn values(&self) -> Option<&Self> {
        match &self.additional_properties {
            Some(Additional::Schema(values)) => Some(values),
            _ => None,
        }
    }
}
