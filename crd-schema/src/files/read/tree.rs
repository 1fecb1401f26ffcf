//! Builds one document's value, with aliases and merge keys expanded.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::scalar::Scalar;
use super::token::{Anchor, MAX_NESTING, Token, Tokens, too_deep};
use super::{RawDocument, Text};
use crate::model::{Code, Diagnostic, Json};

/// Copies for anchors and aliases may weigh this many times the document's own size...
const EXPANSION_FACTOR: usize = 200;
/// ...and never more than this.
const MAX_EXPANSION: usize = 16 << 20;
/// A value weighs this much, and the bytes of its text.
const VALUE_WEIGHT: usize = 16;

impl Text {
    /// The value of one of this text's documents. One with only comments is null.
    pub(super) fn parse(&self, document: &RawDocument) -> Result<Json, Diagnostic> {
        let allowance = document.size().saturating_mul(EXPANSION_FACTOR).min(MAX_EXPANSION);
        let mut builder = Builder { allowance, ..Builder::default() };
        let mut tokens = Tokens::new(self.as_str(), document)?;
        while let Some((token, span)) = tokens.next()? {
            if matches!(token, Token::List(_) | Token::Map(_)) && builder.wants_key() {
                return Err(tokens.or_cause(nested_key(span)));
            }
            builder.take(token, span)?;
        }
        Ok(builder.document)
    }
}

/// A finished value, with what a copy of it counts against the limits.
#[derive(Clone)]
struct Subtree {
    value: Json,
    weight: usize,
    height: usize,
}

/// A list or map that has not ended yet.
struct OpenCollection {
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
    open: Vec<OpenCollection>,
    anchored: HashMap<usize, Subtree>,
    /// The weight that copies may still add.
    allowance: usize,
    document: Json,
}

impl Builder {
    fn wants_key(&self) -> bool {
        matches!(
            self.open.last(),
            Some(OpenCollection { content: Content::Map(Map { key: None, .. }), .. })
        )
    }

    fn take(&mut self, token: Token, span: Range<usize>) -> Result<(), Diagnostic> {
        let not_json = |why: String| {
            Diagnostic::error(Code::YamlNotJson, why).at_bytes(span.clone()).with_help("quote it")
        };
        let (subtree, anchor) = match token {
            Token::List(anchor) => return self.begin(Content::List(Vec::new()), anchor, span),
            Token::Map(anchor) => return self.begin(Content::Map(Map::default()), anchor, span),
            Token::Merge if self.wants_key() => {
                self.set_key(Key::Merge, span);
                return Ok(());
            }
            Token::Merge => (Subtree::leaf("<<".into()), None),
            Token::Scalar(scalar, anchor) if self.wants_key() => {
                (Subtree::leaf(Json::String(scalar.into_key().map_err(not_json)?)), anchor)
            }
            Token::Scalar(scalar, anchor) => {
                (Subtree::leaf(scalar.into_value().map_err(not_json)?), anchor)
            }
            Token::Alias(anchor) => (self.expand(anchor, &span)?, None),
            Token::End => match self.open.pop() {
                Some(open) => open.finish(),
                None => return Ok(()),
            },
        };
        if let Some(anchor) = anchor {
            spend(&mut self.allowance, subtree.weight, &span)?;
            self.anchored.insert(anchor, subtree.clone());
        }
        self.place(subtree, span)
    }

    fn begin(
        &mut self,
        content: Content,
        anchor: Anchor,
        span: Range<usize>,
    ) -> Result<(), Diagnostic> {
        if self.open.len() >= MAX_NESTING {
            return Err(too_deep(span));
        }
        self.open.push(OpenCollection { content, anchor, weight: VALUE_WEIGHT, height: 1 });
        Ok(())
    }

    fn expand(&mut self, anchor: usize, span: &Range<usize>) -> Result<Subtree, Diagnostic> {
        let subtree = self.anchored.get(&anchor).ok_or_else(|| {
            Diagnostic::error(Code::YamlNotJson, "this alias stands inside its own anchor")
                .at_bytes(span.clone())
                .with_help("a manifest cannot contain itself; write the inner value out")
        })?;
        if self.open.len() + subtree.height > MAX_NESTING {
            return Err(too_deep(span.clone()));
        }
        spend(&mut self.allowance, subtree.weight, span)?;
        Ok(subtree.clone())
    }

    fn set_key(&mut self, key: Key, span: Range<usize>) {
        if let Some(OpenCollection { content: Content::Map(map), .. }) = self.open.last_mut() {
            map.key = Some((key, span));
        }
    }

    fn place(&mut self, subtree: Subtree, span: Range<usize>) -> Result<(), Diagnostic> {
        let Some(parent) = self.open.last_mut() else {
            self.document = subtree.value;
            return Ok(());
        };
        parent.weight += subtree.weight;
        parent.height = parent.height.max(subtree.height + 1);
        match &mut parent.content {
            Content::List(items) => items.push(subtree.value),
            Content::Map(map) => match map.key.take() {
                Some((Key::Name(name), span)) => map.insert(name, subtree.value, span)?,
                Some((Key::Merge, span)) => map.merge(subtree.value, span)?,
                None => map.key = Some((Key::Name(key_of(subtree.value, &span)?), span)),
            },
        }
        Ok(())
    }
}

impl Subtree {
    fn leaf(value: Json) -> Self {
        Self { weight: VALUE_WEIGHT + value.as_str().map_or(0, str::len), height: 0, value }
    }
}

impl OpenCollection {
    fn finish(self) -> (Subtree, Anchor) {
        let value = match self.content {
            Content::List(items) => Json::Array(items),
            Content::Map(Map { mut written, merged, .. }) => {
                written.extend(merged);
                Json::Object(written)
            }
        };
        (Subtree { value, weight: self.weight, height: self.height }, self.anchor)
    }
}

impl Map {
    fn insert(&mut self, name: String, value: Json, span: Range<usize>) -> Result<(), Diagnostic> {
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
                Err(Diagnostic::error(Code::RepeatedKey, message).at_bytes(span).with_help(help))
            }
        }
    }

    /// Against the YAML specification, kubectl lets `<<` replace the keys written before it.
    fn merge(&mut self, value: Json, span: Range<usize>) -> Result<(), Diagnostic> {
        let sources = match value {
            Json::Array(items) => items,
            single => vec![single],
        };
        for source in sources.into_iter().rev() {
            let Json::Object(entries) = source else {
                return Err(Diagnostic::error(
                    Code::YamlSyntax,
                    "`<<` merges a map or a list of maps",
                )
                .at_bytes(span)
                .with_help("write `<<: *name`, with `&name` on a map"));
            };
            self.merged.extend(entries);
        }
        Ok(())
    }
}

/// Only an alias brings a key that is not text yet.
fn key_of(value: Json, span: &Range<usize>) -> Result<String, Diagnostic> {
    let scalar = match value {
        Json::String(text) => return Ok(text),
        Json::Null => Scalar::Null,
        Json::Bool(flag) => Scalar::Bool(flag),
        Json::Integer(integer) => Scalar::Integer(integer.into()),
        Json::Float(float) => Scalar::Float(float),
        Json::Array(_) | Json::Object(_) => return Err(nested_key(span.clone())),
    };
    scalar
        .into_key()
        .map_err(|why| Diagnostic::error(Code::YamlNotJson, why).at_bytes(span.clone()))
}

fn nested_key(span: Range<usize>) -> Diagnostic {
    Diagnostic::error(Code::YamlNotJson, "a map or a list cannot be a key")
        .at_bytes(span)
        .with_help("quote text that starts with `{` or `[`")
}

fn spend(allowance: &mut usize, weight: usize, span: &Range<usize>) -> Result<(), Diagnostic> {
    *allowance = allowance.checked_sub(weight).ok_or_else(|| {
        let limit = format!("{EXPANSION_FACTOR} times its size or {} MiB", MAX_EXPANSION >> 20);
        let message = format!("aliases expand the document by more than {limit}");
        Diagnostic::error(Code::AliasExpansion, message)
            .at_bytes(span.clone())
            .with_help("use fewer aliases of aliases")
    })?;
    Ok(())
}
