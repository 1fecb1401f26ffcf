//! Which numbers Go's `strconv` reads as a schema's type and format, once they are printed in full.

use std::fmt;

use crate::model::{I64_END, Keyword, Schema, Type};

/// A format that some numbers do not fit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NumberFormat {
    Int32,
    /// Also of an integer with any other format, or none.
    Int64,
    Float,
}

impl NumberFormat {
    pub(crate) fn of(schema: &Schema) -> Option<Self> {
        match (schema.ty.filter(|_| !schema.int_or_string)?, schema.format.as_deref()) {
            (Type::Integer, Some("int32")) => Some(Self::Int32),
            (Type::Integer, _) => Some(Self::Int64),
            (Type::Number, Some("float")) => Some(Self::Float),
            _ => None,
        }
    }

    pub(crate) fn holds(self, float: f64) -> bool {
        match self {
            Self::Int32 => f64::from(float as i32) == float,
            // The shortest digits of -2^63 round it out of range.
            Self::Int64 => float.fract() == 0.0 && float.abs() < I64_END,
            // A little past the greatest `f32`, the digits still round to it.
            Self::Float => {
                float.abs() <= f32::MAX.into()
                    || float.to_string().parse().is_ok_and(f32::is_finite)
            }
        }
    }

    /// The bounds and the factor of `schema` that this format does not hold.
    pub(crate) fn unfit_limits(self, schema: &Schema) -> Vec<(Keyword, f64)> {
        let mut unfit = Vec::new();
        for (keyword, limit) in [
            (Keyword::Minimum, schema.minimum),
            (Keyword::Maximum, schema.maximum),
            (Keyword::MultipleOf, schema.multiple_of),
        ] {
            if let Some(limit) = limit.filter(|limit| !self.holds(*limit)) {
                unfit.push((keyword, limit));
            }
        }
        unfit
    }

    /// What fits, to follow "write".
    pub(crate) fn range(self) -> &'static str {
        match self {
            Self::Int32 => "a whole number from -2147483648 to 2147483647",
            Self::Int64 => "a whole number of at most 64 bits",
            Self::Float => "a number from -3.4028235e38 to 3.4028235e38",
        }
    }
}

impl fmt::Display for NumberFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Int32 => "int32",
            Self::Int64 => "int64",
            Self::Float => "float",
        })
    }
}
