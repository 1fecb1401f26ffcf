//! What both command lines share: how they are parsed, and how a bad value is reported.

use clap::Parser;

use super::report::Status;
use crate::model::{Diagnostic, Release};

/// The process's arguments, or the status to exit with after help or a mistake has been printed.
pub(super) fn parse<Arguments: Parser>() -> Result<Arguments, Status> {
    Arguments::try_parse().map_err(|error| {
        // A closed pipe changes nothing about the status.
        drop(error.print());
        if error.use_stderr() { Status::CouldNotRun } else { Status::Success }
    })
}

pub(super) fn release(text: &str) -> Result<Release, String> {
    text.parse::<Release>().map_err(|error| on_one_line(&error.diagnostics()[0]))
}

/// A parser for clap, from one that the config file uses too.
pub(super) fn with<T>(
    parse: fn(&str) -> Result<T, Diagnostic>,
) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| parse(text).map_err(|fault| on_one_line(&fault))
}

/// clap puts it into a message of its own.
fn on_one_line(fault: &Diagnostic) -> String {
    Vec::from_iter([fault.message()].into_iter().chain(fault.help())).join("; ")
}
