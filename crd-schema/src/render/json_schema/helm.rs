//! A chart's `values.schema.json`.

use std::fmt;

use super::Keywords;
use super::node::{Place, Reader};
use crate::diagnostic::{Diagnostic, Error, codes};
use crate::model::{Json, ListType, Schema, Type};
use crate::pattern::portable;

codes! {
    enum Fault { NotAnObject = "values-not-an-object", Unchecked = "unchecked-by-helm" }
}

/// The contents of a chart's `values.schema.json`. Print it, or call `to_string`.
#[derive(Clone, Debug)]
pub struct HelmSchema {
    text: String,
    warnings: Vec<Diagnostic>,
}

impl HelmSchema {
    /// One warning for each rule of the type that Helm cannot check.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

impl fmt::Display for HelmSchema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// The JSON Schema that makes Helm check a chart's values.
pub fn helm_schema_for(schema: &Schema) -> Result<HelmSchema, Error> {
    values_schema(schema)
}

fn values_schema(root: &Schema) -> Result<HelmSchema, Error> {
    if !root.kinds().has(Type::Object) {
        let message = "a chart's values are a map, and this type is not written as one";
        let mistake = Diagnostic::error(Fault::NotAnObject, message)
            .with_help("describe the values with a struct that has named fields");
        return Err(mistake.written_at(root.origin).into());
    }
    let mut out = Reader::Helm.value(root, Place::default()).with("type", "object");
    // Helm hands every subchart a `global`, which holds the keys of other charts too.
    let global = match root.properties.get("global") {
        Some(declared) => {
            let mut place = Place::default().shared();
            place.takes_null = !root.required.iter().any(|name| name == "global");
            Reader::Helm.value(declared, place)
        }
        None => Keywords::of("description", "Values that Helm shares between charts."),
    };
    let properties = out.0.entry("properties".to_owned());
    if let Json::Object(properties) = properties.or_insert_with(|| Keywords::default().into()) {
        properties.insert("global".to_owned(), global.into());
    }
    Ok(HelmSchema { text: out.into_file(), warnings: unchecked(root) })
}

fn unchecked(root: &Schema) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    root.walk(&mut |visit| {
        let mut warn = |what: String, origin| {
            let warning =
                Diagnostic::warning(Fault::Unchecked, format!("Helm cannot check {what}"))
                    .with_help("check it in a template, with `fail`; the schema only describes it");
            warnings.push(warning.at(visit.path()).written_at(origin).written_at(visit.origin()));
        };
        for rule in &visit.node.rules {
            warn(format!("the rule `{}`", rule.expression), rule.origin);
        }
        if let Some(pattern) = visit.node.pattern.as_ref().filter(|it| portable(it).is_none()) {
            warn(format!("the pattern `{pattern}`, which JSON Schema has no syntax for"), None);
        }
        if visit.node.list_type == Some(ListType::Map) {
            let keys = visit.node.list_map_keys.join("` and `");
            warn(format!("that no two items have the same `{keys}`"), None);
        }
    });
    warnings
}
