//! Go's syntax, read into postfix order with Go's limits.

use super::class::{Class, ClassItem, Set};
use super::error::{ErrorKind, PatternError};
use super::escape::Cursor;
use super::unicode::KnownTo;
use crate::model::CollectVec;

const MAX_REPEAT: usize = 1000;
const MAX_HEIGHT: usize = 1000;
/// Go allows a program 128 MiB, at 40 bytes an instruction.
const MAX_SIZE: usize = (128 << 20) / 40;
/// How much of a pattern a message quotes.
const MAX_PIECE: usize = 40;

/// A place between two characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    TextStart,
    TextEnd,
    LineStart,
    LineEnd,
    WordEdge,
    NotWordEdge,
}

/// The last three combine the expressions before them.
#[derive(Clone, Debug)]
pub(super) enum Op {
    Class(Class),
    Anchor(Anchor),
    Sequence(usize),
    Choice(usize),
    Repeat { min: usize, max: Option<usize>, greedy: bool },
}

impl Op {
    /// How many of the expressions before it this one combines.
    pub(super) fn operands(&self) -> usize {
        match self {
            Self::Class(_) | Self::Anchor(_) => 0,
            Self::Repeat { .. } => 1,
            Self::Sequence(count) | Self::Choice(count) => *count,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Flags {
    ignore_case: bool,
    multi_line: bool,
    dot_matches_line_break: bool,
    lazy: bool,
}

/// A finished expression, with what Go's limits count of it.
#[derive(Clone, Copy)]
struct Expression {
    first_op: usize,
    height: usize,
    size: usize,
    /// The largest product of nested repeat counts.
    repeats: usize,
    /// Go joins a run of plain characters into one node.
    is_literal: bool,
}

#[derive(Default)]
struct Group<'a> {
    opening: &'a str,
    captures: bool,
    outer_flags: Flags,
    branches: Vec<Expression>,
    sequence: Vec<Expression>,
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    ops: Vec<Op>,
    flags: Flags,
    group: Group<'a>,
    enclosing: Vec<Group<'a>>,
    last_posix_end: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Parsed {
    pub(super) postfix: Vec<Op>,
    /// Names of Unicode classes that only some releases of Go take.
    pub(super) release_bound_names: Vec<(KnownTo, String)>,
}

pub(super) fn parse(source: &str) -> Result<Parsed, PatternError> {
    let mut parser = Parser {
        cursor: Cursor::new(source),
        ops: Vec::new(),
        flags: Flags::default(),
        group: Group::default(),
        enclosing: Vec::new(),
        last_posix_end: source.rfind(":]").map_or(usize::MAX, |at| source.len() - at),
    };
    match parser.run() {
        Ok(()) => {
            let names = parser.cursor.release_bound_names.into_iter();
            let release_bound_names =
                names.map(|(known_to, name)| (known_to, name.to_owned())).collect_vec();
            Ok(Parsed { postfix: parser.ops, release_bound_names })
        }
        Err(kind) => {
            let Cursor { rest, piece, .. } = parser.cursor;
            let piece = piece[..piece.len() - rest.len()].chars().take(MAX_PIECE).collect();
            Err(PatternError { kind, piece })
        }
    }
}

impl Parser<'_> {
    fn run(&mut self) -> Result<(), ErrorKind> {
        let mut after_repeat = false;
        while !self.cursor.rest.is_empty() {
            let start = self.cursor.rest;
            let counts = self.repeat_counts();
            if counts.is_some() && after_repeat {
                return Err(ErrorKind::DoubleRepeat);
            }
            self.cursor.piece = start;
            match counts {
                Some((min, max)) => self.repeat(min, max)?,
                None => self.piece()?,
            }
            after_repeat = counts.is_some();
        }
        if !self.enclosing.is_empty() {
            self.cursor.piece = self.group.opening;
            return Err(ErrorKind::UnclosedGroup);
        }
        self.end_branches().map(drop)
    }

    fn piece(&mut self) -> Result<(), ErrorKind> {
        let by_line = self.flags.multi_line;
        let anchors = [
            ("^", if by_line { Anchor::LineStart } else { Anchor::TextStart }),
            ("$", if by_line { Anchor::LineEnd } else { Anchor::TextEnd }),
            (r"\A", Anchor::TextStart),
            (r"\z", Anchor::TextEnd),
            (r"\b", Anchor::WordEdge),
            (r"\B", Anchor::NotWordEdge),
        ];
        if let Some((_, anchor)) = anchors.into_iter().find(|(text, _)| self.cursor.eat(text)) {
            self.leaf(Op::Anchor(anchor), false);
        } else if self.cursor.eat("(") {
            self.open()?;
        } else if self.cursor.eat(")") {
            self.close()?;
        } else if self.cursor.eat("|") {
            self.end_sequence()?;
        } else if self.cursor.eat("[") {
            let negated = self.cursor.eat("^");
            let items = self.cursor.class_items(self.last_posix_end)?;
            self.class(items, negated);
        } else if self.cursor.eat(".") {
            let item = match self.flags.dot_matches_line_break {
                true => ClassItem { set: Set::ANY, negated: false },
                false => ClassItem { negated: true, ..ClassItem::range('\n'.into(), '\n'.into()) },
            };
            self.class(vec![item], false);
        } else if self.cursor.eat(r"\Q") {
            let quoted = self.cursor.until(r"\E");
            let quoted = quoted.unwrap_or_else(|| std::mem::take(&mut self.cursor.rest));
            for c in quoted.chars() {
                self.literal(c.into());
            }
        } else if let Some(item) = self.cursor.named_set()? {
            self.class(vec![item], false);
        } else {
            let c = self.cursor.character()?;
            self.literal(c);
        }
        Ok(())
    }

    fn literal(&mut self, c: u32) {
        let items = vec![ClassItem::range(c, c)];
        let class = Class { items, negated: false, ignore_case: self.flags.ignore_case };
        self.leaf(Op::Class(class), true);
    }

    fn class(&mut self, items: Vec<ClassItem>, negated: bool) {
        let class = Class { items, negated, ignore_case: self.flags.ignore_case };
        self.leaf(Op::Class(class), false);
    }

    fn leaf(&mut self, op: Op, is_literal: bool) {
        let first_op = self.ops.len();
        self.group.sequence.push(Expression {
            first_op,
            height: 1,
            size: 1,
            repeats: 1,
            is_literal,
        });
        self.ops.push(op);
    }

    /// Reads a repeat operator, if one comes next. Braces that hold anything else are plain text.
    fn repeat_counts(&mut self) -> Option<(usize, Option<usize>)> {
        fn count(cursor: &mut Cursor<'_>) -> Option<usize> {
            let digits = cursor.digits(10, usize::MAX);
            let is_number = digits == "0" || digits.starts_with(|c| c != '0');
            is_number.then(|| digits.parse().unwrap_or(usize::MAX))
        }
        let mut ahead = Cursor::new(self.cursor.rest);
        let counts = match ahead.next()? {
            '*' => (0, None),
            '+' => (1, None),
            '?' => (0, Some(1)),
            '{' => {
                let min = count(&mut ahead)?;
                let max = match ahead.eat(",") {
                    false => Some(min),
                    true if ahead.rest.starts_with('}') => None,
                    true => Some(count(&mut ahead)?),
                };
                ahead.eat("}").then_some((min, max))?
            }
            _ => return None,
        };
        self.cursor.rest = ahead.rest;
        Some(counts)
    }

    fn repeat(&mut self, min: usize, max: Option<usize>) -> Result<(), ErrorKind> {
        let greedy = self.cursor.eat("?") == self.flags.lazy;
        let most = max.unwrap_or(min);
        if most > MAX_REPEAT || min > most {
            return Err(ErrorKind::RepeatCount);
        }
        let inner = self.group.sequence.pop().ok_or(ErrorKind::NothingToRepeat)?;
        let (size, repeats) = if max == Some(0) {
            self.ops.truncate(inner.first_op);
            self.ops.push(Op::Sequence(0));
            (1, 1)
        } else {
            self.ops.push(Op::Repeat { min, max, greedy });
            let forks = max.map_or(if min == 0 { 2 } else { 1 }, |max| max - min);
            (inner.size * most.max(1) + forks, inner.repeats * most.max(1))
        };
        if repeats > MAX_REPEAT {
            return Err(ErrorKind::NestedRepeatCount);
        }
        let height = inner.height + 1;
        let repeated = Expression { height, size, repeats, is_literal: false, ..inner };
        self.group.sequence.push(repeated.within_limits()?);
        Ok(())
    }

    fn open(&mut self) -> Result<(), ErrorKind> {
        let outer_flags = self.flags;
        let captures = if ["?=", "?!", "?<=", "?<!"].iter().any(|start| self.cursor.eat(start)) {
            return Err(ErrorKind::LookAround);
        } else if self.cursor.eat("?P<") || self.cursor.eat("?<") {
            let name = self.cursor.until(">").unwrap_or_default();
            if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
                return Err(ErrorKind::GroupName);
            }
            true
        } else if self.cursor.eat("?") {
            if self.set_flags()? == ')' {
                return Ok(());
            }
            false
        } else {
            true
        };
        let group = Group { opening: self.cursor.piece, captures, outer_flags, ..Group::default() };
        self.enclosing.push(std::mem::replace(&mut self.group, group));
        Ok(())
    }

    /// Gives the `:` or `)` that ends the flags.
    fn set_flags(&mut self) -> Result<char, ErrorKind> {
        let (mut value, mut previous) = (true, None);
        loop {
            let c = self.cursor.next();
            match c {
                Some('i') => self.flags.ignore_case = value,
                Some('m') => self.flags.multi_line = value,
                Some('s') => self.flags.dot_matches_line_break = value,
                Some('U') => self.flags.lazy = value,
                Some('-') if value => value = false,
                Some(end @ (':' | ')')) if previous != Some('-') => return Ok(end),
                _ => return Err(ErrorKind::GroupSyntax),
            }
            previous = c;
        }
    }

    fn close(&mut self) -> Result<(), ErrorKind> {
        let outer = self.enclosing.pop().ok_or(ErrorKind::UnopenedGroup)?;
        let mut whole = self.end_branches()?;
        let group = std::mem::replace(&mut self.group, outer);
        if group.captures {
            whole.height += 1;
            whole.size += 2;
            whole.is_literal = false;
        }
        self.flags = group.outer_flags;
        self.group.sequence.push(whole.within_limits()?);
        Ok(())
    }

    fn end_sequence(&mut self) -> Result<(), ErrorKind> {
        let parts = std::mem::take(&mut self.group.sequence);
        let mut sequence = self.join(&parts, Op::Sequence);
        if parts.iter().all(|part| part.is_literal) {
            (sequence.height, sequence.is_literal) = (1, true);
        }
        self.group.branches.push(sequence.within_limits()?);
        Ok(())
    }

    fn end_branches(&mut self) -> Result<Expression, ErrorKind> {
        self.end_sequence()?;
        let branches = std::mem::take(&mut self.group.branches);
        let mut choice = self.join(&branches, Op::Choice);
        choice.size += branches.len() - 1;
        choice.within_limits()
    }

    fn join(&mut self, parts: &[Expression], op: fn(usize) -> Op) -> Expression {
        if let [only] = parts {
            return *only;
        }
        let first_op = parts.first().map_or(self.ops.len(), |first| first.first_op);
        self.ops.push(op(parts.len()));
        Expression {
            first_op,
            height: 1 + parts.iter().map(|part| part.height).max().unwrap_or(0),
            size: parts.iter().map(|part| part.size).fold(0, usize::saturating_add).max(1),
            repeats: parts.iter().map(|part| part.repeats).max().unwrap_or(1),
            is_literal: false,
        }
    }
}

impl Expression {
    fn within_limits(self) -> Result<Self, ErrorKind> {
        match self {
            _ if self.height > MAX_HEIGHT => Err(ErrorKind::TooDeep),
            _ if self.size > MAX_SIZE => Err(ErrorKind::TooLarge),
            _ => Ok(self),
        }
    }
}
