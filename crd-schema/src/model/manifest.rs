//! The keys of a manifest, in the order in which people read them.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::Document;
use crate::model::{Additional, Column, Conversion, Crd, Rule, Schema, Version, Webhook};

type Entry<'a> = Option<Document<'a>>;

fn text(value: &str) -> Entry<'_> {
    Some(Document::Text(value))
}

fn optional(value: &Option<String>) -> Entry<'_> {
    value.as_deref().map(Document::Text)
}

fn flag(set: bool) -> Entry<'static> {
    set.then_some(Document::Bool(true))
}

fn list<'a, T>(items: &'a [T], each: impl Fn(&'a T) -> Document<'a>) -> Entry<'a> {
    Document::List(items.iter().map(each).collect()).unless_empty()
}

fn texts(items: &[String]) -> Entry<'_> {
    list(items, |item| Document::Text(item))
}

fn map<'a, T>(entries: &'a BTreeMap<String, T>, each: impl Fn(&'a T) -> Document<'a>) -> Entry<'a> {
    Document::Map(entries.iter().map(|(key, value)| (&**key, each(value))).collect()).unless_empty()
}

impl Crd {
    pub(crate) fn document(&self) -> Document<'_> {
        let metadata = Document::of([
            ("name", text(&self.metadata.name)),
            ("labels", map(&self.metadata.labels, |value| Document::Text(value))),
            ("annotations", map(&self.metadata.annotations, |value| Document::Text(value))),
        ]);
        let names = Document::of([
            ("kind", text(&self.names.kind)),
            ("listKind", text(&self.names.list_kind)),
            ("plural", text(&self.names.plural)),
            ("singular", text(&self.names.singular)),
            ("shortNames", texts(&self.names.short_names)),
            ("categories", texts(&self.names.categories)),
        ]);
        let conversion = match &self.conversion {
            Conversion::None => None,
            Conversion::Webhook(settings) => Some(webhook(settings)),
        };
        let spec = Document::of([
            ("group", text(&self.group)),
            ("names", Some(names)),
            ("scope", text(self.scope.as_str())),
            ("conversion", conversion),
            ("versions", list(&self.versions, version)),
        ]);
        Document::of([
            ("apiVersion", text("apiextensions.k8s.io/v1")),
            ("kind", text("CustomResourceDefinition")),
            ("metadata", Some(metadata)),
            ("spec", Some(spec)),
        ])
    }
}

fn webhook(webhook: &Webhook) -> Document<'_> {
    let service = webhook.service.as_ref().map(|service| {
        Document::of([
            ("namespace", text(&service.namespace)),
            ("name", text(&service.name)),
            ("path", optional(&service.path)),
            ("port", service.port.map(|port| Document::Integer(port.into()))),
        ])
    });
    let client = Document::of([
        ("url", optional(&webhook.url)),
        ("service", service),
        ("caBundle", optional(&webhook.ca_bundle)),
    ]);
    let settings = Document::of([
        ("conversionReviewVersions", texts(&webhook.review_versions)),
        ("clientConfig", Some(client)),
    ]);
    Document::of([("strategy", text("Webhook")), ("webhook", Some(settings))])
}

fn version(version: &Version) -> Document<'_> {
    let scale = version.scale.as_ref().map(|scale| {
        Document::of([
            ("specReplicasPath", text(&scale.spec_path)),
            ("statusReplicasPath", text(&scale.status_path)),
            ("labelSelectorPath", optional(&scale.selector_path)),
        ])
    });
    let status = version.status_subresource.then(|| Document::Map(Vec::new()));
    let selectable =
        list(&version.selectable_fields, |path| Document::of([("jsonPath", text(path))]));
    Document::of([
        ("name", text(&version.name)),
        ("served", Some(Document::Bool(version.served))),
        ("storage", Some(Document::Bool(version.storage))),
        ("deprecated", flag(version.deprecated)),
        ("deprecationWarning", optional(&version.deprecation_warning)),
        ("subresources", Document::of([("status", status), ("scale", scale)]).unless_empty()),
        ("additionalPrinterColumns", list(&version.columns, column)),
        ("selectableFields", selectable),
        ("schema", Some(Document::of([("openAPIV3Schema", Some(version.schema.document()))]))),
    ])
}

fn column(column: &Column) -> Document<'_> {
    Document::of([
        ("name", text(&column.name)),
        ("type", text(column.ty.as_str())),
        ("format", optional(&column.format)),
        ("jsonPath", text(&column.json_path)),
        ("priority", (column.priority != 0).then(|| Document::Integer(column.priority.into()))),
        ("description", optional(&column.description)),
    ])
}

fn rule(rule: &Rule) -> Document<'_> {
    Document::of([
        ("rule", text(&rule.expression)),
        ("message", optional(&rule.message)),
        ("messageExpression", optional(&rule.message_expression)),
        ("reason", rule.reason.and_then(|reason| text(reason.as_str()))),
        ("fieldPath", optional(&rule.field_path)),
        ("optionalOldSelf", rule.optional_old_self.map(Document::Bool)),
    ])
}

impl Schema {
    pub(crate) fn document(&self) -> Document<'_> {
        let external_docs = self.external_docs.as_ref().map(|docs| {
            Document::of([("url", text(&docs.url)), ("description", optional(&docs.description))])
        });
        let additional = self.additional_properties.as_ref().map(|additional| match additional {
            Additional::Allowed(allowed) => Document::Bool(*allowed),
            Additional::Schema(values) => values.document(),
        });
        Document::of([
            ("title", optional(&self.title)),
            ("description", optional(&self.description)),
            ("externalDocs", external_docs),
            ("type", self.ty.and_then(|ty| text(ty.as_str()))),
            ("format", optional(&self.format)),
            ("nullable", flag(self.nullable)),
            ("default", self.default.as_ref().map(Document::from)),
            ("example", self.example.as_ref().map(Document::from)),
            ("enum", list(&self.enum_values, Document::from)),
            ("minimum", self.minimum.map(Document::number)),
            ("exclusiveMinimum", flag(self.exclusive_minimum)),
            ("maximum", self.maximum.map(Document::number)),
            ("exclusiveMaximum", flag(self.exclusive_maximum)),
            ("multipleOf", self.multiple_of.map(Document::number)),
            ("minLength", self.min_length.map(Document::Integer)),
            ("maxLength", self.max_length.map(Document::Integer)),
            ("pattern", optional(&self.pattern)),
            ("minItems", self.min_items.map(Document::Integer)),
            ("maxItems", self.max_items.map(Document::Integer)),
            ("minProperties", self.min_properties.map(Document::Integer)),
            ("maxProperties", self.max_properties.map(Document::Integer)),
            ("x-kubernetes-int-or-string", flag(self.int_or_string)),
            ("x-kubernetes-embedded-resource", flag(self.embedded_resource)),
            ("x-kubernetes-preserve-unknown-fields", flag(self.preserve_unknown_fields)),
            ("x-kubernetes-list-type", self.list_type.and_then(|ty| text(ty.as_str()))),
            ("x-kubernetes-list-map-keys", texts(&self.list_map_keys)),
            ("x-kubernetes-map-type", self.map_type.and_then(|ty| text(ty.as_str()))),
            ("required", texts(&self.required)),
            ("properties", map(&self.properties, Self::document)),
            ("additionalProperties", additional),
            ("items", self.items.as_deref().map(Self::document)),
            ("allOf", list(&self.all_of, Self::document)),
            ("anyOf", list(&self.any_of, Self::document)),
            ("oneOf", list(&self.one_of, Self::document)),
            ("not", self.not.as_deref().map(Self::document)),
            ("x-kubernetes-validations", list(&self.rules, rule)),
        ])
    }
}

impl Serialize for Crd {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.document().serialize(serializer)
    }
}

impl Serialize for Schema {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.document().serialize(serializer)
    }
}
