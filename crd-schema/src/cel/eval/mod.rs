//! Runs a rule on a value, with the server's results and at the server's cost.

mod collections;
mod compare;
mod interpret;
mod library;
mod meter;
mod pairing;
mod program;
#[cfg(test)]
mod tests;
mod value;

use std::fmt;

use interpret::Interpreter;
use library::Context;
pub(super) use library::is_conversion;
use meter::Meter;
pub(crate) use meter::{Budget, OBJECT_LIMIT};
use program::{Compiler, Op};
pub(super) use value::Value;

use super::expand::{ExpandError, expand, with_stack_for};
use super::types::TypedSchema;
use crate::model::{Json, Release};

/// Why an expression has no value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Stop {
    /// An error in CEL's sense, which `&&` and `||` can absorb.
    Error(EvalError),
    /// An error that ends the whole rule, since the server panics.
    Crash(EvalError),
    /// The server has an answer that this evaluator cannot give. Holds what it would take.
    Unsupported(&'static str),
    RuleLimit,
    ObjectLimit,
    /// Calls that the server prices low have done more work than any object should need.
    WorkLimit,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum EvalError {
    /// An object or map lacks this field or key.
    MissingKey(String),
    Other(String),
}

impl fmt::Display for EvalError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MissingKey(key) => write!(f, "no such key: {key}"),
            Self::Other(message) => f.write_str(message),
        }
    }
}

/// What the conversion `function` makes of a constant, or `None` if it fails.
pub(super) fn convert<'a>(function: &str, value: Value<'a>, target: Release) -> Option<Value<'a>> {
    let mut meter = Meter::new(&Budget::default());
    library::named(function)?(&mut [value], &mut Context::new(&mut meter, target, None, true)).ok()
}

/// What a rule's variables stand for.
#[derive(Clone, Copy)]
pub(crate) struct Bindings<'a> {
    pub(crate) node: TypedSchema<'a>,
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
    pub(crate) fn compile(text: &str) -> Result<Self, ExpandError> {
        let tree = expand(text)?;
        let compile = || {
            let mut compiler = Compiler::default();
            let root = compiler.compile(&tree);
            Self { root, depth: tree.depth, uses_old_self: compiler.uses_old_self }
        };
        with_stack_for(tree.depth, compile).ok_or(ExpandError::TooLarge)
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
            let node = on.node.read_by(target);
            let old = on.old.filter(|_| self.uses_old_self).map(|old| Value::stored(old, node));
            let old = match old {
                _ if on.is_old_optional => old.transpose().map(Value::optional),
                Some(old) => old,
                None => Err(value::error("")),
            };
            let variables = vec![Value::stored(on.value, node), old];
            let mut interpreter = Interpreter::new(variables, Meter::new(budget), target);
            let outcome = interpreter.evaluate(&self.root);
            interpreter.meter.settle(budget)?;
            outcome.map(|value| read(&value))
        };
        with_stack_for(self.depth, run).unwrap_or(Err(Stop::Unsupported("a larger stack")))
    }
}
