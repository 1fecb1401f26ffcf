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
