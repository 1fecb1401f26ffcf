//! The pieces of a pattern that stand for one character: escapes and bracketed classes.

use super::class::{ClassItem, Set};
use super::error::ErrorKind;
use super::unicode;
use super::unicode::KnownTo;

/// The part of the pattern that is still to be read.
pub(super) struct Cursor<'a> {
    pub(super) rest: &'a str,
    /// Where the piece that is being read began, for messages.
    pub(super) piece: &'a str,
    /// The first name for each release of Go that only that release takes.
    pub(super) release_bound_names: Vec<(KnownTo, &'a str)>,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, piece: text, release_bound_names: Vec::new() }
    }

    pub(super) fn next(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        Some(c)
    }

    pub(super) fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).inspect(|rest| self.rest = rest).is_some()
    }

    /// The text up to `end`, which is passed over too.
    pub(super) fn until(&mut self, end: &str) -> Option<&'a str> {
        let (before, after) = self.rest.split_once(end)?;
        self.rest = after;
        Some(before)
    }

    /// Up to `most` digits.
    pub(super) fn digits(&mut self, radix: u32, most: usize) -> &'a str {
        let count = self.rest.chars().take(most).take_while(|c| c.is_digit(radix)).count();
        let (digits, rest) = self.rest.split_at(count);
        self.rest = rest;
        digits
    }

    /// `\d`, `\pL` or the like, if one comes next.
    pub(super) fn named_set(&mut self) -> Result<Option<ClassItem>, ErrorKind> {
        let Some(letter) = self.rest.strip_prefix('\\').and_then(|rest| rest.chars().next()) else {
            return Ok(None);
        };
        let negated = letter.is_ascii_uppercase();
        if let Some(set) = Set::perl(letter.to_ascii_lowercase()) {
            self.rest = &self.rest[2..];
            return Ok(Some(ClassItem { set, negated }));
        }
        if !(self.eat(r"\p") || self.eat(r"\P")) {
            return Ok(None);
        }
        let start = self.rest;
        let name = match self.next() {
            Some('{') => self.until("}"),
            letter => letter.map(|letter| &start[..letter.len_utf8()]),
        };
        let name = name.ok_or(ErrorKind::UnicodeClass)?;
        let bare = name.strip_prefix('^').unwrap_or(name);
        let (set, known_to) = unicode::lookup(bare).ok_or(ErrorKind::UnicodeClass)?;
        if known_to != KnownTo::All
            && self.release_bound_names.iter().all(|(seen, _)| *seen != known_to)
        {
            self.release_bound_names.push((known_to, bare));
        }
        Ok(Some(ClassItem { set, negated: negated != name.starts_with('^') }))
    }

    /// One character, plain or escaped.
    pub(super) fn character(&mut self) -> Result<u32, ErrorKind> {
        let c = self.next().ok_or(ErrorKind::UnclosedClass)?;
        if c != '\\' {
            return Ok(c.into());
        }
        let octal = self.digits(8, 3);
        if octal.len() > 1 || octal == "0" {
            return u32::from_str_radix(octal, 8).map_err(|_| ErrorKind::Escape);
        } else if !octal.is_empty() {
            return Err(ErrorKind::BackReference);
        }
        let c = match self.next().ok_or(ErrorKind::Escape)? {
            'a' => '\x07',
            'f' => '\x0c',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'v' => '\x0b',
            'x' => return self.hexadecimal().ok_or(ErrorKind::CodePoint),
            'u' | 'U' => return Err(ErrorKind::CodePoint),
            'Z' => return Err(ErrorKind::EndOfText),
            '8' | '9' | 'k' => return Err(ErrorKind::BackReference),
            c if c.is_ascii() && !c.is_ascii_alphanumeric() => c,
            _ => return Err(ErrorKind::Escape),
        };
        Ok(c.into())
    }

    fn hexadecimal(&mut self) -> Option<u32> {
        let braced = self.eat("{");
        let digits = self.digits(16, if braced { usize::MAX } else { 2 });
        let complete = if braced { self.eat("}") } else { digits.len() == 2 };
        u32::from_str_radix(digits, 16).ok().filter(|code| complete && *code <= char::MAX.into())
    }

    /// What follows `[` or `[^`, through the closing bracket.
    pub(super) fn class_items(
        &mut self,
        last_posix_end: usize,
    ) -> Result<Vec<ClassItem>, ErrorKind> {
        let whole = self.piece;
        let mut items = Vec::new();
        while items.is_empty() || !self.eat("]") {
            self.piece = self.rest;
            match self.class_item(last_posix_end) {
                Err(ErrorKind::UnclosedClass) => {
                    self.piece = whole;
                    return Err(ErrorKind::UnclosedClass);
                }
                item => items.push(item?),
            }
        }
        Ok(items)
    }

    /// `last_posix_end` is the length of the pattern from its last `:]` on.
    fn class_item(&mut self, last_posix_end: usize) -> Result<ClassItem, ErrorKind> {
        if self.rest.len().saturating_sub(2) >= last_posix_end && self.eat("[:") {
            let negated = self.eat("^");
            let set = self.until(":]").and_then(Set::posix).ok_or(ErrorKind::PosixClass)?;
            return Ok(ClassItem { set, negated });
        }
        if let Some(item) = self.named_set()? {
            return Ok(item);
        }
        let low = self.character()?;
        let is_range = !self.rest.starts_with("-]") && self.eat("-");
        let high = if is_range { self.character()? } else { low };
        if low <= high { Ok(ClassItem::range(low, high)) } else { Err(ErrorKind::BackwardRange) }
    }
}
