//! All of a manifest that lies around the schemas.

use std::collections::BTreeMap;

use super::decoder::{Decoder, present};
use crate::model::{
    Code, Column, ColumnType, Conversion, Crd, Diagnostic, Json, Metadata, Names, Scale, Schema,
    Scope, Service, Step, Type, Version, Webhook, tree_of, words,
};
use crate::server::validate::check_crd_metadata;

const API_VERSION: &str = "apiextensions.k8s.io/v1";
const KIND: &str = "CustomResourceDefinition";

words! {
    enum Strategy { None = "None", Webhook = "Webhook" }
}

impl Decoder {
    pub(super) fn crd(&mut self, document: &Json) -> Option<Crd> {
        self.type_meta(document)?;
        self.object(document, &["apiVersion", "kind", "metadata", "spec", "status"])?;
        let mut crd = Crd {
            metadata: self.field(document, "metadata", Self::metadata).unwrap_or_default(),
            group: String::new(),
            names: Names::default(),
            scope: Scope::Namespaced,
            versions: Vec::new(),
            conversion: Conversion::None,
            stored_versions: self.field(document, "status", Self::status).unwrap_or_default(),
            warnings: Vec::new(),
        };
        self.require(document, "spec", "add it, with `group`, `names`, `scope` and `versions`");
        self.field(document, "spec", |this, spec| this.spec(spec, &mut crd))?;
        self.report_empties(&crd);
        Some(crd)
    }

    fn type_meta(&mut self, document: &Json) -> Option<()> {
        let text = |key| document.get(key)?.as_str();
        let (api_version, kind) = (text("apiVersion"), text("kind"));
        let (key, message, help) = match (api_version, kind) {
            (Some(API_VERSION), Some(KIND)) => return Some(()),
            (Some("apiextensions.k8s.io/v1beta1"), Some(KIND)) => (
                "apiVersion",
                "Kubernetes has not served `apiextensions.k8s.io/v1beta1` since 1.22".to_owned(),
                format!(
                    "write `{API_VERSION}`, and move `validation` (as `schema`), `subresources` \
                     and `additionalPrinterColumns` into each of `spec.versions`"
                ),
            ),
            (_, Some(KIND)) => (
                "apiVersion",
                "the document lacks the `apiVersion` of a CRD".to_owned(),
                format!("write `apiVersion: {API_VERSION}`"),
            ),
            (_, Some(other)) => (
                "kind",
                format!("the document is a `{other}`, not a CRD"),
                format!("give one document of `kind: {KIND}`"),
            ),
            (_, None) => {
                ("kind", "the document has no `kind`".to_owned(), format!("write `kind: {KIND}`"))
            }
        };
        self.refuse(key, Code::NotACrd, &message, &help);
        None
    }

    fn metadata(&mut self, value: &Json) -> Option<Metadata> {
        let mut dropped = self.entries(value)?.clone();
        // The model keeps the first three for `check`, and the server overwrites the others.
        for key in ["name", "labels", "annotations", "namespace", "generation", "managedFields"] {
            dropped.remove(key);
        }
        let faults = check_crd_metadata(Json::Object(dropped));
        for fault in faults {
            self.found.push(fault.recoded(Code::InvalidCrdMetadata));
        }
        if present(value, "generateName")
            .is_some_and(|prefix| *prefix != "".into() && Some(prefix) != value.get("name"))
        {
            let message = "a CRD's name is fixed, so it cannot be generated";
            self.refuse("generateName", Code::InvalidCrdMetadata, message, "remove `generateName`");
        }
        Some(Metadata {
            name: self.text_or_empty(value, "name"),
            labels: self.field(value, "labels", Self::text_map).unwrap_or_default(),
            annotations: self.field(value, "annotations", Self::text_map).unwrap_or_default(),
        })
    }

    fn text_map(&mut self, value: &Json) -> Option<BTreeMap<String, String>> {
        let keys = self.entries(value)?.keys();
        Some(tree_of(keys.map(|key| (key.clone(), self.text_or_empty(value, key)))))
    }

    fn status(&mut self, value: &Json) -> Option<Vec<String>> {
        self.object(
            value,
            &["conditions", "acceptedNames", "storedVersions", "observedGeneration"],
        )?;
        Some(self.texts(value, "storedVersions"))
    }

    fn spec(&mut self, value: &Json, crd: &mut Crd) -> Option<()> {
        self.object(
            value,
            &["group", "names", "scope", "versions", "conversion", "preserveUnknownFields"],
        )?;
        crd.group = self.text_or_empty(value, "group");
        crd.names = self.field(value, "names", Self::names).unwrap_or_default();
        self.require(value, "scope", "write `scope: Namespaced` or `scope: Cluster`");
        crd.scope = self.word(value, "scope", Scope::ALL, Scope::WORDS).unwrap_or(crd.scope);
        crd.versions = self.list(value, "versions", |this, version| {
            this.version(version).or_else(|| Some(Version::default()))
        });
        crd.conversion = self.field(value, "conversion", Self::conversion).unwrap_or_default();
        if self.flag(value, "preserveUnknownFields") {
            self.refuse(
                "preserveUnknownFields",
                Code::ForbiddenKey,
                "`preserveUnknownFields` cannot be true",
                "remove it, and put `x-kubernetes-preserve-unknown-fields: true` in the schema",
            );
        }
        Some(())
    }

    fn names(&mut self, value: &Json) -> Option<Names> {
        self.object(
            value,
            &["kind", "listKind", "plural", "singular", "shortNames", "categories"],
        )?;
        let kind = self.text_or_empty(value, "kind");
        let list_kind = if kind.is_empty() { String::new() } else { format!("{kind}List") };
        Some(Names {
            list_kind: self.text(value, "listKind").unwrap_or(list_kind),
            plural: self.text_or_empty(value, "plural"),
            singular: self.text(value, "singular").unwrap_or_else(|| kind.to_lowercase()),
            short_names: self.texts(value, "shortNames"),
            categories: self.texts(value, "categories"),
            kind,
        })
    }

    fn version(&mut self, value: &Json) -> Option<Version> {
        let keys = &[
            "name",
            "served",
            "storage",
            "deprecated",
            "deprecationWarning",
            "schema",
            "subresources",
            "additionalPrinterColumns",
            "selectableFields",
        ];
        self.object(value, keys)?;
        let name = self.text_or_empty(value, "name");
        let (status_subresource, scale) =
            self.field(value, "subresources", Self::subresources).unwrap_or_default();
        Some(Version {
            served: self.flag(value, "served"),
            storage: self.flag(value, "storage"),
            deprecated: self.flag(value, "deprecated"),
            deprecation_warning: self.field(value, "deprecationWarning", Self::string),
            schema: self.version_schema(value, &name),
            status_subresource,
            scale,
            columns: self.list(value, "additionalPrinterColumns", Self::column),
            selectable_fields: self.list(value, "selectableFields", |this, field| {
                this.object(field, &["jsonPath"])?;
                Some(this.text_or_empty(field, "jsonPath"))
            }),
            name,
            origin: None,
            authorship: Default::default(),
        })
    }

    fn version_schema(&mut self, version: &Json, name: &str) -> Schema {
        if self.reading == super::Reading::WithoutSchemas {
            return Schema::default();
        }
        let help = "every version needs `schema.openAPIV3Schema`; one that takes anything is \
            `{type: object, x-kubernetes-preserve-unknown-fields: true}`";
        self.require(version, "schema", help);
        let root = self.field(version, "schema", |this, holder| {
            this.object(holder, &["openAPIV3Schema"])?;
            this.require(holder, "openAPIV3Schema", help);
            present(holder, "openAPIV3Schema")
        });
        let (Some(root), Some(&Step::Index(index))) = (root, self.keys.steps().last()) else {
            return Schema { preserve_unknown_fields: true, ..Schema::of_type(Type::Object) };
        };
        let keys = std::mem::take(&mut self.keys);
        self.version = Some((index, name.to_owned()));
        let mut schema = Schema::default();
        self.schema(root, &mut schema);
        (self.version, self.keys) = (None, keys);
        schema
    }

    fn subresources(&mut self, value: &Json) -> Option<(bool, Option<Scale>)> {
        self.object(value, &["status", "scale"])?;
        let status = self.field(value, "status", |this, status| {
            for key in this.entries(status)?.keys() {
                this.refuse(
                    key,
                    Code::UnknownKey,
                    &format!("unknown key `{key}`"),
                    "write `status: {}`",
                );
            }
            Some(())
        });
        let scale = self.field(value, "scale", |this, scale| {
            this.object(scale, &["specReplicasPath", "statusReplicasPath", "labelSelectorPath"])?;
            Some(Scale {
                spec_path: this.text_or_empty(scale, "specReplicasPath"),
                status_path: this.text_or_empty(scale, "statusReplicasPath"),
                selector_path: this.text(scale, "labelSelectorPath"),
            })
        });
        Some((status.is_some(), scale))
    }

    fn column(&mut self, value: &Json) -> Option<Column> {
        self.object(value, &["name", "type", "format", "description", "priority", "jsonPath"])?;
        self.require(value, "type", "write string, integer, number, boolean or date");
        let ty = self.word(value, "type", ColumnType::ALL, ColumnType::WORDS);
        Some(Column {
            name: self.text_or_empty(value, "name"),
            // A string column can show anything, so the stand-in gives no second finding.
            ty: ty.unwrap_or(ColumnType::String),
            json_path: self.text_or_empty(value, "jsonPath"),
            format: self.text(value, "format"),
            priority: self.field(value, "priority", Self::int32).unwrap_or(0),
            description: self.text(value, "description"),
        })
    }

    fn conversion(&mut self, value: &Json) -> Option<Conversion> {
        self.object(value, &["strategy", "webhook"])?;
        self.require(value, "strategy", "write `strategy: None` or `strategy: Webhook`");
        let strategy = self.word(value, "strategy", Strategy::ALL, Strategy::WORDS);
        let webhook = self.field(value, "webhook", Self::webhook).unwrap_or_default();
        if strategy? == Strategy::Webhook {
            return Some(Conversion::Webhook(webhook));
        }
        let client = present(value, "webhook").and_then(|webhook| present(webhook, "clientConfig"));
        if client.is_some() || !webhook.review_versions.is_empty() {
            let finding =
                Diagnostic::error(Code::ForbiddenKey, "the strategy `None` takes no webhook")
                    .with_help("write `strategy: Webhook`, or remove `webhook`");
            self.report_at("webhook", finding);
        }
        None
    }

    fn webhook(&mut self, value: &Json) -> Option<Webhook> {
        self.object(value, &["clientConfig", "conversionReviewVersions"])?;
        let client = self.field(value, "clientConfig", |this, client| {
            this.object(client, &["url", "service", "caBundle"])?;
            Some(Webhook {
                url: this.field(client, "url", Self::string),
                service: this.field(client, "service", Self::service),
                ca_bundle: this.text(client, "caBundle"),
                review_versions: Vec::new(),
            })
        });
        let review_versions = self.texts(value, "conversionReviewVersions");
        Some(Webhook { review_versions, ..client.unwrap_or_default() })
    }

    fn service(&mut self, value: &Json) -> Option<Service> {
        self.object(value, &["namespace", "name", "path", "port"])?;
        Some(Service {
            namespace: self.text_or_empty(value, "namespace"),
            name: self.text_or_empty(value, "name"),
            path: self.field(value, "path", Self::string),
            port: self.field(value, "port", Self::int32),
        })
    }
}
