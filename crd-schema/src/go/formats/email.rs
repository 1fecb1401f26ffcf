//! One address of RFC 5322, with or without a display name.

pub(super) fn is_address(text: &str) -> bool {
    let rest = mailbox(text).or_else(|| group_of_one(text));
    rest.and_then(after_comments).is_some_and(str::is_empty)
}

/// The same, but the domain may not be an address in brackets.
pub(super) fn is_address_by_name(text: &str) -> bool {
    // Wherever else a bracket may appear, so may a semicolon.
    is_address(text) && is_address(&text.replace('[', ";"))
}

// Each function takes its part off the front of the text, and gives the rest.

fn group_of_one(text: &str) -> Option<&str> {
    let member = after_spaces(phrase(text)?).strip_prefix(':')?;
    after_comments(mailbox(member)?)?.strip_prefix(';')
}

fn mailbox(text: &str) -> Option<&str> {
    let text = after_spaces(text);
    bare_address(text).or_else(|| {
        let bracketed = if text.starts_with('<') { text } else { after_spaces(phrase(text)?) };
        bare_address(bracketed.strip_prefix('<')?)?.strip_prefix('>')
    })
}

fn bare_address(text: &str) -> Option<&str> {
    let text = after_spaces(text);
    let after_local = match text.strip_prefix('"') {
        Some(inner) if inner.starts_with('"') => None,
        Some(inner) => quoted(inner),
        None => dotted_atom(text),
    };
    let domain = after_spaces(after_local?.strip_prefix('@')?);
    match domain.strip_prefix('[').and_then(|inner| inner.split_once(']')) {
        Some((literal, rest)) => literal.parse::<std::net::IpAddr>().is_ok().then_some(rest),
        None => dotted_atom(domain),
    }
}

fn phrase(text: &str) -> Option<&str> {
    let mut rest = word(after_spaces(text))?;
    loop {
        rest = after_comments(rest)?;
        match word(rest) {
            Some(after) => rest = after,
            None => return Some(rest),
        }
    }
}

fn word(text: &str) -> Option<&str> {
    text.strip_prefix('"').map_or_else(|| atom(text), quoted)
}

fn atom(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c| is_visible(c) && !"()<>[]:;@\\,\"".contains(c));
    (rest.len() < text.len()).then_some(rest)
}

fn dotted_atom(text: &str) -> Option<&str> {
    let rest = atom(text)?;
    text[..text.len() - rest.len()].split('.').all(|part| !part.is_empty()).then_some(rest)
}

/// `text` starts after the opening quote.
fn quoted(text: &str) -> Option<&str> {
    let mut chars = text.chars();
    loop {
        let c = match chars.next()? {
            '"' => return Some(chars.as_str()),
            '\\' => chars.next()?,
            c => c,
        };
        if !is_visible(c) && !matches!(c, ' ' | '\t') {
            return None;
        }
    }
}

fn after_comments(text: &str) -> Option<&str> {
    let mut chars = after_spaces(text).chars();
    let mut depth = 0_usize;
    while depth > 0 || chars.as_str().starts_with('(') {
        match chars.next()? {
            '(' => depth += 1,
            ')' => depth -= 1,
            '\\' => drop(chars.next()),
            _ => {}
        }
        chars = after_spaces(chars.as_str()).chars();
    }
    Some(chars.as_str())
}

fn after_spaces(text: &str) -> &str {
    text.trim_start_matches([' ', '\t'])
}

fn is_visible(c: char) -> bool {
    c.is_ascii_graphic() || !c.is_ascii()
}
