//! Emits each compile-time check in a `const _` of its own, spanned at the user's tokens.
//!
//! A check gets its own copy of what it reads. A field whose type has no schema spoils the whole
//! `SHAPE`, and must not hide the mistakes in other fields.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use super::{Expansion, marker};
use crate::parse::keys::{Becomes, Form};
use crate::parse::{Attr, Attrs, Value};
use crate::tokens::outside_impl;

impl Expansion<'_> {
    /// Emits `function(arguments)`, unless it has to wait for the generic arguments.
    pub(super) fn check(&mut self, at: &dyn ToTokens, function: &str, mut arguments: TokenStream) {
        if self.is_generic(&arguments) {
            return;
        }
        if self.needs_rewriting {
            arguments = outside_impl(arguments, &self.item.input.ident, &self.lifetimes);
        }
        // The error underlines the call, which reaches from its first token to its last.
        let mut spans = at.to_token_stream().into_iter().map(|tree| tree.span());
        let start = spans.next().unwrap_or_else(Span::call_site);
        let end = spans.last().unwrap_or(start);
        let function = Ident::new(function, start);
        let arguments = quote_spanned!(end=> (#arguments));
        self.checks.extend(quote_spanned!(start=> const _: () = __crd::#function #arguments;));
    }

    /// Checks each marker of `attrs` that `is_wanted`, and those nested in it, against `shape`.
    pub(super) fn check_markers(
        &mut self,
        attrs: &Attrs,
        shape: &TokenStream,
        facts: &TokenStream,
        is_wanted: &dyn Fn(&Attr) -> bool,
    ) {
        let checked = attrs.list.iter().filter(|attr| attr.key.becomes == Becomes::CheckedMarker);
        let checked: Vec<_> = checked.filter(|attr| is_wanted(attr)).collect();
        let markers: Vec<_> = checked.iter().map(|attr| marker::for_check(attr)).collect();
        for (index, (attr, marker)) in checked.iter().zip(&markers).enumerate() {
            // A check is given only the markers that bear on it: each one costs compile time.
            let is_number = |attr: &Attr| matches!(attr.key.form, Form::Number);
            let reads_all =
                matches!(attr.key.name, "optional" | "nullable" | "list_type" | "list_map_key");
            let others =
                checked.iter().zip(&markers).enumerate().filter(|(position, (other, _))| {
                    reads_all || *position < index && is_number(attr) && is_number(other)
                });
            let others: Vec<_> = others.map(|(_, (_, marker))| marker).collect();
            if others.is_empty() {
                self.check(&attr.tokens, "check_marker", quote!(#shape, #marker));
            } else {
                self.check(
                    &attr.tokens,
                    "check_marker_among",
                    quote!(#shape, #marker, #facts, [#(#others),*]),
                );
            }
            let (nested, inner) = match (&attr.value, attr.key.name) {
                (Value::Nested(nested), "items") => (nested, quote!(__crd::items_of(#shape))),
                (Value::Nested(nested), _) => (nested, quote!(__crd::values_of(#shape))),
                (Value::At(_, nested), _) if nested.mentions("schemaless") => {
                    (nested, quote!(__crd::ANY))
                }
                (Value::At(path, nested), _) => (nested, quote!(__crd::at_of(#shape, #path))),
                _ => continue,
            };
            // These depend on the inner field's serde attributes, which generation has at hand.
            let needs_facts = |attr: &Attr| matches!(attr.key.name, "optional" | "nullable");
            self.check_markers(nested, &inner, &quote!(&[]), &|attr| !needs_facts(attr));
        }
    }
}
