//! The classes of characters that a pattern can name.

use crate::go::unicode::{self, Characters};
use crate::model::CollectVec;

/// Each class as the two ends of each of its ranges.
const POSIX: &[(&str, &str)] = &[
    ("alnum", "09AZaz"),
    ("alpha", "AZaz"),
    ("ascii", "\0\x7f"),
    ("blank", "\t\t  "),
    ("cntrl", "\0\x1f\x7f\x7f"),
    ("digit", "09"),
    ("graph", "!~"),
    ("lower", "az"),
    ("print", " ~"),
    ("punct", "!/:@[`{~"),
    ("space", "\t\r  "),
    ("upper", "AZ"),
    ("word", "09AZ__az"),
    ("xdigit", "09AFaf"),
];

/// The characters that one range or name in a pattern stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Set {
    /// Numbers rather than `char`s, because Go lets a pattern name a surrogate.
    Range(u32, u32),
    Ascii(&'static str),
    Category(&'static str),
    Script(&'static str),
}

impl Set {
    pub(super) const ANY: Self = Self::Range(0, char::MAX as u32);

    pub(super) fn posix(name: &str) -> Option<Self> {
        POSIX.iter().find(|(known, _)| *known == name).map(|(_, ends)| Self::Ascii(ends))
    }

    /// `\d`, `\s` and `\w` are ASCII in Go, and `\s` lacks the vertical tab.
    pub(super) fn perl(letter: char) -> Option<Self> {
        match letter {
            'd' => Self::posix("digit"),
            's' => Some(Self::Ascii("\t\n\x0c\r  ")),
            'w' => Self::posix("word"),
            _ => None,
        }
    }

    pub(super) fn characters(self) -> Characters {
        match self {
            Self::Range(low, high) => {
                let low = char::from_u32(low).unwrap_or('\u{e000}');
                Characters::of(&[(low, char::from_u32(high).unwrap_or('\u{d7ff}'))])
            }
            Self::Ascii(ends) => {
                let ranges = ends.as_bytes().chunks(2).map(|ends| (ends[0].into(), ends[1].into()));
                Characters::of(&ranges.collect_vec())
            }
            Self::Category(name) => unicode::category(name),
            Self::Script(name) => unicode::script(name),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ClassItem {
    pub(super) set: Set,
    pub(super) negated: bool,
}

impl ClassItem {
    pub(super) fn range(low: u32, high: u32) -> Self {
        Self { set: Set::Range(low, high), negated: false }
    }
}

/// What one character of the text may be, as the pattern wrote it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Class {
    pub(super) items: Vec<ClassItem>,
    pub(super) negated: bool,
    pub(super) ignore_case: bool,
}

impl Class {
    pub(super) fn characters(&self) -> Characters {
        let (mut ranges, mut seen) = (Vec::new(), std::collections::HashSet::new());
        for item in self.items.iter().filter(|item| seen.insert(**item)) {
            let mut characters = item.set.characters();
            if self.ignore_case && item.set != Set::ANY {
                characters = unicode::in_any_case(&characters);
            }
            if item.negated {
                characters = characters.negated();
            }
            ranges.extend_from_slice(characters.ranges());
        }
        let all = Characters::of(&ranges);
        if self.negated { all.negated() } else { all }
    }
}
