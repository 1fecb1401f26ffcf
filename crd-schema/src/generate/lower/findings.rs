//! The schema of a lowered type, with all that was found on the way to it.

use std::collections::HashSet;

use crate::meaning::{Options, ValueSet, encode};
use crate::model::{Code, Diagnostic, Schema};
use crate::shape::compile_errors::{FLOAT_HELP, FLOAT_RISK};

pub(crate) fn schema_with_findings(set: &ValueSet, options: Options) -> (Schema, Vec<Diagnostic>) {
    let (schema, from_encoding) = encode(set, options);
    let mut found = carried(set);
    found.extend(from_encoding);
    // A type that is used twice has its mistake once.
    let mut seen = HashSet::new();
    found.retain(|finding| {
        let place = finding.0.origin.map_or_else(|| finding.path(), |origin| origin.to_string());
        seen.insert(format!("{place}\n{}", finding.message()))
    });
    (schema, found)
}

/// The findings that the sets below `root` carry, each with its path and the nearest origin.
fn carried(root: &ValueSet) -> Vec<Diagnostic> {
    let mut found = vec![];
    root.walk_with_origins(&mut |set, path, origin| {
        let float = set.rust.unconsented_float.map(float_without_consent);
        for finding in float.iter().chain(&set.findings) {
            found.push(finding.clone().at(path.clone()).written_at(origin));
        }
    });
    found
}

fn float_without_consent(name: &str) -> Diagnostic {
    let what = format!("this is an `{name}`, and {FLOAT_RISK}");
    Diagnostic::error(Code::FloatWithoutConsent, what).with_help(FLOAT_HELP)
}
