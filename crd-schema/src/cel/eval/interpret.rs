//! The walk over a compiled rule.

use std::rc::Rc;

use super::collections::{Entries, Key, Map};
use super::library::Context;
use super::meter::Meter;
use super::program::{Access, Call, Collection, Loop, Op};
use super::value::{Outcome, Value, error, no_overload};
use super::{EvalError, Stop};
use crate::cel::expand::Selection;
use crate::cel::syntax::Literal;
use crate::model::{Release, Since};

pub(super) struct Interpreter<'a> {
    /// A variable can hold a failure, which counts only when it is read.
    variables: Vec<Outcome<'a>>,
    /// The arguments of the calls under way.
    arguments: Vec<Value<'a>>,
    pub(super) meter: Meter,
    target: Release,
}

/// Lets a limit or a crash through at once, and keeps any other failure as a value.
fn caught(outcome: Outcome) -> Result<Outcome, Stop> {
    match outcome {
        Err(end @ (Stop::Crash(_) | Stop::RuleLimit | Stop::ObjectLimit | Stop::WorkLimit)) => {
            Err(end)
        }
        other => Ok(other),
    }
}

impl<'a> Interpreter<'a> {
    pub(super) fn new(variables: Vec<Outcome<'a>>, meter: Meter, target: Release) -> Self {
        Self { variables, arguments: Vec::new(), meter, target }
    }

    pub(super) fn evaluate(&mut self, op: &'a Op) -> Outcome<'a> {
        // Some nodes cost nothing, and a loop can be made of those alone.
        self.meter.build_bytes(8)?;
        match op {
            Op::Literal(literal) => self.literal(literal),
            Op::Type(name) => Ok(Value::Type(name)),
            Op::Unknown(name) => Err(error(format!("`{name}` is not known"))),
            Op::Variable { slot, cost } => {
                self.meter.charge(*cost).and(self.variables[*slot].clone())
            }
            Op::Take { slot, cost } => {
                self.meter.charge(*cost)?;
                std::mem::replace(&mut self.variables[*slot], Ok(Value::Null))
            }
            Op::Rooted(meanings) => {
                self.evaluate(&meanings[usize::from(Since::RootedNames.holds_on(self.target))])
            }
            Op::Access(access) => self.access(access),
            Op::Conditional(parts) => match self.evaluate(&parts[0])? {
                Value::Bool(test) => self.evaluate(&parts[if test { 1 } else { 2 }]),
                other => Err(no_overload(&[other])),
            },
            Op::Logic { decider, sides } => self.logic(*decider, sides),
            Op::NotFalse(operand) => {
                let is_false = matches!(caught(self.evaluate(operand))?, Ok(Value::Bool(false)));
                self.meter.charge(1).map(|()| Value::Bool(!is_false))
            }
            Op::Fallback { unwraps, sides } => match self.evaluate(&sides[0])? {
                Value::Optional(None) => self.evaluate(&sides[1]),
                Value::Optional(Some(value)) if *unwraps => Rc::unwrap_or_clone(value),
                present @ Value::Optional(_) => Ok(present),
                plain if !Since::FallbackCheck.holds_on(self.target) => Ok(plain),
                other => Err(no_overload(&[other])),
            },
            Op::Call(call) => {
                let first = self.arguments.len();
                let outcome = self.call(call, first);
                self.arguments.truncate(first);
                outcome
            }
            Op::List(literal) => self.list(literal),
            Op::Map(literal) => self.map(literal),
            Op::Loop(repeated) => {
                let accumulator = self.variables.len();
                let outcome = self.comprehension(repeated, accumulator);
                self.variables.truncate(accumulator);
                outcome
            }
        }
    }

    fn literal(&mut self, literal: &'a Literal) -> Outcome<'a> {
        if let Literal::Bytes(bytes) = literal {
            self.meter.build_bytes(bytes.len())?;
        }
        Ok(Value::of_literal(literal))
    }

    fn logic(&mut self, decider: bool, sides: &'a [Op; 2]) -> Outcome<'a> {
        let mut outcome = Ok(Value::Bool(!decider));
        for side in sides {
            match caught(self.evaluate(side))? {
                Ok(Value::Bool(flag)) if flag == decider => return Ok(Value::Bool(flag)),
                Ok(Value::Bool(_)) => {}
                // What could not be evaluated here might have decided on the server.
                Err(unknown @ Stop::Unsupported(_)) => outcome = Err(unknown),
                other => outcome = outcome.and(other.and_then(|value| Err(no_overload(&[value])))),
            }
        }
        outcome
    }

    fn access(&mut self, access: &'a Access) -> Outcome<'a> {
        self.meter.charge(access.cost)?;
        // Once a chain is optional, it stays so.
        let operand = self.evaluate(&access.operand)?;
        let is_optional =
            matches!(operand, Value::Optional(_)) || access.mode == Selection::Optional;
        let (operand, mode) = match (operand, access.mode) {
            (Value::Optional(None), Selection::Presence) => return Ok(Value::Bool(false)),
            (Value::Optional(None), _) => return Ok(Value::Optional(None)),
            (Value::Optional(Some(inner)), Selection::Presence) => {
                (Rc::unwrap_or_clone(inner)?, Selection::Presence)
            }
            (Value::Optional(Some(inner)), _) => (Rc::unwrap_or_clone(inner)?, Selection::Optional),
            plain => plain,
        };
        let key = self.evaluate(&access.key)?;
        let member = match (&operand, &key) {
            (Value::Map(map), _) => map.get(&key),
            (Value::List(list), _) => match Key::of(&key) {
                Ok(Key::Whole(index)) => usize::try_from(index)
                    .ok()
                    .filter(|index| *index < list.len())
                    .map(|index| list.item(index)),
                _ => return Err(no_overload(&[operand, key])),
            },
            _ => None,
        };
        self.meter.charge(u64::from(member.is_some() || !is_optional))?;
        if let Some(Ok(Value::Bytes(decoded))) = &member {
            self.meter.build_bytes(decoded.len())?;
        }
        match (mode, member, key) {
            (_, Some(Err(unreadable)), _) if matches!(operand, Value::Map(_)) => Err(unreadable),
            (Selection::Presence, member, _) => Ok(Value::Bool(member.is_some())),
            (Selection::Optional, member, _) => Ok(Value::Optional(member.map(Rc::new))),
            (Selection::Required, Some(member), _) => member,
            (_, _, Value::String(name)) => {
                Err(Stop::Error(EvalError::MissingKey(format!("{:.80}", &*name))))
            }
            _ if matches!(operand, Value::List(_)) => Err(error("index out of range")),
            _ => Err(error("no such key")),
        }
    }

    fn call(&mut self, call: &'a Call, first: usize) -> Outcome<'a> {
        for (index, argument) in call.arguments.iter().enumerate() {
            let value = match caught(self.evaluate(argument))? {
                Ok(value) => value,
                Err(failure) => return self.abandon(call, index).and(Err(failure)),
            };
            if let Value::String(text) | Value::Url(text) = &value {
                self.meter.read_bytes(text.len())?;
            }
            self.arguments.push(value);
        }
        let arguments = &mut self.arguments[first..];
        for index in 0..arguments.len() {
            if matches!(arguments[index], Value::EmptySum) && arguments.len() > 1 {
                arguments[index] = arguments[usize::from(index == 0)].zero();
            }
        }
        let mut context =
            Context::new(&mut self.meter, self.target, call.pattern.as_ref(), call.is_free);
        let outcome = (call.function)(arguments, &mut context);
        context.finish()?;
        outcome
    }

    /// When an argument of a unary or binary call fails, the server still pays for the rest of it.
    fn abandon(&mut self, call: &'a Call, failed: usize) -> Result<(), Stop> {
        if call.arguments.len() > 2 {
            return Ok(());
        }
        for argument in &call.arguments[failed + 1..] {
            caught(self.evaluate(argument)).map(drop)?;
        }
        self.meter.charge(u64::from(!call.is_free))
    }

    /// `None` for a member that is marked `?` and has no value.
    fn member(&mut self, op: &'a Op, is_optional: bool) -> Result<Option<Value<'a>>, Stop> {
        self.meter.visit_members(1)?;
        match (self.evaluate(op)?, is_optional) {
            (value, false) => Ok(Some(value)),
            (Value::Optional(value), true) => value.map(Rc::unwrap_or_clone).transpose(),
            (other, true) => Err(no_overload(&[other])),
        }
    }

    fn list(&mut self, literal: &'a Collection) -> Outcome<'a> {
        let mut values = Vec::with_capacity(literal.parts.len());
        for (index, &is_optional) in literal.optional.iter().enumerate() {
            if let Some(value) = self.member(&literal.parts[index], is_optional)? {
                values.push(value);
            }
        }
        self.meter.charge(literal.cost).map(|()| Value::list(values))
    }

    fn map(&mut self, literal: &'a Collection) -> Outcome<'a> {
        let mut values = Entries::new();
        for (index, &is_optional) in literal.optional.iter().enumerate() {
            let key = self.evaluate(&literal.parts[2 * index])?;
            let place = Key::of(&key)?.counted(&mut self.meter)?;
            match self.member(&literal.parts[2 * index + 1], is_optional)? {
                Some(value) => values.insert(place, (key, value)),
                None => values.remove(&place),
            };
        }
        self.meter.charge(literal.cost).map(|()| Value::Map(Map::Built(Rc::new(values))))
    }

    fn comprehension(&mut self, repeated: &'a Loop, accumulator: usize) -> Outcome<'a> {
        let range = self.evaluate(&repeated.range)?;
        let (count, keys) = match &range {
            Value::List(list) => (list.len(), Vec::new()),
            Value::Map(map) => (map.len(), map.keys(&mut self.meter)?),
            _ => return Err(no_overload(&[range])),
        };
        let start = caught(self.evaluate(&repeated.start))?;
        self.variables.push(start);
        for index in 0..count {
            self.variables.truncate(accumulator + 1);
            match (&range, keys.get(index)) {
                (Value::List(list), _) => {
                    self.variables
                        .extend(repeated.has_two_variables.then_some(Ok(Value::Int(index as i64))));
                    self.variables.push(list.item(index));
                }
                (Value::Map(map), Some(key)) => {
                    self.variables.push(Ok(key.clone()));
                    if repeated.has_two_variables {
                        self.variables.push(map.get(key).unwrap_or(Ok(Value::Null)));
                    }
                }
                _ => break,
            }
            if matches!(caught(self.evaluate(&repeated.condition))?, Ok(Value::Bool(false))) {
                break;
            }
            self.variables[accumulator] = caught(self.evaluate(&repeated.step))?;
        }
        self.variables.truncate(accumulator + 1);
        self.evaluate(&repeated.result)
    }
}
