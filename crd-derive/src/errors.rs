//! Collects mistakes, so that one run reports them all.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};

#[derive(Default)]
pub struct Errors {
    errors: Vec<syn::Error>,
    warnings: TokenStream,
}

impl Errors {
    /// Reports what is wrong with `tokens`, and what to write instead.
    pub fn add(&mut self, tokens: &dyn ToTokens, what: &str, help: &str) {
        self.errors.push(syn::Error::new_spanned(tokens, format!("{what}\nhelp: {help}")));
    }

    /// On stable Rust, a macro can warn only by using something deprecated.
    pub fn warn(&mut self, tokens: &TokenStream, what: &str, help: &str) {
        let note = format!("{what}\nhelp: {help}");
        let span =
            tokens.clone().into_iter().next().map_or_else(Span::call_site, |first| first.span());
        let name = Ident::new("attribute", span);
        self.warnings.extend(quote! {
            const _: () = {
                #[deprecated(note = #note)]
                const fn #name() {}
                #name()
            };
        });
    }

    /// Passes on an error of serde's own parser.
    pub fn push(&mut self, error: syn::Error) {
        self.errors.push(error);
    }

    pub fn into_tokens(self) -> TokenStream {
        let mut tokens = self.warnings;
        for error in &self.errors {
            error.to_compile_error().to_tokens(&mut tokens);
        }
        tokens
    }
}

/// The candidate that `wrong` is most likely a typo for. Case and `_` do not count.
pub fn nearest<'a>(wrong: &str, candidates: &[&'a str]) -> Option<&'a str> {
    let wrong = pairs(wrong);
    let (mut best, mut best_percent) = (None, 49);
    for candidate in candidates {
        let known = pairs(candidate);
        let mut shared = 0;
        for pair in &known {
            shared += usize::from(wrong.contains(pair));
        }
        let percent = 200 * shared / (wrong.len() + known.len());
        if percent > best_percent {
            (best, best_percent) = (Some(*candidate), percent);
        }
    }
    best
}

/// Each letter with the next, in either order. Sharing these also finds `max_len` and `exrp`.
fn pairs(name: &str) -> Vec<[u8; 2]> {
    let mut pairs = vec![];
    let mut last = b'^';
    for &letter in format!("{}$", name.replace('_', "").to_lowercase()).as_bytes() {
        pairs.push([last.min(letter), last.max(letter)]);
        last = letter;
    }
    pairs
}

/// "`a`, `b`, `c`".
pub fn listed(names: &[&str]) -> String {
    if names.is_empty() { String::new() } else { format!("`{}`", names.join("`, `")) }
}
