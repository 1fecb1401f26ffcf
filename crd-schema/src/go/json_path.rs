//! The JSONPath of printer columns, as far as a schema can tell where it leads.
//!
//! [`next_token`] is const, so that the compile errors read a path as `check` does.

/// The characters that end a field's name, unless a backslash is before them.
const ENDS_A_NAME: &[u8] = b" \t\r\n.,[]$@{}";
const IN_OPERATORS: &[u8] = b"!<>=";

/// One step of a path, as it was written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token<'a> {
    /// `.name`, with its backslashes.
    Field(&'a str),
    /// `['text']`, which the server reads as `.text`. So a dot in it still parts two names.
    Quoted(&'a str),
    /// An index, a slice or `[*]`.
    Element,
    /// `[?(@.a == 1)]`, with the path that it tests: `.a`.
    Filter(&'a str),
    /// A wildcard, a union, a descent or stray text, after which the path may lead anywhere.
    Anywhere,
}

/// What keeps the server from reading a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SyntaxError {
    UnclosedBracket,
    UnclosedFilter,
    Subscript,
    Operator,
}

impl SyntaxError {
    pub(crate) fn explanation(self) -> &'static str {
        match self {
            Self::UnclosedBracket => "a `[` is never closed",
            Self::UnclosedFilter => "a filter is never closed with `)]`",
            Self::Subscript => {
                "brackets hold an index, a slice, `*`, a filter, or a key in single quotes"
            }
            Self::Operator => "a filter compares with `==`, `!=`, `<`, `<=`, `>` or `>=`",
        }
    }
}

/// The first step of a path that is not empty, and the rest.
pub(crate) const fn next_token(path: &str) -> Result<(Token<'_>, &str), SyntaxError> {
    match path.as_bytes() {
        [b'.', ..] => Ok(field(after(path, 1))),
        [b'[', b'?', b'(', ..] => filter(after(path, 3)),
        [b'[', ..] => subscript(after(path, 1)),
        _ => Ok((Token::Anywhere, "")),
    }
}

/// The step that `text` starts with when it follows a dot, and the rest.
pub(crate) const fn field(text: &str) -> (Token<'_>, &str) {
    let (bytes, mut end) = (text.as_bytes(), 0);
    while end < bytes.len() && !is_among(bytes[end], ENDS_A_NAME) {
        end += if bytes[end] == b'\\' && end + 1 < bytes.len() { 2 } else { 1 };
    }
    let (name, rest) = text.split_at(end);
    match name.as_bytes() {
        [] | [b'*'] => (Token::Anywhere, ""),
        _ => (Token::Field(name), rest),
    }
}

const fn subscript(text: &str) -> Result<(Token<'_>, &str), SyntaxError> {
    let (inner, rest) = split_at_any(text, b"]");
    if rest.is_empty() {
        return Err(SyntaxError::UnclosedBracket);
    }
    if let [b'\'', key @ .., b'\''] = inner.as_bytes() {
        let key = after(inner, 1).split_at(key.len()).0;
        if !has_any(key, b"',[") {
            return Ok((Token::Quoted(key), after(rest, 1)));
        }
    }
    if has_any(inner, b",'?") {
        Ok((Token::Anywhere, ""))
    } else if matches!(inner.as_bytes(), b"*") || run_of(inner, b"0123456789-:") == inner.len() {
        Ok((Token::Element, after(rest, 1)))
    } else {
        Err(SyntaxError::Subscript)
    }
}

const fn filter(text: &str) -> Result<(Token<'_>, &str), SyntaxError> {
    let (mut unread, mut quotes) = (text.as_bytes(), 0);
    loop {
        match unread {
            [] => return Err(SyntaxError::UnclosedFilter),
            [b')', b']', ..] => break,
            [b'"' | b'\'', tail @ ..] => (unread, quotes) = (tail, quotes + 1),
            [_, tail @ ..] => unread = tail,
        }
    }
    // The brackets that were found lie in a string.
    if quotes % 2 == 1 {
        return Ok((Token::Anywhere, ""));
    }
    let (test, rest) = text.split_at(text.len() - unread.len());
    let (tested, comparison) = split_at_any(test, IN_OPERATORS);
    let operator = comparison.split_at(run_of(comparison, IN_OPERATORS)).0;
    if !matches!(operator.as_bytes(), [] | [b'<' | b'>'] | [_, b'=']) {
        return Err(SyntaxError::Operator);
    }
    let tested = tested.trim_ascii();
    Ok((Token::Filter(after(tested, run_of(tested, b"@"))), after(rest, 2)))
}

const fn after(text: &str, bytes: usize) -> &str {
    text.split_at(bytes).1
}

const fn is_among(byte: u8, mut set: &[u8]) -> bool {
    while let [first, tail @ ..] = set {
        if *first == byte {
            return true;
        }
        set = tail;
    }
    false
}

/// How many bytes at the start of `text` are in the ASCII `set`.
const fn run_of(text: &str, set: &[u8]) -> usize {
    let mut end = 0;
    while end < text.len() && is_among(text.as_bytes()[end], set) {
        end += 1;
    }
    end
}

const fn has_any(text: &str, set: &[u8]) -> bool {
    !split_at_any(text, set).1.is_empty()
}

/// The text before the first of the ASCII `stops`, and the text from there on.
pub(crate) const fn split_at_any<'a>(text: &'a str, stops: &[u8]) -> (&'a str, &'a str) {
    let mut end = 0;
    while end < text.len() && !is_among(text.as_bytes()[end], stops) {
        end += 1;
    }
    text.split_at(end)
}

/// What a step of a path means.
#[derive(Debug, PartialEq)]
pub(crate) enum Segment {
    Field(String),
    Element,
    /// The elements that pass a test of the value at this path.
    Filter(Vec<Segment>),
    /// Always the last segment.
    Anywhere,
}

pub(crate) fn parse(mut path: &str) -> Result<Vec<Segment>, SyntaxError> {
    let mut segments = Vec::new();
    while !path.is_empty() && !matches!(segments.last(), Some(Segment::Anywhere)) {
        let token;
        (token, path) = next_token(path)?;
        // This goes at most two levels down, as neither inner path can hold a whole filter.
        match token {
            Token::Field(name) => segments.push(Segment::Field(name.replace('\\', ""))),
            Token::Quoted(text) => segments.append(&mut parse(&format!(".{text}"))?),
            Token::Element => segments.push(Segment::Element),
            Token::Filter(tested) => segments.push(Segment::Filter(parse(tested)?)),
            Token::Anywhere => segments.push(Segment::Anywhere),
        }
    }
    Ok(segments)
}

/// Extends `path` by the step to the field `name`.
pub(crate) fn push_field(path: &mut String, name: &str) {
    path.push('.');
    for c in name.chars() {
        if name == "*" || (c.is_ascii() && is_among(c as u8, ENDS_A_NAME)) {
            path.push('\\');
        }
        path.push(c);
    }
}

#[cfg(test)]
mod tests {
    use super::Segment::{Anywhere, Element, Filter};
    use super::*;

    fn field(name: &str) -> Segment {
        Segment::Field(name.to_owned())
    }

    #[test]
    fn reads_a_path_as_the_server_does() {
        for (path, expected) in [
            ("['a.b']", vec![field("a"), field("b")]),
            (r".a\.b['c\.d']", vec![field("a.b"), field("c.d")]),
            (r".\é.é\", vec![field("é"), field("é")]),
            (".a[0][-1:][*][]", vec![field("a"), Element, Element, Element, Element]),
            ("[?( @['x'] >= 1 )].y", vec![Filter(vec![field("x")]), field("y")]),
            ("[?(@.x==')]')].y", vec![Anywhere]),
            (".a['b','c'].d", vec![field("a"), Anywhere]),
            (".a..b", vec![field("a"), Anywhere]),
            ("['*'].a", vec![Anywhere]),
        ] {
            assert_eq!(parse(path), Ok(expected), "{path}");
        }
        for (path, expected) in [
            (r#".a["b"]"#, SyntaxError::Subscript),
            (".a[0", SyntaxError::UnclosedBracket),
            (".a[?(@.b]", SyntaxError::UnclosedFilter),
            (".a[?(@.b=1)]", SyntaxError::Operator),
            (".a[?(@.b=>1)]", SyntaxError::Operator),
        ] {
            assert_eq!(parse(path), Err(expected), "{path}");
        }
    }

    #[test]
    fn a_written_field_is_read_back() {
        for name in ["a", "a.b/c", "a b", "a\tb", "$ref", "{[@,]}", "*", "é"] {
            let mut path = String::new();
            push_field(&mut path, name);
            assert_eq!(parse(&path), Ok(vec![field(name)]), "{path}");
        }
    }
}
