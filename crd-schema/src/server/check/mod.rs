//! The API server's verdict on a CRD, without a server.

mod columns;
mod conversion;
#[cfg(feature = "cel")]
mod guards;
mod keywords;
mod limits;
mod names;
mod paths;
mod report;
mod resources;
mod size;
mod structure;
#[cfg(test)]
mod tests;
mod topology;
mod transitions;
mod unconverted;
mod undeliverable;
mod values;
mod versions;

pub(crate) use names::check_together;
pub(crate) use paths::column_target;
use report::Report;

use crate::model::{Authorship, Conversion, Crd, Diagnostic, Release, Source, Version};

/// Everything that is wrong with `crd` on a server of release `target`.
pub(crate) fn check(crd: &Crd, target: Release, source: Source) -> Vec<Diagnostic> {
    if let Err(too_old) = target.supported() {
        return vec![too_old];
    }
    let source_of = |version: &Version| {
        if version.authorship == Authorship::Derived { source } else { Source::File }
    };
    let origin = crd.versions.first().and_then(|version| version.origin);
    // What concerns the whole CRD is a mistake in Rust only if all of it is derived.
    let source = crd.versions.iter().map(source_of).find(|own| *own != source).unwrap_or(source);
    let mut report = Report { target, source, version: (0, ""), origin, found: Vec::new() };
    report.onward(&mut |report| names::check(report, crd));
    versions::check_list(&mut report, crd);
    match &crd.conversion {
        Conversion::Webhook(webhook) => {
            report.onward(&mut |report| conversion::check(report, webhook));
        }
        Conversion::None => unconverted::check(&mut report, crd),
    }
    columns::check_across_versions(&mut report, crd);
    size::check(&mut report, crd);
    undeliverable::check(&mut report, crd);
    for (index, version) in crd.versions.iter().enumerate() {
        (report.version, report.origin) = ((index, version.name.as_str()), version.origin);
        report.source = source_of(version);
        check_version(&mut report, version);
    }
    let mut found = Vec::with_capacity(report.found.len());
    for finding in report.found {
        found.push(finding.about(crd.name()));
    }
    found
}

/// The oldest release, of `first` and later ones, that takes the CRD, and the errors of the release
/// before that one.
#[cfg(feature = "tools")]
pub(crate) fn oldest_release(crd: &Crd, first: Release) -> (Option<Release>, Vec<Diagnostic>) {
    let mut errors = Vec::new();
    for release in Release::known().filter(|release| *release >= first) {
        let mut found = crd.check(release);
        found.retain(Diagnostic::is_error);
        if found.is_empty() {
            return (Some(release), errors);
        }
        errors = found;
    }
    (None, errors)
}

fn check_version(report: &mut Report, version: &Version) {
    versions::check(report, version);
    columns::check(report, version);
    version.schema.walk(&mut |visit| {
        structure::check(report, visit);
        limits::check_format(report, visit);
        if !visit.in_junctor {
            resources::check(report, visit, version);
            topology::check(report, visit);
            limits::check(report, visit);
            if !visit.node.rules.is_empty() {
                transitions::check(report, visit);
                #[cfg(feature = "cel")]
                guards::check(report, visit);
            }
        }
    });
    for finding in crate::cel::check(&version.schema, report.target, report.source) {
        report.in_schema(finding);
    }
    values::check(report, &version.schema);
}

impl Crd {
    /// What the API server would say to this CRD, on release `target` and newer.
    ///
    /// An error means that the server refuses it. A warning is for what the server takes
    /// although it is surely a mistake, and for what only a later release refuses.
    ///
    /// ```
    /// use crd_schema::{Crd, Release};
    ///
    /// let crd = Crd::from_json(r#"{
    ///     "apiVersion": "apiextensions.k8s.io/v1",
    ///     "kind": "CustomResourceDefinition",
    ///     "metadata": {"name": "cats.example.com"},
    ///     "spec": {
    ///         "group": "example.com",
    ///         "names": {"kind": "Cat", "plural": "cats"},
    ///         "scope": "Cluster",
    ///         "versions": [{
    ///             "name": "v1", "served": true, "storage": true,
    ///             "schema": {"openAPIV3Schema": {"type": "object"}}
    ///         }]
    ///     }
    /// }"#)?;
    /// assert!(crd.check(Release::v1(34)).is_empty());
    /// # Ok::<(), crd_schema::Error>(())
    /// ```
    pub fn check(&self, target: Release) -> Vec<Diagnostic> {
        check(self, target, Source::File)
    }
}
