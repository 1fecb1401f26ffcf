//! CRDs that something else has made, in a bundle.

use crd_schema::{Bundle, ConversionWebhook, CustomResourceSchema, Release, Validator, crd_for};
use serde_json::{Value, json};

use crate::skeleton::{manifest, root_with_spec};
use crate::support::{findings, verdict};

fn lamp(spec: Value) -> Value {
    manifest("example.com", "Lamp", root_with_spec(spec))
}

fn mended(spec: Value) -> Value {
    let crds = Bundle::new().existing(&lamp(spec)).build().unwrap();
    let mut crd = serde_json::to_value(&crds[0]).unwrap();
    crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"].take()
}

#[derive(CustomResourceSchema)]
#[crd(group = "example.com", version = "v2", kind = "Lamp")]
#[expect(dead_code)]
struct NewerLamp {
    watts: u16,
    big: Option<i64>,
    #[crd(enum_values = ["a", "bc"])]
    mode: Option<String>,
}

#[test]
fn an_integers_format_becomes_a_known_one_with_the_range() {
    for (given, expected) in [
        (json!({"format": "uint16"}), json!({"format": "int32", "minimum": 0, "maximum": 65535})),
        (
            json!({"format": "int8", "minimum": 3, "maximum": 300, "exclusiveMaximum": true}),
            json!({"format": "int32", "minimum": 3, "maximum": 127}),
        ),
        (
            json!({"format": "uint32", "minimum": 0.0}),
            json!({"format": "int64", "minimum": 0, "maximum": u32::MAX}),
        ),
        (json!({"format": "uint"}), json!({"format": "int64", "minimum": 0})),
        (
            json!({"format": "int32"}),
            json!({"format": "int32", "minimum": i32::MIN, "maximum": i32::MAX}),
        ),
        (
            json!({"format": "int32", "minimum": 0, "maximum": u32::MAX}),
            json!({"format": "int32", "minimum": 0, "maximum": u32::MAX}),
        ),
        (json!({"format": "int64"}), json!({"format": "int64"})),
    ] {
        let [given, expected] = [given, expected].map(|mut schema| {
            schema["type"] = "integer".into();
            schema
        });
        assert_eq!(mended(given), expected);
    }
}

#[test]
fn an_optional_enum_takes_null_in_each_of_kubes_spellings() {
    let nothing = json!({"enum": [null], "nullable": true});
    let keyed = json!({"oneOf": [{"required": ["a"]}, {"required": ["b"]}]});
    let fields = json!({"a": {"type": "string"}, "b": {"type": "string"}});
    for (schema, good, bad) in [
        (json!({"type": "string", "nullable": true, "enum": ["a", null]}), json!("a"), json!("b")),
        (json!({"type": "string", "nullable": true, "enum": ["a"]}), json!("a"), json!("b")),
        (json!({"anyOf": [{"type": "string", "enum": ["a"]}, nothing]}), json!("a"), json!("b")),
        (
            json!({"type": "object", "properties": fields, "anyOf": [keyed, nothing]}),
            json!({"a": ""}),
            json!({}),
        ),
    ] {
        let bundle = Bundle::new().existing(&lamp(schema));
        assert_eq!(verdict(bundle.clone()), [""; 0]);
        let crd = bundle.build().unwrap().remove(0);
        let validator = Validator::new(&crd, Release::default()).unwrap();
        let takes = |spec: Value| {
            let object = json!({"apiVersion": "example.com/v1", "kind": "Lamp", "metadata": {"name": "a"}, "spec": spec});
            validator.apply(&object).is_ok()
        };
        assert_eq!([Value::Null, good, bad].map(takes), [true, true, false]);
    }
}

#[test]
fn an_optional_enum_keeps_its_other_keywords() {
    let arms = json!([{"type": "string", "enum": ["a"], "description": "A."}, {"enum": [null], "nullable": true}]);
    let schema = mended(json!({"anyOf": arms, "title": "T", "pattern": "^a"}));
    assert_eq!(["title", "pattern", "description"].map(|key| &schema[key]), ["T", "^a", "A."]);
}

#[test]
fn a_null_that_is_only_kept_for_kubes_sake_draws_no_warning() {
    #[derive(CustomResourceSchema)]
    #[crd(group = "example.com", version = "v1", status = Seen)]
    #[crd(scale(spec_path = ".spec.size", status_path = ".status.size"))]
    #[expect(dead_code)]
    struct PoolSpec {
        size: i32,
    }
    #[derive(CustomResourceSchema)]
    #[expect(dead_code)]
    struct Seen {
        #[serde(skip_serializing_if = "Option::is_none")]
        #[crd(print_column(name = "Size"))]
        size: Option<i32>,
    }
    let bundle = Bundle::new().resource::<PoolSpec>().kube_derive_compatible();
    assert_eq!(verdict(bundle.clone()), [""; 0]);
    assert_eq!(bundle.to_yaml().unwrap().matches("nullable: true").count(), 2);
}

#[test]
fn empty_lists_go() {
    let mut crd = lamp(json!({"type": "object", "required": []}));
    crd["spec"]["names"]["categories"] = json!([]);
    crd["spec"]["versions"][0]["subresources"] = json!({"status": {}});
    crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["oneOf"] = json!([]);
    assert!(!Bundle::new().existing(&crd).to_yaml().unwrap().contains("[]"));
}

#[test]
fn a_generated_crd_comes_back_as_it_was() {
    let crd = crd_for::<NewerLamp>().unwrap();
    assert_eq!(Bundle::new().existing(&crd).to_yaml().unwrap(), crd.to_yaml());
}

#[test]
fn a_float_is_a_warning_that_can_be_allowed_and_an_error_cannot() {
    let bundle = Bundle::new().existing(&lamp(json!({"type": "number"})));
    assert_eq!(verdict(bundle.clone()), ["warning float-without-consent spec"]);
    assert_eq!(verdict(bundle.clone().allow("float-without-consent")), [""; 0]);
    let error = bundle.allow("float-without-concent").build().unwrap_err();
    assert!(error.to_string().contains("did you mean `float-without-consent`?"), "{error}");

    let broken = Bundle::new().existing(&lamp(json!({"type": "string", "default": 1})));
    assert_eq!(verdict(broken.allow("invalid-default")), ["error invalid-default spec"]);
}

#[test]
fn versions_merge_and_each_is_judged_as_its_author_wrote_it() {
    let older = lamp(json!({"type": "string", "maxItems": 3}));
    let webhook = ConversionWebhook::url("https://lamps.example.com/convert");
    let bundle = Bundle::new().existing(&older).resource::<NewerLamp>().conversion(webhook);
    let crd = bundle.build().unwrap().remove(0);
    assert_eq!(Vec::from_iter(crd.versions()), ["v2", "v1"]);
    let [warning] = crd.warnings() else { panic!("{:?}", crd.warnings()) };
    assert!(warning.message().contains("`maxItems`"), "{warning}");
    assert!(warning.to_string().contains("existing.rs"), "{warning}");
    assert_eq!(Bundle::new().existing(&crd).to_yaml().unwrap(), crd.to_yaml());

    let other = ConversionWebhook::url("https://other.example.com");
    assert_eq!(
        findings(Bundle::new().existing(&crd).conversion(other).build()),
        ["versions-disagree"]
    );
    assert_eq!(
        findings(Bundle::new().existing(&older).existing(&older).build())[0],
        "versions-disagree"
    );
}

#[test]
fn what_is_no_crd_is_refused_and_nothing_is_renamed() {
    let edited = |pointer: &str, value: Value| {
        let mut crd = lamp(json!({"type": "string"}));
        *crd.pointer_mut(pointer).unwrap() = value;
        crd
    };
    for given in [
        json!("kind: CustomResourceDefinition"),
        json!([]),
        edited("/kind", json!("Lamp")),
        edited("/spec/versions", json!([])),
        edited("/spec/names/plural", json!("lights")),
    ] {
        assert!(!findings(Bundle::new().existing(&given).build()).is_empty());
    }
}

#[test]
fn descriptions_are_shortened() {
    let crd = lamp(json!({"type": "string", "description": "One. Two."}));
    let yaml = Bundle::new().existing(&crd).max_desc_len(5).to_yaml().unwrap();
    assert!(yaml.contains("description: One.\n"), "{yaml}");
}
