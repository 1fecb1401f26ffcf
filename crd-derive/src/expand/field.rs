//! The data and the checks of one field.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use serde_derive_internals::attr::Default as SerdeDefault;
use syn::spanned::Spanned;

use super::checks::Check;
use super::facts::{Fact, Reader, bear_on_type, facts_slice};
use super::marker::{Subject, markers, shape_of};
use super::{Expansion, shape::line};
use crate::parse::{Field, Key};

/// What a field takes over from the struct or variant that holds it.
#[derive(Clone, Copy)]
pub struct Holder<'a> {
    pub name: &'a syn::Ident,
    pub has_consent: bool,
    pub has_named_fields: bool,
    pub default: &'a SerdeDefault,
}

/// What other checks need of a field.
pub struct Described {
    pub data: TokenStream,
    pub shape: TokenStream,
    pub facts: Vec<Fact>,
}

impl Expansion<'_> {
    pub(super) fn field(&mut self, field: &Field, holder: Holder, shares_check: bool) -> Described {
        let own_type = &field.original.ty;
        let shape = match field.wire_type() {
            _ if field.is_unknown => quote!(__crd::UNKNOWN),
            Some(ty) => self.required_shape(ty),
            None if field.attrs.mentions(Key::Schemaless) => quote!(__crd::ANY),
            None => {
                self.require(own_type, quote!(__crd::Bridged));
                quote_spanned!(own_type.span()=> <#own_type as __crd::Bridged>::SHAPE)
            }
        };
        let mut facts = self.facts(field, holder);

        if self.is_generic(&shape)
            || field.is_replaced() && !field.is_unknown && self.is_generic(own_type)
            || field.attrs.list.iter().any(|attr| self.is_generic(&attr.tokens))
        {
            facts.push(Fact::Deferred);
        } else if !shares_check {
            self.check_field(field, holder, &shape, &facts);
        }

        let name = &field.serde.name().serialize_name().value;
        let line = line(match &field.original.ident {
            Some(name) => name.span(),
            None => own_type.span(),
        });
        let (docs, all_facts) = (&field.attrs.docs, facts_slice(&facts, Reader::Generation));
        let markers = markers(&field.attrs, Subject { ty: Some(own_type), content: None });
        let data = quote! {
            __crd::Field { name: #name, line: #line, docs: #docs, shape: #shape, facts: #all_facts, markers: #markers }
        };
        Described { data, shape, facts }
    }

    /// The shape of a type, which has to have one whatever the generic arguments are.
    pub(super) fn required_shape(&mut self, ty: &syn::Type) -> TokenStream {
        if self.is_generic(ty) {
            self.bounds.push(quote!(#ty: __crd::CustomResourceSchema));
        }
        shape_of(ty)
    }

    fn check_field(&mut self, field: &Field, holder: Holder, shape: &TokenStream, facts: &[Fact]) {
        let label = field.original.ident.as_ref().unwrap_or(holder.name).to_string();
        let at = field.wire_type().unwrap_or(&field.original.ty);
        if bear_on_type(facts) {
            let facts = facts_slice(facts, Reader::Check);
            self.check(at, Check::FieldWith, quote!(#label, #shape, #facts));
        } else {
            self.check(at, Check::Field, quote!(#label, #shape));
        }
        if !field.attrs.list.is_empty() {
            self.check_markers(&field.attrs, shape, &facts_slice(facts, Reader::Check), &[]);
        }
    }
}
