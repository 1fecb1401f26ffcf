//! Fields that are expected to pass their checks, and so share one.
//!
//! Each `const _` costs the user's build about as much as a whole field of `derive(Debug)`.
//! Spelling decides only where an error is underlined: if `String` is an alias for `f64`, the
//! shared check still finds it, and names the field.

use syn::{GenericArgument, Lit, PathArguments, Type};

use crate::parse::syntax::Becomes;
use crate::parse::{Field, Key, Value, literal};

const SCALARS: &[&str] =
    &["String", "bool", "i32", "i64", "u32", "u64", "u16", "u8", "i16", "i8", "usize"];

pub fn is_plain(field: &Field) -> bool {
    let (serde, ty) = (&field.serde, &field.original.ty);
    let is_skippable = serde.skip_serializing() || serde.skip_serializing_if().is_some();
    is_plain_type(ty)
        && !field.is_replaced()
        && !serde.flatten()
        && (!is_skippable
            || !serde.default().is_none()
            || spelling(ty).is_some_and(|(name, _)| name == "Option"))
        && (field.attrs.list.is_empty() || has_plain_markers(field))
}

/// Whether the type is written `Option<..>`, with no path before it.
pub fn is_spelt_option(ty: &Type) -> bool {
    let Type::Path(syn::TypePath { qself: None, path, .. }) = ty else { return false };
    path.leading_colon.is_none() && path.segments.len() == 1 && path.segments[0].ident == "Option"
}

/// Whether the markers that have a check are only limits that suit the spelling, in order.
fn has_plain_markers(field: &Field) -> bool {
    let name = match spelling(&field.original.ty) {
        Some((name, inner)) if name == "Option" && inner.len() == 1 => spelling(inner[0]),
        other => other,
    };
    let Some((name, _)) = name else { return false };
    let (keys, greatest) = match name.as_str() {
        "String" => (Some((Key::MinLength, Key::MaxLength)), i32::MAX),
        "Vec" | "BTreeSet" => (Some((Key::MinItems, Key::MaxItems)), i32::MAX),
        "BTreeMap" | "HashMap" => (Some((Key::MinProperties, Key::MaxProperties)), i32::MAX),
        "i8" | "u8" => (Some((Key::Minimum, Key::Maximum)), i8::MAX.into()),
        "i16" | "u16" => (Some((Key::Minimum, Key::Maximum)), i16::MAX.into()),
        "i32" | "u32" | "i64" | "u64" | "usize" => (Some((Key::Minimum, Key::Maximum)), i32::MAX),
        _ => (None, 0),
    };
    let (mut low, mut high) = (0, greatest);
    for attr in &field.attrs.list {
        if !attr.becomes(Becomes::CheckedMarker) {
            continue;
        }
        let (Value::Expr(value), Some((min, max))) = (&attr.value, keys) else { return false };
        match (attr.key(), literal(value)) {
            (key, Some(Lit::Int(limit))) if key == min => low = limit.base10_parse().unwrap_or(-1),
            (key, Some(Lit::Int(limit))) if key == max => high = limit.base10_parse().unwrap_or(-1),
            (Key::Pattern, Some(Lit::Str(_))) if name == "String" => {}
            _ => return false,
        }
    }
    0 <= low && low <= high && high <= greatest
}

fn is_plain_type(ty: &Type) -> bool {
    let Some((name, arguments)) = spelling(ty) else { return false };
    match (name.as_str(), arguments.as_slice()) {
        (name, []) => SCALARS.contains(&name),
        ("Option" | "Vec" | "BTreeSet", [inner]) => is_plain_type(inner),
        ("BTreeMap" | "HashMap", [keys, values]) => {
            spelling(keys).is_some_and(|(name, _)| name == "String") && is_plain_type(values)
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
