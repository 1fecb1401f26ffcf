//! Splits text into tokens. It never fails, so it also serves text that does not parse.

use super::{BinaryOp, LogicalOp};

/// Whether a word cannot name a variable. Only `true`, `false`, `null` and `in` cannot follow a dot.
pub(crate) fn is_reserved(word: &str) -> bool {
    matches!(word, "true" | "false" | "null" | "in" | "as" | "break" | "const" | "continue")
        || matches!(word, "else" | "for" | "function" | "if" | "import" | "let" | "loop")
        || matches!(word, "namespace" | "package" | "return" | "var" | "void" | "while")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Name,
    /// A field's name in backticks.
    QuotedName,
    True,
    False,
    Null,
    Int,
    Uint,
    Double,
    /// A string or bytes, whose escapes have not been checked.
    Quoted,
    /// The same without its closing quote, up to the end of the line or, with three quotes, the text.
    Unclosed,
    /// Also the `-` before an operand.
    Binary(BinaryOp),
    Logical(LogicalOp),
    /// One of `()[]{}.,:?!`.
    Symbol(u8),
    /// A character that starts no token.
    Unknown,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub(crate) kind: TokenKind,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

/// A position in a text. A copy looks ahead.
#[derive(Clone, Copy)]
pub(crate) struct Lexer<'t> {
    text: &'t str,
    position: usize,
}

impl<'t> Lexer<'t> {
    pub(crate) fn new(text: &'t str) -> Self {
        Self { text, position: 0 }
    }

    /// The token after any white space and comments. At the end, [`TokenKind::End`] for ever.
    pub(crate) fn next_token(&mut self) -> Token {
        loop {
            match self.rest() {
                [b' ' | b'\t' | b'\r' | b'\n' | b'\x0c', ..] => self.position += 1,
                [b'/', b'/', ..] => self.skip_while(|byte| *byte != b'\n'),
                _ => break,
            }
        }
        let start = self.position;
        let kind = match self.rest() {
            [] => TokenKind::End,
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => self.number(),
            [b'\'' | b'"', ..] => self.quoted(0, false),
            [b'b' | b'B', b'\'' | b'"', ..] => self.quoted(1, false),
            [b'r' | b'R', b'\'' | b'"', ..] => self.quoted(1, true),
            [b'b' | b'B', b'r' | b'R', b'\'' | b'"', ..] => self.quoted(2, true),
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => self.word(),
            [b'`', ..] => self.quoted_name(),
            _ => self.punctuation(),
        };
        Token { kind, start, end: self.position }
    }

    fn rest(&self) -> &'t [u8] {
        &self.text.as_bytes()[self.position..]
    }

    fn skip_while(&mut self, test: fn(&u8) -> bool) {
        while matches!(self.rest(), [byte, ..] if test(byte)) {
            self.position += 1;
        }
    }

    fn word(&mut self) -> TokenKind {
        let start = self.position;
        self.skip_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
        match &self.text[start..self.position] {
            "true" => TokenKind::True,
            "false" => TokenKind::False,
            "null" => TokenKind::Null,
            "in" => TokenKind::Binary(BinaryOp::In),
            _ => TokenKind::Name,
        }
    }

    fn quoted_name(&mut self) -> TokenKind {
        let start = self.position;
        self.position += 1;
        self.skip_while(|byte| byte.is_ascii_alphanumeric() || b"_.-/ ".contains(byte));
        if self.position > start + 1 && self.rest().starts_with(b"`") {
            self.position += 1;
            return TokenKind::QuotedName;
        }
        self.position = start + 1;
        TokenKind::Unknown
    }

    fn number(&mut self) -> TokenKind {
        if matches!(self.rest(), [b'0', b'x', digit, ..] if digit.is_ascii_hexdigit()) {
            self.position += 2;
            self.skip_while(u8::is_ascii_hexdigit);
        } else {
            self.skip_while(u8::is_ascii_digit);
            let whole_end = self.position;
            if let [b'.', b'0'..=b'9', ..] = self.rest() {
                self.position += 1;
                self.skip_while(u8::is_ascii_digit);
            }
            if let [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] =
                self.rest()
            {
                self.position += 2;
                self.skip_while(u8::is_ascii_digit);
            }
            if self.position > whole_end {
                return TokenKind::Double;
            }
        }
        if let [b'u' | b'U', ..] = self.rest() {
            self.position += 1;
            return TokenKind::Uint;
        }
        TokenKind::Int
    }

    fn quoted(&mut self, prefix_length: usize, is_raw: bool) -> TokenKind {
        self.position += prefix_length;
        let quote = &self.rest()[..quote_length(self.rest())];
        self.position += quote.len();
        loop {
            match self.rest() {
                rest if rest.starts_with(quote) => break,
                [] => return TokenKind::Unclosed,
                [b'\n' | b'\r', ..] if quote.len() == 1 => return TokenKind::Unclosed,
                [b'\\', _, ..] if !is_raw => self.position += 2,
                _ => self.position += 1,
            }
        }
        self.position += quote.len();
        TokenKind::Quoted
    }

    fn punctuation(&mut self) -> TokenKind {
        use {BinaryOp::*, TokenKind::*};
        let (kind, length) = match self.rest() {
            [b'&', b'&', ..] => (Logical(LogicalOp::And), 2),
            [b'|', b'|', ..] => (Logical(LogicalOp::Or), 2),
            [b'=', b'=', ..] => (Binary(Equal), 2),
            [b'!', b'=', ..] => (Binary(NotEqual), 2),
            [b'<', b'=', ..] => (Binary(LessOrEqual), 2),
            [b'>', b'=', ..] => (Binary(GreaterOrEqual), 2),
            [b'<', ..] => (Binary(Less), 1),
            [b'>', ..] => (Binary(Greater), 1),
            [b'+', ..] => (Binary(Add), 1),
            [b'-', ..] => (Binary(Subtract), 1),
            [b'*', ..] => (Binary(Multiply), 1),
            [b'/', ..] => (Binary(Divide), 1),
            [b'%', ..] => (Binary(Remainder), 1),
            [byte, ..] if b"()[]{}.,:?!".contains(byte) => (Symbol(*byte), 1),
            _ => (Unknown, self.text[self.position..].chars().next().map_or(0, char::len_utf8)),
        };
        self.position += length;
        kind
    }
}

/// Whether a field can be written without backticks.
pub(super) fn is_plain_field(name: &str) -> bool {
    let token = Lexer::new(name).next_token();
    token.kind == TokenKind::Name && token.end - token.start == name.len()
}

/// How many quotes open the string that starts here.
pub(super) fn quote_length(string: &[u8]) -> usize {
    if matches!(string, [b'\'', b'\'', b'\'', ..] | [b'"', b'"', b'"', ..]) { 3 } else { 1 }
}
