//! Rules that compare a value with its old self, where releases differ most: nulls and sets.

use serde_json::{Value, json};

use super::edit::edit;
use super::schemas::{Field, fields_in, holding};
use super::subject::{self, Subject};
use crate::differential::{pick, run};

/// Each shape under each rule that suits its type.
fn ruled_fields() -> Vec<Field> {
    let data = crd_schema::read_objects(include_str!("comparisons.yaml")).unwrap().remove(0);
    let mut fields = Vec::new();
    for Field { name, schema, samples } in fields_in(&data["shapes"]) {
        let is_map = schema.get("additionalProperties").is_some();
        let kind = if is_map { "map" } else { schema["type"].as_str().unwrap() };
        let rules = ["any", kind].map(|group| &data["rules"][group]);
        for (number, rule) in rules.iter().flat_map(|list| list.as_array().unwrap()).enumerate() {
            let mut schema = schema.clone();
            schema["x-kubernetes-validations"] = json!([{ "rule": rule }]);
            fields.push(Field {
                name: format!("{name}{number}"),
                schema,
                samples: samples.clone(),
            });
        }
    }
    fields
}

#[test]
fn comparisons_with_the_old_value_get_the_servers_verdict() {
    let fields = ruled_fields();
    let subject = Subject::install(subject::crd("Comparison", holding(&fields)));
    run("comparisons on update", 400, |rng| {
        let Field { name, schema, samples } = pick(rng, &fields);
        let old = pick(rng, samples);
        let mut new = if rng.u8(..3) == 0 { old } else { pick(rng, samples) }.clone();
        if rng.u8(..8) == 0 {
            edit(rng, &mut new);
        }
        let object =
            |value: &Value| json!({ "metadata": { "name": "a" }, "spec": { name: value } });
        let mut case = subject.judge(object(&new), Some(object(old)));
        case.input += &format!("\nschema: {schema}");
        case
    });
}
