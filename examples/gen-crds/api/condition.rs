//! A type that several resources share. With the `k8s-openapi` feature, use Kubernetes' own.

use crd_schema::CustomResourceSchema;
use serde::{Deserialize, Serialize};

/// One aspect of a resource's state.
#[derive(CustomResourceSchema, Serialize, Deserialize)]
pub struct Condition {
    /// The aspect, such as `Ready`.
    #[crd(max_length = 316)]
    pub r#type: String,

    /// Whether it holds.
    pub status: ConditionStatus,

    /// Why, for people.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
}

#[derive(CustomResourceSchema, Serialize, Deserialize)]
pub enum ConditionStatus {
    True,
    False,
    Unknown,
}
