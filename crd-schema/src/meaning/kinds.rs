//! Which JSON types a node admits, null aside, also where the dialect has no `type` to say it with.

use std::ops::{BitAnd, BitOr};

use crate::model::{Json, Schema, Type, Types};

#[cfg(feature = "tools")]
impl Types {
    /// Whether the arms are those of a node of several types: no two admit the same one.
    pub(crate) fn tell_apart(arms: &[Schema]) -> bool {
        let all = arms.iter().map(Schema::kinds).try_fold(Self::NONE, |seen, kinds| {
            (kinds != Self::NOT_NULL && kinds != Self::NONE && !seen.meets(kinds))
                .then(|| seen | kinds)
        });
        all.is_some()
    }
}

impl Schema {
    /// The types that the node admits, going by all its keywords.
    pub(crate) fn kinds(&self) -> Types {
        let own = self.own_kinds();
        if self.ty.is_some() || self.int_or_string {
            return own;
        }
        let listed = self.enum_values.iter().map(Types::of_value).reduce(BitOr::bitor);
        let either = |arms: &[Self]| arms.iter().map(Self::kinds).reduce(BitOr::bitor);
        let narrowing = [listed, either(&self.any_of), either(&self.one_of)].into_iter().flatten();
        narrowing.chain(self.all_of.iter().map(Self::kinds)).fold(own, BitAnd::bitand)
    }

    /// The declared type, or else the types that no unsatisfiable limit shuts out.
    pub(crate) fn own_kinds(&self) -> Types {
        if self.int_or_string {
            return Types::of(Type::Integer) | Types::of(Type::String);
        }
        if let Some(ty) = self.ty {
            return Types::of(ty);
        }
        let crossed = |least: Option<i64>, most| least.zip(most).is_some_and(|(a, b)| a > b);
        let no_number = self.minimum.zip(self.maximum).is_some_and(|(least, most)| least > most);
        let kinds = Types::NOT_NULL
            .unless(self.shuts_out_booleans(), Types::of(Type::Boolean))
            .unless(no_number, Types::of(Type::Number))
            .unless(crossed(self.min_length, self.max_length), Types::of(Type::String))
            .unless(crossed(self.min_items, self.max_items), Types::of(Type::Array))
            .unless(crossed(self.min_properties, self.max_properties), Types::of(Type::Object));
        kinds.unless(kinds != Types::NOT_NULL && self.multiple_of == Some(1.0), Types::FRACTION)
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
