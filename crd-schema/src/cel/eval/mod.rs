//! Runs a rule on a value, with the server's results and at the server's cost.
//!
//! The `cel` crate's own evaluator has no cost limit and knows nothing of schemas, so this module
//! interprets the tree itself.

mod collections;
mod compare;
mod interpret;
mod library;
mod meter;
mod program;
#[cfg(test)]
mod tests;
mod value;

use interpret::Interpreter;
use meter::Meter;
pub(crate) use meter::{Budget, OBJECT_LIMIT, RULE_LIMIT};
use program::{Compiler, Op};
use value::Value;

use super::node::Node;
use super::parse::{ParseError, parse, with_stack_for};
use crate::model::{Json, Release};

/// Why an expression has no value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Stop {
    /// An error in CEL's sense, which `&&` and `||` can absorb.
    Error(String),
    /// The server has an answer that this evaluator cannot give. Holds what it would take.
    Unsupported(&'static str),
    RuleLimit,
    ObjectLimit,
    /// Calls that the server prices low have done more work than any object should need.
    WorkLimit,
}

/// What a rule's variables stand for.
#[derive(Clone, Copy)]
pub(crate) struct Bindings<'a> {
    pub(crate) node: Node<'a>,
    pub(crate) value: &'a Json,
    pub(crate) old: Option<&'a Json>,
    pub(crate) is_old_optional: bool,
}

/// A rule or message expression, ready to run on any schema node.
pub(crate) struct Program {
    root: Op,
    depth: usize,
    pub(crate) uses_old_self: bool,
}

impl Program {
    pub(crate) fn compile(text: &str) -> Result<Self, ParseError> {
        let tree = parse(text)?;
        let compile = || {
            let mut compiler = Compiler::default();
            let root = compiler.compile(&tree.root);
            Self { root, depth: tree.depth, uses_old_self: compiler.uses_old_self }
        };
        with_stack_for(tree.depth, compile).ok_or(ParseError::TooDeep)
    }

    /// Whether a rule holds.
    pub(crate) fn holds(
        &self,
        on: Bindings,
        target: Release,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        self.run(on, target, budget, |value| matches!(value, Value::Bool(true)))
    }

    /// The text that a message expression gives.
    pub(crate) fn text(
        &self,
        on: Bindings,
        target: Release,
        budget: &mut Budget,
    ) -> Result<String, Stop> {
        self.run(on, target, budget, |value| match value {
            Value::String(text) => text.to_string(),
            _ => String::new(),
        })
    }

    fn run<T: Send>(
        &self,
        on: Bindings,
        target: Release,
        budget: &mut Budget,
        read: fn(&Value) -> T,
    ) -> Result<T, Stop> {
        let run = || {
            let old = on.old.filter(|_| self.uses_old_self).map(|old| Value::stored(old, on.node));
            let old = match old {
                _ if on.is_old_optional => old.transpose().map(Value::optional),
                Some(old) => old,
                None => Err(Stop::Error(String::new())),
            };
            let variables = vec![Value::stored(on.value, on.node), old];
            let mut interpreter = Interpreter::new(variables, Meter::new(budget), target);
            let outcome = interpreter.evaluate(&self.root);
            interpreter.meter.settle(budget)?;
            outcome.map(|value| read(&value))
        };
        with_stack_for(self.depth, run).unwrap_or(Err(Stop::Unsupported("a larger stack")))
    }
}
