//! What k8s-openapi's JSON Schemas leave out, by the name of their definition.
//!
//! This needs only the `schemars` feature, so that `k8s-openapi` changes no manifest.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::meaning::value_set::DefaultValue;
use crate::meaning::{Conventions, Member, ValueSet};
use crate::model::{Json, ListType, MapType, Types};
use crate::shape::Shape;
use crate::shape::library::kubernetes as shapes;

pub(super) const PREFIX: &str = "io.k8s.";
const META: &str = "apimachinery.pkg.apis.meta.v1.";

/// For a definition or `definition.field`, its list or map type and then its keys.
static TOPOLOGY: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let lines = include_str!("topology.txt").lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once(' ')).collect()
});

/// The shape that stands in for a definition which says too little.
pub(super) fn own_shape(name: &str, schema: &Json) -> Option<&'static Shape> {
    let name = name.strip_prefix(PREFIX)?;
    Some(match name.strip_prefix(META).unwrap_or(name) {
        "Condition" => shapes::CONDITION,
        "Time" => shapes::TIME,
        "MicroTime" => shapes::MICRO_TIME,
        "apimachinery.pkg.api.resource.Quantity" => shapes::QUANTITY,
        "apimachinery.pkg.util.intstr.IntOrString" => shapes::INT_OR_STRING,
        // `RawExtension`, `FieldsV1` and their like claim to be objects, but hold any JSON.
        _ if schema.get("properties").is_none()
            && schema.get("type").and_then(Json::as_str) == Some("object") =>
        {
            crate::shape::ANY
        }
        _ => return None,
    })
}

pub(super) fn complete(set: &mut ValueSet, name: &str, conventions: Conventions) {
    let Some(name) = name.strip_prefix(PREFIX) else { return };
    set.rust.is_kubernetes = true;
    for member in set.members.values_mut() {
        let takes_null = match conventions {
            // Go writes a time that is not set as null, as in a template's `creationTimestamp`.
            Conventions::Kubernetes | Conventions::Verbatim => is_time(&member.set),
            Conventions::KubeDerive => member.set.types == Types::INT_OR_STRING,
        };
        if member.reads_absent && takes_null {
            member.set.types = member.set.types | Types::NULL;
        }
    }
    if conventions != Conventions::KubeDerive {
        follow_the_server(set, name);
    }
    // k8s-openapi fills in a missing field where it can, so `optional` is safe there.
    for member in set.members.values_mut() {
        if !member.reads_absent && has_default(&member.set) {
            (member.reads_absent, member.is_demanded) = (true, true);
        }
    }
}

fn follow_the_server(set: &mut ValueSet, name: &str) {
    set_topology(set, name);
    for (field, member) in set.members.iter_mut() {
        set_topology(&mut member.set, &format!("{name}.{field}"));
    }
    // A whole resource fails to decode with another `apiVersion` or `kind` than its own.
    let is_resource =
        set.members.contains_key("metadata") || name.starts_with(&format!("{META}API"));
    let is_typed = ["apiVersion", "kind"].iter().all(|key| set.members.contains_key(*key));
    if let Some((api_version, kind)) = type_meta(name).filter(|_| is_resource && is_typed) {
        for (key, value) in [("apiVersion", api_version.as_str()), ("kind", kind)] {
            let only = Some(vec![value.into()]);
            set.members.entry(key.to_owned()).and_modify(|member| member.set.limits.allowed = only);
        }
    }
}

/// Of k8s-openapi's types, only times and what needs one are not `Default`.
fn has_default(set: &ValueSet) -> bool {
    !is_time(set) && set.members.values().all(|member| member.reads_absent)
}

fn is_time(set: &ValueSet) -> bool {
    set.limits.formats.iter().any(|format| format == "date-time")
}

fn type_meta(name: &str) -> Option<(String, &str)> {
    let mut parts = name.rsplit('.');
    let (kind, version, package) = (parts.next()?, parts.next()?, parts.next()?);
    let api_version = match package {
        "core" | "meta" => version.to_owned(),
        "apps" | "autoscaling" | "batch" | "policy" => format!("{package}/{version}"),
        "apiserverinternal" => format!("internal.apiserver.k8s.io/{version}"),
        "flowcontrol" => format!("flowcontrol.apiserver.k8s.io/{version}"),
        "rbac" => format!("rbac.authorization.k8s.io/{version}"),
        _ => format!("{package}.k8s.io/{version}"),
    };
    Some((api_version, kind))
}

fn set_topology(set: &mut ValueSet, place: &str) {
    let Some(mut words) = TOPOLOGY.get(place).map(|line| line.split(' ')) else { return };
    let merging = words.next().unwrap_or_default();
    if set.types == Types::OBJECT {
        set.topology.map_type = MapType::parse(merging);
    }
    let Some(items) = set.items.as_deref_mut() else { return };
    // An older version of the type may lack a key.
    let keys = words.map(|key| key.split_once('=').unwrap_or((key, "")));
    let keys: Vec<_> = keys.filter(|(key, _)| items.members.contains_key(*key)).collect();
    let is_settled = |(key, default): &(&str, &str)| {
        !default.is_empty() || items.members.get(*key).is_some_and(Member::is_required)
    };
    // Only built-in resources may have a key that can be absent.
    if merging == "map" && (keys.is_empty() || !keys.iter().all(is_settled)) {
        set.topology.list_type = Some(ListType::Atomic);
        return;
    }
    for (key, default) in &keys {
        if let Some(member) = items.members.get_mut(*key).filter(|member| !member.is_required()) {
            let value = Json::parse(default.as_bytes()).ok();
            member.set.default = value.map(|value| DefaultValue { value, is_marked: false });
        }
    }
    set.topology.list_type = ListType::parse(merging);
    set.topology.list_keys = keys.into_iter().map(|(key, _)| key.to_owned()).collect();
}
