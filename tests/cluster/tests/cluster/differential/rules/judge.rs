//! Checks our reasons and costs against the server's, beyond the bare verdict.

use std::collections::BTreeMap;

use cluster_tests::{Reply, cluster};
use crd_schema::{Crd, Diagnostic, Severity};
use serde_json::{Value, json};

use crate::differential::{
    Case, Places, check_with_foresight, our_verdict, server_verdict, target,
};
use crate::skeleton::manifest;

const BUDGET: u64 = 10_000_000;

#[derive(Default)]
pub struct Judge {
    costs_compared: usize,
    first_errors: BTreeMap<String, u32>,
    differing: usize,
}

impl Judge {
    pub fn case(&mut self, root: &Value) -> Case {
        let manifest = crd(root);
        let mut findings = check_with_foresight(&Crd::from_json(&manifest.to_string()).unwrap());
        findings.retain(|finding| finding.severity() == Severity::Error);
        let reply = cluster().dry_run_crd(&manifest);
        let (ours, server) = (Reasons::ours(&findings), Reasons::of_server(&reply));
        self.costs_compared +=
            server.factors.iter().filter(|factor| factor.len() == "1.000001".len()).count();
        if let Some(first) = findings.first() {
            *self.first_errors.entry(first.code().into()).or_default() += 1;
        }
        let case = Case {
            input: root.to_string(),
            ours: our_verdict(&findings),
            server: server_verdict(&reply),
            places: Places::One,
        };
        if !ours.agree_with(&server) {
            println!(
                "{}\nours: {ours:?} {:?}\nserver: {server:?} {:?}\n",
                case.input, case.ours, case.server
            );
            self.differing += 1;
        }
        case
    }

    #[track_caller]
    pub fn conclude(self) {
        let Self { costs_compared, first_errors, .. } = &self;
        println!("{costs_compared} costs compared to six decimals; first errors: {first_errors:?}");
        self.assert_agreement();
        assert!(*costs_compared > 0);
    }

    #[track_caller]
    pub fn assert_agreement(&self) {
        assert!(self.differing == 0, "{} cases differ in reason or cost", self.differing);
    }
}

/// A root whose map `many` multiplies the cost of the rules in `node`.
pub fn under_many(node: &Value) -> Value {
    let many = json!({ "type": "object", "additionalProperties": node, "maxProperties": 1 });
    json!({ "type": "object", "properties": { "many": many } })
}

pub fn crd(root: &Value) -> Value {
    manifest("rules.example.com", "Subject", root.clone())
}

/// Our errors for a CRD with this schema.
pub fn findings(root: &Value) -> Vec<Diagnostic> {
    let mut findings = Crd::from_json(&crd(root).to_string()).unwrap().check(target());
    findings.retain(|finding| finding.severity() == Severity::Error);
    findings
}

/// The server drops the connection over these mistakes, and gives no verdict.
pub fn can_be_sent(root: &Value) -> bool {
    let faults = ["has type dyn, and `?` takes", "has bytes for a key", "the server fails on"];
    !findings(root)
        .iter()
        .any(|finding| faults.iter().any(|fault| finding.message().contains(fault)))
}

/// How many entries the map `many` may have by our estimate, if that number decides.
pub fn most_entries(root: &Value) -> Option<u64> {
    const MANY: u64 = BUDGET + 1;
    let mut root = root.clone();
    *root.pointer_mut("/properties/many/maxProperties")? = json!(MANY);
    let costs = findings(&root).into_iter().filter_map(|finding| stated_cost(&finding));
    let each = costs.filter(|cost| cost % MANY == 0).max()? / MANY;
    Some(BUDGET / each).filter(|entries| *entries > 0)
}

fn stated_cost(finding: &Diagnostic) -> Option<u64> {
    let (_, rest) = finding.message().rsplit_once("can cost ")?;
    rest.split(' ').next()?.replace(',', "").parse().ok()
}

#[derive(Debug, Default)]
struct Reasons {
    /// Whether there is a fault other than cost.
    faulty: bool,
    /// For each expression over budget, by how much, as the server prints it.
    factors: Vec<String>,
    schema_factor: Option<String>,
}

impl Reasons {
    fn ours(findings: &[Diagnostic]) -> Self {
        let mut reasons = Self::default();
        for finding in findings {
            let factor = |budget: u64| match stated_cost(finding).unwrap_or(u64::MAX) as f64
                / budget as f64
            {
                factor if factor > 100.0 => "more than 100".to_owned(),
                factor if factor < 1.5 => format!("{factor:.6}"),
                factor => format!("{factor:.1}"),
            };
            match finding.code() {
                "rule-cost" => reasons.factors.push(factor(BUDGET)),
                "schema-cost" => reasons.schema_factor = Some(factor(10 * BUDGET)),
                _ => reasons.faulty = true,
            }
        }
        reasons.factors.sort();
        reasons
    }

    fn of_server(reply: &Reply) -> Self {
        let mut reasons = Self::default();
        for cause in reply.body["details"]["causes"].as_array().into_iter().flatten() {
            let message = cause["message"].as_str().unwrap_or_default();
            let factor =
                message.split_once("by factor of ").and_then(|(_, rest)| rest.split_once('x'));
            match factor.map(|(factor, _)| factor.to_owned()) {
                Some(factor) if message.contains("entire OpenAPIv3") => {
                    reasons.schema_factor = Some(factor)
                }
                Some(factor) => reasons.factors.push(factor),
                None => reasons.faulty |= !message.contains("contributed to"),
            }
        }
        reasons.factors.sort();
        reasons
    }

    /// On the server a fault hides costs, and a rule over budget counts towards the schema's.
    fn agree_with(&self, server: &Self) -> bool {
        let same_sum = !self.factors.is_empty() || self.schema_factor == server.schema_factor;
        self.faulty == server.faulty
            && (self.faulty || (self.factors == server.factors && same_sum))
    }
}
