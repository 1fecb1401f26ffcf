//! The types of JSON values, and sets of them.

use std::ops::{BitAnd, BitOr};

use super::{CollectVec, I64_END, Json, words};

words! {
    /// A value of the keyword `type`.
    pub(crate) enum Type {
        Boolean = "boolean",
        Integer = "integer",
        Number = "number",
        String = "string",
        Array = "array",
        Object = "object",
    }
}

impl Type {
    /// For messages: "is {}".
    pub(crate) const fn describe(self) -> &'static str {
        Types::of(self).describe()
    }
}

/// The JSON types that a value may have. Whole numbers and fractions are separate members.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Types(u8);

impl Types {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const NULL: Self = Self(1);
    pub(crate) const BOOLEAN: Self = Self(2);
    pub(crate) const INTEGER: Self = Self(4);
    pub(crate) const FRACTION: Self = Self(8);
    pub(crate) const STRING: Self = Self(16);
    pub(crate) const LIST: Self = Self(32);
    pub(crate) const OBJECT: Self = Self(64);
    pub(crate) const ALL: Self = Self(127);
    pub(crate) const NOT_NULL: Self = Self::ALL.non_null();
    pub(crate) const NUMBER: Self = Self::INTEGER.or(Self::FRACTION);
    pub(crate) const INT_OR_STRING: Self = Self::INTEGER.or(Self::STRING);
    /// Each type by itself, null first.
    pub(crate) const EACH: [Self; 7] = [
        Self::NULL,
        Self::BOOLEAN,
        Self::INTEGER,
        Self::FRACTION,
        Self::STRING,
        Self::LIST,
        Self::OBJECT,
    ];

    pub(crate) const fn of(ty: Type) -> Self {
        match ty {
            Type::Boolean => Self::BOOLEAN,
            Type::Integer => Self::INTEGER,
            Type::Number => Self::NUMBER,
            Type::String => Self::STRING,
            Type::Array => Self::LIST,
            Type::Object => Self::OBJECT,
        }
    }

    /// The schema type of a value. Null has none.
    pub(crate) fn of_value(value: &Json) -> Self {
        match value {
            Json::Null => Self::NONE,
            Json::Bool(_) => Self::BOOLEAN,
            Json::Integer(_) => Self::INTEGER,
            Json::Float(_) => Self::NUMBER,
            Json::String(_) => Self::STRING,
            Json::Array(_) => Self::LIST,
            Json::Object(_) => Self::OBJECT,
        }
    }

    /// The one member that holds a value as the server stores it, which writes 1.0 as 1.
    pub(crate) fn of_stored(value: &Json) -> Self {
        match value {
            Json::Float(float) if float.fract() == 0.0 && float.abs() < I64_END => Self::INTEGER,
            Json::Float(_) => Self::FRACTION,
            other => Self::of_value(other),
        }
    }

    pub(crate) fn covers(self, other: Self) -> bool {
        self & other == other
    }

    pub(crate) fn has(self, ty: Type) -> bool {
        self.covers(Self::of(ty))
    }

    /// For messages: "a string, a list or an object".
    pub(crate) fn spelt_out(self) -> String {
        super::text::series(
            self.types().iter().map(|ty| ty.describe().to_owned()).collect_vec(),
            "or",
        )
    }

    /// The shortest list of schema types that spells the set.
    pub(crate) fn types(self) -> Vec<Type> {
        let implied = |ty| ty == Type::Integer && self.has(Type::Number);
        Type::ALL.iter().copied().filter(|&ty| self.has(ty) && !implied(ty)).collect_vec()
    }

    pub(crate) const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(crate) const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) const fn non_null(self) -> Self {
        self.without(Self::NULL)
    }

    /// Whether the sets share a type.
    pub(crate) const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether every value but null has one of the `other` types, and there is such a value.
    pub(crate) const fn is_only(self, other: Self) -> bool {
        self.non_null().0 & !other.0 == 0 && self.non_null().0 != 0
    }

    /// Whether every value but null has one and the same scalar type, as Kubernetes sees types.
    pub(crate) const fn is_scalar(self) -> bool {
        self.is_only(Self::BOOLEAN)
            || self.is_only(Self::NUMBER)
            || self.is_only(Self::INT_OR_STRING)
    }

    /// Whether a field of these types can be a selectable field.
    pub(crate) const fn is_selectable(self) -> bool {
        self.is_only(Self::STRING) || self.is_only(Self::INTEGER) || self.is_only(Self::BOOLEAN)
    }

    /// For messages: "is {}".
    pub(crate) const fn describe(self) -> &'static str {
        match self.non_null() {
            Self::NONE => "null",
            Self::BOOLEAN => "a boolean",
            Self::INTEGER => "an integer",
            Self::NUMBER => "a number",
            Self::STRING => "a string",
            Self::LIST => "a list",
            Self::OBJECT => "an object",
            Self::INT_OR_STRING => "an integer or a string",
            _ if self.is_only(Self::OBJECT.or(Self::LIST)) => "an object or a list",
            _ => "a value of several types",
        }
    }
}

impl BitOr for Types {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.or(other)
    }
}

impl BitAnd for Types {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.and(other)
    }
}
