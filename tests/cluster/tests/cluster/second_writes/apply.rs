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
