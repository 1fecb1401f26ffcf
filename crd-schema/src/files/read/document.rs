//! The objects of one document, one after another, so that a large `List` is never built whole.

use std::collections::{BTreeMap, HashSet};

use super::object::{ItemType, Object};
use super::scalar::Scalar;
use super::skim::{Role, Skimmed, fits_a_request, skim};
use super::token::{Token, Tokens};
use super::tree::{Builder, repeated_key};
use super::{RawDocument, Site, Text};
use crate::model::{Diagnostic, Json};

/// A longer document is measured before it is built, since small maps take a hundred times their text.
const MEASURED_BYTES: usize = 1 << 20;

/// How many maps and lists are around an item of a `List`.
const ITEM_DEPTH: usize = 2;

/// Ends after the first error.
pub(crate) struct Objects<'a> {
    text: &'a Text,
    /// Those that are built, last first.
    built: Vec<Object<'a>>,
    unread: Unread<'a>,
    last_bytes: usize,
}

enum Unread<'a> {
    Document(&'a RawDocument),
    /// A document that is known to be no large `List`, and to fit in a request.
    Measured(&'a RawDocument),
    Fault(Diagnostic),
    Items(Box<LargeList<'a>>),
    Nothing,
}

struct LargeList<'a> {
    builder: Builder<'a>,
    item_type: ItemType,
    keys: HashSet<String>,
    oversize: BTreeMap<usize, Skimmed>,
    position: usize,
}

impl Text {
    /// The document itself, the items of a `List`, or nothing if it is empty.
    pub(crate) fn objects<'a>(&'a self, document: &'a RawDocument) -> Objects<'a> {
        Objects { text: self, built: Vec::new(), unread: Unread::Document(document), last_bytes: 0 }
    }
}

impl<'a> Iterator for Objects<'a> {
    type Item = Result<Object<'a>, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(mut object) = self.built.pop() {
                match object.take_items() {
                    Some(items) => self.built.extend(items.into_iter().rev()),
                    None => return Some(Ok(object)),
                }
                continue;
            }
            let read = match std::mem::replace(&mut self.unread, Unread::Nothing) {
                Unread::Document(document) => self.measure(document),
                Unread::Measured(document) => self.build(document),
                Unread::Fault(fault) => Err(fault),
                Unread::Items(list) => self.read_item(list),
                Unread::Nothing => return None,
            };
            if let Err(error) = read {
                return Some(Err(self.text.locate(error)));
            }
        }
    }
}

impl<'a> Objects<'a> {
    /// Whether the objects will be read one by one. Finding that out builds none.
    pub(crate) fn start_if_large_list(&mut self) -> bool {
        if let Unread::Document(document) = self.unread
            && let Err(fault) = self.measure(document)
        {
            self.unread = Unread::Fault(fault);
        }
        matches!(self.unread, Unread::Items(_))
    }

    /// How much text the last item of a large `List` took.
    pub(crate) fn last_bytes(&self) -> usize {
        self.last_bytes
    }

    fn measure(&mut self, document: &'a RawDocument) -> Result<(), Diagnostic> {
        self.unread = Unread::Nothing;
        if document.size() > MEASURED_BYTES {
            let tokens = Tokens::new(self.text.as_str(), document)?;
            let mut ahead = tokens.clone();
            let first = ahead.next()?;
            let mut whole = skim(&mut ahead, first, Role::Document, 0)?;
            ahead.next()?;
            let items =
                whole.items.take().filter(|items| fits_a_request(whole.bytes - items.bytes));
            if let Some((items, item_type)) = items.zip(ItemType::of(&whole.head)) {
                let builder = Builder::new(tokens, document.size());
                let (keys, oversize) = (HashSet::new(), items.oversize);
                let mut list = LargeList { builder, item_type, keys, oversize, position: 0 };
                list.builder.tokens.next()?;
                list.read_up_to_items()?;
                self.unread = Unread::Items(Box::new(list));
                return Ok(());
            }
            if !fits_a_request(whole.bytes) {
                self.built.push(Object::oversize(self.text, whole));
                return Ok(());
            }
        }
        self.unread = Unread::Measured(document);
        Ok(())
    }

    fn build(&mut self, document: &'a RawDocument) -> Result<(), Diagnostic> {
        let tokens = Tokens::new(self.text.as_str(), document)?;
        let value = Builder::new(tokens.clone(), document.size()).document()?;
        if value != Json::Null {
            self.built.push(Object::new(value, Site::of_next_value(self.text, tokens)));
        }
        Ok(())
    }

    fn read_item(&mut self, mut list: Box<LargeList<'a>>) -> Result<(), Diagnostic> {
        let site = Site::of_next_value(self.text, list.builder.tokens.clone());
        let Some(first) = list.builder.tokens.entry()? else { return list.read_up_to_items() };
        let start = first.1.start;
        let mut item = match list.oversize.remove(&list.position) {
            Some(skimmed) => {
                skim(&mut list.builder.tokens, first, Role::Other, ITEM_DEPTH)?;
                Object::oversize(self.text, skimmed)
            }
            None => Object::new(list.builder.value(first, ITEM_DEPTH)?, site),
        };
        list.item_type.give_to(&mut item);
        list.position += 1;
        self.last_bytes = list.builder.tokens.offset() - start;
        self.built.push(item);
        self.unread = Unread::Items(list);
        Ok(())
    }
}

impl LargeList<'_> {
    /// Reads the list's own fields, for their anchors and their faults, up to its items or its end.
    fn read_up_to_items(&mut self) -> Result<(), Diagnostic> {
        while let Some(first) = self.builder.tokens.entry()? {
            let span = first.1.clone();
            let is_items =
                matches!(&first.0, Token::Scalar(Scalar::Text(name), _) if name == "items");
            let name = self.builder.key(first, 1)?;
            if let Some(name) = self.keys.replace(name) {
                return Err(repeated_key(&name, span));
            }
            match self.builder.tokens.next()? {
                (Token::List(None), _) if is_items => break,
                first => drop(self.builder.value(first, 1)?),
            }
        }
        Ok(())
    }
}
