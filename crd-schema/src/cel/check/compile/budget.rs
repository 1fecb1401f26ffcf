//! The server's two budgets: one for each rule, and one for all the rules of a version.

use super::advice::{self, Paths};
use super::describe;
use super::placement::PlacedRule;
use crate::cel::check::site::Part;
use crate::cel::cost::{Estimate, Limits, estimate};
use crate::cel::types::{Typed, TypedSchema};
use crate::model::order::stable_order;
use crate::model::text::grouped;
use crate::model::{
    Cardinality, Code, Diagnostic, RULE_BUDGET, Release, SCHEMA_BUDGET, Schema, Source,
};

/// A rule or message expression that compiles.
pub(super) struct CheckedRule<'a> {
    pub(super) rule: &'a PlacedRule<'a>,
    pub(super) node: TypedSchema<'a>,
    pub(super) part: Part,
    pub(super) text: &'a str,
    pub(super) root: Typed<'a>,
    pub(super) target: Release,
}

impl<'a> CheckedRule<'a> {
    /// The lists and maps whose limits multiply the cost.
    pub(super) fn containers(&self) -> &'a [&'a Schema] {
        if self.part == Part::Rule { &self.rule.containers } else { &[] }
    }

    pub(super) fn estimate(&self, limits: Limits<'_>) -> Estimate<'a> {
        estimate(&self.root, self.node, limits, self.target)
    }

    pub(super) fn cardinality(&self, limits: Limits<'_>) -> u64 {
        let mut cardinality = Cardinality::ONCE;
        for container in self.containers() {
            cardinality = cardinality.within(limits.on(container));
        }
        cardinality.factor(self.node.schema)
    }

    pub(super) fn total(&self, limits: Limits<'_>) -> u64 {
        self.estimate(limits).cost.saturating_mul(self.cardinality(limits))
    }
}

pub(super) fn check(
    schema: &Schema,
    rules: &[CheckedRule<'_>],
    source: Source,
    found: &mut Vec<Diagnostic>,
) {
    let paths = Paths::new(schema);
    let (mut within, mut sum) = (Vec::new(), 0);
    for rule in rules {
        let total = rule.total(Limits::default());
        if total > RULE_BUDGET {
            // It is left out of the sum, since the others may well fit once it is fixed.
            found.push(rule_over_budget(&paths, rule, source));
        } else {
            within.push((rule, total));
            sum += total;
        }
    }
    if sum > SCHEMA_BUDGET {
        found.push(schema_over_budget(&paths, &within, sum, source));
    }
}

fn rule_over_budget(paths: &Paths<'_>, checked: &CheckedRule<'_>, source: Source) -> Diagnostic {
    let (name, budget) = (describe(checked.part, checked.text), grouped(RULE_BUDGET));
    let Estimate { cost, sizeless, .. } = checked.estimate(Limits::default());
    let cardinality = checked.cardinality(Limits::default());
    let price = match cost.checked_mul(cardinality).filter(|_| sizeless.is_none()) {
        Some(total) if cardinality == 1 => format!("can cost {}", grouped(total)),
        Some(total) => {
            let [total, cost, times] = [grouped(total), grouped(cost), grouped(cardinality)];
            format!("can cost {total} ({cost} for each of {times} values)")
        }
        None => "has an unbounded cost".to_owned(),
    };
    let message = format!("{name} {price}, and the budget is {budget}");
    let help = advice::advise(paths, &[checked], RULE_BUDGET, source);
    checked
        .rule
        .site
        .point(Diagnostic::error(Code::RuleCost, message).with_help(help), checked.part)
}

/// Each rule comes with its total.
fn schema_over_budget(
    paths: &Paths<'_>,
    rules: &[(&CheckedRule<'_>, u64)],
    sum: u64,
    source: Source,
) -> Diagnostic {
    const NAMED: usize = 4;
    let (sum, budget) = (grouped(sum), grouped(SCHEMA_BUDGET));
    let message =
        format!("the rules of this version together can cost {sum}, and the budget is {budget}");
    // The most expensive come first, since the advice looks at only so many limits.
    let mut all = Vec::new();
    let order = stable_order(rules.len(), &|left, right| rules[left].1 > rules[right].1);
    for &index in &order {
        all.push(rules[index].0);
    }
    let mut help = advice::advise(paths, &all, SCHEMA_BUDGET, source) + "\nthe most expensive are:";
    for &index in &order[..NAMED.min(order.len())] {
        let (checked, total) = rules[index];
        let (name, place) =
            (describe(checked.part, checked.text), advice::place(&checked.rule.site.path));
        help += &format!("\n  {} for {name} on {place}", grouped(total));
    }
    all[0]
        .rule
        .site
        .point(Diagnostic::error(Code::SchemaCost, message).with_help(help), all[0].part)
}
