//! The tree of a rule whose macros are expanded.

use crate::cel::syntax::{BinaryOp, Literal, LogicalOp, UnaryOp};
use crate::model::text::excerpt;

#[derive(Clone)]
pub(in crate::cel) struct Term<'t> {
    pub(in crate::cel) kind: TermKind,
    /// What the kind says it has, in order.
    pub(in crate::cel) parts: Vec<Term<'t>>,
    /// As the author wrote it. What a macro adds has the text of the macro's call.
    text: &'t str,
    pub(in crate::cel) depth: usize,
    /// How many terms it is made of.
    pub(super) size: usize,
}

#[derive(Clone)]
pub(in crate::cel) enum TermKind {
    Literal(Literal),
    Ident(String),
    /// Has its operand.
    Select {
        field: String,
        selection: Selection,
        /// Whether the field is in backticks.
        is_quoted: bool,
    },
    /// Has its operands.
    Operation(Operator),
    /// Has its receiver, if it is a method, and its arguments.
    Call {
        function: String,
        is_method: bool,
    },
    /// Has its items, and tells which are written `?item`.
    List {
        optional: Vec<bool>,
    },
    /// Has each key followed by its value, and tells which entries are written `?key: value`.
    Map {
        optional: Vec<bool>,
    },
    /// Has its range, initial value, condition, step and result.
    Loop(Box<LoopNames>),
    /// No rule may build one, so its fields are left out.
    Message,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::cel) enum Selection {
    /// `a.b`
    Required,
    /// `a.?b`
    Optional,
    /// `has(a.b)`
    Presence,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::cel) enum Operator {
    Unary(UnaryOp),
    Binary(BinaryOp),
    Logical(LogicalOp),
    Conditional,
    Index,
    OptionalIndex,
    /// The condition of a loop: true unless its operand is `false`, even if that fails.
    NotStrictlyFalse,
    /// `(map, key, value)` or `(map, entries)`: the map with these added. A repeated key is an error.
    MapInsert,
    /// `(list, keys)`: the list in the order of the keys. To the server it is a method.
    SortByKeys,
}

impl Operator {
    /// `None` for those that only macros use.
    pub(in crate::cel) fn symbol(self) -> Option<&'static str> {
        match self {
            Self::Unary(op) => Some(op.symbol()),
            Self::Binary(op) => Some(op.symbol()),
            Self::Logical(op) => Some(op.symbol()),
            Self::Conditional => Some("?:"),
            Self::Index | Self::OptionalIndex => Some("[]"),
            Self::NotStrictlyFalse | Self::MapInsert | Self::SortByKeys => None,
        }
    }
}

/// The names that a loop binds.
#[derive(Clone)]
pub(in crate::cel) struct LoopNames {
    pub(in crate::cel) accumulator: String,
    /// One or two. With none, it loops over nothing and only binds the accumulator for its result.
    pub(in crate::cel) variables: Vec<String>,
}

impl<'t> Term<'t> {
    pub(super) fn new(kind: TermKind, parts: Vec<Self>, text: &'t str) -> Self {
        let (mut depth, mut size) = (1, 1);
        for part in &parts {
            (depth, size) = (depth.max(part.depth + 1), size + part.size);
        }
        Self { kind, parts, text, depth, size }
    }

    /// The start of its text, for a message.
    pub(in crate::cel) fn excerpt(&self) -> String {
        excerpt(self.text)
    }

    pub(in crate::cel) fn is_ident(&self, wanted: &str) -> bool {
        matches!(&self.kind, TermKind::Ident(name) if name == wanted)
    }

    /// The name that `a.b.c` spells, if it has no more parts than this and does not start at `self`.
    pub(in crate::cel) fn dotted_name(&self, max_parts: usize) -> Option<String> {
        match &self.kind {
            TermKind::Ident(name) if name != "self" => {
                Some(name.trim_start_matches('.').to_owned())
            }
            TermKind::Select { field, selection: Selection::Required, is_quoted: false }
                if max_parts > 1 =>
            {
                Some(self.parts[0].dotted_name(max_parts - 1)? + "." + field)
            }
            _ => None,
        }
    }
}
