//! The schemas that objects are tried on, each with values to start from.

use std::sync::LazyLock;

use cluster_tests::cluster;
use fastrand::Rng;
use serde_json::{Map, Value, json};

use super::edit::{edit, edit_text};
use super::subject;
use crate::differential::pick;

static DATA: LazyLock<Value> =
    LazyLock::new(|| crd_schema::read_objects(include_str!("schemas.yaml")).unwrap().remove(0));

/// A property of `spec`.
pub struct Field {
    pub name: String,
    pub schema: Value,
    pub samples: Vec<Value>,
}

pub fn fields_in(table: &Value) -> Vec<Field> {
    let field = |(name, entry): (&String, &Value)| {
        let (schema, samples) = entry.as_array().unwrap().split_first().unwrap();
        Field { name: name.clone(), schema: schema.clone(), samples: samples.to_vec() }
    };
    table.as_object().unwrap().iter().map(field).collect()
}

pub fn written_fields() -> Vec<Field> {
    fields_in(&DATA["fields"])
}

/// A `version` with subresources and rules on the whole object, and its `samples`.
pub fn whole() -> &'static Value {
    &DATA["whole"]
}

fn object_of<'a>(fields: impl IntoIterator<Item = &'a Field>) -> Value {
    let properties: Map<_, _> =
        fields.into_iter().map(|field| (field.name.clone(), field.schema.clone())).collect();
    json!({ "type": "object", "properties": properties })
}

/// A version whose `spec` has these fields.
pub fn holding(fields: &[Field]) -> Value {
    let root = json!({ "type": "object", "properties": { "spec": object_of(fields) } });
    json!({ "schema": { "openAPIV3Schema": root } })
}

/// Fields with random keywords, as far as the server takes them.
pub fn random_fields(rng: &mut Rng, count: usize) -> Vec<Field> {
    let fields = (0..).map(|number| {
        let schema = random_schema(rng, 3);
        let samples = (0..6).map(|_| random_value(rng, &schema)).collect();
        Field { name: format!("random{number}"), schema, samples }
    });
    let installs = |field: &Field| {
        let crd = subject::crd("Trial", holding(std::slice::from_ref(field)));
        cluster().dry_run_crd(&subject::with_lax_version(crd)).is_ok()
    };
    fields.take(count * 10).filter(installs).take(count).collect()
}

fn random_schema(rng: &mut Rng, depth: u8) -> Value {
    let kinds = ["string", "integer", "number", "boolean", "array", "object", "object", "map"];
    let kind = *pick(
        rng,
        &kinds[if depth == 3 {
            4..8
        } else if depth == 0 {
            0..4
        } else {
            0..8
        }],
    );
    let mut schema = json!({ "type": if kind == "map" { "object" } else { kind } });
    match kind {
        "array" => schema["items"] = random_schema(rng, depth - 1),
        "map" => schema["additionalProperties"] = random_schema(rng, depth - 1),
        "object" => ["a", "b"]
            .iter()
            .for_each(|key| schema["properties"][key] = random_schema(rng, depth - 1)),
        _ => {}
    }
    for _ in 0..rng.u8(..3) {
        let group = if rng.u8(..3) == 0 { "any" } else { kind };
        let keywords = pick(rng, DATA["keywords"][group].as_array().unwrap());
        schema.as_object_mut().unwrap().extend(keywords.as_object().unwrap().clone());
    }
    if depth < 3 && rng.u8(..6) == 0 {
        schema["default"] = random_value(rng, &schema);
    }
    schema
}

fn random_value(rng: &mut Rng, schema: &Value) -> Value {
    match (schema["type"].as_str().unwrap(), schema["properties"].as_object()) {
        ("string", _) => json!(pick(rng, &["a", "ab", "abc", "2030-01-31"])),
        ("integer", _) => json!(rng.i64(0..5)),
        ("number", _) => json!(f64::from(rng.u8(..8)) / 2.0),
        ("boolean", _) => json!(rng.bool()),
        ("array", _) => (0..rng.u8(..4)).map(|_| random_value(rng, &schema["items"])).collect(),
        _ => {
            let member =
                |key| schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]);
            let entry = |key| (rng.u8(..4) > 0).then(|| (key, random_value(rng, member(key))));
            ["a", "b"].into_iter().filter_map(entry).collect()
        }
    }
}

/// Expressions that each get a rule of their own. The rule fails if the expression does, and
/// also if `show` is set: then its message holds the result.
pub struct Probes {
    inputs: Vec<Field>,
    expressions: Vec<String>,
}

impl Probes {
    pub fn load(minor: u16) -> Self {
        let inputs = fields_in(&DATA["inputs"]).into_iter().flat_map(|input| {
            let Field { name, schema, samples } = input;
            ["1", "2"].map(|suffix| Field {
                name: name.clone() + suffix,
                schema: schema.clone(),
                samples: samples.clone(),
            })
        });
        let releases = DATA["probes"].as_object().unwrap().iter();
        let usable = releases.filter(|(since, _)| since.parse::<u16>().unwrap() <= minor);
        let lines = usable.flat_map(|(_, text)| text.as_str().unwrap().lines());
        // 1.31 hangs up on a CRD in which the template of `format` is no constant.
        let lines = lines.filter(|line| minor != 31 || !line.starts_with("$template"));
        Self {
            inputs: inputs.collect(),
            expressions: lines.map(|line| line.replace('$', "self.")).collect(),
        }
    }

    fn inputs_of<'a>(&'a self, expression: &'a str) -> impl Iterator<Item = &'a Field> {
        self.inputs.iter().filter(|input| expression.contains(&format!("self.{}", input.name)))
    }

    pub fn fields(&self) -> Vec<Field> {
        let field = |(number, expression): (usize, &String)| {
            let mut schema = object_of(self.inputs_of(expression));
            schema["properties"]["show"] = json!({ "type": "boolean" });
            schema["x-kubernetes-validations"] = json!([{
                "rule": format!("[{expression}].size() == 1 && !self.show"),
                "messageExpression": format!("'«%s»'.format([{expression}])"),
            }]);
            Field { name: format!("p{number}"), schema, samples: Vec::new() }
        };
        self.expressions.iter().enumerate().map(field).collect()
    }

    pub fn object(&self, rng: &mut Rng, show: bool) -> Value {
        let number = rng.usize(..self.expressions.len());
        let mut values = json!({ "show": show });
        for input in self.inputs_of(&self.expressions[number]) {
            let mut value = pick(rng, &input.samples).clone();
            match &mut value {
                _ if rng.u8(..3) > 0 => {}
                Value::String(text) => *text = edit_text(rng, text),
                other => edit(rng, other),
            }
            values[&input.name] = value;
        }
        let metadata = json!({ "name": "a", "annotations": { "probe": self.expressions[number] } });
        json!({ "metadata": metadata, "spec": { format!("p{number}"): values } })
    }
}
