//! Reads what follows a key.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::quote;
use syn::Lit;

use super::attr::parts;
use super::syntax::{Form, KeyPlace, SYNTAX};
use super::{Attr, Attrs, Word};
use crate::errors::Errors;
use crate::tokens::{is_punct, joined, split_at_commas, unwrapped};

pub enum Value {
    Flag,
    Expr(TokenStream),
    Exprs(Vec<TokenStream>),
    Type(Box<syn::Type>),
    /// With the name of the enum in `crd-schema` that has the word as a variant.
    Word(&'static str, Word),
    Fields(Vec<Ident>),
    Nested(Box<Attrs>),
    At(TokenStream, Box<Attrs>),
}

/// What is wrong with a key's value.
pub enum Problem {
    /// The end of a sentence that starts with the key.
    New(&'static str),
    AlreadyReported,
}

const MALFORMED: Problem = Problem::New("is not written as it must be");

/// `rest` follows the key, and `whole` includes it.
pub fn parse(
    form: Form,
    rest: &[TokenTree],
    whole: &TokenStream,
    errors: &mut Errors,
) -> Result<Value, Problem> {
    match rest {
        [] if matches!(form, Form::Flag | Form::OptionalText) => Ok(Value::Flag),
        [] => Err(Problem::New("needs a value")),
        _ if matches!(form, Form::Flag) => Err(Problem::New("takes no value")),
        [equals] if is_punct(Some(equals), '=') => Err(Problem::New("needs a value")),
        [equals, value @ ..] if is_punct(Some(equals), '=') => assigned(form, joined(value), whole),
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::Parenthesis => {
            listed(form, &parts(group.stream()), errors)
        }
        _ => Err(MALFORMED),
    }
}

/// The value in `key = value`.
fn assigned(form: Form, tokens: TokenStream, whole: &TokenStream) -> Result<Value, Problem> {
    Ok(match form {
        Form::Number | Form::Plain => match literal(&tokens) {
            Some(Lit::Int(_) | Lit::Float(_)) | None => Value::Expr(expression(tokens)?),
            Some(_) => return Err(Problem::New("takes a number")),
        },
        Form::Text | Form::OptionalText => Value::Expr(text(tokens)?),
        Form::Pair => Value::Exprs(vec![text(tokens)?]),
        Form::Value => match inside(&tokens, Delimiter::Brace) {
            Some(block) if block.is_empty() => {
                return Err(Problem::New("cannot be `{}`, which in Rust is not an object"));
            }
            _ => Value::Expr(expression(tokens)?),
        },
        Form::Values => match inside(&tokens, Delimiter::Bracket) {
            Some(list) if !list.is_empty() => {
                let mut values = vec![];
                for value in &split_at_commas(list, &[]) {
                    values.push(expression(joined(value))?);
                }
                Value::Exprs(values)
            }
            _ => return Err(Problem::New("takes a list of one value or more")),
        },
        Form::Type => match syn::parse2(tokens) {
            Ok(ty) => Value::Type(Box::new(ty)),
            Err(_) => return Err(Problem::New("takes a type")),
        },
        Form::Path => match syn::parse2::<syn::Path>(tokens.clone()) {
            Ok(_) => Value::Expr(tokens),
            Err(_) => return Err(Problem::New("takes a path")),
        },
        Form::Word(owner, words) => {
            let Some(Lit::Str(written)) = literal(&tokens) else { return Err(MALFORMED) };
            match Word::from_name(&written.value()) {
                Some(word) if words.contains(&word) => Value::Word(owner, word),
                _ => return Err(Problem::New("has no such value")),
            }
        }
        Form::Arguments([syntax, ..], 1) => {
            let mut arguments = Attrs::default();
            let value = Value::Expr(text(tokens)?);
            arguments.list.push(Attr { syntax, tokens: whole.clone(), value });
            Value::Nested(Box::new(arguments))
        }
        _ => return Err(MALFORMED),
    })
}

/// The value in `key(parts)`.
fn listed(form: Form, parts: &[Vec<TokenTree>], errors: &mut Errors) -> Result<Value, Problem> {
    Ok(match (form, parts) {
        (Form::Pair, [key, value]) => Value::Exprs(vec![text(joined(key))?, text(joined(value))?]),
        (Form::Fields, [_, _, ..]) => {
            let mut fields = vec![];
            for part in parts {
                match syn::parse2(joined(part)) {
                    Ok(field) => fields.push(field),
                    Err(_) => return Err(Problem::New("takes Rust field names, without quotes")),
                }
            }
            Value::Fields(fields)
        }
        (Form::Fields, _) => return Err(Problem::New("needs two fields or more")),
        (Form::Markers(place), [_, ..]) => {
            Value::Nested(Attrs::nested(parts, SYNTAX, place, errors))
        }
        (Form::At, [path, markers @ ..]) if !markers.is_empty() => match text(joined(path)) {
            Ok(path) => Value::At(path, Attrs::nested(markers, SYNTAX, KeyPlace::At, errors)),
            Err(_) => return Err(Problem::New("starts with a path")),
        },
        (Form::Arguments(table, required), _) => {
            let arguments = Attrs::nested(parts, table, KeyPlace::Argument, errors);
            for syntax in &table[..required] {
                if arguments.lacks(syntax.key) {
                    return Err(Problem::New("lacks a required argument"));
                } else if arguments.get(syntax.key).is_none() {
                    return Err(Problem::AlreadyReported);
                }
            }
            Value::Nested(arguments)
        }
        _ => return Err(MALFORMED),
    })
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
        Some(_) => Err(Problem::New("takes a string")),
        None if inside(&tokens, Delimiter::Bracket).is_some() => {
            Err(Problem::New("takes one string"))
        }
        None => expression(tokens),
    }
}

/// What is between the delimiters, if the tokens are one such group.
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
        Err(Problem::New("is not followed by one expression; is a comma missing?"))
    }
}
