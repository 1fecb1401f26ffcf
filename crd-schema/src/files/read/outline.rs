//! Where each value of a document is written. Only a finding needs this, so it is a second pass.

use std::collections::HashMap;
use std::ops::Range;

use super::token::{Token, Tokens};
use super::{RawDocument, Text};
use crate::model::{Path, Step};

/// The bytes of one document's keys and values.
pub(super) struct Outline {
    /// The first is the document's own. An alias is its anchor's node again.
    nodes: Vec<WrittenValue>,
}

struct WrittenValue {
    span: Range<usize>,
    children: Children,
}

enum Children {
    None,
    List(Vec<usize>),
    Map(HashMap<String, WrittenEntry>),
}

#[derive(Clone)]
struct WrittenEntry {
    key: Range<usize>,
    node: usize,
}

/// A list or map that has not ended, with the key whose value comes next. `<<` has no name.
struct OpenCollection {
    node: usize,
    key: Option<(Option<String>, Range<usize>)>,
}

impl Text {
    /// The outline of a document that [`parse`](Self::parse) accepts.
    pub(super) fn outline(&self, document: &RawDocument) -> Outline {
        let mut outline = Outline { nodes: Vec::new() };
        let mut open: Vec<OpenCollection> = Vec::new();
        let mut anchored = HashMap::new();
        let Ok(mut tokens) = Tokens::new(self.as_str(), document) else { return outline };
        while let Ok(Some((token, span))) = tokens.next() {
            let fresh = outline.nodes.len();
            if let Token::Scalar(_, Some(id)) | Token::List(Some(id)) | Token::Map(Some(id)) = token
            {
                anchored.insert(id, fresh);
            }
            let children = match token {
                Token::List(_) => Children::List(Vec::new()),
                Token::Map(_) => Children::Map(HashMap::new()),
                _ => Children::None,
            };
            outline.nodes.push(WrittenValue { span: span.clone(), children });
            let (node, name) = match token {
                Token::List(_) | Token::Map(_) => {
                    open.push(OpenCollection { node: fresh, key: None });
                    continue;
                }
                Token::End => (open.pop().map_or(fresh, |ended| ended.node), None),
                Token::Alias(id) => (anchored.get(&id).copied().unwrap_or(fresh), None),
                Token::Scalar(scalar, _) => (fresh, scalar.into_key().ok()),
                Token::Merge => (fresh, None),
            };
            if let Some(parent) = open.last_mut() {
                outline.attach(parent, node, name, span);
            }
        }
        outline
    }
}

impl Outline {
    fn attach(
        &mut self,
        parent: &mut OpenCollection,
        node: usize,
        name: Option<String>,
        span: Range<usize>,
    ) {
        let entries = match parent.key.take() {
            Some((Some(name), key)) => vec![(name, WrittenEntry { key, node })],
            Some((None, _)) => self.merged_entries(node),
            None => {
                match &mut self.nodes[parent.node].children {
                    Children::List(items) => items.push(node),
                    _ => parent.key = Some((name, span)),
                }
                return;
            }
        };
        if let Children::Map(known) = &mut self.nodes[parent.node].children {
            known.extend(entries);
        }
    }

    fn merged_entries(&self, node: usize) -> Vec<(String, WrittenEntry)> {
        let sources = match &self.nodes[node].children {
            Children::List(items) => items.as_slice(),
            _ => std::slice::from_ref(&node),
        };
        let maps = sources.iter().rev().filter_map(|source| match &self.nodes[*source].children {
            Children::Map(entries) => Some(entries.clone()),
            _ => None,
        });
        maps.flatten().collect()
    }

    /// The bytes to underline for a path in an object: a key with its scalar, or the key of a map
    /// or list. For a path that is not in the document, those of the nearest parent that is.
    pub(super) fn find(&self, object: &Path, path: &Path) -> Range<usize> {
        let Some((key, node)) = self.follow(object, path).last() else { return 0..0 };
        match (key, &node.children) {
            (Some(key), Children::None) if key.end <= node.span.start => key.start..node.span.end,
            (Some(key), _) => key.clone(),
            (None, Children::Map(entries)) => {
                let own = entries.values().filter(|entry| entry.key.start >= node.span.start);
                let first = own.map(|entry| &entry.key).min_by_key(|key| key.start);
                first.unwrap_or(&node.span).clone()
            }
            (None, _) => node.span.clone(),
        }
    }

    pub(super) fn has(&self, object: &Path, path: &Path) -> bool {
        self.follow(object, path).count() > object.steps().len() + path.steps().len()
    }

    /// The document's node and those along the way, each with its key, as far as they exist.
    fn follow<'a>(
        &'a self,
        object: &'a Path,
        path: &'a Path,
    ) -> impl Iterator<Item = (Option<&'a Range<usize>>, &'a WrittenValue)> {
        let mut steps = object.steps().iter().chain(path.steps());
        std::iter::successors(self.nodes.first().map(|top| (None, top)), move |(_, node)| {
            match (&node.children, steps.next()?) {
                (Children::Map(entries), Step::Key(name)) => {
                    entries.get(name).map(|entry| (Some(&entry.key), &self.nodes[entry.node]))
                }
                (Children::List(items), Step::Index(index)) => {
                    items.get(*index).map(|item| (None, &self.nodes[*item]))
                }
                _ => None,
            }
        })
    }
}
