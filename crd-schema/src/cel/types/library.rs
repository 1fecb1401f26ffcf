//! Finds the overloads of an operator or function.

use super::signatures::GROUPS;
use super::ty::{Head, Ty};
use crate::cel::cost::Price;
use crate::cel::expand::Operator;
use crate::model::{Release, Since};

/// What a call or an operation applies.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::cel) enum Callee<'a> {
    Operator(Operator),
    /// With its namespace, as in `sets.contains`.
    Function(&'a str),
}

/// A type in a signature. Unlike a [`Ty`], it can be a constant.
#[derive(Clone, Copy)]
pub(super) enum Sig {
    Plain(Head<'static>),
    List(&'static Sig),
    Map(&'static Sig, &'static Sig),
    Optional(&'static Sig),
    Type(&'static Sig),
}

impl Sig {
    /// The type, with its variables numbered from `first`.
    pub(super) fn instantiate<'s>(&self, first: usize) -> Ty<'s> {
        match *self {
            Self::Plain(Head::Variable(index)) => Head::Variable(first + index).ty(),
            Self::Plain(head) => head.ty(),
            Self::List(items) => Head::List.of(items.instantiate(first)),
            Self::Map(keys, values) => Ty::map(keys.instantiate(first), values.instantiate(first)),
            Self::Optional(value) => Head::Optional.of(value.instantiate(first)),
            Self::Type(named) => Head::Type.of(named.instantiate(first)),
        }
    }

    /// One more than the highest number of a variable in it.
    pub(super) fn variable_count(&self) -> usize {
        match *self {
            Self::Plain(Head::Variable(index)) => index + 1,
            Self::Plain(_) => 0,
            Self::List(inner) | Self::Optional(inner) | Self::Type(inner) => inner.variable_count(),
            Self::Map(keys, values) => keys.variable_count().max(values.variable_count()),
        }
    }
}

/// One signature, which several operators or functions can share.
pub(super) struct Signature {
    pub(super) operators: &'static [Operator],
    pub(super) names: &'static [&'static str],
    /// A method's receiver is the first of its parameters.
    pub(super) is_method: bool,
    pub(super) params: &'static [Sig],
    pub(super) result: Sig,
    pub(super) price: Price,
    /// The change that takes it away, and what to write instead.
    pub(super) removal: Option<(Since, &'static str)>,
}

/// Signatures that came with one release, or that every release has.
pub(super) struct Group(pub(super) Option<Since>, pub(super) &'static [Signature]);

pub(super) struct Overload {
    pub(super) callee: Callee<'static>,
    pub(super) signature: &'static Signature,
    /// The first release that takes it in a new rule.
    pub(super) since: Release,
}

impl Overload {
    /// What to write instead, if `target` no longer has it.
    pub(super) fn replacement_on(&self, target: Release) -> Option<&'static str> {
        let (change, replacement) = self.signature.removal?;
        change.holds_on(target).then_some(replacement)
    }
}

/// The overloads of every release.
pub(super) fn overloads(wanted: Callee<'_>) -> Vec<Overload> {
    let mut found = Vec::new();
    for Group(since, signatures) in GROUPS {
        for signature in *signatures {
            let callee = match wanted {
                Callee::Operator(op) => {
                    signature.operators.contains(&op).then_some(Callee::Operator(op))
                }
                Callee::Function(wanted) => signature
                    .names
                    .iter()
                    .find(|name| **name == wanted)
                    .map(|name| Callee::Function(name)),
            };
            if let Some(callee) = callee {
                let since = since.map_or(Release::default(), Since::release);
                found.push(Overload { callee, signature, since });
            }
        }
    }
    found
}

/// The name of each function, once for each of its overloads.
pub(super) fn names() -> Vec<&'static str> {
    let mut names = Vec::new();
    for Group(_, signatures) in GROUPS {
        for signature in *signatures {
            names.extend_from_slice(signature.names);
        }
    }
    names
}
