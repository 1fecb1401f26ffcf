//! Collects mistakes, so that one run reports them all.

use proc_macro2::TokenStream;
use quote::ToTokens;

#[derive(Default)]
pub struct Errors(Vec<syn::Error>);

impl Errors {
    /// Reports what is wrong with `tokens`, and what to write instead.
    pub fn add(&mut self, tokens: impl ToTokens, what: impl AsRef<str>, help: impl AsRef<str>) {
        let message = format!("{}\nhelp: {}", what.as_ref(), help.as_ref());
        self.0.push(syn::Error::new_spanned(tokens, message));
    }

    /// Passes on an error of serde's own parser.
    pub fn push(&mut self, error: syn::Error) {
        self.0.push(error);
    }

    pub fn into_tokens(self) -> TokenStream {
        self.0.into_iter().map(syn::Error::into_compile_error).collect()
    }
}

/// The candidate that `wrong` is most likely a slip for. Case and `_` do not count.
pub fn nearest<'a>(wrong: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let wrong = pairs(wrong);
    let scored = candidates.map(|candidate| {
        let known = pairs(candidate);
        let shared = known.iter().filter(|pair| wrong.contains(pair)).count();
        (200 * shared / (wrong.len() + known.len()), candidate)
    });
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.filter(|(percent, _)| *percent >= 50).map(|(_, candidate)| candidate)
}

/// Each letter with the next, in either order. Sharing these also finds `max_len` and `exrp`.
fn pairs(name: &str) -> Vec<[u8; 2]> {
    let letters = format!("^{}$", name.replace('_', "").to_lowercase());
    letters.as_bytes().windows(2).map(|pair| [pair[0].min(pair[1]), pair[0].max(pair[1])]).collect()
}

/// "`a`, `b`, `c`".
pub fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}
