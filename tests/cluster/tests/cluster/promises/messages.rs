//! What the author of a wrong object is told, and where the promises end.

use cluster_tests::{Resource, cluster};
use crd_schema::{CustomResourceSchema, crd_for};
use serde_json::{Value, json};

use super::catalogue::compositions::{Holding, InKey, InTag};
use super::catalogue::enums::{
    AdjacentObjects, External, Internal, Mixed, SharedLimits, SharedRules, SharedTypes,
};
use super::catalogue::structs::Flat;

#[derive(CustomResourceSchema)]
#[crd(group = "messages.example.com", version = "v1")]
#[expect(dead_code, reason = "only its schema is used")]
struct Probe {
    external: Option<External>,
    mixed: Option<Mixed>,
    internal: Option<Internal>,
    adjacent: Option<AdjacentObjects>,
    flat: Option<Flat<Internal>>,
    list: Option<Vec<Internal>>,
    limits: Option<SharedLimits>,
    rules: Option<SharedRules>,
    holding: Option<Holding<Mixed>>,
    keyed: Option<InKey<Mixed>>,
    tagged: Option<InTag<Mixed>>,
    shared: Option<SharedTypes>,
    address: Option<std::net::Ipv4Addr>,
    unsigned: Option<u64>,
    #[crd(rule = "self == self")]
    guarded: Option<u64>,
    text: Option<String>,
    json: Option<Value>,
    url: Option<url::Url>,
}

fn probe() -> &'static Resource<'static> {
    static PROBE: std::sync::OnceLock<Resource> = std::sync::OnceLock::new();
    PROBE.get_or_init(|| cluster().install(&crd_for::<Probe>().unwrap()))
}

#[test]
fn a_refusal_names_the_field_at_fault() {
    let cases = json!([
        [{"external": {"record": {}}}, "spec.external.record.longName: Required"],
        [{"external": {"newtype": 256}}, "spec.external.newtype in body should be less"],
        [{"external": {"newtype": 1, "tuple": [1, 2]}}, "\"spec.external\" must validate one and only one"],
        [{"mixed": {"Range": {}}}, "spec.mixed.Range.low: Required"],
        [{"mixed": "Of"}, "supported values: \"Off\", \"Auto\""],
        [{"internal": {}}, "spec.internal.type: Required"],
        [{"internal": {"type": "Tape"}}, "spec.internal.type: Unsupported value"],
        [{"internal": {"type": "Disk"}}, "spec.internal.size: Required"],
        [{"internal": {"type": "Cloud"}}, "spec.internal.bucket: Required"],
        [{"internal": {"type": "Disk", "size": 1, "bucket": "b"}}, "spec.internal.bucket"],
        [{"internal": {"type": "Unit", "class": "fast"}}, "spec.internal.class"],
        [{"adjacent": {"kind": "A"}}, "spec.adjacent.spec: Required"],
        [{"adjacent": {"kind": "B", "spec": {}}}, "spec.adjacent.spec.id: Required"],
        [{"adjacent": {"kind": "A", "spec": {"x": 200}}}, "spec.adjacent.spec.x"],
        [{"adjacent": {"kind": "A", "spec": {"x": 1, "id": 1}}}, "spec.adjacent.spec.id"],
        [{"flat": {"own": 1, "type": "Disk"}}, "spec.flat.size: Required"],
        [{"list": [{"type": "Unit"}, {"type": "Disk"}]}, "spec.list[1].size: Required"],
        [{"limits": {"type": "Small", "n": 256, "s": "a", "l": [], "f": 1}}, "spec.limits.n"],
        [{"limits": {"type": "Small", "n": 1, "s": "A", "l": [], "f": 1}}, "spec.limits.s"],
        [{"limits": {"type": "Small", "n": 1, "s": "a", "l": [], "f": 0}}, "spec.limits.f"],
        [{"rules": {"type": "Even", "n": 1, "range": {"low": 1, "high": 2}}}, "spec.rules.n"],
        [{"rules": {"type": "Even", "n": 2, "range": {"low": 3, "high": 2}}}, "low is above high"],
    ]);
    let unnamed = cases.as_array().unwrap().iter().filter_map(|case| {
        let reply = probe().try_spec(case[0].clone());
        (!reply.message().contains(case[1].as_str().unwrap()))
            .then(|| format!("{case}: {}", reply.message()))
    });
    assert_eq!(unnamed.collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn one_variants_default_stays_out_of_the_others() {
    for spec in [
        json!({"internal": {"type": "Disk", "size": 1}}),
        json!({"limits": {"type": "Other", "n": 1, "s": "10.0.0.1", "l": [1, 2, 3]}}),
        json!({"limits": {"type": "Large", "n": 1, "s": "", "l": [], "f": 1}}),
    ] {
        assert_eq!(probe().try_spec(spec.clone()).accepted()["spec"], spec);
    }
}

#[test]
fn a_list_does_not_pass_for_a_string_with_a_format() {
    probe().try_spec(json!({"address": []})).refused_with("spec.address");
    probe().try_spec(json!({"address": ["10.0.0.1"]})).refused_with("spec.address");
}

#[test]
fn apply_cannot_store_null_for_a_required_value_of_several_types() {
    for spec in [
        json!({"holding": {"it": null}}),
        json!({"keyed": {"Has": null}}),
        json!({"tagged": {"is": "Count", "it": null}}),
        json!({"shared": {"type": "Number", "value": null}}),
    ] {
        probe().apply("null", "test", json!({ "spec": spec })).refused_with("must not validate");
    }
}

#[test]
fn the_exceptions_are_as_the_docs_say() {
    let kept = |spec| probe().try_spec(spec).accepted()["spec"].take();
    probe().try_spec(json!({"unsigned": 1_u64 << 63})).refused_with("spec.unsigned");
    probe().try_spec(json!({"url": "https://xn--bcher-kva.example/"})).refused_with("spec.url");
    assert_eq!(kept(json!({"unsigned": 1_000_000_000.5}))["unsigned"], 1_000_000_000.5);
    assert_eq!(kept(json!({"unsigned": 1.000_000_000_1}))["unsigned"], 1.000_000_000_1);
    probe().try_spec(json!({"guarded": 1_000_000_000.5})).refused_with("spec.guarded");
    assert_eq!(kept(json!({"json": 1.0}))["json"], json!(1));

    let apply = |name, text| probe().apply(name, "test", json!({"spec": {"text": text}}));
    assert_eq!(kept(json!({"text": "a\u{7f}\u{85}b"}))["text"], "a\u{7f}\u{85}b");
    apply("delete", "\u{7f}").refused_with("control characters");
    assert_eq!(apply("next-line", "a\u{85}b").accepted()["spec"]["text"], "a b");
}
