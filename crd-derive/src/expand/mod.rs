//! Writes the impl, which is const data, and one `const _` for each check. This cannot fail.

mod checks;
mod docs;
mod field;
mod marker;
mod plain;
mod resource;
mod shape;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use crate::parse::{Item, Value};
use crate::tokens::find_name;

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
    uses_probe: bool,
}

pub fn item(item: &Item, mentions_self: bool) -> TokenStream {
    let generics = &item.input.generics;
    let types = generics.type_params().map(|parameter| parameter.ident.clone());
    let consts = generics.const_params().map(|parameter| parameter.ident.clone());
    let mut expansion = Expansion {
        item,
        parameters: types.chain(consts).collect(),
        lifetimes: generics.lifetimes().map(|parameter| parameter.lifetime.ident.clone()).collect(),
        needs_rewriting: mentions_self || generics.lifetimes().next().is_some(),
        bounds: vec![],
        checks: TokenStream::new(),
        uses_probe: false,
    };
    let named = expansion.named();
    let resource = expansion.resource();
    let Expansion { bounds, checks, uses_probe, .. } = expansion;

    let name = &item.input.ident;
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
    let own_bounds = where_clause.into_iter().flat_map(|clause| &clause.predicates);
    let root = match item.attrs.get("crate").map(|attr| &attr.value) {
        Some(Value::Expr(path)) => path.clone(),
        _ => quote!(::crd_schema),
    };
    let probe = uses_probe.then(|| {
        quote!(
            #[allow(unused_imports)]
            use __crd::NotOption as _;
        )
    });
    quote! {
        #[allow(deprecated)]
        const _: () = {
            use #root::__private as __crd;
            #probe

            #[automatically_derived]
            impl #impl_generics __crd::CustomResourceSchema for #name #type_generics
            where #(#own_bounds,)* #(#bounds,)*
            {
                const SHAPE: &'static __crd::Shape = &__crd::Shape { kind: #named };
                #resource
            }

            #checks
        };
    }
}

impl Expansion<'_> {
    /// Whether the tokens mean something only once the generic arguments are known.
    fn is_generic(&self, tokens: impl ToTokens) -> bool {
        !self.parameters.is_empty()
            && find_name(tokens.to_token_stream(), &|name, _| {
                name == "Self" || self.parameters.contains(name)
            })
            .is_some()
    }

    /// Requires `bound` of a type, if that depends on the generic arguments.
    fn require(&mut self, ty: impl ToTokens, bound: TokenStream) {
        if self.is_generic(&ty) {
            self.bounds.push(quote!(#ty: #bound));
        }
    }
}
