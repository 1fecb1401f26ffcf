//! Types whose schema would be wrong for some objects, and what generation says of each.

#![allow(dead_code, reason = "the types are only described")]

use std::collections::{BTreeMap, BTreeSet};

use crd_schema::{Bundle, CustomResourceSchema, Release};
use serde_json::Value;

use crate::support::{manifest, schema, verdict};

/// The verdict on a resource with these keys and fields.
macro_rules! of {
    ($(($($key:tt)+))? { $($fields:tt)* }) => {{
        #[derive(CustomResourceSchema)]
        #[crd(group = "example.com", version = "v1" $(, $($key)+)?)]
        struct LampSpec { $($fields)* }
        verdict(Bundle::new().resource::<LampSpec>())
    }};
}

macro_rules! types {
    ($($item:item)+) => { $(#[derive(CustomResourceSchema)] $item)+ };
}

types! {
    struct Disk { size: u32, class: Option<String> }
    enum Flavour { Disk, Tape }
    struct Notes { owner: String }
    struct Named { name: Option<String> }
}

const QUIET: [&str; 0] = [];

#[test]
fn limits_on_the_number_of_keys_count_what_serde_writes() {
    types! {
        #[crd(max_properties = 1)]
        struct OnlyRead { git: Option<String>, image: Option<String> }
        #[derive(serde::Serialize)]
        #[crd(min_properties = 1, max_properties = 1)]
        struct Written { git: Option<String>, image: Option<String> }
        #[crd(min_properties = 1, max_properties = 1)]
        struct Skipped {
            #[serde(skip_serializing_if = "Option::is_none")] git: Option<String>,
            #[serde(skip_serializing_if = "Option::is_none")] image: Option<String>,
        }
        #[serde(tag = "type")]
        enum Tagged { A { a: Option<u8> }, B { b: u8, c: u8 } }
    }
    assert_eq!(of!({ it: Written }), ["error no-value-fits spec.it"]);
    assert_eq!(of!({ it: Skipped, other: OnlyRead }), QUIET);
    assert_eq!(of!({ #[crd(min_properties = 3)] it: Disk }), ["error no-value-fits spec.it"]);
    assert_eq!(of!({ #[crd(max_properties = 1)] it: Tagged }), ["error no-value-fits spec.it"]);
    assert_eq!(of!({ #[crd(max_properties = 2)] it: Tagged }), QUIET);
}

#[test]
fn a_root_type_cannot_have_its_own_use_for_the_resources_fields() {
    types! { #[serde(tag = "kind")] enum ByKind { A, B } }
    let clash = "error resource-field-clash";
    assert_eq!(of!((root) { items: Vec<String> }), ["error root-items"]);
    assert_eq!(of!((root) { kind: Flavour, metadata: Notes }), [clash, clash]);
    assert_eq!(of!((root) { #[serde(rename = "apiVersion")] api: u8 }), [clash]);
    assert_eq!(of!((root) { metadata: BTreeMap<String, String> }), [clash]);
    assert!(of!((root) { #[serde(flatten)] rest: ByKind }).iter().any(|found| found == clash));
    assert_eq!(of!((root) { kind: String, metadata: Named, lit: bool }), QUIET);
    assert_eq!(of!({ kind: Flavour, metadata: Notes, items: Vec<u8> }), QUIET);
}

#[test]
fn an_embedded_resource_has_room_for_what_the_server_demands() {
    types! {
        #[serde(deny_unknown_fields)] struct Closed { kind: String }
        #[serde(rename_all = "camelCase")] struct Odd { api_version: String, kind: String, metadata: Notes }
    }
    assert_eq!(
        of!({ #[crd(embedded_resource)] it: Closed }),
        ["error resource-field-clash spec.it"]
    );
    assert_eq!(
        of!({ #[crd(embedded_resource)] it: Odd }),
        ["error resource-field-clash spec.it.metadata"]
    );
    assert_eq!(of!({ #[crd(embedded_resource)] it: Value }), QUIET);
}

#[test]
fn immutable_warns_only_where_it_is_not_exact() {
    let inexact = ["warning inexact-immutable spec.it"];
    assert_eq!(of!({ #[crd(immutable)] it: Disk }), QUIET);
    assert_eq!(of!({ #[crd(immutable)] it: Value }), QUIET);
    assert_eq!(of!({ #[crd(immutable)] it: Vec<Disk> }), inexact);
    assert_eq!(of!({ #[crd(immutable, max_items = 1024)] it: Vec<Disk> }), QUIET);
    assert_eq!(of!({ #[crd(immutable)] it: BTreeSet<Disk> }), inexact);
    assert_eq!(of!({ #[crd(immutable)] it: std::net::IpAddr }), inexact);
    assert_eq!(of!({ #[crd(rule = "self == oldSelf")] it: Disk }), inexact);
    assert_eq!(of!({ #[crd(rule = "self.size == oldSelf.size")] it: Disk }), QUIET);
    assert_eq!(
        of!((rule = "self.it == oldSelf.it") { it: Disk }),
        ["warning inexact-immutable spec"]
    );
}

#[test]
fn the_limit_that_a_warning_names_makes_the_rule_fit() {
    types! {
        struct Held { #[crd(immutable)] disk: Disk }
        #[crd(group = "example.com", version = "v1")]
        struct OverSpec {
            #[crd(immutable)] set: BTreeSet<Disk>,
            #[crd(immutable)] named: BTreeMap<String, Disk>,
            #[crd(immutable)] address: std::net::IpAddr,
            held: BTreeMap<String, Held>,
        }
        #[crd(group = "example.com", version = "v1")]
        struct WithinSpec {
            #[crd(immutable, max_items = 64)] set: BTreeSet<Disk>,
            #[crd(immutable, max_properties = 16384)] named: BTreeMap<String, Disk>,
            #[crd(immutable)] address: std::net::IpAddr,
            #[crd(max_properties = 100000)] held: BTreeMap<String, Held>,
        }
    }
    let crd = crd_schema::crd_for::<OverSpec>().unwrap();
    let helps =
        crd.warnings().iter().filter_map(|warning| warning.help()).collect::<Vec<_>>().join("\n");
    for part in ["`max_items = 64` on `set`", "`max_properties = 16384` on `named`", "v1(31)"] {
        assert!(helps.contains(part), "{helps}");
    }
    assert_eq!(verdict(Bundle::new().kubernetes(Release::v1(31)).resource::<WithinSpec>()), QUIET);
}

#[test]
#[cfg_attr(not(feature = "cel"), ignore = "needs the feature `cel`")]
fn a_rule_that_reads_an_option_needs_a_guard() {
    let found = of!((rule = "self.min <= self.max") { min: Option<u8>, max: Option<u8> });
    assert_eq!(found, ["warning rule-unguarded spec"]);
    assert_eq!(of!((rule = "self.min <= self.max") { min: u8, #[serde(default)] max: u8 }), QUIET);
}

#[test]
fn versions_without_a_webhook_accept_the_same() {
    types! {
        #[crd(group = "example.com", version = "v1alpha1", kind = "Gate")]
        struct OldGateSpec { mode: String, port: i64, owner: Option<String> }
        #[crd(group = "example.com", version = "v1", storage, resource(name(max_length = 63)))]
        struct GateSpec { mode: Flavour, port: u16, #[crd(immutable)] owner: String }
        #[crd(group = "example.com", version = "v1beta1", kind = "Gate")]
        struct BetaGate(GateSpec);
    }
    let stored = Bundle::new().resource::<GateSpec>();
    assert_eq!(verdict(stored.clone().resource::<BetaGate>()), QUIET);
    let crds = stored.resource::<OldGateSpec>().build().unwrap();
    let warning =
        crds[0].warnings().iter().find(|found| found.code() == "versions-differ").unwrap();
    let places = "`spec.mode` (allowed values), `spec.owner` (required in one, rules) and `spec.port` (limits)";
    assert!(warning.message().ends_with(places), "{warning}");
}

#[test]
fn versions_that_differ_only_in_how_none_is_written_accept_the_same() {
    types! {
        #[crd(group = "example.com", version = "v1beta1", kind = "Gate")]
        struct Written { a: Option<u8> }
        #[crd(group = "example.com", version = "v1", kind = "Gate", storage)]
        struct Skipped { #[serde(skip_serializing_if = "Option::is_none")] a: Option<u8> }
    }
    assert_eq!(verdict(Bundle::new().resource::<Written>().resource::<Skipped>()), QUIET);
}

#[test]
fn descriptions_lose_no_prose() {
    types! {
        struct Note {
            /// Overview
            /// --------
            /// This text stays.
            heading: String,
            /// The address.
            /// TODO: check this when the
            /// parser has been rewritten.
            address: String,
            /// TODOs are listed here.
            list: String,
            /// For example:
            ///
            /// ```
            /// level: debug
            /// ```
            settings: String,
        }
    }
    let fields = schema::<Note>()["properties"].take();
    assert_eq!(fields["heading"]["description"], "Overview\n\nThis text stays.");
    assert_eq!(fields["address"]["description"], "The address.");
    assert_eq!(fields["list"]["description"], "TODOs are listed here.");
    assert_eq!(fields["settings"]["description"], "For example:\n\n```\nlevel: debug\n```");
}

#[test]
fn only_what_an_apply_could_empty_gets_a_default_or_is_atomic() {
    types! {
        #[serde(tag = "type")] enum Source { Git { url: String }, Image { name: String } }
        #[crd(group = "example.com", version = "v1")]
        struct SiteSpec {
            disk: Disk,
            #[serde(default, skip_serializing_if = "BTreeMap::is_empty")] #[crd(no_default)] hidden: BTreeMap<String, u8>,
            #[crd(min_items = 1)] zones: BTreeSet<String>,
            #[crd(map_type = "granular")] shared: Source,
            sources: Vec<Source>,
            #[serde(flatten)] source: Source,
        }
    }
    let spec = manifest::<SiteSpec>()["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"].take();
    let text = spec.to_string();
    assert!(!text.contains("\"default\""), "{text}");
    assert_eq!(text.matches("atomic").count(), 1, "{text}");
    assert_eq!(spec["properties"]["hidden"]["x-kubernetes-map-type"], "atomic");
}
