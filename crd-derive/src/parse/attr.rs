//! Reads `#[crd(...)]`. A mistake costs only its own key: reading goes on at the next comma.

use proc_macro2::{Ident, TokenStream, TokenTree};

use super::Key;
use super::docs::Docs;
use super::help::{Guess, guess};
use super::syntax::{Becomes, KeyPlace, SYNTAX, Syntax};
use super::value::{self, Problem, Value};
use crate::errors::Errors;
use crate::tokens::{joined, split_at_commas};

/// One key with what follows it.
pub struct Attr {
    pub syntax: &'static Syntax,
    /// As written, for errors to underline.
    pub tokens: TokenStream,
    pub value: Value,
}

impl Attr {
    pub fn key(&self) -> Key {
        self.syntax.key
    }

    pub fn becomes(&self, what: Becomes) -> bool {
        self.syntax.becomes == what
    }
}

/// What is written on one type, variant or field, or between the parentheses of one key.
#[derive(Default)]
pub struct Attrs {
    pub list: Vec<Attr>,
    pub docs: Docs,
    /// Keys that were written wrongly, or that a wrong key was probably meant to be. Their
    /// absence must not be reported as a second mistake.
    pub rejected: Vec<Key>,
    /// An unknown key gave no clue as to what it was meant to be, so it could be any.
    has_unknown_key: bool,
}

impl Attrs {
    pub fn parse(attributes: &[syn::Attribute], place: KeyPlace, errors: &mut Errors) -> Self {
        let mut attrs = Self::default();
        let mut own = vec![];
        for attribute in attributes {
            match attribute.path().get_ident().map(Ident::to_string).as_deref() {
                Some("doc") => attrs.docs.read(attribute, errors),
                Some("crd") => own.push(&attribute.meta),
                _ => {}
            }
        }
        for meta in own {
            let syn::Meta::List(list) = meta else {
                errors.add(meta, "`crd` takes a list of keys", "write `#[crd(key = value)]`");
                continue;
            };
            attrs.read(&parts(list.tokens.clone()), SYNTAX, place, errors);
        }
        attrs
    }

    pub fn get(&self, key: Key) -> Option<&Attr> {
        self.list.iter().find(|attr| attr.key() == key)
    }

    /// Whether the key was written, rightly or not.
    pub fn mentions(&self, key: Key) -> bool {
        self.get(key).is_some() || self.rejected.contains(&key)
    }

    pub fn mentions_any(&self, keys: &[Key]) -> bool {
        keys.iter().any(|key| self.mentions(*key))
    }

    /// Whether the key is missing, and no mistake that has been reported explains that.
    pub fn lacks(&self, key: Key) -> bool {
        !self.mentions(key) && !self.has_unknown_key
    }

    /// The type in `with = Type`.
    pub fn with(&self) -> Option<&syn::Type> {
        match &self.get(Key::With)?.value {
            Value::Type(ty) => Some(ty),
            _ => None,
        }
    }

    /// What is in `key(..)`.
    pub fn within(&self, key: Key) -> Option<&Attrs> {
        match &self.get(key)?.value {
            Value::Nested(nested) => Some(nested),
            _ => None,
        }
    }

    /// Takes out the keys that are `unwanted`. The closure is `dyn` so that this compiles once.
    pub fn remove(&mut self, unwanted: &mut dyn FnMut(&Attr) -> bool) {
        self.list.retain(|attr| !unwanted(attr));
    }

    pub(super) fn nested(
        parts: &[Vec<TokenTree>],
        table: &'static [Syntax],
        place: KeyPlace,
        errors: &mut Errors,
    ) -> Box<Self> {
        let mut attrs = Self::default();
        attrs.read(parts, table, place, errors);
        Box::new(attrs)
    }

    fn read(
        &mut self,
        parts: &[Vec<TokenTree>],
        table: &'static [Syntax],
        place: KeyPlace,
        errors: &mut Errors,
    ) {
        for part in parts {
            let tokens = joined(part);
            let [TokenTree::Ident(name), rest @ ..] = part.as_slice() else {
                let help = match place {
                    KeyPlace::Argument => &format!("name it, as in {}", table[0].usage()),
                    _ => "write `key`, `key = value` or `key(..)`",
                };
                errors.add(&tokens, "expected a key", help);
                self.has_unknown_key = true;
                continue;
            };
            let Some(syntax) = self.look_up(name, table, place, errors) else { continue };
            if !syntax.repeats && self.get(syntax.key).is_some() {
                errors.add(&tokens, &format!("`{name}` is given twice"), "remove one of them");
                continue;
            }
            match value::parse(syntax.form, rest, &tokens, errors) {
                Ok(value) => {
                    // If this key is too deep, that is the mistake: the float needs no error.
                    let consent = Key::AllowDangerousTypes;
                    if matches!(&value, Value::Nested(nested) if nested.rejected.contains(&consent))
                    {
                        self.rejected.push(consent);
                    }
                    self.list.push(Attr { syntax, tokens, value });
                }
                Err(problem) => {
                    self.rejected.push(syntax.key);
                    if let Problem::New(what) = problem {
                        let help = format!("write {}", syntax.usage());
                        errors.add(&tokens, &format!("`{name}` {what}"), &help);
                    }
                }
            }
        }
    }

    fn look_up(
        &mut self,
        name: &Ident,
        table: &'static [Syntax],
        place: KeyPlace,
        errors: &mut Errors,
    ) -> Option<&'static Syntax> {
        let written = name.to_string();
        let written = written.strip_prefix("r#").unwrap_or(&written);
        let key = Key::from_name(written);
        let mut elsewhere = None;
        for syntax in table {
            if Some(syntax.key) == key {
                if syntax.places.contains(&place) {
                    return Some(syntax);
                }
                elsewhere = elsewhere.or(Some(syntax));
            }
        }
        if let Some(syntax) = elsewhere {
            self.rejected.push(syntax.key);
            let what = format!("`{written}` has no effect {}", place.describe());
            errors.add(name, &what, &format!("put it {}", syntax.home()));
            return None;
        }
        let help = match guess(written, table, place) {
            Guess::Foreign(help) => help.to_owned(),
            Guess::Key(meant) => {
                self.rejected.push(meant);
                format!("did you mean `{meant}`?")
            }
            Guess::Nothing(keys) => {
                self.has_unknown_key = true;
                format!("the keys {} are {keys}", place.describe())
            }
        };
        errors.add(name, &format!("unknown key `{written}`"), &help);
        None
    }
}

/// Splits a list of keys at its commas.
pub(super) fn parts(tokens: TokenStream) -> Vec<Vec<TokenTree>> {
    split_at_commas(tokens, &[Key::With.name(), Key::Status.name()])
}
