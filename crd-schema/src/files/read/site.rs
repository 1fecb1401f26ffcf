//! Where an object is written, which gives each finding about it a line and a column.

use super::outline::Outline;
use super::{RawDocument, Text};
use crate::model::{Diagnostic, Excerpt, Path};

#[derive(Clone)]
pub(crate) struct Site<'a> {
    text: &'a Text,
    document: &'a RawDocument,
    /// The way to the object from the top of its document.
    within: Path,
}

impl<'a> Site<'a> {
    pub(super) fn top_of(text: &'a Text, document: &'a RawDocument) -> Self {
        Self { text, document, within: Path::default() }
    }

    /// Of an item, if this is the site of a `List`.
    pub(super) fn item(&self, index: usize) -> Self {
        Self { within: self.within.clone().key("items").index(index), ..*self }
    }

    /// The text that a path from the top of the object leads to, or that of its nearest parent.
    pub(crate) fn excerpt(&self, path: &Path) -> Excerpt {
        self.text.excerpt(self.outline().find(&self.within, path))
    }

    pub(crate) fn has(&self, path: &Path) -> bool {
        self.outline().has(&self.within, path)
    }

    pub(crate) fn locate(&self, found: Diagnostic) -> Diagnostic {
        let excerpt = self.excerpt(&found.document_path());
        found.with_excerpt(excerpt)
    }

    /// The findings, each with its location, in the order of their lines.
    pub(crate) fn locate_all(
        &self,
        found: impl IntoIterator<Item = Diagnostic>,
    ) -> Vec<Diagnostic> {
        let mut located: Vec<_> = found.into_iter().map(|found| self.locate(found)).collect();
        located.sort_by_key(|found| found.excerpt().map(|excerpt| excerpt.location.line));
        located
    }

    fn outline(&self) -> &Outline {
        self.document.outline.get_or_init(|| self.text.outline(self.document))
    }
}
