//! The JSON Schema of a whole object.

use std::collections::BTreeMap;

use super::Object;
use super::declared::{Position, Reader, annotations};
use crate::meaning::{ValueSet, recover};
use crate::model::{Crd, Json, RESOURCE_FIELDS, Version};
use crate::tools::file_name::file_name_part;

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

fn resource(crd: &Crd, version: &Version) -> Object {
    let root = &recover(&version.schema);
    let mut out = Reader::Server.value(root, Position::default()).with("type", "object");
    let mut properties = match out.0.remove("properties") {
        Some(Json::Object(properties)) => Object(properties),
        _ => Object::default(),
    };
    let api_version = format!("{}/{}", crd.group, version.name);
    for (name, value) in [("apiVersion", &api_version), ("kind", &crd.names.kind)] {
        let declared = root.members.get(name).map(|member| annotations(&member.set));
        let fixed = declared.unwrap_or_default().with("type", "string");
        properties.set(name, fixed.with("enum", Json::Array(vec![value.as_str().into()])));
    }
    properties.set("metadata", named(Reader::Server.metadata(root, false)));
    if let Some(status) = root.members.get("status").filter(|_| version.status_subresource) {
        properties.set("status", field_names(&status.set, false));
    }
    out.set("properties", properties);
    let missing = RESOURCE_FIELDS.map(Json::from).into_iter().filter(
        |name| !matches!(out.0.get("required"), Some(Json::Array(known)) if known.contains(name)),
    );
    out.append("required", missing.collect());
    out.0.entry("title".to_owned()).or_insert_with(|| crd.names.kind.as_str().into());
    out
}

fn named(mut metadata: Object) -> Object {
    let has = |name: &str| Object::of("required", Json::Array(vec![name.into()]));
    let name = Object::of("type", "string")
        .with("pattern", SUBDOMAIN)
        .with("maxLength", Json::Integer(253));
    let by_name = has("name").with("properties", Object::of("name", name));
    metadata
        .and(Object::of("anyOf", Json::Array(vec![by_name.into(), has("generateName").into()])));
    metadata
}

/// For a status that only its subresource can write: the server looks through a manifest's status
/// for unknown fields, and then drops it unjudged.
fn field_names(set: &ValueSet, open: bool) -> Object {
    let open = open || set.keeps_unknown;
    let mut out = annotations(set);
    let properties = set
        .members
        .iter()
        .map(|(name, member)| (name.clone(), field_names(&member.set, false).into()));
    if !set.members.is_empty() {
        out.set("properties", Json::Object(properties.collect()));
    }
    out.set_some("items", set.items.as_deref().map(|items| field_names(items, open).into()));
    match &set.values {
        Some(values) => out.set("additionalProperties", field_names(values, false)),
        None if open || set.is_embedded || set.is_closed => {}
        None => out.set("additionalProperties", Json::Bool(false)),
    }
    out
}
