//! Sets of characters.

use regex_syntax::hir::{self, ClassUnicode, ClassUnicodeRange, HirKind};

/// Go's tables are of this Unicode release; those of `regex-syntax` are newer.
const GO_UNICODE: &str = r"\p{age=15.0}";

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

    pub(super) fn characters(self) -> ClassUnicode {
        match self {
            Self::Range(low, high) => {
                let low = char::from_u32(low).unwrap_or('\u{e000}');
                let high = char::from_u32(high).unwrap_or('\u{d7ff}');
                ClassUnicode::new((low <= high).then(|| ClassUnicodeRange::new(low, high)))
            }
            Self::Ascii(ends) => ClassUnicode::new(
                (ends.as_bytes().chunks(2))
                    .map(|ends| ClassUnicodeRange::new(ends[0].into(), ends[1].into())),
            ),
            Self::Category("Cn") => table(&format!(r"[[^{GO_UNICODE}]\p{{Cn}}]")),
            Self::Category(name) => table(&format!(r"[\p{{gc={name}}}&&{GO_UNICODE}--\p{{Cn}}]")),
            Self::Script(name) => table(&format!(r"[\p{{sc={name}}}&&{GO_UNICODE}]")),
        }
    }
}

pub(super) fn contains(class: &ClassUnicode, c: char) -> bool {
    let ranges = class.ranges();
    let first_to_reach = ranges.partition_point(|range| range.end() < c);
    ranges.get(first_to_reach).is_some_and(|range| range.start() <= c)
}

/// The characters that Go has in some general categories of Unicode.
pub(in crate::go) struct Categories(ClassUnicode);

impl Categories {
    pub(in crate::go) fn of(names: &[&'static str]) -> Self {
        let mut all = ClassUnicode::empty();
        for name in names {
            all.union(&Set::Category(name).characters());
        }
        Self(all)
    }

    pub(in crate::go) fn contains(&self, c: char) -> bool {
        contains(&self.0, c)
    }
}

/// The characters of a class in Rust's syntax. Surrogates have no table, and no text holds one.
fn table(class: &str) -> ClassUnicode {
    match regex_syntax::parse(class).map(hir::Hir::into_kind) {
        Ok(HirKind::Class(hir::Class::Unicode(class))) => class,
        Ok(HirKind::Literal(only)) => ClassUnicode::new(
            String::from_utf8_lossy(&only.0).chars().map(|c| ClassUnicodeRange::new(c, c)),
        ),
        _ => ClassUnicode::empty(),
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
    pub(super) fn characters(&self) -> ClassUnicode {
        let distinct: std::collections::HashSet<_> = self.items.iter().collect();
        let mut ranges = Vec::new();
        for item in distinct {
            let mut characters = item.set.characters();
            if self.ignore_case && item.set != Set::ANY {
                characters.case_fold_simple();
            }
            if item.negated {
                characters.negate();
            }
            ranges.extend(characters.iter());
        }
        let mut all = ClassUnicode::new(ranges);
        if self.negated {
            all.negate();
        }
        all
    }
}
