//! `Converter::review` as the webhook of a real server.

mod control;
mod difference;
#[path = "../../../../conversion/relay.rs"]
mod relay;
mod sequences;
mod writes;

use std::sync::{LazyLock, Mutex};

use cluster_tests::{Resource, cluster};
use crd_schema::{Bundle, ConversionWebhook};
use serde_json::{Value, json};

/// The requests about the object `watched`.
static WATCHED: Mutex<Vec<Value>> = Mutex::new(vec![]);

static STORING_NEW: LazyLock<Resource> = LazyLock::new(|| installed(relay::storing_new()));

/// `CRD_PLAIN_WEBHOOK=1` serves plain serde and `From`, to count what that gets wrong.
fn is_plain() -> bool {
    std::env::var_os("CRD_PLAIN_WEBHOOK").is_some()
}

fn installed(bundle: Bundle) -> Resource<'static> {
    let converter = bundle.converter().unwrap();
    let url = cluster().serve(move |body| {
        if String::from_utf8_lossy(body).contains(r#""name":"watched""#) {
            WATCHED.lock().unwrap().push(serde_json::from_slice(body).unwrap());
        }
        if is_plain() {
            relay::plain_review(body).unwrap_or_default()
        } else {
            converter.review(body)
        }
    });
    let ca = std::fs::read(cluster().certificate().join("ca.crt")).unwrap();
    let crds = bundle.conversion(ConversionWebhook::url(url).ca_bundle(ca)).build().unwrap();
    cluster().install(&crds[0]).in_version("v1")
}

/// The converter goes by this, and Kubernetes does not document it.
#[test]
fn only_objects_for_etcd_have_managed_fields_and_no_resource_version() {
    let (new, old) = (&*STORING_NEW, STORING_NEW.in_version("v1alpha1"));
    let seen = || {
        let reviews = std::mem::take(&mut *WATCHED.lock().unwrap());
        Vec::from_iter(reviews.iter().map(|review| {
            let metadata = &review["request"]["objects"][0]["metadata"];
            ["managedFields", "resourceVersion"].map(|key| metadata.get(key).is_some())
        }))
    };
    old.apply("watched", "old", json!({"spec": {"host": "a", "debug": true}})).accepted();
    new.apply("watched", "new", json!({"spec": {"banner": "hello"}})).accepted();
    seen();
    let read = old.get("watched").accepted();
    assert_eq!(seen().last(), Some(&[true, false]));
    assert_eq!(read["metadata"]["annotations"].as_object().unwrap().len(), 1, "{read}");

    let stored = new.apply("watched", "new", json!({"spec": {}})).accepted();
    let in_apply = seen();
    assert!(in_apply.contains(&[true, true]) && !in_apply.contains(&[false, true]), "{in_apply:?}");
    assert_eq!(stored["spec"].get("banner"), None);
    assert_eq!(stored["metadata"]["annotations"].as_object().unwrap().len(), 1, "{stored}");
}

#[test]
fn an_object_too_large_for_the_annotation_is_read_and_not_written_through_the_old_version() {
    let (new, old) = (&*STORING_NEW, STORING_NEW.in_version("v1alpha1"));
    let spec = json!({"address": "a", "banner": "x".repeat(270_000)});
    new.create("large", json!({ "spec": spec })).accepted();
    assert_eq!(old.get("large").accepted()["spec"]["host"], "a");
    let refusal = old.merge("large", json!({"spec": {"host": "b"}}));
    refusal.refused_with("cannot convert Relay/default/large to new.example.com/v1: it holds more");
    let stored = new.merge("large", json!({"spec": {"address": "c"}})).accepted();
    assert!(stored["spec"]["banner"] == spec["banner"]);
}
