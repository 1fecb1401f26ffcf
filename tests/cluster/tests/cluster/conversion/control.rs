//! A resource with one version that has the fields of both, and what an old write means for it.

use crd_schema::CustomResourceSchema;
use serde_json::{Value, json};

use super::relay::new;
use super::writes::{Verb, Write};

#[derive(CustomResourceSchema)]
#[crd(group = "control.example.com", version = "v1", kind = "Relay", status = new::Status)]
#[crd(scale(spec_path = ".spec.replicas", status_path = ".status.replicas"))]
#[expect(dead_code, reason = "it is only described")]
pub struct Control {
    #[serde(flatten)]
    spec: new::Spec,
    debug: Option<bool>,
}

/// `current` is the control's spec. An old client cannot mean to change what it cannot see, so that
/// is carried over wherever the write would replace it.
pub fn translated(write: &Write, current: &Value) -> Write {
    if !write.is_old {
        return write.clone();
    }
    let carry = |mut item: Value, earlier: Option<&Value>, key: &str| {
        earlier.and_then(|earlier| earlier.get(key)).inspect(|value| item[key] = (*value).clone());
        item
    };
    let merged = |earlier| Some(earlier).filter(|_| write.verb != Verb::Apply);
    let item_with = |list: &str, key: &str, value: &Value| {
        current[list].as_array()?.iter().find(|item| item[key] == *value)
    };
    let fields = write.fields.iter().filter_map(|(name, value)| {
        let items = value.as_array().into_iter().flatten();
        let (source, ratio) = (&current["source"], current["load"].as_f64());
        let value = match name.as_str() {
            "source" if value.is_null() && source["type"] == "Bucket" => return None,
            _ if value.is_null() => Value::Null,
            "ratio" if ratio.map(|it| it as f32) == value.as_f64().map(|it| it as f32) => {
                ratio.into()
            }
            "bind" => {
                let (ip, port) = value.as_str()?.split_once(':')?;
                json!({"ip": ip, "port": port.parse::<u16>().ok()})
            }
            "backends" => items
                .map(|it| {
                    carry(
                        it.clone(),
                        item_with(name, "name", &it["name"]).and_then(merged),
                        "weight",
                    )
                })
                .collect(),
            "routes" => items
                .map(|it| carry(json!({ "path": it }), item_with(name, "path", it), "rewrite"))
                .collect(),
            "limits" => (value.as_object()?.iter())
                .map(|(key, it)| {
                    (key, carry(json!({ "value": it }), merged(&current[name][key]), "unit"))
                })
                .collect(),
            "source" => match value.get("git") {
                Some(git) => {
                    carry(json!({"type": "Git", "url": git["url"]}), Some(source), "branch")
                }
                None => json!({"type": "Image", "name": value["image"]}),
            },
            _ => value.clone(),
        };
        Some((new_name(name).to_owned(), value))
    });
    Write { fields: fields.collect(), ..write.clone() }
}

pub fn new_name(field: &str) -> &str {
    match field {
        "host" => "address",
        "size" | "running" => "replicas",
        "ratio" => "load",
        "zones" => "regions",
        same => same,
    }
}
