//! The keys of a manifest, in the order in which people read them.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{
    Additional, Column, Conversion, Crd, Document, ExternalDocs, Keyword, Rule, Schema, Version,
    Webhook,
};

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

fn list<'a, T>(items: &'a [T], each: fn(&'a T) -> Document<'a>) -> Entry<'a> {
    let mut list = Vec::with_capacity(items.len());
    for item in items {
        list.push(each(item));
    }
    Document::List(list).unless_empty()
}

fn texts(items: &[String]) -> Entry<'_> {
    list(items, |item| Document::Text(item))
}

fn map<'a, T>(entries: &'a BTreeMap<String, T>, each: fn(&'a T) -> Document<'a>) -> Entry<'a> {
    let mut map = Vec::with_capacity(entries.len());
    for (key, value) in entries {
        map.push((key.as_str(), each(value)));
    }
    Document::Map(map).unless_empty()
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

fn external_docs(docs: &ExternalDocs) -> Document<'_> {
    Document::of([("url", text(&docs.url)), ("description", optional(&docs.description))])
}

fn additional(additional: &Additional) -> Document<'_> {
    match additional {
        Additional::Allowed(allowed) => Document::Bool(*allowed),
        Additional::Schema(values) => values.document(),
    }
}

impl Schema {
    pub(crate) fn document(&self) -> Document<'_> {
        let keywords = self.keywords();
        let mut entries = Vec::with_capacity(keywords.len());
        for keyword in keywords.iter() {
            if let Some(value) = self.value_of(keyword) {
                entries.push((keyword.as_str(), value));
            }
        }
        Document::Map(entries)
    }

    fn value_of(&self, keyword: Keyword) -> Entry<'_> {
        match keyword {
            Keyword::Title => optional(&self.title),
            Keyword::Description => optional(&self.description),
            Keyword::ExternalDocs => self.external_docs.as_ref().map(external_docs),
            Keyword::Type => self.ty.and_then(|ty| text(ty.as_str())),
            Keyword::Format => optional(&self.format),
            Keyword::Nullable => flag(self.nullable),
            Keyword::Default => self.default.as_ref().map(Document::from),
            Keyword::Example => self.example.as_ref().map(Document::from),
            Keyword::Enum => list(&self.enum_values, Document::from),
            Keyword::Minimum => self.minimum.map(Document::number),
            Keyword::ExclusiveMinimum => flag(self.exclusive_minimum),
            Keyword::Maximum => self.maximum.map(Document::number),
            Keyword::ExclusiveMaximum => flag(self.exclusive_maximum),
            Keyword::MultipleOf => self.multiple_of.map(Document::number),
            Keyword::MinLength => self.min_length.map(Document::Integer),
            Keyword::MaxLength => self.max_length.map(Document::Integer),
            Keyword::Pattern => optional(&self.pattern),
            Keyword::MinItems => self.min_items.map(Document::Integer),
            Keyword::MaxItems => self.max_items.map(Document::Integer),
            Keyword::MinProperties => self.min_properties.map(Document::Integer),
            Keyword::MaxProperties => self.max_properties.map(Document::Integer),
            Keyword::IntOrString => flag(self.int_or_string),
            Keyword::EmbeddedResource => flag(self.embedded_resource),
            Keyword::PreserveUnknownFields => flag(self.preserve_unknown_fields),
            Keyword::ListType => self.list_type.and_then(|ty| text(ty.as_str())),
            Keyword::ListMapKeys => texts(&self.list_map_keys),
            Keyword::MapType => self.map_type.and_then(|ty| text(ty.as_str())),
            Keyword::Required => texts(&self.required),
            Keyword::Properties => map(&self.properties, Self::document),
            Keyword::AdditionalProperties => self.additional_properties.as_ref().map(additional),
            Keyword::Items => self.items.as_deref().map(Self::document),
            Keyword::AllOf => list(&self.all_of, Self::document),
            Keyword::AnyOf => list(&self.any_of, Self::document),
            Keyword::OneOf => list(&self.one_of, Self::document),
            Keyword::Not => self.not.as_deref().map(Self::document),
            Keyword::Validations => list(&self.rules, rule),
        }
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
