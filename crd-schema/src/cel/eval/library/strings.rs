//! Strings and regular expressions. Positions count code points.

use std::borrow::Cow;

use super::{Context, Function, overloads, printf};
use crate::cel::eval::meter::{regex_cost, traversal};
use crate::cel::eval::value::Value::{Bool, Int, List, String as Str};
use crate::cel::eval::value::{Outcome, Value, error, invalid, no_overload};
use crate::cel::eval::{Stop, collections};
use crate::go::regex::Pattern;
use crate::model::{CollectVec, Since};

/// Stands for `matches(text, regex)`, which on older servers has a flat price.
pub(in crate::cel::eval) const FREE_MATCHES: &str = "@matches";

pub(super) fn named(name: &str) -> Option<Function> {
    Some(match name {
        "contains" => overloads!(in call; [whole @ Str(text), piece @ Str(part)] => {
            call.pay(traversal(whole.size()) * traversal(piece.size()))?;
            Bool(text.contains(&**part))
        }),
        "startsWith" => {
            overloads!(in call; [Str(text), Str(part)] => Bool(call.affix(text, part)?.starts_with(&**part)))
        }
        "endsWith" => {
            overloads!(in call; [Str(text), Str(part)] => Bool(call.affix(text, part)?.ends_with(&**part)))
        }
        "matches" => {
            overloads!(in call; [Str(text), Str(regex)] => Bool(call.regex(text, regex)?.is_match(text)))
        }
        FREE_MATCHES => overloads!(in call; [Str(text), Str(regex)] => {
            if !Since::MatchesFunctionPrice.holds_on(call.target) {
                call.pay(1)?;
                call.meter.read_bytes(text.len().saturating_mul(regex.len()))?;
            }
            Bool(call.regex(text, regex)?.is_match(text))
        }),
        "find" => overloads!(in call; [Str(text), Str(regex)] => {
            Value::text(call.regex(text, regex)?.find(text).unwrap_or_default())
        }),
        "findAll" => overloads! { in call;
            [Str(text), Str(regex)] => call.find_all(text, regex, -1)?,
            [Str(text), Str(regex), Int(limit)] => call.find_all(text, regex, *limit)?,
        },
        "charAt" => overloads!([Str(text), Int(index)] => {
            let rest = &text[offset(text, *index)?..];
            Value::text(&rest[..rest.chars().next().map_or(0, char::len_utf8)])
        }),
        "lowerAscii" => {
            overloads!(in call; [Str(text)] => Value::text(call.read(text)?.to_ascii_lowercase()))
        }
        "upperAscii" => {
            overloads!(in call; [Str(text)] => Value::text(call.read(text)?.to_ascii_uppercase()))
        }
        "trim" => overloads!(in call; [Str(text)] => Value::text(call.read(text)?.trim())),
        "substring" => overloads! { in call;
            [Str(text), Int(start)] => Value::text(&call.read(text)?[offset(text, *start)?..]),
            [Str(text), Int(start), Int(end)] => {
                let part = call.read(text)?.get(offset(text, *start)?..offset(text, *end)?);
                Value::text(part.ok_or_else(|| error("the substring ends before it starts"))?)
            },
        },
        "replace" => overloads! { in call;
            [Str(text), Str(old), Str(new)] => call.replace(text, old, new, -1)?,
            [Str(text), Str(old), Str(new), Int(limit)] => call.replace(text, old, new, *limit)?,
        },
        "split" => overloads! { in call;
            [Str(text), Str(separator)] => call.split(text, separator, -1)?,
            [Str(text), Str(separator), Int(limit)] => call.split(text, separator, *limit)?,
        },
        "join" => overloads! { in call;
            [List(list)] => call.join(list, "")?,
            [List(list), Str(separator)] => call.join(list, separator)?,
        },
        "format" => overloads!(in call; [Str(template), List(values)] => {
            Value::text(printf::format(call.read(template)?, values, call.target, call.meter)?)
        }),
        "strings.quote" => overloads!(in call; [Str(text)] => Value::text(quote(call.read(text)?))),
        _ => return None,
    })
}

/// A negative limit is none.
fn limit_of(limit: i64) -> usize {
    usize::try_from(limit).unwrap_or(usize::MAX)
}

fn out_of_range(index: i64) -> Stop {
    error(format!("index out of range: {index}"))
}

/// The byte at which a code point starts. The end of the text counts as one.
fn offset(text: &str, index: i64) -> Result<usize, Stop> {
    let mut starts = text.char_indices().map(|(start, _)| start).chain([text.len()]);
    starts.nth(limit_of(index)).ok_or_else(|| out_of_range(index))
}

pub(super) fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match "\x07\x08\x0c\n\r\t\x0b\\\"".find(c) {
            Some(at) => quoted.extend(["\\", &"abfnrtv\\\""[at..=at]]),
            None => quoted.push(c),
        }
    }
    quoted + "\""
}

impl<'c> Context<'c> {
    /// Pays for looking for `part` at one end of `text`, and gives that back.
    fn affix<'t>(&mut self, text: &'t str, part: &str) -> Result<&'t str, Stop> {
        self.read(if Since::AffixPrice.holds_on(self.target) { part } else { text }).map(|_| text)
    }

    fn regex(&mut self, text: &str, source: &str) -> Result<Cow<'c, Pattern>, Stop> {
        self.pay(regex_cost(text.chars().count(), source.chars().count()))?;
        if let Some(constant) = self.pattern {
            return Ok(Cow::Borrowed(constant));
        }
        // Compiling is the expensive part, and the server's price leaves it out.
        self.meter.visit_members(50 + 5 * source.len())?;
        Pattern::compile(source)
            .map(Cow::Owned)
            .map_err(|_| invalid(source, "a regular expression"))
    }

    fn find_all<'a>(&mut self, text: &str, source: &str, limit: i64) -> Outcome<'a> {
        let regex = self.regex(text, source)?;
        self.pieces(&mut regex.find_all(text).take(limit_of(limit)))
    }

    fn pieces<'a>(&mut self, pieces: &mut dyn Iterator<Item = &str>) -> Outcome<'a> {
        let values = pieces.map(|piece| self.meter.visit_members(2).map(|()| Value::text(piece)));
        values.try_collect_vec().map(Value::list)
    }

    fn replace<'a>(&mut self, text: &str, old: &str, new: &str, limit: i64) -> Outcome<'a> {
        self.pay(traversal(2 * text.chars().count()))?;
        let count = text.matches(old).take(limit_of(limit)).count();
        self.meter.build_bytes(count.saturating_mul(new.len()))?;
        Ok(Value::text(text.replacen(old, new, count)))
    }

    fn split<'a>(&mut self, text: &str, separator: &str, limit: i64) -> Outcome<'a> {
        self.pay(traversal(2 * text.chars().count()))?;
        let limit = limit_of(limit);
        if !separator.is_empty() {
            return self.pieces(&mut text.splitn(limit, separator));
        }
        let characters = text.char_indices().take(limit).enumerate();
        self.pieces(&mut characters.map(|(index, (start, c))| match index + 1 == limit {
            true => &text[start..],
            false => &text[start..start + c.len_utf8()],
        }))
    }

    fn join<'a>(&mut self, list: &collections::List, separator: &str) -> Outcome<'a> {
        let mut joined = String::new();
        for (index, item) in list.to_vec(self.meter)?.into_iter().enumerate() {
            let Str(item) = &item else { return Err(no_overload(&[item])) };
            self.meter.build_bytes(item.len() + separator.len())?;
            joined.extend([if index == 0 { "" } else { separator }, item]);
        }
        self.pay(traversal(2 * joined.chars().count()))?;
        Ok(Value::text(joined))
    }

    /// `indexOf`, or `lastIndexOf` if `backwards`.
    pub(super) fn search(
        &mut self,
        text: &str,
        part: &str,
        from: Option<i64>,
        backwards: bool,
    ) -> Result<i64, Stop> {
        self.pay(text.len() as u64 / 10)?;
        let length = text.chars().count() as i64;
        if part.is_empty() {
            return match from.unwrap_or(if backwards { length } else { 0 }) {
                from if !Since::EmptySearchOffset.holds_on(self.target) => Ok(from),
                from @ ..0 => Err(out_of_range(from)),
                from => Ok(from.min(length)),
            };
        }
        let forgives_the_end = match (from, backwards) {
            (None, true) => Since::SearchInEmptyText.holds_on(self.target),
            _ => Since::SearchPastTheEnd.holds_on(self.target),
        };
        if forgives_the_end && from.is_none_or(|from| from >= 0) && from.unwrap_or(0) >= length {
            return Ok(-1);
        }
        let from = from.unwrap_or(if backwards { length - 1 } else { 0 });
        if !(0..length).contains(&from) {
            return Err(out_of_range(from));
        }
        let start = offset(text, from)?;
        let found = match backwards {
            false => text[start..].find(part).map(|at| start + at),
            true => {
                let end = offset(text, length.min(from + part.chars().count() as i64))?;
                text[..end].rfind(part)
            }
        };
        Ok(found.map_or(-1, |at| text[..at].chars().count() as i64))
    }
}
