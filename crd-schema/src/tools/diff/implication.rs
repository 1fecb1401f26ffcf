//! Small proofs that a rule refuses no object of the old schema.
//!
//! Only the logic of a rule is followed (`||`, `&&`, `!`, `?:`, `has`, `all`); the rest has to be
//! the same tree. Whatever is not understood is not proved.

use super::schema::is_new_and_absent;
use crate::cel::syntax::{BinaryOp, Element, Expr, ExprKind, Literal, LogicalOp, UnaryOp};
use crate::meaning::{ValueSet, property};

/// How many bytes of rules the proofs about one value may read.
const BUDGET: usize = 4_000_000;
const MAX_DEPTH: usize = 24;

/// A variable, and the old and new set of its value.
#[derive(Clone, Copy)]
struct Binding<'a> {
    name: &'a str,
    old: &'a ValueSet,
    new: &'a ValueSet,
}

pub(super) struct Prover<'a> {
    this: Binding<'a>,
    budget: usize,
}

fn terms(expr: &Expr, wanted: LogicalOp) -> Option<&[Expr]> {
    match &expr.kind {
        ExprKind::Logical { op, terms } if *op == wanted => Some(terms),
        _ => None,
    }
}

impl<'a> Prover<'a> {
    pub(super) fn new(old: &'a ValueSet, new: &'a ValueSet) -> Self {
        Self { this: Binding { name: "self", old, new }, budget: BUDGET }
    }

    /// Whether the rule is true of every object that has none of the new fields.
    pub(super) fn holds_anyway(&mut self, rule: &Expr) -> bool {
        self.value(rule, self.this, 0) == Some(true)
    }

    /// Whether `rule` is true of every object of the old schema that `premise` is true of.
    pub(super) fn follows(&mut self, premise: &Expr, rule: &Expr) -> bool {
        self.implies(premise, rule, 0)
    }

    fn spend(&mut self, bytes: usize, depth: usize) -> Option<()> {
        self.budget = self.budget.saturating_sub(bytes + 1);
        (self.budget > 0 && depth < MAX_DEPTH).then_some(())
    }

    fn implies(&mut self, premise: &Expr, rule: &Expr, depth: usize) -> bool {
        if self.spend(premise.span.len() + rule.span.len(), depth).is_none() {
            return false;
        }
        if premise == rule || self.value(rule, self.this, depth) == Some(true) {
            return true;
        }
        let mut implies = |premise, rule| self.implies(premise, rule, depth + 1);
        if let Some(parts) = terms(rule, LogicalOp::And) {
            return parts.iter().all(|part| implies(premise, part));
        }
        if let Some(cases) = terms(premise, LogicalOp::Or) {
            return cases.iter().all(|case| implies(case, rule));
        }
        if let ExprKind::Conditional { condition, then, otherwise } = &premise.kind
            && let ExprKind::Conditional {
                condition: same,
                then: new_then,
                otherwise: new_otherwise,
            } = &rule.kind
            && condition == same
        {
            return implies(then, new_then) && implies(otherwise, new_otherwise);
        }
        terms(rule, LogicalOp::Or)
            .is_some_and(|cases| cases.iter().any(|case| implies(premise, case)))
            || terms(premise, LogicalOp::And)
                .is_some_and(|parts| parts.iter().any(|part| implies(part, rule)))
    }

    /// The value of the expression, if the absence of the new fields settles it.
    fn value(&mut self, expr: &Expr, variable: Binding<'_>, depth: usize) -> Option<bool> {
        self.spend(expr.span.len(), depth)?;
        let mut value = |expr| self.value(expr, variable, depth + 1);
        match &expr.kind {
            ExprKind::Literal(Literal::Bool(constant)) => Some(*constant),
            ExprKind::Unary { op: UnaryOp::Not, operand } => value(operand).map(|holds| !holds),
            ExprKind::Logical { op, terms } => op.settled(terms.iter().map(value)),
            ExprKind::Binary { op: BinaryOp::Equal, left, right } => {
                match (&left.kind, &right.kind) {
                    (ExprKind::List(left), ExprKind::List(right)) => {
                        let is_none = |items: &[Element]| matches!(items, [only] if is_absent(&only.value, variable, true));
                        (is_none(left) && is_none(right)).then_some(true)
                    }
                    _ => Some(value(left)? == value(right)?),
                }
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                let branch = if value(condition)? { then } else { otherwise };
                value(branch)
            }
            _ => match expr.as_call("all") {
                Some((Some(list), [item, body])) if list.is_name(variable.name) => {
                    let ExprKind::Ident(name) = &item.kind else { return None };
                    let (old, new) =
                        (variable.old.items.as_deref()?, variable.new.items.as_deref()?);
                    self.value(body, Binding { name, old, new }, depth + 1).filter(|holds| *holds)
                }
                _ => {
                    let (None, [field]) = expr.as_call("has")? else { return None };
                    is_absent(field, variable, false).then_some(false)
                }
            },
        }
    }
}

/// Whether `expr` selects a new field, which no object of the old schema has, new or stored.
fn is_absent(expr: &Expr, variable: Binding<'_>, as_optional: bool) -> bool {
    let ExprKind::Select { operand, field, optional } = &expr.kind else { return false };
    let name = property(field);
    *optional == as_optional
        && object(operand, variable).is_some_and(|(old, new)| {
            new.members.contains_key(&name) && is_new_and_absent(old, new, &name)
        })
}

/// The old and the new set of a chain of fields.
fn object<'a>(expr: &Expr, variable: Binding<'a>) -> Option<(&'a ValueSet, &'a ValueSet)> {
    let ExprKind::Select { operand, field, optional: false } = &expr.kind else {
        let is_bound =
            expr.is_name(variable.name) || variable.name == "self" && expr.is_name("oldSelf");
        return is_bound.then_some((variable.old, variable.new));
    };
    let ((old, new), name) = (object(operand, variable)?, property(field));
    old.member(&name).zip(new.member(&name))
}
