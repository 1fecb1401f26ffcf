//! `crd-schema import`.

use std::collections::HashMap;
use std::path::Path;

use super::crds::Crds;
use super::input::Input;
use super::out_dir;
use super::report::{Report, Status, Stop, print};
use crate::model::{Diagnostic, Error};
use crate::tools::{IMPORT_HEADER, Import};

pub(super) fn run(input: &Input, is_for_kube: bool, folder: Option<&Path>) -> Result<Status, Stop> {
    let crds = Crds::read_distinct(input)?;
    let sites: HashMap<_, _> = crds.all.iter().map(|crd| crd.name()).zip(&crds.sites).collect();
    let report = |findings: &[Diagnostic]| {
        let locate = |found: &Diagnostic| match found.subject().and_then(|name| sites.get(name)) {
            Some(site) => site.locate(found.clone()),
            None => found.clone(),
        };
        Report { findings: findings.iter().map(locate).collect(), ..Report::default() }
            .print_to_stderr();
    };
    let import = if is_for_kube { Import::for_kube(&crds.all) } else { Import::new(&crds.all) };
    let Ok(import) = import.inspect_err(|error: &Error| report(error.diagnostics())) else {
        return Ok(Status::Findings);
    };
    report(import.warnings());
    match folder {
        Some(folder) => {
            import
                .files
                .keys()
                .try_for_each(|name| out_dir::check_own(&folder.join(name), IMPORT_HEADER))?;
            out_dir::write(folder, &import.files)?;
        }
        None => print(&import.to_rust())?,
    }
    Ok(Status::Success)
}
