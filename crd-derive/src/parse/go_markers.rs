//! Finds controller-gen's markers in doc comments, where they would pass for a description.

use syn::{Expr, ExprLit, Lit, Meta, MetaNameValue};

use crate::errors::Errors;

/// What follows the `+` of a marker, up to its first `:` or `=`.
const NAMES: &[&str] = &[
    "default",
    "k8s",
    "kubebuilder",
    "listMapKey",
    "listType",
    "mapType",
    "nullable",
    "optional",
    "required",
    "structType",
];

pub fn refuse_go_markers(attributes: &[syn::Attribute], errors: &mut Errors) {
    let mut is_code = false;
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("doc")) {
        let Meta::NameValue(MetaNameValue {
            value: Expr::Lit(ExprLit { lit: Lit::Str(text), .. }),
            ..
        }) = &attribute.meta
        else {
            continue;
        };
        for line in text.value().lines().map(str::trim) {
            is_code ^= line.starts_with("```") || line.starts_with("~~~");
            let name = line.strip_prefix('+').and_then(|rest| rest.split([':', '=']).next());
            if !is_code && name.is_some_and(|name| NAMES.contains(&name)) {
                errors.add(
                    attribute,
                    format!(
                        "`{line}` is a marker of controller-gen, and has no effect in a comment"
                    ),
                    "say it with the type or `#[crd(..)]`; to keep it as text, put it in backticks",
                );
            }
        }
    }
}
