//! Where an object is written, which gives each finding about it a line and a column.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::Text;
use super::outline::Outline;
use super::token::Tokens;
use crate::model::{Diagnostic, Excerpt, Path};

#[derive(Clone)]
pub(crate) struct Site<'a> {
    text: &'a Text,
    source: Arc<Source<'a>>,
    /// The way to the object from the top of the source.
    within: Path,
}

/// A document, or an item of a large `List`.
enum Source<'a> {
    /// The outline is made for the first finding.
    Tokens(Tokens<'a>, OnceLock<Outline>),
    /// All that is known of a value that is too large to outline.
    Start(Outline),
}

impl<'a> Site<'a> {
    pub(super) fn of_next_value(text: &'a Text, tokens: Tokens<'a>) -> Self {
        let source = Arc::new(Source::Tokens(tokens, OnceLock::new()));
        Self { text, source, within: Path::default() }
    }

    pub(super) fn of_start(text: &'a Text, span: Range<usize>) -> Self {
        Self {
            text,
            source: Arc::new(Source::Start(Outline::of_start(span))),
            within: Path::default(),
        }
    }

    /// Of an item, if this is the site of a `List`.
    pub(super) fn item(&self, index: usize) -> Self {
        let within = self.within.clone().key("items").index(index);
        Self { text: self.text, source: Arc::clone(&self.source), within }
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
        match &*self.source {
            Source::Tokens(tokens, outline) => outline.get_or_init(|| Outline::of(tokens.clone())),
            Source::Start(outline) => outline,
        }
    }
}
