//! A document as a series of tokens, whether it is written in YAML or in JSON.

use std::ops::Range;

use super::RawDocument;
use super::json::JsonTokens;
use super::scalar::Scalar;
use super::yaml::YamlTokens;
use crate::model::{Code, Diagnostic, MAX_DEPTH};

/// How deep maps and lists may nest: a level of a schema takes two, and the CRD around it a few.
pub(super) const MAX_NESTING: usize = 2 * MAX_DEPTH + 44;

/// An anchor's number, where a node has one.
pub(super) type Anchor = Option<usize>;

pub(super) enum Token {
    Scalar(Scalar, Anchor),
    /// A bare `<<`.
    Merge,
    Alias(usize),
    List(Anchor),
    Map(Anchor),
    End,
}

pub(super) enum Tokens<'a> {
    Yaml(Box<YamlTokens<'a>>),
    Json(JsonTokens<'a>),
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str, document: &RawDocument) -> Result<Self, Diagnostic> {
        if document.is_json {
            return Ok(Self::Json(JsonTokens::new(text, document)));
        }
        super::dialect::check_characters(text, document)?;
        Ok(Self::Yaml(Box::new(YamlTokens::new(text, document))))
    }

    /// The next token, with its bytes in the whole file.
    pub(super) fn next(&mut self) -> Result<Option<(Token, Range<usize>)>, Diagnostic> {
        match self {
            Self::Yaml(tokens) => tokens.next(),
            Self::Json(tokens) => tokens.next(),
        }
    }

    /// The error at the last token, or its cause if that is plainer, as a Helm template is.
    pub(super) fn or_cause(&self, error: Diagnostic) -> Diagnostic {
        match self {
            Self::Yaml(tokens) => tokens.or_cause(error),
            Self::Json(_) => error,
        }
    }
}

pub(super) fn too_deep(span: Range<usize>) -> Diagnostic {
    Diagnostic::error(
        Code::DocumentTooDeep,
        format!("the document nests more than {MAX_NESTING} levels deep"),
    )
    .at_bytes(span)
}
