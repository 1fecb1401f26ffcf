#![expect(dead_code, reason = "the types are only described")]

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use schemars::{JsonSchema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::CustomResourceSchema;
use crate::generate::lower::lower;
use crate::generate::lower::schema_with_findings;
use crate::meaning::Options;
use crate::model::Diagnostic;
use crate::shape::{Bridged, Shape};

fn encoded(shape: &'static Shape) -> (Value, Vec<Diagnostic>) {
    let (schema, found) = schema_with_findings(&lower(shape), Options::default());
    (json!(schema), found)
}

#[track_caller]
fn clean(shape: &'static Shape) -> Value {
    let (schema, found) = encoded(shape);
    assert!(found.is_empty(), "{found:#?}");
    schema
}

#[track_caller]
fn bridged<T: JsonSchema>() -> Value {
    clean(<T as Bridged>::SHAPE)
}

/// The code, path and help of the one finding.
#[track_caller]
fn fault<T: JsonSchema>() -> (String, String, String) {
    let (_, found) = encoded(<T as Bridged>::SHAPE);
    let [only] = found.as_slice() else { panic!("{found:#?}") };
    (only.code().to_owned(), only.path(), only.help().unwrap().to_owned())
}

/// A type with this JSON Schema.
macro_rules! by_hand {
    ($name:ident = $schema:tt) => {
        by_hand!($name, _generator = $schema);
    };
    ($name:ident, $generator:ident = $schema:tt) => {
        struct $name;
        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                concat!(stringify!($name), "<a/é~>").into()
            }
            fn json_schema($generator: &mut SchemaGenerator) -> schemars::Schema {
                json_schema!($schema)
            }
        }
    };
}

#[test]
fn a_bridged_type_gets_the_schema_that_the_derive_gives() {
    macro_rules! same {
        ($($ty:ty),+) => {$(
            assert_eq!(bridged::<$ty>(), clean(<$ty as CustomResourceSchema>::SHAPE), stringify!($ty));
        )+};
    }
    macro_rules! both {
        ($($item:item)+) => {$(
            #[derive(JsonSchema, CustomResourceSchema, Serialize, Deserialize)]
            #[crd(crate = crate)]
            $item
        )+};
    }
    both! {
        /// A place, see [`Colour`].
        struct Point {
            /// Across.
            x: i32,
            #[serde(default)]
            y: u8,
            colour: Option<Colour>,
        }
        #[derive(PartialEq, Eq, PartialOrd, Ord)]
        enum Plain { On, Off }
        enum Colour { Red, #[doc = "Cold."] Blue }
        enum External { #[doc = "A spot."] At(Point), Count(u8) }
        enum Mixed { None, Some(Vec<u8>) }
        #[serde(tag = "type")]
        enum Internal { #[doc = "Idle."] Off, Small { size: u8 }, Large { size: u32, fast: bool } }
        #[serde(tag = "t", content = "c")]
        enum Adjacent { Off, Text(String), Level { level: u8 } }
        #[serde(untagged)]
        enum Port { Number(u16), Name(String) }
        #[serde(untagged)]
        enum Untagged { Host { host: String }, Path { path: String } }
        struct Flat { own: u8, #[serde(flatten)] rest: Internal }
    }
    same!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize, std::num::NonZero<i8>, char, bool);
    same!(Value, BTreeMap<String, Value>, BTreeSet<u8>, [u8; 2], (u8, u8), std::net::IpAddr);
    same!(BTreeMap<Plain, u8>, BTreeMap<u64, bool>, Vec<Option<Point>>, Option<Plain>);
    same!(External, Mixed, Option<Internal>, Adjacent, Port, Flat);
    // A JSON Schema has no names for untagged variants, so no description says whose a field is.
    let mut untagged = clean(<Untagged as CustomResourceSchema>::SHAPE);
    untagged["properties"] = json!({ "host": { "type": "string" }, "path": { "type": "string" } });
    assert_eq!(bridged::<Untagged>(), untagged);
}

#[test]
fn keywords_are_said_as_a_crd_says_them() {
    by_hand!(Level = { "type": "integer", "exclusiveMinimum": 0, "maximum": 9, "multipleOf": 3 });
    let level = bridged::<Level>();
    assert_eq!([&level["minimum"], &level["maximum"], &level["multipleOf"]], [0, 9, 3]);
    assert_eq!(level["exclusiveMinimum"], true);

    by_hand!(Fixed = { "const": "a", "format": "unheard-of", "deprecated": true, "examples": ["a"] });
    assert_eq!(bridged::<Fixed>(), json!({ "type": "string", "enum": ["a"], "example": "a" }));
    by_hand!(Host = { "type": "string", "format": "hostname" });
    assert_eq!(bridged::<Host>()["format"], "hostname");
    by_hand!(Opaque = { "type": "object" });
    assert_eq!(bridged::<Opaque>()["x-kubernetes-preserve-unknown-fields"], true);
    by_hand!(Labels = { "type": "object", "propertyNames": { "maxLength": 9 }, "additionalProperties": { "type": "string" } });
    assert_eq!(
        bridged::<Labels>()["x-kubernetes-validations"][0]["rule"],
        "self.all(k, size(k) <= 9)"
    );
}

#[test]
fn kubernetes_keywords_are_kept() {
    macro_rules! kept {
        ($($schema:tt)+) => {$({
            by_hand!(Kept = $schema);
            assert_eq!(bridged::<Kept>(), json!($schema));
        })+};
    }
    kept!(
        { "x-kubernetes-int-or-string": true, "nullable": true }
        { "type": "object", "x-kubernetes-embedded-resource": true, "x-kubernetes-preserve-unknown-fields": true }
        {
            "type": "array",
            "x-kubernetes-list-type": "map",
            "x-kubernetes-list-map-keys": ["name"],
            "x-kubernetes-validations": [{ "rule": "size(self) < 3", "reason": "FieldValueForbidden" }],
            "items": {
                "type": "object",
                "x-kubernetes-map-type": "atomic",
                "required": ["name"],
                "properties": { "name": { "type": "string" } },
            },
        }
    );
}

#[test]
fn a_union_over_an_objects_own_fields_leaves_them_as_they_are() {
    macro_rules! junctor {
        ($keyword:literal) => {{
            by_hand!(Either = {
                "type": "object",
                "properties": { "a": { "type": "string" }, "b": { "type": "boolean" } },
                $keyword: [{ "required": ["a"] }, { "required": ["b"] }],
            });
            let mut schema = bridged::<Either>();
            schema.as_object_mut().unwrap().remove("description");
            assert_eq!(schema, json!(Either::json_schema(&mut SchemaGenerator::default())));
        }};
    }
    junctor!("anyOf");
    junctor!("oneOf");
}

#[test]
fn what_has_no_structural_form_is_refused_with_its_way_out() {
    macro_rules! refused {
        ($($schema:tt)+) => {$({
            by_hand!(Odd = { "type": "object", "properties": { "odd": $schema } });
            let (code, path, help) = fault::<Odd>();
            assert_eq!((&*code, &*path), ("inexpressible", "odd"), "{}", stringify!($schema));
            assert!(help.contains(r#"at("odd", schemaless)"#), "{help}");
        })+};
    }
    refused!(
        { "if": { "type": "string" }, "then": { "minLength": 1 } }
        { "type": "string", "not": { "const": "a" } }
        { "$ref": "other.json" }
        { "type": "array", "prefixItems": [{ "type": "string" }, { "type": "boolean" }], "maxItems": 2 }
        { "type": "array", "prefixItems": [{ "type": "string" }] }
        { "type": "object", "properties": { "a": true }, "additionalProperties": { "type": "string" } }
        { "type": "array", "x-kubernetes-list-type": "bag" }
        { "type": "string", "x-kubernetes-validations": [{ "rule": "true", "mesage": "" }] }
    );
    assert_eq!(fault::<i128>().0, "no-schema");
}

#[test]
fn markers_remove_a_float_or_a_cycle() {
    #[derive(JsonSchema)]
    struct Weighted {
        #[serde(default = "tenth")]
        #[schemars(range(min = 0.1_f32))]
        weight: f32,
    }
    fn tenth() -> f32 {
        0.1
    }
    #[derive(JsonSchema)]
    struct Tree {
        children: Vec<Tree>,
    }
    let (code, path, _) = fault::<Vec<Weighted>>();
    assert_eq!((&*code, &*path), ("float-without-consent", "[*].weight"));
    let (code, path, help) = fault::<Tree>();
    assert_eq!((&*code, &*path), ("no-schema", "children[*]"));
    assert!(help.contains(r#"at("children[*]", schemaless)"#), "{help}");

    #[derive(CustomResourceSchema)]
    #[crd(crate = crate)]
    struct Holder {
        #[crd(schemars, allow_dangerous_types)]
        allowed: Weighted,
        #[crd(schemars, at("weight", schemaless))]
        unchecked: Weighted,
        #[crd(schemars, at("children[*]", schemaless), at("children", max_items = 2))]
        tree: Option<Tree>,
    }
    let fields = &clean(<Holder as CustomResourceSchema>::SHAPE)["properties"];
    assert_eq!(fields["allowed"]["properties"]["weight"]["default"], 0.1);
    assert_eq!(fields["tree"]["properties"]["children"]["maxItems"], 2);
}

#[test]
fn what_is_written_but_not_read_has_room_or_a_finding() {
    #[derive(JsonSchema)]
    struct Report {
        #[serde(skip_deserializing)]
        total: u8,
        #[serde(default = "count")]
        id: u32,
        #[serde(default)]
        #[schemars(with = "String")]
        note: Option<String>,
    }
    fn count() -> u32 {
        static COUNT: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
        COUNT.fetch_add(1, std::sync::atomic::Ordering::Relaxed)
    }
    let report = bridged::<Report>();
    assert_eq!(report["properties"]["total"]["maximum"], 255);
    assert_eq!(report["properties"]["id"].get("default"), None);
    assert_eq!(report["properties"]["note"]["nullable"], true);
    assert_eq!(report.get("required"), None);

    #[derive(JsonSchema)]
    struct Skipped {
        #[serde(skip_serializing_if = "Vec::is_empty")]
        list: Vec<u8>,
    }
    #[derive(JsonSchema, Clone)]
    #[serde(into = "String")]
    struct Converted(u8);
    #[derive(JsonSchema)]
    enum Unread {
        Read,
        #[serde(skip_deserializing)]
        Written,
    }
    for (code, ..) in [fault::<Skipped>(), fault::<Converted>(), fault::<Unread>()] {
        assert_eq!(code, "written-but-not-read");
    }
}

#[test]
fn huge_and_deep_schemas_are_refused() {
    /// Defines `0` to `last`, each with the next as `link` puts it.
    fn chain(generator: &mut SchemaGenerator, last: usize, link: fn(Value) -> Value) -> Value {
        let reference = |level: usize| json!({ "$ref": format!("#/$defs/{level}") });
        let links = (0..last).map(|level| (level.to_string(), link(reference(level + 1))));
        generator.definitions_mut().extend(links.chain([(last.to_string(), json!(true))]));
        reference(0)
    }
    macro_rules! too_large {
        ($($last:literal: $link:expr;)+) => {$({
            by_hand!(Chain, generator = { "allOf": [chain(generator, $last, $link)] });
            assert_eq!(fault::<Chain>().0, "type-too-large");
        })+};
    }
    too_large! {
        40: |next| json!({ "type": "object", "properties": { "a": next, "b": next } });
        999: |next| json!({ "type": "object", "properties": { "a": next } });
        999: |next| json!({ "type": "object", "additionalProperties": next });
        999: |next| json!({ "type": "array", "items": next });
        999: |next| json!({ "anyOf": [next, { "type": "null" }] });
        999: |next| next;
    }
    // The arms share the field, so it appears once on each level.
    fn arms(next: Value) -> Value {
        json!({ "properties": { "a": next }, "anyOf": [{ "required": ["a"] }, { "required": ["b"] }] })
    }
    by_hand!(Shared, generator = { "allOf": [chain(generator, 40, arms)] });
    assert!(bridged::<Shared>().to_string().len() < 40_000);
}

#[cfg(feature = "k8s-openapi")]
#[test]
fn kubernetes_types_are_the_same_by_either_way() {
    use k8s_openapi::api::coordination::v1::Lease;
    use k8s_openapi::api::core::v1::{PodSpec, ServiceAccount};
    use k8s_openapi::apimachinery::pkg::apis::meta::v1::Condition;

    assert_eq!(bridged::<Vec<PodSpec>>(), clean(<Vec<PodSpec> as CustomResourceSchema>::SHAPE));
    let conditions = clean(<Option<Vec<Condition>> as CustomResourceSchema>::SHAPE);
    assert_eq!(conditions["x-kubernetes-list-map-keys"], json!(["type"]));
    assert_eq!(bridged::<Option<Vec<Condition>>>(), conditions);

    let lease = &bridged::<Lease>()["properties"];
    assert_eq!(lease["apiVersion"]["enum"], json!(["coordination.k8s.io/v1"]));
    assert_eq!(lease["metadata"]["properties"]["finalizers"]["x-kubernetes-list-type"], "set");
    // The server keys this list on a field that may be absent, which no CRD can.
    assert_eq!(
        bridged::<ServiceAccount>()["properties"]["secrets"]["x-kubernetes-list-type"],
        "atomic"
    );

    #[derive(CustomResourceSchema)]
    #[crd(crate = crate)]
    struct Overrides(#[crd(at("containers", optional))] PodSpec);
    assert_eq!(clean(<Overrides as CustomResourceSchema>::SHAPE).get("required"), None);
}
