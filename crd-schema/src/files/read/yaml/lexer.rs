//! From characters to lexemes, with indentation turned into starts and ends.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;

use super::cursor::{Cursor, END, ends_word, invalid, refusal};
use super::{bare, block, names, quoted};
use crate::files::read::scalar::Tag;
use crate::files::read::token::nested_key;
use crate::model::Diagnostic;

/// How far from the start of a key its `:` may appear.
const MAX_KEY_CHARS: usize = 1024;

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Clone, PartialEq)]
pub(super) enum Lexeme<'a> {
    Bare(Cow<'a, str>),
    /// In quotes, or a block.
    Text(String),
    Alias(&'a str),
    Anchor(&'a str),
    Tag(Tag),
    IndentedList,
    IndentedMap,
    /// The end of either.
    Dedent,
    Dash,
    /// `?`, or the start of what turned out to be a key.
    Key,
    Colon,
    Comma,
    /// The bracket is `[` or `{`.
    Open(u8),
    Close(u8),
    DocumentStart,
    DocumentEnd,
    End,
}

/// A lexeme in the queue, which a `:` on its line would make the start of a key.
#[derive(Clone)]
struct PossibleKey {
    span: Range<usize>,
    line_start: usize,
    /// It is indented as the keys or items above it are, so it can be nothing else.
    is_certain: bool,
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    cursor: Cursor<'a>,
    /// What is read and not yet given out.
    queue: VecDeque<(Lexeme<'a>, Range<usize>)>,
    /// With its position in the queue.
    possible_key: Option<(usize, PossibleKey)>,
    /// Whether a key or an item may start here.
    is_at_entry: bool,
    /// The columns of the open maps and lists that have no brackets.
    indents: Vec<usize>,
    brackets: usize,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str, bytes: &Range<usize>) -> Self {
        let text = &text[..bytes.end];
        let rest = &text[bytes.start..];
        let at = text.len() - rest.strip_prefix(BYTE_ORDER_MARK).unwrap_or(rest).len();
        Self {
            cursor: Cursor { text, at, line_start: at },
            queue: VecDeque::new(),
            possible_key: None,
            is_at_entry: true,
            indents: Vec::new(),
            brackets: 0,
        }
    }

    pub(super) fn next(&mut self) -> Result<(Lexeme<'a>, Range<usize>), Diagnostic> {
        loop {
            if self.possible_key.is_none()
                && let Some(next) = self.queue.pop_front()
            {
                return Ok(next);
            }
            self.read()?;
        }
    }

    pub(super) fn offset(&self) -> usize {
        self.cursor.at
    }

    pub(super) fn put_back(&mut self, lexeme: Lexeme<'a>, span: Range<usize>) {
        self.queue.push_front((lexeme, span));
    }

    fn read(&mut self) -> Result<(), Diagnostic> {
        self.skip_space();
        self.drop_distant_key()?;
        let (start, first) = (self.cursor.at, self.cursor.peek());
        let is_marker = first == END || self.cursor.is_at_marker();
        let column = self.cursor.column();
        while self.brackets == 0
            && self.indents.pop_if(|open| is_marker || *open > column).is_some()
        {
            self.queue.push_back((Lexeme::Dedent, self.cursor.character()));
        }
        let stands_alone = ends_word(self.cursor.ahead(1));
        let lexeme = match first {
            _ if is_marker => self.marker()?,
            b'[' | b'{' | b']' | b'}' | b',' => self.punctuation()?,
            b'-' if stands_alone => self.entry(Lexeme::Dash, Lexeme::IndentedList)?,
            b'?' if stands_alone || self.brackets > 0 => {
                self.entry(Lexeme::Key, Lexeme::IndentedMap)?
            }
            b':' if stands_alone || self.brackets > 0 => self.colon()?,
            b'|' | b'>' if self.brackets == 0 => {
                self.drop_key()?;
                self.is_at_entry = true;
                Lexeme::Text(block::read(&mut self.cursor, self.indents.last().copied())?)
            }
            _ => return self.value(),
        };
        self.queue.push_back((lexeme, start..self.cursor.at));
        Ok(())
    }

    fn skip_space(&mut self) {
        loop {
            let takes_tabs = self.brackets > 0 || !self.is_at_entry;
            self.cursor.take_while(|byte| byte == b' ' || (byte == b'\t' && takes_tabs));
            self.cursor.skip_comment();
            if !self.cursor.skip_break() {
                return;
            }
            self.is_at_entry |= self.brackets == 0;
        }
    }

    fn marker(&mut self) -> Result<Lexeme<'a>, Diagnostic> {
        self.drop_key()?;
        self.is_at_entry = false;
        let marker = match self.cursor.peek() {
            b'-' => Lexeme::DocumentStart,
            b'.' => Lexeme::DocumentEnd,
            _ => return Ok(Lexeme::End),
        };
        self.cursor.at += "---".len();
        Ok(marker)
    }

    fn punctuation(&mut self) -> Result<Lexeme<'a>, Diagnostic> {
        let (sign, span) = (self.cursor.peek(), self.cursor.character());
        let opens = matches!(sign, b'[' | b'{');
        if opens && self.must_be_key() {
            return Err(nested_key(span));
        }
        self.drop_key()?;
        self.cursor.at += 1;
        self.is_at_entry = opens || sign == b',';
        Ok(match sign {
            b',' => Lexeme::Comma,
            _ if opens => {
                self.brackets += 1;
                Lexeme::Open(sign)
            }
            _ => {
                self.brackets = self.brackets.saturating_sub(1);
                Lexeme::Close(sign)
            }
        })
    }

    /// A `-`, `?` or `:` with nothing before it, which may be the first of a `collection`.
    fn entry(
        &mut self,
        sign: Lexeme<'a>,
        collection: Lexeme<'a>,
    ) -> Result<Lexeme<'a>, Diagnostic> {
        let span = self.cursor.character();
        if self.brackets == 0 && !self.is_at_entry {
            let (what, help) = match sign {
                Lexeme::Dash => (
                    "a list cannot start here",
                    "start it on the next line, or quote a value that starts with `-`",
                ),
                Lexeme::Key => ("a value cannot start with `?` and a space", "quote it"),
                _ => (
                    "`:` is not allowed here",
                    "check this line's indentation, and quote a value that holds `: ` or ends in `:`",
                ),
            };
            return Err(invalid(what, span, help));
        }
        self.drop_key()?;
        if self.indents_to(self.cursor.column()) {
            self.queue.push_back((collection, span));
        }
        self.cursor.at += 1;
        self.is_at_entry = self.brackets == 0;
        Ok(sign)
    }

    fn colon(&mut self) -> Result<Lexeme<'a>, Diagnostic> {
        let Some((position, key)) = self.possible_key.take() else {
            return self.entry(Lexeme::Colon, Lexeme::IndentedMap);
        };
        self.queue.insert(position, (Lexeme::Key, key.span.clone()));
        if self.indents_to(key.span.start - key.line_start) {
            self.queue.insert(position, (Lexeme::IndentedMap, key.span));
        }
        self.cursor.at += 1;
        self.is_at_entry = false;
        Ok(Lexeme::Colon)
    }

    /// A scalar, an alias, or the anchor or tag of what follows.
    fn value(&mut self) -> Result<(), Diagnostic> {
        let (start, line_start) = (self.cursor.at, self.cursor.line_start);
        let is_certain = self.must_be_key();
        let may_be_key = std::mem::take(&mut self.is_at_entry);
        let (cursor, mut end) = (&mut self.cursor, None);
        let lexeme = match cursor.peek() {
            b'*' => Lexeme::Alias(names::anchor(cursor)?),
            b'&' => Lexeme::Anchor(names::anchor(cursor)?),
            b'!' => Lexeme::Tag(names::tag(cursor)?),
            b'"' | b'\'' => Lexeme::Text(quoted::read(cursor)?),
            _ => {
                check_start(cursor)?;
                let indent = self.indents.last().map_or(0, |outer| outer + 1);
                let bare = bare::read(cursor, self.brackets > 0, indent)?;
                (self.is_at_entry, end) = (bare.left_its_line, Some(bare.end));
                Lexeme::Bare(bare.text)
            }
        };
        let span = start..end.unwrap_or(self.cursor.at);
        if may_be_key {
            let key = PossibleKey { span: span.clone(), line_start, is_certain };
            self.possible_key = Some((self.queue.len(), key));
        }
        self.queue.push_back((lexeme, span));
        Ok(())
    }

    fn must_be_key(&self) -> bool {
        self.is_at_entry && self.brackets == 0 && self.indents.last() == Some(&self.cursor.column())
    }

    /// Whether a map or list starts in this column.
    fn indents_to(&mut self, column: usize) -> bool {
        let is_deeper = self.brackets == 0 && self.indents.last() < Some(&column);
        self.indents.extend(is_deeper.then_some(column));
        is_deeper
    }

    fn drop_distant_key(&mut self) -> Result<(), Diagnostic> {
        let Some((_, key)) = &self.possible_key else { return Ok(()) };
        let so_far = &self.cursor.text[key.span.start..self.cursor.at];
        if key.line_start != self.cursor.line_start {
            self.drop_key()
        } else if so_far.len() <= MAX_KEY_CHARS || so_far.chars().nth(MAX_KEY_CHARS).is_none() {
            Ok(())
        } else if self.cursor.peek() == b':' && self.brackets == 0 {
            let message = format!("kubectl cannot read a key of over {MAX_KEY_CHARS} characters");
            let help = "write `? ` before it, and start the next line with its `:`";
            Err(refusal(&message, key.span.clone(), help))
        } else {
            self.drop_key()
        }
    }

    fn drop_key(&mut self) -> Result<(), Diagnostic> {
        let Some((_, key)) = self.possible_key.take_if(|(_, key)| key.is_certain) else {
            self.possible_key = None;
            return Ok(());
        };
        let help = "write `key: value` or `- item`, with the space, or indent a line that goes on \
                    with the value above";
        Err(invalid("this is neither a key nor an item", key.span, help))
    }
}

/// Refuses what a bare scalar cannot start with.
fn check_start(cursor: &Cursor<'_>) -> Result<(), Diagnostic> {
    let (first, span) = (cursor.peek(), cursor.character());
    match first {
        b'\t' => Err(cursor.misplaced_tab()),
        b'%' if cursor.column() == 0 => {
            let help = "remove the line, or quote a key that starts with `%`";
            let message = "at a directive, kubectl refuses the file or ignores the rest";
            Err(refusal(message, span, help))
        }
        b'%' | b'@' | b'`' | b'|' | b'>' => {
            let what = format!("bare text cannot start with \"{}\"", char::from(first));
            Err(invalid(&what, span, "quote it"))
        }
        _ if cursor.column() == 0 && cursor.text[span.clone()].starts_with(BYTE_ORDER_MARK) => {
            let message = "kubectl reads the byte order mark on this line as text";
            Err(refusal(message, span, "remove it: joining two files leaves it behind"))
        }
        _ => Ok(()),
    }
}
