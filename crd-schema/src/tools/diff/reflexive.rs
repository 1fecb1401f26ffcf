//! Whether a transition rule holds for each update that changes nothing, as those of `immutable` do.

use crate::cel::compose::rewrite_variables;
use crate::cel::syntax::{BinaryOp, Expr, ExprKind, LogicalOp, UnaryOp, parse};

/// Each condition is tried both ways, so the work has to be bounded.
const MAX_STEPS: usize = 100_000;
const MAX_DEPTH: usize = 64;

/// A rule that fails to read a field is taken not to: `check` reports those.
pub(super) fn is_reflexive(rule: &Expr) -> bool {
    let mut proof = Proof { supposed: vec![], loops: vec![], steps: 0 };
    renamed(rule, "oldSelf", "self").is_some_and(|rule| proof.value(&rule, 0) == Some(true))
}

fn renamed(expr: &Expr, from: &str, to: &str) -> Option<Expr> {
    parse(&rewrite_variables(&expr.to_string(), &|name| (name == from).then(|| to.to_owned()))).ok()
}

struct Proof {
    supposed: Vec<(Expr, bool)>,
    /// The variable and the range of each `all` around the expression.
    loops: Vec<(String, Expr)>,
    steps: usize,
}

impl Proof {
    fn value(&mut self, expr: &Expr, depth: usize) -> Option<bool> {
        self.steps += 1;
        if self.steps > MAX_STEPS || depth > MAX_DEPTH {
            return None;
        }
        if let Some((_, holds)) = self.supposed.iter().find(|(known, _)| known == expr) {
            return Some(*holds);
        }
        let depth = depth + 1;
        match &expr.kind {
            ExprKind::Unary { op: UnaryOp::Not, operand } => {
                self.value(operand, depth).map(|holds| !holds)
            }
            ExprKind::Logical { op, terms } => {
                op.settled(terms.iter().map(|term| self.value(term, depth)))
            }
            ExprKind::Binary { op: BinaryOp::Equal, left, right } => {
                (left == right).then_some(true)
            }
            ExprKind::Binary { op: BinaryOp::NotEqual, left, right } => {
                let kind = ExprKind::Binary {
                    op: BinaryOp::Equal,
                    left: left.clone(),
                    right: right.clone(),
                };
                self.value(&Expr { kind, span: 0..0 }, depth).map(|holds| !holds)
            }
            ExprKind::Binary { op: BinaryOp::In, left, right } => self
                .loops
                .iter()
                .any(|(name, range)| left.is_name(name) && range == &**right)
                .then_some(true),
            ExprKind::Conditional { condition, then, otherwise } => {
                let test = condition.terms(LogicalOp::And)[0];
                let holds_both_ways = [true, false].into_iter().all(|holds| {
                    self.supposed.push((test.clone(), holds));
                    let branch = self
                        .value(condition, depth)
                        .map(|holds| if holds { then } else { otherwise });
                    let is_proved =
                        branch.and_then(|branch| self.value(branch, depth)) == Some(true);
                    self.supposed.pop();
                    is_proved
                });
                holds_both_ways.then_some(true)
            }
            ExprKind::Call { target: Some(range), function, args } => {
                match (function.as_str(), &args[..]) {
                    ("equivalent", [left, right]) => {
                        (range.is_name("sets") && left == right).then_some(true)
                    }
                    ("all", [Expr { kind: ExprKind::Ident(name), .. }, body]) => {
                        self.loops.push((name.clone(), (**range).clone()));
                        let holds = self.value(body, depth);
                        self.loops.pop();
                        holds.filter(|holds| *holds)
                    }
                    // The item of the loop around it is a witness.
                    ("exists", [Expr { kind: ExprKind::Ident(name), .. }, body]) => {
                        let (witness, _) =
                            self.loops.iter().rfind(|(_, outer)| outer == &**range)?;
                        self.value(&renamed(body, name, witness)?, depth).filter(|holds| *holds)
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }
}
