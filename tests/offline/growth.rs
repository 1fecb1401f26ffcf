//! Schemas grow as their types do, and no faster.

#![allow(dead_code, reason = "the types are only described")]

use crd_schema::{Crd, CustomResourceSchema, Diff, Release, Validator, crd_for};
use serde_json::{Value, json};

use crate::support::schema;

#[path = "../many_variants.rs"]
mod many_variants;

use many_variants::{Adjacent, Internal, SinkSpec, Untagged, cases};

#[test]
fn many_variants_take_about_as_much_in_each_tagging() {
    let [internal, adjacent, untagged] =
        [schema::<Internal>(), schema::<Adjacent>(), schema::<Untagged>()]
            .map(|schema| schema.to_string().len());
    assert!(adjacent.max(untagged) < internal * 3 / 2, "{internal}, {adjacent} and {untagged}");
}

#[test]
fn and_still_keep_their_fields_apart() {
    let crd = crd_for::<SinkSpec>().unwrap();
    let validator = Validator::new(&crd, Release::default()).unwrap();
    for (spec, is_valid) in cases() {
        let object = json!({"apiVersion": "growth.example.com/v1", "kind": "Sink", "metadata": {"name": "a"}, "spec": spec});
        assert_eq!(validator.create(&object).is_ok(), is_valid, "{spec}");
    }
    let read = Crd::from_json(&json!(crd).to_string()).unwrap();
    assert!(Diff::between(&[read], &[crd]).changes().is_empty());
}

/// Each level holds the next in both its variants.
macro_rules! levels {
    ($last:ident) => { type $last = u8; };
    ($level:ident $next:ident $($rest:ident)*) => {
        #[derive(CustomResourceSchema)]
        #[serde(tag = "type")]
        enum $level { A { next: $next }, B { x: u8, next: $next } }
        levels!($next $($rest)*);
    };
}

#[test]
fn a_type_that_variants_share_is_described_once() {
    // More paths than a type may have values. rustc walks each, so every further level doubles the build.
    levels!(L0 L1 L2 L3 L4 L5 L6 L7 L8 L9 L10 L11 L12 L13 L14 L15 L16 L17 L18 L19);
    let schema = schema::<L0>();
    let levels =
        std::iter::successors(Some(&schema), |level: &&Value| level["properties"].get("next"));
    assert_eq!(levels.count(), 20);
    assert!(schema.to_string().len() < 20_000);
}
