//! The types of calls and operations.

use super::library::{Callee, Overload};
use super::{Checker, Form, Head, Inferred, Ty, Typed, explain, library};
use crate::cel::expand::{Operator, Term};

/// What is before the dot in the name of a function, in Kubernetes or elsewhere in CEL.
const NAMESPACES: [&str; 10] =
    ["base64", "cel", "format", "ip", "jsonpatch", "lists", "math", "optional", "sets", "strings"];

impl<'a> Checker<'a> {
    pub(super) fn operation(&mut self, source: &'a Term<'a>, op: Operator) -> Inferred<'a> {
        let overloads = library::overloads(Callee::Operator(op));
        self.resolve(source, &overloads, op == Operator::SortByKeys, &source.parts)
    }

    pub(super) fn call(
        &mut self,
        source: &'a Term<'a>,
        function: &str,
        is_method: bool,
    ) -> Inferred<'a> {
        let qualified = if is_method { self.qualified(&source.parts[0], function) } else { None };
        let (function, is_method, operands) = match &qualified {
            Some(name) => (name.as_str(), false, &source.parts[1..]),
            None => (function.trim_start_matches('.'), is_method, &source.parts[..]),
        };
        let overloads = library::overloads(Callee::Function(function));
        if overloads.is_empty() {
            // It may be meant as a macro, whose variables would all be unknown in the arguments.
            let parts = if is_method { vec![self.check(&operands[0])] } else { Vec::new() };
            return (self.report(&|_| explain::unknown_function(function)), Form::Faulty, parts);
        }
        self.resolve(source, &overloads, is_method, operands)
    }

    /// The whole name, if the receiver is a namespace, as in `sets.contains(a, b)`.
    fn qualified(&self, receiver: &Term<'_>, function: &str) -> Option<String> {
        let prefix =
            receiver.dotted_name(1).filter(|prefix| NAMESPACES.contains(&prefix.as_str()))?;
        let name = format!("{prefix}.{function}");
        let overloads = library::overloads(Callee::Function(&name));
        let is_declared = overloads.first().is_some_and(|first| first.since <= self.target);
        (is_declared || self.variable(&prefix).is_none()).then_some(name)
    }

    /// Checks the operands against `overloads`, of which there is at least one.
    fn resolve(
        &mut self,
        source: &Term<'_>,
        overloads: &[Overload],
        is_method: bool,
        operands: &'a [Term<'a>],
    ) -> Inferred<'a> {
        // The server checks the arguments first, which can decide what a type variable becomes.
        let mut parts = Vec::with_capacity(operands.len());
        for argument in &operands[usize::from(is_method)..] {
            parts.push(self.check(argument));
        }
        if is_method {
            parts.insert(0, self.check(&operands[0]));
        }
        let (mut result, mut prices) = (None::<Ty<'a>>, Vec::new());
        for overload in overloads {
            if overload.since <= self.target.as_known()
                && overload.replacement_on(self.target).is_none()
                && let Some(ty) = self.apply(overload, is_method, &parts)
            {
                let is_ambiguous = result.as_ref().is_some_and(|first| *first != ty);
                result = Some(if is_ambiguous { Head::Dyn.ty() } else { ty });
                prices.push(overload.signature.price);
            }
        }
        let ty = result.unwrap_or_else(|| self.unmatched(source, overloads, is_method, &parts));
        (ty, Form::Call { callee: overloads[0].callee, is_method, prices }, parts)
    }

    fn apply(
        &mut self,
        overload: &Overload,
        is_method: bool,
        parts: &[Typed<'a>],
    ) -> Option<Ty<'a>> {
        let signature = overload.signature;
        let is_operator = matches!(overload.callee, Callee::Operator(_));
        if (signature.is_method != is_method && !is_operator)
            || signature.params.len() != parts.len()
        {
            return None;
        }
        self.unifier.apply(signature, parts)
    }

    /// Reports a call that no overload of the target release takes.
    fn unmatched(
        &mut self,
        source: &Term<'_>,
        overloads: &[Overload],
        is_method: bool,
        parts: &[Typed<'a>],
    ) -> Ty<'a> {
        for other in overloads {
            if let Some(ty) = self.apply(other, is_method, parts) {
                // An operator that only a macro uses has been reported with the macro.
                if let Callee::Function(name) = other.callee {
                    self.report(&|this| match other.replacement_on(this.target) {
                        Some(replacement) => explain::removed(source, replacement),
                        None => explain::too_new(&format!("`{name}`"), other.since, this.target),
                    });
                }
                return ty;
            }
        }
        self.report(&|this| {
            let mut types = Vec::new();
            for part in parts {
                types.push(this.unifier.settle(&part.ty));
            }
            explain::no_overload(source, overloads, is_method, &types)
        })
    }
}
