//! Builds values from tokens, with aliases and merge keys expanded.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;

use super::anchors::{Anchors, Node};
use super::scalar::Scalar;
use super::token::{Spanned, Token, Tokens, check_depth, nested_key};
use crate::model::{Code, Diagnostic, Json};

pub(super) struct Builder<'a> {
    pub(super) tokens: Tokens<'a>,
    anchors: Anchors<'a>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(tokens: Tokens<'a>, document_bytes: usize) -> Self {
        Self { tokens, anchors: Anchors::of_document(document_bytes) }
    }

    /// The value of the whole document. One with only comments is null.
    pub(super) fn document(mut self) -> Result<Json, Diagnostic> {
        let value = self.next_value(0)?;
        self.tokens.next().map(|_| value)
    }

    /// `depth` is the number of maps and lists around the value.
    pub(super) fn next_value(&mut self, depth: usize) -> Result<Json, Diagnostic> {
        let first = self.tokens.next()?;
        self.value(first, depth)
    }

    pub(super) fn value(&mut self, first: Spanned<'a>, depth: usize) -> Result<Json, Diagnostic> {
        let span = first.1.clone();
        match self.node(first, depth)? {
            Node::Scalar(scalar) => scalar.into_value().map_err(|why| not_json(why, span)),
            Node::Collection(value) => Ok(value),
        }
    }

    pub(super) fn key(&mut self, first: Spanned<'a>, depth: usize) -> Result<String, Diagnostic> {
        let span = first.1.clone();
        if matches!(first.0, Token::List(_) | Token::Map(_)) {
            return Err(self.tokens.or_cause(nested_key(span)));
        }
        match self.node(first, depth)? {
            Node::Scalar(scalar) => scalar.into_key().map_err(|why| not_json(why, span)),
            Node::Collection(_) => Err(nested_key(span)),
        }
    }

    fn node(&mut self, (token, span): Spanned<'a>, depth: usize) -> Result<Node, Diagnostic> {
        let anchor = match token {
            Token::Scalar(_, anchor) | Token::List(anchor) | Token::Map(anchor) => anchor,
            Token::Alias(_) | Token::End => None,
        };
        let anchor = anchor.map(|name| (name, self.anchors.open(name, &span)));
        let node = match token {
            Token::Alias(name) => return self.anchors.copy(name, depth, &span),
            Token::Scalar(scalar, _) => Node::Scalar(scalar),
            Token::End => Node::Scalar(Scalar::Null),
            Token::List(_) | Token::Map(_) => {
                check_depth(depth + 1, &span)?;
                let read = if matches!(token, Token::List(_)) { Self::list } else { Self::map };
                Node::Collection(read(self, depth + 1)?)
            }
        };
        self.anchors.count(if let Node::Scalar(Scalar::Text(text)) = &node {
            text.len()
        } else {
            0
        });
        if let Some((name, before)) = anchor {
            self.anchors.close(name, before, &node, &span)?;
        }
        Ok(node)
    }

    fn list(&mut self, depth: usize) -> Result<Json, Diagnostic> {
        let mut items = Vec::new();
        while let Some(first) = self.tokens.entry()? {
            items.push(self.value(first, depth)?);
        }
        Ok(Json::Array(items))
    }

    fn map(&mut self, depth: usize) -> Result<Json, Diagnostic> {
        // A key after `<<` may replace what was merged, so those entries are kept apart.
        let (mut written, mut merged) = (BTreeMap::new(), BTreeMap::new());
        while let Some(first) = self.tokens.entry()? {
            let (is_merge, span) =
                (matches!(first.0, Token::Scalar(Scalar::Merge, _)), first.1.clone());
            let name = self.key(first, depth)?;
            if is_merge {
                self.merge(&mut merged, depth, span)?;
                continue;
            }
            merged.remove(&name);
            match written.entry(name) {
                Entry::Vacant(slot) => drop(slot.insert(self.next_value(depth)?)),
                Entry::Occupied(slot) => return Err(repeated_key(slot.key(), span)),
            }
        }
        // Against the YAML specification, kubectl lets `<<` replace the keys written before it.
        written.extend(merged);
        Ok(Json::Object(written))
    }

    fn merge(
        &mut self,
        merged: &mut BTreeMap<String, Json>,
        depth: usize,
        span: Range<usize>,
    ) -> Result<(), Diagnostic> {
        let first = self.tokens.next()?;
        let is_written_out = matches!(first.0, Token::List(_));
        let sources = match self.value(first, depth)? {
            Json::Array(items) if is_written_out => items,
            single => vec![single],
        };
        for source in sources.into_iter().rev() {
            let Json::Object(entries) = source else {
                let message = "`<<` merges a map, or maps that are listed right after it";
                return Err(Diagnostic::error(Code::YamlSyntax, message)
                    .at_bytes(span)
                    .with_help("write `<<: *a` or `<<: [*a, *b]`, with each anchor on a map"));
            };
            merged.extend(entries);
        }
        Ok(())
    }
}

fn not_json(why: &str, span: Range<usize>) -> Diagnostic {
    Diagnostic::error(Code::YamlNotJson, why).at_bytes(span).with_help("quote it")
}

pub(super) fn repeated_key(name: &str, span: Range<usize>) -> Diagnostic {
    let help = match name {
        "apiVersion" | "kind" => "if a new manifest starts here, put `---` before it",
        "true" | "false" => "quote keys like `y`, `n` and `on`: bare, they are booleans",
        _ => "remove one: kubectl would keep the last and silently drop the other",
    };
    let message = format!("the key `{}` is repeated", name.escape_debug());
    Diagnostic::error(Code::RepeatedKey, message).at_bytes(span).with_help(help)
}
