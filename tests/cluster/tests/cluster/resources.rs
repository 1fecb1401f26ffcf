//! Each key that declares a resource has its visible effect.

#![allow(dead_code)]

use cluster_tests::cluster;
use crd_schema::{Bundle, ConversionWebhook, CustomResourceSchema, Release, crd_for};
use serde_json::json;

fn kubectl(command: &str) -> String {
    cluster().run("kubectl", &command.split(' ').collect::<Vec<_>>(), "").clean()
}

fn words(table: &str) -> Vec<Vec<&str>> {
    table.lines().map(|line| line.split_whitespace().collect()).collect()
}

#[derive(CustomResourceSchema)]
struct Condition {
    r#type: String,
    status: String,
}

#[derive(CustomResourceSchema)]
struct PoolStatus {
    replicas: i32,
    selector: String,
    conditions: Vec<Condition>,
}

#[derive(CustomResourceSchema)]
#[crd(group = "resources.test", version = "v1", kind = "Pool", plural = "ponds", singular = "pond")]
#[crd(list_kind = "Lake", short_name = "pnd", category = "waters", status = PoolStatus)]
#[crd(label("team", "a"), annotation = "note=b=c", selectable_field = ".spec.replicas")]
#[crd(scale(
    spec_path = ".spec.replicas",
    status_path = ".status.replicas",
    selector_path = ".status.selector"
))]
#[crd(print_column(
    name = "Ready",
    json_path = r#".status.conditions[?(@.type=="Ready")].status"#
))]
struct Anything {
    #[crd(print_column = "Wanted")]
    replicas: i32,
    #[crd(selectable_field)]
    zone: String,
    #[serde(rename = "app.kubernetes.io/name")]
    #[crd(print_column(name = "App", priority = 1, description = "Shown with -o wide."))]
    app: Option<String>,
}

#[test]
fn names_columns_scale_and_selectors_work_through_kubectl() {
    let target = Release::v1(cluster().minor());
    let crd = Bundle::new().resource::<Anything>().kubernetes(target).build().unwrap().remove(0);
    let pools = cluster().install(&crd);
    let status = json!({"replicas": 1, "selector": "a=b", "conditions": [{"type": "Old", "status": "x"}, {"type": "Ready", "status": "True"}]});
    let spec = json!({"replicas": 2, "zone": "east", "app.kubernetes.io/name": "web"});
    let created = pools.create("a", json!({"spec": spec, "status": status})).accepted();
    assert_eq!(created.get("status"), None);
    pools.create("b", json!({"spec": {"replicas": 1, "zone": "west"}})).accepted();
    pools.merge("a/status", json!({"status": status})).accepted();

    // kubectl looks a category up in its cache only, so that has to be renewed.
    cluster().wait_for("discovery", || {
        cluster().run("kubectl", &["api-resources"], "").stdout.contains("ponds")
    });
    kubectl("scale pond a --replicas=5");
    let table = kubectl("get pnd a -o wide");
    assert_eq!(words(&table)[0], ["NAME", "WANTED", "APP", "READY", "AGE"]);
    assert_eq!(words(&table)[1][..4], ["a", "5", "web", "True"]);
    assert_eq!(words(&kubectl("get waters"))[0], ["NAME", "WANTED", "READY", "AGE"]);
    assert_eq!(
        pools.get("a/scale").accepted()["status"],
        json!({"replicas": 1, "selector": "a=b"})
    );
    assert_eq!(cluster().get(&pools.path()).accepted()["kind"], "Lake");
    let metadata = cluster().crd(crd.name()).accepted()["metadata"].take();
    assert_eq!(
        (&metadata["labels"], &metadata["annotations"]),
        (&json!({"team": "a"}), &json!({"note": "b=c"}))
    );

    if target >= Release::v1(31) {
        assert_eq!(
            kubectl("get ponds -o name --field-selector spec.zone=west"),
            "pool.resources.test/b\n"
        );
        assert_eq!(
            kubectl("get ponds -o name --field-selector spec.replicas=5"),
            "pool.resources.test/a\n"
        );
    } else {
        assert!(
            crd.warnings().iter().any(|warning| warning.to_string().contains("1.31")),
            "{:?}",
            crd.warnings()
        );
    }
}

#[test]
fn a_resource_without_a_spec_has_rules_and_limits_on_its_name() {
    #[derive(CustomResourceSchema)]
    #[crd(group = "resources.test", version = "v1", scope = "Cluster", root)]
    #[crd(resource(description = "Whole.", name(max_length = 5, pattern = "^z")))]
    #[crd(resource(rule(expr = "self.owner != self.metadata.name", message = "owns itself")))]
    struct Zone {
        owner: String,
    }
    let zones = cluster().install(&crd_for::<Zone>().unwrap());
    assert!(!zones.path().contains("namespaces"));
    assert_eq!(zones.create("z1", json!({"owner": "a"})).accepted()["owner"], "a");
    zones.create("z2", json!({})).refused_with("owner: Required");
    zones.create("z23456", json!({"owner": "a"})).refused_with("Too long");
    zones.create("a", json!({"owner": "a"})).refused_with("should match");
    zones.create("z3", json!({"owner": "z3"})).refused_with("owns itself");
}

#[derive(CustomResourceSchema)]
#[crd(group = "resources.test", version = "v1", storage)]
struct GadgetSpec {
    size: u8,
}

#[derive(CustomResourceSchema)]
#[crd(group = "resources.test", version = "v1beta1", kind = "Gadget", deprecated = "use v1")]
struct Beta(GadgetSpec);

#[derive(CustomResourceSchema)]
#[crd(group = "resources.test", version = "v1alpha1", kind = "Gadget", unserved)]
struct Alpha(GadgetSpec);

fn gadgets() -> Bundle {
    Bundle::new().resource::<Alpha>().resource::<Beta>().resource::<GadgetSpec>()
}

#[test]
fn versions_are_stored_deprecated_and_unserved() {
    let crd = gadgets().build().unwrap().remove(0);
    assert_eq!(crd.warnings(), []);
    let current = cluster().install(&crd);
    let created = current.in_version("v1beta1").create("a", json!({"spec": {"size": 1}}));
    assert!(created.is_ok() && created.warnings.concat().contains("use v1"), "{created:?}");
    assert_eq!(current.get("a").accepted()["apiVersion"], "resources.test/v1");
    assert_eq!(current.in_version("v1alpha1").get("a").status, 404);
    assert_eq!(cluster().crd(crd.name()).accepted()["status"]["storedVersions"], json!(["v1"]));
}

#[test]
fn webhook_settings_pass_a_dry_run_unchanged() {
    let pem = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n";
    for webhook in [
        ConversionWebhook::service("default", "hook")
            .path("/convert")
            .inject_ca_from("default/cert"),
        ConversionWebhook::url("https://127.0.0.1:9443/convert").ca_bundle(pem),
    ] {
        let manifest =
            serde_json::to_string(&gadgets().conversion(webhook).build().unwrap()[0]).unwrap();
        // Another test installs the name itself.
        let manifest: serde_json::Value =
            serde_json::from_str(&manifest.replace("resources.test", "webhook.test")).unwrap();
        assert_eq!(
            cluster().dry_run_crd(&manifest).accepted()["spec"]["conversion"],
            manifest["spec"]["conversion"]
        );
    }
    let error =
        gadgets().conversion(ConversionWebhook::url("http://127.0.0.1/")).build().unwrap_err();
    assert!(error.to_string().contains("https"), "{error}");
}
