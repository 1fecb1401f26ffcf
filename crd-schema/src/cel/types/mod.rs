//! The type checker. It follows cel-go's, in the environment that the target release gives a rule.

mod calls;
mod explain;
mod library;
mod schema;
mod signatures;
mod ty;
mod typed;
mod unify;

pub(super) use library::Callee;
pub(crate) use schema::{SchemaType, TypedSchema};
pub(super) use ty::{Head, Library, Ty};
pub(super) use typed::{Form, Typed};
use unify::Unifier;

use super::expand::{LoopNames, SORT_BY_INPUT, Selection, Term, TermKind};
use super::syntax::{Literal, is_reserved};
use crate::model::{Code, Diagnostic, Release, Since};

/// One mistake often causes the next, so a long list helps nobody.
const MAX_PROBLEMS: usize = 5;

/// `self` and `oldSelf`, which come before the variables of loops.
const GLOBALS: usize = 2;

/// What an expression is checked against.
#[derive(Clone, Copy)]
pub(super) struct Environment<'a> {
    pub(super) node: TypedSchema<'a>,
    pub(super) optional_old_self: bool,
    pub(super) target: Release,
}

pub(super) struct Checked<'a> {
    pub(super) root: Typed<'a>,
    /// As the server sees it: a loop variable of that name counts.
    pub(super) reads_old_self: bool,
}

pub(super) fn check<'a>(
    expr: &'a Term<'a>,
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
type Inferred<'a> = (Ty<'a>, Form<'a>, Vec<Typed<'a>>);

impl<'a> Checker<'a> {
    fn report(&mut self, problem: &dyn Fn(&mut Self) -> Diagnostic) -> Ty<'a> {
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
            self.report(&|this| explain::too_new(what, feature.release(), this.target));
        }
    }

    fn settle(&mut self, typed: &mut Typed<'a>) {
        typed.ty = self.unifier.settle(&typed.ty);
        for part in typed.parts.iter_mut() {
            self.settle(part);
        }
    }

    fn check(&mut self, source: &'a Term<'a>) -> Typed<'a> {
        let (ty, form, parts) = match &source.kind {
            _ if self.unifier.is_exhausted() => (Head::Error.ty(), Form::Faulty, Vec::new()),
            TermKind::Literal(value) => {
                (literal_type(value).ty(), Form::Literal(value), Vec::new())
            }
            TermKind::Ident(name) => self.name(name),
            TermKind::Select { field, selection, is_quoted } => {
                let before = self.problems.len();
                let selected = self.select(source, field, *selection);
                // A newer release is no help where the field is unknown too.
                if *is_quoted && self.problems.len() == before {
                    self.require(Since::QuotedFields, "a field in backticks");
                }
                selected
            }
            TermKind::Operation(op) => self.operation(source, *op),
            TermKind::Call { function, is_method } => self.call(source, function, *is_method),
            TermKind::List { optional } => self.list(&source.parts, optional),
            TermKind::Map { optional } => self.map(&source.parts, optional),
            TermKind::Loop(names) => self.comprehension(names, &source.parts),
            TermKind::Message => {
                (self.report(&|_| explain::object_literal()), Form::Faulty, Vec::new())
            }
        };
        Typed { source, ty, form, parts }
    }

    fn variable(&self, name: &str) -> Option<Ty<'a>> {
        self.variables.iter().rfind(|(known, _)| *known == name).map(|(_, ty)| ty.clone())
    }

    fn name(&mut self, name: &'a str) -> Inferred<'a> {
        let is_rooted = name.starts_with('.') && Since::RootedNames.holds_on(self.target);
        let visible = if is_rooted { GLOBALS } else { self.variables.len() };
        let name = name.trim_start_matches('.');
        if let Some((_, ty)) = self.variables[..visible].iter().rfind(|(known, _)| *known == name) {
            let ty = ty.clone();
            self.reads_old_self |= name == "oldSelf";
            self.unifier.charge_for(&ty);
            return (ty, Form::Variable(name), Vec::new());
        }
        self.type_name(name).unwrap_or_else(|| {
            let ty = self.report(&|this| {
                let unknown = explain::unknown_name(name, &this.variables[..visible]);
                let is_hidden = this.variables[visible..].iter().any(|(known, _)| *known == name);
                if is_hidden {
                    unknown.with_help(format!("remove the dot before `{name}`"))
                } else {
                    unknown
                }
            });
            (ty, Form::Faulty, Vec::new())
        })
    }

    fn type_name(&mut self, name: &str) -> Option<Inferred<'a>> {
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

    fn select(
        &mut self,
        source: &'a Term<'a>,
        field: &'a str,
        selection: Selection,
    ) -> Inferred<'a> {
        if let Some(name) = source.dotted_name(3)
            && let Some(outcome) = self.type_name(&name)
        {
            return outcome;
        }
        let operand = self.check(&source.parts[0]);
        let ty = self.field(&operand, field, selection == Selection::Optional);
        let (ty, form) = match selection {
            Selection::Required => (ty, Form::Select(field)),
            Selection::Optional => (ty, Form::OptionalSelect),
            Selection::Presence => (Head::Bool.ty(), Form::Has),
        };
        (ty, form, vec![operand])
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
            _ => self.report(&|_| explain::no_fields(operand, holder, field)),
        };
        if is_optional || whole.head == Head::Optional { Head::Optional.of(ty) } else { ty }
    }

    fn unescaped_field(
        &mut self,
        operand: &Typed<'a>,
        node: TypedSchema<'a>,
        field: &str,
    ) -> Ty<'a> {
        let is_read = is_reserved(field) && Since::BareReservedWords.holds_on(self.target);
        match node.property(field).filter(|_| is_read) {
            Some(child) => Ty::of_node(child),
            None => self.report(&|_| explain::unknown_field(operand, node, field)),
        }
    }

    /// The type that a member of a literal adds to it.
    fn member(&mut self, member: &Typed<'a>, is_optional: bool) -> Ty<'a> {
        match member.ty.optional_value() {
            _ if !is_optional || member.ty.head == Head::Error => member.ty.clone(),
            Some(value) => value.clone(),
            None => {
                self.report(&|this| explain::not_optional(member, &this.unifier.settle(&member.ty)))
            }
        }
    }

    fn list(&mut self, items: &'a [Term<'a>], optional: &'a [bool]) -> Inferred<'a> {
        let (mut joined, mut parts) = (None, Vec::new());
        for item in items {
            let item = self.check(item);
            let ty = self.member(&item, optional[parts.len()]);
            joined = Some(self.unifier.join(joined, &ty));
            parts.push(item);
        }
        (Head::List.of(self.or_fresh(joined)), Form::List(optional), parts)
    }

    fn map(&mut self, entries: &'a [Term<'a>], optional: &'a [bool]) -> Inferred<'a> {
        let (mut keys, mut values, mut parts) = (None, None, Vec::new());
        for entry in entries.chunks(2) {
            let key = self.check(&entry[0]);
            keys = Some(self.unifier.join(keys, &key.ty));
            let value = self.check(&entry[1]);
            let ty = self.member(&value, optional[parts.len() / 2]);
            values = Some(self.unifier.join(values, &ty));
            parts.push(key);
            parts.push(value);
        }
        (Ty::map(self.or_fresh(keys), self.or_fresh(values)), Form::Map(optional), parts)
    }

    /// The members of an empty literal can have any type.
    fn or_fresh(&mut self, ty: Option<Ty<'a>>) -> Ty<'a> {
        ty.unwrap_or_else(|| self.unifier.fresh())
    }

    fn comprehension(&mut self, names: &'a LoopNames, parts: &'a [Term<'a>]) -> Inferred<'a> {
        let has_two_variables = names.variables.len() == 2;
        if has_two_variables {
            self.require(Since::TwoVariableLoops, "a loop with two variables");
        } else if names.accumulator == SORT_BY_INPUT {
            self.require(Since::ListLibrary, "`sortBy`");
        }
        if names.variables.iter().any(|name| name == "__result__") {
            self.report(&|_| explain::reserved_variable());
        }
        let range = self.check(&parts[0]);
        let first_variable = self.unifier.next_variable();
        let initial = self.check(&parts[1]);
        // The oldest servers check the receiver twice, and expect the same variables both times.
        if names.variables.is_empty()
            && names.accumulator != SORT_BY_INPUT
            && initial.parts.iter().any(|receiver| receiver.has_variable_from(first_variable))
        {
            let what = "`optMap` or `optFlatMap` after `map`, `filter` or an empty value";
            self.require(Since::InferenceBeforeOptMap, what);
        }
        let ranged = self.unifier.resolve(&range.ty);
        let (first, second) = match (ranged.head, ranged.params.as_slice()) {
            (Head::List, [items]) if has_two_variables => (Head::Int.ty(), items.clone()),
            (Head::List, [items]) => (items.clone(), Head::Dyn.ty()),
            (Head::Map, [keys, values]) => (keys.clone(), values.clone()),
            (Head::Dyn | Head::Variable(_), _) => {
                self.unifier.fits(&Head::Dyn.ty(), &ranged);
                (Head::Dyn.ty(), Head::Dyn.ty())
            }
            (Head::Error, _) => (Head::Error.ty(), Head::Error.ty()),
            _ => (self.report(&|_| explain::not_a_range(&range, &ranged)), Head::Error.ty()),
        };
        let outer = self.variables.len();
        self.variables.push((&names.accumulator, initial.ty.clone()));
        if let Some(name) = names.variables.first() {
            self.variables.push((name, first));
        }
        if let Some(name) = names.variables.get(1) {
            self.variables.push((name, second));
        }
        let (condition, step) = (self.check(&parts[2]), self.check(&parts[3]));
        if !self.unifier.fits(&initial.ty, &step.ty) {
            self.report(&|_| explain::mixed_steps(&range));
        }
        self.variables.truncate(outer + 1);
        let result = self.check(&parts[4]);
        self.variables.truncate(outer);
        let ty = self.unifier.resolve(&result.ty);
        (ty, Form::Loop(names), vec![range, initial, condition, step, result])
    }
}

fn literal_type(value: &Literal) -> Head<'static> {
    match value {
        Literal::Bool(_) => Head::Bool,
        Literal::Bytes(_) => Head::Bytes,
        Literal::Double(_) => Head::Double,
        Literal::Int(_) => Head::Int,
        Literal::Null => Head::Null,
        Literal::String(_) => Head::String,
        Literal::Uint(_) => Head::Uint,
    }
}
