//! YAML in the dialect of kubectl's parser, go-yaml 2, which is neither 1.1 nor 1.2.

mod bare;
mod block;
mod causes;
mod characters;
mod cursor;
mod lexer;
mod names;
mod parser;
mod quoted;

use std::ops::Range;

pub(super) use causes::{json_comment, resembles_json};
use parser::Parser;

use super::token::{Spanned, Token};
use crate::model::Diagnostic;

#[derive(Clone)]
pub(super) struct YamlTokens<'a> {
    /// The file up to the end of the document.
    text: &'a str,
    parser: Parser<'a>,
    resembles_json: bool,
}

impl<'a> YamlTokens<'a> {
    pub(super) fn new(text: &'a str, bytes: &Range<usize>) -> Result<Self, Diagnostic> {
        characters::check(text, bytes)?;
        let resembles_json = resembles_json(&text[bytes.clone()]);
        Ok(Self { text: &text[..bytes.end], parser: Parser::new(text, bytes), resembles_json })
    }

    pub(super) fn next(&mut self) -> Result<Spanned<'a>, Diagnostic> {
        let (token, span) = self.parser.next().map_err(|error| self.or_cause(error))?;
        let is_bare = matches!(token, Token::Scalar(..)) && self.parser.was_bare;
        let comment = (self.resembles_json && is_bare)
            .then(|| causes::swallowed_comment(self.text, span.clone()));
        comment.flatten().map_or(Ok((token, span)), Err)
    }

    pub(super) fn offset(&self) -> usize {
        self.parser.lexer.offset()
    }

    /// The error, or what caused it between the last good value and the end of its line.
    pub(super) fn or_cause(&self, error: Diagnostic) -> Diagnostic {
        let start = error.bytes().start;
        let end = self.text[start..].find('\n').map_or(self.text.len(), |length| start + length);
        let settled = self.parser.last_value.end.min(start);
        let bare = if self.parser.was_bare { self.parser.last_value.start } else { settled };
        let cause = causes::template(self.text, settled..end)
            .or_else(|| causes::negation(self.text, settled..start));
        cause.or_else(|| causes::pasted(self.text, bare.min(settled)..end)).unwrap_or(error)
    }
}
