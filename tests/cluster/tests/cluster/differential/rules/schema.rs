//! Random schemas for rules to be put on, with the CEL type of each node.

use std::collections::HashMap;

use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::differential::pick;

/// For each object type, its fields as a rule spells them, with their types.
pub type Objects = HashMap<String, Vec<(String, String)>>;

const NAMES: &[(&str, &str)] = &[
    ("a", "a"),
    ("b", "b"),
    ("name", "name"),
    ("key", "key"),
    ("type", "type"),
    ("max_count", "max_count"),
    ("x-y.z/w", "x__dash__y__dot__z__slash__w"),
    ("a__b", "a__underscores__b"),
    ("namespace", "__namespace__"),
    ("if", "if"),
];

/// Mostly sets `keyword`, to a size from tiny to large.
pub fn limit(rng: &mut Rng, schema: &mut Value, keyword: &str) {
    if rng.u8(..6) > 0 {
        let digits = *pick(rng, &[1, 1, 1, 2, 2, 2, 3, 4]);
        schema[keyword] = json!(rng.u32(..10_u32.pow(digits)));
    }
}

/// A schema and its type. The type is empty if CEL cannot see the node.
pub fn node(rng: &mut Rng, objects: &mut Objects, depth: u8) -> (Value, String) {
    let within =
        |prefix: &str, ty: String| if ty.is_empty() { ty } else { format!("{prefix}:{ty}") };
    match rng.u8(..10) {
        _ if depth == 0 => scalar(rng),
        0..3 => {
            let (items, ty) = node(rng, objects, depth - 1);
            let mut list = json!({ "type": "array", "items": items });
            limit(rng, &mut list, "maxItems");
            (list, within("list", ty))
        }
        3 => {
            let (values, ty) = node(rng, objects, depth - 1);
            let mut map = json!({ "type": "object", "additionalProperties": values });
            limit(rng, &mut map, "maxProperties");
            (map, within("map", ty))
        }
        4..7 => object(rng, objects, depth),
        _ => scalar(rng),
    }
}

pub fn object(rng: &mut Rng, objects: &mut Objects, depth: u8) -> (Value, String) {
    let (mut properties, mut required, mut fields) = (Map::new(), Vec::new(), Vec::new());
    let count = rng.usize(2..6);
    for (name, spelt) in rng.choose_multiple(NAMES, count) {
        let (mut schema, ty) = node(rng, objects, depth.saturating_sub(1));
        if rng.u8(..3) == 0 {
            required.push(*name);
        }
        if ty == "bool" && rng.bool() {
            schema["default"] = json!(true);
        }
        properties.insert(name.to_string(), schema);
        fields.push((spelt.to_string(), if ty.is_empty() { "dyn".to_owned() } else { ty }));
    }
    let mut schema = json!({ "type": "object", "properties": properties, "required": required });
    match rng.u8(..16) {
        0 => schema["x-kubernetes-preserve-unknown-fields"] = json!(true),
        1 => schema["nullable"] = json!(true),
        2 => {
            schema["x-kubernetes-embedded-resource"] = json!(true);
            declare_resource_fields(rng, &mut schema);
            fields.extend(resource_fields());
        }
        _ => {}
    }
    let ty = format!("object{}", objects.len());
    objects.insert(ty.clone(), fields);
    (schema, ty)
}

pub fn resource_fields() -> [(String, String); 3] {
    ["kind", "metadata.name", "metadata.generateName"]
        .map(|name| (name.to_owned(), "string".to_owned()))
}

/// Declares none, some or all of them.
pub fn declare_resource_fields(rng: &mut Rng, schema: &mut Value) {
    let text = json!({ "type": "string", "maxLength": rng.u8(..) });
    let declared = rng.u8(..3);
    if declared > 0 {
        schema["properties"]["metadata"] =
            json!({ "type": "object", "properties": { "name": text } });
    }
    if declared > 1 {
        schema["properties"]["metadata"]["properties"]["generateName"] = text.clone();
        schema["properties"]["apiVersion"] = text.clone();
        schema["properties"]["kind"] = text;
    }
    if rng.bool() {
        schema["required"] = json!(["kind", "metadata"]);
    }
}

fn scalar(rng: &mut Rng) -> (Value, String) {
    let text = |format: &str| json!({ "type": "string", "format": format });
    let (mut schema, ty) = match rng.u8(..40) {
        0..6 => (json!({ "type": "integer" }), "int"),
        6..8 => (json!({ "type": "number" }), "double"),
        8..11 => (json!({ "type": "boolean" }), "bool"),
        11..13 => (text("byte"), "bytes"),
        13..15 => (text("duration"), "duration"),
        15 => (text("date"), "timestamp"),
        16 => (text("date-time"), "timestamp"),
        17 => (text("datetime"), "string"),
        18..22 => (json!({ "x-kubernetes-int-or-string": true }), "dyn"),
        22 => (json!({ "x-kubernetes-preserve-unknown-fields": true }), ""),
        23..26 => {
            (json!({ "type": "string", "enum": ["Yes", "Nó", "Not by any means"] }), "string")
        }
        _ => (json!({ "type": "string" }), "string"),
    };
    if matches!(ty, "string" | "bytes" | "dyn")
        && (schema.get("enum").is_none() || rng.u8(..4) == 0)
    {
        limit(rng, &mut schema, "maxLength");
    }
    (schema, ty.to_owned())
}

/// Puts `inner` somewhere inside a new parent.
pub fn wrap(rng: &mut Rng, inner: Value) -> Value {
    let holder = |inner| json!({ "type": "object", "properties": { "inner": inner } });
    let (mut outer, keyword) = match rng.u8(..12) {
        0..2 => (json!({ "type": "array", "items": inner }), "maxItems"),
        2..4 => {
            let mut item = holder(inner);
            item["properties"]["id"] = json!({ "type": "string" });
            item["required"] = json!(["id"]);
            let list = json!({
                "type": "array",
                "items": item,
                "x-kubernetes-list-type": "map",
                "x-kubernetes-list-map-keys": ["id"],
            });
            (list, "maxItems")
        }
        4..6 => (json!({ "type": "object", "additionalProperties": inner }), "maxProperties"),
        6 => {
            let mut open = holder(inner);
            open["additionalProperties"] = json!(true);
            (open, "maxProperties")
        }
        7 => {
            let untyped = json!({ "x-kubernetes-preserve-unknown-fields": true, "properties": { "inner": inner } });
            (untyped, "maxProperties")
        }
        _ => (holder(inner), "maxProperties"),
    };
    limit(rng, &mut outer, keyword);
    outer
}
