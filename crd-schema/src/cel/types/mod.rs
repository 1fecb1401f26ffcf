//! The type checker. It follows cel-go's, in the environment that the target release gives a rule.

mod calls;
mod explain;
mod library;
mod ty;
mod typed;
mod unify;

use cel::IdedExpr;
use cel::common::ast::{
    ComprehensionExpr, EntryExpr, Expr, ListExpr, LiteralValue, MapExpr, SelectExpr,
};
pub(super) use ty::{Head, Library, Ty};
pub(super) use typed::{Form, Typed};
use unify::Unifier;

use super::node::Node;
use super::parse::dotted_name;
use super::parse::macros::{SORT_BY_INPUT, UNUSED};
use super::show::show;
use super::syntax::is_reserved;
use crate::model::{Code, Diagnostic, Release, Since};

/// One slip often causes the next, so a long list helps nobody.
const MAX_PROBLEMS: usize = 5;

/// What an expression is checked against.
#[derive(Clone, Copy)]
pub(super) struct Environment<'a> {
    pub(super) node: Node<'a>,
    pub(super) optional_old_self: bool,
    pub(super) target: Release,
}

pub(super) struct Checked<'a> {
    pub(super) root: Typed<'a>,
    /// As the server sees it: a loop variable of that name counts.
    pub(super) reads_old_self: bool,
}

pub(super) fn check<'a>(
    expr: &'a IdedExpr,
    environment: Environment<'a>,
) -> Result<Checked<'a>, Vec<Diagnostic>> {
    let own = Ty::of_node(environment.node);
    let old =
        if environment.optional_old_self { Head::Optional.of(own.clone()) } else { own.clone() };
    let mut checker = Checker {
        target: environment.target,
        variables: vec![("self", own), ("oldSelf", old)],
        unifier: Unifier::default(),
        reads_old_self: false,
        problems: Vec::new(),
    };
    let mut root = checker.check(expr);
    checker.settle(&mut root);
    if checker.unifier.is_exhausted() {
        let problem = Diagnostic::error(Code::RuleTooLarge, "the types grow too large to check");
        return Err(vec![problem.with_help("split it into several rules")]);
    }
    let Checker { problems, reads_old_self, .. } = checker;
    if problems.is_empty() { Ok(Checked { root, reads_old_self }) } else { Err(problems) }
}

struct Checker<'a> {
    target: Release,
    /// The innermost is last.
    variables: Vec<(&'a str, Ty<'a>)>,
    unifier: Unifier<'a>,
    reads_old_self: bool,
    problems: Vec<Diagnostic>,
}

/// A [`Typed`] without its source.
type Outcome<'a> = (Ty<'a>, Form<'a>, Vec<Typed<'a>>);

impl<'a> Checker<'a> {
    fn report(&mut self, problem: impl FnOnce(&mut Self) -> Diagnostic) -> Ty<'a> {
        if self.problems.len() < MAX_PROBLEMS {
            let problem = problem(self);
            if !self.problems.contains(&problem) {
                self.problems.push(problem);
            }
        }
        Head::Error.ty()
    }

    fn require(&mut self, feature: Since, what: &str) {
        if !feature.holds_on(self.target) {
            self.report(|this| explain::too_new(what, feature.release(), this.target));
        }
    }

    fn settle(&mut self, typed: &mut Typed<'a>) {
        typed.ty = self.unifier.settle(&typed.ty);
        typed.parts.iter_mut().for_each(|part| self.settle(part));
    }

    fn check(&mut self, source: &'a IdedExpr) -> Typed<'a> {
        let (ty, form, parts) = match &source.expr {
            _ if self.unifier.is_exhausted() => (Head::Error.ty(), Form::Faulty, Vec::new()),
            Expr::Literal(value) => (literal_type(value).ty(), Form::Literal(value), Vec::new()),
            Expr::Ident(name) => self.name(name),
            Expr::Select(select) => self.select(source, select),
            Expr::Call(call) => self.call(source, call),
            Expr::List(list) => self.list(list),
            Expr::Map(map) => self.map(map),
            Expr::Comprehension(it) => self.comprehension(it),
            Expr::Struct(_) | Expr::Unspecified => {
                (self.report(|_| explain::object_literal()), Form::Faulty, Vec::new())
            }
        };
        Typed { source, ty, form, parts }
    }

    fn name(&mut self, name: &'a str) -> Outcome<'a> {
        let name = name.trim_start_matches('.');
        if let Some((_, ty)) = self.variables.iter().rfind(|(known, _)| *known == name) {
            self.reads_old_self |= name == "oldSelf";
            self.unifier.charge_for(ty);
            return (ty.clone(), Form::Variable(name), Vec::new());
        }
        self.type_name(name).unwrap_or_else(|| {
            let ty = self.report(|this| explain::unknown_name(name, &this.variables));
            (ty, Form::Faulty, Vec::new())
        })
    }

    fn type_name(&mut self, name: &str) -> Option<Outcome<'a>> {
        let mut from = |since, ty| {
            self.require(since, &format!("`{name}`"));
            ty
        };
        let named = match name {
            "bool" => Head::Bool.ty(),
            "bytes" => Head::Bytes.ty(),
            "double" => Head::Double.ty(),
            "int" => Head::Int.ty(),
            "uint" => Head::Uint.ty(),
            "string" => Head::String.ty(),
            "null_type" => Head::Null.ty(),
            "type" => Head::Type.ty(),
            "list" => Head::List.of(Head::Dyn.ty()),
            "map" => Ty::map(Head::Dyn.ty(), Head::Dyn.ty()),
            "google.protobuf.Duration" => Head::Duration.ty(),
            "google.protobuf.Timestamp" => Head::Timestamp.ty(),
            "optional_type" => from(Since::OptionalTypeName, Head::Optional.of(Head::Dyn.ty())),
            "net.IP" => from(Since::AddressTypeNames, Head::Library(Library::Ip).ty()),
            "net.CIDR" => from(Since::AddressTypeNames, Head::Library(Library::Cidr).ty()),
            _ => return None,
        };
        Some((Head::Type.of(named), Form::TypeName, Vec::new()))
    }

    fn select(&mut self, source: &'a IdedExpr, select: &'a SelectExpr) -> Outcome<'a> {
        if let Some(outcome) = dotted_name(source, 3).and_then(|name| self.type_name(&name)) {
            return outcome;
        }
        let operand = self.check(&select.operand);
        let ty = self.field(&operand, &select.field, false);
        if select.test {
            return (Head::Bool.ty(), Form::Has, vec![operand]);
        }
        (ty, Form::Select(&select.field), vec![operand])
    }

    fn field(&mut self, operand: &Typed<'a>, field: &str, is_optional: bool) -> Ty<'a> {
        let whole = self.unifier.resolve(&operand.ty);
        let holder = whole.optional_value().unwrap_or(&whole);
        let ty = match holder.head {
            Head::Map => holder.params[1].clone(),
            Head::Object(node) => match node.field(field) {
                Some(child) => Ty::of_node(child),
                None => self.unescaped_field(operand, node, field),
            },
            Head::Dyn | Head::Variable(_) => {
                self.unifier.fits(&Head::Dyn.ty(), holder);
                Head::Dyn.ty()
            }
            Head::Error => Head::Error.ty(),
            _ => self.report(|_| explain::no_fields(operand, holder, field)),
        };
        if is_optional || whole.head == Head::Optional { Head::Optional.of(ty) } else { ty }
    }

    fn unescaped_field(&mut self, operand: &Typed<'a>, node: Node<'a>, field: &str) -> Ty<'a> {
        let is_read = is_reserved(field) && Since::BareReservedWords.holds_on(self.target);
        match node.property(field).filter(|_| is_read) {
            Some(child) => Ty::of_node(child),
            None => self.report(|_| explain::unknown_field(operand, node, field)),
        }
    }

    /// The type that a member of a literal adds to it.
    fn member(&mut self, member: &Typed<'a>, is_optional: bool) -> Ty<'a> {
        match member.ty.optional_value() {
            _ if !is_optional || member.ty.head == Head::Error => member.ty.clone(),
            Some(value) => value.clone(),
            None => {
                self.report(|this| explain::not_optional(member, &this.unifier.settle(&member.ty)))
            }
        }
    }

    fn list(&mut self, list: &'a ListExpr) -> Outcome<'a> {
        let mut optional = vec![false; list.elements.len()];
        list.optional_indices.iter().for_each(|index| optional[*index] = true);
        let (mut joined, mut parts) = (None, Vec::new());
        for (element, is_optional) in list.elements.iter().zip(&optional) {
            let element = self.check(element);
            let ty = self.member(&element, *is_optional);
            joined = Some(self.unifier.join(joined, &ty));
            parts.push(element);
        }
        let items = joined.unwrap_or_else(|| self.unifier.fresh());
        (Head::List.of(items), Form::List(optional), parts)
    }

    fn map(&mut self, map: &'a MapExpr) -> Outcome<'a> {
        let (mut keys, mut values, mut optional, mut parts) = (None, None, Vec::new(), Vec::new());
        for entry in &map.entries {
            let EntryExpr::MapEntry(entry) = &entry.expr else { continue };
            let key = self.check(&entry.key);
            keys = Some(self.unifier.join(keys, &key.ty));
            let value = self.check(&entry.value);
            let ty = self.member(&value, entry.optional);
            values = Some(self.unifier.join(values, &ty));
            optional.push(entry.optional);
            parts.extend([key, value]);
        }
        let [keys, values] = [keys, values].map(|ty| ty.unwrap_or_else(|| self.unifier.fresh()));
        (Ty::map(keys, values), Form::Map(optional), parts)
    }

    fn comprehension(&mut self, it: &'a ComprehensionExpr) -> Outcome<'a> {
        if it.iter_var2.is_some() {
            self.require(Since::TwoVariableLoops, "a loop with two variables");
        } else if it.accu_var == SORT_BY_INPUT {
            self.require(Since::SortBy, "`sortBy`");
        }
        if [Some(&it.iter_var), it.iter_var2.as_ref()]
            .iter()
            .flatten()
            .any(|it| *it == "__result__")
        {
            self.report(|_| explain::reserved_variable());
        }
        let range = self.check(&it.iter_range);
        let first_variable = self.unifier.next_variable();
        let initial = self.check(&it.accu_init);
        // The oldest servers check the receiver twice, and expect the same variables both times.
        if it.iter_var == UNUSED
            && it.accu_var != SORT_BY_INPUT
            && initial.parts.iter().any(|receiver| receiver.has_variable_from(first_variable))
        {
            let what = "`optMap` or `optFlatMap` after `map`, `filter` or an empty value";
            self.require(Since::InferenceBeforeOptMap, what);
        }
        let ranged = self.unifier.resolve(&range.ty);
        let (first, second) = match (ranged.head, ranged.params.as_slice()) {
            (Head::List, [items]) if it.iter_var2.is_some() => (Head::Int.ty(), items.clone()),
            (Head::List, [items]) => (items.clone(), Head::Dyn.ty()),
            (Head::Map, [keys, values]) => (keys.clone(), values.clone()),
            (Head::Dyn | Head::Variable(_), _) => {
                self.unifier.fits(&Head::Dyn.ty(), &ranged);
                (Head::Dyn.ty(), Head::Dyn.ty())
            }
            (Head::Error, _) => (Head::Error.ty(), Head::Error.ty()),
            _ => (self.report(|_| explain::not_a_range(&range, &ranged)), Head::Error.ty()),
        };
        let outer = self.variables.len();
        self.variables.extend([(&*it.accu_var, initial.ty.clone()), (&*it.iter_var, first)]);
        self.variables.extend(it.iter_var2.as_deref().map(|name| (name, second)));
        let (condition, step) = (self.check(&it.loop_cond), self.check(&it.loop_step));
        if !self.unifier.fits(&initial.ty, &step.ty) {
            let message = format!("the steps of `{}` differ in type", show(&it.iter_range));
            self.report(|_| Diagnostic::error(Code::RuleType, message));
        }
        self.variables.truncate(outer + 1);
        let result = self.check(&it.result);
        self.variables.truncate(outer);
        let ty = self.unifier.resolve(&result.ty);
        (ty, Form::Loop(it), vec![range, initial, condition, step, result])
    }
}

fn literal_type(value: &LiteralValue) -> Head<'static> {
    match value {
        LiteralValue::Boolean(_) => Head::Bool,
        LiteralValue::Bytes(_) => Head::Bytes,
        LiteralValue::Double(_) => Head::Double,
        LiteralValue::Int(_) => Head::Int,
        LiteralValue::Null => Head::Null,
        LiteralValue::String(_) => Head::String,
        LiteralValue::UInt(_) => Head::Uint,
    }
}
