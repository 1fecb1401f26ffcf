//! Keeps `kubernetes.txt` true. With `CRD_UPDATE_KUBERNETES` set, it writes the file.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1 as core;
use k8s_openapi::api::{apps, autoscaling, batch, networking, policy};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Condition;

use super::{DISTINCT, MODULES};
use crate::generate::schema_for;
use crate::model::{Additional, Schema};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/tools/import/kubernetes.txt");

/// Those that implement the trait by themselves.
const STRUCTS: &str = include_str!("../../shape/library/kubernetes/structs.rs");

fn module_of(name: &str) -> &'static str {
    let path = match name {
        "Quantity" => return "resource",
        "IntOrString" => return "intstr",
        "Condition" => return "metav1",
        _ => STRUCTS.split('}').find_map(|block| {
            let (head, names) = block.rsplit_once('{')?;
            names
                .split_whitespace()
                .any(|own| own == name)
                .then(|| head.split_whitespace().last())?
        }),
    };
    let module = MODULES.iter().find(|(_, full)| full.split(' ').next() == path);
    module.map_or("-", |(short, _)| short)
}

/// Moves each struct into `table`, and leaves its name.
fn take_apart(node: &mut Schema, table: &mut BTreeMap<String, Schema>) {
    node.description = None;
    if node.format.is_some() || node.int_or_string {
        // These only hold a value to its format, or to its Rust type.
        (node.min_items, node.max_items, node.all_of, node.maximum) = Default::default();
        node.pattern.take_if(|_| !node.int_or_string);
        node.minimum.take_if(|least| *least != 0.0);
    }
    for child in node.properties.values_mut().chain(node.items.as_deref_mut()) {
        take_apart(child, table);
    }
    if let Some(Additional::Schema(values)) = &mut node.additional_properties {
        take_apart(values, table);
    }
    if let Some(name) =
        node.type_name.clone().filter(|_| !node.properties.is_empty() || node.int_or_string)
    {
        let own = Schema { default: None, nullable: false, ..node.clone() };
        table.entry(name.clone()).or_insert(own);
        (node.title, node.properties, node.required) = (Some(name), Default::default(), vec![]);
    }
}

#[test]
fn the_table_is_what_the_derive_gives() {
    let mut table = BTreeMap::new();
    for schema in [
        schema_for::<core::LocalObjectReference>(),
        schema_for::<core::ObjectReference>(),
        schema_for::<core::PodTemplateSpec>(),
        schema_for::<core::ServiceSpec>(),
        schema_for::<apps::v1::DeploymentSpec>(),
        schema_for::<apps::v1::StatefulSetSpec>(),
        schema_for::<autoscaling::v2::HorizontalPodAutoscalerBehavior>(),
        schema_for::<batch::v1::JobTemplateSpec>(),
        schema_for::<networking::v1::IngressSpec>(),
        schema_for::<policy::v1::PodDisruptionBudgetSpec>(),
        schema_for::<Condition>(),
    ] {
        take_apart(&mut schema.unwrap(), &mut table);
    }
    let line = |(name, schema): (&String, _)| {
        format!("{} {name} {}\n", module_of(name), serde_json::to_string(schema).unwrap())
    };
    let lines: String = table.iter().map(line).collect();
    if std::env::var_os("CRD_UPDATE_KUBERNETES").is_some() {
        std::fs::write(FILE, &lines).unwrap();
    }
    assert!(
        std::fs::read_to_string(FILE).unwrap() == lines,
        "run this with CRD_UPDATE_KUBERNETES=1"
    );
    assert!(DISTINCT.split(' ').all(|name| table.contains_key(name) && module_of(name) != "-"));
}
