//! Applying a value stores that value.

use std::collections::{BTreeMap, BTreeSet};

use cluster_tests::Resource;
use serde_json::{Value, json};

use super::QUIET;

/// Applies one after the other to `name`, which may end in `/status`, and expects the second.
#[track_caller]
pub fn stores_the_second(resource: &Resource, name: &str, first: Value, second: Value) {
    let (object, section) = name.split_once('/').unwrap_or((name, "spec"));
    resource.apply(name, "test", json!({ section: first })).accepted();
    resource.apply(name, "test", json!({ section: second })).accepted();
    assert_eq!(resource.get(object).accepted()[section], second, "after {first}");
}

types! {
    enum Start { Fresh {}, Restore { only: BTreeSet<String> }, Clone(String) }
    struct Peers { #[serde(skip_serializing_if = "Option::is_none")] labels: Option<BTreeMap<String, String>> }
    #[serde(tag = "phase")]
    enum State { Running { pid: u32 }, Failed { reason: String } }
    struct TaskStatus { state: State }
}

fn usual() -> Start {
    Start::Clone("main".into())
}

fn first_zone() -> BTreeSet<String> {
    ["a".to_owned()].into()
}

#[test]
fn an_emptied_value_stays_empty() {
    let (sites, warnings) = installed!(Site {
        labels: BTreeMap<String, String>,
        from: Option<Peers>,
        #[serde(default = "usual")] start: Start,
        #[serde(default = "first_zone")] zones: BTreeSet<String>,
    });
    assert_eq!(warnings, QUIET);
    let full = json!({"labels": {"a": "b"}, "from": {"labels": {"a": "b"}}, "start": {"Fresh": {}}, "zones": ["b"]});
    let emptied =
        json!({"labels": {}, "from": {}, "start": {"Restore": {"only": []}}, "zones": []});
    for (key, value) in emptied.as_object().unwrap() {
        let mut second = full.clone();
        second[key] = value.clone();
        stores_the_second(&sites, key, full.clone(), second);
    }
    stores_the_second(&sites, "all", full, emptied);
}

#[test]
fn so_does_a_whole_spec_but_a_status_becomes_none() {
    let (blanks, _) = installed!(Blank (status = Peers) { #[serde(skip_serializing_if = "Option::is_none")] note: Option<u8> });
    stores_the_second(&blanks, "a", json!({"note": 1}), json!({}));
    blanks.apply("a/status", "test", json!({"status": {"labels": {"a": "b"}}})).accepted();
    assert_eq!(
        blanks.apply("a/status", "test", json!({"status": {}})).accepted()["status"],
        Value::Null
    );
}

#[test]
fn a_variant_replaces_the_default_and_what_a_create_has_set() {
    let (rollouts, _) = installed!(Rollout {
        #[serde(default = "usual")]
        start: Start
    });
    stores_the_second(&rollouts, "applied", json!({}), json!({"start": {"Fresh": {}}}));
    rollouts.create("created", json!({"spec": {"start": {"Clone": "a"}}})).accepted();
    let fresh = json!({"spec": {"start": {"Fresh": {}}}});
    rollouts.apply("created", "test", fresh.clone()).refused_with("conflict");
    assert_eq!(
        rollouts.apply("created", "test&force=true", fresh.clone()).accepted()["spec"],
        fresh["spec"]
    );
}

#[test]
fn a_merge_patch_keeps_the_old_variants_fields_and_is_told_so() {
    let (tasks, _) = installed!(Task (status = TaskStatus) {});
    tasks.create("a", json!({"spec": {}})).accepted();
    let state = |state: Value| json!({"status": {"state": state}});
    tasks.merge("a/status", state(json!({"phase": "Running", "pid": 1}))).accepted();
    let failed = tasks.merge("a/status", state(json!({"phase": "Failed", "reason": "x"})));
    failed.refused_with(
        "status.state.pid: Forbidden: `pid` can be set only where `phase` is `Running`",
    );
    tasks
        .merge("a/status", state(json!({"phase": "Failed", "reason": "x", "pid": null})))
        .accepted();
    tasks.create("b", json!({"spec": {}})).accepted();
    let [first, second] =
        [json!({"phase": "Running", "pid": 1}), json!({"phase": "Failed", "reason": "x"})];
    stores_the_second(&tasks, "b/status", json!({"state": first}), json!({"state": second}));
}

#[test]
fn a_status_gets_no_default_that_a_rule_would_take_for_a_value() {
    types! {
        struct Zones { zones: BTreeSet<String> }
        struct Assigned {
            zones: BTreeSet<String>,
            #[serde(default, skip_serializing_if = "String::is_empty")] #[crd(immutable)] id: String,
        }
    }
    let (assigned, _) = installed!(Assignment (status = Assigned) {});
    let (tested, _) = installed!(Tested (status = Zones, resource(rule = "!has(self.status) || size(self.status.zones) > 0")) {});
    for resource in [&assigned, &tested] {
        resource.create("a", json!({"spec": {}})).accepted();
        resource.merge("a", json!({"metadata": {"labels": {"a": "b"}}})).accepted();
    }
    assigned.merge("a/status", json!({"status": {"zones": ["a"], "id": "x"}})).accepted();
}

#[test]
fn an_apply_leaves_the_replicas_that_an_autoscaler_has_set() {
    types! {
        struct Workload {
            #[serde(skip_serializing_if = "Option::is_none")] replicas: Option<i32>,
            #[serde(skip_serializing_if = "Option::is_none")] image: Option<String>,
        }
    }
    let (fleets, _) = installed!(Fleet (
        status = Workload,
        scale(spec_path = ".spec.workload.replicas", status_path = ".status.replicas")
    ) { workload: Option<Workload> });
    let image = |image: &str| json!({"spec": {"workload": {"image": image}}});
    fleets.apply("a", "git", image("a")).accepted();
    fleets.merge("a/scale", json!({"spec": {"replicas": 5}})).accepted();
    let stored = fleets.apply("a", "git", image("b")).accepted();
    assert_eq!(stored["spec"]["workload"], json!({"image": "b", "replicas": 5}));
}
