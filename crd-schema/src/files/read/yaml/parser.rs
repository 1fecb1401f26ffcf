//! From lexemes to the tokens of one document.

use std::ops::Range;

use super::cursor::{invalid, refusal};
use super::lexer::{Lexeme, Lexer};
use crate::files::read::scalar::{Scalar, Tag};
use crate::files::read::token::{Anchor, Spanned, Token};
use crate::model::Diagnostic;

/// What comes next. Each open map and list has one of these waiting.
#[derive(Clone, Copy)]
enum Expected {
    Document,
    EndOfDocument,
    Item,
    /// Of a list whose dashes are in the column of its key.
    FlushItem,
    Key,
    Value,
    /// An entry or the end of the brackets that open at `start`, after a comma unless `is_first`.
    InBrackets {
        start: usize,
        is_first: bool,
    },
    ValueInBrackets,
    /// `{a}` has null for the key `a`.
    NoValue,
    /// `[a: 1]` holds a map of one entry.
    KeyOfPair,
    EndOfPair,
}

#[derive(Clone)]
pub(super) struct Parser<'a> {
    text: &'a str,
    pub(super) lexer: Lexer<'a>,
    expected: Vec<Expected>,
    /// The last scalar or alias.
    pub(super) last_value: Range<usize>,
    /// A bare scalar swallows a line that is not `key: value`.
    pub(super) was_bare: bool,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str, bytes: &Range<usize>) -> Self {
        Self {
            text,
            lexer: Lexer::new(text, bytes),
            expected: vec![Expected::Document],
            last_value: bytes.start..bytes.start,
            was_bare: false,
        }
    }

    /// After the document's value, this gives an `End` once it has seen that nothing follows.
    pub(super) fn next(&mut self) -> Result<Spanned<'a>, Diagnostic> {
        let expected = self.expected.pop().unwrap_or(Expected::EndOfDocument);
        let (lexeme, span) = self.lexer.next()?;
        let after = span.end..span.end;
        match (expected, lexeme) {
            (Expected::Document, Lexeme::DocumentStart) => self.value(after, false),
            (Expected::Document, Lexeme::DocumentEnd) => {
                let help = "remove it, or write `---`";
                Err(refusal("kubectl cannot read `...` with no document before it", span, help))
            }
            (Expected::Document, first) => {
                self.lexer.put_back(first, span.clone());
                self.value(span, false)
            }
            (Expected::EndOfDocument, lexeme) => self.end_of_document(lexeme, span),

            (Expected::Item | Expected::FlushItem, Lexeme::Dash) => {
                self.expected.push(expected);
                self.value(span, false)
            }
            (Expected::Key, Lexeme::Key) => {
                self.expected.extend([Expected::Key, Expected::Value]);
                self.value(span, true)
            }
            (Expected::Item | Expected::Key, Lexeme::Dedent) => Ok((Token::End, span)),
            (Expected::Item | Expected::Key, _) => Err(self.out_of_place(span)),
            (Expected::Value, Lexeme::Colon) => self.value(after, true),
            (Expected::ValueInBrackets, Lexeme::Colon) => self.value(after, false),

            (Expected::InBrackets { start, is_first }, lexeme) => {
                self.in_brackets(start, is_first, lexeme, span)
            }
            (Expected::KeyOfPair, _) => {
                self.expected.extend([Expected::EndOfPair, Expected::ValueInBrackets]);
                self.value(span, false)
            }

            (Expected::FlushItem | Expected::EndOfPair, next) => {
                self.lexer.put_back(next, span.clone());
                Ok((Token::End, span))
            }
            (Expected::Value | Expected::ValueInBrackets | Expected::NoValue, next) => {
                self.lexer.put_back(next, span);
                Ok((Token::Scalar(Scalar::Null, None), self.last_value.end..self.last_value.end))
            }
        }
    }

    /// The token that a value starts with. If none is written, it is an empty one at `gap`.
    fn value(&mut self, gap: Range<usize>, may_be_flush: bool) -> Result<Spanned<'a>, Diagnostic> {
        let (mut anchor, mut tag): (Anchor<'a>, Option<Tag>) = (None, None);
        loop {
            let (lexeme, span) = self.lexer.next()?;
            let (token, expected): (fn(Anchor<'a>) -> Token<'a>, _) = match lexeme {
                Lexeme::Anchor(name) if anchor.is_none() => {
                    anchor = Some(name);
                    continue;
                }
                Lexeme::Tag(written) if tag.is_none() => {
                    tag = Some(written);
                    continue;
                }
                Lexeme::Alias(name) if anchor.is_none() && tag.is_none() => {
                    (self.last_value, self.was_bare) = (span.clone(), false);
                    return Ok((Token::Alias(name), span));
                }
                Lexeme::Bare(text) => return self.scalar(text.into(), true, tag, anchor, span),
                Lexeme::Text(text) => return self.scalar(text, false, tag, anchor, span),
                Lexeme::IndentedList => (Token::List, Expected::Item),
                Lexeme::IndentedMap => (Token::Map, Expected::Key),
                Lexeme::Open(sign) => (
                    if sign == b'[' { Token::List } else { Token::Map },
                    Expected::InBrackets { start: span.start, is_first: true },
                ),
                Lexeme::Dash if may_be_flush => {
                    self.lexer.put_back(Lexeme::Dash, span.clone());
                    (Token::List, Expected::FlushItem)
                }
                next => {
                    self.lexer.put_back(next, span);
                    return self.scalar(String::new(), true, tag, anchor, gap);
                }
            };
            self.expected.push(expected);
            return Ok((token(anchor), span));
        }
    }

    fn scalar(
        &mut self,
        text: String,
        is_bare: bool,
        tag: Option<Tag>,
        anchor: Anchor<'a>,
        span: Range<usize>,
    ) -> Result<Spanned<'a>, Diagnostic> {
        (self.last_value, self.was_bare) = (span.clone(), is_bare);
        match Scalar::read(text, is_bare, tag) {
            Some(scalar) => Ok((Token::Scalar(scalar, anchor), span)),
            None => Err(invalid("this value is not what its tag says", span, "remove the tag")),
        }
    }

    fn in_brackets(
        &mut self,
        start: usize,
        is_first: bool,
        mut lexeme: Lexeme<'a>,
        mut span: Range<usize>,
    ) -> Result<Spanned<'a>, Diagnostic> {
        let is_list = self.text[start..].starts_with('[');
        let closing = if is_list { b']' } else { b'}' };
        let follows_comma = !is_first && lexeme == Lexeme::Comma;
        if follows_comma {
            (lexeme, span) = self.lexer.next()?;
        }
        match lexeme {
            Lexeme::Close(sign) if sign == closing => return Ok((Token::End, span)),
            Lexeme::Close(_) | Lexeme::End | Lexeme::DocumentStart | Lexeme::DocumentEnd => {
                let help = format!("close it with `{}`", char::from(closing));
                return Err(invalid("this bracket is never closed", start..start + 1, &help));
            }
            Lexeme::Comma | Lexeme::Colon | Lexeme::Dash => {
                return Err(self.no_entry(span, closing));
            }
            _ if !is_first && !follows_comma => return Err(self.no_entry(span, closing)),
            _ => {}
        }
        self.expected.push(Expected::InBrackets { start, is_first: false });
        let is_key = lexeme == Lexeme::Key;
        if is_list && is_key {
            self.lexer.put_back(lexeme, span.clone());
            self.expected.push(Expected::KeyOfPair);
            return Ok((Token::Map(None), span));
        }
        if !is_key {
            self.lexer.put_back(lexeme, span.clone());
        }
        if !is_list {
            self.expected.push(if is_key { Expected::ValueInBrackets } else { Expected::NoValue });
        }
        self.value(span, false)
    }

    fn no_entry(&self, span: Range<usize>, closing: u8) -> Diagnostic {
        let closing = char::from(closing);
        match self.text.as_bytes()[span.start] {
            b'?' => refusal("inside brackets, kubectl cannot read a bare `?`", span, "quote it"),
            b':' => {
                let help = format!(
                    "keep a key and its `:` on one line, look for a missing `,` or `{closing}` \
                     before it, and quote a value that starts with `:` or holds `: `"
                );
                refusal("inside brackets, kubectl finds no key for this `:`", span, &help)
            }
            b',' => invalid("there is nothing before this `,`", span, "remove it, or write `null`"),
            b'-' => {
                let help =
                    format!("close the brackets with `{closing}`, or separate entries with `,`");
                invalid("an item with `-` is not allowed inside brackets", span, &help)
            }
            _ => {
                let help = "add it, or quote a value that holds brackets or quotes";
                invalid(&format!("`,` or `{closing}` is missing before this"), span, help)
            }
        }
    }

    fn out_of_place(&self, span: Range<usize>) -> Diagnostic {
        if self.text[..span.start].trim_end_matches(' ').ends_with(['\n', '\r']) {
            let help = "indent the keys of a map alike, and the items of a list";
            invalid("this line fits none of the lines above it", span, help)
        } else {
            let help =
                "quote the whole value, if it starts with a quote, a bracket or another sign";
            invalid("this follows the end of a value", span, help)
        }
    }

    fn end_of_document(
        &mut self,
        mut lexeme: Lexeme<'a>,
        mut span: Range<usize>,
    ) -> Result<Spanned<'a>, Diagnostic> {
        let mut help = "indent it as the document's first line, or put a line with `---` before it";
        while lexeme == Lexeme::DocumentEnd {
            help = "put a line with `---` before it";
            (lexeme, span) = self.lexer.next().map_err(|fault| ignored(fault.bytes(), help))?;
        }
        match lexeme {
            Lexeme::End => Ok((Token::End, span)),
            _ => Err(ignored(span, help)),
        }
    }
}

fn ignored(span: Range<usize>, help: &str) -> Diagnostic {
    refusal("the document has ended, and kubectl ignores the rest", span, help)
}
