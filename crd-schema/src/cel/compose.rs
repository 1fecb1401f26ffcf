//! Writes CEL text, in which users' names and values stay text.

use super::syntax::{Lexer, Literal, TokenKind};
use crate::model::Rule;

pub(crate) fn rule(expression: String, message: String) -> Rule {
    Rule { expression, message: Some(one_line(&message)), ..Rule::default() }
}

/// The server refuses a message with a line break.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(['\n', '\r'], " ")
}

pub(crate) fn string(text: &str) -> String {
    Literal::String(text.to_owned()).to_string()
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

/// Replaces variables and keeps every other byte, also of a text that does not parse.
pub(crate) fn rewrite_variables(
    expression: &str,
    replacement: &dyn Fn(&str) -> Option<String>,
) -> String {
    let mut lexer = Lexer::new(expression);
    let mut output = String::new();
    let (mut copied, mut is_field) = (0, false);
    loop {
        let token = lexer.next_token();
        if token.kind == TokenKind::End {
            return output + &expression[copied..];
        }
        if token.kind == TokenKind::Name
            && !is_field
            && let Some(replaced) = replacement(&expression[token.start..token.end])
        {
            output += &expression[copied..token.start];
            output += &replaced;
            copied = token.end;
        }
        is_field = token.kind == TokenKind::Symbol(b'.')
            || (is_field && token.kind == TokenKind::Symbol(b'?'));
    }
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
    fn keeps_every_other_byte() {
        for (text, expected) in [
            ("a && // Done.\n\tself", "a && // Done.\n\tX"),
            ("a. // b\n self + a . ? self", "a. // b\n self + a . ? self"),
            ("1in self", "1in X"),
            (" self = “é” ) self '\\d self", " X = “é” ) X '\\d self"),
        ] {
            let replacement = |name: &str| (name == "self").then(|| "X".to_owned());
            assert_eq!(rewrite_variables(text, &replacement), expected);
        }
    }

    #[test]
    fn keeps_text_inside_its_string() {
        assert_eq!(string("a' || '\\\n"), r"'a\' || \'\\\u000a'");
    }
}
