//! The macros of CEL and of Kubernetes. Costs depend on their expansions, so these are the server's.

use super::error::{ExpandError, MacroMistake};
use super::{LoopNames, Operator, Selection, Term, TermKind};
use crate::cel::syntax::{BinaryOp, Expr, ExprKind, Literal, LogicalOp, UnaryOp};

/// The variable in which a loop gathers its result.
pub(in crate::cel) const ACCUMULATOR: &str = "@result";
/// The variable that holds the receiver of `sortBy`.
pub(in crate::cel) const SORT_BY_INPUT: &str = "@input";

/// Each `optMap` copies its receiver, so a chain of them doubles at every link.
const MAX_COPIED_TERMS: usize = 200_000;

const ADD: Operator = Operator::Binary(BinaryOp::Add);

/// A macro that is called as a method. Its arguments are variables, maybe a filter, and a body.
#[derive(Clone, Copy, PartialEq)]
enum Macro {
    All,
    Exists,
    ExistsOne,
    Filter,
    /// Also `transformList`.
    Map,
    TransformMap,
    TransformMapEntry,
    OptMap,
    OptFlatMap,
    SortBy,
}

/// A call as it is written.
pub(super) struct WrittenCall<'e, 't> {
    pub(super) function: &'e str,
    pub(super) is_method: bool,
    pub(super) args: &'e [Expr],
    pub(super) text: &'t str,
}

impl<'t> WrittenCall<'_, 't> {
    /// `parts` has the receiver and the arguments, which are expanded already.
    pub(super) fn expand(
        &self,
        mut parts: Vec<Term<'t>>,
        copied_terms: &mut usize,
    ) -> Result<Term<'t>, ExpandError> {
        let (which, variable_count) = match (self.is_method, self.function, self.args.len()) {
            (false, "has", 1) => return self.has(parts.remove(0)),
            (true, "all", count @ (2 | 3)) => (Macro::All, count - 1),
            (true, "exists", count @ (2 | 3)) => (Macro::Exists, count - 1),
            (true, "existsOne", 2) => return Err(self.mistake(MacroMistake::ExistsOne, 0)),
            (true, "exists_one" | "existsOne", count @ (2 | 3)) => (Macro::ExistsOne, count - 1),
            (true, "filter", 2) => (Macro::Filter, 1),
            (true, "map", 2 | 3) => (Macro::Map, 1),
            (true, "transformList", 3 | 4) => (Macro::Map, 2),
            (true, "transformMap", 3 | 4) => (Macro::TransformMap, 2),
            (true, "transformMapEntry", 3 | 4) => (Macro::TransformMapEntry, 2),
            (true, "optMap", 2) => (Macro::OptMap, 1),
            (true, "optFlatMap", 2) => (Macro::OptFlatMap, 1),
            (true, "sortBy", 2) => (Macro::SortBy, 1),
            _ => return Ok(self.call(self.function, self.is_method, parts)),
        };
        let variables = self.variables(variable_count)?;
        let body = parts.remove(parts.len() - 1);
        let filter = if parts.len() > 1 + variable_count { parts.pop() } else { None };
        let receiver = parts.remove(0);
        Ok(match which {
            Macro::OptMap | Macro::OptFlatMap => {
                *copied_terms += receiver.size;
                if *copied_terms > MAX_COPIED_TERMS {
                    return Err(ExpandError::TooLarge);
                }
                self.map_optional(which, receiver, &variables[0], body)
            }
            Macro::SortBy => {
                let input = || self.ident(SORT_BY_INPUT);
                let keys = self.fold(Macro::Map, input(), variables, None, body);
                self.bind(SORT_BY_INPUT, receiver, self.pair(Operator::SortByKeys, input(), keys))
            }
            Macro::Filter => {
                self.fold(Macro::Map, receiver, variables, Some(body), parts.remove(0))
            }
            _ => self.fold(which, receiver, variables, filter, body),
        })
    }

    fn mistake(&self, mistake: MacroMistake, argument: usize) -> ExpandError {
        ExpandError::Macro { mistake, offset: self.args[argument].span.start }
    }

    fn has(&self, mut argument: Term<'t>) -> Result<Term<'t>, ExpandError> {
        match &mut argument.kind {
            TermKind::Select { selection, .. } if *selection != Selection::Optional => {
                *selection = Selection::Presence;
                Ok(self.term(argument.kind, argument.parts))
            }
            _ => Err(self.mistake(MacroMistake::NoField, 0)),
        }
    }

    fn variables(&self, count: usize) -> Result<Vec<String>, ExpandError> {
        let mut names: Vec<String> = Vec::new();
        for index in 0..count {
            match &self.args[index].kind {
                ExprKind::Ident(name) if names.first() != Some(name) => names.push(name.clone()),
                ExprKind::Ident(_) => return Err(self.mistake(MacroMistake::SameVariable, index)),
                _ => return Err(self.mistake(MacroMistake::NoVariable, index)),
            }
        }
        Ok(names)
    }

    /// A loop that gathers `body` over the members of `range` that pass `filter`.
    fn fold(
        &self,
        which: Macro,
        range: Term<'t>,
        variables: Vec<String>,
        filter: Option<Term<'t>>,
        body: Term<'t>,
    ) -> Term<'t> {
        let so_far = || self.ident(ACCUMULATOR);
        let with = |op, operand| self.pair(op, so_far(), operand);
        let only_if =
            |test, step| self.operation(Operator::Conditional, vec![test, step, so_far()]);
        let one = || self.literal(Literal::Int(1));

        let initial = match which {
            Macro::All | Macro::Exists => self.literal(Literal::Bool(which == Macro::All)),
            Macro::ExistsOne => self.literal(Literal::Int(0)),
            Macro::Map => self.list(Vec::new()),
            _ => self.term(TermKind::Map { optional: Vec::new() }, Vec::new()),
        };
        let condition = match which {
            Macro::All => self.single(Operator::NotStrictlyFalse, so_far()),
            Macro::Exists => {
                let not_yet = self.single(Operator::Unary(UnaryOp::Not), so_far());
                self.single(Operator::NotStrictlyFalse, not_yet)
            }
            _ => self.literal(Literal::Bool(true)),
        };
        let mut step = match which {
            Macro::All => with(Operator::Logical(LogicalOp::And), body),
            Macro::Exists => with(Operator::Logical(LogicalOp::Or), body),
            Macro::ExistsOne => only_if(body, with(ADD, one())),
            Macro::Map => with(ADD, self.list(vec![body])),
            Macro::TransformMap => {
                self.operation(Operator::MapInsert, vec![so_far(), self.ident(&variables[0]), body])
            }
            _ => with(Operator::MapInsert, body),
        };
        if let Some(filter) = filter {
            step = only_if(filter, step);
        }
        let result = match which {
            Macro::ExistsOne => with(Operator::Binary(BinaryOp::Equal), one()),
            _ => so_far(),
        };
        let names = Box::new(LoopNames { accumulator: ACCUMULATOR.to_owned(), variables });
        self.term(TermKind::Loop(names), vec![range, initial, condition, step, result])
    }

    fn map_optional(
        &self,
        which: Macro,
        receiver: Term<'t>,
        variable: &str,
        body: Term<'t>,
    ) -> Term<'t> {
        let mut present =
            self.bind(variable, self.call("value", true, vec![receiver.clone()]), body);
        if which == Macro::OptMap {
            present = self.call("optional.of", false, vec![present]);
        }
        let has_value = self.call("hasValue", true, vec![receiver]);
        let absent = self.call("optional.none", false, Vec::new());
        self.operation(Operator::Conditional, vec![has_value, present, absent])
    }

    /// `body`, with `variable` standing for `value`.
    fn bind(&self, variable: &str, value: Term<'t>, body: Term<'t>) -> Term<'t> {
        let names = Box::new(LoopNames { accumulator: variable.to_owned(), variables: Vec::new() });
        let (nothing, never) = (self.list(Vec::new()), self.literal(Literal::Bool(false)));
        self.term(TermKind::Loop(names), vec![nothing, value, never, self.ident(variable), body])
    }

    fn term(&self, kind: TermKind, parts: Vec<Term<'t>>) -> Term<'t> {
        Term::new(kind, parts, self.text)
    }

    fn literal(&self, value: Literal) -> Term<'t> {
        self.term(TermKind::Literal(value), Vec::new())
    }

    fn ident(&self, name: &str) -> Term<'t> {
        self.term(TermKind::Ident(name.to_owned()), Vec::new())
    }

    fn list(&self, items: Vec<Term<'t>>) -> Term<'t> {
        self.term(TermKind::List { optional: vec![false; items.len()] }, items)
    }

    fn call(&self, function: &str, is_method: bool, parts: Vec<Term<'t>>) -> Term<'t> {
        self.term(TermKind::Call { function: function.to_owned(), is_method }, parts)
    }

    fn operation(&self, op: Operator, operands: Vec<Term<'t>>) -> Term<'t> {
        self.term(TermKind::Operation(op), operands)
    }

    fn single(&self, op: Operator, operand: Term<'t>) -> Term<'t> {
        self.operation(op, vec![operand])
    }

    fn pair(&self, op: Operator, left: Term<'t>, right: Term<'t>) -> Term<'t> {
        self.operation(op, vec![left, right])
    }
}
