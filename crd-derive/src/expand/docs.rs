//! Gathers doc comments. Turning them into a description is left to `crd-schema`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

pub fn docs(attributes: &[syn::Attribute]) -> TokenStream {
    let mut pieces = vec![];
    let mut text = String::new();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("doc")) {
        let syn::Meta::NameValue(doc) = &attribute.meta else { continue };
        match &doc.value {
            syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(line), .. }) => {
                text += &without_margin(line.value());
            }
            // Such as `include_str!(..)`, which only the compiler can expand.
            other => pieces
                .extend([std::mem::take(&mut text).to_token_stream(), other.to_token_stream()]),
        }
        text.push('\n');
    }
    if pieces.is_empty() {
        text.to_token_stream()
    } else {
        quote!(::core::concat!(#(#pieces,)* #text))
    }
}

/// Takes the column of stars off a `/** ... */` comment.
fn without_margin(comment: String) -> String {
    let Some((first, rest)) = comment.split_once('\n') else { return comment };
    let lines = rest.trim_end().lines().map(|line| line.trim_start().strip_prefix('*'));
    match lines.collect::<Option<Vec<_>>>() {
        Some(lines) => format!("{first}\n{}", lines.join("\n")),
        None => comment,
    }
}
