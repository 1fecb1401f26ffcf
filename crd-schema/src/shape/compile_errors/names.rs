//! Whether the server takes a resource's names.

use super::message::{Message, text};
use super::{Fault, fault};
use crate::shape::each;

const MAX_LABEL: usize = 63;
const MAX_SUBDOMAIN: usize = 253;

const fn is_label(label: &[u8], may_start_with_digit: bool, may_have_capitals: bool) -> bool {
    each!(byte in label => {
        let byte = if may_have_capitals { byte.to_ascii_lowercase() } else { *byte };
        if !matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-') {
            return false;
        }
    });
    match label {
        [] | [b'-', ..] | [.., b'-'] => false,
        [first, ..] => may_start_with_digit || !first.is_ascii_digit(),
    }
}

pub(super) const fn group_fault(group: &str) -> Fault {
    let (mut rest, mut start, mut parts, mut is_valid) = (group.as_bytes(), 0, 0, true);
    while start <= rest.len() {
        if start == rest.len() || rest[start] == b'.' {
            let (part, after) = rest.split_at(start);
            is_valid &= is_label(part, true, false);
            parts += 1;
            let [_, after @ ..] = after else { break };
            (rest, start) = (after, 0);
        } else {
            start += 1;
        }
    }
    if is_valid && parts > 1 && group.len() <= MAX_SUBDOMAIN {
        return None;
    }
    fault!(
        "`",
        group,
        "` is not an API group\nhelp: write a lower-case domain with at least one dot \
         and no version, such as \"example.com\""
    )
}

/// Checks a version, plural, singular, short name or category.
pub(super) const fn label_fault(what: &str, label: &str, example: &str) -> Fault {
    if is_label(label.as_bytes(), false, false) && label.len() <= MAX_LABEL {
        return None;
    }
    let mut lowered = Message::of(&[]);
    each!(byte in label.as_bytes() => {
        lowered.push(byte.to_ascii_lowercase());
    });
    let lowered = lowered.as_str().as_bytes();
    let is_mended = is_label(lowered, false, false) && label.len() <= MAX_LABEL;
    fault!(
        "`",
        label,
        "` is not a valid ",
        what,
        "\nhelp: write up to 63 lower-case letters, digits \
         and inner dashes, a letter first, such as \"",
        if is_mended { text(lowered) } else { example },
        "\""
    )
}

/// `room` is how many characters the name must leave for a suffix.
pub(super) const fn kind_fault(key: &str, kind: &str, room: usize) -> Fault {
    if is_label(kind.as_bytes(), false, true) && kind.len() + room <= MAX_LABEL {
        return None;
    }
    fault!(
        "`",
        kind,
        "` is not a valid kind\nhelp: set `",
        key,
        "` to up to ",
        Message::integer((MAX_LABEL - room) as i128).as_str(),
        " ASCII letters and digits, a letter first, such as \"CronTab\""
    )
}
