use serde_json::{Value, json};

use crate::model::skeleton::{manifest, patched, root_with_spec};
use crate::model::{Crd, Release};

/// The help of each finding, for a rule on a spec that has been patched.
fn help(rule: &str, patch: Value) -> Vec<String> {
    let (integer, text) = (json!({"type": "integer"}), json!({"type": "string", "maxLength": 9}));
    let item = json!({"type": "object", "properties": {"n": integer}});
    let spec = json!({
        "type": "object",
        "required": ["type", "size", "list"],
        "properties": {
            "min": integer, "max": integer, "name": text, "inner": item,
            "filled": {"type": "integer", "default": 1},
            "type": {"type": "string", "enum": ["A", "B"]},
            "size": {"x-kubernetes-int-or-string": true},
            "list": {"type": "array", "maxItems": 9, "items": item},
        },
    });
    let mut spec = patched(&spec, patch);
    let others = spec["x-kubernetes-validations"].as_array().cloned().unwrap_or_default();
    spec["x-kubernetes-validations"] = [json!({"rule": rule})].into_iter().chain(others).collect();
    let crd = Crd::from_json(&manifest("example.com", "Lamp", root_with_spec(spec)).to_string());
    let found = crd.unwrap().check(Release::default());
    assert!(found.iter().all(|found| found.code() == "rule-unguarded"), "{found:?}");
    found.iter().filter_map(|found| found.help().map(str::to_owned)).collect()
}

#[test]
fn the_mended_rule_compiles_and_draws_no_warning() {
    for (rule, mended) in [
        ("self.min <= self.max", "!has(self.min) || !has(self.max) || self.min <= self.max"),
        (
            "!has(self.min) || self.min <= self.max",
            "!has(self.max) || !has(self.min) || self.min <= self.max",
        ),
        ("has(self.inner.n)", "!has(self.inner) || has(self.inner.n)"),
        (
            "self.type == 'A' ? self.min > 0 : true",
            "!has(self.min) || (self.type == 'A' ? self.min > 0 : true)",
        ),
        ("self.list.all(x, x.n > 0)", "self.list.all(x, !has(x.n) || x.n > 0)"),
        (
            "self.list.exists_one(x, x.n == 1 || x.n == 2)",
            "self.list.exists_one(x, has(x.n) && (x.n == 1 || x.n == 2))",
        ),
        (
            "!has(self.min) || self.min >= oldSelf.min",
            "!has(oldSelf.min) || !has(self.min) || self.min >= oldSelf.min",
        ),
        ("self.size > 0", "type(self.size) == string || self.size > 0"),
        ("!self.size.endsWith('%')", "type(self.size) == int || !self.size.endsWith('%')"),
        ("isQuantity(self.size)", "isQuantity(string(self.size))"),
    ] {
        let found = help(rule, json!({}));
        assert!(
            matches!(&found[..], [only] if only.starts_with(&format!("write `{mended}`"))),
            "{found:?}"
        );
        for offered in found[0].split('`').skip(1).step_by(2) {
            assert_eq!(help(offered, json!({})), [""; 0], "{offered}");
        }
    }
}

#[test]
fn the_help_also_has_the_rule_that_demands_the_field() {
    let found = help("self.type == 'A' || self.name != ''", json!({}));
    assert!(
        found[0].contains("`self.type == 'A' || (has(self.name) && self.name != '')`"),
        "{found:?}"
    );
}

#[test]
fn a_guard_may_stand_anywhere_in_the_rule() {
    for rule in [
        "self.filled > 0 && self.type != 'B'",
        "self.min > 0 && has(self.min)",
        "has(self.min) ? self.min > 0 : !has(self.max) || self.max > 0",
        "has(self.min) == has(oldSelf.min) && (!has(self.min) || self.min == oldSelf.min)",
        "(has(self.min) || has(self.max)) && (has(self.min) ? self.min : self.max) > 0",
        "self.?min.orValue(0) == 0 || self.min > 3",
        "self.?inner.n.orValue(1) > 0",
        "self.list.exists(x, x.n == 1)",
        "self.list.filter(x, has(x.n)).all(x, x.n > 0)",
        "type(self.size) == int ? self.size > 0 : self.size.endsWith('%')",
        "self.size > 0 || self.size.endsWith('%')",
    ] {
        assert_eq!(help(rule, json!({})), [""; 0], "{rule}");
    }
}

#[test]
fn other_rules_and_unions_may_guard_it() {
    let rule = "self.type == 'B' || self.min > 0";
    assert_eq!(help(rule, json!({})).len(), 1);
    let other = json!([{"rule": "self.type != 'A' || has(self.min)"}]);
    assert_eq!(help(rule, json!({"x-kubernetes-validations": other})), [""; 0]);
    assert_eq!(
        help("'B' == self.type || self.min > 0", json!({"x-kubernetes-validations": other})),
        [""; 0]
    );
    let demanding =
        json!({"properties": {"inner": {"x-kubernetes-validations": [{"rule": "has(self.n)"}]}}});
    assert_eq!(help("!has(self.inner) || self.inner.n > 0", demanding), [""; 0]);
    let pinned = |name| json!({"properties": {"type": {"enum": [name]}}});
    let union = json!([patched(&pinned("A"), json!({"required": ["min"]})), pinned("B")]);
    assert_eq!(help(rule, json!({"oneOf": union})), [""; 0]);
    let group = json!([{"required": ["min"]}, {"required": ["max"]}]);
    assert_eq!(help("has(self.min) || self.max > 0", json!({"anyOf": group})), [""; 0]);
}
