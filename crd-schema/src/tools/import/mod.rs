//! Rust types from CRDs, such that the derive gives those CRDs back.
//!
//! The schemas are recovered and become [`model`] types, of which equal ones are [shared](sharing).
//! Each module then [names](naming) its types, and is [printed](print).

mod keys;
mod kubernetes;
mod model;
mod naming;
mod objects;
mod print;
mod resource;
mod rule_unions;
mod sharing;
#[cfg(all(test, feature = "cel"))]
mod tests;
mod unions;
mod values;
mod webhook;
mod words;

use std::collections::BTreeMap;

use model::{Flavour, Module};
#[cfg(feature = "cli")]
pub(crate) use print::HEADER;
use print::Printer;
use values::Importer;

use crate::generate::version_priority;
use crate::model::{Code, Crd, Diagnostic, Error, Release, Since};
use crate::server::check::{check_together, oldest_release};

/// Rust source for some CRDs: a module for each version, and a `bundle()` that gives them back.
///
/// ```
/// let crds = crd_schema::read_crds(
///     "
/// apiVersion: apiextensions.k8s.io/v1
/// kind: CustomResourceDefinition
/// metadata: {name: lamps.example.com}
/// spec:
///   group: example.com
///   scope: Namespaced
///   names: {kind: Lamp, plural: lamps}
///   versions:
///   - name: v1
///     served: true
///     storage: true
///     schema:
///       openAPIV3Schema:
///         type: object
///         properties:
///           spec:
///             type: object
///             required: [watts]
///             properties:
///               watts: {type: integer, minimum: 0, maximum: 100}
/// ",
/// )?;
/// let import = crd_schema::Import::new(&crds)?;
/// assert!(import.to_rust().contains("pub watts: u8,"));
/// assert!(import.warnings().is_empty());
/// # Ok::<(), crd_schema::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Import {
    whole: String,
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) files: BTreeMap<String, String>,
    warnings: Vec<Diagnostic>,
}

impl Import {
    /// The source needs only crd-schema, serde and serde_json. This fails on a CRD that no release
    /// of Kubernetes takes.
    pub fn new(crds: &[Crd]) -> Result<Self, Error> {
        Self::of(crds, Flavour::Plain)
    }

    /// Each spec also derives kube's `CustomResource`, and Kubernetes' own types come from
    /// k8s-openapi.
    pub fn for_kube(crds: &[Crd]) -> Result<Self, Error> {
        Self::of(crds, Flavour::Kube)
    }

    /// All of it as one file, which `include!` can take.
    pub fn to_rust(&self) -> String {
        self.whole.clone()
    }

    /// What is said by raw `keywords`, and what is left out.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    fn of(crds: &[Crd], flavour: Flavour) -> Result<Self, Error> {
        let release = needed_release(crds)?;
        // The order of the input must not show in the output.
        let mut crds = Vec::from_iter(crds);
        crds.sort_by_key(|crd| (crd.kind(), crd.group()));
        let mut versions = Vec::from_iter(crds.iter().flat_map(|crd| crd.versions()));
        versions.sort_by_key(|name| version_priority(name));
        versions.dedup();

        let (mut importer, mut names) = (Importer::new(flavour), words::Names::default());
        let mut modules = vec![];
        for (position, version) in versions.into_iter().enumerate() {
            importer.types.module = position;
            let resources = importer.resources(&crds, version);
            modules.push(Module { name: names.field(version, "version"), resources });
        }
        let Importer { types, mut warnings, .. } = importer;
        let webhook = webhook::shared(&crds, &mut warnings);
        let names = naming::names(&types, &modules, flavour);
        let printer =
            Printer { types: &types, names: &names, modules: &modules, flavour, release, webhook };
        Ok(Self { whole: printer.whole(), files: printer.files(), warnings })
    }
}

/// The oldest that takes all of the CRDs as they are meant.
fn needed_release(crds: &[Crd]) -> Result<Release, Error> {
    let (mut needed, mut errors) = (Release::default(), vec![]);
    for (position, crd) in crds.iter().enumerate() {
        match oldest_release(crd, Release::default()) {
            (Some(oldest), _) => needed = needed.max(oldest),
            (None, refusals) => errors.extend(refusals),
        }
        if crd.versions.iter().any(|version| !version.selectable_fields.is_empty()) {
            let mut later = Release::known().filter(|release| *release >= needed);
            needed =
                later.find(|release| Since::SelectableFields.holds_on(*release)).unwrap_or(needed);
        }
        if crds[..position].iter().any(|other| other.name() == crd.name()) {
            let twice = Diagnostic::error(Code::RepeatedCrd, "this CRD is given twice");
            errors.push(twice.with_help("give only one of the two").about(crd.name()));
        }
    }
    if errors.is_empty() {
        errors = check_together(crds);
        // A later release checks what an earlier one drops.
        let is_raised = needed != Release::default();
        errors.extend(crds.iter().filter(|_| is_raised).flat_map(|crd| crd.check(needed)));
    }
    Error::unless_clean(errors).map(|_| needed)
}
