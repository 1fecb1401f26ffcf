//! The checks of a rule that need no parser.

use super::site::{Part, RuleSite};
use crate::cel::field_path;
use crate::model::text::excerpt;
use crate::model::{Code, Diagnostic, Schema, Source};

pub(super) fn check(
    site: &RuleSite<'_>,
    node: &Schema,
    source: Source,
    found: &mut Vec<Diagnostic>,
) {
    let mut report = |fault, part, message: String, help: String| {
        found.push(site.point(Diagnostic::error(fault, message).with_help(help), part));
    };
    let rule = site.rule;
    let breaks = |text: &str| text.contains(['\n', '\r']);
    let name = format!("the rule `{}`", excerpt(&rule.expression));
    let message = rule.message.as_deref().unwrap_or_default();
    if rule.expression.trim().is_empty() {
        let help = "write a CEL expression, such as `self.size() > 0`, or remove the rule";
        let hint = if source == Source::File {
            ". In YAML, one that starts with `!` needs quotes"
        } else {
            ""
        };
        report(Code::RuleBlank, Part::Rule, "the rule is blank".into(), format!("{help}{hint}"));
    } else if breaks(message.trim()) {
        let problem = format!("the message of {name} has a line break");
        report(Code::RuleMessage, Part::Message, problem, "write it on one line".into());
    } else if breaks(rule.expression.trim()) && message.is_empty() {
        let problem = format!("{name} has a line break and no message");
        report(
            Code::RuleMessage,
            Part::Rule,
            problem,
            "add a `message`, or write it on one line".into(),
        );
    }
    for (part, text) in
        [(Part::Message, &rule.message), (Part::MessageExpression, &rule.message_expression)]
    {
        if text.as_deref().is_some_and(|text| !text.is_empty() && text.trim().is_empty()) {
            let problem = format!("the `{}` of {name} is blank", part.key(source));
            report(Code::RuleBlank, part, problem, "fill it in, or remove it".into());
        }
    }
    let path = rule.field_path.as_deref().unwrap_or_default();
    let (problem, fix) = match field_path::resolve(node, path) {
        _ if breaks(path) => ("has a line break".to_owned(), "write it on one line".to_owned()),
        Err(bad) => (bad.problem, bad.fix),
        Ok(_) => return,
    };
    let problem = format!("the field path `{}` of {name} {problem}", excerpt(path));
    report(Code::RuleFieldPath, Part::FieldPath, problem, fix);
}
