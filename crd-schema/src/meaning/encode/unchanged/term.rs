//! Pieces of CEL, each with a cost that no supported server's estimate exceeds.
//!
//! The estimator cannot be asked: it is behind a feature, and no feature may change a manifest.

use crate::cel::{compose, escape};
use crate::meaning::ValueSet;
use crate::model::{MAX_REQUEST_BYTES, Types};

#[derive(Clone)]
pub(super) struct Term {
    pub(super) text: String,
    pub(super) cost: u64,
}

/// A term whose text is formatted from `{}` and other terms. It costs `own` more than they do.
macro_rules! term {
    ($own:expr, $format:literal $(, $part:expr)*) => {
        $crate::meaning::encode::unchanged::term::Term {
            text: format!($format $(, $part.text)*),
            cost: u64::saturating_add($own, 0)$(.saturating_add($part.cost))*,
        }
    };
}
pub(super) use term;

impl Term {
    pub(super) fn variable(name: &str) -> Self {
        term!(1, "{name}")
    }

    /// The terms must bind at least as tightly as `&&`.
    pub(super) fn all(terms: Vec<Self>) -> Self {
        terms
            .into_iter()
            .reduce(|all, next| term!(0, "{} && {}", all, next))
            .unwrap_or(term!(0, "true"))
    }

    /// As the body of a loop with so many rounds.
    pub(super) fn looped(self, rounds: u64) -> Self {
        const EACH_ROUND: u64 = 4;
        let cost = self.cost.saturating_add(EACH_ROUND).saturating_mul(rounds).saturating_add(2);
        Self { cost, ..self }
    }
}

/// The ways to a member of an object.
pub(super) struct Access {
    pub(super) is_present: Term,
    pub(super) value: Term,
    /// The value as an optional.
    pub(super) optional: Term,
}

impl Access {
    /// `dyn` reaches the members that the type checker does not know.
    pub(super) fn to(object: &Term, name: &str, is_typed: bool) -> Self {
        let object = if is_typed && escape(name).is_some() {
            object.clone()
        } else {
            term!(1, "dyn({})", object)
        };
        let Some(field) = escape(name) else {
            let key = compose::string(name);
            let optional = term!(2, "{}[?{key}]", object);
            let is_present = term!(1, "{}.hasValue()", optional);
            return Self { is_present, value: term!(2, "{}[{key}]", object), optional };
        };
        Self {
            is_present: term!(1, "has({}.{field})", object),
            value: term!(1, "{}.{field}", object),
            optional: term!(1, "{}.?{field}", object),
        }
    }
}

/// The most characters, items or entries that the server assumes.
pub(super) fn size(set: &ValueSet) -> u64 {
    let limits = &set.limits;
    let count = |limit: Option<i64>| limit.map(|limit| limit.max(0).unsigned_abs());
    match set.types.non_null() {
        Types::STRING => {
            let lengths = limits
                .allowed
                .as_deref()
                .unwrap_or_default()
                .iter()
                .filter_map(|value| value.as_str());
            let longest = lengths.map(|text| text.len() as u64).max();
            let time = set.is_parsed().then_some(32).filter(|_| limits.formats[0] != "byte");
            let characters = time.or(count(limits.length.max)).or(longest);
            characters.map_or(MAX_REQUEST_BYTES, |characters| characters.saturating_mul(4))
        }
        Types::INT_OR_STRING => MAX_REQUEST_BYTES,
        Types::LIST => count(limits.items.max).unwrap_or(MAX_REQUEST_BYTES / 2),
        Types::OBJECT if set.values.is_some() => {
            count(limits.properties.max).unwrap_or(MAX_REQUEST_BYTES / 7)
        }
        _ => 1,
    }
}

/// What it costs to go through a value once.
pub(super) fn reading(set: &ValueSet) -> u64 {
    size(set) / 10 + 1
}
