//! How a rule spells the name of a property.

use super::syntax::is_reserved;

const ESCAPES: [(&str, &str); 4] =
    [("__", "__underscores__"), (".", "__dot__"), ("-", "__dash__"), ("/", "__slash__")];

/// The field name by which a rule reaches the property `name`, if any does.
pub(crate) fn escape(name: &str) -> Option<String> {
    if is_reserved(name) {
        return Some(format!("__{name}__"));
    }
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_.-/".contains(&byte);
    let reachable = !name.bytes().next()?.is_ascii_digit() && name.bytes().all(is_allowed);
    reachable.then(|| substitute(name, ESCAPES))
}

/// The property that [`escape`] turns into `field`, if there is one.
pub(crate) fn unescape(field: &str) -> Option<String> {
    let name = match field.strip_prefix("__").and_then(|rest| rest.strip_suffix("__")) {
        Some(word) if is_reserved(word) => word.to_owned(),
        _ => substitute(field, ESCAPES.map(|(plain, escaped)| (escaped, plain))),
    };
    (escape(&name)? == field).then_some(name)
}

/// Replaces in one pass from the left, so that no replacement is replaced again.
fn substitute(mut text: &str, table: [(&str, &str); 4]) -> String {
    let mut result = String::with_capacity(text.len());
    while let Some(first) = text.chars().next() {
        let kept = &text[..first.len_utf8()];
        let (from, to) =
            table.into_iter().find(|(from, _)| text.starts_with(from)).unwrap_or((kept, kept));
        result.push_str(to);
        text = &text[from.len()..];
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_as_the_server_does() {
        for (name, field) in [
            ("type", "type"),
            ("a_b", "a_b"),
            ("namespace", "__namespace__"),
            ("x-y.z/w", "x__dash__y__dot__z__slash__w"),
            ("a___b", "a__underscores___b"),
            ("a_-b", "a___dash__b"),
            ("__if__", "__underscores__if__underscores__"),
        ] {
            assert_eq!(escape(name).as_deref(), Some(field));
            #[cfg(feature = "cel")]
            assert_eq!(unescape(field).as_deref(), Some(name));
        }
        for name in ["", "1st", "a b", "é", "$ref"] {
            assert_eq!(escape(name), None, "{name}");
        }
    }
}
