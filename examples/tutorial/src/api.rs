use crd_schema::{Bundle, CustomResourceSchema};
use serde::{Deserialize, Serialize};

/// Keeps a workload near a target load.
#[derive(CustomResourceSchema, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[crd(group = "example.com", version = "v1", status = AutoscalerStatus)]
#[crd(print_column(
    name = "Ready",
    json_path = r#".status.conditions[?(@.type=="Ready")].status"#
))]
#[crd(rule(expr = "self.minReplicas <= self.maxReplicas", message = "the range is empty"))]
pub struct AutoscalerSpec {
    /// The name of the Deployment to scale.
    #[crd(min_length = 1, max_length = 253, immutable)]
    pub deployment: String,

    /// The fewest replicas to run.
    #[serde(default = "one")]
    #[crd(minimum = 1)]
    pub min_replicas: u16,

    /// The most replicas to run.
    #[crd(minimum = 1, maximum = 100, print_column = "Max")]
    pub max_replicas: u16,

    /// How busy each replica should be, from 0 to 1.
    #[crd(allow_dangerous_types, minimum = 0, maximum = 1)]
    pub target_load: f64,

    /// What to measure.
    pub metric: Metric,
}

fn one() -> u16 {
    1
}

#[derive(CustomResourceSchema, Serialize, Deserialize)]
#[serde(tag = "type")]
pub enum Metric {
    /// The use of CPU.
    Cpu,
    /// The length of a queue.
    Queue { name: String },
}

/// The CRDs of this operator.
pub fn bundle() -> Bundle {
    Bundle::new().resource::<AutoscalerSpec>()
}

/// What the controller last saw.
#[derive(CustomResourceSchema, Serialize, Deserialize)]
pub struct AutoscalerStatus {
    /// The replicas that are running.
    #[serde(default)]
    pub replicas: u16,

    /// The latest observations, one of each type.
    #[serde(default)]
    #[crd(list_map_key = "type", max_items = 8)]
    pub conditions: Vec<Condition>,
}

#[derive(CustomResourceSchema, Serialize, Deserialize)]
pub struct Condition {
    pub r#type: String,
    pub status: ConditionStatus,
    pub message: Option<String>,
}

#[derive(CustomResourceSchema, Serialize, Deserialize)]
pub enum ConditionStatus {
    True,
    False,
    Unknown,
}

#[cfg(test)]
mod tests {
    use crd_schema::{Error, Release, Validator, check_serde, crd_for};
    use serde_json::{Value, json};

    use super::*;

    fn autoscaler(deployment: &str, min_replicas: u16) -> Value {
        json!({
            "apiVersion": "example.com/v1",
            "kind": "Autoscaler",
            "metadata": { "name": "web" },
            "spec": {
                "deployment": deployment,
                "minReplicas": min_replicas,
                "maxReplicas": 5,
                "targetLoad": 0.7,
                "metric": { "type": "Cpu" },
            },
        })
    }

    #[test]
    fn the_rules_hold() -> Result<(), Error> {
        let crd = crd_for::<AutoscalerSpec>()?;
        let validator = Validator::new(&crd, Release::v1(34))?;
        let stored = validator.create(&autoscaler("web", 2))?;

        let error = validator.create(&autoscaler("web", 9)).unwrap_err();
        assert_eq!(error.diagnostics()[0].message(), "the range is empty");

        let error = validator.update(&stored, &autoscaler("api", 2)).unwrap_err();
        assert_eq!(error.diagnostics()[0].path(), "spec.deployment");
        Ok(())
    }

    #[test]
    fn the_types_read_what_the_schema_accepts() -> Result<(), Error> {
        check_serde::<AutoscalerSpec>()?;
        check_serde::<AutoscalerStatus>()
    }
}
