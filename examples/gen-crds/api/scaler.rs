//! A resource with gated floats, a rule, columns and the scale subresource.

use crd_schema::CustomResourceSchema;
use serde::{Deserialize, Serialize};

use super::condition::Condition;

/// Keeps a workload near a target load.
#[derive(CustomResourceSchema, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[crd(group = "example.com", version = "v1", status = ScalerStatus, short_name = "scl")]
#[crd(scale(spec_path = ".spec.minReplicas", status_path = ".status.replicas"))]
#[crd(print_column(
    name = "Ready",
    json_path = r#".status.conditions[?(@.type=="Ready")].status"#
))]
#[crd(rule(expr = "self.minReplicas <= self.maxReplicas", message = "the range is empty"))]
pub struct ScalerSpec {
    /// The name of the Deployment to scale.
    #[crd(min_length = 1, max_length = 253, immutable)]
    pub deployment: String,

    /// The fewest replicas to run.
    #[crd(minimum = 1, default = 1, print_column = "Min")]
    pub min_replicas: i32,

    /// The most replicas to run.
    #[crd(minimum = 1, print_column = "Max")]
    pub max_replicas: i32,

    /// The share of its CPU request that each replica should use.
    #[crd(allow_dangerous_types, exclusive_minimum = 0, maximum = 1)]
    pub target_load: f64,

    /// How long to wait after one change before the next.
    #[serde(default = "five_minutes")]
    pub cooldown_seconds: u32,
}

fn five_minutes() -> u32 {
    300
}

/// What the controller last saw.
#[derive(CustomResourceSchema, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ScalerStatus {
    /// The replicas that are running.
    #[crd(print_column = "Replicas")]
    pub replicas: i32,

    /// The mean load of the replicas, once it has been measured.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[crd(allow_dangerous_types)]
    pub load: Option<f32>,

    /// The generation of the spec that this status is about.
    pub observed_generation: i64,

    /// The latest observations, one of each type.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[crd(list_map_key = "type", max_items = 8)]
    pub conditions: Vec<Condition>,
}
