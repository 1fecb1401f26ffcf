//! Translates a declared value and all below it.
//!
//! The server drops nulls and fills in defaults before it validates. A JSON Schema validator sees
//! the text as it was written, so each keyword is bent to give the same verdict on that text.

use super::Object;
use super::limits::{limits, type_names};
use super::narrowing::unless_null;
use crate::go::regex::for_json_schema;
use crate::meaning::ValueSet;
use crate::model::{Json, ListType, Schema, Types};

/// Whose treatment of values the schema stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reader {
    /// Fills in defaults.
    #[cfg_attr(not(feature = "tools"), expect(dead_code))]
    Server,
    /// Fills in nothing.
    Helm,
}

/// What a value's surroundings decide about it.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    /// Null may appear here even if the value is not nullable.
    pub(super) takes_null: bool,
    /// Unknown fields are kept, whatever the set says.
    pub(super) open: bool,
    /// Unknown fields are kept at every depth.
    pub(super) shared: bool,
}

impl Reader {
    #[inline]
    pub(super) fn value(self, set: &ValueSet, position: Position) -> Object {
        let takes_null = match set.is_nullable() {
            true => !set.limits.refuses_null || self == Self::Helm,
            false => position.takes_null,
        };
        let mut out = annotations(set);
        out.set_some("type", type_names(set.types, takes_null));
        out.and(limits(set, takes_null));
        if set.types.meets(Types::LIST) {
            self.add_items(set, position, &mut out);
        }
        if set.types.meets(Types::OBJECT) {
            self.add_fields(set, position, &mut out);
        }
        let conditions = self.conditions(set, Some(set));
        out.and(if takes_null { unless_null(conditions) } else { conditions });
        out
    }

    #[inline]
    pub(super) fn fills_in(self, set: &ValueSet) -> bool {
        self != Self::Helm && set.default.is_some()
    }

    #[inline]
    fn add_items(self, list: &ValueSet, position: Position, out: &mut Object) {
        if matches!(list.topology.list_type, Some(ListType::Set | ListType::Map)) {
            out.set("uniqueItems", Json::Bool(true));
        }
        if let Some(items) = &list.items {
            let open = position.open || list.keeps_unknown;
            let position = Position { takes_null: self.fills_in(items), open, ..position };
            out.set("items", self.value(items, position));
        }
    }

    #[inline]
    fn add_fields(self, set: &ValueSet, position: Position, out: &mut Object) {
        // A null would count towards `minProperties` here, and not once it is dropped.
        let least = set.limits.properties.min.filter(|least| *least > 0);
        let below = |takes_null| Position { takes_null, open: false, ..position };
        let (mut properties, mut required, mut filled) = (Object::default(), vec![], 0);
        for (name, member) in &set.members {
            let is_filled = self.fills_in(&member.set);
            let is_required = member.is_required() && !is_filled;
            let takes_null = is_filled || !is_required && least.is_none();
            properties.set(name, self.value(&member.set, below(takes_null)));
            required.extend(is_required.then(|| Json::from(name.as_str())));
            filled += i64::from(is_filled);
        }
        if set.is_embedded {
            for name in ["apiVersion", "kind"] {
                let declared = set.members.get(name);
                if declared.is_none() {
                    properties.set(
                        name,
                        Object::of("type", "string").with("minLength", Json::Integer(1)),
                    );
                }
                if declared
                    .is_none_or(|member| !member.is_required() && !self.fills_in(&member.set))
                {
                    required.push(name.into());
                }
            }
            properties.set("metadata", self.metadata(set, true));
        }
        if !properties.0.is_empty() {
            out.set("properties", properties);
        }
        out.append("required", required);
        out.set_some("minProperties", least.map(|least| Json::Integer((least - filled).max(0))));
        let is_open = set.keeps_unknown || position.open || position.shared;
        match &set.values {
            Some(values) => {
                out.set("additionalProperties", self.value(values, below(least.is_none())))
            }
            None if is_open && !set.is_closed => {}
            None => out.set("additionalProperties", Json::Bool(false)),
        }
    }

    /// The schema of a resource's `metadata`, with the limits that `resource` puts on it.
    #[inline]
    pub(super) fn metadata(self, resource: &ValueSet, takes_null: bool) -> Object {
        let types = |schema: &Schema, with_null| {
            let mut out = Object::default();
            out.set_some("type", schema.ty.and_then(|ty| type_names(Types::of(ty), with_null)));
            out
        };
        let known = &Schema::of_resource_fields().properties["metadata"];
        let mut fields = Object::default();
        for (name, field) in &known.properties {
            let mut out = types(field, true);
            out.set_some(
                "additionalProperties",
                field.values().map(|values| types(values, true).into()),
            );
            out.set_some("items", field.items.as_deref().map(|items| types(items, false).into()));
            fields.set(name, out);
        }
        let mut out = types(known, takes_null).with("properties", fields);
        out.set("additionalProperties", Json::Bool(false));
        if let Some(declared) = resource.members.get("metadata") {
            out.and(annotations(&declared.set));
            out.and(self.demands(&declared.set, Some(&declared.set)));
        }
        out
    }
}

#[inline]
pub(super) fn annotations(set: &ValueSet) -> Object {
    let (docs, mut out) = (&set.docs, Object::default());
    out.set_some("title", docs.title.as_deref().map(Json::from));
    out.set_some("default", set.default.as_ref().map(|default| default.value.clone()));
    out.append("examples", Vec::from_iter(docs.example.clone()));
    let mut paragraphs = Vec::from_iter(docs.description.clone());
    paragraphs.extend(docs.external_docs.as_ref().map(|link| format!("See {}", link.url)));
    let mut unchecked = vec![];
    for rule in set.unread_rules() {
        unchecked.push(rule.message.as_ref().unwrap_or(&rule.expression).clone());
    }
    if set.topology.list_type == Some(ListType::Map) {
        unchecked
            .push(format!("no two items have the same {}", set.topology.list_keys.join(" and ")));
    }
    for pattern in &set.limits.patterns {
        unchecked.extend(for_json_schema(pattern).is_none().then(|| format!("matches {pattern}")));
    }
    if !unchecked.is_empty() {
        paragraphs
            .push(format!("Rules that this schema cannot check:\n- {}", unchecked.join("\n- ")));
    }
    if !paragraphs.is_empty() {
        out.set("description", Json::String(paragraphs.join("\n\n")));
    }
    out
}
