//! The one lexer, parser and printer of CEL, for the grammar that the API server accepts.
//!
//! [`parse`] gives the tree as it is written, and `Display` prints it as text that parses back to
//! an equal tree. The parser's limits keep a tree shallow enough to drop, clone, compare and print
//! on the 2 MB stack of a spawned thread, even in a debug build.

mod error;
mod lexer;
mod literal;
mod parser;
mod printer;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use error::{Mistake, ParseError};
pub(crate) use lexer::{Lexer, TokenKind, is_reserved};
pub(crate) use parser::parse;
#[cfg(feature = "cel")]
pub(crate) use parser::{MAX_LENGTH, MAX_NESTING};
pub(crate) use tree::{BinaryOp, Element, Entry, Expr, ExprKind, Literal, LogicalOp, UnaryOp};
