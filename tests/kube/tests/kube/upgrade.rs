//! Objects that were stored under kube-derive's CRD, after an upgrade to ours.

use cluster_tests::{Reply, Resource, cluster};
use crd_schema::Bundle;
use kube::CustomResourceExt;
use serde::Serialize;
use serde_json::{Value, json};

use crate::site::{Site, SiteSpec};

const CRDS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

/// An apply: the object or its subresource, the manager, and the fields.
type Write = (&'static str, &'static str, Value);

fn spec(name: &'static str, manager: &'static str, spec: Value) -> Write {
    (name, manager, json!({ "spec": spec }))
}

fn conditions(manager: &'static str, conditions: &[(&str, &str)]) -> Write {
    let condition = |(ty, reason): &(&str, &str)| json!({"type": ty, "status": "True", "reason": reason, "message": "", "lastTransitionTime": "2030-01-31T09:30:00Z"});
    let conditions = Value::from_iter(conditions.iter().map(condition));
    ("status/status", manager, json!({"status": {"conditions": conditions}}))
}

fn sidecars(names: &[&str]) -> Value {
    json!({"sidecars": Value::from_iter(names.iter().map(|name| json!({"name": name})))})
}

/// The writes before the upgrade, and after it.
fn writes() -> [Vec<Write>; 2] {
    let label = |key: &str| json!({"selector": {"matchLabels": {key: "x"}}});
    let twice = json!({"hosts": ["a", "a"], "sidecars": [{"name": "a", "env": [{"name": "A"}, {"name": "A"}]}]});
    let null = json!({"note": null, "hosts": null, "selector": null, "port": null, "surge": null});
    let loose = json!({"sidecars": [{"name": "a", "ports": [{"containerPort": 80}], "resources": {"limits": {"cpu": "lots"}}}]});
    let before = vec![
        spec("set", "one", json!({"hosts": ["a", "b"], "zones": ["a", "b"]})),
        spec("keyed", "one", sidecars(&["a", "b"])),
        spec("shared", "one", label("a")),
        spec("shared", "two", label("b")),
        spec("contested", "one", json!({"hosts": ["a"]})),
        spec("null", "one", null.clone()),
        spec("twice", "one", twice.clone()),
        spec("emptied", "one", json!({"labels": {"a": "b"}, "hosts": ["a"]})),
        spec("variant", "one", json!({"source": {"image": "a"}})),
        spec("loose", "one", loose.clone()),
        spec("status", "one", json!({})),
        conditions("one", &[("Ready", "all good"), ("Synced", "")]),
    ];
    let after = vec![
        spec("set", "one", json!({"hosts": ["a"], "zones": ["a"]})),
        spec("keyed", "one", sidecars(&["a"])),
        spec("shared", "one", label("c")),
        spec("shared", "two", label("b")),
        spec("contested", "two", json!({"hosts": ["b"]})),
        spec("null", "one", null.clone()),
        spec("new-null", "one", null),
        spec("twice", "one", twice.clone()),
        spec("new-twice", "one", twice),
        spec("emptied", "one", json!({"labels": {}, "hosts": []})),
        spec("variant", "one", json!({"source": {"git": {"url": "a"}}})),
        spec("new-loose", "one", loose),
        conditions("one", &[("Ready", "still good")]),
        conditions("two", &[("Seen", "Yes")]),
        conditions("one", &[("Ready", "A"), ("Ready", "B")]),
        conditions("one", &[]),
        ("status/status", "one", json!({"status": null})),
    ];
    [before, after]
}

fn in_group(crd: &impl Serialize, group: &str) -> Value {
    let mut crd = serde_json::to_value(crd).unwrap();
    crd["metadata"]["name"] = format!("sites.{group}.upgrade.example.com").into();
    crd["spec"]["group"] = format!("{group}.upgrade.example.com").into();
    crd
}

fn upgrade(sites: &Resource, mut crd: Value) {
    let name = crd["metadata"]["name"].as_str().unwrap().to_owned();
    crd["metadata"]["resourceVersion"] =
        cluster().crd(&name).accepted()["metadata"]["resourceVersion"].take();
    cluster()
        .send("PUT", &format!("{CRDS}/{name}"), "application/json", &crd.to_string())
        .accepted();
    // Only our CRDs bound an `i32`.
    cluster().wait_for("the new CRD to hold", || {
        !sites.try_spec(json!({"replicas": 1_i64 << 40})).is_ok()
    });
}

/// What each write after the upgrade gives: the status, and what is stored.
fn outcomes(group: &str, ours: Option<Bundle>) -> Vec<(&'static str, u16, Value)> {
    let theirs = in_group(&Site::crd(), group);
    // The server warns of kube's formats.
    assert!(cluster().send("POST", CRDS, "application/json", &theirs.to_string()).is_ok());
    let sites = cluster().established(theirs["metadata"]["name"].as_str().unwrap());
    let [before, after] = writes();
    for (name, manager, fields) in before {
        sites.apply(name, manager, fields).accepted();
    }
    if let Some(bundle) = ours {
        upgrade(&sites, in_group(&bundle.build().unwrap()[0], group));
    }
    let outcome = |(name, manager, fields): Write| {
        let Reply { status, body, .. } = sites.apply(name, manager, fields);
        let content = (status < 300).then(|| json!([body["spec"], body["status"]]));
        (name, status, content.unwrap_or_default())
    };
    after.into_iter().map(outcome).collect()
}

#[test]
fn the_first_two_steps_change_no_result() {
    let control = outcomes("control", None);
    assert_eq!(control[0].2[0]["zones"], json!(["a"]));
    let refused = control.iter().filter(|outcome| outcome.1 >= 300);
    assert!(refused.clone().any(|outcome| outcome.1 == 409) && refused.count() < 5, "{control:#?}");

    let existing = Bundle::new().existing(&Site::crd());
    assert_eq!(outcomes("existing", Some(existing)), control);
    let compatible = Bundle::new().resource::<SiteSpec>().kube_derive_compatible();
    assert_eq!(outcomes("compatible", Some(compatible)), control);
}

/// What the manual and `diff` warn of.
#[test]
fn opting_in_all_at_once_changes_results() {
    let outcomes = outcomes("all", Some(Bundle::new().resource::<SiteSpec>()));
    let of = |name| outcomes.iter().find(|outcome| outcome.0 == name).unwrap();
    assert_eq!(of("set").2[0]["zones"], json!(["a", "b"]));
    for name in ["null", "twice", "shared"] {
        assert!(of(name).1 >= 300, "{:?}", of(name));
    }
}

#[test]
fn one_unchanged_apply_lets_a_manager_remove_items_again() {
    let theirs = in_group(&Site::crd(), "advice");
    assert!(cluster().send("POST", CRDS, "application/json", &theirs.to_string()).is_ok());
    let sites = cluster().established(theirs["metadata"]["name"].as_str().unwrap());
    let apply =
        |zones: &[&str]| sites.apply("a", "one", json!({"spec": {"zones": zones}})).accepted();
    apply(&["a", "b"]);
    upgrade(&sites, in_group(&Bundle::new().resource::<SiteSpec>().build().unwrap()[0], "advice"));
    apply(&["a", "b"]);
    assert_eq!(apply(&["a"])["spec"]["zones"], json!(["a"]));
}
