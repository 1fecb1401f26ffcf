//! The type reads what the server keeps, and the server keeps what the type writes.

use cluster_tests::{Resource, cluster};
use crd_schema::crd_for;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::many_variants::{SinkSpec, cases};

/// Each value of the field `it` is stored and can be read, or else is refused.
#[track_caller]
fn judges<T: DeserializeOwned>(resource: &Resource, stored: Value, refused: Value) {
    for value in stored.as_array().unwrap() {
        let kept = resource.try_spec(json!({ "it": value })).accepted()["spec"]["it"].take();
        assert!(
            serde_json::from_value::<T>(kept.clone()).is_ok() && kept == *value,
            "{value} became {kept}"
        );
    }
    for value in refused.as_array().unwrap() {
        resource.try_spec(json!({ "it": value })).refused_with("spec.it");
    }
}

#[test]
fn an_alias_that_is_not_pruned_is_held_to_its_fields_schema() {
    types! {
        #[serde(untagged)]
        enum Source { Short(String), Long { #[serde(alias = "old")] path: Option<String> } }
        #[crd(preserve_unknown_fields)]
        struct Open { #[serde(alias = "old")] size: u8 }
    }
    let (aliased, warnings) = installed!(Aliased { it: Source });
    assert_eq!(warnings, super::QUIET);
    judges::<Source>(
        &aliased,
        json!([{"old": "a"}, {"old": null}, "a"]),
        json!([{"old": 1}, {"old": "a", "path": "b"}]),
    );
    let (open, warnings) = installed!(Preserved { it: Open });
    assert_eq!(warnings, ["alias-is-pruned spec.it.size"]);
    judges::<Open>(
        &open,
        json!([{"size": 1, "other": 2}]),
        json!([{"size": 1, "old": 2}, {"old": 2}]),
    );
}

#[test]
fn a_closed_embedded_resource_has_no_metadata() {
    types! { #[serde(rename_all = "camelCase", deny_unknown_fields)] struct Target { api_version: String, kind: String } }
    let (things, _) = installed!(Embedding {
        #[crd(embedded_resource)]
        it: Target
    });
    let with_metadata = json!({"apiVersion": "v1", "kind": "A", "metadata": {"name": "x"}});
    judges::<Target>(&things, json!([{"apiVersion": "v1", "kind": "A"}]), json!([with_metadata]));
}

#[test]
fn other_does_not_stand_for_a_variant_with_data() {
    types! { enum Expose { #[serde(alias = "Node")] NodePort { port: u16 }, #[serde(other)] Unknown } }
    let (things, _) = installed!(Exposing { it: Expose });
    judges::<Expose>(
        &things,
        json!(["Newer", {"NodePort": {"port": 1}}]),
        json!(["NodePort", "Node"]),
    );
}

#[test]
fn an_optional_enum_in_a_shared_field_may_be_null() {
    types! {
        enum Tier { Hot, Cold }
        #[serde(tag = "type")]
        enum Target {
            Bucket { tier: Option<Tier>, all: Vec<Option<Tier>> },
            Volume { tier: Option<String>, all: Vec<Option<String>> },
        }
    }
    let (things, _) = installed!(Tiered { it: Target });
    let bucket = |tier: Value| json!({"type": "Bucket", "tier": tier, "all": [tier]});
    judges::<Target>(
        &things,
        json!([bucket(json!(null)), bucket(json!("Hot"))]),
        json!([bucket(json!("Warm"))]),
    );
}

#[test]
fn a_list_of_several_types_refuses_null_in_words() {
    types! { #[serde(untagged)] enum Host { Short(String), Long { name: String, port: u16 } } }
    let (things, _) = installed!(Hosting { it: Vec<Host> });
    judges::<Vec<Host>>(&things, json!([["a", {"name": "b", "port": 1}]]), json!([["a", null]]));
}

#[test]
fn many_variants_keep_their_fields_apart() {
    let sinks = cluster().install(&crd_for::<SinkSpec>().unwrap());
    for (spec, is_valid) in cases() {
        assert_eq!(sinks.try_spec(spec.clone()).is_ok(), is_valid, "{spec}");
    }
}
