//! The JSONPath of printer columns, as far as a schema can tell where it leads.

#[derive(Debug, PartialEq)]
pub(crate) enum Segment {
    Field(String),
    /// An index, a slice or `[*]`.
    Element,
    /// The elements that pass a test of the value at this path.
    Filter(Vec<Segment>),
    /// A wildcard, a union or a descent, after which the path may lead anywhere.
    Anywhere,
}

/// The segments, or what keeps the server from reading the path.
pub(crate) fn parse(path: &str) -> Result<Vec<Segment>, &'static str> {
    segments(path, true)
}

fn segments(mut rest: &str, may_filter: bool) -> Result<Vec<Segment>, &'static str> {
    let mut found = Vec::new();
    while !rest.is_empty() && found.last() != Some(&Segment::Anywhere) {
        let segment;
        (segment, rest) = if let Some(test) = rest.strip_prefix("[?(").filter(|_| may_filter) {
            filter(test)?
        } else if let Some(inner) = rest.strip_prefix('[') {
            let (inner, after) = inner.split_once(']').ok_or("a `[` is never closed")?;
            // The server reads `['a.b']` as `.a.b`.
            let key = inner.strip_prefix('\'').and_then(|key| key.strip_suffix('\''));
            if let Some(key) = key.filter(|key| !key.contains(['\'', ',', '['])) {
                found.extend(segments(&format!(".{key}"), false)?);
                rest = after;
                continue;
            }
            (subscript(inner)?, after)
        } else if let Some(name) = rest.strip_prefix('.') {
            field(name)
        } else {
            (Segment::Anywhere, "")
        };
        found.push(segment);
    }
    Ok(found)
}

fn field(text: &str) -> (Segment, &str) {
    let mut escaped = false;
    let end = text.find(|c| {
        let ends = !escaped && " \t\r\n.,[]$@{}".contains(c);
        escaped = !escaped && c == '\\';
        ends
    });
    match text.split_at(end.unwrap_or(text.len())) {
        ("" | "*", _) => (Segment::Anywhere, ""),
        (name, rest) => (Segment::Field(name.replace('\\', "")), rest),
    }
}

fn subscript(inner: &str) -> Result<Segment, &'static str> {
    match inner {
        _ if inner.contains([',', '\'', '?']) => Ok(Segment::Anywhere),
        _ if inner == "*" || inner.chars().all(|c| c.is_ascii_digit() || "-:".contains(c)) => {
            Ok(Segment::Element)
        }
        _ => Err("brackets hold an index, a slice, `*`, a filter, or a key in single quotes"),
    }
}

fn filter(text: &str) -> Result<(Segment, &str), &'static str> {
    let (test, rest) = text.split_once(")]").ok_or("a filter is never closed with `)]`")?;
    if test.matches(['"', '\'']).count() % 2 == 1 {
        return Ok((Segment::Anywhere, ""));
    }
    let is_operator = |c| "!<>=".contains(c);
    let (left, right) = test.split_at(test.find(is_operator).unwrap_or(test.len()));
    let operator = &right[..right.find(|c| !is_operator(c)).unwrap_or(right.len())];
    if !matches!(operator, "" | "==" | "!=" | "<" | "<=" | ">" | ">=") {
        return Err("a filter compares with `==`, `!=`, `<`, `<=`, `>` or `>=`");
    }
    Ok((Segment::Filter(segments(left.trim().trim_start_matches('@'), false)?), rest))
}
