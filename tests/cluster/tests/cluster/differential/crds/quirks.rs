//! Verdicts that random edits reach too seldom for a short run.

use serde_json::{Value, json};

use super::{judge, with_spec};

#[track_caller]
fn assert_agreed(manifest: &Value) {
    let case = judge(manifest, String::new());
    assert_eq!(
        case.ours.is_ok(),
        case.server.is_ok(),
        "{manifest}\n{:?}\n{:?}",
        case.ours,
        case.server
    );
}

#[test]
fn rare_schemas_get_the_servers_verdict() {
    let rules = json!([{"rule": "true"}]);
    let int_or_string = |key: &str, empty: Value| json!({"x-kubernetes-int-or-string": true, "anyOf": [{"type": "integer", key: empty}, {"type": "string"}]});
    for spec in [
        int_or_string("properties", json!({})),
        int_or_string("required", json!([])),
        int_or_string("enum", json!([])),
        int_or_string("x-kubernetes-validations", json!([])),
        json!({"type": "object", "dependencies": {}}),
        json!({"type": "object", "not": {"additionalProperties": false}}),
        json!({"type": "object", "not": {"additionalProperties": true}}),
        json!({"type": "string", "format": "k8s-short-name", "default": "A"}),
        json!({"type": "string", "pattern": r"\p{Letter}"}),
        json!({"type": "string", "pattern": r"\p{Old_Italic}"}),
        json!({"type": "string", "pattern": "(".repeat(999) + "a" + &")".repeat(999)}),
        json!({"type": "string", "pattern": "(".repeat(1000) + "a" + &")".repeat(1000)}),
        json!({
            "type": "string", "x-kubernetes-validations": rules,
            "items": {"type": "string", "x-kubernetes-validations": rules},
        }),
    ] {
        assert_agreed(&with_spec(spec));
    }
}

#[test]
fn versions_with_one_schema_get_the_servers_verdict() {
    let root = "/schema/openAPIV3Schema";
    for (holder, key, value) in [
        ("", "selectableFields", json!([{"jsonPath": ".spec"}])),
        (root, "dependencies", json!({})),
        (root, "allOf", json!([])),
        (root, "properties", json!({"metadata": {"type": "object", "required": []}})),
        (root, "properties", json!({"metadata": {"type": "object", "properties": {}}})),
    ] {
        for edited in [&[0][..], &[1], &[0, 1]] {
            let mut crd = with_spec(json!({"type": "string"}));
            let mut second = crd["spec"]["versions"][0].clone();
            second["name"] = json!("v2");
            second["storage"] = json!(false);
            second["subresources"] = json!({"status": {}});
            crd["spec"]["versions"].as_array_mut().unwrap().push(second);
            for index in edited {
                crd["spec"]["versions"][index].pointer_mut(holder).unwrap()[key] = value.clone();
            }
            assert_agreed(&crd);
        }
    }
}
