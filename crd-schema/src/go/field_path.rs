//! The paths of a rule's `fieldPath` and of a selectable field: steps of the forms `.name` and
//! `['name']`. Unlike in a column's path, a quoted name may hold dots.

/// Whether a path may have steps of the form `['name']`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Brackets {
    Allowed,
    Refused,
}

/// Takes the first step off `path`, and gives its name. `None` if the step is malformed.
pub(crate) fn take_step(path: &mut &str, brackets: Brackets) -> Option<String> {
    match token(path)? {
        "." => token(path).map(str::to_owned),
        "[" if brackets == Brackets::Allowed => {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn names(mut path: &str, brackets: Brackets) -> Option<Vec<String>> {
        std::iter::from_fn(|| (!path.is_empty()).then(|| take_step(&mut path, brackets))).collect()
    }

    #[test]
    fn reads_a_path_as_the_server_does() {
        let read = names(r".a b['c.d']['\'\n'].e'f..", Brackets::Allowed).unwrap();
        assert_eq!(read, ["a b", "c.d", "'\n", "e'f", "."]);
        for path in ["a", ".a.", ".a[0]", ".a]", ".a['b'", r"['\q']"] {
            assert_eq!(names(path, Brackets::Allowed), None, "{path}");
        }
        assert_eq!(names(".a['b']", Brackets::Refused), None);
    }
}
