//! Emits each compile-time check in a `const _` of its own, spanned at the user's tokens.
//!
//! A check gets its own copy of what it reads. A field whose type has no schema makes the whole
//! `SHAPE` an error, and must not hide the mistakes in other fields.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use super::{Expansion, marker};
use crate::parse::syntax::{Becomes, Form};
use crate::parse::{Attrs, Key, Value};
use crate::tokens::{comma_separated, outside_impl};

/// The functions in `crd-schema`'s `shape/compile_errors`.
#[derive(Clone, Copy)]
pub enum Check {
    Consent,
    Field,
    FieldWith,
    Fields,
    GroupMember,
    Marker,
    MarkerAmong,
    Setting,
    Type,
}

impl Check {
    /// A call that reaches from the first token of `at` to its last, so that an error underlines it.
    pub fn call(self, at: &dyn ToTokens, arguments: TokenStream) -> (Span, TokenStream) {
        let function = match self {
            Self::Consent => "check_consent",
            Self::Field => "check_field",
            Self::FieldWith => "check_field_with",
            Self::Fields => "check_fields",
            Self::GroupMember => "check_group_member",
            Self::Marker => "check_marker",
            Self::MarkerAmong => "check_marker_among",
            Self::Setting => "check_setting",
            Self::Type => "check_type",
        };
        let mut trees = at.to_token_stream().into_iter();
        let start = trees.next().map_or(Span::call_site(), |first| first.span());
        let end = trees.last().map_or(start, |last| last.span());
        let function = Ident::new(function, start);
        let mut arguments = Group::new(Delimiter::Parenthesis, arguments);
        arguments.set_span(end);
        (start, quote_spanned!(start=> __crd::#function #arguments))
    }
}

impl Expansion<'_> {
    /// Emits the check, unless it has to wait for the generic arguments.
    pub(super) fn check(&mut self, at: &dyn ToTokens, check: Check, mut arguments: TokenStream) {
        if self.is_generic(&arguments) {
            return;
        }
        if self.needs_rewriting {
            arguments = outside_impl(arguments, &self.item.input.ident, &self.lifetimes);
        }
        let (start, call) = check.call(at, arguments);
        quote_spanned!(start=> const _: () = #call;).to_tokens(&mut self.checks);
    }

    /// Checks each marker of `attrs` but those `left_out`, and those nested in it, against `shape`.
    pub(super) fn check_markers(
        &mut self,
        attrs: &Attrs,
        shape: &TokenStream,
        facts: &TokenStream,
        left_out: &[Key],
    ) {
        let (mut checked, mut markers) = (vec![], vec![]);
        for attr in &attrs.list {
            if attr.becomes(Becomes::CheckedMarker) && !left_out.contains(&attr.key()) {
                checked.push(attr);
                markers.push(marker::for_check(attr));
            }
        }
        // A check is given only the markers that bear on it: each one costs compile time.
        let mut earlier_numbers = vec![];
        for index in 0..checked.len() {
            let (attr, marker) = (checked[index], &markers[index]);
            let is_number = matches!(attr.syntax.form, Form::Number);
            let others: &[TokenStream] = match attr.key() {
                Key::Optional | Key::Nullable | Key::ListType | Key::ListMapKey => &markers,
                _ if is_number => &earlier_numbers,
                _ => &[],
            };
            if others.is_empty() {
                self.check(&attr.tokens, Check::Marker, quote!(#shape, #marker));
            } else {
                let others = comma_separated(others);
                let arguments = quote!(#shape, #marker, #facts, [#others]);
                self.check(&attr.tokens, Check::MarkerAmong, arguments);
            }
            if is_number {
                earlier_numbers.push(marker.clone());
            }

            let (nested, inner) = match (&attr.value, attr.key()) {
                (Value::Nested(nested), Key::Items) => (nested, quote!(__crd::items_of(#shape))),
                (Value::Nested(nested), _) => (nested, quote!(__crd::values_of(#shape))),
                (Value::At(_, nested), _) if nested.mentions(Key::Schemaless) => {
                    (nested, quote!(__crd::ANY))
                }
                (Value::At(path, nested), _) => (nested, quote!(__crd::at_of(#shape, #path))),
                _ => continue,
            };
            // These depend on the inner field's serde attributes, which generation has at hand.
            self.check_markers(nested, &inner, &quote!(&[]), &[Key::Optional, Key::Nullable]);
        }
    }
}
