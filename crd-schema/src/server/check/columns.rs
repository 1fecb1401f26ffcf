//! What points into a version's objects: columns, the scale subresource and selectable fields.

use std::collections::HashSet;

use super::paths::{DeadEnd, fields_help, resolve};
use super::report::{CrdPath, Report, noun};
use crate::go::field_path::{Brackets, take_step};
use crate::go::json_path::Segment;
use crate::go::{json_path, scale_path};
use crate::model::text::listed;
use crate::model::{
    Code, Column, ColumnType, Crd, Release, Scale, Schema, Severity, Since, Type, Types, Version,
};

const COLUMN_FORMATS: [&str; 8] =
    ["int32", "int64", "float", "double", "byte", "date", "date-time", "password"];
const MAX_SELECTABLE_FIELDS: usize = 8;
const FIRST_WITH_SELECTABLE_FIELDS: Release = Since::SelectableFields.release();

pub(super) fn check(report: &mut Report, version: &Version) {
    for (index, entry) in version.columns.iter().enumerate() {
        let at = report.version_key("additionalPrinterColumns").index(index);
        column(report, entry, &version.schema, &at);
    }
    if let Some(paths) = &version.scale {
        scale(report, paths, &version.schema);
    }
    if !version.selectable_fields.is_empty() {
        selectable_fields(report, version);
    }
}

fn column(report: &mut Report, column: &Column, schema: &Schema, at: &CrdPath) {
    let Column { name, ty, json_path: path, .. } = column;
    if name.is_empty() {
        report.refusal(
            Code::InvalidColumn,
            at.key("name"),
            "the column has no name",
            "give it a heading, such as `Ready`",
        );
    }
    if let Some(format) =
        column.format.as_deref().filter(|name| !name.is_empty() && !COLUMN_FORMATS.contains(name))
    {
        let message = format!("the column `{name}` cannot have the format `{format}`");
        let help = format!("leave it out, or use {}", listed(COLUMN_FORMATS.iter(), "or"));
        report.refusal(Code::InvalidColumn, at.key("format"), &message, &help);
    }
    let at = at.key("jsonPath");
    if !path.starts_with('.') {
        let message = format!("the path of the column `{name}` must start with a dot");
        let meant = path.trim_start_matches(['{', '$', '.']).trim_end_matches('}');
        let help = format!("write `.{}`", if meant.is_empty() { "spec.field" } else { meant });
        return report.refusal(Code::InvalidColumn, at, &message, &help);
    }
    let segments = match json_path::parse(path) {
        Ok(segments) => segments,
        Err(error) => {
            let rule = error.explanation();
            let message =
                format!("the server cannot follow the path of the column `{name}`: {rule}");
            let help = r#"write it like `.spec.ports[0].name` or `.status.conditions[?(@.type=="Ready")].status`"#;
            return report.mistake(Code::InvalidColumn, at, &message, help);
        }
    };
    let what = format!("the column `{name}`");
    let Some(node) = target_of(report, schema, &segments, &what, &at) else { return };
    if node.nullable && !node.never_writes_null && *ty == ColumnType::String {
        let message = format!("{what} shows `<no value>` where `{path}` is null");
        let help = report.either(
            "give the field `#[serde(skip_serializing_if = \"Option::is_none\")]`",
            "remove `nullable` from the field, so that the server drops null",
        );
        let at = at.clone().written_at(node.origin);
        report.add(Severity::Warning, Code::PathToNull, at, &message, help);
    }
    if node.ty.is_some_and(|found| !ty.shows().has(found)) {
        let message = format!(
            "{what} has the type `{ty}`, but `{path}` is {}, so it stays empty",
            noun(node)
        );
        report.mistake(
            Code::PathToWrongType,
            at,
            &message,
            &format!("give the column the type `{}`", ColumnType::best_for(node)),
        );
    }
}

fn target_of<'a>(
    report: &mut Report,
    schema: &'a Schema,
    path: &[Segment],
    what: &str,
    at: &CrdPath,
) -> Option<&'a Schema> {
    let node = resolve(schema, path).unwrap_or_else(|DeadEnd { problem, help }| {
        report.mistake(
            Code::PathToNowhere,
            at.clone(),
            &format!("{what} points nowhere: {problem}"),
            &help,
        );
        None
    });
    node.filter(|node| !node.int_or_string)
}

fn scale(report: &mut Report, scale: &Scale, schema: &Schema) {
    let selector = scale.selector_path.as_ref().filter(|path| !path.is_empty());
    for (key, marker, path, starts, wanted) in [
        ("specReplicasPath", "spec_path", Some(&scale.spec_path), &[".spec."][..], Type::Integer),
        (
            "statusReplicasPath",
            "status_path",
            Some(&scale.status_path),
            &[".status."],
            Type::Integer,
        ),
        ("labelSelectorPath", "selector_path", selector, &[".status.", ".spec."], Type::String),
    ] {
        let Some(path) = path else { continue };
        let at = report.version_key("subresources").key("scale").key(key);
        let what = format!("the scale path `{}`", report.either(marker, key));
        let usual = format!(
            "{}{}",
            starts[0],
            if wanted == Type::String { "selector" } else { "replicas" }
        );
        if !starts.iter().any(|start| path.starts_with(start)) {
            let message = format!("{what} must start with {}", listed(starts.iter(), "or"));
            report.refusal(
                Code::InvalidScalePath,
                at,
                &message,
                &format!("write it like `{usual}`"),
            );
            continue;
        }
        let mut fields = Vec::new();
        for key in scale_path::keys(path) {
            fields.push(Segment::Field(key.to_owned()));
        }
        let node = target_of(report, schema, &fields, &what, &at);
        if node.is_some_and(|node| node.nullable && !node.never_writes_null) {
            let message = format!("{what} points at `{path}`, where the server refuses null");
            let help = report
                .either("take the `Option` off the field", "remove `nullable` from the field");
            report.add(Severity::Warning, Code::PathToNull, at.clone(), &message, help);
        }
        if let Some(node) = node.filter(|node| node.ty.is_some_and(|ty| ty != wanted)) {
            let message = format!("{what} points at `{path}`, which is {}", noun(node));
            let help = match wanted {
                Type::String => "point it at a string that holds a selector, such as `app=web`",
                _ => "point it at an integer",
            };
            report.mistake(Code::PathToWrongType, at, &message, help);
        }
    }
}

fn selectable_fields(report: &mut Report, version: &Version) {
    let at = report.version_key("selectableFields");
    let mut severity = Severity::Error;
    if report.target < FIRST_WITH_SELECTABLE_FIELDS {
        let message = format!(
            "Kubernetes {} drops selectable fields; they work from {FIRST_WITH_SELECTABLE_FIELDS}",
            report.target
        );
        let help = format!(
            "if your clusters allow, raise the target release: {}",
            FIRST_WITH_SELECTABLE_FIELDS.how_to_target()
        );
        report.add(Severity::Warning, Code::SelectableFieldsIgnored, at.clone(), &message, &help);
        severity = report.mistake_severity();
    }
    let mut seen = HashSet::new();
    for (index, path) in version.selectable_fields.iter().enumerate() {
        let found = match seen.insert(path.as_str()) {
            true => selectable_field(path, &version.schema),
            false => {
                Err(DeadEnd { problem: "it is listed twice".into(), help: "list it once".into() })
            }
        };
        if let Err(DeadEnd { problem, help }) = found {
            let message = format!("`{path}` cannot be a selectable field: {problem}");
            report.add(
                severity,
                Code::InvalidSelectableField,
                at.index(index).key("jsonPath"),
                &message,
                &help,
            );
        }
    }
    if seen.len() > MAX_SELECTABLE_FIELDS {
        let message = format!(
            "there are {} selectable fields, and {MAX_SELECTABLE_FIELDS} are allowed",
            seen.len()
        );
        report.add(
            severity,
            Code::InvalidSelectableField,
            at,
            &message,
            "select by labels for the rest",
        );
    }
}

/// The server moves a shared schema out of the versions, and then misses it in any version that
/// has selectable fields of its own.
pub(super) fn check_across_versions(report: &mut Report, crd: &Crd) {
    let differs = |pair: &[Version]| pair[0].selectable_fields != pair[1].selectable_fields;
    if let Some(before) = crd.versions.windows(2).position(differs)
        && crd.versions_share_a_schema()
    {
        let is_read = report.target >= FIRST_WITH_SELECTABLE_FIELDS;
        let severity = if is_read { Severity::Error } else { report.mistake_severity() };
        let at = CrdPath::of_keys("spec.versions").index(before + 1).key("selectableFields");
        let message = "the server refuses different selectable fields on versions that all have the same schema";
        let help = "give every version the same selectable fields in the same order, or let the \
            schemas differ, if only in a description";
        report.add(severity, Code::InvalidSelectableField, at, message, help);
    }
}

/// Unlike a column, a selectable field must be declared all the way.
fn selectable_field(mut path: &str, root: &Schema) -> Result<(), DeadEnd> {
    let dead_end =
        |problem: &str, help: &str| DeadEnd { problem: problem.into(), help: help.into() };
    let mut names = Vec::new();
    while !path.is_empty() || names.is_empty() {
        names.push(take_step(&mut path, Brackets::Refused).ok_or_else(|| {
            dead_end("it must be field names, each after a dot", "write it like `.spec.color`")
        })?);
    }
    if names[0] == "metadata" {
        return Err(dead_end(
            "it lies in `metadata`",
            "remove it: the name and the namespace are always selectable",
        ));
    }
    let mut node = root;
    for name in &names {
        node = node.member(name).ok_or_else(|| match node.ty {
            Some(Type::Array) => {
                dead_end("it leads into a list", "choose a field outside any list")
            }
            _ => dead_end(&format!("no field `{name}` is declared"), &fields_help(name, node)),
        })?;
    }
    match node.ty {
        Some(ty) if Types::of(ty).is_selectable() => Ok(()),
        _ => Err(dead_end(
            &format!("it is {}", noun(node)),
            "choose a string, an integer or a boolean",
        )),
    }
}
