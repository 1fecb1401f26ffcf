//! Random pairs of schemas: if the new one refuses an object that the old one takes, the diff must
//! be breaking.

use fastrand::Rng;
use serde_json::{Value, json};

use super::{Diff, kinds};
use crate::meaning::recover;
use crate::meaning::sample::Sampler;
use crate::model::skeleton::{manifest, patched, root_with_spec};
use crate::model::{Crd, Diagnostic, Release};
use crate::server::validate::Validator;

const OBJECTS: usize = 60;

/// The fields that a schema may have, and some that only an edit adds.
const FIELDS: [&str; 12] = ["a", "b", "n", "s", "t", "f", "l", "o", "x", "c", "u", "p"];
const AT_FIRST: usize = 9;

struct Author(Rng);

impl Author {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())].clone()
    }

    fn field(name: &str) -> Value {
        let object =
            json!({"type": "object", "properties": {"a": Self::integer(), "s": Self::text()}});
        match name {
            "a" | "b" | "c" => Self::integer(),
            "n" => json!({"type": "number", "minimum": -2, "maximum": 4}),
            "s" | "u" => Self::text(),
            "t" => json!({"type": "string", "enum": ["a", "web"]}),
            "f" => json!({"type": "boolean"}),
            "l" => json!({"type": "array", "maxItems": 3, "items": object}),
            "x" => json!({"x-kubernetes-int-or-string": true, "maxLength": 4}),
            _ => object,
        }
    }

    fn integer() -> Value {
        json!({"type": "integer", "minimum": -1, "maximum": 4})
    }

    fn text() -> Value {
        json!({"type": "string", "maxLength": 4})
    }

    /// A test of the value that `subject` reads, whose schema is `node`.
    fn test(&mut self, subject: &str, node: &Value, depth: u8) -> String {
        let (op, number) = (self.pick(&["<", "<=", ">", ">=", "==", "!="]), self.0.i8(-1..4));
        let (word, equality) = (self.pick(&["''", "'a'", "'web'"]), self.pick(&["==", "!="]));
        let form = self.0.u8(..4);
        match node["type"].as_str() {
            _ if depth > 0 && self.0.u8(..3) == 0 => {
                let [one, two, three] = [(); 3].map(|()| self.test(subject, node, depth - 1));
                self.pick(&[
                    format!("({one} || {two})"),
                    format!("({one} && {two})"),
                    format!("!({one})"),
                    format!("({one} ? {two} : {three})"),
                    format!("(({one}) {equality} ({two}))"),
                    format!("(({one} ? 1 : 0) + ({two} ? 1 : 0) {op} 1)"),
                ])
            }
            Some("integer") if form == 0 => format!("{number} {op} {subject}"),
            Some("integer") if form == 1 => format!("{subject} % 3 {op} {number}"),
            Some("integer") => format!("{subject} {op} {number}"),
            Some("number") => format!("{subject} {op} {number}.{}", self.pick(&[0, 5])),
            Some("string") if form == 0 => format!("{subject} in [{word}, '0']"),
            Some("string") if form == 1 => format!("{subject} {equality} {word}"),
            Some("string") if form == 2 => format!("{subject}.matches('{}')", self.pattern()),
            Some("boolean") => self.pick(&[subject.to_owned(), format!("{subject} == false")]),
            Some("array") if form < 3 => {
                let body = self.test("i", &node["items"], depth);
                format!("{subject}.{}(i, {body})", self.pick(&["all", "all", "exists"]))
            }
            Some("string" | "array") => format!("size({subject}) {op} {number}"),
            Some(_) => self.test_of_members(subject, node, depth),
            None => format!("(type({subject}) {equality} string || {subject} {op} {number})"),
        }
    }

    fn test_of_members(&mut self, subject: &str, node: &Value, depth: u8) -> String {
        let name = self.member(node);
        let (read, member) = (format!("{subject}.{name}"), &node["properties"][&name]);
        let inner = self.test(&read, member, depth.saturating_sub(1));
        match self.0.u8(..8) {
            0 | 1 => format!("has({read})"),
            2 => format!("!has({read})"),
            3 => inner,
            4 if member["type"] == "integer" => format!("{subject}.?{name}.orValue(1) < 2"),
            5 if member["type"] == "integer" => {
                format!(
                    "(!has({read}) || !has({subject}.a) || {read} {} {subject}.a)",
                    self.pick(&["<", "<=", "!="])
                )
            }
            _ => format!("(!has({read}) || {inner})"),
        }
    }

    fn member(&mut self, node: &Value) -> String {
        let names: Vec<_> = node["properties"].as_object().unwrap().keys().cloned().collect();
        self.pick(&names)
    }

    fn pattern(&mut self) -> &'static str {
        self.pick(&["^[a-z]*$", "^[a-z0-9]*$", "^[a-z]+$", "a"])
    }

    /// A keyword for a value that is no object.
    fn limit(&mut self, node: &Value) -> Value {
        let (number, flag) = (self.0.i8(0..4), self.0.bool());
        match node["type"].as_str() {
            Some("integer" | "number") => self.pick(&[
                json!({"minimum": number - 1, "exclusiveMinimum": flag}),
                json!({"maximum": number + 1, "exclusiveMaximum": flag}),
                json!({"multipleOf": number + 1}),
                json!({"enum": [0, number + 1]}),
            ]),
            Some("string") => {
                let pattern = self.pattern();
                self.pick(&[
                    json!({"minLength": number}),
                    json!({"maxLength": number + 1}),
                    json!({"pattern": pattern}),
                    json!({"enum": (["a", "web", "", "0"][..=number as usize])}),
                ])
            }
            Some("array") => self.pick(&[json!({"minItems": number}), json!({"maxItems": number})]),
            Some("boolean") => json!({"enum": [flag]}),
            Some(_) => {
                self.pick(&[json!({"minProperties": number}), json!({"maxProperties": 2 * number})])
            }
            None => json!({"maxLength": number + 1}),
        }
    }

    fn arm(&mut self, node: &Value) -> Value {
        if node["type"] != "object" {
            return self.limit(node);
        }
        let (name, other) = (self.member(node), self.member(node));
        let limit = self.limit(&node["properties"][&name]);
        self.pick(&[
            json!({"required": [name]}),
            json!({"required": [name]}),
            json!({"not": {"required": [name]}}),
            json!({"properties": {&name: limit}}),
            json!({"properties": {&name: limit}, "required": [other]}),
        ])
    }

    fn edit(&mut self, node: &mut Value) {
        let is_object = node["type"] == "object";
        if is_object && self.0.u8(..5) < 2 {
            let name = self.member(node);
            return self.edit(&mut node["properties"][name]);
        }
        if node["type"] == "array" && self.0.bool() {
            return self.edit(&mut node["items"]);
        }
        let patch = match self.0.u8(..16) {
            0..=3 => json!({"x-kubernetes-validations": [{"rule": self.test("self", node, 2)}]}),
            4 | 5 => json!({"x-kubernetes-validations": [{"rule": self.reworded_rule(node)}]}),
            6 => json!({self.pick(&["anyOf", "oneOf", "allOf"]): [self.arm(node), self.arm(node)]}),
            7 => json!({"not": self.arm(node)}),
            8 => {
                let keys: Vec<_> = node.as_object().unwrap().keys().cloned().collect();
                let is_kept = |key: &String| ["type", "items", "properties"].contains(&&**key);
                Some(self.pick(&keys))
                    .filter(|key| !is_kept(key))
                    .map_or(json!({}), |key| json!({key: null}))
            }
            9 => json!({"nullable": self.0.bool()}),
            10..=12 if is_object => {
                let name = self.pick(&FIELDS[AT_FIRST..]);
                let default = if self.0.bool() { self.default(name) } else { json!({}) };
                json!({"properties": {name: patched(&Self::field(name), default)}})
            }
            13 | 14 if is_object => json!({"required": [self.member(node)]}),
            10 if node["type"] == "string" => json!({"default": ""}),
            10 if node["type"] == "array" => json!({"default": []}),
            10 if node["type"] == "integer" => json!({"type": "number"}),
            11 if node["type"] == "array" => {
                json!({"x-kubernetes-list-type": "set", "items": {"x-kubernetes-map-type": "atomic"}})
            }
            _ => self.limit(node),
        };
        *node = patched(node, patch);
    }

    fn default(&mut self, name: &str) -> Value {
        json!({"default": match name {
            "c" => json!(self.0.u8(..3)),
            "u" => json!(self.pick(&["", "a"])),
            _ => self.pick(&[json!({}), json!({"a": 2})]),
        }})
    }

    /// The node's rule with one token changed, or with one more term.
    fn reworded_rule(&mut self, node: &Value) -> String {
        let fresh = self.test("self", node, 1);
        let Some(rule) = node["x-kubernetes-validations"][0]["rule"].as_str() else { return fresh };
        let swaps = [
            ("1", "2"),
            ("2", "0"),
            ("3", "1"),
            ("<=", "<"),
            (" < ", " <= "),
            ("&&", "||"),
            ("||", "&&"),
            ("all", "exists"),
            ("a-z]", "a-z0-9]"),
        ];
        let swaps: Vec<_> = swaps.into_iter().filter(|(from, _)| rule.contains(from)).collect();
        match self.0.choice(swaps).filter(|_| self.0.u8(..4) > 0) {
            Some((from, to)) => rule.replacen(from, to, 1),
            None => format!("{fresh} {} {rule}", self.pick(&["||", "&&"])),
        }
    }

    /// Few fields, so that the edits meet.
    fn pair(&mut self) -> [Value; 2] {
        let names = ["a", self.pick(&FIELDS[..AT_FIRST]), self.pick(&FIELDS[..AT_FIRST])];
        let fields = Value::from_iter(names.map(|name| (name, Self::field(name))));
        let mut old = json!({"type": "object", "properties": fields});
        (0..self.0.u8(1..6)).for_each(|_| self.edit(&mut old));
        let mut new = old.clone();
        (0..self.0.u8(1..4)).for_each(|_| self.edit(&mut new));
        [old, new]
    }
}

fn crd(spec: &Value) -> Crd {
    Crd::from_json(&manifest("example.com", "Lamp", root_with_spec(spec.clone())).to_string())
        .unwrap()
}

/// An object that the old CRD stores and the new one refuses, and how many the old one stored.
fn refused_object(old: &Crd, new: &Crd, seed: u64) -> (Option<String>, usize) {
    let [before, after] = [old, new].map(|crd| Validator::new(crd, Release::default()).unwrap());
    let set = recover(&old.versions[0].schema.properties["spec"]);
    let (mut sampler, mut stored) = (Sampler::new(seed), 0);
    for _ in 0..OBJECTS {
        let spec = sampler.sample(&set);
        let sent = json!({"apiVersion": "example.com/v1", "kind": "Lamp", "metadata": {"name": "a"}, "spec": spec});
        let Ok(object) = before.create(&sent) else { continue };
        stored += 1;
        if let Err(error) = after.create(&object) {
            return (Some(format!("{}\n{error}", object.json())), stored);
        }
    }
    (None, stored)
}

/// `CRD_CASES` and `CRD_SEED` make it a long run.
#[test]
fn no_tightening_passes() {
    let number = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let (cases, first_seed) = (number("CRD_CASES", 600), number("CRD_SEED", 0));
    let (mut passed, mut proved, mut objects) = (0, 0, 0);
    for seed in first_seed..first_seed + cases {
        let specs = Author(Rng::with_seed(seed)).pair();
        let [old, new] = specs.each_ref().map(|spec| [crd(spec)]);
        let diff = Diff::between(&old, &new);
        if diff.is_breaking() || old[0].check(Release::default()).iter().any(Diagnostic::is_error) {
            continue;
        }
        let (refused, stored) = refused_object(&old[0], &new[0], seed);
        let [old, new] = specs;
        assert!(
            refused.is_none(),
            "seed {seed}\n{old}\n{new}\n{diff}{}",
            refused.unwrap_or_default()
        );
        let is_proof = |change: &super::Change| {
            [kinds::HARMLESS, kinds::LOOSENED].contains(&change.kind)
                && ["was valid", "was allowed", "allowed no more"]
                    .iter()
                    .any(|words| change.message.contains(words))
        };
        (passed, objects) = (passed + 1, objects + stored);
        proved += u64::from(diff.changes.iter().any(is_proof));
    }
    println!("{passed} of {cases} pairs passed, {proved} by a proof, on {objects} objects");
    assert!(passed > cases / 10 && proved > cases / 50, "{passed} passed, {proved} by a proof");
}
