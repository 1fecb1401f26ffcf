//! An immutable field does not freeze its object.

use std::collections::BTreeMap;

use cluster_tests::Resource;
use serde_json::{Value, json};

use super::QUIET;

/// Stores `first`, and expects a new label and each of `same` to be taken, and `changed` refused.
#[track_caller]
pub fn holds(resource: &Resource, name: &str, first: Value, same: &[Value], changed: Value) {
    resource.create(name, json!({ "spec": first })).accepted();
    resource.merge(name, json!({"metadata": {"labels": {"a": "b"}}})).accepted();
    let replaced = |spec: &Value| {
        let mut object = resource.get(name).accepted();
        object["spec"] = spec.clone();
        resource.replace(name, &object)
    };
    same.iter().for_each(|spec| drop(replaced(spec).accepted()));
    replaced(&changed).refused_with("is immutable");
}

types! {
    struct Disk { size: u32, class: Option<String> }
    struct Slot { #[crd(immutable)] disk: Disk }
    #[serde(tag = "type")]
    enum Source { Local { #[crd(immutable)] disk: Disk }, Remote { disk: Disk } }
}

#[test]
fn null_absent_and_empty_are_one_value() {
    let (volumes, warnings) = installed!(Volume {
        #[crd(immutable)] disk: Option<Disk>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] #[crd(immutable)] tags: Vec<String>,
        #[serde(default)] #[crd(max_properties = 64, no_default)] slots: BTreeMap<String, Slot>,
        source: Option<Source>,
    });
    assert_eq!(warnings, QUIET);
    let disks =
        [json!({"size": 1, "class": null}), json!({"size": 1}), json!({"size": 1, "class": "a"})];
    type Place = fn(&Value) -> Value;
    let places: [(&str, Place); 3] = [
        ("field", |disk| json!({"disk": disk})),
        ("map", |disk| json!({"slots": {"a": {"disk": disk}}})),
        ("variant", |disk| json!({"source": {"type": "Local", "disk": disk}})),
    ];
    for (name, place) in places {
        let [null, absent, other] = disks.each_ref().map(place);
        holds(&volumes, name, null.clone(), &[absent, null], other);
    }
    holds(
        &volumes,
        "tags",
        json!({"tags": []}),
        &[json!({}), json!({"tags": []}), json!({})],
        json!({"tags": ["a"]}),
    );
}

#[test]
fn an_option_may_be_set_once() {
    let (claims, _) =
        installed!(Claim { #[crd(immutable)] disk: Option<Disk>, #[crd(immutable)] free: Value });
    claims.create("a", json!({"spec": {"disk": null, "free": null}})).accepted();
    claims.merge("a", json!({"spec": {"disk": {"size": 1}, "free": [1]}})).accepted();
    claims
        .merge("a", json!({"spec": {"disk": null}}))
        .refused_with("disk cannot be removed once it is set");
    claims.merge("a", json!({"spec": {"free": [2]}})).refused_with("free is immutable");
}

#[test]
fn the_longest_list_that_has_an_exact_rule_can_be_updated() {
    let (racks, warnings) =
        installed!(Rack { #[crd(immutable, max_items = 1024)] disks: Vec<Disk> });
    assert_eq!(warnings, QUIET);
    let full = |disk: Value| json!({"disks": vec![disk; 1024]});
    let mut changed = full(json!({"size": 1}));
    changed["disks"][1023]["class"] = json!("a");
    holds(
        &racks,
        "a",
        full(json!({"size": 1, "class": null})),
        &[full(json!({"size": 1}))],
        changed,
    );
}
