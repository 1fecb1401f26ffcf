//! A finding or a change, as far as the formats for CI systems have room for it.

use crate::cli::input::STANDARD_INPUT_NAME;
use crate::model::text::printable;
use crate::model::{Diagnostic, Location, Severity};

/// The file of a finding in standard input, for formats in which a finding needs one.
pub(super) const PIPED: &str = "standard-input";

pub(in crate::cli) struct Entry<'a> {
    pub(in crate::cli) severity: Severity,
    pub(in crate::cli) code: &'a str,
    /// The CRD or object, the version and the path.
    pub(in crate::cli) subject: Option<String>,
    pub(in crate::cli) message: &'a str,
    pub(in crate::cli) advice: Option<String>,
    pub(in crate::cli) location: Option<Location>,
}

impl<'a> Entry<'a> {
    pub(super) fn of(found: &'a Diagnostic) -> Self {
        Self {
            severity: found.severity(),
            code: found.code(),
            subject: found.whereabouts(),
            message: found.message(),
            advice: found.help().map(|help| format!("help: {help}")),
            location: found.location(),
        }
    }

    /// With `/` between folders, and no `./` in front, as CI systems want it.
    pub(super) fn file(&self) -> Option<String> {
        let file = self.location.as_ref()?.file()?.replace(std::path::MAIN_SEPARATOR, "/");
        let file = if file == STANDARD_INPUT_NAME { PIPED } else { file.trim_start_matches("./") };
        Some(file.to_owned())
    }

    /// All but the code and the location, in a few lines.
    pub(super) fn words(&self) -> String {
        let source = self.location.as_ref().and_then(|location| location.source.as_ref());
        let lines = [
            Some(self.message.to_owned()),
            self.subject.as_ref().map(|subject| format!("at: {subject}")),
            source.map(|source| format!("source: {source}")),
            self.advice.clone(),
        ];
        printable(&Vec::from_iter(lines.into_iter().flatten()).join("\n"))
    }
}
