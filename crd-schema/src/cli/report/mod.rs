//! What a command has to say, where that goes, and the exit status that follows from it.

mod entry;
mod github;
mod junit;
mod render;
mod sarif;
mod verdicts;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::process::ExitCode;

use annotate_snippets::Renderer;
use anstream::{AutoStream, ColorChoice};
use clap::ValueEnum;
pub(super) use entry::Entry;
use junit::Failing;
pub(super) use render::{file_and_line, printable_json, with_location};
use serde_json::{Value, json};
pub(super) use verdicts::Verdicts;

use crate::model::text::{counted, listed, printable_line};
use crate::model::{Code, Diagnostic, Error, Release, Severity};

/// Whom a report is for.
#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
    Github,
    Sarif,
    Junit,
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
        let report = Report { findings: self.0, has_stopped: true, ..Report::default() };
        // A file for a CI system is not what people read when a job fails.
        if !matches!(format, Format::Json | Format::Github) {
            report.print_to_stderr();
        }
        if !matches!(format, Format::Text) {
            drop(report.print(format));
        }
        Status::CouldNotRun
    }
}

/// What a command reports besides findings, such as changes.
pub(super) trait Section {
    /// With its key.
    fn to_json(&self) -> (&'static str, Value);
    /// Blocks that a blank line separates.
    fn to_text(&self, _is_coloured: bool) -> Vec<String> {
        vec![]
    }
    /// Lines that go above the summary.
    fn notes(&self) -> Vec<String> {
        vec![]
    }
    /// What counts as a finding does.
    fn entries(&self) -> Vec<Entry<'_>> {
        vec![]
    }
}

#[derive(Default)]
pub(super) struct Report {
    pub(super) findings: Vec<Diagnostic>,
    pub(super) sections: Vec<Box<dyn Section>>,
    /// The last line of the text. The number of warnings is added to it.
    pub(super) summary: String,
    /// The same for the JSON output.
    pub(super) counts: Vec<(&'static str, usize)>,
    /// The newest known release, if the target is newer.
    pub(super) judged_as: Option<Release>,
    pub(super) denies_warnings: bool,
    /// The allowed codes of which there are errors.
    pub(super) not_silenced: BTreeSet<String>,
    pub(super) has_stopped: bool,
}

impl Report {
    pub(super) fn allow(&mut self, codes: &[&str]) {
        self.findings.retain(|found| found.is_error() || !codes.contains(&found.code()));
        let loud = self.entries().into_iter().filter(|entry| codes.contains(&entry.code));
        self.not_silenced = loud.map(|entry| entry.code.to_owned()).collect();
    }

    pub(super) fn status(&self) -> Status {
        let fails = self.entries().iter().any(|entry| entry.severity >= self.least_failing());
        if fails { Status::Findings } else { Status::Success }
    }

    /// On standard output, for a command whose product is the report.
    pub(super) fn print(&self, format: Format) -> Result<(), Diagnostic> {
        let failing =
            if self.has_stopped { Failing::AsErrors } else { Failing::From(self.least_failing()) };
        print(&match format {
            Format::Text => self.to_text(AutoStream::choice(&io::stdout())),
            Format::Json => json_text(self.to_json()),
            Format::Github => github::write(&self.entries(), &self.closing_lines()),
            Format::Sarif => json_text(sarif::write(&self.entries(), !self.has_stopped)),
            Format::Junit => junit::write(&self.entries(), &self.closing_lines(), failing),
        })
    }

    pub(super) fn print_to_stderr(&self) {
        let text = self.to_text(AutoStream::choice(&io::stderr()));
        // There is nowhere left to report a failure.
        drop(io::stderr().write_all(text.as_bytes()));
    }

    fn least_failing(&self) -> Severity {
        if self.denies_warnings { Severity::Warning } else { Severity::Error }
    }

    fn entries(&self) -> Vec<Entry<'_>> {
        let others = self.sections.iter().flat_map(|section| section.entries());
        self.findings.iter().map(Entry::of).chain(others).collect()
    }

    fn warnings(&self) -> usize {
        self.findings.iter().filter(|found| !found.is_error()).count()
    }

    fn closing_lines(&self) -> Vec<String> {
        let mut lines: Vec<_> = self.sections.iter().flat_map(|section| section.notes()).collect();
        if !self.not_silenced.is_empty() {
            let codes = listed(&self.not_silenced, "and");
            lines.push(format!(
                "Not silenced: {codes}, as `allow` is not for errors or breaking changes"
            ));
        }
        match (printable_line(&self.summary), self.warnings()) {
            (summary, _) if summary.is_empty() => {}
            (summary, 0) => lines.push(summary),
            (summary, warnings) => {
                lines.push(format!("{summary}; {}", counted(warnings as i64, "warning")))
            }
        }
        lines
    }

    fn to_text(&self, colour: ColorChoice) -> String {
        let is_coloured = colour != ColorChoice::Never;
        let renderer = if is_coloured { Renderer::styled() } else { Renderer::plain() };
        let mut blocks: Vec<_> =
            self.findings.iter().map(|found| render::to_text(found, &renderer)).collect();
        blocks.extend(self.sections.iter().flat_map(|section| section.to_text(is_coloured)));
        blocks.push(self.closing_lines().join("\n"));
        blocks.retain(|block| !block.is_empty());
        blocks.iter().map(|block| format!("{}\n", block.trim_end())).collect::<Vec<_>>().join("\n")
    }

    fn to_json(&self) -> Value {
        let warnings = self.warnings();
        let totals = [("errors", self.findings.len() - warnings), ("warnings", warnings)];
        let summary = Value::from_iter(self.counts.iter().copied().chain(totals));
        let mut report = json!({ "summary": summary });
        if let Some(release) = self.judged_as {
            report["summary"]["judgedAs"] = release.to_string().into();
        }
        report["findings"] = self.findings.iter().map(render::to_json).collect();
        for (key, content) in self.sections.iter().map(|section| section.to_json()) {
            report[key] = content;
        }
        report
    }
}

fn json_text(mut value: Value) -> String {
    // Otherwise serde_json's feature `preserve_order` would change the output.
    value.sort_all_objects();
    printable_json(&format!("{value:#}\n"))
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
