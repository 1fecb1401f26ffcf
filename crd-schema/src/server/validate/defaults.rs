//! The server's verdict on a default in a CRD.

use std::collections::BTreeMap;

use super::cache::CompileCache;
use super::keywords::{KeywordPass, Subject};
use super::lists;
use super::metadata::{check_embedded, check_resource};
use super::normalise::prune;
use super::report::ValuePath;
use super::rules::{Budget, Rules};
use crate::model::{
    Code, Diagnostic, Edge, Findings, Json, Path, RESOURCE_FIELDS, Release, Schema, Visit, tree_of,
};

/// What the checks of the defaults in one schema share.
pub(crate) struct DefaultChecks {
    pub(crate) target: Release,
    compiled: CompileCache,
    budget: Budget,
}

impl DefaultChecks {
    pub(crate) fn new(target: Release) -> Self {
        Self { target, compiled: CompileCache::default(), budget: Default::default() }
    }
}

/// Why the server refuses the default of a node in a version's schema. Each path leads from the
/// default to the part at fault. The work is in proportion to the default, not to the schema.
///
/// The server does not look at defaults below `additionalProperties`, so neither does this. It
/// fills in no child's default first, and does not look for duplicates.
pub(crate) fn check_default(visit: &Visit, checks: &mut DefaultChecks) -> Vec<Diagnostic> {
    let schema = visit.node;
    let Some(default) = schema.applied_default() else {
        return Vec::new();
    };
    if visit.in_junctor || visit.ancestors().any(|(_, edge)| edge == Edge::Values) {
        return Vec::new();
    }
    let (mut value, mut found) = (default.clone(), Findings::default());
    match surrounding_resource(visit, default) {
        Some(mut resource) => {
            let mut in_resource = Findings::default();
            check_resource(&mut resource, &ValuePath::Top, &mut in_resource);
            // Their paths lead through the made-up resource, not through the default.
            for finding in in_resource.into_vec() {
                found.push(finding.at(Path::default()));
            }
        }
        None => {
            prune(&mut value, schema, visit.is_resource(), &mut found);
            check_embedded(&mut value, schema, visit.is_resource(), &mut found);
        }
    }
    let keywords = KeywordPass::new(&checks.compiled, checks.target, Subject::Default);
    found.append(keywords.faults_of(&value, None, schema, &ValuePath::Top));
    if !found.is_empty() {
        return found.into_vec();
    }
    let rules = Rules::new(&checks.compiled, checks.target);
    rules.check_default(&value, schema, visit.is_resource(), &mut checks.budget)
}

/// The limits that `value` would break in an object, without regard to rules.
pub(crate) fn check_sample(
    value: &Json,
    schema: &Schema,
    checks: &DefaultChecks,
) -> Vec<Diagnostic> {
    let keywords = KeywordPass::new(&checks.compiled, checks.target, Subject::Object);
    let mut found = keywords.faults_of(value, None, schema, &ValuePath::Top);
    lists::check(value, schema, &ValuePath::Top, &mut found);
    let mut found = found.into_vec();
    // In an object the defaults below are filled in first, which may fix what is missing.
    let is_mendable = |finding: &Diagnostic| {
        finding.is(Code::MissingField)
            || finding.is(Code::TooFew)
            || finding.is(Code::NoAlternativeFits)
    };
    let mut has_defaults = false;
    if !found.is_empty() {
        schema.walk(&mut |visit| {
            has_defaults |= visit.parent.is_some() && visit.node.default.is_some()
        });
    }
    found.retain(|finding| {
        is_the_values_fault(finding)
            && !finding.is(Code::BoundOutsideFormat)
            && !(has_defaults && is_mendable(finding))
    });
    found
}

pub(crate) fn is_the_values_fault(finding: &Diagnostic) -> bool {
    finding.is_error() && !finding.is(Code::UnusableSchema)
}

/// The smallest resource that holds `default`, if the node lies in a field that all resources have.
fn surrounding_resource(visit: &Visit, default: &Json) -> Option<BTreeMap<String, Json>> {
    let (_, Edge::Property(field)) = visit.ancestors().find(|(above, _)| above.is_resource())?
    else {
        return None;
    };
    if visit.is_resource() || !RESOURCE_FIELDS.contains(&field) {
        return None;
    }
    let inner = visit.ancestors().take_while(|(above, _)| !above.is_resource());
    let value = inner.fold(default.clone(), |value, (_, edge)| match edge {
        Edge::Property(name) => Json::Object(tree_of([(name.to_owned(), value)])),
        _ => Json::Array(vec![value]),
    });
    let fields = [("apiVersion", "v1".into()), ("kind", "Any".into()), (field, value)];
    Some(tree_of(fields.map(|(key, value)| (key.to_owned(), value))))
}
