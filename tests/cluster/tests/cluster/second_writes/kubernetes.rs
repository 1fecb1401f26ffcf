//! Second writes of Kubernetes' own types.

use std::collections::BTreeSet;

use k8s_openapi::api::core::v1::PodTemplateSpec;
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{Condition, Time};
use serde_json::json;

use super::QUIET;
use super::apply::stores_the_second;
use super::immutable::holds;

#[test]
fn quantities_and_sets_of_times_may_be_immutable() {
    let (plans, warnings) = installed!(Plan {
        #[crd(immutable)] size: Option<Quantity>,
        #[crd(immutable, max_items = 8)] days: Option<BTreeSet<Time>>,
    });
    assert_eq!(warnings, QUIET);
    holds(&plans, "size", json!({"size": 2}), &[json!({"size": "2"})], json!({"size": "3"}));
    let (early, late) = ("2030-01-31T09:30:00Z", "2031-01-31T09:30:00Z");
    let spelt = json!({"days": [late, "2030-01-31T10:30:00.5+01:00"]});
    holds(&plans, "days", spelt, &[json!({"days": [early, late]})], json!({"days": [early]}));
}

#[test]
fn the_last_condition_can_be_applied_away() {
    types! {
        struct Only { conditions: Vec<Condition> }
        struct Beside { ready: bool, conditions: Vec<Condition> }
    }
    let one = json!([{"type": "Ready", "status": "True", "reason": "Up", "message": "", "lastTransitionTime": "2030-01-31T09:30:00Z"}]);
    let (alone, _) = installed!(Alone (status = Only) {});
    let (beside, _) = installed!(Ready (status = Beside) {});
    for resource in [&alone, &beside] {
        resource.create("a", json!({"spec": {}})).accepted();
    }
    stores_the_second(&alone, "a/status", json!({"conditions": one}), json!({"conditions": []}));
    stores_the_second(
        &beside,
        "a/status",
        json!({"ready": true, "conditions": one}),
        json!({"ready": true, "conditions": []}),
    );
}

#[test]
fn a_template_from_a_go_tool_can_be_applied() {
    let (stamps, warnings) = installed!(Stamp {
        #[crd(max_desc_len = 0)]
        template: PodTemplateSpec
    });
    assert_eq!(warnings, QUIET);
    let spec = json!({"template": {"metadata": {"creationTimestamp": null, "labels": {"a": "b"}}}});
    let stored = stamps.apply("a", "test", json!({ "spec": spec })).accepted();
    let template: PodTemplateSpec =
        serde_json::from_value(stored["spec"]["template"].clone()).unwrap();
    assert_eq!(template.metadata.unwrap().creation_timestamp, None);
}

#[test]
fn the_mended_rule_takes_a_quantity_that_is_an_integer() {
    let (_, warnings) = installed!(Unmended {
        #[crd(rule = "quantity(self).compareTo(quantity(oldSelf)) >= 0")]
        size: Quantity
    });
    assert_eq!(warnings, ["rule-unguarded spec.size"]);
    let (mended, warnings) = installed!(Mended {
        #[crd(rule = "quantity(string(self)).compareTo(quantity(string(oldSelf))) >= 0")]
        size: Quantity
    });
    assert_eq!(warnings, QUIET);
    mended.create("a", json!({"spec": {"size": 1_000_000_000}})).accepted();
    mended.merge("a", json!({"spec": {"size": "2G"}})).accepted();
    mended.merge("a", json!({"spec": {"size": 1}})).refused_with("failed rule");
}
