//! Whether a transition rule holds for each update that changes nothing, as those of `immutable` do.

use crate::cel::compose::rewrite_variables;
use crate::cel::syntax::{BinaryOp, Expr, ExprKind, LogicalOp, UnaryOp, parse};
use crate::meaning::{ValueSet, property};
use crate::model::{ListType, RESOURCE_FIELDS, Types};

/// Each condition is tried both ways, so the work has to be bounded.
const MAX_STEPS: usize = 100_000;
const MAX_DEPTH: usize = 64;

/// `set` is that of the value which the rule is on.
pub(super) fn is_reflexive(rule: &Expr, set: &ValueSet) -> bool {
    let mut proof = Proof { set, supposed: vec![], loops: vec![], steps: 0 };
    renamed(rule, "oldSelf", "self").is_some_and(|rule| proof.value(&rule, 0) == Some(true))
}

/// No update that was possible changes a field that the `old` object could not have.
pub(super) fn reads_only_new_fields(expr: &Expr, old: &ValueSet) -> bool {
    let is_object = |expr: &Expr| expr.is_name("self") || expr.is_name("oldSelf");
    match &expr.kind {
        ExprKind::Select { operand, field, .. } if is_object(operand) => {
            let name = property(field);
            !old.keeps_any_key()
                && !old.members.contains_key(&name)
                && !RESOURCE_FIELDS.contains(&&*name)
        }
        _ => {
            !is_object(expr) && expr.children().iter().all(|part| reads_only_new_fields(part, old))
        }
    }
}

fn renamed(expr: &Expr, from: &str, to: &str) -> Option<Expr> {
    parse(&rewrite_variables(&expr.to_string(), &|name| (name == from).then(|| to.to_owned()))).ok()
}

struct Proof<'a> {
    set: &'a ValueSet,
    supposed: Vec<(Expr, bool)>,
    loops: Vec<Loop<'a>>,
    steps: usize,
}

/// An `all` or a `map` around the expression.
struct Loop<'a> {
    variable: String,
    range: Expr,
    item: Option<&'a ValueSet>,
}

impl<'a> Proof<'a> {
    /// Whether the expression reads no field that may be absent, and no item by its place in a list
    /// whose order `==` ignores.
    fn is_steady(&mut self, expr: &Expr) -> bool {
        if let Some((Some(range), _)) = expr.as_call("map") {
            return !self.is_unordered(range) && self.has_steady_items(expr);
        }
        let is_own_part_steady = match (&expr.kind, expr.as_call("has")) {
            (_, Some((None, [field]))) => {
                return field.children().iter().all(|object| self.is_steady(object));
            }
            (ExprKind::Select { operand, field, optional: false }, _) => {
                let member =
                    self.set_of(operand).and_then(|object| object.members.get(&property(field)));
                let is_tested = |(test, holds): &(Expr, bool)| {
                    *holds
                        && matches!(test.as_call("has"), Some((None, [tested])) if tested == expr)
                };
                member.is_some_and(|member| member.is_always_stored())
                    || self.supposed.iter().any(is_tested)
            }
            (ExprKind::Call { function, .. }, _) if ["size", "dyn"].contains(&&**function) => true,
            (ExprKind::Call { .. } | ExprKind::Index { .. }, _) => {
                !expr.children().into_iter().any(|part| self.is_unordered(part))
            }
            _ => true,
        };
        is_own_part_steady && expr.children().iter().all(|part| self.is_steady(part))
    }

    /// The same for a list whose order does not matter.
    fn has_steady_items(&mut self, list: &Expr) -> bool {
        match list.as_call("map") {
            Some((Some(range), [Expr { kind: ExprKind::Ident(name), .. }, body])) => {
                self.within(name, range, &mut |this| this.is_steady(body)) && self.is_steady(range)
            }
            Some(_) => false,
            None => self.is_steady(list),
        }
    }

    fn is_unordered(&self, list: &Expr) -> bool {
        self.set_of(list)
            .and_then(|set| set.topology.list_type)
            .is_some_and(|ty| ty != ListType::Atomic)
    }

    fn within(
        &mut self,
        variable: &str,
        range: &Expr,
        holds: &mut dyn FnMut(&mut Self) -> bool,
    ) -> bool {
        let item = self.set_of(range).and_then(|list| list.items.as_deref());
        self.loops.push(Loop { variable: variable.to_owned(), range: range.clone(), item });
        let holds = holds(self);
        self.loops.pop();
        holds
    }

    fn set_of(&self, expr: &Expr) -> Option<&'a ValueSet> {
        match &expr.kind {
            ExprKind::Ident(name) => match self.loops.iter().rfind(|each| each.variable == *name) {
                Some(each) => each.item,
                None => (name == "self").then_some(self.set),
            },
            ExprKind::Select { operand, field, .. } => {
                self.set_of(operand)?.member(&property(field))
            }
            ExprKind::Index { operand, .. } => {
                let holder = self.set_of(operand)?;
                if holder.types.is_only(Types::LIST) { &holder.items } else { &holder.values }
                    .as_deref()
            }
            _ => self.set_of(expr.as_call("dyn")?.1.first()?),
        }
    }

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
                (left == right && self.is_steady(left)).then_some(true)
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
                .any(|each| left.is_name(&each.variable) && each.range == **right)
                .then_some(true),
            ExprKind::Conditional { condition, then, otherwise } => {
                let test =
                    Some(condition.terms(LogicalOp::And)[0]).filter(|test| self.is_steady(test))?;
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
                        (range.is_name("sets") && left == right && self.has_steady_items(left))
                            .then_some(true)
                    }
                    ("all", [Expr { kind: ExprKind::Ident(name), .. }, body]) => {
                        self.is_steady(range).then_some(())?;
                        self.within(name, range, &mut |this| this.value(body, depth) == Some(true))
                            .then_some(true)
                    }
                    // The item of the loop around it is a witness.
                    ("exists", [Expr { kind: ExprKind::Ident(name), .. }, body]) => {
                        let witness =
                            &self.loops.iter().rfind(|outer| outer.range == **range)?.variable;
                        self.value(&renamed(body, name, witness)?, depth).filter(|holds| *holds)
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }
}
