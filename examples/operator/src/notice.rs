//! The resource. kube's derive gives the client type `Notice`, and ours gives its schema.

use crd_schema::CustomResourceSchema;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Condition;
use kube::CustomResource;
use kube::core::Duration;
use serde::{Deserialize, Serialize};

/// A text that is kept in the ConfigMap of the same name, wrapped to a width.
#[derive(CustomResource, CustomResourceSchema, Serialize, Deserialize, Clone, Debug)]
#[kube(group = "operator.example.com", version = "v1", kind = "Notice", namespaced)]
#[kube(status = "NoticeStatus", schema = "disabled")]
#[kube(printcolumn(
    name = "Ready",
    type_ = "string",
    json_path = r#".status.conditions[?(@.type=="Ready")].status"#
))]
#[serde(rename_all = "camelCase")]
pub struct NoticeSpec {
    /// What to say.
    #[crd(min_length = 1, max_length = 4096)]
    pub text: String,

    /// The most characters on a line.
    // The server also refuses 256 and more, which a `u8` could not read.
    #[crd(minimum = 10, default = 72, print_column = "Width")]
    pub width: u8,

    /// How often to write the ConfigMap again though nothing has changed, such as `1h30m`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[crd(rule(expr = "duration(self) >= duration('10s')", message = "must be at least 10s"))]
    pub resync: Option<Duration>,
}

/// What the operator last did.
#[derive(CustomResourceSchema, Serialize, Deserialize, Clone, Debug)]
pub struct NoticeStatus {
    /// How many lines the ConfigMap has.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[crd(print_column = "Lines")]
    pub lines: Option<usize>,

    /// The operator writes `Ready`, and leaves the conditions of others alone.
    #[serde(default)]
    pub conditions: Vec<Condition>,
}
