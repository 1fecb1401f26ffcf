//! Whether the server takes a resource's names.

use super::message::Message;
use super::{Fault, fault};
use crate::model::names::{MAX_LABEL_LENGTH, is_ascii_kind, is_dns1035_label, is_group};
use crate::shape::each;

#[inline]
pub(super) const fn group_fault(group: &str) -> Fault {
    if is_group(group) {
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
#[inline]
pub(super) const fn label_fault(what: &str, label: &str, example: &str) -> Fault {
    if is_dns1035_label(label) {
        return None;
    }
    let mut lowered = Message::of(&[]);
    each!(byte in label.as_bytes() => {
        lowered.push(byte.to_ascii_lowercase());
    });
    fault!(
        "`",
        label,
        "` is not a valid ",
        what,
        "\nhelp: write up to 63 lower-case letters, digits \
         and inner dashes, a letter first, such as \"",
        if is_dns1035_label(lowered.as_str()) { lowered.as_str() } else { example },
        "\""
    )
}

/// `room` is how many characters the name must leave for a suffix.
#[inline]
pub(super) const fn kind_fault(key: &str, kind: &str, room: usize) -> Fault {
    if is_ascii_kind(kind) && kind.len() + room <= MAX_LABEL_LENGTH {
        return None;
    }
    fault!(
        "`",
        kind,
        "` is not a valid kind\nhelp: set `",
        key,
        "` to up to ",
        Message::integer((MAX_LABEL_LENGTH - room) as i128).as_str(),
        " ASCII letters and digits, a letter first, such as \"CronTab\""
    )
}
