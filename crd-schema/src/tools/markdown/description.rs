//! A description as paragraphs that each fit a table cell.

use super::text::{code, inside_line, text};
use crate::tools::line_breaks::{WRAPPED_FROM, is_fence};

/// No code span or link is looked for past this many bytes, which keeps the search linear.
const MAX_MARKUP_BYTES: usize = 1000;

/// How the Markdown in descriptions is shown. HTML is always shown as text.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Descriptions {
    #[default]
    AsText,
    /// Code and links to the web take effect.
    #[cfg_attr(not(any(test, feature = "cli")), allow(dead_code))]
    WithCodeAndLinks,
}

impl Descriptions {
    #[cfg(feature = "cli")]
    pub(crate) fn new(keeps_markdown: bool) -> Self {
        if keeps_markdown { Self::WithCodeAndLinks } else { Self::AsText }
    }

    /// Wrapped lines are joined, and other line breaks kept.
    pub(super) fn paragraphs(self, raw: &str) -> Vec<String> {
        let shown = |line: &Line| {
            let words = match self {
                Self::AsText => text(&line.words),
                Self::WithCodeAndLinks if line.is_fence() => return None,
                Self::WithCodeAndLinks if line.is_fenced => code(&line.words),
                Self::WithCodeAndLinks => with_code_and_links(&line.words),
            };
            Some("&nbsp;".repeat(line.indent) + &words)
        };
        let joined =
            |lines: &Vec<Line>| Vec::from_iter(lines.iter().filter_map(shown)).join("<br>");
        unwrapped(raw).iter().map(joined).filter(|paragraph| !paragraph.is_empty()).collect()
    }
}

struct Line {
    indent: usize,
    words: String,
    is_fenced: bool,
}

impl Line {
    fn is_fence(&self) -> bool {
        is_fence(&self.words)
    }
}

fn unwrapped(raw: &str) -> Vec<Vec<Line>> {
    let mut paragraphs: Vec<Vec<Line>> = Vec::new();
    let (mut previous, mut is_fenced) = ("", false);
    for whole in raw.lines().map(str::trim_end) {
        let words = whole.trim_start();
        let line = Line { indent: whole.len() - words.len(), words: words.to_owned(), is_fenced };
        let is_wrapped = previous.len() >= WRAPPED_FROM
            || (words.starts_with(char::is_lowercase) && !previous.contains(':'));
        let follows_fence = is_fence(previous);
        let goes_on =
            is_wrapped && !(is_fenced || line.is_fence() || follows_fence || opens_item(words));
        is_fenced ^= line.is_fence();
        match paragraphs.last_mut().filter(|_| !previous.is_empty()) {
            _ if words.is_empty() => {}
            Some(open) => match open.last_mut().filter(|_| goes_on) {
                Some(last) => last.words.extend([" ", words]),
                None => open.push(line),
            },
            None => paragraphs.push(vec![Line { indent: 0, ..line }]),
        }
        previous = words;
    }
    paragraphs
}

fn opens_item(line: &str) -> bool {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let markers: &[&str] =
        if rest.len() == line.len() { &["* ", "- ", "+ ", "|"] } else { &[". ", ") "] };
    markers.iter().any(|marker| rest.starts_with(marker))
}

/// Each span and link is written anew from its parts, so nothing else in it takes effect.
fn with_code_and_links(line: &str) -> String {
    let (mut out, mut copied, mut at) = (String::new(), 0, 0);
    while let Some(start) = line[at..].find(['`', '[']).map(|offset| at + offset) {
        let end = (start..=line.len().min(start + MAX_MARKUP_BYTES))
            .rfind(|end| line.is_char_boundary(*end));
        let near = &line[start..end.unwrap_or(start)];
        let found =
            code_span(near).map(|(inner, length)| (code(inner), length)).or_else(|| link(near));
        let Some((markup, length)) = found else {
            at = start + ticks(&line[start..]).max(1);
            continue;
        };
        let before = &line[copied..start];
        out += &if copied == 0 { text(before) } else { inside_line(before) };
        // Before a link it would make an image, and two spans side by side would run together.
        if out.ends_with('!') {
            out.replace_range(out.len() - 1.., "&#33;");
        } else if out.ends_with('`') {
            out += "&#8203;";
        }
        out += &markup;
        (copied, at) = (start + length, start + length);
    }
    out + &if copied == 0 { text(line) } else { inside_line(&line[copied..]) }
}

fn ticks(text: &str) -> usize {
    text.len() - text.trim_start_matches('`').len()
}

/// The content and the length of the span at the start.
fn code_span(text: &str) -> Option<(&str, usize)> {
    let opening = Some(ticks(text)).filter(|count| *count > 0)?;
    let mut at = opening;
    loop {
        at += text[at..].find('`')?;
        match ticks(&text[at..]) {
            closing if closing == opening => return Some((text[opening..at].trim(), at + closing)),
            other => at += other,
        }
    }
}

/// The markup and the length of the link at the start. One that leads to a Rust item, or to a file
/// beside the source, would lead nowhere from the page: it leaves its label.
fn link(text: &str) -> Option<(String, usize)> {
    let (label, rest) = text.strip_prefix('[')?.split_once(']')?;
    let only_code = code_span(label).filter(|(_, length)| *length == label.len());
    let Some((target, _)) = rest.strip_prefix('(').and_then(|rest| rest.split_once(')')) else {
        return only_code.map(|(inner, _)| (code(inner), label.len() + "[]".len()));
    };
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-._~:/?#=%+&@,;".contains(c);
    if label.is_empty() || label.contains('[') || !target.chars().all(is_plain) {
        return None;
    }
    let is_web = target.starts_with("https://") || target.starts_with("http://");
    let shown = only_code.map_or_else(|| super::text::escape(label), |(inner, _)| code(inner));
    let markup = match is_web {
        true => format!("[{shown}]({})", target.replace('&', "&amp;")),
        false if only_code.is_some() || target.contains(['.', '/', '#', ':']) => shown,
        // As in `ports[0](name)`.
        false => return None,
    };
    Some((markup, label.len() + target.len() + "[]()".len()))
}

#[cfg(test)]
mod tests {
    use super::Descriptions::{AsText, WithCodeAndLinks};

    #[test]
    fn wrapped_lines_are_joined_and_lists_are_not() {
        let raw =
            "This line is long enough to have been wrapped by an\r\nEditor.\n\nOne of:\n* a\n* b";
        assert_eq!(
            AsText.paragraphs(raw),
            [
                "This line is long enough to have been wrapped by an Editor.",
                r"One of:<br>\* a<br>\* b"
            ]
        );
    }

    #[test]
    fn only_code_and_web_links_are_kept() {
        for (raw, shown) in [
            (
                "See `a` and [the guide](https://example.com/a?b&c).",
                "See `a` and [the guide](https://example.com/a?b&amp;c).",
            ),
            ("`<b>`-like ``a`b`` <b> *c*", r"`<b>`-like <code>a\`b</code> &lt;b&gt; \*c\*"),
            ("[`Lamp`] [`On`](Self::On) [notes](../a.md) a[0](b)", r"`Lamp` `On` notes a\[0\](b)"),
            ("[x](javascript:alert) [<i>](https://a.io)", "x [&lt;i&gt;](https://a.io)"),
            ("```a``` b\nc", "`a` b c"),
            ("![x](https://a.io/b.png)", "&#33;[x](https://a.io/b.png)"),
            (
                "[x](https://a.io/\"y) `a|b` `{{ c }}` `open",
                r#"\[x\](https&#58;//a.io/"y) <code>a&#124;b</code> <code>&#123;&#123; c }}</code> \`open"#,
            ),
            (
                "So:\n```yaml\na:\n  b: <c>\n```\nand on",
                "So:<br>`a:`<br>&nbsp;&nbsp;`b: <c>`<br>and on",
            ),
            (
                "This line is long enough to have been wrapped in `a\nb`.",
                "This line is long enough to have been wrapped in `a b`.",
            ),
        ] {
            assert_eq!(WithCodeAndLinks.paragraphs(raw), [shown]);
        }
    }
}
