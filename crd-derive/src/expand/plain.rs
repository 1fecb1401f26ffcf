//! Fields that are expected to pass their check, and so share one.
//!
//! Each `const _` costs the user's build about as much as a whole field of `derive(Debug)`.
//! Spelling decides only where an error is underlined: if `String` is an alias for `f64`, the
//! shared check still finds it, and names the field.

use syn::{GenericArgument, PathArguments, Type};

use crate::parse::Field;

const SCALARS: &[&str] =
    &["String", "bool", "i32", "i64", "u32", "u64", "u16", "u8", "i16", "i8", "usize"];

pub fn is_plain(field: &Field) -> bool {
    let (serde, ty) = (&field.serde, &field.original.ty);
    let is_skippable = serde.skip_serializing() || serde.skip_serializing_if().is_some();
    let reads_absent =
        !serde.default().is_none() || spelling(ty).is_some_and(|it| it.0 == "Option");
    is_plain_type(ty) && !field.is_replaced() && !serde.flatten() && (reads_absent || !is_skippable)
}

fn is_plain_type(ty: &Type) -> bool {
    let Some((name, arguments)) = spelling(ty) else { return false };
    match (name.as_str(), arguments.as_slice()) {
        (name, []) => SCALARS.contains(&name),
        ("Option" | "Vec" | "BTreeSet", [inner]) => is_plain_type(inner),
        ("BTreeMap" | "HashMap", [keys, values]) => {
            spelling(keys).is_some_and(|it| it.0 == "String") && is_plain_type(values)
        }
        _ => false,
    }
}

/// The last name of a path, with its type arguments.
fn spelling(ty: &Type) -> Option<(String, Vec<&Type>)> {
    let Type::Path(path) = ty else { return None };
    let last = path.path.segments.last()?;
    let mut types = vec![];
    if let PathArguments::AngleBracketed(arguments) = &last.arguments {
        for argument in &arguments.args {
            let GenericArgument::Type(ty) = argument else { return None };
            types.push(ty);
        }
    }
    Some((last.ident.to_string(), types))
}
