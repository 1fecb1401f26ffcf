//! The syntax of Kubernetes' names.

const MAX_LABEL_LENGTH: usize = 63;
const MAX_SUBDOMAIN_LENGTH: usize = 253;

/// Lower-case letters, digits and inner dashes, of any length.
fn is_dns_word(word: &str) -> bool {
    !word.is_empty()
        && !word.starts_with('-')
        && !word.ends_with('-')
        && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}

pub(crate) fn is_dns1123_label(name: &str) -> bool {
    name.len() <= MAX_LABEL_LENGTH && is_dns_word(name)
}

/// A DNS label that starts with a letter.
pub(crate) fn is_dns1035_label(name: &str) -> bool {
    is_dns1123_label(name) && name.starts_with(|c: char| c.is_ascii_lowercase())
}

/// Kubernetes limits the length of the whole, not of each part.
pub(crate) fn is_subdomain(name: &str) -> bool {
    name.len() <= MAX_SUBDOMAIN_LENGTH && name.split('.').all(is_dns_word)
}

/// The name that the server judges in place of a prefix, which may end in a dash. It overwrites
/// the character before that dash too.
pub(crate) fn prefix_as_name(prefix: &str) -> String {
    let stem = prefix.strip_suffix('-').and_then(|it| it.get(..it.len().checked_sub(1)?));
    stem.map_or_else(|| prefix.to_owned(), |stem| format!("{stem}a"))
}

/// The key of a label, or the lower-cased key of an annotation.
pub(crate) fn is_qualified_name(key: &str) -> bool {
    let (prefix, name) = key.split_once('/').map_or((None, key), |(it, name)| (Some(it), name));
    prefix.is_none_or(is_subdomain) && !name.is_empty() && is_label_value(name)
}

pub(crate) fn is_label_value(value: &str) -> bool {
    let is_punctuation = |c| matches!(c, '-' | '_' | '.');
    value.len() <= MAX_LABEL_LENGTH
        && !value.starts_with(is_punctuation)
        && !value.ends_with(is_punctuation)
        && value.chars().all(|c| c.is_ascii_alphanumeric() || is_punctuation(c))
}
