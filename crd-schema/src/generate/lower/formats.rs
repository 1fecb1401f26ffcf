//! The Rust types for which schemars, and so kube, writes a `format`.

use super::lower;
use crate::meaning::limits::Limits;
use crate::shape::{CustomResourceSchema, Shape};

pub(super) fn integer_of(format: &str) -> Option<&'static Shape> {
    Some(match format {
        "int8" => i8::SHAPE,
        "int16" => i16::SHAPE,
        "int32" => i32::SHAPE,
        "int64" | "int" | "int128" => i64::SHAPE,
        "uint8" => u8::SHAPE,
        "uint16" => u16::SHAPE,
        "uint32" => u32::SHAPE,
        "uint64" | "uint" | "uint128" => u64::SHAPE,

        _ => return None,
    })
}

/// The limits that refuse only what the type of this format cannot read.
pub(crate) fn limits_of_format(format: &str) -> Option<Limits> {
    let shape = match format {
        "float" => f32::SHAPE,
        "double" => f64::SHAPE,
        #[cfg(feature = "tools")]
        "byte" => crate::shape::library::others::BYTES,
        #[cfg(feature = "tools")]
        "date-time" => &Shape { kind: crate::shape::library::time::JIFF_TIMESTAMP },
        _ => integer_of(format)?,
    };
    Some(lower(shape).limits)
}
