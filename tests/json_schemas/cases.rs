//! CRDs with objects on which their JSON Schemas must give the server's verdict. The offline tests
//! judge them by boon and `Validator`, and the cluster tests by Helm and a server.

use crd_schema::{Crd, CustomResourceSchema, crd_for, read_crds};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

fn object(kind: &str, name: &str, mut fields: Value) -> Value {
    fields["apiVersion"] = json!("json-schema.example.com/v1");
    fields["kind"] = json!(kind);
    fields["metadata"]["name"] = json!(name);
    fields
}

pub fn encodings() -> (Crd, Vec<Value>) {
    let crd = read_crds(include_str!("encodings.yaml")).unwrap().remove(0);
    let texts = json!([
        "",
        "A",
        "a",
        "aGk=",
        "aGk",
        "2030-01-31",
        "2030-01-31T09:30:00Z",
        "2030-01-31T09:30:00",
        "1h30m",
        "010.0.0.1",
        "256.0.0.1",
        "2001:db8::1",
        "192.0.2.0/24",
        "A <a@b>",
        "/a",
        "123E4567E89B12D3A456426614174000",
        1,
    ]);
    let values = json!([
        null, true, 0, 1, 2, 1.5, "a", "A", "ab", [], [null], ["a", "a"], ["a", 1], {}, {"c": 1},
        {"a": null}, {"b": null}, {"a": "a"}, {"a": "b"}, {"b": 1}, {"a": {"c": 1}},
        {"a": "a", "b": 1}, {"a": "a", "b": 0}, {"a": "a", "b": null}, {"a": null, "b": 1},
        {"apiVersion": "v1", "kind": "A", "c": 1}, {"apiVersion": "v1", "kind": "A", "metadata": {"c": 1}},
    ]);
    let manifest = serde_json::to_value(&crd).unwrap();
    let root = &manifest["spec"]["versions"][0]["schema"]["openAPIV3Schema"];
    let mut objects = Vec::new();
    for (name, field) in root["properties"]["spec"]["properties"].as_object().unwrap() {
        let pool = if field["format"].is_string() { &texts } else { &values };
        let specs = pool.as_array().unwrap().iter().map(|value| json!({"spec": {name: value}}));
        objects.extend(specs.map(|fields| object("Sample", "a", fields)));
    }
    objects.extend([
        object("Sample", "Upper", json!({})),
        object("Sample", "far-too-long", json!({})),
        object("Sample", "a", json!({"extra": 1})),
        object("Sample", "a", json!({"status": {}})),
        object("Sample", "a", json!({"status": {"extra": 1}})),
        object("Sample", "a", json!({"metadata": {"labels": {"a": 1}}})),
        object("Sample", "a", json!({"metadata": {"lables": {}}})),
        object("Sample", "a", json!({"metadata": {"creationTimestamp": null, "labels": null}})),
    ]);
    (crd, objects)
}

pub fn unions() -> (Crd, Vec<Value>) {
    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    #[crd(group = "json-schema.example.com", version = "v1")]
    struct UnionSpec {
        tagged: Option<Tagged>,
        adjacent: Option<Adjacent>,
        mixed: Option<Vec<Mixed>>,
        untagged: Option<Untagged>,
        size: Option<Size>,
        group: Option<Group>,
        #[crd(allow_dangerous_types, exclusive_minimum = 0.5, maximum = 1.5)]
        load: Option<f32>,
    }
    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    #[serde(tag = "a", rename_all = "lowercase")]
    enum Tagged {
        A { b: u8 },
        B { c: Option<u8> },
    }
    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    #[serde(tag = "a", content = "b", rename_all = "lowercase")]
    enum Adjacent {
        A(u8),
        B(Vec<String>),
        C,
    }
    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Mixed {
        A,
        B(u8),
        C(String),
    }
    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Untagged {
        Flag(bool),
        Texts(Vec<String>),
        A { a: String },
        B { b: Option<u8>, c: u8 },
    }
    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Size {
        Count(std::num::NonZeroI8),
        Letter(char),
    }
    #[derive(CustomResourceSchema, Serialize, Deserialize)]
    #[crd(at_most_one_of(a, b), at_least_one_of(b, c))]
    struct Group {
        a: Option<String>,
        b: Option<u8>,
        c: Option<u8>,
    }

    let crd = crd_for::<UnionSpec>().unwrap();
    let values = json!([
        null, true, 0, 1, 0.5, 1.5, 256, "a", "ab", [], ["a"], {}, {"a": "a"}, {"a": "b"}, {"a": "c"},
        {"b": 1}, {"b": null}, {"c": 1}, {"c": "a"}, {"b": 1, "c": 1}, {"a": "a", "b": 1},
        {"a": "a", "b": null}, {"a": "a", "b": 256}, {"a": "b", "b": 1}, {"a": "b", "b": ["a"]},
        {"a": "b", "b": null}, {"a": "b", "c": 1}, {"a": "a", "b": 1, "c": null}, {"a": null, "c": 1},
    ]);
    let mut objects = Vec::new();
    for value in values.as_array().unwrap() {
        let specs = ["tagged", "adjacent", "untagged", "size", "group", "load"]
            .map(|field| json!({field: value}));
        let specs = specs.into_iter().chain([json!({"mixed": [value]})]);
        objects.extend(specs.map(|spec| object("Union", "a", json!({"spec": spec}))));
    }
    (crd, objects)
}
