//! Any bytes as a review, and as the annotation of a valid object.

#![no_main]

#[path = "../../tests/conversion/relay.rs"]
mod relay;

use std::sync::LazyLock;

use crd_schema::Converter;
use serde::Deserialize;
use serde_json::{Value, json};

static RELAYS: LazyLock<Converter> = LazyLock::new(|| relay::storing_new().converter().unwrap());

static OLD: LazyLock<Value> = LazyLock::new(|| {
    let pairs: Value =
        serde_json::from_str(include_str!("../../tests/conversion/format-1.json")).unwrap();
    pairs[0][0].clone()
});

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    assert!(RELAYS.review(body).starts_with(br#"{"apiVersion":"apiextensions.k8s.io/"#));

    let mut old = OLD.clone();
    old["metadata"]["annotations"] =
        json!({"conversion.new.example.com/v1": String::from_utf8_lossy(body)});
    if let Ok(new) = RELAYS.convert(&old, "v1") {
        relay::new::Spec::deserialize(&json!(new)["spec"]).unwrap();
        relay::new::Status::deserialize(&json!(new)["status"]).unwrap();
        assert_eq!(json!(RELAYS.convert(&new, "v1alpha1").unwrap())["spec"], old["spec"]);
    }
});
