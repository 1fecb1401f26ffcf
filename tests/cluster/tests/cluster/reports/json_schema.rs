//! Helm's JSON Schema validator is the independent judge: it checks a schema against the
//! metaschema, and then values against the schema.

#[path = "../../../../json_schemas/cases.rs"]
mod cases;

use std::collections::BTreeMap;
use std::fs;

use cluster_tests::{cluster, corpus};
use crd_schema::{Crd, read_crds, read_objects};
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
#[cfg_attr(not(corpus), ignore = "CRD_CORPUS is not set")]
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
    assert_agreement(cases::encodings());
}

#[test]
fn derived_unions_get_the_servers_verdict() {
    assert_agreement(cases::unions());
}

#[track_caller]
fn assert_agreement((crd, objects): (Crd, Vec<Value>)) {
    let resource = cluster().install(&crd);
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
