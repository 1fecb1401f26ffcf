//! What makes a schema structural: each value has one place that gives its type.

use super::keywords;
use super::keywords::{EMBEDDED, INT_OR_STRING, PRESERVE};
use super::report::{Place, Report, keyword};
use crate::go::regex::Pattern;
use crate::model::{Additional, Code, Edge, Junctor, Schema, Severity, Since, Type, Visit};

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
        let for_file = format!("add {guess}, or `{PRESERVE}: true` to keep any value");
        let help = report.either("say what it is with `#[crd(with = Type)]`, or keep any value with `#[crd(schemaless)]`", &for_file);
        report.refusal(Code::MissingType, Place::of_node(visit), "the schema gives no type", help);
    }
    if node.ty == Some(Type::Array) && node.items.is_none() {
        let for_file = format!("add `items`; `items: {{{PRESERVE}: true}}` keeps any element");
        let help = report.either("say what it is with `#[crd(with = Vec<Type>)]`", &for_file);
        report.refusal(
            Code::MissingItems,
            Place::of_node(visit),
            "the list has no schema for its elements",
            help,
        );
    }
    for (other, set) in
        [(PRESERVE, node.preserve_unknown_fields), (EMBEDDED, node.embedded_resource)]
    {
        if node.int_or_string && set {
            let message = format!(
                "{} cannot stand beside {}",
                report.spell(other),
                report.spell(INT_OR_STRING)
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
            keyword(visit, "additionalProperties"),
            message,
            help,
        );
    }
}

fn pattern(report: &mut Report, visit: &Visit, source: &str) {
    let (weight, error) = match Pattern::compile_for(source, report.target) {
        Ok(pattern) => (report.mistake_severity(), pattern.unportable_name()),
        Err(error) => (Severity::Error, Some(error)),
    };
    if let Some(error) = error {
        let message = format!("in the pattern, {}", error.problem());
        report.add(weight, Code::InvalidPattern, keyword(visit, "pattern"), &message, error.fix());
    }
}

fn in_junctor(report: &mut Report, visit: &Visit) {
    const WHERE: &str = "inside `allOf`, `anyOf`, `oneOf` or `not`";
    if is_int_or_string_arm(visit) {
        return;
    }
    let node = visit.node;
    for key in keywords::used(node) {
        let forbidden = match key {
            "type" | "title" | "description" | "default" | "nullable" => true,
            "additionalProperties" => {
                let is_false =
                    matches!(node.additional_properties, Some(Additional::Allowed(false)));
                !(is_false
                    && node.properties.is_empty()
                    && Since::LoneFalseInJunctor.holds_on(report.target))
            }
            _ => key.starts_with("x-kubernetes-"),
        };
        if forbidden {
            let message = format!("`{key}` cannot stand {WHERE}");
            let for_file = match key {
                "type" => format!(
                    "give the value one type outside; for several, set `{INT_OR_STRING}: true` or `{PRESERVE}: true` there instead"
                ),
                _ => "move it to the same place outside, and leave only limits on values inside"
                    .into(),
            };
            let help = report.either(
                "give the field a plainer schema with `#[crd(with = Type)]`, or none with `#[crd(schemaless)]`",
                &for_file,
            );
            report.refusal(Code::NotStructural, keyword(visit, key), &message, help);
        }
    }
    if let Some((_, Edge::Property("metadata"))) = visit.parent {
        let message = format!("a field called `metadata` cannot be mentioned {WHERE}");
        let help = "rename the field, or state the condition as a CEL rule";
        report.refusal(Code::NotStructural, Place::of_node(visit), &message, help);
    }
    if is_first_undeclared(visit) {
        let message = "a condition on the whole resource mentions a value that is not declared";
        let help = "declare it outside `allOf`, `anyOf`, `oneOf` and `not` as well";
        report.refusal(Code::NotStructural, Place::of_node(visit), message, help);
    }
}

/// `anyOf: [{type: integer}, {type: string}]` may stand on a node, or in its first `allOf` arm.
fn is_int_or_string_arm(visit: &Visit) -> bool {
    let Some((holder, Edge::Arm(Junctor::AnyOf, _))) = visit.parent else { return false };
    let is_only = |arm: &Schema, ty| arm.ty == Some(ty) && keywords::used(arm).count() == 1;
    let in_first_arm =
        matches!(holder.parent, Some((outer, Edge::Arm(Junctor::AllOf, 0))) if !outer.in_junctor);
    (!holder.in_junctor || in_first_arm)
        && matches!(&holder.node.any_of[..], [a, b] if is_only(a, Type::Integer) && is_only(b, Type::String))
}

/// The server compares only the root's junctors with what is declared outside them.
fn is_first_undeclared(visit: &Visit) -> bool {
    let way_up: Vec<_> = visit.ancestors().collect();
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
