//! `Converter`, without a server.

mod annotation;
pub mod laws;
mod lists;
mod matching;
mod pairs;
#[path = "../../conversion/relay.rs"]
mod relay;
mod reviews;

use std::sync::LazyLock;

use crd_schema::Converter;
use serde_json::{Value, json};

static RELAYS: LazyLock<Converter> = LazyLock::new(|| relay::storing_new().converter().unwrap());

const KEPT_OF_V1: &str = "conversion.new.example.com/v1";

fn relay(version: &str, spec: Value) -> Value {
    json!({"apiVersion": format!("new.example.com/{version}"), "kind": "Relay",
        "metadata": {"name": "edge", "namespace": "default"}, "spec": spec})
}

/// With the defaults that the server would have filled in.
fn stored(spec: Value) -> Value {
    let defaults = json!({"address": "a", "replicas": 1, "retries": 3, "backends": [], "routes": [],
        "limits": {}, "regions": [], "tags": []});
    relay("v1", crate::skeleton::patched(&defaults, spec))
}

#[track_caller]
fn to(version: &str, object: &Value) -> Value {
    json!(RELAYS.convert(object, version).unwrap())
}

/// The spec in v1, after an old client has sent this merge patch for its own.
#[track_caller]
fn after_old_edit(spec: Value, patch: Value) -> Value {
    let old = crate::skeleton::patched(&to("v1alpha1", &stored(spec)), json!({ "spec": patch }));
    to("v1", &old)["spec"].take()
}
