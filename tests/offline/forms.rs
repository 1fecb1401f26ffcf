//! The schema of each serde form, and the error for each that has none.

#![allow(dead_code)]

use std::collections::{BTreeMap, BTreeSet};

use crd_schema::{CustomResourceSchema, schema_for};
use serde::Deserialize;
use serde_json::{Value, json};

macro_rules! types {
    ($($item:item)+) => { $(#[derive(CustomResourceSchema)] $item)+ };
}

#[track_caller]
fn becomes<T: CustomResourceSchema>(expected: Value) {
    let schema = serde_json::to_value(schema_for::<T>().unwrap()).unwrap();
    assert!(schema == expected, "it is {schema}");
}

/// Asserts one error, with this code, a part of this message and a part of this way out.
#[track_caller]
fn fails<T: CustomResourceSchema>(code: &str, message: &str, help: &str) {
    let error = schema_for::<T>().map(drop).unwrap_err();
    let [found] = error.diagnostics() else { panic!("{error}") };
    let has_help = found.help().is_some_and(|given| given.contains(help));
    assert!(found.code() == code && found.message().contains(message) && has_help, "{error}");
}

types! {
    enum Colour { Red, Green }
    struct Point { x: bool, y: Option<bool> }
    struct Flat<T> { own: bool, #[serde(flatten)] rest: T }
    #[serde(untagged)]
    enum TextOr<T> { Text(String), Other(T) }
    #[serde(tag = "type")]
    enum Sharing<A, B> { A { it: A }, B { it: B } }
}

#[test]
fn scalars_and_containers() {
    becomes::<u32>(
        json!({"type": "integer", "format": "int64", "minimum": 0, "maximum": u32::MAX}),
    );
    becomes::<u64>(json!({"type": "integer", "format": "int64", "minimum": 0}));
    becomes::<std::num::NonZero<i64>>(
        json!({"type": "integer", "format": "int64", "not": {"enum": [0]}}),
    );
    becomes::<char>(json!({"type": "string", "minLength": 1, "maxLength": 1}));
    becomes::<(bool, bool)>(
        json!({"type": "array", "items": {"type": "boolean"}, "minItems": 2, "maxItems": 2}),
    );
    becomes::<BTreeSet<String>>(
        json!({"type": "array", "items": {"type": "string"}, "x-kubernetes-list-type": "set"}),
    );
    becomes::<Value>(json!({"nullable": true, "x-kubernetes-preserve-unknown-fields": true}));
}

#[test]
fn a_string_with_a_format_shuts_out_lists() {
    types! { struct Day(#[crd(format = "date")] String); }
    becomes::<Day>(json!({"type": "string", "format": "date", "minItems": 1, "maxItems": 0}));
}

#[test]
fn maps() {
    let flag = json!({"type": "boolean"});
    becomes::<BTreeMap<String, bool>>(json!({"type": "object", "additionalProperties": flag}));
    becomes::<BTreeMap<Colour, bool>>(
        json!({"type": "object", "properties": {"Red": flag, "Green": flag}}),
    );
    becomes::<BTreeMap<u8, bool>>(json!({
        "type": "object", "additionalProperties": flag, "maxProperties": 256,
        "x-kubernetes-validations": [{
            "rule": "self.all(k, string(uint(k)) == k && uint(k) <= 255u)",
            "message": "each key must be an integer from 0 to 255",
        }],
    }));
}

#[test]
fn absent_null_and_default() {
    types! {
        struct Fields {
            required: bool,
            written: Option<Colour>,
            #[serde(skip_serializing_if = "Option::is_none")] skipped: Option<bool>,
            #[serde(default)] defaulted: bool,
        }
    }
    becomes::<Fields>(json!({
        "type": "object",
        "required": ["required"],
        "properties": {
            "required": {"type": "boolean"},
            "written": {
                "type": "string", "nullable": true, "maxLength": 5,
                "allOf": [{"enum": ["Red", "Green"]}, {}],
                "description": "Write `Red` or `Green`.",
            },
            "skipped": {"type": "boolean"},
            "defaulted": {"type": "boolean", "default": false},
        },
    }));
}

#[test]
fn externally_tagged() {
    types! { enum Source { Flag(bool), Name(String) } }
    becomes::<Colour>(json!({"type": "string", "enum": ["Red", "Green"]}));
    becomes::<Source>(json!({
        "type": "object",
        "properties": {"Flag": {"type": "boolean"}, "Name": {"type": "string"}},
        "description": "Set exactly one of `Flag` or `Name`.",
        "oneOf": [{"required": ["Flag"]}, {"required": ["Name"]}],
        "x-kubernetes-map-type": "atomic",
        "x-kubernetes-validations": [{
            "rule": "(has(self.Flag) ? 1 : 0) + (has(self.Name) ? 1 : 0) <= 1",
            "message": "set only one of `Flag` or `Name`",
        }],
    }));
}

#[test]
fn internally_and_adjacently_tagged() {
    types! {
        #[serde(tag = "type")] enum Internal { Off, On { it: bool } }
        #[serde(tag = "type", content = "it")] enum Adjacent { Off, On(bool) }
    }
    let unless = |tag| json!({"not": {"required": ["type"], "properties": {"type": tag}}});
    let expected = json!({
        "type": "object",
        "required": ["type"],
        "properties": {
            "type": {"type": "string", "enum": ["Off", "On"]},
            "it": {"type": "boolean", "description": "Only for `On`, which requires it."},
        },
        "x-kubernetes-map-type": "atomic",
        "x-kubernetes-validations": [{
            "rule": "self.type == 'On' || !(has(self.it))",
            "message": "`it` can be set only where `type` is `On`",
            "reason": "FieldValueForbidden",
            "fieldPath": ".it",
        }],
        "allOf": [
            {"anyOf": [{"required": ["it"]}, unless(json!({"enum": ["On"]}))]},
            {"anyOf": [{"properties": {"it": {"not": {}}}}, unless(json!({"not": {"enum": ["On"]}}))]},
        ],
    });
    becomes::<Internal>(expected.clone());
    becomes::<Adjacent>(expected);
}

#[test]
fn untagged() {
    types! { #[serde(untagged)] enum Either { A { a: bool }, B { b: bool } } }
    becomes::<Either>(json!({
        "type": "object",
        "properties": {
            "a": {"type": "boolean", "description": "Only for `A`, which requires it."},
            "b": {"type": "boolean", "description": "Only for `B`, which requires it."},
        },
        "x-kubernetes-map-type": "atomic",
        "x-kubernetes-validations": [{
            "rule": "(has(self.a) ? 1 : 0) + (has(self.b) ? 1 : 0) <= 1",
            "message": "set only one of `a` or `b`",
        }],
        "anyOf": [
            {"required": ["a"], "properties": {"a": {"allOf": [{}]}, "b": {"not": {}}}},
            {"required": ["b"], "properties": {"a": {"not": {}}, "b": {"allOf": [{}]}}},
        ],
    }));
    becomes::<TextOr<u8>>(
        json!({"x-kubernetes-int-or-string": true, "minimum": 0, "maximum": 255}),
    );
    let hint = json!(["a string or a boolean"]);
    becomes::<TextOr<bool>>(json!({
        "description": "Write a string or a boolean.",
        "x-kubernetes-preserve-unknown-fields": true,
        "anyOf": [
            {"anyOf": [
                {"enum": hint, "not": {"enum": hint}},
                {
                    "minimum": 1, "maximum": 0, "minItems": 1, "maxItems": 0,
                    "minProperties": 1, "maxProperties": 0, "not": {"enum": [true, false]},
                },
            ]},
            {
                "minimum": 1, "maximum": 0, "minItems": 1, "maxItems": 0,
                "minProperties": 1, "maxProperties": 0, "minLength": 1, "maxLength": 0,
            },
        ],
    }));
}

#[test]
fn flattened() {
    let flag = json!({"type": "boolean"});
    becomes::<Flat<Point>>(json!({
        "type": "object",
        "required": ["own", "x"],
        "properties": {"own": flag, "x": flag, "y": {"type": "boolean", "nullable": true}},
    }));
    becomes::<Flat<BTreeMap<String, Value>>>(json!({
        "type": "object", "required": ["own"], "properties": {"own": flag},
        "x-kubernetes-preserve-unknown-fields": true,
    }));
}

#[test]
fn what_cannot_share_a_list_or_an_object() {
    types! {
        struct Twice { #[serde(flatten)] a: Point, #[serde(flatten)] b: Point }
        #[serde(untagged)] enum Maybe { Nothing, Point(Point) }
        #[crd(max_properties = 1)] struct Counted { a: Option<bool> }
    }
    fails::<(Colour, String)>("inexpressible", "items of this tuple differ", "struct");
    fails::<Twice>("inexpressible", "have the key `x`", "rename");
    fails::<Flat<TextOr<Point>>>("inexpressible", "only the keys of a struct", "named field");
    fails::<Flat<Maybe>>("inexpressible", "writes no key", "`Option`");
    fails::<Flat<Counted>>("marker-without-effect", "count its neighbours", "move the limit");
}

#[test]
fn what_cannot_hold_for_one_variant_alone() {
    types! {
        #[crd(default = true)] #[derive(serde::Serialize)] struct On(bool);
        #[crd(list_type = "set")] struct Set(Vec<String>);
        #[crd(rule = "self != ''")] struct Ruled(String);
        #[serde(tag = "type")] enum Meta { A { metadata: Point }, B { metadata: Option<Point> } }
        #[serde(tag = "metadata")] enum MetaTag { A, B { b: bool } }
        struct MetaUnion { metadata: TextOr<bool> }
    }
    let own_field = "differently named fields";
    fails::<Sharing<Vec<bool>, Vec<Option<bool>>>>("inexpressible", "null in this list", own_field);
    fails::<Sharing<BTreeMap<String, bool>, Point>>("inexpressible", "map's values", own_field);
    fails::<Sharing<Vec<Ruled>, Vec<String>>>("rule-cannot-run", "only one of the", own_field);
    fails::<Sharing<On, bool>>("marker-without-effect", "other variants", "serde(default)");
    fails::<Sharing<Set, Vec<String>>>("marker-without-effect", "list type", "same markers");
    fails::<Meta>("inexpressible", "`metadata`", "rename");
    fails::<MetaTag>("inexpressible", "`metadata`", "rename");
    fails::<MetaUnion>("inexpressible", "`metadata`", "rename");
}

#[test]
fn what_a_value_of_several_types_cannot_hold() {
    type Flag = Option<bool>;
    types! {
        #[serde(deny_unknown_fields)]
        struct Wide { a: Flag, b: Flag, c: Flag, d: Flag, e: Flag, f: Flag }
        #[serde(untagged, deny_unknown_fields)] enum Strict { A { a: bool }, B { b: bool } }
    }
    fails::<TextOr<Wide>>("inexpressible", "refuses unknown keys", "at most 5 optional");
    let error = schema_for::<TextOr<Flat<Strict>>>().map(drop).unwrap_err().to_string();
    assert!(error.contains("refuses unknown keys in a part of this object"), "{error}");
}

#[test]
fn keys_that_cannot_be_checked() {
    types! {
        struct Host(#[crd(format = "hostname")] String);
        enum Mixed { Off, Level(bool) }
        #[serde(tag = "type")] enum Keyed { Numbers { it: BTreeMap<u8, bool> } }
    }
    fails::<BTreeMap<Host, bool>>("marker-without-effect", "format `hostname`", "`pattern`");
    fails::<BTreeMap<Mixed, bool>>("inexpressible", "not plain strings", "list of structs");
    fails::<Keyed>("inexpressible", "integer or boolean keys", "string keys");
}

/// The ground for refusing such maps. If serde learns to read them, the refusal can go.
#[test]
fn serde_cannot_parse_keys_from_its_buffer() {
    #[derive(Deserialize)]
    #[serde(tag = "type", content = "it")]
    enum Keyed {
        Numbers(BTreeMap<u8, bool>),
        Flags(BTreeMap<bool, bool>),
    }
    let reads = |text: String| serde_json::from_str::<Keyed>(&text).is_ok();
    for (tag, key) in [("Numbers", "1"), ("Flags", "true")] {
        assert!(reads(format!(r#"{{"type": "{tag}", "it": {{"{key}": true}}}}"#)));
        assert!(!reads(format!(r#"{{"it": {{"{key}": true}}, "type": "{tag}"}}"#)));
    }
}

#[test]
fn defaults_that_cannot_be_shown() {
    use std::sync::atomic::{AtomicU32, Ordering};
    fn next() -> u32 {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        COUNT.fetch_add(1, Ordering::Relaxed)
    }
    fn infinite() -> f64 {
        f64::INFINITY
    }
    types! {
        struct Counting { #[serde(default = "next")] id: u32 }
        struct Endless { #[serde(default = "infinite")] #[crd(allow_dangerous_types)] limit: f64 }
    }
    fails::<Counting>("unstable-default", "differs between two calls", "no_default");
    fails::<Endless>("unwritable-value", "written as null", "another value");
}

#[test]
fn types_that_have_no_schema() {
    fails::<u128>("no-schema", "128-bit", "`i64`");
    fails::<std::ops::RangeTo<f32>>("float-without-consent", "`f32`", "allow_dangerous_types");
}

#[test]
fn an_alias_is_a_warning() {
    types! {
        #[crd(group = "example.com", version = "v1")]
        struct LampSpec { #[serde(alias = "color")] colour: Colour }
    }
    let crd = crd_schema::crd_for::<LampSpec>().unwrap();
    let [warning] = crd.warnings() else { panic!("{:?}", crd.warnings()) };
    assert_eq!(warning.message(), "the server prunes `color` before serde can read it as `colour`");
}
