//! `crd-schema docs` and `crd-schema json-schema`.

use std::path::Path;

use super::crds::Crds;
use super::input::Input;
use super::out_dir::Files;
use super::report::{Report, Status, Stop, print, printable_json};
use super::{drift, out_dir};
use crate::model::{Code, Crd, Diagnostic, Severity};
use crate::tools::{Descriptions, reference, reference_pages};

pub(super) fn docs(
    input: &Input,
    descriptions: Descriptions,
    folder: Option<&Path>,
) -> Result<Status, Stop> {
    let crds = Crds::read_distinct(input)?.all;
    let Some(folder) = folder else {
        print(&reference(&crds, descriptions))?;
        return Ok(Status::Success);
    };
    let files = reference_pages(&crds, descriptions);
    out_dir::check_own(&folder.join("index.md"), "# API reference\n")?;
    out_dir::write(folder, &files)?;
    let findings = drift::stale(folder, &files, Severity::Warning);
    Report { findings, ..Report::default() }.print_to_stderr();
    Ok(Status::Success)
}

pub(super) fn json_schemas(input: &Input, folder: Option<&Path>) -> Result<Status, Stop> {
    let files = schema_files(&Crds::read_distinct(input)?.all)?;
    match folder {
        Some(folder) => out_dir::write(folder, &files)?,
        None => print(&only_schema(files)?)?,
    }
    Ok(Status::Success)
}

pub(super) fn schema_files(crds: &[Crd]) -> Result<Files, Diagnostic> {
    let mut files = Files::new();
    for (name, schema) in crds.iter().flat_map(Crd::to_json_schemas) {
        if files.contains_key(&name) {
            return Err(Diagnostic::error(
                Code::RepeatedCrd,
                format!("two CRDs would write `{name}`"),
            )
            .with_help("give each CRD of a group a kind of its own"));
        }
        files.insert(name, printable_json(&schema));
    }
    if files.is_empty() {
        return Err(Diagnostic::error(
            Code::NoServedVersion,
            "no version is served, so there is no schema",
        ));
    }
    Ok(files)
}

/// Standard output can hold one schema only.
pub(super) fn only_schema(files: Files) -> Result<String, Diagnostic> {
    if files.len() == 1 {
        return Ok(files.into_values().collect());
    }
    let message = format!("there are {} schemas, one for each served version", files.len());
    Err(Diagnostic::error(Code::NeedsOutDir, message)
        .with_help("add `--out-dir DIR` to write a file for each"))
}
