//! Where in Rust source a schema node was written.

use std::fmt;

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
