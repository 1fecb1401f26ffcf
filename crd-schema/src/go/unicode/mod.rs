//! Go's classes of characters, which are those of Unicode 15.0.
//!
//! The crates that have such tables follow newer releases of Unicode, and would take a tenth of a
//! user's clean build. `tests.rs` checks `tables.txt` against one of them, and writes it.

mod characters;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub(super) use characters::Characters;

/// A name on each line, and then pairs of characters in hexadecimal: `41-5a`, or `aa` for `aa-aa`.
const TABLES: &str = include_str!("tables.txt");

/// The pairs on the lines whose names are wanted.
fn pairs(is_wanted: &dyn Fn(&str) -> bool) -> Vec<(char, char)> {
    let character = |digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?);
    let mut pairs = Vec::new();
    for line in TABLES.lines() {
        let mut words = line.split(' ');
        if words.next().is_some_and(is_wanted) {
            for word in words {
                let (first, second) = word.split_once('-').unwrap_or((word, word));
                pairs.extend(character(first).zip(character(second)));
            }
        }
    }
    pairs
}

/// The characters of a general category, by its short name. Surrogates are no characters.
pub(super) fn category(name: &str) -> Characters {
    match name {
        "ASCII" => Characters::of(&[('\0', '\x7f')]),
        "Assigned" => categories(&[""]),
        "Cn" => categories(&[""]).negated(),
        "LC" => categories(&["Ll", "Lt", "Lu"]),
        _ => categories(&[name]),
    }
}

fn categories(starts: &[&str]) -> Characters {
    let is_wanted = |name: &str| starts.iter().any(|start| name.starts_with(start));
    Characters::of(&pairs(&|line| line.strip_prefix("gc=").is_some_and(is_wanted)))
}

pub(super) fn script(name: &str) -> Characters {
    Characters::of(&pairs(&|line| line.strip_prefix("sc=") == Some(name)))
}

/// The characters, and those that differ from one of them only in case.
pub(super) fn in_any_case(characters: &Characters) -> Characters {
    static OTHER_CASES: LazyLock<Vec<(char, char)>> =
        LazyLock::new(|| pairs(&|line| line == "fold"));
    let mut ranges = characters.ranges().to_vec();
    for &(first, last) in characters.ranges() {
        let from = OTHER_CASES.partition_point(|pair| pair.0 < first);
        for &(_, other) in OTHER_CASES[from..].iter().take_while(|pair| pair.0 <= last) {
            ranges.push((other, other));
        }
    }
    Characters::of(&ranges)
}

pub(super) fn is_letter(c: char) -> bool {
    static LETTERS: LazyLock<Characters> = LazyLock::new(|| category("L"));
    if c.is_ascii() { c.is_ascii_alphabetic() } else { LETTERS.contains(c) }
}

pub(super) fn is_symbol(c: char) -> bool {
    static SYMBOLS: LazyLock<Characters> = LazyLock::new(|| category("S"));
    SYMBOLS.contains(c)
}

/// As `unicode.IsPrint`.
pub(crate) fn is_printable(c: char) -> bool {
    static PRINTABLE: LazyLock<Characters> =
        LazyLock::new(|| categories(&["L", "M", "N", "P", "S"]));
    if c.is_ascii() { !c.is_ascii_control() } else { PRINTABLE.contains(c) }
}
