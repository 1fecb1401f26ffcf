//! Every struct that works as a field, with all of its own fields set.

use cluster_tests::cluster;
use crd_schema::{Bundle, Crd, CustomResourceSchema};
use k8s_openapi::api::core::v1::Pod;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

/// Decodes a value as one type, and encodes it again.
type Rewrite = fn(Value) -> serde_json::Result<Value>;

fn rewrite<T: Serialize + DeserializeOwned>(value: Value) -> serde_json::Result<Value> {
    serde_json::to_value(serde_json::from_value::<T>(value)?)
}

/// A value that has every field of the schema.
fn filled(schema: &Value) -> Value {
    if let Some(properties) = schema["properties"].as_object() {
        return properties
            .iter()
            .map(|(name, property)| (name.clone(), filled(property)))
            .collect();
    }
    match schema["type"].as_str() {
        _ if schema["enum"].is_array() => schema["enum"][0].clone(),
        _ if schema["format"] == "date-time" => json!("2030-01-31T09:30:00Z"),
        _ if schema["x-kubernetes-int-or-string"] == true => json!("1"),
        Some("object") => json!({ "key": filled(&schema["additionalProperties"]) }),
        Some("array") => json!([filled(&schema["items"])]),
        Some("integer") => schema.get("maximum").cloned().unwrap_or(json!(i64::MAX)),
        Some("boolean") => json!(true),
        // Also base64, and a condition's reason.
        Some(_) => json!("Abcd"),
        None => json!({ "any": [{ "depth": 1 }] }),
    }
}

/// The CRD, and a `spec` with every field set, which each type must read and write back unchanged.
fn crd_and_spec<Spec: CustomResourceSchema>(types: &[(&str, Rewrite)]) -> (Crd, Value) {
    let crd = Bundle::new().resource::<Spec>().max_desc_len(0).build().unwrap().remove(0);
    assert!(
        crd.warnings().iter().all(|warning| warning.code() == "too-large-to-apply"),
        "{:?}",
        crd.warnings()
    );
    let schema = &json!(crd)["spec"]["versions"][0]["schema"]["openAPIV3Schema"];
    let full = filled(&schema["properties"]["spec"]);
    for (name, rewrite) in types {
        let value = rewrite(full[name].clone()).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(value.to_string().replace(".000000Z", "Z"), full[name].to_string());
    }
    (crd, full)
}

#[test]
fn a_pod_with_every_field_is_kept_whole() {
    #[derive(CustomResourceSchema)]
    #[crd(group = "kubernetes.example.com", version = "v1")]
    #[expect(dead_code)]
    struct ShellSpec {
        pod: Pod,
    }
    let (crd, spec) = crd_and_spec::<ShellSpec>(&[("pod", rewrite::<Pod>)]);
    let stored = cluster().install(&crd).apply("full", "tests", json!({ "spec": spec })).accepted();
    assert_eq!(stored["spec"], spec);
}

macro_rules! structs {
    ($($($module:ident)::+ { $($name:ident)+ })+) => {
        #[test]
        fn the_server_takes_every_struct() {
            $({
                use k8s_openapi::$($module)::+ as module;

                #[derive(CustomResourceSchema)]
                #[crd(group = concat!($(stringify!($module), ".",)+ "example.com"), version = "v1")]
                #[expect(dead_code, non_snake_case)]
                struct ModuleSpec {
                    $($name: module::$name),+
                }
                let (crd, _) = crd_and_spec::<ModuleSpec>(&[$((stringify!($name), rewrite::<module::$name>)),+]);
                cluster().dry_run_crd(&crd).accepted();
            })+
        }
    };
}
include!("../../../../../crd-schema/src/shape/library/kubernetes/structs.rs");
