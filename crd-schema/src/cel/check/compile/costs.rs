//! What each rule of a schema costs, for the command line's table.

use super::{ExpandedRules, Part};
use crate::cel::cost::Limits;
use crate::cel::expand::with_stack_for;
use crate::model::{Path, Release, Schema, Source};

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
    /// What counts against the budgets of the rule and of the schema.
    pub(crate) fn total(&self) -> u64 {
        self.cost.saturating_mul(self.cardinality)
    }
}

/// The cost of each rule and message expression that compiles, in the order of the schema.
pub(crate) fn costs(schema: &Schema, target: Release) -> Vec<RuleCost> {
    let expanded = ExpandedRules::of(schema);
    let price = || {
        let (rules, _) = expanded.compile(target, Source::File);
        let costs = rules.iter().map(|checked| RuleCost {
            path: checked.rule.site.path.clone(),
            expression: checked.text.to_owned(),
            is_message_expression: checked.part != Part::Rule,
            cost: checked.estimate(Limits::default()).cost,
            cardinality: checked.cardinality(Limits::default()),
        });
        costs.collect()
    };
    with_stack_for(expanded.depth, price).unwrap_or_default()
}
