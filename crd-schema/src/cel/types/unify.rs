//! Whether one type fits another, by cel-go's rules: `dyn` fits anything, and a type variable
//! widens to the most general type that it has met.

use super::library::{Sig, Signature};
use super::ty::{Head, Ty};
use super::typed::Typed;

/// Each `map(x, {x: x})` doubles a type, so the work on one expression is bounded.
const MAX_STEPS: usize = 2_000_000;
const MAX_TYPE_DEPTH: usize = 512;

#[derive(Default)]
pub(super) struct Unifier<'s> {
    bindings: Vec<Option<Ty<'s>>>,
    /// The bindings that the current attempt has replaced.
    undo: Vec<(usize, Option<Ty<'s>>)>,
    steps: usize,
    depth: usize,
}

impl<'s> Unifier<'s> {
    /// Once true, no answer means anything.
    pub(super) fn is_exhausted(&self) -> bool {
        self.steps > MAX_STEPS
    }

    fn descend<T>(&mut self, or_else: T, work: impl FnOnce(&mut Self) -> T) -> T {
        self.steps += if self.depth < MAX_TYPE_DEPTH { 1 } else { MAX_STEPS };
        if self.is_exhausted() {
            return or_else;
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    /// Counts the work of copying a type.
    pub(super) fn charge_for(&mut self, ty: &Ty<'s>) {
        for param in ty.params.iter() {
            self.descend((), |this| this.charge_for(param));
        }
    }

    /// The number that the next type variable will have.
    pub(super) fn next_variable(&self) -> usize {
        self.bindings.len()
    }

    pub(super) fn fresh(&mut self) -> Ty<'s> {
        self.bindings.push(None);
        Head::Variable(self.bindings.len() - 1).ty()
    }

    /// The result of a signature, if the arguments fit it. Its variables are numbered from 0.
    pub(super) fn apply(
        &mut self,
        signature: &Signature,
        arguments: &[Typed<'s>],
    ) -> Option<Ty<'s>> {
        let first = self.bindings.len();
        self.undo.clear();
        for (argument, param) in arguments.iter().zip(signature.params) {
            let param = self.instantiate(param, first);
            if !self.assignable(&argument.ty, &param) {
                self.roll_back();
                self.bindings.truncate(first);
                return None;
            }
        }
        let result = self.instantiate(&signature.result, first);
        Some(self.resolve(&result))
    }

    fn instantiate(&mut self, sig: &Sig, first: usize) -> Ty<'s> {
        while self.bindings.len() < first + sig.variable_count() {
            self.bindings.push(None);
        }
        sig.instantiate(first)
    }

    /// Binds variables only if the answer is yes.
    pub(super) fn fits(&mut self, left: &Ty<'s>, right: &Ty<'s>) -> bool {
        self.undo.clear();
        let fits = self.assignable(left, right);
        if !fits {
            self.roll_back();
        }
        fits
    }

    fn roll_back(&mut self) {
        while let Some((variable, before)) = self.undo.pop() {
            self.bindings[variable] = before;
        }
    }

    /// The type of a literal's members, given one more.
    pub(super) fn join(&mut self, so_far: Option<Ty<'s>>, next: &Ty<'s>) -> Ty<'s> {
        match so_far {
            None => next.clone(),
            Some(so_far) if self.fits(&so_far, next) => most_general(&so_far, next).clone(),
            Some(_) => Head::Dyn.ty(),
        }
    }

    fn assignable(&mut self, left: &Ty<'s>, right: &Ty<'s>) -> bool {
        if let Head::Variable(variable) = right.head {
            let was_bound = self.bindings[variable].is_some();
            if self.bind(variable, left) {
                return true;
            } else if was_bound {
                return false;
            }
        }
        match (left.head, right.head) {
            (Head::Variable(variable), _) => self.bind(variable, right),
            (Head::Dyn | Head::Error, _) | (_, Head::Dyn | Head::Error) => true,
            (Head::Null, other) | (other, Head::Null) => is_nullable(other),
            (one, other) if one != other => false,
            _ if left.head == Head::Type || left.params.is_empty() => true,
            _ => self.descend(true, |this| {
                left.params.iter().zip(&right.params).all(|(l, r)| this.assignable(l, r))
            }),
        }
    }

    fn bind(&mut self, variable: usize, ty: &Ty<'s>) -> bool {
        if ty.head == Head::Variable(variable) {
            return true;
        }
        let (widened, was_bound) = match self.bindings[variable].clone() {
            Some(bound) if bound == *ty => return true,
            Some(bound) if self.descend(true, |this| this.assignable(ty, &bound)) => {
                (most_general(ty, &bound).clone(), true)
            }
            Some(_) => return false,
            None => (ty.clone(), false),
        };
        if self.occurs(variable, &widened) {
            return was_bound;
        }
        self.undo.push((variable, self.bindings[variable].replace(widened)));
        true
    }

    fn occurs(&mut self, variable: usize, ty: &Ty<'s>) -> bool {
        match ty.head {
            Head::Variable(other) if other == variable => true,
            Head::Variable(other) => (self.bindings[other].clone())
                .is_some_and(|bound| self.descend(true, |this| this.occurs(variable, &bound))),
            _ => (ty.params.iter())
                .any(|param| self.descend(true, |this| this.occurs(variable, param))),
        }
    }

    /// The type with its bound variables replaced.
    pub(super) fn resolve(&mut self, ty: &Ty<'s>) -> Ty<'s> {
        self.substitute(ty, false)
    }

    /// The same, with `dyn` for the variables that stayed unbound.
    pub(super) fn settle(&mut self, ty: &Ty<'s>) -> Ty<'s> {
        self.substitute(ty, true)
    }

    fn substitute(&mut self, ty: &Ty<'s>, is_final: bool) -> Ty<'s> {
        let below = |this: &mut Self, ty: &Ty<'s>| {
            this.descend(Head::Error.ty(), |this| this.substitute(ty, is_final))
        };
        match ty.head {
            Head::Variable(variable) => match self.bindings[variable].clone() {
                Some(bound) => below(self, &bound),
                None if is_final => Head::Dyn.ty(),
                None => ty.clone(),
            },
            head => {
                let mut params = Vec::with_capacity(ty.params.len());
                for param in &ty.params {
                    params.push(below(self, param));
                }
                Ty { head, params }
            }
        }
    }
}

fn is_nullable(head: Head<'_>) -> bool {
    matches!(head, Head::Null | Head::Duration | Head::Timestamp | Head::Optional)
        || matches!(head, Head::Object(_) | Head::Library(_))
}

fn most_general<'t, 's>(left: &'t Ty<'s>, right: &'t Ty<'s>) -> &'t Ty<'s> {
    if is_as_general(left, right) { left } else { right }
}

fn is_as_general<'s>(left: &Ty<'s>, right: &Ty<'s>) -> bool {
    match (left.head, right.head) {
        (Head::Dyn | Head::Variable(_), _) | (Head::Type, Head::Type) => true,
        (one, other) if one != other => false,
        _ => left.params.iter().zip(&right.params).all(|(l, r)| is_as_general(l, r)),
    }
}
