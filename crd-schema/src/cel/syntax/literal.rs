//! The values of number, string and bytes tokens.

use super::lexer::quote_length;
use super::{Literal, TokenKind};

/// `None` if the number is out of range.
pub(super) fn number(kind: TokenKind, token: &str, is_negative: bool) -> Option<Literal> {
    if kind == TokenKind::Double {
        let value: f64 = token.parse().ok()?;
        return value.is_finite().then_some(Literal::Double(if is_negative {
            -value
        } else {
            value
        }));
    }
    let digits = &token[..token.len() - usize::from(kind == TokenKind::Uint)];
    let magnitude = match digits.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok()?,
        None => digits.parse().ok()?,
    };
    Some(match kind {
        TokenKind::Uint => Literal::Uint(magnitude),
        _ if is_negative => Literal::Int(0i64.checked_sub_unsigned(magnitude)?),
        _ => Literal::Int(0i64.checked_add_unsigned(magnitude)?),
    })
}

/// The error is the offset of an invalid escape in the token.
pub(super) fn quoted(token: &str) -> Result<Literal, usize> {
    let token = token.as_bytes();
    let is_bytes = matches!(token[0], b'b' | b'B');
    let is_raw = matches!(token[usize::from(is_bytes)], b'r' | b'R');
    let prefix_length = usize::from(is_bytes) + usize::from(is_raw);
    let quotes = quote_length(&token[prefix_length..]);
    let (mut position, end) = (prefix_length + quotes, token.len() - quotes);
    let mut value = Vec::with_capacity(end - position);
    while position < end {
        let (byte, length) = match &token[position..end] {
            // Every kind of line break is read as `\n`, even in a raw string.
            [b'\r', b'\n', ..] => (b'\n', 2),
            [b'\r', ..] => (b'\n', 1),
            [b'\\', rest @ ..] if !is_raw => match escape(rest, is_bytes) {
                Some((character, length)) if is_bytes => (character as u8, 1 + length),
                Some((character, length)) => {
                    value.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
                    position += 1 + length;
                    continue;
                }
                None => return Err(position),
            },
            _ => (token[position], 1),
        };
        value.push(byte);
        position += length;
    }
    if is_bytes {
        return Ok(Literal::Bytes(value));
    }
    Ok(Literal::String(String::from_utf8_lossy(&value).into_owned()))
}

/// What follows a backslash stands for this character, and is this long.
fn escape(text: &[u8], is_bytes: bool) -> Option<(char, usize)> {
    let (start, end, radix) = match *text.first()? {
        b'a' => return Some(('\x07', 1)),
        b'b' => return Some(('\x08', 1)),
        b'f' => return Some(('\x0c', 1)),
        b'n' => return Some(('\n', 1)),
        b'r' => return Some(('\r', 1)),
        b't' => return Some(('\t', 1)),
        b'v' => return Some(('\x0b', 1)),
        same @ (b'\\' | b'\'' | b'"' | b'`' | b'?') => return Some((char::from(same), 1)),
        b'0'..=b'3' => (0, 3, 8),
        b'x' | b'X' => (1, 3, 16),
        b'u' if !is_bytes => (1, 5, 16),
        b'U' if !is_bytes => (1, 9, 16),
        _ => return None,
    };
    let mut code = 0;
    for digit in text.get(start..end)? {
        code = code * radix + char::from(*digit).to_digit(radix)?;
    }
    Some((char::from_u32(code)?, end))
}
