//! Keeps users' text from being taken for Markdown, HTML or a site generator's template.
//!
//! Everything here gives a single line, which may appear in a table cell.

use crate::model::text::steers;

/// Text that shows as it is, with its web addresses as links.
pub(super) fn text(raw: &str) -> String {
    let mut out = inside_line(raw);
    // At the start of a block these would open a list, a rule or a definition.
    let digits = out.bytes().take_while(u8::is_ascii_digit).count();
    let markers: &[char] = if digits == 0 { &['-', '+', '=', ':'] } else { &['.', ')'] };
    if out[digits..].starts_with(markers) {
        let marker = out.remove(digits);
        out.insert_str(digits, &entity(marker));
    }
    out
}

/// The same for text that cannot be the start of a block.
pub(super) fn inside_line(raw: &str) -> String {
    let shown = |word| match split_address(word) {
        Some((before, address, after)) => format!("{}<{address}>{}", escape(before), escape(after)),
        None => escape(word),
    };
    Vec::from_iter(raw.split(' ').map(shown)).join(" ")
}

fn split_address(word: &str) -> Option<(&str, &str, &str)> {
    let start = word.find("https://").or_else(|| word.find("http://"))?;
    let address = word[start..].trim_end_matches(['.', ',', ';', ':', ')', '>', '"', '`', '\'']);
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-._~:/?#=%+".contains(c);
    (address.chars().all(is_plain) && address.contains('.'))
        .then(|| (&word[..start], address, &word[start + address.len()..]))
}

fn entity(c: char) -> String {
    format!("&#{};", u32::from(c))
}

pub(super) fn escape(raw: &str) -> String {
    let mut out = String::with_capacity(raw.len());
    for (at, c) in raw.char_indices() {
        let (before, after) = (&raw[..at], &raw[at + c.len_utf8()..]);
        let in_word =
            || before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        match c {
            '_' if in_word() => out.push(c),
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' => out.extend(['\\', c]),
            '<' => out += "&lt;",
            '>' => out += "&gt;",
            '&' => out += "&amp;",
            // Not every renderer takes a backslash before these, and no template engine does.
            '|' | '{' | '~' | '$' => out += &entity(c),
            // A link that the renderer makes by itself would show the escapes inside it.
            ':' if after.starts_with("//") => out += &entity(c),
            '.' if before.ends_with("www") => out += &entity(c),
            '\t' => out.push(' '),
            _ if steers(c) => out += &c.escape_default().to_string().replace('\\', r"\\"),
            _ => out.push(c),
        }
    }
    out
}

/// A name, value or expression in a fixed-width font.
pub(super) fn code(raw: &str) -> String {
    let fits_a_span = !raw.is_empty()
        && raw.trim() == raw
        && !raw.contains(|c: char| steers(c) || "`|".contains(c))
        && !["{{", "{%", "{#"].iter().any(|opening| raw.contains(opening));
    if fits_a_span { format!("`{raw}`") } else { format!("<code>{}</code>", escape(raw)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_stays_text() {
        assert_eq!(
            text("a|b <i> `c` *d* [e](f) {{ g }} &lt; h_i _j"),
            r"a&#124;b &lt;i&gt; \`c\` \*d\* \[e\](f) &#123;&#123; g }} &amp;lt; h_i \_j"
        );
        assert_eq!(text("1. one"), "1&#46; one");
        assert_eq!(text("--- #"), r"&#45;-- \#");
    }

    #[test]
    fn a_plain_address_becomes_a_link() {
        assert_eq!(text("(https://example.com/a_b#c)."), "(<https://example.com/a_b#c>).");
        assert_eq!(text("https://*.example.com"), r"https&#58;//\*.example.com");
    }

    #[test]
    fn code_cannot_end_its_cell_or_its_span() {
        assert_eq!(code("^a*<$"), "`^a*<$`");
        assert_eq!(code(r"a\|`b"), r"<code>a\\&#124;\`b</code>");
        assert_eq!(code("{{x}}\n"), r"<code>&#123;&#123;x}}\\n</code>");
    }
}
