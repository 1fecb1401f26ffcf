//! The values that a schema itself holds: defaults, enum values and examples.

use super::report::{Report, keyword};
use crate::model::{Code, Diagnostic, Json, Keyword, Schema, Severity, Source, Type, Visit};
use crate::server::validate::{DefaultChecks, check_default, check_sample, is_the_values_fault};

pub(super) fn check(report: &mut Report, schema: &Schema) {
    // One for each release that is asked, since each has its own patterns and its own budget.
    let mut all_checks: Vec<DefaultChecks> = Vec::new();
    schema.walk(&mut |visit| {
        let node = visit.node;
        let has_values =
            node.default.is_some() || node.example.is_some() || !node.enum_values.is_empty();
        if visit.in_junctor || !has_values {
            return;
        }
        let mut check_all = |report: &mut Report| {
            let known = all_checks.iter().position(|checks| checks.target == report.target);
            let index = known.unwrap_or_else(|| {
                all_checks.push(DefaultChecks::new(report.target));
                all_checks.len() - 1
            });
            let checks = &mut all_checks[index];
            default(report, visit, checks);
            enum_values(report, visit, checks);
            example(report, visit, checks);
        };
        if releases_may_differ(node) { report.onward(&mut check_all) } else { check_all(report) }
    });
}

/// Releases agree on strings, booleans and sizes. A pattern that they read differently has a
/// finding of its own.
fn releases_may_differ(schema: &Schema) -> bool {
    schema.format.is_some()
        || !schema.rules.is_empty()
        || schema.multiple_of.is_some()
        || schema.int_or_string
        || schema.ty == Some(Type::Integer)
        || schema.children().any(|(_, child)| releases_may_differ(child))
}

fn example(report: &mut Report, visit: &Visit, checks: &DefaultChecks) {
    let Some(example) = &visit.node.example else { return };
    for fault in check_sample(example, visit.node, checks) {
        let (message, help) = (restate("the example", &fault), fault.help().unwrap_or("change it"));
        let at = keyword(visit, Keyword::Example);
        report.add(Severity::Warning, Code::InvalidExample, at, &message, help);
    }
}

fn default(report: &mut Report, visit: &Visit, checks: &mut DefaultChecks) {
    let Some(value) = visit.node.applied_default() else {
        return;
    };
    let mut faults = check_default(visit, checks);
    // A pattern or rule that does not compile has a finding of its own.
    faults.retain(is_the_values_fault);
    let mut severity = Severity::Error;
    if faults.is_empty() {
        // The server finds these only when it puts the default into an object.
        faults = check_sample(value, visit.node, checks);
        severity = report.mistake_severity();
    }
    for fault in faults {
        let ways_out = report.either(
            "change the default or the limit, or keep the default out of the CRD with `#[crd(no_default)]`",
            "change the default or the limit",
        );
        let mut help = fault.help().map_or_else(String::new, |help| format!("{help}\n")) + ways_out;
        if fault.is(Code::BoundOutsideFormat) {
            help = "fix the bound: with it, the server refuses the default and so the CRD".into();
        } else if fault.is(Code::MissingField) {
            help += "\na default must be complete: it is checked before its fields get their own";
        }
        let at = keyword(visit, Keyword::Default);
        report.add(severity, Code::InvalidDefault, at, &restate("the default", &fault), &help);
    }
}

fn enum_values(report: &mut Report, visit: &Visit, checks: &DefaultChecks) {
    let values = visit.node.enum_values.iter().enumerate();
    for (index, value) in values.filter(|(_, value)| **value != Json::Null) {
        if let Some(fault) = check_sample(value, visit.node, checks).first() {
            let message = restate("one of the allowed values", fault);
            let at = keyword(visit, Keyword::Enum).index(index);
            // A bare `on` or `1.1` among strings lacks only its quotes.
            let help =
                fault.help().filter(|_| report.source == Source::File && fault.is(Code::WrongType));
            let help = help.unwrap_or("remove the value, or widen the limit");
            report.mistake(Code::InvalidEnumValue, at, &message, help);
        }
    }
}

fn restate(subject: &str, fault: &Diagnostic) -> String {
    match fault.path().as_str() {
        "" => format!("{subject} breaks its schema: {}", fault.message()),
        path => format!("{subject} breaks its schema at `{path}`: {}", fault.message()),
    }
}
