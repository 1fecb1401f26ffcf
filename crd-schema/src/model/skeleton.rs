//! The smallest valid CRD, for tests to build on. The test packages include this file too.

#![allow(dead_code, reason = "each test binary uses a part")]

use serde_json::{Value, json};

/// A namespaced CRD with one version, `v1`. Its plural is the kind in lower case, with an `s`.
pub fn manifest(group: &str, kind: &str, root: Value) -> Value {
    let plural = kind.to_lowercase() + "s";
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": { "name": format!("{plural}.{group}") },
        "spec": {
            "group": group,
            "names": { "kind": kind, "plural": plural },
            "scope": "Namespaced",
            "versions": [version("v1", true, root)],
        },
    })
}

/// A served version.
pub fn version(name: &str, storage: bool, root: Value) -> Value {
    json!({ "name": name, "served": true, "storage": storage, "schema": { "openAPIV3Schema": root } })
}

/// A root schema whose only field is `spec`.
pub fn root_with_spec(spec: Value) -> Value {
    json!({ "type": "object", "properties": { "spec": spec } })
}

/// `base` after a JSON merge patch: objects merge at every depth, and null removes a key.
pub fn patched(base: &Value, patch: Value) -> Value {
    let (Some(entries), Value::Object(changes)) = (base.as_object(), &patch) else { return patch };
    let mut merged = entries.clone();
    for (key, value) in changes {
        match value {
            Value::Null => merged.remove(key),
            _ => merged.insert(key.clone(), patched(&base[key], value.clone())),
        };
    }
    merged.into()
}
