//! Rules chosen for a limit or a corner of the language that chance would seldom reach.

use cluster_tests::cluster;
use serde_json::{Value, json};

use super::judge::{Judge, can_be_sent, crd, findings, most_entries, under_many};

fn with_rules(mut schema: Value, rules: &[&str]) -> Value {
    let rules: Vec<_> = rules.iter().map(|rule| json!({ "rule": rule })).collect();
    schema["x-kubernetes-validations"] = json!(rules);
    schema
}

fn text(max_length: u64) -> Value {
    json!({ "type": "string", "maxLength": max_length })
}

fn list(items: Value, max_items: u64) -> Value {
    json!({ "type": "array", "items": items, "maxItems": max_items })
}

fn object(properties: Value) -> Value {
    json!({ "type": "object", "properties": properties })
}

#[test]
fn the_largest_limit_that_fits_is_the_servers() {
    const MATCH: &str = "self.matches('^[a-z]+$')";
    const UNIQUE: &str = "self.all(a, self.exists_one(b, a.name == b.name))";
    let (any_text, integer) = (json!({ "type": "string" }), json!({ "type": "integer" }));
    let unbounded = |items| json!({ "type": "array", "items": items });
    let keyed = |count| {
        let value = with_rules(any_text.clone(), &["self == oldSelf"]);
        let mut list = list(object(json!({ "name": any_text, "value": value })), count);
        list["items"]["required"] = json!(["name"]);
        list["x-kubernetes-list-type"] = json!("map");
        list["x-kubernetes-list-map-keys"] = json!(["name"]);
        list
    };
    let map_of_lists = |count| {
        let lists = list(with_rules(integer.clone(), &["self > 0"]), count);
        json!({ "type": "object", "maxProperties": 100, "additionalProperties": lists })
    };
    let exactly_one = |count| {
        let names = (0..count).map(|number| format!("f{number}"));
        let terms: Vec<_> =
            names.clone().map(|name| format!("(has(self.{name}) ? 1 : 0)")).collect();
        let fields = object(names.map(|name| (name, integer.clone())).collect());
        unbounded(with_rules(fields, &[&format!("{} == 1", terms.join(" + "))]))
    };
    let examples: [(u64, &dyn Fn(u64) -> Value); 8] = [
        (178_571, &|n| with_rules(list(text(63), n), &["self.all(x, x.matches('^[a-z]+$'))"])),
        (558, &|n| with_rules(list(object(json!({ "name": text(63) })), n), &[UNIQUE])),
        (15, &|n| list(with_rules(any_text.clone(), &[MATCH]), n)),
        (31, &keyed),
        (9, &|n| unbounded(with_rules(text(n), &[MATCH]))),
        (50_000, &map_of_lists),
        (2_500_000, &|n| list(with_rules(integer.clone(), &["self > 0"; 20]), n)),
        (4, &exactly_one),
    ];
    for (largest, schema) in examples {
        let [within, over] = [largest, largest + 1].map(|n| object(json!({ "spec": schema(n) })));
        assert_eq!(findings(&within), [], "{largest}");
        cluster().dry_run_crd(&crd(&within)).accepted();
        let refusal = findings(&over);
        assert!(matches!(&refusal[..], [only] if only.code().ends_with("-cost")), "{refusal:?}");
        cluster().dry_run_crd(&crd(&over)).refused_with("exceeds budget");
    }
}

#[test]
fn corners_of_the_language_get_the_servers_verdict_and_cost() {
    let records = list(object(json!({ "s": text(10), "t": text(100), "l": list(text(30), 7) })), 3);
    let subject = object(json!({
        "s": text(10),
        "t": text(100),
        "i": { "type": "integer" },
        "b": { "type": "boolean" },
        "x": { "x-kubernetes-int-or-string": true, "maxLength": 5 },
        "l": list(text(10), 7),
        "li": list(json!({ "type": "integer" }), 7),
        "ll": records,
        "m": { "type": "object", "maxProperties": 5, "additionalProperties": text(10) },
        "o": object(json!({ "a": text(10), "p": object(json!({ "q": object(json!({ "ll": records })) })) })),
        "namespace": text(10),
        "if": text(10),
        "in": text(10),
        "true": text(10),
    }));
    let deep = (248..=250).flat_map(|n| {
        [
            format!("{}true{}", "(".repeat(n), ")".repeat(n)),
            format!("1{} > 0", "+1".repeat(n)),
            format!("{}true", "true?true:".repeat(n)),
            format!("self.x{} == 1", ".a".repeat(n)),
            format!("self.x{} == 1", "[0]".repeat(n)),
            format!("self.s{} == ''", ".trim()".repeat(n)),
        ]
    });
    let long = [99_996, 99_997].map(|spaces| format!("true{}", " ".repeat(spaces)));
    let mut judge = Judge::default();
    for rule in include_str!("corners.cel").lines().map(str::to_owned).chain(deep).chain(long) {
        let mut root = under_many(&with_rules(subject.clone(), &[&rule]));
        if let Some(fitting) = most_entries(&root) {
            root["properties"]["many"]["maxProperties"] = json!(fitting + 1);
        }
        if can_be_sent(&root) {
            judge.case(&root);
        }
    }
    judge.conclude();
}
