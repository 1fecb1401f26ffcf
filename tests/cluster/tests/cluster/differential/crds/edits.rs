//! The edits. Each gives a line that says what it did.

use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::differential::patterns::random_pattern;
use crate::differential::pick;

const LIMITS: [&str; 5] = ["maxLength", "maxItems", "maxProperties", "minimum", "maximum"];
const RULES: &str = "x-kubernetes-validations";
const JUNCTORS: [&str; 3] = ["allOf", "anyOf", "oneOf"];

/// The JSON pointer of every schema node, each version's root first.
pub fn schema_nodes(crd: &Value) -> Vec<String> {
    fn collect(node: &Value, pointer: String, found: &mut Vec<String>) {
        if !node.is_object() {
            return;
        }
        found.push(pointer.clone());
        for (name, child) in node["properties"].as_object().into_iter().flatten() {
            collect(child, format!("{pointer}/properties/{}", escape(name)), found);
        }
        for key in ["items", "additionalProperties", "not"] {
            collect(&node[key], format!("{pointer}/{key}"), found);
        }
        for key in JUNCTORS {
            for (index, arm) in node[key].as_array().into_iter().flatten().enumerate() {
                collect(arm, format!("{pointer}/{key}/{index}"), found);
            }
        }
    }
    let mut found = Vec::new();
    for (index, version) in crd["spec"]["versions"].as_array().into_iter().flatten().enumerate() {
        let pointer = format!("/spec/versions/{index}/schema/openAPIV3Schema");
        collect(&version["schema"]["openAPIV3Schema"], pointer, &mut found);
    }
    found
}

fn escape(key: &str) -> String {
    key.replace('~', "~0").replace('/', "~1")
}

fn pick_from<'a>(rng: &mut Rng, list: &'a Value) -> &'a Value {
    pick(rng, list.as_array().expect("a list in choices.yaml"))
}

fn pick_entry<'a>(rng: &mut Rng, map: &'a Value) -> Option<(&'a String, &'a Value)> {
    rng.choice(map.as_object()?)
}

pub struct Editor {
    choices: Value,
}

impl Editor {
    pub fn new() -> Self {
        Self { choices: crd_schema::read_objects(include_str!("choices.yaml")).unwrap().remove(0) }
    }

    /// Edits in a schema stay at or below the node `focus`, so that they meet.
    pub fn edit(&self, rng: &mut Rng, crd: &mut Value, focus: &str) -> String {
        loop {
            let done = match rng.u8(..20) {
                0..3 => self.setting(rng, crd),
                3 => path_into_schema(rng, crd),
                4 => self.any_value(rng, crd),
                _ => self.in_schema(rng, crd, focus),
            };
            if let Some(done) = done {
                return done;
            }
        }
    }

    /// Sets something outside the schemas.
    fn setting(&self, rng: &mut Rng, crd: &mut Value) -> Option<String> {
        let (path, values) = pick_entry(rng, &self.choices["settings"])?;
        let mut value = pick_from(rng, values).clone();
        // A number of letters, for the limits on length.
        if let Some(count) = value["letters"].as_u64() {
            value = json!("a".repeat(count as usize));
        }
        let (holder, key) = path.rsplit_once('/')?;
        let version = rng.usize(..crd["spec"]["versions"].as_array()?.len().max(1));
        let holder = holder.replace('*', &version.to_string());
        crd.pointer_mut(&holder)?.as_object_mut()?.insert(key.to_owned(), value.clone());
        if matches!(key, "group" | "plural") {
            let parts = [&crd["spec"]["names"]["plural"], &crd["spec"]["group"]];
            let name = parts.map(|part| part.as_str().unwrap_or_default()).join(".");
            crd["metadata"].as_object_mut()?.insert("name".into(), json!(name));
        }
        Some(format!("{holder}/{key} = {value}"))
    }

    /// Puts a value of any JSON type anywhere in `spec`.
    fn any_value(&self, rng: &mut Rng, crd: &mut Value) -> Option<String> {
        let mut pointer = "/spec".to_owned();
        for _ in 0..rng.u8(1..12) {
            pointer = match crd.pointer(&pointer)? {
                Value::Array(items) => format!("{pointer}/{}", rng.choice(0..items.len())?),
                Value::Object(entries) => format!("{pointer}/{}", escape(rng.choice(entries)?.0)),
                _ => break,
            };
        }
        let value = pick_from(rng, &self.choices["values"]);
        *crd.pointer_mut(&pointer)? = value.clone();
        Some(format!("{pointer} = {value}"))
    }

    fn in_schema(&self, rng: &mut Rng, crd: &mut Value, focus: &str) -> Option<String> {
        let mut nodes = schema_nodes(crd);
        nodes.retain(|node| node.starts_with(focus));
        let pointer = if rng.u8(..12) == 0 { nodes.first()? } else { rng.choice(&nodes)? };
        let node = crd.pointer_mut(pointer)?;
        let (key, value) = match rng.u8(..24) {
            0..3 => (pick_entry(rng, node)?.0.clone(), Value::Null),
            3..6 => changed_limit(rng, node)?,
            6..12 => self.keyword(rng),
            12..16 => ("default".into(), self.value_for(rng, node, 0)),
            16 => ("pattern".into(), json!(random_pattern(rng))),
            17..19 => self.junctor(rng, node),
            19..21 => (RULES.into(), self.corrupted_rules(rng, node)?),
            21 => (RULES.into(), json!([pick_from(rng, &self.choices["rules"])])),
            _ => {
                let name = pick_from(rng, &self.choices["names"]).as_str()?;
                let schema = pick_from(rng, &self.choices["schemas"]);
                node.get_mut("properties")?.as_object_mut()?.insert(name.into(), schema.clone());
                return Some(format!("{pointer}/properties/{name} = {schema}"));
            }
        };
        let done = format!("{pointer}/{key} = {value}");
        match value {
            Value::Null => node.as_object_mut()?.remove(&key),
            _ => node.as_object_mut()?.insert(key, value),
        };
        Some(done)
    }

    fn keyword(&self, rng: &mut Rng) -> (String, Value) {
        let (key, values) = pick_entry(rng, &self.choices["keywords"]).expect("some keywords");
        (key.clone(), pick_from(rng, values).clone())
    }

    fn junctor(&self, rng: &mut Rng, node: &Value) -> (String, Value) {
        let mut arm = Value::Object(Map::from_iter([self.keyword(rng)]));
        for _ in 0..rng.u8(..3) {
            let name = pick_entry(rng, &node["properties"]).map_or("other", |(name, _)| name);
            arm = match rng.u8(..5) {
                0 => json!({"items": arm}),
                1 => json!({"not": arm}),
                2 => json!({*pick(rng, &JUNCTORS): [arm]}),
                _ => json!({"properties": {name: arm}}),
            };
        }
        if rng.u8(..4) == 0 {
            ("not".into(), arm)
        } else {
            (pick(rng, &JUNCTORS).to_string(), json!([arm]))
        }
    }

    /// A value that mostly has the node's shape.
    fn value_for(&self, rng: &mut Rng, node: &Value, depth: u8) -> Value {
        let known =
            node["enum"].as_array().and_then(|values| rng.choice(values)).or(node.get("default"));
        let kind = match node["type"].as_str() {
            _ if rng.u8(..15) == 0 || depth > 4 => "values",
            _ if known.is_some() && rng.u8(..4) > 0 => return known.cloned().unwrap_or_default(),
            Some("boolean") => return json!(rng.bool()),
            Some("string") => "strings",
            Some("integer" | "number") => "numbers",
            Some("array") => {
                return (0..rng.u8(..3))
                    .map(|_| self.value_for(rng, &node["items"], depth + 1))
                    .collect();
            }
            Some("object") => return self.object_for(rng, node, depth),
            _ => "values",
        };
        pick_from(rng, &self.choices[kind]).clone()
    }

    fn object_for(&self, rng: &mut Rng, node: &Value, depth: u8) -> Value {
        let mut object = match node["x-kubernetes-embedded-resource"] == true {
            true => pick_from(rng, &self.choices["resources"]).clone(),
            false => json!({}),
        };
        for (name, field) in node["properties"].as_object().into_iter().flatten() {
            let required =
                node["required"].as_array().is_some_and(|all| all.contains(&json!(name)));
            if rng.u8(..12) < if required { 11 } else { 2 } {
                object[name] = self.value_for(rng, field, depth + 1);
            }
        }
        if rng.u8(..12) < if node["additionalProperties"].is_null() { 1 } else { 8 } {
            object["other"] = self.value_for(rng, &node["additionalProperties"], depth + 1);
        }
        object
    }

    fn corrupted_rules(&self, rng: &mut Rng, node: &Value) -> Option<Value> {
        let mut rules = node[RULES].as_array()?.clone();
        let rule = rng.choice(&mut rules)?.as_object_mut()?;
        if rng.bool() {
            let (key, values) = pick_entry(rng, &self.choices["ruleSettings"])?;
            rule.insert(key.clone(), pick_from(rng, values).clone());
        } else {
            let mut text: Vec<char> = rule.get("rule")?.as_str()?.chars().collect();
            let start = rng.choice(0..text.len())?;
            let end = text.len().min(start + rng.usize(..3));
            text.splice(
                start..end,
                pick(rng, &["", "", " ", "!", "x", "1", ".", "(", "-", "\n"]).chars(),
            );
            rule.insert("rule".into(), json!(String::from_iter(text)));
        }
        Some(rules.into())
    }
}

/// Drops a limit, or moves it by up to six powers of ten.
fn changed_limit(rng: &mut Rng, node: &Value) -> Option<(String, Value)> {
    let key = *pick(rng, &LIMITS);
    let limit = node[key].as_i64()?;
    let changed = match rng.u8(..4) {
        0 => Value::Null,
        1 => json!(limit / rng.i64(2..50)),
        _ => json!(limit.saturating_mul(rng.i64(1..10) * 10_i64.pow(rng.u32(..6)))),
    };
    Some((key.to_owned(), changed))
}

/// Points a column, the scale subresource or selectable fields at nodes of the first version.
fn path_into_schema(rng: &mut Rng, crd: &mut Value) -> Option<String> {
    let nodes = schema_nodes(crd);
    let mut path = || {
        let (_, way) = rng.choice(&nodes)?.split_once("openAPIV3Schema")?;
        let way = way.replace("/properties/", ".").replace("/additionalProperties", ".key");
        Some(way.replace("/items", "[0]"))
    };
    let (first, second) = (path()?, path()?);
    let (key, value) = match rng.u8(..5) {
        0 => {
            ("additionalPrinterColumns", json!([{"name": "A", "type": "date", "jsonPath": first}]))
        }
        1 => (
            "subresources",
            json!({"scale": {"specReplicasPath": first, "statusReplicasPath": ".status.n"}}),
        ),
        2 => ("selectableFields", json!([{"jsonPath": first}, {"jsonPath": second}])),
        _ => ("selectableFields", json!([{"jsonPath": first}])),
    };
    let done = format!("/spec/versions/0/{key} = {value}");
    crd.pointer_mut("/spec/versions/0")?.as_object_mut()?.insert(key.into(), value);
    Some(done)
}
