//! Gathers doc comments. Turning them into a description is left to `crd-schema`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use crate::errors::Errors;

/// What follows the `+` of a marker of controller-gen, up to its first `:` or `=`.
const GO_MARKERS: &[&str] = &[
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

/// The doc comments of one type, variant or field. As tokens, they are one `&'static str`.
#[derive(Default)]
pub struct Docs {
    /// Arguments of `concat!`, up to the last comment that only the compiler can expand, such as
    /// `include_str!(..)`.
    unexpanded: Option<TokenStream>,
    /// What comes after those.
    text: String,
    is_in_code_block: bool,
}

impl Docs {
    pub fn read(&mut self, attribute: &syn::Attribute, errors: &mut Errors) {
        let syn::Meta::NameValue(doc) = &attribute.meta else { return };
        if let syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(comment), .. }) = &doc.value {
            let comment = comment.value();
            self.refuse_go_markers(&comment, attribute, errors);
            self.text += without_margin(&comment).as_ref().unwrap_or(&comment);
        } else {
            let (earlier, text, value) = (&self.unexpanded, &self.text, &doc.value);
            self.unexpanded = Some(quote!(#earlier #text, #value,));
            self.text.clear();
        }
        self.text.push('\n');
    }

    /// In a comment, a marker of controller-gen would pass for a description.
    fn refuse_go_markers(&mut self, comment: &str, at: &syn::Attribute, errors: &mut Errors) {
        for line in comment.lines() {
            let line = line.trim();
            self.is_in_code_block ^= line.starts_with("```") || line.starts_with("~~~");
            let Some(marker) = line.strip_prefix('+') else { continue };
            let name = marker.split([':', '=']).next().unwrap_or(marker);
            if !self.is_in_code_block && GO_MARKERS.contains(&name) {
                errors.add(
                    at,
                    &format!(
                        "`{line}` is a marker of controller-gen, and has no effect in a comment"
                    ),
                    "say it with the type or `#[crd(..)]`; to keep it as text, put it in backticks",
                );
            }
        }
    }
}

impl ToTokens for Docs {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let text = &self.text;
        match &self.unexpanded {
            Some(earlier) => quote!(::core::concat!(#earlier #text)).to_tokens(tokens),
            None => text.to_tokens(tokens),
        }
    }
}

/// A `/** ... */` comment less its column of stars, if it has one.
fn without_margin(comment: &str) -> Option<String> {
    let (first, rest) = comment.split_once('\n')?;
    let mut lines = vec![];
    for line in rest.trim_end().lines() {
        lines.push(line.trim_start().strip_prefix('*')?);
    }
    Some(format!("{first}\n{}", lines.join("\n")))
}
