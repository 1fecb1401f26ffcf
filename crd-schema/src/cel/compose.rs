//! Writes CEL text, in which users' names and values stay text.

use crate::model::Rule;

pub(crate) fn rule(expression: String, message: String) -> Rule {
    Rule { expression, message: Some(one_line(&message)), ..Rule::default() }
}

/// The server refuses a message with a line break.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(['\n', '\r'], " ")
}

pub(crate) fn string(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '\\' | '\'' => format!("\\{c}"),
        _ if c.is_control() => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    });
    format!("'{}'", escaped.collect::<String>())
}

/// `self.name`, unless CEL has no spelling for the name.
pub(crate) fn field(name: &str) -> Option<String> {
    crate::cel::escape(name).map(|escaped| format!("self.{escaped}"))
}

/// One step of a rule's `fieldPath`, to a field that CEL can spell.
pub(crate) fn field_path(name: &str) -> String {
    if name.contains('.') { format!("['{name}']") } else { format!(".{name}") }
}

/// The rule of a map's key type, as a rule on the map.
pub(crate) fn for_each_key(rule: &Rule) -> Rule {
    let test =
        rewrite_variables(&rule.expression, &|name| (name == "self").then(|| "__key".to_owned()));
    Rule {
        expression: format!("self.all(__key, {})", enclosed(&test)),
        message: Some(message_of(rule)),
        message_expression: None,
        ..rule.clone()
    }
}

/// What the server would say of the rule as its author wrote it.
pub(crate) fn message_of(rule: &Rule) -> String {
    rule.message.clone().unwrap_or_else(|| one_line(&format!("failed rule: {}", rule.expression)))
}

pub(crate) fn enclosed(expression: &str) -> String {
    // A comment at the end would swallow the bracket.
    let end = if expression.contains("//") { "\n" } else { "" };
    format!("({expression}{end})")
}

pub(crate) fn uses_old_self(expression: &str) -> bool {
    rewrite_variables(expression, &|name| (name == "oldSelf").then(String::new)) != expression
}

/// Replaces variables, and leaves strings, comments and field names alone.
pub(crate) fn rewrite_variables(
    expression: &str,
    replacement: &dyn Fn(&str) -> Option<String>,
) -> String {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut output = String::new();
    let mut rest = expression;
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '\'' | '"' => {
                string_length(rest, output.trim_end_matches(['b', 'B']).ends_with(['r', 'R']))
            }
            '/' if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            _ if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        let (token, after) = rest.split_at(length);
        let is_field = || output.trim_end().trim_end_matches('?').ends_with('.');
        let replaced = replacement(token).filter(|_| !is_field());
        output += replaced.as_deref().unwrap_or(token);
        rest = after;
    }
    output
}

/// The length of the string literal at the start of `text`.
fn string_length(text: &str, is_raw: bool) -> usize {
    let is_triple = text.starts_with("'''") || text.starts_with("\"\"\"");
    let quote = &text.as_bytes()[..if is_triple { 3 } else { 1 }];
    let mut end = quote.len();
    while let Some(rest @ [first, ..]) = text.as_bytes().get(end..) {
        if rest.starts_with(quote) {
            return end + quote.len();
        }
        end += if *first == b'\\' && !is_raw { 2 } else { 1 };
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rewrites_only_variables() {
        let rewritten = rewrite_variables(
            r#"self.self == 'self\'self' + r"\" + self.?self + myself // self"#,
            &|name| (name == "self").then(|| "self.a".to_owned()),
        );
        assert_eq!(
            rewritten,
            r#"self.a.self == 'self\'self' + r"\" + self.a.?self + myself // self"#
        );
    }

    #[test]
    fn keeps_text_inside_its_string() {
        assert_eq!(string("a' || '\\\n"), r"'a\' || \'\\\u000a'");
    }
}
