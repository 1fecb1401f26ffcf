//! From the text of a rule to the tree that the server checks and runs, with its macros expanded.

mod error;
mod macros;
mod stack;
mod term;

pub(crate) use error::ExpandError;
pub(super) use macros::{ACCUMULATOR, SORT_BY_INPUT};
pub(super) use stack::with_stack_for;
pub(super) use term::{LoopNames, Operator, Selection, Term, TermKind};

use super::syntax::{Expr, ExprKind, LogicalOp, ParseError, parse};

/// Dropping a deeper tree could overflow the caller's stack.
const MAX_DEPTH: usize = 2048;

pub(super) fn expand(text: &str) -> Result<Term<'_>, ExpandError> {
    let expr = parse(text).map_err(ExpandError::Parse)?;
    let expand = || {
        let term = Expander { text, copied_terms: 0 }.term(&expr)?;
        if term.depth > MAX_DEPTH { Err(ExpandError::TooLarge) } else { Ok(term) }
    };
    with_stack_for(depth_of(&expr), expand).unwrap_or(Err(ExpandError::Parse(ParseError::TooDeep)))
}

fn depth_of(expr: &Expr) -> usize {
    let mut deepest = 0;
    for part in parts_of(expr) {
        deepest = deepest.max(depth_of(part));
    }
    deepest + 1
}

/// The expressions directly below `expr`, in the order of [`Term::parts`].
fn parts_of(expr: &Expr) -> Vec<&Expr> {
    match expr.kind {
        // A message literal is refused whole.
        ExprKind::Message { .. } => Vec::new(),
        _ => expr.children(),
    }
}

struct Expander<'t> {
    text: &'t str,
    /// How many terms the macros have copied so far.
    copied_terms: usize,
}

impl<'t> Expander<'t> {
    fn term(&mut self, expr: &Expr) -> Result<Term<'t>, ExpandError> {
        let text = &self.text[expr.span.clone()];
        if let ExprKind::Logical { op, terms } = &expr.kind {
            return self.balanced(*op, terms, text);
        }
        let mut parts = Vec::new();
        for part in parts_of(expr) {
            parts.push(self.term(part)?);
        }
        let mut optional = Vec::new();
        let kind = match &expr.kind {
            ExprKind::Literal(value) => TermKind::Literal(value.clone()),
            ExprKind::Ident(name) => TermKind::Ident(name.clone()),
            ExprKind::Select { field, optional, .. } => {
                let selection = if *optional { Selection::Optional } else { Selection::Required };
                TermKind::Select { field: field.clone(), selection, is_quoted: text.ends_with('`') }
            }
            ExprKind::Index { optional: true, .. } => TermKind::Operation(Operator::OptionalIndex),
            ExprKind::Index { .. } => TermKind::Operation(Operator::Index),
            ExprKind::Unary { op, .. } => TermKind::Operation(Operator::Unary(*op)),
            ExprKind::Binary { op, .. } => TermKind::Operation(Operator::Binary(*op)),
            ExprKind::Logical { op, .. } => TermKind::Operation(Operator::Logical(*op)),
            ExprKind::Conditional { .. } => TermKind::Operation(Operator::Conditional),
            ExprKind::Call { target, function, args } => {
                let call =
                    macros::WrittenCall { function, is_method: target.is_some(), args, text };
                return call.expand(parts, &mut self.copied_terms);
            }
            ExprKind::List(elements) => {
                for element in elements.iter() {
                    optional.push(element.optional);
                }
                TermKind::List { optional }
            }
            ExprKind::Map(entries) => {
                for entry in entries.iter() {
                    optional.push(entry.optional);
                }
                TermKind::Map { optional }
            }
            ExprKind::Message { .. } => TermKind::Message,
        };
        Ok(Term::new(kind, parts, text))
    }

    /// A run of `&&` or `||` as a balanced tree of pairs, as the server builds it.
    fn balanced(
        &mut self,
        op: LogicalOp,
        terms: &[Expr],
        text: &'t str,
    ) -> Result<Term<'t>, ExpandError> {
        if let [only] = terms {
            return self.term(only);
        }
        let (left, right) = terms.split_at(terms.len().div_ceil(2));
        let sides = vec![self.balanced(op, left, text)?, self.balanced(op, right, text)?];
        Ok(Term::new(TermKind::Operation(Operator::Logical(op)), sides, text))
    }
}
