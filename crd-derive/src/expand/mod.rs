//! Writes the impl, which is const data, and one `const _` for each check. This cannot fail.

mod checks;
mod facts;
mod field;
mod marker;
mod plain;
mod resource;
mod shape;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use crate::parse::{Item, Key, Value};
use crate::tokens::{comma_separated, find_name};

/// What is gathered on the way through one type.
struct Expansion<'a> {
    item: &'a Item<'a>,
    /// The type and const parameters.
    parameters: Vec<Ident>,
    lifetimes: Vec<Ident>,
    /// Whether tokens may hold `Self` or a lifetime, which mean nothing outside the impl.
    needs_rewriting: bool,
    bounds: Vec<TokenStream>,
    checks: TokenStream,
    /// The check that plain fields share. It is the value of the `const _` around the impl.
    shared_check: Option<TokenStream>,
    uses_probe: bool,
}

pub fn item(item: &Item, mentions_self: bool) -> TokenStream {
    let generics = &item.input.generics;
    let (mut parameters, mut lifetimes) = (vec![], vec![]);
    for parameter in &generics.params {
        match parameter {
            syn::GenericParam::Type(syn::TypeParam { ident, .. })
            | syn::GenericParam::Const(syn::ConstParam { ident, .. }) => {
                parameters.push(ident.clone())
            }
            syn::GenericParam::Lifetime(each) => lifetimes.push(each.lifetime.ident.clone()),
        }
    }
    let mut bounds = vec![];
    if let Some(clause) = &generics.where_clause {
        for predicate in &clause.predicates {
            bounds.push(predicate.to_token_stream());
        }
    }
    let mut expansion = Expansion {
        item,
        parameters,
        needs_rewriting: mentions_self || !lifetimes.is_empty(),
        lifetimes,
        bounds,
        checks: TokenStream::new(),
        shared_check: None,
        uses_probe: false,
    };
    let named = expansion.named();
    let resource = expansion.resource();
    let Expansion { bounds, checks, shared_check, uses_probe, .. } = expansion;

    let name = &item.input.ident;
    let (impl_generics, type_generics, _) = generics.split_for_impl();
    let bounds = comma_separated(&bounds);
    let root = match item.attrs.get(Key::Crate).map(|attr| &attr.value) {
        Some(Value::Expr(path)) => path.clone(),
        _ => quote!(::crd_schema),
    };
    let probe = uses_probe.then(|| {
        quote!(
            #[allow(unused_imports)]
            use __crd::{NotOption as _, NotSerde as _, OptionLookAlike as _};
        )
    });
    quote! {
        #[allow(deprecated)]
        const _: () = {
            use #root::__private as __crd;
            #probe

            #[automatically_derived]
            impl #impl_generics __crd::CustomResourceSchema for #name #type_generics
            where #bounds
            {
                const SHAPE: &'static __crd::Shape = &__crd::Shape { kind: #named };
                #resource
            }

            #checks
            #shared_check
        };
    }
}

impl Expansion<'_> {
    /// Whether the tokens mean something only once the generic arguments are known.
    fn is_generic(&self, tokens: &dyn ToTokens) -> bool {
        !self.parameters.is_empty()
            && find_name(tokens.to_token_stream(), &|name, _| {
                name == "Self" || self.parameters.contains(name)
            })
            .is_some()
    }

    /// Requires `bound` of a type, if that depends on the generic arguments.
    fn require(&mut self, ty: &dyn ToTokens, bound: TokenStream) {
        if self.is_generic(ty) {
            self.bounds.push(quote!(#ty: #bound));
        }
    }
}
