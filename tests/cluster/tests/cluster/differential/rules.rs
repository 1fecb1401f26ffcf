//! Random CEL rules on random schemas: the same verdict, for the same reason, at the same cost.

mod chosen;
mod expression;
mod grammar;
mod judge;
mod schema;
mod syntax;

use expression::{Writer, mistyped};
use fastrand::Rng;
use judge::{Judge, can_be_sent, most_entries, under_many};
use schema::Objects;
use serde_json::{Value, json};

use super::{pick, run, target};

#[test]
fn random_rules_get_the_servers_verdict_and_cost() {
    let mut judge = Judge::default();
    run("rules", 300, |rng| {
        let mut root = std::iter::repeat_with(|| random_root(rng)).find(can_be_sent).unwrap();
        // A map above everything multiplies the cost to just over the budget, where the server
        // gives six decimals. One entry fewer is just within it.
        if let Some(fitting) = most_entries(&root) {
            root["properties"]["many"]["maxProperties"] = json!(fitting + 1);
            let over = judge.case(&root);
            if rng.u8(..5) == 0 {
                return over;
            }
            root["properties"]["many"]["maxProperties"] = json!(fitting);
            // Eleven copies of a rule at its own limit are over that of the schema.
            for copy in 0..if rng.u8(..10) == 0 { rng.u8(8..12) } else { 0 } {
                root["properties"][format!("copy{copy}")] = root["properties"]["many"].clone();
            }
        }
        judge.case(&root)
    });
    judge.conclude();
}

fn random_root(rng: &mut Rng) -> Value {
    let mut objects = Objects::new();
    let depth = rng.u8(1..5);
    let (mut node, ty) = match rng.u8(..4) {
        0 => schema::node(rng, &mut objects, depth - 1),
        _ => schema::object(rng, &mut objects, depth),
    };
    let is_plain_object = node
        .as_object()
        .is_some_and(|keywords| keywords.len() == 3 && keywords.contains_key("required"));
    if is_plain_object && rng.u8(..12) == 0 {
        schema::declare_resource_fields(rng, &mut node);
        objects.entry(ty.clone()).or_default().extend(schema::resource_fields());
        if let Some(name) = node.pointer_mut("/properties/metadata/properties/name") {
            name["x-kubernetes-validations"] = json!([random_rule(rng, &objects, "string")]);
        }
        if rng.u8(..4) > 0 {
            node["x-kubernetes-validations"] = json!([random_rule(rng, &objects, &ty)]);
        }
        return node;
    }
    node["x-kubernetes-validations"] = json!([random_rule(rng, &objects, &ty)]);
    for _ in 0..*pick(rng, &[0, 0, 0, 1, 1, 2]) {
        node = schema::wrap(rng, node);
    }
    let mut root = under_many(&node);
    if rng.u8(..5) == 0 {
        root["x-kubernetes-validations"] = json!([{ "rule": "true" }]);
    }
    root
}

fn random_rule(rng: &mut Rng, objects: &Objects, ty: &str) -> Value {
    let ty = if ty.is_empty() { "dyn" } else { ty };
    let mut rule = json!({});
    let mut variables = vec![("self".to_owned(), ty.to_owned())];
    match rng.u8(..24) {
        0..4 => variables.push(("oldSelf".to_owned(), ty.to_owned())),
        4 => {
            let is_optional = rng.u8(..4) > 0;
            rule["optionalOldSelf"] = json!(is_optional);
            let prefix = if is_optional { "optional:" } else { "" };
            variables.push(("oldSelf".to_owned(), format!("{prefix}{ty}")));
        }
        _ => {}
    }
    let (depth, has_message_expression) = (rng.u8(1..5), rng.u8(..10) == 0);
    let mut writer = Writer::new(rng, objects, variables, target());
    let text = writer.write("bool", depth);
    if has_message_expression {
        rule["messageExpression"] = json!(writer.write("string", 2));
    }
    rule["rule"] = json!(if rng.u8(..12) == 0 { mistyped(rng, &text) } else { text });
    let paths = [
        ".a",
        ".b.a",
        "['a']",
        "['x-y.z/w']",
        ".a['k'].b",
        "a",
        ".a[0]",
        ".",
        ".a.",
        r"['\q']",
        " ",
    ];
    match rng.u8(..40) {
        0..3 => rule["fieldPath"] = json!(pick(rng, &paths)),
        3..6 => rule["message"] = json!(pick(rng, &["no", "", " ", "a\nb", "a\rb", " a\n"])),
        6 => rule["messageExpression"] = json!(pick(rng, &["", " ", "1", "self"])),
        7 => rule["reason"] = json!("FieldValueForbidden"),
        _ => {}
    }
    rule
}
