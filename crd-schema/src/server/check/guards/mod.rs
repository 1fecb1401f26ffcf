//! Rules that compile, and then fail on valid objects: they read a field that may be absent, or
//! take an int-or-string for one of the two.
//!
//! For each such use, this looks for an object on which it fails the rule, and which the value's
//! other rules and unions admit. What it cannot follow, it takes to be safe.

mod mend;
mod outcomes;
#[cfg(test)]
mod tests;

use outcomes::{Fact, Pass, Place, Risk};

use super::report::{CrdPath, Report};
use crate::cel::compose::uses_old_self;
use crate::cel::syntax::{Expr, parse};
use crate::meaning::value_set::{GroupCount, Selector};
use crate::meaning::{ValueSet, recover};
use crate::model::{Code, Rule, Schema, Severity, Visit};

/// How many bytes of rules the search for one value's faults may read.
const BUDGET: usize = 2_000_000;

/// A rule that is deeper than people write them is not followed, which spares the stack.
const MAX_DEPTH: usize = 48;

pub(super) fn check(report: &mut Report, visit: &Visit) {
    let node = visit.node;
    let mut rules = vec![];
    for (index, rule) in node.rules.iter().enumerate().filter(|(_, rule)| !rule.only_explains) {
        if let Some(tree) = followed(rule) {
            rules.push((index, rule, tree));
        }
    }
    let own = Place { node, is_old: false, is_resource: visit.is_resource() };
    let mut search = Search { own, rules: &rules, set: None, known: vec![], budget: BUDGET };
    for (index, rule, tree) in &rules {
        let faults = search.faults(rule, tree);
        if !faults.is_empty() {
            let at = CrdPath::of_rule(visit, *index);
            let (message, help) = mend::explained(&rule.expression, &faults);
            report.add(Severity::Warning, Code::RuleUnguarded, at, &message, &help);
        }
    }
}

fn followed(rule: &Rule) -> Option<Expr> {
    parse(&rule.expression).ok().filter(|tree| is_shallow(tree, MAX_DEPTH))
}

fn is_shallow(expr: &Expr, levels: usize) -> bool {
    levels > 0 && expr.children().iter().all(|child| is_shallow(child, levels - 1))
}

struct Search<'a> {
    own: Place<'a>,
    rules: &'a [(usize, &'a Rule, Expr)],
    /// Recovered only once a rule is found to fail.
    set: Option<ValueSet>,
    known: Vec<(Fact<'a>, bool)>,
    budget: usize,
}

impl<'a> Search<'a> {
    fn pass<'k>(&'k self, rule: &'a Rule, is_old: bool) -> Pass<'a, 'k> {
        let old = Some(Place { is_old: true, ..self.own })
            .filter(|_| rule.optional_old_self != Some(true));
        Pass::new(&rule.expression, [Some(Place { is_old, ..self.own }), old], &self.known)
    }

    fn faults(&mut self, rule: &'a Rule, tree: &'a Expr) -> Vec<Risk<'a>> {
        self.known.clear();
        let mut survey = self.pass(rule, false);
        survey.rule(tree);
        let Pass { risks, read_with_care, .. } = survey;
        let (mut faults, mut verdicts) = (vec![], vec![]);
        for risk in &risks {
            let (fact, needed) = risk.needs;
            // A rule that treats a value as both a number and a text means one side to fail.
            let is_meant = read_with_care.contains(&fact)
                || risks.iter().any(|other| other.needs == (fact, !needed));
            if !is_meant && !verdicts.contains(&(fact, true)) && !verdicts.contains(&(fact, false))
            {
                self.known = vec![(fact, !needed)];
                verdicts.push((fact, self.finds_failure(rule, tree)));
            }
            if !is_meant && verdicts.contains(&(fact, true)) {
                faults.push(*risk);
            }
            if self.budget == 0 {
                break;
            }
        }
        faults
    }

    fn finds_failure(&mut self, rule: &'a Rule, tree: &'a Expr) -> bool {
        self.budget = self.budget.saturating_sub(rule.expression.len() * self.known.len());
        let mut pass = self.pass(rule, false);
        if self.budget == 0 || self.known.len() > MAX_DEPTH || !pass.rule(tree).may_fail {
            return false;
        }
        let Some(fact) = pass.unknown else { return self.is_valid_otherwise(rule) };
        [true, false].into_iter().any(|holds| {
            self.known.push((fact, holds));
            let is_found = self.finds_failure(rule, tree);
            self.known.pop();
            is_found
        })
    }

    /// Whether a rule on a value below this one refuses what is supposed of that value's field.
    fn is_demanded_by_its_holder(&self) -> bool {
        let Some((Fact::Present(field), _)) = self.known.first() else { return false };
        let mut is_demanded = false;
        self.own.node.walk(&mut |visit| {
            let Some((holder, _)) = visit.parent.filter(|_| std::ptr::eq(visit.node, field.node))
            else {
                return;
            };
            let own = [Some(Place { node: holder.node, is_resource: false, ..*field }), None];
            for rule in holder.node.rules.iter().filter(|_| holder.parent.is_some()) {
                let Some(tree) = followed(rule).filter(|_| !uses_old_self(&rule.expression)) else {
                    continue;
                };
                is_demanded |= !Pass::new(&rule.expression, own, &self.known).rule(&tree).may_hold;
            }
        });
        is_demanded
    }

    fn is_valid_otherwise(&mut self, failing: &Rule) -> bool {
        for (_, other, tree) in self.rules {
            self.budget = self.budget.saturating_sub(other.expression.len());
            if std::ptr::eq(*other, failing) || uses_old_self(&other.expression) {
                continue;
            }
            // The old object met the rule too.
            for is_old in [false, true] {
                let outcomes = self.pass(other, is_old).rule(tree);
                if !outcomes.may_hold && !outcomes.may_fail {
                    return false;
                }
            }
        }
        if self.is_demanded_by_its_holder() {
            return false;
        }
        let set = self.set.get_or_insert_with(|| recover(self.own.node));
        [false, true]
            .into_iter()
            .all(|is_old| Known { facts: &self.known, is_old }.fits(set, self.own.node))
    }
}

/// What is supposed of the new object, or of the old one.
struct Known<'a, 'k> {
    facts: &'k [(Fact<'a>, bool)],
    is_old: bool,
}

impl<'a> Known<'a, '_> {
    fn about(
        &self,
        node: Option<&'a Schema>,
        fact: &dyn Fn(Place<'a>) -> Fact<'a>,
    ) -> Option<bool> {
        let fact = fact(Place { node: node?, is_old: self.is_old, is_resource: false });
        self.facts.iter().find(|known| known.0 == fact).map(|known| known.1)
    }

    /// Whether the set has room for such a value, going by which keys it demands and forbids.
    fn fits(&self, set: &ValueSet, node: &'a Schema) -> bool {
        let is_present = |name: &String| self.about(node.properties.get(name), &Fact::Present);
        let members_fit = set.members.iter().all(|(name, member)| {
            let Some(child) = node.properties.get(name) else { return true };
            match is_present(name) {
                Some(false) => !member.is_required() || child.nullable && member.set.is_nullable(),
                Some(true) if member.set.is_unset() => false,
                _ => self.fits(&member.set, child),
            }
        });
        let groups_fit = set.groups.iter().all(|group| {
            let count =
                |holds| group.members.iter().filter(|name| is_present(name) == Some(holds)).count();
            (group.count == GroupCount::AtMost || count(false) < group.members.len())
                && (group.count == GroupCount::AtLeast || count(true) <= 1)
        });
        let choices_fit = set.choices.iter().all(|choice| {
            choice.arms.iter().any(|arm| {
                let is_selected =
                    self.facts.iter().all(|known| match (known.0, &choice.selector) {
                        (Fact::Equals(place, name), Selector::Tag(tag)) => {
                            let is_tag = node
                                .properties
                                .get(tag)
                                .is_some_and(|tag| std::ptr::eq(tag, place.node));
                            !is_tag || place.is_old != self.is_old || (arm.name == name) == known.1
                        }
                        _ => true,
                    });
                let mut foreign = choice
                    .arms
                    .iter()
                    .flat_map(|other| &other.owns)
                    .filter(|key| !arm.owns.contains(key));
                is_selected
                    && !foreign.any(|key| is_present(key) == Some(true))
                    && self.fits(&arm.set, node)
            })
        });
        let items = set.items.as_deref().zip(node.items.as_deref());
        members_fit
            && groups_fit
            && choices_fit
            && items.is_none_or(|(set, node)| self.fits(set, node))
    }
}
