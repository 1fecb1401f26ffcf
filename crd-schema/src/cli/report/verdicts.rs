//! Counts what a command has judged.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{Report, Section};
use crate::model::text::counted;
use crate::model::{Diagnostic, Findings, Release, Severity};

/// How many of the things that a command judged the server would take.
#[derive(Default)]
pub(in crate::cli) struct Verdicts {
    pub(in crate::cli) accepted: usize,
    pub(in crate::cli) refused: usize,
    pub(in crate::cli) skipped: usize,
    findings: Findings,
    pub(in crate::cli) skipped_kinds: SkippedKinds,
}

/// How many objects of each group and kind were not judged.
#[derive(Default)]
pub(in crate::cli) struct SkippedKinds(pub(in crate::cli) BTreeMap<(String, String), usize>);

impl Section for SkippedKinds {
    fn to_json(&self) -> (&'static str, Value) {
        let record = |((group, kind), count): (&(_, _), _)| json!({ "group": group, "kind": kind, "count": count });
        ("skipped", self.0.iter().map(record).collect())
    }
}

impl Verdicts {
    pub(in crate::cli) fn add(&mut self, findings: Vec<Diagnostic>) {
        let is_refused = findings.iter().any(Diagnostic::is_error);
        *if is_refused { &mut self.refused } else { &mut self.accepted } += 1;
        self.findings.extend(findings);
    }

    /// Counts a document whose findings have no room, by the worst of them.
    pub(in crate::cli) fn add_unreported(&mut self, worst: Severity) {
        *if worst == Severity::Error { &mut self.refused } else { &mut self.accepted } += 1;
        self.findings.leave_out(worst);
    }

    /// Counts a document that could not be read as refused, since kubectl would not send it.
    pub(in crate::cli) fn add_unread(&mut self, finding: Diagnostic) {
        *if finding.is_error() { &mut self.refused } else { &mut self.skipped } += 1;
        self.note(finding);
    }

    pub(in crate::cli) fn skip(&mut self, group_and_kind: (String, String)) {
        self.skipped += 1;
        *self.skipped_kinds.0.entry(group_and_kind).or_default() += 1;
    }

    /// Adds a finding that changes no count.
    pub(in crate::cli) fn note(&mut self, finding: Diagnostic) {
        self.findings.push(finding);
    }

    pub(in crate::cli) fn report(self, noun: &str, target: Release) -> Report {
        let Self { accepted, refused, skipped, findings, skipped_kinds } = self;
        let findings = findings.into_vec();
        let judged_as = Some(target.as_known()).filter(|known| *known != target);
        let stand_in = judged_as
            .map_or(String::new(), |newest| format!(" (treated as {newest}, the newest known)"));
        let accepted_ones = counted(accepted as i64, noun);
        let mut summary =
            format!("Kubernetes {target}{stand_in}: {accepted_ones} accepted, {refused} refused");
        if skipped > 0 {
            summary += &format!(", {} skipped", counted(skipped as i64, "other document"));
        }
        let counts = vec![("accepted", accepted), ("refused", refused), ("skipped", skipped)];
        let sections: Vec<Box<dyn Section>> = vec![Box::new(skipped_kinds)];
        Report { findings, sections, summary, counts, judged_as, ..Report::default() }
    }
}
