//! A number from a marker, exactly as the user wrote it.

use std::cmp::Ordering;
use std::fmt;

use super::Json;

#[allow(missing_docs)]
#[derive(Clone, Copy, Debug)]
pub enum Number {
    Integer(i128),
    F64(f64),
    /// Kept apart because widening would turn 0.1 into 0.10000000149011612.
    F32(f32),
}

impl Number {
    pub(crate) const fn approximate(self) -> f64 {
        match self {
            Self::Integer(integer) => integer as f64,
            Self::F64(float) => float,
            Self::F32(float) => float as f64,
        }
    }

    /// The value, if it has no fraction and fits.
    pub(crate) const fn whole(self) -> Option<i128> {
        if let Self::Integer(integer) = self {
            return Some(integer);
        }
        let float = self.approximate();
        if float.abs() < 1e38 && (float as i128) as f64 == float {
            Some(float as i128)
        } else {
            None
        }
    }

    pub(crate) const fn compare(self, other: Self) -> Ordering {
        let (less, greater) = match (self, other, self.whole(), other.whole()) {
            (_, _, Some(left), Some(right)) => (left < right, left > right),
            (Self::F32(_), ..) | (_, Self::F32(_), ..) => {
                let (left, right) = (self.approximate() as f32, other.approximate() as f32);
                (left < right, left > right)
            }
            _ => {
                (self.approximate() < other.approximate(), self.approximate() > other.approximate())
            }
        };
        match (less, greater) {
            (true, _) => Ordering::Less,
            (_, true) => Ordering::Greater,
            _ => Ordering::Equal,
        }
    }

    pub(crate) fn to_json(self) -> Json {
        match self.whole().map(i64::try_from) {
            Some(Ok(integer)) => Json::Integer(integer),
            _ => Json::Float(self.as_written().approximate()),
        }
    }

    /// The number that a reader gets from the shortest text of this one.
    pub(crate) fn as_written(self) -> Self {
        match self {
            Self::F32(float) => Self::F64(float.to_string().parse().unwrap_or(f64::NAN)),
            exact => exact,
        }
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.compare(*other).is_eq()
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(integer) => write!(f, "{integer}"),
            Self::F64(float) => write!(f, "{float:?}"),
            Self::F32(float) => write!(f, "{float:?}"),
        }
    }
}
