//! What serde's attributes say about a field.
//!
//! A closure costs the user's build more than the rest of its field, so the usual attributes do
//! without one.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use serde_derive_internals::attr::Default as SerdeDefault;
use syn::spanned::Spanned;

use super::Expansion;
use super::field::Holder;
use super::marker::slice;
use super::plain::is_spelt_option;
use crate::parse::{Field, Key};

/// A `Fact` of `crd-schema`. The tokens in it are a function, unless it says otherwise.
pub enum Fact {
    Consent,
    /// With the whole fact.
    Replaced(TokenStream),
    Flattened,
    Alias(String),
    Defaulted(Option<TokenStream>),
    /// The default is `None`, and is left out. With the `Probe` that asks the type whether it is so.
    DefaultedToNone(TokenStream),
    LeftOut(TokenStream),
    /// With no function, `None` is known to be left out.
    Skippable(Option<TokenStream>),
    Deferred,
}

/// Who reads the facts.
#[derive(Clone, Copy)]
pub enum Reader {
    Generation,
    /// Calls no function, so it gets stand-ins.
    Check,
}

impl Fact {
    fn tokens(&self, reader: Reader) -> TokenStream {
        let variant = match (self, reader) {
            (Self::Replaced(fact), _) => return fact.clone(),
            (Self::DefaultedToNone(probe), Reader::Generation) => return quote!(#probe::DEFAULTED),
            (Self::Consent, _) => quote!(Consent),
            (Self::Flattened, _) => quote!(Flattened),
            (Self::Deferred, _) => quote!(Deferred),
            (Self::Alias(alias), _) => quote!(Alias(#alias)),
            (Self::Defaulted(None), _) => quote!(Defaulted(__crd::None)),
            (Self::Defaulted(Some(write)), Reader::Generation) => {
                quote!(Defaulted(__crd::Some(#write)))
            }
            (Self::Defaulted(_) | Self::DefaultedToNone(_), _) => {
                quote!(Defaulted(__crd::Some(__crd::omitted)))
            }
            (Self::LeftOut(write), Reader::Generation) => quote!(LeftOut(#write)),
            (Self::LeftOut(_), _) => quote!(LeftOut(__crd::omitted)),
            (Self::Skippable(Some(skips_none)), Reader::Generation) => {
                quote!(Skippable(#skips_none))
            }
            (Self::Skippable(_), _) => quote!(Skippable(__crd::always)),
        };
        quote!(__crd::Fact::#variant)
    }
}

/// The facts as a slice. The usual ones are constants, which all fields share.
pub fn facts_slice(facts: &[Fact], reader: Reader) -> TokenStream {
    match (facts, reader) {
        ([], _) => quote!(__crd::NO_FACTS),
        ([Fact::Skippable(None)], _) => quote!(__crd::SKIPPABLE),
        ([Fact::DefaultedToNone(probe), Fact::Skippable(None)], Reader::Generation) => {
            quote!(#probe::DEFAULTED_AND_SKIPPABLE)
        }
        _ => {
            let mut items = vec![];
            for fact in facts {
                items.push(fact.tokens(reader));
            }
            slice(&items)
        }
    }
}

/// Whether the facts can change the verdict on the field's type.
pub fn bear_on_type(facts: &[Fact]) -> bool {
    let (mut is_skippable, mut has_default) = (false, false);
    for fact in facts {
        match fact {
            Fact::Consent | Fact::Flattened => return true,
            Fact::Skippable(_) => is_skippable = true,
            Fact::Defaulted(_) | Fact::DefaultedToNone(_) => has_default = true,
            Fact::Replaced(_) | Fact::Alias(_) | Fact::LeftOut(_) | Fact::Deferred => {}
        }
    }
    is_skippable && !has_default
}

impl Expansion<'_> {
    pub(super) fn facts(&mut self, field: &Field, holder: Holder) -> Vec<Fact> {
        let (serde, ty) = (&field.serde, &field.original.ty);
        let mut facts = vec![];
        if holder.has_consent || field.attrs.mentions(Key::AllowDangerousTypes) {
            facts.push(Fact::Consent);
        }
        if field.is_replaced() && !field.is_unknown {
            let (probe, has_own_reader) = (self.probe(ty), serde.deserialize_with().is_some());
            facts.push(Fact::Replaced(quote! {
                __crd::Fact::Replaced { is_option: #probe::IS_OPTION, has_own_reader: #has_own_reader }
            }));
        }
        if serde.flatten() {
            facts.push(Fact::Flattened);
        }
        if serde.flatten() || !holder.has_named_fields {
            return facts;
        }

        for alias in serde.aliases() {
            if alias.value != serde.name().deserialize_name().value {
                facts.push(Fact::Alias(alias.value.clone()));
            }
        }
        let skips = serde.skip_serializing_if();
        let skips_only_none = skips.is_some_and(is_none_test);
        if !(serde.default().is_none() && holder.default.is_none()) {
            facts.push(self.default(field, holder, skips_only_none));
            // A marked default takes the place of what serde leaves out.
            let is_marked = field.attrs.get(Key::Default).is_some();
            if is_marked && skips.is_some() && !skips_only_none && !field.is_unknown {
                facts.push(Fact::LeftOut(self.default_writer(field, holder, true)));
            }
        }
        if serde.skip_serializing() || skips_only_none {
            facts.push(Fact::Skippable(None));
        } else if let Some(path) = skips {
            let probe = self.probe(ty);
            facts.push(Fact::Skippable(Some(quote! {
                || match #probe::none() { __crd::Some(__none) => #path(&__none), _ => false }
            })));
        }
        facts
    }

    fn probe(&mut self, ty: &syn::Type) -> TokenStream {
        self.uses_probe = true;
        quote!(__crd::Probe::<#ty>)
    }

    fn default(&mut self, field: &Field, holder: Holder, skips_only_none: bool) -> Fact {
        let (serde, ty) = (&field.serde, &field.original.ty);
        let is_shown = !serde.skip_deserializing()
            && !field.is_unknown
            && !field.attrs.mentions_any(&[Key::NoDefault, Key::Default, Key::Required]);
        if !is_shown {
            return Fact::Defaulted(None);
        }
        let is_types_own =
            matches!(serde.default(), SerdeDefault::Default) && serde.serialize_with().is_none();
        let is_none = skips_only_none && is_spelt_option(ty);
        if !is_types_own || !is_none && serde.skip_serializing_if().is_some() {
            return Fact::Defaulted(Some(self.default_writer(field, holder, false)));
        }
        if self.is_generic(ty) {
            self.bounds.push(quote!(#ty: __crd::Default + __crd::Writable));
        }
        if is_none {
            Fact::DefaultedToNone(self.probe(ty))
        } else {
            Fact::Defaulted(Some(quote_spanned!(ty.span()=> __crd::write_default::<#ty>)))
        }
    }

    /// A closure that writes serde's default, and tells whether serde leaves it out.
    fn default_writer(&mut self, field: &Field, holder: Holder, is_marked: bool) -> TokenStream {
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
            self.require(&owner, quote!(__crd::Default));
        }

        let mut written = match serde.serialize_with() {
            Some(path) => quote!(__crd::write_with(&|__serializer| #path(__value, __serializer))),
            None => {
                self.require(ty, quote!(__crd::Writable));
                let value = quote!(__value);
                quote_spanned!(ty.span()=> __crd::write::<#ty>(#value))
            }
        };
        match serde.skip_serializing_if() {
            // A function of the user's may count on never seeing what is left out.
            Some(path) if serde.serialize_with().is_some() && !is_marked => {
                written = quote!(if #path(__value) { __crd::omitted() } else { #written });
            }
            Some(path) => written = quote!(__crd::left_out_if(#path(__value), #written)),
            None => {}
        }
        quote!(|| { let __value: &#ty = &#value; #written })
    }
}

fn is_none_test(path: &syn::ExprPath) -> bool {
    let segments = &path.path.segments;
    let is =
        |index: usize, name| segments[index].ident == name && segments[index].arguments.is_none();
    path.qself.is_none()
        && path.path.leading_colon.is_none()
        && segments.len() == 2
        && is(0, "Option")
        && is(1, "is_none")
}
