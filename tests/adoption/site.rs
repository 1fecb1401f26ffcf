//! A resource as a kube-derive project has it, with both derives. It builds on kube 2 to 5.

use std::collections::{BTreeMap, BTreeSet};

use crd_schema::CustomResourceSchema;
use k8s_openapi::api::core::v1::{Container, PersistentVolumeClaim};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{Condition, LabelSelector, Time};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(
    CustomResource, CustomResourceSchema, JsonSchema, Serialize, Deserialize, Clone, Debug,
)]
#[kube(group = "example.com", version = "v1", kind = "Site", namespaced, schema = "derived")]
#[kube(status = "SiteStatus", shortname = "st")]
#[kube(printcolumn = r#"{"name": "Port", "type": "integer", "jsonPath": ".spec.port"}"#)]
pub struct SiteSpec {
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hosts: Option<BTreeSet<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[crd(schemars)]
    selector: Option<LabelSelector>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[crd(schemars)]
    sidecars: Option<Vec<Container>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    replicas: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    port: Option<u16>,
    #[serde(default)]
    labels: BTreeMap<String, String>,
    #[serde(default)]
    zones: BTreeSet<String>,
    tier: Option<Tier>,
    tint: Option<Tint>,
    source: Option<Source>,
    bytes: Option<u64>,
    #[crd(allow_dangerous_types)]
    share: Option<f32>,
    #[crd(schemars)]
    surge: Option<IntOrString>,
    #[crd(schemars)]
    claim: Option<PersistentVolumeClaim>,
}

#[derive(CustomResourceSchema, JsonSchema, Serialize, Deserialize, Clone, Debug)]
enum Tier {
    Free,
    Paid,
}

/// kube spells an enum with doc comments in another way.
#[derive(CustomResourceSchema, JsonSchema, Serialize, Deserialize, Clone, Debug)]
enum Tint {
    /// By day.
    Light,
    /// By night.
    Dark,
}

#[derive(CustomResourceSchema, JsonSchema, Serialize, Deserialize, Clone, Debug)]
#[serde(rename_all = "camelCase")]
enum Source {
    Git { url: String, depth: Option<u32> },
    Image(String),
}

#[derive(CustomResourceSchema, JsonSchema, Serialize, Deserialize, Clone, Debug)]
pub struct SiteStatus {
    #[serde(default)]
    #[crd(schemars)]
    conditions: Vec<Condition>,
    #[crd(schemars)]
    seen: Option<Time>,
}
