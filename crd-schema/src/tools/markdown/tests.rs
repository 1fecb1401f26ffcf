use serde_json::{Value, json};

use super::api_reference;
use crate::model::Crd;

fn page(fields: Value) -> String {
    let schema = json!({"openAPIV3Schema": {"type": "object", "properties": fields}});
    let version =
        |name, storage| json!({"name": name, "served": true, "storage": storage, "schema": schema});
    let manifest = json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "lamps.example.com"},
        "spec": {
            "group": "example.com",
            "names": {"kind": "Lamp", "plural": "lamps"},
            "scope": "Cluster",
            "versions": [version("v1", false), version("v2", true)],
        },
    });
    api_reference(&[Crd::from_json(&manifest.to_string()).unwrap()])
}

#[test]
fn an_object_stands_once_and_every_link_leads_somewhere() {
    let object = |field: &str| json!({"type": "object", "properties": {field: {"type": "string"}}});
    let page = page(json!({
        "a-b": object("x"),
        "a_b": object("y"),
        "list": {"type": "array", "items": object("x")},
    }));
    let headings: Vec<_> = page.lines().filter(|line| line.starts_with("##")).collect();
    assert_eq!(headings, ["## Lamp v2", "### Object with `x`", "### `a_b`", "## Lamp v1"]);
    assert!(page.contains("| `list` | list of [objects](#lamp-v2-a-b) |"), "{page}");
    for link in page.split("](#").skip(1) {
        let anchor = format!("<a id=\"{}\">", link.split(')').next().unwrap());
        assert_eq!(page.matches(&anchor).count(), 1, "{anchor}");
    }
}

#[test]
fn limits_and_rules_are_in_plain_words() {
    let page = page(json!({"ports": {
        "description": "Where it listens.",
        "type": "array",
        "maxItems": 1,
        "default": [80],
        "x-kubernetes-list-type": "set",
        "items": {"type": "integer", "minimum": 0, "exclusiveMinimum": true},
        "x-kubernetes-validations": [{"rule": "self == oldSelf"}],
    }}));
    let row = "| `ports` | list of integers | Where it listens.<ul><li>Default: `[80]`</li>\
        <li>At most 1 item</li><li>No item twice</li><li>Rule: cannot be changed</li>\
        <li>Each item is more than 0</li></ul>\
        <details><summary>The rules in CEL</summary>`self == oldSelf`</details> |";
    assert!(page.contains(row), "{page}");
}

#[test]
fn no_text_of_a_user_ends_a_cell_or_opens_a_tag() {
    let text = "a|b <script> `c {{ d }}\n# e";
    let field = json!({
        "type": "string", "title": text, "description": text, "format": text, "pattern": text,
        "default": text, "example": text, "enum": [text], "externalDocs": {"url": text},
        "x-kubernetes-validations": [{"rule": text, "message": text}],
    });
    let object = json!({"type": "object", "description": text, "properties": {text: field}, "not": {"required": [text]}});
    let page = page(json!({text: {"type": "array", "items": object}}));
    assert!(!page.contains("<script") && !page.contains("{{") && !page.contains("\n# e"), "{page}");
    for line in page.lines() {
        assert_eq!(line.matches('|').count(), if line.starts_with('|') { 4 } else { 0 }, "{line}");
    }
}
