//! Which JSON types a node admits, also where the dialect has no `type` to say it with.

use std::ops::{BitAnd, BitOr};

use super::{Json, Schema, Type};

/// A set of JSON types, null aside. Whole numbers and fractions are separate members.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kinds(u8);

impl Kinds {
    const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self((1 << Type::ALL.len()) - 1);
    const FRACTIONS: Self = Self(1 << Type::Number as u8);

    pub(crate) fn of(ty: Type) -> Self {
        match ty {
            Type::Number => Self::FRACTIONS | Self::of(Type::Integer),
            _ => Self(1 << ty as u8),
        }
    }

    fn of_value(value: &Json) -> Self {
        match value {
            Json::Null => Self::NONE,
            Json::Bool(_) => Self::of(Type::Boolean),
            Json::Integer(_) => Self::of(Type::Integer),
            Json::Float(_) => Self::of(Type::Number),
            Json::String(_) => Self::of(Type::String),
            Json::Array(_) => Self::of(Type::Array),
            Json::Object(_) => Self::of(Type::Object),
        }
    }

    pub(crate) fn covers(self, other: Self) -> bool {
        self & other == other
    }

    pub(crate) fn has(self, ty: Type) -> bool {
        self.covers(Self::of(ty))
    }

    /// Whether the arms are those of a node of several types: no two admit the same one.
    #[cfg(feature = "cli")]
    pub(crate) fn tell_apart(arms: &[Schema]) -> bool {
        let all = arms.iter().map(Schema::kinds).try_fold(Self::NONE, |seen, kinds| {
            (kinds != Self::ALL && kinds != Self::NONE && seen & kinds == Self::NONE)
                .then(|| seen | kinds)
        });
        all.is_some()
    }

    fn unless(self, shut_out: bool, other: Self) -> Self {
        if shut_out { Self(self.0 & !other.0) } else { self }
    }

    /// The shortest list of types that spells the set.
    pub(crate) fn types(self) -> Vec<Type> {
        let implied = |ty| ty == Type::Integer && self.has(Type::Number);
        Type::ALL.iter().copied().filter(|&ty| self.has(ty) && !implied(ty)).collect()
    }
}

impl BitOr for Kinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Kinds {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Schema {
    /// The types that the node admits, going by all its keywords.
    pub(crate) fn kinds(&self) -> Kinds {
        let own = self.own_kinds();
        if self.ty.is_some() || self.int_or_string {
            return own;
        }
        let listed = self.enum_values.iter().map(Kinds::of_value).reduce(BitOr::bitor);
        let either = |arms: &[Self]| arms.iter().map(Self::kinds).reduce(BitOr::bitor);
        let narrowing = [listed, either(&self.any_of), either(&self.one_of)].into_iter().flatten();
        narrowing.chain(self.all_of.iter().map(Self::kinds)).fold(own, BitAnd::bitand)
    }

    /// The declared type, or else the types that no unsatisfiable limit shuts out.
    pub(crate) fn own_kinds(&self) -> Kinds {
        if self.int_or_string {
            return Kinds::of(Type::Integer) | Kinds::of(Type::String);
        }
        if let Some(ty) = self.ty {
            return Kinds::of(ty);
        }
        let crossed = |least: Option<i64>, most| least.zip(most).is_some_and(|(a, b)| a > b);
        let no_number = self.minimum.zip(self.maximum).is_some_and(|(least, most)| least > most);
        let kinds = Kinds::ALL
            .unless(self.shuts_out_booleans(), Kinds::of(Type::Boolean))
            .unless(no_number, Kinds::of(Type::Number))
            .unless(crossed(self.min_length, self.max_length), Kinds::of(Type::String))
            .unless(crossed(self.min_items, self.max_items), Kinds::of(Type::Array))
            .unless(crossed(self.min_properties, self.max_properties), Kinds::of(Type::Object));
        kinds.unless(kinds != Kinds::ALL && self.multiple_of == Some(1.0), Kinds::FRACTIONS)
    }

    fn shuts_out_booleans(&self) -> bool {
        self.negates_booleans() || self.all_of.iter().any(Self::negates_booleans)
    }

    pub(super) fn negates_booleans(&self) -> bool {
        self.not.as_deref().and_then(Self::bare_enum).is_some_and(
            |values| matches!(values, [Json::Bool(first), Json::Bool(second)] if first != second),
        )
    }

    /// The `not` keyword, unless all it does is shut out a type.
    pub(crate) fn negated(&self) -> Option<&Self> {
        let admits_booleans = self.ty == Some(Type::Boolean);
        self.not.as_deref().filter(|_| admits_booleans || !self.negates_booleans())
    }
}
