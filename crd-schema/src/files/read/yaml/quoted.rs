//! A scalar in single or double quotes.

use super::bare::fold;
use super::cursor::{Cursor, END, ends_word, invalid, is_blank, is_break, refusal};
use crate::model::Diagnostic;

pub(super) fn read(cursor: &mut Cursor<'_>) -> Result<String, Diagnostic> {
    let (quote, opening) = (cursor.peek(), cursor.character());
    cursor.at += 1;
    let mut text = String::new();
    loop {
        if cursor.peek() == END || cursor.is_at_marker() {
            let help = "close it before the document ends";
            return Err(invalid("this quote is never closed", opening, help));
        }
        text += cursor.take_while(|byte| {
            !(byte == quote || ends_word(byte) || (byte == b'\\' && quote == b'"'))
        });
        if cursor.skip(quote) {
            if quote == b'"' || !cursor.skip(quote) {
                return Ok(text);
            }
            text.push('\'');
        } else if cursor.peek() != b'\\' {
            let space = cursor.at;
            match skip_space(cursor) {
                0 => text += &cursor.text[space..cursor.at],
                breaks => fold(&mut text, breaks),
            }
        } else if is_break(cursor.ahead(1)) {
            cursor.at += 1;
            text.extend((1..skip_space(cursor)).map(|_| '\n'));
        } else {
            text.push(escape(cursor)?);
        }
    }
}

/// Gives the number of line breaks.
fn skip_space(cursor: &mut Cursor<'_>) -> usize {
    let mut breaks = 0;
    loop {
        cursor.take_while(is_blank);
        if !cursor.skip_break() {
            return breaks;
        }
        breaks += 1;
    }
}

fn escape(cursor: &mut Cursor<'_>) -> Result<char, Diagnostic> {
    let start = cursor.at;
    cursor.at += 1;
    let letter = cursor.peek();
    cursor.at = cursor.character().end;
    Ok(match letter {
        b'"' | b'\'' | b'\\' | b' ' | b'\t' => letter.into(),
        b'0' => '\0',
        b'a' => '\x07',
        b'b' => '\x08',
        b't' => '\t',
        b'n' => '\n',
        b'v' => '\x0b',
        b'f' => '\x0c',
        b'r' => '\r',
        b'e' => '\x1b',
        b'N' => '\u{85}',
        b'_' => '\u{a0}',
        b'L' => '\u{2028}',
        b'P' => '\u{2029}',
        b'x' => code_point(cursor, start, 2)?,
        b'u' => code_point(cursor, start, 4)?,
        b'U' => code_point(cursor, start, 8)?,
        b'/' => {
            let help = "write `/`, with no backslash";
            return Err(refusal("kubectl cannot read `\\/` in YAML", start..cursor.at, help));
        }
        _ => return Err(invalid("there is no such escape", start..cursor.at, BACKSLASH_HELP)),
    })
}

const BACKSLASH_HELP: &str = "write `\\\\` for a backslash, or use single quotes";

fn code_point(cursor: &mut Cursor<'_>, start: usize, digits: usize) -> Result<char, Diagnostic> {
    let code = (0..digits)
        .try_fold(0, |code, place| Some(code << 4 | char::from(cursor.ahead(place)).to_digit(16)?));
    let Some(code) = code else {
        let what = format!("this escape needs {digits} hexadecimal digits");
        return Err(invalid(&what, start..cursor.at, BACKSLASH_HELP));
    };
    cursor.at += digits;
    char::from_u32(code).ok_or_else(|| {
        let help = "write the character itself, or one escape such as `\\U0001F600` for a pair";
        refusal("this escape is not a whole character", start..cursor.at, help)
    })
}
