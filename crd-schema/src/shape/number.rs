//! Takes the number in a marker without loss, whatever its Rust type.

use crate::model::Number;

/// A primitive number type that a marker may take.
#[diagnostic::on_unimplemented(message = "this marker takes a number, not `{Self}`")]
pub trait Numeric {
    const ZERO: Number;
}

macro_rules! numeric {
    ($zero:expr => $($ty:ty)+) => {
        $(impl Numeric for $ty {
            const ZERO: Number = $zero;
        })+
    };
}
numeric!(Number::Integer(0) => i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize);
numeric!(Number::F32(0.0) => f32);
numeric!(Number::F64(0.0) => f64);

/// Picks the cast of an expression that is lossless for the expression's type.
pub const fn number<T: Numeric>(_: &T, integer: i128, float: f64) -> Number {
    match T::ZERO {
        Number::Integer(_) => Number::Integer(integer),
        Number::F32(_) => Number::F32(float as f32),
        Number::F64(_) => Number::F64(float),
    }
}
