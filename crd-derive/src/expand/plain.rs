//! Fields that are expected to pass their checks, and so share one.
//!
//! Each `const _` costs the user's build about as much as a whole field of `derive(Debug)`.
//! Spelling decides only where an error is underlined: if `String` is an alias for `f64`, the
//! shared check still finds it, and names the field.

use syn::{GenericArgument, Lit, PathArguments, Type};

use crate::parse::keys::Becomes;
use crate::parse::{Field, Value, literal};

const SCALARS: &[&str] =
    &["String", "bool", "i32", "i64", "u32", "u64", "u16", "u8", "i16", "i8", "usize"];

pub fn is_plain(field: &Field) -> bool {
    let (serde, ty) = (&field.serde, &field.original.ty);
    let is_skippable = serde.skip_serializing() || serde.skip_serializing_if().is_some();
    let reads_absent =
        !serde.default().is_none() || spelling(ty).is_some_and(|it| it.0 == "Option");
    is_plain_type(ty)
        && !field.is_replaced()
        && !serde.flatten()
        && (reads_absent || !is_skippable)
        && has_plain_markers(field)
}

/// Whether the markers that have a check are only limits that suit the spelling, in order.
fn has_plain_markers(field: &Field) -> bool {
    let name = match spelling(&field.original.ty) {
        Some((name, inner)) if name == "Option" => inner.first().and_then(|it| spelling(it)),
        other => other,
    };
    let name = name.map(|it| it.0).unwrap_or_default();
    let (min, max, greatest) = match name.as_str() {
        "String" => ("min_length", "max_length", i32::MAX),
        "Vec" | "BTreeSet" => ("min_items", "max_items", i32::MAX),
        "BTreeMap" | "HashMap" => ("min_properties", "max_properties", i32::MAX),
        "i8" | "u8" => ("minimum", "maximum", i8::MAX.into()),
        "i16" | "u16" => ("minimum", "maximum", i16::MAX.into()),
        "i32" | "u32" | "i64" | "u64" | "usize" => ("minimum", "maximum", i32::MAX),
        _ => ("", "", 0),
    };
    let mut ends = [0, greatest];
    let mut checked = field.attrs.list.iter().filter(|it| it.key.becomes == Becomes::CheckedMarker);
    let all_suit = checked.all(|attr| {
        let Value::Expr(value) = &attr.value else { return false };
        match ([min, max].iter().position(|key| *key == attr.key.name), literal(value)) {
            (Some(end), Some(Lit::Int(limit))) => {
                ends[end] = limit.base10_parse().unwrap_or(-1);
                true
            }
            (None, Some(Lit::Str(_))) => name == "String" && attr.key.name == "pattern",
            _ => false,
        }
    });
    all_suit && [0, ends[0], ends[1], greatest].is_sorted()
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
