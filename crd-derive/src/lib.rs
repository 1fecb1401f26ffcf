//! The derive macro of `crd-schema`. Depend on that crate, which re-exports and documents it.
//!
//! The macro has four stages. `parse` reads our attributes and serde's, `foreign` those of other
//! derives, `conflicts` reports the ones that cannot hold together, and `expand` writes data and
//! calls. Whatever needs to know about types or schemas happens in `crd-schema`.

#![warn(unused_crate_dependencies)]

mod conflicts;
mod errors;
mod expand;
mod foreign;
mod names;
mod parse;
mod tokens;

use proc_macro::TokenStream;

use crate::errors::Errors;

#[allow(missing_docs)]
#[proc_macro_derive(CustomResourceSchema, attributes(crd, serde))]
pub fn derive_custom_resource_schema(input: TokenStream) -> TokenStream {
    let mentions_self = input.to_string().contains("Self");
    let input = syn::parse_macro_input!(input as syn::DeriveInput);
    let mut errors = Errors::default();
    let item = checked_item(&input, &mut errors);
    let mut output = errors.into_tokens();
    output.extend(expand::item(&item, mentions_self));
    output.into()
}

fn checked_item<'a>(input: &'a syn::DeriveInput, errors: &mut Errors) -> parse::Item<'a> {
    let mut item = parse::item(input, errors);
    foreign::kube::read(&mut item, errors);
    conflicts::report(&mut item, errors);
    foreign::leftovers::refuse(&item, errors);
    item
}
