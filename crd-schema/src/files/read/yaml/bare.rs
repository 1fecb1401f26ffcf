//! A scalar without quotes.

use std::borrow::Cow;

use super::cursor::{Cursor, ends_word, is_blank};
use crate::model::Diagnostic;

pub(super) struct Bare<'a> {
    pub(super) text: Cow<'a, str>,
    pub(super) end: usize,
    /// The cursor is past the space after the scalar, and that held a line break.
    pub(super) left_its_line: bool,
}

/// Outside brackets, the scalar goes on over the lines that are indented by at least `indent`.
pub(super) fn read<'a>(
    cursor: &mut Cursor<'a>,
    in_brackets: bool,
    indent: usize,
) -> Result<Bare<'a>, Diagnostic> {
    let (mut earlier_lines, mut line, mut breaks) = (String::new(), cursor.at..cursor.at, 0);
    while cursor.peek() != b'#' && !cursor.is_at_marker() {
        let word = cursor.at;
        skip_word(cursor, in_brackets);
        if cursor.at == word {
            break;
        }
        if breaks > 0 {
            earlier_lines += &cursor.text[line.clone()];
            fold(&mut earlier_lines, breaks);
            (line.start, breaks) = (word, 0);
        }
        line.end = cursor.at;
        loop {
            if cursor.skip_break() {
                breaks += 1;
            } else if cursor.peek() == b'\t' && breaks > 0 && cursor.column() < indent {
                return Err(cursor.misplaced_tab());
            } else if is_blank(cursor.peek()) {
                cursor.at += 1;
            } else {
                break;
            }
        }
        if !in_brackets && cursor.column() < indent {
            break;
        }
    }
    let last = &cursor.text[line.clone()];
    let text = if earlier_lines.is_empty() { last.into() } else { (earlier_lines + last).into() };
    Ok(Bare { text, end: line.end, left_its_line: breaks > 0 })
}

fn skip_word(cursor: &mut Cursor<'_>, in_brackets: bool) {
    let is_punctuation = |byte| matches!(byte, b',' | b'?' | b'[' | b']' | b'{' | b'}');
    loop {
        cursor.take_while(|byte| {
            !(ends_word(byte) || byte == b':' || in_brackets && is_punctuation(byte))
        });
        if ends_word(cursor.ahead(1)) || !cursor.skip(b':') {
            return;
        }
    }
}

/// One line break is a space, and each further one is a line break.
pub(super) fn fold(text: &mut String, breaks: usize) {
    match breaks {
        1 => text.push(' '),
        _ => text.extend((1..breaks).map(|_| '\n')),
    }
}
