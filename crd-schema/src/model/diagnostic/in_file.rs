//! What the file reader and the command line add to a finding, and ask of it.

use std::ops::Range;

use super::{Diagnostic, Error, Excerpt, Severity};
use crate::model::Origin;

impl Diagnostic {
    pub(crate) fn at_bytes(mut self, span: Range<usize>) -> Self {
        self.0.span = span;
        self
    }

    pub(crate) fn bytes(&self) -> Range<usize> {
        self.0.span.clone()
    }

    pub(crate) fn with_excerpt(mut self, excerpt: Excerpt) -> Self {
        self.0.excerpt = Some(Box::new(excerpt));
        self
    }

    pub(crate) fn excerpt(&self) -> Option<&Excerpt> {
        self.0.excerpt.as_deref()
    }
}

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
impl Diagnostic {
    pub(crate) fn origin(&self) -> Option<Origin> {
        self.0.origin
    }

    pub(crate) fn into_warning(mut self) -> Self {
        self.0.severity = Severity::Warning;
        self
    }
}

impl Error {
    /// Opens each message with its line, for a caller that prints nothing else.
    pub(crate) fn with_lines_in_messages(mut self) -> Self {
        for found in &mut self.diagnostics {
            if let Some(location) = found.location() {
                found.0.message.insert_str(0, &format!("line {}: ", location.line()));
            }
        }
        self
    }
}
