//! The data and the checks of one field.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use serde_derive_internals::attr::Default as SerdeDefault;
use syn::spanned::Spanned;

use super::docs::docs;
use super::marker::{Subject, markers, option, shape_of, slice};
use super::{Expansion, shape::line};
use crate::parse::Field;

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
    /// The facts, with no functions in them.
    pub bare_facts: TokenStream,
}

/// A fact as generation needs it, and as a check needs it.
type Fact = (TokenStream, TokenStream);

fn plain(fact: TokenStream) -> Fact {
    (fact.clone(), fact)
}

impl Expansion<'_> {
    pub(super) fn field(&mut self, field: &Field, holder: Holder, shares_check: bool) -> Described {
        let own_type = &field.original.ty;
        let shape = match field.wire_type() {
            _ if field.is_unknown => quote!(__crd::UNKNOWN),
            Some(ty) => {
                self.require(ty, quote!(__crd::CustomResourceSchema));
                shape_of(ty)
            }
            None if field.attrs.mentions("schemaless") => quote!(__crd::ANY),
            None => {
                self.require(own_type, quote!(__crd::Bridged));
                quote_spanned!(own_type.span()=> <#own_type as __crd::Bridged>::SHAPE)
            }
        };
        let (mut facts, bare_facts): (Vec<_>, Vec<_>) =
            self.facts(field, holder).into_iter().unzip();
        let bare_facts = slice(&bare_facts, "NO_FACTS");

        let written = || field.attrs.list.iter().map(|attr| &attr.tokens);
        if self.is_generic(&shape)
            || self.is_generic(&bare_facts)
            || written().any(|it| self.is_generic(it))
        {
            facts.push(quote!(__crd::Fact::Deferred));
        } else if !shares_check {
            let label = field.original.ident.as_ref().unwrap_or(holder.name).to_string();
            let at = field.wire_type().unwrap_or(own_type);
            self.check(at, "check_field", quote!(#label, #shape, #bare_facts));
            self.check_markers(&field.attrs, &shape, &bare_facts, &|_| true);
        }

        let name = &field.serde.name().serialize_name().value;
        let line =
            line(field.original.ident.as_ref().map_or_else(|| own_type.span(), syn::Ident::span));
        let docs = docs(&field.original.attrs);
        let data = if facts.is_empty() && field.attrs.list.is_empty() {
            quote!(__crd::bare_field(#name, #line, #docs, #shape))
        } else {
            let facts = slice(&facts, "NO_FACTS");
            let markers = markers(&field.attrs, Subject { ty: Some(own_type), fields: &[] });
            quote! {
                __crd::Field { name: #name, line: #line, docs: #docs, shape: #shape, facts: #facts, markers: #markers }
            }
        };
        Described { data, shape, bare_facts }
    }

    fn facts(&mut self, field: &Field, holder: Holder) -> Vec<Fact> {
        let (serde, ty) = (&field.serde, &field.original.ty);
        let mut facts = vec![];
        if holder.has_consent || field.attrs.mentions("allow_dangerous_types") {
            facts.push(plain(quote!(__crd::Fact::Consent)));
        }
        if field.is_replaced() && !field.is_unknown {
            self.uses_probe = true;
            let has_own_reader = serde.deserialize_with().is_some();
            facts.push(plain(quote! {
                __crd::Fact::Replaced { is_option: __crd::Probe::<#ty>::IS_OPTION, has_own_reader: #has_own_reader }
            }));
        }
        if serde.flatten() {
            facts.push(plain(quote!(__crd::Fact::Flattened)));
        }
        if serde.flatten() || !holder.has_named_fields {
            return facts;
        }

        let own_name = serde.name().deserialize_name();
        for alias in serde.aliases().iter().filter(|alias| alias.value != own_name.value) {
            let alias = &alias.value;
            facts.push(plain(quote!(__crd::Fact::Alias(#alias))));
        }
        facts.extend(self.default(field, holder));
        facts.extend(self.left_out(field, holder));
        let never = || quote!(__crd::Fact::Skippable(__crd::always));
        match serde.skip_serializing_if() {
            _ if serde.skip_serializing() => facts.push(plain(never())),
            Some(path) if is_none_test(path) => facts.push(plain(never())),
            Some(path) => {
                self.uses_probe = true;
                let skips_none =
                    quote!(|| __crd::Probe::<#ty>::none().is_some_and(|__none| #path(&__none)));
                facts.push((quote!(__crd::Fact::Skippable(#skips_none)), never()));
            }
            None => {}
        }
        facts
    }

    fn default(&mut self, field: &Field, holder: Holder) -> Option<Fact> {
        if !has_default(field, holder) {
            return None;
        }
        let is_shown = !field.serde.skip_deserializing()
            && !field.is_unknown
            && !["no_default", "default", "required"].iter().any(|key| field.attrs.mentions(key));
        if !is_shown {
            return Some(plain(quote!(__crd::Fact::Defaulted(__crd::None))));
        }
        let compute = option(Some(&self.default_writer(field, holder, false)));
        Some((
            quote!(__crd::Fact::Defaulted(#compute)),
            quote!(__crd::Fact::Defaulted(__crd::Some(__crd::omitted))),
        ))
    }

    /// What a marked default would take the place of.
    fn left_out(&mut self, field: &Field, holder: Holder) -> Option<Fact> {
        let skips = field.serde.skip_serializing_if()?;
        let is_at_risk = field.attrs.get("default").is_some()
            && has_default(field, holder)
            && !field.is_unknown
            && !is_none_test(skips);
        let compute = is_at_risk.then(|| self.default_writer(field, holder, true))?;
        Some((quote!(__crd::Fact::LeftOut(#compute)), quote!(__crd::Fact::LeftOut(__crd::omitted))))
    }

    /// A closure that writes serde's default only if serde leaves it out, or only if it does not.
    fn default_writer(&mut self, field: &Field, holder: Holder, if_left_out: bool) -> TokenStream {
        let (serde, ty, member) = (&field.serde, &field.original.ty, &field.member);
        let (owner, value) = match (serde.default(), holder.default) {
            (SerdeDefault::Path(path), _) => (None, quote!(#path())),
            (SerdeDefault::Default, _) => {
                (Some(quote!(#ty)), quote_spanned!(ty.span()=> <#ty as __crd::Default>::default()))
            }
            (_, SerdeDefault::Path(path)) => (None, quote!(#path().#member)),
            _ => (Some(quote!(Self)), quote!(<Self as __crd::Default>::default().#member)),
        };
        if let Some(owner) = owner {
            self.require(owner, quote!(__crd::Default));
        }

        let mut written = match serde.serialize_with() {
            Some(path) => quote!(__crd::write_with(&|__serializer| #path(__value, __serializer))),
            None => {
                self.require(ty, quote!(__crd::Writable));
                let value = quote!(__value);
                quote_spanned!(ty.span()=> __crd::write::<#ty>(#value))
            }
        };
        if let Some(path) = serde.skip_serializing_if() {
            let not = (!if_left_out).then(|| quote!(!));
            written = quote!(if #not #path(__value) { #written } else { __crd::omitted() });
        }
        quote!(|| { let __value: &#ty = &#value; #written })
    }
}

fn has_default(field: &Field, holder: Holder) -> bool {
    !(field.serde.default().is_none() && holder.default.is_none())
}

fn is_none_test(path: &syn::ExprPath) -> bool {
    path.to_token_stream().to_string() == "Option :: is_none"
}
