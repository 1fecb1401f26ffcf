//! A rule's `fieldPath`: steps of the forms `.name` and `['name']`, with plain JSON names.

use crate::model::Schema;
use crate::model::text::nearest;

/// What is wrong with a path, and what to write instead.
pub(crate) struct BadPath {
    pub(super) problem: String,
    pub(super) fix: String,
}

/// The names that `path` steps through, starting at `node`.
pub(crate) fn resolve(node: &Schema, mut path: &str) -> Result<Vec<String>, BadPath> {
    // `None` below `additionalProperties: true`.
    let mut node = Some(node);
    let mut names = Vec::new();
    while !path.is_empty() {
        let name = step(&mut path).ok_or_else(|| BadPath {
            problem: "is malformed".to_owned(),
            fix: "write each step as `.name` or `['name']`, the first one too; \
                there are no list indexes"
                .to_owned(),
        })?;
        node = match node {
            Some(holder) if holder.properties.contains_key(&name) => holder.properties.get(&name),
            Some(map) if map.properties.is_empty() && map.additional_properties.is_some() => {
                map.values()
            }
            _ => return Err(unknown(node, &name)),
        };
        names.push(name);
    }
    Ok(names)
}

fn unknown(holder: Option<&Schema>, name: &str) -> BadPath {
    let declared = holder.into_iter().flat_map(|it| it.properties.keys().map(String::as_str));
    let fix = match nearest(name, declared) {
        Some(near) => format!("did you mean `{near}`?"),
        None if holder.is_some_and(|it| it.items.is_some()) => {
            "a path cannot enter a list: end it at the list".to_owned()
        }
        None => "start from the value that carries the rule, and use JSON names".to_owned(),
    };
    BadPath { problem: format!("leads to `{name}`, which is not declared"), fix }
}

fn step(path: &mut &str) -> Option<String> {
    match token(path)? {
        "." => token(path).map(str::to_owned),
        "[" => {
            let name = unquote(token(path)?)?;
            (token(path)? == "]").then_some(name)
        }
        _ => None,
    }
}

/// A delimiter, a quoted text, or all up to the next delimiter.
fn token<'p>(path: &mut &'p str) -> Option<&'p str> {
    let bytes = path.as_bytes();
    let end = if *bytes.first()? == b'\'' {
        bytes.windows(2).position(|pair| pair[0] != b'\\' && pair[1] == b'\'').map(|at| at + 2)
    } else {
        path.find(['.', '[', ']']).map(|at| at.max(1))
    };
    let (token, rest) = path.split_at(end.unwrap_or(path.len()));
    *path = rest;
    Some(token)
}

fn unquote(quoted: &str) -> Option<String> {
    let mut characters = quoted.strip_prefix('\'')?.strip_suffix('\'')?.chars();
    let mut name = String::new();
    while let Some(character) = characters.next() {
        name.push(match (character == '\\').then(|| characters.next()).flatten() {
            None => character,
            Some('a') => '\x07',
            Some('b') => '\x08',
            Some('f') => '\x0c',
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some('v') => '\x0b',
            Some(same @ ('\'' | '\\')) => same,
            Some(_) => return None,
        });
    }
    Some(name)
}
