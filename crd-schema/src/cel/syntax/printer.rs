//! Prints a tree as canonical text: on one line, in single quotes, with only the needed parentheses.

use std::fmt::{Display, Formatter, Result, Write};

use super::lexer::is_plain_field;
use super::tree::precedence;
use super::{Entry, Expr, ExprKind, Literal, UnaryOp};

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match &self.kind {
            ExprKind::Literal(value) => value.fmt(f),
            ExprKind::Ident(name) => f.write_str(name),
            ExprKind::Select { operand, field, optional } => {
                part(f, "", operand, precedence::MEMBER)?;
                f.write_str(if *optional { ".?" } else { "." })?;
                if is_plain_field(field) { f.write_str(field) } else { write!(f, "`{field}`") }
            }
            ExprKind::Index { operand, index, optional } => {
                part(f, "", operand, precedence::MEMBER)?;
                part(f, if *optional { "[?" } else { "[" }, index, precedence::CONDITIONAL)?;
                f.write_str("]")
            }
            ExprKind::Call { target, function, args } => call(f, target.as_deref(), function, args),
            ExprKind::Unary { op, operand } => {
                // Without parentheses, the `-` would become the sign of the number.
                let is_sign = *op == UnaryOp::Negate && operand.starts_with_signed_number();
                part(f, op.symbol(), operand, precedence::MEMBER + u8::from(is_sign))
            }
            ExprKind::Binary { op, left, right } => {
                part(f, "", left, op.precedence())?;
                infix(f, op.symbol(), right, op.precedence() + 1)
            }
            ExprKind::Logical { op, terms } => {
                let [first, rest @ ..] = terms.as_slice() else { return Ok(()) };
                part(f, "", first, op.precedence() + 1)?;
                for term in rest {
                    infix(f, op.symbol(), term, op.precedence() + 1)?;
                }
                Ok(())
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                part(f, "", condition, precedence::OR)?;
                infix(f, "?", then, precedence::OR)?;
                infix(f, ":", otherwise, precedence::CONDITIONAL)
            }
            ExprKind::List(elements) => {
                f.write_str("[")?;
                let mut separator = "";
                for element in elements {
                    member(f, &mut separator, element.optional, &element.value)?;
                }
                f.write_str("]")
            }
            ExprKind::Map(entries) => braces(f, "", entries),
            ExprKind::Message { name, fields } => braces(f, name, fields),
        }
    }
}

impl Expr {
    fn precedence(&self) -> u8 {
        match &self.kind {
            ExprKind::Conditional { .. } => precedence::CONDITIONAL,
            ExprKind::Logical { op, .. } => op.precedence(),
            ExprKind::Binary { op, .. } => op.precedence(),
            ExprKind::Unary { .. } => precedence::UNARY,
            _ => precedence::MEMBER,
        }
    }

    fn starts_with_signed_number(&self) -> bool {
        match &self.kind {
            ExprKind::Literal(Literal::Int(_) | Literal::Double(_)) => true,
            ExprKind::Select { operand, .. }
            | ExprKind::Index { operand, .. }
            | ExprKind::Call { target: Some(operand), .. } => operand.starts_with_signed_number(),
            _ => false,
        }
    }
}

/// `before` and then `expr`, in parentheses if it binds less tightly than `loosest`.
fn part(f: &mut Formatter<'_>, before: &str, expr: &Expr, loosest: u8) -> Result {
    f.write_str(before)?;
    if expr.precedence() >= loosest {
        return expr.fmt(f);
    }
    f.write_str("(")?;
    expr.fmt(f)?;
    f.write_str(")")
}

fn infix(f: &mut Formatter<'_>, symbol: &str, right: &Expr, loosest: u8) -> Result {
    f.write_str(" ")?;
    f.write_str(symbol)?;
    part(f, " ", right, loosest)
}

fn member(f: &mut Formatter<'_>, separator: &mut &str, optional: bool, expr: &Expr) -> Result {
    f.write_str(std::mem::replace(separator, ", "))?;
    part(f, if optional { "?" } else { "" }, expr, precedence::CONDITIONAL)
}

fn call(f: &mut Formatter<'_>, target: Option<&Expr>, function: &str, args: &[Expr]) -> Result {
    if let Some(target) = target {
        part(f, "", target, precedence::MEMBER)?;
        f.write_str(".")?;
    }
    write!(f, "{function}(")?;
    let mut separator = "";
    for argument in args {
        member(f, &mut separator, false, argument)?;
    }
    f.write_str(")")
}

fn braces(f: &mut Formatter<'_>, name: &str, entries: &[Entry]) -> Result {
    write!(f, "{name}{{")?;
    let mut separator = "";
    for entry in entries {
        member(f, &mut separator, entry.optional, &entry.key)?;
        part(f, ": ", &entry.value, precedence::CONDITIONAL)?;
    }
    f.write_str("}")
}

impl Display for Literal {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Int(value) => write!(f, "{value}"),
            Self::Uint(value) => write!(f, "{value}u"),
            // `{:?}` always writes a point or an exponent.
            Self::Double(value) => write!(f, "{value:?}"),
            Self::Bytes(bytes) => write!(f, "b'{}'", bytes.escape_ascii()),
            Self::String(text) => {
                f.write_char('\'')?;
                for character in text.chars() {
                    match character {
                        '\\' | '\'' => write!(f, "\\{character}"),
                        _ if character.is_control() => write!(f, "\\u{:04x}", u32::from(character)),
                        _ => f.write_char(character),
                    }?;
                }
                f.write_char('\'')
            }
        }
    }
}
