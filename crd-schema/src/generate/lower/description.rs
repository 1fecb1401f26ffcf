//! Doc comments as descriptions that read well in `kubectl explain`.

use std::collections::HashSet;

use crate::model::CollectVec;

/// The words after a fence, beside `rust`, with which rustdoc takes the block for a test.
const DOCTEST_WORDS: &[&str] =
    &["ignore", "no_run", "should_panic", "compile_fail", "test_harness", "standalone_crate"];

pub(crate) fn from_docs(docs: &str) -> Option<String> {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let margin = docs.lines().filter(|line| !line.trim().is_empty()).map(indent).min()?;
    let mut lines =
        docs.lines().map(|line| line.get(margin..).unwrap_or_default().trim_end()).peekable();
    let labels: HashSet<_> = docs.lines().filter_map(link_definition).collect();

    let mut blocks: Vec<Block> = vec![];
    let mut after_blank = true;
    while let Some(line) = lines.next() {
        let text = line.trim_start();
        if let Some(fence) = ["```", "~~~"].into_iter().find(|fence| text.starts_with(fence)) {
            let language = text.trim_start_matches(['`', '~']);
            let fence = fence[..1].repeat(text.len() - language.len());
            let code = lines
                .by_ref()
                .take_while(|line| !line.trim_start().starts_with(&fence))
                .collect_vec();
            if !is_doctest(language, &code) {
                let text = format!("{line}\n{}\n{fence}", code.join("\n"));
                blocks.push(Block { text, kind: BlockKind::Verbatim, after_blank });
            }
            after_blank = true;
        } else if line == "---" {
            break;
        } else if line.len() > 3 && ['-', '='].iter().any(|mark| line.chars().all(|c| c == *mark)) {
            // It underlines a heading, or parts two sections.
            after_blank = true;
        } else if is_todo(line) {
            let mut last = line;
            while let Some(next) = lines.next_if(|next| continues_sentence(last, next)) {
                last = next;
            }
        } else if text.is_empty() {
            after_blank = true;
        } else if link_definition(line).is_none() {
            add_line(&mut blocks, line, std::mem::take(&mut after_blank));
        }
    }

    let mut description = String::new();
    for (position, block) in blocks.iter().enumerate() {
        // Such as "# Examples", once its doctest is gone.
        let heads_nothing = blocks.get(position + 1).is_none_or(|next| {
            next.kind == BlockKind::Heading
                && heading_level(&next.text) <= heading_level(&block.text)
        });
        if block.kind == BlockKind::Heading && heads_nothing {
            continue;
        }
        if !description.is_empty() {
            description += if block.after_blank { "\n\n" } else { "\n" };
        }
        match block.kind {
            BlockKind::Verbatim => description += &block.text,
            _ => description += &without_links(&block.text, &labels),
        }
    }
    (!description.is_empty()).then_some(description)
}

struct Block {
    text: String,
    kind: BlockKind,
    after_blank: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum BlockKind {
    /// A paragraph or a list item. Its lines are joined, since kubectl wraps text itself.
    Prose,
    Heading,
    TableRow,
    Verbatim,
}

fn add_line(blocks: &mut Vec<Block>, line: &str, after_blank: bool) {
    let text = line.trim_start();
    let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_item = ["- ", "* ", "+ ", "> "].iter().any(|mark| text.starts_with(mark))
        || after_number.len() < text.len()
            && (after_number.starts_with(". ") || after_number.starts_with(") "));
    let last = blocks.last_mut();
    let in_code = after_blank || last.as_ref().is_some_and(|last| last.kind == BlockKind::Verbatim);
    let kind = match text {
        _ if line.starts_with("    ") && in_code && !is_item => BlockKind::Verbatim,
        _ if heading_level(text) > 0 => BlockKind::Heading,
        _ if text.starts_with('|') => BlockKind::TableRow,
        _ => BlockKind::Prose,
    };
    match last {
        Some(last)
            if last.kind == BlockKind::Prose
                && kind == BlockKind::Prose
                && !after_blank
                && !is_item =>
        {
            let is_hard_break = last.text.ends_with('\\') && last.text.pop().is_some();
            last.text.extend([if is_hard_break { "\n" } else { " " }, text]);
        }
        _ => blocks.push(Block { text: line.to_owned(), kind, after_blank }),
    }
}

fn heading_level(line: &str) -> usize {
    let title = line.trim_start_matches('#');
    if title.starts_with(' ') { line.len() - title.len() } else { 0 }
}

/// rustdoc takes a block with no language for Rust, but people also put YAML and output in one.
fn is_doctest(language: &str, code: &[&str]) -> bool {
    let mut words = language.split([',', ' ']).filter(|word| !word.is_empty());
    let is_rustdocs = |word: &str| {
        DOCTEST_WORDS.contains(&word) || word.starts_with("edition") || word.starts_with("E0")
    };
    let is_rust = |line: &&str| {
        let starts = ["assert", "fn ", "let ", "use ", "#["];
        line.ends_with(");") || starts.iter().any(|start| line.starts_with(start))
    };
    words.clone().any(|word| word == "rust") || words.all(is_rustdocs) && code.iter().any(is_rust)
}

fn is_todo(line: &str) -> bool {
    line.strip_prefix("TODO").is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}

fn continues_sentence(last: &str, next: &str) -> bool {
    !last.ends_with(['.', '!', '?'])
        && next.starts_with(|first: char| first.is_lowercase() || matches!(first, ' ' | '`'))
        && !next.starts_with("```")
}

/// The label of a line such as `[label]: target`.
fn link_definition(line: &str) -> Option<&str> {
    let (label, target) = line.trim().strip_prefix('[')?.split_once("]: ")?;
    (!target.trim().contains(' ') && !label.contains(']')).then_some(label)
}

fn without_links(text: &str, labels: &HashSet<&str>) -> String {
    let mut output = String::new();
    let mut rest = text;
    while let Some(start) = rest.find(['`', '[', '<', '\\']) {
        output += &rest[..start];
        rest = &rest[start..];
        let follows_word = output.ends_with(|c: char| c.is_alphanumeric() || c == ']');
        let (shown, after) = match rest.as_bytes() {
            [b'\\', b'[' | b']' | b'<', ..] => (&rest[1..2], &rest[2..]),
            [b'`', ..] => rest.split_at(rest[1..].find('`').map_or(1, |end| end + 2)),
            [b'<', ..] => enclosed(rest, '<', '>')
                .filter(|(url, _)| url.contains("://"))
                .unwrap_or(rest.split_at(1)),
            [b'[', ..] if !follows_word => link(rest, labels).unwrap_or(rest.split_at(1)),
            _ => rest.split_at(1),
        };
        output += shown;
        rest = after;
    }
    output + rest
}

/// The text of the link at the start of `text`, and what follows the link.
fn link<'a>(text: &'a str, labels: &HashSet<&str>) -> Option<(&'a str, &'a str)> {
    let is_target = |label: &str| labels.contains(label) || is_rust_path(label);
    let (shown, after) = enclosed(text, '[', ']')?;
    if let Some(target) = after.strip_prefix('(') {
        let end = target.find(['(', ')', '['])?;
        // The target may be a function: `[text](path())`.
        return Some((
            shown,
            target[end..].strip_prefix("())").or(target[end..].strip_prefix(')'))?,
        ));
    }
    match enclosed(after, '[', ']') {
        Some((label, after)) if is_target(if label.is_empty() { shown } else { label }) => {
            Some((shown, after))
        }
        _ => is_target(shown).then_some((shown, after)),
    }
}

/// What is between the brackets at the start of `text`, and what follows them.
fn enclosed(text: &str, open: char, close: char) -> Option<(&str, &str)> {
    let inner = text.strip_prefix(open)?;
    let end = inner.find([open, close])?;
    Some((&inner[..end], inner[end..].strip_prefix(close)?))
}

/// Whether rustdoc would take `[label]` for a link to an item, rather than for a range or an index.
fn is_rust_path(label: &str) -> bool {
    let is_code = label.len() > 2 && label.starts_with('`') && label.ends_with('`');
    let is_path =
        label.trim_end_matches("()").chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | ':'));
    let is_type = label.starts_with(char::is_uppercase) && label.contains(char::is_lowercase);
    is_code || is_path && (is_type || label.contains("::") && !label.starts_with(':'))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::text::shortened_at_sentence;

    fn described(docs: &str) -> String {
        from_docs(&docs.lines().map(|line| format!(" {line}\n")).collect::<String>())
            .unwrap_or_default()
    }

    #[test]
    fn joins_lines_and_keeps_paragraphs_and_lists() {
        assert_eq!(
            described("One\ntwo.\n\n\nThree:\n- a\n  b\n- c\n1. d"),
            "One two.\n\nThree:\n- a b\n- c\n1. d"
        );
    }

    #[test]
    fn reduces_links_to_their_text() {
        assert_eq!(
            described(
                "[`A`], [B](crate::b()), [c][d], [Self::e], [f] at <https://x.example>.\n\n[d]: D\n[f]: F"
            ),
            "`A`, B, c, Self::e, f at https://x.example."
        );
    }

    #[test]
    fn leaves_brackets_that_are_no_links() {
        let text = "In [0, 1], a[Index], [a-z][0-9], [::1], `[Foo]` and <name>; [";
        assert_eq!(described(text), text);
    }

    #[test]
    fn drops_doctests_with_their_heading_and_keeps_other_code() {
        assert_eq!(described("A.\n\n# Examples\n\n```\nlet a = 1;\n```"), "A.");
        let yaml = "A:\n```yaml\n---\nTODO: [Foo]\n```";
        assert_eq!(described(yaml), yaml);
    }

    #[test]
    fn follows_controller_gens_conventions() {
        assert_eq!(described("A.\nTODO mend\nB.\n---\nInternal."), "A. B.");
        assert_eq!(from_docs(" TODO all\n"), None);
    }

    #[test]
    fn shortens_at_a_sentence_or_a_word() {
        let short =
            |limit| shortened_at_sentence("Use v1.2 here. Or é elsewhere".to_owned(), limit);
        assert_eq!(short(19).as_deref(), Some("Use v1.2 here."));
        assert_eq!(short(13).as_deref(), Some("Use v1.2..."));
        assert_eq!(short(0), None);
    }
}
