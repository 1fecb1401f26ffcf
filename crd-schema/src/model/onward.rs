//! A CRD is meant for its target and for every later release.

use std::collections::HashSet;

use crate::model::{Diagnostic, Release, Severity, Source};

/// What `judge` finds on `target`. If none of that is an error, also what it finds anew on those
/// of `releases` that come later, each fault under the number of the first release to have it.
pub(crate) fn findings_onward(
    target: Release,
    releases: &mut dyn Iterator<Item = Release>,
    source: Source,
    judge: &mut dyn FnMut(Release) -> Vec<Diagnostic>,
) -> Vec<Diagnostic> {
    let mut found = judge(target);
    if found.iter().any(Diagnostic::is_error) {
        return found;
    }
    // The figures in a message may differ from one release to the next. As text, since each
    // other type of key adds to every clean build.
    let identity = |Diagnostic(fault): &Diagnostic| {
        format!("{}\n{}\n{}", fault.code, fault.path.in_document(), fault.keyword)
    };
    for release in releases.filter(|release| *release > target) {
        let faults = judge(release);
        if faults.is_empty() {
            continue;
        }
        let mut known = HashSet::new();
        for fault in &found {
            known.insert(identity(fault));
        }
        for mut fault in faults {
            if known.contains(&identity(&fault)) {
                continue;
            }
            fault.0.message.insert_str(0, &format!("on Kubernetes {release}, "));
            // For a manifest, an error means that the target refuses it.
            if source == Source::File {
                fault.0.severity = Severity::Warning;
            }
            found.push(fault);
        }
    }
    found
}
