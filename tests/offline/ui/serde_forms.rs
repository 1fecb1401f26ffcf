use std::collections::BTreeMap;

use crd_schema::CustomResourceSchema;

#[derive(CustomResourceSchema, Default)]
struct Common {
    name: String,
}

#[derive(CustomResourceSchema)]
struct Fields {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unreadable: Vec<u8>,
    #[serde(with = "somewhere")]
    own_functions: u8,
    #[serde(rename(serialize = "a", deserialize = "b"))]
    split: u8,
    #[serde(rename = "unreadable")]
    twin: u8,
    #[serde(flatten)]
    typed_map: BTreeMap<String, String>,
    #[serde(flatten)]
    scalar: u8,
}

#[derive(CustomResourceSchema)]
struct DefaultNotWritable {
    #[serde(default)]
    common: Common,
}

#[derive(CustomResourceSchema)]
struct Clash {
    name: String,
    #[serde(flatten)]
    common: Common,
}

#[derive(CustomResourceSchema)]
#[serde(from = "u8")]
struct Converted(String);

#[derive(CustomResourceSchema)]
#[serde(tag = "type")]
enum Internal {
    Text(String),
    #[serde(skip_deserializing)]
    WriteOnly,
}

#[derive(CustomResourceSchema)]
#[serde(untagged)]
enum MapOrStruct {
    Map(BTreeMap<String, u8>),
    Struct(Common),
}

#[derive(CustomResourceSchema)]
#[serde(tag = "type")]
enum Idle {
    #[crd(title = "Disk", map_type = "atomic")]
    Disk { size: u8 },
    #[serde(rename = "Disk")]
    Twin,
    Wrapped(#[crd(default = Default::default())] Tuned),
}

#[derive(CustomResourceSchema, Default, serde::Serialize)]
struct Tuned {}

fn main() {}
