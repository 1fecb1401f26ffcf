//! A scalar on the lines after `|` or `>`.

use super::bare::fold;
use super::cursor::{Cursor, END, invalid, is_blank, is_break};
use crate::model::Diagnostic;

/// Which of the line breaks at its end a block keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    None,
    One,
    All,
}

/// `outer` is the column of the map or list that holds the block.
pub(super) fn read(cursor: &mut Cursor<'_>, outer: Option<usize>) -> Result<String, Diagnostic> {
    let folds = cursor.peek() == b'>';
    cursor.at += 1;
    let (ending, depth) = header(cursor)?;
    let stated = depth.map(|depth| outer.unwrap_or(0) + depth);
    let (mut breaks, widest) = skip_empty_lines(cursor, stated.unwrap_or(usize::MAX))?;
    let indent = stated.unwrap_or(widest.max(outer.unwrap_or(0) + 1));

    let (mut text, mut last_may_fold) = (String::new(), false);
    while cursor.column() == indent && cursor.peek() != END {
        let may_fold = folds && !is_blank(cursor.peek());
        if may_fold && last_may_fold {
            fold(&mut text, breaks);
        } else {
            text.extend((0..breaks).map(|_| '\n'));
        }
        last_may_fold = may_fold;
        text += cursor.take_while(|byte| !is_break(byte));
        (breaks, _) = skip_empty_lines(cursor, indent)?;
    }
    let kept = match ending {
        Ending::None => 0,
        Ending::One => usize::from(!text.is_empty()),
        Ending::All => breaks,
    };
    text.extend((0..kept).map(|_| '\n'));
    Ok(text)
}

/// The rest of the first line, which may say the ending and how deep the text is indented.
fn header(cursor: &mut Cursor<'_>) -> Result<(Ending, Option<usize>), Diagnostic> {
    let (mut ending, mut depth) = (Ending::One, None);
    loop {
        match cursor.peek() {
            b'-' if ending == Ending::One => ending = Ending::None,
            b'+' if ending == Ending::One => ending = Ending::All,
            digit @ b'1'..=b'9' if depth.is_none() => depth = Some(usize::from(digit - b'0')),
            _ => break,
        }
        cursor.at += 1;
    }
    cursor.take_while(is_blank);
    cursor.skip_comment();
    if cursor.skip_break() {
        return Ok((ending, depth));
    }
    let help = "start the text on the next line, or quote a value that starts with `|` or `>`";
    Err(invalid("text follows `|` or `>` on its line", cursor.character(), help))
}

/// Stops after at most `indent` spaces of the next line of text. Gives the number of line breaks,
/// and the most spaces on one line.
fn skip_empty_lines(cursor: &mut Cursor<'_>, indent: usize) -> Result<(usize, usize), Diagnostic> {
    let (mut breaks, mut widest) = (0, 0);
    loop {
        while cursor.column() < indent && cursor.skip(b' ') {}
        widest = widest.max(cursor.column());
        if cursor.column() < indent && cursor.peek() == b'\t' {
            return Err(cursor.misplaced_tab());
        }
        if !cursor.skip_break() {
            return Ok((breaks, widest));
        }
        breaks += 1;
    }
}
