//! A syntax tree with its names resolved, its patterns compiled and its fixed costs worked out.

use cel::IdedExpr;
use cel::common::ast::{
    CallExpr, ComprehensionExpr, EntryExpr, Expr, LiteralValue, operators as op,
};

use super::library;
use super::library::{FREE_MATCHES, Function};
use super::value::TYPE_NAMES;
use crate::cel::parse::dotted_name;
use crate::cel::parse::macros::ACCUMULATOR;
use crate::go::regex::Pattern;

const LIST_COST: u64 = 10;
const MAP_COST: u64 = 30;

pub(super) enum Op {
    Literal(LiteralValue),
    Type(&'static str),
    /// Something that the type checker would have refused.
    Unknown(String),
    /// `self` and `oldSelf` are the first two slots.
    Variable {
        slot: usize,
        cost: u64,
    },
    /// Moves a loop's accumulator out of its slot, so that a list can grow in place.
    Take {
        slot: usize,
        cost: u64,
    },
    Access(Box<Access>),
    Conditional(Box<[Op; 3]>),
    /// `&&`, or `||`, in which `true` decides.
    Logic {
        decider: bool,
        sides: Box<[Op; 2]>,
    },
    /// True unless its operand is `false`, even if that fails.
    NotFalse(Box<Op>),
    /// `or` and `orValue`.
    Fallback {
        unwraps: bool,
        sides: Box<[Op; 2]>,
    },
    Call(Box<Call>),
    /// Each item with whether it is marked `?`.
    List {
        items: Vec<(Op, bool)>,
        cost: u64,
    },
    Map {
        entries: Vec<(Op, Op, bool)>,
        cost: u64,
    },
    Loop(Box<Loop>),
}

/// A selection or an index.
pub(super) struct Access {
    pub(super) operand: Op,
    pub(super) key: Op,
    pub(super) mode: Mode,
    pub(super) cost: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Required,
    Optional,
    Presence,
}

pub(super) struct Call {
    pub(super) function: Function,
    pub(super) arguments: Vec<Op>,
    /// The second argument, if that is a constant regex.
    pub(super) pattern: Option<Pattern>,
    /// The server works it out when it compiles the rule.
    pub(super) is_free: bool,
}

/// The accumulator takes the next free slot, and the variables the ones after it.
pub(super) struct Loop {
    pub(super) range: Op,
    pub(super) start: Op,
    pub(super) has_two_variables: bool,
    pub(super) condition: Op,
    pub(super) step: Op,
    pub(super) result: Op,
}

impl Op {
    fn is_constant(&self) -> bool {
        match self {
            Self::Literal(_) | Self::Type(_) => true,
            Self::List { cost, .. } | Self::Map { cost, .. } => *cost == 0,
            Self::Call(call) => call.is_free && call.arguments.iter().all(Self::is_constant),
            _ => false,
        }
    }
}

#[derive(Default)]
pub(super) struct Compiler<'t> {
    /// The variables of the loops around the current node, outermost first.
    scope: Vec<&'t str>,
    /// The slot of the accumulator whose step is being compiled.
    stepping: Option<usize>,
    pub(super) uses_old_self: bool,
}

impl<'t> Compiler<'t> {
    pub(super) fn compile(&mut self, expr: &'t IdedExpr) -> Op {
        self.chain(expr, 1)
    }

    /// `start` is the cost of beginning a chain of accesses. The server waives it for an index and
    /// for the arms of a conditional.
    fn chain(&mut self, expr: &'t IdedExpr, start: u64) -> Op {
        match &expr.expr {
            Expr::Literal(literal) => Op::Literal(literal.clone()),
            Expr::Ident(name) => self.name(name, start),
            Expr::Select(select) => self.type_name(expr).unwrap_or_else(|| {
                let key = Op::Literal(LiteralValue::String(select.field.clone().into()));
                match select.test {
                    true => self.access(&select.operand, key, Mode::Presence, 0),
                    false => self.access(&select.operand, key, Mode::Required, start),
                }
            }),
            Expr::Call(call) => self.call(call, start),
            Expr::List(list) => {
                let mut items: Vec<_> =
                    list.elements.iter().map(|it| (self.compile(it), false)).collect();
                for &index in &list.optional_indices {
                    items.get_mut(index).into_iter().for_each(|item| item.1 = true);
                }
                let is_constant = items.iter().all(|(item, _)| item.is_constant());
                Op::List { items, cost: if is_constant { 0 } else { LIST_COST } }
            }
            Expr::Map(map) => {
                let entries = map.entries.iter().filter_map(|entry| match &entry.expr {
                    EntryExpr::MapEntry(it) => {
                        Some((self.compile(&it.key), self.compile(&it.value), it.optional))
                    }
                    EntryExpr::StructField(_) => None,
                });
                let entries: Vec<_> = entries.collect();
                let is_constant = entries.iter().all(|it| it.0.is_constant() && it.1.is_constant());
                Op::Map { entries, cost: if is_constant { 0 } else { MAP_COST } }
            }
            Expr::Comprehension(it) => self.comprehension(it),
            Expr::Struct(it) => Op::Unknown(it.type_name.clone()),
            Expr::Unspecified => Op::Unknown(String::new()),
        }
    }

    fn name(&mut self, name: &str, cost: u64) -> Op {
        match (self.scope.iter().rposition(|it| *it == name), name.trim_start_matches('.')) {
            (Some(at), ACCUMULATOR) if self.stepping == Some(at) => Op::Take { slot: at + 2, cost },
            (Some(at), _) => Op::Variable { slot: at + 2, cost },
            (None, "self") => Op::Variable { slot: 0, cost },
            (None, "oldSelf") => {
                self.uses_old_self = true;
                Op::Variable { slot: 1, cost }
            }
            (None, name) => type_named(name).unwrap_or_else(|| Op::Unknown(name.to_owned())),
        }
    }

    fn type_name(&self, expr: &IdedExpr) -> Option<Op> {
        let name = dotted_name(expr, 3)?;
        let is_variable = name.split('.').next().is_some_and(|root| self.scope.contains(&root));
        type_named(&name).filter(|_| !is_variable)
    }

    fn access(&mut self, operand: &'t IdedExpr, key: Op, mode: Mode, start: u64) -> Op {
        let operand = self.chain(operand, start);
        let is_chain = matches!(operand, Op::Variable { .. } | Op::Access(_) | Op::Conditional(_));
        Op::Access(Box::new(Access { operand, key, mode, cost: if is_chain { 0 } else { start } }))
    }

    fn call(&mut self, call: &'t CallExpr, start: u64) -> Op {
        let name = call.func_name.trim_start_matches('.');
        let namespace = call.target.as_deref().and_then(|target| dotted_name(target, 1));
        if let Some(function) = namespace.and_then(|it| library::named(&format!("{it}.{name}"))) {
            let arguments = call.args.iter().map(|it| self.compile(it)).collect();
            return Op::Call(Box::new(Call { function, arguments, pattern: None, is_free: false }));
        }
        let parts: Vec<_> = call.target.as_deref().into_iter().chain(&call.args).collect();
        match (name, parts.as_slice()) {
            (op::CONDITIONAL, [test, yes, no]) => Op::Conditional(Box::new([
                self.compile(test),
                self.chain(yes, 0),
                self.chain(no, 0),
            ])),
            (op::LOGICAL_AND | op::LOGICAL_OR, [left, right]) => {
                let sides = Box::new([self.compile(left), self.compile(right)]);
                Op::Logic { decider: name == op::LOGICAL_OR, sides }
            }
            ("or" | "orValue", [left, right]) => {
                let sides = Box::new([self.compile(left), self.compile(right)]);
                Op::Fallback { unwraps: name == "orValue", sides }
            }
            (op::NOT_STRICTLY_FALSE, [operand]) => Op::NotFalse(Box::new(self.compile(operand))),
            (op::INDEX | op::OPT_INDEX | op::OPT_SELECT, [operand, key]) => {
                let key = self.chain(key, 0);
                self.access(
                    operand,
                    key,
                    if name == op::INDEX { Mode::Required } else { Mode::Optional },
                    start,
                )
            }
            _ => {
                let arguments = parts.into_iter().map(|it| self.compile(it)).collect();
                let is_free_matches = name == "matches" && call.target.is_none();
                library_call(if is_free_matches { FREE_MATCHES } else { name }, arguments)
            }
        }
    }

    fn comprehension(&mut self, it: &'t ComprehensionExpr) -> Op {
        let (range, start) = (self.compile(&it.iter_range), self.compile(&it.accu_init));
        let accumulator = self.scope.len();
        self.scope.extend(
            [&it.accu_var, &it.iter_var].into_iter().chain(&it.iter_var2).map(String::as_str),
        );
        let outer = self.stepping.take();
        let condition = self.compile(&it.loop_cond);
        self.stepping = Some(accumulator);
        let step = self.compile(&it.loop_step);
        self.stepping = outer;
        self.scope.truncate(accumulator + 1);
        let result = self.compile(&it.result);
        self.scope.truncate(accumulator);
        let has_two_variables = it.iter_var2.is_some();
        Op::Loop(Box::new(Loop { range, start, has_two_variables, condition, step, result }))
    }
}

fn library_call(name: &str, arguments: Vec<Op>) -> Op {
    let Some(function) = library::named(name) else { return Op::Unknown(name.to_owned()) };
    let pattern = match (name, arguments.get(1)) {
        (
            "matches" | FREE_MATCHES | "find" | "findAll",
            Some(Op::Literal(LiteralValue::String(source))),
        ) => Pattern::compile(source.inner()).ok(),
        _ => None,
    };
    let is_scalar = |(item, _): &(Op, bool)| matches!(item, Op::Literal(it) if !matches!(it, LiteralValue::Bytes(_) | LiteralValue::Null));
    let is_free = match (name, arguments.as_slice()) {
        (op::IN, [_, Op::List { items, .. }]) if items.is_empty() => {
            return Op::Literal(LiteralValue::Boolean(false.into()));
        }
        (op::IN, [_, Op::List { items, .. }]) => items.iter().all(is_scalar),
        (
            "bool" | "bytes" | "double" | "duration" | "dyn" | "int" | "string" | "timestamp"
            | "type" | "uint",
            [operand],
        ) => operand.is_constant(),
        _ => false,
    };
    Op::Call(Box::new(Call { function, arguments, pattern, is_free }))
}

fn type_named(name: &str) -> Option<Op> {
    TYPE_NAMES.into_iter().find(|known| *known == name).map(Op::Type)
}
