//! What both command lines share: how they are parsed, and the value of `--kubernetes`.

use clap::Parser;

use super::report::Status;
use crate::model::Release;

/// The process's arguments, or the status to exit with after help or a mistake has been printed.
pub(super) fn parse<Arguments: Parser>() -> Result<Arguments, Status> {
    Arguments::try_parse().map_err(|error| {
        // A closed pipe changes nothing about the status.
        drop(error.print());
        if error.use_stderr() { Status::CouldNotRun } else { Status::Success }
    })
}

/// Its error is one line, which clap puts into a message of its own.
pub(super) fn release(text: &str) -> Result<Release, String> {
    text.parse::<Release>().map_err(|error| {
        let parts =
            error.diagnostics().iter().flat_map(|found| [Some(found.message()), found.help()]);
        parts.flatten().collect::<Vec<_>>().join("; ")
    })
}
