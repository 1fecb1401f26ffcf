//! The words for a rule that fails, and that rule with its guards.

use super::outcomes::{Fact, Risk};
use crate::cel::syntax::{Expr, ExprKind, LogicalOp};
use crate::meaning::limits::add_new;
use crate::model::order::sorted_by;
use crate::model::text::{excerpt, listed};

/// The message and the help. Only the author knows whether such an object is valid, so the help
/// has a rule for each answer.
pub(super) fn explained(text: &str, faults: &[Risk]) -> (String, String) {
    let state = |risk: &Risk| match risk.needs {
        (Fact::IsString(_), true) => "is an integer",
        (Fact::IsString(_), false) => "is a string",
        _ => "is not set",
    };
    let (first, mut names) = (state(&faults[0]), vec![]);
    for risk in faults.iter().filter(|risk| state(risk) == first) {
        add_new(&mut names, [&text[risk.expr.span.clone()]]);
    }
    let (rule, names) = (excerpt(text), listed(names, "or"));
    let message =
        format!("the rule `{rule}` fails, and the object is refused, where {names} {first}");
    let skipping = mended(text, faults, |risk| risk.scope);
    let refusing = mended(text, faults, |risk| Some((risk.test, LogicalOp::And)));
    let help = match (skipping, refusing) {
        (Some(skipping), Some(refusing)) if skipping != refusing => {
            format!(
                "write `{skipping}` to skip the rule then,\nor `{refusing}` to treat that test as false"
            )
        }
        (Some(only), _) => format!("write `{only}`"),
        _ => "test for that first, with `has()` or `type()`".to_owned(),
    };
    (message, help)
}

/// The rule with each guard before the test that `place` gives, joined to it by that operator.
fn mended(
    text: &str,
    faults: &[Risk],
    place: for<'a> fn(&Risk<'a>) -> Option<(&'a Expr, LogicalOp)>,
) -> Option<String> {
    let mut insertions: Vec<(usize, String)> = vec![];
    let mut guarded: Vec<(&Expr, LogicalOp, bool, Vec<String>)> = vec![];
    for risk in faults {
        let (span, (test, op)) = (&risk.expr.span, place(risk)?);
        let value = &text[span.clone()];
        let guard = match (risk.needs, op) {
            _ if risk.takes_digits => {
                insertions.push((span.start, "string(".to_owned()));
                insertions.push((span.end, ")".to_owned()));
                continue;
            }
            ((Fact::IsString(_), needs_string), _) => {
                let name = if needs_string == (op == LogicalOp::And) { "string" } else { "int" };
                format!("type({value}) == {name}")
            }
            (_, LogicalOp::Or) => format!("!has({value})"),
            (_, LogicalOp::And) => format!("has({value})"),
        };
        let is_whole = risk.scope.is_some_and(|(scope, _)| std::ptr::eq(scope, test));
        match guarded.iter_mut().find(|known| std::ptr::eq(known.0, test)) {
            Some(known) => add_new(&mut known.3, [guard]),
            None => guarded.push((test, op, is_whole, vec![guard])),
        }
    }
    for (test, op, is_whole, guards) in guarded {
        let binds_looser = match test.kind {
            ExprKind::Logical { op: own, .. } => own != op,
            _ => matches!(test.kind, ExprKind::Conditional { .. }),
        };
        let brackets = |are_needed| if are_needed { ("(", ")") } else { ("", "") };
        let (outer, inner, operator) =
            (brackets(!is_whole), brackets(binds_looser), format!(" {} ", op.symbol()));
        let before = format!("{}{}{operator}{}", outer.0, guards.join(&operator), inner.0);
        insertions.insert(0, (test.span.start, before));
        insertions.push((test.span.end, [inner.1, outer.1].concat()));
    }
    let (mut mended, mut copied) = (String::new(), 0);
    for (position, insertion) in sorted_by(&insertions, |insertion| insertion.0) {
        mended.extend([&text[copied..position], &insertion]);
        copied = position;
    }
    Some(mended + &text[copied..])
}
