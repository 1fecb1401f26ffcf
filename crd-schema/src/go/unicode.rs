//! Go's classes of characters.

use std::sync::LazyLock;

use super::regex::Categories;

pub(super) fn is_letter(c: char) -> bool {
    static LETTERS: LazyLock<Categories> = LazyLock::new(|| Categories::of(&["L"]));
    if c.is_ascii() { c.is_ascii_alphabetic() } else { LETTERS.contains(c) }
}

pub(super) fn is_symbol(c: char) -> bool {
    static SYMBOLS: LazyLock<Categories> = LazyLock::new(|| Categories::of(&["S"]));
    SYMBOLS.contains(c)
}

/// As `unicode.IsPrint`.
pub(crate) fn is_printable(c: char) -> bool {
    static PRINTABLE: LazyLock<Categories> =
        LazyLock::new(|| Categories::of(&["L", "M", "N", "P", "S"]));
    if c.is_ascii() { !c.is_ascii_control() } else { PRINTABLE.contains(c) }
}
