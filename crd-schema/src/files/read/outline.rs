//! Where each value of a document is written. Only a finding needs this, so it is a second pass.

use std::collections::HashMap;
use std::ops::Range;

use super::scalar::Scalar;
use super::token::{Spanned, Token, Tokens};
use crate::model::{Diagnostic, Path, Step};

/// The bytes of one value's keys and parts.
pub(super) struct Outline {
    /// The first is the value's own. An alias is its anchor's node again.
    nodes: Vec<WrittenValue>,
}

struct WrittenValue {
    /// A scalar, or the first key of a map, or the start of a list.
    span: Range<usize>,
    children: Children,
}

enum Children {
    None,
    List(Box<[usize]>),
    /// Sorted by name.
    Map(Box<[WrittenEntry]>),
}

#[derive(Clone)]
struct WrittenEntry {
    name: Box<str>,
    key: Range<usize>,
    node: usize,
}

struct Outliner<'a> {
    tokens: Tokens<'a>,
    nodes: Vec<WrittenValue>,
    anchored: HashMap<&'a str, usize>,
}

impl<'a> Outliner<'a> {
    /// Gives the position of the value's node.
    fn value(&mut self, (token, span): Spanned<'a>) -> Result<usize, Diagnostic> {
        let node = self.nodes.len();
        match token {
            Token::Alias(name) if self.anchored.contains_key(name) => {
                return Ok(self.anchored[name]);
            }
            Token::Scalar(_, Some(name)) | Token::List(Some(name)) | Token::Map(Some(name)) => {
                self.anchored.insert(name, node);
            }
            _ => {}
        }
        self.nodes.push(WrittenValue { span, children: Children::None });
        self.nodes[node].children = match token {
            Token::List(_) => {
                let mut items = Vec::new();
                while let Some(first) = self.tokens.entry()? {
                    items.push(self.value(first)?);
                }
                Children::List(items.into())
            }
            Token::Map(_) => Children::Map(self.entries(node)?.into()),
            _ => Children::None,
        };
        Ok(node)
    }

    fn entries(&mut self, map: usize) -> Result<Vec<WrittenEntry>, Diagnostic> {
        let (mut entries, mut first_key) = (Vec::new(), None);
        while let Some((token, key)) = self.tokens.entry()? {
            first_key.get_or_insert(key.clone());
            let first = self.tokens.next()?;
            let node = self.value(first)?;
            match token {
                Token::Scalar(Scalar::Merge, _) => {
                    entries.extend(self.merged_entries(node).cloned())
                }
                Token::Scalar(scalar, _) => {
                    let name = scalar.into_key().unwrap_or_default().into();
                    entries.push(WrittenEntry { name, key, node });
                }
                _ => {}
            }
        }
        if let Some(key) = first_key {
            self.nodes[map].span = key;
        }
        // Of one name, the last counts.
        entries.reverse();
        entries.sort_by(|one, other| one.name.cmp(&other.name));
        entries.dedup_by(|one, other| one.name == other.name);
        Ok(entries)
    }

    fn merged_entries(&self, node: usize) -> impl Iterator<Item = &WrittenEntry> {
        let listed = match &self.nodes[node].children {
            Children::List(items) => &items[..],
            _ => &[],
        };
        let sources = listed.iter().rev().copied().chain([node]);
        sources.flat_map(|source| match &self.nodes[source].children {
            Children::Map(entries) => &entries[..],
            _ => &[],
        })
    }
}

impl Outline {
    /// Of the next value, which was built before and so has no fault.
    pub(super) fn of(tokens: Tokens<'_>) -> Self {
        let mut outliner = Outliner { tokens, nodes: Vec::new(), anchored: HashMap::new() };
        drop(outliner.tokens.next().and_then(|first| outliner.value(first)));
        Self { nodes: outliner.nodes }
    }

    /// Every path leads to `span`.
    pub(super) fn of_start(span: Range<usize>) -> Self {
        Self { nodes: vec![WrittenValue { span, children: Children::None }] }
    }

    /// The bytes to underline for a path in an object: a key with its scalar, or the key of a map
    /// or list. For a path that is not in the document, those of the nearest parent that is.
    pub(super) fn find(&self, object: &Path, path: &Path) -> Range<usize> {
        let Some((key, node)) = self.follow(object, path).last() else { return 0..0 };
        match (key, &node.children) {
            (Some(key), Children::None) if key.end <= node.span.start => key.start..node.span.end,
            (Some(key), _) => key.clone(),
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
                    let entry = &entries
                        [entries.binary_search_by_key(&&**name, |entry| &entry.name).ok()?];
                    Some((Some(&entry.key), &self.nodes[entry.node]))
                }
                (Children::List(items), Step::Index(index)) => {
                    items.get(*index).map(|item| (None, &self.nodes[*item]))
                }
                _ => None,
            }
        })
    }
}
