//! When a CEL expression is true, and when it is false. An error is neither.

use super::logic::Formula;
use super::sites::SiteId;
use super::spelling::{called, spelt};
use super::terms::Term;
use super::{Proof, runs_alone};
use crate::cel::syntax::{BinaryOp, Expr, ExprKind, Literal, LogicalOp, UnaryOp};
use crate::go::formats::time::duration;
use crate::meaning::property;
use crate::model::{Json, Rule, Step, Types};

/// Deeper expressions go by their spelling.
const MAX_DEPTH: usize = 48;

/// The values that a term may have, each with the condition for it.
type Cases = Vec<(Formula, Term)>;

/// The variables in scope, each with its spelling, and its site if it holds that as it is.
#[derive(Clone)]
pub(super) struct Names {
    bound: Vec<(String, String, Option<SiteId>)>,
    depth: usize,
}

impl Names {
    pub(super) fn of(proof: &Proof<'_>, rule: &Rule, this: SiteId, past: SiteId) -> Self {
        let [text, past_text] = [this, past].map(|site| proof.site(site).text.clone());
        let old_self = match runs_alone(rule) {
            true => ("oldSelf".to_owned(), called("optional", &[past_text]), None),
            false => ("oldSelf".to_owned(), past_text, Some(past)),
        };
        Self { bound: vec![("self".to_owned(), text, Some(this)), old_self], depth: 0 }
    }

    fn deeper(&self) -> Self {
        Self { bound: self.bound.clone(), depth: self.depth + 1 }
    }

    fn spelt(&self, expr: &Expr) -> String {
        spelt(expr, &Vec::from_iter(self.bound.iter().map(|(name, text, _)| (&**name, &**text))))
    }
}

impl Proof<'_> {
    /// That the expression gives `wanted`.
    pub(super) fn test(&mut self, expr: &Expr, wanted: bool, names: &Names) -> Formula {
        if let Some(understood) = self.understood_test(expr, wanted, &names.deeper()) {
            return understood;
        }
        let cases = self.plain_cases(expr, names).into_iter().map(|(condition, term)| {
            let both = [condition, self.is(&term, wanted)];
            self.logic.all(both)
        });
        let cases: Vec<_> = cases.collect();
        self.logic.any(cases)
    }

    fn understood_test(&mut self, expr: &Expr, wanted: bool, names: &Names) -> Option<Formula> {
        self.bytes_read += 1;
        if names.depth > MAX_DEPTH || self.is_spent() {
            return None;
        }
        Some(match &expr.kind {
            ExprKind::Unary { op: UnaryOp::Not, operand } => self.test(operand, !wanted, names),
            ExprKind::Logical { op, terms } => {
                let terms: Vec<_> =
                    terms.iter().map(|term| self.test(term, wanted, names)).collect();
                let needs_all = wanted == (*op == LogicalOp::And);
                if needs_all { self.logic.all(terms) } else { self.logic.any(terms) }
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                let branches = [(true, then), (false, otherwise)].map(|(holds, branch)| {
                    let both =
                        [self.test(condition, holds, names), self.test(branch, wanted, names)];
                    self.logic.all(both)
                });
                self.logic.any(branches)
            }
            ExprKind::Binary { op: BinaryOp::In, left, right } => {
                let ExprKind::List(elements) = &right.kind else { return None };
                let mut each = vec![];
                for element in elements {
                    constant(&element.value).filter(|_| !element.optional)?;
                    each.push(self.comparison(
                        BinaryOp::Equal,
                        left,
                        &element.value,
                        wanted,
                        names,
                    )?);
                }
                each.first()?;
                if wanted { self.logic.any(each) } else { self.logic.all(each) }
            }
            ExprKind::Binary { op, left, right } => {
                self.comparison(*op, left, right, wanted, names)?
            }
            ExprKind::Call { target, function, args } => {
                match (function.as_str(), target.as_deref(), &args[..]) {
                    ("has", None, [field]) => self.has(field, wanted, names)?,
                    ("hasValue", Some(optional), []) => {
                        let (holder, site) = self.optional_site(optional, names)?;
                        self.is_held(holder, site, wanted)
                    }
                    ("all", Some(list), [item, body]) if wanted => {
                        self.for_each_item(expr, [list, item, body], wanted, names)?
                    }
                    ("exists", Some(list), [item, body]) if !wanted => {
                        self.for_each_item(expr, [list, item, body], wanted, names)?
                    }
                    _ => return None,
                }
            }
            _ => return None,
        })
    }

    fn comparison(
        &mut self,
        op: BinaryOp,
        left: &Expr,
        right: &Expr,
        wanted: bool,
        names: &Names,
    ) -> Option<Formula> {
        let holds_if = match op {
            BinaryOp::Equal => [false, true, false],
            BinaryOp::NotEqual => [true, false, true],
            BinaryOp::Less => [true, false, false],
            BinaryOp::LessOrEqual => [true, true, false],
            BinaryOp::Greater => [false, false, true],
            BinaryOp::GreaterOrEqual => [false, true, true],
            _ => return None,
        };
        let needs_order = !matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
        if !needs_order
            && let Some(test) = self.type_test(left, right, wanted == holds_if[1], names)
        {
            return Some(test);
        }
        let (lefts, rights) = (self.cases(left, names), self.cases(right, names));
        let mut ways = vec![];
        for (left_holds, left) in &lefts {
            for (right_holds, right) in &rights {
                if self.is_spent() {
                    return None;
                }
                let order = self.compare(left, right, needs_order);
                let outcomes = [order.less, order.equal, order.greater].into_iter().zip(holds_if);
                let unordered = (!needs_order).then_some((order.unordered, holds_if[0]));
                let fitting = outcomes.chain(unordered).filter(|(_, holds)| *holds == wanted);
                let outcome = self.logic.any(fitting.map(|(outcome, _)| outcome));
                ways.push(self.logic.all([*left_holds, *right_holds, outcome]));
            }
        }
        Some(self.logic.any(ways))
    }

    /// `type(a) == string` or `type(a) == int`, of an int-or-string.
    fn type_test(&mut self, left: &Expr, right: &Expr, is: bool, names: &Names) -> Option<Formula> {
        let (None, [value]) = left.as_call("type")? else { return None };
        let site = self.readable_site(value, names)?;
        let named = [("string", Types::STRING), ("int", Types::INTEGER)];
        let (_, ty) = named.into_iter().find(|(name, _)| right.is_name(name))?;
        self.site(site).declared().filter(|set| set.types == Types::INT_OR_STRING)?;
        Some(self.has_type(site, if is { ty } else { Types::INT_OR_STRING.without(ty) }))
    }

    fn has(&mut self, field: &Expr, wanted: bool, names: &Names) -> Option<Formula> {
        let ExprKind::Select { operand, optional: false, .. } = &field.kind else { return None };
        let (holder, site) = (self.site_of(operand, names)?, self.site_of(field, names)?);
        let is_known = self.is_held(holder, site, wanted);
        // Releases differ on `has` below a null.
        let text = called("has", &[self.site(site).text.clone()]);
        let below_null = [self.has_type(holder, Types::NULL), self.is(&Term::other(text), wanted)];
        let below_null = self.logic.all(below_null);
        Some(self.logic.any([is_known, below_null]))
    }

    /// That `holder` is an object, and that the value at `site` below it is set or not.
    fn is_held(&mut self, holder: SiteId, site: SiteId, is_set: bool) -> Formula {
        let state = self.has_type(site, Types::NOT_NULL);
        let both = [self.has_type(holder, Types::OBJECT), if is_set { state } else { !state }];
        self.logic.all(both)
    }

    /// That the body gives `wanted` for each item, by way of the one item that the list's site has.
    ///
    /// An old rule holds of any item. For the demand, that item is one which fails it if any does,
    /// so it can serve only one such call.
    fn for_each_item(
        &mut self,
        call: &Expr,
        [list, item, body]: [&Expr; 3],
        wanted: bool,
        names: &Names,
    ) -> Option<Formula> {
        let (list, ExprKind::Ident(name)) = (self.site_of(list, names)?, &item.kind) else {
            return None;
        };
        self.site(list).declared().filter(|set| set.types.is_only(Types::LIST))?;
        if !self.is_assuming && !self.witnessed.insert(list) {
            return None;
        }
        let item = self.child(list, &Step::Items);
        let mut inner = names.deeper();
        inner.bound.push((name.clone(), self.site(item).text.clone(), Some(item)));
        let either = [self.is_absent(item), self.test(body, wanted, &inner)];
        let both = [self.has_type(list, Types::LIST), self.logic.any(either)];
        let term = self.unread_term(call, names);
        let ways = [self.is(&term, wanted), self.logic.all(both)];
        Some(if self.is_assuming { self.logic.all(ways) } else { self.logic.any(ways) })
    }

    fn cases(&mut self, expr: &Expr, names: &Names) -> Cases {
        let names = &names.deeper();
        if is_test(expr) {
            let case = |holds| (self.test(expr, holds, names), Term::Constant(Json::Bool(holds)));
            return [true, false].map(case).into();
        }
        self.plain_cases(expr, names)
    }

    fn plain_cases(&mut self, expr: &Expr, names: &Names) -> Cases {
        let may_go_on = names.depth <= MAX_DEPTH && !self.is_spent();
        let understood = may_go_on.then(|| self.understood_cases(expr, names)).flatten();
        understood.unwrap_or_else(|| vec![(Formula::TRUE, self.unread_term(expr, names))])
    }

    fn unread_term(&mut self, expr: &Expr, names: &Names) -> Term {
        self.bytes_read += expr.span.len();
        Term::Other { text: names.spelt(expr), is_whole: expr.as_call("size").is_some() }
    }

    fn understood_cases(&mut self, expr: &Expr, names: &Names) -> Option<Cases> {
        let always = |term| Some(vec![(Formula::TRUE, term)]);
        match &expr.kind {
            ExprKind::Literal(_) => always(Term::Constant(constant(expr)?)),
            ExprKind::Ident(_) | ExprKind::Select { .. } => {
                always(Term::Value(self.readable_site(expr, names)?))
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                let branches = [(true, then), (false, otherwise)].map(|(holds, branch)| {
                    let (holds, cases) =
                        (self.test(condition, holds, names), self.cases(branch, names));
                    self.only_if(holds, cases)
                });
                Some(branches.concat())
            }
            ExprKind::Binary { op: BinaryOp::Add, left, right } => {
                let (left, right) = (self.cases(left, names), self.cases(right, names));
                self.sums(&left, &right)
            }
            // `[?a.?b]`, with which a rule compares values that may be absent.
            ExprKind::List(elements) => {
                let [only] = &elements[..] else { return None };
                let (holder, site) =
                    self.optional_site(&only.value, names).filter(|_| only.optional)?;
                let cases = [
                    (true, self.unread_term(expr, names)),
                    (false, Term::Constant(Json::Array(vec![]))),
                ];
                Some(cases.map(|(is_set, term)| (self.is_held(holder, site, is_set), term)).into())
            }
            ExprKind::Call { function, .. } => match (function.as_str(), &expr.children()[..]) {
                ("size", [value]) => always(Term::Size(self.readable_site(value, names)?)),
                // Only another duration can be compared with it, so its length can stand for it.
                ("duration", [Expr { kind: ExprKind::Literal(Literal::String(text)), .. }]) => {
                    always(Term::Constant(Json::Integer(duration(text)?)))
                }
                ("matches", [subject, pattern]) => {
                    always(self.matching(names.spelt(subject), constant(pattern)?.as_str()?))
                }
                ("orValue", [optional, otherwise]) => {
                    let (holder, site) = self.optional_site(optional, names)?;
                    self.is_read_as_written(site).then_some(())?;
                    let (is_unset, cases) =
                        (self.is_held(holder, site, false), self.cases(otherwise, names));
                    let mut cases = self.only_if(is_unset, cases);
                    cases.push((self.is_held(holder, site, true), Term::Value(site)));
                    Some(cases)
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn only_if(&mut self, condition: Formula, cases: Cases) -> Cases {
        cases.into_iter().map(|(own, term)| (self.logic.all([condition, own]), term)).collect()
    }

    /// Of whole constants only, as in `(has(a) ? 1 : 0) + (has(b) ? 1 : 0)`.
    fn sums(&mut self, lefts: &Cases, rights: &Cases) -> Option<Cases> {
        let mut sums: Cases = vec![];
        for (left_holds, left) in lefts {
            for (right_holds, right) in rights {
                let (
                    Term::Constant(Json::Integer(left)),
                    Term::Constant(Json::Integer(right)),
                    false,
                ) = (left, right, self.is_spent())
                else {
                    return None;
                };
                let sum = Term::Constant(Json::Integer(left.checked_add(*right)?));
                let holds = self.logic.all([*left_holds, *right_holds]);
                match sums.iter_mut().find(|(_, known)| *known == sum) {
                    Some((known, _)) => *known = self.logic.any([*known, holds]),
                    None => sums.push((holds, sum)),
                }
            }
        }
        Some(sums)
    }

    /// The site of a variable, or of a chain of declared fields below one.
    fn site_of(&mut self, expr: &Expr, names: &Names) -> Option<SiteId> {
        match &expr.kind {
            ExprKind::Ident(name) => names.bound.iter().rfind(|bound| bound.0 == *name)?.2,
            ExprKind::Select { operand, field, optional: false } => {
                let object = self.site_of(operand, names)?;
                self.declared_member(object, field)
            }
            _ => None,
        }
    }

    fn declared_member(&mut self, object: SiteId, field: &str) -> Option<SiteId> {
        let (name, site) = (property(field), self.site(object));
        let mut sets = site.old.into_iter().chain(site.new);
        sets.any(|set| set.members.contains_key(&name)).then(|| self.member(object, &name))
    }

    fn readable_site(&mut self, expr: &Expr, names: &Names) -> Option<SiteId> {
        self.site_of(expr, names).filter(|site| self.is_read_as_written(*site))
    }

    fn is_read_as_written(&self, site: SiteId) -> bool {
        let site = self.site(site);
        site.old.into_iter().chain(site.new).all(|set| set.limits.parsed_format().is_none())
    }

    /// For `a.?b.c`, the sites of `a` and of `c`. No value between them can be null.
    fn optional_site(&mut self, expr: &Expr, names: &Names) -> Option<(SiteId, SiteId)> {
        let ExprKind::Select { operand, field, optional } = &expr.kind else { return None };
        let (holder, object) = match self.site_of(operand, names) {
            Some(holder) => optional.then_some((holder, holder))?,
            None => self.optional_site(operand, names)?,
        };
        let site = self.declared_member(object, field)?;
        // A rule does not run on null, so its own variable is an object.
        let is_variable = matches!(operand.kind, ExprKind::Ident(ref name) if name == "self" || name == "oldSelf");
        let is_never_null = |site| !self.site(site).may_be_null();
        ((is_variable || is_never_null(object)) && is_never_null(site)).then_some((holder, site))
    }
}

fn is_test(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Logical { .. } | ExprKind::Unary { op: UnaryOp::Not, .. } => true,
        ExprKind::Binary { op, .. } => !matches!(
            op,
            BinaryOp::Add
                | BinaryOp::Subtract
                | BinaryOp::Multiply
                | BinaryOp::Divide
                | BinaryOp::Remainder
        ),
        ExprKind::Call { function, .. } => {
            ["has", "hasValue", "all", "exists"].contains(&&**function)
        }
        _ => false,
    }
}

fn constant(expr: &Expr) -> Option<Json> {
    match &expr.kind {
        ExprKind::Literal(Literal::Bool(flag)) => Some(Json::Bool(*flag)),
        ExprKind::Literal(Literal::Int(integer)) => Some(Json::Integer(*integer)),
        ExprKind::Literal(Literal::Double(float)) => Some(Json::Float(*float)),
        ExprKind::Literal(Literal::String(text)) => Some(text.as_str().into()),
        _ => None,
    }
}
