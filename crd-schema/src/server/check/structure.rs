//! What makes a schema structural: each value has one place that gives its type.

use super::keywords::{traits, used};
use super::report::{CrdPath, Report, keyword};
use crate::go::regex::Pattern;
use crate::model::{
    Additional, Code, CollectVec, Edge, Junctor, Keyword, Keywords, Release, Schema, Severity,
    Since, Type, Visit,
};

pub(super) fn check(report: &mut Report, visit: &Visit) {
    if let Some(source) = &visit.node.pattern {
        pattern(report, visit, source);
    }
    if visit.in_junctor {
        return in_junctor(report, visit);
    }
    let node = visit.node;
    if node.ty.is_none()
        && !node.int_or_string
        && !node.preserve_unknown_fields
        && !node.embedded_resource
    {
        let guess = match node {
            _ if visit.parent.is_none()
                || !node.properties.is_empty()
                || node.values().is_some() =>
            {
                "`type: object`"
            }
            _ if node.items.is_some() => "`type: array`",
            _ => "`type`",
        };
        let for_file = format!(
            "add {guess}, or `x-kubernetes-preserve-unknown-fields: true` to keep any value"
        );
        let help = report.either("say what it is with `#[crd(with = Type)]`, or keep any value with `#[crd(schemaless)]`", &for_file);
        report.refusal(
            Code::MissingType,
            CrdPath::of_node(visit),
            "the schema gives no type",
            help,
        );
    }
    if node.ty == Some(Type::Array) && node.items.is_none() {
        let for_file =
            "add `items`; `items: {x-kubernetes-preserve-unknown-fields: true}` keeps any element";
        let help = report.either("say what it is with `#[crd(with = Vec<Type>)]`", for_file);
        report.refusal(
            Code::MissingItems,
            CrdPath::of_node(visit),
            "the list has no schema for its elements",
            help,
        );
    }
    for other in [Keyword::PreserveUnknownFields, Keyword::EmbeddedResource] {
        if node.int_or_string && node.has(other) {
            let message = format!(
                "{} cannot be combined with {}",
                report.spell(other),
                report.spell(Keyword::IntOrString)
            );
            report.refusal(
                Code::ConflictingKeywords,
                keyword(visit, other),
                &message,
                "remove one of them",
            );
        }
    }
    let help = match &node.additional_properties {
        Some(Additional::Allowed(false)) => {
            "remove `additionalProperties`: the server prunes unknown fields anyway"
        }
        Some(Additional::Schema(_)) => "move the map into a field of its own",
        _ => return,
    };
    if !node.properties.is_empty() {
        let message = "an object cannot have both `properties` and `additionalProperties`";
        report.refusal(
            Code::ConflictingKeywords,
            keyword(visit, Keyword::AdditionalProperties),
            message,
            help,
        );
    }
}

fn pattern(report: &mut Report, visit: &Visit, source: &str) {
    let (severity, error) = match Pattern::compile_for(source, report.target) {
        Ok(pattern) => (report.mistake_severity(), pattern.release_bound_name()),
        Err(error) => (Severity::Error, Some(error)),
    };
    if let Some(error) = error {
        let message = format!("in the pattern, {}", error.problem());
        report.add(
            severity,
            Code::InvalidPattern,
            keyword(visit, Keyword::Pattern),
            &message,
            error.fix(),
        );
    }
}

/// The keywords of a node inside a junctor, but for one that the server overlooks there.
fn seen_in_junctor(node: &Schema, target: Release) -> Keywords {
    let is_overlooked = matches!(node.additional_properties, Some(Additional::Allowed(false)))
        && !used(node).contains(Keyword::Properties)
        && Since::LoneFalseInJunctor.holds_on(target);
    used(node).without(if is_overlooked { &[Keyword::AdditionalProperties] } else { &[] })
}

fn in_junctor(report: &mut Report, visit: &Visit) {
    const WHERE: &str = "inside `allOf`, `anyOf`, `oneOf` or `not`";
    if is_int_or_string_arm(visit, report.target) {
        return;
    }
    for key in seen_in_junctor(visit.node, report.target).iter() {
        if !traits(key).in_junctors {
            let message = format!("`{key}` is not allowed {WHERE}");
            let for_file = match key {
                Keyword::Type => {
                    "give the value one type outside; for several, set \
                    `x-kubernetes-int-or-string: true` or \
                    `x-kubernetes-preserve-unknown-fields: true` there instead"
                }
                _ => "move it to the same place outside, and leave only limits on values inside",
            };
            let help = report.either(
                "give the field a plainer schema with `#[crd(with = Type)]`, or none with `#[crd(schemaless)]`",
for_file,            );
            report.refusal(Code::NotStructural, keyword(visit, key), &message, help);
        }
    }
    if let Some((_, Edge::Property("metadata"))) = visit.parent {
        let message = format!("a field called `metadata` cannot be mentioned {WHERE}");
        let help = "rename the field, or state the condition as a CEL rule";
        report.refusal(Code::NotStructural, CrdPath::of_node(visit), &message, help);
    }
    if is_first_undeclared(visit) {
        let message = "a condition on the whole resource mentions a value that is not declared";
        let help = "declare it outside `allOf`, `anyOf`, `oneOf` and `not` as well";
        report.refusal(Code::NotStructural, CrdPath::of_node(visit), message, help);
    }
}

/// `anyOf: [{type: integer}, {type: string}]` may appear on a node, or in its first `allOf` arm.
fn is_int_or_string_arm(visit: &Visit, target: Release) -> bool {
    let Some((holder, Edge::Arm(Junctor::AnyOf, _))) = visit.parent else { return false };
    let is_only = |arm: &Schema, ty| {
        arm.ty == Some(ty) && seen_in_junctor(arm, target).is_exactly(&[Keyword::Type])
    };
    let in_first_arm =
        matches!(holder.parent, Some((outer, Edge::Arm(Junctor::AllOf, 0))) if !outer.in_junctor);
    (!holder.in_junctor || in_first_arm)
        && matches!(&holder.node.any_of[..], [a, b] if is_only(a, Type::Integer) && is_only(b, Type::String))
}

/// The server compares only the root's junctors with what is declared outside them.
fn is_first_undeclared(visit: &Visit) -> bool {
    let way_up = visit.ancestors().collect_vec();
    let Some((root, Edge::Arm(..))) = way_up.last() else { return false };
    let mut declared = root.node;
    for (steps_left, (_, edge)) in way_up.iter().enumerate().rev() {
        let next = match edge {
            Edge::Arm(..) => continue,
            Edge::Values => return false,
            Edge::Property(name) => declared.properties.get(*name),
            Edge::Items => declared.items.as_deref(),
        };
        match next {
            Some(next) => declared = next,
            None => return steps_left == 0,
        }
    }
    false
}
