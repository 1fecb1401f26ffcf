//! Anchors, aliases and tags.

use super::cursor::{Cursor, ends_word, invalid, refusal};
use crate::files::read::scalar::Tag;
use crate::model::Diagnostic;

/// What `!!` stands for.
const CORE_TAGS: &str = "tag:yaml.org,2002:";

/// The name after `&` or `*`.
pub(super) fn anchor<'a>(cursor: &mut Cursor<'a>) -> Result<&'a str, Diagnostic> {
    let (start, sign) = (cursor.at, char::from(cursor.peek()));
    cursor.at += 1;
    let name = cursor.take_while(is_in_name);
    if !name.is_empty() && (ends_word(cursor.peek()) || b"?:,]}%@`".contains(&cursor.peek())) {
        return Ok(name);
    }
    let message =
        format!("`{sign}` starts the name of an anchor, and kubectl cannot read this one");
    let help =
        format!("quote a value that starts with `{sign}`; a name has letters, digits, `-` and `_`");
    Err(refusal(&message, start..cursor.character().end, &help))
}

pub(super) fn tag(cursor: &mut Cursor<'_>) -> Result<Tag, Diagnostic> {
    let start = cursor.at;
    cursor.at += 1;
    let tag = read_tag(cursor).filter(|_| ends_word(cursor.peek()));
    tag.ok_or_else(|| {
        let help = "quote a value that starts with `!`, or put a space after the tag";
        invalid("`!` starts a tag, and this is not a valid one", start..cursor.at, help)
    })
}

fn read_tag(cursor: &mut Cursor<'_>) -> Option<Tag> {
    if cursor.skip(b'<') {
        let name = uri(cursor).filter(|name| !name.is_empty() && cursor.skip(b'>'))?;
        let foreign = if name == "!" { Tag::Unspecific } else { Tag::Other };
        return Some(name.strip_prefix(CORE_TAGS).map_or(foreign, Tag::core));
    }
    let handle = cursor.take_while(is_in_name);
    if cursor.skip(b'!') {
        // Any other handle needs a directive, which cannot reach kubectl's parser.
        let name = uri(cursor).filter(|name| handle.is_empty() && !name.is_empty())?;
        return Some(Tag::core(&name));
    }
    Some(if uri(cursor)?.is_empty() && handle.is_empty() { Tag::Unspecific } else { Tag::Other })
}

fn uri(cursor: &mut Cursor<'_>) -> Option<String> {
    let written =
        cursor.take_while(|byte| is_in_name(byte) || b"!$%&'()*+,./:;=?@[]~".contains(&byte));
    let mut pieces = written.split('%');
    let mut bytes = Vec::from(pieces.next()?);
    for piece in pieces {
        let (code, rest) = piece.split_at_checked(2).filter(|_| !piece.starts_with('+'))?;
        bytes.push(u8::from_str_radix(code, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_')
}
