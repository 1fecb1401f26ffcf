//! Rules that only put into words what a union demands anyway.

use super::rules::{selected_member, tested_member};
use crate::cel::syntax::{BinaryOp, Expr, ExprKind, Literal, LogicalOp, UnaryOp};
use crate::meaning::ValueSet;
use crate::meaning::value_set::{Arm, Choice, Selector};

/// Whether the rule holds in each arm of one of the object's choices, by which keys are set there.
pub(super) fn follows_from_a_choice(rule: &Expr, object: &ValueSet) -> bool {
    object.choices.iter().any(|choice| {
        let owned = choice.owners();
        let is_owned = |name: &str| owned.binary_search_by(|(key, _)| (*key).cmp(name)).is_ok();
        choice.arms.iter().all(|arm| {
            Within { object, choice, arm, is_owned: &is_owned }.value(rule) == Some(true)
        })
    })
}

struct Within<'a> {
    object: &'a ValueSet,
    choice: &'a Choice,
    arm: &'a Arm,
    is_owned: &'a dyn Fn(&str) -> bool,
}

impl Within<'_> {
    /// `None` if the arm does not settle it.
    fn value(&self, expr: &Expr) -> Option<bool> {
        match &expr.kind {
            ExprKind::Unary { op: UnaryOp::Not, operand } => {
                self.value(operand).map(|holds| !holds)
            }
            ExprKind::Logical { op, terms } => {
                op.settled(terms.iter().map(|term| self.value(term)))
            }
            ExprKind::Binary { op, left, right } => {
                match (op, &right.kind, &self.choice.selector) {
                    (
                        BinaryOp::Equal,
                        ExprKind::Literal(Literal::String(name)),
                        Selector::Tag(tag),
                    ) => {
                        let is_tag = selected_member(left, "self", self.object)? == *tag;
                        let is_known =
                            !self.arm.is_fallback || self.choice.tags().contains(&name.as_str());
                        (is_tag && is_known)
                            .then_some(!self.arm.is_fallback && self.arm.name == *name)
                    }
                    (BinaryOp::LessOrEqual, ExprKind::Literal(Literal::Int(most)), _) => {
                        let tests = super::rules::summed(left)?;
                        let possible = tests.iter().filter(|test| self.value(test) != Some(false));
                        let is_safe = tests.iter().all(|test| self.only_tests_presence(test));
                        (is_safe && possible.count() as i64 <= *most).then_some(true)
                    }
                    _ => None,
                }
            }
            _ => self.has(&tested_member(expr, "self", self.object)?),
        }
    }

    /// Any other test might fail, and a sum with it.
    fn only_tests_presence(&self, test: &Expr) -> bool {
        test.terms(LogicalOp::Or)
            .iter()
            .all(|term| tested_member(term, "self", self.object).is_some())
    }

    fn has(&self, name: &str) -> Option<bool> {
        let own = self.arm.set.members.get(name);
        if own.is_some_and(|own| own.set.is_unset())
            || (self.is_owned)(name) && !self.arm.owns.iter().any(|key| key == name)
        {
            return Some(false);
        }
        let may_be_null = own?.set.is_nullable() && self.object.member(name)?.is_nullable();
        (own?.is_required() && !may_be_null).then_some(true)
    }
}
