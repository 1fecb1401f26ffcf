//! Whole manifests: names, versions, options, and the mistakes found at generation.

#![allow(dead_code)]

use crd_schema::{Bundle, ConversionWebhook, CustomResourceSchema, Release, crd_for};
use serde_json::{Value, json};

use crate::support::{findings, manifest};

fn built(bundle: Bundle) -> Value {
    serde_json::to_value(bundle.build().unwrap()).unwrap()
}

fn spec_of(manifest: &Value) -> &Value {
    &manifest["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]
}

/// Old. It has a second sentence.
#[derive(CustomResourceSchema)]
#[crd(group = "example.com", version = "v1beta1", kind = "Proxy", deprecated = "use v1")]
struct Old {
    host: String,
    port: String,
}

#[derive(CustomResourceSchema)]
#[crd(group = "example.com", version = "v1", storage, short_name = "px", label = "tier=edge")]
struct ProxySpec {
    address: String,
    port: i32,
}

fn both() -> Bundle {
    Bundle::new().resource::<Old>().resource::<ProxySpec>()
}

#[test]
fn a_manifest_has_nothing_empty_and_nothing_that_the_server_owns() {
    #[derive(CustomResourceSchema)]
    #[crd(group = "example.com", version = "v1")]
    struct PolicySpec {}
    let mut manifest = manifest::<PolicySpec>();
    let schema = manifest["spec"]["versions"][0].as_object_mut().unwrap().remove("schema").unwrap();
    assert_eq!(schema["openAPIV3Schema"]["properties"]["spec"], json!({"type": "object"}));
    let names = json!({"kind": "Policy", "listKind": "PolicyList", "plural": "policies", "singular": "policy"});
    assert_eq!(
        manifest,
        json!({
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "metadata": {"name": "policies.example.com"},
            "spec": {
                "group": "example.com", "names": names, "scope": "Namespaced",
                "versions": [{"name": "v1", "served": true, "storage": true}],
            },
        })
    );
    assert_eq!(crd_for::<PolicySpec>().unwrap().file_name(), "example.com_policies.yaml");
}

#[test]
fn versions_join_in_priority_order_and_losses_are_named() {
    let crds = both().label("app", "proxy").build().unwrap();
    let manifest = serde_json::to_value(&crds[0]).unwrap();
    let versions = manifest["spec"]["versions"].as_array().unwrap();
    let versions: Vec<_> = versions
        .iter()
        .map(|version| json!([version["name"], version["storage"], version["deprecationWarning"]]))
        .collect();
    assert_eq!(versions, [json!(["v1", true, null]), json!(["v1beta1", false, "use v1"])]);
    assert_eq!(manifest["metadata"]["labels"], json!({"app": "proxy", "tier": "edge"}));
    assert_eq!(manifest["spec"]["names"]["shortNames"], json!(["px"]));
    assert_eq!(
        crds[0].warnings().iter().map(|warning| warning.message()).collect::<Vec<_>>(),
        [
            "converting from v1beta1 to v1 loses `spec.host` and `spec.port`",
            "converting from v1 to v1beta1 loses `spec.address` and `spec.port`",
            "v1beta1 and v1 accept different values, and what one stores is read through the other \
             unchecked: they differ in `spec.host` (required in one) and `spec.address` (required in one)",
        ]
    );
}

#[test]
fn a_webhook_converts_and_is_checked() {
    let webhook =
        ConversionWebhook::service("ns", "hook").path("/convert").inject_ca_from("ns/cert");
    assert_eq!(both().conversion(webhook.clone()).build().unwrap()[0].warnings(), []);
    let manifest = &built(both().conversion(webhook.clone()))[0];
    assert_eq!(
        manifest["metadata"]["annotations"],
        json!({"cert-manager.io/inject-ca-from": "ns/cert"})
    );
    assert_eq!(
        manifest["spec"]["conversion"]["webhook"]["clientConfig"],
        json!({"service": {"namespace": "ns", "name": "hook", "path": "/convert", "port": 443}})
    );

    let muddled = ConversionWebhook::url("https://127.0.0.1/")
        .port(1)
        .ca_bundle("AAAA")
        .inject_ca_from("cert");
    assert_eq!(findings(both().conversion(muddled).build()), ["bad-conversion"; 4]);
    assert_eq!(
        findings(Bundle::new().resource::<Old>().conversion(webhook).build()),
        ["bad-conversion"]
    );
}

#[test]
fn versions_must_agree_and_have_one_storage() {
    #[derive(CustomResourceSchema)]
    #[crd(
        group = "example.com",
        version = "v2",
        kind = "Proxy",
        storage,
        scope = "Cluster",
        plural = "proxys"
    )]
    struct Disagrees(ProxySpec);
    #[derive(CustomResourceSchema)]
    #[crd(group = "example.com", version = "v2", kind = "Proxy")]
    struct NotStored(Old);

    assert_eq!(
        findings(Bundle::new().resource::<ProxySpec>().resource::<Disagrees>().build()),
        ["storage-version-choice", "versions-disagree", "versions-disagree"]
    );
    assert_eq!(
        findings(Bundle::new().resource::<Old>().resource::<NotStored>().build()),
        ["storage-version-choice"]
    );
    assert_eq!(
        findings(Bundle::new().resource::<Old>().resource::<Old>().build()),
        ["versions-disagree"]
    );
}

#[test]
fn options_shorten_descriptions_and_raise_the_target() {
    let described = |bytes| {
        spec_of(&built(Bundle::new().resource::<Old>().max_desc_len(bytes))[0])["description"]
            .clone()
    };
    assert_eq!([described(10), described(0)], [json!("Old."), Value::Null]);

    let newer = built(Bundle::new().resource::<ProxySpec>().kubernetes(Release::v1(36)));
    assert_eq!(
        spec_of(&newer[0])["properties"]["port"],
        json!({"type": "integer", "format": "int32"})
    );
    assert_eq!(findings(both().kubernetes(Release::v1(29)).build()), ["unknown-release"]);

    #[derive(CustomResourceSchema)]
    #[crd(group = "example.com", version = "v1")]
    struct TwiceSpec {
        whole: Vec<Old>,
        #[crd(max_desc_len = 4)]
        short: Vec<Old>,
    }
    let manifest = manifest::<TwiceSpec>();
    let fields = &spec_of(&manifest)["properties"];
    assert_eq!(fields["short"]["items"]["description"], "Old.");
    assert_eq!(fields["whole"]["items"]["description"], "Old. It has a second sentence.");
}

#[test]
fn text_that_no_tool_carries_is_refused_at_its_field() {
    #[derive(CustomResourceSchema)]
    #[crd(group = "example.com", version = "v1")]
    struct OddSpec {
        #[serde(rename = "<<")]
        merge: bool,
        #[crd(items(enum_values = ["a\u{85}b"]))]
        words: Vec<String>,
    }
    assert_eq!(
        findings(crd_for::<OddSpec>()),
        [r#"unportable-text spec["<<"]"#, "unportable-text spec.words[*]"]
    );
}

#[test]
fn mistakes_that_only_generation_sees() {
    #[derive(CustomResourceSchema)]
    struct Port {
        #[crd(print_column = "Port")]
        number: u16,
    }
    #[derive(CustomResourceSchema)]
    #[crd(group = "example.com", version = "v1", label = "alone", exactly_one_of(a, b))]
    struct LateSpec {
        ports: Vec<Port>,
        #[crd(default = 1)]
        a: Option<u8>,
        b: Option<u8>,
        #[crd(rule = "self != 1")]
        free: serde_json::Value,
    }
    assert_eq!(findings(crd_for::<Port>()), ["not-a-resource"]);
    assert_eq!(
        findings(crd_for::<LateSpec>()),
        [
            "bad-label-or-annotation",
            "rule-cannot-run spec.free",
            "marker-without-effect spec",
            "bad-field-column spec.ports[*].number",
        ]
    );
}

#[test]
#[cfg_attr(not(feature = "cel"), ignore = "one of the mistakes is in a rule")]
fn the_checker_runs_and_points_into_rust() {
    #[derive(CustomResourceSchema)]
    #[serde(rename_all = "camelCase")]
    #[crd(group = "example.com", version = "v1", rule = "self.min_replicas > 0")]
    struct CheckedSpec {
        #[serde(default)]
        #[crd(minimum = 1)]
        min_replicas: i32,
        #[crd(pattern = "(?=a)")]
        name: String,
    }
    let error = crd_for::<CheckedSpec>().unwrap_err();
    let mut paths: Vec<_> = error.diagnostics().iter().map(|found| found.path()).collect();
    paths.sort();
    assert_eq!(paths, ["spec", "spec.minReplicas", "spec.name"], "{error}");
    assert!(error.to_string().contains("`minReplicas`"), "{error}");
    assert!(
        error.diagnostics().iter().all(|found| found.to_string().contains("bundles.rs:")),
        "{error}"
    );
}

#[test]
fn a_column_takes_its_type_from_wherever_its_path_leads() {
    #[derive(CustomResourceSchema)]
    #[crd(group = "example.com", version = "v1")]
    #[crd(print_column(name = "Generation", json_path = ".metadata.generation"))]
    #[crd(print_column(name = "Created", json_path = ".metadata.creationTimestamp"))]
    struct ShownSpec {
        #[serde(rename = "a.b")]
        #[crd(print_column = "Dotted")]
        dotted: bool,
    }
    let columns = manifest::<ShownSpec>()["spec"]["versions"][0]["additionalPrinterColumns"].take();
    let types: Vec<_> = columns.as_array().unwrap().iter().map(|column| &column["type"]).collect();
    assert_eq!(types, ["boolean", "integer", "date"]);
}
