//! The server confirms, for its own release, what `tests/offline/releases.rs` expects.

use cluster_tests::cluster;
use crd_schema::{Crd, Validator, read_objects};
use serde_json::{Value, json};

use crate::differential::{our_verdict, target};

fn manifests(file: &str) -> Vec<Value> {
    let path = format!("{}/../releases/{file}.yaml", env!("CARGO_MANIFEST_DIR"));
    read_objects(std::fs::read(path).unwrap()).unwrap()
}

/// The file's CRD, in a group that no other test uses.
fn crd_in(file: &str) -> (Value, Crd) {
    let text =
        manifests(file)[0].to_string().replace("example.com", &format!("{file}.example.com"));
    (serde_json::from_str(&text).unwrap(), Crd::from_json(&text).unwrap())
}

#[test]
fn each_crd_gets_the_servers_verdict() {
    for file in ["duration-int-137", "global-matches", "name-cost-137", "signed-nan"] {
        let (manifest, crd) = crd_in(file);
        let (ours, reply) = (our_verdict(&crd.check(target())), cluster().dry_run_crd(&manifest));
        assert_eq!(ours.is_ok(), reply.is_ok(), "{file}: {ours:?} {}", reply.message());
    }
}

#[test]
fn each_number_gets_the_servers_verdict() {
    let (manifest, crd) = crd_in("bounds-136");
    let (things, validator) =
        (cluster().install(&manifest), Validator::new(&crd, target()).unwrap());
    for object in manifests("bounds-136-objects") {
        let name = object["metadata"]["name"].as_str().unwrap();
        let fields = json!({ name: object[name] });
        let ours = validator.create(&things.object(name, fields.clone()));
        assert_eq!(ours.is_ok(), things.create(name, fields).is_ok(), "{name}");
    }
}

#[test]
fn an_object_with_a_null_equals_itself_from_1_34() {
    let pins = cluster().install(&crd_in("null-equal").0);
    let spec = json!({ "same": { "note": null } });
    assert_eq!(pins.try_spec(spec).is_ok(), cluster().minor() >= 34);
    let spec = json!({ "fixed": { "note": null }, "parent": { "kid": { "note": null } } });
    let stored = pins.create("a", json!({ "spec": spec })).accepted();
    assert_eq!(pins.replace("a", &stored).is_ok(), cluster().minor() >= 34);
}
