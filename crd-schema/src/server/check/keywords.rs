//! Which keywords a node uses.

use crate::model::{Schema, Type};

pub(super) const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";
pub(super) const EMBEDDED: &str = "x-kubernetes-embedded-resource";
pub(super) const INT_OR_STRING: &str = "x-kubernetes-int-or-string";
pub(super) const LIST_TYPE: &str = "x-kubernetes-list-type";
pub(super) const LIST_KEYS: &str = "x-kubernetes-list-map-keys";
pub(super) const MAP_TYPE: &str = "x-kubernetes-map-type";
pub(super) const RULES: &str = "x-kubernetes-validations";

/// Leaves out `example` and `externalDocs`, which the server allows anywhere.
pub(super) fn used(node: &Schema) -> impl Iterator<Item = &'static str> + use<> {
    let all = [
        ("type", node.ty.is_some()),
        ("title", node.title.as_ref().is_some_and(|text| !text.is_empty())),
        ("description", node.description.as_ref().is_some_and(|text| !text.is_empty())),
        ("format", node.format.is_some()),
        ("nullable", node.nullable),
        ("default", node.default.is_some()),
        ("enum", !node.enum_values.is_empty()),
        ("minimum", node.minimum.is_some()),
        ("exclusiveMinimum", node.exclusive_minimum),
        ("maximum", node.maximum.is_some()),
        ("exclusiveMaximum", node.exclusive_maximum),
        ("multipleOf", node.multiple_of.is_some()),
        ("minLength", node.min_length.is_some()),
        ("maxLength", node.max_length.is_some()),
        ("pattern", node.pattern.is_some()),
        ("items", node.items.is_some()),
        ("minItems", node.min_items.is_some()),
        ("maxItems", node.max_items.is_some()),
        ("properties", !node.properties.is_empty()),
        ("required", !node.required.is_empty()),
        ("additionalProperties", node.additional_properties.is_some()),
        ("minProperties", node.min_properties.is_some()),
        ("maxProperties", node.max_properties.is_some()),
        ("allOf", !node.all_of.is_empty()),
        ("anyOf", !node.any_of.is_empty()),
        ("oneOf", !node.one_of.is_empty()),
        ("not", node.not.is_some()),
        (PRESERVE, node.preserve_unknown_fields),
        (EMBEDDED, node.embedded_resource),
        (INT_OR_STRING, node.int_or_string),
        (LIST_TYPE, node.list_type.is_some()),
        (LIST_KEYS, !node.list_map_keys.is_empty()),
        (MAP_TYPE, node.map_type.is_some()),
        (RULES, !node.rules.is_empty()),
    ];
    all.into_iter().filter_map(|(keyword, used)| used.then_some(keyword))
}

/// The node's type, to follow "is".
pub(super) fn noun(node: &Schema) -> &'static str {
    match node.ty {
        Some(Type::Boolean) => "a boolean",
        Some(Type::Integer) => "an integer",
        Some(Type::Number) => "a number",
        Some(Type::String) => "a string",
        Some(Type::Array) => "a list",
        Some(Type::Object) if node.values().is_some() => "a map",
        Some(Type::Object) => "an object",
        None if node.int_or_string => "an integer or string",
        None => "a value of no fixed type",
    }
}
