//! Changes to a node's CEL rules. A new or edited rule tightens, unless it can be shown not to.

use std::collections::BTreeMap;

use super::implication::{Prover, tokens};
use super::{Log, code, kinds};
use crate::model::text::shortened;
use crate::model::{Rule, Schema};

/// How much of an expression a message quotes.
const QUOTED_CHARS: usize = 160;

pub(super) fn compare(old: &Schema, new: &Schema, log: &mut Log) {
    let [mut gone, mut fresh] = [old, new].map(|node| {
        let keyed =
            node.rules.iter().map(|rule| ((tokens(&rule.expression), runs_alone(rule)), rule));
        keyed.collect::<BTreeMap<_, _>>()
    });
    let premises: Vec<_> = gone.keys().cloned().collect();
    fresh.retain(|key, after| {
        let Some(before) = gone.remove(key) else { return true };
        let report = |it: &Rule| {
            (it.message.clone(), it.message_expression.clone(), it.reason, it.field_path.clone())
        };
        if report(before) != report(after) {
            log.note(kinds::HARMLESS, format!("the rule {} fails with other words", name(after)));
        }
        false
    });
    let mut by_message: BTreeMap<_, _> =
        gone.iter().filter_map(|(key, rule)| Some((rule.message.as_ref()?, key.clone()))).collect();

    let mut prover = Prover::new(old, new);
    for ((expression, alone), rule) in &fresh {
        let edited = rule.message.as_ref().and_then(|it| gone.remove(&by_message.remove(it)?));
        let what = match edited {
            Some(before) => format!(
                "the rule {} went from {}",
                name(rule),
                difference(&before.expression, &rule.expression)
            ),
            None if rule.message.is_some() => {
                format!("new rule {}: {}", name(rule), quoted(&rule.expression))
            }
            None => format!("new rule {}", name(rule)),
        };
        let is_transition = |tokens: &[&str]| tokens.contains(&"oldSelf");
        // A premise counts only if it ran whenever the new rule runs.
        let mut premises = premises.iter().filter(|(premise, premise_alone)| {
            !is_transition(premise) || (is_transition(expression) && premise_alone == alone)
        });
        if prover.holds_anyway(expression) {
            log.note(kinds::HARMLESS, format!("{what}; it limits only fields that are new"));
        } else if premises.any(|(premise, _)| prover.follows(premise, expression)) {
            log.note(kinds::LOOSENED, format!("{what}; it allows all that was allowed"));
        } else if is_transition(expression) {
            log.note(kinds::TRANSITION_RULE, what);
        } else {
            log.note(kinds::RULE_TIGHTENED, what);
        }
    }
    for rule in gone.values() {
        log.note(kinds::LOOSENED, format!("the rule {} is gone", name(rule)));
    }
}

/// Whether a transition rule also runs where there is no old value.
fn runs_alone(rule: &Rule) -> bool {
    rule.optional_old_self == Some(true)
}

fn name(rule: &Rule) -> String {
    rule.message.as_ref().map_or_else(|| quoted(&rule.expression), |message| format!("{message:?}"))
}

fn quoted(expression: &str) -> String {
    let line = expression.split_whitespace().collect::<Vec<_>>().join(" ");
    code(&shortened(&line, QUOTED_CHARS))
}

/// "`a` to `b`", from a little before the first word that differs.
fn difference(old: &str, new: &str) -> String {
    let [old, new] = [old, new].map(|text| text.split_whitespace().collect::<Vec<_>>());
    let start = old.iter().zip(&new).take_while(|(a, b)| a == b).count().saturating_sub(3);
    let lead = if start > 0 { "…" } else { "" };
    let [old, new] = [old, new].map(|words| quoted(&format!("{lead}{}", words[start..].join(" "))));
    format!("{old} to {new}")
}
