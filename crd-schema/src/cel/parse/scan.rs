//! A pass over the tokens that bounds the depth of a tree before any of it is built, and settles
//! the few points on which the `cel` crate's grammar is not the server's.

use cel::parser::pratt_parser::{Lexer, TokenKind as Token};

use super::{MAX_NESTING, ParseError};

pub(super) struct Outline {
    /// No less than a quarter of the depth of the tree, and than the nesting of brackets.
    pub(super) depth: usize,
    /// The rule, respelt where the parser would refuse what the server takes.
    pub(super) text: String,
}

/// What has been seen between one pair of brackets, from the loosest binding to the tightest.
#[derive(Default)]
struct Group {
    /// Where the name `existsOne` stands, if these are its arguments.
    exists_one: Option<usize>,
    commas: usize,
    /// The deepest of the members that a comma has ended.
    deepest_member: usize,
    conditionals: usize,
    /// The deepest of the terms that `&&`, `||`, `?` or `:` has ended.
    deepest_term: usize,
    operators: usize,
    /// The deepest of the operands that another operator has ended.
    deepest_operand: usize,
    operand: usize,
}

impl Group {
    fn end_operand(&mut self) {
        self.deepest_operand = self.deepest_operand.max(std::mem::take(&mut self.operand));
    }

    fn end_term(&mut self) {
        self.end_operand();
        let depth = std::mem::take(&mut self.operators) + std::mem::take(&mut self.deepest_operand);
        self.deepest_term = self.deepest_term.max(depth);
    }

    fn end_member(&mut self) -> usize {
        self.end_term();
        let depth = std::mem::take(&mut self.conditionals) + std::mem::take(&mut self.deepest_term);
        self.deepest_member = self.deepest_member.max(depth);
        self.deepest_member
    }
}

pub(super) fn outline(text: &str) -> Result<Outline, ParseError> {
    let mut lexer = Lexer::new(text);
    let mut group = Group::default();
    let mut outer: Vec<Group> = Vec::new();
    let mut previous = Token::TokComma;
    let mut follows_prefix = false;
    let mut exists_one = None;
    let mut respelt = String::with_capacity(text.len());
    loop {
        let token = lexer.lex();
        let fault = |message: &str| ParseError::Syntax {
            message: message.to_owned(),
            offset: Some(token.start),
        };
        let is_prefix = token.kind == Token::TokExclamation
            || (token.kind == Token::TokMinus && !ends_operand(previous));
        let word = text.get(token.start..token.end).unwrap_or_default();
        let next = || text[token.end..].trim_start();
        respelt += match (previous, word) {
            (Token::TokLeftBracket | Token::TokLeftBrace, ",")
                if next().starts_with([']', '}']) =>
            {
                " "
            }
            (Token::TokMinus, "0x8000000000000000") => "9223372036854775808",
            _ => word,
        };
        match token.kind {
            Token::TokInt | Token::TokUint if word.starts_with("0X") => {
                return Err(fault("a hexadecimal number starts with `0x`"));
            }
            Token::TokBytes if word.starts_with(['r', 'R']) => {
                return Err(fault("raw bytes start with `br`"));
            }
            Token::TokWhitespace | Token::TokComment => continue,
            Token::TokEnd => break,
            Token::TokError => {
                return Err(fault(lexer.get_error().map_or("unexpected", |error| &error.message)));
            }
            // `!-1` is a `!` before a literal. Nothing else mixes the two, for the server.
            _ if is_prefix && follows_prefix && token.kind != previous => {
                if token.kind != Token::TokMinus
                    || !next().starts_with(|c: char| c.is_ascii_digit())
                {
                    return Err(fault("`!` and `-` need parentheses between them"));
                }
            }
            _ if is_prefix => {}
            Token::TokLeftParen | Token::TokLeftBracket | Token::TokLeftBrace => {
                let exists_one = exists_one.filter(|_| token.kind == Token::TokLeftParen);
                outer.push(std::mem::replace(&mut group, Group { exists_one, ..Group::default() }));
                if outer.len() >= MAX_NESTING {
                    return Err(ParseError::TooDeep);
                }
            }
            Token::TokRightParen | Token::TokRightBracket | Token::TokRightBrace => {
                if group.exists_one.is_some() && group.commas == 1 {
                    let message = "with one variable, `existsOne` is spelt `exists_one`".to_owned();
                    return Err(ParseError::Syntax { message, offset: group.exists_one });
                }
                let inner = group.end_member();
                group = outer.pop().ok_or_else(|| fault("this bracket closes nothing"))?;
                group.operand = group.operand.max(inner) + 1;
            }
            Token::TokComma => {
                group.commas += 1;
                group.end_member();
            }
            Token::TokDot => group.operand += 1,
            Token::TokQuestion if ends_operand(previous) => {
                group.conditionals += 1;
                // For the server, what follows the `:` is nested as if in brackets.
                if group.conditionals + outer.len() >= MAX_NESTING {
                    return Err(ParseError::TooDeep);
                }
                group.end_term();
            }
            Token::TokQuestion => {}
            Token::TokColon | Token::TokLogicalAnd | Token::TokLogicalOr => group.end_term(),
            kind if ends_operand(kind) => {}
            _ => {
                group.operators += 1;
                group.end_operand();
            }
        }
        exists_one = (previous == Token::TokDot && word == "existsOne").then_some(token.start);
        (previous, follows_prefix) = (token.kind, is_prefix);
    }
    let mut depth = group.end_member();
    for mut unclosed in outer.into_iter().rev() {
        unclosed.operand += depth + 1;
        depth = unclosed.end_member();
    }
    // A method counts twice here, and the server counts brackets apart from chains.
    if depth > 3 * MAX_NESTING {
        return Err(ParseError::TooDeep);
    }
    Ok(Outline { depth, text: respelt })
}

fn ends_operand(token: Token) -> bool {
    use Token::*;
    matches!(token, TokNull | TokFalse | TokTrue | TokReservedWord | TokIdent)
        || matches!(token, TokInt | TokUint | TokFloat | TokString | TokBytes)
        || matches!(token, TokRightParen | TokRightBracket | TokRightBrace)
}
