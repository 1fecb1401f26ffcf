//! The limits on the size of a CRD and of an object are where we say they are.

use cluster_tests::cluster;
use crd_schema::{Crd, Release, Validator};
use serde_json::{Value, json};

use crate::skeleton::{manifest, patched, version};

const CRDS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

fn padded(kind: &str, annotations: &Value, versions: usize, padding: usize) -> Crd {
    let root = json!({"type": "object", "description": "<é\n".to_owned() + &"a".repeat(padding)});
    let unserved = |number| {
        patched(
            &version(&format!("v{number}"), number == 1, root.clone()),
            json!({"served": false}),
        )
    };
    let mut manifest = manifest("size.example.com", kind, Value::Null);
    manifest["metadata"]["annotations"] = annotations.clone();
    manifest["spec"]["versions"] = (1..=versions).map(unserved).collect();
    Crd::from_json(&manifest.to_string()).unwrap()
}

/// The most padding, within 4 KiB below `limit`, that gives no finding with this code.
fn most_padding(code: &str, limit: usize, crd: impl Fn(usize) -> Crd) -> usize {
    let paddings: Vec<_> = (limit - 4096..limit).collect();
    let is_quiet = |padding: &usize| {
        crd(*padding).check(Release::default()).iter().all(|finding| finding.code() != code)
    };
    paddings[paddings.partition_point(is_quiet) - 1]
}

#[test]
fn the_warning_starts_at_the_byte_at_which_client_side_apply_fails() {
    let old_copy = "kubectl.kubernetes.io/last-applied-configuration";
    for annotations in [json!({}), json!({"a": "<b>"}), json!({old_copy: "{}", "a": "b"})] {
        let crd = |padding| padded("Note", &annotations, 1, padding);
        let apply = |padding| {
            cluster().run(
                "kubectl",
                &["apply", "--dry-run=server", "--validate=false", "-f-"],
                &crd(padding).to_yaml(),
            )
        };
        let most = most_padding("too-large-to-apply", 256 * 1024, crd);
        apply(most).clean();
        assert!(apply(most + 1).stderr.contains("Too long"), "{annotations}");
    }
}

#[test]
fn the_error_starts_just_below_what_etcd_refuses() {
    // Two versions with one schema, which the server stores once.
    let crd = |padding| padded("Record", &json!({}), 2, padding);
    let create = |padding| {
        let compact = serde_json::to_string(&crd(padding)).unwrap();
        cluster().send("POST", CRDS, "application/json", &compact)
    };
    let most = most_padding("crd-too-large", 1536 * 1024, crd);
    create(most + 2048).refused_with("too large");
    create(most).accepted();
    let name = "records.size.example.com";
    cluster().wait_for("the largest CRD to be Established", || {
        let stored = cluster().crd(name).accepted();
        let mut conditions = stored["status"]["conditions"].as_array().into_iter().flatten();
        conditions
            .any(|condition| condition["type"] == "Established" && condition["status"] == "True")
    });
    // Deleting writes to the CRD first, for which there is no room.
    let shrink = json!({"spec": serde_json::to_value(crd(0)).unwrap()["spec"]}).to_string();
    cluster()
        .send("PATCH", &format!("{CRDS}/{name}"), "application/merge-patch+json", &shrink)
        .accepted();
    cluster().wait_for("the shrunk CRD to be deleted", || cluster().delete_crd(name).is_ok());
}

#[test]
fn an_object_is_refused_where_the_server_refuses_it() {
    let root = json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true});
    let crd = Crd::from_json(&manifest("size.example.com", "Crate", root).to_string()).unwrap();
    let (crates, validator) =
        (cluster().install(&crd), Validator::new(&crd, Release::default()).unwrap());
    let fields = |padding| json!({"data": "a".repeat(padding)});
    let is_taken =
        |padding: &usize| validator.create(&crates.object("a", fields(*padding))).is_ok();
    let paddings: Vec<_> = (1536 * 1024 - 1024..1536 * 1024).collect();
    let refused = paddings[paddings.partition_point(is_taken)];
    crates.create("a", fields(refused)).refused_with("too large");
    crates.create("a", fields(refused - 256)).accepted();
    assert_eq!(crates.create("b", fields(4_000_000)).status, 413);
}
