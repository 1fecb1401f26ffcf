//! Writes manifests, in each form, into the folder that its argument names.
//! `scripts/check-manifest-bytes` compares the folders of builds with different features.

#![allow(dead_code, reason = "the types are only described")]

#[path = "../../../examples/gen-crds/api/mod.rs"]
mod api;
#[path = "../../../crd-schema/src/generate/catalogue/mod.rs"]
mod catalogue;

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::PathBuf;

use crd_schema::{Crd, CustomResourceSchema, Error, crd_for};
use serde::Serialize;
use serde_json::{Number, Value, json};

/// Values that serde_json's features treat differently: keys out of order, and numbers' digits.
#[derive(CustomResourceSchema)]
#[crd(group = "example.com", version = "v1", label = "z=1", label = "a=2")]
#[crd(allow_dangerous_types)]
struct ValueSpec {
    #[crd(default = Limits::sample(), example = Limits::sample())]
    limits: Limits,
    #[crd(default = json!({"z": {"z": 1, "a": [1.0, 0.1, 1e21, 1e-7, i64::MIN]}, "a": true}))]
    built: Value,
    #[crd(default = serde_json::from_str::<Value>(r#"{"z": 1.50, "b": 1E3, "a": 0.30000000000000004}"#).unwrap())]
    parsed: Value,
    #[crd(default = serde_json::from_str::<Number>("2.50").unwrap())]
    number: Number,
    #[crd(minimum = 0.1, maximum = 1e20)]
    bounded: f64,
}

#[derive(CustomResourceSchema, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[crd(allow_dangerous_types)]
struct Limits {
    zones: HashMap<String, u64>,
    ratio: f32,
    counts: BTreeMap<u8, f64>,
}

impl Limits {
    fn sample() -> Self {
        let zones = ["z", "m", "b", "a"].map(|name| (name.to_owned(), 1 << 62));
        Self { zones: zones.into(), ratio: 0.1, counts: [(9, 1.0), (10, 1e-9)].into() }
    }
}

/// The same values, by way of schemars, which keeps a schema as a `serde_json::Value`.
#[cfg(feature = "schemars")]
fn bridged_values() -> Result<Crd, Error> {
    #[derive(schemars::JsonSchema, Serialize)]
    struct Described {
        #[serde(default = "Limits::sample")]
        limits: Limits,
        #[schemars(range(min = 0.1, max = 1e20), example = 2.5)]
        bounded: f64,
    }
    #[derive(CustomResourceSchema)]
    #[crd(group = "example.com", version = "v1")]
    struct BridgedValueSpec {
        #[crd(schemars, allow_dangerous_types)]
        described: Described,
    }
    crd_for::<BridgedValueSpec>()
}

const FROM_A_FILE: &str = r#"{
    "spec": {"scope": "Cluster", "names": {"plural": "files", "kind": "File"}, "group": "example.com",
        "versions": [{"storage": true, "served": true, "name": "v1", "schema": {"openAPIV3Schema": {
            "type": "object",
            "properties": {
                "z": {"type": "number", "minimum": 0.10, "maximum": 1E3, "enum": [2.50, 1.0, 7]},
                "a": {"x-kubernetes-preserve-unknown-fields": true,
                    "default": {"z": 18446744073709551616, "b": -0.0, "a": 0.1234567890123456789012}}
            }
        }}}]},
    "metadata": {"name": "files.example.com", "labels": {"z": "1", "a": "2"}},
    "kind": "CustomResourceDefinition", "apiVersion": "apiextensions.k8s.io/v1"
}"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder")?);
    let single: [Result<Crd, Error>; _] = [
        crd_for::<ValueSpec>(),
        #[cfg(feature = "schemars")]
        bridged_values(),
        Crd::from_json(FROM_A_FILE),
    ];
    let mut crds = single.into_iter().collect::<Result<Vec<_>, _>>()?;
    crds.extend(api::bundle().build()?);
    crds.extend(catalogue::shelves().into_iter().map(|shelf| shelf.crd));

    fs::create_dir_all(&folder)?;
    for crd in crds {
        let forms =
            [crd.to_yaml(), crd.to_json(), crd.to_helm_template(), serde_json::to_string(&crd)?];
        fs::write(folder.join(crd.name()), forms.join("\n"))?;
    }
    Ok(())
}
