//! A recursive-descent parser that counts nesting as the server's parser does.

use super::lexer::Token;
use super::tree::precedence;
use super::{
    BinaryOp, Element, Entry, Expr, ExprKind, Lexer, Literal, LogicalOp, Mistake, ParseError,
    TokenKind, UnaryOp, is_reserved, literal,
};

/// The server's limit, in code points.
pub(crate) const MAX_LENGTH: usize = 100_000;

/// The server's limit on each count in [`Nesting`], and on [`Parser::height`].
pub(crate) const MAX_NESTING: usize = 250;

const MINUS: TokenKind = TokenKind::Binary(BinaryOp::Subtract);
const NOT: TokenKind = TokenKind::Symbol(b'!');

/// Boxed, so that the frames of the recursion stay small.
type Parsed = Result<Box<Expr>, ParseError>;

pub(crate) fn parse(text: &str) -> Result<Expr, ParseError> {
    if text.len() > MAX_LENGTH && text.chars().count() > MAX_LENGTH {
        return Err(ParseError::TooLong);
    }
    let mut lexer = Lexer::new(text);
    let token = lexer.next_token();
    let previous = Token { kind: TokenKind::End, start: 0, end: 0 };
    let mut parser = Parser { text, lexer, token, previous, height: 0 };
    let expr = parser.enclosed(Nesting { expressions: 0, relations: 0, sums: 0 })?;
    match parser.token.kind {
        TokenKind::End => Ok(*expr),
        _ => Err(parser.unexpected(Mistake::ExpectedOperator)),
    }
}

/// How often the server's parser has entered three of its rules. A bracket enters all three.
#[derive(Clone, Copy)]
struct Nesting {
    /// Also entered after the `:` of a conditional.
    expressions: usize,
    /// Also entered to the right of a comparison.
    relations: usize,
    /// Also entered to the right of an arithmetic operator.
    sums: usize,
}

fn deeper(level: usize) -> Result<usize, ParseError> {
    if level < MAX_NESTING { Ok(level + 1) } else { Err(ParseError::TooDeep) }
}

struct Parser<'t> {
    text: &'t str,
    /// Comes after `token`.
    lexer: Lexer<'t>,
    token: Token,
    previous: Token,
    /// The most selections, indexes, methods, binary operators and conditionals that are above
    /// one another in the parts read so far. A rule that builds these counts its own parts from
    /// zero, and merges the count when it is done.
    height: usize,
}

impl<'t> Parser<'t> {
    /// The whole text, or an expression between brackets.
    fn enclosed(&mut self, outer: Nesting) -> Parsed {
        self.conditional(Nesting {
            expressions: deeper(outer.expressions)?,
            relations: deeper(outer.relations)?,
            sums: deeper(outer.sums)?,
        })
    }

    fn conditional(&mut self, nesting: Nesting) -> Parsed {
        let (start, siblings) = (self.token.start, std::mem::take(&mut self.height));
        let mut expr = self.logical(LogicalOp::Or, nesting)?;
        if self.eat(b'?') {
            let then = self.logical(LogicalOp::Or, nesting)?;
            self.expect(b':')?;
            let expressions = deeper(nesting.expressions)?;
            let otherwise = self.conditional(Nesting { expressions, ..nesting })?;
            self.height = deeper(self.height)?;
            expr = self.node(start, ExprKind::Conditional { condition: expr, then, otherwise });
        }
        self.height = self.height.max(siblings);
        Ok(expr)
    }

    fn logical(&mut self, op: LogicalOp, nesting: Nesting) -> Parsed {
        let start = self.token.start;
        let mut terms = Vec::new();
        loop {
            let term = match op {
                LogicalOp::Or => self.logical(LogicalOp::And, nesting),
                LogicalOp::And => self.binary(precedence::RELATION, nesting),
            }?;
            let is_last = self.token.kind != TokenKind::Logical(op);
            if is_last && terms.is_empty() {
                return Ok(term);
            }
            terms.push(*term);
            if is_last {
                return Ok(self.node(start, ExprKind::Logical { op, terms }));
            }
            self.advance();
        }
    }

    /// An operand, and the operators after it that bind at least as tightly as `loosest`.
    fn binary(&mut self, loosest: u8, nesting: Nesting) -> Parsed {
        let (start, siblings) = (self.token.start, std::mem::take(&mut self.height));
        let mut left = self.unary(nesting)?;
        while let TokenKind::Binary(op) = self.token.kind
            && op.precedence() >= loosest
        {
            self.advance();
            let mut inner = nesting;
            let is_relation = op.precedence() == precedence::RELATION;
            let level = if is_relation { &mut inner.relations } else { &mut inner.sums };
            *level = deeper(*level)?;
            let right = self.binary(op.precedence() + 1, inner)?;
            self.height = deeper(self.height)?;
            left = self.node(start, ExprKind::Binary { op, left, right });
        }
        self.height = self.height.max(siblings);
        Ok(left)
    }

    /// Only [`Self::binary`] calls it, and has set the height to zero.
    fn unary(&mut self, nesting: Nesting) -> Parsed {
        let Token { kind: prefix, start, .. } = self.token;
        let mut is_applied = false;
        if prefix == NOT || (prefix == MINUS && !self.is_at_negative_number()) {
            while self.token.kind == prefix {
                self.advance();
                is_applied = !is_applied;
            }
        }
        let operand_start = self.token.start;
        let mut operand = self.primary(nesting)?;
        while let TokenKind::Symbol(b'.' | b'[') = self.token.kind {
            operand = self.member(operand_start, operand, nesting)?;
            self.height = deeper(self.height)?;
        }
        let op = if prefix == NOT { UnaryOp::Not } else { UnaryOp::Negate };
        Ok(if is_applied { self.node(start, ExprKind::Unary { op, operand }) } else { operand })
    }

    /// One index, selection or method after `operand`.
    fn member(&mut self, start: usize, operand: Box<Expr>, nesting: Nesting) -> Parsed {
        let is_index = self.advance().kind == TokenKind::Symbol(b'[');
        let optional = self.eat(b'?');
        let kind = if is_index {
            let index = self.enclosed(nesting)?;
            self.expect(b']')?;
            ExprKind::Index { operand, index, optional }
        } else if self.token.kind == TokenKind::QuotedName {
            let quoted = self.advance();
            let field = self.text_of(quoted).trim_matches('`').to_owned();
            ExprKind::Select { operand, field, optional }
        } else {
            let name = self.name()?.to_owned();
            if !optional && self.eat(b'(') {
                return self.call(start, Some(operand), name, nesting);
            }
            ExprKind::Select { operand, field: name, optional }
        };
        Ok(self.node(start, kind))
    }

    fn primary(&mut self, nesting: Nesting) -> Parsed {
        let Token { kind, start, .. } = self.token;
        match kind {
            TokenKind::Name | TokenKind::Symbol(b'.') => self.named(nesting),
            _ if self.eat(b'[') => self.list(start, nesting),
            _ if self.eat(b'{') => self.entries(start, None, nesting),
            _ if self.eat(b'(') => {
                let inner = self.enclosed(nesting)?;
                if self.token.kind == TokenKind::Symbol(b',') {
                    return Err(self.unexpected(Mistake::Tuple));
                }
                self.expect(b')')?;
                Ok(inner)
            }
            _ => self.literal(),
        }
    }

    /// A variable, a call of a function, or a message.
    fn named(&mut self, nesting: Nesting) -> Parsed {
        let start = self.token.start;
        let mut name = String::from(if self.eat(b'.') { "." } else { "" });
        let word = self.name()?;
        name += word;
        if self.is_in_message_name() {
            while !self.eat(b'{') {
                name += self.text_of(self.token);
                self.advance();
            }
            self.entries(start, Some(name), nesting)
        } else if is_reserved(word) {
            Err(ParseError::Syntax { mistake: Mistake::ReservedName, offset: start })
        } else if self.eat(b'(') {
            self.call(start, None, name, nesting)
        } else {
            Ok(self.node(start, ExprKind::Ident(name)))
        }
    }

    /// Whether any number of `.name` and then a `{` come next.
    fn is_in_message_name(&self) -> bool {
        let (mut ahead, mut kind) = (self.lexer, self.token.kind);
        while kind == TokenKind::Symbol(b'.') && ahead.next_token().kind == TokenKind::Name {
            kind = ahead.next_token().kind;
        }
        kind == TokenKind::Symbol(b'{')
    }

    /// Unlike the members of a list or map, arguments have no comma at the end.
    fn call(
        &mut self,
        start: usize,
        target: Option<Box<Expr>>,
        function: String,
        nesting: Nesting,
    ) -> Parsed {
        let mut args = Vec::new();
        let mut has_more = self.token.kind != TokenKind::Symbol(b')');
        while has_more {
            args.push(*self.enclosed(nesting)?);
            has_more = self.eat(b',');
        }
        self.expect(b')')?;
        Ok(self.node(start, ExprKind::Call { target, function, args }))
    }

    fn list(&mut self, start: usize, nesting: Nesting) -> Parsed {
        let mut elements = Vec::new();
        while self.has_member(elements.is_empty(), b']')? {
            let optional = self.eat(b'?');
            elements.push(Element { value: *self.enclosed(nesting)?, optional });
        }
        Ok(self.node(start, ExprKind::List(elements)))
    }

    /// A map, or a message of this name.
    fn entries(&mut self, start: usize, message: Option<String>, nesting: Nesting) -> Parsed {
        let mut entries = Vec::new();
        while self.has_member(entries.is_empty(), b'}')? {
            let optional = self.eat(b'?');
            let key = if message.is_some() { self.field_key() } else { self.enclosed(nesting) }?;
            self.expect(b':')?;
            let value = self.enclosed(nesting)?;
            entries.push(Entry { key: *key, value: *value, optional });
        }
        let kind = match message {
            Some(name) => ExprKind::Message { name, fields: entries },
            None => ExprKind::Map(entries),
        };
        Ok(self.node(start, kind))
    }

    fn field_key(&mut self) -> Parsed {
        let name = self.name()?.to_owned();
        Ok(self.node(self.previous.start, ExprKind::Ident(name)))
    }

    /// Steps to the next member, or past `close`. A comma may appear before `close`, even in `[,]`.
    fn has_member(&mut self, is_first: bool, close: u8) -> Result<bool, ParseError> {
        let has_comma = self.eat(b',');
        if has_comma != is_first && self.token.kind != TokenKind::Symbol(close) {
            return Ok(true);
        }
        self.expect(close)?;
        Ok(false)
    }

    fn literal(&mut self) -> Parsed {
        let start = self.token.start;
        let is_negative = self.is_at_negative_number();
        if is_negative {
            self.advance();
        }
        let text = self.text_of(self.token);
        let value = match self.token.kind {
            TokenKind::Null => Literal::Null,
            TokenKind::True => Literal::Bool(true),
            TokenKind::False => Literal::Bool(false),
            kind @ (TokenKind::Int | TokenKind::Uint | TokenKind::Double) => {
                literal::number(kind, text, is_negative).ok_or(ParseError::Syntax {
                    mistake: Mistake::NumberOutOfRange,
                    offset: start,
                })?
            }
            TokenKind::Quoted => match literal::quoted(text) {
                Ok(value) => value,
                Err(offset) => {
                    let offset = start + offset;
                    return Err(ParseError::Syntax { mistake: Mistake::InvalidEscape, offset });
                }
            },
            // `unary` has taken every prefix that may appear here.
            NOT | MINUS => return Err(self.unexpected(Mistake::MixedPrefixes)),
            _ => return Err(self.unexpected(Mistake::ExpectedValue)),
        };
        self.advance();
        Ok(self.node(start, ExprKind::Literal(value)))
    }

    fn is_at_negative_number(&self) -> bool {
        let mut ahead = self.lexer;
        self.token.kind == MINUS
            && matches!(ahead.next_token().kind, TokenKind::Int | TokenKind::Double)
    }

    fn name(&mut self) -> Result<&'t str, ParseError> {
        let word = self.text_of(self.token);
        if self.token.kind != TokenKind::Name {
            let mistake =
                if is_reserved(word) { Mistake::ReservedField } else { Mistake::ExpectedName };
            return Err(self.unexpected(mistake));
        }
        self.advance();
        Ok(word)
    }

    /// A node that ends with the last token read.
    fn node(&self, start: usize, kind: ExprKind) -> Box<Expr> {
        Box::new(Expr { kind, span: start..self.previous.end })
    }

    fn text_of(&self, token: Token) -> &'t str {
        &self.text[token.start..token.end]
    }

    fn advance(&mut self) -> Token {
        self.previous = self.token;
        self.token = self.lexer.next_token();
        self.previous
    }

    fn eat(&mut self, symbol: u8) -> bool {
        let is_next = self.token.kind == TokenKind::Symbol(symbol);
        if is_next {
            self.advance();
        }
        is_next
    }

    fn expect(&mut self, symbol: u8) -> Result<(), ParseError> {
        if self.eat(symbol) {
            return Ok(());
        }
        Err(self.unexpected(Mistake::ExpectedSymbol(char::from(symbol))))
    }

    /// The error at the next token: a habit from another language, or else `general`.
    fn unexpected(&self, general: Mistake) -> ParseError {
        let (before, text) = (self.text_of(self.previous), self.text_of(self.token));
        let mistake = match (self.token.kind, text) {
            (_, "=") => Mistake::SingleEquals,
            (_, "and" | "or" | "&" | "|") => Mistake::ForeignLogic,
            (TokenKind::QuotedName, _) | (_, "`") => Mistake::QuotedName,
            (_, "“" | "”" | "‘" | "’") => Mistake::CurlyQuote,
            (TokenKind::Unknown, _) => Mistake::UnknownCharacter,
            (TokenKind::Unclosed, _) => Mistake::UnclosedString,
            (TokenKind::Quoted, _) if before.eq_ignore_ascii_case("rb") => Mistake::RawBytesPrefix,
            (TokenKind::Name, _) if before == "0" && text.starts_with('X') => Mistake::HexPrefix,
            _ => general,
        };
        ParseError::Syntax { mistake, offset: self.token.start }
    }
}
