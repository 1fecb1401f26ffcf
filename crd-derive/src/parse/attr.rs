//! Reads `#[crd(...)]`. A mistake costs only its own key: reading goes on at the next comma.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::quote;
use syn::Lit;

use super::go_markers::refuse_go_markers;
use super::keys::{FOREIGN, Form, KEYS, Key, Place, SYNONYMS};
use crate::errors::{Errors, listed, nearest};
use crate::tokens::{is_punct, split_at_commas, unwrapped};

const CONSENT: &str = "allow_dangerous_types";

/// One key with what follows it.
pub struct Attr {
    pub key: &'static Key,
    /// As written, for errors to underline.
    pub tokens: TokenStream,
    pub value: Value,
}

pub enum Value {
    Flag,
    Expr(TokenStream),
    Exprs(Vec<TokenStream>),
    Type(Box<syn::Type>),
    /// The name of an enum, and of its variant.
    Word(&'static str, &'static str),
    Fields(Vec<Ident>),
    Nested(Attrs),
    At(TokenStream, Attrs),
}

#[derive(Default)]
pub struct Attrs {
    pub list: Vec<Attr>,
    /// Keys that were written wrongly, or that a wrong key was probably meant to be. Their
    /// absence must not be reported as a second mistake.
    pub spoilt: Vec<&'static str>,
    /// An unknown key gave no clue as to what it was meant to be.
    has_stranger: bool,
}

impl Attrs {
    pub fn parse(attributes: &[syn::Attribute], place: Place, errors: &mut Errors) -> Self {
        let mut attrs = Self::default();
        refuse_go_markers(attributes, errors);
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("crd")) {
            match &attribute.meta {
                syn::Meta::List(list) => {
                    attrs.read(parts(list.tokens.clone()), KEYS, place, errors)
                }
                other => {
                    errors.add(other, "`crd` takes a list of keys", "write `#[crd(key = value)]`")
                }
            }
        }
        attrs
    }

    pub fn get(&self, name: &str) -> Option<&Attr> {
        self.list.iter().find(|attr| attr.key.name == name)
    }

    /// Whether the key was written, rightly or not.
    pub fn mentions(&self, name: &str) -> bool {
        self.get(name).is_some() || self.spoilt.contains(&name)
    }

    /// Whether the key is missing, and no mistake that has been reported explains that.
    pub fn lacks(&self, name: &str) -> bool {
        !self.mentions(name) && !self.has_stranger
    }

    pub fn type_of(&self, name: &str) -> Option<&syn::Type> {
        match &self.get(name)?.value {
            Value::Type(ty) => Some(ty),
            _ => None,
        }
    }

    fn nested(
        parts: Vec<Vec<TokenTree>>,
        keys: &'static [Key],
        place: Place,
        errors: &mut Errors,
    ) -> Self {
        let mut attrs = Self::default();
        attrs.read(parts, keys, place, errors);
        attrs
    }

    fn read(
        &mut self,
        parts: Vec<Vec<TokenTree>>,
        keys: &'static [Key],
        place: Place,
        errors: &mut Errors,
    ) {
        for part in parts {
            let tokens: TokenStream = part.iter().cloned().collect();
            let [TokenTree::Ident(name), rest @ ..] = part.as_slice() else {
                let help = match place {
                    Place::Argument => format!("name it, as in {}", keys[0].usage()),
                    _ => "write `key`, `key = value` or `key(..)`".to_owned(),
                };
                errors.add(tokens, "expected a key", help);
                self.has_stranger = true;
                continue;
            };
            let Some(key) = self.look_up(name, keys, place, errors) else { continue };
            if !key.repeats && self.get(key.name).is_some() {
                errors.add(tokens, format!("`{name}` is given twice"), "remove one of them");
                continue;
            }
            match value(key, rest, &tokens, errors) {
                Ok(value) => {
                    // Consent that stands too deep has its own error: the float needs no second.
                    if matches!(&value, Value::Nested(it) if it.spoilt.contains(&CONSENT)) {
                        self.spoilt.push(CONSENT);
                    }
                    self.list.push(Attr { key, tokens, value });
                }
                Err(problem) => {
                    self.spoilt.push(key.name);
                    if let Some(problem) = problem {
                        errors.add(
                            tokens,
                            format!("`{name}` {problem}"),
                            format!("write {}", key.usage()),
                        );
                    }
                }
            }
        }
    }

    fn look_up(
        &mut self,
        name: &Ident,
        keys: &'static [Key],
        place: Place,
        errors: &mut Errors,
    ) -> Option<&'static Key> {
        let written = name.to_string();
        let written = written.trim_start_matches("r#");
        let fitting = || keys.iter().filter(move |key| key.places.contains(&place));
        if let Some(key) = fitting().find(|key| key.name == written) {
            return Some(key);
        }
        if let Some(key) = keys.iter().find(|key| key.name == written) {
            self.spoilt.push(key.name);
            let what = format!("`{written}` has no effect {}", place.describe());
            errors.add(name, what, format!("put it {}", key.home()));
            return None;
        }
        let foreign = FOREIGN.iter().find(|(key, _)| *key == written && place != Place::Argument);
        let plain = written.replace('_', "").to_lowercase();
        let synonym = fitting().find(|key| SYNONYMS.contains(&(&plain, key.name)));
        let meant =
            synonym.map(|key| key.name).or_else(|| nearest(written, fitting().map(|key| key.name)));
        let help = match (foreign, meant) {
            (Some((_, help)), _) => (*help).to_owned(),
            (_, Some(meant)) => {
                self.spoilt.push(meant);
                format!("did you mean `{meant}`?")
            }
            _ => format!(
                "the keys {} are {}",
                place.describe(),
                listed(fitting().map(|key| key.name))
            ),
        };
        self.has_stranger |= foreign.is_none() && meant.is_none();
        errors.add(name, format!("unknown key `{written}`"), help);
        None
    }
}

fn parts(tokens: TokenStream) -> Vec<Vec<TokenTree>> {
    split_at_commas(
        tokens,
        &|part| matches!(part.first(), Some(TokenTree::Ident(key)) if key == "with" || key == "status"),
    )
}

/// What is wrong with a key's value, unless that has been reported already.
type Problem = Option<&'static str>;

const MALFORMED: Problem = Some("is not written in its form");

fn value(
    key: &'static Key,
    rest: &[TokenTree],
    whole: &TokenStream,
    errors: &mut Errors,
) -> Result<Value, Problem> {
    match rest {
        [] if matches!(key.form, Form::Flag | Form::OptionalText) => Ok(Value::Flag),
        [] => Err(Some("needs a value")),
        _ if matches!(key.form, Form::Flag) => Err(Some("takes no value")),
        [equals] if is_punct(Some(equals), '=') => Err(Some("needs a value")),
        [equals, assigned @ ..] if is_punct(Some(equals), '=') => {
            assigned_value(key, assigned.iter().cloned().collect(), whole)
        }
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::Parenthesis => {
            listed_value(key, parts(group.stream()), errors)
        }
        _ => Err(MALFORMED),
    }
}

/// The value in `key = value`.
fn assigned_value(
    key: &'static Key,
    tokens: TokenStream,
    whole: &TokenStream,
) -> Result<Value, Problem> {
    match key.form {
        Form::Number | Form::Plain => match literal(&tokens) {
            Some(Lit::Int(_) | Lit::Float(_)) | None => expression(tokens).map(Value::Expr),
            Some(_) => Err(Some("takes a number")),
        },
        Form::Text | Form::OptionalText => text(tokens).map(Value::Expr),
        Form::Pair => Ok(Value::Exprs(vec![text(tokens)?])),
        Form::Value if inside(&tokens, Delimiter::Brace).is_some_and(|it| it.is_empty()) => {
            Err(Some("cannot be `{}`, which in Rust is no object"))
        }
        Form::Value => expression(tokens).map(Value::Expr),
        Form::Values => match inside(&tokens, Delimiter::Bracket) {
            Some(list) if !list.is_empty() => {
                let values = split_at_commas(list, &|_| false).into_iter();
                values
                    .map(|value| expression(value.into_iter().collect()))
                    .collect::<Result<_, _>>()
                    .map(Value::Exprs)
            }
            _ => Err(Some("takes a list of one value or more")),
        },
        Form::Type => syn::parse2(tokens).map(Value::Type).or(Err(Some("takes a type"))),
        Form::Path => match syn::parse2::<syn::Path>(tokens.clone()) {
            Ok(_) => Ok(Value::Expr(tokens)),
            Err(_) => Err(Some("takes a path")),
        },
        Form::Word(name, words) => {
            let Some(Lit::Str(word)) = literal(&tokens) else { return Err(MALFORMED) };
            let known = words.iter().find(|(known, _)| *known == word.value());
            known.map(|(_, variant)| Value::Word(name, variant)).ok_or(Some("has no such value"))
        }
        Form::Arguments([first, ..], 1) => {
            let argument =
                Attr { key: first, tokens: whole.clone(), value: Value::Expr(text(tokens)?) };
            Ok(Value::Nested(Attrs { list: vec![argument], ..Attrs::default() }))
        }
        _ => Err(MALFORMED),
    }
}

/// The value in `key(parts)`.
fn listed_value(
    key: &'static Key,
    mut parts: Vec<Vec<TokenTree>>,
    errors: &mut Errors,
) -> Result<Value, Problem> {
    let joined = |part: Vec<TokenTree>| part.into_iter().collect::<TokenStream>();
    match (key.form, parts.len()) {
        (Form::Pair, 2) => parts
            .into_iter()
            .map(|part| text(joined(part)))
            .collect::<Result<_, _>>()
            .map(Value::Exprs),
        (Form::Fields, 2..) => {
            let fields = parts.into_iter().map(|part| syn::parse2(joined(part)));
            fields
                .collect::<Result<_, _>>()
                .map(Value::Fields)
                .or(Err(Some("takes Rust field names, without quotes")))
        }
        (Form::Fields, _) => Err(Some("needs two fields or more")),
        (Form::Markers(place), 1..) => Ok(Value::Nested(Attrs::nested(parts, KEYS, place, errors))),
        (Form::At, 2..) => {
            let path = text(joined(parts.remove(0))).or(Err(Some("starts with a path")))?;
            Ok(Value::At(path, Attrs::nested(parts, KEYS, Place::At, errors)))
        }
        (Form::Arguments(keys, required), _) => {
            let arguments = Attrs::nested(parts, keys, Place::Argument, errors);
            match keys[..required].iter().find(|key| arguments.get(key.name).is_none()) {
                None => Ok(Value::Nested(arguments)),
                Some(missing) if !arguments.lacks(missing.name) => Err(None),
                Some(_) => Err(Some("lacks a required argument")),
            }
        }
        _ => Err(MALFORMED),
    }
}

/// The literal that the tokens are, a minus sign included.
pub fn literal(tokens: &TokenStream) -> Option<Lit> {
    match unwrapped(tokens.clone()).as_slice() {
        // The usual case, without the cost of setting up a parser.
        [TokenTree::Literal(literal)] => Some(Lit::new(literal.clone())),
        _ => syn::parse2(tokens.clone()).ok(),
    }
}

fn text(tokens: TokenStream) -> Result<TokenStream, Problem> {
    match literal(&tokens) {
        Some(Lit::Str(_)) => Ok(tokens),
        Some(_) => Err(Some("takes a string")),
        None if inside(&tokens, Delimiter::Bracket).is_some() => Err(Some("takes one string")),
        None => expression(tokens),
    }
}

/// What stands between the delimiters, if the tokens are one such group.
fn inside(tokens: &TokenStream, delimiter: Delimiter) -> Option<TokenStream> {
    match unwrapped(tokens.clone()).as_slice() {
        [TokenTree::Group(group)] if group.delimiter() == delimiter => Some(group.stream()),
        _ => None,
    }
}

fn expression(tokens: TokenStream) -> Result<TokenStream, Problem> {
    let trees = unwrapped(tokens.clone());
    // Without its `full` feature, syn reads every form of expression only as a discriminant.
    let parses = trees.len() == 1 && !matches!(trees[0], TokenTree::Punct(_))
        || syn::parse2::<syn::Variant>(quote!(Variant = #tokens)).is_ok();
    if parses {
        Ok(tokens)
    } else {
        Err(Some("is not followed by one expression; is a comma missing?"))
    }
}
