//! `#[crd(keywords = ..)]`, and limits in `at(..)` that do nothing.

#![expect(dead_code, reason = "the types are only described")]

use crd_schema::{Bundle, CustomResourceSchema};
use serde_json::{Value, json};

use crate::support::{schema, verdict};

macro_rules! lamp {
    ($($fields:tt)*) => {{
        #[derive(CustomResourceSchema)]
        #[crd(group = "example.com", version = "v1")]
        struct LampSpec { $($fields)* }
        verdict(Bundle::new().resource::<LampSpec>())
    }};
}

#[derive(CustomResourceSchema)]
struct Pair {
    #[crd(max_length = 5)]
    a: Option<String>,
    #[crd(items(minimum = 3))]
    b: Option<Vec<i64>>,
}

#[test]
fn keywords_hold_beside_those_of_the_type() {
    #[derive(CustomResourceSchema)]
    struct Fields {
        #[crd(
            max_length = 9,
            keywords = r#"{"maxLength": 20, "minLength": 1, "not": {"enum": ["all"]}}"#
        )]
        name: String,
        #[crd(keywords = r#"{"oneOf": [{"required": ["a"]}, {"required": ["b"]}]}"#)]
        pair: Pair,
        #[crd(schemaless, keywords = r#"{"type": "array", "items": {"type": "boolean"}}"#)]
        whole: Value,
        #[crd(keywords = r#"{"type": "object"}"#)]
        object: Value,
        #[crd(keywords = r#"{"items": {"type": "string", "minLength": 1}}"#)]
        words: Vec<String>,
    }
    let fields = &schema::<Fields>()["properties"];
    let name = json!({"type": "string", "minLength": 1, "maxLength": 9, "not": {"enum": ["all"]}, "allOf": [{"maxLength": 20}, {}]});
    assert_eq!(fields["name"], name);
    assert_eq!(fields["object"]["x-kubernetes-preserve-unknown-fields"], true);
    assert_eq!(fields["words"]["items"], json!({"type": "string", "minLength": 1}));
    assert_eq!(fields["pair"]["oneOf"], json!([{"required": ["a"]}, {"required": ["b"]}]));
    assert_eq!(fields["whole"], json!({"type": "array", "items": {"type": "boolean"}}));
}

#[test]
fn the_keywords_of_one_variant_hold_for_it_alone() {
    #[derive(CustomResourceSchema)]
    #[serde(tag = "type")]
    enum Size {
        Small {
            #[crd(keywords = r#"{"not": {"enum": [7]}}"#)]
            n: i64,
        },
        Large {
            n: i64,
        },
    }
    let size = schema::<Size>();
    assert_eq!(size["properties"]["n"].get("not"), None);
    assert!(size.to_string().contains(r#""not":{"enum":[7]}"#), "{size}");
}

#[test]
fn keywords_are_checked_like_the_rest() {
    assert_eq!(lamp!(#[crd(keywords = "null")] a: u8), ["error bad-keywords spec.a"]);
    assert_eq!(
        lamp!(#[crd(keywords = r#"{"exclusiveMinimum": true}"#)] a: u8),
        ["error bad-keywords spec.a"]
    );
    assert_eq!(lamp!(#[crd(keywords = "{minimum: 1}")] a: u8), ["error bad-keywords spec.a"]);
    assert_eq!(lamp!(#[crd(keywords = r#"{"oneof": []}"#)] a: u8), ["error bad-keywords spec.a"]);
    assert_eq!(
        lamp!(#[crd(keywords = r#"{"type": "string"}"#)] a: u8),
        ["error bad-keywords spec.a"]
    );
    assert_eq!(
        lamp!(#[crd(keywords = r#"{"nullable": true}"#)] a: u8),
        ["error bad-keywords spec.a"]
    );
    assert_eq!(
        lamp!(#[crd(keywords = r#"{"anyOf": [{"type": "integer"}]}"#)] a: u8),
        ["error not-structural spec.a"]
    );
    assert_eq!(
        lamp!(#[crd(keywords = r#"{"default": 300}"#)] a: u8),
        ["error invalid-default spec.a"]
    );
}

#[test]
fn a_limit_that_is_looser_than_the_types_draws_a_warning() {
    let warning = ["warning marker-without-effect spec.pair"];
    assert_eq!(lamp!(#[crd(at("a", max_length = 6))] pair: Pair), warning);
    assert_eq!(lamp!(#[crd(at("b[*]", minimum = 2))] pair: Pair), warning);
    assert_eq!(lamp!(#[crd(at("b", items(minimum = 2)))] pair: Pair), warning);
    assert_eq!(lamp!(#[crd(at("a", max_length = 5), at("b", max_items = 1))] pair: Pair), [""; 0]);
}
