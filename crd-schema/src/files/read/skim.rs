//! Reads a value without building it, for its size and for what kind of object it is.

use std::collections::BTreeMap;
use std::ops::Range;

use super::scalar::Scalar;
use super::token::{Spanned, Token, Tokens, check_depth};
use crate::go::go_string_size;
use crate::model::{Diagnostic, Json, MAX_REQUEST_BYTES};

/// The fields that tell what an object is. All but `metadata` are kept only if they are text.
const HEAD: [&str; 7] = ["apiVersion", "items", "kind", "metadata", "name", "namespace", "spec"];

#[derive(Default)]
pub(super) struct Skimmed {
    /// The least that it takes as JSON. Numbers and aliases count as one byte.
    pub(super) bytes: usize,
    /// The value, cut down to the [`HEAD`].
    pub(super) head: Json,
    /// Its first token.
    pub(super) span: Range<usize>,
    pub(super) items: Option<Items>,
}

/// The list that a document's key `items` holds.
#[derive(Default)]
pub(super) struct Items {
    pub(super) bytes: usize,
    /// Those that fit in no request, by their position.
    pub(super) oversize: BTreeMap<usize, Skimmed>,
}

/// What is kept of a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Document,
    Object,
    Metadata,
    Other,
}

pub(super) fn fits_a_request(bytes: usize) -> bool {
    bytes as u64 <= MAX_REQUEST_BYTES
}

/// `depth` is the number of maps and lists around the value.
pub(super) fn skim<'a>(
    tokens: &mut Tokens<'a>,
    (token, span): Spanned<'a>,
    role: Role,
    depth: usize,
) -> Result<Skimmed, Diagnostic> {
    let mut skimmed = Skimmed { bytes: 1, span, ..Skimmed::default() };
    match token {
        Token::Scalar(Scalar::Text(text), _) => {
            (skimmed.bytes, skimmed.head) = (go_string_size(&text), Json::String(text));
        }
        Token::List(_) => {
            skimmed.bytes = list(tokens, &skimmed.span, Role::Other, depth)?.bytes;
            skimmed.head = Json::Array(Vec::new());
        }
        Token::Map(_) => map(tokens, &mut skimmed, role, depth)?,
        Token::Scalar(..) | Token::Alias(_) | Token::End => {}
    }
    Ok(skimmed)
}

fn list(
    tokens: &mut Tokens<'_>,
    span: &Range<usize>,
    role: Role,
    depth: usize,
) -> Result<Items, Diagnostic> {
    check_depth(depth + 1, span)?;
    let (mut items, mut position) = (Items { bytes: 1, ..Items::default() }, 0);
    while let Some(first) = tokens.entry()? {
        let item = skim(tokens, first, role, depth + 1)?;
        items.bytes += item.bytes + ",".len();
        if !fits_a_request(item.bytes) {
            items.oversize.insert(position, item);
        }
        position += 1;
    }
    Ok(items)
}

fn map(
    tokens: &mut Tokens<'_>,
    whole: &mut Skimmed,
    role: Role,
    depth: usize,
) -> Result<(), Diagnostic> {
    check_depth(depth + 1, &whole.span)?;
    let mut head = BTreeMap::new();
    while let Some(first) = tokens.entry()? {
        let key = skim(tokens, first, Role::Other, depth + 1)?;
        let name = key.head.as_str().filter(|_| role != Role::Other).unwrap_or_default();
        whole.bytes += key.bytes + ":,".len();
        match tokens.next()? {
            (Token::List(None), span) if role == Role::Document && name == "items" => {
                let items = list(tokens, &span, Role::Object, depth + 1)?;
                whole.bytes += items.bytes;
                whole.items = Some(items);
                head.insert(name.to_owned(), Json::Array(Vec::new()));
            }
            first => {
                let inner = if name == "metadata" { Role::Metadata } else { Role::Other };
                let value = skim(tokens, first, inner, depth + 1)?;
                whole.bytes += value.bytes;
                if HEAD.contains(&name) {
                    head.insert(name.to_owned(), value.head);
                }
            }
        }
    }
    whole.head = Json::Object(head);
    Ok(())
}
