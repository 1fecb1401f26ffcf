//! What a command has to say, where that goes, and the exit status that follows from it.

use std::io::{self, Write};
use std::process::ExitCode;

use annotate_snippets::Renderer;
use anstream::{AutoStream, ColorChoice};
use clap::ValueEnum;
use serde_json::{Value, json};

use super::render::{self, printable_json};
use crate::model::text::{counted, printable_line};
use crate::model::{Code, Diagnostic, Error, Findings, Release, Severity};

/// Whom a report is for.
#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Success = 0,
    Findings = 1,
    CouldNotRun = 2,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// Why a command could not do its work.
pub(super) struct Stop(pub(super) Vec<Diagnostic>);

impl From<Diagnostic> for Stop {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self(error.diagnostics().to_vec())
    }
}

impl Stop {
    pub(super) fn print(self, format: Format) -> Status {
        let report = Report { findings: self.0, ..Report::default() };
        match format {
            Format::Text => report.print_to_stderr(),
            Format::Json => drop(print(&report.to_json())),
        }
        Status::CouldNotRun
    }
}

/// What a command reports besides findings, such as changes.
pub(super) trait Section {
    /// Its key in the JSON output.
    fn key(&self) -> &'static str;
    fn to_json(&self) -> Value;
    /// Blocks that a blank line separates.
    fn to_text(&self, is_coloured: bool) -> Vec<String>;
    fn fails(&self, _deny_warnings: bool) -> bool {
        false
    }
}

#[derive(Default)]
pub(super) struct Report {
    pub(super) findings: Vec<Diagnostic>,
    pub(super) section: Option<Box<dyn Section>>,
    /// The last line of the text. The number of warnings is added to it.
    pub(super) summary: String,
    /// The same for the JSON output.
    pub(super) counts: Vec<(&'static str, usize)>,
    /// The newest known release, if the target is newer.
    pub(super) judged_as: Option<Release>,
}

impl Report {
    pub(super) fn status(&self, deny_warnings: bool) -> Status {
        let fails = self.findings.iter().any(|found| deny_warnings || found.is_error())
            || self.section.as_ref().is_some_and(|section| section.fails(deny_warnings));
        if fails { Status::Findings } else { Status::Success }
    }

    /// On standard output, for a command whose product is the report.
    pub(super) fn print(&self, format: Format) -> Result<(), Diagnostic> {
        match format {
            Format::Text => print(&self.to_text(AutoStream::choice(&io::stdout()))),
            Format::Json => print(&self.to_json()),
        }
    }

    pub(super) fn print_to_stderr(&self) {
        let text = self.to_text(AutoStream::choice(&io::stderr()));
        // There is nowhere left to report a failure.
        drop(io::stderr().write_all(text.as_bytes()));
    }

    fn warnings(&self) -> usize {
        self.findings.iter().filter(|found| !found.is_error()).count()
    }

    fn to_text(&self, colour: ColorChoice) -> String {
        let is_coloured = colour != ColorChoice::Never;
        let renderer = if is_coloured { Renderer::styled() } else { Renderer::plain() };
        let mut blocks: Vec<_> =
            self.findings.iter().map(|found| render::to_text(found, &renderer)).collect();
        blocks.extend(self.section.iter().flat_map(|section| section.to_text(is_coloured)));
        match (printable_line(&self.summary), self.warnings()) {
            (summary, _) if summary.is_empty() => {}
            (summary, 0) => blocks.push(summary),
            (summary, warnings) => {
                blocks.push(format!("{summary}; {}", counted(warnings as i64, "warning")))
            }
        }
        blocks.iter().map(|block| format!("{}\n", block.trim_end())).collect::<Vec<_>>().join("\n")
    }

    fn to_json(&self) -> String {
        let warnings = self.warnings();
        let totals = [("errors", self.findings.len() - warnings), ("warnings", warnings)];
        let summary = Value::from_iter(self.counts.iter().copied().chain(totals));
        let mut report = json!({ "summary": summary });
        if let Some(release) = self.judged_as {
            report["summary"]["judgedAs"] = release.to_string().into();
        }
        report["findings"] = self.findings.iter().map(render::to_json).collect();
        if let Some(section) = &self.section {
            report[section.key()] = section.to_json();
        }
        // Otherwise serde_json's feature `preserve_order` would change the output.
        report.sort_all_objects();
        printable_json(&format!("{report:#}\n"))
    }
}

/// Writes to standard output. A reader that has seen enough, such as `head`, is no failure.
pub(super) fn print(text: &str) -> Result<(), Diagnostic> {
    let mut output = io::stdout().lock();
    match output.write_all(text.as_bytes()).and_then(|()| output.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::error(Code::CannotWrite, format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// How many of the things that a command judged the server would take.
#[derive(Default)]
pub(super) struct Verdicts {
    pub(super) accepted: usize,
    pub(super) refused: usize,
    pub(super) skipped: usize,
    findings: Findings,
}

impl Verdicts {
    pub(super) fn add(&mut self, findings: Vec<Diagnostic>) {
        let is_refused = findings.iter().any(Diagnostic::is_error);
        *if is_refused { &mut self.refused } else { &mut self.accepted } += 1;
        self.findings.extend(findings);
    }

    /// Counts a document whose findings have no room, by the worst of them.
    pub(super) fn add_unreported(&mut self, worst: Severity) {
        *if worst == Severity::Error { &mut self.refused } else { &mut self.accepted } += 1;
        self.findings.leave_out(worst);
    }

    /// Counts a document that could not be read as refused, since kubectl would not send it.
    pub(super) fn add_unread(&mut self, finding: Diagnostic) {
        *if finding.is_error() { &mut self.refused } else { &mut self.skipped } += 1;
        self.note(finding);
    }

    /// Adds a finding that changes no count.
    pub(super) fn note(&mut self, finding: Diagnostic) {
        self.findings.push(finding);
    }

    pub(super) fn report(self, noun: &str, target: Release) -> Report {
        let Self { accepted, refused, skipped, findings } = self;
        let findings = findings.into_vec();
        let judged_as = Some(target.as_known()).filter(|known| *known != target);
        let stand_in = judged_as
            .map_or(String::new(), |newest| format!(" (judged as {newest}, the newest known)"));
        let accepted_ones = counted(accepted as i64, noun);
        let mut summary =
            format!("Kubernetes {target}{stand_in}: {accepted_ones} accepted, {refused} refused");
        if skipped > 0 {
            summary += &format!(", {} skipped", counted(skipped as i64, "other document"));
        }
        let counts = vec![("accepted", accepted), ("refused", refused), ("skipped", skipped)];
        Report { findings, section: None, summary, counts, judged_as }
    }
}
