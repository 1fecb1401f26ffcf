//! Host names and addresses.

use std::net::IpAddr;

use super::digits;
use super::identifiers::is_hex;
use crate::go::unicode::{is_letter, is_symbol};
use crate::model::{Release, Since};

/// An address in which any group may have leading zeros.
fn padded_address(text: &str) -> Option<IpAddr> {
    let mut plain = String::with_capacity(text.len());
    for group in text.split_inclusive(['.', ':']) {
        let trimmed = group.trim_start_matches('0');
        if trimmed.len() < group.len() && !trimmed.starts_with(|c: char| c.is_ascii_hexdigit()) {
            plain.push('0');
        }
        plain.push_str(trimmed);
    }
    plain.parse().ok()
}

/// An IPv6 address that ends in dotted form counts.
pub(super) fn is_ipv4(text: &str) -> bool {
    text.contains('.') && padded_address(text).is_some()
}

/// An address with no leading zeros in a decimal group.
pub(crate) fn address(text: &str, target: Release) -> Option<IpAddr> {
    if Since::ShortAddressGroups.holds_on(target) {
        return text.parse().ok();
    }
    let last_group = text.rsplit(':').next().unwrap_or(text);
    let is_plain = !last_group.contains('.') || last_group.parse::<IpAddr>().is_ok();
    padded_address(text).filter(|_| is_plain)
}

pub(super) fn is_ipv6(text: &str, target: Release) -> bool {
    address(text, target).is_some_and(|address| address.is_ipv6())
}

pub(super) fn is_cidr(text: &str) -> bool {
    let Some((address, length)) = text.split_once('/') else { return false };
    matches!(
        (padded_address(address), digits::<u8>(length)),
        (Some(IpAddr::V4(_)), Some(0..=32)) | (Some(IpAddr::V6(_)), Some(0..=128))
    )
}

pub(super) fn is_mac(text: &str) -> bool {
    [(':', 2), ('-', 2), ('.', 4)].into_iter().any(|(separator, width)| {
        text.split(separator).all(|group| is_hex(group, width))
            && matches!(text.split(separator).count() * width / 2, 6 | 8 | 20)
    })
}

/// The same, or its digits alone.
pub(super) fn is_mac_or_digits(text: &str) -> bool {
    is_mac(text) || (matches!(text.len(), 12 | 16 | 40) && is_hex(text, text.len()))
}

/// A name without dots may have a dash only as its second character, and the last label of any
/// other name is all letters.
pub(super) fn is_host_name(text: &str) -> bool {
    let is_word = |c: char| c.is_ascii_digit() || is_letter(c) || is_symbol(c);
    if text.len() > 255 || text.split('.').any(|label| label.is_empty() || label.len() > 63) {
        return false;
    }
    let Some((labels, top)) = text.rsplit_once('.') else {
        return text.chars().enumerate().all(|(at, c)| is_word(c) || (at, c) == (1, '-'));
    };
    let is_label = |label: &str| {
        label.trim_matches('-') == label && label.chars().all(|c| c == '-' || is_word(c))
    };
    labels.split('.').all(is_label) && top.chars().count() >= 2 && top.chars().all(is_letter)
}
