//! Conversions that sort items, change their keys, or join their fields.

use std::collections::BTreeMap;

use crd_schema::{Bundle, ConversionWebhook, CustomResourceSchema};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(CustomResourceSchema, Serialize, Deserialize)]
#[crd(group = "example.com", version = "v1alpha1", kind = "Gate")]
struct Old {
    #[serde(default)]
    width: u8,
    #[serde(default)]
    ports: BTreeMap<String, String>,
    #[serde(default)]
    env: BTreeMap<String, String>,
}

#[derive(CustomResourceSchema, Serialize, Deserialize)]
#[crd(group = "example.com", version = "v1", kind = "Gate", storage)]
struct New {
    width: u8,
    banner: Option<String>,
    #[serde(default)]
    #[crd(list_map_key = "zone", list_map_key = "name", list_map_key = "protocol")]
    ports: Vec<Port>,
    #[serde(default)]
    env: Vec<Variable>,
}

#[derive(CustomResourceSchema, Serialize, Deserialize)]
struct Port {
    zone: String,
    name: String,
    protocol: String,
    host: String,
    number: u16,
    token: Option<String>,
}

#[derive(CustomResourceSchema, Serialize, Deserialize)]
struct Variable {
    name: String,
    value: String,
    secret: Option<bool>,
}

impl From<Old> for New {
    fn from(old: Old) -> Self {
        let port = |(name, target): (String, String)| {
            let (host, number) = target.rsplit_once(':').unwrap_or((&target, ""));
            let (host, number) = (host.to_owned(), number.parse().unwrap_or(80));
            Port { zone: "z".into(), name, protocol: "TCP".into(), host, number, token: None }
        };
        let variable = |(name, value)| Variable { name, value, secret: None };
        let (ports, env) = (old.ports.into_iter().map(port), old.env.into_iter().map(variable));
        Self { width: old.width, banner: None, ports: ports.collect(), env: env.collect() }
    }
}

impl From<New> for Old {
    fn from(new: New) -> Self {
        let ports = new.ports.into_iter().map(|it| (it.name, format!("{}:{}", it.host, it.number)));
        let env = new.env.into_iter().map(|it| (it.name, it.value));
        Self { width: new.width, ports: ports.collect(), env: env.collect() }
    }
}

/// The spec in the old version, and in the new one after this merge patch to the old.
fn edited(spec: Value, patch: Value) -> [Value; 2] {
    let bundle = Bundle::new().resource::<Old>().resource::<New>().convert::<Old, New>();
    let converter = bundle.conversion(ConversionWebhook::service("a", "b")).converter().unwrap();
    let new = json!({"apiVersion": "example.com/v1", "kind": "Gate", "spec": spec});
    let old = json!(converter.convert(&new, "v1alpha1").unwrap());
    let new = converter.convert(&crate::skeleton::patched(&old, json!({ "spec": patch })), "v1");
    [old["spec"].clone(), json!(new.unwrap())["spec"].take()]
}

#[test]
fn an_item_whose_key_is_partly_hidden_keeps_its_own_fields() {
    let port = |name, host| json!({"zone": "z", "name": name, "protocol": "UDP", "host": host, "number": 1, "token": name});
    let spec = json!({"width": 1, "env": [], "ports": [port("b", "h"), port("a", "h")]});
    let [_, new] = edited(spec.clone(), json!({"ports": {"b": null}}));
    assert_eq!(new["ports"], json!([port("a", "h")]));
    let [_, new] = edited(spec, json!({"ports": {"b": "i:1"}}));
    assert_eq!(new["ports"], json!([port("b", "i"), port("a", "h")]));
}

#[test]
fn items_that_the_conversion_sorts_keep_their_own_fields() {
    let variable = |name| json!({"name": name, "value": "v", "secret": true});
    let spec =
        json!({"width": 1, "ports": [], "env": [variable("c"), variable("a"), variable("b")]});
    let [_, new] = edited(spec, json!({"env": {"b": "w"}}));
    assert_eq!(new["env"], json!([variable("c"), variable("a"), {"name": "b", "value": "w"}]));
}

#[test]
fn a_partial_object_keeps_its_hidden_field_where_only_one_version_has_a_default() {
    assert_eq!(edited(json!({"banner": "b"}), json!({})), [json!({}), json!({"banner": "b"})]);
}

#[test]
fn of_many_partial_items_only_the_joined_fields_keep_their_padding() {
    let port =
        |index| json!({"zone": "z", "name": format!("p{index}"), "protocol": "TCP", "host": "h"});
    let spec = json!({"ports": Vec::from_iter((0..500).map(port))});
    let [old, new] = edited(spec.clone(), json!({}));
    assert_eq!(Vec::from_iter(old.as_object().unwrap().keys()), ["ports"]);
    assert_eq!((old["ports"].as_object().unwrap().len(), new), (500, spec));
}
