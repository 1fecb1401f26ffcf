//! The YAML parser's events for one document, and its errors in our words.

use std::borrow::Cow;
use std::ops::Range;

use granit_parser::{ErrorKind, Event, Marker, Parser, ScanError, StrInput};

use super::RawDocument;
use super::causes::{pasted, template};
use super::dialect::{Dialect, TAB_HELP};
use super::scalar::Scalar;
use super::token::{MAX_NESTING, Token, too_deep};
use crate::model::{Code, Diagnostic};

pub(super) struct YamlTokens<'a> {
    parser: Parser<'a, StrInput<'a>>,
    text: &'a str,
    bytes: Range<usize>,
    /// Where the last scalar ended.
    settled: usize,
    /// Where it began if it was bare, since a bare scalar swallows a line that is no `key: value`.
    bare_start: usize,
    documents: usize,
    dialect: Dialect,
}

impl<'a> YamlTokens<'a> {
    pub(super) fn new(text: &'a str, document: &RawDocument) -> Self {
        let options = granit_parser::options! {
            emit_comments: false,
            flow_nesting_limit: MAX_NESTING,
            block_nesting_limit: MAX_NESTING,
        };
        let bytes = document.bytes.clone();
        let parser = Parser::new_from_str_with_options(&text[bytes.clone()], options);
        let dialect = Dialect::of(text, document);
        Self {
            parser,
            text,
            settled: bytes.start,
            bare_start: bytes.start,
            bytes,
            documents: 0,
            dialect,
        }
    }

    pub(super) fn next(&mut self) -> Result<Option<(Token, Range<usize>)>, Diagnostic> {
        while let Some(next) = self.parser.next() {
            let (event, span) = next.map_err(|error| self.explain(&error))?;
            let span = self.offset(&span.start)..self.offset(&span.end);
            self.dialect.check(self.text, &event, &span).map_err(|error| self.or_cause(error))?;
            let anchor = event.anchor_id().filter(|id| *id != 0);
            let token = match event {
                Event::Scalar { value, style, tag, .. } => {
                    self.settled = span.end;
                    let is_plain = style.is_plain();
                    self.bare_start = if is_plain { span.start } else { span.end };
                    if is_plain && value == "<<" && tag.is_none() && anchor.is_none() {
                        return Ok(Some((Token::Merge, span)));
                    }
                    let scalar = Scalar::read(Cow::into_owned(value), is_plain, tag.as_deref())
                        .map_err(|why| {
                            Diagnostic::error(Code::YamlSyntax, why).at_bytes(span.clone())
                        })?;
                    Token::Scalar(scalar, anchor)
                }
                Event::Alias { anchor_id, .. } => Token::Alias(anchor_id),
                Event::SequenceStart { .. } => Token::List(anchor),
                Event::MappingStart { .. } => Token::Map(anchor),
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => Token::End,
                Event::DocumentStart { .. } if self.documents > 0 => {
                    return Err(Diagnostic::error(
                        Code::YamlSyntax,
                        "kubectl ignores this document",
                    )
                    .at_bytes(span)
                    .with_help("put a line with `---` before it"));
                }
                Event::DocumentStart { .. } => {
                    self.documents += 1;
                    continue;
                }
                _ => continue,
            };
            return Ok(Some((token, span)));
        }
        Ok(None)
    }

    fn offset(&self, marker: &Marker) -> usize {
        (self.bytes.start + marker.byte_offset().unwrap_or(0)).min(self.bytes.end)
    }

    /// The error, or what caused it between the last good value and the end of its line.
    pub(super) fn or_cause(&self, error: Diagnostic) -> Diagnostic {
        let start = error.bytes().start;
        let rest = &self.text[start..self.bytes.end];
        let end = start + rest.find('\n').unwrap_or(rest.len());
        let settled = self.settled.min(start);
        let bare = self.bare_start.min(settled);
        template(self.text, settled..end).or_else(|| pasted(self.text, bare..end)).unwrap_or(error)
    }

    fn explain(&self, error: &ScanError) -> Diagnostic {
        let at = self.offset(error.marker());
        let help = match error.kind() {
            ErrorKind::RecursionLimitExceeded => return too_deep(at..at),
            ErrorKind::TabNotAllowed
            | ErrorKind::TabInBlockIndentation
            | ErrorKind::TabInIndentation
            | ErrorKind::TabInPlainScalar
            | ErrorKind::TabAtBlockScalarStart => TAB_HELP,
            ErrorKind::MappingValueNotAllowed => {
                "check this line's indentation, and quote a value that holds `: `"
            }
            ErrorKind::UnknownAnchor => {
                "define the anchor earlier in this document, or quote a value that starts with `*`"
            }
            ErrorKind::UnknownQuotedScalarEscape => {
                "write `\\\\` for a backslash, or use single quotes"
            }
            ErrorKind::BomInsideDocument => {
                "remove the byte order mark, which joining two files leaves behind"
            }
            _ => "check the indentation, quotes and brackets here and on the lines above",
        };
        let message = format!("this is not valid YAML: {}", error.kind());
        self.or_cause(Diagnostic::error(Code::YamlSyntax, message).at_bytes(at..at).with_help(help))
    }
}
