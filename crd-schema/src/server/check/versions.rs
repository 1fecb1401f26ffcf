//! The list of versions, and what each says of itself.

use std::collections::HashSet;

use super::names::LABEL_SYNTAX;
use super::report::{CrdPath, Report};
use crate::go::unicode::is_printable;
use crate::model::names::is_dns1035_label;
use crate::model::text::listed;
use crate::model::{Code, Crd, Version};

const MAX_WARNING_BYTES: usize = 256;

pub(super) fn check_list(report: &mut Report, crd: &Crd) {
    let at = CrdPath::of_keys("spec.versions");
    let mut seen = HashSet::new();
    for (index, version) in crd.versions.iter().enumerate() {
        if !seen.insert(version.name.as_str()) {
            let message = format!("there are two versions called `{}`", version.name);
            let at = at.index(index).key("name");
            report.refusal(Code::InvalidVersionName, at, &message, "rename or remove one");
        }
    }
    let Err(claimants) = Version::storage_among(&crd.versions) else { return };
    let message = match claimants[..] {
        [] if crd.versions.is_empty() => "the CRD has no versions".to_owned(),
        [] => "no version is the storage version".to_owned(),
        _ => format!("{} each claim to be the storage version", listed(claimants, "and")),
    };
    let help = format!(
        "give exactly one version {}",
        report.either("`#[crd(storage)]`", "`storage: true`")
    );
    report.refusal(Code::StorageVersion, at, &message, &help);
}

pub(super) fn check(report: &mut Report, version: &Version) {
    if !is_dns1035_label(&version.name) {
        let message = format!("a version cannot be called `{}`", version.name);
        let help = format!("{LABEL_SYNTAX}, such as `v1` or `v2beta1`");
        report.refusal(Code::InvalidVersionName, report.version_key("name"), &message, &help);
    }
    let Some(warning) = &version.deprecation_warning else { return };
    let (problem, help) = if !version.deprecated {
        ("is on a version that is not deprecated".into(), "add `deprecated: true`, or remove it")
    } else if warning.is_empty() {
        ("is empty".into(), "leave the text out, and the server writes its own")
    } else if warning.len() > MAX_WARNING_BYTES {
        (format!("has {} bytes, and {MAX_WARNING_BYTES} are allowed", warning.len()), "shorten it")
    } else if let Some(c) = warning.chars().find(|c| !is_printable(*c)) {
        (format!("holds the unprintable character {c:?}"), "write one line of plain text")
    } else {
        return;
    };
    let (at, message) =
        (report.version_key("deprecationWarning"), format!("the deprecation warning {problem}"));
    report.refusal(Code::InvalidDeprecationWarning, at, &message, help);
}
