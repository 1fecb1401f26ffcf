//! A pattern in the syntax that Go, JavaScript and Python share, for JSON Schema.
//!
//! Every function is `#[inline]`, so that only a program that calls it generates code for it.

use super::class::Class;
use super::parse::{Anchor, Op, parse};
use crate::model::CollectVec;

/// A Unicode class is written out range by range, so a short pattern can grow very long.
const MAX_BYTES: usize = 1 << 16;
const SYNTAX: &str = r"^$\.*+?()[]{}|/";

/// `None` if Go refuses the pattern, or if the shared syntax cannot say the same.
#[inline]
pub(crate) fn for_json_schema(source: &str) -> Option<String> {
    let parsed = parse(source).ok()?;
    if is_shared_syntax(source) {
        return Some(source.to_owned());
    }
    // Each expression, and whether a repeat may follow it without a group.
    let mut stack: Vec<(String, bool)> = Vec::new();
    let mut bytes = 0;
    for op in &parsed.postfix {
        let mut take = |count: usize| -> Vec<String> {
            stack.drain(stack.len() - count..).map(|(text, _)| text).collect_vec()
        };
        let next = match op {
            Op::Class(class) => {
                let text = class_text(class);
                bytes += text.len();
                (text, true)
            }
            Op::Anchor(Anchor::TextStart) => ("^".to_owned(), false),
            Op::Anchor(Anchor::TextEnd) => ("$".to_owned(), false),
            Op::Anchor(Anchor::WordEdge) => (r"\b".to_owned(), false),
            Op::Anchor(Anchor::NotWordEdge) => (r"\B".to_owned(), false),
            Op::Anchor(Anchor::LineStart | Anchor::LineEnd) => return None,
            Op::Sequence(count) => (take(*count).concat(), false),
            Op::Choice(count) => (format!("({})", take(*count).join("|")), true),
            Op::Repeat { min, max, .. } => {
                let (inner, is_atom) = stack.pop()?;
                let inner = if is_atom { inner } else { format!("({inner})") };
                let counts = match (min, max) {
                    (0, None) => "*".to_owned(),
                    (1, None) => "+".to_owned(),
                    (0, Some(1)) => "?".to_owned(),
                    (_, None) => format!("{{{min},}}"),
                    (_, Some(max)) => format!("{{{min},{max}}}"),
                };
                (inner + &counts, false)
            }
        };
        if bytes > MAX_BYTES {
            return None;
        }
        stack.push(next);
    }
    stack.pop().map(|(text, _)| text)
}

/// Errs towards `false`. JavaScript's Unicode mode is the strictest of the three.
#[inline]
fn is_shared_syntax(source: &str) -> bool {
    let (mut rest, mut in_class) = (source.chars(), false);
    while let Some(c) = rest.next() {
        let ahead = rest.as_str();
        let shared = match c {
            '\\' => rest.next().is_some_and(|escaped| match escaped {
                'd' | 'D' | 'w' | 'W' | 's' | 'S' => {
                    let after = rest.as_str();
                    !in_class || !after.starts_with('-') || after.starts_with("-]")
                }
                '-' => in_class,
                _ => SYNTAX.contains(escaped) || "nrtf".contains(escaped),
            }),
            '[' if in_class => false,
            '[' => {
                in_class = true;
                !ahead.starts_with(']') && !ahead.starts_with("^]")
            }
            ']' => std::mem::take(&mut in_class),
            _ if in_class => true,
            '(' => !ahead.starts_with('?') || ahead.starts_with("?:"),
            '^' | '$' => !ahead.starts_with(['*', '+', '?', '{']),
            '{' => {
                let is_count =
                    |text: &str| text.parse::<u16>().is_ok_and(|n| n.to_string() == text);
                let (counts, after) = ahead.split_once('}').unwrap_or_default();
                let (min, max) = counts.split_once(',').unwrap_or((counts, ""));
                rest = after.chars();
                is_count(min) && (max.is_empty() || is_count(max))
            }
            _ => c != '}',
        };
        if !shared {
            return false;
        }
    }
    true
}

#[inline]
fn class_text(class: &Class) -> String {
    let mut characters = class.characters();
    let negated = characters.ranges().last().is_some_and(|range| range.1 == char::MAX);
    if negated {
        characters = characters.negated();
    }
    match (characters.ranges(), negated) {
        ([], true) => r"[\s\S]".to_owned(),
        ([], false) => r"[^\s\S]".to_owned(),
        ([(first, last)], false) if first == last => character(*first, false),
        (ranges, _) => {
            let ranges = ranges.iter().map(|&(first, last)| match character(first, true) {
                start if first == last => start,
                start => format!("{start}-{}", character(last, true)),
            });
            format!("[{}{}]", if negated { "^" } else { "" }, ranges.collect::<String>())
        }
    }
}

#[inline]
fn character(c: char, in_class: bool) -> String {
    match c {
        _ if c.is_control() => format!(r"\x{:02x}", u32::from(c)),
        _ if SYNTAX.contains(c) || (in_class && c == '-') => format!(r"\{c}"),
        _ => c.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::for_json_schema;

    #[test]
    fn only_what_is_peculiar_to_go_is_rewritten() {
        let plain = r"^(\*\.)?[a-z0-9\-]{1,63}(?:\d+|x)$";
        for (source, expected) in [
            (plain, Some(plain)),
            ("^(?i)(ab|c)?$", Some("^([Aa][Bb]|[Cc])?$")),
            (r"\A[[:digit:]]+\z", Some("^[0-9]+$")),
            (r"a\-\_{,2}", Some(r"a-_\{,2\}")),
            (r"[\d-x]\Q.\E(?s:.)[^]]", Some(r"[\-0-9x]\.[\s\S][^\]]")),
            ("(?m)^a", None),
            ("(", None),
        ] {
            assert_eq!(for_json_schema(source).as_deref(), expected, "{source}");
        }
    }
}
