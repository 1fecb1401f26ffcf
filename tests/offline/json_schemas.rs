//! Exported JSON Schemas, run by an independent validator, give the verdicts of `Validator`.

#[path = "../json_schemas/cases.rs"]
mod cases;

use std::collections::BTreeMap;

use crd_schema::{Crd, CustomResourceSchema, Release, Validator, helm_schema_for};
use serde_json::{Value, json};

/// Panics unless the schema meets its metaschema.
#[track_caller]
fn compiled(schema: &str) -> impl Fn(&Value) -> bool + use<> {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("urn:schema", serde_json::from_str(schema).unwrap()).unwrap();
    let index = compiler.compile("urn:schema", &mut schemas).unwrap();
    move |value| schemas.validate(value, index).is_ok()
}

#[track_caller]
fn assert_agreement((crd, objects): (Crd, Vec<Value>)) {
    let accepts = compiled(crd.to_json_schemas().values().next().unwrap());
    let validator = Validator::new(&crd, Release::default()).unwrap();
    assert!(objects.iter().any(&accepts) && !objects.iter().all(&accepts));
    let mut disagreements = String::new();
    for object in &objects {
        let verdict = validator.create(object);
        if verdict.is_ok() != accepts(object) {
            disagreements += &format!("{object}: {verdict:?}\n");
        }
    }
    assert!(disagreements.is_empty(), "{disagreements}");
}

#[test]
fn each_encoding_gets_the_validators_verdict() {
    assert_agreement(cases::encodings());
}

#[test]
#[cfg_attr(not(feature = "cel"), ignore = "a rule holds the bound with a fraction")]
fn derived_unions_get_the_validators_verdict() {
    assert_agreement(cases::unions());
}

#[test]
fn a_charts_schema_checks_types_limits_and_groups() {
    #[derive(CustomResourceSchema)]
    #[crd(exactly_one_of(host, socket))]
    #[expect(dead_code, reason = "it is only described")]
    struct Values {
        tag: String,
        host: Option<String>,
        socket: Option<String>,
        #[crd(allow_dangerous_types, exclusive_minimum = 0.5)]
        load: Option<f64>,
        #[serde(default)]
        labels: BTreeMap<String, String>,
    }
    let accepts = compiled(&helm_schema_for::<Values>().unwrap().to_string());
    let with = |key: &str, value: Value| json!({ "tag": "a", "host": "b", key: value });
    for (key, accepted, refused) in [
        ("tag", json!("1"), json!(1)),
        ("host", json!("c"), json!(null)),
        ("socket", json!(null), json!("c")),
        ("load", json!(0.6), json!(0.5)),
        ("labels", json!({"a": "b"}), json!({"a": 1})),
    ] {
        assert!(accepts(&with(key, accepted)) && !accepts(&with(key, refused)), "{key}");
    }
    assert!(accepts(&with("global", json!({"a": 1}))) && !accepts(&with("tga", json!("a"))));
}
