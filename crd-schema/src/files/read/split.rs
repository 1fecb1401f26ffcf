//! Cuts a file into documents where kubectl does, so that each can be parsed by itself.

use std::ops::Range;

use serde::de::IgnoredAny;

use super::{Flaw, Text};
use crate::model::Code;

/// The part of a file that holds one document, or only comments.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(super) bytes: Range<usize>,
    /// JSON may hold characters that YAML may not.
    pub(super) is_json: bool,
}

impl Piece {
    pub(crate) fn size(&self) -> usize {
        self.bytes.len()
    }
}

impl Text {
    pub(crate) fn pieces(&self) -> Result<Vec<Piece>, Flaw> {
        let text = self.intact()?;
        let mut pieces = leading_json(text);
        let mut start = pieces.last().map_or(0, |piece| piece.bytes.end);
        let mut offset = start;
        for line in text[start..].split_inclusive('\n') {
            if let Some(rest) = line.strip_prefix("---").map(str::trim) {
                if !rest.is_empty() && !rest.starts_with('#') {
                    return Err(crowded_separator(offset, line));
                }
                pieces.push(Piece { bytes: start..offset, is_json: false });
                start = offset + line.len();
            }
            offset += line.len();
        }
        pieces.push(Piece { bytes: start..offset, is_json: false });
        pieces.retain(|piece| !text[piece.bytes.clone()].trim_ascii().is_empty());
        Ok(pieces)
    }
}

/// The JSON objects that follow each other at the start of the text.
fn leading_json(text: &str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    loop {
        let rest = text[values.byte_offset()..].trim_ascii_start();
        if !rest.starts_with('{') || !matches!(values.next(), Some(Ok(_))) {
            return pieces;
        }
        pieces.push(Piece { bytes: text.len() - rest.len()..values.byte_offset(), is_json: true });
    }
}

fn crowded_separator(offset: usize, line: &str) -> Flaw {
    let span = offset..offset + line.trim_end().len();
    let help = if line.trim_end().contains('\r') {
        "lines must end in LF or CRLF, not in CR alone"
    } else {
        "start the document on the next line, or indent this line if it is part of a value"
    };
    Flaw::new(Code::YamlSyntax, span, "only a comment may follow `---` on its line").with_help(help)
}
