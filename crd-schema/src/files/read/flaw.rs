//! What can be wrong with a file before its content is judged.

use std::ops::Range;

use crate::model::{Code, Diagnostic};

/// A finding, with the bytes of the text that it is about.
#[derive(Clone, Debug)]
pub(crate) struct Flaw {
    pub(crate) diagnostic: Diagnostic,
    pub(crate) span: Range<usize>,
}

impl Flaw {
    pub(super) fn new(fault: Code, span: Range<usize>, message: impl Into<String>) -> Self {
        Self { diagnostic: Diagnostic::error(fault, message), span }
    }

    pub(super) fn with_help(self, help: impl Into<String>) -> Self {
        Self { diagnostic: self.diagnostic.with_help(help), ..self }
    }
}
