//! Random writes in either version.

use fastrand::Rng;
use serde_json::{Map, Value, json};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Create,
    Replace,
    Merge,
    Apply,
    Scale,
}

#[derive(Clone, Debug)]
pub struct Write {
    pub is_old: bool,
    pub verb: Verb,
    pub is_status: bool,
    /// For a create or an apply, all that it says. Else the fields that it sets, or removes by null.
    pub fields: Map<String, Value>,
}

impl Write {
    pub fn random(rng: &mut Rng, is_first: bool) -> Self {
        let verbs: &[Verb] = match is_first {
            true => &[Verb::Create, Verb::Apply, Verb::Apply],
            false => &[
                Verb::Apply,
                Verb::Apply,
                Verb::Apply,
                Verb::Apply,
                Verb::Merge,
                Verb::Replace,
                Verb::Scale,
            ],
        };
        let (is_old, verb) = (rng.bool(), verbs[rng.usize(..verbs.len())]);
        let is_status = !is_first && verb != Verb::Scale && rng.u8(..4) == 0;
        let (required, others) = match (is_old, is_status) {
            (true, false) => ("host", "size debug ratio bind backends routes limits zones source"),
            (false, false) => (
                "address",
                "replicas retries banner load bind backends routes limits regions tags source",
            ),
            (true, true) => ("running", "note"),
            (false, true) => ("replicas", "note observed checks"),
        };
        let (mut fields, says_all) = (Map::new(), matches!(verb, Verb::Create | Verb::Apply));
        if verb == Verb::Scale {
            fields.insert("replicas".to_owned(), rng.u8(1..5).into());
            return Self { is_old, verb, is_status, fields };
        }
        if is_first || is_status && says_all || rng.u8(..4) > 0 {
            fields.insert(required.to_owned(), value(required, is_old, rng));
        }
        for name in others.split(' ') {
            match rng.u8(..if says_all { 5 } else { 8 }) {
                0 if !says_all => fields.insert(name.to_owned(), Value::Null),
                0 | 1 => fields.insert(name.to_owned(), value(name, is_old, rng)),
                _ => None,
            };
        }
        Self { is_old, verb, is_status, fields }
    }

    pub fn manager(&self) -> &'static str {
        if self.is_old { "old" } else { "new" }
    }
}

fn value(name: &str, is_old: bool, rng: &mut Rng) -> Value {
    let word = |rng: &mut Rng| ["a", "b", "c"][rng.usize(..3)];
    let mut keys = vec!["a", "b", "c"];
    rng.shuffle(&mut keys);
    keys.truncate(rng.usize(1..=3));
    let keys = keys.into_iter();
    // The field that only the new version has is there half of the time.
    let with = |mut object: Value, key: &str, value: Value, rng: &mut Rng| {
        if !is_old && rng.bool() {
            object[key] = value;
        }
        object
    };
    match name {
        "host" | "address" | "banner" | "note" => word(rng).into(),
        "debug" => rng.bool().into(),
        "ratio" => [0.25, 0.1][rng.usize(..2)].into(),
        "load" => [0.25, 0.1, 0.712345678901][rng.usize(..3)].into(),
        "bind" if is_old => format!("{}:{}", word(rng), rng.u8(1..3)).into(),
        "bind" => json!({"ip": word(rng), "port": rng.u8(1..3)}),
        "zones" | "regions" | "tags" => keys.collect(),
        "backends" => keys
            .map(|name| {
                with(
                    json!({"name": name, "port": rng.u8(1..3)}),
                    "weight",
                    rng.u8(1..3).into(),
                    rng,
                )
            })
            .collect(),
        "routes" if is_old => keys.collect(),
        "routes" => keys
            .map(|path| with(json!({ "path": path }), "rewrite", word(rng).into(), rng))
            .collect(),
        "limits" if is_old => keys.map(|key| (key, rng.u8(1..3))).collect(),
        "limits" => keys
            .map(|key| (key, with(json!({"value": rng.u8(1..3)}), "unit", word(rng).into(), rng)))
            .collect(),
        "checks" => keys.map(|name| json!({"type": name, "passed": rng.bool()})).collect(),
        "source" => match (is_old, rng.u8(..4)) {
            (true, 0 | 1) => json!({"git": {"url": word(rng)}}),
            (true, _) => json!({"image": word(rng)}),
            (false, 0 | 1) => {
                with(json!({"type": "Git", "url": word(rng)}), "branch", word(rng).into(), rng)
            }
            (false, 2) => json!({"type": "Image", "name": word(rng)}),
            (false, _) => json!({"type": "Bucket", "name": word(rng)}),
        },
        _ => rng.u8(1..5).into(),
    }
}
