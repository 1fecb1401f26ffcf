//! Rules that say what a keyword or a group could: bounds, multiples and one-of groups.

use crate::cel::compose::uses_old_self;
use crate::cel::syntax::{BinaryOp, Expr, ExprKind, Literal, LogicalOp, UnaryOp, parse};
use crate::cel::unescape;
use crate::meaning::ValueSet;
use crate::meaning::limits::{Bound, Limits, Side, add_new};
use crate::meaning::value_set::{Group, GroupCount, Reading, SetRule};
use crate::model::{CollectVec, Number, Path, Rule, Step, Types};

/// Gives the set its rules, and with them the limits and groups that they state.
pub(super) fn read(set: &mut ValueSet, rules: &[Rule]) {
    let may_be_read = set.types.meets(Types::NUMBER) || !set.members.is_empty();
    for rule in rules {
        // A rule with `oldSelf` does not run on every value.
        let is_read = may_be_read && !uses_old_self(&rule.expression);
        let tree = is_read.then(|| parse(&rule.expression).ok()).flatten();
        let read_as = tree.and_then(|tree| meaning(&tree, set));
        set.rules.push(SetRule { read_as, ..rule.clone().into() });
    }
}

/// Whether the rule is `self == oldSelf`.
#[cfg(feature = "tools")]
pub(crate) fn forbids_change(rule: &Rule) -> bool {
    let Ok(Expr { kind: ExprKind::Binary { op: BinaryOp::Equal, left, right }, .. }) =
        parse(&rule.expression)
    else {
        return false;
    };
    [(&left, &right), (&right, &left)]
        .iter()
        .any(|(new, old)| new.is_name("self") && old.is_name("oldSelf"))
}

/// The values at or below `set` that the rule compares with their old selves by `==`.
pub(crate) fn compared_with_old<'a>(rule: &Rule, set: &'a ValueSet) -> Vec<(Path, &'a ValueSet)> {
    fn follow<'a>(expr: &Expr, variable: &str, set: &'a ValueSet) -> Option<(Path, &'a ValueSet)> {
        let ExprKind::Select { operand, field, .. } = &expr.kind else {
            return expr.is_name(variable).then(|| (Path::default(), set));
        };
        let ((path, object), name) = (follow(operand, variable, set)?, property(field));
        let member = object.layers().into_iter().find_map(|layer| layer.member(&name))?;
        Some((path.then(Step::Property(name)), member))
    }
    let mut found = vec![];
    let tree = uses_old_self(&rule.expression).then(|| parse(&rule.expression).ok()).flatten();
    let Some(tree) = tree else { return found };
    let mut pending = vec![&tree];
    while let Some(expr) = pending.pop() {
        pending.append(&mut expr.children());
        let ExprKind::Binary { op: BinaryOp::Equal, left, right } = &expr.kind else { continue };
        for (new, old) in [(left, right), (right, left)] {
            let old = follow(old, "oldSelf", set).map(|(path, _)| path);
            if let Some(new) =
                follow(new, "self", set).filter(|(path, _)| Some(path) == old.as_ref())
            {
                found.push(new);
            }
        }
    }
    found
}

/// Whether the rule is `self.all(..)`, and so holds for an empty list or map.
pub(crate) fn is_about_each_entry(rule: &Rule) -> bool {
    parse(&rule.expression).is_ok_and(
        |tree| matches!(tree.as_call("all"), Some((Some(range), _)) if range.is_name("self")),
    )
}

fn meaning(rule: &Expr, set: &mut ValueSet) -> Option<Reading> {
    if set.types.is_only(Types::OBJECT) {
        if super::implied::follows_from_a_choice(rule, set) {
            return Some(Reading::Explanation);
        }
        let group = group(rule, set)?;
        set.groups.push(group.clone());
        return Some(Reading::Group(group));
    }
    let about_numbers = match &rule.kind {
        _ if set.types.is_only(Types::NUMBER) => rule,
        ExprKind::Logical { op: LogicalOp::Or, terms }
            if set.types.is_only(Types::INT_OR_STRING) =>
        {
            match terms.as_slice() {
                [guard, rest] if is_string_guard(guard) => rest,
                _ => return None,
            }
        }
        _ => return None,
    };
    limit(about_numbers, set.types, &mut set.limits).then_some(Reading::Limits)
}

/// `type(self) == string`.
fn is_string_guard(expr: &Expr) -> bool {
    let ExprKind::Binary { op: BinaryOp::Equal, left, right } = &expr.kind else { return false };
    matches!(left.as_call("type"), Some((None, [value])) if value.is_name("self"))
        && right.is_name("string")
}

/// Adds the limits that `expr` implies, and tells whether those are all that it says.
fn limit(expr: &Expr, types: Types, limits: &mut Limits) -> bool {
    let (op, left, right) = match &expr.kind {
        ExprKind::Logical { op: LogicalOp::And, terms } => {
            let mut is_all = true;
            for term in terms {
                is_all &= limit(term, types, limits);
            }
            return is_all;
        }
        ExprKind::Binary { op, left, right } => match number(left) {
            Some(_) => (mirrored(*op), right, left),
            None => (*op, left, right),
        },
        _ => return false,
    };
    let Some(value) = number(right) else { return false };
    if !types.meets(Types::FRACTION) && value.whole().is_none() {
        return false;
    }
    let (side, is_exclusive) = match (op, &left.kind) {
        (BinaryOp::Equal, ExprKind::Binary { op: BinaryOp::Remainder, left, right }) => {
            let factor = number(right).filter(|factor| matches!(factor, Number::Integer(1..)));
            let is_multiple =
                left.is_name("self") && value.whole() == Some(0) && !types.meets(Types::FRACTION);
            let factor = factor.filter(|_| is_multiple);
            add_new(&mut limits.multiples, factor);
            return factor.is_some();
        }
        _ if !left.is_name("self") => return false,
        (BinaryOp::Greater, _) => (Side::Lower, true),
        (BinaryOp::GreaterOrEqual, _) => (Side::Lower, false),
        (BinaryOp::Less, _) => (Side::Upper, true),
        (BinaryOp::LessOrEqual, _) => (Side::Upper, false),
        _ => return false,
    };
    limits.add_bound(side, Bound { value, is_exclusive });
    true
}

/// The operator that says the same with its operands swapped.
fn mirrored(op: BinaryOp) -> BinaryOp {
    match op {
        BinaryOp::Less => BinaryOp::Greater,
        BinaryOp::LessOrEqual => BinaryOp::GreaterOrEqual,
        BinaryOp::Greater => BinaryOp::Less,
        BinaryOp::GreaterOrEqual => BinaryOp::LessOrEqual,
        other => other,
    }
}

fn number(expr: &Expr) -> Option<Number> {
    match expr.kind {
        ExprKind::Literal(Literal::Int(value)) => Some(Number::Integer(value.into())),
        ExprKind::Literal(Literal::Uint(value)) => Some(Number::Integer(value.into())),
        ExprKind::Literal(Literal::Double(value)) => Some(Number::F64(value)),
        _ => None,
    }
}

fn group(rule: &Expr, object: &ValueSet) -> Option<Group> {
    let (count, tests) = counting(rule)?;
    let mut members = vec![];
    for test in &tests {
        add_new(&mut members, [tested_member(test, "self", object)?]);
    }
    (members.len() == tests.len()).then_some(Group { count, members, counts_null: false })
}

/// The member of `object` for which `expr` is `has(variable.member)`.
pub(super) fn tested_member(expr: &Expr, variable: &str, object: &ValueSet) -> Option<String> {
    let (None, [selection]) = expr.as_call("has")? else { return None };
    selected_member(selection, variable, object)
}

/// The member of `object` for which `expr` is `variable.member`.
pub(super) fn selected_member(expr: &Expr, variable: &str, object: &ValueSet) -> Option<String> {
    let ExprKind::Select { operand, field, optional: false } = &expr.kind else { return None };
    let name = property(field);
    (operand.is_name(variable) && object.members.contains_key(&name)).then_some(name)
}

/// Newer servers take a reserved word without its underscores.
pub(crate) fn property(field: &str) -> String {
    unescape(field).unwrap_or_else(|| field.to_owned())
}

/// How many of some tests the rule wants to hold, and those tests.
fn counting(rule: &Expr) -> Option<(GroupCount, Vec<&Expr>)> {
    match &rule.kind {
        ExprKind::Logical { op: LogicalOp::Or, terms } => match terms.as_slice() {
            [first, second] if negated(first).is_some() => {
                Some((GroupCount::AtMost, vec![negated(first)?, negated(second)?]))
            }
            _ => Some((GroupCount::AtLeast, rule.terms(LogicalOp::Or))),
        },
        ExprKind::Unary { op: UnaryOp::Not, operand } => match &operand.kind {
            ExprKind::Logical { op: LogicalOp::And, terms } if terms.len() == 2 => {
                Some((GroupCount::AtMost, terms.iter().collect_vec()))
            }
            _ => None,
        },
        ExprKind::Binary { op: BinaryOp::NotEqual, left, right } => {
            Some((GroupCount::Exactly, vec![left, right]))
        }
        ExprKind::Binary { op, left, right } => {
            let count = match (op, number(right)?.whole()?) {
                (BinaryOp::Equal, 1) => GroupCount::Exactly,
                (BinaryOp::LessOrEqual, 1) | (BinaryOp::Less, 2) => GroupCount::AtMost,
                (BinaryOp::GreaterOrEqual, 1) | (BinaryOp::Greater, 0) => GroupCount::AtLeast,
                _ => return None,
            };
            Some((count, summed(left).or_else(|| filtered(left))?))
        }
        _ => {
            let exactly = listed(rule, "exists_one").map(|tests| (GroupCount::Exactly, tests));
            exactly.or_else(|| Some((GroupCount::AtLeast, listed(rule, "exists")?)))
        }
    }
}

fn negated(expr: &Expr) -> Option<&Expr> {
    match &expr.kind {
        ExprKind::Unary { op: UnaryOp::Not, operand } => Some(operand),
        _ => None,
    }
}

/// The tests of `(a ? 1 : 0) + (b ? 1 : 0)`.
pub(super) fn summed(sum: &Expr) -> Option<Vec<&Expr>> {
    match &sum.kind {
        ExprKind::Binary { op: BinaryOp::Add, left, right } => {
            let mut tests = summed(left)?;
            tests.extend(summed(right)?);
            Some(tests)
        }
        ExprKind::Conditional { condition, then, otherwise } => {
            let counts = number(then)?.whole() == Some(1) && number(otherwise)?.whole() == Some(0);
            counts.then(|| vec![&**condition])
        }
        _ => None,
    }
}

/// The tests of controller-gen's `[a, b].filter(x, x == true).size()`.
fn filtered(size: &Expr) -> Option<Vec<&Expr>> {
    match size.as_call("size")? {
        (Some(list), []) | (None, [list]) => listed(list, "filter"),
        _ => None,
    }
}

/// The tests of `[a, b].function(x, x)` and of `[a, b].function(x, x == true)`.
fn listed<'e>(call: &'e Expr, function: &str) -> Option<Vec<&'e Expr>> {
    let (Some(list), [variable, body]) = call.as_call(function)? else { return None };
    let (ExprKind::List(elements), ExprKind::Ident(_)) = (&list.kind, &variable.kind) else {
        return None;
    };
    let tested = match &body.kind {
        ExprKind::Binary { op: BinaryOp::Equal, left, right }
            if right.kind == ExprKind::Literal(Literal::Bool(true)) =>
        {
            left
        }
        _ => body,
    };
    let is_plain = !elements.is_empty() && elements.iter().all(|element| !element.optional);
    (tested == variable && is_plain)
        .then(|| elements.iter().map(|element| &element.value).collect_vec())
}
