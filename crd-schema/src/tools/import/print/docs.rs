//! A description as a doc comment that is only text to rustdoc, to clippy and to the derive.

use super::WIDTH;
use crate::generate::description_from_docs;
use crate::model::text::is_shown;
use crate::tools::line_breaks::{self, WRAPPED_FROM};

/// The comment, and whether the derive reads the same words from it.
pub(super) fn comment(description: &str, indent: usize) -> (String, bool) {
    let text = description.replace("\r\n", "\n").replace('\t', "    ");
    let text = text.replace(|c: char| c != '\n' && !is_shown(c), " ");
    let lines = lines(&text, WIDTH - indent - "/// ".len());
    let read =
        description_from_docs(&String::from_iter(lines.iter().map(|line| format!(" {line}\n"))));
    let words = |text: &str| {
        let lines = text.lines().filter(|line| !is_fence(line.trim()));
        Vec::from_iter(lines.flat_map(str::split_whitespace).map(str::to_owned))
    };
    let is_exact = words(&read.unwrap_or_default()) == words(description);
    let comment =
        lines.iter().map(|line| format!("{:indent$}/// {line}", "").trim_end().to_owned() + "\n");
    (comment.collect(), is_exact)
}

enum Block<'a> {
    Gap,
    /// With the marker of its list item, if it is one.
    Prose(&'a str, String),
    Code(Vec<&'a str>),
}

fn lines(text: &str, width: usize) -> Vec<String> {
    let mut lines = vec![];
    // The indent of what goes on below a list item.
    let mut hanging = 0;
    for block in blocks(text) {
        match block {
            Block::Gap => {
                lines.extend(
                    lines.last().is_some_and(|last: &String| !last.is_empty()).then(String::new),
                );
                hanging = 0;
            }
            Block::Code(code) => {
                let margin = code
                    .iter()
                    .filter(|line| !line.is_empty())
                    .map(|line| indent_of(line))
                    .min()
                    .unwrap_or(0);
                let ticks = code
                    .iter()
                    .map(|line| {
                        line.trim_start().len() - line.trim_start().trim_start_matches('`').len()
                    })
                    .max();
                let fence = "`".repeat(ticks.unwrap_or(0).max(2) + 1);
                lines.push(format!("{fence}text"));
                lines.extend(
                    code.iter().map(|line| line.get(margin..).unwrap_or_default().to_owned()),
                );
                lines.push(fence);
                hanging = 0;
            }
            Block::Prose(marker, words) => {
                let lead =
                    if marker.is_empty() { " ".repeat(hanging) } else { format!("{marker} ") };
                hanging = lead.len();
                lines.extend(wrapped(&escaped(&words), lead, width));
            }
        }
    }
    lines.pop_if(|last| last.is_empty());
    lines
}

fn blocks(text: &str) -> Vec<Block<'_>> {
    let (mut blocks, mut previous) = (vec![], "");
    let mut lines = text.lines().map(str::trim_end).peekable();
    while let Some(line) = lines.next() {
        let words = line.trim_start();
        let (marker, rest) = list_marker(words);
        if words.is_empty() {
            blocks.push(Block::Gap);
        } else if is_fence(words) {
            blocks.push(Block::Code(
                lines.by_ref().take_while(|line| !is_fence(line.trim_start())).collect(),
            ));
        } else if indent_of(line) >= 4
            && marker.is_empty()
            && (previous.is_empty() || previous.ends_with(':'))
            && !blocks.is_empty()
        {
            let mut code = vec![line];
            code.extend(std::iter::from_fn(|| lines.next_if(|next| indent_of(next) >= 4)));
            blocks.push(Block::Code(code));
        } else {
            let ends_line = previous.len() < WRAPPED_FROM || previous.ends_with(['.', ':']);
            match blocks.last_mut() {
                Some(Block::Prose(_, open))
                    if marker.is_empty() && (!ends_line || is_hazard(words)) =>
                {
                    open.extend([" ", words])
                }
                _ => blocks.push(Block::Prose(marker, rest.to_owned())),
            }
        }
        previous = words;
    }
    blocks
}

/// rustdoc would run what is between tildes too.
fn is_fence(line: &str) -> bool {
    line.starts_with("~~~") || line_breaks::is_fence(line)
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// The marker of a list item, and the words after it.
fn list_marker(line: &str) -> (&str, &str) {
    match line.split_once(' ') {
        Some((marker, rest)) if is_marker(marker) => (marker, rest.trim_start()),
        _ => ("", line),
    }
}

fn is_marker(word: &str) -> bool {
    let number = word.strip_suffix(['.', ')']).filter(|digits| (1..10).contains(&digits.len()));
    ["-", "*", "+"].contains(&word)
        || number.is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Whether a line that starts so would be more than text, to Markdown or to the derive.
fn is_hazard(words: &str) -> bool {
    let first = words.split(' ').next().unwrap_or_default();
    is_marker(first)
        || first.starts_with(['>', '#', '+', '|', '='])
        || ["TODO", "~~~", "```"].iter().any(|start| first.starts_with(start))
        || first.chars().all(|c| "-*_:".contains(c))
}

/// Keeps tags and links from taking effect. The derive takes the backslashes out again.
fn escaped(words: &str) -> String {
    let (mut text, mut is_code) = (String::new(), false);
    let (last_tick, last_bracket) = (words.rfind('`'), words.rfind(']'));
    for (at, c) in words.char_indices() {
        let is_markup = match c {
            '`' => {
                is_code = !is_code && Some(at) < last_tick;
                false
            }
            '[' => Some(at) < last_bracket,
            '<' => words[at + 1..]
                .starts_with(|next: char| next.is_alphabetic() || "/!?".contains(next)),
            _ => false,
        };
        text.extend((is_markup && !is_code).then_some('\\').into_iter().chain([c]));
    }
    text
}

fn wrapped(words: &str, lead: String, width: usize) -> Vec<String> {
    let (hanging, mut lines) = (lead.len(), vec![]);
    let mut line = lead;
    for (position, word) in words.split_whitespace().enumerate() {
        if position == 0 && is_hazard(word) {
            // In a span it is text, and the derive's `description` has it as it was.
            line += &format!("`{}`", word.replace('`', "'"));
        } else if position == 0 {
            line += word;
        } else if line.chars().count() + 1 + word.chars().count() > width
            && !is_hazard(word)
            && !line.ends_with('\\')
        {
            lines.push(std::mem::replace(&mut line, format!("{:hanging$}{word}", "")));
        } else {
            line.extend([" ", word]);
        }
    }
    lines.push(line);
    lines
}
