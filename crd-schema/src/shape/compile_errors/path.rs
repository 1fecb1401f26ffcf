//! Follows the path of a column, a scale subresource or `at(...)` through shapes.

use super::marker::items_of_list;
use super::message::Message;
use super::search::{KeyTarget, Search};
use crate::go::json_path::{self, Token, split_at_any};
use crate::shape::UNKNOWN;

/// One step of a path such as `.status.conditions[?(@.type=="Ready")].status`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PathStep<'a> {
    Key(&'a str),
    /// Into a list, with the key that a filter tests, if there is one.
    Item(Option<&'a str>),
    /// Anything else, such as a wildcard or an escape. It is judged when the CRD is generated.
    Other,
}

/// Who reads a path. The two differ on `['a.b']`, which is one key only in `at(...)`.
#[derive(Clone, Copy)]
pub(super) enum Syntax {
    At,
    /// A column's. The paths of scale and of selectable fields agree with it on plain keys.
    JsonPath,
}

impl Syntax {
    /// The first step of `path`, and the rest.
    #[inline]
    pub(super) const fn next_step(self, path: &str) -> Option<(PathStep<'_>, &str)> {
        match self {
            Self::At => next_step(path),
            Self::JsonPath if path.is_empty() => None,
            Self::JsonPath => Some(match json_path::next_token(path) {
                Ok((Token::Element, rest)) => (PathStep::Item(None), rest),
                Ok((Token::Filter(tested), rest)) => match path.as_bytes() {
                    [b'[', b'?', b'(', b'@', ..] => (PathStep::Item(tested_key(tested)), rest),
                    _ => (PathStep::Item(None), rest),
                },
                Ok((Token::Quoted(text), rest)) => match plain_key(json_path::field(text)) {
                    Some((key, after)) if after.is_empty() => (PathStep::Key(key), rest),
                    _ => (PathStep::Other, ""),
                },
                Ok(step) => match plain_key(step) {
                    Some((key, rest)) => (PathStep::Key(key), rest),
                    None => (PathStep::Other, ""),
                },
                Err(_) => (PathStep::Other, ""),
            }),
        }
    }
}

/// A field's name and the rest, if the name has no escape and ends where the next step starts.
#[inline]
const fn plain_key<'a>(step: (Token<'a>, &'a str)) -> Option<(&'a str, &'a str)> {
    let (Token::Field(name), rest) = step else { return None };
    let has_escape = !split_at_any(name, b"\\").1.is_empty();
    if !has_escape && matches!(rest.as_bytes(), [] | [b'.' | b'[', ..]) {
        Some((name, rest))
    } else {
        None
    }
}

/// The first key of the path that a filter tests.
#[inline]
const fn tested_key(tested: &str) -> Option<&str> {
    let Ok(step) = json_path::next_token(tested) else { return None };
    let Some((key, _)) = plain_key(step) else { return None };
    Some(key)
}

/// The first step of a path in `at(...)`, and the rest. The dot before a key may be missing.
#[inline]
pub(crate) const fn next_step(path: &str) -> Option<(PathStep<'_>, &str)> {
    const OTHER: (PathStep<'_>, &str) = (PathStep::Other, "");
    Some(match path.as_bytes() {
        [] => return None,
        [b'[', quote @ (b'\'' | b'"'), ..] => {
            let (key, rest) = split_at_any(path.split_at(2).1, &[*quote]);
            let [_, b']', ..] = rest.as_bytes() else { return Some(OTHER) };
            (PathStep::Key(key), rest.split_at(2).1)
        }
        [b'[', b'?', b'(', test @ ..] => {
            let mut unread = test;
            while !matches!(unread, [b')', b']', ..]) {
                let [_, tail @ ..] = unread else { return Some(OTHER) };
                unread = tail;
            }
            let key = match test {
                [b'@', b'.', ..] => Some(split_at_any(path.split_at(5).1, b".[=!<>) \\").0),
                _ => None,
            };
            (PathStep::Item(key), path.split_at(path.len() - unread.len() + 2).1)
        }
        [b'[', ..] => match split_at_any(path, b"]").1.split_at_checked(1) {
            Some((_, rest)) => (PathStep::Item(None), rest),
            None => OTHER,
        },
        [first, ..] => {
            let text = if *first == b'.' { path.split_at(1).1 } else { path };
            let (key, rest) = split_at_any(text, b".[\\");
            match (key.as_bytes(), rest.as_bytes()) {
                ([] | [b'*'], _) | (_, [b'\\', ..]) => OTHER,
                _ => (PathStep::Key(key), rest),
            }
        }
    })
}

/// Where a path ends.
pub(super) struct Target {
    pub(super) member: KeyTarget,
    pub(super) entered_list: bool,
}

/// Follows `rest`, which is the end of `whole`.
// Const code cannot box the message.
#[allow(clippy::result_large_err)]
#[inline]
pub(super) const fn follow(
    syntax: Syntax,
    from: KeyTarget,
    whole: &str,
    mut rest: &str,
) -> Result<Target, Message> {
    let mut target = Target { member: from, entered_list: false };
    while let Some((step, after)) = syntax.next_step(rest) {
        let walked = whole.split_at(whole.len() - rest.len()).0;
        let within = target.member;
        let items = match within {
            KeyTarget::Content(_) => None,
            _ => items_of_list(within.shape()),
        };
        let missing = match (step, items) {
            (PathStep::Other, _) => {
                return Ok(Target { member: KeyTarget::Other(UNKNOWN), ..target });
            }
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
                target = Target { member: KeyTarget::Other(items), entered_list: true };
                match filter {
                    Some(key) if Search::find(target.member, key).is_none() => Some(key),
                    _ => None,
                }
            }
            (PathStep::Item(_), None) if within.shape().is_opaque() => {
                target.member = KeyTarget::Other(UNKNOWN);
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

#[inline]
pub(super) const fn nowhere(path: &str, why: &[&str]) -> Message {
    let mut message = Message::of(&["`", path, "` points nowhere: "]);
    message.extend(why);
    message
}

#[cfg(test)]
mod tests {
    use super::PathStep::{Item, Key, Other};
    use super::*;

    fn steps(syntax: Syntax, path: &str) -> Vec<PathStep<'_>> {
        let steps =
            std::iter::successors(syntax.next_step(path), |(_, rest)| syntax.next_step(rest));
        steps.map(|(step, _)| step).collect()
    }

    #[test]
    fn splits_keys_indexes_and_filters() {
        for syntax in [Syntax::At, Syntax::JsonPath] {
            let steps = |path| steps(syntax, path);
            assert_eq!(steps(".a[*]['b']"), [Key("a"), Item(None), Key("b")]);
            assert_eq!(steps(r#".c[?(@.type=="a]")].s"#), [Key("c"), Item(Some("type")), Key("s")]);
            assert_eq!(steps(r".labels.a\.b"), [Key("labels"), Other]);
            assert_eq!(steps(".a[0"), [Key("a"), Other]);
        }
    }

    #[test]
    fn only_at_takes_any_text_for_one_key() {
        let path = r#"a.b c['d.e']["f"]"#;
        assert_eq!(steps(Syntax::At, path), [Key("a"), Key("b c"), Key("d.e"), Key("f")]);
        for path in [".a.b c", ".a.b$", ".a['d.e']", r#".a["f"]"#] {
            assert_eq!(steps(Syntax::JsonPath, path), [Key("a"), Other], "{path}");
        }
    }
}
