//! Where a finding is written: in Rust source, or in a YAML or JSON file.

use std::ops::Range;

use crate::model::Origin;

/// The place in a file that a [`Diagnostic`](crate::Diagnostic) is about.
///
/// [`Diagnostic::location`](crate::Diagnostic::location) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub(crate) file: Option<String>,
    pub(crate) line: usize,
    pub(crate) column: Option<usize>,
    /// The template that Helm made the document from.
    pub(crate) source: Option<String>,
}

impl Location {
    /// The file's name; for Rust source, as `file!()` gives it.
    ///
    /// There is none after `read_crds` and `read_objects`, which are given only a file's content.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, counted from 1 in characters. It is known in YAML and JSON.
    pub fn column(&self) -> Option<usize> {
        self.column
    }

    pub(super) fn of(origin: Origin) -> Self {
        let file = Some(origin.file.to_owned());
        Self { file, line: origin.line as usize, column: None, source: None }
    }
}

/// A location in a YAML or JSON file, with the text there.
#[derive(Clone, PartialEq)]
#[cfg_attr(not(feature = "tools"), allow(dead_code))]
pub(crate) struct Excerpt {
    pub(crate) location: Location,
    /// The line, or a part of it if it is long.
    pub(crate) text: String,
    /// The bytes of `text` to underline.
    pub(crate) marked: Range<usize>,
}
