//! Runs the command that the `crd-schema` program was given.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::slice;

use super::accepted::Accepted;
use super::arguments::{self, Command, CrdPaths, Reporting};
use super::diff::Acceptance;
use super::input::{Input, Reader, STANDARD_INPUT};
use super::report::{Format, Report, Status, Stop};
use super::settings::Settings;
use super::validate::{Past, Strictness};
use super::{check, diff, export, flags, import, validate};
use crate::model::{Code, Diagnostic};
use crate::tools::Descriptions;

/// Runs the `crd-schema` program on this process's arguments.
pub fn run_program() -> ExitCode {
    let run = |command: Command| run(&command).unwrap_or_else(|stop| stop.print(format(&command)));
    flags::parse().map_or_else(|status| status, run).into()
}

fn run(command: &Command) -> Result<Status, Stop> {
    let settings = Settings::load()?;
    let read = |crds: &CrdPaths| Reader::new(&settings, &crds.walking).read(&crds.paths);
    match command {
        Command::Check(flags) => {
            let (crds, target) = (read(&flags.crds)?, settings.release(&flags.target));
            let mut report = check::run(&crds, target)?;
            #[cfg(feature = "cel")]
            report.sections.extend(flags.costs.then(|| super::costs::section(&crds, target)));
            report.sections.push(Input::left_out(&[&crds]));
            conclude(report, &settings, &flags.reporting)
        }
        Command::Validate(flags) => {
            conclude(validate(flags, &settings)?, &settings, &flags.reporting)
        }
        Command::Diff(flags) => conclude(diff(flags, &settings)?, &settings, &flags.reporting),
        Command::Docs(flags) => {
            let descriptions = Descriptions::new(flags.keep_markdown);
            export::docs(&read(&flags.crds)?, descriptions, flags.out_dir.as_deref())
        }
        Command::Import(flags) => {
            import::run(&read(&flags.crds)?, flags.kube, flags.out_dir.as_deref())
        }
        Command::JsonSchema(flags) => {
            export::json_schemas(&read(&flags.crds)?, flags.out_dir.as_deref())
        }
    }
}

fn format(command: &Command) -> Format {
    match command {
        Command::Check(flags) => flags.reporting.format,
        Command::Validate(flags) => flags.reporting.format,
        Command::Diff(flags) => flags.reporting.format,
        Command::Docs(_) | Command::JsonSchema(_) | Command::Import(_) => Format::Text,
    }
}

fn conclude(mut report: Report, settings: &Settings, flags: &Reporting) -> Result<Status, Stop> {
    report.allow(&settings.allowed(flags));
    report.denies_warnings = flags.deny_warnings;
    report.print(flags.format)?;
    Ok(report.status())
}

fn validate(flags: &arguments::Validate, settings: &Settings) -> Result<Report, Stop> {
    check_different(&flags.old, &flags.objects)?;
    let reader = Reader::new(settings, &flags.walking);
    let old = (!flags.old.is_empty()).then(|| reader.read(&flags.old)).transpose()?;
    let (crds, objects) = (reader.read(&flags.crds)?, reader.read(&flags.objects)?);
    let past = match &old {
        Some(old) => Past::Replace(old),
        None if flags.stored => Past::Stored,
        None if flags.server_side => Past::NothingToApplyTo,
        None => Past::Nothing,
    };
    let skipped = [&settings.skip[..], &flags.skip].concat();
    let strictness = Strictness { requires_crds: flags.require_crds, skipped: &skipped };
    let target = settings.release(&flags.target);
    let mut report = validate::run(&crds, past, &objects, strictness, target)?;
    report.sections.push(Input::left_out(&[&crds, &objects]));
    Ok(report)
}

fn diff(flags: &arguments::Diff, settings: &Settings) -> Result<Report, Stop> {
    let reader = Reader::new(settings, &flags.walking);
    let (old, new) = (&flags.old, flags.new.as_ref().unwrap_or(&flags.old));
    let (old, new) = (slice::from_ref(old), slice::from_ref(new));
    check_different(old, new)?;
    let acceptance =
        match (&flags.write_accepted, flags.accept.as_ref().or(settings.accept.as_ref())) {
            (Some(path), _) => Acceptance::Write(Accepted::read_if_there(path)?),
            (None, Some(path)) => Acceptance::Read(Accepted::read(path)?),
            (None, None) => Acceptance::None,
        };
    let new = reader.read(new)?;
    let old = match &flags.base {
        Some(revision) => reader.read_in_git(revision, &flags.old)?,
        None => reader.read(old)?,
    };
    let mut report = diff::run(&old, &new, acceptance, &settings.allowed(&flags.reporting))?;
    report.sections.push(Input::left_out(&[&new]));
    Ok(report)
}

fn check_different(old: &[PathBuf], new: &[PathBuf]) -> Result<(), Diagnostic> {
    let is_piped = |paths: &[PathBuf]| paths.iter().any(|path| path == Path::new(STANDARD_INPUT));
    if !is_piped(old) || !is_piped(new) {
        return Ok(());
    }
    Err(Diagnostic::error(
        Code::CannotRead,
        "standard input cannot be both the old and the new state",
    )
    .with_help("give `-` for one of them, and files for the other"))
}
