//! The syntax of Kubernetes' names. What the compile errors need of it is const.

pub(crate) const MAX_LABEL_LENGTH: usize = 63;
pub(crate) const MAX_SUBDOMAIN_LENGTH: usize = 253;

/// Letters, digits and inner dashes, of any length.
const fn is_dns_word(word: &[u8], may_have_capitals: bool) -> bool {
    let mut rest = word;
    while let [byte, tail @ ..] = rest {
        match byte {
            b'a'..=b'z' | b'0'..=b'9' | b'-' => rest = tail,
            b'A'..=b'Z' if may_have_capitals => rest = tail,
            _ => return false,
        }
    }
    !matches!(word, [] | [b'-', ..] | [.., b'-'])
}

pub(crate) const fn is_dns1123_label(name: &str) -> bool {
    name.len() <= MAX_LABEL_LENGTH && is_dns_word(name.as_bytes(), false)
}

/// A DNS label that starts with a letter.
pub(crate) const fn is_dns1035_label(name: &str) -> bool {
    is_dns1123_label(name) && name.as_bytes()[0].is_ascii_lowercase()
}

/// A name that is a DNS 1035 label once its ASCII letters are in lower case.
pub(crate) const fn is_ascii_kind(name: &str) -> bool {
    let bytes = name.as_bytes();
    bytes.len() <= MAX_LABEL_LENGTH && is_dns_word(bytes, true) && bytes[0].is_ascii_alphabetic()
}

/// The server lowers a kind by Unicode's rules first, which turns the Kelvin sign into a `k`.
pub(crate) fn is_kind(name: &str) -> bool {
    is_ascii_kind(&name.to_lowercase())
}

/// The number of dotted parts of a DNS subdomain, or 0 for any other text. Kubernetes limits the
/// length of the whole, not of each part.
const fn subdomain_parts(name: &str) -> usize {
    if name.len() > MAX_SUBDOMAIN_LENGTH {
        return 0;
    }
    let (mut rest, mut parts) = (name.as_bytes(), 1);
    loop {
        let mut end = 0;
        while end < rest.len() && rest[end] != b'.' {
            end += 1;
        }
        match rest.split_at(end) {
            (word, _) if !is_dns_word(word, false) => return 0,
            (_, []) => return parts,
            (_, [_dot, after @ ..]) => (rest, parts) = (after, parts + 1),
        }
    }
}

pub(crate) const fn is_subdomain(name: &str) -> bool {
    subdomain_parts(name) > 0
}

/// The group of a CRD is a subdomain with a dot in it.
pub(crate) const fn is_group(name: &str) -> bool {
    subdomain_parts(name) > 1
}

/// The name that the server judges in place of a prefix, which may end in a dash. It overwrites
/// the character before that dash too.
pub(crate) fn prefix_as_name(prefix: &str) -> String {
    let stem = prefix.strip_suffix('-').and_then(|stem| stem.get(..stem.len().checked_sub(1)?));
    stem.map_or_else(|| prefix.to_owned(), |stem| format!("{stem}a"))
}

/// The key of a label, or the lower-cased key of an annotation.
pub(crate) fn is_qualified_name(key: &str) -> bool {
    let name = match key.split_once('/') {
        Some((prefix, _)) if !is_subdomain(prefix) => return false,
        Some((_, name)) => name,
        None => key,
    };
    !name.is_empty() && is_label_value(name)
}

pub(crate) fn is_label_value(value: &str) -> bool {
    let is_punctuation = |c| matches!(c, '-' | '_' | '.');
    value.len() <= MAX_LABEL_LENGTH
        && !value.starts_with(is_punctuation)
        && !value.ends_with(is_punctuation)
        && value.chars().all(|c| c.is_ascii_alphanumeric() || is_punctuation(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_name_takes_its_own() {
        let (longest, too_long) = ("a".repeat(63), "a".repeat(64));
        let tests: [fn(&str) -> bool; 5] =
            [is_dns1123_label, is_dns1035_label, is_ascii_kind, is_subdomain, is_group];
        for (name, expected) in [
            ("a-1", [true, true, true, true, false]),
            (&longest, [true, true, true, true, false]),
            (&too_long, [false, false, false, true, false]),
            ("1a", [true, false, false, true, false]),
            ("CronTab", [false, false, true, false, false]),
            ("1.example.com", [false, false, false, true, true]),
        ] {
            assert_eq!(tests.map(|test| test(name)), expected, "{name}");
        }
        for name in ["", "-a", "a-", "a.", ".a", "a..b", "a.-b", "a_b", "é", &"a".repeat(254)] {
            assert_eq!(tests.map(|test| test(name)), [false; 5], "{name}");
        }
    }
}
