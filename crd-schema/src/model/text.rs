//! The pieces of English that messages share: lists, counts, cut text and "did you mean".

use super::CollectVec;

/// Longer names are not typos, and comparing them would take quadratic time.
const MAX_NAME_LENGTH: usize = 100;

/// Of more names than this, only as many on each side in the alphabet are tried for a typo.
pub(crate) const NEIGHBOURS: usize = 128;

/// The [`NEIGHBOURS`] of `name`.
pub(crate) fn neighbours<'a>(
    sorted: &'a [impl AsRef<str>],
    name: &str,
) -> impl Iterator<Item = &'a str> {
    let position = sorted.partition_point(|other| other.as_ref() < name);
    let near = position.saturating_sub(NEIGHBOURS)..sorted.len().min(position + NEIGHBOURS);
    sorted[near].iter().map(AsRef::as_ref)
}

/// The candidate that `wrong` is most likely a typo for, if any is close.
///
/// Case, `_` and `-` do not count, so `min_replicas` finds `minReplicas`.
pub(crate) fn nearest<'a>(
    wrong: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    nearest_among(wrong, &mut candidates.into_iter())
}

// Not generic, so that it is compiled once.
fn nearest_among<'a>(
    wrong: &str,
    candidates: &mut dyn Iterator<Item = &'a str>,
) -> Option<&'a str> {
    let wrong = letters(wrong)?;
    let (mut best, mut distance_to_beat) = (None, wrong.len().div_ceil(3) + 1);
    for candidate in candidates {
        let Some(letters) = letters(candidate) else { continue };
        if let Some(distance) = edit_distance_below(&wrong, &letters, distance_to_beat) {
            (best, distance_to_beat) = (Some(candidate), distance);
        }
    }
    best
}

/// "`a`, `b` or `c`", cut short if there are many.
pub(crate) fn listed(
    words: impl IntoIterator<Item = impl AsRef<str>>,
    conjunction: &str,
) -> String {
    const MAX_WORDS: usize = 12;
    let mut parts = Vec::new();
    for word in words {
        if parts.len() == MAX_WORDS {
            parts.push("others".to_owned());
            break;
        }
        parts.push(backquoted(word.as_ref()));
    }
    series(parts, conjunction)
}

fn backquoted(word: &str) -> String {
    format!("`{word}`")
}

/// The text, with an ellipsis for what lies past `max_chars`.
pub(crate) fn shortened(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The text with its lines trimmed and joined by spaces, and cut as by [`shortened`].
pub(crate) fn on_one_line(text: &str, max_chars: usize) -> String {
    let mut joined = String::new();
    for line in text.split('\n') {
        if !joined.is_empty() && !line.trim().is_empty() {
            joined.push(' ');
        }
        joined += line.trim();
    }
    shortened(&joined.replace('\r', " "), max_chars)
}

/// Whether a terminal would act on the character, or turn the text after it round.
pub(crate) fn steers(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether the character can be written in Rust source as it is, and be seen there.
#[cfg(feature = "tools")]
pub(crate) fn is_shown(c: char) -> bool {
    !steers(c) && (c.is_ascii() || c.escape_debug().len() == 1)
}

/// Keeps a user's text from steering the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| steers(c) && !matches!(c, '\n' | '\t'), "\u{fffd}")
}

/// The same, where a line break would let the text pass for a line of ours.
pub(crate) fn printable_line(text: &str) -> String {
    printable(text).replace('\n', "\\n")
}

/// The start of a value, or of an error about one, to quote in a message.
pub(crate) fn quoted_part(text: &str) -> String {
    shortened(text, 600)
}

/// The start of a rule or pattern, to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    on_one_line(text, 72)
}

/// At most `limit` bytes of `text`: whole sentences if any fit, else whole words and dots.
pub(crate) fn shortened_at_sentence(text: String, limit: usize) -> Option<String> {
    const DOTS: &str = "...";
    if text.len() <= limit {
        return Some(text);
    }
    let start =
        |length: usize| (0..=length).rev().find_map(|end| text.get(..end)).unwrap_or_default();
    let stops = start(limit).rmatch_indices(['.', '!', '?', '。']);
    let mut ends = stops.map(|(position, stop)| (position + stop.len(), stop));
    if let Some((end, _)) =
        ends.find(|(end, stop)| *stop == "。" || text[*end..].starts_with(char::is_whitespace))
    {
        return Some(text[..end].to_owned());
    }
    let room = start(limit.checked_sub(DOTS.len())?);
    let words = room.rsplit_once(char::is_whitespace).map_or(room, |(words, _)| words.trim_end());
    (!words.is_empty()).then(|| format!("{words}{DOTS}"))
}

/// `a`, `a or b`, `a, b or c`.
pub(crate) fn series(mut parts: Vec<String>, last_word: &str) -> String {
    match parts.pop() {
        Some(last) if !parts.is_empty() => format!("{} {last_word} {last}", parts.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// A number in decimal, with commas between the thousands.
#[cfg(feature = "cel")]
pub(crate) fn grouped(number: impl ToString) -> String {
    let mut text = number.to_string();
    let mut at = text.find('.').unwrap_or(text.len());
    while at > usize::from(text.starts_with('-')) + 3 {
        at -= 3;
        text.insert(at, ',');
    }
    text
}

/// `1 item`, `2 items`.
pub(crate) fn counted(count: impl Into<i128>, unit: &str) -> String {
    let count = count.into();
    format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
}

fn letters(name: &str) -> Option<Vec<u8>> {
    let kept = name.bytes().filter(|byte| !matches!(byte, b'_' | b'-'));
    (name.len() <= MAX_NAME_LENGTH)
        .then(|| kept.map(|byte| byte.to_ascii_lowercase()).collect_vec())
}

fn edit_distance_below(left: &[u8], right: &[u8], limit: usize) -> Option<usize> {
    let mut row: Vec<usize> = (0..=right.len()).collect_vec();
    for (i, a) in left.iter().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], i + 1);
        for (j, b) in right.iter().enumerate() {
            let best = (diagonal + usize::from(a != b)).min(row[j] + 1).min(row[j + 1] + 1);
            diagonal = std::mem::replace(&mut row[j + 1], best);
        }
        if row.iter().all(|distance| *distance >= limit) {
            return None;
        }
    }
    Some(row[right.len()]).filter(|distance| *distance < limit)
}

#[cfg(test)]
mod tests {
    use super::{listed, nearest, on_one_line};

    #[test]
    fn lines_are_joined_and_cut() {
        assert_eq!(on_one_line("\n  a  b\r\n\n  c\rd\n", 8), "a  b c d");
        assert_eq!(on_one_line("é\né", 2), "é …");
    }

    #[test]
    fn a_long_list_is_cut_short() {
        assert_eq!(listed(["a"], "or"), "`a`");
        assert_eq!(listed(["a", "b", "c"], "or"), "`a`, `b` or `c`");
        assert!(listed(["a"; 12], "and").ends_with("`a` and `a`"));
        assert_eq!(listed(["a"; 99], "and"), ["`a`"; 12].join(", ") + " and others");
    }

    #[test]
    fn finds_other_spellings_and_slips_but_not_other_names() {
        let fields = ["maxReplicas", "minReplicas", "image"];
        assert_eq!(nearest("min_replicas", fields), Some("minReplicas"));
        assert_eq!(nearest("imgae", fields), Some("image"));
        assert_eq!(nearest("port", fields), None);
    }
}
