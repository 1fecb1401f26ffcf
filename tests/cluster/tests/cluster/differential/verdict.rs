//! A verdict, with the places that a refusal names.

use cluster_tests::Reply;
use crd_schema::{Diagnostic, Severity};

use super::place::Place;

pub type Verdict = Result<(), Refusal>;

#[derive(Debug, PartialEq)]
pub struct Refusal {
    pub reasons: String,
    pub places: Vec<Place>,
}

impl Refusal {
    pub fn without_place(reasons: impl Into<String>) -> Self {
        Self { reasons: reasons.into(), places: Vec::new() }
    }
}

pub fn our_verdict(findings: &[Diagnostic]) -> Verdict {
    let errors = findings.iter().filter(|finding| finding.severity() == Severity::Error);
    let reasons: Vec<_> = errors.clone().map(Diagnostic::to_string).collect();
    let places = errors.map(Place::ours).collect::<Option<_>>().unwrap_or_default();
    if reasons.is_empty() { Ok(()) } else { Err(Refusal { reasons: reasons.join("\n"), places }) }
}

pub fn server_verdict(reply: &Reply) -> Verdict {
    if reply.is_ok() {
        return Ok(());
    }
    let causes = reply.body["details"]["causes"].as_array().into_iter().flatten();
    let fields = causes.filter_map(|cause| cause["field"].as_str());
    // Strict decoding names its fields only in the message.
    let unknown = reply.message().split("unknown field \"").skip(1);
    let unknown = unknown.filter_map(|rest| rest.trim_end_matches(", ").strip_suffix('"'));
    Err(Refusal {
        reasons: format!("{}: {}", reply.status, reply.message()),
        places: fields.chain(unknown).filter_map(Place::of_server).collect(),
    })
}
