//! Helm's JSON Schema validator is the independent judge: it checks a schema against the
//! metaschema, and then values against the schema.

use std::collections::BTreeMap;
use std::fs;

use cluster_tests::{Resource, cluster, corpus};
use crd_schema::{Crd, CustomResourceSchema, crd_for, read_crds, read_objects};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Chart;

/// Whether the named schema accepts each object, from one run of Helm.
fn accepted(schemas: &BTreeMap<String, String>, cases: &[(&str, Value)]) -> Vec<bool> {
    let position = |file: &str| schemas.keys().position(|known| known == file).expect(file);
    let definitions = schemas.values().enumerate().map(|(position, schema)| {
        (position.to_string(), serde_json::from_str::<Value>(schema).unwrap())
    });
    let each =
        cases.iter().map(|(file, _)| json!({"$ref": format!("#/definitions/{}", position(file))}));
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "definitions": Value::from_iter(definitions),
        // Inside a list, Helm leaves nulls alone.
        "properties": {"cases": {"items": Value::from_iter(each)}},
    });
    let values = json!({"cases": Value::from_iter(cases.iter().map(|(_, object)| object.clone()))});
    let chart = Chart::new(&[("values.yaml", ""), ("values.schema.json", &schema.to_string())]);
    let run = chart.render(&values.to_string());
    assert!(run.success || run.stderr.contains("at '/cases/"), "{run:#?}");
    let blamed =
        |case| ["'", "/"].iter().any(|end| run.stderr.contains(&format!("at '/cases/{case}{end}")));
    (0..cases.len()).map(|case| !blamed(case)).collect()
}

#[test]
fn corpus_objects_get_the_servers_verdict_unless_a_rule_or_list_key_decides() {
    let verdicts = fs::read_to_string(corpus().join("verdicts.tsv")).unwrap();
    let (mut schemas, mut objects, mut rows) = (BTreeMap::new(), Vec::new(), Vec::new());
    for row in verdicts.lines().map(|line| line.split('\t').collect::<Vec<_>>()) {
        let (file, position) = row[0].split_once('#').unwrap_or((row[0], "1"));
        let content = fs::read(corpus().join(file)).unwrap();
        if file.starts_with("objects/") {
            let object =
                read_objects(content).unwrap().remove(position.parse::<usize>().unwrap() - 1);
            let (group, version) = object["apiVersion"].as_str().unwrap().split_once('/').unwrap();
            let kind = object["kind"].as_str().unwrap().to_lowercase();
            objects.push((format!("{group}/{kind}_{version}.json"), object));
            rows.push(row);
        } else if file.starts_with("crds/") && row[1] == "accepted" {
            schemas.extend(read_crds(content).unwrap()[0].to_json_schemas());
        }
    }
    let cases: Vec<_> = objects.iter().map(|(file, object)| (&**file, object.clone())).collect();
    let ours = accepted(&schemas, &cases);
    assert!(ours.contains(&true) && ours.contains(&false));
    for ((row, (file, _)), ours) in rows.iter().zip(&cases).zip(ours) {
        // The schema lists the messages of the rules that it cannot check.
        let rule = ["\"object\": ", "\"array\": "].iter().find_map(|lead| row[2].split_once(lead));
        let by_rule = rule.is_some_and(|(_, message)| schemas[*file].contains(message));
        let by_key = row[2].contains("Duplicate value: {");
        assert!(ours == (row[1] == "accepted") || (ours && (by_rule || by_key)), "{row:?}");
    }
}

#[test]
fn each_encoding_gets_the_servers_verdict() {
    let crd = read_crds(include_str!("encodings.yaml")).unwrap().remove(0);
    let samples = cluster().install(&crd);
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
        objects.extend(specs.map(|fields| samples.object("a", fields)));
    }
    objects.extend([
        samples.object("Upper", json!({})),
        samples.object("far-too-long", json!({})),
        samples.object("a", json!({"extra": 1})),
        samples.object("a", json!({"status": {}})),
        samples.object("a", json!({"status": {"extra": 1}})),
        samples.object("a", json!({"metadata": {"labels": {"a": 1}}})),
        samples.object("a", json!({"metadata": {"lables": {}}})),
        samples.object("a", json!({"metadata": {"creationTimestamp": null, "labels": null}})),
    ]);
    assert_agreement(&crd, &samples, objects);
}

#[test]
fn derived_unions_get_the_servers_verdict() {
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
    let unions = cluster().install(&crd);
    let values = json!([
        null, true, 0, 1, 0.5, 1.5, 256, "a", "ab", [], ["a"], {}, {"a": "a"}, {"a": "b"}, {"a": "c"},
        {"b": 1}, {"b": null}, {"c": 1}, {"c": "a"}, {"b": 1, "c": 1}, {"a": "a", "b": 1},
        {"a": "a", "b": null}, {"a": "a", "b": 256}, {"a": "b", "b": 1}, {"a": "b", "b": ["a"]},
        {"a": "b", "b": null}, {"a": "b", "c": 1}, {"a": "a", "b": 1, "c": null}, {"a": null, "c": 1},
    ]);
    let mut objects = Vec::new();
    for value in values.as_array().unwrap() {
        let specs = ["tagged", "adjacent", "untagged", "size", "group", "load"]
            .map(|it| json!({it: value}));
        let specs = specs.into_iter().chain([json!({"mixed": [value]})]);
        objects.extend(specs.map(|spec| unions.object("a", json!({"spec": spec}))));
    }
    assert_agreement(&crd, &unions, objects);
}

#[track_caller]
fn assert_agreement(crd: &Crd, resource: &Resource<'_>, objects: Vec<Value>) {
    let schemas = crd.to_json_schemas();
    let file = schemas.keys().next().unwrap();
    let cases: Vec<_> = objects.into_iter().map(|object| (&**file, object)).collect();
    let verdicts = accepted(&schemas, &cases);
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
    let path = format!("{}?dryRun=All&fieldValidation=Strict", resource.path());
    let mut disagreements = String::new();
    for ((_, object), ours) in cases.iter().zip(verdicts) {
        let reply = cluster().send("POST", &path, "application/json", &object.to_string());
        if reply.is_ok() != ours {
            disagreements += &format!("{object}: {}\n", reply.message());
        }
    }
    assert!(disagreements.is_empty(), "{disagreements}");
}
