//! Each marker on a value has an object that is accepted and one that is refused.

#![allow(dead_code)]

use std::collections::BTreeMap;

use cluster_tests::{Resource, cluster};
use crd_schema::{CustomResourceSchema, crd_for};
use serde_json::{Value, json};

fn install<T: CustomResourceSchema>() -> Resource<'static> {
    let crd = crd_for::<T>().unwrap();
    assert_eq!(crd.warnings(), []);
    cluster().install(&crd)
}

#[derive(CustomResourceSchema)]
struct Port {
    name: String,
    number: Option<u16>,
    protocol: Option<String>,
}

struct Foreign;

#[derive(CustomResourceSchema)]
#[crd(group = "markers.test", version = "v1")]
struct ValueSpec {
    #[crd(minimum = 2, maximum = 6, multiple_of = 2)]
    even: Option<i32>,
    #[crd(exclusive_minimum = 0, exclusive_maximum = 2)]
    one: Option<i32>,
    #[crd(min_length = 2, max_length = 3, pattern = "^a")]
    text: Option<String>,
    #[crd(format = "ipv4")]
    address: Option<String>,
    #[crd(enum_values = ["On", "Off"])]
    switch: Option<String>,
    #[crd(min_items = 1, max_items = 2, list_type = "set")]
    set: Option<Vec<u8>>,
    #[crd(list_map_key = "name")]
    keyed: Option<Vec<Port>>,
    #[crd(min_properties = 1, max_properties = 2, values(items(values(maximum = 1))))]
    nested: Option<BTreeMap<String, Vec<BTreeMap<String, u8>>>>,
    #[crd(at("[*].number", required, minimum = 1024), at("[*].protocol", default = "TCP"))]
    narrowed: Option<Vec<Port>>,
    #[crd(preserve_unknown_fields)]
    open: Option<Port>,
    #[crd(embedded_resource)]
    embedded: Option<Value>,
    #[crd(schemaless, int_or_string, pattern = "%$", minimum = 0)]
    share: Option<Foreign>,
    #[crd(schemaless)]
    free: Option<Box<ValueSpec>>,
    #[crd(with = bool)]
    wired: Option<Foreign>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[crd(nullable, optional)]
    nullable: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[crd(
        title = "T",
        description = "D",
        example = true,
        external_docs(url = "https://example.com", description = "E")
    )]
    noted: Option<bool>,
    #[crd(rule(
        expr = "self.name != 'a'",
        message = "not a",
        reason = "FieldValueForbidden",
        field_path = ".name"
    ))]
    #[crd(
        rule(expr = "self.name != 'b'", message_expression = "'not ' + self.name"),
        rule = "self.name != 'c'"
    )]
    ruled: Option<Port>,
}

#[test]
fn value_markers_accept_and_refuse() {
    let resource = install::<ValueSpec>();
    let pod = json!({"apiVersion": "v1", "kind": "Pod", "spec": {"any": 1}});
    let kept = json!({
        "even": 4, "one": 1, "text": "abc", "address": "127.0.0.1", "switch": "On", "set": [1, 2],
        "keyed": [{"name": "a", "number": 1}, {"name": "b"}], "nested": {"a": [{"b": 1}]},
        "narrowed": [{"name": "a", "number": 1024, "protocol": "UDP"}], "open": {"name": "a", "extra": [1]},
        "embedded": pod, "share": "5%", "free": {"x": {"y": null}}, "wired": true, "nullable": null,
        "ruled": {"name": "d"},
    });
    assert_eq!(resource.apply("kept", "test", json!({"spec": kept})).accepted()["spec"], kept);
    let defaulted = resource
        .try_spec(json!({"narrowed": [{"name": "a", "number": 1024}], "share": 5}))
        .accepted();
    assert_eq!(defaulted["spec"]["narrowed"][0]["protocol"], "TCP");
    resource.apply("null", "test", json!({"spec": {"noted": null}})).refused_with("spec.noted");

    for (spec, message) in [
        (json!({"even": 0}), "greater than or equal to 2"),
        (json!({"even": 8}), "less than or equal to 6"),
        (json!({"even": 3}), "multiple of 2"),
        (json!({"one": 0}), "greater than 0"),
        (json!({"one": 2}), "less than 2"),
        (json!({"text": "a"}), "at least 2"),
        (json!({"text": "abcd"}), "Too long"),
        (json!({"text": "bb"}), "should match"),
        (json!({"address": "home"}), "ipv4"),
        (json!({"switch": "true"}), "Unsupported value"),
        (json!({"set": []}), "at least 1 items"),
        (json!({"set": [1, 2, 3]}), "Too many"),
        (json!({"set": [1, 1]}), "Duplicate"),
        (json!({"keyed": [{"name": "a"}, {"name": "a"}]}), "Duplicate"),
        (json!({"nested": {}}), "at least 1 properties"),
        (json!({"nested": {"a": [], "b": [], "c": []}}), "Too many"),
        (json!({"nested": {"a": [{"b": 2}]}}), "spec.nested.a[0].b"),
        (json!({"narrowed": [{"name": "a"}]}), "number: Required"),
        (json!({"narrowed": [{"name": "a", "number": 80}]}), "1024"),
        (json!({"embedded": {"apiVersion": "v1"}}), "kind: Required"),
        (json!({"share": "5"}), "should match"),
        (json!({"share": -1}), "greater than or equal to 0"),
        (json!({"share": true}), "spec.share"),
        (json!({"wired": 1}), "boolean"),
        (json!({"ruled": {"name": "a"}}), "spec.ruled.name: Forbidden: not a"),
        (json!({"ruled": {"name": "b"}}), "not b"),
        (json!({"ruled": {"name": "c"}}), "failed rule"),
    ] {
        resource.try_spec(spec).refused_with(message);
    }

    let crd = cluster().crd("values.markers.test").accepted();
    assert_eq!(
        crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]["properties"]
            ["noted"],
        json!({
            "type": "boolean", "title": "T", "description": "D", "example": true,
            "externalDocs": {"url": "https://example.com", "description": "E"},
        })
    );
}

#[test]
fn topology_decides_what_two_field_managers_share() {
    #[derive(CustomResourceSchema)]
    #[crd(group = "markers.test", version = "v1")]
    struct SharedSpec {
        #[crd(list_type = "map", list_map_key = "name")]
        keyed: Option<Vec<Port>>,
        #[crd(list_type = "atomic")]
        whole_list: Option<std::collections::BTreeSet<String>>,
        #[crd(map_type = "granular")]
        labels: Option<BTreeMap<String, bool>>,
        #[crd(map_type = "atomic")]
        whole_map: Option<BTreeMap<String, bool>>,
    }
    let resource = install::<SharedSpec>();
    let apply = |manager, spec| resource.apply("shared", manager, json!({"spec": spec}));
    apply("a", json!({"keyed": [{"name": "a"}], "labels": {"a": true}, "whole_list": ["a"], "whole_map": {"a": true}})).accepted();
    let merged = apply("b", json!({"keyed": [{"name": "b"}], "labels": {"b": true}})).accepted();
    assert_eq!(merged["spec"]["keyed"], json!([{"name": "a"}, {"name": "b"}]));
    assert_eq!(merged["spec"]["labels"], json!({"a": true, "b": true}));
    apply("c", json!({"whole_list": ["c"]})).refused_with("conflict");
    apply("c", json!({"whole_map": {"c": true}})).refused_with("conflict");
}

#[test]
fn immutable_fields_and_transition_rules() {
    #[derive(CustomResourceSchema)]
    #[crd(group = "markers.test", version = "v1")]
    struct FixedSpec {
        #[crd(immutable)]
        always: String,
        #[crd(immutable)]
        namespace: Option<String>,
        #[crd(rule(
            expr = "oldSelf.hasValue() || self == 0",
            optional_old_self,
            message = "starts at 0"
        ))]
        counter: u8,
    }
    let resource = install::<FixedSpec>();
    resource.try_spec(json!({"always": "a", "counter": 1})).refused_with("starts at 0");
    resource.create("fixed", json!({"spec": {"always": "a", "counter": 0}})).accepted();
    let patch = |spec| resource.merge("fixed", json!({"spec": spec}));
    patch(json!({"always": "b"})).refused_with("always is immutable");
    patch(json!({"namespace": "a", "counter": 1})).accepted();
    patch(json!({"namespace": "b"})).refused_with("namespace is immutable");
    patch(json!({"namespace": null})).refused_with("namespace cannot be removed");
    let to_null = r#"[{"op": "replace", "path": "/spec/namespace", "value": null}]"#;
    let path = format!("{}/fixed", resource.path());
    cluster()
        .send("PATCH", &path, "application/json-patch+json", to_null)
        .refused_with("cannot be removed");
}

#[test]
fn one_of_groups_count_null_as_absent_anywhere() {
    macro_rules! grouped {
        ($($name:ident $key:ident),+) => {$(
            #[derive(CustomResourceSchema)]
            #[serde(rename_all = "kebab-case")]
            #[crd($key(namespace, r#in, by_name, d, e, f, g, h, i, j))]
            struct $name {
                namespace: Option<bool>, r#in: Option<bool>, by_name: Option<bool>, d: Option<bool>,
                e: Option<bool>, f: Option<bool>, g: Option<bool>, h: Option<bool>, i: Option<bool>,
                #[serde(skip_serializing_if = "Option::is_none")]
                j: Option<bool>,
            }
        )+};
    }
    grouped!(Exactly exactly_one_of, AtMost at_most_one_of, AtLeast at_least_one_of);
    #[derive(CustomResourceSchema)]
    struct Groups {
        exactly: Option<Exactly>,
        at_most: Option<AtMost>,
        at_least: Option<AtLeast>,
    }
    #[derive(CustomResourceSchema)]
    #[crd(group = "markers.test", version = "v1")]
    struct GroupSpec {
        once: Option<Groups>,
        unbounded: Option<Vec<Groups>>,
    }
    let resource = install::<GroupSpec>();
    let none = json!({"namespace": null, "in": null});
    let one = json!({"namespace": null, "by-name": false});
    let two = json!({"in": true, "j": true});
    for (group, verdicts, message) in [
        ("exactly", [false, true, false], "exactly one of namespace, in, by-name, d,"),
        ("at_most", [true, true, false], "at most one of namespace, in, by-name, d,"),
        ("at_least", [false, true, true], "at least one of namespace, in, by-name, d,"),
    ] {
        for (fields, is_valid) in [&none, &one, &two].into_iter().zip(verdicts) {
            let in_list = resource.try_spec(json!({"unbounded": [{group: fields}]}));
            assert_eq!(in_list.is_ok(), is_valid, "{group} {fields}: {}", in_list.message());
            let once = resource.try_spec(json!({"once": {group: fields}}));
            if is_valid { drop(once.accepted()) } else { once.refused_with(message) }
        }
    }
}

#[test]
fn kubectl_explain_shows_the_type_of_an_optional_enum() {
    #[derive(CustomResourceSchema)]
    enum Phase {
        Ready,
    }
    #[derive(CustomResourceSchema)]
    #[crd(group = "markers.test", version = "v1")]
    struct ExplanationSpec {
        phase: Option<Phase>,
    }
    let resource = install::<ExplanationSpec>();
    resource.try_spec(json!({"phase": null})).accepted();
    resource.try_spec(json!({"phase": "Gone"})).refused_with("Unsupported value");

    let explain = || cluster().run("kubectl", &["explain", "explanations.spec"], "");
    cluster().wait_for("the schema to be published", || explain().success);
    assert!(explain().clean().contains("phase\t<string>"));
}
