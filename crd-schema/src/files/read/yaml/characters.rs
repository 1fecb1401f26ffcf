//! The characters that a YAML document cannot hold.

use std::ops::Range;

use crate::model::{Code, Diagnostic};

/// Refuses the characters that kubectl refuses, and those that it takes for line breaks.
pub(super) fn check(text: &str, bytes: &Range<usize>) -> Result<(), Diagnostic> {
    let content = &text[bytes.clone()];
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
    let (at, code) = (bytes.start + at, u32::from(found));
    let help = match found {
        '\0' => "save the file as UTF-8: this looks like UTF-16 with no byte order mark".into(),
        _ => format!("remove it, or write `\\u{code:04X}` inside double quotes"),
    };
    let message = format!("the invisible character U+{code:04X} is not allowed in a manifest");
    Err(Diagnostic::error(Code::FileEncoding, message)
        .at_bytes(at..at + found.len_utf8())
        .with_help(help))
}
