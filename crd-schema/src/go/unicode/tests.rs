use std::fmt::Write;

use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, HirKind};

use super::*;
use crate::go::regex::{CATEGORIES, SCRIPTS};

/// The characters of Unicode 15.0 in a class of regex-syntax.
fn reference(class: &str) -> Vec<(char, char)> {
    match regex_syntax::parse(&format!(r"[{class}&&\p{{age=15.0}}--\p{{Cn}}]")).unwrap().into_kind()
    {
        HirKind::Class(Class::Unicode(class)) => {
            class.iter().map(|range| (range.start(), range.end())).collect()
        }
        HirKind::Literal(only) => {
            str::from_utf8(&only.0).unwrap().chars().map(|c| (c, c)).collect()
        }
        other => panic!("{class} is {other:?}"),
    }
}

fn other_cases() -> Vec<(char, char)> {
    // Unicode 15.1 paired each of these with another old character.
    let is_later = |c: char| "\u{1fd3}\u{1fe3}\u{fb05}".contains(c);
    let (assigned, mut pairs) = (Characters::of(&reference(r"\p{Any}")), vec![]);
    for (first, last) in reference(r"\p{Changes_When_Casemapped}") {
        for c in (first..=last).filter(|c| !is_later(*c)) {
            let mut cases = ClassUnicode::new([ClassUnicodeRange::new(c, c)]);
            cases.case_fold_simple();
            let cases = cases.iter().flat_map(|range| range.start()..=range.end());
            let others =
                cases.filter(|other| *other != c && assigned.contains(*other) && !is_later(*other));
            pairs.extend(others.map(|other| (c, other)));
        }
    }
    pairs
}

/// `UNICODE_TABLES=overwrite` writes the file again.
#[test]
fn the_tables_are_those_of_unicode_15() {
    let categories = CATEGORIES.split(' ').filter(|name| name.len() == 2 && *name != "Cs");
    let names = categories.map(|name| format!("gc={name}"));
    let names = names.chain(SCRIPTS.split(' ').map(|name| format!("sc={name}")));
    let lines = names.map(|name| (reference(&format!(r"\p{{{name}}}")), name));
    let mut text =
        "# From the Unicode Character Database, © Unicode, Inc., under the Unicode License v3.\n"
            .to_owned();
    for (pairs, name) in lines.chain([(other_cases(), "fold".to_owned())]) {
        text += &name;
        for (first, second) in pairs {
            write!(text, " {:x}", u32::from(first)).unwrap();
            if first != second {
                write!(text, "-{:x}", u32::from(second)).unwrap();
            }
        }
        text.push('\n');
    }
    if std::env::var("UNICODE_TABLES").is_ok_and(|value| value == "overwrite") {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/go/unicode/tables.txt");
        std::fs::write(path, &text).unwrap();
    }
    assert!(text.lines().eq(TABLES.lines()), "tables.txt differs");
}

#[test]
fn wider_categories_are_made_of_the_narrow_ones() {
    for name in ["L", "LC", "P", "Assigned", "ASCII"] {
        assert_eq!(category(name), Characters::of(&reference(&format!(r"\p{{{name}}}"))), "{name}");
    }
    assert!(category("Cn").contains('\u{10d50}') && !category("C").contains('\u{10d50}'));
}

#[test]
fn cases_and_negation_reach_every_character() {
    let kelvin = Characters::of(&[('K', 'K'), ('k', 'k'), ('\u{212a}', '\u{212a}')]);
    assert_eq!(in_any_case(&Characters::of(&[('k', 'k')])), kelvin);
    let all = Characters::of(&[('\u{e000}', char::MAX), ('\0', '\u{d7ff}'), ('b', 'a')]);
    assert_eq!((all.ranges(), all.negated().ranges()), (&[('\0', char::MAX)][..], &[][..]));
    assert_eq!(kelvin.negated().negated(), kelvin);
}
