//! The example's output, as a user would install and use it.

use cluster_tests::cluster;
use serde_json::json;

const CRDS: &str = include_str!("../../../../examples/gen-crds/crds.yaml");

#[test]
fn plain_kubectl_apply_installs_it_without_a_warning_or_drift() {
    let apply = || cluster().run("kubectl", &["apply", "-f", "-"], CRDS).clean();
    assert_eq!(apply().matches(" created\n").count(), 3);
    let [scalers, _, _] = ["scalers", "backups", "storagelocations"]
        .map(|plural| cluster().established(&format!("{plural}.example.com")));
    assert_eq!(apply().matches(" unchanged\n").count(), 3);

    let spec = json!({"deployment": "web", "maxReplicas": 5, "targetLoad": 0.7});
    let stored = scalers.try_spec(spec).accepted();
    assert_eq!(
        (&stored["spec"]["minReplicas"], &stored["spec"]["cooldownSeconds"]),
        (&json!(1), &json!(300))
    );

    let explain = || cluster().run("kubectl", &["explain", "backups.spec.compression"], "");
    cluster().wait_for("the schema to be published", || explain().success);
    assert!(explain().clean().contains("- `Best`: The smallest copies."));
}
