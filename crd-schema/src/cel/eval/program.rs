//! A syntax tree with its names resolved, its patterns compiled and its fixed costs worked out.

use super::library;
use super::library::{FREE_MATCHES, Function};
use super::value::TYPE_NAMES;
use crate::cel::charges::{LIST_LITERAL, MAP_LITERAL};
use crate::cel::expand::{self, ACCUMULATOR, Operator, Selection, Term, TermKind};
use crate::cel::syntax::{BinaryOp, Literal, LogicalOp};
use crate::go::regex::Pattern;

pub(super) enum Op {
    Literal(Literal),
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
    /// A name with a leading dot: what it means among the loops' variables, and outside them.
    Rooted(Box<[Op; 2]>),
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
    List(Collection),
    Map(Collection),
    Loop(Box<Loop>),
}

/// A list or map literal.
pub(super) struct Collection {
    /// The items, or each key followed by its value.
    pub(super) parts: Vec<Op>,
    /// Which items or entries are marked `?`.
    pub(super) optional: Vec<bool>,
    pub(super) cost: u64,
}

/// A selection or an index.
pub(super) struct Access {
    pub(super) operand: Op,
    pub(super) key: Op,
    pub(super) mode: Selection,
    pub(super) cost: u64,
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
    fn is_scalar(&self) -> bool {
        matches!(self, Self::Literal(literal) if !matches!(literal, Literal::Bytes(_) | Literal::Null))
    }

    fn is_constant(&self) -> bool {
        match self {
            Self::Literal(_) | Self::Type(_) => true,
            Self::List(literal) | Self::Map(literal) => literal.cost == 0,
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
    pub(super) fn compile(&mut self, expr: &'t Term<'t>) -> Op {
        self.chain(expr, 1)
    }

    /// `start` is the cost of beginning a chain of accesses. The server waives it for an index and
    /// for the arms of a conditional.
    fn chain(&mut self, expr: &'t Term<'t>, start: u64) -> Op {
        let parts = expr.parts.as_slice();
        match &expr.kind {
            TermKind::Literal(literal) => Op::Literal(literal.clone()),
            TermKind::Ident(name) => self.name(name, start),
            TermKind::Select { field, selection, .. } => {
                self.type_name(expr).unwrap_or_else(|| {
                    let key = Op::Literal(Literal::String(field.clone()));
                    let start = if *selection == Selection::Presence { 0 } else { start };
                    self.access(&parts[0], key, *selection, start)
                })
            }
            TermKind::Operation(op) => self.operation(*op, parts, start),
            TermKind::Call { function, is_method } => self.call(function, *is_method, parts),
            TermKind::List { optional } => Op::List(self.collection(parts, optional, LIST_LITERAL)),
            TermKind::Map { optional } => Op::Map(self.collection(parts, optional, MAP_LITERAL)),
            TermKind::Loop(names) => self.comprehension(names, parts),
            TermKind::Message => Op::Unknown("an object literal".to_owned()),
        }
    }

    fn all(&mut self, parts: &'t [Term<'t>]) -> Vec<Op> {
        let mut compiled = Vec::with_capacity(parts.len());
        for part in parts {
            compiled.push(self.compile(part));
        }
        compiled
    }

    fn collection(&mut self, parts: &'t [Term<'t>], optional: &[bool], cost: u64) -> Collection {
        let parts = self.all(parts);
        let cost = if parts.iter().all(Op::is_constant) { 0 } else { cost };
        Collection { parts, optional: optional.to_vec(), cost }
    }

    fn name(&mut self, name: &str, cost: u64) -> Op {
        if let Some(name) = name.strip_prefix('.') {
            let scope = std::mem::take(&mut self.scope);
            let outside = self.name(name, cost);
            self.scope = scope;
            return match self.scope.contains(&name) {
                true => Op::Rooted(Box::new([self.name(name, cost), outside])),
                false => outside,
            };
        }
        match (self.scope.iter().rposition(|bound| *bound == name), name) {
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

    fn type_name(&self, expr: &Term<'_>) -> Option<Op> {
        let name = expr.dotted_name(3)?;
        let is_variable = name.split('.').next().is_some_and(|root| self.scope.contains(&root));
        type_named(&name).filter(|_| !is_variable)
    }

    fn access(&mut self, operand: &'t Term<'t>, key: Op, mode: Selection, start: u64) -> Op {
        let operand = self.chain(operand, start);
        let is_chain = matches!(
            operand,
            Op::Variable { .. } | Op::Rooted(_) | Op::Access(_) | Op::Conditional(_)
        );
        Op::Access(Box::new(Access { operand, key, mode, cost: if is_chain { 0 } else { start } }))
    }

    fn operation(&mut self, op: Operator, parts: &'t [Term<'t>], start: u64) -> Op {
        match (op, parts) {
            (Operator::Conditional, [test, yes, no]) => Op::Conditional(Box::new([
                self.compile(test),
                self.chain(yes, 0),
                self.chain(no, 0),
            ])),
            (Operator::Logical(op), [left, right]) => {
                Op::Logic { decider: op == LogicalOp::Or, sides: self.sides(left, right) }
            }
            (Operator::NotStrictlyFalse, [operand]) => {
                Op::NotFalse(Box::new(self.compile(operand)))
            }
            (Operator::Index | Operator::OptionalIndex, [operand, key]) => {
                let key = self.chain(key, 0);
                let mode =
                    if op == Operator::Index { Selection::Required } else { Selection::Optional };
                self.access(operand, key, mode, start)
            }
            _ => {
                let arguments = self.all(parts);
                // The server turns a list of constant scalars into a set.
                let is_free = match (op, arguments.as_slice()) {
                    (Operator::Binary(BinaryOp::In), [_, Op::List(list)]) => {
                        if list.parts.is_empty() {
                            return Op::Literal(Literal::Bool(false));
                        }
                        list.parts.iter().all(Op::is_scalar)
                    }
                    _ => false,
                };
                Op::Call(Box::new(Call {
                    function: library::operator(op),
                    arguments,
                    pattern: None,
                    is_free,
                }))
            }
        }
    }

    fn sides(&mut self, left: &'t Term<'t>, right: &'t Term<'t>) -> Box<[Op; 2]> {
        Box::new([self.compile(left), self.compile(right)])
    }

    fn call(&mut self, name: &str, is_method: bool, parts: &'t [Term<'t>]) -> Op {
        if is_method
            && let Some(namespace) = parts[0].dotted_name(1)
            && let Some(function) = library::named(&(namespace + "." + name))
        {
            let arguments = self.all(&parts[1..]);
            return Op::Call(Box::new(Call { function, arguments, pattern: None, is_free: false }));
        }
        let name = name.trim_start_matches('.');
        if let ("or" | "orValue", [left, right]) = (name, parts) {
            return Op::Fallback { unwraps: name == "orValue", sides: self.sides(left, right) };
        }
        let arguments = self.all(parts);
        let Some(function) =
            library::named(if name == "matches" && !is_method { FREE_MATCHES } else { name })
        else {
            return Op::Unknown(name.to_owned());
        };
        let pattern = match (name, arguments.get(1)) {
            ("matches" | "find" | "findAll", Some(Op::Literal(Literal::String(source)))) => {
                Pattern::compile(source).ok()
            }
            _ => None,
        };
        let is_free =
            library::is_conversion(name) && arguments.len() == 1 && arguments[0].is_constant();
        Op::Call(Box::new(Call { function, arguments, pattern, is_free }))
    }

    fn comprehension(&mut self, names: &'t expand::LoopNames, parts: &'t [Term<'t>]) -> Op {
        let (range, start) = (self.compile(&parts[0]), self.compile(&parts[1]));
        let accumulator = self.scope.len();
        self.scope.push(&names.accumulator);
        for variable in &names.variables {
            self.scope.push(variable);
        }
        let outer = self.stepping.take();
        let condition = self.compile(&parts[2]);
        self.stepping = Some(accumulator);
        let step = self.compile(&parts[3]);
        self.stepping = outer;
        self.scope.truncate(accumulator + 1);
        let result = self.compile(&parts[4]);
        self.scope.truncate(accumulator);
        let has_two_variables = names.variables.len() == 2;
        Op::Loop(Box::new(Loop { range, start, has_two_variables, condition, step, result }))
    }
}

fn type_named(name: &str) -> Option<Op> {
    TYPE_NAMES.iter().find(|known| **known == name).map(|known| Op::Type(known))
}
