//! The flags that both fronts have, and how a command line is parsed.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use super::report::Status;
use crate::model::Release;

pub(super) const KUBERNETES: &str = "kubernetes";
pub(super) const DENY_WARNINGS: &str = "deny-warnings";
pub(super) const OUT_DIR: &str = "out-dir";
pub(super) const FORMAT: &str = "format";

pub(super) fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

pub(super) fn option(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help)
}

pub(super) fn kubernetes(help: &'static str) -> Arg {
    option(KUBERNETES, "RELEASE", help).value_parser(|text: &str| {
        text.parse::<Release>().map_err(|error| {
            let parts =
                error.diagnostics().iter().flat_map(|found| [Some(found.message()), found.help()]);
            parts.flatten().collect::<Vec<_>>().join("; ")
        })
    })
}

pub(super) fn deny_warnings() -> Arg {
    switch(DENY_WARNINGS, "Exit with 1 on warnings too")
}

pub(super) fn out_dir(help: &'static str) -> Arg {
    option(OUT_DIR, "DIR", help).value_parser(value_parser!(PathBuf))
}

/// The process's arguments, or the status to exit with after help or a mistake has been printed.
pub(super) fn parse(command: Command) -> Result<ArgMatches, Status> {
    command.try_get_matches().map_err(|error| {
        // A closed pipe changes nothing about the status.
        drop(error.print());
        if error.use_stderr() { Status::CouldNotRun } else { Status::Well }
    })
}
