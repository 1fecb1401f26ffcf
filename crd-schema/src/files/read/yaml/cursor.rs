//! A place in a YAML document, and the classes of bytes that its syntax knows.

use std::ops::Range;

use crate::model::{Code, Diagnostic};

/// What [`Cursor::peek`] gives past the end. A document that holds this byte is refused earlier.
pub(super) const END: u8 = 0;

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    /// The file up to the end of the document.
    pub(super) text: &'a str,
    pub(super) at: usize,
    pub(super) line_start: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn peek(&self) -> u8 {
        self.ahead(0)
    }

    pub(super) fn ahead(&self, bytes: usize) -> u8 {
        self.text.as_bytes().get(self.at + bytes).copied().unwrap_or(END)
    }

    /// In bytes, which is enough: only ASCII comes before what indentation decides.
    pub(super) fn column(&self) -> usize {
        self.at - self.line_start
    }

    /// The bytes of the character here.
    pub(super) fn character(&self) -> Range<usize> {
        self.at..self.at + self.text[self.at..].chars().next().map_or(0, char::len_utf8)
    }

    pub(super) fn take_while(&mut self, takes: impl Fn(u8) -> bool) -> &'a str {
        let (start, rest) = (self.at, &self.text.as_bytes()[self.at..]);
        self.at += rest.iter().position(|byte| !takes(*byte)).unwrap_or(rest.len());
        &self.text[start..self.at]
    }

    pub(super) fn skip(&mut self, byte: u8) -> bool {
        let is_here = self.peek() == byte;
        self.at += usize::from(is_here);
        is_here
    }

    pub(super) fn skip_comment(&mut self) {
        if self.peek() == b'#' {
            self.take_while(|byte| !is_break(byte));
        }
    }

    pub(super) fn skip_break(&mut self) -> bool {
        self.at += match self.text.as_bytes()[self.at..] {
            // kubectl takes one CR off each line before its parser takes another.
            [b'\r', b'\r', b'\n', ..] => 3,
            [b'\r', b'\n', ..] => 2,
            [b'\r' | b'\n', ..] => 1,
            _ => return false,
        };
        self.line_start = self.at;
        true
    }

    /// Whether a line starts here with `---` or `...`.
    pub(super) fn is_at_marker(&self) -> bool {
        let rest = &self.text.as_bytes()[self.at..];
        self.column() == 0
            && (rest.starts_with(b"---") || rest.starts_with(b"..."))
            && ends_word(self.ahead(3))
    }

    pub(super) fn misplaced_tab(&self) -> Diagnostic {
        if self.text[self.line_start..self.at].bytes().all(is_blank) {
            let help = "indent with spaces, on blank and comment lines too";
            refusal("this line is indented with a tab", self.character(), help)
        } else {
            refusal("kubectl cannot read a tab here", self.character(), "write a space")
        }
    }
}

pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

pub(super) fn is_break(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

pub(super) fn ends_word(byte: u8) -> bool {
    is_blank(byte) || is_break(byte) || byte == END
}

pub(super) fn refusal(message: &str, span: Range<usize>, help: &str) -> Diagnostic {
    Diagnostic::error(Code::YamlSyntax, message).at_bytes(span).with_help(help)
}

/// For what no parser of YAML takes.
pub(super) fn invalid(what: &str, span: Range<usize>, help: &str) -> Diagnostic {
    refusal(&format!("this is not valid YAML: {what}"), span, help)
}
