//! The Rust source that is measured: the same types, for each derive in its own words.

use std::fmt::Write;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Derive {
    /// Only `Debug`, which every variant has: the baseline.
    Neither,
    Ours,
    Schemars,
}

/// A type, with a marker in our words and in schemars'.
const FIELDS: [(&str, &str, &str); 10] = [
    ("String", "min_length = 1, max_length = 63", "length(min = 1, max = 63)"),
    ("i32", "minimum = 1, maximum = 100", "range(min = 1, max = 100)"),
    ("Option<String>", "pattern = \"^[a-z]+$\"", "regex(pattern = \"^[a-z]+$\")"),
    ("Vec<String>", "max_items = 16", "length(max = 16)"),
    ("bool", "", ""),
    ("Option<u32>", "", ""),
    ("i64", "", ""),
    ("std::collections::BTreeMap<String, String>", "", ""),
    ("Option<bool>", "", ""),
    ("Option<Inner>", "", ""),
];

/// `count` documented structs of 10 fields, named `Type0` and so on. Each holds `Inner`.
pub fn structs(derive: Derive, count: usize) -> String {
    let head = match derive {
        Derive::Neither => "#[derive(Debug)]",
        Derive::Ours => {
            "#[derive(Debug, crd_schema::CustomResourceSchema)]\n#[serde(rename_all = \"camelCase\")]"
        }
        Derive::Schemars => {
            "#[derive(Debug, schemars::JsonSchema)]\n#[serde(rename_all = \"camelCase\")]"
        }
    };
    let mut source = format!("#![allow(dead_code)]\n{head}\npub struct Inner {{ name: String }}\n");
    for index in 0..count {
        writeln!(source, "/// The type number {index}.\n{head}\npub struct Type{index} {{")
            .unwrap();
        for (position, (ty, ours, schemars)) in FIELDS.iter().enumerate() {
            let marker = match derive {
                Derive::Ours if !ours.is_empty() => format!("#[crd({ours})]"),
                Derive::Schemars if !schemars.is_empty() => format!("#[schemars({schemars})]"),
                _ => String::new(),
            };
            let docs = format!("/// Field {position} of type {index}.\n/// It has a second line.");
            writeln!(source, "{docs}\n{marker} field_{position}: {ty},").unwrap();
        }
        source += "}\n";
    }
    source
}

pub const IDLE_MAIN: &str = "pub fn main() {}";

/// A resource that has a field of each of the first `count` types, with a rule on it.
pub fn resource(count: usize) -> String {
    let field = |index| {
        format!("#[crd(rule = \"self.field1 != {index}\")] field{index}: Option<Type{index}>,\n")
    };
    let fields: String = (0..count).map(field).collect();
    format!(
        "#[derive(crd_schema::CustomResourceSchema)]\n\
         #[crd(group = \"example.com\", version = \"v1\")]\npub struct WholeSpec {{\n{fields}}}\n"
    )
}

pub const GENERATING_MAIN: &str = "pub fn main() { for _ in 0..5 { \
    print!(\"{}\", crd_schema::crd_for::<WholeSpec>().unwrap().to_yaml()) } }";

pub const SMALLEST_OF_OURS: &str = r#"
#[derive(crd_schema::CustomResourceSchema, serde::Serialize, serde::Deserialize)]
#[crd(group = "example.com", version = "v1")]
struct ScalerSpec { replicas: i32 }

pub fn main() {
    print!("{}", crd_schema::Bundle::new().resource::<ScalerSpec>().to_yaml().unwrap());
}
"#;

pub const SMALLEST_OF_KUBE: &str = r#"
#[derive(kube::CustomResource, schemars::JsonSchema, serde::Serialize, serde::Deserialize, Clone, Debug)]
#[kube(group = "example.com", version = "v1", kind = "Scaler")]
struct ScalerSpec { replicas: i32 }

pub fn main() {
    print!("{}", serde_saphyr::to_string(&<Scaler as kube::CustomResourceExt>::crd()).unwrap());
}
"#;

pub const KUBE_DEPENDENCIES: &str = r#"
kube = { version = "5", default-features = false, features = ["derive"] }
k8s-openapi = { version = "0.29", features = ["latest"] }
schemars = "1"
serde_json = "1"
serde-saphyr = { version = "3", default-features = false, features = ["serialize"] }
"#;
