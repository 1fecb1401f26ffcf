//! UUIDs, book and card numbers, and colours.

use super::{digits, is_space};

pub(super) fn is_hex(text: &str, length: usize) -> bool {
    text.len() == length && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Each dash is optional.
pub(super) fn is_uuid(text: &str, version: Option<u8>) -> bool {
    let mut rest = text;
    for (position, length) in [8, 4, 4, 4, 12].into_iter().enumerate() {
        if position > 0 {
            rest = rest.strip_prefix('-').unwrap_or(rest);
        }
        let Some((group, after)) = rest.split_at_checked(length) else { return false };
        let first = group.as_bytes()[0];
        let is_marked = match (position, version) {
            (2, Some(version)) => first == version,
            (3, Some(b'4' | b'5')) => b"89abAB".contains(&first),
            _ => true,
        };
        if !is_hex(group, length) || !is_marked {
            return false;
        }
        rest = after;
    }
    rest.is_empty()
}

/// The weighted sum of a book number's digits, if it has `length` of them.
fn isbn_sum(text: &str, length: u32, weight: fn(u32) -> u32) -> Option<u32> {
    let (mut position, mut sum) = (0, 0);
    for symbol in text.chars() {
        let value = match symbol {
            _ if symbol == '-' || is_space(symbol) => continue,
            _ if position == length => return None,
            'X' if length == 10 && position == 9 => 10,
            _ => symbol.to_digit(10)?,
        };
        sum += value * weight(position);
        position += 1;
    }
    (position == length).then_some(sum)
}

pub(super) fn is_isbn10(text: &str) -> bool {
    isbn_sum(text, 10, |position| position + 1).is_some_and(|sum| sum % 11 == 0)
}

pub(super) fn is_isbn13(text: &str) -> bool {
    isbn_sum(text, 13, |position| 1 + position % 2 * 2).is_some_and(|sum| sum % 10 == 0)
}

/// Anything may appear between the digits.
pub(super) fn is_card_number(text: &str) -> bool {
    let mut number = Vec::new();
    for byte in text.bytes() {
        if byte.is_ascii_digit() {
            number.push(byte - b'0');
        }
    }
    let has_issuer = matches!(
        (number.len(), number.as_slice()),
        (13 | 16, [4, ..])
            | (16, [5, 1..=5, ..] | [6, 0, 1, 1, ..] | [6 | 3, 5, ..])
            | (15, [3, 4 | 7, ..] | [2, 1, 3, 1, ..] | [1, 8, 0, 0, ..])
            | (14, [3, 0, 0..=5, ..] | [3, 6 | 8, ..])
    );
    has_issuer && passes_luhn(&number)
}

fn passes_luhn(mut number: &[u8]) -> bool {
    let (mut sum, mut factor) = (0, 1);
    while let [rest @ .., digit] = number {
        sum = (sum + digit * factor / 10 + digit * factor % 10) % 10;
        (number, factor) = (rest, 3 - factor);
    }
    sum == 0
}

pub(super) fn is_ssn(text: &str) -> bool {
    let fits = |(position, byte): (usize, u8)| match position {
        3 | 6 => matches!(byte, b'-' | b' '),
        _ => byte.is_ascii_digit(),
    };
    text.len() == 11 && text.bytes().enumerate().all(fits)
}

pub(super) fn is_hex_colour(text: &str) -> bool {
    let text = text.strip_prefix('#').unwrap_or(text);
    is_hex(text, 3) || is_hex(text, 6)
}

pub(super) fn is_rgb_colour(text: &str) -> bool {
    let is_channel = |text: &str| {
        let text = text.trim_matches(is_space);
        digits::<u8>(text).is_some() && (text == "0" || !text.starts_with('0'))
    };
    let channels = text.strip_prefix("rgb(").and_then(|rest| rest.strip_suffix(')'));
    channels.is_some_and(|list| list.split(',').count() == 3 && list.split(',').all(is_channel))
}
