//! Builds one document's value, with aliases and merge keys expanded.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::scalar::Scalar;
use super::token::{Anchor, MAX_NESTING, Token, Tokens, too_deep};
use super::{Flaw, Piece, Text};
use crate::model::{Code, Json};

/// Copies for anchors and aliases may weigh this many times the document's own size...
const EXPANSION_FACTOR: usize = 200;
/// ...and never more than this.
const MAX_EXPANSION: usize = 16 << 20;
/// A value weighs this much, and the bytes of its text.
const VALUE_WEIGHT: usize = 16;

impl Text {
    /// The document in a piece of this text. One with only comments is null.
    pub(crate) fn parse(&self, piece: &Piece) -> Result<Json, Flaw> {
        let allowance = piece.size().saturating_mul(EXPANSION_FACTOR).min(MAX_EXPANSION);
        let mut builder = Builder { allowance, ..Builder::default() };
        let mut tokens = Tokens::new(self.as_str(), piece)?;
        while let Some((token, span)) = tokens.next()? {
            if matches!(token, Token::List(_) | Token::Map(_)) && builder.wants_key() {
                return Err(tokens.or_cause(nested_key(span)));
            }
            builder.take(token, span)?;
        }
        Ok(builder.document)
    }
}

#[derive(Clone)]
struct Node {
    value: Json,
    weight: usize,
    height: usize,
}

/// A list or map that has not ended yet.
struct Open {
    content: Content,
    anchor: Anchor,
    weight: usize,
    height: usize,
}

enum Content {
    List(Vec<Json>),
    Map(Map),
}

#[derive(Default)]
struct Map {
    written: BTreeMap<String, Json>,
    /// Entries from `<<`, which a key after it may replace.
    merged: BTreeMap<String, Json>,
    /// The key whose value comes next.
    key: Option<(Key, Range<usize>)>,
}

enum Key {
    Name(String),
    Merge,
}

#[derive(Default)]
struct Builder {
    open: Vec<Open>,
    anchored: HashMap<usize, Node>,
    /// The weight that copies may still add.
    allowance: usize,
    document: Json,
}

impl Builder {
    fn wants_key(&self) -> bool {
        matches!(self.open.last(), Some(Open { content: Content::Map(Map { key: None, .. }), .. }))
    }

    fn take(&mut self, token: Token, span: Range<usize>) -> Result<(), Flaw> {
        let not_json =
            |why: String| Flaw::new(Code::YamlNotJson, span.clone(), why).with_help("quote it");
        let (node, anchor) = match token {
            Token::List(anchor) => return self.begin(Content::List(Vec::new()), anchor, span),
            Token::Map(anchor) => return self.begin(Content::Map(Map::default()), anchor, span),
            Token::Merge if self.wants_key() => {
                self.set_key(Key::Merge, span);
                return Ok(());
            }
            Token::Merge => (Node::leaf("<<".into()), None),
            Token::Scalar(scalar, anchor) if self.wants_key() => {
                (Node::leaf(Json::String(scalar.into_key().map_err(not_json)?)), anchor)
            }
            Token::Scalar(scalar, anchor) => {
                (Node::leaf(scalar.into_value().map_err(not_json)?), anchor)
            }
            Token::Alias(anchor) => (self.expand(anchor, &span)?, None),
            Token::End => match self.open.pop() {
                Some(open) => open.finish(),
                None => return Ok(()),
            },
        };
        if let Some(anchor) = anchor {
            spend(&mut self.allowance, node.weight, &span)?;
            self.anchored.insert(anchor, node.clone());
        }
        self.place(node, span)
    }

    fn begin(&mut self, content: Content, anchor: Anchor, span: Range<usize>) -> Result<(), Flaw> {
        if self.open.len() >= MAX_NESTING {
            return Err(too_deep(span));
        }
        self.open.push(Open { content, anchor, weight: VALUE_WEIGHT, height: 1 });
        Ok(())
    }

    fn expand(&mut self, anchor: usize, span: &Range<usize>) -> Result<Node, Flaw> {
        let node = self.anchored.get(&anchor).ok_or_else(|| {
            Flaw::new(Code::YamlNotJson, span.clone(), "this alias stands inside its own anchor")
                .with_help("a manifest cannot contain itself; write the inner value out")
        })?;
        if self.open.len() + node.height > MAX_NESTING {
            return Err(too_deep(span.clone()));
        }
        spend(&mut self.allowance, node.weight, span)?;
        Ok(node.clone())
    }

    fn set_key(&mut self, key: Key, span: Range<usize>) {
        if let Some(Open { content: Content::Map(map), .. }) = self.open.last_mut() {
            map.key = Some((key, span));
        }
    }

    fn place(&mut self, node: Node, span: Range<usize>) -> Result<(), Flaw> {
        let Some(parent) = self.open.last_mut() else {
            self.document = node.value;
            return Ok(());
        };
        parent.weight += node.weight;
        parent.height = parent.height.max(node.height + 1);
        match &mut parent.content {
            Content::List(items) => items.push(node.value),
            Content::Map(map) => match map.key.take() {
                Some((Key::Name(name), span)) => map.insert(name, node.value, span)?,
                Some((Key::Merge, span)) => map.merge(node.value, span)?,
                None => map.key = Some((Key::Name(key_of(node.value, &span)?), span)),
            },
        }
        Ok(())
    }
}

impl Node {
    fn leaf(value: Json) -> Self {
        Self { weight: VALUE_WEIGHT + value.as_str().map_or(0, str::len), height: 0, value }
    }
}

impl Open {
    fn finish(self) -> (Node, Anchor) {
        let value = match self.content {
            Content::List(items) => Json::Array(items),
            Content::Map(Map { mut written, merged, .. }) => {
                written.extend(merged);
                Json::Object(written)
            }
        };
        (Node { value, weight: self.weight, height: self.height }, self.anchor)
    }
}

impl Map {
    fn insert(&mut self, name: String, value: Json, span: Range<usize>) -> Result<(), Flaw> {
        self.merged.remove(&name);
        match self.written.entry(name) {
            Entry::Vacant(slot) => {
                slot.insert(value);
                Ok(())
            }
            Entry::Occupied(slot) => {
                let help = match slot.key().as_str() {
                    "apiVersion" | "kind" => "if a new manifest starts here, put `---` before it",
                    "true" | "false" => {
                        "quote keys like `y`, `n` and `on`: bare, they are booleans"
                    }
                    _ => "remove one: kubectl would keep the last and drop the other unseen",
                };
                let message = format!("the key `{}` is repeated", slot.key().escape_debug());
                Err(Flaw::new(Code::RepeatedKey, span, message).with_help(help))
            }
        }
    }

    /// Against the YAML specification, kubectl lets `<<` replace the keys written before it.
    fn merge(&mut self, value: Json, span: Range<usize>) -> Result<(), Flaw> {
        let sources = match value {
            Json::Array(items) => items,
            single => vec![single],
        };
        for source in sources.into_iter().rev() {
            let Json::Object(entries) = source else {
                return Err(Flaw::new(
                    Code::YamlSyntax,
                    span,
                    "`<<` merges a map or a list of maps",
                )
                .with_help("write `<<: *name`, with `&name` on a map"));
            };
            self.merged.extend(entries);
        }
        Ok(())
    }
}

/// Only an alias brings a key that is not text yet.
fn key_of(value: Json, span: &Range<usize>) -> Result<String, Flaw> {
    let scalar = match value {
        Json::String(text) => return Ok(text),
        Json::Null => Scalar::Null,
        Json::Bool(flag) => Scalar::Bool(flag),
        Json::Integer(integer) => Scalar::Integer(integer.into()),
        Json::Float(float) => Scalar::Float(float),
        Json::Array(_) | Json::Object(_) => return Err(nested_key(span.clone())),
    };
    scalar.into_key().map_err(|why| Flaw::new(Code::YamlNotJson, span.clone(), why))
}

fn nested_key(span: Range<usize>) -> Flaw {
    Flaw::new(Code::YamlNotJson, span, "a map or a list cannot be a key")
        .with_help("quote text that starts with `{` or `[`")
}

fn spend(allowance: &mut usize, weight: usize, span: &Range<usize>) -> Result<(), Flaw> {
    *allowance = allowance.checked_sub(weight).ok_or_else(|| {
        let limit = format!("{EXPANSION_FACTOR} times its size or {} MiB", MAX_EXPANSION >> 20);
        let message = format!("aliases expand the document by more than {limit}");
        Flaw::new(Code::AliasExpansion, span.clone(), message)
            .with_help("use fewer aliases of aliases")
    })?;
    Ok(())
}
