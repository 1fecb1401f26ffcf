//! What each call is charged, and how large its result is taken to be.

use super::size::Size;
use crate::cel::charges::NEW_LIST;
use crate::cel::types::{Head, Library, Typed};
use crate::model::{Release, Since};

/// The charge for reading one character.
const READ: f64 = 0.1;
/// A regex is taken to have one operation in four characters.
const REGEX: f64 = 0.25;

/// A formula. "First" and "second" count a receiver among the operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::cel) enum Price {
    Free,
    Unit,
    Fixed(u64),
    FixedAndReadSecond(u64),
    ReadFirst,
    ReadSecond,
    ReadTwice,
    /// Reads a string and makes one no longer.
    Copy,
    Conditional,
    Dyn,
    IndexList,
    IndexMap,
    Equals,
    Compare,
    Concatenate,
    Append,
    InList,
    Encode,
    Decode,
    Quote,
    Url,
    Contains,
    Match,
    MatchFunction,
    Find,
    Replace,
    Split,
    Join,
    /// Goes through a list or a string.
    Scan,
    /// The same, but what is not known to be a list may be one.
    Includes,
    Sets(u8),
    Validate,
    Selector,
    Slice,
    Flatten,
    Range,
    Sort {
        of_text: bool,
    },
}

pub(super) struct Operand<'t, 'a> {
    pub(super) expr: &'t Typed<'a>,
    pub(super) size: Option<Size>,
    /// Known only for a list that is straight from the schema.
    pub(super) item_size: Option<Size>,
}

impl<'t, 'a> Operand<'t, 'a> {
    pub(super) fn new(expr: &'t Typed<'a>) -> Self {
        Self { expr, size: None, item_size: None }
    }

    /// The size of each item, and whether they are text. `None` if this is no list.
    fn items(&self) -> Option<(Size, bool)> {
        let is_text = matches!(self.expr.ty.params.first()?.head, Head::String | Head::Bytes);
        Some((self.item_size.unwrap_or(Size::UNKNOWN), is_text))
    }
}

pub(super) struct Quote {
    pub(super) charge: u64,
    pub(super) size: Option<Size>,
}

impl Price {
    pub(super) fn quote(self, operands: &[Operand<'_, '_>], target: Release) -> Quote {
        let size = |index: usize| {
            operands.get(index).and_then(|operand| operand.size).unwrap_or(Size::UNKNOWN)
        };
        let constant =
            |index: usize| operands.get(index).and_then(|operand| operand.expr.int_literal());
        let count = |index, otherwise| {
            constant(index).map_or(otherwise, |number| number.max(0).unsigned_abs())
        };
        let new_list =
            |size: Size, factor| (size.scaled(factor).saturating_add(NEW_LIST), Some(size));
        let (first, second) = (size(0), size(1));
        let search =
            || first.plus(Size::exactly(1)).scaled(READ).saturating_mul(second.scaled(REGEX));
        let compare = || first.scaled(READ).min(second.scaled(READ));
        let (charge, size) = match self {
            Self::Free => (0, None),
            Self::Unit | Self::IndexList | Self::IndexMap => (1, None),
            Self::Fixed(charge) => (charge, None),
            Self::FixedAndReadSecond(charge) => (second.scaled(READ).saturating_add(charge), None),
            Self::ReadFirst => (first.scaled(READ), None),
            Self::ReadSecond => (second.scaled(READ), None),
            Self::ReadTwice => (first.scaled(2.0 * READ), None),
            Self::Copy => (first.scaled(READ), Some(first)),
            Self::Conditional => (0, Some(second.union(size(2)))),
            Self::Dyn => (1, operands[0].size.filter(|_| Since::MemberSizes.holds_on(target))),
            Self::Equals => (library_equality(operands, target).unwrap_or_else(compare), None),
            Self::Compare => (compare(), None),
            Self::Concatenate => (first.plus(second).scaled(READ), Some(first.plus(second))),
            Self::Append => (1, Some(first.plus(second))),
            Self::InList => (second.scaled(1.0), None),
            Self::Encode => {
                (first.scaled(READ), Some(Size { max: first.max.wrapping_mul(4), ..first }))
            }
            Self::Decode => (first.scaled(READ), Some(Size { min: first.min / 4, ..first })),
            Self::Quote => {
                let max = first.max.wrapping_mul(2).wrapping_add(2);
                (first.scaled(READ), Some(Size { min: first.min.wrapping_add(2), max }))
            }
            Self::Url => {
                (first.scaled(READ), Since::LibraryEquality.holds_on(target).then_some(first))
            }
            Self::Contains => (first.scaled(READ).saturating_mul(second.scaled(READ)), None),
            Self::MatchFunction if !Since::MatchesFunctionPrice.holds_on(target) => (1, None),
            Self::Match | Self::MatchFunction => (search(), None),
            Self::Find => (search(), Some(Size::up_to(first.max))),
            Self::Replace => (first.scaled(2.0 * READ), Some(replaced(first, second, size(2)))),
            Self::Split => {
                let pieces = constant(2).map_or(first.max, |limit| limit as u64);
                (first.scaled(2.0 * READ), Some(Size::up_to(pieces)))
            }
            Self::Join => {
                let text =
                    first.times(operands[0].items().map_or(Size::exactly(0), |(size, _)| size));
                let gaps =
                    Size { min: first.min.saturating_sub(1), max: first.max.saturating_sub(1) };
                let joined = if operands.len() > 1 { text.plus(second.times(gaps)) } else { text };
                (joined.scaled(READ), Some(joined))
            }
            Self::Scan | Self::Includes => match operands[0].items() {
                Some((item, true)) => {
                    (first.max.saturating_mul(item.scaled(READ).saturating_add(1)), None)
                }
                Some(_) => (first.max, None),
                None if self == Self::Includes => (first.max, None),
                None => (first.scaled(READ), None),
            },
            Self::Sets(factor) => {
                (first.times(second).scaled(factor.into()).saturating_add(1), None)
            }
            Self::Validate => (Size::up_to(second.scaled(READ)).scaled(32.0), None),
            Self::Selector => {
                let requirements = second.scaled(0.5).saturating_mul(50);
                (requirements.saturating_add(second.scaled(READ)).saturating_add(10), None)
            }
            Self::Slice => {
                new_list(Size::exactly(count(2, first.max).wrapping_sub(count(1, 0))), 1.0)
            }
            Self::Flatten if operands.len() > 1 => new_list(first, count(1, u64::MAX) as f64),
            Self::Flatten => new_list(first, 1.0),
            Self::Range => new_list(Size::exactly(count(0, u64::MAX)), 1.0),
            Self::Sort { of_text } => {
                let keys = size(operands.len() - 1);
                new_list(keys.times(keys), if of_text { 2.0 + READ } else { 2.0 })
            }
        };
        Quote { charge, size }
    }
}

fn library_equality(operands: &[Operand<'_, '_>], target: Release) -> Option<u64> {
    let [left, right] = operands else { return None };
    let Head::Library(library) = left.expr.ty.head else { return None };
    let applies = left.expr.ty == right.expr.ty && Since::LibraryEquality.holds_on(target);
    applies.then(|| match library {
        Library::Format => 7,
        Library::Url => right.size.map_or(1, |size| size.scaled(READ)),
        _ => 1,
    })
}

/// The size of `text.replace(old, new)`.
fn replaced(text: Size, old: Size, new: Size) -> Size {
    let bound = |text: u64, old: u64, new: u64, keeps_bound: bool| match old {
        0 => text.saturating_add(1).saturating_mul(new).saturating_add(text),
        _ if keeps_bound => text,
        _ => ((text as f64 / old as f64).ceil() as u64).saturating_mul(new),
    };
    Size {
        min: bound(text.min, old.max, new.min, old.max <= new.min),
        max: bound(text.max, old.min, new.max, new.max <= old.min),
    }
}
