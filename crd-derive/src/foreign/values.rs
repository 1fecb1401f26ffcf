//! The values in another derive's attribute, spelled so that they can appear in ours.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::tokens::{is_punct, joined, split_at_commas, unwrapped};

/// A placeholder in a help for text that we cannot see.
pub const SOME_TEXT: &str = "\"..\"";

pub fn as_written(tokens: &TokenStream) -> String {
    let mut written = String::new();
    for tree in unwrapped(tokens.clone()) {
        let next = tree.to_string();
        let is_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | ')');
        if written.ends_with(is_word) && matches!(tree, TokenTree::Ident(_) | TokenTree::Literal(_))
        {
            written.push(' ');
        }
        written += &next;
    }
    written
}

pub fn elements(list: TokenStream) -> Vec<TokenStream> {
    split_at_commas(list, &[]).iter().map(|element| joined(element)).collect()
}

/// The elements of the first `[..]` among the tokens, at any depth.
pub fn first_list(tokens: &TokenStream) -> Option<Vec<TokenStream>> {
    tokens.clone().into_iter().find_map(|tree| match tree {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Bracket => {
            Some(elements(group.stream()))
        }
        TokenTree::Group(group) => first_list(&group.stream()),
        _ => None,
    })
}

/// The literal, constant or `concat!` that an expression such as `Message::Message(A.into())` passes on.
pub fn text(tokens: &TokenStream) -> String {
    let trees = unwrapped(tokens.clone());
    let start = usize::from(is_punct(trees.first(), '&'));
    let end = trees.iter().position(|tree| is_punct(Some(tree), '.')).unwrap_or(trees.len());
    let (receiver, methods) = (&trees[start..end], as_written(&joined(&trees[end..])));
    let passes_on = |name: &syn::Ident| {
        ["new", "from", "Message", "Expression"].iter().any(|known| name == known)
    };
    match receiver {
        _ if !matches!(methods.as_str(), "" | ".into()" | ".to_owned()" | ".to_string()") => {
            SOME_TEXT.to_owned()
        }
        [TokenTree::Literal(literal)] => literal.to_string(),
        [TokenTree::Ident(name), _, TokenTree::Group(_)]
            if name == "concat" || name == "include_str" =>
        {
            as_written(&joined(receiver))
        }
        [.., TokenTree::Ident(name), TokenTree::Group(call)] if passes_on(name) => {
            text(&call.stream())
        }
        [TokenTree::Ident(_), .., TokenTree::Ident(_)] | [TokenTree::Ident(_)] => {
            as_written(&joined(receiver))
        }
        _ => SOME_TEXT.to_owned(),
    }
}

/// The string literals among the tokens, at any depth, as they are written.
pub fn strings(tokens: &TokenStream) -> Vec<String> {
    let mut all = vec![];
    for tree in tokens.clone() {
        match tree {
            TokenTree::Group(group) => all.append(&mut strings(&group.stream())),
            TokenTree::Literal(literal)
                if matches!(literal.to_string().as_bytes(), [b'"' | b'r', ..]) =>
            {
                all.push(literal.to_string());
            }
            _ => {}
        }
    }
    all
}
