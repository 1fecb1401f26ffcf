//! The root of a schema and embedded resources, whose type and metadata belong to the server.

use super::keywords::{traits, used};
use super::report::{Report, keyword, noun};
use crate::model::{Code, Edge, Keyword, RESOURCE_FIELDS, Schema, Type, Version, Visit};

/// The resource in whose `apiVersion`, `kind` or `metadata` the node lies, and how many levels up.
fn enclosing_meta<'s, 'w>(visit: &Visit<'s, 'w>) -> Option<(usize, &'w Visit<'s, 'w>)> {
    let owners = visit.ancestors().enumerate().filter(|(_, (owner, edge))| {
        owner.is_resource()
            && matches!(edge, Edge::Property(name) if RESOURCE_FIELDS.contains(name))
    });
    owners.last().map(|(distance, (owner, _))| (distance, owner))
}

pub(super) fn check(report: &mut Report, visit: &Visit, version: &Version) {
    match visit.parent {
        None => root(report, visit, version.status_subresource),
        Some((owner, Edge::Property(name))) if owner.is_resource() => {
            resource_field(report, visit, name, owner.parent.is_none());
        }
        _ => {}
    }
    if visit.node.embedded_resource {
        embedded(report, visit);
    }
    if visit.node.default.is_some() {
        default_in_meta(report, visit);
    }
}

fn root(report: &mut Report, visit: &Visit, has_status: bool) {
    let node = visit.node;
    if node.properties.contains_key("items") {
        let message = "the server and kubectl treat an object with a field `items` as a list: \
            writing one fails, and then so does every read of the kind";
        let help = report.either(
            "rename the field, or drop `root`, so that it is under `spec`",
            "rename the field, or move it under `spec`",
        );
        report.mistake(
            Code::RootItems,
            keyword(visit, Keyword::Properties).key("items"),
            message,
            help,
        );
    }
    let mut refuse = |key, message: &str, help| {
        report.refusal(Code::InvalidRoot, keyword(visit, key), message, help)
    };
    if node.ty.is_some_and(|ty| ty != Type::Object) {
        refuse(
            Keyword::Type,
            &format!("a resource is an object, not {}", noun(node)),
            "put the value in a field, such as `spec`",
        );
    }
    if node.nullable {
        refuse(Keyword::Nullable, "a whole resource cannot be null", "remove `nullable`");
    }
    if node.additional_properties.is_some() {
        refuse(
            Keyword::AdditionalProperties,
            "a whole resource cannot have `additionalProperties`",
            "put the map in a field, such as `spec`",
        );
    }
    for key in used(node).iter() {
        if !has_status || traits(key).beside_status {
            continue;
        }
        let message = format!(
            "a resource with the status subresource cannot have {} at its top level",
            report.spell(key)
        );
        let help = report.either(
            "drop `root`, so that the fields are under `spec`, or state the condition as a `rule`",
            "move it under `spec`, or state the condition as a CEL rule",
        );
        report.refusal(Code::InvalidRoot, keyword(visit, key), &message, help);
    }
}

fn resource_field(report: &mut Report, visit: &Visit, name: &str, at_root: bool) {
    let node = visit.node;
    let own_fields = &Schema::of_resource_fields().properties;
    let Some(&Schema { ty: Some(wanted), .. }) = own_fields.get(name) else { return };
    let rename = "rename the field: every resource has its own of that name";
    if node.ty != Some(wanted) {
        let message = format!("a resource's `{name}` must have the type `{wanted}`");
        let for_file = format!("write `type: {wanted}`, or leave `{name}` out");
        report.refusal(
            Code::InvalidResourceField,
            keyword(visit, Keyword::Type),
            &message,
            report.either(rename, &for_file),
        );
    }
    if !at_root || name != "metadata" {
        return;
    }
    let mut refuse = |extra: &str, at| {
        let message = format!("the schema of a resource's `metadata` cannot have `{extra}`");
        let help =
            report.either(rename, "remove it: only `name` and `generateName` can be restricted");
        report.refusal(Code::InvalidResourceField, at, &message, help);
    };
    for key in used(node).without(&[Keyword::Type, Keyword::Default, Keyword::Properties]).iter() {
        refuse(key.as_str(), keyword(visit, key));
    }
    for name in node.properties.keys() {
        if !matches!(name.as_str(), "name" | "generateName") {
            refuse(name, keyword(visit, Keyword::Properties).key(name));
        }
    }
}

fn embedded(report: &mut Report, visit: &Visit) {
    let node = visit.node;
    let remove = format!("remove {}", report.spell(Keyword::EmbeddedResource));
    let (problem, help) = if node.ty != Some(Type::Object) {
        let help =
            report.either("use a struct, or a map of `serde_json::Value`", "write `type: object`");
        (format!("must be an object, but is {}", noun(node)), help.to_owned())
    } else if node.additional_properties.is_some() {
        ("cannot be a map".to_owned(), format!("{remove}, or put it on the map's values"))
    } else if node.properties.is_empty() && !node.preserve_unknown_fields {
        let setting = report.either(
            "`#[crd(preserve_unknown_fields)]`",
            "`x-kubernetes-preserve-unknown-fields: true`",
        );
        ("has no fields".to_owned(), format!("declare some, or add {setting}"))
    } else if enclosing_meta(visit).is_some() {
        ("cannot lie in another resource's `apiVersion`, `kind` or `metadata`".to_owned(), remove)
    } else {
        return;
    };
    let message = format!("an embedded resource {problem}");
    report.refusal(
        Code::InvalidEmbeddedResource,
        keyword(visit, Keyword::EmbeddedResource),
        &message,
        &help,
    );
}

fn default_in_meta(report: &mut Report, visit: &Visit) {
    let Some((distance, owner)) = enclosing_meta(visit) else { return };
    let message = if owner.parent.is_none() {
        "a resource's own `apiVersion`, `kind` and `metadata` cannot have defaults"
    } else if visit.ancestors().take(distance).any(|(_, edge)| edge == Edge::Values) {
        "the values of a map in an embedded resource's `metadata` cannot have defaults"
    } else {
        return;
    };
    let help = report
        .either("remove the default, or hide it with `#[crd(no_default)]`", "remove `default`");
    report.refusal(Code::MisplacedDefault, keyword(visit, Keyword::Default), message, help);
}
