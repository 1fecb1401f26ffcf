//! A chart's `values.schema.json`.

use std::fmt;

use super::Object;
use super::declared::{Position, Reader};
use crate::generate::schema_with_warnings;
use crate::go::regex::{Pattern, for_json_schema};
use crate::meaning::{Subject, ValueSet, recover};
use crate::model::{Code, Diagnostic, Error, Json, ListType, Type};
use crate::shape::CustomResourceSchema;

/// The contents of a chart's `values.schema.json`. Print it, or call `to_string`.
#[derive(Clone, Debug)]
pub struct HelmSchema {
    text: String,
    warnings: Vec<Diagnostic>,
}

impl HelmSchema {
    /// One warning for each rule of the type that Helm cannot check, and for each serde alias,
    /// which the schema does not list.
    #[inline]
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

impl fmt::Display for HelmSchema {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// The JSON Schema with which Helm checks a chart's values against `T`.
///
/// ```
/// #[derive(crd_schema::CustomResourceSchema)]
/// struct Values {
///     tag: String,
/// }
///
/// let schema = crd_schema::helm_schema_for::<Values>()?;
/// assert!(schema.warnings().is_empty());
/// print!("{schema}");
/// # Ok::<(), crd_schema::Error>(())
/// ```
pub fn helm_schema_for<T: CustomResourceSchema + ?Sized>() -> Result<HelmSchema, Error> {
    let (schema, warnings) = schema_with_warnings(T::SHAPE, Subject::HelmValues)?;
    values_schema(&recover(&schema), warnings)
}

/// A warning about a type as it holds for a chart's values, if it does.
#[inline]
fn for_values(warning: Diagnostic) -> Option<Diagnostic> {
    if warning.is(Code::AliasIsPruned) {
        let message =
            "the schema does not list this alias, so Helm refuses it or does not check its value";
        let help = "remove `#[serde(alias)]`, or give the old name a field or variant of its own";
        return Some(warning.reworded(message).with_help(help));
    }
    // Values are only ever read.
    (!warning.is(Code::WrittenButNotRead)).then_some(warning)
}

#[inline]
fn values_schema(root: &ValueSet, of_type: Vec<Diagnostic>) -> Result<HelmSchema, Error> {
    if !root.types.has(Type::Object) {
        let message = "a chart's values are a map, and this type is not written as one";
        let mistake = Diagnostic::error(Code::ValuesNotAnObject, message)
            .with_help("describe the values with a struct that has named fields");
        return Err(mistake.written_at(root.docs.origin).into());
    }
    let mut out = Reader::Helm.value(root, Position::default()).with("type", "object");
    // Helm hands every subchart a `global`, which holds the keys of other charts too.
    let global = match root.members.get("global") {
        Some(global) => {
            let position =
                Position { takes_null: !global.is_required(), open: false, shared: true };
            Reader::Helm.value(&global.set, position)
        }
        None => Object::of("description", "Values that Helm shares between charts."),
    };
    let properties = out.0.entry("properties".to_owned());
    if let Json::Object(properties) = properties.or_insert_with(|| Object::default().into()) {
        properties.insert("global".to_owned(), global.into());
    }
    let mut found = findings(root);
    for warning in of_type {
        found.extend(for_values(warning));
    }
    Ok(HelmSchema { text: out.into_file(), warnings: Error::unless_clean(found)? })
}

/// What Helm cannot check, and the patterns that it could not read.
#[inline]
fn findings(root: &ValueSet) -> Vec<Diagnostic> {
    let unchecked = |what: String| {
        Diagnostic::warning(Code::UncheckedByHelm, format!("Helm cannot check {what}"))
            .with_help("check it in a template, with `fail`; the schema only describes it")
    };
    let mut findings = Vec::new();
    root.walk_with_origins(&mut |set, path, origin| {
        let mut add =
            |finding: Diagnostic| findings.push(finding.at(path.clone()).written_at(origin));
        for rule in set.unread_rules() {
            add(unchecked(format!("the rule `{}`", rule.expression)).written_at(rule.origin));
        }
        if set.topology.list_type == Some(ListType::Map) {
            let keys = set.topology.list_keys.join("` and `");
            add(unchecked(format!("that no two items have the same `{keys}`")));
        }
        for pattern in
            set.limits.patterns.iter().filter(|pattern| for_json_schema(pattern).is_none())
        {
            add(match Pattern::compile(pattern) {
                Ok(_) => {
                    unchecked(format!("the pattern `{pattern}`, which JSON Schema cannot express"))
                }
                Err(error) => {
                    let message = format!("the pattern `{pattern}` is invalid: {error}");
                    Diagnostic::error(Code::InvalidPattern, message).with_help(error.fix())
                }
            });
        }
    });
    findings
}
