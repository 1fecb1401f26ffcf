//! Text built in const code, which has no `format!`.

use crate::model::Number;
use crate::shape::each;

const CAPACITY: usize = 1200;

/// Text that is cut off where it does not fit.
pub(super) struct Message {
    bytes: [u8; CAPACITY],
    len: usize,
}

pub(super) type Fault = Option<Message>;

#[track_caller]
#[inline]
pub(super) const fn raise(fault: Fault) {
    if let Some(message) = fault {
        panic!("{}", message.as_str());
    }
}

impl Message {
    #[inline]
    pub(super) const fn of(parts: &[&str]) -> Self {
        let mut message = Self { bytes: [0; CAPACITY], len: 0 };
        message.extend(parts);
        message
    }

    #[inline]
    pub(super) const fn extend(&mut self, parts: &[&str]) {
        each!(part in parts => {
            each!(byte in part.as_bytes() => {
                self.push(*byte);
            });
        });
    }

    #[inline]
    pub(super) const fn push(&mut self, byte: u8) {
        if self.len < CAPACITY {
            self.bytes[self.len] = byte;
            self.len += 1;
        }
    }

    #[inline]
    pub(super) const fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) const fn as_str(&self) -> &str {
        text(self.bytes.split_at(self.len).0)
    }

    #[inline]
    pub(super) const fn integer(value: i128) -> Self {
        let mut message = Self::of(&[if value < 0 { "-" } else { "" }]);
        message.push_digits(value.unsigned_abs(), 1);
        message
    }

    /// A float is shown to six decimals, or not at all where that would mislead.
    #[inline]
    pub(super) const fn number(value: Number) -> Self {
        let float = value.approximate();
        match value.whole() {
            Some(integer) => Self::integer(integer),
            None if float.abs() >= 1e-3 && float.abs() < 1e9 => {
                let millionths = (float.abs() * 1e6 + 0.5) as u128;
                let mut message = Self::of(&[if float < 0.0 { "-" } else { "" }]);
                message.push_digits(millionths / 1_000_000, 1);
                message.push(b'.');
                message.push_digits(millionths % 1_000_000, 6);
                while message.bytes[message.len - 1] == b'0'
                    && message.bytes[message.len - 2] != b'.'
                {
                    message.len -= 1;
                }
                message
            }
            None => Self::of(&["…"]),
        }
    }

    #[inline]
    const fn push_digits(&mut self, value: u128, at_least: u32) {
        if value >= 10 || at_least > 1 {
            self.push_digits(value / 10, at_least.saturating_sub(1));
        }
        self.push(b'0' + (value % 10) as u8);
    }
}

/// The bytes as text, up to where a character was cut in two.
#[inline]
pub(super) const fn text(bytes: &[u8]) -> &str {
    match str::from_utf8(bytes) {
        Ok(text) => text,
        Err(error) => text(bytes.split_at(error.valid_up_to()).0),
    }
}

#[inline]
pub(super) const fn same_text(left: &str, right: &str) -> bool {
    if left.len() != right.len() {
        return false;
    }
    let (mut left, mut right) = (left.as_bytes(), right.as_bytes());
    while let ([a, left_tail @ ..], [b, right_tail @ ..]) = (left, right) {
        if *a != *b {
            return false;
        }
        (left, right) = (left_tail, right_tail);
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shows_numbers() {
        for (number, shown) in [
            (Number::Integer(i128::MIN), i128::MIN.to_string().as_str()),
            (Number::F64(-0.05), "-0.05"),
            (Number::F32(0.1), "0.1"),
            (Number::F64(3.0), "3"),
        ] {
            assert_eq!(Message::number(number).as_str(), shown);
        }
    }

    #[test]
    fn cuts_long_text_between_characters() {
        let long = format!("a{}", "é".repeat(CAPACITY));
        assert_eq!(Message::of(&[&long]).as_str(), &long[..CAPACITY - 1]);
    }
}
