//! Where a CRD, or one node of its schema, was written.

use std::fmt;

/// Who wrote a CRD, which decides how a mistake that the server accepts is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// From Rust types: the mistake is an error, and the help is in terms of `#[crd(...)]`.
    Derived,
    /// From a manifest: the mistake is a warning.
    File,
}

/// All that the stages after assembly know of Rust types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Origin {
    /// The type whose declaration holds the line.
    pub(crate) holder: &'static str,
    /// As `file!()` gives it.
    pub(crate) file: &'static str,
    /// Counted from 1.
    pub(crate) line: u32,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}
