//! A document as a series of tokens, whether it is written in YAML or in JSON.

use std::ops::Range;

use super::RawDocument;
use super::json::JsonTokens;
use super::scalar::Scalar;
use super::yaml::YamlTokens;
use crate::model::{Code, Diagnostic, MAX_DEPTH};

/// How deep maps and lists may nest: a level of a schema takes two, and the CRD around it a few.
pub(super) const MAX_NESTING: usize = 2 * MAX_DEPTH + 44;

/// An anchor's name, where a value has one.
pub(super) type Anchor<'a> = Option<&'a str>;

/// A token, with its bytes in the whole file.
pub(super) type Spanned<'a> = (Token<'a>, Range<usize>);

pub(super) enum Token<'a> {
    Scalar(Scalar, Anchor<'a>),
    Alias(&'a str),
    List(Anchor<'a>),
    Map(Anchor<'a>),
    /// Of a list, of a map, or of the document.
    End,
}

/// A clone reads the same tokens again.
#[derive(Clone)]
pub(super) enum Tokens<'a> {
    Yaml(Box<YamlTokens<'a>>),
    Json(JsonTokens<'a>),
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str, document: &RawDocument) -> Result<Self, Diagnostic> {
        if document.is_json {
            return Ok(Self::Json(JsonTokens::new(text, document)));
        }
        Ok(Self::Yaml(Box::new(YamlTokens::new(text, &document.bytes)?)))
    }

    pub(super) fn next(&mut self) -> Result<Spanned<'a>, Diagnostic> {
        match self {
            Self::Yaml(tokens) => tokens.next(),
            Self::Json(tokens) => tokens.next(),
        }
    }

    /// How far the text is read.
    pub(super) fn offset(&self) -> usize {
        match self {
            Self::Yaml(tokens) => tokens.offset(),
            Self::Json(tokens) => tokens.offset,
        }
    }

    /// The start of the next item or key, until the list or map ends.
    pub(super) fn entry(&mut self) -> Result<Option<Spanned<'a>>, Diagnostic> {
        Ok(Some(self.next()?).filter(|(token, _)| !matches!(token, Token::End)))
    }

    /// The error at the last token, or its cause if that is plainer, as a Helm template is.
    pub(super) fn or_cause(&self, error: Diagnostic) -> Diagnostic {
        match self {
            Self::Yaml(tokens) => tokens.or_cause(error),
            Self::Json(_) => error,
        }
    }
}

/// Refuses more than [`MAX_NESTING`] levels.
pub(super) fn check_depth(levels: usize, span: &Range<usize>) -> Result<(), Diagnostic> {
    if levels <= MAX_NESTING {
        return Ok(());
    }
    let message = format!("the document nests more than {MAX_NESTING} levels deep");
    Err(Diagnostic::error(Code::DocumentTooDeep, message).at_bytes(span.clone()))
}

pub(super) fn nested_key(span: Range<usize>) -> Diagnostic {
    Diagnostic::error(Code::YamlNotJson, "a map or a list cannot be a key")
        .at_bytes(span)
        .with_help("quote text that starts with `{` or `[`")
}
