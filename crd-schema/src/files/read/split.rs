//! Cuts a file into documents where kubectl does, so that each can be parsed by itself.

use std::ops::Range;
use std::sync::OnceLock;

use serde::de::IgnoredAny;

use super::Text;
use super::outline::Outline;
use crate::model::{Code, Diagnostic};

/// The part of a file that holds one document, or only comments.
pub(crate) struct RawDocument {
    pub(super) bytes: Range<usize>,
    /// JSON may hold characters that YAML may not.
    pub(super) is_json: bool,
    /// Made for the first finding.
    pub(super) outline: OnceLock<Outline>,
}

impl RawDocument {
    fn new(bytes: Range<usize>, is_json: bool) -> Self {
        Self { bytes, is_json, outline: OnceLock::new() }
    }

    pub(crate) fn size(&self) -> usize {
        self.bytes.len()
    }
}

impl Text {
    pub(crate) fn documents(&self) -> Result<Vec<RawDocument>, Diagnostic> {
        let text = self.intact().map_err(|error| self.locate(error))?;
        let mut documents = leading_json(text);
        let mut start = documents.last().map_or(0, |document| document.bytes.end);
        let mut offset = start;
        for line in text[start..].split_inclusive('\n') {
            if let Some(rest) = line.strip_prefix("---").map(str::trim) {
                if !rest.is_empty() && !rest.starts_with('#') {
                    return Err(self.locate(crowded_separator(offset, line)));
                }
                documents.push(RawDocument::new(start..offset, false));
                start = offset + line.len();
            }
            offset += line.len();
        }
        documents.push(RawDocument::new(start..offset, false));
        documents.retain(|document| !text[document.bytes.clone()].trim_ascii().is_empty());
        Ok(documents)
    }
}

/// The JSON objects that follow each other at the start of the text.
fn leading_json(text: &str) -> Vec<RawDocument> {
    let mut documents = Vec::new();
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    loop {
        let rest = text[values.byte_offset()..].trim_ascii_start();
        if !rest.starts_with('{') || !matches!(values.next(), Some(Ok(_))) {
            return documents;
        }
        documents.push(RawDocument::new(text.len() - rest.len()..values.byte_offset(), true));
    }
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
