use serde_json::{Value, json};

use super::*;

fn crd(spec: Value, more: Value) -> Crd {
    let status = json!({ "type": "object", "properties": { "phase": { "type": "string" } } });
    let root = json!({ "type": "object", "properties": { "spec": spec, "status": status } });
    let mut version = json!({ "name": "v1", "served": true, "storage": true, "schema": { "openAPIV3Schema": root } });
    version.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    let manifest = json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": { "name": "things.example.com" },
        "spec": {
            "group": "example.com",
            "scope": "Namespaced",
            "names": { "kind": "Thing", "plural": "things" },
            "versions": [version],
        },
    });
    Crd::from_json(&manifest.to_string()).unwrap()
}

fn thing(spec: Value) -> Value {
    json!({ "apiVersion": "example.com/v1", "kind": "Thing", "metadata": { "name": "a" }, "spec": spec })
}

/// Each finding as `code path: help`.
fn findings(outcome: Result<StoredObject, Error>) -> Vec<String> {
    let found = outcome.map_or_else(|error| error.diagnostics().to_vec(), |stored| stored.warnings);
    found.iter().map(|it| format!("{} {}: {}", it.code(), it.path(), it.help().unwrap())).collect()
}

fn create(schema: &Value, spec: Value) -> Vec<String> {
    let crd = crd(schema.clone(), json!({}));
    findings(Validator::new(&crd, Release::v1(34)).unwrap().create(&thing(spec)))
}

fn update(schema: &Value, old: Value, new: Value) -> Vec<String> {
    let crd = crd(schema.clone(), json!({}));
    findings(Validator::new(&crd, Release::v1(34)).unwrap().update(&thing(old), &thing(new)))
}

#[test]
fn threads_can_share_a_validator() {
    let crd = crd(json!({ "type": "string", "pattern": "^a" }), json!({}));
    let validator = Validator::new(&crd, Release::default()).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| assert!(validator.create(&thing(json!("a"))).is_ok()));
        assert!(validator.create(&thing(json!("b"))).is_err());
    });
}

#[test]
fn every_fault_comes_with_its_place_and_fix() {
    let schema = json!({ "type": "object", "required": ["image"], "properties": {
        "image": { "type": "string" },
        "minReplicas": { "type": "integer" },
        "mode": { "type": "string", "enum": ["Fast", "Safe"] },
        "tags": { "type": "array", "x-kubernetes-list-type": "set", "items": { "type": "string" } },
    }});
    let spec = json!({ "min_replicas": 1, "mode": "fast", "tags": ["a", 87940363, true, "a"] });
    assert_eq!(
        create(&schema, spec),
        [
            "unknown-field spec.min_replicas: did you mean `minReplicas`?",
            "missing-field spec.image: add `image`",
            "not-in-enum spec.mode: did you mean `Fast`?",
            "wrong-type spec.tags[1]: YAML reads this as a number; quote it",
            "wrong-type spec.tags[2]: YAML reads this as a boolean; quote it",
            "duplicate-item spec.tags[3]: remove it",
        ]
    );
}

#[test]
fn a_failed_junctor_names_the_field() {
    let text = json!({ "type": "string" });
    let with = |key: &str, arms: Value| json!({ "type": "object", "properties": { "a": text, "b": text, "type": text }, key: arms });
    let either = with("oneOf", json!([{ "required": ["a"] }, { "required": ["b"] }]));
    assert_eq!(create(&either, json!({})), ["no-alternative-fits spec: add `a` or `b`"]);
    assert_eq!(
        create(&either, json!({ "a": "", "b": "" })),
        ["several-alternatives-fit spec.b: keep only one of them"]
    );
    let arm =
        |tag, field| json!({ "properties": { "type": { "enum": [tag] } }, "required": [field] });
    let tagged = with("oneOf", json!([arm("A", "a"), arm("B", "b")]));
    assert_eq!(create(&tagged, json!({ "type": "B" })), ["missing-field spec.b: add `b`"]);
    let never = with("not", json!({ "required": ["a"] }));
    assert_eq!(create(&never, json!({ "a": "" })), ["forbidden-value spec.a: remove it"]);
}

#[test]
fn numbers_have_the_servers_quirks() {
    for (schema, value, is_accepted) in [
        (json!({ "type": "integer" }), json!(1000000000.5), true),
        (json!({ "type": "integer" }), json!(100000000.5), false),
        (json!({ "type": "integer", "maximum": 1e21 }), json!(1), false),
        (json!({ "type": "number", "minimum": 1.5 }), json!(1), true),
        (json!({ "type": "number", "minimum": 1.5 }), json!(1.0), false),
        (json!({ "type": "number", "multipleOf": 0.1 }), json!(0.7), true),
        (json!({ "type": "number", "multipleOf": 0.1 }), json!(1), false),
        (json!({ "type": "number", "multipleOf": 0.01 }), json!(19.99), false),
        (json!({ "type": "number", "enum": [1.0, 2.5] }), json!(1.7), true),
        (json!({ "type": "string", "nullable": true, "enum": ["a", null] }), json!(null), false),
    ] {
        assert_eq!(create(&schema, value.clone()).is_empty(), is_accepted, "{schema} {value}");
    }
}

#[test]
fn an_update_is_forgiven_what_it_leaves_alone() {
    let small = json!({ "type": "integer", "maximum": 1 });
    let schema = json!({ "type": "object", "properties": { "a": small, "b": small } });
    assert_eq!(update(&schema, json!({ "a": 5 }), json!({ "a": 5, "b": 1 })), [""; 0]);
    assert_eq!(
        update(&schema, json!({ "a": 5 }), json!({ "a": 4 })),
        ["out-of-range spec.a: write a number that is at most 1"]
    );
}

#[test]
fn the_stored_object_has_defaults_and_no_status() {
    let schema = json!({ "type": "object", "properties": {
        "port": { "type": "integer", "default": 80 },
        "host": { "type": "string" },
    }});
    let crd = crd(schema, json!({ "subresources": { "status": {} } }));
    let mut object = thing(json!({ "port": null, "host": null }));
    object["status"] = json!({ "phase": 1 });
    let stored = Validator::new(&crd, Release::default()).unwrap().create(&object).unwrap();
    let mut expected = thing(json!({ "port": 80 }));
    expected["metadata"]["generation"] = json!(1);
    assert_eq!(json!(stored), expected);
}

#[test]
fn only_a_served_version_is_taken() {
    let crd = crd(json!({ "type": "string" }), json!({ "served": false }));
    let validator = Validator::new(&crd, Release::default()).unwrap();
    let mut object = thing(json!(""));
    assert!(findings(validator.create(&object))[0].starts_with("unserved-version apiVersion"));
    object["apiVersion"] = json!("example.com/v2");
    assert!(findings(validator.create(&object))[0].starts_with("unknown-version apiVersion"));
}

#[test]
fn an_object_past_the_limits_is_refused() {
    let anything = json!({ "x-kubernetes-preserve-unknown-fields": true });
    let nested = |depth| (0..depth).fold(json!(1), |inner, _| json!([inner]));
    assert_eq!(create(&anything, nested(390)), [""; 0]);
    assert!(create(&anything, nested(500))[0].starts_with("not-an-object"));
    assert!(create(&anything, json!("x".repeat(4 << 20)))[0].starts_with("object-too-large"));
}

#[test]
fn a_default_is_judged_before_its_childrens_are_filled_in() {
    let faults = |default: Value| {
        let child = json!({ "type": "integer", "default": 1 });
        let spec = json!({ "type": "object", "required": ["a"], "properties": { "a": child }, "default": default });
        let (mut checks, mut found) = (DefaultChecks::new(Release::default()), Vec::new());
        crd(spec, json!({})).versions[0].schema.walk(&mut |visit| {
            found.extend(
                check_default(visit, &mut checks).iter().map(|finding| finding.code().to_owned()),
            );
        });
        found
    };
    assert_eq!(faults(json!({ "a": 2 })), [""; 0]);
    assert_eq!(faults(json!({})), ["missing-field"]);
    assert_eq!(faults(json!({ "a": 2, "b": 2 })), ["unknown-field"]);
}

#[cfg(feature = "cel")]
#[test]
fn rules_see_the_old_value_and_forgive_an_unchanged_one() {
    let schema = json!({ "type": "object", "properties": {
        "grows": { "type": "integer", "x-kubernetes-validations": [{ "rule": "self >= oldSelf" }] },
        "small": { "type": "integer", "x-kubernetes-validations": [{ "rule": "self < 3" }] },
    }});
    let crd = crd(schema, json!({}));
    let validator = Validator::new(&crd, Release::default()).unwrap();
    let old = thing(json!({ "grows": 2, "small": 7 }));
    assert!(validator.create(&old).is_err());
    let stored = validator.update(&old, &thing(json!({ "grows": 3, "small": 7 }))).unwrap();
    assert_eq!(stored.warnings()[0].message(), "failed rule: self < 3");
    let refused = validator.update(&stored, &old).unwrap_err();
    assert_eq!(refused.diagnostics()[0].path(), "spec.grows");
}

#[test]
fn a_rule_reports_its_own_message_at_its_own_field() {
    let rule = json!({ "rule": "self.a < 3", "fieldPath": ".a", "messageExpression": "'%d is big'.format([self.a])" });
    let schema = json!({ "type": "object", "properties": { "a": { "type": "integer" } }, "x-kubernetes-validations": [rule] });
    let crd = crd(schema, json!({}));
    let outcome =
        Validator::new(&crd, Release::default()).unwrap().create(&thing(json!({ "a": 5 })));
    if cfg!(feature = "cel") {
        let error = outcome.unwrap_err();
        assert_eq!(
            (error.diagnostics()[0].message(), &*error.diagnostics()[0].path()),
            ("5 is big", "spec.a")
        );
    } else {
        assert_eq!(findings(outcome), ["rules-skipped : turn on the feature `cel` of crd-schema"]);
    }
}

#[test]
fn a_field_that_is_indented_too_little_is_shown_its_place() {
    let tls = json!({ "type": "object", "properties": { "secret": { "type": "string" } } });
    let schema = json!({ "type": "object", "properties": { "tls": tls } });
    let found = create(&schema, json!({ "tls": null, "secret": "a" }));
    let wanted = "unknown-field spec.secret: if you mean `tls.secret`, indent it under `tls`";
    assert!(found.len() == 1 && found[0].starts_with(wanted), "{found:?}");
}

#[test]
#[cfg_attr(not(feature = "cel"), ignore = "needs the feature `cel`")]
fn rules_run_beside_a_failed_junctor_unless_each_arm_stops_them() {
    let breaks_the_rule = |arms: Value| {
        let rules = json!([{ "rule": "self != 5" }]);
        let schema = json!({ "type": "integer", "anyOf": arms, "x-kubernetes-validations": rules });
        create(&schema, json!(5)).iter().any(|found| found.starts_with("broken-rule"))
    };
    assert!(breaks_the_rule(json!([{ "maximum": 2 }, { "enum": [4] }])));
    assert!(!breaks_the_rule(json!([{ "enum": [3] }, { "enum": [4] }])));
}
