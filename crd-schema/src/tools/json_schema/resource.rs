//! The JSON Schema of a whole object.

use std::collections::BTreeMap;

use super::Keywords;
use super::groups::prepared;
use super::node::{Place, Reader, annotations};
use crate::model::{Crd, Json, Schema, Version};

const SUBDOMAIN: &str = r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$";

impl Crd {
    /// A standard JSON Schema for each served version, for editors and kubeconform.
    ///
    /// The keys are relative file names, such as `example.com/scaler_v1.json`.
    ///
    /// ```
    /// fn export(crd: &crd_schema::Crd) {
    ///     for (file, schema) in crd.to_json_schemas() {
    ///         println!("{file}: {} bytes", schema.len());
    ///     }
    /// }
    /// ```
    pub fn to_json_schemas(&self) -> BTreeMap<String, String> {
        let file = |version: &Version| {
            let [group, kind, version] =
                [&self.group, &self.names.kind, &version.name].map(|name| file_name_part(name));
            format!("{group}/{kind}_{version}.json")
        };
        let served = self.versions.iter().filter(|version| version.served);
        served.map(|version| (file(version), resource(self, version).into_file())).collect()
    }
}

/// Changes no valid name but for its case. An unchecked one must not lead out of the folder.
fn file_name_part(name: &str) -> String {
    let safe = name.chars().enumerate().map(|(position, c)| match c {
        'a'..='z' | 'A'..='Z' | '0'..='9' | '-' => c.to_ascii_lowercase(),
        '.' if position > 0 => c,
        _ => '_',
    });
    if name.is_empty() { "_".to_owned() } else { safe.collect() }
}

fn resource(crd: &Crd, version: &Version) -> Keywords {
    let root = &prepared(&version.schema);
    let mut out = Reader::Server.value(root, Place::default()).with("type", "object");
    let mut properties = match out.0.remove("properties") {
        Some(Json::Object(properties)) => Keywords(properties),
        _ => Keywords::default(),
    };
    let api_version = format!("{}/{}", crd.group, version.name);
    for (name, value) in [("apiVersion", &api_version), ("kind", &crd.names.kind)] {
        let declared = root.properties.get(name).map(|node| annotations(node, Place::default()));
        let fixed = declared.unwrap_or_default().with("type", "string");
        properties.set(name, fixed.with("enum", Json::Array(vec![value.as_str().into()])));
    }
    properties.set("metadata", named(Reader::Server.metadata(root, false)));
    if let Some(status) = root.properties.get("status").filter(|_| version.status_subresource) {
        properties.set("status", field_names(status, false));
    }
    out.set("properties", properties);
    let missing = ["apiVersion", "kind", "metadata"].map(Json::from).into_iter().filter(
        |name| !matches!(out.0.get("required"), Some(Json::Array(known)) if known.contains(name)),
    );
    out.append("required", missing.collect());
    out.0.entry("title".to_owned()).or_insert_with(|| crd.names.kind.as_str().into());
    out
}

fn named(mut metadata: Keywords) -> Keywords {
    let has = |name: &str| Keywords::of("required", Json::Array(vec![name.into()]));
    let name = Keywords::of("type", "string")
        .with("pattern", SUBDOMAIN)
        .with("maxLength", Json::Integer(253));
    let by_name = has("name").with("properties", Keywords::of("name", name));
    metadata
        .and(Keywords::of("anyOf", Json::Array(vec![by_name.into(), has("generateName").into()])));
    metadata
}

/// For a status that only its subresource can write: the server looks through a manifest's status
/// for unknown fields, and then drops it unjudged.
fn field_names(node: &Schema, open: bool) -> Keywords {
    let open = open || node.preserve_unknown_fields;
    let mut out = annotations(node, Place::default());
    let properties = node
        .properties
        .iter()
        .map(|(name, child)| (name.clone(), field_names(child, false).into()));
    if !node.properties.is_empty() {
        out.set("properties", Json::Object(properties.collect()));
    }
    out.set_some("items", node.items.as_deref().map(|items| field_names(items, open).into()));
    match node.values() {
        Some(values) => out.set("additionalProperties", field_names(values, false)),
        None if open || node.embedded_resource || node.additional_properties.is_some() => {}
        None => out.set("additionalProperties", Json::Bool(false)),
    }
    out
}
