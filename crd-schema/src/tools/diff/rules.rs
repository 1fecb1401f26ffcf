//! Changes to a value's CEL rules. A new or edited rule tightens, unless it can be shown not to.

use std::collections::BTreeMap;

use super::reflexive::{is_reflexive, reads_only_new_fields};
use super::sides::Sides;
use super::{Log, code, groups, kinds};
use crate::cel::compose::uses_old_self;
use crate::cel::syntax::{Expr, LogicalOp, parse};
use crate::meaning::value_set::{Group, Reading, SetRule};
use crate::meaning::{ValueSet, forbids_change};
use crate::model::Rule;
use crate::model::text::{on_one_line, shortened};
use crate::tools::proof::{Demand, runs_alone, spelt};

/// How much of an expression a message quotes.
const QUOTED_CHARS: usize = 160;

/// What two rules share if they say the same.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Group(Group),
    /// The spelling of the tree, or the text of a rule that does not parse.
    Text {
        text: String,
        runs_alone: bool,
    },
}

struct Parsed<'a> {
    rule: &'a Rule,
    read_as: Option<&'a Reading>,
    tree: Option<Expr>,
    is_transition: bool,
}

impl<'a> Parsed<'a> {
    fn new(SetRule { rule, read_as, .. }: &'a SetRule) -> Self {
        Self {
            rule,
            read_as: read_as.as_ref(),
            tree: parse(&rule.expression).ok(),
            is_transition: uses_old_self(&rule.expression),
        }
    }

    /// `None` for a rule that is compared as limits, or as a union.
    fn key(&self) -> Option<Key> {
        match self.read_as {
            Some(Reading::Limits | Reading::Explanation) => None,
            Some(Reading::Group(group)) => Some(Key::Group(groups::sorted(group.clone()))),
            None => {
                let text = self
                    .tree
                    .as_ref()
                    .map_or_else(|| self.rule.expression.clone(), |tree| spelt(tree, &[]));
                Some(Key::Text { text, runs_alone: runs_alone(self.rule) })
            }
        }
    }

    /// What must all hold for the rule to hold.
    fn terms(&self) -> Vec<&Expr> {
        self.tree.as_ref().map_or(vec![], |tree| tree.terms(LogicalOp::And))
    }

    /// Whether this rule ran whenever `other` runs, so that `other` may follow from it.
    fn covers(&self, other: &Self) -> bool {
        !self.is_transition
            || other.is_transition && runs_alone(self.rule) == runs_alone(other.rule)
    }
}

pub(super) fn compare(old: &ValueSet, new: &ValueSet, sides: &Sides<'_>, log: &mut Log) {
    if old.rules == new.rules && old.groups == new.groups {
        return;
    }
    let [before, after] =
        [old, new].map(|set| set.rules.iter().map(Parsed::new).collect::<Vec<_>>());
    let [mut gone, mut fresh] = [&before, &after].map(|rules| {
        rules.iter().filter_map(|parsed| Some((parsed.key()?, parsed))).collect::<BTreeMap<_, _>>()
    });
    fresh.retain(|key, after| {
        let Some(before) = gone.remove(key) else { return true };
        compare_words(before.rule, after.rule, log);
        false
    });

    for parsed in after.iter().filter(|parsed| parsed.key().is_none()) {
        let same = before.iter().find(|before| before.tree == parsed.tree);
        same.inspect(|before| compare_words(before.rule, parsed.rule, log));
    }

    let mut by_message: BTreeMap<_, _> = gone
        .iter()
        .filter_map(|(key, parsed)| Some((parsed.rule.message.as_ref()?, key.clone())))
        .collect();
    let (old_groups, new_groups) = (groups::all(old), groups::all(new));
    let mut old_terms = BTreeMap::<_, Vec<_>>::new();
    for parsed in &before {
        parsed
            .terms()
            .iter()
            .for_each(|term| old_terms.entry(spelt(term, &[])).or_default().push(parsed));
    }
    for (key, parsed) in &fresh {
        let edited = parsed
            .rule
            .message
            .as_ref()
            .and_then(|message| gone.remove(&by_message.remove(message)?));
        let what = described(edited.map(|before| before.rule), parsed.rule);
        let is_met = |demand| sides.always_met(&log.path, demand);
        let is_term_met = |term| {
            old_terms.get(&spelt(term, &[])).into_iter().flatten().any(|old| old.covers(parsed))
                || is_met(Demand::Rule(parsed.rule, term))
                || parsed.is_transition
                    && !runs_alone(parsed.rule)
                    && reads_only_new_fields(term, old)
                    && is_reflexive(term, new)
        };
        let follows = match (key, &parsed.tree) {
            (Key::Group(group), _) => {
                groups::follows(group, &old_groups, Some((old, new)))
                    || is_met(Demand::Group(group))
            }
            (_, Some(tree)) => {
                edited.is_some_and(|before| forbids_change(before.rule) && before.covers(parsed))
                    && is_reflexive(tree, new)
                    || parsed.terms().into_iter().all(is_term_met)
            }
            (_, None) => false,
        };
        let to = format!("rule: {}", on_one_line(&parsed.rule.expression, usize::MAX));
        match (follows, edited) {
            (true, Some(_)) => {
                log.note(kinds::LOOSENED, format!("{what}; it allows all that was allowed"))
            }
            (true, None) => {
                log.note(kinds::HARMLESS, format!("{what}; all that was valid meets it"))
            }
            _ if parsed.is_transition => log.note_to(kinds::TRANSITION_RULE, what, to),
            _ => log.note_to(kinds::RULE_TIGHTENED, what, to),
        }
    }
    for (key, parsed) in gone {
        match matches!(key, Key::Group(group) if new_groups.contains(&group)) {
            true => log.note(
                kinds::HARMLESS,
                format!("the rule {} is now expressed without CEL", name(parsed.rule)),
            ),
            false => log.note(kinds::LOOSENED, format!("the rule {} is gone", name(parsed.rule))),
        }
    }
}

fn compare_words(old: &Rule, new: &Rule, log: &mut Log) {
    if report(old) != report(new) {
        log.note(kinds::HARMLESS, format!("the rule {} has another message", name(new)));
    }
}

/// All that a rule says when it fails.
fn report(rule: &Rule) -> impl PartialEq {
    (&rule.message, &rule.message_expression, rule.reason, &rule.field_path)
}

fn described(before: Option<&Rule>, rule: &Rule) -> String {
    match before {
        Some(before) => {
            format!(
                "the rule {} went from {}",
                name(rule),
                difference(&before.expression, &rule.expression)
            )
        }
        None if rule.message.is_some() => {
            format!("new rule {}: {}", name(rule), quoted(&rule.expression))
        }
        None => format!("new rule {}", name(rule)),
    }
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
