//! What a rule may come to, where only some things are known of the object.

use std::ptr;

use crate::cel::syntax::{BinaryOp, Expr, ExprKind, Literal, LogicalOp, UnaryOp};
use crate::meaning::property;
use crate::model::{RESOURCE_FIELDS, Schema};

const TEXT_FUNCTIONS: &str = "charAt cidr contains duration endsWith find findAll indexOf ip isCIDR \
    isIP isQuantity isSemver isURL lastIndexOf lowerAscii matches quantity replace semver size split \
    startsWith substring trim upperAscii url";

/// A value of the new or the old object. One item stands for all of its list.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub(super) node: &'a Schema,
    pub(super) is_old: bool,
    pub(super) is_resource: bool,
}

impl PartialEq for Place<'_> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.node, other.node) && self.is_old == other.is_old
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fact<'a> {
    Present(Place<'a>),
    IsString(Place<'a>),
    Equals(Place<'a>, &'a str),
    /// Any other test, by its text.
    Holds(&'a str),
}

/// An expression that fails unless a fact is as it needs it.
#[derive(Clone, Copy)]
pub(super) struct Risk<'a> {
    pub(super) needs: (Fact<'a>, bool),
    pub(super) expr: &'a Expr,
    /// The test that a guard can go before, and the operator with which it would.
    pub(super) scope: Option<(&'a Expr, LogicalOp)>,
    /// The innermost test that it is a part of.
    pub(super) test: &'a Expr,
    /// It is read as a quantity, and an integer's digits are one too.
    pub(super) takes_digits: bool,
}

/// For an expression that is not a test, both results stand for any value.
#[derive(Clone, Copy)]
pub(super) struct Outcomes {
    pub(super) may_hold: bool,
    may_not_hold: bool,
    pub(super) may_fail: bool,
}

impl Outcomes {
    const ANY_VALUE: Self = Self::of(None);
    const FAILURE: Self = Self { may_hold: false, may_not_hold: false, may_fail: true };

    const fn of(holds: Option<bool>) -> Self {
        Self {
            may_hold: !matches!(holds, Some(false)),
            may_not_hold: !matches!(holds, Some(true)),
            may_fail: false,
        }
    }

    fn negated(self) -> Self {
        Self { may_hold: self.may_not_hold, may_not_hold: self.may_hold, ..self }
    }

    /// In CEL a false side wins over a failure, whichever side it is.
    fn and(self, other: Self) -> Self {
        Self {
            may_hold: self.may_hold && other.may_hold,
            may_not_hold: self.may_not_hold || other.may_not_hold,
            may_fail: self.may_fail && (other.may_hold || other.may_fail)
                || other.may_fail && self.may_hold,
        }
    }

    /// The outcomes of what needs this value first.
    fn then(self, next: Self) -> Self {
        match self.may_hold || self.may_not_hold {
            true => Self { may_fail: self.may_fail || next.may_fail, ..next },
            false => self,
        }
    }

    fn either(self, other: Self) -> Self {
        Self {
            may_hold: self.may_hold || other.may_hold,
            may_not_hold: self.may_not_hold || other.may_not_hold,
            may_fail: self.may_fail || other.may_fail,
        }
    }
}

/// One pass over a rule.
pub(super) struct Pass<'a, 'k> {
    text: &'a str,
    variables: Vec<(&'a str, Option<Place<'a>>)>,
    /// What is supposed so far. The first entry is the one under suspicion.
    known: &'k [(Fact<'a>, bool)],
    scope: Option<(&'a Expr, LogicalOp)>,
    test: Option<&'a Expr>,
    /// Only this counts as a failure.
    suspect: Option<(Fact<'a>, bool)>,
    /// The first fact that the pass had use for, and that is not known.
    pub(super) unknown: Option<Fact<'a>>,
    pub(super) risks: Vec<Risk<'a>>,
    /// What the rule reads with `.?`. Its tests on such values are not followed, and may be guards.
    pub(super) read_with_care: Vec<Fact<'a>>,
}

impl<'a, 'k> Pass<'a, 'k> {
    pub(super) fn new(
        text: &'a str,
        own: [Option<Place<'a>>; 2],
        known: &'k [(Fact<'a>, bool)],
    ) -> Self {
        Self {
            text,
            variables: vec![("self", own[0]), ("oldSelf", own[1])],
            known,
            scope: None,
            test: None,
            // The search starts by supposing that what is needed is not so.
            suspect: known.first().map(|(fact, holds)| (*fact, !holds)),
            unknown: None,
            risks: vec![],
            read_with_care: vec![],
        }
    }

    pub(super) fn rule(&mut self, rule: &'a Expr) -> Outcomes {
        self.scope = Some((rule, LogicalOp::Or));
        self.test(rule)
    }

    fn place(&self, expr: &Expr) -> Option<Place<'a>> {
        match &expr.kind {
            ExprKind::Ident(name) => self.variables.iter().rfind(|known| known.0 == name)?.1,
            ExprKind::Select { operand, field, .. } => Some(self.member(operand, field)?.0),
            ExprKind::Index { operand, .. } => element(self.place(operand)?),
            _ => None,
        }
    }

    /// A declared field, and whether it may be absent. To CEL, null is absent.
    fn member(&self, object: &Expr, field: &str) -> Option<(Place<'a>, bool)> {
        let (object, name) = (self.place(object)?, property(field));
        let node = object.node.properties.get(&name)?;
        let is_optional =
            node.nullable || node.default.is_none() && !object.node.required.contains(&name);
        let place = Place { node, is_resource: node.embedded_resource, ..object };
        (!object.is_resource || !RESOURCE_FIELDS.contains(&name.as_str()))
            .then_some((place, is_optional))
    }

    fn fact(&mut self, fact: Fact<'a>) -> Outcomes {
        let mut holds = self.known.iter().find(|known| known.0 == fact).map(|known| known.1);
        if let (Fact::Equals(place, _), None) = (fact, holds) {
            let mut ruled_out = 0;
            for known in self.known {
                match *known {
                    (Fact::Equals(other, _), false) if other == place => ruled_out += 1,
                    (Fact::Equals(other, _), true) | (Fact::IsString(other), false)
                        if other == place =>
                    {
                        holds = Some(false);
                    }
                    _ => {}
                }
            }
            holds = holds.or((ruled_out + 1 == place.node.enum_values.len()).then_some(true));
        }
        self.unknown = self.unknown.or(holds.is_none().then_some(fact));
        Outcomes::of(holds)
    }

    fn risk(&mut self, needs: (Fact<'a>, bool), expr: &'a Expr, user: &Expr) -> Outcomes {
        let takes_digits =
            ["quantity", "isQuantity"].iter().any(|name| user.as_call(name).is_some());
        self.risks.push(Risk {
            needs,
            expr,
            scope: self.scope,
            test: self.test.unwrap_or(expr),
            takes_digits,
        });
        if self.suspect == Some(needs) { Outcomes::FAILURE } else { Outcomes::ANY_VALUE }
    }

    fn test(&mut self, expr: &'a Expr) -> Outcomes {
        let outer = self.test.replace(expr);
        let outcomes = self.logic(expr).unwrap_or_else(|| {
            let operands = self.operands(expr);
            operands.then(self.fact(Fact::Holds(&self.text[expr.span.clone()])))
        });
        self.test = outer;
        outcomes
    }

    fn value(&mut self, expr: &'a Expr) -> Outcomes {
        match &expr.kind {
            ExprKind::Conditional { condition, then, otherwise } => {
                self.branches(condition, [then, otherwise], Self::value)
            }
            _ => self.logic(expr).unwrap_or_else(|| self.operands(expr)),
        }
    }

    fn branches(
        &mut self,
        condition: &'a Expr,
        [then, otherwise]: [&'a Expr; 2],
        each: fn(&mut Self, &'a Expr) -> Outcomes,
    ) -> Outcomes {
        let condition = self.test(condition);
        let mut outcomes = Outcomes { may_hold: false, may_not_hold: false, ..condition };
        for (is_taken, branch) in [(condition.may_hold, then), (condition.may_not_hold, otherwise)]
        {
            if is_taken {
                outcomes = outcomes.either(each(self, branch));
            }
        }
        outcomes
    }

    /// `None` for an expression whose result does not follow from facts.
    fn logic(&mut self, expr: &'a Expr) -> Option<Outcomes> {
        Some(match &expr.kind {
            ExprKind::Literal(Literal::Bool(holds)) => Outcomes::of(Some(*holds)),
            ExprKind::Unary { op: UnaryOp::Not, operand } => self.test(operand).negated(),
            ExprKind::Logical { op, terms } => {
                let as_and = |it: Outcomes| if *op == LogicalOp::And { it } else { it.negated() };
                let mut all = Outcomes::of(Some(true));
                for term in terms {
                    if all.may_hold || all.may_fail {
                        all = all.and(as_and(self.test(term)));
                    }
                }
                as_and(all)
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                self.branches(condition, [then, otherwise], Self::test)
            }
            ExprKind::Binary { op: BinaryOp::Equal | BinaryOp::In, left, right } => {
                self.equal(left, right)?
            }
            ExprKind::Binary { op: BinaryOp::NotEqual, left, right } => {
                self.equal(left, right)?.negated()
            }
            ExprKind::Call { target: Some(range), function, args } => {
                self.each(range, function, args)?
            }
            _ => {
                let (None, [Expr { kind: ExprKind::Select { operand, field, .. }, .. }]) =
                    expr.as_call("has")?
                else {
                    return None;
                };
                let present = match self.member(operand, field) {
                    Some((place, true)) => self.fact(Fact::Present(place)),
                    Some(_) => Outcomes::of(Some(true)),
                    None => self.fact(Fact::Holds(&self.text[expr.span.clone()])),
                };
                self.value(operand).then(present)
            }
        })
    }

    fn equal(&mut self, left: &'a Expr, right: &'a Expr) -> Option<Outcomes> {
        let is_test = |expr: &Expr| {
            expr.as_call("has").is_some()
                || matches!(
                    expr.kind,
                    ExprKind::Logical { .. } | ExprKind::Unary { op: UnaryOp::Not, .. }
                )
        };
        if [left, right].into_iter().any(is_test) && !matches!(right.kind, ExprKind::List(_)) {
            let (left, right) = (self.test(left), self.test(right));
            let same = Outcomes {
                may_hold: left.may_hold && right.may_hold
                    || left.may_not_hold && right.may_not_hold,
                may_not_hold: left.may_hold && right.may_not_hold
                    || left.may_not_hold && right.may_hold,
                may_fail: false,
            };
            return Some(left.then(right.then(same)));
        }
        let (left, right) = match (&left.kind, &right.kind) {
            (_, ExprKind::List(only)) if only.len() == 1 => (left, &only[0].value),
            (ExprKind::Literal(_), _)
                if self
                    .place(right)
                    .is_some_and(|it| it.node.values().is_none() && it.node.items.is_none()) =>
            {
                (right, left)
            }
            _ => (left, right),
        };
        let (subject, holds) = match (left.as_call("type"), &right.kind) {
            (Some((None, [value])), ExprKind::Ident(name)) if name == "string" || name == "int" => {
                let is_string = self.fact(Fact::IsString(self.place(value)?));
                (value, if name == "int" { is_string.negated() } else { is_string })
            }
            (_, ExprKind::Literal(Literal::String(text))) => {
                (left, self.fact(Fact::Equals(self.place(left)?, text)))
            }
            _ => return None,
        };
        Some(self.value(subject).then(holds))
    }

    /// A loop, over one element.
    fn each(&mut self, range: &'a Expr, function: &str, args: &'a [Expr]) -> Option<Outcomes> {
        let [Expr { kind: ExprKind::Ident(name), .. }, rest @ .., body] = args else { return None };
        let guard = match function {
            "all" => Some(LogicalOp::Or),
            "exists" | "exists_one" | "existsOne" | "filter" => Some(LogicalOp::And),
            "map" | "sortBy" | "optMap" | "optFlatMap" | "transformList" | "transformMap"
            | "transformMapEntry" => None,
            _ => return None,
        };
        let ranged = self.value(range);
        let (outer, scope, risks) = (self.variables.len(), self.scope, self.risks.len());
        let item = self.place(range).filter(|list| list.node.items.is_some() && rest.is_empty());
        self.variables.push((name, item.and_then(element)));
        self.scope = guard.map(|op| (body, op));
        let mut outcomes = match (guard, rest) {
            (Some(_), []) => self.test(body),
            (None, []) => self.value(body),
            _ => Outcomes::ANY_VALUE,
        };
        self.variables.truncate(outer);
        self.scope = scope;
        // A failure in `exists` counts only if no element fits, and then the object is invalid anyway.
        if function == "exists" {
            self.risks.truncate(risks);
            outcomes = Outcomes { may_not_hold: true, may_fail: false, ..outcomes };
        }
        Some(ranged.then(if function == "filter" {
            outcomes.then(Outcomes::ANY_VALUE)
        } else {
            outcomes
        }))
    }

    /// Whether the parts of an expression can be worked out.
    fn operands(&mut self, expr: &'a Expr) -> Outcomes {
        let mut outcomes = Outcomes::ANY_VALUE;
        for child in expr.children() {
            outcomes = outcomes.then(self.value(child).then(Outcomes::ANY_VALUE));
        }
        let is_number = |expr: &Expr| {
            matches!(expr.kind, ExprKind::Literal(Literal::Int(_) | Literal::Double(_)))
        };
        let (subject, needs_string) = match &expr.kind {
            ExprKind::Select { operand, field, optional } => {
                let Some((place, true)) = self.member(operand, field) else { return outcomes };
                if *optional || is_optional(operand) {
                    self.read_with_care.push(Fact::Present(place));
                    return outcomes;
                }
                return outcomes.then(self.risk((Fact::Present(place), true), expr, expr));
            }
            ExprKind::Call { target, function, args }
                if TEXT_FUNCTIONS.split(' ').any(|name| name == function) =>
            {
                (target.as_deref().or(args.first()), true)
            }
            ExprKind::Binary {
                op: BinaryOp::Equal | BinaryOp::NotEqual | BinaryOp::In, ..
            } => (None, false),
            ExprKind::Binary { left, right, .. } if is_number(right) => (Some(&**left), false),
            ExprKind::Binary { left, right, .. } if is_number(left) => (Some(&**right), false),
            _ => (None, false),
        };
        let place =
            subject.filter(|subject| !is_optional(subject)).and_then(|subject| self.place(subject));
        match place.zip(subject).filter(|(place, _)| place.node.int_or_string) {
            Some((place, subject)) => {
                outcomes.then(self.risk((Fact::IsString(place), needs_string), subject, expr))
            }
            None => outcomes,
        }
    }
}

fn element(holder: Place<'_>) -> Option<Place<'_>> {
    let node = holder.node.items.as_deref().or(holder.node.values())?;
    Some(Place { node, is_resource: node.embedded_resource, ..holder })
}

/// Once a chain of selections is optional, it stays so.
fn is_optional(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Select { operand, optional, .. } | ExprKind::Index { operand, optional, .. } => {
            *optional || is_optional(operand)
        }
        _ => false,
    }
}
