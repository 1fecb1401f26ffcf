//! The attributes of other derives that bear on a CRD: what we take from them, and what must not
//! be lost without a word.

pub mod kube;
pub mod leftovers;
mod spelling;
#[cfg(test)]
mod tests;

use proc_macro2::{TokenStream, TokenTree};

use crate::tokens::{is_punct, split_at_commas};

/// Our key that says "those attributes are not meant for the CRD".
const IGNORE: &str = "ignore_foreign_attributes";

/// One `key`, `key = value` or `key(value)`. Whether it is well formed is for its owner to say.
struct Entry {
    key: String,
    value: TokenStream,
    /// As written, for errors to underline.
    tokens: TokenStream,
}

/// The entries of every `#[owner(..)]`.
fn entries_of(owner: &str, attributes: &[syn::Attribute]) -> Vec<Entry> {
    let own = attributes.iter().filter(|attribute| attribute.path().is_ident(owner));
    let lists = own.filter_map(|attribute| attribute.meta.require_list().ok());
    lists.flat_map(|list| entries(&list.tokens)).collect()
}

fn entries(list: &TokenStream) -> Vec<Entry> {
    let is_type =
        |part: &[TokenTree]| matches!(part, [TokenTree::Ident(key), ..] if key == "status");
    let entry = |part: Vec<TokenTree>| {
        let [TokenTree::Ident(key), rest @ ..] = part.as_slice() else { return None };
        let value = match rest {
            [TokenTree::Group(group)] => group.stream(),
            [equals, value @ ..] if is_punct(Some(equals), '=') => value.iter().cloned().collect(),
            _ => TokenStream::new(),
        };
        Some(Entry { key: key.to_string(), value, tokens: part.into_iter().collect() })
    };
    split_at_commas(list.clone(), &is_type).into_iter().filter_map(entry).collect()
}

impl Entry {
    fn text(&self) -> Option<syn::LitStr> {
        syn::parse2(self.value.clone()).ok()
    }
}
