//! Translates one node and all below it.
//!
//! The server drops nulls and fills in defaults before it validates. A JSON Schema validator sees
//! the text as it was written, so each keyword is bent to give the same verdict on that text.

use std::collections::BTreeSet;

use super::{Keywords, formats};
use crate::go::regex::for_json_schema;
use crate::model::{Additional, Json, ListType, Schema, Type, Types, tree_of};
use crate::server::validate::admits;

/// Whose treatment of values the schema stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reader {
    /// Fills in defaults.
    #[cfg_attr(not(feature = "tools"), expect(dead_code))]
    Server,
    /// Fills in nothing.
    Helm,
}

/// What a node's surroundings decide about it.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    /// Null may stand here even if the node is not nullable.
    pub(super) takes_null: bool,
    /// Unknown fields are kept, whatever the node says.
    pub(super) open: bool,
    /// Unknown fields are kept at every depth.
    pub(super) shared: bool,
    /// The node's default is not one for users to see.
    hides_default: bool,
}

impl Place {
    pub(super) fn shared(self) -> Self {
        Self { shared: true, ..self }
    }
}

impl Reader {
    pub(super) fn value(self, node: &Schema, place: Place) -> Keywords {
        // The server holds even a nullable null against `enum`, and never finds it there.
        let takes_null = match node.nullable {
            true => node.enum_values.is_empty() || self == Self::Helm,
            false => place.takes_null,
        };
        let kinds = node.kinds();
        let mut out = annotations(node, place);
        out.set_some("type", type_names(kinds, takes_null));
        out.and(limits(node, takes_null));
        if kinds.has(Type::Array) {
            self.add_items(node, place, &mut out);
        }
        if kinds.has(Type::Object) {
            self.add_fields(node, place, &mut out);
        }
        let junctors = self.junctors(node, Some(node));
        out.and(if takes_null { unless_null(junctors) } else { junctors });
        out
    }

    fn fills_in(self, node: &Schema) -> bool {
        self != Self::Helm && node.default.is_some()
    }

    fn add_items(self, list: &Schema, place: Place, out: &mut Keywords) {
        if matches!(list.list_type, Some(ListType::Set | ListType::Map)) {
            out.set("uniqueItems", Json::Bool(true));
        }
        let Some(items) = list.items.as_deref() else { return };
        let guarded = list.guards_against_null();
        let unchecked = items.ty.is_none() && !items.int_or_string && items.enum_values.is_empty();
        let place = Place {
            takes_null: !guarded && (unchecked || self.fills_in(items)),
            open: place.open || list.preserve_unknown_fields,
            shared: place.shared,
            hides_default: guarded,
        };
        out.set("items", self.value(items, place));
    }

    fn add_fields(self, node: &Schema, place: Place, out: &mut Keywords) {
        let filled = |name: &str| node.properties.get(name).is_some_and(|it| self.fills_in(it));
        let mut required: BTreeSet<&str> =
            tree_of(node.required.iter().map(String::as_str).filter(|name| !filled(name)));
        // A null would count towards `minProperties` here, and not once it is dropped.
        let counted = node.min_properties.is_some_and(|least| least > 0);
        let below = |takes_null| Place { takes_null, shared: place.shared, ..Place::default() };

        let mut properties = Keywords::default();
        for (name, child) in &node.properties {
            let takes_null = filled(name) || !(counted || required.contains(name.as_str()));
            properties.set(name, self.value(child, below(takes_null)));
        }
        if node.embedded_resource {
            for name in ["apiVersion", "kind"] {
                let text = || Keywords::of("type", "string").with("minLength", Json::Integer(1));
                properties.0.entry(name.to_owned()).or_insert_with(|| text().into());
                required.extend((!filled(name)).then_some(name));
            }
            properties.set("metadata", self.metadata(node, true));
        }
        if !properties.0.is_empty() {
            out.set("properties", properties);
        }
        out.append("required", required.into_iter().map(Json::from).collect());
        if let Some(least) = node.min_properties.filter(|_| counted) {
            let given = node.properties.values().filter(|child| self.fills_in(child)).count();
            out.set("minProperties", Json::Integer((least - given as i64).max(0)));
        }

        let open = node.preserve_unknown_fields || place.open || place.shared;
        match &node.additional_properties {
            Some(Additional::Schema(values)) => {
                out.set("additionalProperties", self.value(values, below(!counted)));
            }
            Some(Additional::Allowed(true)) => {}
            None if open => {}
            _ => out.set("additionalProperties", Json::Bool(false)),
        }
    }

    /// The schema of a resource's `metadata`, with the limits that `resource` puts on it.
    pub(super) fn metadata(self, resource: &Schema, takes_null: bool) -> Keywords {
        let or_null = |ty| Keywords::of("type", Json::Array(vec![Json::from(ty), "null".into()]));
        let mut fields = Keywords::default();
        for (ty, names) in [
            ("string", "name generateName namespace uid resourceVersion selfLink"),
            ("string", "creationTimestamp deletionTimestamp"),
            ("integer", "generation deletionGracePeriodSeconds"),
        ] {
            names.split(' ').for_each(|name| fields.set(name, or_null(ty)));
        }
        for name in ["labels", "annotations"] {
            fields.set(name, or_null("object").with("additionalProperties", or_null("string")));
        }
        for (name, ty) in
            [("finalizers", "string"), ("ownerReferences", "object"), ("managedFields", "object")]
        {
            fields.set(name, or_null("array").with("items", Keywords::of("type", ty)));
        }
        let mut out =
            Keywords::of("properties", fields).with("additionalProperties", Json::Bool(false));
        out.set_some("type", type_names(Types::of(Type::Object), takes_null));
        if let Some(declared) = resource.properties.get("metadata") {
            out.and(annotations(declared, Place::default()));
            out.and(self.arm(declared, Some(declared)));
        }
        out
    }

    /// `outer` is the node that declares the value which `node` speaks of, if one does.
    fn junctors(self, node: &Schema, outer: Option<&Schema>) -> Keywords {
        let arm = |arm: &Schema| Json::from(self.arm(arm, outer));
        let mut out = Keywords::default();
        out.append("allOf", node.conditions().map(arm).collect());
        out.append("anyOf", node.alternatives().iter().map(arm).collect());
        out.append("oneOf", node.one_of.iter().map(arm).collect());
        out.set_some("not", node.negated().map(arm));
        out
    }

    fn arm(self, arm: &Schema, outer: Option<&Schema>) -> Keywords {
        let mut out = limits(arm, false);
        if !arm
            .own_kinds()
            .covers(outer.filter(|it| it.ty.is_some()).map_or(Types::NOT_NULL, Schema::own_kinds))
        {
            out.set_some("type", type_names(arm.own_kinds(), false));
        }
        let declared = |name: &str| {
            outer.and_then(|outer| outer.properties.get(name).or_else(|| outer.values()))
        };
        let default = |name: &str| outer?.properties.get(name).filter(|it| it.default.is_some());
        let drops_null = |name: &str| declared(name).is_some_and(|child| !child.nullable);

        let mut required: BTreeSet<&str> = (arm.required.iter().map(String::as_str))
            .filter(|name| !default(name).is_some_and(|child| self.fills_in(child)))
            .collect();
        let mut properties = Keywords::default();
        for (name, child) in &arm.properties {
            let default = default(name).and_then(|declared| declared.default.as_ref());
            if default.is_some_and(|default| !admits(child, [default])) {
                required.insert(name);
            }
            let null_passes = match drops_null(name) {
                true => !required.contains(name.as_str()),
                false => child.enum_values.is_empty(),
            };
            properties.set(name, self.arm_child(child, declared(name), null_passes));
        }
        for name in required.iter().filter(|name| drops_null(name)) {
            properties.0.entry((*name).to_owned()).or_insert_with(|| not_null().into());
        }
        out.append("required", required.into_iter().map(Json::from).collect());
        if !properties.0.is_empty() {
            out.set("properties", properties);
        }
        if let Some(items) = arm.items.as_deref() {
            let declared = outer.and_then(|outer| outer.items.as_deref());
            out.set("items", self.arm_child(items, declared, items.enum_values.is_empty()));
        }
        out.and(self.junctors(arm, outer));
        out
    }

    /// A property or the items of an arm: unlike the arm itself, these can meet a null.
    fn arm_child(self, child: &Schema, outer: Option<&Schema>, null_passes: bool) -> Keywords {
        if child.means_unset() && null_passes {
            return Keywords::of("type", "null");
        }
        let mut out = self.arm(child, outer);
        let has = |keywords: &[&str]| keywords.iter().any(|keyword| out.0.contains_key(*keyword));
        if null_passes && has(&["type", "enum", "allOf", "anyOf", "oneOf", "not"]) {
            return unless_null(out);
        }
        if !null_passes && !has(&["type", "enum"]) {
            out.and(not_null());
        }
        out
    }
}

fn not_null() -> Keywords {
    Keywords::of("not", Keywords::of("type", "null"))
}

fn unless_null(keywords: Keywords) -> Keywords {
    if keywords.0.is_empty() {
        keywords
    } else {
        Keywords::of("if", not_null()).with("then", keywords)
    }
}

fn type_names(kinds: Types, with_null: bool) -> Option<Json> {
    let mut names: Vec<Json> = kinds.types().into_iter().map(|ty| ty.as_str().into()).collect();
    names.extend(with_null.then(|| "null".into()));
    match names.len() {
        _ if kinds == Types::NOT_NULL && with_null => None,
        // The list may not be empty, and nothing but null gets past a node without a type.
        0 => Some("null".into()),
        1 => names.pop(),
        _ => Some(Json::Array(names)),
    }
}

pub(super) fn annotations(node: &Schema, place: Place) -> Keywords {
    let mut out = Keywords::default();
    out.set_some("title", node.title.as_deref().map(Json::from));
    out.set_some("default", node.default.clone().filter(|_| !place.hides_default));
    out.append("examples", node.example.iter().cloned().collect());

    let mut paragraphs: Vec<String> = node.description.iter().cloned().collect();
    paragraphs.extend(node.external_docs.iter().map(|docs| format!("See {}", docs.url)));
    let mut unchecked: Vec<String> = (node.rules.iter())
        .map(|rule| rule.message.as_ref().unwrap_or(&rule.expression).clone())
        .collect();
    if node.list_type == Some(ListType::Map) {
        unchecked.push(format!("no two items have the same {}", node.list_map_keys.join(" and ")));
    }
    let lost_pattern = node.pattern.iter().filter(|pattern| for_json_schema(pattern).is_none());
    unchecked.extend(lost_pattern.map(|pattern| format!("matches {pattern}")));
    if !unchecked.is_empty() {
        paragraphs
            .push(format!("Rules that this schema cannot check:\n- {}", unchecked.join("\n- ")));
    }
    if !paragraphs.is_empty() {
        out.set("description", Json::String(paragraphs.join("\n\n")));
    }
    out
}

/// The keywords that judge a value without looking inside it.
fn limits(node: &Schema, takes_null: bool) -> Keywords {
    let kinds = node.own_kinds();
    let mut out = Keywords::default();
    if !node.choices().is_empty() {
        // The metaschema wants no value twice.
        let mut seen = BTreeSet::new();
        let values = node.choices().iter().filter(|value| **value != Json::Null);
        let values = values.filter(|value| seen.insert(value.to_string())).cloned();
        match values.chain(takes_null.then_some(Json::Null)).collect::<Vec<_>>() {
            values if values.is_empty() => out.append("allOf", vec![Json::Bool(false)]),
            values => out.append("enum", values),
        }
    }
    if kinds.has(Type::Integer) {
        let lower = if node.exclusive_minimum { "exclusiveMinimum" } else { "minimum" };
        let upper = if node.exclusive_maximum { "exclusiveMaximum" } else { "maximum" };
        out.set_some(lower, node.minimum.map(Json::number));
        out.set_some(upper, node.maximum.map(Json::number));
        let says_more = |factor: &f64| *factor > 0.0 && (*factor != 1.0 || kinds.has(Type::Number));
        out.set_some("multipleOf", node.multiple_of.filter(says_more).map(Json::number));
    }
    for (ty, keyword, count) in [
        (Type::String, "minLength", node.min_length),
        (Type::String, "maxLength", node.max_length),
        (Type::Array, "minItems", node.min_items),
        (Type::Array, "maxItems", node.max_items),
        (Type::Object, "minProperties", node.min_properties),
        (Type::Object, "maxProperties", node.max_properties),
    ] {
        out.set_some(keyword, count.filter(|_| kinds.has(ty)).map(|it| Json::Integer(it.max(0))));
    }
    if kinds.has(Type::String) {
        let pattern = node.pattern.as_deref().and_then(for_json_schema);
        out.set_some("pattern", pattern.map(Json::String));
        out.and(node.format.as_deref().and_then(formats::equivalent).unwrap_or_default());
    }
    out
}
