//! A text as a CEL rule: parsed, printed, checked and evaluated.

#![no_main]

use crd_schema::{Crd, Release, Validator};
use serde_json::{Value, json};

libfuzzer_sys::fuzz_target!(|rule: &str| {
    crd_schema::fuzzing::cel_prints_what_it_parsed(rule);
    let crd = Crd::from_json(&crd_with(rule).to_string()).unwrap();
    let target = Release::v1(if rule.len().is_multiple_of(2) { 30 } else { 35 });
    crd.check(target);
    // The validator does not check types first, so it also meets the rules that `check` refuses.
    let _ = Validator::new(&crd, target).unwrap().update(&object(1), &object(-2));
});

/// The fields are those of the differential tests, whose rules are the seeds.
fn crd_with(rule: &str) -> Value {
    let text = json!({ "type": "string", "maxLength": 10 });
    let record = json!({ "type": "object", "properties": { "a": text, "s": text } });
    let spec = json!({
        "type": "object",
        "properties": {
            "s": text,
            "t": { "type": "string" },
            "i": { "type": "integer" },
            "b": { "type": "boolean" },
            "d": { "type": "string", "format": "date-time" },
            "x": { "x-kubernetes-int-or-string": true },
            "l": { "type": "array", "items": text, "x-kubernetes-list-type": "set" },
            "li": { "type": "array", "items": { "type": "integer" }, "maxItems": 7 },
            "ll": { "type": "array", "items": record },
            "m": { "type": "object", "additionalProperties": text },
            "o": record,
        },
        "x-kubernetes-validations": [{ "rule": rule, "message": "no" }],
    });
    let schema = json!({ "openAPIV3Schema": { "type": "object", "properties": { "spec": spec } } });
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": { "name": "cats.example.com" },
        "spec": {
            "group": "example.com",
            "names": { "kind": "Cat", "plural": "cats" },
            "scope": "Cluster",
            "versions": [{ "name": "v1", "served": true, "storage": true, "schema": schema }],
        },
    })
}

fn object(number: i64) -> Value {
    json!({
        "apiVersion": "example.com/v1",
        "kind": "Cat",
        "metadata": { "name": "tom" },
        "spec": {
            "s": "aé🐱",
            "t": "10.0.0.1",
            "i": number,
            "b": true,
            "d": "2030-01-31T12:00:00+01:00",
            "x": "5%",
            "l": ["a", ""],
            "li": [0, number, i64::MAX, i64::MIN],
            "ll": [{ "s": "a" }, {}],
            "m": { "a": "b" },
            "o": { "a": "c" },
        },
    })
}
