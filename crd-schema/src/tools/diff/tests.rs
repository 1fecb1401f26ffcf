use serde_json::{Value, json};

use super::{Diff, kinds};
use crate::model::skeleton::patched as with;
use crate::model::{Crd, MAX_DEPTH, Schema, Type};

fn version(name: &str, storage: bool, spec: Value) -> Value {
    let root = json!({"type": "object", "properties": {"spec": spec}});
    json!({"name": name, "served": true, "storage": storage, "schema": {"openAPIV3Schema": root}})
}

fn manifest(spec: Value) -> Value {
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "lamps.example.com"},
        "spec": {
            "group": "example.com",
            "names": {"kind": "Lamp", "plural": "lamps"},
            "scope": "Namespaced",
            "versions": [version("v1", true, spec)],
        },
    })
}

fn diff(old: &Value, new: &Value) -> Diff {
    let [old, new] = [old, new].map(|manifest| [Crd::from_json(&manifest.to_string()).unwrap()]);
    Diff::between(&old, &new)
}

fn codes(old: &Value, new: &Value) -> String {
    diff(old, new).changes().iter().map(|change| change.code()).collect::<Vec<_>>().join(" ")
}

/// Each case is two edits to `base`, and the codes for going from one to the other and back.
#[track_caller]
fn assert_cases(base: &Value, wrap: fn(Value) -> Value, cases: Value) {
    for case in cases.as_array().unwrap() {
        let [old, new] = [0, 1].map(|side| wrap(with(base, case[side].clone())));
        assert_eq!(codes(&old, &old), "");
        assert_eq!(
            json!([codes(&old, &new), codes(&new, &old)]),
            json!([case[2], case[3]]),
            "{case}"
        );
    }
}

fn object() -> Value {
    json!({"type": "object", "properties": {"a": {"type": "string"}}})
}

#[test]
fn strings() {
    let cases = json!([
        [{}, {"maxLength": 9}, "tightened", "loosened"],
        [{"minLength": 1}, {"minLength": 2}, "tightened", "loosened"],
        [{}, {"minLength": 0}, "harmless", "harmless"],
        [{}, {"pattern": "^a+$"}, "tightened", "loosened"],
        [{"pattern": "^[ab]$"}, {"pattern": "^[a]$"}, "tightened", "loosened"],
        [{}, {"enum": ["a"]}, "tightened", "values-added"],
        [{"enum": ["a", "b"]}, {"enum": ["b", "a"]}, "", ""],
        [{"enum": ["a", "bb"], "maxLength": 2}, {"enum": ["a"], "maxLength": 1},
            "tightened harmless", "values-added harmless"],
        [{"enum": ["a"]}, {"nullable": true, "allOf": [{"enum": ["a"]}]}, "values-added", "tightened"],
        [{"enum": ["a"]}, {"pattern": "^[ab]$"}, "values-added harmless", "tightened loosened"],
        [{}, {"format": "uuid"}, "tightened", "loosened"],
        [{}, {"format": "quantity"}, "harmless", "harmless"],
        [{"default": "a"}, {"default": "b"}, "default-changed", "default-changed"],
        [{}, {"default": ""}, "default-added", "default-changed"],
        [{}, {"title": "T", "example": "e"}, "documentation documentation", "documentation documentation"],
        [{}, {"type": "integer"}, "type-changed", "type-changed"],
        [{}, {"type": null, "x-kubernetes-int-or-string": true}, "type-changed", "type-changed"],
    ]);
    assert_cases(&json!({"type": "string"}), manifest, cases);
}

#[test]
fn numbers() {
    let cases = json!([
        [{"maximum": 9}, {"maximum": 8}, "tightened", "loosened"],
        [{"minimum": 0}, {"minimum": 0, "exclusiveMinimum": true}, "tightened", "loosened"],
        [{"maximum": 4}, {"maximum": 5, "exclusiveMaximum": true}, "harmless", "harmless"],
        [{"multipleOf": 2}, {"multipleOf": 4}, "tightened", "loosened"],
        [{"multipleOf": 2}, {"multipleOf": 3}, "tightened", "tightened"],
        [{"format": "int64"}, {"format": "int32"}, "tightened", "loosened"],
        [{}, {"format": "int64"}, "harmless", "harmless"],
        [{"default": 1}, {"default": 1.0}, "", ""],
        [{}, {"type": "number"}, "values-added", "type-changed"],
    ]);
    assert_cases(&json!({"type": "integer"}), manifest, cases);
}

#[test]
fn objects() {
    let b = json!({"b": {"type": "string"}});
    let defaulted = json!({"b": {"type": "string", "default": "x"}});
    let keep = "x-kubernetes-preserve-unknown-fields";
    let cases = json!([
        [{}, {"properties": b}, "added", "field-removed"],
        [{}, {"properties": b, "required": ["b"]}, "field-required", "field-removed"],
        [{}, {"properties": defaulted, "required": ["b"]}, "default-added", "field-removed"],
        [{}, {"required": ["a"]}, "field-required", "field-optional"],
        [{"properties": b, "required": ["b"]}, {"properties": defaulted},
            "harmless loosened", "default-changed field-required"],
        [{keep: true}, {keep: true, "properties": b}, "field-claimed", "values-added"],
        [{}, {keep: true}, "loosened", "unknown-fields-pruned"],
        [{}, {"x-kubernetes-embedded-resource": true}, "embedding-changed", "embedding-changed"],
        [{}, {"x-kubernetes-map-type": "atomic"}, "merge-changed", "merge-granular"],
        [{}, {"x-kubernetes-map-type": "granular"}, "harmless", "harmless"],
        [{}, {"properties": null, "additionalProperties": {"type": "string"}},
            "loosened", "unknown-fields-pruned"],
        [{}, {"not": {"required": ["a"]}}, "tightened", "loosened"],
        [{"properties": b, "oneOf": [{"required": ["a"]}]},
            {"properties": b, "oneOf": [{"required": ["a"]}, {"required": ["b"]}]},
            "tightened", "tightened"],
    ]);
    assert_cases(&object(), manifest, cases);
    let in_a_map = |values| manifest(json!({"type": "object", "additionalProperties": values}));
    assert_cases(&object(), in_a_map, json!([[{}, {"properties": b}, "added", "field-removed"]]));
}

#[test]
fn lists() {
    let (ty, keys) = ("x-kubernetes-list-type", "x-kubernetes-list-map-keys");
    let item =
        with(&object(), json!({"properties": {"b": {"type": "string"}}, "required": ["a", "b"]}));
    let cases = json!([
        [{}, {ty: "atomic"}, "harmless", "harmless"],
        [{}, {ty: "map", keys: ["a"]}, "merge-changed", "merge-changed"],
        [{ty: "map", keys: ["a"]}, {ty: "map", keys: ["a", "b"]}, "merge-changed", "merge-changed"],
        [{ty: "map", keys: ["b", "a"]}, {ty: "map", keys: ["a", "b"]}, "", ""],
        [{}, {"items": {"required": ["a"]}}, "field-optional", "field-required"],
    ]);
    assert_cases(&json!({"type": "array", "items": item}), manifest, cases);
}

#[test]
fn rules() {
    let rule = |rule: &str| json!({"x-kubernetes-validations": [{"rule": rule, "message": "m"}]});
    let with_b = |text| with(&rule(text), json!({"properties": {"b": {"type": "string"}}}));
    let cases = json!([
        [{}, rule("has(self.a)"), "rule-tightened", "loosened"],
        [{}, rule("self == oldSelf"), "transition-rule", "loosened"],
        [rule("self.a == 'x'"), rule("self.a=='x' // why"), "", ""],
        [rule("self.a == 'x y'"), rule("self.a == 'xy'"), "rule-tightened", "rule-tightened"],
        [rule("self.a == 'x'"), rule("self.a == 'x' || self.a == 'y'"), "loosened", "rule-tightened"],
        [rule("has(self.a) && self.a != ''"), rule("(has(self.a))"), "loosened", "rule-tightened"],
        [rule("self.a == 'x'"), rule("self.a == 'x' || true ? false : true"), "rule-tightened", "loosened"],
        [{}, with_b("!has(self.b) || has(self.a)"), "added harmless", "field-removed loosened"],
        [{}, with_b("has(self.b) || has(self.a)"), "rule-tightened added", "field-removed loosened"],
        [{}, with(&with_b("!has(self.b)"), json!({"properties": {"b": {"default": "x"}}})),
            "rule-tightened default-added", "field-removed loosened"],
        [rule("true"), {"x-kubernetes-validations": [{"rule": "true"}]}, "harmless", "harmless"],
    ]);
    assert_cases(&object(), manifest, cases);
}

#[test]
fn names_and_scope() {
    let names = |names: Value| json!({"spec": {"names": names}});
    let cases = json!([
        [{}, {"spec": {"scope": "Cluster"}}, "update-refused", "update-refused"],
        [{}, names(json!({"kind": "Bulb", "singular": "lamp", "listKind": "LampList"})),
            "update-refused", "update-refused"],
        [{}, names(json!({"singular": "bulb"})), "name-removed", "name-removed"],
        [{}, names(json!({"shortNames": ["l"]})), "short-name-added", "name-removed"],
        [{}, names(json!({"categories": ["all"]})), "added", "name-removed"],
        [{}, {"metadata": {"name": "lamps.example.org"}, "spec": {"group": "example.org"}},
            "crd-renamed", "crd-renamed"],
        [{}, {"metadata": {"name": "fans.example.com"}, "spec": {"names": {"kind": "Fan", "plural": "fans"}}},
            "added crd-removed", "crd-removed added"],
    ]);
    assert_cases(&manifest(object()), |whole| whole, cases);
}

#[test]
fn one_version() {
    let column = |name| json!({"name": name, "type": "string", "jsonPath": ".spec.a"});
    let columns = |names: &[&str]| json!({"additionalPrinterColumns": names.iter().map(|name| column(name.to_string())).collect::<Value>()});
    let scale = |path| json!({"subresources": {"scale": {"specReplicasPath": path, "statusReplicasPath": ".status.n"}}});
    let root = |more| json!({"schema": {"openAPIV3Schema": {"properties": more}}});
    let status = |required| root(json!({"status": with(&object(), json!({"required": required}))}));
    let name =
        json!({"type": "object", "properties": {"name": {"type": "string", "maxLength": 9}}});
    let cases = json!([
        [{}, {"served": false}, "version-unserved", "added"],
        [{}, {"deprecated": true}, "version-deprecated", "harmless"],
        [{}, {"subresources": {"status": {}}}, "status-subresource", "status-subresource"],
        [{}, scale(".spec.n"), "added", "scale-changed"],
        [scale(".spec.m"), scale(".spec.n"), "scale-changed", "scale-changed"],
        [{}, {"selectableFields": [{"jsonPath": ".spec.a"}]}, "added", "selectable-field-removed"],
        [columns(&["A"]), columns(&["A", "B"]), "added", "columns-changed"],
        [columns(&["B", "A"]), columns(&["A", "B"]), "columns-changed", "columns-changed"],
        [status(json!(["a"])), status(json!([])), "status-field-optional", "field-required"],
        [{}, root(json!({"kind": {"type": "string"}})), "", ""],
        [{}, root(json!({"metadata": name})), "tightened", "loosened"],
    ]);
    let alone = |version| with(&manifest(object()), json!({"spec": {"versions": [version]}}));
    assert_cases(&version("v1", true, object()), alone, cases);
}

#[test]
fn several_versions() {
    let wider = with(&object(), json!({"properties": {"b": {"type": "string"}}}));
    let pair = |first: &Value, second: &Value, stored: u8| {
        let versions =
            [version("v1", stored == 1, first.clone()), version("v2", stored == 2, second.clone())];
        json!({"spec": {"versions": versions}})
    };
    let webhook = json!({"spec": {"conversion": {"strategy": "Webhook", "webhook": {
        "conversionReviewVersions": ["v1"], "clientConfig": {"url": "https://example.com"},
    }}}});
    let narrow = object();
    let retired = json!({"status": {"storedVersions": ["v1"]}, "spec": {"versions": [
        version("v1", true, object()), with(&version("v2", false, object()), json!({"served": false})),
    ]}});
    let cases = json!([
        [{}, pair(&narrow, &narrow, 1), "added", "version-removed"],
        [{}, retired, "added", "unused-version-removed"],
        [pair(&narrow, &narrow, 1), pair(&narrow, &narrow, 2), "storage-moved", "storage-moved"],
        [{}, pair(&narrow, &wider, 1), "conversion-loses-data added", "version-removed"],
        [
            pair(&narrow, &narrow, 2),
            pair(&narrow, &wider, 2),
            "versions-differ added",
            "field-removed"
        ],
        [
            with(&pair(&narrow, &wider, 2), webhook),
            pair(&narrow, &wider, 2),
            "conversion-loses-data conversion-changed",
            "conversion-changed"
        ],
    ]);
    assert_cases(&manifest(object()), |whole| whole, cases);
}

#[test]
fn the_report_says_each_thing_once() {
    let both = |description: &str, more: Value| {
        let field = json!({"type": "string", "description": description});
        let fields = json!({"properties": {"a": field, "b": field, "c": field, "d": field}});
        let spec = with(&with(&object(), fields), more);
        let versions = [version("v1", true, spec.clone()), version("v2", false, spec)];
        with(&manifest(object()), json!({"spec": {"versions": versions}}))
    };
    let diff = diff(&both("old", json!({})), &both("new", json!({"required": ["a", "b"]})));
    let affects = kinds::FIELD_REQUIRED.affects;
    let expected = format!(
        "lamps.example.com\n\n\
         breaking[field-required]: affects {affects}\n  \
         spec.a (v1, v2): is now required\n  spec.b (v1, v2): is now required\n\n\
         safe[documentation]: 4 changes\n\n\
         2 breaking, 0 worth a look, 4 safe\n"
    );
    assert_eq!(diff.to_string(), expected);
    assert!(diff.is_breaking());
    let first = json!({
        "impact": "breaking", "code": "field-required", "crd": "lamps.example.com",
        "versions": ["v1", "v2"], "path": "spec.a", "message": "is now required", "affects": affects,
    });
    assert_eq!(serde_json::to_value(&diff).unwrap()[0], first);
}

#[test]
fn the_annotation_of_kubectl_apply_is_no_change() {
    let plain = manifest(json!({"type": "string"}));
    let annotated = |key: &str| with(&plain, json!({"metadata": {"annotations": {key: "{}"}}}));
    assert_eq!(codes(&annotated(crate::model::LAST_APPLIED), &plain), "");
    assert_eq!(codes(&annotated("owner"), &plain), "harmless");
}

#[test]
fn the_deepest_schema_fits_the_stack_of_every_report() {
    let nestings: [fn(Schema) -> Schema; 4] = [
        |inner| Schema {
            properties: [("a".into(), inner)].into(),
            ..Schema::of_type(Type::Object)
        },
        |inner| Schema { items: Some(Box::new(inner)), ..Schema::of_type(Type::Array) },
        |inner| Schema { all_of: vec![inner], ..Schema::default() },
        |inner| Schema {
            any_of: vec![inner, Schema { max_length: Some(5), ..Schema::default() }],
            ..Schema::default()
        },
    ];
    for nest in nestings {
        let [old, new] = [2, 1].map(|most| {
            let leaf = Schema { max_length: Some(most), ..Schema::default() };
            let deep = (2..MAX_DEPTH).fold(leaf, |inner, _| nest(inner));
            let mut crd = Crd::from_json(&manifest(object()).to_string()).unwrap();
            crd.versions[0].schema.properties.insert("spec".into(), deep);
            [crd]
        });
        assert!(!Diff::between(&old, &new).changes().is_empty());
        assert!(crate::tools::api_reference(&new).contains("t most 1 character"));
        assert!(new[0].to_json_schemas().values().all(|text| text.contains("\"maxLength\": 1")));
    }
}

#[test]
fn a_limit_that_the_server_casts_is_not_called_safe() {
    let cases = json!([
        [{"maximum": 10}, {"maximum": 1e19}, "tightened loosened", "tightened loosened"],
        [{"multipleOf": 5}, {"multipleOf": 2.5}, "tightened loosened", "tightened loosened"],
        [{"x-kubernetes-validations": [{"rule": "self > -0.5"}]},
            {"minimum": -0.5, "exclusiveMinimum": true}, "tightened", "loosened"],
    ]);
    assert_cases(&json!({"type": "number"}), manifest, cases);
}

#[test]
fn a_transition_rule_is_no_bound() {
    let rule = |text| json!({"x-kubernetes-validations": [{"rule": text}]});
    let old = manifest(with(&json!({"type": "integer"}), rule("self >= 2 && self >= oldSelf")));
    let new = manifest(with(&json!({"type": "integer", "minimum": 2}), rule("self >= oldSelf")));
    assert!(diff(&old, &new).is_breaking());
}

#[test]
fn junctors_are_compared_by_what_they_mean() {
    let each =
        |names: &[&str]| names.iter().map(|name| json!({"required": [name]})).collect::<Value>();
    let pinned = |needs: &str| {
        json!({"required": ["c"], "oneOf": [
            {"properties": {"c": {"enum": ["A"]}}, "required": ["a"]},
            {"properties": {"c": {"enum": ["B"]}}, "required": [needs]},
        ]})
    };
    let refusing = |values: &[&str]| json!({"properties": {"a": {"not": {"enum": values}}}});
    let cases = json!([
        [{}, {"oneOf": each(&["a", "b"])}, "tightened", "loosened"],
        [{"anyOf": each(&["a", "b"])}, {"oneOf": each(&["a", "b"])}, "tightened", "loosened"],
        [{"oneOf": each(&["a", "b"])}, {"oneOf": each(&["a", "b", "c"])}, "tightened", "tightened"],
        [{"oneOf": each(&["a", "b"])}, {"oneOf": each(&["a", "b"]), "properties": {"b": {"default": ""}}},
            "default-changed", "default-changed"],
        [pinned("c"), pinned("b"), "field-required", "field-optional"],
        [refusing(&["x"]), refusing(&["x", "y"]), "tightened", "loosened"],
    ]);
    let more = json!({"properties": {"b": {"type": "string"}, "c": {"type": "string"}}});
    assert_cases(&with(&object(), more), manifest, cases);
}

/// Each case is an old and a new rule, and whether the new one takes all that the old one did.
#[test]
fn rules_are_compared_by_what_they_mean() {
    let text = json!({"type": "string", "maxLength": 9});
    let item =
        json!({"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]});
    let base = json!({"type": "object", "required": ["n", "tag"], "properties": {
        "a": text, "b": text, "n": {"type": "integer", "minimum": 0}, "m": {"type": "integer"},
        "tag": {"type": "string", "enum": ["A", "B"]}, "l": {"type": "array", "maxItems": 9, "items": item},
    }});
    for (old, new, follows) in [
        ("size(self.a) <= 5", "self.a.size() < 6", true),
        ("size(self.a) <= 5", "self.a.size() < 5", false),
        ("self.n > 1 && self.n <= 5", "9 >= self.n && !(self.n < 2)", true),
        ("self.a != ''", "size(self.a) > 0", true),
        ("true", "self.n != -1 && self.tag in ['A', 'B', 'C']", true),
        ("true", "self.m != -1 || self.m == -1", false),
        ("self.tag == 'A' ? has(self.a) : true", "self.tag == 'B' || has(self.a)", true),
        ("self.tag == 'A' ? has(self.a) : true", "has(self.a) == (self.tag == 'A')", false),
        ("has(self.a) != has(self.b)", "!has(self.a) || !has(self.b)", true),
        ("!has(self.m) || self.m < 3", "self.?m.orValue(0) <= 2", true),
        ("!has(self.m) || self.m < 3", "self.?m.orValue(3) <= 2", false),
        ("self.n < self.m", "self.m >= self.n", true),
        ("self.l.all(x, x.n < 3)", "!self.l.exists(y, y.n > 4)", true),
        (
            "self.l.all(x, x.n < 3 || x.n > 3)",
            "self.l.all(x, x.n < 3) || self.l.all(x, x.n > 3)",
            false,
        ),
        ("self.a.matches('^[a-z]+$')", "self.a.matches('^[a-z0-9]+$')", true),
        ("self.a.matches('^[a-z0-9]+$')", "self.a.matches('^[a-z]+$')", false),
        ("duration(self.a) >= duration('1m')", "duration(self.a) > duration('30s')", true),
        ("self.n > oldSelf.n", "oldSelf.n <= self.n", true),
        ("self.n > 2 && self.n > oldSelf.n", "self.n > 2", false),
    ] {
        let [old_crd, new_crd] = [old, new].map(|rule| {
            manifest(with(&base, json!({"x-kubernetes-validations": [{"rule": rule}]})))
        });
        assert_eq!(!diff(&old_crd, &new_crd).is_breaking(), follows, "{old} to {new}");
    }
}

#[test]
fn a_keyword_may_say_what_a_rule_said() {
    let rule = |rule: &str| json!({"x-kubernetes-validations": [{"rule": rule}]});
    let a = |more: Value| json!({"properties": {"a": more}});
    let cases = json!([
        [rule("has(self.a)"), {"required": ["a"]}, "loosened", "harmless"],
        [rule("!has(self.a) || size(self.a) < 5"), a(json!({"maxLength": 4})), "harmless loosened", "harmless loosened"],
        [a(rule("self in ['x', 'y']")), a(json!({"enum": ["x", "y"]})), "harmless loosened", "values-added harmless"],
        [rule("!has(self.a)"), {"not": {"required": ["a"]}}, "harmless loosened", "harmless loosened"],
        [{}, {"not": {"properties": {"a": {"maxLength": 1}}}}, "condition-changed", "loosened"],
    ]);
    assert_cases(&object(), manifest, cases);
}

#[test]
fn a_new_default_is_judged_with_what_reads_it() {
    let (rule, empty) = (json!([{"rule": "!has(self.a)"}]), json!({"a": {"default": ""}}));
    let b = json!({"b": {"type": "integer", "default": 2}});
    let cases = json!([
        [{"x-kubernetes-validations": rule}, {"x-kubernetes-validations": rule, "properties": empty},
            "default-changed", "default-changed"],
        [{"maxProperties": 1}, {"maxProperties": 1, "properties": b}, "tightened default-added", "field-removed"],
        [{}, {"properties": b, "x-kubernetes-validations": [{"rule": "self.b > 1"}]},
            "default-added harmless", "field-removed loosened"],
    ]);
    assert_cases(&object(), manifest, cases);
}

#[test]
fn nothing_merges_inside_an_atomic_list() {
    let in_a_list = |items| manifest(json!({"type": "array", "items": items}));
    let names = |more| json!({"properties": {"names": with(&json!({"type": "array", "items": {"type": "string"}}), more)}});
    let cases = json!([
        [{}, {"x-kubernetes-map-type": "atomic"}, "harmless", "harmless"],
        [names(json!({})), names(json!({"x-kubernetes-list-type": "set"})), "tightened", "loosened"],
    ]);
    assert_cases(&object(), in_a_list, cases);
}

/// Each new schema refuses something that the old one took.
#[test]
fn no_subtle_tightening_passes() {
    let rule = |rule: &str| json!({"x-kubernetes-validations": [{"rule": rule, "message": "m"}]});
    let text = json!({"type": "string", "maxLength": 9});
    let list = |items: &Value| json!({"type": "array", "maxItems": 3, "items": items});
    let set = with(&list(&text), json!({"x-kubernetes-list-type": "set"}));
    let pair = json!({"type": "object", "properties": {"a": set, "b": list(&text)}});
    let patterns = |all: &[&str]| json!({"oneOf": all.iter().map(|one| json!({"pattern": one})).collect::<Value>()});
    for (base, old, new) in [
        (with(&text, json!({"nullable": true})), rule("self in ['a']"), json!({"enum": ["a"]})),
        (object(), rule("self == oldSelf"), rule("self.a == oldSelf.a")),
        (
            with(
                &with(&object(), rule("!has(self.a) || self.a != 'x'")),
                json!({"maxProperties": 1}),
            ),
            json!({}),
            json!({"required": ["z"], "properties": {"z": {"type": "integer", "default": 0}}}),
        ),
        (set.clone(), rule("self == oldSelf"), rule("self.join(',') == oldSelf.join(',')")),
        (
            with(&list(&text), rule("self[0] <= self[1]")),
            json!({"items": {"format": "duration"}}),
            json!({}),
        ),
        (
            with(&list(&json!({"type": "integer"})), rule("self[0] / self[1] <= self[2]")),
            json!({}),
            json!({"items": {"type": "number"}}),
        ),
        (
            with(&list(&object()), rule("self.all(x, self.exists_one(y, x == y))")),
            json!({}),
            json!({"items": {"properties": {"a": {"default": ""}}}}),
        ),
        (text.clone(), patterns(&["^a", "^b"]), patterns(&["^a", "^b", "^b"])),
        (with(&text, json!({"format": "byte"})), rule("size(self) <= 3"), json!({"maxLength": 3})),
        (pair, rule("self.a == self.b"), rule("self.b == self.a")),
        (
            with(&object(), json!({"enum": [{}]})),
            json!({}),
            json!({"properties": {"b": {"type": "integer", "default": 1}}}),
        ),
        (
            json!({"type": "integer"}),
            json!({"multipleOf": 10_000_000_001_i64}),
            json!({"multipleOf": 10_000_000_000_i64}),
        ),
    ] {
        let [old, new] = [old, new].map(|edit| with(&base, edit));
        assert!(
            diff(&manifest(old.clone()), &manifest(new.clone())).is_breaking(),
            "{old} to {new}"
        );
    }
}
