//! Why a file is not YAML, where the parser's own message would mislead.

use std::ops::Range;

use crate::model::{Code, Diagnostic};

/// What comes along when text is copied or merged: the mark, what it is, and the fix.
const MARKS: [(&str, &str, &str); 4] = [
    ("```", "a Markdown code fence", "remove it, and the one at the end"),
    ("<<<<<<< ", "a merge conflict", "resolve it"),
    (":\u{a0}", "a no-break space (U+00A0)", "replace it with an ordinary space"),
    ("\u{a0}\u{a0}", "a no-break space (U+00A0)", "indent with ordinary spaces"),
];

/// A Helm action among the `suspect` bytes.
pub(super) fn template(text: &str, suspect: Range<usize>) -> Option<Diagnostic> {
    let start = suspect.start + text[suspect.clone()].find("{{")?;
    let length = text[start..suspect.end].find("}}").map_or(2, |end| end + 2);
    let error = Diagnostic::error(Code::HelmTemplate, "this is a Helm template, not YAML")
        .at_bytes(start..start + length);
    Some(error.with_help("render it first, and pass the output of `helm template` as `-`"))
}

/// One of [`MARKS`] among the `suspect` bytes.
pub(super) fn pasted(text: &str, suspect: Range<usize>) -> Option<Diagnostic> {
    MARKS.iter().find_map(|(mark, what, help)| {
        let start = suspect.start + text[suspect.clone()].find(mark)?;
        let message = format!("this is not valid YAML: it has {what}");
        Some(
            Diagnostic::error(Code::YamlSyntax, message)
                .at_bytes(start..start + mark.len())
                .with_help(*help),
        )
    })
}

/// A rule such as `!has(self.a) || ..` without quotes, among the `suspect` bytes.
pub(super) fn negation(text: &str, suspect: Range<usize>) -> Option<Diagnostic> {
    let start = suspect.start + text[suspect.clone()].find(": !")? + ": ".len();
    let word = text[start..].split_whitespace().next().filter(|word| word.contains(['(', '.']))?;
    let message = "YAML reads a word that starts with `!` as a tag, and not as part of the value";
    let error = Diagnostic::error(Code::YamlSyntax, message).at_bytes(start..start + word.len());
    Some(error.with_help("put the whole value in quotes"))
}

/// Whether a document is meant as JSON, although a trailing comma or a comment makes it YAML.
pub(in crate::files::read) fn resembles_json(document: &str) -> bool {
    let is_remark = |line: &&str| line.is_empty() || line.starts_with(['#', '/']) || *line == "---";
    let mut signs =
        document.lines().map(str::trim).filter(|line| !is_remark(line)).flat_map(str::chars);
    signs.next() == Some('{') && signs.find(|sign| *sign != ' ') == Some('"')
}

/// A comment that YAML would take for part of the value without quotes at `bare`.
pub(super) fn swallowed_comment(text: &str, bare: Range<usize>) -> Option<Diagnostic> {
    let value = &text[bare.clone()];
    let is_comment = |at: &usize| {
        let is_in_word =
            value[..*at].ends_with(|c: char| c.is_alphabetic() || matches!(c, ':' | '/'));
        matches!(value.as_bytes().get(at + 1), Some(b'/' | b'*'))
            && (!is_in_word || matches!(&value[..*at], "true" | "false" | "null"))
    };
    value
        .match_indices('/')
        .map(|(at, _)| at)
        .find(is_comment)
        .map(|at| json_comment(bare.start + at))
}

pub(in crate::files::read) fn json_comment(start: usize) -> Diagnostic {
    Diagnostic::error(Code::YamlSyntax, "this is a comment, which JSON cannot have")
        .at_bytes(start..start + "//".len())
        .with_help("remove it, or write the file as YAML, where `#` starts a comment")
}
