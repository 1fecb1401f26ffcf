//! Looks through and rewrites the tokens of users' types and expressions.

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};

pub fn is_punct(token: Option<&TokenTree>, wanted: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == wanted)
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
    trees.iter().enumerate().find_map(|(index, tree)| match tree {
        TokenTree::Group(group) => find_name(group.stream(), is_wanted),
        TokenTree::Ident(name) => {
            let back = |steps: usize| index.checked_sub(steps).map(|index| &trees[index]);
            let is_local = matches!(back(3), Some(TokenTree::Ident(module)) if module == "self");
            let is_qualified = is_punct(back(1), ':') && is_punct(back(2), ':') && !is_local;
            let goes_on = is_punct(trees.get(index + 1), ':');
            (!is_qualified && is_wanted(name, goes_on)).then(|| name.clone())
        }
        _ => None,
    })
}

/// Rewrites tokens from inside an impl for a place outside it.
pub fn outside_impl(tokens: TokenStream, own_name: &Ident, lifetimes: &[Ident]) -> TokenStream {
    let mut follows_tick = false;
    let rewritten = tokens.into_iter().map(|tree| {
        let is_lifetime = std::mem::replace(
            &mut follows_tick,
            matches!(&tree, TokenTree::Punct(p) if p.as_char() == '\'' && p.spacing() == Spacing::Joint),
        );
        match tree {
            TokenTree::Group(group) => {
                let mut copy = Group::new(group.delimiter(), outside_impl(group.stream(), own_name, lifetimes));
                copy.set_span(group.span());
                copy.into()
            }
            TokenTree::Ident(name) if is_lifetime && lifetimes.contains(&name) => {
                Ident::new("static", name.span()).into()
            }
            TokenTree::Ident(name) if name == "Self" => {
                let mut own_name = own_name.clone();
                own_name.set_span(name.span());
                own_name.into()
            }
            other => other,
        }
    });
    rewritten.collect()
}

/// Splits at the commas that stand outside all brackets.
///
/// `<` opens a bracket only in a type or after `::`; elsewhere it compares or shifts.
pub fn split_at_commas(
    tokens: TokenStream,
    is_type: &dyn Fn(&[TokenTree]) -> bool,
) -> Vec<Vec<TokenTree>> {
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
                parts.push(std::mem::take(&mut part));
                continue;
            }
            '<' if depth > 0
                || part.is_empty()
                || follows(':')
                || follows('=')
                || is_type(&part) =>
            {
                depth += 1
            }
            '>' if !follows('-') => depth = depth.saturating_sub(1),
            _ => {}
        }
        part.push(tree);
    }
    parts.push(part);
    parts.retain(|part| !part.is_empty());
    parts
}
