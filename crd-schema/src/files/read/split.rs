//! Cuts a file into documents where kubectl does, so that each can be parsed by itself.

use std::ops::Range;

use serde::de::IgnoredAny;

use super::Text;
use super::yaml::{json_comment, resembles_json};
use crate::model::{Code, Diagnostic};

/// The part of a file that holds one document, or only comments.
pub(crate) struct RawDocument {
    pub(super) bytes: Range<usize>,
    /// JSON may hold characters that YAML may not.
    pub(super) is_json: bool,
}

impl RawDocument {
    pub(crate) fn size(&self) -> usize {
        self.bytes.len()
    }
}

impl Text {
    pub(crate) fn documents(&self) -> Result<Vec<RawDocument>, Diagnostic> {
        self.intact().and_then(split).map_err(|error| self.locate(error))
    }
}

fn split(text: &str) -> Result<Vec<RawDocument>, Diagnostic> {
    let mut documents = leading_json(text)?;
    let mut start = documents.last().map_or(0, |document| document.bytes.end);
    if start > 0 {
        let rest = &text[start..];
        let line = rest.split_inclusive('\n').next().unwrap_or_default();
        start +=
            if rest.trim().is_empty() { rest.len() } else { line.len() - line.trim_start().len() };
    }
    let mut add = |bytes: Range<usize>| {
        let content = &text[bytes.clone()];
        let is_empty = |line: &str| line == "---" || line.trim_matches([' ', '\r']).is_empty();
        if !content.lines().all(is_empty) {
            documents.push(RawDocument { bytes, is_json: false });
        }
    };
    let mut offset = start;
    for line in text[start..].split_inclusive('\n') {
        if let Some(rest) = line.strip_prefix("---").map(str::trim) {
            if !rest.is_empty() && !rest.starts_with('#') {
                return Err(crowded_separator(offset, line));
            }
            // With nothing before it, kubectl hands the line to its parser.
            if offset > start {
                add(start..offset);
                start = offset + line.len();
            } else if line.starts_with("---#") {
                let message = "kubectl reads `---#` at the start of a document as text";
                return Err(Diagnostic::error(Code::YamlSyntax, message)
                    .at_bytes(offset..offset + "---#".len())
                    .with_help("put a space before the `#`"));
            }
        }
        offset += line.len();
    }
    add(start..offset);
    Ok(documents)
}

/// The JSON objects that follow each other at the start of the text.
fn leading_json(text: &str) -> Result<Vec<RawDocument>, Diagnostic> {
    let (mut documents, mut end) = (Vec::new(), 0);
    loop {
        let rest = text[end..].trim_ascii_start();
        let start = text.len() - rest.len();
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        let fault = match rest.starts_with('{').then(|| values.next()).flatten() {
            Some(Ok(_)) => {
                end = start + values.byte_offset();
                documents.push(RawDocument { bytes: start..end, is_json: true });
                continue;
            }
            Some(Err(error)) => start + offset_of(&error, rest),
            None if rest.is_empty()
                || end == 0 && !rest.trim_end().ends_with('}') && !resembles_json(rest) =>
            {
                return Ok(documents);
            }
            None => start,
        };
        return match text.as_bytes()[fault..] {
            [b'/', b'/' | b'*', ..] => Err(json_comment(fault)),
            _ if documents.len() > 1 => {
                let message =
                    "this is not JSON, and after two JSON objects kubectl reads nothing else";
                let help = "fix the JSON, or put a line with `---` between all the documents";
                Err(Diagnostic::error(Code::YamlSyntax, message)
                    .at_bytes(fault..fault)
                    .with_help(help))
            }
            _ => Ok(documents),
        };
    }
}

/// The start of the character in `text` that serde_json stopped at.
fn offset_of(error: &serde_json::Error, text: &str) -> usize {
    let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    (0..=offset).rfind(|at| text.is_char_boundary(*at)).unwrap_or(0)
}

fn crowded_separator(offset: usize, line: &str) -> Diagnostic {
    let span = offset..offset + line.trim_end().len();
    let help = if line.trim_end().contains('\r') {
        "lines must end in LF or CRLF, not in CR alone"
    } else {
        "start the document on the next line, or indent this line if it is part of a value"
    };
    Diagnostic::error(Code::YamlSyntax, "only a comment may follow `---` on its line")
        .at_bytes(span)
        .with_help(help)
}
