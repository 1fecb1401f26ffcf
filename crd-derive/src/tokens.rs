//! Looks through and rewrites the tokens of users' types and expressions.

use proc_macro2::{Delimiter, Group, Ident, Punct, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt};

pub fn is_punct(token: Option<&TokenTree>, wanted: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == wanted)
}

pub fn joined(trees: &[TokenTree]) -> TokenStream {
    let mut tokens = TokenStream::new();
    for tree in trees {
        tokens.append(tree.clone());
    }
    tokens
}

/// `a, b,`. Unlike a repetition in `quote!`, this loop is compiled once.
pub fn comma_separated(items: &[TokenStream]) -> TokenStream {
    let mut tokens = TokenStream::new();
    for item in items {
        item.to_tokens(&mut tokens);
        tokens.append(Punct::new(',', Spacing::Alone));
    }
    tokens
}

/// The tokens, less the invisible groups that `macro_rules!` puts around a whole fragment.
pub fn unwrapped(tokens: TokenStream) -> Vec<TokenTree> {
    let trees: Vec<_> = tokens.into_iter().collect();
    match trees.as_slice() {
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::None => {
            unwrapped(group.stream())
        }
        _ => trees,
    }
}

/// The first name at the start of a path that `is_wanted`. It is told whether the path goes on.
pub fn find_name(tokens: TokenStream, is_wanted: &dyn Fn(&Ident, bool) -> bool) -> Option<Ident> {
    let trees: Vec<_> = tokens.into_iter().collect();
    for index in 0..trees.len() {
        let found = match &trees[index] {
            TokenTree::Group(group) => find_name(group.stream(), is_wanted),
            TokenTree::Ident(name) => {
                let back = |steps: usize| trees.get(index.wrapping_sub(steps));
                let is_qualified = is_punct(back(1), ':')
                    && is_punct(back(2), ':')
                    && !matches!(back(3), Some(TokenTree::Ident(module)) if module == "self");
                let goes_on = is_punct(trees.get(index + 1), ':');
                if !is_qualified && is_wanted(name, goes_on) { Some(name.clone()) } else { None }
            }
            _ => None,
        };
        if found.is_some() {
            return found;
        }
    }
    None
}

/// Rewrites tokens from inside an impl for a place outside it.
pub fn outside_impl(tokens: TokenStream, own_name: &Ident, lifetimes: &[Ident]) -> TokenStream {
    let mut rewritten = TokenStream::new();
    let mut follows_tick = false;
    for mut tree in tokens {
        match &mut tree {
            TokenTree::Group(group) => {
                let span = group.span();
                let inner = outside_impl(group.stream(), own_name, lifetimes);
                *group = Group::new(group.delimiter(), inner);
                group.set_span(span);
            }
            TokenTree::Ident(name) if follows_tick && lifetimes.contains(name) => {
                *name = Ident::new("static", name.span());
            }
            TokenTree::Ident(name) if name == "Self" => {
                let span = name.span();
                *name = own_name.clone();
                name.set_span(span);
            }
            _ => {}
        }
        follows_tick = matches!(&tree, TokenTree::Punct(tick) if tick.as_char() == '\'' && tick.spacing() == Spacing::Joint);
        rewritten.append(tree);
    }
    rewritten
}

/// Splits at the commas that are outside all brackets.
///
/// `<` opens a bracket only after `::`, or in the value of one of `type_keys`, which is a type.
/// Elsewhere it compares or shifts.
pub fn split_at_commas(tokens: TokenStream, type_keys: &[&str]) -> Vec<Vec<TokenTree>> {
    let mut parts = vec![];
    let mut part: Vec<TokenTree> = vec![];
    let mut depth = 0_usize;
    for tree in tokens {
        let punct = match &tree {
            TokenTree::Punct(punct) => punct.as_char(),
            _ => ' ',
        };
        let follows = |wanted| is_punct(part.last(), wanted);
        match punct {
            ',' if depth == 0 => {
                if !part.is_empty() {
                    parts.push(std::mem::take(&mut part));
                }
                continue;
            }
            '<' if depth > 0
                || part.is_empty()
                || follows(':')
                || follows('=')
                || matches!(&part[0], TokenTree::Ident(key) if type_keys.contains(&&*key.to_string())) =>
            {
                depth += 1
            }
            '>' if !follows('-') => depth = depth.saturating_sub(1),
            _ => {}
        }
        part.push(tree);
    }
    if !part.is_empty() {
        parts.push(part);
    }
    parts
}
