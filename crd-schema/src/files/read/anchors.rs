//! What a document's anchors stand for, and the limits on copying it.

use std::collections::HashMap;
use std::ops::Range;

use super::scalar::Scalar;
use super::token::check_depth;
use crate::model::{Code, Diagnostic, Json};

/// Copies for anchors and aliases may weigh this many times the document's own size...
const EXPANSION_FACTOR: usize = 1000;
/// ...and never more than this.
const MAX_EXPANSION: usize = 16 << 20;
/// A value weighs this much, and the bytes of its text.
const VALUE_WEIGHT: usize = 16;

/// A value whose place does not yet say whether it is a key.
#[derive(Clone)]
pub(super) enum Node {
    Scalar(Scalar),
    Collection(Json),
}

/// Counts of what has been read, copies included.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    values: usize,
    text_bytes: usize,
}

enum Anchored {
    /// The map or list that starts at this byte has not ended.
    Open(usize),
    Closed {
        node: Node,
        tally: Tally,
    },
}

pub(super) struct Anchors<'a> {
    known: HashMap<&'a str, Anchored>,
    read: Tally,
    copied_values: usize,
    /// The weight that copies may still add.
    allowance: usize,
}

impl<'a> Anchors<'a> {
    pub(super) fn of_document(bytes: usize) -> Self {
        let allowance = bytes.saturating_mul(EXPANSION_FACTOR).min(MAX_EXPANSION);
        Self { known: HashMap::new(), read: Tally::default(), copied_values: 0, allowance }
    }

    pub(super) fn count(&mut self, text_bytes: usize) {
        self.read.values += 1;
        self.read.text_bytes += text_bytes;
    }

    /// What [`close`](Self::close) needs to know about the start of an anchored value.
    pub(super) fn open(&mut self, name: &'a str, span: &Range<usize>) -> Tally {
        self.known.insert(name, Anchored::Open(span.start));
        self.read
    }

    pub(super) fn close(
        &mut self,
        name: &'a str,
        before: Tally,
        node: &Node,
        span: &Range<usize>,
    ) -> Result<(), Diagnostic> {
        // An anchor of the same name inside the value is the later one.
        if matches!(self.known.get(name), Some(Anchored::Open(start)) if *start == span.start) {
            let tally = Tally {
                values: self.read.values - before.values,
                text_bytes: self.read.text_bytes - before.text_bytes,
            };
            spend(&mut self.allowance, tally, span)?;
            self.known.insert(name, Anchored::Closed { node: node.clone(), tally });
        }
        Ok(())
    }

    /// The value of an alias that is inside `depth` maps and lists.
    pub(super) fn copy(
        &mut self,
        name: &str,
        depth: usize,
        span: &Range<usize>,
    ) -> Result<Node, Diagnostic> {
        let (node, tally) = match self.known.get(name) {
            Some(Anchored::Closed { node, tally }) => (node, *tally),
            Some(Anchored::Open(_)) => {
                let message = "this alias is inside its own anchor";
                return Err(Diagnostic::error(Code::YamlNotJson, message)
                    .at_bytes(span.clone())
                    .with_help("a manifest cannot contain itself; write the inner value out"));
            }
            None => {
                let message = format!("this is not valid YAML: there is no anchor `&{name}`");
                return Err(Diagnostic::error(Code::YamlSyntax, message)
                    .at_bytes(span.clone())
                    .with_help(
                        "define it earlier in this document, or quote a value that starts with `*`",
                    ));
            }
        };
        spend(&mut self.allowance, tally, span)?;
        self.read.values += tally.values + 1;
        self.read.text_bytes += tally.text_bytes;
        self.copied_values += tally.values;
        if is_too_much_for_kubectl(self.copied_values, self.read.values) {
            return Err(expansion(
                "kubectl refuses a document that consists so largely of aliases",
                span,
            ));
        }
        if let Node::Collection(value) = node {
            check_depth(depth + value.height(), span)?;
        }
        Ok(node.clone())
    }
}

/// The share of copies may be 99% up to 400,000 values, and sinks evenly to 10% at 4,000,000.
fn is_too_much_for_kubectl(copied: usize, all: usize) -> bool {
    let progress = ((all as f64 - 400e3) / 3600e3).clamp(0.0, 1.0);
    all > 1000 && copied as f64 / all as f64 > 0.99 - 0.89 * progress
}

fn spend(allowance: &mut usize, tally: Tally, span: &Range<usize>) -> Result<(), Diagnostic> {
    let weight = tally.values * VALUE_WEIGHT + tally.text_bytes;
    *allowance = allowance.checked_sub(weight).ok_or_else(|| {
        let limit = format!("{EXPANSION_FACTOR} times its size or {} MiB", MAX_EXPANSION >> 20);
        expansion(&format!("aliases expand the document by more than {limit}"), span)
    })?;
    Ok(())
}

fn expansion(message: &str, span: &Range<usize>) -> Diagnostic {
    Diagnostic::error(Code::AliasExpansion, message)
        .at_bytes(span.clone())
        .with_help("use fewer aliases of aliases")
}
