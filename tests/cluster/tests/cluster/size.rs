//! The limits on a CRD's size are where the checker says they are.

use cluster_tests::cluster;
use crd_schema::{Crd, Release};
use serde_json::{Value, json};

const CRDS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

fn padded(plural: &str, annotations: &Value, versions: usize, padding: usize) -> Crd {
    let schema = json!({"type": "object", "description": "<é\n".to_owned() + &"a".repeat(padding)});
    let versions = (1..=versions).map(|number| {
        json!({
            "name": format!("v{number}"), "served": false, "storage": number == 1,
            "schema": {"openAPIV3Schema": schema},
        })
    });
    let manifest = json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{plural}.size.example.com"), "annotations": annotations},
        "spec": {
            "group": "size.example.com",
            "names": {"kind": plural.to_uppercase(), "plural": plural},
            "scope": "Cluster",
            "versions": versions.collect::<Vec<_>>(),
        },
    });
    Crd::from_json(&manifest.to_string()).unwrap()
}

/// The most padding, within 4 KiB below `limit`, that draws no finding with this code.
fn most_padding(code: &str, limit: usize, crd: impl Fn(usize) -> Crd) -> usize {
    let paddings: Vec<_> = (limit - 4096..limit).collect();
    let is_quiet = |padding: &usize| {
        crd(*padding).check(Release::default()).iter().all(|it| it.code() != code)
    };
    paddings[paddings.partition_point(is_quiet) - 1]
}

#[test]
fn the_warning_starts_at_the_byte_at_which_client_side_apply_fails() {
    let old_copy = "kubectl.kubernetes.io/last-applied-configuration";
    for annotations in [json!({}), json!({"a": "<b>"}), json!({old_copy: "{}", "a": "b"})] {
        let crd = |padding| padded("applied", &annotations, 1, padding);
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
    let crd = |padding| padded("stored", &json!({}), 2, padding);
    let create = |padding| {
        let compact = serde_json::to_string(&crd(padding)).unwrap();
        cluster().send("POST", CRDS, "application/json", &compact)
    };
    let most = most_padding("crd-too-large", 1536 * 1024, crd);
    create(most + 2048).refused_with("too large");
    create(most).accepted();
    let name = "stored.size.example.com";
    cluster().wait_for("the largest CRD to be Established", || {
        let stored = cluster().crd(name).accepted();
        let mut conditions = stored["status"]["conditions"].as_array().into_iter().flatten();
        conditions.any(|it| it["type"] == "Established" && it["status"] == "True")
    });
    // Deleting writes to the CRD first, for which there is no room.
    let shrink = json!({"spec": serde_json::to_value(crd(0)).unwrap()["spec"]}).to_string();
    cluster()
        .send("PATCH", &format!("{CRDS}/{name}"), "application/merge-patch+json", &shrink)
        .accepted();
    cluster().wait_for("the shrunk CRD to be deleted", || cluster().delete_crd(name).is_ok());
}
