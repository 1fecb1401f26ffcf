//! A `JsonSchema` type keeps the limits that it had under kube-derive.

#![expect(dead_code, reason = "the types are only described")]

use cluster_tests::cluster;
use crd_schema::{CustomResourceSchema, crd_for, schema_for};
use k8s_openapi::api::core::v1::Container;
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use schemars::JsonSchema;
use serde_json::{Value, json};

#[derive(JsonSchema, CustomResourceSchema)]
struct Name(String);

#[derive(JsonSchema, CustomResourceSchema)]
struct Count(u8);

#[derive(JsonSchema)]
struct Names(Vec<Name>);

#[derive(JsonSchema)]
struct Containers(Vec<Container>);

#[derive(JsonSchema)]
#[serde(tag = "type")]
enum Target {
    Short {
        #[schemars(length(max = 2))]
        name: Name,
    },
    Long {
        name: Name,
    },
}

#[derive(JsonSchema)]
struct Foreign {
    #[schemars(length(max = 2), regex(pattern = "^a"))]
    name: Option<Name>,
    #[schemars(email)]
    mail: Option<Name>,
    plain: Option<Name>,
    #[schemars(range(min = 1))]
    count: Option<Count>,
    #[schemars(inner(length(max = 2)))]
    names: Option<Names>,
    #[schemars(length(max = 1))]
    containers: Option<Containers>,
    size: Option<Quantity>,
    target: Option<Target>,
    next: Option<Box<Foreign>>,
}

#[test]
fn a_limit_on_a_field_of_a_named_type_reaches_the_server() {
    #[derive(CustomResourceSchema)]
    #[crd(group = "bridge.kube.example.com", version = "v1")]
    struct HolderSpec {
        #[crd(schemars, max_desc_len = 0, at("next", schemaless))]
        foreign: Foreign,
    }
    let crd = crd_for::<HolderSpec>().unwrap();
    assert!(crd.to_yaml().contains("x-kubernetes-list-map-keys"));
    let holders = cluster().install(&crd);
    let status = |key: &str, value| holders.try_spec(json!({ "foreign": { key: value } })).status;
    for (key, good, bad) in [
        ("name", json!("ab"), json!("abc")),
        ("name", Value::Null, json!("b")),
        ("mail", json!("a@example.com"), json!("a")),
        ("plain", json!("unlimited"), json!(1)),
        ("count", json!(1), json!(0)),
        ("names", json!(["ab"]), json!(["abc"])),
        ("containers", json!([{ "name": "a" }]), json!([{ "name": "a" }, { "name": "b" }])),
        ("size", json!(1000), json!("big")),
        (
            "target",
            json!({ "type": "Long", "name": "abc" }),
            json!({ "type": "Short", "name": "abc" }),
        ),
    ] {
        assert_eq!([status(key, good), status(key, bad)], [201, 422], "{key}");
    }
}

#[test]
fn inlining_adds_nothing_where_no_limit_was_dropped() {
    #[derive(JsonSchema, CustomResourceSchema, serde::Serialize)]
    #[serde(untagged)]
    enum Either {
        Size { size: Quantity },
        Port { port: u16 },
    }
    #[derive(JsonSchema, CustomResourceSchema)]
    struct Both {
        names: Vec<Name>,
        count: Option<Count>,
        either: Either,
        container: Container,
    }
    #[derive(CustomResourceSchema)]
    struct Bridged(#[crd(schemars)] Both);
    let [mut bridged, mut derived] =
        [schema_for::<Bridged>(), schema_for::<Both>()].map(|schema| json!(schema.unwrap()));
    // A JSON Schema has no names for untagged variants, so no description says whose a field is.
    for schema in [&mut bridged, &mut derived] {
        for field in ["size", "port"] {
            schema["properties"]["either"]["properties"][field]["description"] = json!("");
        }
    }
    assert_eq!(bridged, derived);
}
