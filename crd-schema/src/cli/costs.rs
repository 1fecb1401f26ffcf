//! The table of `crd-schema check --costs`.

use serde_json::{Value, json};

use super::input::Input;
use super::report::Section;
use crate::cel;
use crate::cel::RuleCost;
use crate::model::text::{on_one_line, printable};
use crate::model::{Crd, RULE_BUDGET, Release, SCHEMA_BUDGET};

/// How many characters of an expression the table shows.
const SHOWN_LENGTH: usize = 60;

/// Reads the CRDs again, which leaves the verdicts to know nothing of this.
pub(super) fn section(input: &Input, target: Release) -> Box<dyn Section> {
    let costs = input.visit(|object| Some(VersionCosts::all_of(&object.into_crd().0?, target)));
    let costs: Vec<_> = costs.flatten().flatten().flatten().collect();
    Box::new(costs)
}

/// The rules of one version, the most expensive first. The server gives each version a budget of
/// its own.
struct VersionCosts {
    crd: String,
    version: String,
    rules: Vec<RuleCost>,
}

impl VersionCosts {
    /// Of each version that has rules.
    fn all_of(crd: &Crd, target: Release) -> Vec<Self> {
        let versions = crd.versions.iter().map(|version| {
            let mut rules = cel::costs(&version.schema, target);
            rules.sort_by_key(|rule| std::cmp::Reverse(rule.total()));
            Self { crd: crd.name().to_owned(), version: version.name.clone(), rules }
        });
        versions.filter(|costs| !costs.rules.is_empty()).collect()
    }

    fn total(&self) -> u64 {
        self.rules.iter().map(RuleCost::total).fold(0, u64::saturating_add)
    }

    fn to_text(&self) -> String {
        let Self { crd, version, rules } = self;
        let (total, used) = (self.total(), share(self.total(), SCHEMA_BUDGET));
        let mut text =
            format!("{crd}, {version}: the rules cost {total} of {SCHEMA_BUDGET} ({used})\n");
        text +=
            &format!("{:>12} {:>9} {:>12}  rule\n", "cost", "runs", format!("of {RULE_BUDGET}"));
        for rule in rules {
            let expression = on_one_line(&rule.expression, SHOWN_LENGTH);
            let place =
                if rule.path.steps().is_empty() { "(root)".into() } else { rule.path.to_string() };
            let part = if rule.is_message_expression { " (message)" } else { "" };
            let (cost, runs, used) =
                (rule.cost, rule.cardinality, share(rule.total(), RULE_BUDGET));
            text += &format!("{cost:>12} {runs:>9} {used:>12}  {place}{part}: {expression}\n");
        }
        printable(&text)
    }

    fn to_json(&self) -> Value {
        // Many readers of JSON hold an integer in 64 bits with a sign.
        let capped = |cost: u64| i64::try_from(cost).unwrap_or(i64::MAX);
        let rule = |rule: &RuleCost| {
            json!({
                "path": rule.path.to_string(),
                "expression": rule.expression,
                "isMessageExpression": rule.is_message_expression,
                "cost": capped(rule.cost),
                "runs": capped(rule.cardinality),
                "total": capped(rule.total()),
                "budget": RULE_BUDGET,
            })
        };
        json!({
            "crd": self.crd,
            "version": self.version,
            "total": capped(self.total()),
            "budget": SCHEMA_BUDGET,
            "rules": Value::from_iter(self.rules.iter().map(rule)),
        })
    }
}

fn share(cost: u64, budget: u64) -> String {
    match cost as f64 / budget as f64 {
        100.0.. => ">100x".to_owned(),
        ratio => format!("{:.1}%", ratio * 100.0),
    }
}

impl Section for Vec<VersionCosts> {
    fn to_json(&self) -> (&'static str, Value) {
        ("costs", self.iter().map(VersionCosts::to_json).collect())
    }

    fn to_text(&self, _is_coloured: bool) -> Vec<String> {
        self.iter().map(VersionCosts::to_text).collect()
    }
}
