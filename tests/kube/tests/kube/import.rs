//! What `import` makes of the CRDs in `tests/import/crds`, on a server.

use cluster_tests::cluster;
use kube::Resource;
use serde_json::json;

use crate::round_trip::{breaking_changes, own_crds, unkept_samples};

mod plain {
    include!("../../../import/plain.rs");
}

mod for_kube {
    include!("../../../import/kube.rs");
}

#[test]
fn the_crds_that_come_back_are_installed() {
    let cluster = cluster();
    let [for_kube, plain] =
        [for_kube::bundle(), plain::bundle()].map(|bundle| bundle.build().unwrap());
    for crd in for_kube {
        cluster.dry_run_crd(&crd).accepted();
    }
    for crd in plain {
        cluster.install(&crd);
    }
    let runners = cluster.established("runners.import.example.com");
    let spec =
        json!({"selector": {"matchLabels": {"a": "b"}}, "resources": {"limits": {"cpu": "1"}}});
    let stored = runners.create("a", json!({ "spec": spec })).accepted();
    let runner: for_kube::v1::Runner = serde_json::from_value(stored).unwrap();
    assert_eq!((runner.meta().name.as_deref(), json!(runner.spec)), (Some("a"), spec));
}

#[test]
fn types_for_kube_break_nothing_and_keep_generated_values() {
    let regenerated = for_kube::bundle().build().unwrap();
    let mut faults = breaking_changes(&own_crds(), &regenerated, false);
    faults.extend(unkept_samples(&crate::sections!(for_kube)));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
