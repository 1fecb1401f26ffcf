//! Follows the path of a column, a scale subresource or `at(...)` through shapes.

use super::marker::items_of_list;
use super::member::{Member, Search};
use super::message::{Message, text};
use crate::shape::UNKNOWN;

/// One step of a path such as `.status.conditions[?(@.type=="Ready")].status`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PathStep<'a> {
    Key(&'a str),
    /// Into a list, with the key that a filter tests, if there is one.
    Item(Option<&'a str>),
    /// JSONPath that is not followed here: wildcards, `..`, escapes.
    Other,
}

/// The first step of `path`, and the rest. The dot before a key may be missing.
pub(crate) const fn next_step(path: &str) -> Option<(PathStep<'_>, &str)> {
    let (step, rest) = match path.as_bytes() {
        [] => return None,
        [b'[', quote @ (b'\'' | b'"'), rest @ ..] => match split_at_any(rest, &[*quote]) {
            (key, [_, b']', rest @ ..]) => (PathStep::Key(text(key)), rest),
            _ => return Some((PathStep::Other, "")),
        },
        [b'[', b'?', b'(', filter @ ..] => {
            let key = match filter {
                [b'@', b'.', test @ ..] => Some(text(split_at_any(test, b".[=!<>) \\").0)),
                _ => None,
            };
            let mut rest = filter;
            loop {
                match rest {
                    [b')', b']', after @ ..] => break (PathStep::Item(key), after),
                    [_, tail @ ..] => rest = tail,
                    [] => return Some((PathStep::Other, "")),
                }
            }
        }
        [b'[', rest @ ..] => match split_at_any(rest, b"]") {
            (_, [_, rest @ ..]) => (PathStep::Item(None), rest),
            _ => return Some((PathStep::Other, "")),
        },
        [b'.', rest @ ..] | rest => match split_at_any(rest, b".[\\") {
            ([] | [b'*'], _) | (_, [b'\\', ..]) => return Some((PathStep::Other, "")),
            (key, rest) => (PathStep::Key(text(key)), rest),
        },
    };
    Some((step, text(rest)))
}

const fn split_at_any<'a>(bytes: &'a [u8], stops: &[u8]) -> (&'a [u8], &'a [u8]) {
    let mut end = 0;
    while end < bytes.len() && !crate::shape::has!(stops, stop if *stop == bytes[end]) {
        end += 1;
    }
    bytes.split_at(end)
}

/// Where a path ends.
pub(super) struct Target {
    pub(super) member: Member,
    pub(super) entered_list: bool,
}

/// Follows `rest`, which is the end of `whole`.
// Const code cannot box the message.
#[allow(clippy::result_large_err)]
pub(super) const fn follow(from: Member, whole: &str, mut rest: &str) -> Result<Target, Message> {
    let mut target = Target { member: from, entered_list: false };
    while let Some((step, after)) = next_step(rest) {
        let walked = text(whole.as_bytes().split_at(whole.len() - rest.len()).0);
        let within = target.member;
        let items = match within {
            Member::Content(_) => None,
            _ => items_of_list(within.shape()),
        };
        let missing = match (step, items) {
            (PathStep::Other, _) => return Ok(Target { member: Member::Other(UNKNOWN), ..target }),
            (PathStep::Key(key), _) => match Search::find(within, key) {
                Some(member) => {
                    target.member = member;
                    None
                }
                None if items.is_some() => {
                    return Err(nowhere(
                        whole,
                        &["`", walked, "` is a list\nhelp: write `[*]` after it"],
                    ));
                }
                None => Some(key),
            },
            (PathStep::Item(filter), Some(items)) => {
                target = Target { member: Member::Other(items), entered_list: true };
                match filter {
                    Some(key) if Search::find(target.member, key).is_none() => Some(key),
                    _ => None,
                }
            }
            (PathStep::Item(_), None) if within.shape().is_opaque() => {
                target.member = Member::Other(UNKNOWN);
                None
            }
            (PathStep::Item(_), None) => {
                return Err(nowhere(
                    whole,
                    &["`", walked, "` is not a list\nhelp: remove the brackets"],
                ));
            }
        };
        if let Some(key) = missing {
            let help = Search::candidates(target.member);
            return Err(nowhere(whole, &["there is no field `", key, "`\nhelp: ", help.as_str()]));
        }
        rest = after;
    }
    Ok(target)
}

pub(super) const fn nowhere(path: &str, why: &[&str]) -> Message {
    let mut message = Message::of(&["`", path, "` points nowhere: "]);
    message.extend(why);
    message
}

#[cfg(test)]
mod tests {
    use super::PathStep::{Item, Key, Other};
    use super::*;

    fn steps(path: &str) -> Vec<PathStep<'_>> {
        std::iter::successors(next_step(path), |(_, rest)| next_step(rest)).map(|it| it.0).collect()
    }

    #[test]
    fn splits_keys_indexes_and_filters() {
        assert_eq!(steps("a.b[*]['c.d']"), [Key("a"), Key("b"), Item(None), Key("c.d")]);
        assert_eq!(steps(r#".c[?(@.type=="a]")].s"#), [Key("c"), Item(Some("type")), Key("s")]);
        assert_eq!(steps(r".labels.a\.b"), [Key("labels"), Other]);
        assert_eq!(steps(".a[0"), [Key("a"), Other]);
    }
}
