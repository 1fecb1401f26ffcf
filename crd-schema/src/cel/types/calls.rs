//! The types of calls, operators included.

use cel::IdedExpr;
use cel::common::ast::{CallExpr, Expr, LiteralValue, operators as op};

use super::library::Overload;
use super::{Checker, Form, Head, Outcome, Ty, Typed, dotted_name, explain, library};

/// What stands before the dot in the name of a function, in Kubernetes or elsewhere in CEL.
const NAMESPACES: [&str; 10] =
    ["base64", "cel", "format", "ip", "jsonpatch", "lists", "math", "optional", "sets", "strings"];

impl<'a> Checker<'a> {
    pub(super) fn call(&mut self, source: &'a IdedExpr, call: &'a CallExpr) -> Outcome<'a> {
        if let (op::OPT_SELECT, [operand, field]) = (&*call.func_name, call.args.as_slice())
            && let Expr::Literal(LiteralValue::String(field)) = &field.expr
        {
            let operand = self.check(operand);
            return (self.field(&operand, field, true), Form::OptionalSelect, vec![operand]);
        }
        let (function, receiver) = self.callee(call);
        if library::overloads(&function).is_empty() {
            // It may be meant as a macro, whose variables would all be unknown in the arguments.
            let parts = receiver.map(|receiver| self.check(receiver)).into_iter().collect();
            return (self.report(|_| explain::unknown_function(&function)), Form::Faulty, parts);
        }
        // The server checks the arguments first, which can decide what a type variable becomes.
        let mut parts: Vec<_> = call.args.iter().map(|argument| self.check(argument)).collect();
        parts.splice(..0, receiver.map(|receiver| self.check(receiver)));

        let is_method = receiver.is_some();
        let types: Vec<_> = parts.iter().map(|part| &part.ty).collect();
        let (mut result, mut overloads) = (None::<Ty<'a>>, Vec::new());
        for overload in candidates(&function, is_method, parts.len()) {
            if overload.since <= self.target
                && let Some(ty) = self.unifier.apply(&overload.params, &overload.result, &types)
            {
                let is_ambiguous = result.as_ref().is_some_and(|first| *first != ty);
                result = Some(if is_ambiguous { Head::Dyn.ty() } else { ty });
                overloads.push(overload);
            }
        }
        let ty = result.unwrap_or_else(|| self.unmatched(source, &function, is_method, &parts));
        (ty, Form::Call { function, is_method, overloads }, parts)
    }

    /// The function's name, and the receiver. `sets.contains(a, b)` has none.
    fn callee(&self, call: &'a CallExpr) -> (String, Option<&'a IdedExpr>) {
        let receiver = call.target.as_deref();
        let prefix = receiver.and_then(|receiver| dotted_name(receiver, 1));
        if let Some(prefix) = prefix.filter(|prefix| NAMESPACES.contains(&prefix.as_str())) {
            let name = format!("{prefix}.{}", call.func_name);
            let is_variable = self.variables.iter().any(|(known, _)| *known == prefix);
            if !is_variable || library::overloads(&name).iter().any(|it| it.since <= self.target) {
                return (name, None);
            }
        }
        (call.func_name.trim_start_matches('.').to_owned(), receiver)
    }

    /// Reports a call that no overload of the target release takes.
    fn unmatched(
        &mut self,
        source: &IdedExpr,
        function: &str,
        is_method: bool,
        parts: &[Typed<'a>],
    ) -> Ty<'a> {
        let types: Vec<_> = parts.iter().map(|part| &part.ty).collect();
        let newer = candidates(function, is_method, parts.len()).find_map(|overload| {
            Some((overload.since, self.unifier.apply(&overload.params, &overload.result, &types)?))
        });
        let Some((since, ty)) = newer else {
            return self.report(|this| {
                let types: Vec<_> = types.iter().map(|ty| this.unifier.settle(ty)).collect();
                explain::no_overload(source, function, is_method, parts, &types)
            });
        };
        // A function that only a macro calls has been reported with the macro.
        if !function.contains('@') {
            self.report(|this| explain::too_new(&format!("`{function}`"), since, this.target));
        }
        ty
    }
}

fn candidates(
    function: &str,
    is_method: bool,
    arity: usize,
) -> impl Iterator<Item = &'static Overload> + use<> {
    let overloads = library::overloads(function).iter();
    overloads.filter(move |it| it.is_method == is_method && it.params.len() == arity)
}
