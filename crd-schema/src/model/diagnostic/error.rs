//! The error of every fallible call.

use std::fmt;

use super::Diagnostic;

/// Everything that was found wrong in one run.
///
/// Its `Debug` is written for people, so that returning it from `main` reads well.
#[derive(Clone)]
pub struct Error {
    pub(super) diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// Fails if any finding is an error, and otherwise hands the warnings back.
    pub(crate) fn unless_clean(diagnostics: Vec<Diagnostic>) -> Result<Vec<Diagnostic>, Self> {
        if diagnostics.iter().any(Diagnostic::is_error) {
            Err(Self { diagnostics })
        } else {
            Ok(diagnostics)
        }
    }

    /// The findings: at least one error, and any warnings.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic] }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, diagnostic) in self.diagnostics.iter().enumerate() {
            let gap = if position == 0 { "" } else { "\n\n" };
            write!(f, "{gap}{diagnostic}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // `main` prints "Error: " before this, so the first line continues that one.
        match self.diagnostics.iter().filter(|found| found.is_error()).count() {
            1 => write!(f, "1 error found\n\n{self}"),
            count => write!(f, "{count} errors found\n\n{self}"),
        }
    }
}

impl std::error::Error for Error {}
