//! The server's estimate of what rules cost, and its two budgets.

mod advice;
mod estimate;
mod price;
mod size;
mod trail;

use std::cmp::Reverse;

use advice::Paths;
use estimate::{Estimate, estimate};
pub(super) use price::Price;
use size::Limits;

use super::compile::describe;
use super::node::Node;
use super::placement::Placed;
use super::site::Part;
use super::types::Typed;
use crate::model::{
    Cardinality, Code, Diagnostic, Path, RULE_BUDGET, Release, SCHEMA_BUDGET, Schema, Source,
};

/// A rule or message expression that compiles.
pub(super) struct Compiled<'a> {
    pub(super) rule: &'a Placed<'a>,
    pub(super) node: Node<'a>,
    pub(super) part: Part,
    pub(super) text: &'a str,
    pub(super) root: Typed<'a>,
    pub(super) target: Release,
}

impl<'a> Compiled<'a> {
    /// The lists and maps whose limits multiply the cost.
    fn containers(&self) -> &'a [&'a Schema] {
        if self.part == Part::Rule { &self.rule.containers } else { &[] }
    }

    fn estimate(&self, limits: Limits<'_>) -> Estimate<'a> {
        estimate(&self.root, self.node, limits, self.target)
    }

    fn cardinality(&self, limits: Limits<'_>) -> u64 {
        let limits = self.containers().iter().map(|container| limits.on(container));
        limits.fold(Cardinality::ONCE, Cardinality::within).factor(self.node.schema)
    }

    fn total(&self, limits: Limits<'_>) -> u64 {
        self.estimate(limits).cost.saturating_mul(self.cardinality(limits))
    }
}

/// What the server charges for one rule or message expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RuleCost {
    /// The node that carries the rule.
    pub(crate) path: Path,
    pub(crate) expression: String,
    pub(crate) is_message_expression: bool,
    /// Of one evaluation. It saturates, and is astronomical where a size is unknown.
    pub(crate) cost: u64,
    /// How many evaluations are charged.
    pub(crate) cardinality: u64,
}

impl RuleCost {
    pub(super) fn of(compiled: &Compiled<'_>) -> Self {
        Self {
            path: compiled.rule.site.path.clone(),
            expression: compiled.text.to_owned(),
            is_message_expression: compiled.part != Part::Rule,
            cost: compiled.estimate(Limits::default()).cost,
            cardinality: compiled.cardinality(Limits::default()),
        }
    }

    /// What counts against [`RULE_BUDGET`] and [`SCHEMA_BUDGET`].
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn total(&self) -> u64 {
        self.cost.saturating_mul(self.cardinality)
    }
}

pub(super) fn check(schema: &Schema, compiled: &[Compiled<'_>], source: Source) -> Vec<Diagnostic> {
    let paths = Paths::new(schema);
    let totals = compiled.iter().map(|it| (it, it.total(Limits::default())));
    let (over, mut within): (Vec<_>, Vec<_>) = totals.partition(|(_, total)| *total > RULE_BUDGET);
    let mut found: Vec<_> =
        over.iter().map(|(it, _)| rule_over_budget(&paths, it, source)).collect();
    // The others may well fit once those are mended, so they are left out of the sum.
    let sum: u64 = within.iter().map(|(_, total)| total).sum();
    if sum > SCHEMA_BUDGET {
        within.sort_by_key(|(_, total)| Reverse(*total));
        found.push(schema_over_budget(&paths, &within, sum, source));
    }
    found
}

fn rule_over_budget(paths: &Paths<'_>, compiled: &Compiled<'_>, source: Source) -> Diagnostic {
    let (name, budget) = (describe(compiled.part, compiled.text), grouped(RULE_BUDGET));
    let Estimate { cost, sizeless, .. } = compiled.estimate(Limits::default());
    let cardinality = compiled.cardinality(Limits::default());
    let price = match cost.checked_mul(cardinality).filter(|_| sizeless.is_none()) {
        Some(total) if cardinality == 1 => format!("can cost {}", grouped(total)),
        Some(total) => {
            let [total, cost, times] = [total, cost, cardinality].map(grouped);
            format!("can cost {total} ({cost} for each of {times} values)")
        }
        None => "has a cost without bound".to_owned(),
    };
    let message = format!("{name} {price}, and the budget is {budget}");
    let help = advice::advise(paths, &[compiled], RULE_BUDGET, source);
    compiled
        .rule
        .site
        .point(Diagnostic::error(Code::RuleCost, message).with_help(help), compiled.part)
}

/// `rules` has the dearest first.
fn schema_over_budget(
    paths: &Paths<'_>,
    rules: &[(&Compiled<'_>, u64)],
    sum: u64,
    source: Source,
) -> Diagnostic {
    const NAMED: usize = 4;
    let (sum, budget) = (grouped(sum), grouped(SCHEMA_BUDGET));
    let message =
        format!("the rules of this version together can cost {sum}, and the budget is {budget}");
    let all: Vec<_> = rules.iter().map(|(compiled, _)| *compiled).collect();
    let mut help = advice::advise(paths, &all, SCHEMA_BUDGET, source) + "\nthe dearest are:";
    for (compiled, total) in rules.iter().take(NAMED) {
        let (name, place) =
            (describe(compiled.part, compiled.text), advice::place(&compiled.rule.site.path));
        help += &format!("\n  {} for {name} on {place}", grouped(*total));
    }
    all[0]
        .rule
        .site
        .point(Diagnostic::error(Code::SchemaCost, message).with_help(help), all[0].part)
}

/// `1,234,567`.
fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
