//! A list of findings that cannot outgrow memory. Two bytes of input can make a finding.

use std::ops::Deref;

use super::{Code, Diagnostic, Severity};
use crate::model::{MAX_FINDINGS_BYTES, Step};

/// Keeps the first findings, and of the others only what the verdict needs.
#[derive(Default)]
pub(crate) struct Findings {
    kept: Vec<Diagnostic>,
    bytes: usize,
    /// The worst of those that found no room.
    left_out: Option<Severity>,
}

/// A state of [`Findings`] to go back to.
#[derive(Clone, Copy)]
pub(crate) struct Mark(usize, usize, Option<Severity>);

impl Findings {
    /// Writes the finding only if there is room for it.
    pub(crate) fn add(&mut self, severity: Severity, write: &mut dyn FnMut() -> Diagnostic) {
        if self.is_full() { self.leave_out(severity) } else { self.push(write()) }
    }

    pub(crate) fn error(&mut self, mut write: impl FnMut() -> Diagnostic) {
        self.add(Severity::Error, &mut write);
    }

    pub(crate) fn push(&mut self, finding: Diagnostic) {
        if self.is_full() {
            return self.leave_out(finding.severity());
        }
        self.bytes += finding.footprint();
        self.kept.push(finding);
    }

    pub(crate) fn extend(&mut self, findings: impl IntoIterator<Item = Diagnostic>) {
        for finding in findings {
            self.push(finding);
        }
    }

    pub(crate) fn append(&mut self, other: Self) {
        self.extend(other.kept);
        self.left_out = self.left_out.max(other.left_out);
    }

    pub(crate) fn is_full(&self) -> bool {
        self.bytes >= MAX_FINDINGS_BYTES
    }

    pub(crate) fn leave_out(&mut self, severity: Severity) {
        self.left_out = self.left_out.max(Some(severity));
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark(self.kept.len(), self.bytes, self.left_out)
    }

    pub(crate) fn go_back(&mut self, Mark(count, bytes, left_out): Mark) {
        self.kept.truncate(count);
        (self.bytes, self.left_out) = (bytes, left_out);
    }

    /// Those that were kept, and then one that stands for the others.
    pub(crate) fn into_vec(mut self) -> Vec<Diagnostic> {
        if let Some(severity) = self.left_out {
            let message = format!("there are more findings than these {}", self.kept.len());
            let rest = Diagnostic::new(severity, Code::TooManyFindings, message);
            self.kept.push(rest.with_help("fix these first, or check fewer files at a time"));
        }
        self.kept
    }
}

impl Deref for Findings {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.kept
    }
}

impl Diagnostic {
    /// About what it takes to hold and to print it.
    pub(crate) fn footprint(&self) -> usize {
        const FIXED: usize = 800;
        let step = |step: &Step| match step {
            Step::Key(name) | Step::Property(name) => size_of::<Step>() + name.len(),
            _ => size_of::<Step>(),
        };
        let words = self.0.message.len() + self.0.help.as_ref().map_or(0, String::len);
        FIXED + words + self.0.path.steps().iter().map(step).sum::<usize>()
    }
}
