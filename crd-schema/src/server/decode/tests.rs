use serde_json::{Value, json};

use crate::model::{Crd, MAX_DEPTH, skeleton};

/// With the names that reading fills in, so that it is written back the same.
fn manifest(schema: Value) -> Value {
    let names = json!({"spec": {"names": {"listKind": "CatList", "singular": "cat"}}});
    skeleton::patched(&skeleton::manifest("example.com", "Cat", schema), names)
}

fn faults(manifest: &Value) -> Vec<String> {
    let error = Crd::from_json(&manifest.to_string()).unwrap_err();
    let lines =
        error.diagnostics().iter().map(|it| format!("{} {}", it.code(), it.document_path()));
    lines.map(|line| line.replace("spec.versions[0].schema.openAPIV3Schema", "")).collect()
}

#[test]
fn what_is_read_is_written_back() {
    let written = manifest(json!({"type": "object", "properties": {"a": {
        "type": "array", "maxItems": 3, "default": [], "x-kubernetes-list-type": "set",
        "items": {"type": "number", "minimum": 0.5, "not": {"enum": [1, null]}},
        "x-kubernetes-validations": [{"rule": "true", "optionalOldSelf": false}],
    }}}));
    let mut from_cluster = written.clone();
    from_cluster["metadata"]["creationTimestamp"] = json!(null);
    from_cluster["spec"]["conversion"] = json!({"strategy": "None"});
    from_cluster["status"] = json!({"conditions": [], "storedVersions": ["v1"]});
    let crd = Crd::from_json(&from_cluster.to_string()).unwrap();
    assert_eq!(serde_json::to_value(&crd).unwrap(), written);
    assert_eq!(crd.stored_versions, ["v1"]);
}

#[test]
fn all_faults_come_at_once_each_at_its_key() {
    let mut manifest = manifest(json!({"type": "object", "properties": {
        "a": {"$ref": "#/a"},
        "b": {"type": "strnig", "maxlength": 1},
        "c": {"type": "array", "items": [{"type": "string"}], "uniqueItems": true},
        "d": {"allOf": [{"exclusiveMinimum": 0}], "x-kubernetes-validations": [{"rule": 1}]},
    }}));
    manifest["spec"]["scope"] = json!("cluster");
    assert_eq!(
        faults(&manifest),
        [
            "unknown-word spec.scope",
            "forbidden-key .properties.a.$ref",
            "unknown-key .properties.b.maxlength",
            "unknown-word .properties.b.type",
            "forbidden-key .properties.c.uniqueItems",
            "forbidden-key .properties.c.items",
            "wrong-json-type .properties.d.x-kubernetes-validations[0].rule",
            "wrong-json-type .properties.d.allOf[0].exclusiveMinimum",
        ]
    );
}

#[test]
fn an_unknown_key_that_the_server_overlooks_is_a_warning() {
    let manifest = manifest(json!({"items": {"maxlength": 1}}));
    let crd = Crd::from_json(&manifest.to_string()).unwrap();
    assert_eq!(crd.warnings()[0].help(), Some("did you mean `maxLength`?"));
}

#[test]
fn nesting_is_read_up_to_the_limit_and_refused_beyond() {
    let nested = |depth: usize| {
        let open = r#"{"type":"object","properties":{"a":"#.repeat(depth);
        let default = r#"{"a":"#.repeat(MAX_DEPTH) + "1" + &"}".repeat(MAX_DEPTH);
        let leaf =
            format!(r#"{{"x-kubernetes-preserve-unknown-fields":true,"default":{default}}}"#);
        let schema = open + &leaf + &"}}".repeat(depth);
        Crd::from_json(&manifest(json!("SCHEMA")).to_string().replace("\"SCHEMA\"", &schema))
    };
    let findings = nested(MAX_DEPTH).unwrap().check(crate::model::Release::default());
    assert!(findings.is_empty(), "{findings:?}");
    for depth in [MAX_DEPTH + 1, 100_000] {
        let error = nested(depth).unwrap_err().to_string();
        assert!(error.contains("levels deep"), "{error}");
    }
}

#[test]
fn a_list_that_is_written_otherwise_gets_its_way_out() {
    for (schema, words) in [
        (json!({"type": "string", "required": true}), "of the object that holds it"),
        (json!({"x-kubernetes-validations": {"rule": "true"}}), "write `- ` before each entry"),
    ] {
        let error = Crd::from_json(&manifest(schema).to_string()).unwrap_err();
        assert!(error.diagnostics().len() == 1 && error.to_string().contains(words), "{error}");
    }
}
