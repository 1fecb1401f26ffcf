//! What YAML 1.2, and so our parser, allows and kubectl's parser does not.

use std::ops::Range;

use granit_parser::{Event, StructureStyle};

use super::RawDocument;
use crate::model::{Code, Diagnostic};

pub(super) const TAB_HELP: &str = "indent with spaces, on blank and comment lines too";

/// Follows the events of one document.
pub(super) struct Dialect {
    has_tabs: bool,
    /// How many `[` and `{` are open.
    brackets: usize,
    last_end: usize,
}

impl Dialect {
    pub(super) fn of(text: &str, document: &RawDocument) -> Self {
        let has_tabs = text[document.bytes.clone()].contains('\t');
        Self { has_tabs, brackets: 0, last_end: document.bytes.start }
    }

    pub(super) fn check(
        &mut self,
        text: &str,
        event: &Event<'_>,
        span: &Range<usize>,
    ) -> Result<(), Diagnostic> {
        if self.has_tabs && self.brackets == 0 && self.last_end < span.start {
            check_indentation(text, self.last_end..span.start)?;
        }
        self.last_end = self.last_end.max(span.end);
        match event {
            Event::SequenceStart { style: StructureStyle::Flow, .. }
            | Event::MappingStart { style: StructureStyle::Flow, .. } => self.brackets += 1,
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                self.brackets = self.brackets.saturating_sub(1);
            }
            Event::Scalar { value, style, .. }
                if self.brackets > 0
                    && style.is_plain()
                    && (value.contains('?') || value.starts_with(':')) =>
            {
                let message = "inside brackets, kubectl cannot read a bare `?` or a leading `:`";
                return Err(Diagnostic::error(Code::YamlSyntax, message)
                    .at_bytes(span.clone())
                    .with_help("quote it"));
            }
            _ => {}
        }
        Ok(())
    }
}

/// Looks for a tab in the indentation of the lines between two events.
fn check_indentation(text: &str, gap: Range<usize>) -> Result<(), Diagnostic> {
    let between = &text[gap.clone()];
    let is_indentation = |at: &usize| between[..*at].trim_end_matches(' ').ends_with('\n');
    let Some(at) = between.match_indices('\t').map(|(at, _)| at).find(is_indentation) else {
        return Ok(());
    };
    let at = gap.start + at;
    Err(Diagnostic::error(Code::YamlSyntax, "this line is indented with a tab")
        .at_bytes(at..at + 1)
        .with_help(TAB_HELP))
}

/// Refuses the characters that kubectl refuses, and those that it takes for line breaks.
pub(super) fn check_characters(text: &str, document: &RawDocument) -> Result<(), Diagnostic> {
    let content = &text[document.bytes.clone()];
    let is_ordinary = |byte: u8| matches!(byte, b' '..=b'~' | b'\n' | b'\r' | b'\t');
    // Without an early exit, the compiler tests many bytes at once.
    if content.bytes().fold(true, |all, byte| all & is_ordinary(byte)) {
        return Ok(());
    }
    let is_refused = |c: char| match c {
        '\n' | '\r' | '\t' => false,
        '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}' => true,
        _ => c.is_control(),
    };
    let Some((at, found)) = content.char_indices().find(|(_, c)| is_refused(*c)) else {
        return Ok(());
    };
    let (at, code) = (document.bytes.start + at, u32::from(found));
    let help = match found {
        '\0' => "save the file as UTF-8: this looks like UTF-16 with no byte order mark".into(),
        _ => format!("remove it, or write `\\u{code:04X}` inside double quotes"),
    };
    let message = format!("the invisible character U+{code:04X} cannot stand in a manifest");
    Err(Diagnostic::error(Code::FileEncoding, message)
        .at_bytes(at..at + found.len_utf8())
        .with_help(help))
}
